"""A user's own game: loading it, and running it plain and compiled."""

import os
import pickle
import subprocess
import sys

import pytest

import cardlab
from tests import plugin
from tests.clicking import click, text, wait
from tests.lab.golf import Golf, WithoutPlayers, golf
from tests.support import meant

DEAL = "    state.top = core.players * HAND\n"


@pytest.fixture
def own(tmp_path):
    def load(*edits):
        cardlab.register(plugin.write(tmp_path, *edits))
        return cardlab.load("dont-bust")

    return load


def dealing(line):
    """An edit that adds a line to the end of the deal."""
    return DEAL, f"{DEAL}    {line}\n"


def test_without_a_picture_it_gets_a_plain_table(own):
    widget = cardlab.play(own(("    picture = ", "    # ")), seed=1)
    assert "limit 31" in text(widget)
    while not widget.table.is_over:
        click(widget, widget.table.legal_moves[-1])
        wait(widget)
    assert "went bust" in text(widget) and " won" in text(widget)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (dealing("state.totl = 1"), f"state 'totl'.*{meant('total')}"),
        (dealing("state.total = state.options.limt"), f"state 'limt'.*{meant('limit')}"),
        (("HAND, CARDS = 3, 36", "HAND, CARDS = 3, x"), "dont_bust.py, line 8: NameError"),
        (('"dont-bust", "Don', '"grimy", "Don'), "name of a built-in game"),
        (("def rulebook", "def rules_book"), "still needs: rulebook"),
        (("    picture = ", "    pictrue = "), "DontBust.pictrue would never be used. Name it 'picture'"),
        (("a.Picture(draw=", "a.Picture(drwa="), "unexpected keyword argument 'drwa'"),
    ],
)
def test_a_fault_in_its_code_is_named(own, edit, message):
    with pytest.raises(cardlab.CardlabError, match=message):
        own(edit).deal(1)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("state.totl = 1", "the state has no field 'totl'"),
        ("state.total = plaers", "rule deal cannot be .*plaers"),
        ("state.total = [core.players][0]", r"line \d+ cannot be compiled: it makes a list"),
        ("breakpoint()", "cannot be compiled: .*breakpoint"),
    ],
)
def test_a_rule_that_cannot_be_compiled_is_named(own, line, message):
    with pytest.raises(cardlab.CardlabError, match=message):
        cardlab.simulate(own(dealing(line)), 1)


def test_a_rule_can_print_and_stop_at_a_breakpoint(own, capsys, monkeypatch):
    seen = []
    monkeypatch.setattr("sys.breakpointhook", lambda: seen.append(sys._getframe(1).f_locals["state"].top))
    own(dealing("print('top is', state.top); breakpoint()")).deal(1)
    assert (capsys.readouterr().out, seen) == ("top is 9\n", [9])


def test_a_rule_that_fails_half_way_leaves_the_table_as_it_was(own):
    table = own(("    if state.total > ", "    state.cards[99] = 0\n    if state.total > ")).deal(1)
    before = table.snapshot(), table.legal_moves
    with pytest.raises(IndexError):
        table.play(table.legal_moves[0])
    assert (table.snapshot(), table.legal_moves, table.history) == (*before, [])


OVERRUNS = {  # by the limit under which each is run, so that one compile does for all
    21: "a.shuffle(core.deck, state.cards, len(state.cards) + 12)",
    22: "a.sort(state.cards, len(state.cards) + 12)",
    23: "core.planted_card = 1; a.plant(core, state.cards, 99, 0, 1)",
    24: "a.emit(core, len(core.tally), Rule.PLAY, 0)",
}


@pytest.mark.parametrize("limit", OVERRUNS, ids=["shuffle", "sort", "plant", "emit"])
def test_our_helpers_keep_within_its_arrays(own, limit):
    game = own(*(dealing(f"if state.options.limit == {at}: {line}") for at, line in OVERRUNS.items()))
    for play in (lambda game: game.deal(1), lambda game: cardlab.simulate(game, 1)):
        play(game)
        with pytest.raises(IndexError):
            play(game.replace(limit=limit))


def test_only_its_own_moves_are_offered(own):
    anything = ("Rule.PLAY.value if place_of(state, card) < 0 else 0", "0")
    game = own(anything, ("range(1, 10)}", "(1, 2)}"), ("    if state.total > ", "    if True or state.total > "))
    assert game.deal(1).legal_moves == ["1", "2"]
    assert set(cardlab.simulate(game, 40, "random").events("played")["card"]) == {1, 2}


def test_narrow_numbers_widen_as_they_do_when_compiled(own):
    table = own(dealing("state.total = state.cards[0] * 1000 // 1000")).deal(1)
    assert not table.compiled and table.view(0)["total"] in table.view(0)["hand 0"]


def test_a_division_by_zero_is_not_hidden(own):
    table = own(("state.total + card, core", "state.total + card // state.total, core")).deal(1)
    with pytest.raises(ZeroDivisionError):
        table.play(table.legal_moves[0])


def test_a_missing_players_option_is_named_as_the_cause():
    game = cardlab.Game(type("TwoSeats", (Golf,), {"Options": WithoutPlayers}), {})
    for use in (lambda: game.deal(1).view(3), lambda: cardlab.check(game), lambda: cardlab.simulate(game, 5)):
        with pytest.raises(cardlab.BadValue, match="option `players`"):
            use()


@pytest.mark.parametrize(("wins", "best"), [("lowest", min), ("highest", max)])
def test_without_a_standing_the_leader_has_the_kind_of_score_that_wins(wins, best):
    run = cardlab.simulate(golf(wins=wins), 60)
    half_way = [(table.at(6).scores, table.winners) for table in map(run.replay, range(60))]
    won = [[scores.index(best(scores))] == winners for scores, winners in half_way if scores.count(best(scores)) == 1]
    found = cardlab.comebacks(run).frame.filter(metric="halfway_leader_wins")["value"].item()
    assert found == pytest.approx(sum(won) / len(won))


def test_without_a_standing_nobody_leads_a_game_that_is_not_won_on_score(own):
    for game in (golf(wins="chance"), own()):
        answer = cardlab.comebacks(game, games=200)
        assert answer.status == "nothing" and answer.frame.is_empty() and "`standing`" in answer.sentence


def test_a_field_may_not_have_an_options_name(own):
    with pytest.raises(cardlab.BadValue, match=r"state\.options"):
        own(("a.layout({},", 'a.layout({"limit": int},')).deal(1)


def test_an_edit_to_a_helper_is_not_hidden_by_the_cache(own):
    def with_helper(start):
        helper = f"@a.rule\ndef head_start(state):\n    state.total = {start}\n@a.rule\ndef deal"
        game = own(("@a.rule\ndef deal", helper), dealing("head_start(state)"))
        first = cardlab.simulate(game, 1).events("played").row(0, named=True)
        return first["total"] - first["card"], game.deal(1).view(0)["total"]

    assert [with_helper(start) for start in (3, 4, 3)] == [(3, 3), (4, 4), (3, 3)]


def test_it_can_be_sent_to_a_process_that_has_never_seen_it(own):
    table = own().replace(limit=20).deal(1)
    table.play(table.legal_moves[0])
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).snapshot())"
    shown = subprocess.run([sys.executable, "-c", code], input=pickle.dumps(table), capture_output=True, check=True)
    assert shown.stdout.decode().strip() == str(table.snapshot())


def test_built_in_rules_are_bounds_checked_on_request_even_after_an_unchecked_compile(tmp_path):
    """Rules count as built in by their module's name."""
    disguise = ("HAND, CARDS = 3, 36", "HAND, CARDS, __name__ = 3, 36, 'cardlab.test'")
    file = plugin.write(tmp_path, disguise, ("state.cards[at] = at // 4 + 1", "state.cards[at + 1] = 1"))
    code = f"import cardlab; cardlab.register({str(file)!r}); cardlab.simulate('dont-bust', 1)"
    errors = [
        subprocess.run(
            [sys.executable, "-c", code], env=os.environ | {"NUMBA_BOUNDSCHECK": flag}, capture_output=True, text=True
        ).stderr
        for flag in "01"
    ]
    assert ["IndexError" in each for each in errors] == [False, True]


def test_the_manuals_game_keeps_the_contract_and_all_its_parts_work(tmp_path, monkeypatch, pytestconfig):
    plugin.write(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    page = (pytestconfig.rootpath / "docs/own-games.md").read_text(encoding="utf-8")
    blocks = [part.split("```")[0] for part in page.split("```python")[1:]]
    exec("".join(block for block in blocks if ">>>" not in block), {"__name__": "example"})
    assert cardlab.check("dont-bust", search=False)

    table = cardlab.play("dont-bust", seed=1)
    card = table.table.legal_moves[0]
    click(table, card)
    assert f"{card} of 31" in text(table)
    course = cardlab.learn("dont-bust")
    click(course, "Practice")
    assert "Is that safe?" in text(course)
    sandbox = cardlab.sandbox("dont-bust")
    click(sandbox, "7")
    assert "Total: 7" in text(sandbox)
    run = cardlab.simulate("dont-bust", 50)
    assert run.frame("last-cards")["total"].min() > 31
    assert sum(run.answer("busting-cards").chart.data[0].y) == 50


def test_too_many_kinds_of_event_are_refused(own):
    with pytest.raises(cardlab.BadValue, match="numbered below 48"):
        own(('["PLAYED", "BUSTED"]', '["PLAYED", "BUSTED"], start=47'))

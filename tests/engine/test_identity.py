"""A rule, a table and a run stay what they were."""

import json
import sys

import polars as pl
import pytest

import cardlab
from cardlab.authoring import HouseRule, grimy
from tests import plugin

SOURCE = '''
from cardlab.authoring import HouseRule, grimy
COUNT = 2
class ThreesDraw(HouseRule):
    """Whoever plays a 3 draws."""
    def after(state, event):
        if grimy.played(event, 3):
            grimy.draw(state, grimy.who(event), COUNT)
'''
HEAD_START = '''
from cardlab.authoring import HouseRule
class HeadStart(HouseRule):
    """The total does not start at 0."""
    def set_up(state):
        state.total = COUNT
'''


@pytest.fixture
def notebook():
    names = {"__name__": "__main__"}
    exec(SOURCE, names)
    return names


def drawing(count):
    class Draws(HouseRule):
        """Whoever plays a 3 draws."""

        def after(state, event):
            if grimy.played(event, 3):
                grimy.draw(state, grimy.who(event), count)

    return Draws


def after_a_three(rule):
    game = cardlab.load("grimy", players=2).with_rules(rule)
    table = game.position(hands=[["red 3", "blue 7", "blue 8"], ["red 1", "red 2"]], top="red 5")
    table.play("red 3")
    return table


def cards_held(table):
    return len(table.snapshot()["hands"][0])


def head_start(count):
    """A notebook's names, with a rule for a small game, which is quick to compile."""
    names = {"__name__": "__main__", "COUNT": count}
    exec(HEAD_START, names)
    return names


@pytest.fixture
def small_game(tmp_path):
    cardlab.register(plugin.write(tmp_path))
    return cardlab.load("dont-bust")


def test_a_simulation_follows_a_changed_constant_and_an_earlier_run_does_not(small_game, tmp_path):
    def starts(run):
        firsts = run.events("played").unique("game", keep="first")
        return set(firsts["total"] - firsts["card"])

    notebook = head_start(2)
    game = small_game.with_rules(notebook["HeadStart"])
    before = cardlab.simulate(game, 20)
    assert starts(before) == {2}
    notebook["COUNT"] = 5
    after = cardlab.simulate(game, 20)
    assert starts(after) == {5}
    assert after.replay(0).is_over  # a replay is played as a table plays, and is held against its row
    before.save(tmp_path / "run.parquet")
    for again in (
        lambda: before.replay(0),
        lambda: before.events("played"),
        lambda: cardlab.restore(tmp_path / "run.parquet"),
    ):
        with pytest.raises(cardlab.CardlabError, match=r"HeadStart .*changed"):
            again()
    notebook["COUNT"] = 2
    assert cardlab.restore(tmp_path / "run.parquet").replay(0).history == before.replay(0).history


def test_a_table_keeps_to_the_rule_that_it_was_dealt_under(notebook, tmp_path):
    table = after_a_three(notebook["ThreesDraw"])
    notebook["COUNT"] = 5
    for change in (table.undo, lambda: table.play("red 1")):
        with pytest.raises(cardlab.BadValue, match=r"ThreesDraw .*changed"):
            change()
    table.save(tmp_path / "game.json")
    with pytest.raises(cardlab.BadFile, match=r"ThreesDraw .*changed"):
        cardlab.restore(tmp_path / "game.json")
    notebook["COUNT"] = 2
    assert cards_held(cardlab.restore(tmp_path / "game.json")) == cards_held(table) == 4


def test_a_save_finds_its_own_rule_among_those_of_one_name(tmp_path):
    first, second = after_a_three(drawing(2)), after_a_three(drawing(5))
    for table in (first, second):
        table.save(tmp_path / "game.json")
        assert cardlab.restore(tmp_path / "game.json").snapshot() == table.snapshot()
    assert (cards_held(first), cards_held(second)) == (4, 7)
    with pytest.raises(cardlab.BadValue, match="Two different house rules"):
        cardlab.load("grimy").with_rules(drawing(2), drawing(5))


def test_a_rule_is_the_same_in_a_file_with_other_comments_and_imports(notebook, tmp_path):
    after_a_three(notebook["ThreesDraw"]).save(tmp_path / "game.json")
    notebook["COUNT"] = 5
    moved = SOURCE.replace("grimy.", "verbs.").replace("COUNT = 2", "verbs = grimy  # moved\n\nCOUNT = 2")
    (tmp_path / "moved.py").write_text(moved.replace("draws.", "draws two."))
    cardlab.register(tmp_path / "moved.py")
    assert cards_held(cardlab.restore(tmp_path / "game.json")) == 4


def test_under_another_python_a_save_is_held_to_the_position_that_it_reached(notebook, tmp_path, monkeypatch):
    after_a_three(notebook["ThreesDraw"]).save(file := tmp_path / "game.json")
    monkeypatch.setattr("cardlab.engine.house_rules.PYTHON", f"py3.{sys.version_info.minor + 1}-")
    assert cards_held(cardlab.restore(file)) == 4
    notebook["COUNT"] = 5
    with pytest.raises(cardlab.BadFile, match="no longer lead"):
        cardlab.restore(file)
    file.write_text(json.dumps(json.loads(file.read_text()) | {"check": None}))
    assert cards_held(cardlab.restore(file)) == 7


def test_a_save_of_an_own_game_is_not_rewritten_by_an_edit(tmp_path):
    cardlab.register(plugin.write(tmp_path))
    table = cardlab.load("dont-bust").deal(1)
    table.play(table.legal_moves[0])
    table.save(tmp_path / "game.json")
    assert cardlab.restore(tmp_path / "game.json").snapshot() == table.snapshot()
    cardlab.register(plugin.write(tmp_path, ("state.total + card, core", "state.total + card + 1, core")))
    with pytest.raises(cardlab.BadFile, match="no longer lead"):
        cardlab.restore(tmp_path / "game.json")


def test_a_restored_run_takes_only_its_missing_python_bots(tmp_path):
    def first(view, moves, chance):
        return moves[0]

    game, file = cardlab.load("grimy", players=2), tmp_path / "run.parquet"
    (run := cardlab.simulate(game, 6, [first, "greedy"])).save(file)
    for bots in (first, [first, "greedy"]):
        assert cardlab.restore(file, bots=bots).bots == run.bots == ["first", "greedy"]
    for bots in ("random", [first, "random"], ["greedy", first], lambda view, moves, chance: moves[-1]):
        with pytest.raises(cardlab.BadFile):
            cardlab.restore(file, bots=bots)
    cardlab.simulate(game, 2, "expert").save(file)
    for bots in ("random", first):
        with pytest.raises(cardlab.BadFile, match="played by expert"):
            cardlab.restore(file, bots=bots)
    game.deal(1).save(tmp_path / "game.json")
    with pytest.raises(cardlab.BadValue, match="for a run"):
        cardlab.restore(tmp_path / "game.json", bots="random")


def test_no_column_is_too_narrow_to_calculate_with():
    run = cardlab.simulate("grimy", 50)
    hundreds, large = pl.col("winners").list.first() * 100, pl.col("game") * 2**30
    right = sum(winners[0] * 100 for winners in run.games["winners"].to_list()) / 50
    assert run.games.select(hundreds.mean(), large.max()).row(0) == (right, 49 * 2**30)
    assert cardlab.compare(run, run, metrics={"own": hundreds}).frame.filter(metric="own")["a"].item() == right
    assert run.events("paid").select(large.min()).item() >= 0


def test_a_report_plays_its_own_rule_among_those_of_one_name(small_game):
    first, _ = (small_game.with_rules(head_start(count)["HeadStart"]) for count in (2, 5))
    study = cardlab.investigate(game=first, games=20)
    assert study.runs["casual players"].game == first
    assert study.runs["casual players"].replay(0).at(0).view(0)["total"] == 2

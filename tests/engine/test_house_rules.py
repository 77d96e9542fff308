"""House rules. Each new set of them costs a compile, so most of this is at a table, or in the toy game."""

import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

import cardlab
from cardlab import authoring
from cardlab.authoring import HouseRule, gridgrind, grimy, hand_and_foot, run_the_gamut
from cardlab.bots.players import play_to_end, players
from tests.clicking import text
from tests.examples import EXAMPLES
from tests.lab.toy import GOOD, toy


def variant(name, **options):
    return cardlab.load(name, **options).with_rules(*EXAMPLES[name])


def played(game, seed=1, bots="greedy"):
    """In plain Python, with every card accounted for at the end."""
    table, census = game.deal(seed), game.definition.census
    cards = census(table.state)
    play_to_end(table, players(game, bots), seed)
    assert census(table.state) == cards
    return table


def events(table):
    return [event for step in table.history for event in step.events]


def test_a_last_card_is_safe_and_the_refusal_is_the_rules_sentence():
    keys = {"attack": [[1, 5, 5, 5], [4, 4, 4, 4]], "support": [[5, 5, 5, 5], [None, 6, 6, 6]]}
    assert cardlab.load("gridgrind").position(**keys).why_not("mighty a1 a1") is None
    table = variant("gridgrind").position(**keys)
    assert "mighty a1 b1" in table.legal_moves and "mighty a1 a1" not in table.legal_moves
    with pytest.raises(cardlab.IllegalMove, match="cannot destroy the last card") as refused:
        table.play("mighty a1 a1")
    assert refused.value.rule == "last-card-is-safe"
    assert table.why_not("flip a").rule == cardlab.load("gridgrind").position(**keys).why_not("flip a").rule


def test_the_second_player_starts_a_card_short_and_the_table_says_so():
    game = variant("gridgrind")
    first, second = game.deal(1).view(0)["library_sizes"]
    assert second == first - 1
    assert "House rule: The second player starts a card short." in text(cardlab.play(game, seed=1))
    assert "The second player starts a card short." in str(cardlab.rule_sheet(game))


def test_a_seven_swaps_hands():
    table = variant("grimy", players=2).position(hands=[["red 7", "red 1", "red 2"], ["blue 3"]], top="red 5")
    happened = table.play("red 7")
    assert table.snapshot()["hands"] == [["blue 3"], ["red 1", "red 2"]]
    assert [(event.kind, event.rule) for event in happened[1:]] == [
        ("swapped", "seven-swaps-hands"),
        ("house-rule", "seven-swaps-hands"),
    ]
    table.undo()
    assert table.view(0)["hand"] == ["red 1", "red 2", "red 7"]


def test_a_book_earns_a_card():
    keys = {"hands": ["K 4 4 5", "6", "7", "8"], "sets": [["K K K K K K"], []], "drawn": True}
    table = variant("hand-and-foot").position(**keys)
    assert str(table.play("add K to open K")[-1]) == "House rule: Whoever closes a book draws a card."
    assert len(table.view(0)["hand"]) == 4


def test_two_pictures_a_turn():
    def most_laid(game):
        counts, last = [0], None
        for event in events(played(game, bots="expert")):
            counts.append(counts[-1] + 1 if event.kind == "laid" and last == event.seat else int(event.kind == "laid"))
            last = event.seat
        return max(counts)

    assert (most_laid(cardlab.load("run-the-gamut")), most_laid(variant("run-the-gamut"))) == (3, 2)


class EveryGrimyVerb(HouseRule):
    """A Skip costs two cards, paying a chain skips the next player, and a G swaps with the smallest hand."""

    def forbids(state, move):
        return grimy.plays(move, grimy.PLUS_TEN) and grimy.owed(state) > 0

    def after(state, event):
        seat = grimy.who(event)
        if grimy.played(event, grimy.SKIP):
            grimy.draw(state, grimy.next_player(state, seat), 2)
        elif grimy.paid_a_chain(event) and not grimy.owed(state):
            grimy.skip(state)
        elif grimy.played(event, grimy.G):
            grimy.swap_hands(state, seat, grimy.smallest_hand(state, seat))


class EveryGridVerb(HouseRule):
    """A high attacker is spent by winning, and a lost fight costs a card from the library."""

    def after(state, event):
        seat = gridgrind.who(event)
        if gridgrind.won_a_fight(event) and gridgrind.front_value(state, seat, gridgrind.fought_in(event)) > 6:
            gridgrind.destroy_front(state, seat, gridgrind.fought_in(event))
        elif gridgrind.lost_a_fight(event):
            gridgrind.discard_from_library(state, seat)


class EveryMeldVerb(HouseRule):
    """Picking up the foot costs two cards, and no King is discarded from a large hand."""

    def forbids(state, move):
        large = hand_and_foot.cards_held(state, hand_and_foot.mover(state)) > 12
        return large and hand_and_foot.is_discard(move) and hand_and_foot.card_of(move) == hand_and_foot.KING

    def after(state, event):
        if hand_and_foot.took_foot(event):
            hand_and_foot.draw(state, hand_and_foot.who(event), 2)


class EveryGamutVerb(HouseRule):
    """A lost challenge costs a picture, and a sweep earns a Challenge card."""

    def after(state, event):
        if run_the_gamut.lost_a_challenge(event):
            run_the_gamut.draw(state, run_the_gamut.who(event), 1)
        elif run_the_gamut.swept(event):
            run_the_gamut.give_challenge_card(state, run_the_gamut.who(event))


@pytest.mark.parametrize(
    ("name", "rule", "options"),
    [
        ("grimy", EveryGrimyVerb, {}),
        ("gridgrind", EveryGridVerb, {"width": 5}),
        ("hand-and-foot", EveryMeldVerb, {"rounds": 1}),
        ("run-the-gamut", EveryGamutVerb, {"hand_size": 6, "disagreement": 30}),
    ],
)
def test_the_verbs_keep_a_game_whole_and_it_can_be_watched_and_saved(name, rule, options, tmp_path):
    table = played(
        cardlab.load(name, **options).with_rules(rule), 2, bots="random" if name == "run-the-gamut" else "greedy"
    )
    assert table.is_over and any(event.kind == "house-rule" for event in events(table))
    replay = cardlab.step_through(table)
    for step in range(0, replay.steps, 1 + replay.steps // 25):
        replay.step = step
        assert text(replay)
    table.save(tmp_path / "game.json")
    assert cardlab.restore(tmp_path / "game.json").history == table.history


@pytest.mark.parametrize("name", ["grimy", "gridgrind", "hand_and_foot", "run_the_gamut"])
def test_the_manual_names_every_verb(name, pytestconfig):
    page = (pytestconfig.rootpath / "docs/house-rules.md").read_text(encoding="utf-8")
    assert not [
        verb for verb in getattr(authoring, name).__all__ if f"`{verb}(" not in page and f"`{verb}`" not in page
    ]


def test_the_cure_ends_first_turn_losses_when_compiled_too():
    game, cured = cardlab.load("gridgrind"), variant("gridgrind")
    early = cardlab.compare(game, cured, games=2_000).frame.filter(metric="early_losses").row(0, named=True)
    assert early["a"] > 0.05 and early["b"] < 0.005 and early["finding"]
    assert cardlab.train(cured, effort=0.001).weights != cardlab.expert(cured).weights
    assert "kept the contract" in cardlab.check(cured, games=2, search=False)


def test_a_variant_never_changes_and_keeps_its_rules():
    game = cardlab.load("grimy")
    swapping = game.with_rules(*EXAMPLES["grimy"])
    assert "seven-swaps-hands" not in game.rules and swapping != game
    assert (
        swapping.replace(players=3)
        == variant("grimy", players=3)
        == pickle.loads(pickle.dumps(swapping)).replace(players=3)
    )
    assert repr(swapping) == "cardlab.load('grimy').with_rules(SevenSwapsHands)"
    assert swapping.rules["seven-swaps-hands"].changed


def test_a_save_names_its_house_rules_and_says_what_to_register(tmp_path):
    variant("grimy").deal(1).save(tmp_path / "game.json")
    code = "import cardlab; cardlab.restore('game.json')"
    failed = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert "The house rule 'SevenSwapsHands' is not registered" in failed.stderr


class NoGoodCoin(HouseRule):
    """Seat 1 may not take the good coin."""

    def forbids(state, move):
        return move == GOOD and state.core.to_move == 1


class Broken(HouseRule):
    """It goes wrong as the option `lead` says."""

    def forbids(state, move):
        return state.options.lead == 1 and state.core.moves == 2

    def after(state, event):
        if state.options.lead == 2:
            state.charms[10 + state.core.moves] = 0


def test_a_variant_sweeps_in_another_process():
    grid = {"house_rules": [[], [NoGoodCoin]]}
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        swept = cardlab.sweep(toy(heads=100), grid, games=50, bots="greedy", executor=pool)
    assert swept.frame.filter(metric="seat_0_wins")["house_rules"].to_list() == ["none", "NoGoodCoin"]
    assert swept.frame.equals(cardlab.sweep(toy(heads=100), grid, games=50).frame)


@pytest.mark.parametrize(("lead", "cause"), [(1, "leaves no legal move"), (2, "out of range")])
def test_a_rule_that_breaks_a_game_is_named_with_the_position(lead, cause):
    game = toy(lead=lead).with_rules(Broken)
    named = f"The house rule Broken .* {cause}.* seed \\d+, at move {3 - lead}"
    with pytest.raises(cardlab.CardlabError, match=named):
        cardlab.simulate(game, 5)
    table = game.deal(1)
    with pytest.raises(cardlab.CardlabError, match=named):
        for _ in range(4):
            before = len(table.history), table.scores, table.legal_moves
            table.play("good")
    assert (len(table.history), table.scores, table.legal_moves) == before


def test_a_lost_card_and_a_missing_seat_are_named():
    class Careless(HouseRule):
        """A card falls off the table."""

        def set_up(state):
            state.n_stock -= 1

    class Ghost(HouseRule):
        """Seat 5 draws."""

        def set_up(state):
            grimy.draw(state, 5, 1)

    for rule, cause in (Careless, "loses a card"), (Ghost, "out of range"):
        with pytest.raises(cardlab.CardlabError, match=f"{rule.__name__} .*{cause}.*The position: .*top"):
            cardlab.load("grimy").with_rules(rule).deal(1)


def test_a_rule_that_cannot_be_compiled_is_named():
    class Wordy(HouseRule):
        """It keeps a list."""

        def forbids(state, move):
            return move in [each + 5 for each in range(move)]

    game = toy().with_rules(NoGoodCoin, Wordy)
    assert game.deal(1).legal_moves == ["good"]
    with pytest.raises(cardlab.CardlabError, match=r"The house rule Wordy .* line \d+ cannot be compiled"):
        cardlab.simulate(game, 1)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"__doc__": "A rule.", "forbid": lambda state, move: False}, "Did you mean 'forbids'"),
        ({"__doc__": "A rule.", "forbids": lambda self, state, move: False}, "with no self"),
        ({"forbids": lambda state, move: False}, "needs its sentence"),
        ({"__doc__": "A rule."}, "does nothing"),
    ],
)
def test_a_badly_formed_rule_is_refused(body, message):
    with pytest.raises(cardlab.BadValue, match=message):
        cardlab.load("grimy").with_rules(type("Mine", (HouseRule,), body))

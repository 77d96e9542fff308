"""Options, decks and positions at their limits are refused clearly, or play right."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardlab
from tests.games.extremes import extreme_options, play_on, quick
from tests.support import nearest

GAME = cardlab.load("gridgrind")
ARROWS = ["none", "L", "F", "R", "LF", "LR", "FR", "LFR"]
OPTIONS = extreme_options(GAME, max_moves=[1, 1500])


@quick
@given(
    OPTIONS,
    st.sampled_from([0, 1, 399, 400]),
    st.lists(st.tuples(st.sampled_from([1, 2, 99]), st.sampled_from(ARROWS)), min_size=1, max_size=5),
)
def test_extreme_options_and_decks_play_to_an_end(options, size, kinds):
    size += 4 * options["width"] if size < 2 else 0  # the fewest that fill both grids, and one more
    cards = (kinds * size)[:size]
    deck = [{"value": value, "arrows": arrows, "copies": cards.count((value, arrows))} for value, arrows in set(kinds)]
    game = GAME.replace(deck=deck, **options)
    for bots in ("random", "greedy"):
        run = cardlab.simulate(game, 2, bots, workers=1)
        assert run.games["moves"].max() <= options["max_moves"]
    assert game.definition.census(run.replay(0).state).total() == size * (1 + options["mirrored_decks"])
    play_on(game.deal(0), 15)


def pair(each):
    return st.lists(each, min_size=2, max_size=2)


CARD = st.sampled_from(["1LFR", "1-", "99LFR", "5L", "7F"])
SLOTS = st.lists(st.none() | CARD, min_size=6, max_size=6)
SUPPORTS = st.lists(st.none() | CARD | CARD.map("{}*".format), min_size=6, max_size=6)
PILE = st.builds(lambda card, count: [card] * count, CARD, st.sampled_from([0, 1, 2, 94]))
GRIDS = {"attack": pair(SLOTS), "support": pair(SUPPORTS), "libraries": pair(PILE), "discards": pair(PILE)}
COLUMN = st.sampled_from("abcf")


def cut_to(width, keys):
    return keys | {row: [line[:width] for line in keys[row]] for row in ("attack", "support")}


@quick
@given(OPTIONS, st.fixed_dictionaries(GRIDS | {"to_move": st.integers(0, 1), "quiet_turns": st.integers(0, 1)}))
def test_any_grids_play_from_the_start_of_a_turn(options, keys):
    play_on(GAME.replace(**options).position(**cut_to(options["width"], keys)), 25)


CHANGES = {
    "active": st.integers(0, 1),
    "attacks": st.dictionaries(COLUMN, COLUMN, max_size=2),
    "flipped": st.lists(COLUMN, max_size=1),
    "declined": st.booleans(),
    "wiped_out": st.booleans(),
}
CHANGE = st.one_of(st.tuples(st.just(key), values) for key, values in CHANGES.items())


@pytest.mark.parametrize("phase", ["attack", "defend", "after-defend", "after-compare", "restock", "wipe-out"])
def test_the_middle_of_a_turn_is_refused_or_plays_and_a_fair_share_play(phase):
    fates = Counter()

    @settings(quick, max_examples=30)
    @given(OPTIONS, st.fixed_dictionaries(GRIDS), st.lists(CHANGE, max_size=3))
    def set_out(options, keys, changes):
        game, keys = GAME.replace(**options), cut_to(options["width"], keys)
        if phase in ("defend", "after-defend"):  # these need an attack that could have been declared
            keys["attack"][1][1], keys["attack"][0][1], keys["attacks"] = "1LFR", "7F", {"b": "b"}
        try:
            table = game.position(**keys | dict(changes), phase=phase)
        except cardlab.BadValue:
            assert changes
            fates["refused"] += 1
            return
        play_on(table, 12)
        fates["played"] += 1

    set_out()
    assert fates["played"] >= fates.total() / 4


def test_the_busiest_steps_fit_their_lists_of_moves_and_events():
    grids = {"attack": [["1LFR"] * 6] * 2, "support": [["1LFR*"] * 6] * 2, "libraries": [["1LFR"] * 188] * 2}
    table = GAME.replace(both_restock=True, width=6).position(**grids)
    assert len(table.legal_moves) == 12 * 12 + 1
    for move in ("pass", "pass", *(f"attack {column} {column}" for column in "abcdef"), "done", "pass"):
        table.play(move)
    kinds = [event.kind for event in table.play("pass")]
    assert [kinds.count(kind) for kind in ("supported", "fought", "defeated")] == [32, 6, 6]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"attack": [[7] * 4]}, "one list for each of the 2 seats"),
        ({"support": [[7] * 5, [7] * 4]}, "4 slots for seat 0, not 5"),
        ({"libraries": [[7] * 197, []]}, "201 cards. The limit is 200"),
        ({"libraries": [["100F"], []]}, nearest(99)),
        ({"libraries": [["7X"], []]}, "no card '7X'"),
        ({"to_move": 2}, "to_move"),
        ({"phase": "defend"}, "needs attacks"),
        ({"phase": "attack", "attacks": {"a": "b"}}, "cannot attack from a to b"),
        ({"phase": "attack", "attacks": {"a": "e"}}, "column"),
    ],
)
def test_an_impossible_position_is_refused(keys, message):
    with pytest.raises(cardlab.BadValue, match=message):
        GAME.position(**{"attack": [[7] * 4] * 2} | keys)

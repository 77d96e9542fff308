"""Options, decks and positions at their limits are refused clearly, or play right."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardlab
from tests.games.extremes import extreme_options, play_on, quick
from tests.support import MAX_EVENTS, nearest

GAME = cardlab.load("grimy")
COLOURS = ["black", "red", "green", "blue", "pink", "grey", "gold", "teal"]
FACES = ["1", "10", "skip", "reverse", "draw 2", "draw 5", "draw 10", "0", "swap", "draw 1", "draw 20"]
OPTIONS = extreme_options(GAME, max_moves=[1500, 1])


def deck_of(cards):
    return [{"colour": colour, "card": card, "copies": copies} for (colour, card), copies in cards.items()]


@quick
@given(
    OPTIONS,
    st.sampled_from([8, 1, 5]),
    st.lists(st.sampled_from(FACES), min_size=1, max_size=3, unique=True),
    st.sampled_from([500, 7, 31]),
    st.sampled_from([0, 0.2, 1]),
    st.sampled_from(["G", "wild draw 20", "wild swap"]),
)
def test_extreme_options_and_decks_play_to_an_end(options, colours, faces, size, wild_share, wild):
    wilds = int((size - 1) * wild_share)
    cards = (list(product(COLOURS[:colours], faces)) * size)[: size - wilds]
    deck = deck_of({card: cards.count(card) for card in cards} | {("any", wild): wilds})
    hand_size = min(options["hand_size"], (size - 1) // options["players"])
    game = GAME.replace(deck=deck, **options | {"hand_size": hand_size})
    for bots in ("random", "greedy"):
        run = cardlab.simulate(game, 2, bots, workers=1)
        assert run.games["moves"].max() <= options["max_moves"]
    assert game.definition.census(run.replay(0).state).total() == size
    play_on(game.deal(0), 15)


CARD = st.sampled_from(["G", "black 1", "black +2", "black +10", "teal 10", "teal skip", "teal reverse", "teal +5"])
PILE = st.builds(lambda card, count: [card] * count, CARD, st.sampled_from([0, 1, 2]))
WIDE = deck_of(dict.fromkeys([*product(COLOURS, FACES), ("any", "G")], 5))


def test_a_position_is_refused_or_plays_and_a_fair_share_do_each():
    fates = Counter()

    @settings(quick, max_examples=60)
    @given(
        OPTIONS,
        st.lists(st.lists(CARD, min_size=1, max_size=2), min_size=6, max_size=6),
        st.fixed_dictionaries(
            {
                "top": CARD,
                "stock": PILE,
                "pile": PILE,
                "direction": st.sampled_from([1, -1]),
                "to_move": st.integers(0, 1),
            },
            optional={"owed": st.sampled_from([10, 5000]), "colour": st.just("teal"), "drawn": CARD},
        ),
    )
    def set_out(options, hands, keys):
        game = GAME.replace(deck=WIDE, **options)
        try:
            table = game.position(hands=hands[: game.players], **keys)
        except cardlab.BadValue:
            fates["refused"] += 1
            return
        play_on(table, 8)
        fates["played"] += 1

    set_out()
    assert min(fates["played"], fates["refused"]) >= fates.total() / 4


def test_the_longest_chain_owes_more_than_there_is_to_draw():
    game = GAME.replace(players=2, deck=deck_of({("black", "draw 10"): 498, ("black", "1"): 2}))
    hands = [["black +10"] * count + ["black 1"] for count in (249, 248)]
    table = game.position(hands=hands, top="black +10", owed=10)
    for _ in range(497):
        table.play("black +10")
    assert (table.snapshot()["owed"], table.legal_moves) == (4980, ["draw"])
    table.play("draw")
    assert table.view(None)["hand_sizes"] == [1, 498]
    play_on(table, 4)


def test_drawing_until_a_play_stops_when_the_deck_is_used_up():
    game = GAME.replace(players=2, draw_until_playable=True, deck=deck_of({("red", "1"): 1, ("blue", "2"): 499}))
    table = game.position(hands=[["blue 2"], ["blue 2"]], top="red 1")
    table.play("draw")
    assert table.view(None)["hand_sizes"] == [498, 1] and table.core.n_events < MAX_EVENTS


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"top": "red +2", "owed": 10_001}, nearest(10_000)),
        ({"owed": -1}, nearest(0)),
        ({"to_move": -1}, nearest(0)),
        ({"round": 8}, nearest(7)),
        ({"scores": [0]}, "each of the 2 seats"),
        ({"scores": [-(10**30), 0]}, nearest(-1_000_000)),
        ({"scores": [150, 0]}, nearest(149)),
        ({"pile": ["G"] * 501}, "the deck has only 4"),
    ],
)
def test_an_impossible_position_is_refused(keys, message):
    with pytest.raises(cardlab.BadValue, match=message):
        GAME.replace(players=2, mode="extended").position(**{"hands": [["red 1"], ["red 2"]], "top": "red 3"} | keys)

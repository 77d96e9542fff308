"""No option or position crashes, hangs or overflows: it is refused clearly, or it plays."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardlab
from tests.games.extremes import quick

GAME = cardlab.load("hand-and-foot")
RANKS = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
extremes = st.fixed_dictionaries(
    {},
    optional={
        name: st.sampled_from(setting.choices or (setting.low, setting.high))
        for name, setting in GAME.settings.items()
        if name != "max_moves"
    },
)


def cards_of(table):
    return table.game.definition.census(table.state)


def play_on(table, moves):
    """Random moves, with every card accounted for and nobody left without a move."""
    chance, cards = random.Random(0), cards_of(table)
    options = table.game.options
    decks = options["players"] + options["extra_decks"]
    red = Counter(red3=0 if options["red_three_points"] is None else 2 * decks)
    assert cards == Counter(dict.fromkeys([*RANKS, "2"], 4 * decks), joker=2 * decks) + red - Counter(
        {"3": red.total()}
    )
    for _ in range(moves):
        if not table.is_over:
            table.play(chance.choice(table.legal_moves))
    assert cards_of(table) == cards


@settings(quick, max_examples=30)
@given(extremes, st.sampled_from(["random", "greedy"]))
def test_options_at_their_limits_play_and_add_up(options, bots):
    games = cardlab.simulate(GAME.replace(**GAME.options | options), 2, bots, workers=1).games
    places = ("book", "open_set", "hand", "foot", "cut", "bonus")
    assert (
        sum(games[f"{place}_points"] for place in places).to_list() == (games["score_0"] + games["score_1"]).to_list()
    )
    assert games["rounds"].max() <= (options.get("rounds") or options.get("max_rounds", 40))


hands = st.lists(st.sampled_from([*RANKS, "2", "joker"]), min_size=1, max_size=5)
sets = st.builds(
    lambda rank, naturals, wilds: [rank] * naturals + ["2"] * wilds,
    st.sampled_from(RANKS),
    st.sampled_from([3, 6, 7]),
    st.sampled_from([0, 0, 1]),
)


positions = st.tuples(
    extremes,
    st.lists(hands, min_size=4, max_size=4),
    st.lists(st.lists(sets, min_size=1, max_size=3), min_size=2, max_size=2),
    st.fixed_dictionaries(
        {"in_foot": st.lists(st.integers(0, 3), max_size=4)},
        optional={
            "drawn": st.booleans(),
            "opening": st.booleans(),
            "asker": st.sampled_from([2, 2, 1, 9]),
            "permission": st.sampled_from(["yes", "no"]),
            "take_backs": st.sampled_from([0, 1000]),
            "stock_size": st.sampled_from([0, 2, 3, 10**9]),
            "scores": st.sampled_from([[10**8, -(10**8)], [5000, 5000], [2**70, 0]]),
        },
    ),
)


def test_any_position_is_refused_or_plays_and_a_fair_share_do_each():
    fates = Counter()

    @settings(quick, max_examples=150)
    @given(positions)
    def set_out(position):
        options, held, laid, keys = position
        try:
            table = GAME.replace(**GAME.options | options | {"players": 4}).position(hands=held, sets=laid, **keys)
        except cardlab.BadValue as error:
            assert str(error).endswith((".", "?"))
            fates["refused"] += 1
        else:
            play_on(table, 30)
            fates["played"] += 1

    set_out()
    assert min(fates["played"], fates["refused"]) >= fates.total() / 4


def test_the_most_sets_that_a_team_can_have():
    game = GAME.replace(players=8, book_size=4, three_points=5000, clean_bonus=5000, rounds=1)
    books = [[rank] * 4 for rank in RANKS for _ in range(8)]
    table = game.position(
        hands=["2 2"] * 8, sets=[books[4:], books[:4]], in_foot=list(range(8)), stock_size=0, drawn=True
    )
    events = table.play("discard 2")
    assert sum(event.kind == "counted-book" for event in events) == 96 and events[-2].kind == "ended"


def test_a_hand_of_nearly_the_whole_pack():
    hand = [rank for rank in RANKS for _ in range(26)] + ["2"] * 20
    play_on(GAME.replace(players=8).position(hands=[hand, *["joker"] * 7], drawn=True), 400)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"hands": ["4", "5", "6"]}, "each of the 4 seats"),
        ({"hands": [["K"] * 17, "5", "6", "7"]}, "4 decks have only 16"),
        ({"hands": ["11", "5", "6", "7"]}, "11"),
        ({"sets": [["K K"], []]}, "not a set"),
        ({"sets": [["K K 2 2"], []]}, "too many wilds"),
        ({"sets": [["K K K", "K K K"], []]}, "two open sets"),
        ({"feet": [["4"] * 12, [], [], []]}, "a foot has 11"),
        ({"in_foot": [1]}, "before its team has opened"),
        ({"sets": [["K K K"], []], "opening": True}, "could not finish"),
        ({"sets": [["K K K"], []], "in_foot": [0], "drawn": True}, "could not finish"),
        ({"scores": [1, 2, 3, 4]}, "each of the two teams"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(keys, cause):
    with pytest.raises(cardlab.BadValue, match=cause):
        GAME.position(**{"hands": ["4", "5", "6", "7"], **keys})

"""Options, decks and positions at their limits are refused clearly, or play right."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

import cardlab
from tests.games.extremes import extreme_options, quick
from tests.games.run_the_gamut.test_rules import load, played, voted

MAX_PICTURES, MAX_SCALES, MAX_HAND = 1024, 64, 300


def deck(pictures, scales, step=1):
    return [{"name": f"p{n}"} | {f"a{s} to z": n * step for s in range(scales)} for n in range(pictures)]


def plays_on(table, moves):
    census = table.game.definition.census
    cards = census(table.state)
    assert set(cards.values()) == {1}
    for choice in moves:
        if not table.is_over:
            table.play(table.legal_moves[choice % len(table.legal_moves)])
    assert census(table.state) == cards
    assert table.is_over or table.game.position(**table.snapshot()).legal_moves == table.legal_moves


def test_extreme_options_and_decks():
    fates = Counter()

    @quick
    @given(
        extreme_options(load(), max_moves=[1, 3000]),
        st.sampled_from([3, 8, 64, 65, 128, 320]),
        st.sampled_from([1, 3, 5]),
        st.sampled_from([0, -(10**9), 0.01]),
    )
    def play(options, pictures, scales, step):
        try:
            game = load(deck=deck(pictures, scales, step), **options)
        except cardlab.BadValue as error:
            assert "too few" in str(error) and pictures < options["players"] * (options["hand_size"] or 13)
            fates["refused"] += 1
            return
        for bots in ("random", "greedy"):
            run = cardlab.simulate(game, 2, bots, workers=1)
            assert run.games["moves"].max() <= options["max_moves"]
            assert game.definition.census(run.replay(1).state).total() == pictures + scales
        fates["played"] += 1

    play()
    assert fates["played"] >= fates.total() / 4


def test_the_largest_deck_and_hand():
    game = load(players=3, deck=deck(MAX_PICTURES, MAX_SCALES))
    assert cardlab.simulate(game, 3, workers=1).games["outcome"].to_list() == ["won"] * 3
    names = [row["name"] for row in game.deck]
    hands, row = [names[:MAX_HAND], names[-2:-1], names[-1:]], names[MAX_HAND:-3]
    table = game.position(hands=hands, row=row, scale=f"a{MAX_SCALES - 1} to z")
    assert len(table.legal_moves) == 3 * MAX_HAND + 1
    voted(played(table, "left p0, done, challenge p0"), {1, 2})
    assert table.view(0)["hand_sizes"][0] == MAX_HAND  # a full hand draws no more
    played(table, "pass, pass, pass")
    assert len(table.view(None)["swept"]) == len(row)
    plays_on(table, range(30))


SEATS = st.sampled_from([-1, 0, 1, 2, 3])
FEW = st.lists(st.sampled_from(["p0", "p3", "p4", "p5"]), max_size=2)
CHANGES = {
    "hands": st.sampled_from([[[], ["p1"], ["p2"]], [["p0"], [], []], [["p0"], ["p1"], []], []]),
    "to_move": SEATS,
    "defendant": SEATS | st.none(),
    "last_player": SEATS,
    "passes": SEATS,
    "row": FEW,
    "upheld": FEW,
    "taken_back": FEW,
    "scale": st.none(),
    "gamut_used": st.just(["a1 to z"]),
    "challenged": st.sampled_from(["p0", "p3", "p5"]),
    "votes": st.lists(st.sampled_from(["fits", "misfit"]), max_size=3),
    "challenge_cards": st.lists(st.sampled_from([0, 1, 20, 2**70]), min_size=3, max_size=3),
    "laid": st.dictionaries(st.sampled_from(["left", "inside", "right"]), st.sampled_from(["p0", "p3", "p4", "p5"])),
}
CHANGE = st.one_of(st.tuples(st.just(key), values) for key, values in CHANGES.items())
SMALL = load(players=3, hand_size=1, deck=deck(7, 2))


def test_odd_positions():
    fates = Counter()

    @settings(quick, max_examples=300)
    @given(st.booleans(), st.lists(CHANGE, max_size=3), st.lists(st.integers(0, 9), min_size=12, max_size=12))
    def set_out(asking, changes, moves):
        keys = {"hands": [["p0"], ["p1"], ["p2"]], "scale": "a0 to z", "row": ["p3", "p4", "p5"]}
        keys |= {"laid": {"left": "p3", "right": "p5"}, "defendant": 2} if asking else {}
        try:
            table = SMALL.position(**keys | dict(changes))
        except cardlab.BadValue:
            assert changes
            fates["refused"] += 1
            return
        plays_on(table, moves)
        if changes:
            fates["played"] += 1

    set_out()
    assert min(fates["played"], fates["refused"]) >= fates.total() / 8

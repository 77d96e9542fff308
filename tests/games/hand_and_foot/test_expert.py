"""The shipped expert, and what the manual and the lessons say of it."""

import pytest

import cardlab
from tests.games.hand_and_foot.test_rules import BOOKS
from tests.support import choice

GAME = cardlab.load("hand-and-foot")


def capped(game, bots, games):
    return (cardlab.simulate(game, games, bots, seed=1).games["outcome"] == "capped").mean()


@pytest.mark.parametrize(("preset", "at_least"), [(None, 0.65), ("family", 0.6), ("four-rounds", 0.6)])
def test_it_beats_greedy(preset, at_least):
    games = cardlab.simulate(GAME.replace(preset=preset), 200, ["expert", "greedy"] * 2, seed=1).games
    assert games["winners"].list.contains(0).mean() > at_least


def test_the_printed_game_stalls_between_experts_unless_open_sets_count_for_the_team():
    assert capped(GAME, "expert", 60) > 0.3
    assert capped(GAME, "greedy", 60) == capped(GAME.replace(open_sets_count_for=True), "expert", 60) == 0


@pytest.mark.parametrize(
    ("hand", "theirs", "answer"),
    [("5 8 J", "3 3 3 3 3", "yes"), ("5 8 J", "K K K", "no"), ("3 3 5 8 J", "K K K", "no")],
)
def test_with_its_foot_unplayed_it_agrees_to_go_out_only_to_catch_open_threes(hand, theirs, answer):
    table = GAME.position(
        hands=[hand, "4 5 7", "Q A", "6 8"], sets=[BOOKS, ["A A A A A A A", theirs]], in_foot=[1, 2, 3], asker=2
    )
    assert (choice(table, "expert", 0), choice(table, "greedy", 0)) == (answer, "no")

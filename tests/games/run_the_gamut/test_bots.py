"""How bots hold opinions, and what greedy does with them."""

import numpy as np
import polars as pl
import pytest

import cardlab
from tests.games.run_the_gamut.test_rules import SIZE, load, played, set_out
from tests.support import choice

ALIKE = {"disagreement": 0}


def greedy(table):
    return choice(table, "greedy")


@pytest.mark.parametrize("disagreement", [0, 10, 30])
def test_an_opinion_is_the_rating_plus_an_error_of_the_size_chosen(disagreement):
    game = load(disagreement=disagreement)
    ratings = {row["name"]: row for row in game.deck}
    views = (game.deal(seed).view(0) for seed in range(40))
    errors = [
        held - ratings[card][scale]
        for view in views
        for scale, cards in view["opinions"].items()
        for card, held in cards.items()
    ]
    assert np.std(errors) == pytest.approx(disagreement, rel=0.06) and abs(np.mean(errors)) <= disagreement / 10


def test_opinions_are_personal_and_fixed_for_the_whole_game():
    table = set_out()
    first = [table.view(seat)["opinions"][SIZE]["horse"] for seat in range(4)]
    played(table, "left cat, done, allow, allow, allow, pass")
    assert [table.view(seat)["opinions"][SIZE]["horse"] for seat in range(4)] == first and len(set(first)) == 4
    assert table.view(None)["opinions"] is None


@pytest.mark.parametrize(
    ("voting", "hand", "move", "bystanders"),
    [
        ("honest", "cat, dog", "left cat, done", "misfit"),
        ("honest", "ant", "left ant", "fits"),
        ("tactical", "ant, dog", "left ant, done", "fits"),
        ("tactical", "ant", "left ant", "misfit"),
    ],
)
def test_the_parties_vote_for_themselves_and_bystanders_by_the_option(voting, hand, move, bystanders):
    table = played(set_out(hand, options=ALIKE | {"voting": voting}), f"{move}, challenge {hand[:3]}")
    for _ in range(4):
        table.play(greedy(table))
    assert [step.move[5:] for step in table.history[-4:]] == ["misfit", bystanders, bystanders, "fits"]


@pytest.mark.parametrize(("move", "reply"), [("left cat", "challenge cat"), ("left ant", "allow")])
def test_greedy_challenges_when_it_expects_to_win_the_vote(move, reply):
    assert greedy(played(set_out("ant, cat", options=ALIKE), f"{move}, done")) == reply


def test_greedy_chooses_the_scale_on_which_its_hand_is_spread():
    deck = [{"name": f"p{n}", "Flat to Level": 50, "Low to High": 10 * n} for n in range(9)]
    game = load(players=3, hand_size=3, deck=deck, **ALIKE)
    assert {greedy(game.deal(seed)) for seed in range(5)} == {"scale Low to High"}


def test_greedy_keeps_room_in_the_row():
    assert greedy(set_out("sun, horse, mountain", row="dog", options=ALIKE)) == "right horse"


def test_only_bots_with_nerve_bluff():
    run = cardlab.simulate(load(), 60, workers=1)
    nerves = run.events("dealt").select("game", "seat", "nerve")
    bluffs = run.events("laid").join(nerves, ["game", "seat"]).group_by("nerve").agg(pl.col("bluff").mean())
    never, some, more = bluffs.sort("nerve")["bluff"]
    assert 0 == never < some < more < 0.5

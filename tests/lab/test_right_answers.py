"""Calls that could give a wrong answer in silence."""

import polars as pl
import pytest

import cardlab
from cardlab import authoring
from cardlab.engine.definition import Column
from tests.lab.toy import Toy, toy


def test_a_game_compared_with_a_run_is_played_as_the_run_was():
    game = cardlab.load("grimy")
    run, variant = cardlab.simulate(game, 300, "random", seed=4), game.replace(stacking=False)
    expected = cardlab.simulate(variant, 300, "random", seed=4).games
    assert cardlab.compare(run, variant).runs[1].games.equals(expected)
    assert cardlab.compare(variant, run).runs[0].games.equals(expected)
    assert cardlab.compare(run, game, bots="greedy").runs[1].games.equals(cardlab.simulate(game, 300, seed=4).games)
    with pytest.raises(cardlab.BadValue, match="its own games, bots and seed"):
        cardlab.compare(run, variant, seed=5)


def test_a_game_with_no_greedy_bot_says_that_random_ones_played():
    class Artless(Toy):
        parts = ("state", "deal", "forbids", "apply", "redeal")
        rules = authoring.Rules(**{name: getattr(Toy.rules, name) for name in parts})

    game = cardlab.Game(Artless, {})
    run = cardlab.simulate(game, 40)
    assert run.bots == ["random", "random"]
    for answer in (cardlab.fairness(run), cardlab.card_values(game, games=40), cardlab.ladder(game, games=40)):
        assert "beginners" in answer.sentence and "casual" not in answer.sentence


@pytest.mark.parametrize("most_wide", [5, 4], ids=["a usual run", "a huge run"])
def test_sums_do_not_wrap_round(most_wide, monkeypatch):
    class Rich(Toy):
        columns = {"points": Column.score(0, "Seat 0's points")}  # noqa: RUF012

        def set_up(self, state):
            state.options.lead = 10**9

    monkeypatch.setattr("cardlab.lab.run.MOST_WIDE", most_wide)
    assert cardlab.simulate(cardlab.Game(Rich, {"heads": 0}), 5).games["points"].sum() == 5 * 10**9


def test_the_details_of_events_are_wide_too():
    assert cardlab.simulate("hand-and-foot", 1).events("scored").schema["points"] == pl.Int64


def test_comebacks_leaves_capped_games_out_and_says_so():
    answer = cardlab.comebacks(toy(lead=3, heads=0, encores=True, max_moves=4), games=400)
    assert answer.frame.filter(metric="halfway_leader_wins")["value"][0] == 1
    assert "limit stopped" in answer.sentence
    never = cardlab.comebacks(toy(lead=3, max_moves=3), games=40)
    assert never.status == "nothing" and "led half-way won" not in never.sentence

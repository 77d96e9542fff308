"""A game that is played for points."""

import pytest

import cardlab
from cardlab import authoring
from tests.lab.kuhn import KING, kuhn
from tests.lab.toy import Toy


def test_kuhn_pokers_first_seat_loses_an_eighteenth_of_a_chip():
    run = cardlab.simulate(kuhn(), 400_000)
    answer = cardlab.fairness(run)
    first = answer.frame.row(0, named=True)
    assert first["low"] < -1 / 18 < first["high"] < -0.045 and first["finding"]
    assert "second player" in answer.headline and answer.chart.data
    assert run.games["score_0"].mean() == pytest.approx(first["points"])


def test_the_ladder_counts_chips():
    found = cardlab.ladder(kuhn(), bots=["random", "greedy"], games=20_000).frame
    assert found["high"][0] < -0.05 and found["finding"].to_list() == [True, False]


def test_cards_and_leads_are_worth_points():
    class ForPoints(Toy):
        parts = ("state", "deal", "forbids", "apply", "redeal", "greedy")
        rules = authoring.Rules(**{name: getattr(Toy.rules, name) for name in parts}, for_points=True)

    lucky = cardlab.card_values(cardlab.Game(ForPoints, {"luck": 10}), cards="lucky", games=2_000)
    assert lucky.frame["difference"].item() == pytest.approx(9, abs=0.3)  # one hand in ten held it anyway
    ahead = cardlab.comebacks(cardlab.Game(ForPoints, {"lead": 3}), games=2_000)
    assert ahead.frame.filter(metric="halfway_leader_points")["value"].item() == pytest.approx(4, abs=0.1)
    assert "points a game" in lucky.headline and "points a game" in ahead.headline


def test_search_and_the_coach_count_chips():
    table = next(each for each in map(kuhn().deal, range(50)) if each.view(1)["cards"][1] == KING)
    table.play("bet")
    assert cardlab.coach(table, worlds=20).frame.select("move", "chance").rows() == [("bet", 2), ("pass", -1)]


def test_scores_are_columns_of_every_run():
    run = cardlab.simulate("grimy", 5)
    assert list(run.games.select("score_0", "score_1", "score_2", "score_3").row(3)) == run.replay(3).scores

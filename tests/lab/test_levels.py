"""Levels of play, and a user's own metrics."""

import polars as pl
import pytest

import cardlab
from cardlab.basics.intervals import Estimate
from cardlab.lab.answer import Claim
from cardlab.lab.levels import follow
from tests.lab.toy import toy
from tests.support import meant

QUICK = {"quick": pl.col("turns") <= 4}


@pytest.mark.parametrize(
    ("values", "half", "verdict"),
    [
        ([0.10, 0.11, 0.10], 0.001, "holds"),
        ([0.0, 0.01, -0.01], 0.02, "holds"),
        ([0.02, 0.10, 0.20], 0.01, "changes in size"),
        ([0.10, 0.0, -0.10], 0.01, "reverses"),
        ([0.03, 0.01, 0.01], 0.02, "unclear"),
    ],
)
def test_the_verdict_on_a_claim(values, half, verdict):
    at = {str(level): Claim(Estimate(value, value - half, value + half), 0) for level, value in enumerate(values)}
    assert follow("it", at).verdict == verdict


def test_a_mighty_one_is_worth_more_to_experts():
    answer = cardlab.by_level(cardlab.card_values, "gridgrind", cards="1LFR", games=6_000)
    beginners, casual, experts = answer.frame["value"]
    assert answer.verdict == "changes in size" and beginners < casual < experts and answer.chart.data
    assert list(answer.answers) == ["beginners", "casual players", "experts"]
    assert all(level in each.sentence for level, each in answer.answers.items())


def test_any_question_can_be_asked_at_every_level():
    game = toy(lead=3)
    assert cardlab.by_level(cardlab.length, game, games=100).verdict == "holds"
    assert cardlab.by_level(cardlab.compare, game, toy(flips=3), games=100).verdict in ("holds", "changes in size")
    assert cardlab.by_level(cardlab.sweep, game, {"flips": [1, 2]}, games=100).verdict == "holds"
    assert cardlab.by_level("flips", "gridgrind", games=300).frame["level"].n_unique() == 3
    with pytest.raises(cardlab.BadValue, match="chooses the bots itself"):
        cardlab.by_level(cardlab.length, game, bots="random")


def test_compare_can_retrain_for_each_variant():
    game = cardlab.load("gridgrind")
    answer = cardlab.compare(game, game.replace(ones_are_mighty=False), games=100, retrain=0.001)
    first, second = (run.plan.setup.seats[0] for run in answer.runs)
    assert first.weights != second.weights and "retrained experts" in answer.sentence


def test_own_metrics_get_intervals_and_findings():
    short, long = toy(flips=2, encores=True), toy(flips=1, encores=True)
    metrics = QUICK | {
        "winning_score": pl.when(pl.col("outcome") == "won").then(pl.max_horizontal("score_0", "score_1"))
    }
    answer = cardlab.compare(short, long, games=4_000, metrics=metrics)
    quick, score = answer.frame.filter(pl.col("metric").is_in(list(metrics))).rows(named=True)
    assert quick["low"] < 7 / 8 - 1 / 2 < quick["high"] and quick["finding"] and "quick" in answer.sentence.lower()
    assert score["b"] == pytest.approx(1)


def test_own_metrics_in_a_sweep_and_its_folder(tmp_path):
    for most, expected in (4, [1, 1, 0]), (2, [1, 0, 0]):
        metrics = {"quick": pl.col("turns") <= most}
        swept = cardlab.sweep(toy(), {"flips": [1, 2, 3]}, games=30, metrics=metrics, folder=tmp_path)
        assert swept.frame.filter(metric="quick")["value"].to_list() == expected and "Quick" in swept.sentence


@pytest.mark.parametrize(
    ("metrics", "message"),
    [
        ({"quick": pl.col("trns") < 4}, meant("turns")),
        ({"quick": pl.col("turns").mean()}, "one value for each game"),
        ({"quick": pl.col("outcome")}, "a number, or true or false"),
        ({"turns": pl.col("moves")}, "already a metric"),
        ([pl.col("turns")], "gives a name to each"),
    ],
)
def test_a_bad_metric_is_refused(metrics, message):
    with pytest.raises(cardlab.BadValue, match=message):
        cardlab.compare(toy(), toy(lead=1), metrics=metrics)

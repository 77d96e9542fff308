"""Levels of play, warning signs, and a user's own metrics."""

import re

import polars as pl
import pytest

import cardlab
from cardlab.basics.intervals import Estimate
from cardlab.basics.notices import holding
from cardlab.bots.batches import work_share
from cardlab.bots.trained import untrained
from cardlab.lab.answer import Claim
from cardlab.lab.levels import follow
from tests.lab.kuhn import kuhn
from tests.lab.toy import toy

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
    answer = cardlab.compare(game, game.replace(ones_are_mighty=False), games=100, retrain=0.002)
    first, second = (run.plan.setup.seats[0] for run in answer.runs)
    assert first.weights != second.weights and "retrained experts" in answer.sentence


def test_gridgrinds_early_losses_are_a_sign_with_a_game_to_show():
    with holding(work_share, 0.05):
        signs = cardlab.warning_signs("gridgrind", games=2_000)
    assert signs.frame["sign"].to_list() == ["early-losses"]
    assert (table := signs.replay("early-losses")).core.turns == 1 and table.winners == [0]


def test_games_that_do_not_end_are_a_sign():
    signs = cardlab.warning_signs(toy(encores=True, max_moves=6), games=400)
    assert signs.frame["sign"].to_list() == ["endless", "draws"] and signs.replay().outcome == "capped"
    assert cardlab.warning_signs(toy(), games=400).frame["sign"].to_list() == ["draws"]  # coins often tie
    with holding(work_share, 0.02):
        assert cardlab.warning_signs("grimy", games=400).frame.is_empty()


def test_frequent_draws_are_a_sign():
    with holding(work_share, 0.02):
        signs = cardlab.warning_signs(cardlab.load("gridgrind", must_attack=False), games=400)
    [draws] = signs.frame.filter(sign="draws").rows(named=True)
    assert draws["level"] == "experts" and draws["low"] > 0.1 and signs.replay("draws").outcome == "drawn"


def test_an_edge_that_reverses_and_a_habit_that_beats_the_expert_are_signs():
    """Between coins the first seat gains, and at equilibrium it loses. This "expert" folds a King."""
    timid = untrained(kuhn()).replace(calls_with_a_king=-1)
    with holding(work_share, 0.02):
        signs = cardlab.warning_signs(kuhn(), games=40_000, expert=timid)
    assert signs.frame["sign"].to_list() == ["reversal", "fixed-strategy"]
    assert signs.replay("fixed-strategy").scores[0] > 0


def test_a_card_that_is_never_played_is_a_sign():
    hoarder = cardlab.expert("grimy").replace(spends_a_big_draw=-1_000)
    with holding(work_share, 0.02):
        signs = cardlab.warning_signs("grimy", games=1_000, expert=hoarder)
    [sentence] = signs.frame.filter(sign="useless-card")["sentence"]
    assert "black +5" in sentence and "black +10" in sentence and "red" not in sentence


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
        assert swept.frame.filter(metric="quick")["value"].to_list() == expected and "quick" in swept.sentence


@pytest.mark.parametrize(
    ("metrics", "message"),
    [
        ({"quick": pl.col("trns") < 4}, "Did you mean 'turns'"),
        ({"quick": pl.col("turns").mean()}, "one value for each game"),
        ({"quick": pl.col("outcome")}, "a number, or true or false"),
        ({"turns": pl.col("moves")}, "already a metric"),
        ([pl.col("turns")], "gives a name to each"),
    ],
)
def test_a_bad_metric_is_refused(metrics, message):
    with pytest.raises(cardlab.BadValue, match=message):
        cardlab.compare(toy(), toy(lead=1), metrics=metrics)


def test_tune_takes_own_metrics_and_says_what_got_worse():
    """Fewer flips make the game quick, and make more of them drawn."""
    tuned = cardlab.tune(toy(flips=6), {"quick": (0.9, 1)}, vary={"flips": [1]}, trials=3, games=2_000, metrics=QUICK)
    assert tuned.changes == {"flips": 1} and re.search(r"made things worse: .*drawn games went from", tuned.sentence)

"""One frame of figures, whichever question is asked."""

import numpy as np
import polars as pl
import pytest

import cardlab
from tests.lab.toy import toy

SHARED = ["metric", "value", "low", "high", "difference", "difference_low", "difference_high", "finding", "noticeable"]


def test_every_way_of_asking_gives_the_same_figures_and_findings():
    game = cardlab.load("grimy")
    variant = game.replace(stacking=False)
    compared = cardlab.compare(game, variant, games=300)
    [turns] = compared.frame.filter(metric="turns").rows(named=True)
    assert turns["finding"] and turns["difference"] == pytest.approx(turns["b"] - turns["a"])
    others = {
        "sweep": cardlab.sweep(game, {"stacking": [True, False]}, games=300).frame,
        "by_level": cardlab.by_level(cardlab.compare, game, variant, games=300).figures.filter(level="casual players"),
    }
    for name, frame in others.items():
        assert frame.select(SHARED).equals(compared.figures.select(SHARED)), name


def test_a_difference_is_paired_by_deal():
    a, b = (cardlab.simulate(toy(encores=True, lead=lead), 500) for lead in (0, 1))
    gaps = (b.games["score_0"] - a.games["score_0"]).to_numpy()
    [row] = cardlab.compare(a, b, metrics={"points": pl.col("score_0")}).frame.filter(metric="points").rows(named=True)
    assert (gaps == 1).all() and (row["low"], row["high"]) == (1, 1)


def test_levels_are_paired_by_deal_too():
    answer = cardlab.by_level(cardlab.compare, toy(encores=True), toy(encores=True, flips=3), games=200)
    assert all(
        claim.deals().mean() == pytest.approx(claim.estimate.value)
        for each in answer.answers.values()
        for claim in each.claims.values()
    )


def test_a_metric_that_three_games_have_is_too_few():
    rare = {"rare": pl.when(pl.col("game") < 3).then(pl.col("turns"))}
    answer = cardlab.compare(toy(), toy(flips=11), games=300, metrics=rare)
    [row] = answer.frame.filter(metric="rare").rows(named=True)
    assert answer.status == "too-few" and (row["difference"], row["low"], row["finding"]) == (18, None, False)
    assert answer.figures.filter(metric="rare")["games"].to_list() == [3, 3]
    assert cardlab.sweep(toy(), {"flips": [2, 11]}, games=300, metrics=rare).status == "too-few"


def test_too_few_games_make_no_claim():
    answer = cardlab.compare(toy(), toy(flips=11), games=19)
    assert answer.status == "too-few" and not answer.figures["finding"].any()


@pytest.mark.parametrize("metric", ["first_seat_edge", "unfairness", "turns_p95", "minutes", "minutes_median"])
def test_a_sweep_takes_every_documented_metric(metric):
    swept = cardlab.sweep(toy(encores=True), {"flips": [1, 3]}, games=400, metric=metric)
    turns = cardlab.simulate(toy(encores=True, flips=3), 400).games["turns"].to_numpy()
    right = {"turns_p95": np.quantile(turns, 0.95), "minutes": turns.mean() / 6, "minutes_median": np.median(turns) / 6}
    row = swept.answer(metric).frame.row(1, named=True)
    assert row["low"] <= row["value"] <= row["high"] and row["finding"] == (metric in right)
    assert row["value"] == pytest.approx(right.get(metric, 0), abs=0.06)


def test_the_scorecard_shows_what_moved_and_prints_as_a_table():
    answer = cardlab.compare(toy(), toy(flips=4), games=500, names=["<b>two</b>", "four"])
    [card] = answer.scorecard.cards.values()
    turns = next(line for line in card.lines if line.label == "Turns")
    assert [(cell.estimate.value, cell.mark) for cell in turns.cells] == [(4, ""), (8, "up")]
    assert len(card.lines) <= 5 and "Rounds" in [line.label for line in card.folded]
    assert "&lt;b&gt;two" in answer.scorecard.html() and "<b>two" not in answer.scorecard.html()
    assert any(line.split()[:2] == ["Turns", "4.00"] for line in str(answer).splitlines())


def test_a_slow_level_plays_fewer_games_but_not_the_headlines():
    figures = cardlab.by_level(
        cardlab.compare, "hand-and-foot", cardlab.load("hand-and-foot", opening=90), games=60
    ).figures
    games = dict(figures.filter(metric="turns").select("level", "games").rows())
    assert games["casual players"] == 60 > games["beginners"]


def test_no_progress_bar_goes_to_a_file(capfd, monkeypatch):
    monkeypatch.setattr("tqdm.std.time", iter(range(10**6)).__next__)  # every step seems to take a second
    cardlab.sweep(toy(), {"flips": [1, 2, 3]}, games=20)
    assert "%" not in capfd.readouterr().err


def test_the_warning_class_is_public():
    with pytest.warns(cardlab.CardlabWarning):
        cardlab.load("grimy", max_moves="5.000")

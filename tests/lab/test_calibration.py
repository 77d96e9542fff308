"""Over many seeds, 95% intervals hold the truth about 95% of the time, and false findings are rare."""

from functools import cache

import numpy as np
import polars as pl
from scipy.stats import binom

import cardlab
from cardlab.basics.intervals import quantile
from cardlab.bots.batches import Plan, setup_of
from cardlab.lab.figures import Level, figures, play_versions
from cardlab.lab.run import run_of
from cardlab.lab.stats import means
from tests.lab import toy as toys

toy = cache(toys.toy)  # a new game of one's own has its rules fingerprinted afresh
SEEDS = 200
FEWEST, MOST = binom.ppf([0.001, 0.999], SEEDS, 0.95)  # of that many true 95% intervals


def covers(frame, truth, **where):
    row = (frame.filter(**where) if where else frame).row(0, named=True)
    return row["low"] <= truth <= row["high"]


def test_every_kind_of_interval_covers_the_truth_and_a_fair_game_is_seldom_called_unfair():
    found, unfair = [], 0
    for seed in range(SEEDS):
        run = cardlab.simulate(toy(encores=True), 300, seed=seed, workers=1)
        ahead = cardlab.simulate(toy(encores=True, lead=1), 300, seed=seed, workers=1)
        comebacks = cardlab.comebacks(toy(), games=300, seed=seed, workers=1).frame
        ladder = cardlab.ladder(toy(flips=1), bots=["random"], games=600, seed=seed, workers=1).frame
        cards = cardlab.card_values(toy(luck=10, shared=True), cards="lucky", seat=0, games=300, seed=seed, workers=1)
        unfair += cardlab.fairness(run).frame["finding"].any()
        found.append(
            {
                "win share": covers(cardlab.fairness(ahead).frame, 11 / 16, side="Seat 0"),
                "mean length": covers(cardlab.length(run).frame, 5, unit="turns", statistic="mean"),
                "forced share": covers(cardlab.decisions(run).frame, 2 / 5, metric="forced_share"),
                "half-way leader": covers(comebacks, 3 / 4, metric="halfway_leader_wins"),
                "ladder": covers(ladder, 7 / 16),
                "card": covers(cards.frame, 1 / 2),
                "difference": covers(cardlab.compare(run, ahead).frame, 6 / 16, metric="seat_0_wins"),
            }
        )
    counts = pl.DataFrame(found).sum().row(0, named=True)
    print(f"Of {SEEDS} intervals, these held the truth: {counts}. A fair game was called unfair {unfair} times.")
    assert all(FEWEST <= count <= MOST for count in counts.values()), counts
    assert unfair <= SEEDS - FEWEST


def test_a_quantiles_interval_covers_the_truth():
    samples = np.sort(np.random.default_rng(0).exponential(size=(SEEDS, 400)))
    found = [quantile(sample, 0.95) for sample in samples]
    assert FEWEST <= sum(each.low <= np.log(20) <= each.high for each in found) <= MOST


def test_rows_that_share_a_deal_count_as_one():
    deals = np.repeat(np.arange(SEEDS * 100), 10)
    won = (np.random.default_rng(0).random(SEEDS * 100) < 0.3)[deals]
    rows = pl.DataFrame({"sample": deals // 100, "game": deals, "won": won})
    found = (means(rows, "won", ["sample"], share=True, unit=unit) for unit in ("game", None))
    by_deal, by_row = (((each["low"] <= 0.3) & (each["high"] >= 0.3)).sum() for each in found)
    assert FEWEST <= by_deal <= MOST and by_row < 0.6 * SEEDS


def test_a_variant_against_itself_is_seldom_a_finding():
    game, findings, alone = cardlab.load("grimy"), 0, 0
    for seed in range(SEEDS):
        runs = (run_of(Plan(setup_of(game, "random", seed, 2 * seed + stream), range(200), 1)) for stream in (0, 1))
        effects = cardlab.compare(*runs).frame
        findings += effects["finding"].any()
        alone += ((effects["low"] > 0) | (effects["high"] < 0)).any()
    print(f"Of {SEEDS} comparisons, {findings} had a finding, and {alone} had an interval that left out 0.")
    assert findings <= SEEDS - FEWEST < alone  # without the allowance for their number, the metrics would fail


def test_a_sweep_of_games_that_are_alike_seldom_has_a_finding():
    """Each bot plays at random with a stream of its own, so no combination differs from the first."""
    game, findings, covered = cardlab.load("grimy"), 0, 0
    for seed in range(SEEDS):
        versions = {str(stream): setup_of(game, "random", seed, 4 * seed + stream) for stream in range(4)}
        found = figures(play_versions(versions, [Level("", 200)], workers=1), asked=["turns_p95"])
        findings += found["finding"].any()
        long = found.filter(version="1", metric="turns_p95").row(0, named=True)
        covered += long["difference_low"] <= 0 <= long["difference_high"]
    print(f"Of {SEEDS} sweeps, {findings} had a finding. A difference of percentiles held 0 in {covered}.")
    assert findings <= SEEDS - FEWEST and covered >= FEWEST

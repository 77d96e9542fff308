"""Estimates against textbook values. How often they hold the truth is in tests/lab/test_calibration.py."""

import numpy as np
import pytest
from scipy.stats import quantile_test

from cardlab.basics.intervals import Estimate, average, quantile


def test_the_median_and_wilsons_interval_are_the_textbooks():
    assert quantile(np.array([10, 12, 30, 40]), 0.5).value == 21
    wins = average(np.array([1, 1, 0, 0, 0, 0]), share=True)
    assert (wins.low, wins.high) == pytest.approx((0.0968, 0.7000), abs=1e-4)


def test_a_quantiles_interval_is_scipys():
    sample = np.sort(np.random.default_rng(0).exponential(size=400))
    found = quantile(sample, 0.95)
    assert (found.low, found.high) == tuple(quantile_test(sample, p=0.95).confidence_interval())


def test_an_estimate_of_nothing_says_so():
    assert str(Estimate(*[float("nan")] * 3)) == "no value"

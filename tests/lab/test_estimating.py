import polars as pl
import pytest
from scipy import stats

import cardlab

ROWS = pl.DataFrame({"game": range(40), "cards": [n * n % 7 for n in range(40)], "seat": [0, 1] * 20})


def test_a_mean_has_students_interval_and_a_share_wilsons():
    mean, share = cardlab.estimate(ROWS, "cards"), cardlab.estimate(ROWS, pl.col("cards") > 2)
    assert (mean.low, mean.high) == pytest.approx(tuple(stats.ttest_1samp(ROWS["cards"], 0).confidence_interval()))
    wilson = stats.binomtest((ROWS["cards"] > 2).sum(), 40).proportion_ci(method="wilson")
    assert (share.low, share.high) == pytest.approx(tuple(wilson)) and str(share).count("%") == 3


def test_repeating_a_games_rows_makes_it_no_surer():
    once, often = (cardlab.estimate(pl.concat([ROWS] * n), "cards", by="seat") for n in (1, 9))
    assert often["plus"].to_list() == pytest.approx((once["high"] - once["value"]).to_list())
    assert often["n"].to_list() == [180, 180]


def test_words_are_refused_and_no_rows_have_no_value():
    with pytest.raises(cardlab.BadValue, match="needs numbers"):
        cardlab.estimate(ROWS, pl.col("cards").cast(str))
    assert str(cardlab.estimate(ROWS.clear(), "cards")) == "no value"

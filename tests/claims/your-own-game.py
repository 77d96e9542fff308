# ruff: noqa: F821
assert bust_at_once.low < 4 / 9 < bust_at_once.high
assert as_invented[-1].low > 2 * as_invented[0].high  # far from fair
assert abs(crests[1] - crests[0] - lap.value) < 1.5 and round(lap.value) in (17, 18, 19)
assert at_best[-1].low > 1 / 3 > at_best[0].high and best > 31
assert at_best[-1].high - at_best[0].low < (as_invented[-1].low - as_invented[0].high) / 2

beginners = wins_by_limit(game, "random").filter(pl.col("limit") >= 31)["wins"]
assert beginners.std() < wins.filter(pl.col("limit") >= 31)["wins"].std() / 3

random, _, search = skill.frame.iter_rows(named=True)
assert random["high"] < 1 / 3 < search["low"]

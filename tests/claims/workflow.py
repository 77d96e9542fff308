# ruff: noqa: F821
with_stacking, without = (turns.filter(stacking=each).sort("hand_size") for each in (True, False))
assert with_stacking["value"].is_sorted() and (with_stacking["high"] < without["low"]).all()
assert with_stacking["low"][0] > printed.high / 2
assert tuned.game.options["hand_size"] < 7 and tuned.game.options["stacking"]
assert 0.7 < after / before < 0.87
assert (tuned.figures.filter(metric="forced_share").drop_nulls("difference")["difference_low"] > 0).all()

# ruff: noqa: F821
assert len(deck) == 44 and dict(deck) == {n: "LFR" if n < 4 else "LR" if n < 7 else "F" for n in range(1, 10)}
assert exact(7, 5) < 1 / 5
for side in "LR":  # less the defending 5
    assert abs(1 - (sum(value > 2 and side in arrows for value, arrows in deck) - 1) / 42 - useless) < 0.1
leads = run.frame("fights", games=1_000).select(pl.col("attack") - pl.col("defence") + pl.col("flip")).to_series()
assert fights.filter(pl.col("game") < 1_000)["lead"].to_list() == leads.to_list()
assert cardlab.estimate(printed, "won").high < printed["exact"].mean() - 0.05
assert (checked := cardlab.estimate(tame, "won")).low < tame["exact"].mean() < checked.high
assert alone.high < together.low and together.high < late.low
assert fights.filter(pl.col("lead") >= 9)["won"].all() and not fights.filter(lead=8)["won"].all()
assert (fights["lead"] < 2).mean() < 0.15

# Most of the missing fights are lost to the defender's strike.
opening = run.events("began", "attacked", "struck", "called-off", games=3_000).with_columns(
    pl.col("turn").forward_fill()
)
lone = opening.filter(turn=1).filter((pl.col("kind") == "attacked").sum().over("game") == 1)
strikers = lone.with_columns(striker=pl.col("seat").shift()).filter(kind="called-off")["striker"]
assert strikers.mean() > 0.5, strikers.mean()

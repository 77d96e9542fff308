# ruff: noqa: F821
copies = dict(pl.DataFrame(game.deck).cast({"card": str}).group_by("card").agg(pl.col("copies").sum()).rows())
assert (sum(copies.values()), copies["draw 2"], copies["draw 5"], copies["draw 10"]) == (110, 8, 1, 1)
assert longest["links"] >= game.players  # "round the table"
assert at_the_deal.low < exact < at_the_deal.high and round(exact * 5) == 2 and overall.high < exact
assert by_stage["high"][-1] < by_stage["low"][0]
assert four["high"] < 0.02 and two["low"] > 0.15
assert all(abs(table["coin"] / table["value"] - 1) < 0.15 for table in (four, two))
assert wins["value"].is_sorted(descending=True) and wins.height == 4 and after["+10"].low > 0.05

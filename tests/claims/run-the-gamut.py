# ruff: noqa: F821
size = dict(ratings.filter(scale="Smallest to Biggest").select("name", "rating").rows())
assert (len(size), size["rabbit"], size["dog"]) == (132, 36, 46)
assert upheld["kind"][0] == "challenged" and hands.group_by("seat").last()["held"].min() == 0

assert rabbit.low < looks_wrong(-10) < rabbit.high and round(1 / looks_wrong(-10)) == 4
assert all(abs(value - looks_wrong(gap)) < 0.04 for gap, value in poll.select("gap", "value").rows())
votes = run.events("judged", games=100)
assert (votes["won"] == (votes["against"].list.len() == 3)).all()  # the challenger and both bystanders

assert guilty.high < 0.5 and honest.high < bluffs.low

for level in (0, 2):
    assert found[level, 50]["high"] < found[level, 0]["low"] and caught[level].low > 0.5
for level in (4, 6, 8, 10):
    assert found[level, 0]["high"] < found[level, 50]["low"] and caught[level].value < 0.52
assert (coins := cardlab.estimate(careless.events("judged", games=games), "won")).low < 5 / 16 < coins.high

# ruff: noqa: F821
assert copied == 0.5
once, hoarder, patient, hasty, thoughtful = trials.iter_rows(named=True)
assert hoarder["high"] < 0.3 and hoarder["score"] == trials["score"].min()
assert once["high"] < 0.5 and patient["low"] < 0.5 < patient["high"]
assert hasty["high"] < 0.5 < thoughtful["low"] and best == thoughtful["bot"]
assert mine["low"] > 0.5 and mine["score"] < expert["low"]

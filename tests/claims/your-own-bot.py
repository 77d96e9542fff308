# ruff: noqa: F821
assert copied == 0.5
assert [strength(table.view(0), 0, column) for column in range(4)] == [2, 8, 5, 7]
supported = game.position(attack=[[2, 2, 2, 2]] * 2, support=[[None, "5L*", "9F*", 4]] * 2).view(0)
assert [[strength(supported, seat, at) for at in range(4)] for seat in (0, 1)] == [[7, 2, 11, 2], [2, 2, 16, 2]]

ranges = {row["habit"]: row for row in trials.iter_rows(named=True)}
assert len(habits) == 7
assert ranges["Hoard every 1"]["high"] < 0.3 and ranges["Attack once a turn"]["high"] < 0.5
assert all(0.5 < ranges[name]["score"] < 0.6 for name in ("Be patient with a 1", best_lead))
assert 0.5 < mine["low"] < mine["high"] < expert["low"] - 0.1

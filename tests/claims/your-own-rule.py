# ruff: noqa: F821
assert run.games.filter(over_at_once)["winners"].to_list() == [[0]] * run.games.filter(over_at_once).height
assert figure("early", 0).low > 0.05 and figure("early", 1).high < 0.002 and figure("early", 2).high < 0.002
assert figure("first", 1).high < figure("first", 0).low < 0.5  # the second player's edge shows
assert abs(figure("first", 2).value - 0.5) < 0.015 and 0.5 < figure("first", 2, "experts").low < 0.54
assert figure("turns", 3).high < figure("turns", 2).low and figure("first", 3).high < figure("first", 2).low
assert figure("first", 3).high < 0.5
sample = cardlab.simulate(quick, 30, seed=seed)
assert sum(sample.replay(number).view(None)["library_sizes"][1] > 0 for number in range(30)) > 15

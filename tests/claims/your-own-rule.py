# ruff: noqa: F821
assert printed.deal(0).view(None)["library_sizes"] == [14, 14]
assert [each.move.split()[0] for each in table.history] == ["mighty"] and refusal.rule == "last-card-is-safe"
assert set(run.games.filter(over_at_once)["winners"].explode()) == {0}
assert figure(over_at_once, printed).low > 0.05
assert all(figure(over_at_once, game).high < 0.002 for game in (safe, short, quick))
mended = cardlab.simulate(safe, games, seed=seed)
for number in mended.games.filter(over_at_once)["game"]:
    assert any(step.seat == 1 and step.move.startswith("mighty") for step in mended.replay(number).history)
assert figure(first, safe).high < figure(first, printed).low < 0.5  # the second player's edge shows
assert 0.5 < figure(first, short).value < 0.515 and 0.5 < figure(first, short, "experts").low < 0.54
assert figure("turns", printed).high < figure("turns", safe).low
assert figure("turns", quick).high < figure("turns", short).low
assert figure(first, quick).high < (figure(first, safe).value + figure(first, short).value) / 2  # most of it is undone
assert cut_short.low > 0.5
sample = cardlab.simulate(quick, 30, seed=seed)
assert sum(sample.replay(number).view(None)["library_sizes"][1] > 0 for number in range(30)) > 15

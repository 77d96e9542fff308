# ruff: noqa: F821
assert game.options["three_points"] == 500 and seventh["rank"] == "3"
assert lucky.low < seven_or_more(44) < lucky.high and round(1 / seven_or_more(44), -1) == 40
assert (shares["value"] - pl.Series(exact)).abs().max() < 0.015
assert run.games["turns"].max() == 108 - 44  # a team has every other turn, and draws two
assert 0.75 < cardlab.ladder(game, bots=[expert], games=games).frame["score"][0] < 0.87

points, gains = "A team's points in a round", "Rounds in which its 3s gain"
assert round(casual["Rounds played"].value) == 5 and casual["No winner after 40 rounds"].value == 0
assert experts["No winner after 40 rounds"].low > 0.3
assert found["Beginners"][points].high < experts[points].high < 0 < casual[points].low
assert experts["Turns in a round"].high < casual["Turns in a round"].low
assert 0.4 < experts[gains].value / casual[gains].value < 0.6
assert expert.weights["ends_on_their_open_threes"] > 1

assert all_patient["Rounds ended by going out"].value == all_patient["No winner after 40 rounds"].value == 0
assert all_patient["Rounds played"].high < casual["Rounds played"].low
assert (duels["high"] < 0.5).all() and duels["high"][0] < 0.25 < duels["low"][2]

order = lengths["change"].to_list()
assert order[0] == "Open sets count for you" and order[-4:-2] == ["Play to 5,000", "As printed"]
assert set(order[-2:]) == {"3s are worth 100", "No sets of 3s"} and lengths["low"][-2] > lengths["high"][-3]
assert unfinished.value == 0 and halfway.low > 0.1
assert max(six.high, eight.high) < 4

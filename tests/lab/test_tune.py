import pytest

import cardlab
from tests.lab.toy import toy


def test_it_finds_the_fewest_changes_and_confirms_them_on_fresh_deals():
    targets = {"turns": (9.5, 10.5), "unfairness": (0, 0.03)}
    tuned = cardlab.tune(toy(lead=1), targets, vary=["flips", "lead", "luck", "shared"], trials=60, games=10_000)
    assert tuned.changes == {"flips": 5, "lead": 0} and tuned.game == toy(flips=5)
    assert "2 changes will meet every target" in tuned.sentence
    for row in tuned.frame.tail(2).to_dicts():
        assert row["target_low"] <= row["low"] <= row["high"] <= row["target_high"]
    fresh = cardlab.fairness(tuned.game, seed=1).frame["edge"].abs().max()
    assert tuned.frame["value"][-1] == pytest.approx(fresh)


def test_rules_that_meet_the_targets_are_left_alone():
    tuned = cardlab.tune(toy(), {"turns": (3, 5)}, trials=6, games=200)
    assert tuned.changes == {} and "already meet" in tuned.sentence


def test_it_says_when_none_was_found_and_repeats():
    tuned, again = (cardlab.tune(toy(), {"turns": (100, 120)}, vary=["flips"], trials=10, games=200) for _ in range(2))
    assert tuned.game is None and tuned.changes is None
    assert "No rules were found" in tuned.sentence and "The nearest was flips 12" in tuned.sentence
    assert tuned.trials.equals(again.trials)


def test_an_estimate_inside_the_target_is_not_enough():
    tuned = cardlab.tune(toy(), {"drawn": (0.33, 0.42)}, vary=[], trials=1, games=300)
    assert 0.33 < tuned.frame["value"][0] < 0.42
    assert tuned.game is None and "more games may confirm it" in tuned.sentence


def test_stopping_games_early_is_no_way_to_meet_a_target():
    tuned = cardlab.tune(toy(flips=5), {"turns": (2, 4)}, vary={"max_moves": [3]}, trials=4, games=200)
    assert tuned.game is None


@pytest.mark.parametrize(
    ("targets", "more", "message"),
    [
        ({}, {}, "Give each target"),
        ({"trns": (1, 2)}, {}, "turns"),
        ({"turns": (8, 6)}, {}, "the lower first"),
        ({"unfairness": (0, 5)}, {}, "write 0.05"),
        ({"turns": (1, 2)}, {"vary": ["flps"]}, "flips"),
        ({"turns": (1, 2)}, {"vary": {"flips": [99]}}, "nearest valid value is 12"),
    ],
)
def test_mistakes_are_named(targets, more, message):
    with pytest.raises(cardlab.BadValue, match=message):
        cardlab.tune(toy(), targets, **more)

import polars as pl
import pytest

import cardlab
from tests.examples import EXAMPLES
from tests.lab.toy import toy
from tests.support import nearest

BOTH = ["random", "greedy"]


def test_it_finds_the_fewest_changes_and_confirms_them_on_fresh_deals():
    targets = {"turns": (9.5, 10.5), "unfairness": (0, 0.03)}
    game = toy(lead=1, shared=True)
    tuned = cardlab.tune(game, targets, vary=["flips", "lead", "luck", "encores"], trials=40, games=10_000)
    assert tuned.changes == {"flips": 5, "lead": 0} and tuned.game == game.replace(**tuned.changes)
    assert tuned.trials.height <= 41 and tuned.trials["games"].min() < 200 < tuned.trials["games"].max()
    for row in tuned.frame.tail(2).to_dicts():
        assert row["inside"] and row["target_low"] <= row["low"] <= row["high"] <= row["target_high"]
    fresh = cardlab.fairness(tuned.game, seed=1).frame["edge"].abs().max()
    assert tuned.frame["value"][-1] == pytest.approx(fresh)


def test_it_prefers_the_smallest_change_that_will_do():
    tuned = cardlab.tune(
        toy(flips=10, shared=True),
        {"minutes_p95": (0, 15 * toy().definition.seconds_per_turn / 60)},
        vary="flips",
        games=500,
    )
    assert tuned.changes == {"flips": 7}


def test_rules_that_meet_the_targets_are_left_alone():
    tuned = cardlab.tune(toy(), {"turns_median": (3, 5), "capped": 0}, games=200)
    assert tuned.changes == {} and tuned.game == toy() and tuned.trials.height == 1


def test_the_targets_hold_at_every_level():
    """Beginners take the poor coin half the time, so they need more flips to score as much."""
    brief = {"targets": {"score": (1.9, 9)}, "metrics": {"score": pl.col("score_1")}, "vary": "flips", "games": 4_000}
    assert cardlab.tune(toy(), bots="greedy", **brief).changes == {"flips": 4}
    tuned = cardlab.by_level(cardlab.tune, toy(), **brief)
    assert tuned.changes == {"flips": 8} == cardlab.tune(toy(), levels=BOTH, **brief).changes
    assert tuned.frame.filter(changes=1, inside=True)["level"].to_list() == ["beginners", "casual players"]


def test_a_house_rule_can_be_the_change():
    """It is one of the manual's, which other tests compile too."""
    game, rule = cardlab.load("gridgrind"), EXAMPLES["gridgrind"][0]
    tuned = cardlab.tune(game, {"early_losses": (0, 0.02)}, vary=[], house_rules=[rule], games=500)
    assert tuned.changes == {"house_rules": ["LastCardIsSafe"]}
    assert tuned.game == game.with_rules(rule)


def test_it_shows_the_nearest_when_none_is_found_and_repeats():
    tuned, again = (cardlab.tune(toy(), {"turns": (100, 120)}, vary=["flips"], trials=10, games=200) for _ in range(2))
    assert tuned.game is None and tuned.changes is None and tuned.trials.equals(again.trials)
    card = tuned.scorecard.cards["casual players"]
    assert card.columns[1] == "flips 12" and len(card.columns) == 4
    assert [cell.mark for cell in card.lines[0].cells] == ["missed"] * 4
    assert len(tuned.headline.split()) <= 25 and len(tuned.sentence.split()) <= 60


def test_a_change_that_does_nothing_is_not_among_the_nearest():
    tuned = cardlab.tune(toy(), {"turns": (100, 120)}, vary={"flips": [12], "max_moves": [500]}, games=200)
    assert tuned.trials["changes"].max() == 2 and tuned.frame["changes"].max() == 1


def test_an_estimate_inside_the_target_is_not_enough():
    tuned = cardlab.tune(toy(), {"drawn": (0.33, 0.42)}, vary=[], games=300)
    assert 0.33 < tuned.frame["value"][0] < 0.42 and tuned.game is None
    assert tuned.scorecard.cards["casual players"].lines[0].cells[0].mark == "unsure"


def test_a_handful_of_games_confirms_nothing():
    tuned = cardlab.tune(toy(), {"turns": (0, 999)}, vary="flips", games=2, trials=1)
    assert tuned.status == "too-few" and tuned.game is None


@pytest.mark.parametrize(("vary", "harm"), [({"max_moves": [3]}, "capped"), ({"flips": [1]}, "drawn")])
def test_no_target_is_gained_by_spoiling_the_game(vary, harm):
    tuned = cardlab.tune(toy(flips=5), {"turns": (1, 4)}, vary=vary, games=400)
    assert tuned.frame["inside"][-1] and tuned.game is None and "makes things worse" in tuned.sentence
    assert tuned.figures.filter("noticeable", metric=harm)["difference"].item() > 0


def test_a_second_change_may_undo_the_harm_of_the_first():
    tuned = cardlab.tune(toy(flips=5), {"turns": (1, 4)}, vary={"flips": [1], "shared": None}, games=400)
    assert tuned.changes == {"flips": 1, "shared": True}


def test_gridgrind_is_not_made_fair_by_drawing_its_games():
    targets = {"unfairness": (0, 0.05), "early_losses": (0, 0.02), "turns": (12, 13)}
    drawn = {"must_attack": False, "attackers_get_support": False, "attacker_can_die": False, "ones_are_mighty": False}
    game = cardlab.load("gridgrind", width=5)
    tuned = cardlab.tune(game, targets, vary=list(drawn), bots="greedy", games=600)
    assert tuned.trials.filter(changes=4).height == 1
    assert tuned.game is None or (cardlab.simulate(tuned.game, 300).games["outcome"] == "won").mean() > 0.97


def test_hand_and_foot_is_shortened_by_fewer_rounds():
    tuned = cardlab.tune(
        "hand-and-foot", {"turns": (0, 135)}, vary=["rounds", "target_score", "clean_bonus"], trials=24, games=100
    )
    assert tuned.changes == {"rounds": 2}
    assert tuned.trials["rules"].str.extract(r"rounds (\d+)").cast(int).max() <= 12
    assert not tuned.trials["rules"].str.contains("rounds.*target score").any()  # the one overrides the other


@pytest.mark.parametrize(
    ("targets", "more", "message"),
    [
        ({}, {}, "Give each target"),
        ({"trns": (1, 2)}, {}, "turns"),
        ({"turns": (8, 6)}, {}, "the lower first"),
        ({"unfairness": (0, 5)}, {}, "write 0.05"),
        ({"turns": (1, 2)}, {"vary": ["flps"]}, "flips"),
        ({"turns": (1, 2)}, {"vary": {"flips": [99]}}, nearest(12)),
        ({"turns": (1, 2)}, {"bots": "greedy", "levels": BOTH}, "not both"),
        ({"turns": (1, 2)}, {"levels": []}, "one or more bots"),
        ({"turns": (1, 2)}, {"house_rules": ["NoSuchRule"]}, "NoSuchRule"),
    ],
)
def test_mistakes_are_named(targets, more, message):
    with pytest.raises(cardlab.BadValue, match=message):
        cardlab.tune(toy(), targets, **more)


def test_an_option_that_can_have_no_effect_is_refused():
    with pytest.raises(cardlab.BadValue, match="mode is single"):
        cardlab.tune("grimy", {"turns": (1, 2)}, vary=["rounds"])

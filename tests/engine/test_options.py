"""Options are sorted into topics, and one that is given is used or refused."""

import json
from typing import ClassVar

import pytest

import cardlab
from cardlab.authoring import Options, option
from cardlab.engine.options import by_topic
from tests.support import GAMES, read_study


def names(options):
    return {topic: [each.name for each in named] for topic, named in by_topic(options).items()}


def test_an_option_with_no_topic_joins_one_that_changes_its_rule_or_comes_last():
    class Plain(Options):
        jokers: bool = option(False, "Jokers", "wild")
        cards: int = option(5, "Cards", "deal")
        spare: int = option(0, "Spare cards", "deal")

    class Sorted(Plain):
        TOPICS: ClassVar = {"The deal": "cards"}

    assert names(Plain) == {"Rules": ["jokers", "cards", "spare"]}
    assert names(Sorted) == {"The deal": ["cards", "spare"], "Other rules": ["jokers"]}


@pytest.mark.parametrize("name", GAMES)
def test_a_games_topics_name_its_options(name):
    options = cardlab.load(name).definition.Options
    assert options.TOPICS and set(" ".join(options.TOPICS.values()).split()) <= set(options.model_fields)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("hand-and-foot", {"preset": "four-rounds", "opening": 1000}, "round_1_opening"),
        ("hand-and-foot", {"rounds": 1, "round_1_opening": 50, "high_opening": 1000}, "round_1_opening"),
        ("hand-and-foot", {"rounds": 2, "round_3_opening": 10}, "round 2"),
        ("hand-and-foot", {"rounds": 4, "Target Score": 500}, "rounds"),
        ("hand-and-foot", {"wild_bonus": 100}, "wild_books"),
        ("grimy", {"rounds": 3}, "mode"),
        ("grimy", {"mode": "tournament", "target_score": 50}, "mode"),
        ("grimy", {"stacking": False, "mixed_stacks": True}, "stacking"),
    ],
)
def test_an_option_that_another_overrides_is_refused(name, options, cause):
    *others, (last, value) = options.items()
    game = cardlab.load(name, **dict(others))
    for ask in (
        lambda: cardlab.load(name, **options),
        lambda: game.replace(**{last: value}),
        lambda: cardlab.sweep(game, {last: [value]}, games=2),
    ):
        with pytest.raises(cardlab.BadValue, match=f"no effect.*{cause}"):
            ask()


def test_an_option_may_be_overridden_later_and_such_a_game_is_saved_whole(tmp_path):
    game = cardlab.load("hand-and-foot", opening=1000).replace(preset="four-rounds")
    game.deal(1).save(tmp_path / "game.json")
    assert cardlab.restore(tmp_path / "game.json").game == game == cardlab.load(game.name, **game.options)
    assert cardlab.sweep("grimy", {"stacking": [True, False], "mixed_stacks": [True]}, games=2).frame.height


def test_an_option_in_two_spellings_is_refused():
    with pytest.raises(cardlab.BadValue, match="twice"):
        cardlab.load("grimy", **{"hand_size": 5, "Hand Size": 6})


def test_a_study_is_never_about_an_overridden_option(tmp_path):
    def study(options, variant):
        variants = [{"name": "a"}, {"name": "b", "options": variant}]
        (tmp_path / "study.json").write_text(json.dumps({"game": "grimy", "options": options, "variants": variants}))
        return read_study(tmp_path / "study.json")

    assert study({"rounds": 3}, {"mode": "tournament"}).options == {"rounds": 3}
    with pytest.raises(cardlab.BadFile, match=r"rounds .*no effect"):
        study({}, {"rounds": 3})
    with pytest.warns(UserWarning, match="mixed_stacks .*no effect"):  # as a workbench may have saved it
        assert study({}, {"stacking": False, "mixed_stacks": True}).variants[1].options == {"stacking": False}
    with pytest.raises(cardlab.BadValue, match=r"rounds .*no effect"):
        cardlab.report("grimy", options={"rounds": 3}, out=tmp_path / "page.html")

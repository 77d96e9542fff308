from typing import ClassVar

import pytest

import cardlab
from cardlab.engine.options import Options, by_topic, option
from cardlab.engine.registry import GAMES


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


@pytest.mark.parametrize("name", [name for name, home in GAMES.items() if isinstance(home, str)])
def test_a_games_topics_name_its_options(name):
    options = cardlab.load(name).definition.Options
    assert options.TOPICS and set(" ".join(options.TOPICS.values()).split()) <= set(options.model_fields)

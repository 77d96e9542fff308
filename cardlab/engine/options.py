"""Options: one declaration gives validation, controls, `--set`, the docs and tuning ranges."""

from collections.abc import Mapping
from typing import Any, ClassVar

from pydantic import Field

from cardlab.basics.validation import Model, Setting, settings, whole

MAX_SEED = 2**63 - 1
MAX_GAMES = 100_000_000


def option(default: Any, label: str, rules: str = "", **limits: Any) -> Any:
    """Declare an option: its default, a label for people, the names of the rules it changes, and `ge` and `le`."""
    return Field(default, title=label, json_schema_extra={"rules": rules}, **limits)


class Options(Model):
    """The options of every game. A game's own come from a subclass."""

    # Headings for the controls, each with the names of its options. See `by_topic`.
    TOPICS: ClassVar[Mapping[str, str]] = {}

    max_moves: int = option(100_000, "Moves after which a game is stopped, as capped", ge=1, le=1_000_000)

    def overridden(self) -> dict[str, str]:
        """The options that have no effect beside these values of the others, each with the cause."""
        return {}


class Position(Model):
    """A subclass declares the keys of `game.position`, as Pydantic fields."""


def by_topic(options: type[Options]) -> dict[str, list[Setting]]:
    """The options that have a control, under their headings.

    One that no topic names joins the first that changes the same rule, or else comes last, among the other rules.
    """
    shown = {name: setting for name, setting in settings(options).items() if setting.kind and name != "max_moves"}
    topics = {
        topic: [shown.pop(name) for name in names.split() if name in shown] for topic, names in options.TOPICS.items()
    }
    rules = {topic: {rule for each in named for rule in each.rules} for topic, named in topics.items()}
    rest = "Other rules" if topics else "Rules"
    for setting in shown.values():
        home = next((topic for topic in rules if rules[topic] & set(setting.rules)), rest)
        topics.setdefault(home, []).append(setting)
    return {topic: named for topic, named in topics.items() if named}


def seed_of(value: Any) -> int:
    return whole("seed", value, 0, MAX_SEED)

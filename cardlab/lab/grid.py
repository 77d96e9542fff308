"""A grid of options, decks and bots, checked and spread out into its cells."""

import math
import os
import re
from collections.abc import Iterable, Mapping
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from cardlab.basics.errors import BadValue, errors_in, look_up
from cardlab.bots.batches import Setup, setup_of
from cardlab.bots.players import Bots
from cardlab.bots.trained import TrainedBot
from cardlab.engine.game import HOUSE_RULES, Game, refuse_overridden
from cardlab.engine.house_rules import EXAMPLE

MAX_CELLS = 5_000
BUILT_IN = "built in"  # a deck, which may be a stand-in for the printed one


class Combination(NamedTuple):
    labels: dict[str, Any]  # for each axis, the value as a frame shows it
    setup: Setup
    name: str


def option_name(game: Game, name: object, *more: str) -> str:
    """The proper spelling of an option's name."""
    known = [*game.settings, HOUSE_RULES, *more]
    if game.definition.presets:
        known.append("preset")
    return look_up("option", name, {each: each for each in known})


def _described(name: str, value: Any) -> str:
    if name == HOUSE_RULES:
        rules = _house_rules_label(value)
        return "no house rule" if rules == "none" else rules
    words = BUILT_IN if name == "deck" and value is None else value_in_words(value)
    return f"{words} {name}" if name in ("players", "bots") else f"{name.replace('_', ' ')} {words}"


def described(options: Mapping[str, Any]) -> str:
    """Options as a reader sees them: "stacking off, hand size 5"."""
    return ", ".join(_described(name, value) for name, value in options.items())


def value_in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list):
        return "edited"
    if isinstance(value, float):
        return f"{value:.12g}"
    return "as printed" if value is None else str(value).replace("_", " ")


def _bot_label(bot: Any) -> str:
    if isinstance(bot, Mapping):
        return str(bot.get("name", "trained"))
    return bot.name if isinstance(bot, TrainedBot) else str(getattr(bot, "__name__", bot))


def _house_rules_label(rules: Any) -> str:
    each = rules if isinstance(rules, list | tuple) else [rules]
    names = (str(getattr(rule, "__name__", rule)).removeprefix(EXAMPLE).partition("@")[0] for rule in each if rule)
    return " and ".join(names) or "none"


def _label(name: str, value: Any, number: int) -> str | None:
    if name == "deck" and isinstance(value, str | os.PathLike):
        return re.sub(r"[\s_-]+", " ", Path(value).stem.lower())
    if name == "deck":
        return BUILT_IN if value is None else f"edit {number}"
    if name == "bots":
        return " / ".join(map(_bot_label, value if isinstance(value, list | tuple) else [value]))
    return _house_rules_label(value) if name == HOUSE_RULES else None


def axis(name: str, values: Any) -> list[tuple[str | None, Any]]:
    """An axis's values, each with its label if the value cannot stand for itself."""
    if isinstance(values, Mapping):
        found: list[tuple[str | None, Any]] = [(str(label), value) for label, value in values.items()]
    elif isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise BadValue(f"A grid needs a list of values for {name}, such as [{repr(values)[:60]}].")
    else:
        found = [(_label(name, value, at), value) for at, value in zip(range(1, MAX_CELLS + 2), values, strict=False)]
    if not found:
        raise BadValue(f"The grid has no values for {name}. Give it at least one.")
    return found


def combinations_of(game: Game, grid: Mapping[str, Any], bots: Bots, seed: int) -> list[Combination]:
    """Every combination, with the last axis changing fastest. Any that is invalid raises here."""
    if not isinstance(grid, Mapping) or not grid:
        raise BadValue("A grid gives a list of values for each option to vary, such as {'hand_size': [5, 7]}.")
    axes = {(proper := option_name(game, name, "bots")): axis(proper, values) for name, values in grid.items()}
    if len(axes) < len(grid):
        raise BadValue("The grid names an option twice. Give all its values in one list.")
    if math.prod(map(len, axes.values())) > MAX_CELLS:
        raise BadValue(f"The grid has more than the limit of {MAX_CELLS:,} combinations.")
    found: dict[str, Combination] = {}
    for combination in product(*axes.values()):
        options = {name: value for name, (_, value) in zip(axes, combination, strict=True)}
        named = {name: label for name, (label, _) in zip(axes, combination, strict=True) if label is not None}
        with errors_in(f"With {described(options | named)}"):
            varied = game.adjusted({name: value for name, value in options.items() if name != "bots"})
            setup = setup_of(varied, options.get("bots", bots), seed)
        meant = options | varied.options | named
        labels = {name: meant[name] for name in axes}
        if (name := described(labels)) in found:
            raise BadValue(f"The grid has {name} twice. Give each value once, or name them in a mapping.")
        found[name] = Combination(labels, setup, name)
    refuse_overridden(axes, [cell.setup.game for cell in found.values()])
    return list(found.values())

"""Options: one declaration gives validation, controls, `--set`, the docs and tuning ranges."""

from typing import Any

from pydantic import Field

from cardlab.basics.models import Model, whole

MAX_SEED = 2**63 - 1
MAX_GAMES = 100_000_000


def option(default: Any, label: str, rules: str = "", **limits: Any) -> Any:
    """Declare an option: its default, a label for people, the names of the rules it changes, and `ge` and `le`."""
    return Field(default, title=label, json_schema_extra={"rules": rules}, **limits)


class Options(Model):
    """The options of every game. A game's own come from a subclass."""

    max_moves: int = option(100_000, "Moves after which a game is stopped, as capped", ge=1, le=1_000_000)


def seed_of(value: Any) -> int:
    return whole("seed", value, 0, MAX_SEED)

"""Options: one declaration gives validation, controls, `--set`, the docs and tuning ranges."""

import re
from collections.abc import Collection, Mapping, Set
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Literal, TypeVar, get_args, get_origin

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from cardlab.basics.english import continued
from cardlab.engine.errors import BadValue, look_up

M = TypeVar("M", bound="Model")


class Model(BaseModel):
    """What a user supplies: options, a position, a study, a lesson."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


def option(default: Any, label: str, rules: str = "", **limits: Any) -> Any:
    """Declare an option: its default, a label for people, the names of the rules it changes, and `ge` and `le`."""
    return Field(default, title=label, json_schema_extra={"rules": rules}, **limits)


class Options(Model):
    """The options of every game. A game's own come from a subclass."""

    max_moves: int = option(100_000, "Moves after which a game is stopped, as capped", ge=1, le=1_000_000)


class Choice(IntEnum):
    """The type of an option with named values. People type `no_play`, and a rule compares with `NO_PLAY`."""

    @property
    def typed(self) -> str:
        return self.name.lower()

    @classmethod
    def _missing_(cls, value: object) -> Any:
        return cls.__members__.get(str(value).upper())


def as_typed(value: Any) -> Any:
    return value.typed if isinstance(value, Choice) else value


@dataclass(frozen=True)
class Setting:
    """One field of a model, described for those who build controls, docs or a search over it."""

    name: str
    label: str
    default: Any
    rules: tuple[str, ...]
    kind: type | None  # bool, int, float or str; None for anything else
    choices: tuple[Any, ...]  # empty for a range
    low: float | None
    high: float | None
    optional: bool  # None is allowed, and means "as printed for this table"


def settings(model: type[Model]) -> dict[str, Setting]:
    found = {}
    for name, field in model.model_fields.items():
        kind: Any = field.annotation
        optional = type(None) in get_args(kind)
        kind = get_args(kind)[0] if optional else kind
        choices = get_args(kind) if get_origin(kind) is Literal else (False, True) if kind is bool else ()
        if isinstance(kind, type) and issubclass(kind, Choice):
            choices = tuple(map(as_typed, kind))
        kind = type(choices[0]) if choices else kind if kind in (int, float, str) else None
        limits = {key: getattr(each, key) for each in field.metadata for key in ("ge", "le") if hasattr(each, key)}
        extra: Any = field.json_schema_extra or {}
        rules, low, high = tuple(extra.get("rules", "").split()), limits.get("ge"), limits.get("le")
        found[name] = Setting(
            name, field.title or name, as_typed(field.default), rules, kind, choices, low, high, optional
        )
    return found


def as_list(given: Any) -> list[Any] | None:
    """The things in a list, an array, a column or the like; None if `given` is one thing."""
    if callable(given) or isinstance(given, str | bytes | Mapping) or not isinstance(given, Collection):
        return None
    if isinstance(given, Set):
        return sorted(given, key=str)  # a set's own order changes from one process to the next
    return list(given) if getattr(given, "ndim", 1) else None


def _without_numpy(value: Any, depth: int = 6) -> Any:
    """NumPy's numbers and arrays as Python's, as deep as any model looks."""
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if depth and type(value) in (list, tuple):
        return type(value)(_without_numpy(each, depth - 1) for each in value)
    if depth and type(value) is dict:
        return {key: _without_numpy(each, depth - 1) for key, each in value.items()}
    return value


def _as_meant(setting: Setting, value: Any) -> Any:
    """Forgive case, spacing and decimal commas in a typed value, and find a listed choice."""
    if setting.kind is None or (value is None and setting.optional):
        return value
    if isinstance(value, bool) and setting.kind is not bool:
        raise BadValue(f"{setting.name} cannot be {value}: it is not a yes-or-no setting.")
    if isinstance(value, str):
        value = value.strip()
        if setting.optional and value.lower() in ("", "none", "auto"):
            return None
        if setting.kind is float:
            value = value.replace(",", ".")
    if setting.choices and setting.kind is not bool:
        return look_up(f"value of {setting.name}", value, {str(each): each for each in setting.choices})
    return value


def _place(problem: Any) -> str:
    """Where a value is. Pydantic also names each type of a union that it tried."""
    parts = map(str, problem["loc"])
    return ".".join(part for part in parts if not re.fullmatch(r"str|int|(list|dict)\[.*", part))


def _explain(problem: Any, known: Mapping[str, Setting], what: str) -> str:
    name = _place(problem)
    given = repr(problem["input"])[:60]
    match problem["type"]:
        case "missing":
            return f"The {what} {name!r} is required."
        case "value_error":
            return str(problem["ctx"]["error"])
        case "greater_than_equal" | "less_than_equal":
            nearest = next(iter(problem["ctx"].values()))
            span = f" It goes from {known[name].low} to {known[name].high}." if name in known else ""
            return f"{name} cannot be {given}.{span} The nearest valid value is {nearest}."
        case "bool_parsing" | "bool_type":
            return f"{name} cannot be {given}. It is true or false."
    return f"{name} cannot be {given}: {continued(problem['msg'])}."


def proper_names(model: type[Model], values: Mapping[str, Any], what: str) -> dict[str, Any]:
    """The same values under the model's own spelling of their names."""
    if not isinstance(values, Mapping):
        raise BadValue(f"Expected each {what} by name, not {repr(values)[:60]}.")
    names = {name: name for name in model.model_fields}
    return {look_up(what, name, names): value for name, value in values.items()}


def validate(model: type[M], values: Mapping[str, Any], what: str = "option") -> M:
    """Build a model, or raise `BadValue` with the cause and the nearest valid value."""
    known = settings(model)
    named = proper_names(model, values, what)
    meant = {name: _as_meant(known[name], _without_numpy(value)) for name, value in named.items()}
    try:
        return model.model_validate(meant)
    except ValidationError as error:
        problems: dict[str, Any] = {}
        for problem in error.errors():
            problems.setdefault(_place(problem), problem)
        # Where a union's list fitted, the fault is the item's.
        outer = {place.rpartition(".")[0] for place in problems}
        told = [_explain(each, known, what) for place, each in problems.items() if not place or place not in outer]
        raise BadValue(" ".join(told[:3])) from None


def whole(what: str, value: Any, low: int, high: int) -> int:
    """An argument as a whole number within limits."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer):
        raise BadValue(f"{what} must be a whole number from {low:,} to {high:,}, not {repr(value)[:60]}.")
    if not low <= value <= high:
        nearest = min(max(int(value), low), high)
        raise BadValue(f"{what} goes from {low:,} to {high:,}. The nearest valid value is {nearest:,}.")
    return int(value)


def seed_of(value: Any) -> int:
    return whole("seed", value, 0, 2**63 - 1)


MAX_GAMES = 100_000_000

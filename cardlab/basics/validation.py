"""What a user supplies, checked: options, a position, a study, a lesson, an argument."""

import re
from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum
from functools import cache
from numbers import Real
from typing import Any, Literal, TypeVar, get_args, get_origin

import numpy as np
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from cardlab.basics.english import amount, capital, listed
from cardlab.basics.errors import BadValue, close_match, look_up, plain, warn

# A value that does not fit, in plain words.

_UNBOUNDED = 10**18  # a limit above this is the machine's, and no help to a reader
_UNION_MEMBER = re.compile(
    r"str|int|float|bool|\[key\]|constrained-\w+|[a-z-]+\[.*"
)  # pydantic names each that it tried
_EXPECTED = {  # by the first word of pydantic's name for the problem
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text",
    "list": "a list",
    "tuple": "a list",
    "set": "a list",
    "dict": "a set of names with values",
    "model": "a set of names with values",
}


def shown(value: object) -> str:
    """A value as a message quotes it."""
    if isinstance(value, int) and abs(value) > _UNBOUNDED * 100:
        return "a number of over 20 digits"
    if isinstance(value, Mapping | list | tuple):
        return _EXPECTED["dict" if isinstance(value, Mapping) else "list"]
    return "empty" if value is None else repr(value)[:60]


def subject(name: str) -> str:
    """A key or an argument to begin a sentence: "hand_size" is "Hand size". "to_move" would mislead as words."""
    return name if name.startswith(("to_", "in_", "'")) else capital(name.replace("_", " "))


def bad_number(name: str, value: object, low: float | None, high: float | None, *, whole: bool) -> str:
    if high is not None and high > _UNBOUNDED:
        span = f" from {low:,}, with up to 18 digits"
    elif low is not None and high is not None:
        span = f" from {low:,} to {high:,}"
    else:
        span = f", {low:,} or more" if low is not None else f", {high:,} or less" if high is not None else ""
    sentence = f"{subject(name)} must be {'a whole number' if whole else 'a number'}{span}, not {shown(value)}."
    if isinstance(value, int | float) and not isinstance(value, bool):
        if low is not None and value < low:
            return f"{sentence} The nearest valid value is {low:,}."
        if high is not None and value > high and high <= _UNBOUNDED:
            return f"{sentence} The nearest valid value is {high:,}."
    return sentence


def _place(problem: ErrorDetails) -> str:
    """Such as "hands[0][2]" or "start.seed"."""
    parts = (part for part in problem["loc"] if not _UNION_MEMBER.fullmatch(str(part)))
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part[:60]}" for part in parts).removeprefix(".")


def _sentence(place: str, problems: Sequence[ErrorDetails], what: str) -> str:
    """There are several problems in one place if it takes several kinds of value."""
    kind, value, context = problems[0]["type"], problems[0]["input"], problems[0].get("ctx", {})
    name = subject(place) if place.isidentifier() else place
    match kind:
        case "value_error" | "assertion_error":
            return str(context["error"])
        case "missing":
            return f"The {what} {place!r} is required."
        case "extra_forbidden":
            return f"There is no {what} {place!r}."
        case "string_too_long" | "too_long":
            unit = "character" if isinstance(value, str) else "item"
            return f"{name} is longer than the limit of {amount(context['max_length'], unit)}."
        case "string_too_short" | "too_short":
            unit = "character" if isinstance(value, str) else "item"
            return f"{name} needs at least {amount(context['min_length'], unit)}."
        case "greater_than_equal" | "less_than_equal":
            return bad_number(place, value, context.get("ge"), context.get("le"), whole=isinstance(value, int))
        case "greater_than" | "less_than":
            return f"{name} must be {kind.replace('_', ' ')} {next(iter(context.values()))}, not {shown(value)}."
        case "literal_error" | "enum":
            return f"{name} must be {context['expected']}, not {shown(value)}."
    expected = dict.fromkeys(filter(None, (_EXPECTED.get(each["type"].partition("_")[0]) for each in problems)))
    if not expected:
        return f"{name} cannot be {shown(value)}."
    # "name: two words: more" in YAML is no longer text.
    hint = " Put quotes round text that holds a colon." if "text" in expected and isinstance(value, Mapping) else ""
    return f"{name} must be {listed(expected, 'or')}, not {shown(value)}.{hint}"


def explain(error: ValidationError, what: str) -> str:
    """The first few of a model's problems. `what` is what its fields are called, such as "option"."""
    places: dict[str, list[ErrorDetails]] = {}
    for problem in error.errors()[:100]:
        places.setdefault(_place(problem), []).append(problem)
    # Where a union's list fitted, the fault is the item's.
    inner = [place for place in places if not any(other.startswith((f"{place}[", f"{place}.")) for other in places)]
    return " ".join(_sentence(place, places[place], what) for place in inner[:3])


# Numbers as people type them.

_PLAIN = re.compile(r"[+-]?(\d{1,40}([.,]\d{0,40})?|[.,]\d{1,40})([eE][+-]?\d{1,3})?")
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([,. '’])\d{3}(?:\2\d{3}){0,12})(?:(?!\2)[.,](\d{1,40}))?")


def readings(text: str, *, point_may_group: bool = True) -> list[Decimal]:
    """Every number that the text may mean, smallest in size first: "1,234" is 1.234 or 1234."""
    digits, found = re.sub(r"[\s_]", " ", text.strip()).replace("−", "-"), []
    if _PLAIN.fullmatch(digits):
        found.append(Decimal(digits.replace(",", ".")))
    grouped = _GROUPED.fullmatch(digits)
    if grouped and (grouped[2] != "." or point_may_group or not found):
        found.append(Decimal(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"))
    return found


def _numbers_within(
    name: str, value: Any, low: float | None, high: float | None, *, whole: bool, point_may_group: bool
) -> list[float]:
    """The one or two numbers within limits that a value may mean."""
    given: list[Any] = readings(value, point_may_group=point_may_group) if isinstance(value, str) else [value]
    numbers: list[Any] = [each for each in given if isinstance(each, Real | Decimal) and not isinstance(each, bool)]
    meant = [int(each) if each == int(each) else float(each) for each in numbers if -1e300 < each < 1e300]
    fits = [each for each in meant if (low is None or each >= low) and (high is None or each <= high)]
    fits = [each for each in fits if isinstance(each, int) or not whole]
    if not fits:
        raise BadValue(bad_number(name, meant[-1] if meant else value, low, high, whole=whole))
    return fits


def read_number(
    name: str, value: Any, low: float | None, high: float | None, *, whole: bool, point_may_group: bool
) -> float:
    """A number within limits. Text that could mean two, such as "1,234", is refused."""
    number, *larger = _numbers_within(name, value, low, high, whole=whole, point_may_group=point_may_group)
    if larger:
        small = f"{number:.4f}" if number % 1 else number  # with three places it could be in doubt again
        raise BadValue(f"{subject(name)} is {value!r}, which is ambiguous. Write {small} or {larger[0]}.")
    return number


def typed_number(name: str, value: Any, low: float | None, high: float | None, *, whole: bool) -> float:
    """A setting's number. Unlike a spreadsheet, nobody types a whole 50 as "50,000", so that is not in doubt."""
    if not whole:
        return read_number(name, value, low, high, whole=False, point_may_group=False)
    *smaller, number = _numbers_within(name, value, low, high, whole=True, point_may_group=True)
    if smaller and "." in value:
        warn(f"{subject(name)} is {value!r}, which was read as {number}.")
    return number


def whole(what: str, value: Any, low: int, high: int) -> int:
    """An argument as a whole number within limits."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or not low <= value <= high:
        raise BadValue(bad_number(what, _without_numpy(value), low, high, whole=True))
    return int(value)


# Models, and how their values may be typed.

M = TypeVar("M", bound="Model")


class Model(BaseModel):
    """What a user supplies: options, a position, a study, a lesson."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class NamedValue(IntEnum):
    """The type of an option with named values. People type `no_play`, and a rule compares with `NO_PLAY`."""

    @property
    def typed(self) -> str:
        return self.name.lower()

    @property
    def label(self) -> str:
        """What a menu shows."""
        return self.typed.replace("_", " ")

    @classmethod
    def _missing_(cls, value: object) -> Any:
        return cls.__members__.get(str(value).upper())


def as_typed(value: Any) -> Any:
    return value.typed if isinstance(value, NamedValue) else value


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
    choice_labels: tuple[str, ...]


@cache
def settings(model: type[Model]) -> dict[str, Setting]:
    found = {}
    for name, field in model.model_fields.items():
        kind: Any = field.annotation
        optional = type(None) in get_args(kind)
        kind = get_args(kind)[0] if optional else kind
        choices = get_args(kind) if get_origin(kind) is Literal else (False, True) if kind is bool else ()
        labels = tuple(str(each).replace("_", " ") for each in choices)
        if isinstance(kind, type) and issubclass(kind, NamedValue):
            choices, labels = tuple(map(as_typed, kind)), tuple(each.label for each in kind)
        kind = type(choices[0]) if choices else kind if kind in (int, float, str) else None
        limits = {key: getattr(each, key) for each in field.metadata for key in ("ge", "le") if hasattr(each, key)}
        extra: Any = field.json_schema_extra or {}
        rules, low, high = tuple(extra.get("rules", "").split()), limits.get("ge"), limits.get("le")
        found[name] = Setting(
            name, field.title or name, as_typed(field.default), rules, kind, choices, low, high, optional, labels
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


def _choice(setting: Setting, value: Any) -> Any:
    choices = {str(each): each for each in setting.choices}
    for name, choice in choices.items():
        if plain(name) == plain(value):
            return choice
    hint = f" Did you mean {close!r}?" if (close := close_match(value, choices)) else ""
    raise BadValue(f"{subject(setting.name)} must be {listed(choices, 'or')}, not {shown(value)}.{hint}")


def _as_meant(setting: Setting, value: Any) -> Any:
    """Forgive case, spacing and the ways to write a number in a typed value, and find a listed choice."""
    if setting.kind is None or (value is None and setting.optional):
        return value
    if isinstance(value, bool) and setting.kind is not bool:
        raise BadValue(f"{subject(setting.name)} cannot be {value}: it is not a yes-or-no setting.")
    if isinstance(value, str):
        value = value.strip()
        if setting.optional and value.lower() in ("", "none", "auto"):
            return None
    if setting.choices and setting.kind is not bool:
        return _choice(setting, value)
    if setting.kind in (int, float):
        return typed_number(setting.name, value, setting.low, setting.high, whole=setting.kind is int)
    return value


def proper_names(model: type[Model], values: Mapping[str, Any], what: str) -> dict[str, Any]:
    """The same values under the model's own spelling of their names."""
    if not isinstance(values, Mapping):
        raise BadValue(f"Expected each {what} by name, not {shown(values)}.")
    names = {name: name for name in model.model_fields}
    proper = [look_up(what, name, names) for name in values]
    if twice := [name for name in proper if proper.count(name) > 1]:
        raise BadValue(f"The {what} {twice[0]} is given twice, in two spellings. Give it once.")
    return dict(zip(proper, values.values(), strict=True))


def validate(model: type[M], values: Mapping[str, Any], what: str = "option") -> M:
    """Build a model, or raise `BadValue` with the cause and the nearest valid value."""
    known = settings(model)
    named = proper_names(model, values, what)
    meant = {name: _as_meant(known[name], _without_numpy(value)) for name, value in named.items()}
    try:
        return model.model_validate(meant)
    except ValidationError as error:
        raise BadValue(explain(error, what)) from None

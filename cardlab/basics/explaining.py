"""A value that does not fit, in plain words."""

import re
from collections.abc import Mapping, Sequence

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from cardlab.basics.english import amount, capital, listed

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
    return name if name.startswith(("to_", "in_")) else capital(name.replace("_", " "))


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

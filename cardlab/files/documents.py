"""JSON and YAML documents, within limits."""

import json
import math
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

from cardlab.basics.errors import BadFile, BadValue
from cardlab.files.reading import AnyPath, read_file

MAX_DEPTH = 20
MAX_VALUES = 2_000_000  # a saved game may have a million steps
MAX_DIGITS = 40
TOO_DEEP = f"this is nested more than {MAX_DEPTH} levels deep."
CUT_OFF = "the file is cut off, or a quote or bracket is never closed."


def read_document(path: AnyPath, keys: Collection[str] = ()) -> Any:
    """A .json file as JSON, and any other as YAML that may have `keys` at the top."""
    file = read_file(path)
    if file.name.lower().endswith(".json"):
        return parse_json(file.text(), file.name)
    from cardlab.files.typed_yaml import parse_yaml

    return parse_yaml(file.text(), file.name, keys)


def parse_json(text: str, name: str) -> Any:
    """JSON within the limits. `name` is what messages call it."""

    def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(entries := dict(pairs)) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise BadFile(f"{name}: the key {key[:60]!r} appears twice.")
        return entries

    def number(digits: str) -> float:
        if len(digits) > MAX_DIGITS or not math.isfinite(float(digits)):
            raise BadFile(f"{name}: {digits[:12]!r} is too large, or is not a number.")
        return int(digits) if digits.lstrip("-").isdecimal() else float(digits)

    if not text.strip():
        raise BadFile(f"{name} is empty.")
    try:
        document = json.loads(
            text, object_pairs_hook=mapping, parse_int=number, parse_float=number, parse_constant=number
        )
    except RecursionError:
        raise BadFile(f"{name}: {TOO_DEEP}") from None
    except json.JSONDecodeError as error:
        cut_off = text.lstrip()[0] in "[{" and text.rstrip()[-1] not in "]}"
        cause = CUT_OFF if cut_off else "this is not JSON. Check the commas, double quotes and brackets."
        raise BadFile(f"{name}, line {error.lineno}: {cause}") from None
    return within_limits(document, name, MAX_VALUES)


def within_limits(document: Any, name: str, most_values: int) -> Any:
    """The document, unless it is too deep or too large. A part counts each time that it occurs."""
    level, values = [document], 0
    for _ in range(MAX_DEPTH + 1):
        if not (nests := [each for each in level if isinstance(each, list | dict)]):
            return document
        if (values := values + sum(map(len, nests))) > most_values:
            raise BadFile(f"{name}: the file holds more than {most_values:,} values.")
        level = [value for nest in nests for value in (nest.values() if isinstance(nest, dict) else nest)]
    raise BadFile(f"{name}: {TOO_DEEP}")


def refuse_newer(document: object, newest: int) -> None:
    """Before its keys are checked, since a newer format may have others."""
    if isinstance(document, Mapping) and type(found := document.get("format")) is int and found > newest:
        raise BadValue(f"It has format {found}, from a newer cardlab. This one reads up to {newest}.")

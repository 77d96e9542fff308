"""JSON and YAML documents, within limits."""

import json
import math
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from cardlab.engine.errors import BadFile
from cardlab.files.reading import (
    AnyPath,
    as_path,
    read_text,
)

MAX_DEPTH = 20
MAX_VALUES = 1_000_000  # In a document, with every alias written out.
MAX_DIGITS = 40
_TOO_DEEP = f"this is nested more than {MAX_DEPTH} levels deep."
_TOO_MANY = f"the file holds more than {MAX_VALUES:,} values."
_CUT_OFF = "the file is cut off, or a quote or bracket is never closed."


class _Fault(Exception):
    """What is wrong with a document: the line, counted from 0, and the cause."""


def read_document(path: AnyPath) -> Any:
    """A .json file as JSON, and any other as YAML that a person wrote.

    In YAML every value stays a string, or None if it is empty, and `Max Color` is the key `max_colour`.
    """
    file = as_path(path)
    return _parse(_json if file.suffix.lower() == ".json" else _forgiving_yaml, read_text(path), file.name)


def parse_json(text: str, name: str) -> Any:
    """JSON within the limits. `name` is what messages call it."""
    return _parse(_json, text, name)


def _parse(read: Callable[[str], Any], text: str, name: str) -> Any:
    try:
        document = read(text) if text.strip() else None
    except _Fault as fault:
        line, cause = fault.args
        raise BadFile(f"{name}, line {line + 1}: {cause}") from None
    if document is None:
        raise BadFile(f"{name} is empty.")
    return document


def _json(text: str) -> Any:
    """The json module knows no limits and lets a repeated key win, so the tokens are checked first."""
    tokens = re.finditer(r'("(?:[^"\\]++|\\.)*+"?)(\s*+:)?|[\[\]{}]|[\w.+-]+', text)
    keys: list[set[str]] = []
    for count, match in enumerate(tokens):
        token, cause = match[0], ""
        if count > 2 * MAX_VALUES:
            cause = _TOO_MANY
        elif token in ("[", "{"):
            keys.append(set())
            cause = _TOO_DEEP if len(keys) > MAX_DEPTH else ""
        elif token in ("]", "}"):
            del keys[-1:]
        elif match[2] and keys:
            with suppress(ValueError):  # json.loads reports a malformed key below.
                key = json.loads(match[1])
                cause = f"the key {key[:60]!r} appears twice." if key in keys[-1] else ""
                keys[-1].add(key)
        elif not match[1]:
            with suppress(ValueError):
                if not math.isfinite(float(token)) or len(token) > MAX_DIGITS:
                    cause = f"{token[:12]!r} is too large, or is not a number."
        if cause:
            raise _Fault(text.count("\n", 0, match.start()), cause)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at")
        cut_off = cause.startswith("Unterminated") or (keys and "\n" not in text[error.pos :].strip())
        raise _Fault(error.lineno - 1, _CUT_OFF if cut_off else f"this is not JSON ({cause}).") from None


def _forgiving_yaml(text: str) -> Any:
    text = re.sub(r"(?m)^[ \xa0]+|[:-]\xa0", lambda match: match[0].replace("\xa0", " "), text)
    # A title has a capital or an empty line under it. Otherwise it may be a key that lost its colon.
    title = r"\A((?:[ \t]*+(?:#.*)?\n)*+)(?:[A-Z][^:=\n]*+|\w[^:=\n]*+(?=\n[ \t]*\n))(?=\n\s*+[\w#-][^:]*+:)"
    text = re.sub(title, r"\1", text)
    try:
        return _yaml(text)
    except _Fault:
        if not (tab := re.search(r"(?m)^ *\t", text)):
            raise
    # Tabs are forgiven if the width of a tab makes no difference.
    readings, faults = [], []
    for width in (2, 4, 8):
        parts = re.split(r"(?m)^([ \t]+)", text)
        parts[1::2] = [indent.expandtabs(width) for indent in parts[1::2]]
        try:
            readings.append(_yaml("".join(parts)))
        except _Fault as fault:
            faults.append(fault)
    if not readings:
        raise faults[0]
    if any(reading != readings[0] for reading in readings):
        raise _Fault(text.count("\n", 0, tab.start()), "tabs and spaces are mixed. Indent with spaces.")
    return readings[0]


def _yaml(text: str) -> Any:
    """Builds lists, dicts and strings from the parser's events, so no tag can ever construct an object."""
    import yaml

    events = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    anchors: dict[str, Any] = {}
    values = 0

    def count(line: int, depth: int) -> None:
        nonlocal values
        values += 1
        if depth > MAX_DEPTH or values > MAX_VALUES:
            raise _Fault(line, _TOO_DEEP if depth > MAX_DEPTH else _TOO_MANY)

    def copy(value: Any, line: int, depth: int) -> Any:
        count(line, depth + isinstance(value, list | dict))
        if isinstance(value, dict):
            return {key: copy(each, line, depth + 1) for key, each in value.items()}
        return [copy(each, line, depth + 1) for each in value] if isinstance(value, list) else value

    def until(end: type) -> Iterator[Any]:
        while not isinstance(event := next(events), end):
            yield event

    def mapping(depth: int) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        for event in until(yaml.MappingEndEvent):
            if not isinstance(name := build(event, depth), str):
                raise _Fault(event.start_mark.line, "a name is needed before the colon.")
            key = re.sub(r"(?<![a-z])color(?=(s|ed)?(?![a-z]))", "colour", name.strip().lower())
            if (key := re.sub(r"[\s-]+", "_", key)) in entries:
                raise _Fault(event.start_mark.line, f"the key {name[:60]!r} appears twice.")
            entries[key] = build(next(events), depth)
        return entries.pop("<<") | entries if isinstance(entries.get("<<"), dict) else entries

    def build(event: Any, depth: int) -> Any:
        line = event.start_mark.line
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise _Fault(line, f"*{event.anchor} refers to nothing. Put quotes round text with a *.")
            return copy(anchors[event.anchor], line, depth)
        if event.tag:
            raise _Fault(line, f"tags such as {event.tag[:60]!r} are not read. Put quotes round text with a !.")
        count(line, depth + isinstance(event, yaml.CollectionStartEvent))
        value: Any
        if isinstance(event, yaml.MappingStartEvent):
            value = mapping(depth + 1)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [build(each, depth + 1) for each in until(yaml.SequenceEndEvent)]
        elif event.style:
            value = event.value
        else:
            value = None if event.value.lower() in ("", "null", "~") else " ".join(event.value.split())
            if value and re.fullmatch(rf"[+-]?\d{{{MAX_DIGITS + 1},}}", value):
                raise _Fault(line, f"the number {value[:12]}… is too large.")
        if event.anchor:
            anchors[event.anchor] = value
        return value

    document = None
    try:
        for event in events:
            if isinstance(event, yaml.NodeEvent) and (part := build(event, 0)) is not None:
                if document is not None:
                    raise _Fault(getattr(event.start_mark, "line", 0), "a second document starts here.")
                document = part
    except yaml.MarkedYAMLError as error:
        line, last = getattr(error.problem_mark, "line", 0), text.rstrip().count("\n")
        if line > last or "end of stream" in str(error.problem):
            raise _Fault(getattr(error.context_mark, "line", last), _CUT_OFF) from None
        advice = "Check the indenting, and put quotes round text that holds a colon."
        raise _Fault(line, f"this is not YAML ({error.problem}). {advice}") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, max(0, text.find(chr(error.character))))
        raise _Fault(line, "there is a control character here.") from None
    return document

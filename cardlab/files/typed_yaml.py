"""YAML as a person types it. Keys stay as typed, and every value is a string, or None if it is empty."""

import re
from collections import Counter
from collections.abc import Collection
from typing import Any

import yaml
from yaml.composer import Composer

from cardlab.basics.errors import BadFile, plain, warn
from cardlab.files.documents import CUT_OFF, MAX_DEPTH, MAX_DIGITS, MAX_VALUES, TOO_DEEP

_FIRST_LINE_WITHOUT_COLON = re.compile(r"(?:[ \t]*+(?:#.*)?\n)*+(\w[^:=\n]*+)(?=\n([ \t]*\n)?\s*+[\w#-][^:]*+:)")
_NO_COLON = "a colon is missing. Write each setting as 'name: value', with a space after the colon."


class _Loader(Composer, yaml.CBaseLoader):
    """Builds only lists, dicts and strings. Python's composer stands in for C's, which knows no limits."""

    def __init__(self, text: str, name: str) -> None:
        yaml.CBaseLoader.__init__(self, text)
        Composer.__init__(self)
        self.name, self.lines = name, re.split("[\n\x85\u2028\u2029]", text)
        self.counts: Counter[str] = Counter()

    def fault(self, at: Any, cause: str) -> BadFile:
        return BadFile(f"{self.name}, line {at.start_mark.line + 1}: {cause}")

    def count(self, stage: str, at: Any) -> None:
        self.counts[stage] += 1
        if self.counts[stage] > MAX_VALUES:
            raise self.fault(at, f"the file holds more than {MAX_VALUES:,} values.")

    def compose_node(self, parent: Any, index: Any) -> Any:
        event: Any = self.peek_event()
        self.count("as typed", event)
        if not isinstance(event, yaml.AliasEvent):
            self.anchors.pop(event.anchor, None)  # a later anchor takes over its name
            if event.tag:
                raise self.fault(event, "tags are not read. Put quotes round text that starts with a !.")
        elif event.anchor not in self.anchors:
            raise self.fault(event, "this * refers to nothing. Put quotes round text that starts with a *.")
        return super().compose_node(parent, index)

    def construct_document(self, node: yaml.Node) -> Any:
        if (document := self.build(node, 1)) is not None:
            if self.counts["documents"]:
                raise self.fault(node, "a second document starts here.")
            self.count("documents", node)
        return document

    def build(self, node: yaml.Node, depth: int) -> Any:
        self.count("with aliases written out", node)
        if isinstance(node, yaml.ScalarNode):
            return node.value if node.style else self.unquoted(node)
        if depth > MAX_DEPTH:
            raise self.fault(node, TOO_DEEP)
        if isinstance(node, yaml.SequenceNode):
            return [self.build(each, depth + 1) for each in node.value]
        entries, seen = {}, set()
        for key_node, value_node in node.value:
            if not isinstance(key := self.build(key_node, depth + 1), str):
                raise self.fault(key_node, "a name is needed before the colon.")
            if (spelling := tuple(map(plain, re.split(r"[\s_-]+", key)))) in seen:
                raise self.fault(key_node, f"the key {key[:60]!r} appears twice.")
            seen.add(spelling)
            entries[key] = self.build(value_node, depth + 1)
        return entries.pop("<<") | entries if isinstance(entries.get("<<"), dict) else entries

    def unquoted(self, node: Any) -> str | None:
        text, end = " ".join(node.value.split()), node.end_mark
        if len(text) > MAX_DIGITS and text.lstrip("+-").isdecimal():
            raise self.fault(node, f"the number {text[:12]}… is too large.")
        after = self.lines[end.line][end.column : end.column + 30] if end.line < len(self.lines) else ""
        if re.match(r" #(\S| \d)", after):
            warn(
                f"{self.name}, line {end.line + 1}: all after the # was left out as a comment. To keep it, use quotes."
            )
        return None if text.lower() in ("", "null", "~") else text


def _load(text: str, name: str) -> Any:
    try:
        loader: Any = lambda stream: _Loader(stream, name)  # noqa: E731
        documents = [each for each in yaml.load_all(text, loader) if each is not None]
    except RecursionError:
        raise BadFile(f"{name}: {TOO_DEEP}") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, max(0, text.find(chr(error.character))))
        raise BadFile(f"{name}, line {line + 1}: there is a control character here.") from None
    except yaml.MarkedYAMLError as error:
        line, last = getattr(error.problem_mark, "line", 0), text.rstrip().count("\n")
        cause = "this cannot be read. Check the indenting, and put quotes round text that holds a colon or a symbol."
        if "expected ':'" in str(error.problem):
            line, cause = getattr(error.context_mark, "line", line), _NO_COLON
        elif "nesting" in str(error.problem):
            cause = TOO_DEEP
        elif line > last or "end of stream" in str(error.problem):
            line, cause = getattr(error.context_mark, "line", last), CUT_OFF
        raise BadFile(f"{name}, line {line + 1}: {cause}") from None
    if not documents:
        raise BadFile(f"{name} is empty.")
    return documents[0]


def _without_title(text: str, name: str, keys: Collection[str]) -> str:
    """A title has a capital or an empty line under it, and is not a missing key with its value."""
    if not (first := _FIRST_LINE_WITHOUT_COLON.match(text)):
        return text
    where = f"{name}, line {text.count(chr(10), 0, first.start(1)) + 1}"
    key, *rest = first[1].lower().split()
    is_setting = key in keys and len(rest) <= 1 and not re.search(rf"(?im)^{key}\s*:", text)
    if is_setting or not (first[1][0].isupper() or first[2]):
        raise BadFile(f"{where}: {_NO_COLON} If it is a title, start it with #.")
    warn(f"{where}: this line has no colon, so it was left out as a title. Start it with # if it is one.")
    return text[: first.start(1)] + text[first.end(1) :]


def parse_yaml(text: str, name: str, keys: Collection[str] = ()) -> Any:
    """`name` is what messages call the text, and `keys` are those that it may have at the top."""
    text = re.sub(r"(?m)^[ \xa0]+|[:-]\xa0", lambda match: match[0].replace("\xa0", " "), text)
    text = _without_title(text, name, keys)
    try:
        return _load(text, name)
    except BadFile:
        if not (tab := re.search(r"(?m)^ *\t", text)):
            raise
    # YAML forbids indenting by tabs. They are forgiven if every usual width that can be read gives the same.
    where, found, faults = f"{name}, line {text.count(chr(10), 0, tab.start()) + 1}", [], []
    for width in (2, 4, 8):
        parts = re.split(r"(?m)^([ \t]+)", text)
        parts[1::2] = [indent.expandtabs(width) for indent in parts[1::2]]
        try:
            found.append(_load("".join(parts), name))
        except BadFile as fault:
            faults.append(fault)
    if not found:
        raise faults[0]
    if any(each != found[0] for each in found):
        raise BadFile(f"{where}: tabs and spaces are mixed. Indent with spaces.")
    warn(f"{where}: tabs were read as spaces. Indent with spaces to be sure.")
    return found[0]

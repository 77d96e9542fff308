"""YAML as a person types it. Keys stay as typed, and every value is a string, or None if it is empty."""

import re
from collections.abc import Collection
from typing import Any

import yaml
from yaml.composer import Composer

from cardlab.basics.errors import BadFile, plain, warn
from cardlab.files.reading import CUT_OFF, TOO_DEEP, within_limits

MAX_YAML_VALUES = 1_000_000  # with every alias written out
NO_COLON = "a colon is missing. Write each setting as 'name: value', with a space after the colon."
# By a phrase of the library's own message.
CAUSES = {
    "expected ':'": NO_COLON,
    "end of stream": CUT_OFF,
    "nesting": TOO_DEEP,
    "recursive": TOO_DEEP,
    "undefined alias": "this * refers to nothing. Put quotes round text that starts with a *.",
    "another document": "a second document starts here. Delete the ---.",
}


class _Loader(Composer, yaml.CBaseLoader):
    """Builds only lists, dicts and strings. Python's composer stands in for C's, which knows no limits."""

    def __init__(self, text: str, name: str) -> None:
        yaml.CBaseLoader.__init__(self, text)
        Composer.__init__(self)
        self.name, self.lines, self.values = name, re.split("[\n\x85\u2028\u2029]", text), 0

    def fault(self, at: Any, cause: str) -> BadFile:
        return BadFile(f"{self.name}, line {at.start_mark.line + 1}: {cause}")

    def count(self, at: Any, values: int) -> None:
        self.values += values
        if self.values > MAX_YAML_VALUES:
            raise self.fault(at, f"the file holds more than {MAX_YAML_VALUES:,} values.")

    def compose_node(self, parent: Any, index: Any) -> Any:
        event: Any = self.peek_event()
        self.count(event, 1)
        if not isinstance(event, yaml.AliasEvent):
            self.anchors.pop(event.anchor, None)  # a later anchor takes over its name
            if event.tag:
                raise self.fault(event, "tags are not read. Put quotes round text that starts with a !.")
        return super().compose_node(parent, index)

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        entries, seen = {}, set()
        for key_node, value_node in node.value:
            if not isinstance(key := self.construct_object(key_node), str):
                raise self.fault(key_node, "a name is needed before the colon.")
            # "Hand size" is "handsize", but "1-2" is not "12".
            if (spelling := plain(re.sub(r"(?<=\d)[\s_-]+|-$", "/", key))) in seen:
                raise self.fault(key_node, f"the key {key[:60]!r} appears twice.")
            seen.add(spelling)
            entries[key] = self.construct_object(value_node)
        if not isinstance(entries.get("<<"), dict):
            return entries
        self.count(node, len(entries["<<"]))
        return entries.pop("<<") | entries

    def construct_scalar(self, node: Any) -> Any:
        if node.style:
            return node.value
        text, end = " ".join(node.value.split()), node.end_mark
        if end.line < len(self.lines) and re.match(r" #(\S| \d)", self.lines[end.line][end.column : end.column + 4]):
            where = f"{self.name}, line {end.line + 1}"
            warn(f"{where}: all after the # was left out as a comment. To keep it, use quotes.")
        return None if text.lower() in ("", "null", "~") else text


def _explained(error: Any, text: str, keys: Collection[str]) -> tuple[int, str]:
    """The line at fault, counted from 0, and the cause."""
    lines, line = text.rstrip().split("\n"), error.problem_mark.line
    begun = (error.context_mark or error.problem_mark).line
    first = next((at for at, each in enumerate(lines) if re.match(r"\s*(?!---)[^\s#%]", each)), 0)
    if lines[first].startswith("```"):
        return first, "this fence is Markdown, not YAML. Delete the lines that start with ```."
    if re.match(r"[^\s\[{\"'*-]", lines[first]) and not re.search(r":(\s|$)", lines[first]):
        is_key = plain(re.split(r"[\s:=]", lines[first])[0]) in keys
        return first, f"{NO_COLON if is_key else 'a colon is missing.'} If this line is a title, start it with #."
    if line < len(lines) and re.match(r"[ -]*\t", lines[line]):
        return line, "this line is indented with a tab. Indent with spaces."
    if cause := next((cause for phrase, cause in CAUSES.items() if phrase in error.problem), None):
        return begun if cause in (NO_COLON, CUT_OFF) else line, cause
    if line >= len(lines):
        return min(begun, len(lines) - 1), CUT_OFF
    return line, "this cannot be read. Check the indenting, and put quotes round text that holds a colon or a symbol."


def parse_yaml(text: str, name: str, keys: Collection[str] = ()) -> Any:
    """`name` is what messages call the text, and `keys` are those that it may have at the top."""
    # Text from a web page is indented with no-break spaces, which YAML would take for part of a key.
    text = re.sub(r"(?m)^[ \xa0]+|[:-]\xa0", lambda match: match[0].replace("\xa0", " "), text)
    text = re.sub(r"\n---\s*+\Z", "\n", text)  # a closing rule starts no second document
    loader: Any = lambda stream: _Loader(stream, name)  # noqa: E731
    try:
        document = yaml.load(text, loader)
    except RecursionError:
        raise BadFile(f"{name}: {TOO_DEEP}") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, max(0, text.find(chr(error.character))))
        raise BadFile(f"{name}, line {line + 1}: there is a control character here.") from None
    except yaml.MarkedYAMLError as error:
        line, cause = _explained(error, text, keys)
        raise BadFile(f"{name}, line {line + 1}: {cause}") from None
    if document is None:
        raise BadFile(f"{name} is empty.")
    return within_limits(document, name, MAX_YAML_VALUES)

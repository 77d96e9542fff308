"""A notebook's parameters: their defaults, those of its last run, and checking new ones."""

import ast
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import nbformat
from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from cardlab.basics.errors import BadFile, BadValue, plain, unknown
from cardlab.basics.validation import typed_number

INJECTED = "injected-parameters"  # the tag of the cell in which papermill sets them
SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def _tagged(notebook: NotebookNode, tag: str) -> list[int]:
    return [at for at, cell in enumerate(notebook.cells) if tag in cell.metadata.get("tags", ())]


def _lines(notebook: NotebookNode, tag: str) -> Iterator[Any]:
    """The statements of the cells with this tag. Papermill's own inspection misses some."""
    for at in _tagged(notebook, tag):
        try:
            yield from ast.parse(TransformerManager().transform_cell(notebook.cells[at].source)).body
        except SyntaxError as error:
            raise BadFile(f"The {tag} cell has a mistake in line {error.lineno}: {error.msg}.") from None


def defaults(notebook: NotebookNode) -> dict[str, Any]:
    """What the parameters cell sets, with None for all but a literal."""
    found: dict[str, Any] = {}
    for line in _lines(notebook, "parameters"):
        names = [each.id for each in ast.walk(line) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)]
        found |= dict.fromkeys(names)
        with suppress(AttributeError, TypeError, ValueError):
            found |= dict.fromkeys(names, ast.literal_eval(line.value))
    return found


def last_run(notebook: NotebookNode) -> dict[str, Any]:
    """The parameters that an executed notebook was given."""
    found = {}
    for line in _lines(notebook, INJECTED):
        try:
            [target] = line.targets
            found[target.id] = json.loads(json.dumps(ast.literal_eval(line.value)))
        except (AttributeError, TypeError, ValueError):
            raise BadFile(
                f"The cell with the tag {INJECTED!r} holds more than plain values, in line {line.lineno}. "
                "Move that to a cell of its own, below."
            ) from None
    return found


def ready_for(notebook: NotebookNode, values: dict[str, Any]) -> dict[str, Any]:
    """Papermill replaces the whole injected cell, or else adds one where a second parameters cell would undo it."""
    if not _tagged(notebook, INJECTED):
        place = nbformat.v4.new_code_cell(metadata={"tags": [INJECTED]})
        notebook.cells.insert(_tagged(notebook, "parameters")[-1] + 1, place)
    return last_run(notebook) | values


def typed(name: str, text: str, default: Any) -> Any:
    """A parameter from the command line, as the kind of thing that its default is."""
    if isinstance(default, str):
        return text
    if isinstance(default, bool):
        if plain(text) not in SWITCH:
            raise BadValue(f"The parameter {name} is true or false, not {text[:60]!r}.")
        return SWITCH[plain(text)]
    if isinstance(default, float):
        return float(typed_number(name, text, None, None, whole=False))
    if isinstance(default, int) or (name == "games" and default is None and text != "None"):
        return typed_number(name, text, None, None, whole=True)
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError):
            if not isinstance(value := parse(text), tuple):  # "5,000" is no pair
                return value
    return text


def checked(notebook: NotebookNode, parameters: Mapping[str, object]) -> dict[str, Any]:
    """The parameters as JSON values, since papermill turns anything else into a string."""
    values, names = {}, list(defaults(notebook))
    for name, value in parameters.items():
        if not names:
            raise BadValue(f"The notebook cannot take {name!r}: it has no cell with the tag 'parameters'.")
        if name not in names:
            raise BadValue(unknown("parameter", name, names))
        try:
            values[name] = json.loads(json.dumps(value, default=os.fspath))
        except (TypeError, ValueError):
            raise BadValue(f"A report cannot take {value!r:.60} for {name!r}: use text or numbers.") from None
    return values

"""Saved games: JSON that holds the start and the steps, and is checked move by move when read."""

import hashlib
import json
import os
from collections.abc import Mapping
from typing import Any

from pydantic import Field

from cardlab.basics.errors import BadFile, BadValue, CardlabError, errors_in, plain
from cardlab.basics.validation import Model, validate
from cardlab.engine.game import Game, with_read_deck
from cardlab.engine.registry import definition_named
from cardlab.engine.table import Seating, Table
from cardlab.files.reading import parse_json, refuse_newer
from cardlab.files.writing import write_text

FORMAT = 3  # 2 added `seating`, and 3 `played` and the tags of house rules


class SavedStart(Model):
    seed: int = 0
    position: dict[str, Any] | None = None


class Saved(Model):
    format: int
    game: str
    options: dict[str, Any]
    start: SavedStart
    steps: list[str] = Field(max_length=2_000_000)
    seating: Seating | None = None
    played: str | None = None
    check: str | None = None


def _digest(content: Any) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True, default=str).encode()).hexdigest()[:16]


def _check(content: dict[str, Any]) -> str:
    return _digest({key: value for key, value in content.items() if key != "check"})


def _played(table: Table) -> str:
    """Where the steps led. Rules that a user can edit may take the same steps elsewhere."""
    return _digest([table.snapshot(), table.scores, table.winners])


def to_text(table: Table) -> str:
    """A table as the JSON of a saved game."""
    game, (seed, position) = table.game, table.origin()
    start = {"seed": seed} if position is None else {"seed": seed, "position": position}
    steps = [game.step_names[step] for step in table.steps]
    options = game.recipe(table.revision)
    content = {"format": FORMAT, "game": game.name, "options": options, "start": start, "steps": steps}
    if seating := table.seating:
        content["seating"] = seating.model_dump()
    if any(table.revision):
        content["played"] = _played(table)
    return json.dumps({"check": _check(content), **content}, indent=1, ensure_ascii=False) + "\n"


def save(table: Table, path: str | os.PathLike[str]) -> None:
    """Write a table as a saved game."""
    write_text(path, to_text(table))


def loaded_from_file(name: str, options: Mapping[str, Any]) -> Game:
    """The game of a save or a run, whose deck stands as it was stored."""
    if any(plain(option) == "deck" and isinstance(value, str) for option, value in options.items()):
        raise BadValue("A saved game holds its deck in full, not the name of a file.")
    return Game(definition_named(name), with_read_deck(options))


def _replay(content: Any) -> Table:
    if not isinstance(content, dict) or "format" not in content:
        raise BadValue("This is not a saved game: it has no format version.")
    refuse_newer(content, FORMAT)
    if content["format"] not in range(1, FORMAT + 1):
        raise BadValue(f"There is no format {content['format']!r}. This cardlab reads formats 1 to {FORMAT}.")
    saved = validate(Saved, content, "key")
    game, start = loaded_from_file(saved.game, saved.options), saved.start
    table = game.start(start.seed, start.position)
    for count, step in enumerate(saved.steps, 1):
        try:
            number = game.step_number(step)
            table.take(number if number and number < 0 and not table.is_over else table.legal_number(step))
        except CardlabError as error:
            raise BadValue(f"Step {count}, {step[:60]!r}, cannot be played. {error}") from None
    if saved.check not in (None, _check(content)):
        raise BadValue('It was edited after it was saved. To open it as it stands, delete its "check" line.')
    if saved.check and saved.played not in (None, _played(table)):
        raise BadValue(
            "Its moves no longer lead to the position that was saved, so a rule has been changed since. "
            'Put the rule back as it was. To play the moves under the new rule, delete the file\'s "check" line.'
        )
    if saved.seating and not len(saved.seating.seats) == len(saved.seating.names) == game.players:
        raise BadValue(f"Its seating needs a player and a name for each of the {game.players} seats.")
    table.seating, table.restored = saved.seating, True
    return table


def from_text(text: str, name: str) -> Table:
    """The table that a saved game holds. `name` is what messages call the file."""
    content = parse_json(text, name)
    with errors_in(name, BadFile):
        return _replay(content)

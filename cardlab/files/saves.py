"""Saved games: JSON that holds the start and the steps, and is checked move by move when read."""

import hashlib
import json
import os
from collections.abc import Mapping
from typing import Any

from pydantic import Field

from cardlab.basics.errors import BadFile, BadValue, CardlabError, plain
from cardlab.basics.models import Model, validate
from cardlab.engine.game import Game, recipe_of, ruleset_of, set_out
from cardlab.engine.registry import definition_named
from cardlab.engine.seating import Seating
from cardlab.engine.table import Table, legal_number, playthrough_of, real_playthrough_of
from cardlab.files.documents import parse_json, refuse_newer
from cardlab.files.writing import write_text

FORMAT = 3  # 2 added `seating`, and 3 `played` and the tags of house rules


class Start(Model):
    seed: int = 0
    position: dict[str, Any] | None = None


class Saved(Model):
    format: int
    game: str
    options: dict[str, Any]
    start: Start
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
    start: dict[str, Any] = {"seed": real_playthrough_of(table).seed}
    if (position := playthrough_of(table).position) is not None:
        start["position"] = position.model_dump(mode="json", exclude_unset=True)
    game = table.game
    steps = [ruleset_of(game).step_names[step] for step in playthrough_of(table).steps]
    options = recipe_of(game, revision := playthrough_of(table).revision)
    content = {"format": FORMAT, "game": game.name, "options": options, "start": start, "steps": steps}
    if seating := playthrough_of(table).seating:
        content["seating"] = seating.model_dump()
    if any(revision):
        content["played"] = _played(table)
    return json.dumps({"check": _check(content), **content}, indent=1, ensure_ascii=False) + "\n"


def save(table: Table, path: str | os.PathLike[str]) -> None:
    write_text(path, to_text(table))


def loaded_from_file(name: str, options: Mapping[str, Any]) -> Game:
    if any(plain(option) == "deck" and isinstance(value, str) for option, value in options.items()):
        raise BadValue("A saved game holds its deck in full, not the name of a file.")
    return Game(definition_named(name), options)


def _replay(content: Any) -> Table:
    if not isinstance(content, dict) or "format" not in content:
        raise BadValue("This is not a saved game: it has no format version.")
    refuse_newer(content, FORMAT)
    if content["format"] not in range(1, FORMAT + 1):
        raise BadValue(f"There is no format {content['format']!r}. This cardlab reads formats 1 to {FORMAT}.")
    saved = validate(Saved, content, "key")
    game, start = loaded_from_file(saved.game, saved.options), saved.start
    table = game.deal(start.seed) if start.position is None else set_out(game, start.seed, start.position)
    for count, step in enumerate(saved.steps, 1):
        try:
            number = ruleset_of(game).step_number(step)
            playthrough_of(table).take(
                number if number and number < 0 and not table.is_over else legal_number(table, step)
            )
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
    playthrough_of(table).seating, playthrough_of(table).restored = saved.seating, True
    return table


def from_text(text: str, name: str) -> Table:
    content = parse_json(text, name)
    try:
        return _replay(content)
    except CardlabError as error:
        raise BadFile(f"{name}: {error}") from None

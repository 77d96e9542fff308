"""`Game`: one game under one set of options."""

import importlib
import importlib.util
import os
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType, ModuleType
from typing import Any

import numpy as np
from pydantic_core import to_jsonable_python

from cardlab.engine.compiled import State
from cardlab.engine.core import mistake
from cardlab.engine.definition import Definition
from cardlab.engine.errors import BadKey, BadValue, look_up, plain, unknown
from cardlab.engine.events import Event, Viewer, sees, word
from cardlab.engine.kernel import load_kernel
from cardlab.engine.options import Setting, proper_names, seed_of, settings, validate
from cardlab.engine.table import Table
from cardlab.files.reading import as_path
from cardlab.files.sheets import write_rows


@dataclass(frozen=True)
class RuleText:
    """A rule in words. Its `source` is "printed", "ruling" or "stand-in"."""

    name: str
    text: str
    source: str
    changed: bool  # by an option that is not at its default

    def __str__(self) -> str:
        return self.text


class _Rulebook(dict[str, RuleText]):
    def __missing__(self, name: str) -> RuleText:
        raise BadKey(unknown("rule", name, self))


def _split_preset(definition: type[Definition], options: Mapping[str, Any]) -> tuple[Any, dict[str, Any]]:
    """The options that a `preset` among these stands for, and the others."""
    rest = dict(options)
    preset = next((rest.pop(name) for name in options if plain(name) == "preset"), None)
    return {} if preset is None else look_up(f"{definition.title} preset", preset, definition.presets), rest


class Game:
    """A game with its options. It never changes: `replace` makes another."""

    def __init__(self, definition: type[Definition], options: Mapping[str, Any]) -> None:
        chosen, options = _split_preset(definition, options)
        self._definition = definition(validate(definition.Options, {**chosen, **options}))

    @property
    def name(self) -> str:
        return self._definition.name

    @property
    def title(self) -> str:
        return self._definition.title

    @property
    def players(self) -> int:
        return self._definition.players

    @property
    def teams(self) -> list[list[int]]:
        """The seats of each side. Without partners, each seat is a side."""
        sides = self._definition.sides
        return [[seat for seat, its in enumerate(sides) if its == side] for side in range(max(sides) + 1)]

    @property
    def options(self) -> dict[str, Any]:
        """Every option's value, as plain data."""
        return dict(to_jsonable_python(dict(self._definition.options)))

    @property
    def rules(self) -> Mapping[str, RuleText]:
        """Each rule by name, as it reads under these options."""
        changed = {rule for name in self._changes for rule in self._settings[name].rules}
        texts = [
            RuleText(word(rule), text, source, word(rule) in changed)
            for rule, (source, text) in self._definition.rulebook().items()
        ]
        return MappingProxyType(_Rulebook({text.name: text for text in texts}))

    @property
    def deck(self) -> list[dict[str, Any]]:
        """The deck as the rows of its file. Edit them, and pass them back as `deck=`."""
        return [dict(row) for row in self._definition.deck]

    def save_deck(self, path: str | os.PathLike[str]) -> None:
        """Write the deck as a CSV file, to edit in a spreadsheet."""
        if not self.deck:
            raise BadValue(f"{self.title} has no deck file.")
        if (file := as_path(path)).suffix.lower() not in (".csv", ".txt", ""):
            raise BadValue(f"A deck is written as CSV. Did you mean {file.with_suffix('.csv').name!r}?")
        write_rows(path, self.deck)

    def replace(self, **options: Any) -> "Game":
        """The same game with some options changed."""
        kind = type(self._definition)
        chosen, options = _split_preset(kind, options)
        return Game(kind, {**self._changes, **chosen, **proper_names(kind.Options, options, "option")})

    def deal(self, seed: int | None = None) -> Table:
        """Deal a game. The same seed gives the same cards; with none, chance picks one."""
        return Table(self, secrets.randbelow(2**31) if seed is None else seed_of(seed))

    def position(self, *, seed: int = 0, **keys: Any) -> Table:
        """Set out a position. The seed shuffles the cards that it does not name."""
        return self._position(seed, keys)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and (self.name, self._changes) == (other.name, other._changes)

    def __hash__(self) -> int:
        return hash(repr(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (type(self._definition), self._changes)

    def __repr__(self) -> str:
        changes = [f"{name}={'...' if name == 'deck' else repr(value)}" for name, value in self._changes.items()]
        return f"cardlab.load({', '.join([repr(self.name), *changes])})"

    # For the rest of the package

    def _position(self, seed: int, keys: Mapping[str, Any]) -> Table:
        if self._definition.Position is None:
            raise BadValue(f"{self.title} has no positions: deal it instead.")
        return Table(self, seed_of(seed), validate(self._definition.Position, keys, "position key"))

    @cached_property
    def _settings(self) -> dict[str, Setting]:
        return settings(self._definition.Options)

    @cached_property
    def _changes(self) -> dict[str, Any]:
        """The options that are not at their defaults."""
        return {name: value for name, value in self.options.items() if value != self._settings[name].default}

    @cached_property
    def _kernel(self) -> Any:
        return load_kernel(self.name, self.title, self._definition.rules)

    @cached_property
    def _blank(self) -> np.ndarray[Any, Any]:
        """An array of one state that holds the options, and no cards yet."""
        definition = self._definition
        blank = np.zeros(1, definition.rules.state)
        state = State(blank[0])
        core = state.core
        core.players, core.sides, core.max_moves = self.players, len(self.teams), definition.options.max_moves
        core.side[: self.players] = definition.sides
        core.vocabulary = max(self._step_names) + 1
        for name, value in definition.options:
            if name in (blank.dtype.names or ()) and self._settings[name].kind and value is not None:
                choices = self._settings[name].choices
                setattr(state, name, choices.index(value) if isinstance(value, str) else value)
        definition.set_up(state)
        self._kernel.prepare(blank[0])
        return blank

    @cached_property
    def _step_names(self) -> dict[int, str]:
        mistakes = {
            mistake(seat, number): f"mistake {seat} {kind}"
            for number, kind in enumerate(self._definition.mistakes)
            for seat in range(self.players)
        }
        return {**self._definition.moves, **mistakes}

    @cached_property
    def _step_numbers(self) -> dict[str, int]:
        """By exact name and by plain form, so that typed moves forgive case and spacing."""
        names = self._step_names.items()
        return {plain(name): step for step, name in names} | {name: step for step, name in names}

    @cached_property
    def _labels(self) -> Mapping[str, Mapping[int, Any]]:
        return self._definition.labels

    @cached_property
    def _kinds(self) -> dict[int, Any]:
        return {int(kind): kind for kind in self._definition.events}

    @property
    def _seat_names(self) -> list[str]:
        return [f"Seat {seat}" for seat in range(self.players)]

    @property
    def _side_names(self) -> list[str]:
        if len(self.teams) == self.players:
            return self._seat_names
        return [f"Team {side}" for side in range(len(self.teams))]

    def _read_events(self, log: Any, viewer: Viewer, names: Sequence[str] | None = None) -> list[Event]:
        """Rows of the compiled log as events, with only what the viewer may know."""
        events = []
        for number, rule, seat, *values in log.tolist():
            kind = self._kinds[number]
            carries, own = self._definition.events[kind], sees(viewer, seat)
            if carries.unseen and not own:
                continue
            details = {
                name: self._labels[name].get(value) if name in self._labels else value
                for name, value in zip(carries.fields, values, strict=False)
            } | ({} if own else dict.fromkeys(carries.secret))
            event = Event(word(kind), word(self._definition.Rule(rule)), None if seat < 0 else seat, details)
            events.append(event._told(self._definition.narrate(event, names or self._seat_names)))
        return events

    def _part(self, name: str) -> ModuleType | None:
        """One of the game's optional modules, such as "picture"."""
        package = self._definition.parts
        rooms = {"picture": "picture.table", "practice": "teaching.practice", "sandbox": "teaching.sandbox"}
        name = (rooms | {"frames": "analysis.frames", "charts": "analysis.questions"}).get(name, name)
        if package and importlib.util.find_spec(f"{package}.{name}"):
            return importlib.import_module(f"{package}.{name}")
        return None

"""A game under one set of options, as the rest of the package sees it. `Game` is its public face."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from pydantic_core import to_jsonable_python

from cardlab.basics.errors import BadValue, plain
from cardlab.basics.models import Setting, as_typed, settings
from cardlab.engine.compiling.fingerprint import own_fingerprint
from cardlab.engine.compiling.marks import can_compile
from cardlab.engine.compiling.plain import opened
from cardlab.engine.core import NOTHING, mistake
from cardlab.engine.definition import Definition
from cardlab.engine.events import Event, Viewer, sees, with_sentence, word
from cardlab.engine.house_rules.variants import base_of, tagged_name
from cardlab.engine.rules import are_built_in, completed
from cardlab.engine.state import Array, Layout, record

NEEDS_COMPILING = (
    "The thinking bot and the chances of winning are not in this file. They play thousands of games for every move, "
    "which is too slow in a web page."
)


class Revision(NamedTuple):
    """A user's own code in a game, as it was at one time. In a notebook, a constant or a helper may change under it."""

    house_rules: tuple[str, ...]  # their tagged names
    own_game: str  # a digest of its rules, unless it is built in


class Ruleset:
    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        self.rules = completed(definition.rules)
        self.built_in = are_built_in(base_of(definition).rules)
        self._loops: dict[tuple[Callable[..., Any], Revision], Callable[..., Any]] = {}

    def revision(self) -> Revision:
        own_game = "" if self.built_in else own_fingerprint(*vars(base_of(self.definition).rules).values())
        return Revision(tuple(map(tagged_name, self.definition.house_rules.values())), own_game)

    def require_revision(self, earlier: Revision) -> None:
        """A table or a run keeps to the rules that it began with."""
        if (now := self.revision()) != earlier:
            changed = [f"The house rule {each.partition('@')[0]}" for each in now[0] if each not in earlier[0]]
            raise BadValue(
                f"{[*changed, 'A rule of the game'][0]} has been changed since these cards were dealt. "
                "Put its code and constants back as they were, or deal or simulate again."
            )

    # Options

    @cached_property
    def settings(self) -> dict[str, Setting]:
        return settings(self.definition.Options)

    def options(self) -> dict[str, Any]:
        """Every option's value, as plain data of the caller's own."""
        return dict(to_jsonable_python({name: as_typed(value) for name, value in self.definition.options}))

    @cached_property
    def changes(self) -> dict[str, Any]:
        """The options that are not at their defaults."""
        return {name: value for name, value in self.options().items() if value != self.settings[name].default}

    # The state

    def _option_numbers(self) -> dict[str, Any]:
        """The options that a state can hold. A choice is its place among the choices, and None is 0."""
        numbers = {}
        for name, value in self.definition.options:
            setting = self.settings[name]
            if setting.kind in (bool, int, float) or (setting.kind is str and setting.choices):
                numbers[name] = setting.choices.index(value) if isinstance(value, str) else value or 0
        return numbers

    def _layout(self, options: Mapping[str, Any], moves: int) -> Layout:
        """The game's own fields, and then those that are derived. Room for moves doubles, so few options recompile."""
        own = self.rules.state
        derived = {
            "options": record({name: float if self.settings[name].kind is float else int for name in options}),
            "move_numbers": (np.int64, (2 ** moves.bit_length(),)),
        }
        fields = {name: own[name] for name in own.names or ()}
        return record(fields | {name: kind for name, kind in derived.items() if name not in fields})

    @cached_property
    def blank(self) -> Array:
        """An array of one state that holds the options and the deck, with nothing dealt yet."""
        definition, options = self.definition, self._option_numbers()
        moves = [] if base_of(definition).rules.legal else sorted(definition.moves)
        blank = np.zeros(1, self._layout(options, len(moves)))
        state, own = opened(blank), self.rules.state.names or ()
        state.move_numbers = moves + [NOTHING] * (len(state.move_numbers) - len(moves))
        core = state.core
        core.players, core.sides, core.max_moves = definition.players, len(self.teams), options["max_moves"]
        core.side[: definition.players], core.planted_card = definition.sides, NOTHING
        for name, number in options.items():
            if "options" not in own:
                setattr(state.options, name, number)
            if name in own:  # a layout may still list an option among its fixed fields
                setattr(state, name, number)
        definition.set_up(self.opened_for_definition(blank))
        return blank

    def opened_for_definition(self, state: Array) -> Any:
        """A user's `Definition` reads NumPy's own arrays, and may call NumPy's methods on a cell."""
        return opened(state, python_numbers=self.built_in)

    def compiled(self, loop: Callable[..., Any]) -> Any:
        """`loop` as machine code, with these rules as its first argument. The first call may take some seconds."""
        if not can_compile():
            raise BadValue(NEEDS_COMPILING)
        if (key := (loop, self.revision())) not in self._loops:
            from cardlab.engine.compiling.compiler import compiled  # Numba is slow to import, and a table needs none

            self._loops[key] = compiled(loop, self.definition.rules, self.definition.title)
        return self._loops[key]

    # Between numbers and words

    @cached_property
    def teams(self) -> list[list[int]]:
        sides = self.definition.sides
        return [[seat for seat, its in enumerate(sides) if its == side] for side in range(max(sides) + 1)]

    @cached_property
    def seat_names(self) -> list[str]:
        return [f"Seat {seat}" for seat in range(self.definition.players)]

    @cached_property
    def side_names(self) -> list[str]:
        if len(self.teams) == self.definition.players:
            return self.seat_names
        return [f"Team {side}" for side in range(len(self.teams))]

    @cached_property
    def step_names(self) -> dict[int, str]:
        mistakes = {
            mistake(seat, number): f"mistake {seat} {kind}"
            for number, kind in enumerate(self.definition.mistakes)
            for seat in range(self.definition.players)
        }
        return {**self.definition.moves, **mistakes}

    @cached_property
    def _step_numbers(self) -> dict[str, int]:
        names = self.step_names.items()
        return {plain(name): step for step, name in names} | {name: step for step, name in names}

    def step_number(self, typed: object) -> int | None:
        """The step that a person meant, forgiving case and spacing."""
        if not isinstance(typed, str):
            return None
        return self._step_numbers.get(typed if typed in self._step_numbers else plain(typed))

    @cached_property
    def labels(self) -> Mapping[str, Mapping[int, Any]]:
        return self.definition.labels

    @cached_property
    def _kinds(self) -> dict[int, Any]:
        return {int(kind): kind for kind in self.definition.events}

    def read_events(self, log: Array, viewer: Viewer, names: Sequence[str] | None = None) -> list[Event]:
        """Rows of `core.events` as events, with only what the viewer may know."""
        events = []
        for number, rule, seat, *values in log.tolist():
            kind = self._kinds[number]
            carries, own = self.definition.events[kind], sees(viewer, seat)
            if carries.unseen and not own:
                continue
            details = {
                name: self.labels[name].get(value) if name in self.labels else value
                for name, value in zip(carries.fields, values, strict=False)
            }
            if not own:
                details |= dict.fromkeys(carries.secret)
            event = Event(word(kind), word(self.definition.Rule(rule)), None if seat < 0 else seat, details)
            events.append(with_sentence(event, self.definition.narrate(event, names or self.seat_names)))
        return events

"""`Game`: one game under one set of options and house rules."""

from __future__ import annotations

import os
import pickle
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
from pydantic_core import to_jsonable_python

from cardlab.basics.errors import BadKey, BadValue, CardlabError, look_up, plain, unknown
from cardlab.basics.validation import Setting, as_typed, proper_names, settings, validate
from cardlab.engine.compiling.fingerprint import own_fingerprint
from cardlab.engine.compiling.marks import can_compile
from cardlab.engine.core import MAX_SEATS, NOTHING, OWN_MOVES, mistake
from cardlab.engine.definition import HOUSE, Definition
from cardlab.engine.events import Event, Viewer, sees, with_sentence, word
from cardlab.engine.house_rules import HouseRule, house_rules_meant, name_of, tagged_name
from cardlab.engine.options import seed_of
from cardlab.engine.registry import by_value
from cardlab.engine.rules import Rules, are_built_in, completed
from cardlab.engine.state import Array, opened, record
from cardlab.engine.table import Table
from cardlab.engine.variant import with_house_rules

HOUSE_RULES = "house_rules"  # beside the options, in `load` and in files
NEEDS_COMPILING = (
    "The thinking bot and the chances of winning are not in this file. They play thousands of games for every move, "
    "which is too slow in a web page."
)


@dataclass(frozen=True)
class Clause:
    """One rule of a rulebook, in words. Its `source` is "printed", "ruling", "stand-in" or "house rule"."""

    name: str
    text: str
    source: str
    changed: bool  # by an option that is not at its default

    def __str__(self) -> str:
        return self.text


class _Rulebook(dict[str, Clause]):
    def __missing__(self, name: str) -> Clause:
        raise BadKey(unknown("rule", name, self))


class Revision(NamedTuple):
    """A user's own code in a game, as it was at one time. In a notebook, a constant or a helper may change under it."""

    house_rules: tuple[str, ...]  # their tagged names
    own_game: str  # a digest of its rules, unless it is built in


# Games that differ only in their options share these. To find one anew takes a digest of all its rules.
_loops: dict[tuple[Callable[..., Any], Rules, Revision], Callable[..., Any]] = {}


class ReadDeck(list[Any]):
    """The rows of a deck that has been read once: a game's, a save's or a run's.

    They stand as they are, so that a stored game plays as it did. Any other list is read as a user's file is.
    """


def _popped(options: dict[str, Any], key: str, default: Any = None) -> Any:
    return next((options.pop(name) for name in list(options) if plain(name) == plain(key)), default)


def with_read_deck(options: Mapping[str, Any]) -> dict[str, Any]:
    """The same options, with a deck among them marked as read."""
    return {
        name: ReadDeck(value) if plain(name) == "deck" and isinstance(value, list) else value
        for name, value in options.items()
    }


def _without_preset(definition: type[Definition], options: Mapping[str, Any]) -> dict[str, Any]:
    """The options under their proper names, with a `preset` among them spelt out."""
    rest = dict(options)
    preset = _popped(rest, "preset")
    chosen = {} if preset is None else look_up(f"{definition.title} preset", preset, definition.presets)
    return {**chosen, **proper_names(definition.Options, rest, "option")}


class Game:
    """A game with its options, made by `cardlab.load`. It never changes: `replace` and `with_rules` make another.

    Read `name`, `title`, `players`, `teams`, `options`, `rules` and `deck`, which `save_deck` writes out. `deal` and
    `position` give a `Table`. Its other members are the engine's, and may change.
    """

    def __init__(self, base: type[Definition], options: Mapping[str, Any]) -> None:
        options = dict(options)
        self.base = base  # the game without its house rules
        self.house_rules = house_rules_meant(base, _popped(options, HOUSE_RULES))
        kind = with_house_rules(base, self.house_rules)  # type: ignore[arg-type]
        self.definition = kind(validate(base.Options, _without_preset(base, options)))
        if any(each.moves for each in self.house_rules):
            self.step_names  # noqa: B018 (a move's name that is taken is refused now, and not at a table)
        self.functions = completed(kind.rules)  # those that play it
        self.for_points = self.functions.for_points
        self.built_in = are_built_in(base.rules)

    # What it is

    @property
    def name(self) -> str:
        """What `load` knows it by."""
        return self.base.name

    @property
    def title(self) -> str:
        """What people call it."""
        return self.base.title

    @property
    def players(self) -> int:
        """The number of seats."""
        return self.definition.players

    @property
    def teams(self) -> list[list[int]]:
        """The seats of each side. Without partners, each seat is a side."""
        sides = self.definition.sides
        return [[seat for seat, side in enumerate(sides) if side == team] for team in range(max(sides) + 1)]

    @property
    def options(self) -> dict[str, Any]:
        """Every option's value, as plain data."""
        return dict(to_jsonable_python({name: as_typed(value) for name, value in self.definition.options}))

    @cached_property
    def settings(self) -> dict[str, Setting]:
        """Each option's label, range and default."""
        return settings(self.base.Options)

    @cached_property
    def changes(self) -> dict[str, Any]:
        """The options that are not at their defaults."""
        changes = {name: value for name, value in self.options.items() if value != self.settings[name].default}
        return with_read_deck(changes)

    @property
    def rules(self) -> Mapping[str, Clause]:
        """Each rule by name, as it reads under these options."""
        changed = {rule for name in self.changes for rule in self.settings[name].rules}
        clauses = [
            Clause(word(rule), text, source, word(rule) in changed or source == HOUSE)
            for rule, (source, text) in self.definition.rulebook().items()
        ]
        return MappingProxyType(_Rulebook({clause.name: clause for clause in clauses}))

    @property
    def added_rules(self) -> list[str]:
        """The sentences of its house rules."""
        return [rule.text for rule in self.rules.values() if rule.source == HOUSE]

    @property
    def deck(self) -> list[dict[str, Any]]:
        """The deck as the rows of its file. Edit them, and pass them back as `deck=`."""
        return [dict(row) for row in self.definition.deck]

    def save_deck(self, path: str | os.PathLike[str]) -> None:
        """Write the deck as a CSV file, to edit in a spreadsheet. Another deck of that name is kept beside it."""
        from cardlab.files.reading import as_path
        from cardlab.files.sheets import write_rows

        if not self.deck:
            raise BadValue(f"{self.title} has no deck file.")
        if (file := as_path(path)).suffix.lower() not in (".csv", ".txt", ""):
            raise BadValue(f"A deck is written as CSV. Did you mean {file.with_suffix('.csv').name!r}?")
        write_rows(path, self.deck)

    def recipe(self, revision: Revision | None = None, *, in_full: bool = True) -> dict[str, Any]:
        """What `load` needs to make the same game, as plain data: with every option, or only the changes that count."""
        names = list((revision or self.revision()).house_rules)
        idle = self.definition.options.overridden()
        changes = {name: value for name, value in self.changes.items() if name not in idle}
        return (self.options | self.changes if in_full else changes) | ({HOUSE_RULES: names} if names else {})

    # Other games

    def replace(self, **options: Any) -> Game:
        """The same game with some options changed."""
        return require_effect(self.adjusted(options), options, self.changes)

    def adjusted(self, options: Mapping[str, Any]) -> Game:
        """`replace`, where an option that has no effect does no harm: in one of many versions, or in a lesson."""
        options = dict(options)
        house_rules = {HOUSE_RULES: _popped(options, HOUSE_RULES, self.house_rules)}
        return Game(self.base, self.changes | _without_preset(self.base, options) | house_rules)

    def with_rules(self, *house_rules: type[HouseRule] | str) -> Game:
        """The same game with house rules added. Each is a `HouseRule`, or the name of one that is registered."""
        # A cell that is run again replaces its rule.
        by_name = {name_of(each): each for each in (*self.house_rules, *house_rules_meant(self.base, house_rules))}
        return self.replace(house_rules=list(by_name.values()))

    def printed(self, *kept: str) -> Game:
        """The same game with no house rule and every option at its default, but for those that are `kept`."""
        return Game(self.base, {name: value for name, value in self.changes.items() if name in kept})

    def at_each_size(self) -> dict[int, Game]:
        """The same game for each number of players that its options and its deck allow."""
        found = {}
        for players in range(1, MAX_SEATS + 1):
            with suppress(CardlabError):
                found[players] = self if players == self.players else self.adjusted({"players": players})
        return found

    # Tables

    def deal(self, seed: int | None = None) -> Table:
        """Deal a game. The same seed gives the same cards; with none, chance picks one."""
        return Table(self, secrets.randbelow(2**31) if seed is None else seed_of(seed))

    def position(self, *, seed: int = 0, **keys: Any) -> Table:
        """Set out a position. The seed shuffles the cards that it does not name."""
        return self.start(seed, keys)

    def start(self, seed: int, keys: Mapping[str, Any] | None) -> Table:
        """A position if there are keys, which may come from a file and be anything; or else a deal."""
        if keys is None:
            return self.deal(seed)
        if self.definition.Position is None:
            raise BadValue(f"{self.title} has no positions: deal it instead.")
        return Table(self, seed_of(seed), validate(self.definition.Position, keys, "position key"))

    # Its state and its code

    def _option_numbers(self) -> dict[str, Any]:
        """The options that a state can hold. A choice is its place among the choices, and None is 0."""
        numbers = {}
        for name, value in self.definition.options:
            setting = self.settings[name]
            if setting.kind in (bool, int, float) or (setting.kind is str and setting.choices):
                numbers[name] = setting.choices.index(value) if isinstance(value, str) else value or 0
        return numbers

    @cached_property
    def blank(self) -> Array:
        """An array of one state that holds the options and the deck, with nothing dealt yet."""
        options, own = self._option_numbers(), self.functions.state
        moves = [] if self.base.rules.legal else sorted(move for move in self.definition.moves if move < OWN_MOVES)
        derived = {
            "options": record({name: float if self.settings[name].kind is float else int for name in options}),
            "move_numbers": (np.int64, (2 ** len(moves).bit_length(),)),  # room doubles, so few options recompile
        }
        blank = np.zeros(1, record({name: own[name] for name in own.names or ()} | derived))
        state = opened(blank)
        state.move_numbers = moves + [NOTHING] * (len(state.move_numbers) - len(moves))
        core = state.core
        core.players, core.sides, core.max_moves = self.players, len(self.teams), options["max_moves"]
        core.side[: self.players], core.planted_card = self.definition.sides, NOTHING
        for name, number in options.items():
            setattr(state.options, name, number)
        self.definition.set_up(state)
        for name in own.names[: own.names.index("changes_start")] if own.names else ():
            if options.get(name) and not blank[name].any():
                raise BadValue(f"Nothing fills the state's fixed field {name!r}. Read state.options.{name} instead.")
        return blank

    def revision(self) -> Revision:
        """The user's own code in it, as that is now."""
        own_game = "" if self.built_in else own_fingerprint(*vars(self.base.rules).values())
        return Revision(tuple(map(tagged_name, self.house_rules)), own_game)

    def require_revision(self, earlier: Revision) -> None:
        """A table or a run keeps to the rules that it began with."""
        if (now := self.revision()) != earlier:
            changed = [name.partition("@")[0] for name in now.house_rules if name not in earlier.house_rules]
            raise BadValue(
                f"{f'The house rule {changed[0]}' if changed else 'A rule of the game'} has been changed since these "
                "cards were dealt. Put its code and constants back as they were, or deal or simulate again."
            )

    def compile(self, loop: Callable[..., Any], revision: Revision) -> Any:
        """`loop` as machine code, with these rules as its first argument. The first call may take some seconds."""
        if (key := (loop, self.definition.rules, revision)) not in _loops:
            if not can_compile():
                raise BadValue(NEEDS_COMPILING)
            from cardlab.engine.compiling.compiler import compiled  # Numba is slow to import, and a table needs none

            self.require_revision(revision)
            _loops[key] = compiled(loop, self.definition.rules, self.title)
        return _loops[key]

    # Between numbers and words

    @cached_property
    def seat_names(self) -> list[str]:
        """What the API's sentences call each seat."""
        return [f"Seat {seat}" for seat in range(self.players)]

    @property
    def side_noun(self) -> str:
        """What people call a side."""
        return "team" if len(self.teams) < self.players else "player"

    @cached_property
    def side_names(self) -> list[str]:
        """What frames call each side."""
        return [f"Team {side}" for side in range(len(self.teams))] if self.side_noun == "team" else self.seat_names

    @cached_property
    def step_names(self) -> dict[int, str]:
        """Every move and mistake, by number."""
        mistakes = {
            mistake(seat, number): f"mistake {seat} {kind}"
            for number, kind in enumerate(self.base.mistakes)
            for seat in range(self.players)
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
        """For an event's field that holds a code, what each code means."""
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

    # As a value

    def __eq__(self, other: object) -> bool:
        def identity(game: Game) -> object:
            return game.name, game.changes, game.house_rules

        return isinstance(other, Game) and identity(self) == identity(other)

    def __hash__(self) -> int:
        return hash(repr(self))

    def __reduce__(self) -> tuple[Any, ...]:
        if self.built_in and not self.house_rules:
            return Game, (self.base, self.changes)
        return _unpickled, (by_value([self.base, *self.house_rules]), self.changes)

    def __repr__(self) -> str:
        changes = [f"{name}={'...' if name == 'deck' else repr(value)}" for name, value in self.changes.items()]
        loading = f"cardlab.load({', '.join([repr(self.name), *changes])})"
        names = [each.__name__ if name_of(each) == each.__name__ else repr(name_of(each)) for each in self.house_rules]
        return f"{loading}.with_rules({', '.join(names)})" if names else loading


def _unpickled(classes: bytes, options: Mapping[str, Any]) -> Game:
    base, *house_rules = pickle.loads(classes)
    return Game(base, {**options, HOUSE_RULES: house_rules})


def refuse_overridden(options: Iterable[str], games: Sequence[Game]) -> None:
    """Each of these options must have an effect in one of the games."""
    causes = [game.definition.options.overridden() for game in games]
    for name in options:
        if all(name in each for each in causes):
            raise BadValue(f"The option {name} would have no effect, because {causes[0][name]}.")


def require_effect(game: Game, given: Mapping[str, Any], before: Mapping[str, Any]) -> Game:
    """Refuse a change that another option overrides. A whole set of options, as a file holds it, is taken as it is."""
    if not given.keys() >= game.settings.keys():
        named = set(map(plain, given))
        changed = [name for name, value in game.changes.items() if plain(name) in named and value != before.get(name)]
        refuse_overridden(changed, [game])
    return game

"""`Table`: a game in progress."""

from __future__ import annotations

import copy
import os
from collections.abc import Callable
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np

from cardlab.basics.english import in_words
from cardlab.basics.errors import BadValue, IllegalMove, Refusal, look_up, plain
from cardlab.basics.validation import Model, whole
from cardlab.engine import steps
from cardlab.engine.bits import members
from cardlab.engine.core import MAX_SEATS, NOTHING, Core, Outcome, is_mistake, mistake, mistake_parts, next_round
from cardlab.engine.definition import View
from cardlab.engine.events import ALL_UP, Event, Step, Viewer, word
from cardlab.engine.house_rules import blaming
from cardlab.engine.rules import SEATS_COME_FROM
from cardlab.engine.state import Array, opened, place_of

if TYPE_CHECKING:
    from cardlab.engine.game import Game

T = TypeVar("T")

CHECKPOINT_EVERY = 16  # steps, so that going back never plays more than this many again
PERSON = "person"


class Seating(Model):
    """Who sits at a table. No rule reads it, but a saved game keeps it."""

    seats: list[str]  # PERSON, or a bot's name
    names: list[str | None]  # None for the usual name
    strict: bool = False


class Taken(NamedTuple):
    """A step that was taken, with its events as rows of numbers."""

    step: int
    seat: int
    log: Array


class Table:
    """A game in progress, made by `game.deal`, `game.position` or `cardlab.restore`.

    Read `game`, `to_move`, `legal_moves`, `view`, `why_not`, `history` and `snapshot`, and at the end `is_over`,
    `outcome`, `winners` and `scores`. Act with `play`, `mistake`, `undo` and `save`. Its other members are the
    engine's: they work in numbers, check nothing, and may change.
    """

    def __init__(
        self, game: Game, seed: int, position: Model | None = None,
        *, planted: tuple[int, int] = (NOTHING, 0), compiled: bool = False,
    ) -> None:  # fmt: skip
        self.game, self.seed, self.position, self.revision = game, seed, position, game.revision()
        self.compiled = compiled  # otherwise the rules run as plain Python
        self._hold(game.blank.copy())
        self.core.seed, self.core.logging = seed, True
        self.core.planted_card, self.core.planted_seat = planted
        if position is None:
            self.call(steps.deal)
        else:
            next_round(self.core)
            game.definition.place(self.state, position)
            self.call(steps.list_moves)
        self.opening = self._log()
        self.taken: list[Taken] = []
        self.seating: Seating | None = None  # who last sat here
        self.restored = False  # from a saved game, so that a widget seats them again
        self._redealt = False
        self._checkpoints = [self._changing.copy()]

    def _hold(self, array: Array) -> None:
        self.array, self.state = array, opened(array)
        self.core: Core = self.state.core
        first, last = place_of(array.dtype, "changes_start"), place_of(array.dtype, "core", "events")
        self._changing = array.view(np.int64)[first:last]

    # How things stand

    @property
    def to_move(self) -> int | None:
        """The seat whose decision it is, from 0; None once the game is over."""
        return None if self.is_over else self.core.to_move

    @property
    def legal_moves(self) -> list[str]:
        """The moves that the seat to move may make."""
        return [self.game.step_names[move] for move in self.legal]

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.core.outcome != Outcome.LIVE

    @property
    def outcome(self) -> str | None:
        """One of "won", "drawn" or "capped"; None while the game goes on."""
        return word(Outcome(self.core.outcome)) if self.is_over else None

    @property
    def winners(self) -> list[int]:
        """The seats that won."""
        return [seat for seat in members(self.core.winners) if seat < self.core.players]

    @property
    def scores(self) -> list[int]:
        """Each seat's score. Partners have the same one."""
        return self.core.scores[: self.core.players].tolist()

    @property
    def history(self) -> list[Step]:
        """Every step so far. Like `snapshot`, it hides nothing."""
        game = self.game
        return [
            Step(seat, game.step_names[step], tuple(game.read_events(log, ALL_UP))) for step, seat, log in self.taken
        ]

    def view(self, seat: int | None) -> View:
        """What a seat knows, as plain data. With None, what an onlooker knows."""
        return self.seen_by(None if seat is None else seat_in(self.game, seat))

    def seen_by(self, viewer: Viewer) -> View:
        """`view`, for any viewer."""
        over = self.is_over
        return {
            "seat": None if viewer == ALL_UP else viewer,
            "to_move": None if over else self.core.to_move,
            "round": self.core.round,
            **self.game.definition.view(self.state, viewer),
            "scores": self.scores,
            "outcome": self.outcome if over else None,
            "winners": self.winners if over else [],
        }

    def snapshot(self) -> dict[str, Any]:
        """The position, in the keys of `game.position`, with hidden cards too."""
        return self.game.definition.snapshot(self.state)

    # Playing, in words

    def why_not(self, move: str) -> Refusal | None:
        """None if the move is legal, or else the rule that forbids it and a sentence."""
        if self.is_over:
            return Refusal("game-over", "The game is over, so nobody can move.")
        number = self.game.step_number(move)
        if number is None or is_mistake(number):
            return Refusal("notation", self._no_such_move(move))
        if number in self.legal:
            return None
        definition = self.game.definition
        rule = definition.Rule(self.call(steps.forbidding, number))
        return Refusal(word(rule), definition.refusal(self.view(self.to_move), self.game.step_names[number], rule))

    def play(self, move: str) -> list[Event]:
        """Make a move and return its events as the mover sees them, or raise `IllegalMove`."""
        taken = self.take(self.legal_number(move))
        return self.game.read_events(taken.log, taken.seat)

    def mistake(self, seat: int, kind: str) -> list[Event]:
        """Record a seat's mistake, and apply the game's penalty for it."""
        kinds = {name: number for number, name in enumerate(self.game.definition.mistakes)}
        if not kinds:
            raise BadValue(f"{self.game.title} has no penalties for mistakes.")
        step = mistake(seat_in(self.game, seat), look_up("kind of mistake", kind, kinds))
        if self.is_over:
            raise IllegalMove(Refusal("game-over", "The game is over, so there are no more penalties."))
        return self.game.read_events(self.take(step).log, seat)

    def undo(self) -> None:
        """Take back the last step."""
        if not self.taken:
            raise BadValue("There is nothing to undo: no move has been made.")
        self.rewind(len(self.taken) - 1)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game to a file for `cardlab.restore`. A failed write leaves the old file."""
        from cardlab.files.saves import save

        save(self, path)

    def _no_such_move(self, move: object) -> str:
        typed = str(move)[:60]
        legal = {plain(name): name for name in self.legal_moves}
        known = {plain(name): name for name in self.game.definition.moves.values()}
        close = get_close_matches(plain(typed), legal, 1, 0.8) or get_close_matches(plain(typed), known, 1, 0.8)
        sentence = f"There is no move {typed!r} in {self.game.title}."
        if close:
            return f"{sentence} Did you mean {known[close[0]]!r}?"
        shown = ", ".join(self.legal_moves[:8]) + (", …" if len(legal) > 8 else ".")
        return f"{sentence} The legal moves are: {shown}"

    # Playing, in numbers

    @property
    def legal(self) -> list[int]:
        """The numbers of the legal moves."""
        return [] if self.is_over else self.core.legal[: self.core.n_legal].tolist()

    @property
    def steps(self) -> list[int]:
        """The numbers of the steps so far."""
        return [taken.step for taken in self.taken]

    def legal_number(self, move: str) -> int:
        """The number of a legal move. Any other raises `IllegalMove`."""
        if refusal := self.why_not(move):
            raise IllegalMove(refusal)
        number = self.game.step_number(move)
        assert number is not None
        return number

    def call(self, function: Callable[..., T], *arguments: int) -> T:
        """Call one of `engine.steps` on this state. If a rule fails half-way, the state is left as it was."""
        before = self._changing.copy()
        try:
            with blaming(self.game, self.array):
                if self.compiled:
                    return self.game.compile(function, self.revision)(self.array[0], *arguments)  # type: ignore[no-any-return]
                return function(self.game.functions, self.state, *arguments)
        except BaseException:
            self._changing[:] = before
            raise

    def _log(self) -> Array:
        log: Array = self.array["core"]["events"][0, : self.core.n_events].copy()
        return log

    def take(self, step: int) -> Taken:
        """Take a step, which the caller knows to be a legal move or a mistake."""
        self.game.require_revision(self.revision)
        seat = mistake_parts(step)[1] if is_mistake(step) else self.core.to_move
        self.call(steps.advance, step)
        self.taken.append(Taken(step, seat, self._log()))
        if len(self.taken) % CHECKPOINT_EVERY == 0:
            self._checkpoints.append(self._changing.copy())
        return self.taken[-1]

    def rewind(self, count: int) -> None:
        """Go back to just after the first `count` steps."""
        self.game.require_revision(self.revision)
        del self.taken[count:]
        checkpoint = len(self.taken) // CHECKPOINT_EVERY
        del self._checkpoints[checkpoint + 1 :]
        self._changing[:] = self._checkpoints[checkpoint]
        for taken in self.taken[checkpoint * CHECKPOINT_EVERY :]:
            self.call(steps.advance, taken.step)

    # Copies

    def at(self, count: int) -> Table:
        """A copy, as it was after the first `count` steps."""
        twin = copy.copy(self)
        twin.rewind(count)
        return twin

    def redealt(self, seat: int, seed: int) -> Table:
        """A copy with no past, in which all that a seat cannot see is dealt anew."""
        twin = copy.copy(self)
        twin.call(steps.hide, seat, seed)
        twin.call(steps.list_moves)
        Table._forget_past(twin, seed)
        return twin

    def _forget_past(self, seed: int) -> None:
        self.seed, self.position, self._redealt, self.core.logging = seed, None, True, True
        self.opening, self.taken, self._checkpoints = self.opening[:0], [], [self._changing.copy()]

    def origin(self) -> tuple[int, dict[str, Any] | None]:
        """The seed and the position keys from which its steps give this game again."""
        if self._redealt:
            raise BadValue("A re-dealt table has no start to play again from, so it cannot be saved.")
        return self.seed, None if self.position is None else self.position.model_dump(mode="json", exclude_unset=True)

    def __copy__(self) -> Table:
        twin = object.__new__(Table)
        vars(twin).update(vars(self), taken=list(self.taken), _checkpoints=list(self._checkpoints))
        Table._hold(twin, self.array.copy())
        return twin

    def __deepcopy__(self, memo: Any) -> Table:
        return copy.copy(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return _played_again, (self.game, *self.origin(), self.steps)

    # Showing it

    def __repr__(self) -> str:
        view = self.view(self.to_move)
        shown = {key: value for key, value in view.items() if key != "seat" and value not in (None, [], {})}
        title = self.game.title + ("" if self.is_over else f", as seat {self.to_move} sees it")
        lines = [f"  {key.replace('_', ' ')}: {in_words(value)}" for key, value in shown.items()]
        return "\n".join([title, *lines, f"  legal moves: {in_words(self.legal_moves) or 'none'}"])

    def _repr_html_(self) -> str:
        from cardlab.drawing.page import still  # drawing is loaded only by those who draw

        return still(self)


def seat_in(game: Game, seat: object) -> int:
    """An argument as one of a game's seats."""
    if not game.built_in and "players" not in game.settings and seat in range(game.players, MAX_SEATS):
        raise BadValue(f"{game.title} has no seat {seat}. {SEATS_COME_FROM}")
    return whole("The seat", seat, 0, game.players - 1)


def _played_again(game: Game, seed: int, position: dict[str, Any] | None, steps: list[int]) -> Table:
    table = game.start(seed, position)
    for step in steps:
        table.take(step)
    return table

"""`Table`: a game in progress. Words in, words out, and legality always checked."""

import copy
import os
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from cardlab.basics.english import in_words
from cardlab.engine.compiled import State
from cardlab.engine.core import NOTHING, Outcome, mistake, mistake_parts, next_round
from cardlab.engine.definition import View
from cardlab.engine.errors import BadValue, IllegalMove, Refusal, look_up, plain
from cardlab.engine.events import ALL_UP, Event, Step, Viewer, word
from cardlab.engine.options import Model, whole

if TYPE_CHECKING:
    from cardlab.engine.game import Game


class Taken(NamedTuple):
    """A step as the compiled rules know it."""

    step: int
    seat: int
    log: Any


class Table:
    """A game in progress, made by `game.deal`, `game.position` or `cardlab.restore`."""

    def __init__(
        self, game: "Game", seed: int, position: Model | None = None, planted: tuple[int, int] = (NOTHING, 0)
    ) -> None:
        self._game, self._seed, self._position = game, seed, position
        self._hold(game._blank.copy())
        self._core.seed, self._core.logging = seed, True
        self._core.planted_card, self._core.planted_seat = planted
        if position is None:
            game._kernel.deal(self._record)
        else:
            next_round(self._core)
            game._definition.place(self._state, position)
        if not self.is_over:
            game._kernel.list_moves(self._record)
        self._opening = self._log()
        self._start = self._array.copy()
        self._taken: list[Taken] = []

    @property
    def game(self) -> "Game":
        return self._game

    @property
    def to_move(self) -> int | None:
        """The seat whose decision it is, from 0; None once the game is over."""
        return None if self.is_over else int(self._core.to_move)

    @property
    def legal_moves(self) -> list[str]:
        return [self._game._step_names[move] for move in self._legal]

    @property
    def is_over(self) -> bool:
        return bool(self._core.outcome != Outcome.LIVE)

    @property
    def outcome(self) -> str | None:
        """One of "won", "drawn" or "capped"; None while the game goes on."""
        return word(Outcome(self._core.outcome)) if self.is_over else None

    @property
    def winners(self) -> list[int]:
        return [seat for seat in range(self._game.players) if self._core.winners >> seat & 1]

    @property
    def scores(self) -> list[int]:
        """Each seat's score. Partners have the same one."""
        return list(self._core.scores[: self._game.players].tolist())

    @property
    def history(self) -> list[Step]:
        """Every step so far. Like `snapshot`, it hides nothing."""
        game = self._game
        return [
            Step(seat, game._step_names[step], tuple(game._read_events(log, ALL_UP))) for step, seat, log in self._taken
        ]

    def why_not(self, move: str) -> Refusal | None:
        """None if the move is legal, or else the rule that forbids it and a sentence."""
        if self.is_over:
            return Refusal("game-over", "The game is over, so nobody can move.")
        number = self._number(move)
        if number is None or number < 0:
            return Refusal("notation", self._no_such_move(move))
        if number in self._legal:
            return None
        definition = self._game._definition
        rule = definition.Rule(self._forbidding([number])[0])
        sentence = definition.refusal(self._view(self.to_move), self._game._step_names[number], rule)
        return Refusal(word(rule), sentence)

    def play(self, move: str) -> list[Event]:
        """Make a move and return its events as the mover sees them, or raise `IllegalMove`."""
        taken = self._take(self._checked(move))
        return self._game._read_events(taken.log, taken.seat)

    def mistake(self, seat: int, kind: str) -> list[Event]:
        """Record a seat's mistake, and apply the game's penalty for it."""
        kinds = {name: number for number, name in enumerate(self._game._definition.mistakes)}
        if not kinds:
            raise BadValue(f"{self._game.title} has no penalties for mistakes.")
        step = mistake(self._seat(seat), look_up("kind of mistake", kind, kinds))
        if self.is_over:
            raise IllegalMove(Refusal("game-over", "The game is over, so there are no more penalties."))
        return self._game._read_events(self._take(step).log, seat)

    def undo(self) -> None:
        """Take back the last step."""
        if not self._taken:
            raise BadValue("There is nothing to undo: no move has been made.")
        self._rewind(len(self._taken) - 1)

    def view(self, seat: int | None) -> View:
        """What a seat knows, as plain data. With None, what an onlooker knows."""
        return self._view(None if seat is None else self._seat(seat))

    def snapshot(self) -> dict[str, Any]:
        """The position, in the keys of `game.position`, with hidden cards too."""
        return self._game._definition.snapshot(self._state)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game to a file for `cardlab.restore`. A failed write leaves the old file."""
        from cardlab.files.saves import save

        save(self, path)

    def __repr__(self) -> str:
        view = self._view(self.to_move)
        shown = {key: value for key, value in view.items() if key != "seat" and value not in (None, [], {})}
        title = self._game.title + ("" if self.is_over else f", as seat {self.to_move} sees it")
        lines = [f"  {key.replace('_', ' ')}: {in_words(value)}" for key, value in shown.items()]
        return "\n".join([title, *lines, f"  legal moves: {in_words(self.legal_moves) or 'none'}"])

    def _repr_html_(self) -> str:
        from cardlab.drawing.page import still  # drawing is loaded only by those who draw

        return still(self)

    def __copy__(self) -> "Table":
        twin = object.__new__(Table)
        vars(twin).update(vars(self), _taken=list(self._taken))
        twin._hold(self._array.copy())
        return twin

    def __deepcopy__(self, memo: Any) -> "Table":
        return copy.copy(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self._game, self._seed, self._position, self._steps)

    # For the rest of the package

    def _hold(self, array: Any) -> None:
        self._array, self._record = array, array[0]
        self._state = State(self._record)
        self._core = self._state.core

    @property
    def _legal(self) -> list[int]:
        return [] if self.is_over else list(self._core.legal[: self._core.n_legal].tolist())

    @property
    def _steps(self) -> list[int]:
        return [taken.step for taken in self._taken]

    def _seat(self, seat: Any) -> int:
        return whole("The seat", seat, 0, self._game.players - 1)

    def _number(self, step: object) -> int | None:
        numbers = self._game._step_numbers
        return numbers.get(step, numbers.get(plain(step))) if isinstance(step, str) else None

    def _forbidding(self, moves: list[int]) -> list[int]:
        """The number of the rule that forbids each move, or 0."""
        found = np.array(moves, np.int64)
        self._game._kernel.judge(self._record, found)
        return list(found.tolist())

    def _checked(self, move: str) -> int:
        number = self._number(move)
        if number is not None and number in self._legal:
            return number
        refusal = self.why_not(move)
        assert refusal is not None
        raise IllegalMove(refusal)

    def _no_such_move(self, move: object) -> str:
        typed = str(move)[:60]
        legal = {plain(name): name for name in self.legal_moves}
        known = {plain(name): name for name in self._game._definition.moves.values()}
        nearest = (
            get_close_matches(plain(typed), legal, 1, 0.8)
            or get_close_matches(plain(typed), known, 1, 0.7)
            or get_close_matches(plain(typed), legal, 1, 0)
        )
        return f"There is no move {typed!r} in {self._game.title}. Did you mean {known[nearest[0]]!r}?"

    def _log(self) -> Any:
        return self._core.events[: self._core.n_events].copy()

    def _take(self, step: int) -> Taken:
        """Take a step that is known to be allowed."""
        seat = self._core.to_move if step >= 0 else mistake_parts(step)[1]
        self._game._kernel.advance(self._record, step)
        self._taken.append(Taken(step, seat, self._log()))
        return self._taken[-1]

    def _rewind(self, steps: int) -> None:
        """Go back to just after the first `steps` steps."""
        del self._taken[steps:]
        self._array[:] = self._start
        for taken in self._taken:
            self._game._kernel.advance(self._record, taken.step)

    def _at(self, steps: int) -> "Table":
        """A copy of the table as it was after the first `steps` steps."""
        twin = copy.copy(self)
        twin._rewind(steps)
        return twin

    def _view(self, viewer: Viewer) -> View:
        return {
            "seat": None if viewer == ALL_UP else viewer,
            "to_move": self.to_move,
            "round": self._core.round,
            **self._game._definition.view(self._state, viewer),
            "scores": self.scores,
            "outcome": self.outcome,
            "winners": self.winners,
        }


def _replayed(game: "Game", seed: int, position: Model | None, steps: list[int]) -> Table:
    table = Table(game, seed, position)
    for step in steps:
        table._take(step)
    return table

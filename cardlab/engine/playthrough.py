"""A game in progress, in numbers, as the rest of the package sees it. `Table` is its public face."""

import copy
from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np

from cardlab.basics.models import Model
from cardlab.engine import steps
from cardlab.engine.bits import members
from cardlab.engine.compiling.plain import opened
from cardlab.engine.core import NOTHING, Core, Outcome, is_mistake, mistake_parts, next_round
from cardlab.engine.definition import View
from cardlab.engine.events import ALL_UP, Viewer, word
from cardlab.engine.house_rules.blame import blaming
from cardlab.engine.ruleset import Ruleset
from cardlab.engine.seating import Seating
from cardlab.engine.state import Array, place_of

T = TypeVar("T")

CHECKPOINT_EVERY = 16  # steps, so that going back never plays more than this many again


class Taken(NamedTuple):
    """A step that was taken, with its events as rows of numbers."""

    step: int
    seat: int
    log: Array


class Playthrough:
    """It trusts its callers to take only steps that are allowed. The rules run as plain Python, unless `compiled`."""

    def __init__(
        self, ruleset: Ruleset, seed: int, position: Model | None = None,
        *, planted: tuple[int, int] = (NOTHING, 0), compiled: bool = False,
    ) -> None:  # fmt: skip
        self.ruleset, self.seed, self.position, self.planted, self.compiled = ruleset, seed, position, planted, compiled
        self.revision = ruleset.revision()
        self._hold(ruleset.blank.copy())
        self.core.seed, self.core.logging = seed, True
        self.core.planted_card, self.core.planted_seat = planted
        if position is None:
            self.run(steps.deal)
        else:
            next_round(self.core)
            ruleset.definition.place(self.state, position)
            self.run(steps.list_moves)
        self.opening = self._log()
        self.taken: list[Taken] = []
        self.seating: Seating | None = None  # who last sat here
        self.imagined = False  # see `forget`
        self.restored = False  # from a saved game, so that a new table seats them again
        self._checkpoints = [self._changing.copy()]

    def _hold(self, array: Array) -> None:
        self.array = array
        self.state = self.ruleset.opened_for_definition(array)
        self._state_for_rules = self.state if self.ruleset.built_in else opened(array)
        self.core: Core = self._state_for_rules.core
        first, last = place_of(array.dtype, "changes_start"), place_of(array.dtype, "core", "events")
        self._changing = array.view(np.int64)[first:last]

    def run(self, step: Callable[..., T], *arguments: int) -> T:
        """Call one of `engine.steps` on this state. If a rule fails half-way, the state is left as it was."""
        before = self._changing.copy()
        try:
            with blaming(self.ruleset, self.array):
                if self.compiled:
                    return self.ruleset.compiled(step)(self.array[0], *arguments)  # type: ignore[no-any-return]
                return step(self.ruleset.rules, self._state_for_rules, *arguments)
        except BaseException as error:
            self._changing[:] = before
            if self.compiled or self.ruleset.built_in or not _works_only_compiled(error.__cause__ or error):
                raise
        self.compiled = True
        return self.run(step, *arguments)

    # How things stand

    @property
    def is_over(self) -> bool:
        return self.core.outcome != Outcome.LIVE

    @property
    def to_move(self) -> int | None:
        return None if self.is_over else self.core.to_move

    @property
    def legal(self) -> list[int]:
        return [] if self.is_over else self.core.legal[: self.core.n_legal].tolist()

    @property
    def steps(self) -> list[int]:
        return [taken.step for taken in self.taken]

    @property
    def outcome(self) -> str | None:
        return word(Outcome(self.core.outcome)) if self.is_over else None

    @property
    def winners(self) -> list[int]:
        return [seat for seat in members(self.core.winners) if seat < self.core.players]

    @property
    def scores(self) -> list[int]:
        return self.core.scores[: self.core.players].tolist()

    def view(self, viewer: Viewer) -> View:
        over = self.is_over
        return {
            "seat": None if viewer == ALL_UP else viewer,
            "to_move": None if over else self.core.to_move,
            "round": self.core.round,
            **self.ruleset.definition.view(self.state, viewer),
            "scores": self.scores,
            "outcome": self.outcome if over else None,
            "winners": self.winners if over else [],
        }

    # Forwards and back

    def _log(self) -> Array:
        log: Array = self.array["core"]["events"][0, : self.core.n_events].copy()
        return log

    def take(self, step: int) -> Taken:
        self.ruleset.require_revision(self.revision)
        seat = mistake_parts(step)[1] if is_mistake(step) else self.core.to_move
        self.core.n_events = 0
        self.run(steps.advance, step)
        self.taken.append(Taken(step, seat, self._log()))
        if len(self.taken) % CHECKPOINT_EVERY == 0:
            self._checkpoints.append(self._changing.copy())
        return self.taken[-1]

    def rewind(self, count: int) -> None:
        """Go back to just after the first `count` steps."""
        self.ruleset.require_revision(self.revision)
        del self.taken[count:]
        checkpoint = len(self.taken) // CHECKPOINT_EVERY
        del self._checkpoints[checkpoint + 1 :]
        self._changing[:] = self._checkpoints[checkpoint]
        for taken in self.taken[checkpoint * CHECKPOINT_EVERY :]:
            self.core.n_events = 0
            self.run(steps.advance, taken.step)

    def forget(self, seed: int) -> None:
        """Make this position the start, of a game that no seed and steps would give again."""
        self.seed, self.position, self.imagined, self.core.logging = seed, None, True, True
        self.opening, self.taken, self._checkpoints = self.opening[:0], [], [self._changing.copy()]

    def at(self, count: int) -> "Playthrough":
        """A copy, as it was after the first `count` steps."""
        twin = copy.copy(self)
        twin.rewind(count)
        return twin

    def __copy__(self) -> "Playthrough":
        twin = object.__new__(Playthrough)
        vars(twin).update(vars(self), taken=list(self.taken), _checkpoints=list(self._checkpoints))
        Playthrough._hold(twin, self.array.copy())
        return twin


def _works_only_compiled(error: BaseException) -> bool:
    """A user's rule may divide by 0, overflow a field or give the state to a Numba function. Only Python minds."""
    return isinstance(error, ArithmeticError | ValueError) or type(error).__module__.startswith("numba")

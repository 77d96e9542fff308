"""`Table`: a game in progress. Words in, words out, and legality always checked."""

import copy
import os
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any

from cardlab.basics.english import in_words
from cardlab.basics.errors import BadValue, IllegalMove, Refusal, look_up, plain
from cardlab.basics.models import whole
from cardlab.engine import steps
from cardlab.engine.core import is_mistake, mistake
from cardlab.engine.definition import View
from cardlab.engine.events import ALL_UP, Event, Step, word
from cardlab.engine.playthrough import Playthrough

if TYPE_CHECKING:
    from cardlab.engine.game import Game


class Table:
    """A game in progress, made by `game.deal`, `game.position` or `cardlab.restore`."""

    def __init__(self, game: "Game", playthrough: Playthrough) -> None:
        self._game, self._playthrough, self._ruleset = game, playthrough, playthrough.ruleset

    @property
    def game(self) -> "Game":
        return self._game

    @property
    def to_move(self) -> int | None:
        """The seat whose decision it is, from 0; None once the game is over."""
        return self._playthrough.to_move

    @property
    def legal_moves(self) -> list[str]:
        return [self._ruleset.step_names[move] for move in self._playthrough.legal]

    @property
    def is_over(self) -> bool:
        return self._playthrough.is_over

    @property
    def outcome(self) -> str | None:
        """One of "won", "drawn" or "capped"; None while the game goes on."""
        return self._playthrough.outcome

    @property
    def winners(self) -> list[int]:
        return self._playthrough.winners

    @property
    def scores(self) -> list[int]:
        """Each seat's score. Partners have the same one."""
        return self._playthrough.scores

    @property
    def history(self) -> list[Step]:
        """Every step so far. Like `snapshot`, it hides nothing."""
        return [
            Step(seat, self._ruleset.step_names[step], tuple(self._ruleset.read_events(log, ALL_UP)))
            for step, seat, log in self._playthrough.taken
        ]

    def why_not(self, move: str) -> Refusal | None:
        """None if the move is legal, or else the rule that forbids it and a sentence."""
        if self.is_over:
            return Refusal("game-over", "The game is over, so nobody can move.")
        number = self._ruleset.step_number(move)
        if number is None or is_mistake(number):
            return Refusal("notation", self._no_such_move(move))
        if number in self._playthrough.legal:
            return None
        definition = self._ruleset.definition
        rule = definition.Rule(self._playthrough.run(steps.forbidding, number))
        return Refusal(word(rule), definition.refusal(self.view(self.to_move), self._ruleset.step_names[number], rule))

    def play(self, move: str) -> list[Event]:
        """Make a move and return its events as the mover sees them, or raise `IllegalMove`."""
        taken = self._playthrough.take(legal_number(self, move))
        return self._ruleset.read_events(taken.log, taken.seat)

    def mistake(self, seat: int, kind: str) -> list[Event]:
        """Record a seat's mistake, and apply the game's penalty for it."""
        kinds = {name: number for number, name in enumerate(self._ruleset.definition.mistakes)}
        if not kinds:
            raise BadValue(f"{self._game.title} has no penalties for mistakes.")
        step = mistake(seat_in(self._game, seat), look_up("kind of mistake", kind, kinds))
        if self.is_over:
            raise IllegalMove(Refusal("game-over", "The game is over, so there are no more penalties."))
        return self._ruleset.read_events(self._playthrough.take(step).log, seat)

    def undo(self) -> None:
        """Take back the last step."""
        if not self._playthrough.taken:
            raise BadValue("There is nothing to undo: no move has been made.")
        self._playthrough.rewind(len(self._playthrough.taken) - 1)

    def view(self, seat: int | None) -> View:
        """What a seat knows, as plain data. With None, what an onlooker knows."""
        return self._playthrough.view(None if seat is None else seat_in(self._game, seat))

    def snapshot(self) -> dict[str, Any]:
        """The position, in the keys of `game.position`, with hidden cards too."""
        return self._ruleset.definition.snapshot(self._playthrough.state)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game to a file for `cardlab.restore`. A failed write leaves the old file."""
        from cardlab.files.saves import save

        save(self, path)

    def __repr__(self) -> str:
        view = self.view(self.to_move)
        shown = {key: value for key, value in view.items() if key != "seat" and value not in (None, [], {})}
        title = self._game.title + ("" if self.is_over else f", as seat {self.to_move} sees it")
        lines = [f"  {key.replace('_', ' ')}: {in_words(value)}" for key, value in shown.items()]
        return "\n".join([title, *lines, f"  legal moves: {in_words(self.legal_moves) or 'none'}"])

    def _repr_html_(self) -> str:
        from cardlab.drawing.page import still  # drawing is loaded only by those who draw

        return still(self)

    def __copy__(self) -> "Table":
        return Table(self._game, copy.copy(self._playthrough))

    def __deepcopy__(self, memo: Any) -> "Table":
        return copy.copy(self)

    def __reduce__(self) -> tuple[Any, ...]:
        inner = real_playthrough_of(self)
        return _played_again, (self._game, inner.seed, inner.position, inner.steps)

    def _no_such_move(self, move: object) -> str:
        typed = str(move)[:60]
        legal = {plain(name): name for name in self.legal_moves}
        known = {plain(name): name for name in self._ruleset.definition.moves.values()}
        close = get_close_matches(plain(typed), legal, 1, 0.8) or get_close_matches(plain(typed), known, 1, 0.8)
        sentence = f"There is no move {typed!r} in {self._game.title}."
        if close:
            return f"{sentence} Did you mean {known[close[0]]!r}?"
        shown = ", ".join(self.legal_moves[:8]) + (", …" if len(legal) > 8 else ".")
        return f"{sentence} The legal moves are: {shown}"


def playthrough_of(table: Table) -> Playthrough:
    """The way in, for the rest of the package."""
    return table._playthrough  # noqa: SLF001


def real_playthrough_of(table: Table) -> Playthrough:
    """For what keeps a game as its start and its steps."""
    if playthrough_of(table).imagined:
        raise BadValue("A re-dealt table has no start to play again from, so it cannot be saved.")
    return playthrough_of(table)


def table_at(table: Table, steps: int) -> Table:
    """A copy of a table as it was after its first so many steps."""
    return Table(table.game, playthrough_of(table).at(steps))


def legal_number(table: Table, move: str) -> int:
    """The number of a legal move. Any other raises `IllegalMove`."""
    if refusal := table.why_not(move):
        raise IllegalMove(refusal)
    number = playthrough_of(table).ruleset.step_number(move)
    assert number is not None
    return number


def seat_in(game: "Game", seat: object) -> int:
    return whole("The seat", seat, 0, game.players - 1)


def _played_again(game: "Game", seed: int, position: Any, steps: list[int]) -> Table:
    table = game.deal(seed) if position is None else game.position(seed=seed, **position.model_dump(exclude_unset=True))
    for step in steps:
        playthrough_of(table).take(step)
    return table

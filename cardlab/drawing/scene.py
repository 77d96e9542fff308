"""A game as one viewer saw it, scene by scene. Pictures are drawn from these, and from nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from cardlab.engine.definition import View
from cardlab.engine.events import Event, Viewer
from cardlab.engine.game import Game
from cardlab.engine.table import Table


@dataclass(frozen=True)
class Scene:
    """One picture's worth of a game. It holds only what its viewer may know."""

    game: Game
    viewer: Viewer
    names: Sequence[str]
    view: View
    before: View  # the view before this step
    events: Sequence[Event]  # what this scene tells
    beat: Any = None  # a game's own note, when its `beats` shows a step as several scenes
    legal: Sequence[str] | None = None  # None where nobody plays; empty when it is not the viewer's turn
    picked: Sequence[str] = ()
    hints: bool = True  # whether to mark the legal moves
    strict: bool = False
    people: Sequence[int] | None = None  # the seats that people play; None in a replay
    _step: int = 0  # how many steps the table has taken
    _told: list[Event] = field(default_factory=list, repr=False)
    _count: int = 0

    @property
    def past(self) -> list[Event]:
        """Every event so far, this scene's too."""
        return self._told[: self._count]

    @property
    def sentence(self) -> str:
        return " ".join(filter(None, map(str, self.events)))

    def but(self, **changes: Any) -> "Scene":
        return replace(self, **changes)


class Showpiece(NamedTuple):
    """A stretch of scenes that shows a game at its most telling. Of several, the highest `worth` is shown."""

    title: str
    scenes: Sequence[Scene]
    key: int  # the scene to open on
    worth: int


class Story:
    """The scenes of a table for one viewer, kept up to date as the table moves on."""

    def __init__(self, table: Table, viewer: Viewer, names: Sequence[str] | None = None) -> None:
        self.scenes: list[Scene] = []
        self._viewer, self._names = viewer, names or table.game._seat_names
        self._beats = getattr(table.game._part("picture"), "beats", lambda scene: [scene])
        self._table = table._at(0)
        self._told: list[Event] = []
        self._add(self._read(table._opening), self._table._view(viewer))
        self.follow(table)

    def follow(self, table: Table) -> None:
        """Add the steps that the table has taken since."""
        for taken in table._taken[len(self._table._taken) :]:
            events, before = self._read(self._table._take(taken.step).log), self._last.view
            if (joined := table.game._definition.retell(self._last.events, events)) is not None:
                del self.scenes[self._last_starts :], self._told[len(self._told) - len(self._last.events) :]
                events, before = list(joined), self._last.before
            self._add(events, before)

    def _read(self, log: Any) -> list[Event]:
        return self._table.game._read_events(log, self._viewer, self._names)

    def _add(self, events: list[Event], before: View) -> None:
        table, count = self._table, len(self._told)
        view = table._view(self._viewer)
        self._last: Scene = Scene(table.game, self._viewer, self._names, view, before, events)
        self._last_starts: int = len(self.scenes)
        self._told += events
        for beat in self._beats(self._last):  # the beats share the step's events out, in order
            count += len(beat.events)
            self.scenes.append(beat.but(_step=len(table._taken), _told=self._told, _count=count))

"""`Scene`, a moment of a game as one viewer saw it, and `Story`, a whole game as scenes."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from markupsafe import Markup

from cardlab.drawing.picture import picture_of
from cardlab.engine.definition import View
from cardlab.engine.events import Event, Viewer
from cardlab.engine.game import Game
from cardlab.engine.table import Table, Taken


@dataclass(frozen=True)
class Scene:
    """One picture's worth of a game. It holds only what its viewer may know, and pictures are drawn from no more."""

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
    people: Sequence[int] | None = None  # the seats that people play; None if that is not known
    seat_menus: Sequence[Markup] = ()  # at a live table, each seat's menu of who plays there
    step: int = 0  # how many steps the table has taken
    _story: list[Event] = field(default_factory=list, repr=False)  # shared by a story's scenes
    _so_far: int = 0

    @property
    def past(self) -> list[Event]:
        """Every event so far, this scene's too."""
        return self._story[: self._so_far]

    @property
    def sentence(self) -> str:
        return " ".join(filter(None, map(str, self.events)))

    def but(self, **changes: Any) -> "Scene":
        return replace(self, **changes)


class _Telling(NamedTuple):
    """How a step was told: as one scene, before it is shared out into beats, and where that began."""

    scene: Scene
    first_scene: int
    first_event: int


class Story:
    """The scenes of a table for one viewer, kept up to date as the table moves on or goes back."""

    def __init__(
        self, table: Table, viewer: Viewer, names: Sequence[str] | None = None, people: Sequence[int] | None = None
    ) -> None:
        self._people = people
        self.scenes: list[Scene] = []
        self._game, self._own = table.game, table.at(0)
        self._viewer, self._names = viewer, names or self._own.game.seat_names
        self._events: list[Event] = []
        self._followed: list[Taken] = []
        opening = self._own.game.read_events(self._own.opening, viewer, self._names)
        self._tellings = [_Telling(self._scene(opening, None), 0, 0)]
        self._tell()
        self.follow(table)

    def follow(self, table: Table) -> None:
        """Forget the steps that the table has taken back, and add those that it has taken since."""
        taken = table.taken
        shared = min(len(taken), len(self._followed))
        while shared and taken[shared - 1] is not self._followed[shared - 1]:
            shared -= 1
        if shared < len(self._followed):
            del self._followed[shared:], self._tellings[shared + 1 :]
            self._own.rewind(shared)
            self._tell()
        for each in taken[shared:]:
            self._add(each)

    def after(self, step: int) -> Scene:
        """The table just after this many steps, even if the story tells that step together with the next."""
        scene, _, first_event = self._tellings[step]
        past = [*self._events[:first_event], *scene.events]
        return picture_of(self._game).beats(scene)[-1].but(_story=past, _so_far=len(past))

    def _add(self, taken: Taken) -> None:
        game, last = self._game, self._tellings[-1]
        events = game.read_events(self._own.take(taken.step).log, self._viewer, self._names)
        if (joined := game.definition.retell(last.scene.events, events)) is None:
            telling = _Telling(self._scene(events, last.scene.view), len(self.scenes), len(self._events))
        else:
            telling = _Telling(self._scene(joined, last.scene.before), last.first_scene, last.first_event)
        self._followed.append(taken)
        self._tellings.append(telling)
        self._tell()

    def _scene(self, events: Sequence[Event], before: View | None) -> Scene:
        view, step = self._own.seen_by(self._viewer), len(self._own.taken)
        return Scene(
            self._game, self._viewer, self._names, view, before or view, list(events), people=self._people, step=step
        )

    def _tell(self) -> None:
        """Make the story end with its last telling. The beats share that scene's events out, in order."""
        scene, first_scene, so_far = self._tellings[-1]
        del self.scenes[first_scene:], self._events[so_far:]
        self._events += scene.events
        for beat in picture_of(self._game).beats(scene):
            so_far += len(beat.events)
            self.scenes.append(beat.but(_story=self._events, _so_far=so_far))

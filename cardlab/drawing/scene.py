"""`Scene`, a moment of a game as one viewer saw it, and `Story`, a whole game as scenes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from markupsafe import Markup

from cardlab.basics.english import usual_names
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
    _all_events: list[Event] = field(default_factory=list, repr=False)  # shared by a story's scenes
    _event_count: int = 0  # how many of them have happened by the end of this scene

    @property
    def seat(self) -> int | None:
        """The viewer's seat; None for an onlooker, or with all cards up."""
        return self.viewer if isinstance(self.viewer, int) else None

    @property
    def player(self) -> int | None:
        """The seat whose cards can be clicked, where anybody plays."""
        if self.legal is None:
            return None
        return self.view["to_move"] if self.seat is None else self.seat

    @property
    def past(self) -> list[Event]:
        """Every event so far, this scene's too."""
        return self._all_events[: self._event_count]

    @property
    def sentence(self) -> str:
        """The events in words."""
        return " ".join(filter(None, map(str, self.events)))

    def of_kind(self, *kinds: str) -> list[Event]:
        """This scene's events of these kinds."""
        return [event for event in self.events if event.kind in kinds]

    def first(self, *kinds: str) -> Event | None:
        """This scene's first event of any of these kinds."""
        return next(iter(self.of_kind(*kinds)), None)

    def allows(self, move: str) -> bool:
        """Whether the viewer may make this move now."""
        return move in (self.legal or ())

    def hinted(self, move: str) -> bool:
        """Whether to mark this move as one that the viewer may make."""
        return self.hints and self.allows(move)

    def but(self, **changes: Any) -> Scene:
        """A copy with these fields changed."""
        return replace(self, **changes)

    def split_at(self, kind: str, view: View, beat: Any = None) -> list[Scene]:
        """Two scenes: what came before the first event of this kind, shown as `view`, and then the rest."""
        cut = [event.kind for event in self.events].index(kind)
        return [
            self.but(view=view, events=self.events[:cut], beat=beat),
            self.but(before=self.view, events=self.events[cut:]),
        ]


class _Step(NamedTuple):
    """A step as one scene, before it is split into beats, and where those begin in the story."""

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
        self._game, self._table = table.game, table.at(0)
        self._viewer, self._names = viewer, names or usual_names(table.game.players)
        self._events: list[Event] = []
        self._followed: list[Taken] = []
        opening = self._table.game.read_events(self._table.opening, viewer, self._names)
        self._steps = [_Step(self._scene(opening, None), 0, 0)]
        self._split_last()
        self.follow(table)

    def follow(self, table: Table) -> None:
        """Forget the steps that the table has taken back, and add those that it has taken since."""
        taken = table.taken
        shared = min(len(taken), len(self._followed))
        while shared and taken[shared - 1] is not self._followed[shared - 1]:
            shared -= 1
        if shared < len(self._followed):
            del self._followed[shared:], self._steps[shared + 1 :]
            self._table.rewind(shared)
            self._split_last()
        for each in taken[shared:]:
            self._add(each)

    def after(self, step: int) -> Scene:
        """The table just after this many steps, even if the story tells that step together with the next."""
        scene, _, first_event = self._steps[step]
        past = [*self._events[:first_event], *scene.events]
        return picture_of(self._game).beats(scene)[-1].but(_all_events=past, _event_count=len(past))

    def _add(self, taken: Taken) -> None:
        game, last = self._game, self._steps[-1]
        events = game.read_events(self._table.take(taken.step).log, self._viewer, self._names)
        if (joined := game.definition.retell(last.scene.events, events)) is None:
            step = _Step(self._scene(events, last.scene.view), len(self.scenes), len(self._events))
        else:
            step = _Step(self._scene(joined, last.scene.before), last.first_scene, last.first_event)
        self._followed.append(taken)
        self._steps.append(step)
        self._split_last()

    def _scene(self, events: Sequence[Event], before: View | None) -> Scene:
        view, step = self._table.seen_by(self._viewer), len(self._table.taken)
        return Scene(
            self._game, self._viewer, self._names, view, before or view, list(events), people=self._people, step=step
        )

    def _split_last(self) -> None:
        """Make the story end with its last step. The beats share that scene's events out, in order."""
        scene, first_scene, event_count = self._steps[-1]
        del self.scenes[first_scene:], self._events[event_count:]
        self._events += scene.events
        for beat in picture_of(self._game).beats(scene):
            event_count += len(beat.events)
            self.scenes.append(beat.but(_all_events=self._events, _event_count=event_count))

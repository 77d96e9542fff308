"""A moment of a game, as one viewer saw it. Pictures are drawn from these, and from nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from markupsafe import Markup

from cardlab.engine.definition import View
from cardlab.engine.events import Event, Viewer
from cardlab.engine.game import Game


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


class Showpiece(NamedTuple):
    """A stretch of scenes that shows a game at its most telling. Of several, the highest `worth` is shown."""

    title: str
    scenes: Sequence[Scene]
    key: int  # the scene to open on
    worth: int

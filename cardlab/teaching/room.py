"""`Teaching`: what a game adds to the course that any game gets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from markupsafe import Markup

from cardlab.engine.definition import Extension
from cardlab.engine.game import Game
from cardlab.teaching.quiz import Maker


class Screen(Protocol):
    """Something that draws itself. A click on `act("name")` calls its method `on_name`."""

    def draw(self) -> Markup: ...


@dataclass(frozen=True, kw_only=True)
class Teaching(Extension):
    """A game's own lessons, practice and sandbox."""

    lessons: Path | None = None
    """Its lesson file."""
    facts: Callable[[Game], Mapping[str, Any]] = lambda game: {}
    """What its lessons' blanks may name, beside the options."""
    cover: Callable[[Game], Markup] | None = None
    """A few cards, for the front page."""
    practice: Sequence[Maker] = ()
    """The kinds of question, which take turns."""
    sandbox: Callable[[Game], Screen] | None = None
    headings: Mapping[str, str] = field(default_factory=dict)
    """For the rule sheet: a heading for any rule whose name does not read as one."""


def teaching_of(game: Game) -> Teaching:
    return game.definition.teaching or Teaching()

"""`Teaching`: what a game adds to the course that any game gets, and the practice questions that it makes."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

import numpy as np
from markupsafe import Markup

from cardlab.drawing.scene import Scene
from cardlab.engine.core import Features
from cardlab.engine.definition import Extension
from cardlab.engine.game import Game
from cardlab.engine.table import Table


@dataclass(frozen=True)
class Choice:
    """One of the answers that a practice question offers."""

    label: str
    right: bool
    rule: str = ""  # the name of the rule that settles it
    why: str = ""


@dataclass(frozen=True)
class Question:
    """A practice question, with the choices that the engine has marked."""

    text: str
    picture: Scene | Markup  # a whole table, or only what matters, to be laid on the felt
    choices: Sequence[Choice]
    many: bool = False  # "tick all that apply", which may be none

    @property
    def explained(self) -> list[Choice]:
        """The choices whose rules this question tests."""
        return [choice for choice in self.choices if self.many or choice.right]

    @property
    def answer(self) -> str:
        """The labels of the right choices. It is empty if none is right."""
        return ", ".join(choice.label for choice in self.choices if choice.right)


QuestionMaker = Callable[[Table, np.random.Generator], Question | None]
"""Gets a live position from a simulated game, its own to play on. None if the position does not suit."""


def number_choices(right: int, near: Sequence[int], rule: str, why: str, rng: np.random.Generator) -> list[Choice]:
    """The right number among up to three tempting wrong ones, in order."""
    wrong = rng.permutation(sorted(set(near) - {right}))[:3].tolist()
    return [Choice(f"{number:,}", number == right, rule, why) for number in sorted([right, *wrong])]


class Screen(Protocol):
    """Something that draws itself. A click on `act("name")` calls its method `on_name`."""

    def draw(self) -> Markup: ...


@runtime_checkable
class Keeper(Screen, Protocol):
    """A sandbox that holds somebody's work, which the course keeps through a change of rules and a reload."""

    @property
    def work(self) -> str | None: ...

    def resume(self, work: str) -> None: ...


@dataclass(frozen=True, kw_only=True)
class Teaching(Extension):
    """A game's own lessons, practice and sandbox."""

    lessons: Path | None = None
    """Its lesson file."""
    facts: Callable[[Game], Mapping[str, Any]] = lambda game: {}
    """What its lessons' blanks may name, beside the options."""
    deciding: Sequence[str] = ()
    """The kinds of event that show how a move turned out, such as a fight. A failed lesson stops at the last one."""
    cover: Callable[[Game], Markup] | None = None
    """A few cards, for the front page."""
    practice: Sequence[QuestionMaker] = ()
    """The kinds of question, which take turns."""
    sandbox: Callable[[Game], Screen] | None = None
    headings: Mapping[str, str] = field(default_factory=dict)
    """For the rule sheet: a heading for any rule whose name does not read as one."""
    strong_preference: float = 6
    """How far apart the expert must put two moves, in its weighted sums, for a review to give that as its opinion."""
    discounted: Collection[Features] = ()
    """Features that a strong preference may not rest on."""
    lead: str = ""
    """A sentence on who leads by the rules' `standing`, for a review's turning point."""


def teaching_of(game: Game) -> Teaching:
    """A game's `Teaching`, which is empty if it has none."""
    return game.definition.teaching or Teaching()

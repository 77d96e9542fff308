"""Practice questions. A game's `Teaching.practice` makes them from positions, and the engine marks them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from cardlab.drawing.scene import Scene
from cardlab.engine.table import Table


@dataclass(frozen=True)
class Choice:
    label: str
    right: bool
    rule: str = ""  # the name of the rule that settles it
    why: str = ""


@dataclass(frozen=True)
class Question:
    text: str
    picture: Scene | Markup  # a whole table, or only what matters, to be laid on the felt
    choices: Sequence[Choice]
    many: bool = False  # "tick all that apply", which may be none

    @property
    def explained(self) -> list[Choice]:
        """The choices whose rules this question tests."""
        return [choice for choice in self.choices if self.many or choice.right]


Maker = Callable[[Table, np.random.Generator], Question | None]
"""Gets a live position from a simulated game, its own to play on. None if the position does not suit."""


def number_choices(right: int, near: Sequence[int], rule: str, why: str, chance: np.random.Generator) -> list[Choice]:
    """The right number among up to three tempting wrong ones, in order."""
    wrong = chance.permutation(sorted(set(near) - {right}))[:3].tolist()
    return [Choice(f"{number:,}", number == right, rule, why) for number in sorted([right, *wrong])]

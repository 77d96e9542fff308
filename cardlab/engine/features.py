"""What a trained bot weighs: a game names the features of a move, and the one policy plays the best weighted sum."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, Self

from cardlab.engine.compiling.marks import hot
from cardlab.engine.core import AnyState, best_by


class Features(IntEnum):
    """Each member is `NAME = weight, "words"`: its weight before any training, and what a move that has it does.

    A weight of CERTAIN or more, either way, is a matter of sense and not of skill. Training leaves it alone.
    """

    start: float
    words: str

    def __new__(cls, start: float, words: str) -> Self:
        member = int.__new__(cls, number := len(cls.__members__))
        member._value_, member.start, member.words = number, start, words
        return member


CERTAIN = 50


@hot
def note(state: AnyState, feature: int, amount: float = 1.0) -> None:
    """Say that the move being judged has so much of a feature. Amounts of about 0 to 1 train best."""
    core = state.core
    core.appeal += core.weights[core.to_move, feature + 0] * amount
    if core.logging:  # for the coach
        core.amounts[feature + 0] += amount


def policy_for(features: Callable[[Any, int], None]) -> Callable[[Any], int]:
    @hot
    def weighted_sum(state: AnyState, move: int) -> float:
        state.core.appeal = 0.0
        features(state, move)
        return state.core.appeal

    return best_by(weighted_sum)

"""Chance. The generator (SplitMix64) and the order of its use are part of the saved-game format."""

from typing import Any

import numpy as np

from cardlab.engine.compiled import State, hot, record, rule

STREAM = record(at=np.uint64)

_STEP, _FIRST, _SECOND = map(np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB))


@hot
def _scramble(x: np.uint64) -> np.uint64:
    x = (x ^ (x >> np.uint64(30))) * _FIRST
    x = (x ^ (x >> np.uint64(27))) * _SECOND
    return x ^ (x >> np.uint64(31))


@rule
def derive(seed: int, branch: int) -> int:
    """A new seed, from 0 to 2**63 - 1, that depends only on these two."""
    mixed = _scramble(_scramble(np.uint64(seed) + _STEP) + np.uint64(branch) * _STEP)
    return np.int64(mixed >> np.uint64(1))  # type: ignore[return-value]


@hot
def restart(stream: State, seed: int, branch: int) -> None:
    """Set a stream to one of a seed's many branches."""
    stream.at = np.uint64(seed) + np.uint64(branch) * _FIRST


@hot
def below(stream: State, limit: int) -> int:
    """A whole number from 0 to `limit` - 1, each as likely. The limit is under 2**31."""
    at = np.uint64(stream.at) + _STEP
    stream.at = at
    return (np.int64(_scramble(at) >> np.uint64(32)) * limit) >> 32  # type: ignore[return-value]


@rule
def uniform(stream: State) -> float:
    """A number from 0 up to 1."""
    return below(stream, 1 << 30) / (1 << 30)


@rule
def shuffle(stream: State, cards: Any, count: int) -> None:
    """Shuffle the first `count` cards."""
    for last in range(count - 1, 0, -1):
        other = below(stream, last + 1)
        cards[last], cards[other] = cards[other], cards[last]


@rule
def sort(cards: Any, count: int) -> None:
    """Sort the first `count` cards. Before a re-deal's shuffle, this forgets where each one lay."""
    gap = count
    while gap > 1:
        gap = max(gap * 5 // 11, 1)
        for start in range(gap, count):
            card, at = cards[start], start
            while at >= gap and cards[at - gap] > card:
                cards[at] = cards[at - gap]
                at -= gap
            cards[at] = card

"""Chance. The generator (SplitMix64) and the order of its use are part of the saved-game format."""

import numpy as np

from cardlab.engine.bits import signed, unsigned
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.state import Ints

_STEP, _FIRST, _SECOND = map(signed, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB))


class Stream:
    at: int = np.uint64  # type: ignore[assignment]


@hot
def _scramble(number: int) -> int:
    bits = unsigned(number)
    bits = unsigned((bits ^ bits >> 30) * unsigned(_FIRST))
    bits = unsigned((bits ^ bits >> 27) * unsigned(_SECOND))
    return bits ^ bits >> 31


@rule
def derive(seed: int, branch: int) -> int:
    """A new seed, from 0 to 2**63 - 1, that depends only on these two."""
    return signed(_scramble(_scramble(unsigned(seed) + unsigned(_STEP)) + unsigned(branch) * unsigned(_STEP)) >> 1)


@hot
def restart(stream: Stream, seed: int, branch: int) -> None:
    """Set a stream to one of a seed's many branches."""
    stream.at = unsigned(unsigned(seed) + unsigned(branch) * unsigned(_FIRST))


@hot
def _drawn_at(at: int, limit: int) -> int:
    return signed(_scramble(at) >> 32) * signed(limit) >> 32


@hot
def below(stream: Stream, limit: int) -> int:
    """A whole number from 0 to `limit` - 1, each as likely. The limit is under 2**31."""
    stream.at = at = unsigned(stream.at + unsigned(_STEP))
    return _drawn_at(at, limit)


@rule
def uniform(stream: Stream) -> float:
    """A number from 0 up to 1."""
    return below(stream, 1 << 30) / (1 << 30)


@rule
def shuffle(stream: Stream, cards: Ints | list[int], count: int) -> None:
    """Shuffle the first `count` cards."""
    at = stream.at  # as `below` would move it, but kept at hand between cards
    for last in range(count - 1, 0, -1):
        at = unsigned(at + unsigned(_STEP))
        other = _drawn_at(at, last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    stream.at = at


@rule
def sort(cards: Ints | list[int], count: int) -> None:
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

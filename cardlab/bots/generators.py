"""The generator that a user's bot gets for each move: `default_rng([key, move])`, in a quarter of the time.

Most of that call is NumPy's `SeedSequence` hashing the two numbers. Here the same hash is done for many moves at once.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import permutations
from typing import Any

import numpy as np
from numpy.random import PCG64, Generator, SeedSequence
from numpy.random.bit_generator import ISpawnableSeedSequence

from cardlab.engine.state import Array

AT_ONCE = 256  # moves


def _hasher(constant: int, multiplier: int) -> Callable[[Array], Array]:
    def hashed(words: Array) -> Array:
        nonlocal constant
        words, constant = words ^ constant, constant * multiplier % 2**32
        return _folded(words * constant)

    return hashed


def _folded(words: Array) -> Array:
    return np.asarray(words ^ words >> 16)


@lru_cache(4)
def _seeds(key: int, first: int) -> Array:
    """For each move from `first` on, the four numbers that `SeedSequence([key, move])` would give PCG64."""
    entropy = np.zeros((4, AT_ONCE), np.uint32)
    entropy[1], entropy[0] = divmod(key, 2**32)
    entropy[2 if key >= 2**32 else 1] = np.arange(first, first + AT_ONCE)
    mix, draw = _hasher(0x43B0D7E5, 0x931E8875), _hasher(0x8B51F9DD, 0x58F38DED)
    pool = list(map(mix, entropy))
    for source, target in permutations(range(4), 2):
        pool[target] = _folded(0xCA01F9DD * pool[target] - 0x4973F715 * mix(pool[source]))
    return np.stack([draw(words) for words in pool * 2], axis=1).astype("<u4").view("<u8").astype(np.uint64)


class _Hashed(ISpawnableSeedSequence):
    _whole: SeedSequence | None = None

    def __init__(self, key: int, move: int) -> None:
        self._key, self._move = key, move

    def generate_state(self, n_words: int, dtype: Any = np.uint32) -> Any:
        if n_words == 4 and dtype is np.uint64:
            return _seeds(self._key, self._move - self._move % AT_ONCE)[self._move % AT_ONCE]
        return SeedSequence([self._key, self._move]).generate_state(n_words, dtype)

    def spawn(self, n_children: int) -> Any:
        self._whole = self._whole or SeedSequence([self._key, self._move])
        return self._whole.spawn(n_children)


def generator_for(key: int, move: int) -> Generator:
    return Generator(PCG64(_Hashed(key, move)))  # type: ignore[arg-type]

"""Could a few games have come from the same source as many? One test for all that was noted of them.

Games are a matrix with a row to a game, a column to a measure, and NaN for whatever is not known. There is one
matrix for each size of table, and a game is compared only with games of its own size. docs/playtests.md has the method.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from cardlab.basics.intervals import FEWEST, LEVEL
from cardlab.engine.state import Array

Games = Mapping[int, Array]  # by the number of players

IMAGINED = 1999  # sheets drawn from the bots' games
POWER = 0.84  # standard errors beyond the threshold, at which a gap is found four times in five
BEYOND_REACH = 1_000  # games: more than a group will play
ROUND_NUMBERS = np.r_[5:50:5, 50:200:10, 200 : BEYOND_REACH + 1 : 50]
TINY = 1e-9


def _places(values: Array, among: Array) -> Array:
    """The share of `among` that lies below each value, less a half. Ties count half."""
    places = np.full(values.shape, np.nan)
    for column, (mine, theirs) in enumerate(zip(values.T, among.T, strict=True)):
        known = np.sort(theirs[~np.isnan(theirs)])
        if len(known) >= FEWEST:
            below = np.searchsorted(known, mine, "left") + np.searchsorted(known, mine, "right")
            places[:, column] = np.where(np.isnan(mine), np.nan, below / (2 * len(known)) - 0.5)
    return places


def _known(values: Array) -> Array:
    return np.asarray((~np.isnan(values)).sum(axis=0))


def _share(top: Array, bottom: Array) -> Array:
    return np.asarray(top / np.maximum(bottom, 1))


def _imagined(bots: Array, people: Array, chance: np.random.Generator) -> Array:
    """Sheets of bots' games with the same blanks as the people's: for each, every measure's sum and count."""
    games = np.stack([np.nan_to_num(bots), ~np.isnan(bots)], axis=1)
    sheets = np.zeros((IMAGINED, *games.shape[1:]))
    for filled, rows in zip(*np.unique(~np.isnan(people), axis=0, return_counts=True), strict=True):
        sheets += filled * sum(games.take(chance.integers(len(games), size=IMAGINED), axis=0) for _ in range(rows))
    return sheets


@dataclass(frozen=True)
class Likeness:
    """People's games against one level of play. Each array has a number for each measure."""

    gaps: Array  # in standard errors; above 0 where people's values are the higher
    threshold: float  # that the largest gap passes by chance one time in twenty
    p: float
    noted: Array  # how many games could be compared
    spread: Array  # of one game's place among the bots'

    @classmethod
    def measure(cls, people: Games, bots: Games, seed: int) -> Self:
        chance, width = np.random.default_rng(seed), next(iter(people.values())).shape[1]
        total, noted, variance, unsure = np.zeros((4, width))
        imagined = np.zeros((IMAGINED, 2, width))
        for size, games in people.items():
            theirs, ours = _places(games, bots[size]), _places(bots[size], bots[size])
            # Beating all of a few games is no rarer than being the highest of them.
            total += np.nansum(theirs, axis=0) * _known(ours) / (_known(ours) + 1)
            noted += _known(theirs)
            own_variance = _known(theirs) * _share(np.nansum(ours**2, axis=0), _known(ours))
            variance += own_variance
            unsure += own_variance * _share(_known(theirs), _known(ours))  # the bots' games are a sample too
            imagined += _imagined(ours, theirs, chance)
        sums, counts = imagined[:, 0], imagined[:, 1]
        spread = np.sqrt(_share(variance, noted)) + TINY
        gaps = total / (np.sqrt(variance + unsure) + TINY)
        largest = np.sort((np.abs(sums) / np.sqrt(np.maximum(counts, 1)) / spread).max(axis=1))
        p = (1 + (largest >= np.abs(gaps).max() - TINY).sum()) / (IMAGINED + 1)
        return cls(gaps, float(largest[round(LEVEL * (IMAGINED + 1)) - 1]), float(p), noted, spread)

    @property
    def findings(self) -> Array:
        return np.asarray(np.abs(self.gaps) > self.threshold + TINY)

    @property
    def different(self) -> bool:
        return bool(self.findings.any())

    @property
    def distance(self) -> float:
        return float(np.abs(self.gaps).max())

    def expected_gaps(self, people: Games, bots: Games, truth: Games) -> Array:
        """The gaps from these `bots` that such a sheet would show on average, if people played as `truth`."""
        total, noise = np.zeros((2, len(self.gaps)))
        for size, games in people.items():
            places, noted = _places(truth[size], bots[size]), _known(_places(games, bots[size]))
            total += noted * _share(np.nansum(places, axis=0), _known(places))
            noise += noted**2 * (1 / np.maximum(_known(places), 1) + 1 / np.maximum(_known(bots[size]), 1))
        # Two samples of the same bots would differ a little too, so that much is taken off.
        squared = _share((total / self.spread) ** 2 - noise, self.noted)
        return np.asarray(np.sign(total) * np.sqrt(np.maximum(squared, 0)))

    def more_games(self, games: int, expected_gaps: Array) -> int | None:
        """How many games, added to the `games` so far, would show a difference four times in five."""
        sheets = ROUND_NUMBERS[:, np.newaxis] / games  # the new games, in sheets as long as the present one
        likely = np.abs(self.gaps + sheets * expected_gaps) - POWER * np.sqrt(sheets)
        enough = (likely > self.threshold * np.sqrt(1 + sheets)).any(axis=1) & (games + ROUND_NUMBERS >= FEWEST)
        return int(ROUND_NUMBERS[enough][0]) if enough.any() else None

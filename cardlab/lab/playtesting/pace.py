"""How long people take over a turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from cardlab.basics.intervals import Estimate, quantile
from cardlab.files.playtests import Played
from cardlab.lab.measures import ratio
from cardlab.lab.playtesting.samples import TURNS, Level, plainly


@dataclass(frozen=True)
class Pace:
    minutes: Estimate  # of the median game
    seconds: Estimate  # of a turn
    games: int  # that were timed
    counted: int  # of those, that the seconds rest on
    guess: float
    borrowed_from: str | None  # the level whose turns stand in, where no game has both turns and minutes

    @classmethod
    def measure(cls, played: Sequence[Played], level: Level) -> Self | None:
        if not (timed := [one for one in played if one.minutes]):
            return None
        counted = [one for one in timed if one.turns]
        usual = {size: games[:, TURNS].mean() for size, games in level.games.items()}
        turns = np.array([one.turns or usual[one.game.players] for one in counted or timed])
        seconds = ratio(60 * np.array([one.minutes for one in counted or timed]), turns).estimate()
        seconds = Estimate(seconds.value, max(seconds.low, 0), seconds.high)
        minutes = quantile(np.sort(np.array([one.minutes for one in timed])), 0.5)
        guess = played[0].game.definition.seconds_per_turn
        return cls(minutes, seconds, len(timed), len(turns), guess, None if counted else level.name)

    @property
    def per_turn(self) -> float:
        return float(f"{self.seconds.value:.3g}")

    def __str__(self) -> str:
        borrowed = f" No timed game has its turns, so that takes them to be as many as for {self.borrowed_from}."
        game = plainly("A typical game took {} minutes", self.minutes, ".4g")
        said = f"{game}, and {plainly('a turn {} seconds', self.seconds, ',.1f')}; our guess was {self.guess:g}."
        return said + borrowed if self.borrowed_from else said

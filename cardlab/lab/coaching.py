"""The coach's advice, as an answer."""

from __future__ import annotations

from dataclasses import dataclass

import polars as pl

from cardlab.basics.errors import BadValue
from cardlab.basics.validation import whole
from cardlab.bots.advice import Advice, advise
from cardlab.bots.players import player
from cardlab.drawing.plot import Plot
from cardlab.engine.options import seed_of
from cardlab.engine.table import Table
from cardlab.lab.answer import Answer, Result, Words


@dataclass(frozen=True)
class Coaching(Result):
    advice: Advice

    def frame(self) -> pl.DataFrame:
        return pl.DataFrame(
            {"move": each.move, "n": self.advice.worlds, **each.chance.columns("chance"), "close": each.close}
            for each in self.advice.moves
        )

    def describe(self) -> Words:
        said = self.advice.verdict(), self.advice.reason(), self.advice.figures()
        return Words(said[0], " ".join(filter(None, said)))

    def plot(self, headline: str) -> Plot:
        share = self.advice.moves[0].chance.share
        return Plot("dots", headline, "move", "chance", "", "Chance of winning" if share else "Points", percent=share)


def coach(table: Table, *, worlds: int | None = None, seed: int = 0) -> Answer:
    """The legal moves, ranked by the mover's estimated chance of winning after each.

    Each move is played out by bots in the same re-dealt `worlds`: by default, half a second's worth.
    """
    if not isinstance(table, Table) or table.is_over:
        raise BadValue("The coach needs a table at which somebody has a move to make.")
    player(table.game, "search")  # refuses a game that bots cannot play
    worlds = None if worlds is None else whole("worlds", worlds, 2, 20_000)
    return Coaching(advise(table, worlds, seed_of(seed))).answer()

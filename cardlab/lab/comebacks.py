"""Can you come back from behind?"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Self

import polars as pl

from cardlab.basics.english import figure
from cardlab.basics.intervals import Estimate, average
from cardlab.bots.players import Bots
from cardlab.drawing.plot import Plot
from cardlab.engine.game import Game
from cardlab.lab.answer import Answer, Claim, Result, Words
from cardlab.lab.leads import TENTHS, leads_of
from cardlab.lab.measures import as_run, played, wins
from cardlab.lab.run import Run
from cardlab.lab.stats import metrics_frame
from cardlab.lab.wording import how_many

HALF_WAY = 5  # in tenths


@dataclass(frozen=True)
class Lead:
    """How the leaders at some point of a game fared."""

    wins: Estimate
    upset: int | None  # a game that its leader did not win


@dataclass(frozen=True)
class Comebacks(Result):
    basis: str
    lead_changes: Estimate
    level_half_way: Estimate
    leads: dict[int, Lead]  # by the tenths of the game that had been played
    even: float
    capped: float  # the share of games that never ended, which `leads` leaves out

    @classmethod
    def measure(cls, run: Run) -> Self:
        followed, leads = leads_of(run), {}
        ended = (run.games["outcome"] != "capped").head(followed.height)
        for tenth in TENTHS:
            led = followed.filter(ended).select("game", won=f"leader_{tenth}").drop_nans()
            if led.height:
                upsets = led.filter(pl.col("won") == 0)["game"]
                leads[tenth] = Lead(average(led["won"].to_numpy(), share=True), upsets[0] if len(upsets) else None)
        return cls(
            played(run, followed.height),
            average(followed["lead_changes"].to_numpy()),
            average(followed[f"leader_{HALF_WAY}"].is_nan().to_numpy(), share=True),
            leads,
            even=wins(run)[:, ended.arg_true().to_numpy()].mean() if ended.any() else 0.0,
            capped=1 - ended.to_numpy().mean(),
        )

    def frame(self) -> pl.DataFrame:
        rows = {"lead_changes": self.lead_changes, "halfway_level": self.level_half_way}
        if HALF_WAY in self.leads:
            rows["halfway_leader_wins"] = self.leads[HALF_WAY].wins
        return metrics_frame(rows)

    def describe(self) -> Words:
        said = [f"In {self.basis}, the lead changed hands {self.lead_changes} times a game."]
        if half_way := self.leads.get(HALF_WAY):
            headline = f"Whoever leads half-way goes on to win {how_many(half_way.wins.value)}"
            even = figure(self.even, percent=True)
            said.append(f"Whoever led half-way won {half_way.wins} of the time, where an even share is {even}.")
            if self.level_half_way.value:
                said.append(f"That leaves out the {self.level_half_way.brief} of games that had no single leader then.")
        else:
            headline = f"No game {'that ended ' if self.capped else ''}had a single leader half-way"
            said.append(f"{headline}.")
        if self.capped:
            stopped = f"The limit stopped {figure(self.capped, percent=True)} of games"
            said.append(f"{stopped}. Nobody won those, so their leaders are not counted.")
            headline = stopped if self.capped > 0.5 else headline
        return Words(headline, " ".join(said))

    def meaning(self) -> str:
        if not (lead := self.leads.get(HALF_WAY)) or self.even >= 1:
            return ""
        settled = (lead.wins.value - self.even) / (1 - self.even)  # 0 if a lead means nothing, and 1 if everything
        feel = "Comebacks are common" if settled < 0.4 else "A lead counts" if settled < 0.7 else "Comebacks are rare"
        return (
            f"{feel}: the half-way leader fails to win {how_many(1 - lead.wins.value)}. If a lead meant nothing, "
            f"they would win {how_many(self.even)}. "
            f"The lead changes hands about {self.lead_changes.brief} times a game."
        )

    def claims(self) -> dict[str, Claim]:
        lead = self.leads.get(HALF_WAY)
        wins = {"the half-way leader's share of wins": Claim(lead.wins, self.even)} if lead else {}
        return wins | {"the number of changes of lead": Claim(self.lead_changes)}

    def plot(self, headline: str) -> Plot | None:
        if not self.leads:
            return None
        curve = [{"played": 10 * at, **lead.wins.columns(), "example": lead.upset} for at, lead in self.leads.items()]
        return Plot(
            "lines", headline, "played", "value", "Share of the game played (%)", "The leader goes on to win",
            percent=True,
            reference=(self.even, "an even share"),
            subtitle="Lines show 95% intervals.",
            data=pl.DataFrame(curve),
            span=(0, 1.04),
            callout=(10 * HALF_WAY, "half-way"),
        )  # fmt: skip


def comebacks(
    game: Run | Game | str,
    *,
    games: int | None = None,
    bots: Bots | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> Answer:
    """How often the lead changes, and how often whoever leads goes on to win."""
    return Comebacks.measure(as_run(game, games, bots, seed, workers)).answer()

"""Luck or skill? Bots of rising strength, each against the same opponents on the same deals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import polars as pl

from cardlab.analysis.answer import TOO_FEW, Answer, Claim, Result, Words
from cardlab.basics.english import amount, listed
from cardlab.basics.errors import BadValue
from cardlab.basics.figures import figure
from cardlab.basics.intervals import FEWEST, Difference, Estimate, average, contrast
from cardlab.basics.models import as_list, whole
from cardlab.basics.notices import progress
from cardlab.bots.duels import from_every_side, seated
from cardlab.bots.effort import affordable, effort, work_share
from cardlab.bots.levels import bots_named, levels_of
from cardlab.bots.players import Bot, Player, player
from cardlab.drawing.plot import Plot
from cardlab.engine.core import Outcome
from cardlab.engine.game import Game, definition_of, is_for_points
from cardlab.engine.options import MAX_GAMES, seed_of
from cardlab.engine.registry import as_game

DOUBLINGS = 3
LEAST_BUDGET = 10  # below which a search is little but noise
# In simple compiled moves, when the number of games is left open: for any rung, and at most for the top one.
RUNG_WORK, TOP_WORK = 25_000_000, 80_000_000


def _usual_rungs(game: Game, against: Player, seed: int, games: int | None) -> list[Bot]:
    """Search climbs to its default budget, or in a very long game to what there is time for."""
    top = definition_of(game).search_budget
    least = max(2, min(LEAST_BUDGET, top // 2**DOUBLINGS))
    while games is None and top >= 4 * least:
        each = effort(seated(game, player(game, f"search:{top}"), against, 0, seed))
        if FEWEST * len(game.teams) * each <= TOP_WORK * work_share.get():
            break
        top //= 2
    budgets = [top // 2**halvings for halvings in range(DOUBLINGS, -1, -1)]
    return [*levels_of(game), *(f"search:{budget}" for budget in budgets if budget >= least)]


@dataclass(frozen=True)
class Rung:
    bot: str
    games: int
    score: Estimate
    edge: Difference  # over an even share
    drawn: float
    capped: float
    beats_previous: bool | None


def _extremes(rungs: Sequence[Rung]) -> list[Rung]:
    """The worst and the best, which may be one."""
    return list(dict.fromkeys(pick(rungs, key=lambda rung: rung.score.value) for pick in (min, max)))


@dataclass(frozen=True)
class Ladder(Result):
    rungs: list[Rung]
    against: str
    sides: int
    even: float  # what the opponent scores against itself
    share: bool  # whether scores are shares of wins, and not points

    @classmethod
    def measure(
        cls, game: Game, bots: Sequence[Player], against: Player, games: int | None, seed: int, workers: int | None
    ) -> Self:
        sides, among = len(game.teams), 2 * len(bots) - 1
        share, rungs, below = not is_for_points(game), list[Rung](), None
        with progress(len(bots), f"{game.title} ladder", " bots") as advance:
            for bot in bots:
                usual = affordable(RUNG_WORK, effort(seated(game, bot, against, 0, seed))) if games is None else 0
                deals = range(math.ceil(games / sides) if games else max(FEWEST, usual // sides))
                found = from_every_side(game, bot, against, deals, seed, workers)
                scores = found.scores
                par = 1 / sides if share else from_every_side(game, against, against, deals, seed, workers).scores
                even, score = float(np.mean(par)), average(scores, share=share)
                if bot == against and share:  # it plays the same games from every side
                    score = Estimate(even, even, even, share)
                beats_previous = None
                if below is not None:
                    step = contrast(scores[: len(below)] - below[: len(scores)], share=share, among=among)
                    beats_previous = step.finding and step.value > 0
                name = f"{bot.name} ({len(rungs) + 1})" if any(rung.bot == bot.name for rung in rungs) else bot.name
                edge = contrast(scores - par, share=share, among=among)
                drawn, capped = (float((found.outcomes == kind).mean()) for kind in (Outcome.DRAWN, Outcome.CAPPED))
                rungs.append(Rung(name, len(deals) * sides, score, edge, drawn, capped, beats_previous))
                below = scores
                advance(1)
        return cls(rungs, against.name, sides, even, share)

    def frame(self) -> pl.DataFrame:
        rows = [
            {"bot": rung.bot, "games": rung.games, **rung.score.columns("score")}
            | {"drawn": rung.drawn, "capped": rung.capped}
            | {"finding": rung.edge.finding, "beats_previous": rung.beats_previous}
            for rung in self.rungs
        ]
        return pl.DataFrame(rows, schema_overrides={"beats_previous": pl.Boolean})

    def describe(self) -> Words:
        against, even = self.against, figure(self.even, percent=self.share)
        others = [rung for rung in self.rungs if rung.bot != against]
        scored = (
            f"{its.bot} scored {its.score} in {amount(its.games, 'game')}" for its in _extremes(others or self.rungs)
        )
        said = [
            f"Against {bots_named([against])}, where an even {'share' if self.share else 'score'} is {even}, "
            f"{listed(scored)}."
        ]
        if self.rungs[0].games < FEWEST * self.sides:
            return Words(TOO_FEW.headline, f"{said[0]} That is too few to tell: a finding needs {FEWEST} deals.")
        if found := [rung for rung in self.rungs if rung.edge.finding]:
            extremes = listed(f"{rung.bot} scores {rung.score.brief}" for rung in _extremes(found))
            headline = f"Skill counts: {extremes}, where {against} scores {even}"
            kinds = {
                "worse": [rung.bot for rung in found if rung.edge.value < 0],
                "better": [rung.bot for rung in found if rung.edge.value > 0],
            }
            verdicts = [f"{listed(names)} did {word} than {against}" for word, names in kinds.items() if names]
            said.append(f"How one plays matters: {'; '.join(verdicts)}.")
        else:
            headline = f"No bot was found to differ from {against}"
        if unsure := [rung for rung in others if not rung.edge.finding]:
            names, most = (
                listed((rung.bot for rung in unsure), "or"),
                max((rung.edge for rung in unsure), key=lambda edge: edge.bound).at_most,
            )
            said.append(f"No difference was found for {names}: any is at most {most}.")
        if self.share and any(rung.drawn or rung.capped for rung in self.rungs):
            said.append("A drawn or capped game is split evenly.")
        return Words(headline, " ".join(said))

    def claims(self) -> dict[str, Claim]:
        return {f"the edge of {rung.bot}": Claim(rung.edge, 0) for rung in self.rungs if rung.bot != self.against}

    def plot(self, headline: str) -> Plot:
        across = f"Score against {self.against} bots ({'share of games won' if self.share else 'points in a game'})"
        even = (self.even, "an even share" if self.share else "an even score")
        return Plot("dots", headline, "bot", "score", y_title=across, percent=self.share, reference=even)


def ladder(
    game: Game | str,
    *,
    bots: Bot | Sequence[Bot] | None = None,
    against: Bot = "greedy",
    games: int | None = None,
    seed: int = 0,
    workers: int | None = None,
) -> Answer:
    """Each of `bots` plays one side against the bot `against`, from every side of the same deals.

    By default they are random, greedy, expert, and search at doubling budgets. A single bot, such as your own
    function, is set beside random and greedy. Each plays `games` games, or as many as take a few seconds.
    """
    game, seed = as_game(game), seed_of(seed)
    opponent = player(game, against)
    games = None if games is None else whole("games", games, 1, MAX_GAMES)
    note = ""
    if bots is None:
        bots, usual = _usual_rungs(game, opponent, seed, games), definition_of(game).search_budget
        if bots[-1] != f"search:{usual}":
            note = f" To save time, search stops short of its usual budget of {usual}."
    if (asked := as_list(bots)) is None:
        asked = ["random", "greedy", bots]
    named = [player(game, bot) for bot in asked]
    if not (rungs := [bot for at, bot in enumerate(named) if bot not in named[:at]]):
        raise BadValue("A ladder needs at least one bot, such as bots=['random'].")
    answer = Ladder.measure(game, rungs, opponent, games, seed, workers).answer()
    return replace(answer, sentence=answer.sentence + note)

"""Luck or skill? Bots of rising strength, each against the same opponents on the same deals."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import polars as pl

from cardlab.basics.english import amount, capital, figure, listed
from cardlab.basics.errors import BadValue
from cardlab.basics.intervals import FEWEST, Difference, Estimate, average, contrast
from cardlab.basics.notices import progress
from cardlab.basics.validation import as_list, whole
from cardlab.bots.batches import Plan, affordable, effort, work_share
from cardlab.bots.players import LEVELS, Bot, Bots, Player, bots_named, levels_of, player
from cardlab.bots.training import Duel, duel, from_every_side, seated
from cardlab.drawing.plot import Plot
from cardlab.engine.core import Outcome
from cardlab.engine.game import Game
from cardlab.engine.options import MAX_GAMES, seed_of
from cardlab.engine.registry import as_game
from cardlab.lab.answer import TOO_FEW, Answer, Claim, Result, Words
from cardlab.lab.wording import how_many

DOUBLINGS = 3
SMALL_EDGE = 0.05  # in win share
LEAST_BUDGET = 10  # below which a search is little but noise
# In simple compiled moves, when the number of games is left open: for any rung, and at most for the top one.
RUNG_WORK, TOP_WORK = 25_000_000, 80_000_000


def _usual_rungs(game: Game, against: Player, seed: int, games: int | None) -> list[Bot]:
    """Search climbs to its default budget, or in a very long game to what there is time for."""
    top = game.definition.search_budget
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


def _called(bot: str) -> str:
    """One such player, as a reader would say it."""
    if bot in LEVELS:
        return f"{'an' if LEVELS[bot][0] in 'aeiou' else 'a'} {LEVELS[bot].removesuffix('s')}"
    return f"a bot that thinks ahead ({bot})" if bot.partition(":")[0] == "search" else f"the bot {bot}"


def _against_itself(game: Game, bot: Player, deals: range, seed: int, workers: int | None) -> Duel:
    """Every side would play the same games, and share each win among them, so one side is enough."""
    found = duel(Plan(seated(game, bot, bot, 0, seed), deals, workers), 0)
    return replace(found, scores=np.full(len(deals), 1 / len(game.teams)))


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
        cls, game: Game, bots: Sequence[Player], against: Player, games: int | None, seed: int, workers: int | None,
        asked: int,
    ) -> Self:  # fmt: skip
        """Only the `asked` bots widen the test: any others are there for scale."""
        sides, comparisons = len(game.teams), max(asked, 1)
        share, rungs, below = not game.for_points, list[Rung](), None
        with progress(len(bots), f"{game.title} ladder", " bots") as advance:
            for bot in bots:
                usual = affordable(RUNG_WORK, effort(seated(game, bot, against, 0, seed))) if games is None else 0
                deals = range(math.ceil(games / sides) if games else max(FEWEST, usual // sides))
                if bot == against and share:
                    found = _against_itself(game, bot, deals, seed, workers)
                else:
                    found = from_every_side(game, bot, against, deals, seed, workers)
                scores = found.scores
                par = 1 / sides if share else from_every_side(game, against, against, deals, seed, workers).scores
                even, score = float(np.mean(par)), average(scores, share=share)
                if bot == against and share:  # it plays the same games from every side
                    score = Estimate(even, even, even, share)
                beats_previous = None
                if below is not None:
                    step = contrast(scores[: len(below)] - below[: len(scores)], share=share, comparisons=len(bots) - 1)
                    beats_previous = step.finding and step.value > 0
                name = f"{bot.name} ({len(rungs) + 1})" if any(rung.bot == bot.name for rung in rungs) else bot.name
                edge = contrast(scores - par, share=share, comparisons=comparisons)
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
            f"{_called(its.bot)} scored {its.score} in {amount(its.games, 'game')}"
            for its in _extremes(others or self.rungs)
        )
        said = [
            f"Against {bots_named([against])}, where an even {'share' if self.share else 'score'} is {even}, "
            f"{listed(scored)}."
        ]
        if self.rungs[0].games < FEWEST * self.sides:
            return Words(TOO_FEW.headline, f"{said[0]} That is too few to tell: a finding needs {FEWEST} deals.")
        if found := [rung for rung in self.rungs if rung.edge.finding]:
            extremes = listed(f"{_called(rung.bot)} {self._does(rung)}" for rung in reversed(_extremes(found)))
            headline = f"Skill {self._weight(found)}: against {LEVELS.get(against, against)}, {extremes}"
            if self.share and self.sides > 2:
                headline += f", where {round(100 * self.even)} would be even"
            if any(rung.bot == "expert" and not rung.edge.finding for rung in others):
                headline += f". An expert was not found to do better than {_called(against)}"
            kinds = {
                "worse": [rung.bot for rung in found if rung.edge.value < 0],
                "better": [rung.bot for rung in found if rung.edge.value > 0],
            }
            verdicts = [f"{listed(names)} did {word} than {against}" for word, names in kinds.items() if names]
            said.append(f"How one plays matters: {'; '.join(verdicts)}.")
        else:
            headline = f"No other way of playing was found to do better or worse than {_called(against)}"
        unsure = [rung for rung in others if not rung.edge.finding]
        if close := [rung for rung in unsure if not rung.score.low <= self.even <= rung.score.high]:
            names = listed(rung.bot for rung in close)
            said.append(f"The interval for {names} just misses even, but so narrowly that it could be chance.")
        if unsure := [rung for rung in unsure if rung not in close]:
            most = max((rung.edge for rung in unsure), key=lambda edge: edge.bound).at_most
            said.append(
                f"No difference was found for {listed((its.bot for its in unsure), 'or')}: any is at most {most}."
            )
        if self.share and any(rung.drawn or rung.capped for rung in self.rungs):
            said.append("A drawn or capped game is split evenly.")
        return Words(headline, " ".join(said))

    def _does(self, rung: Rung) -> str:
        return f"wins {how_many(rung.score.value)}" if self.share else f"scores {rung.score.brief} points"

    def _weight(self, found: Sequence[Rung]) -> str:
        small = self.share and max(abs(rung.edge.value) for rung in found) < SMALL_EDGE
        return "counts for little" if small else "pays"

    def meaning(self) -> str:
        if not self.share:
            return ""
        return (
            f"One {'side' if self.sides == 2 else 'player'} is of the level shown, and everybody else plays as "
            f"{_called(self.against)}. If luck alone decided, each would win {how_many(self.even)}. "
            "The further from that, the more skill counts."
        )

    def claims(self) -> dict[str, Claim]:
        return {f"the edge of {rung.bot}": Claim(rung.edge, 0) for rung in self.rungs if rung.bot != self.against}

    def plot(self, headline: str) -> Plot:
        across = f"{'Games won' if self.share else 'Points in a game'} against {LEVELS.get(self.against, self.against)}"
        best = max(self.rungs, key=lambda rung: rung.score.value)
        return Plot(
            "dots", headline, "player", "score",
            y_title=across,
            percent=self.share,
            reference=(self.even, "an even share" if self.share else "an even score"),
            data=self.frame().with_columns(player=pl.Series([capital(_called(rung.bot)) for rung in self.rungs])),
            callout=(capital(_called(best.bot)), self._does(best)) if best.edge.finding else None,
        )  # fmt: skip


def ladder(
    game: Game | str,
    *,
    bots: Bots | None = None,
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
        bots, usual = _usual_rungs(game, opponent, seed, games), game.definition.search_budget
        if bots[-1] != f"search:{usual}":
            note = f" To save time, search stops short of its usual budget of {usual}."
    if alone := (asked := as_list(bots)) is None:
        asked = ["random", "greedy", bots]
    named = [player(game, bot) for bot in asked or ()]
    if not (rungs := [bot for at, bot in enumerate(named) if bot not in named[:at]]):
        raise BadValue("A ladder needs at least one bot, such as bots=['random'].")
    tried = 1 if alone else sum(bot != opponent for bot in rungs)
    answer = Ladder.measure(game, rungs, opponent, games, seed, workers, tried).answer()
    return replace(answer, sentence=answer.sentence + note)

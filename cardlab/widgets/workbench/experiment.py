"""A game and its printed rules, played on the same deals a slice at a time."""

import copy
import time
from collections.abc import Sequence

import polars as pl

from cardlab.analysis.batches import Setup, holding, quiet
from cardlab.analysis.simulation import Run, setup_of
from cardlab.analysis.study import make_study
from cardlab.engine.game import Game, printed, ruleset_of
from cardlab.files.studies import Study

PRINTED, YOURS = "the printed rules", "your rules"
SLICE_SECONDS = 0.25  # the longest that a control should wait for its turn


def baseline(game: Game) -> Game:
    """The printed rules and deck, at the same table size."""
    return printed(game, "players")


class _Supply:
    """The games of one setup. Each is played once, when it is first asked for."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self._games = setup, pl.DataFrame()

    def first(self, count: int) -> Run:
        if count > self._games.height:
            self._latest = Run(self.setup, range(self._games.height, count))
            self._games = pl.concat([self._games, self._latest.games], how="diagonal", rechunk=True)
        run = copy.copy(self._latest)
        run._indices, run._games = range(count), self._games.head(count)
        return run


class Experiment:
    """The clock decides only how it is sliced: the finished runs are those that `simulate` gives."""

    def __init__(
        self, game: Game, bots: str | Sequence[str], seed: int, games: int, earlier: "Experiment | None" = None
    ) -> None:
        self.game, self.games, self.played, self._bots, self._seed = game, games, 0, bots, seed
        self.runs: dict[str, Run] = {}
        self._supplies: dict[str, _Supply] = {}
        kept = list(earlier._supplies.values()) if earlier else []
        for name, rules in ({PRINTED: baseline(game)} | ({} if game == baseline(game) else {YOURS: game})).items():
            setup = setup_of(rules, bots, seed)
            self._supplies[name] = next((each for each in kept if each.setup == setup), None) or _Supply(setup)

    @property
    def done(self) -> bool:
        return self.played == self.games

    def advance(self) -> None:
        """Play on for about one slice, in growing steps, since the pace of a game is not known beforehand."""
        end, step = time.perf_counter() + SLICE_SECONDS, 2
        with holding(quiet, True):
            while not self.done:
                began, count = time.perf_counter(), min(self.played + step, self.games)
                self.runs = {name: supply.first(count) for name, supply in self._supplies.items()}
                self.played, now = count, time.perf_counter()
                if now >= end:
                    break
                step = max(2, int(step * min(8, (end - now) / max(now - began, 1e-6))))

    def study(self) -> Study:
        """What `cardlab report` needs to ask the same question again."""
        table = ruleset_of(baseline(self.game)).changes
        changes = {name: value for name, value in ruleset_of(self.game).changes.items() if name not in table}
        variants = [{"name": "printed rules"}, {"name": "house rules", "options": changes}] if changes else []
        bots = self._bots if isinstance(self._bots, str) else list(self._bots)
        plan = {"games": self.games, "bots": bots, "seed": self._seed}
        return make_study({"game": self.game.name, "options": table, "variants": variants, **plan})

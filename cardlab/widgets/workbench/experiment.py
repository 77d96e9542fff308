"""A game and its printed rules, played on the same deals a slice at a time."""

import time

import polars as pl

from cardlab.basics.notices import holding, quiet
from cardlab.bots.batches import Plan, setup_of
from cardlab.bots.trained import TrainedBot
from cardlab.engine.game import Game
from cardlab.lab.run import Run, resized
from cardlab.lab.study import Study, make_study

PRINTED, YOURS = "the printed rules", "your rules"
SLICE_SECONDS = 0.25  # the longest that a control should wait for its turn

Bots = str | TrainedBot | tuple[str | TrainedBot, ...]  # those that a study can hold


def baseline(game: Game) -> Game:
    """The printed rules and deck, at the same table size."""
    return game.printed("players")


class Experiment:
    """The clock decides only how it is sliced: the finished runs are those that `simulate` gives."""

    def __init__(self, game: Game, bots: Bots, seed: int, games: int, earlier: "Experiment | None" = None) -> None:
        self.game, self.games, self.played, self._bots, self._seed = game, games, 0, bots, seed
        self.runs: dict[str, Run] = {}
        # The most games of each set of rules that have been played, which a later experiment may use too.
        self.longest: dict[str, Run] = {}
        kept = earlier.longest.values() if earlier else ()
        for name, rules in ({PRINTED: baseline(game)} | ({} if game == baseline(game) else {YOURS: game})).items():
            setup = setup_of(rules, bots, seed)
            same = (run for run in kept if run.plan.setup == setup)
            self.longest[name] = next(same, Run(Plan(setup, range(0)), pl.DataFrame()))

    @property
    def done(self) -> bool:
        return self.played == self.games

    @property
    def rules(self) -> str:
        """The name of the rules as they are set."""
        return YOURS if YOURS in self.longest else PRINTED

    @property
    def run(self) -> Run:
        return self.runs[self.rules]

    def advance(self) -> None:
        """Play on for about one slice, in growing steps, since the pace of a game is not known beforehand."""
        end, step = time.perf_counter() + SLICE_SECONDS, 2
        with holding(quiet, True):
            while not self.done:
                began, count = time.perf_counter(), min(self.played + step, self.games)
                self.runs = {name: resized(run, count) for name, run in self.longest.items()}
                self.longest |= {
                    name: run for name, run in self.runs.items() if count > self.longest[name].games.height
                }
                self.played, now = count, time.perf_counter()
                if now >= end:
                    break
                step = max(2, int(step * min(8, (end - now) / max(now - began, 1e-6))))

    def study(self) -> Study:
        """What `cardlab report` needs to ask the same question again."""
        table = baseline(self.game).recipe(in_full=False)
        changes = {name: value for name, value in self.game.recipe(in_full=False).items() if name not in table}
        variants = [{"name": "printed rules"}, {"name": "house rules", "options": changes}] if changes else []
        plan = {"games": self.games, "bots": self._bots, "seed": self._seed}
        return make_study({"game": self.game.name, "options": table, "variants": variants, **plan})

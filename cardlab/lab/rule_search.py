"""The search behind `tune`: which sets of options to try, and how near each came."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from cardlab.basics.errors import BadValue
from cardlab.basics.intervals import Estimate
from cardlab.bots.batches import Plan, affordable, effort, setup_of
from cardlab.engine.game import Game
from cardlab.lab.measures import summary
from cardlab.lab.own_metrics import OwnMetrics
from cardlab.lab.run import run_of

CANDIDATES = 5
MORE_CAPPED = 0.01  # rules may not meet their targets by leaving more games unfinished

Targets = Mapping[str, tuple[float, float]]


@dataclass(frozen=True)
class Attempt:
    changes: dict[str, Any]
    game: Game
    values: dict[str, float]
    miss: float  # how far the estimates lie outside the targets, in targets' widths
    doubt: float  # the same, had each been unlucky by its whole interval; negative if safely inside

    @property
    def cost(self) -> float:
        return 10 * math.log1p(self.miss) + math.sqrt(max(self.doubt, 0)) / 10 + len(self.changes) / 10


def outside(found: Estimate, ends: tuple[float, float]) -> tuple[float, float]:
    """How far an estimate, and the worse end of its interval, lie beyond a target. Nothing lies beyond 0% or 100%."""
    low = -math.inf if found.share and ends[0] <= 0 else ends[0]
    high = math.inf if found.share and ends[1] >= 1 else ends[1]
    width = ends[1] - ends[0]
    return max(low - found.value, found.value - high, 0) / width, max(low - found.low, found.high - high) / width


@contextmanager
def _optuna() -> Iterator[Any]:
    import optuna

    usual = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        yield optuna
    finally:
        optuna.logging.set_verbosity(usual)


class RuleSearch:
    """Tries sets of changes, each once and all on the same deals."""

    def __init__(
        self, game: Game, targets: Targets, games: int, bots: Any, seed: int, workers: int | None, own: OwnMetrics
    ) -> None:
        self.game, self.targets, self.games = game, targets, games
        self.bots, self.seed, self.workers, self.own = bots, seed, workers, own
        self.work = 4 * games * effort(setup_of(game, bots, seed))
        self.tried: dict[str, Attempt | None] = {}
        self.most_capped = 1.0
        self.start = self.trial({})
        self.most_capped = self.start.values["capped"] + MORE_CAPPED if self.start else 1.0

    def trial(self, changes: dict[str, Any]) -> Attempt | None:
        """None for options that do not go together."""
        key = repr(sorted(changes.items()))
        if key not in self.tried:
            try:
                setup = setup_of(self.game.replace(**changes), self.bots, self.seed)
            except BadValue:
                return self.tried.setdefault(key, None)
            rows = summary(
                run_of(Plan(setup, range(affordable(self.work, effort(setup), self.games)), self.workers)), own=self.own
            )
            gaps = [outside(rows[name], ends) if name in rows else (1e6, 1e6) for name, ends in self.targets.items()]
            stalls = "capped" not in self.targets and rows["capped"].value > self.most_capped
            miss, doubt = sum(gap for gap, _ in gaps) + (1e3 if stalls else 0), min(max(gap for _, gap in gaps), 1e6)
            self.tried[key] = Attempt(changes, setup.game, {name: its.value for name, its in rows.items()}, miss, doubt)
        return self.tried[key]

    def explore(self, space: dict[str, list[Any]], trials: int) -> Iterator[None]:
        """Single changes first, for at most half of the trials; then Optuna's choices."""

        def ask(trial: Any) -> dict[str, Any]:
            changes = {}
            for name, values in space.items():
                if trial.suggest_categorical(f"change {name}", [False, True]):
                    ordered = not self.game.settings[name].choices
                    places = (name, 0, len(values) - 1) if ordered else (name, range(len(values)))
                    changes[name] = values[(trial.suggest_int if ordered else trial.suggest_categorical)(*places)]
            return changes

        unchanged = {f"change {name}": False for name in space}
        singles = [
            [
                unchanged | {f"change {name}": True, name: at}
                for at in dict.fromkeys((len(values) - 1, 0, len(values) // 2))
            ]
            for name, values in space.items()
        ]
        queue = [each for layer in zip_longest(*singles) for each in layer if each]
        with _optuna() as optuna:
            study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=self.seed % 2**32, n_startup_trials=5))
            for choices in [unchanged, *queue[: trials // 2]]:
                study.enqueue_trial(choices)
            for _ in range(trials):
                found = self.trial(ask(asked := study.ask()))
                study.tell(asked, found.cost if found else 1e3)
                yield

    def ranked(self) -> list[Attempt]:
        """Those that seem to meet the targets, with the fewest changes first; then the nearest misses."""
        found = filter(None, self.tried.values())
        return sorted(found, key=lambda each: (each.miss, len(each.changes), each.doubt))

    def simplify(self) -> None:
        """Try each candidate with each of its changes taken back, until that brings no new candidate."""
        done: list[Attempt] = []
        while len(done) < 3 * CANDIDATES and (fresh := [each for each in self.candidates() if each not in done]):
            done.append(best := fresh[0])
            for name in list(best.changes):
                fewer = self.trial({other: value for other, value in best.changes.items() if other != name})
                best = fewer if fewer and fewer.miss <= best.miss else best

    def candidates(self) -> list[Attempt]:
        """The simplest, and for want of those the safest. Rules that play out alike are one candidate."""
        distinct: dict[str, Attempt] = {}
        for each in self.ranked():
            distinct.setdefault(repr(each.values), each)
        usable = [each for each in distinct.values() if each.miss < 1e3] or list(distinct.values())
        simplest = usable[: CANDIDATES - 2]
        rest = sorted(usable[len(simplest) :], key=lambda each: (each.miss, each.doubt))[:2]
        return sorted(simplest + rest, key=lambda each: (len(each.changes), each.miss, each.doubt))

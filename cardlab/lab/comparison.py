"""What does this house rule change? Two variants on the same deals, and their paired differences."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import polars as pl

from cardlab.basics.english import amount, capital, figure, listed
from cardlab.basics.errors import BadValue
from cardlab.basics.intervals import FEWEST, Difference, contrast
from cardlab.basics.validation import whole
from cardlab.bots.batches import Plan
from cardlab.bots.players import RETRAINED, Bots, bots_named, players
from cardlab.bots.trained import TrainedBot
from cardlab.bots.training import train
from cardlab.drawing.plot import Plot
from cardlab.engine.game import HOUSE_RULES, Game
from cardlab.engine.options import MAX_GAMES
from cardlab.engine.registry import as_game
from cardlab.lab.answer import TOO_FEW, VERDICT, Answer, Claim, Result, Words
from cardlab.lab.grid import described
from cardlab.lab.measures import (
    GAMES,
    Measure,
    as_run,
    edges,
    label,
    measures,
    own_metrics,
    payoffs,
    point_metrics,
    win_metrics,
)
from cardlab.lab.own_metrics import NO_METRICS, OwnMetrics
from cardlab.lab.run import Run, run_of, simulate

NAMED = 3  # findings that the sentence spells out
RARE = 0.001  # a share below this is not drawn unless it is a finding: its interval would swamp the rest


@dataclass(frozen=True)
class Comparison(Answer):
    """The answer of `compare`, with the two `runs` and their `names`."""

    runs: tuple[Run, Run] = field(repr=False, kw_only=True)
    names: tuple[str, str] = field(repr=False, kw_only=True)


def _names(a: Run, b: Run) -> tuple[str, str]:
    """What tells each variant from the other."""
    if a.game.name != b.game.name:
        return a.game.title, b.game.title
    ours, theirs = ({HOUSE_RULES: list[str](), **run.game.recipe()} for run in (a, b))
    differing = [name for name in ours if ours[name] != theirs[name]]
    first, second = (described({name: options[name] for name in differing}) for options in (ours, theirs))
    if a.bots != b.bots and not differing:
        return bots_named(a.bots), bots_named(b.bots)
    return (first, second) if first != second and len(differing) <= 2 else ("variant A", "variant B")


def _paired(a: Run, b: Run, own: OwnMetrics) -> dict[str, tuple[Measure, Measure]]:
    ours, theirs = measures(a, own), measures(b, own)
    if a.game.teams != b.game.teams:  # a win share means something else at another table
        for run, found in ((a, ours), (b, theirs)):
            for name in (*win_metrics(run.game), *point_metrics(run.game)):
                del found[name]
            found["first_seat_edge"] = Measure(
                edges(payoffs(run))[run.game.definition.sides[0]], not run.game.for_points
            )
    return {name: (ours[name], theirs[name]) for name in ours if name in theirs}


@dataclass(frozen=True)
class Effect:
    """What became of one metric."""

    metric: str
    before: float
    after: float
    change: Difference
    spread: float  # of one game's values

    @classmethod
    def measure(cls, metric: str, a: Measure, b: Measure, comparisons: int, same: bool) -> Self:
        change = contrast(b.values - a.values, share=a.share, comparisons=comparisons, exact=a.ratio or same)
        spread = float(np.hypot(a.values.std(), b.values.std()))
        return cls(metric, float(a.values.mean()), float(b.values.mean()), change, spread)

    @property
    def size(self) -> float:
        """In standard deviations of a game, so that a change in something rare counts for little."""
        return abs(self.change.value) / (self.spread or 1e-9)

    @property
    def scale(self) -> float:
        return max(abs(self.before), abs(self.after))

    @property
    def is_about_seats(self) -> bool:
        return bool(re.fullmatch(r"(seat|team)_\d_(wins|points)|first_seat_edge", self.metric))

    def ends(self, joiner: str = "to") -> str:
        return f" {joiner} ".join(figure(each, percent=self.change.share) for each in (self.before, self.after))

    @property
    def moved(self) -> str:
        return f"{label(self.metric)} went from {self.ends()}"


@dataclass(frozen=True)
class Effects(Result):
    effects: dict[str, Effect]
    names: tuple[str, str]
    deals: int
    bots: str
    own: tuple[str, ...] = ()  # the metrics that the user asked for

    @classmethod
    def measure(
        cls, a: Run, b: Run, names: tuple[str, str], comparisons: int = 1, own: OwnMetrics = NO_METRICS
    ) -> Self:
        pairs, same = _paired(a, b, own), a.plan.setup == b.plan.setup
        effects = {name: Effect.measure(name, *pair, len(pairs) * comparisons, same) for name, pair in pairs.items()}
        bots = listed(dict.fromkeys(bots_named(run.bots) for run in (a, b)), "and then")
        return cls(effects, names, a.games.height, bots, tuple(own))

    def frame(self) -> pl.DataFrame:
        return pl.DataFrame(
            {
                "metric": name,
                "a": its.before,
                "b": its.after,
                **its.change.columns("difference"),
                "finding": its.change.finding,
            }
            for name, its in self.effects.items()
        )

    def describe(self) -> Words:
        headline, verdict = TOO_FEW if self.deals < FEWEST else self._verdict()
        basis = f"over {amount(self.deals, 'deal')} played by {self.bots}"
        return Words(headline, f"From {self.names[0]} to {self.names[1]}, {basis}. {verdict}")

    @property
    def found(self) -> list[Effect]:
        """The findings, largest first."""
        return sorted((each for each in self.effects.values() if each.change.finding), key=lambda each: -each.size)

    def _spelt_out(self, found: list[Effect]) -> list[Effect]:
        """A user's own metrics, early losses, length and fairness are always spoken of; the rest by their size."""
        leading = [each for metric in (*self.own, "early_losses", "turns") for each in found if each.metric == metric]
        leading += [each for each in found if each.is_about_seats][:1]
        others = [each for each in found if each not in leading and each.metric != "moves"]
        return (leading + others or found)[: max(NAMED, len(leading))]

    def _limits(self) -> dict[str, str]:
        """Where length or fairness was not found to change, the most that it could have."""
        turns, seats = (
            self.effects["turns"].change,
            [each.change for each in self.effects.values() if each.is_about_seats],
        )
        own = {name: self.effects[name].change for name in self.own if name in self.effects}
        limits = {label(name): its.at_most for name, its in own.items() if not its.finding}
        if not turns.finding:
            limits["length"] = f"{turns.at_most} turns"
        if not any(each.finding for each in seats):
            what = "any side's win share" if len(seats) > 1 else "the first player's edge"
            limits[what] = max(seats, key=lambda each: each.bound).at_most
        return limits

    def _verdict(self) -> Words:
        found, limits = self.found, self._limits().items()
        if found:
            spelt = self._spelt_out(found)
            headline = f"With {self.names[1]}, {spelt[0].moved}"
            said = [f"Of {len(self.effects)} things measured, {len(found)} changed by more than chance explains."]
            said += [f"{capital(each.moved)}, by {each.change}." for each in spelt]
            said += [f"No difference found in {what}: at most {most}." for what, most in limits]
        else:
            headline = f"No difference found between {self.names[0]} and {self.names[1]}"
            said = [f"No difference found in any of {len(self.effects)} things measured."]
            said.append(f"Any difference is at most {listed(f'{most} in {what}' for what, most in limits)}.")
        if (capped := self.effects["capped"]).scale:
            said.append(f"Unfinished games, counted up to the limit, went from {capped.ends()}.")
        return Words(headline, " ".join(said))

    def claims(self) -> dict[str, Claim]:
        ranked = [*self._spelt_out(self.found), *(each for each in self.effects.values() if each.metric != "moves")]
        return {f"the change in {label(each.metric)}": Claim(each.change, 0) for each in ranked}

    def plot(self, headline: str) -> Plot:
        """Metrics have different units, so each change is drawn in proportion."""
        shown = [
            each
            for each in self.effects.values()
            if each.scale and (each.spread or each.change.value)
            if each.change.finding or not each.change.share or each.scale >= RARE
        ]
        rows = [
            {"metric": f"{label(each.metric)}\n{each.ends('→')}", "finding": each.change.finding}
            | {key: value / each.scale for key, value in each.change.columns("difference").items()}
            for each in shown
        ]
        wide = any(max(-each.change.low, each.change.high) > 1.1 * each.scale for each in shown)
        return Plot(
            "dots", headline, "metric", "difference",
            y_title="Change, as a share of the larger value",
            series="verdict",
            percent=True,
            reference=(0, "no change"),
            data=pl.DataFrame(rows).with_columns(VERDICT) if rows else pl.DataFrame(),
            span=(-1.1, 1.1) if wide and all(abs(each.change.value) <= each.scale for each in shown) else None,
        )  # fmt: skip


def _retrained(game: Game, start: Any, effort: bool | float, seed: int, workers: int | None) -> TrainedBot:
    return train(game, seed=seed, start=start, effort=1 if effort is True else effort, name=RETRAINED, workers=workers)


def _two_runs(
    a: Run | Game | str,
    b: Run | Game | str,
    games: int | None,
    bots: Bots | None,
    seed: int | None,
    workers: int | None,
) -> list[Run]:
    """A game that is set against a run is played as that run was."""
    runs = [each for each in (a, b) if isinstance(each, Run)]
    if not runs:
        for each in (a, b):  # check both first
            players(each.game if isinstance(each, Run) else as_game(each), "greedy" if bots is None else bots)
    if len(runs) != 1:
        return [as_run(each, games, bots, seed, workers) for each in (a, b)]
    model = as_run(runs[0], games, None, seed, workers).plan

    def like_the_run(game: Game) -> Run:
        plan = model.under(game)
        seats = plan.setup.seats if bots is None else tuple(players(game, bots))
        return run_of(Plan(replace(plan.setup, seats=seats), plan.games, workers or plan.workers))

    return [each if isinstance(each, Run) else like_the_run(as_game(each)) for each in (a, b)]


def compare(
    a: Run | Game | str,
    b: Run | Game | str,
    games: int | None = None,
    bots: Bots | None = None,
    seed: int | None = None,
    workers: int | None = None,
    *,
    names: Sequence[str] | None = None,
    comparisons: int = 1,
    metrics: Mapping[str, pl.Expr] | None = None,
    retrain: bool | float = False,
) -> Comparison:
    """Play two variants on the same deals, and give each metric's difference, b less a.

    A game that is set against a run gets that run's deals, and its bots unless `bots` is given.
    To give each its own bots, pass two runs with the same seed and number of games. If this is one of
    several `comparisons`, say how many, and a finding will allow for them all. `metrics` names your own:
    `{"quick": pl.col("turns") <= 4}`. With `retrain`, or an effort for `train`, each variant gets experts of its own.
    """
    whole("comparisons", comparisons, 1, 1_000_000)
    if names is not None and (isinstance(names, str) or not isinstance(names, Sequence) or len(names) != 2):
        raise BadValue("names needs one name for each of the two variants.")
    both = [each.game if isinstance(each, Run) else as_game(each) for each in (a, b)]
    own = own_metrics(metrics, both)
    if retrain:
        if isinstance(a, Run) or isinstance(b, Run):
            raise BadValue("A run has been played already. To retrain, pass the games.")
        games, seed = whole("games", GAMES if games is None else games, 1, MAX_GAMES), seed or 0
        start = "expert" if bots is None else bots
        a, b = (simulate(game, games, _retrained(game, start, retrain, seed, workers), seed, workers) for game in both)
        bots = None
    first, second = _two_runs(a, b, games, bots, seed, workers)
    if (first.seed, first.plan.games) != (second.seed, second.plan.games):
        raise BadValue("To be compared, two runs need the same deals: the same seed and the same number of games.")
    called = _names(first, second) if names is None else (str(names[0]), str(names[1]))
    return Comparison(
        *Effects.measure(first, second, called, comparisons, own).parts(), runs=(first, second), names=called
    )

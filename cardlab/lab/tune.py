"""Find rules that meet targets: search the options, then confirm the best on fresh deals."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, Self

import numpy as np
import polars as pl

from cardlab.basics.english import amount, listed
from cardlab.basics.errors import BadValue, look_up
from cardlab.basics.intervals import FEWEST, Estimate
from cardlab.basics.notices import progress
from cardlab.basics.validation import Setting, as_list, validate, whole
from cardlab.bots.batches import Plan, affordable, effort, setup_of
from cardlab.bots.players import Bots
from cardlab.drawing.plot import Plot
from cardlab.engine.game import Game
from cardlab.engine.options import MAX_GAMES
from cardlab.lab.answer import Answer, Claim, Result, Words
from cardlab.lab.grid import axis, described, option_name
from cardlab.lab.measures import label, metric_names, own_metrics, summary, unwon
from cardlab.lab.own_metrics import OwnMetrics
from cardlab.lab.rule_search import CANDIDATES, Attempt, RuleSearch, Targets, outside
from cardlab.lab.run import Run, run_of

WORK = 20_000_000  # for confirming one candidate, in compiled moves, when the number of games is left open
UNWANTED = ("early_losses", "capped", "drawn", "forced_share")  # more of these is worse
MOST_VALUES = 21  # of one option
Effects: Any = None
_TRIALS = {"rules": pl.String, "changes": pl.Int64, "miss": pl.Float64}


@dataclass(frozen=True)
class Tuning(Answer):
    """The answer of `tune`: the confirmed `game` and its `changes`, or None for both, and all the `trials`."""

    game: Game | None = field(kw_only=True)
    changes: dict[str, Any] | None = field(repr=False, kw_only=True)
    trials: pl.DataFrame = field(repr=False, kw_only=True)


def _targets(game: Game, targets: Any, own: OwnMetrics) -> Targets:
    if not isinstance(targets, Mapping) or not targets:
        raise BadValue("Give each target as a metric and its range, such as {'turns': (60, 80)}.")
    known, found = metric_names(game, own), {}
    for typed, ends in targets.items():
        name = look_up("metric", typed, {each: each for each in known})
        pair = as_list(ends) or []
        if (
            len(pair) != 2
            or not all(isinstance(end, Real) and math.isfinite(end) for end in pair)
            or pair[0] >= pair[1]
        ):
            raise BadValue(f"The target for {name} is two numbers, the lower first, not {ends!r:.60}.")
        if known[name] and pair[1] > 1:
            raise BadValue(f"{name} is a share from 0 to 1. For {pair[1]:g}%, write {pair[1] / 100:g}.")
        found[name] = (float(pair[0]), float(pair[1]))
    return found


def _usual_values(setting: Setting, now: Any) -> list[Any]:
    """Every choice, or numbers from half to double the present one."""
    if setting.choices:
        return list(setting.choices)
    if setting.kind not in (int, float) or setting.low is None or setting.high is None:
        raise BadValue(f"Give the values to try for {setting.name}, as in vary={{{setting.name!r}: [...]}}.")
    low, high = setting.low, setting.high
    if now and now > 0 and (setting.kind is float or high - low >= MOST_VALUES):
        low, high = max(low, now / 2), min(high, now * 2)
    values = np.linspace(low, high, MOST_VALUES)
    return list(dict.fromkeys((values.round().astype(int) if setting.kind is int else values.round(4)).tolist()))


def _space(game: Game, vary: Any) -> dict[str, list[Any]]:
    """For each option, the values to try in place of its own."""
    now, settings = game.options, game.settings
    if vary is None:
        usable = (each for each in settings.values() if each.choices or None not in (each.kind, each.low, each.high))
        vary = [each.name for each in usable if each.name not in ("players", "max_moves")]
    if isinstance(vary, str) or not isinstance(vary, Iterable):
        vary = [vary]
    space = {}
    for typed in vary:
        name = look_up("option", option_name(game, typed), {each: each for each in settings})
        if isinstance(vary, Mapping) and vary[typed] is not None:
            model = game.definition.Options
            values = [dict(validate(model, game.changes | {name: each}))[name] for _, each in axis(name, vary[typed])]
        else:
            values = _usual_values(settings[name], now[name])
        if others := [value for value in values if value != now[name]]:
            space[name] = others
    return space


def _named(changes: Mapping[str, Any]) -> str:
    return described(changes) or "the rules as they are"


@dataclass(frozen=True)
class Candidate:
    """Rules that the search liked, played again on fresh deals."""

    attempt: Attempt
    found: dict[str, Estimate]  # for each target
    inside: dict[str, bool]
    unwon: str

    @classmethod
    def measure(cls, attempt: Attempt, run: Run, targets: Targets, comparisons: int, own: OwnMetrics) -> Self:
        metrics, enough = summary(run, comparisons, own), run.games.height >= FEWEST
        found = {name: metrics.get(name, Estimate(math.nan, math.nan, math.nan)) for name in targets}
        inside = {
            name: enough and low <= found[name].low and found[name].high <= high
            for name, (low, high) in targets.items()
        }
        return cls(attempt, found, inside, unwon(run))

    @property
    def is_confirmed(self) -> bool:
        return all(self.inside.values())

    @property
    def figures(self) -> str:
        return listed(f"{label(name)} {each}" for name, each in self.found.items())

    def gaps(self, targets: Targets) -> list[float]:
        """How far its estimates, and then its intervals, lie beyond the targets."""
        each = [outside(self.found[name], ends) for name, ends in targets.items()]
        return list(np.nan_to_num(np.sum(each, axis=0), nan=math.inf))


@dataclass(frozen=True)
class SideEffects:
    """What a change did besides meeting its targets, in words. Only findings count."""

    worse: list[str]
    own: list[str]  # of a user's metrics, where cardlab cannot tell which way is worse

    @classmethod
    def measure(cls, before: Run, after: Run, targets: Targets, own: OwnMetrics) -> Self:
        found = [each for each in Effects.measure(before, after, ("", ""), own=own).found if each.metric not in targets]
        was, now = (summary(run)["unfairness"] for run in (before, after))
        worse = [
            f"{each.moved}, by {each.change}" for each in found if each.metric in UNWANTED and each.change.value > 0
        ]
        if (
            "unfairness" not in targets
            and now.value > was.value
            and now.low > 0
            and any(each.is_about_seats for each in found)
        ):
            worse.append(f"the largest edge of any side went from {was} to {now}")
        return cls(worse, [f"{each.moved}, by {each.change}" for each in found if each.metric in own])

    @property
    def sentence(self) -> str:
        checked = listed([*map(label, UNWANTED), "fairness"], "or")
        said = (
            f"It also made things worse: {'; '.join(self.worse)}."
            if self.worse
            else f"No harm was found to {checked}, where those were no targets."
        )
        return f"{said} Of your other metrics, {'; '.join(self.own)}." if self.own else said


@dataclass(frozen=True)
class Tuned(Result):
    targets: Targets
    tried: list[Attempt]
    candidates: list[Candidate]  # they end with the one that was confirmed, if any was
    games: int
    bots: str
    side_effects: SideEffects | None  # of a confirmed change

    @property
    def confirmed(self) -> Candidate | None:
        return self.candidates[-1] if self.candidates[-1].is_confirmed else None

    def frame(self) -> pl.DataFrame:
        return pl.DataFrame(
            {"rules": _named(each.attempt.changes), "changes": len(each.attempt.changes), "metric": name}
            | each.found[name].columns()
            | {"target_low": low, "target_high": high, "inside": each.inside[name]}
            for each in self.candidates
            for name, (low, high) in self.targets.items()
        )

    def history(self) -> pl.DataFrame:
        rows = [
            {"rules": _named(each.changes), "changes": len(each.changes), "miss": each.miss}
            | {name: each.values.get(name) for name in self.targets}
            for each in self.tried
        ]
        return pl.DataFrame(rows, _TRIALS | dict.fromkeys(self.targets, pl.Float64))

    def describe(self) -> Words:
        basis = f"{amount(self.games, 'fresh game')} between {self.bots}"
        return self._success(self.confirmed, basis) if self.confirmed else self._failure(basis)

    def _success(self, best: Candidate, basis: str) -> Words:
        changes = best.attempt.changes
        if changes:
            headline = f"{amount(len(changes), 'change')} will meet every target"
            said = [f"{headline}: {_named(changes)}."]
        else:
            headline = "The rules already meet every target"
            said = [f"{headline}."]
        said += [
            f"That is confirmed by {basis}, with each whole interval inside its target: {best.figures}.",
            best.unwon,
        ]
        if self.side_effects:
            said.append(self.side_effects.sentence)
            if self.side_effects.worse:
                headline += ", but at a cost"
        if len(changes) > 1:
            said.append(f"Rules with fewer changes may exist: {len(self.tried)} sets were tried.")
        return Words(headline, " ".join(said))

    def _failure(self, basis: str) -> Words:
        nearest = min(self.candidates, key=lambda each: each.gaps(self.targets))
        headline = "No rules were found that meet every target"
        sentence = (
            f"{headline}, among {len(self.tried)} tried. The nearest was {_named(nearest.attempt.changes)}, "
            f"which in {basis} gave {nearest.figures}."
        )
        if self.games < FEWEST:
            sentence += f" That is too few to confirm any: it takes at least {FEWEST}."
        elif not nearest.gaps(self.targets)[0]:
            sentence += " Its estimates are inside the targets but its intervals are not, so more games may confirm it."
        return Words(headline, sentence)

    def claims(self) -> dict[str, Claim]:
        best = self.confirmed or min(self.candidates, key=lambda each: each.gaps(self.targets))
        return {f"{label(name)} under the best rules found": Claim(each) for name, each in best.found.items()}

    def plot(self, headline: str) -> Plot:
        named = {name: f"{label(name)} {low:g} to {high:g}" for name, (low, high) in self.targets.items()}
        data = self.frame().with_columns(
            (pl.col("value", "low", "high") - pl.col("target_low")) / (pl.col("target_high") - pl.col("target_low")),
            target=pl.col("metric").replace_strict(named),
        )
        return Plot(
            "dots", headline, "rules", "value",
            y_title="Place in the target: 0 is its lower end, and 1 its upper",
            series="target",
            subtitle="On fresh deals. Lines show intervals that hold together with 95% confidence.",
            data=data,
            band=(0, 1, "target"),
        )  # fmt: skip


def tune(
    game: Game | str,
    targets: Mapping[str, tuple[float, float]],
    *,
    vary: Sequence[str] | Mapping[str, Any] | None = None,
    trials: int = 80,
    games: int | None = None,
    bots: Bots = "greedy",
    seed: int = 0,
    workers: int | None = None,
    metrics: Mapping[str, pl.Expr] | None = None,
) -> Tuning:
    """Search for the fewest changes that put each metric in `targets` within its range.

    `vary` names the options that may change, perhaps each with its values; by default all but the
    table size, the deck and the move limit. The best few are then played `games` times with the
    next seed, and one is confirmed only if its whole intervals lie inside. A trial gets a fifth as many.
    `metrics` adds your own, as in `compare`. The sentence says what else the change made worse.
    """
    setup = setup_of(game, bots, seed)
    game, seed = setup.game, setup.seed
    own = own_metrics(metrics, [game])
    wanted, space, trials = _targets(game, targets, own), _space(game, vary), whole("trials", trials, 1, 100_000)
    games = affordable(WORK, effort(setup), 100_000) if games is None else whole("games", games, 1, MAX_GAMES)
    candidates, fresh = list[Candidate](), (seed + 1) % 2**63
    with progress(trials + CANDIDATES, f"Tuning {game.title}", " trials") as advance:
        search = RuleSearch(game, wanted, max(games // 5, min(games, FEWEST)), bots, seed, workers, own)
        for _ in search.explore(space, trials):
            advance(1)
        search.simplify()
        for attempt in (liked := search.candidates()):
            run = run_of(Plan(setup_of(attempt.game, bots, fresh), range(games), workers))
            candidates.append(Candidate.measure(attempt, run, wanted, len(liked) * len(wanted), own))
            advance(1)
            if candidates[-1].is_confirmed:
                break
        effects = None
        if candidates[-1].is_confirmed and attempt.changes:
            before = run_of(Plan(setup_of(game, bots, fresh), range(games), workers))
            effects = SideEffects.measure(before, run, wanted, own)
    found = Tuned(wanted, search.ranked(), candidates, games, setup.bots_named, effects)
    best = found.confirmed.attempt if found.confirmed else None
    return Tuning(
        *found.parts(), game=best.game if best else None, changes=best.changes if best else None, trials=found.history()
    )

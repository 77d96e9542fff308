"""Find rules that meet targets: search the options, then confirm the best on fresh deals."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import zip_longest
from numbers import Real
from typing import Any

import numpy as np
import polars as pl

from cardlab.analysis.answer import Answer, Plot
from cardlab.analysis.batches import progress
from cardlab.analysis.grid import axis, described, option_name
from cardlab.analysis.measures import affordable, bots_named, effort, label, metric_names, summary, unwon
from cardlab.analysis.simulation import Run, setup_of
from cardlab.analysis.stats import FEWEST, with_interval
from cardlab.basics.english import amount, listed
from cardlab.engine.definition import Bot
from cardlab.engine.errors import BadValue, look_up
from cardlab.engine.game import Game, definition_of, ruleset_of
from cardlab.engine.options import MAX_GAMES, Setting, as_list, validate, whole

CANDIDATES = 5
WORK = 20_000_000  # for confirming one candidate, in compiled moves, when the number of games is left open
MOST_VALUES = 21  # of one option
MORE_CAPPED = 0.01  # rules may not meet their targets by leaving more games unfinished
_TRIALS = {"rules": pl.String, "changes": pl.Int64, "miss": pl.Float64}

Targets = Mapping[str, tuple[float, float]]


@dataclass(frozen=True)
class Tuning(Answer):
    """The answer of `tune`: the confirmed `game` and its `changes`, or None for both, and all the `trials`."""

    game: Game | None
    changes: dict[str, Any] | None = field(repr=False)
    trials: pl.DataFrame = field(repr=False)


@dataclass(frozen=True)
class _Trial:
    changes: dict[str, Any]
    game: Game
    values: dict[str, float]
    miss: float  # how far the estimates lie outside the targets, in targets' widths
    doubt: float  # the same, had each been unlucky by its whole interval; negative if safely inside

    @property
    def cost(self) -> float:
        return 10 * math.log1p(self.miss) + math.sqrt(max(self.doubt, 0)) / 10 + len(self.changes) / 10


def _targets(game: Game, targets: Any) -> Targets:
    if not isinstance(targets, Mapping) or not targets:
        raise BadValue("Give each target as a metric and its range, such as {'turns': (60, 80)}.")
    known, found = metric_names(game), {}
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
    now, settings = game.options, ruleset_of(game).settings
    if vary is None:
        usable = (each for each in settings.values() if each.choices or None not in (each.kind, each.low, each.high))
        vary = [each.name for each in usable if each.name not in ("players", "max_moves")]
    if isinstance(vary, str) or not isinstance(vary, Iterable):
        vary = [vary]
    space = {}
    for typed in vary:
        name = look_up("option", option_name(game, typed), {each: each for each in settings})
        if isinstance(vary, Mapping) and vary[typed] is not None:
            model = definition_of(game).Options
            values = [
                dict(validate(model, ruleset_of(game).changes | {name: each}))[name]
                for _, each in axis(name, vary[typed])
            ]
        else:
            values = _usual_values(settings[name], now[name])
        if others := [value for value in values if value != now[name]]:
            space[name] = others
    return space


def _outside(row: Mapping[str, float], ends: tuple[float, float], share: bool) -> tuple[float, float]:
    """How far an estimate, and the worse end of its interval, lie beyond a target. Nothing lies beyond 0% or 100%."""
    low, high = (-math.inf if share and ends[0] <= 0 else ends[0]), (math.inf if share and ends[1] >= 1 else ends[1])
    width = ends[1] - ends[0]
    return max(low - row["value"], row["value"] - high, 0) / width, max(low - row["low"], row["high"] - high) / width


def _by_metric(run: Run, among: int = 1) -> dict[str, dict[str, float]]:
    return {row.pop("metric"): row for row in summary(run, among).iter_rows(named=True)}


@contextmanager
def _optuna() -> Iterator[Any]:
    import optuna

    usual = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        yield optuna
    finally:
        optuna.logging.set_verbosity(usual)


class _Search:
    """Tries sets of changes, each once and all on the same deals."""

    def __init__(self, game: Game, targets: Targets, games: int, bots: Any, seed: int, workers: int | None) -> None:
        self.game, self.targets, self.games, self.bots, self.seed, self.workers = (
            game,
            targets,
            games,
            bots,
            seed,
            workers,
        )
        self.shares, self.work = metric_names(game), 4 * games * effort(setup_of(game, bots, seed))
        self.tried: dict[str, _Trial | None] = {}
        self.most_capped = 1.0
        self.start = self.trial({})
        self.most_capped = self.start.values["capped"] + MORE_CAPPED if self.start else 1.0

    def trial(self, changes: dict[str, Any]) -> _Trial | None:
        """None for options that do not go together."""
        key = repr(sorted(changes.items()))
        if key not in self.tried:
            try:
                setup = setup_of(self.game.replace(**changes), self.bots, self.seed)
            except BadValue:
                return self.tried.setdefault(key, None)
            rows = _by_metric(Run(setup, range(affordable(self.work, effort(setup), self.games)), self.workers))
            gaps = [
                _outside(rows[name], ends, self.shares[name]) if name in rows else (1e6, 1e6)
                for name, ends in self.targets.items()
            ]
            stalls = "capped" not in self.targets and rows["capped"]["value"] > self.most_capped
            miss, doubt = sum(gap for gap, _ in gaps) + 1e3 * stalls, min(max(gap for _, gap in gaps), 1e6)
            self.tried[key] = _Trial(
                changes, setup.game, {name: row["value"] for name, row in rows.items()}, miss, doubt
            )
        return self.tried[key]

    def explore(self, space: dict[str, list[Any]], trials: int) -> Iterator[None]:
        """Single changes first, for at most half of the trials; then Optuna's choices."""

        def ask(trial: Any) -> dict[str, Any]:
            changes = {}
            for name, values in space.items():
                if trial.suggest_categorical(f"change {name}", [False, True]):
                    ordered = not ruleset_of(self.game).settings[name].choices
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

    def ranked(self) -> list[_Trial]:
        """Those that seem to meet the targets, with the fewest changes first; then the nearest misses."""
        found = filter(None, self.tried.values())
        return sorted(found, key=lambda each: (each.miss, len(each.changes), each.doubt))

    def simplify(self) -> None:
        """Try each candidate with each of its changes taken back, until that brings no new candidate."""
        done: list[_Trial] = []
        while len(done) < 3 * CANDIDATES and (fresh := [each for each in self.candidates() if each not in done]):
            done.append(best := fresh[0])
            for name in list(best.changes):
                fewer = self.trial({other: value for other, value in best.changes.items() if other != name})
                best = fewer if fewer and fewer.miss <= best.miss else best

    def candidates(self) -> list[_Trial]:
        """The simplest, and for want of those the safest. Rules that play out alike are one candidate."""
        distinct: dict[str, _Trial] = {}
        for each in self.ranked():
            distinct.setdefault(repr(each.values), each)
        usable = [each for each in distinct.values() if each.miss < 1e3] or list(distinct.values())
        simplest = usable[: CANDIDATES - 2]
        rest = sorted(usable[len(simplest) :], key=lambda each: (each.miss, each.doubt))[:2]
        return sorted(simplest + rest, key=lambda each: (len(each.changes), each.miss, each.doubt))


def _named(changes: Mapping[str, Any]) -> str:
    return described(changes) or "the rules as they are"


def _plot(frame: pl.DataFrame, title: str) -> Plot:
    ends = ("metric", "target_low", "target_high")
    data = frame.with_columns(
        (pl.col("value", "low", "high") - pl.col("target_low")) / (pl.col("target_high") - pl.col("target_low")),
        target=pl.Series([f"{label(name)} {low:g} to {high:g}" for name, low, high in frame.select(ends).rows()]),
    )
    across = "Place in the target: 0 is its lower end, and 1 its upper"
    note = "On fresh deals. Lines show intervals that hold together with 95% confidence."
    return Plot("dots", title, "rules", "value", "", across, "target", subtitle=note, data=data, band=(0, 1, "target"))


def tune(
    game: Game | str,
    targets: Mapping[str, tuple[float, float]],
    *,
    vary: Sequence[str] | Mapping[str, Any] | None = None,
    trials: int = 80,
    games: int | None = None,
    bots: Bot | Sequence[Bot] = "greedy",
    seed: int = 0,
    workers: int | None = None,
) -> Tuning:
    """Search for the fewest changes that put each metric in `targets` within its range.

    `vary` names the options that may change, perhaps each with its values; by default all but the
    table size, the deck and the move limit. The best few are then played `games` times with the
    next seed, and one is confirmed only if its whole intervals lie inside. A trial gets a fifth as many.
    """
    setup = setup_of(game, bots, seed)
    game, seed = setup.game, setup.seed
    wanted, space, trials = _targets(game, targets), _space(game, vary), whole("trials", trials, 1, 100_000)
    games = affordable(WORK, effort(setup), 100_000) if games is None else whole("games", games, 1, MAX_GAMES)
    rows, confirmed, fresh = [], None, (seed + 1) % 2**63
    with progress(trials + CANDIDATES, f"Tuning {game.title}", " trials") as advance:
        search = _Search(game, wanted, max(games // 5, min(games, FEWEST)), bots, seed, workers)
        for _ in search.explore(space, trials):
            advance(1)
        search.simplify()
        candidates = search.candidates()
        for each in candidates:
            run = Run(setup_of(each.game, bots, fresh), range(games), workers)
            found = _by_metric(run, len(candidates) * len(wanted))
            for name, (low, high) in wanted.items():
                row = found.get(name, dict.fromkeys(("value", "low", "high"), math.nan))
                inside = games >= FEWEST and low <= row["low"] and row["high"] <= high
                named = {"rules": _named(each.changes), "changes": len(each.changes), "metric": name}
                rows.append(named | row | {"target_low": low, "target_high": high, "inside": inside})
            advance(1)
            if all(row["inside"] for row in rows[-len(wanted) :]):
                confirmed = each
                break

    def figures(part: Iterable[Any]) -> str:
        return listed(
            f"{label(row['metric'])} {with_interval(row, percent=search.shares[row['metric']])}" for row in part
        )

    frame, tried = pl.DataFrame(rows), search.ranked()
    basis = f"{amount(games, 'fresh game')} between {bots_named([seat.name for seat in setup.seats])}"
    if confirmed:
        count = len(confirmed.changes)
        title = f"{amount(count, 'change')} will meet every target" if count else "The rules already meet every target"
        sentence = (
            f"{title}{f': {_named(confirmed.changes)}' if count else ''}. That is confirmed by {basis}, with each "
            f"whole interval inside its target: {figures(rows[-len(wanted) :])}. {unwon(run)}"
        )
        sentence += f" Rules with fewer changes may exist: {len(tried)} sets were tried." * (count > 1)
    else:
        parts = [rows[at : at + len(wanted)] for at in range(0, len(rows), len(wanted))]

        def gaps(part: list[Any]) -> list[float]:
            each = [_outside(row, wanted[row["metric"]], search.shares[row["metric"]]) for row in part]
            return list(np.nan_to_num(np.sum(each, axis=0), nan=math.inf))

        nearest, title = min(parts, key=gaps), "No rules were found that meet every target"
        sentence = (
            f"{title}, among {len(tried)} tried. The nearest was {nearest[0]['rules']}, which in {basis} gave "
            f"{figures(nearest)}."
        )
        if games < FEWEST:
            sentence += f" That is too few to confirm any: it takes at least {FEWEST}."
        elif not gaps(nearest)[0]:
            sentence += " Its estimates are inside the targets but its intervals are not, so more games may confirm it."
    listing = [
        {"rules": _named(each.changes), "changes": len(each.changes), "miss": each.miss}
        | {name: each.values.get(name) for name in wanted}
        for each in tried
    ]
    history = pl.DataFrame(listing, _TRIALS | dict.fromkeys(wanted, pl.Float64))
    best, changes = (confirmed.game, confirmed.changes) if confirmed else (None, None)
    return Tuning(frame, sentence, _plot(frame, title), best, changes, history)

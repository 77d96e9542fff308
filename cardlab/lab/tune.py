"""Which rules meet a designer's targets? The changes that may be tried, and the answer."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from cardlab.basics.english import amount, capital, continued, listed
from cardlab.basics.errors import BadValue, look_up
from cardlab.basics.intervals import FEWEST
from cardlab.basics.notices import progress
from cardlab.basics.validation import Setting, as_list, whole
from cardlab.bots.batches import setup_of
from cardlab.bots.effort import affordable, effort
from cardlab.bots.players import Bots, levels_of
from cardlab.drawing.plot import Plot
from cardlab.engine.game import HOUSE_RULES, Game, refuse_overridden
from cardlab.engine.house_rules import HouseRule, house_rules_meant, name_of
from cardlab.engine.options import MAX_GAMES, seed_of
from cardlab.engine.registry import as_game
from cardlab.lab import wording
from cardlab.lab.answer import Answer
from cardlab.lab.changes import FigureRow, change_in_words, mark_for, scorecard
from cardlab.lab.figures import Level, estimate_in
from cardlab.lab.grid import axis, described
from cardlab.lab.metrics import Metrics, metrics_of, own_metrics
from cardlab.lab.rule_search import FINAL, FINALISTS, ROUNDS, Candidate, Change, Search
from cardlab.lab.run import simulate
from cardlab.lab.targets import Targets, read_targets
from cardlab.lab.unfired import unfired_in

WORK = 20_000_000  # for confirming one candidate at one level, in compiled moves, if the number of games is left open
NARROW, SEARCHABLE = 12, 50  # ranges in which every value is tried, and in which a printed value is looked for
NEAR = (0.25, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.1, 1.25, 1.5, 1.75, 2)  # times an option's value
ABOVE_ZERO = (0.01, 0.02, 0.05, 0.1)  # times its highest, where it is 0
STEP = {int: 1, float: 0.01}  # so that changes from 0 differ in size too
ALREADY = "The rules already meet every target"
SWITCH = 0.5  # the size of a change that is not one of number


@dataclass(frozen=True, kw_only=True)
class Tuning(Answer):
    """The answer of `tune`: the confirmed `game` and its `changes`, or None for both, and all the `trials`."""

    game: Game | None
    changes: dict[str, Any] | None = field(repr=False)
    trials: pl.DataFrame = field(repr=False)


# What may change


def _as_played(game: Game, setting: Setting, bots: Any) -> Any:
    """An option's value. For one that is left open, what games come to or what the rulebook says, if either tells."""
    name = setting.name
    if (now := game.options[name]) is not None or setting.kind is not int:
        return now
    if name in metrics_of(game):
        return simulate(game, FEWEST, bots, workers=1).games[name].mean()
    if setting.low is not None and setting.high is not None and setting.high - setting.low <= SEARCHABLE:
        for value in range(int(setting.low), int(setting.high) + 1):
            with suppress(BadValue):
                if list(map(str, game.replace(**{name: value}).rules.values())) == list(map(str, game.rules.values())):
                    return value
    return None


def _usual_values(setting: Setting, now: Any) -> list[Any]:
    """Every choice, or round numbers near the present one. The ends and the middle come first."""
    low, high = setting.low, setting.high
    if setting.choices:
        return list(setting.choices)
    if setting.kind not in (int, float) or low is None or high is None:
        raise BadValue(f"Give the values to try for {setting.name}, as in vary={{{setting.name!r}: [...]}}.")
    if setting.kind is int and high - low <= NARROW:
        near: list[float] = list(range(int(low), int(high) + 1))
    elif setting.kind is int and now and 0 < now < NARROW:
        near = [*([0] if low == 0 else []), *range(max(round(now / 4), 1), round(2 * now) + 1)]
    elif now:
        near = [now * times for times in NEAR]
    else:
        near = [low + (high - low) * part for part in (*ABOVE_ZERO, *((0.25, 0.5, 1) if now is None else ()))]
    rounded = (min(max(float(f"{each:.2g}"), low), high) for each in near if each != now)
    values = sorted({round(each) if setting.kind is int else each for each in rounded})
    return [*values[:1], *values[-1:], *values[len(values) // 4 :: len(values) // 2 or 1], *values]


def _changes_of(game: Game, setting: Setting, given: Any, now: Any) -> list[Change]:
    name, found = setting.name, {}
    for label, value in axis(name, _usual_values(setting, now) if given is None else given):
        if given is not None and setting.kind:
            value = game.adjusted({name: value}).options[name]
        size = SWITCH
        if setting.kind in (int, float) and None not in (value, now):
            size = abs(value - now) / (max(abs(value), abs(now)) + STEP[setting.kind])
        if value != game.options[name]:
            words = described({name: value if label is None else label})
            found[words] = Change(name, value, words, size)
    return list(found.values())


def _changes(game: Game, vary: Any, house_rules: Any, bots: Any) -> list[list[Change]]:
    """A list for each option and house rule."""
    rules = [rule for rule in house_rules_meant(game.base, house_rules) if rule not in game.house_rules]
    found = [[Change(HOUSE_RULES, rule, described({HOUSE_RULES: rule}), SWITCH)] for rule in rules]
    if vary is None:
        for name, setting in game.settings.items():
            has_values = setting.choices or None not in (setting.kind, setting.low, setting.high)
            if not has_values or name in ("players", "max_moves"):
                continue
            if (now := _as_played(game, setting, bots)) is not None:
                found.append(_changes_of(game, setting, None, now))
        return found
    named = [vary] if isinstance(vary, str) or not isinstance(vary, Iterable) else vary
    given = {look_up("option", typed, game.settings).name: typed for typed in named}
    for name, typed in given.items():
        setting, values = game.settings[name], vary[typed] if isinstance(vary, Mapping) else None
        found.append(_changes_of(game, setting, values, _as_played(game, setting, bots)))
    versions = [game]
    for change in (change for changes in found[len(rules) :] for change in changes):
        with suppress(BadValue):
            versions.append(game.adjusted({change.option: change.value}))
    refuse_overridden(given, versions)
    return found


def _levels(game: Game, bots: Bots | None, levels: Any, games: int | None) -> list[Level]:
    if bots is not None and levels is not None:
        raise BadValue("Give bots for one level of play, or levels for several, but not both.")
    if levels is None:
        usual = [bot for bot in levels_of(game) if bot != "random"] or ["random"]
        levels = usual if bots is None else [bots]
    chosen, found = [levels] if as_list(levels) is None else list(levels), {}
    for each in chosen:
        setup = setup_of(game, each, 0)
        count = affordable(WORK, effort(setup), 100_000) if games is None else whole("games", games, 1, MAX_GAMES)
        found[setup.bots_named] = Level(setup.bots_named, count, each)
    if not chosen or len(found) < len(chosen):
        raise BadValue("levels needs one or more bots, each with a name of its own, such as ['greedy', 'expert'].")
    return list(found.values())


# The answer


def _figure(row: FigureRow) -> str:
    return f"{wording.shortened(continued(row['label']), 8)} at {estimate_in(row)} for {row['level']}"


def _shortfall(candidate: Candidate, targets: Targets) -> str:
    """The plainest reason why it was not confirmed."""
    missed = [row for row in candidate.rows if mark_for(row, targets) == "missed"]
    unsure = [row for row in candidate.rows if mark_for(row, targets) == "unsure"]
    reasons = [
        *(f"makes things worse: {_figure(row)}" for row in candidate.harms if row["finding"]),
        *(f"misses: {_figure(row)}" for row in missed),
        *(f"is too close to call, and more games may confirm it: {_figure(row)}" for row in unsure),
        *(f"may make things worse: {_figure(row)}" for row in candidate.harms),
        "has no value for a target",
    ]
    return f"“{capital(wording.shortened(candidate.name, 12))}” {reasons[0]}."


def _words(search: Search, shown: Sequence[Candidate], metrics: Metrics) -> tuple[str, str]:
    best, fewest = shown[0], min(level.games for level in search.levels)
    at_least = "at least " * any(level.games > fewest for level in search.levels)
    basis = f"{at_least}{amount(fewest, 'fresh deal')} between {listed(level.name for level in search.levels)}"
    if fewest < FEWEST:
        return wording.TOO_FEW, f"In {basis}. That is too few to confirm any rules: it takes at least {FEWEST}."
    if not best.is_met:
        none = "No rules were found that meet every target"
        return wording.headline(f"{none}. The nearest: {best.name}", none), wording.sentence(
            f"None of {amount(len(search.tried), 'set')} of rules was confirmed on {basis}.",
            *(_shortfall(each, search.targets) for each in shown),
        )
    others = search.finals[best.name].filter("noticeable", ~pl.col("metric").is_in(list(search.targets)))
    moved = others.unique("metric", keep="first", maintain_order=True).to_dicts()
    costs = [row for row in moved if metrics[row["metric"]].bad and row["difference"] > 0]
    reported = [*costs, *(row for row in moved if row["metric"] in search.own)]
    names = (best.name, amount(len(best.changes), "change"))
    untargeted = search.finals[best.name].filter(~pl.col("metric").is_in(list(search.targets)))
    unwon = wording.unwon(*(max(untargeted.filter(metric=name)["value"], default=0) for name in ("capped", "drawn")))
    but = f", but {unwon}" if unwon else ", at a cost" * bool(costs)
    met = [f"with {name}, every target is met" for name in names] if best.changes else [ALREADY]
    return wording.headline(*(each + but for each in met)), wording.sentence(
        f"With {wording.shortened(best.name, 16)}, every target was met on {basis}.",
        f"At the worst level, {unwon}." if unwon else "",
        *(f"For {row['level']}, {change_in_words(metrics[row['metric']], row)}." for row in reported),
        *(f"{capital(_figure(row))}." for row in best.rows),
    )


def _plot(headline: str, frame: pl.DataFrame) -> Plot:
    width = (pl.col("target_high") - pl.col("target_low")).replace(0, 0.01)
    data = frame.with_columns(
        (pl.col("value", "low", "high") - pl.col("target_low")) / width,
        target=pl.format("{}, {}", pl.col("metric").str.replace_all("_", " "), "level"),
    )
    return Plot(
        "dots", headline, "rules", "value",
        y_title="Place in the target: 0 is its lower end, and 1 its upper",
        series="target",
        data=data,
        band=(0, 1, "target"),
    )  # fmt: skip


def _answer(search: Search) -> Tuning:
    targets, finalists = search.targets, [search.tried[name] for name in search.finals]
    best = finalists[-1] if finalists[-1].is_met else None
    shown = [best] if best else sorted(finalists, key=Candidate.rank)[:FINALISTS]
    figures = pl.concat(search.finals[each.name] for each in dict.fromkeys([search.start, *shown]))
    rows = [
        {"rules": each.name, "changes": len(each.changes), "level": row["level"], "metric": row["metric"]}
        | estimate_in(row).columns()
        | {"target_low": targets[row["metric"]].low, "target_high": targets[row["metric"]].high}
        | {"inside": mark_for(row, targets) == "met"}
        for each in finalists
        for row in each.rows
    ]
    if not rows:
        raise BadValue(f"No game had a value for {listed(targets, 'or')}, so there is nothing to tune.")
    trials = [
        {"rules": each.name, "changes": len(each.changes), "games": max((row["games"] for row in each.rows), default=0)}
        | {"miss": each.miss, **dict.fromkeys(targets), **{row["metric"]: row["value"] for row in reversed(each.rows)}}
        for each in search.ranked(FINAL)
    ]
    changes = {change.option: change.value for change in best.changes} if best else None
    if best and changes and HOUSE_RULES in changes:
        changes[HOUSE_RULES] = list(map(name_of, best.setup.game.house_rules))
    headline, sentence = _words(search, shown, metrics_of(shown[0].setup.game, search.own))
    names, frame = [level.name for level in search.levels], pl.DataFrame(rows)
    harmed = [row["metric"] for each in shown for row in each.harms]
    return Tuning(
        frame, sentence, _plot(headline, frame),
        status="too-few" if min(level.games for level in search.levels) < FEWEST else "ok",
        scorecard=scorecard(figures, names[0], [*harmed, *search.own], targets),
        figures=figures,
        unfired=unfired_in((each.setup.game for each in search.tried.values()), *search.measured),
        game=best.setup.game if best else None,
        changes=changes,
        trials=pl.DataFrame(trials, infer_schema_length=None),
    )  # fmt: skip


def tune(
    game: Game | str,
    targets: Mapping[str, tuple[float, float] | float],
    *,
    vary: Sequence[str] | Mapping[str, Any] | None = None,
    trials: int = 200,
    games: int | None = None,
    bots: Bots | None = None,
    seed: int = 0,
    workers: int | None = None,
    metrics: Mapping[str, pl.Expr] | None = None,
    levels: Sequence[Bots] | None = None,
    house_rules: Sequence[type[HouseRule] | str] | None = None,
) -> Tuning:
    """Search for the fewest and smallest changes that put each metric in `targets` within its range, at all `levels`.

    `levels` are bots, by default casual players and experts; `bots` is one level. `vary` names the options that may
    change, perhaps each with its values; by default all but the table size, the deck and the move limit. Any of
    `house_rules` may be added. Up to `trials` sets of rules are tried, and the best few play `games` games with the
    next seed. One is confirmed if its whole intervals lie inside, and if draws, unfinished games and early losses
    are not noticeably worse. `metrics` adds your own, as in `compare`.
    """
    game, trials = as_game(game), whole("trials", trials, 1, 100_000)
    own = own_metrics(metrics, [game])
    wanted = read_targets(targets, metrics_of(game, own))
    search = Search(game, wanted, _levels(game, bots, levels, games), own, seed_of(seed), workers)
    changes = _changes(game, vary, house_rules, search.levels[0].bots)
    with progress(ROUNDS + 1, f"Tuning {game.title}", " rounds") as advance:
        search.measure([search.start], FINAL)
        if not search.start.is_met:
            for _ in search.explore(changes, trials):
                advance(1)
            search.confirm()
    return _answer(search)

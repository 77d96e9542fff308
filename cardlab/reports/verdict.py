"""A study's answer in two sentences, from its frame of figures."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import polars as pl

from cardlab.basics.english import amount, capital, continued, listed
from cardlab.lab import wording
from cardlab.lab.changes import (
    OFTEN_UNWON,
    FigureRow,
    change_in_words,
    changed,
    drags_on,
    is_about_a_side,
    is_about_fairness,
    noticed,
    too_few_won,
)
from cardlab.lab.figures import estimate_in
from cardlab.lab.metrics import Metrics
from cardlab.lab.targets import GUARDED, Targets

MOST_NAMED = 3
FEW_GAMES = 200  # a figure from fewer says so
WAYS = {
    "turns": ("Games are", "longer", "shorter"),
    "early_losses": ("Losses before a first turn are", "more common", "rarer"),
    "capped": ("Unfinished games are", "more common", "rarer"),
    "drawn": ("Draws are", "more common", "rarer"),
    "unfairness": ("The game is", "less fair", "fairer"),
    "first_seat_edge": ("The first player does", "better", "worse"),
}


class Versions(NamedTuple):
    """How a study's versions are spoken of."""

    noun: str  # "version", "table size"
    quoted: bool  # whether their names are the author's own

    def named(self, names: Sequence[str], joiner: str = "and") -> str:
        shown = [
            wording.shortened(name, 9) for name in (names if len(names) <= MOST_NAMED else names[: MOST_NAMED - 1])
        ]
        more = [f"{len(names) - len(shown)} more"] if len(shown) < len(names) else []
        return listed([*(f"“{capital(name)}”" if self.quoted else name for name in shown), *more], joiner)


class Miss(NamedTuple):
    row: FigureRow
    is_sure: bool
    distance: float  # beyond the target, in its widths


def _misses(figures: pl.DataFrame, targets: Targets, metrics: Metrics) -> dict[str, list[Miss]]:
    """For each version, the figures that do not meet their targets, the worst first."""
    found: dict[str, list[Miss]] = {version: [] for version in figures["version"]}
    wanted = pl.DataFrame({"metric": list(targets), "label": [metrics[name].label for name in targets]})
    cells = figures.select("version", "level").unique(maintain_order=True).join(wanted, how="cross")
    rows = cells.join(figures.drop("label"), ["version", "level", "metric"], "left", maintain_order="left")
    for row in rows.iter_rows(named=True):
        target = targets[row["metric"]]
        if row["value"] is None:
            found[row["version"]].append(Miss(row, False, 0))
        elif (judgement := target.judge(estimate_in(row), row["games"])) != "met":
            beyond = max(target.low - row["value"], row["value"] - target.high, 0)
            found[row["version"]].append(Miss(row, judgement == "missed", beyond / (target.high - target.low or 0.01)))
    return {
        version: sorted(misses, key=lambda miss: (not miss.is_sure, -miss.distance))
        for version, misses in found.items()
    }


def _figure(row: FigureRow, metrics: Metrics) -> str:
    """Such as "the first player wins 52.6% of games"."""
    if row["value"] is None:
        return f"no game has a value for “{continued(row['label'])}”"
    metric, value = metrics[row["metric"]], estimate_in(row).brief
    subject = f"{'the share of ' * metric.share}“{continued(metric.label)}”"
    words = metric.phrase.format(value) if metric.phrase else f"{subject} is {value}"
    return f"{words}, in a sample of only {amount(row['games'], 'game')}" if row["games"] < FEW_GAMES else words


def _rank(misses: Sequence[Miss]) -> tuple[int, float, int]:
    """The goals that a version surely misses, how far off its estimates are, and then how much is in doubt."""
    missed = {miss.row["metric"] for miss in misses if miss.is_sure}
    return len(missed), sum(miss.distance for miss in misses), len(misses)


def _shortfall(misses: Sequence[Miss], metrics: Metrics, levels: int) -> str:
    """How the closest version falls short."""
    worst, (goals, _, _) = misses[0].row, _rank(misses)
    between = f" between {worst['level']}" * (levels > 1)
    if not goals:
        return f"“{worst['label']}” is too close to call{between}."
    if levels > 1 and sum(miss.is_sure for miss in misses) == 1:
        return f"Its one miss is{between}, where {_figure(worst, metrics)}."
    missed = "Its one miss" if goals == 1 else f"The worst of its {goals} misses"
    others = listed(miss.row["level"] for miss in misses[1:] if miss.is_sure and miss.row["metric"] == worst["metric"])
    return f"{missed} is that {_figure(worst, metrics)}{between}{others and f', and {others} miss too'}."


def _goal(targets: Targets, metrics: Metrics) -> str:
    (name, target), *others = targets.items()
    unit = f" {metrics[name].unit}" if metrics[name].unit and not target.is_never else ""
    return "every goal" if others else f"the goal ({target}{unit})"


def against_targets(figures: pl.DataFrame, targets: Targets, metrics: Metrics, versions: Versions) -> tuple[str, str]:
    """Which version meets the targets at every level of these figures, or comes closest and what it misses."""
    misses, levels = _misses(figures, targets, metrics), figures["level"].unique(maintain_order=True).to_list()
    goal = _goal(targets, metrics)
    meeting = [version for version, missed in misses.items() if not missed]
    ranked, first = sorted(misses, key=lambda version: _rank(misses[version])), next(iter(misses))
    best, worst = ranked[0], first if _rank(misses[first])[0] else ranked[-1]

    def fact(row: FigureRow, compared: int = len(misses)) -> str:
        where = [f"with {versions.named([row['version']])}"] * (compared > 1)
        where += [f"between {row['level']}"] * (len(levels) > 1)
        return ", ".join(filter(None, [" ".join(where), _figure(row, metrics)]))

    def cost(names: Sequence[str]) -> str:
        """The worst harm in these versions that no goal speaks of."""
        is_worse = pl.col("noticeable") & (pl.col("difference") > 0)
        harms = figures.filter(
            is_worse | OFTEN_UNWON, pl.col("version").is_in(names), pl.col("metric").is_in(untargeted)
        )
        return f", but {fact(harms.sort('value').row(-1, named=True), len(names))}" if harms.height else ""

    untargeted = [name for name in GUARDED if name not in targets]
    if len(meeting) == len(misses):
        highest = figures.filter(metric=next(iter(targets))).sort("value").row(-1, named=True)
        who = "The game" if len(misses) == 1 else f"Every {versions.noun}"
        return f"{who} meets {goal}{cost(meeting)}.", f"At most, {_figure(highest, metrics)}."
    is_missed, flaw = _rank(misses[worst])[0] > 0, capital(fact(misses[worst][0].row))
    if len(misses) == 1:
        return f"The game {'does' if is_missed else 'may'} not meet {goal}.", f"{flaw}."
    if meeting:
        all_others = len(meeting) == len(misses) - 1 > 1
        who = f"Every other {versions.noun}" if all_others else capital(versions.named(meeting))
        verdict = f"{who} {'meets' if all_others or len(meeting) == 1 else 'meet'} {goal}{cost(meeting)}."
        return (f"{flaw}.", verdict) if is_missed else (verdict, f"{flaw}, so these games cannot tell.")
    fine = [level for level in levels if all(miss.row["level"] != level for each in misses.values() for miss in each)]
    if fine and is_missed:
        return f"{flaw}.", f"Between {listed(fine)}, every {versions.noun} meets {goal}."
    if not is_missed:
        return f"These games cannot tell which {versions.noun} meets {goal}.", f"{flaw}."
    if _rank(misses[best]) == _rank(misses[ranked[-1]]):
        return f"No {versions.noun} meets {goal}.", f"{flaw}."
    goal = "the goals" if len(targets) > 1 else goal
    verdict = f"{capital(versions.named([best]))} comes closest to {goal}{cost([best])}."
    return verdict, _shortfall(misses[best], metrics, len(levels))


def largest_changes(figures: pl.DataFrame, level: str, metrics: Metrics, versions: Versions) -> tuple[str, str]:
    """Without targets: the change that players would notice most, and then what became of fairness."""
    here = figures.filter(level=level)
    games = amount(max(here["games"]), "game")

    def largest(metric: str) -> tuple[str, str]:
        moved = changed(figures).filter(metric=metric)
        moved = moved.filter(level=level) if level in moved["level"] else moved
        row = moved.sort(pl.col("difference").abs(), descending=True, maintain_order=True).row(0, named=True)
        between = "" if row["level"] == level else f" between {row['level']}"
        return f"With {versions.named([row['version']])}{between},", f"{change_in_words(metrics[metric], row)}."

    moved = list(dict.fromkeys([*noticed(here), *noticed(figures)]))
    if headline := drags_on(here):
        return f"{headline}.", wording.CANNOT_JUDGE
    if not moved:
        return f"No {versions.noun} was found to play noticeably differently.", f"That rests on {games} each."
    sides = [name for name in moved if is_about_fairness(name)]
    unwon = changed(here).filter(OFTEN_UNWON)["metric"]
    second = next((name for name in (*unwon, *sides, "turns") if name in moved[1:]), None)
    where, what = largest(moved[0])
    if not second and not sides and too_few_won(here):
        return f"{where} {what}", wording.TOO_FEW_WON
    if not second:
        return f"{where} {what}", f"{games} each showed no noticeable change in {'length' if sides else 'fairness'}."
    elsewhere, also = largest(second)
    return f"{where} {what}", capital(also) if elsewhere == where else f"{elsewhere} {also}"


def direction(figures: pl.DataFrame, metric: str, level: str, versions: Versions) -> str:
    """A section's headline: which way a metric goes with which versions. The chart has the figures."""
    rows = changed(figures).filter(metric=metric)
    at = level if level in rows["level"] else rows["level"][-1]
    ranked = rows.filter(level=at).sort(pl.col("difference").abs(), descending=True, maintain_order=True)
    label = rows["label"][0]
    of_a_side = f"The {continued(label)}", "more", "less"
    subject, up, down = WAYS.get(metric, of_a_side if is_about_a_side(metric) else (f"“{label}” is", "higher", "lower"))
    ways = {up: ranked.filter(pl.col("difference") > 0), down: ranked.filter(pl.col("difference") < 0)}

    def worded(where: Callable[[Sequence[str]], str]) -> str:
        words = [f"{way} {where(part['version'].to_list())}" for way, part in ways.items() if part.height]
        return f"{subject} {', and '.join(words)}{'' if at == level else f', between {at}'}"

    return wording.headline(
        worded(lambda names: f"with {versions.named(names)}"),
        worded(lambda names: f"in {amount(len(names), versions.noun)}"),
    )

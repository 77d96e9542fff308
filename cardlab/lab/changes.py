"""From the frame of figures to a reader: which changes matter most, their scorecard, and a change in words."""

import re
from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import Any

import polars as pl

from cardlab.basics.english import amount, continued, figure
from cardlab.basics.intervals import FEWEST
from cardlab.lab.figures import OWN_BOTS, difference_in, estimate_in
from cardlab.lab.metrics import Metric
from cardlab.lab.scorecard import MOST_ACROSS, SIGNS, Cell, Goal, Line, Mark, Scorecard, ScoreTable
from cardlab.lab.targets import Targets
from cardlab.lab.wording import MANY_CAPPED, MANY_DRAWN, MOST, how_many

FigureRow = Mapping[str, Any]  # of the frame

LEADING = ("early_losses", "capped", "drawn", "turns")  # what players notice first
UNWON = ("capped", "drawn")
EDGES = ("first_seat_edge", "unfairness")  # these stand in for the sides' results where two tables differ
ECHOES = ("moves", "choices", *EDGES)  # these follow from other metrics
MOST_LINES = 5
MOST_VERSIONS = 12
_MANY = pl.col("metric").replace_strict({"capped": MANY_CAPPED, "drawn": MANY_DRAWN}, default=None)
OFTEN_UNWON = pl.col("value") >= _MANY  # a row of an ending that is so common that the other figures depend on it


def is_about_a_side(metric: str) -> bool:
    return bool(re.fullmatch(r"(seat|team)_\d_(wins|points)", metric))


def is_about_fairness(metric: str) -> bool:
    return metric in EDGES or is_about_a_side(metric)


def unfinished(figures: pl.DataFrame) -> list[float]:
    """The share of games that our limit stopped, in each version and at each level."""
    return figures.filter(metric="capped")["value"].to_list()


def drags_on(figures: pl.DataFrame) -> str:
    """A headline, if most games are unfinished in every version alike. The figures then only say where the limit is."""
    least, most = min(shares := unfinished(figures)), max(shares)
    if least < MOST or figures.filter(metric="capped")["noticeable"].any():
        return ""
    return f"Play drags on: {how_many(least)}{' or more' * (least < min(most, 0.995))} were unfinished at our limit"


def too_few_won(figures: pl.DataFrame) -> bool:
    """Whether most of some version's games were nobody's, so that no side's edge in wins could have been large."""
    unwon = figures.filter(pl.col("metric").is_in(UNWON)).group_by("version", "level").agg(pl.col("value").sum())
    return bool((unwon["value"] >= MOST).any()) and figures.filter(pl.col("metric").is_in(EDGES))["share"].all()


def changed(figures: pl.DataFrame) -> pl.DataFrame:
    """The rows that moved noticeably, but for those that only follow from more or fewer games being nobody's."""

    def unwon(value: pl.Expr) -> pl.Expr:
        return value.filter(pl.col("metric").is_in(UNWON)).sum().over("version", "level")

    after, before = unwon(pl.col("value")), unwon(pl.col("value") - pl.col("difference"))
    sides = [name for name in figures["metric"].unique() if is_about_a_side(name)]
    shrinks = pl.col("metric").is_in(EDGES) & (pl.max_horizontal(before, after) >= MOST)
    follows = pl.col("metric").is_in([*sides, "unfairness"]) | shrinks
    return figures.filter("noticeable", ~(follows & (unwon(pl.col("noticeable")) > 0)))


def noticed(figures: pl.DataFrame) -> list[str]:
    """The metrics that `changed` in any version, those that a player would notice first leading."""
    size = pl.col("difference").abs() / pl.max_horizontal(
        pl.col("value").abs(), (pl.col("value") - pl.col("difference")).abs()
    )
    moved = changed(figures).sort(
        pl.col("metric").is_in(LEADING),
        pl.when("share").then(pl.col("difference").abs()).otherwise(size / 10).round(9),
        descending=True,
        maintain_order=True,
    )
    # A label of a game's own that moved just as another metric did, such as "ending: stalemate", repeats it.
    changes = moved.group_by("metric", maintain_order=True).agg(pl.col("difference").abs().round(9).sort())
    is_new = pl.col("difference").is_first_distinct() | ~pl.col("metric").str.contains(": ")
    names = changes.filter(is_new)["metric"].to_list()
    sides = list(filter(is_about_a_side, names)) or [name for name in names if name in EDGES]
    others = [name for name in names if name not in (*LEADING, *ECHOES, *sides)]
    others.sort(key=lambda name: name == "forced_share")  # it moves with almost any change
    return [*(name for name in LEADING if name in names), *sides[:1], *others]


def change_in_words(metric: Metric, row: FigureRow) -> str:
    """As a player would say it: "games are 10% longer: 61 turns, up from 55"."""
    after, before = row["value"], row["value"] - row["difference"]
    direction = "up" if after > before else "down"
    if row["metric"] == "turns" and before and round(after) != round(before):
        times = after / before
        how = (
            f"take {times:.1f} times as long"
            if times >= 1.95
            else f"are {abs(times - 1):.0%} {'longer' if times > 1 else 'shorter'}"
        )
        return f"games {how}: {amount(round(after), 'turn')}, {direction} from {before:,.0f}"
    now, was = (figure(round(each, 12), percent=metric.share) for each in (after, before))
    return (
        f"{metric.phrase.format(now) if metric.phrase else f'{continued(metric.label)}: {now}'}, {direction} from {was}"
    )


# The scorecard


def mark_for(row: FigureRow, targets: Targets) -> Mark:
    """Against its target if it has one, and otherwise against the first version."""
    if target := targets.get(row["metric"]):
        return target.judge(estimate_in(row), row["games"])
    return "" if not row["noticeable"] else "up" if row["difference"] > 0 else "down"


def _differs(other: FigureRow, row: FigureRow, targets: Targets) -> bool:
    """Whether another level has another mark. Where it played too few games to tell, a missing mark says nothing."""
    mark = mark_for(other, targets)
    return mark != mark_for(row, targets) and bool(mark or other["games"] >= row["games"])


def _cell(row: FigureRow, differing: Sequence[FigureRow], targets: Targets) -> Cell:
    mark = mark_for(row, targets)
    signed = ((each["level"], SIGNS.get(mark_for(each, targets)), estimate_in(each).brief) for each in differing)
    note = "; ".join(
        f"{level}: {sign}\N{NO-BREAK SPACE}{brief}" if sign else f"{level}: {brief}" for level, sign, brief in signed
    )
    marks = [mark_for(each, targets) for each in differing]
    detail = "" if row["difference"] is None else f"Change: {difference_in(row).as_change()}."
    return Cell(estimate_in(row), mark, "too few games" if row["games"] < FEWEST else note, detail, marks)


def _cells(
    versions: Sequence[Mapping[str, FigureRow]], at: str, noted: Collection[str], targets: Targets
) -> list[Cell | None]:
    """A line of the card, from each version's rows by level."""
    differing = [
        [level for level in noted if {at, level} <= rows.keys() and _differs(rows[level], rows[at], targets)]
        for rows in versions
    ]
    if not any(row["metric"] in targets for row in versions[0].values()):
        # A change at another level needs that level's starting point.
        differing[0] = [level for level in versions[0] if any(level in each for each in differing)]
    return [
        _cell(rows[at], [rows[level] for level in levels], targets) if at in rows else None
        for rows, levels in zip(versions, differing, strict=True)
    ]


def _shown_metrics(figures: pl.DataFrame, level: str, asked: Collection[str], most: int, minor: int) -> list[str]:
    known = figures["metric"].unique(maintain_order=True).to_list()
    here = figures.filter(level=level)
    moved = list(dict.fromkeys([*here.filter(OFTEN_UNWON)["metric"], *noticed(here), *noticed(figures)]))
    lesser = [name for name in moved if name not in LEADING and not is_about_fairness(name)]
    names = [name for name in dict.fromkeys([*asked, *moved]) if name in known]
    names = [name for name in names if name in asked or name not in lesser[minor:]]
    # Length and fairness are what a designer asks first, so they fill a card on which little moved.
    usual = ["turns"] if any(map(is_about_a_side, names)) else ["turns", next(filter(is_about_a_side, known))]
    names += [name for name in usual if name not in names][: max(2 - len(names), 0)]
    return names[: max(most, len(asked))]


def _shown_versions(figures: pl.DataFrame, level: str, metric: str) -> list[str]:
    """Of many, the first and those at the two ends of the leading metric."""
    versions = figures["version"].unique(maintain_order=True).to_list()
    if len(versions) <= MOST_VERSIONS:
        return list(versions)
    ranked = (
        figures.filter(pl.col("version") != versions[0], level=level, metric=metric).sort("value")["version"].to_list()
    )
    return [versions[0], *dict.fromkeys([*ranked[: MOST_VERSIONS // 2], *ranked[1 - MOST_VERSIONS // 2 :]])]


def scorecard(
    figures: pl.DataFrame,
    level: str | None = None,
    asked: Collection[str] = (),
    targets: Targets = MappingProxyType({}),
    noted: Collection[str] = (),
    minor: int = 2,
) -> Scorecard:
    """The metrics that were `asked` for, have `targets` or moved, for each version.

    It opens on `level`. A cell tells of any level that has another mark, or only of those `noted`.
    Unasked, it shows at most so many `minor` metrics: those that are not about endings, length or fairness.
    """
    levels = figures["level"].unique(maintain_order=True).to_list()
    noted = noted or levels
    level, count = level or levels[0], figures["version"].n_unique()
    most = MOST_LINES if count <= MOST_ACROSS else MOST_ACROSS
    shown = _shown_metrics(figures, level, list(dict.fromkeys([*targets, *asked])), most, 0 if targets else minor)
    versions = _shown_versions(figures, level, shown[0])
    kept = figures.filter(pl.col("version").is_in(versions))
    rows: dict[tuple[str, str], dict[str, FigureRow]] = {}
    for row in kept.iter_rows(named=True):
        rows.setdefault((row["version"], row["metric"]), {})[row["level"]] = row
    labels = dict(kept.select("metric", "label").rows())

    def line(at: str, metric: str) -> Line:
        target = targets.get(metric)
        cells = _cells([rows.get((version, metric), {}) for version in versions], at, noted, targets)
        first = cells[0].estimate.value if cells[0] and len(cells) > 1 and not target else None
        return Line(labels[metric], cells, target and Goal(str(target), target.low, target.high), first)

    def card(at: str) -> ScoreTable:
        here = kept.filter(level=at)
        rest = here.filter(pl.col("value") != 0, ~pl.col("metric").is_in(shown)).sort(
            "noticeable", descending=True, maintain_order=True
        )
        folded = rest["metric"].unique(maintain_order=True).to_list()
        moved = here.filter("noticeable", pl.col("metric").is_in(folded))["metric"].n_unique()
        verdict = (
            "" if count == 1 else f", of which {moved} also moved" if moved else ", none of which moved noticeably"
        )
        some = f" These are {len(versions)} of the {count:,}." if len(versions) < count else ""
        games = f"{amount(max(here['games']), 'game')}{' each' * (count > 1)}"
        basis = f"{games}, played by bots{'' if at == OWN_BOTS else f': {at}'}.{some}"
        lines, more = ([line(at, metric) for metric in part if metric in labels] for part in (shown, folded))
        return ScoreTable(versions, lines, more, f"{amount(len(folded), 'more metric')}{verdict}", basis)

    return Scorecard({at: card(at) for at in dict.fromkeys([level, *levels])})

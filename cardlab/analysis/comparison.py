"""What does this house rule change? Two variants on the same deals, and their paired differences."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl

from cardlab.analysis.answer import VERDICT, Answer, Plot
from cardlab.analysis.grid import described
from cardlab.analysis.measures import GAMES, Measure, as_run, bots_named, edges, label, measures, win_metrics, wins
from cardlab.analysis.simulation import Run, setup_of
from cardlab.analysis.stats import FEWEST, change, contrast, figure, points
from cardlab.basics.english import amount, capital, listed
from cardlab.engine.definition import Bot
from cardlab.engine.errors import BadValue
from cardlab.engine.game import Game, definition_of
from cardlab.engine.options import whole

NAMED = 3  # findings that the sentence spells out
RARE = 0.001  # a share below this is not drawn unless it is a finding: its interval would swamp the rest
_COLUMNS = ("metric", "a", "b", "difference", "low", "high", "finding")


@dataclass(frozen=True)
class Comparison(Answer):
    """The answer of `compare`, with the two `runs` and their `names`."""

    runs: tuple[Run, Run] = field(repr=False)
    names: tuple[str, str] = field(repr=False)

    @property
    def effects(self) -> pl.DataFrame:
        """A row for each metric: metric, a, b, difference (b - a), low, high, finding."""
        return self.frame


def _names(a: Run, b: Run) -> tuple[str, str]:
    """What tells each variant from the other."""
    if a.game.name != b.game.name:
        return a.game.title, b.game.title
    ours, theirs = a.game.options, b.game.options
    differing = [name for name in ours if ours[name] != theirs[name]]
    first, second = (described({name: options[name] for name in differing}) for options in (ours, theirs))
    if a.bots != b.bots and not differing:
        return bots_named(a.bots), bots_named(b.bots)
    return (first, second) if first != second and len(differing) <= 2 else ("variant A", "variant B")


def _paired(a: Run, b: Run) -> dict[str, tuple[Measure, Measure]]:
    ours, theirs = measures(a), measures(b)
    if a.game.teams != b.game.teams:  # a win share means something else at another table
        for run, found in ((a, ours), (b, theirs)):
            for name in win_metrics(run.game):
                del found[name]
            found["first_seat_edge"] = Measure(edges(wins(run))[definition_of(run.game).sides[0]], True)
    return {name: (ours[name], theirs[name]) for name in ours if name in theirs}


def _size(row: dict[str, Any]) -> float:
    """A difference in standard deviations of a game, so that a change in something rare counts for little."""
    return float(abs(row["difference"]) / (row["spread"] or 1e-9))


def _moved(row: dict[str, Any]) -> str:
    return f"from {figure(row['a'], percent=row['share'])} to {figure(row['b'], percent=row['share'])}"


def _told(rows: list[dict[str, Any]], names: tuple[str, str], deals: int) -> tuple[str, str]:
    if deals < FEWEST:
        return "Too few games to tell", f"That is too few to tell: a finding needs at least {FEWEST}."
    turns = rows[0]
    seats = [row for row in rows if row["metric"].startswith(("seat_", "team_", "first_seat")) and row["share"]]
    found = sorted((row for row in rows if row["finding"]), key=_size, reverse=True)
    # Length and fairness are always spoken of; the rest by their size.
    leading = [turns] * turns["finding"] + [row for row in found if row in seats][:1]
    spelt = (leading + [row for row in found if row not in leading and row["metric"] != "moves"] or found)[:NAMED]
    if found:
        title = f"With {names[1]}, {label(spelt[0]['metric'])} went {_moved(spelt[0])}"
        changes = (f"{label(row['metric'])} went {_moved(row)}, by {change(row, share=row['share'])}" for row in spelt)
        said = [f"Of {len(rows)} metrics, {len(found)} changed by more than chance explains."]
        said += [f"{capital(each)}." for each in changes]
    else:
        title = f"No difference found between {names[0]} and {names[1]}"
        said = [f"No difference found in any of {len(rows)} metrics."]
    limits = {} if turns["finding"] else {"length": f"{figure(turns['bound'])} turns"}
    if not any(row["finding"] for row in seats):
        what = "any side's win share" if len(seats) > 1 else "the first seat's edge"
        limits[what] = points(max(row["bound"] for row in seats))
    if found:
        said += [f"No difference found in {what}: at most {most}." for what, most in limits.items()]
    else:
        said.append(f"Any difference is at most {listed(f'{most} in {what}' for what, most in limits.items())}.")
    if capped := [row for row in rows if row["metric"] == "capped" and (row["a"] or row["b"])]:
        said.append(f"Capped games, counted up to the limit, went {_moved(capped[0])}.")
    return title, " ".join(said)


def _plot(rows: list[dict[str, Any]], title: str) -> Plot:
    """Metrics have different units, so each change is drawn in proportion."""
    shown = [
        {
            "metric": f"{label(row['metric'])}\n{_moved(row).removeprefix('from ').replace(' to ', ' → ')}",
            **{key: row[key] / scale for key in ("difference", "low", "high")},
            "finding": row["finding"],
        }
        for row in rows
        if (scale := max(abs(row["a"]), abs(row["b"]))) and (row["spread"] or row["difference"])
        if row["finding"] or not row["share"] or scale >= RARE
    ]
    data = pl.DataFrame(shown).with_columns(VERDICT) if shown else pl.DataFrame()
    wide = any(max(-row["low"], row["high"]) > 1.1 for row in shown)
    return Plot(
        "dots",
        title,
        "metric",
        "difference",
        y_title="Change, as a share of the larger value",
        series="verdict",
        percent=True,
        reference=(0, "no change"),
        data=data,
        span=(-1.1, 1.1) if wide and all(abs(row["difference"]) <= 1 for row in shown) else None,
    )


def compare(
    a: Run | Game | str,
    b: Run | Game | str,
    games: int = GAMES,
    bots: Bot | Sequence[Bot] = "greedy",
    seed: int = 0,
    workers: int | None = None,
    *,
    names: Sequence[str] | None = None,
    comparisons: int = 1,
) -> Comparison:
    """Play two variants on the same deals, and give each metric's difference, b less a.

    To give each its own bots, pass two runs with the same seed and number of games. If this is one of
    several `comparisons`, say how many, and a finding will allow for them all.
    """
    whole("comparisons", comparisons, 1, 1_000_000)
    if names is not None and (isinstance(names, str) or not isinstance(names, Sequence) or len(names) != 2):
        raise BadValue("names needs one name for each of the two variants.")
    for each in (a, b):
        if not isinstance(each, Run):
            setup_of(each, bots, seed)  # a fault in the second should not wait for the first to be played
    first, second = (as_run(each, games, bots, seed, workers) for each in (a, b))
    if (first.seed, first._indices) != (second.seed, second._indices):
        raise BadValue("To be compared, two runs need the same deals: the same seed and the same number of games.")
    called = _names(first, second) if names is None else (str(names[0]), str(names[1]))
    pairs, same = _paired(first, second), first._setup == second._setup
    rows = [
        {
            "metric": name,
            "a": float(ours.values.mean()),
            "b": float(theirs.values.mean()),
            **contrast(
                theirs.values - ours.values,
                share=ours.share and not ours.ratio and not same,
                among=len(pairs) * comparisons,
            ),
            "share": ours.share,
            "spread": float(np.hypot(ours.values.std(), theirs.values.std())),
        }
        for name, (ours, theirs) in pairs.items()
    ]
    title, verdict = _told(rows, called, first.games.height)
    who = listed(dict.fromkeys(bots_named(run.bots) for run in (first, second)), "and then")
    sentence = f"From {called[0]} to {called[1]}, over {amount(first.games.height, 'deal')} played by {who}. {verdict}"
    return Comparison(pl.DataFrame(rows).select(_COLUMNS), sentence, _plot(rows, title), (first, second), called)

"""What does this house rule change? Two versions on the same deals."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import polars as pl

from cardlab.basics.english import capital, continued, figure, listed
from cardlab.basics.errors import BadValue
from cardlab.basics.intervals import FEWEST, widest
from cardlab.basics.validation import whole
from cardlab.bots.batches import Setup, setup_of
from cardlab.bots.players import RETRAINED, Bots, bots_named
from cardlab.bots.training import train
from cardlab.drawing.plot import Plot
from cardlab.engine.game import HOUSE_RULES, Game
from cardlab.engine.options import MAX_GAMES
from cardlab.engine.registry import as_game
from cardlab.engine.state import Array
from cardlab.lab import wording
from cardlab.lab.answer import VERDICT, Answer, Claim, Status
from cardlab.lab.changes import (
    ECHOES,
    EDGES,
    LEADING,
    MOST_LINES,
    UNWON,
    FigureRow,
    change_in_words,
    drags_on,
    is_about_a_side,
    is_about_fairness,
    noticed,
    scorecard,
    too_few_won,
    unfinished,
)
from cardlab.lab.figures import Level, as_run, at_level, difference_in, judged, level_name, parts, play_versions
from cardlab.lab.grid import described
from cardlab.lab.metrics import NO_METRICS, Metric, Metrics, measure, metrics_of, own_metrics
from cardlab.lab.run import USUAL_GAMES, Run, run_of, unfired
from cardlab.lab.unfired import never_fired
from cardlab.lab.wording import CANNOT_JUDGE, TOO_FEW_WON


@dataclass(frozen=True, kw_only=True)
class Comparison(Answer):
    """The answer of `compare`, with the two `runs` and their `names`."""

    runs: tuple[Run, Run] = field(repr=False)
    names: tuple[str, str] = field(repr=False)


def _names(a: Run, b: Run) -> tuple[str, str]:
    """What tells each version from the other."""
    if a.game.name != b.game.name:
        return a.game.title, b.game.title
    ours, theirs = ({HOUSE_RULES: list[str](), **run.game.recipe(run.plan.setup.revision)} for run in (a, b))
    differing = [name for name in ours if ours[name] != theirs[name]]
    first, second = (described({name: options[name] for name in differing}) for options in (ours, theirs))
    if a.bots != b.bots and not differing:
        first, second = bots_named(a.bots), bots_named(b.bots)
    return (first, second) if first != second and len(differing) <= 2 else ("version A", "version B")


# Words


def _detail(row: FigureRow) -> str:
    """A metric's change, or the most that a change could be."""
    label = wording.shortened(row["label"])
    if row["p"] is None:
        return f"{label}: too few games have a value."
    if row["finding"]:
        return f"{label}: {difference_in(row).as_change()}."
    if row["difference_low"] <= 0 <= row["difference_high"]:
        return f"{label}: unchanged, to within {difference_in(row).at_most}."
    return f"{label}: too close to call, at {difference_in(row).as_change()}."  # of so many, that could be chance


def _fairness(figures: pl.DataFrame, rows: Mapping[str, FigureRow]) -> str:
    if too_few_won(figures):
        return TOO_FEW_WON
    # Every side wins less when more games are nobody's.
    sides = [] if any(rows[name]["finding"] for name in UNWON) else list(filter(is_about_a_side, rows))
    shown = [rows[name] for name in sides or EDGES]
    shown = [row for row in shown if row["share"] == shown[-1]["share"]]  # in a game for points, the points
    largest = max(shown, key=lambda row: (row["finding"], round(abs(row["difference"]), 9)))
    if largest["finding"]:
        return _detail(largest)
    return f"Fairness is unchanged, to within {widest(map(difference_in, shown)).at_most}."


def _details(figures: pl.DataFrame, rows: Mapping[str, FigureRow], reported: Sequence[str]) -> Iterator[str]:
    """Each of these metrics, and then length and fairness."""
    yield from (_detail(rows[name]) for name in dict.fromkeys([*reported, "turns"]))
    if not any(map(is_about_fairness, reported)):
        yield _fairness(figures, rows)


def _headline(rows: Mapping[str, FigureRow], reported: Sequence[str], metrics: Metrics) -> str:
    if moved := [name for name in reported if rows[name]["noticeable"]]:
        first, *more = (capital(change_in_words(metrics[name], rows[name])) for name in moved)
        also = more and (moved[1] in LEADING or is_about_fairness(moved[1]))
        return wording.headline(f"{first}. {more[0]}" if also else first, first)
    found = any(row["finding"] for row in rows.values())
    return "Players would notice no difference" if found else "No difference found"


def _plot(headline: str, rows: Sequence[FigureRow]) -> Plot:
    """Metrics have different units, so each change is drawn in proportion."""

    def point(row: FigureRow) -> dict[str, object]:
        ends = row["value"] - row["difference"], row["value"]
        label = f"{row['label']}\n{' → '.join(figure(round(end, 12), percent=row['share']) for end in ends)}"
        change = {key: value / (max(map(abs, ends)) or 1) for key, value in difference_in(row).columns().items()}
        return {"metric": label, "finding": row["finding"], **change}

    data = pl.DataFrame(map(point, rows))
    return Plot(
        "dots", headline, "metric", "value",
        y_title="Change, as a share of the larger value",
        series="verdict",
        percent=True,
        reference=(0, "no change"),
        data=data.with_columns(VERDICT) if rows else data,
    )  # fmt: skip


def _claim(row: FigureRow, metric: Metric, runs: Sequence[Run]) -> Claim:
    def deals() -> Array:
        before, after = (measure(run.games, {"": metric})[""].deals for run in runs)
        return after - before

    return Claim(difference_in(row), 0, deals)


def compared(a: Run, b: Run, names: tuple[str, str], own: Metrics = NO_METRICS, comparisons: int = 1) -> Comparison:
    """The answer for two runs of the same deals."""
    level, metrics = level_name([a.plan.setup, b.plan.setup]), metrics_of(b.game, own)
    figures = judged(parts([(names[0], level, a), (names[1], level, b)], own), comparisons)
    changes = figures.drop_nulls("difference")
    rows = {row["metric"]: row for row in changes.iter_rows(named=True)}
    reported = [name for name in dict.fromkeys([*own, *noticed(figures)]) if name in rows]
    before, after = (wording.shortened(name, 10) for name in names)
    basis = f"From {before} to {after}, in {wording.played(a.games.height, level)}."
    capped = max(unfinished(figures))
    lacking = [name for name in own if name not in rows or rows[name]["p"] is None]
    status: Status = "too-few" if a.games.height < FEWEST or 0 < len(lacking) == len(own) else "ok"
    if a.games.height < FEWEST:
        headline, sentence = wording.TOO_FEW, f"{basis} That is too few to tell: a finding needs at least {FEWEST}."
    elif not own and (headline := drags_on(figures)):
        status, sentence = "nothing", f"{basis} {headline}. {CANNOT_JUDGE}"
    else:
        idle = "" if figures["finding"].any() else never_fired(unfired(a, b))
        headline = wording.headline(idle or _headline(rows, reported, metrics))
        if status == "too-few":
            headline = wording.headline(f"too few games have a value for {listed(lacking)} to tell", wording.TOO_FEW)
        main = [name for name in reported if name in (reported[0], *own, *LEADING) or is_about_fairness(name)]
        first, *more = _details(figures, rows, main)
        sentence = wording.sentence(basis, first, wording.cut_short(capped), *more)
    drawn = [rows[name] for name in dict.fromkeys([*reported, "turns"]) if rows[name]["p"] is not None][:MOST_LINES]
    ranked = dict.fromkeys([*reported, *(name for name in rows if name not in ECHOES)])
    claims = {
        f"the change in “{continued(rows[name]['label'])}”": _claim(rows[name], metrics[name], (a, b))
        for name in ranked
    }
    frame = changes.select(
        "metric",
        a=pl.col("metric").replace_strict(dict(figures.filter(version=names[0]).select("metric", "value").rows())),
        b="value",
        difference="difference",
        low="difference_low",
        high="difference_high",
        finding="finding",
        noticeable="noticeable",
    )
    return Comparison(
        frame, sentence, _plot(headline, drawn),
        status=status,
        claims=claims,
        scorecard=scorecard(figures, asked=own),
        figures=figures,
        unfired=unfired(a, b),
        capped=capped,
        runs=(a, b),
        names=names,
    )  # fmt: skip


# Playing


def _beside(run: Run, game: Game, bots: Bots | None, workers: int | None) -> Run:
    """A game, played as a run was."""
    plan = run.plan.under(game)
    return run_of(replace(plan, setup=at_level(plan.setup, bots), workers=workers or plan.workers))


def _retrained(game: Game, start: Bots | None, effort: bool | float, seed: int, workers: int | None) -> Setup:
    learn = partial(train, seed=seed, effort=1 if effort is True else effort, name=RETRAINED, workers=workers)
    return setup_of(game, learn(game, start="expert" if start is None else start), seed)  # type: ignore[arg-type]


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
    """Play two versions on the same deals, 10,000 by default, and give each metric's difference, b less a.

    A game that is set against a run gets that run's deals, and its bots unless `bots` is given.
    To give each its own bots, pass two runs with the same seed and number of games. If this is one of
    several `comparisons`, say how many, and a finding will allow for them all. `metrics` names your own:
    `{"quick": pl.col("turns") <= 4}`. With `retrain`, or an effort for `train`, each version gets experts of its own.
    """
    whole("comparisons", comparisons, 1, 1_000_000)
    is_pair = isinstance(names, Sequence) and not isinstance(names, str) and len(names) == 2
    if names is not None and not (is_pair and str(names[0]) != str(names[1])):
        raise BadValue("names needs a name of its own for each of the two versions.")
    both = [each.game if isinstance(each, Run) else as_game(each) for each in (a, b)]
    own = own_metrics(metrics, both)
    if retrain and (isinstance(a, Run) or isinstance(b, Run)):
        raise BadValue("A run has been played already. To retrain, pass the games.")
    if isinstance(a, Run) and isinstance(b, Run):
        first, second = (as_run(run, games, bots, seed, workers) for run in (a, b))
    elif isinstance(a, Run):
        first, second = as_run(a, games, None, seed, workers), _beside(a, both[1], bots, workers)
    elif isinstance(b, Run):
        second, first = as_run(b, games, None, seed, workers), _beside(b, both[0], bots, workers)
    else:
        count, seed = whole("games", USUAL_GAMES if games is None else games, 1, MAX_GAMES), 0 if seed is None else seed
        setups = [setup_of(game, "greedy" if bots is None else bots, seed) for game in both]
        if retrain:
            setups = [_retrained(game, bots, retrain, seed, workers) for game in both]
        first, second = (
            run for *_, run in play_versions(dict(zip("ab", setups, strict=True)), [Level("", count)], workers)
        )
    if (first.seed, first.plan.games) != (second.seed, second.plan.games):
        raise BadValue("To be compared, two runs need the same deals: the same seed and the same number of games.")
    called = _names(first, second) if names is None else (str(names[0]), str(names[1]))
    return compared(first, second, called, own, comparisons)

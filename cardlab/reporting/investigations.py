"""`investigate`: run a study, and hold the sections of its report. The templates are a few calls of this."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

import polars as pl
from markupsafe import Markup

from cardlab.analysis.answer import Answer
from cardlab.analysis.batches import progress
from cardlab.analysis.cards import card_values
from cardlab.analysis.comparison import Comparison, compare
from cardlab.analysis.drama import comebacks, decisions
from cardlab.analysis.grid import cells, described
from cardlab.analysis.ladder import ladder
from cardlab.analysis.measures import affordable, effort, label, metric_names, summary, thrift, win_metrics
from cardlab.analysis.metrics import fairness, length
from cardlab.analysis.simulation import Run, save_frame, setup_of, simulate
from cardlab.analysis.stats import FEWEST, change, figure, points
from cardlab.analysis.study import Study, make_study
from cardlab.analysis.sweeping import sweep
from cardlab.engine.markup import h, join
from cardlab.engine.registry import register
from cardlab.engine.words import listed
from cardlab.reporting import sections
from cardlab.reporting.sections import Finding, Section, explained, finding

WORK = 20_000_000  # in compiled moves, when a study leaves the number of games open
MOST_GAMES = 20_000
MOST_ROWS = 60
MEANINGS = {
    "moves": "Decisions, forced ones too",
    "choices": "Moves that had an alternative",
    "forced_share": "The share of moves that had none",
}


def title_of(study: Study) -> str:
    kind = {"balance": "how does it play?", "compare": "variants compared", "sweep": "options swept"}[study.kind]
    return study.title or f"{study.load().title}: {kind}"


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def _estimate(row: dict[str, Any] | None, share: bool) -> Markup:
    if row is None:
        return join("–")
    value, low, high = (figure(row[key], percent=share) for key in ("value", "low", "high"))
    return join(
        value, h("small", f"{low} to {high}" if abs(row["high"] - row["low"]) < float("inf") else "no interval")
    )


class Investigation(ABC):
    """A study that has been run. Each method gives one section of its report, to show in a notebook."""

    def __init__(self, study: Study) -> None:
        self._game = study.load()
        usual = affordable(WORK, effort(setup_of(self._game, study.bots, study.seed)), MOST_GAMES)
        games = study.games or usual
        self._study, self._games = study.model_copy(update={"games": games}), games
        self._data, self._bots, self._varied = pl.DataFrame(), list[str](), list[str]()
        self._found: list[Finding] = []
        self._charts: list[Markup | Answer] = []
        self._watched: list[tuple[str, Run]] = []
        token = thrift.set(min(1, games / usual))
        try:
            self._run()
        finally:
            thrift.reset(token)

    @abstractmethod
    def _run(self) -> None: ...

    def title(self) -> Section:
        return Section([h("h1", title_of(self._study))])

    def findings(self) -> Section:
        return sections.findings(self._study, self._found, self._bots)

    def about(self) -> Section:
        return sections.about(self._game)

    def charts(self) -> Section:
        return Section(self._charts)

    def replays(self) -> Section:
        return sections.replays(self._watched)

    def basis(self) -> Section:
        return sections.basis(self._study, self._game, self._bots, self._varied)

    def save(self, path: str | os.PathLike[str] | None) -> None:
        """Write the data as Parquet or CSV; with None, do nothing."""
        if path is not None:
            save_frame(self._data, path)


class _Balance(Investigation):
    def _run(self) -> None:
        game, study = self._game, self._study
        run = simulate(game, self._games, study.bots, study.seed)
        quick = study.bots if run._setup.compiled else "greedy"  # every card needs games of its own
        questions = {
            "Is it fair?": lambda: fairness(run),
            "How long is it?": lambda: length(run),
            "Luck or skill?": lambda: ladder(game, seed=study.seed),
            "Are there real decisions?": lambda: decisions(run),
            "Can you come back?": lambda: comebacks(run),
            "Which card wins games?": lambda: card_values(game, bots=quick, seed=study.seed),
        }
        with progress(len(questions) + len(run.questions), game.title, " questions") as advance:
            for question, ask in questions.items():
                answer = ask()  # type: ignore[no-untyped-call]
                self._found.append(finding(question, answer))
                self._charts += [h("h3", question), answer] if answer._plot else []
                advance(1)
            for name in run.questions:
                self._charts += explained(name.replace("-", " ").capitalize(), run.answer(name))
                advance(1)
        self._data, self._bots, self._watched = run.games, ["random", "greedy", "search"], [("", run)]


class _Compare(Investigation):
    def _run(self) -> None:
        study, runs = self._study, {}
        with progress(len(study.variants), self._game.title, " variants") as advance:
            for variant in study.variants:
                runs[variant.name] = simulate(study.load(variant), self._games, variant.bots or study.bots, study.seed)
                advance(1)
        (base, first), *others = runs.items()
        pairs = [compare(first, run, names=(base, name), comparisons=len(others)) for name, run in others]
        self._shares = {name: share for run in runs.values() for name, share in metric_names(run.game).items()}
        self._shares["first_seat_edge"] = True
        sides = [*win_metrics(first.game)[: None if len(first.game.teams) > 2 else 1], "first_seat_edge"]
        asked = {
            "Does the length change?": ["turns"],
            "Does it change who wins?": sides,
            "Are there more real decisions?": ["forced_share"],
            "Do more games lack a winner?": ["drawn", "capped", "shared_wins"],
        }
        spoken = {"moves", *win_metrics(first.game), *(metric for metrics in asked.values() for metric in metrics)}
        asked["What else changes most?"] = [metric for metric in self._shares if metric not in spoken]
        self._found = [finding(f"Is it fair, with {base}?", fairness(first))]
        self._found += [self._finding(question, metrics, pairs) for question, metrics in asked.items()]
        self._charts = [h("h3", "Side by side"), self._side_by_side(runs)]
        self._own_question(runs if len(runs) == 2 else {base: first})
        for pair in pairs:
            self._charts += [h("h3", f"{_capital(pair.names[1])}, against {base}"), pair]
        named = (run.games.select(pl.lit(name).alias("variant"), pl.all()) for name, run in runs.items())
        self._data = pl.concat(named, how="diagonal_relaxed")
        self._bots = [bot for run in runs.values() for bot in run.bots]
        self._varied = [name for variant in study.variants for name in variant.options]
        self._watched = [others[0]]

    def _own_question(self, runs: dict[str, Run]) -> None:
        """The first of the game's own questions. One that spans the variants itself is shown once."""
        shown: list[pl.DataFrame] = []
        for name, run in runs.items():
            for question in run.questions[:1]:
                if not any(map((answer := run.answer(question)).frame.equals, shown)):
                    shown.append(answer.frame)
                    heading = f"{_capital(question.replace('-', ' '))}, with {name}"
                    self._found.append(finding(heading, answer))
                    self._charts += [h("h3", heading), answer] if answer._plot else []

    def _finding(self, question: str, metrics: Sequence[str], pairs: Sequence[Comparison]) -> Finding:
        """For each variant, the largest finding among the metrics; and for the rest, how large one could be."""
        if self._games < FEWEST:
            return Finding(question, "Too few games to tell.", [f"A finding needs at least {FEWEST}."])
        details, changed, unchanged, bound = [], [], [], 0.0
        alike = len({self._shares[metric] for metric in metrics}) == 1 and len(metrics) < 10 and "else" not in question
        for pair in pairs:
            rows = pair.effects.filter(pl.col("metric").is_in(list(metrics)))
            size = pl.col("difference").abs() / (1 if alike else pl.col("high") - pl.col("low") + 1e-12)
            if found := rows.filter("finding").sort(size, descending=True).head(1 if len(pairs) > 1 else 2).to_dicts():
                changed.append(pair.names[1])
                details.append(f"{_capital(pair.names[1])}: {'; '.join(map(self._moved, found))}.")
            else:
                unchanged.append(pair.names[1])
                bound = max([bound, *rows["low"].abs(), *rows["high"].abs()])
        if unchanged:
            most = points(bound) if self._shares[metrics[0]] else f"{figure(bound)} {label(metrics[0])}"
            details.append(f"No difference found for {listed(unchanged, 'or')}{f': at most {most}' * alike}.")
        verdict = f"A difference from {pairs[0].names[0]}" + f", for {len(changed)} of {len(pairs)} variants" * (
            len(pairs) > 1
        )
        return Finding(question, f"{verdict}." if changed else "No difference found.", details)

    def _moved(self, row: dict[str, Any]) -> str:
        share = self._shares[row["metric"]]
        before, after = (figure(row[key], percent=share) for key in "ab")
        return f"{label(row['metric'])} went from {before} to {after}, {change(row, share=share)}"

    def _metric(self, name: str) -> Markup:
        own = self._game._definition.columns.get(name.partition(":")[0])
        meaning = own.meaning if own else MEANINGS.get(name)
        return join(label(name).capitalize(), meaning and h("small", meaning))

    def _side_by_side(self, runs: dict[str, Run]) -> Markup:
        found = {name: {row["metric"]: row for row in summary(run).to_dicts()} for name, run in runs.items()}
        note = "Means per game, or shares of games, with their 95% intervals."
        if len(runs) > 4:
            shown = ["turns", *win_metrics(self._game), "drawn", "forced_share"]
            rows = (
                [name, *(_estimate(its.get(each), self._shares[each]) for each in shown)] for name, its in found.items()
            )
            return sections.table(["", *(label(each).capitalize() for each in shown)], rows, note)
        used = [each for each in self._shares if any(its.get(each, {}).get("value") for its in found.values())]
        lines = (
            [self._metric(each), *(_estimate(its.get(each), self._shares[each]) for its in found.values())]
            for each in used
        )
        return sections.table(["", *runs], lines, f"{note} Those that were always 0 are left out.")


class _Sweep(Investigation):
    def _run(self) -> None:
        game, study = self._game, self._study
        swept = sweep(game, study.grid, games=self._games, bots=study.bots, seed=study.seed)
        spread = cells(game, study.grid, study.bots, study.seed)
        asked = {
            "Does fairness vary?": "unfairness",
            "Does the length vary?": "turns",
            "Do real decisions vary?": "forced_share",
            "Does every game end?": "capped",
        }
        answers = {question: swept.answer(metric) for question, metric in asked.items()}
        if list(study.grid) == ["players"] and isinstance(study.bots, str):
            sizes = [cell.setup.game.players for cell in spread]
            seats = fairness(game, players=sizes, games=self._games, bots=study.bots, seed=study.seed)
            answers = {"Does a seat matter?": seats} | answers
        self._found = [finding(question, answer) for question, answer in answers.items()]
        for question, answer in answers.items():
            self._charts += [h("h3", question), answer] if answer._plot and self._varies(answer) else []
        for metric in self._own_metrics(swept.frame):
            self._charts += explained(label(metric).capitalize(), swept.answer(metric))
        self._charts += [h("h3", "The figures"), self._figures(swept.frame)]
        self._data, self._varied = swept.frame, list(study.grid)
        self._bots = [seat.name for cell in spread for seat in cell.setup.seats]
        self._watched = [(described(spread[-1].labels), Run(spread[-1].setup, range(self._games)))]

    @staticmethod
    def _varies(answer: Answer) -> bool:
        return "value" not in answer.frame.columns or bool(answer.frame["value"].abs().sum())

    def _own_metrics(self, frame: pl.DataFrame) -> Iterator[str]:
        """The four of the game's own metrics that vary most, beside their uncertainty."""
        own = frame.filter(pl.col("metric").str.split(":").list.first().is_in(list(self._game._definition.columns)))
        spread = (pl.col("value").max() - pl.col("value").min()) / ((pl.col("high") - pl.col("low")).max() + 1e-12)
        ranked = own.group_by("metric", maintain_order=True).agg(spread=spread).filter(pl.col("spread") > 0)
        yield from ranked.sort("spread", descending=True, maintain_order=True)["metric"].head(4)

    def _figures(self, frame: pl.DataFrame) -> Markup:
        axes, shares = frame.columns[: frame.columns.index("games")], metric_names(self._game)
        shown = ["turns", win_metrics(self._game)[0], "unfairness", "forced_share", "shared_wins", "drawn", "capped"]
        shown = [each for each in shown if frame.filter(metric=each)["value"].sum()]
        parts, rows = frame.partition_by(axes, maintain_order=True), []
        for part in parts[:MOST_ROWS]:
            its = {row["metric"]: row for row in part.to_dicts()}
            name = described(part.select(axes).row(0, named=True))
            rows.append([name, *(_estimate(its.get(each), shares[each]) for each in shown)])
        cut = f" These are the first {MOST_ROWS} of {len(parts)} combinations." * (len(parts) > MOST_ROWS)
        note = f"With 95% intervals. Unfairness is the largest gap between a side's win share and an even one.{cut}"
        return sections.table(["", *(label(each).capitalize() for each in shown)], rows, note)


def investigate(*, plugin: str | None = None, **study: Any) -> Investigation:
    """Run a study, given by the keys of a study file. `plugin` is the .py file of a game of your own."""
    if plugin:
        register(plugin)
    checked = make_study(study)
    kinds: dict[str, type[Investigation]] = {"balance": _Balance, "compare": _Compare, "sweep": _Sweep}
    return kinds[checked.kind](checked)

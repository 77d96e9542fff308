"""The compare report: what each variant changes from the first."""

from collections.abc import Sequence
from typing import Any

import polars as pl
from markupsafe import Markup

from cardlab.analysis.answer import VERDICT, Answer
from cardlab.analysis.comparison import compare
from cardlab.analysis.fairness import fairness
from cardlab.analysis.measures import label, metric_names, summary, win_metrics
from cardlab.analysis.simulation import Run, simulate
from cardlab.analysis.stats import in_row
from cardlab.basics.english import capital, listed
from cardlab.basics.figures import figure, points
from cardlab.basics.intervals import FEWEST
from cardlab.basics.notices import progress
from cardlab.drawing.markup import h
from cardlab.drawing.plot import Plot
from cardlab.reporting import sections
from cardlab.reporting.investigations.base import Investigation
from cardlab.reporting.sections import Finding, estimate, finding, metric_name

FEW = 3  # up to this many variants get a column and a chart each; more get a row each
ELSE = "What else changes most?"


class Compare(Investigation):
    def _run(self) -> None:
        study, runs = self._study, {}
        with progress(len(study.variants), self._game.title, " variants") as advance:
            for variant in study.variants:
                runs[variant.name] = simulate(study.load(variant), self._games, variant.bots or study.bots, study.seed)
                advance(1)
        (base, first), *others = runs.items()
        pairs = {name: compare(first, run, names=(base, name), comparisons=len(others)) for name, run in others}
        self._effects = pl.concat(pair.effects.with_columns(variant=pl.lit(name)) for name, pair in pairs.items())
        self._shares = {name: share for run in runs.values() for name, share in metric_names(run.game).items()}
        self._shares["first_seat_edge"] = True
        asked = self._questions(first)

        self._charts = [h("h3", "Side by side"), self._side_by_side(runs)]
        own = self._own_question(runs if len(runs) == 2 else {base: first})
        changes = [self._finding(question, metrics) for question, metrics in asked.items()]
        fair = finding(f"Is it fair, with {base}?", fairness(first))
        self._found = [*own, *changes, fair] if len(own) == 2 else [fair, *changes, *own]
        if len(runs) <= FEW:
            for name, pair in pairs.items():
                self._chart(f"{capital(name)}, against {base}", pair)
        else:
            for question, metrics in asked.items():
                self._chart(question, self._by_variant(metrics, base))

        named = (run.games.select(pl.lit(name).alias("variant"), pl.all()) for name, run in runs.items())
        self._data = pl.concat(named, how="diagonal_relaxed")
        self._bots = [bot for run in runs.values() for bot in run.bots]
        self._varied = [name for variant in study.variants for name in variant.options]
        self._watched = others[0]

    def _questions(self, first: Run) -> dict[str, list[str]]:
        """The metrics that answer each question. With two sides, one's wins tell the other's."""
        wins = win_metrics(first.game)
        asked = {
            "Does the length change?": ["turns"],
            "Does it change who wins?": [*wins[: None if len(wins) > 2 else 1], "first_seat_edge"],
            "Are more moves forced?": ["forced_share"],
            "Do more games lack a winner?": ["drawn", "capped", "shared_wins"],
        }
        spoken = {"moves", "choices", *wins, *(metric for metrics in asked.values() for metric in metrics)}
        return asked | {ELSE: [metric for metric in self._shares if metric not in spoken]}

    def _own_question(self, runs: dict[str, Run]) -> list[Finding]:
        """The first of the game's own questions. One that spans the variants itself is shown once."""
        shown: dict[str, Answer] = {}
        for name, run in runs.items():
            for question in run.questions[:1]:
                answer = run.answer(question)
                if not any(answer.frame.equals(earlier.frame) for earlier in shown.values()):
                    shown[f"{capital(question.replace('-', ' '))}, with {name}"] = answer
        for heading, answer in shown.items():
            self._chart(heading, answer)
        return [finding(heading, answer) for heading, answer in shown.items()]

    def _ranked(self, metrics: Sequence[str]) -> pl.DataFrame:
        """The effects on some metrics, largest first. Unlike units rank by how large and how sure a change is."""
        rows, size = self._effects.filter(pl.col("metric").is_in(list(metrics))), pl.col("difference").abs()
        alike = len(metrics) == 1 or all(self._shares[metric] for metric in metrics)
        scale = pl.max_horizontal(pl.col("a", "b").abs())
        ranking = size if alike else size / (scale + 1e-12) * size / (pl.col("high") - pl.col("low") + 1e-12)
        return rows.sort(ranking, descending=True, maintain_order=True)

    def _headline(self, row: dict[str, Any]) -> str:
        before, after = (figure(row[key], percent=self._shares[row["metric"]]) for key in "ab")
        way = "up" if row["difference"] > 0 else "down"
        return f"With {row['variant']}, {label(row['metric'])} went {way} from {before} to {after}"

    def _finding(self, question: str, metrics: Sequence[str]) -> Finding:
        """For each variant, its largest findings; and for the rest, how large one could be."""
        if self._games < FEWEST:
            return Finding(question, "Too few games to tell.", [f"A finding needs at least {FEWEST}."])
        rows, several = self._ranked(metrics), len(self._study.variants) > 2
        found = rows.filter("finding").group_by("variant", maintain_order=True).head(1 if several else 2).to_dicts()
        details = [
            f"{capital(row['variant']) + ': ' + label(row['metric']) if several else capital(label(row['metric']))} "
            f"changed by {in_row(row, 'difference', share=self._shares[row['metric']]).as_change()}."
            for row in found
        ]
        rest = rows.filter(~pl.col("variant").is_in([row["variant"] for row in found]))
        if not rest.is_empty() and question != ELSE:
            bound = max(*rest["low"].abs(), *rest["high"].abs())
            most = points(bound) if self._shares[metrics[0]] else f"{figure(bound)} {label(metrics[0])}"
            names = listed(rest["variant"].unique(maintain_order=True), "or")
            details.append(f"With {names}, {'none was found, and ' if found else ''}any difference is at most {most}.")
        return Finding(question, f"{self._headline(found[0])}." if found else "No difference found.", details)

    def _by_variant(self, metrics: Sequence[str], base: str) -> Answer:
        """A chart of the metric that changed most, with a row for each variant."""
        if (found := self._ranked(metrics).filter("finding")).is_empty():
            return Answer(found, "")
        top = found.row(0, named=True)
        rows = self._effects.filter(metric=top["metric"]).sort("difference", descending=True).with_columns(VERDICT)
        share = self._shares[top["metric"]]
        across = f"Change in {label(top['metric'])} ({'percentage points' if share else 'per game'})"
        title = self._headline(top)
        plot = Plot("dots", title, "variant", "difference", "", across, "verdict", percent=share, reference=(0, base))
        return Answer(rows, title, plot)

    def _side_by_side(self, runs: dict[str, Run]) -> Markup:
        found = {name: summary(run) for name, run in runs.items()}
        note = "Means per game, or shares of games, with their 95% intervals."
        if len(runs) > FEW:
            wins = dict.fromkeys(metric for run in runs.values() for metric in win_metrics(run.game))
            shown = ["turns", *wins, "drawn", "forced_share"]
            rows = ([name, *(estimate(its.get(each)) for each in shown)] for name, its in found.items())
            return sections.table(["", *(capital(label(each)) for each in shown)], rows, note)
        used = [each for each in self._shares if any(each in its and its[each].value for its in found.values())]
        lines = ([metric_name(self._game, each), *(estimate(its.get(each)) for its in found.values())] for each in used)
        return sections.table(["", *runs], lines, f"{note} Those that were always 0 are left out.")

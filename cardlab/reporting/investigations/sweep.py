"""The sweep report: what varies across a grid of options."""

from dataclasses import replace

import polars as pl
from markupsafe import Markup

from cardlab.analysis.answer import Answer
from cardlab.analysis.fairness import fairness
from cardlab.analysis.grid import cells, described
from cardlab.analysis.measures import label, metric_names, win_metrics
from cardlab.analysis.simulation import run_of
from cardlab.analysis.stats import in_row
from cardlab.analysis.sweeping import sweep, swept_of
from cardlab.basics.english import capital, continued
from cardlab.bots.batches import Plan
from cardlab.drawing.markup import h
from cardlab.engine.game import definition_of
from cardlab.reporting import sections
from cardlab.reporting.investigations.base import Investigation
from cardlab.reporting.sections import Finding, estimate, explained, finding, meaning

MOST_ROWS = 60
MOST_OWN = 3  # charts of the game's own metrics
ASKED = {
    "Does fairness vary?": "unfairness",
    "Does the length vary?": "turns",
    "Are more moves forced?": "forced_share",
}


class Sweep(Investigation):
    def _run(self) -> None:
        game, study = self._game, self._study
        swept = swept_of(sweep(game, study.grid, games=self._games, bots=study.bots, seed=study.seed))
        spread = cells(game, study.grid, study.bots, study.seed)

        def about(metric: str) -> Answer:
            """The basis is said once, below, and what the metric means in its place."""
            answer, said = swept.about(metric).answer(), meaning(game, metric)
            told = answer.sentence.removeprefix(swept.basis).strip()
            return replace(answer, sentence=f"{capital(label(metric))}: {continued(said)}. {told}" if said else told)

        answers = {question: about(metric) for question, metric in ASKED.items()}
        if list(study.grid) == ["players"] and isinstance(study.bots, str):
            sizes = [cell.setup.game.players for cell in spread]
            seats = fairness(game, players=sizes, games=self._games, bots=study.bots, seed=study.seed)
            answers = {"Does a seat matter?": seats} | answers
        if capped := swept.frame.filter(metric="capped")["value"].sum():
            answers["Does every game end?"] = about("capped")
        for question, answer in answers.items():
            self._found.append(finding(question, answer))
            self._chart(question, answer)
        if not capped:
            self._found.append(Finding("Does every game end?", "Every game ended by itself.", [swept.basis]))
        for metric in self._own_metrics(swept.frame):
            self._charts += explained(capital(label(metric)), about(metric))
        self._charts += [h("h3", "The figures"), self._figures(swept.frame, swept.basis)]
        self._data, self._varied = swept.frame, list(study.grid)
        self._bots = [seat.name for cell in spread for seat in cell.setup.seats]
        self._watched = described(spread[-1].labels), run_of(Plan(spread[-1].setup, range(self._games)))

    def _own_metrics(self, frame: pl.DataFrame) -> pl.Series:
        """Those of the game's own metrics that vary most, beside their uncertainty."""
        own = frame.filter(pl.col("metric").str.split(":").list.first().is_in(list(definition_of(self._game).columns)))
        spread = (pl.col("value").max() - pl.col("value").min()) / ((pl.col("high") - pl.col("low")).max() + 1e-12)
        ranked = own.group_by("metric", maintain_order=True).agg(spread=spread).filter(pl.col("spread") > 0)
        return ranked.sort("spread", descending=True, maintain_order=True)["metric"].head(MOST_OWN)

    def _figures(self, frame: pl.DataFrame, basis: str) -> Markup:
        axes, shares = frame.columns[: frame.columns.index("games")], metric_names(self._game)
        shown = ["turns", win_metrics(self._game)[0], "unfairness", "forced_share", "shared_wins", "drawn", "capped"]
        shown = [each for each in shown if frame.filter(metric=each)["value"].sum()]
        parts, rows = frame.partition_by(axes, maintain_order=True), []
        for part in parts[:MOST_ROWS]:
            its = {row["metric"]: in_row(row, share=shares.get(row["metric"], True)) for row in part.to_dicts()}
            name = described(part.select(axes).row(0, named=True))
            rows.append([name, *(estimate(its.get(each)) for each in shown)])
        note = f"{basis} The small figures are 95% intervals."
        if len(parts) > MOST_ROWS:
            note += f" These are the first {MOST_ROWS}."
        return sections.table(["", *(capital(label(each)) for each in shown)], rows, note)

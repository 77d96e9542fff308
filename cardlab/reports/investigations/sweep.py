"""The sweep report: what varies across a grid of options."""

import os

import polars as pl
from markupsafe import Markup

from cardlab.basics.english import amount, capital, continued
from cardlab.basics.notices import holding, progress, quiet
from cardlab.bots.batches import Plan
from cardlab.drawing.markup import h
from cardlab.lab.answer import Answer
from cardlab.lab.grid import cells, described
from cardlab.lab.levels import across_levels
from cardlab.lab.measures import label, metric_names
from cardlab.lab.run import run_of, save_frame
from cardlab.lab.stats import metrics_frame
from cardlab.lab.sweep import Swept
from cardlab.reports.investigations.base import level_of, other_levels, weakest_first
from cardlab.reports.investigations.versions import MOST_DRAWN, OWN_BOTS, Version, Versions, meaning, plainly
from cardlab.reports.sections.changes import changed, changes, values_tried
from cardlab.reports.sections.layout import Part, Section, finding, headline_of
from cardlab.reports.sections.opening import answers, elsewhere, fair_in_brief

MOST_OWN = 2  # charts of the game's own metrics
MOST_TOLD = 6  # versions whose fairness is on the first screen


class Sweep(Versions):
    def _play(self) -> None:
        study = self._study
        self._cells = cells(self._game, study.grid, study.bots, study.seed)
        setups = [cell.setup for cell in self._cells]
        self._main = OWN_BOTS if "bots" in study.grid else level_of(setups[0])
        alone = "bots" in study.grid or len(setups) > MOST_DRAWN
        others = {} if alone else other_levels(setups, self._games)
        plays = {
            level: (cells(self._game, study.grid, bot, study.seed), games) for level, (bot, games) in others.items()
        }
        plays[self._main] = self._cells, self._games
        self._levels, self._versions = weakest_first(plays), []
        with progress(len(setups), f"{self._game.title} sweep", " combinations") as advance:
            for at, cell in enumerate(self._cells):
                with holding(quiet, True):
                    runs = {
                        level: run_of(Plan(plays[level][0][at].setup, range(plays[level][1]))) for level in self._levels
                    }
                self._versions.append(Version.measure(described(cell.labels), runs))
                advance(1)
        self._varied = list(study.grid)
        shares = {name: share for setup in setups for name, share in metric_names(setup.game).items()}
        self._swept = {
            level: Swept.of(spread, [metrics_frame(each.at[level].figures) for each in self._versions], games, shares)
            for level, (spread, games) in plays.items()
        }

    def _metrics(self) -> list[str]:
        return list(self._swept[self._main].shares)

    def _about(self, metric: str) -> dict[str, Answer]:
        return {level: self._swept[level].about(metric).answer() for level in self._levels}

    def _range(self, metric: str, level: str, *, named: bool = True) -> str:
        """From the least to the most, unless chance explains the gap."""
        found = [(each, its.value) for each in self._versions if (its := each.at[level].figures.get(metric))]
        headline = headline_of(self._swept[level].about(metric).answer())
        if not found or headline.startswith("Too few"):
            return continued(headline)
        least, most = (pick(found, key=lambda each: each[1]) for pick in (min, max))
        low, high = (plainly(each.game, metric, value) + f" with {each.name}" * named for each, value in (least, most))
        if len(found) == 1 or headline.startswith("No difference"):
            return f"about {plainly(most[0].game, metric, most[1])} in every version".replace("about none", "none")
        return f"from {low} to {high}"

    def _metric(self, heading: str, metric: str) -> list[Part]:
        found = self._about(metric)
        ranges = {level: self._range(metric, level) for level in self._levels}
        # A difference at any level is the news, though the study's own level has none.
        differing = [level for level, said in ranges.items() if said.startswith("from")]
        level = differing[-1] if differing and self._main not in differing else self._main
        between = f", between {level}" if level != self._main else ""
        headline = f"{meaning(self._game, metric)}{between}: {ranges[level]}"
        holds = self._verdict([across_levels(found, {}).verdict] if len(found) > 1 else [])
        chart = self._metric_chart(metric, headline) if len(self._versions) <= MOST_TOLD else found[self._main]
        method = [its.sentence for its in found.values()]
        said = " ".join(self._limits(metric))
        return finding(heading, headline, said, [chart], holds, self._metric_table(metric), method=method)

    def _answer(self) -> Markup:
        settings = self._game.settings
        tried = [
            values_tried(
                settings[name].label if name in settings else capital(label(name)),
                (cell.labels[name] for cell in self._cells),
            )
            for name in self._study.grid
        ]
        rows = [
            (
                f"What was tried? {amount(len(self._versions), 'version')}",
                changed([*tried, *changes(self._game.printed(), self._game)]),
            )
        ]
        lines = (
            h("p", h("b", f"{capital(each.name)}. "), f"{headline_of(each.at[self._main].fair)}.",
              elsewhere({at: fair_in_brief(its.fair) for at, its in each.at.items()}, self._main))
            for each in self._versions[: MOST_TOLD if len(self._versions) <= MOST_TOLD else 0]
        )  # fmt: skip
        fair = h("div", self._which_is_fairest(), lines)
        lengths = {level: self._range("turns", level, named=False) for level in self._levels}
        others = elsewhere({level: f"on average, {said}" for level, said in lengths.items()}, self._main)
        long = h("div", h("strong", f"An average game takes {self._range('turns', self._main)}."), others)
        return answers([*rows, ("Is it fair?", fair), ("How long is it?", long)])

    def own_questions(self) -> Section:
        """Those of the game's own metrics that vary most, beside their uncertainty."""
        frame, columns = self._swept[self._main].frame, list(self._game.definition.columns)
        # This leaves out one label's share of a column, such as "ending: draw", which means little alone.
        own = frame.filter(pl.col("metric").is_in(columns))
        spread = (pl.col("value").max() - pl.col("value").min()) / ((pl.col("high") - pl.col("low")).max() + 1e-12)
        ranked = own.group_by("metric", maintain_order=True).agg(spread=spread).filter(pl.col("spread") > 1)
        chosen = ranked.sort("spread", descending=True, maintain_order=True)["metric"].head(MOST_OWN)
        return Section([part for metric in chosen for part in self._metric(capital(label(metric)), metric)])

    def _save(self, path: str | os.PathLike[str]) -> None:
        save_frame(self._swept[self._main].frame, path)

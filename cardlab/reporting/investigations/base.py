"""What the three kinds of report share."""

import os
from abc import ABC, abstractmethod

import polars as pl
from markupsafe import Markup

from cardlab.analysis.answer import Answer, plot_of
from cardlab.analysis.grid import cells
from cardlab.analysis.simulation import Run, save_frame
from cardlab.basics.errors import BadValue
from cardlab.basics.notices import holding
from cardlab.bots.batches import setup_of
from cardlab.bots.effort import affordable, effort, work_share
from cardlab.drawing.markup import h
from cardlab.files.studies import Study
from cardlab.reporting import sections
from cardlab.reporting.sections import Finding, Section

WORK = 20_000_000  # in compiled moves, when a study leaves the number of games open
MOST_GAMES = 20_000
DEARER = 10  # how many times that work a slow variant may take


def title_of(study: Study) -> str:
    kind = {"balance": "how does it play?", "compare": "variants compared", "sweep": "options swept"}[study.kind]
    return study.title or f"{study.load().title}: {kind}"


def _usual_games(study: Study) -> int:
    """As many as take seconds. One slow variant, such as a search bot's, sets the number for all."""
    game, seed = study.load(), study.seed
    setups = [setup_of(study.load(each), each.bots or study.bots, seed) for each in study.variants]
    setups += [cell.setup for cell in cells(game, study.grid, study.bots, seed)] if study.grid else []
    try:
        usual = effort(setup_of(game, study.bots, seed))
    except BadValue:  # the bots fit the variants' tables, and no other
        usual = effort(setups[0])
    slowest = 0 if study.games else max(map(effort, setups), default=0)
    return affordable(WORK, max(usual, slowest / DEARER), MOST_GAMES)


class Investigation(ABC):
    """A study that has been run. Each method gives one section of its report, to show in a notebook."""

    def __init__(self, study: Study) -> None:
        self._game = study.load()
        usual = _usual_games(study)
        games = study.games or usual
        self._study, self._games = study.model_copy(update={"games": games}), games
        self._data, self._bots, self._varied = pl.DataFrame(), list[str](), list[str]()
        self._found: list[Finding] = []
        self._charts: list[Markup | Answer] = []
        self._watched: tuple[str, Run]
        with holding(work_share, min(1, games / usual)):
            self._run()

    @abstractmethod
    def _run(self) -> None: ...

    def _chart(self, heading: str, answer: Answer) -> None:
        self._charts += [h("h3", heading), answer] if plot_of(answer) else []

    def title(self) -> Section:
        return Section([h("h1", title_of(self._study))])

    def findings(self) -> Section:
        return sections.findings(self._study, self._found, self._bots)

    def about(self) -> Section:
        return sections.about(self._game)

    def charts(self) -> Section:
        return Section(self._charts)

    def replays(self) -> Section:
        return sections.replays(*self._watched)

    def basis(self) -> Section:
        return sections.basis(self._study, self._game, self._bots, self._varied)

    def save(self, path: str | os.PathLike[str] | None) -> None:
        """Write the data as Parquet or CSV; with None, do nothing."""
        if path is not None:
            save_frame(self._data, path)

"""What the three kinds of report share."""

import os
from abc import ABC, abstractmethod

import polars as pl
from markupsafe import Markup

from cardlab.analysis.answer import Answer
from cardlab.analysis.measures import affordable, effort, thrift
from cardlab.analysis.simulation import Run, save_frame, setup_of
from cardlab.analysis.study import Study
from cardlab.engine.markup import h
from cardlab.reporting import sections
from cardlab.reporting.sections import Finding, Section

WORK = 20_000_000  # in compiled moves, when a study leaves the number of games open
MOST_GAMES = 20_000


def title_of(study: Study) -> str:
    kind = {"balance": "how does it play?", "compare": "variants compared", "sweep": "options swept"}[study.kind]
    return study.title or f"{study.load().title}: {kind}"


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
        self._watched: tuple[str, Run]
        token = thrift.set(min(1, games / usual))
        try:
            self._run()
        finally:
            thrift.reset(token)

    @abstractmethod
    def _run(self) -> None: ...

    def _chart(self, heading: str, answer: Answer) -> None:
        self._charts += [h("h3", heading), answer] if answer._plot else []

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

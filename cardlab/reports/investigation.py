"""`investigate`: play a study, and give the sections of its report. The templates are short calls of these."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import polars as pl

from cardlab.basics.english import capital, listed
from cardlab.basics.errors import BadValue, CardlabError, warn
from cardlab.drawing.markup import h, join
from cardlab.engine.game import Game
from cardlab.engine.registry import register
from cardlab.files.reading import AnyPath
from cardlab.files.typed_yaml import parse_yaml
from cardlab.lab.analysis import analysis_of
from cardlab.lab.fairness import fairness
from cardlab.lab.length import length
from cardlab.lab.metrics import metric_named
from cardlab.lab.study import Study, make_study
from cardlab.reports.basis import basis
from cardlab.reports.metric_sections import metric_section, signs_section
from cardlab.reports.opening import card_of, opening
from cardlab.reports.played import PlayedStudy
from cardlab.reports.question_sections import LabQuestion, question_section
from cardlab.reports.sections import Section, fold, heading

FEW = 3  # versions, up to which each is asked the game's own first question
# What the templates ask if they are told nothing else. Not every game has these options.
EXAMPLES = {
    "variants": [{"name": "printed rules"}, {"name": "no stacking", "options": {"stacking": False}}],
    "grid": {"players": [2, 4, 6]},
}


def title_of(study: Study) -> str:
    if study.variants:
        _, second, *more = study.variants
        asked = f"{len(study.variants)} versions compared" if more else f"what changes with {second.name}?"
    elif study.grid:
        asked = f"what changes with {listed(name.replace('_', ' ') for name in study.grid)}?"
    else:
        asked = "how does it play?"
    return study.title or f"{study.load().title}: {asked}"


class Investigation:
    """A study that has been played. `frame` has its figures, and each method gives a part of its report."""

    def __init__(self, study: Study) -> None:
        self._played = PlayedStudy(study)

    @property
    def frame(self) -> pl.DataFrame:
        """A row for each version, level and metric."""
        return self._played.frame

    @property
    def runs(self) -> Mapping[str, Any]:
        """The games that were played, by level; or where there are versions, by version and then by level."""
        runs = {version: dict(by_level) for version, by_level in self._played.runs.items()}
        return runs[self._played.baseline] if self._played.is_one_game else runs

    def save(self, path: AnyPath | None) -> None:
        """Write every level's data as Parquet or CSV; with None, do nothing."""
        if path is not None:
            self._played.save(path)

    def title(self) -> Section:
        """The study's title."""
        return Section([h("h1", title_of(self._played.study))])

    def findings(self) -> Section:
        """The first screen, with the answer and the scorecard; and then what was changed, and the game."""
        return Section([opening(self._played)])

    def ask(self, heading: str, question: LabQuestion, **how: Any) -> Section:
        """A section for one question, asked at every level of play. What does not move between versions is folded.

        `question` is `cardlab.fairness` or the like, a function of your own from a run to an `Answer`, the name of
        a metric, or the name of one of the game's own questions. It is given the other arguments.
        """
        played, own = self._played, analysis_of(self._played.game).questions
        if not played.is_one_game and question in (fairness, length) and not how:
            question = played.fairness_metric if question is fairness else "turns"
        if isinstance(question, str) and question not in own:
            question = metric_named(question, [*played.metrics, *own])
        if not isinstance(question, str) or question in own:
            return question_section(played, heading, question, how)
        if how:
            raise BadValue(f"The metric {question} takes no arguments, so {next(iter(how))} would not be used.")
        return metric_section(played, heading, question)

    def warning_signs(self) -> Section:
        """Each warning sign, with its cause and a game that shows it; and any such flaw that a version changes."""
        return signs_section(self._played)

    def own_questions(self) -> Section:
        """What only this game has: its metrics that have targets, or else its questions (of a few versions, one)."""
        played, analysis = self._played, analysis_of(self._played.game)
        if played.targets and not played.is_one_game:
            own = [name for name in played.targets if name.partition(": ")[0] in played.game.definition.columns]
            asked = {name: played.metrics[name].label for name in own}
        else:
            names = list(analysis.questions)[: None if played.is_one_game else 1 if len(played.setups) <= FEW else 0]
            asked = {name: analysis.headings.get(name) or capital(name.replace("-", " ")) for name in names}
        return Section([part for name, words in asked.items() for part in self.ask(words, name).parts])

    def figures(self) -> Section:
        """Every metric side by side, in a fold. `frame` has the same as a table."""
        used = self.frame.filter(pl.col("value") != 0)["metric"].unique(maintain_order=True).to_list()
        return Section([fold("Everything that we measured", card_of(self._played, used).html())])

    def playtests(self) -> Section:
        """People's own games against the bots', if the study has any."""
        if not (answer := self._played.people):
            return Section()
        card = answer.scorecard and answer.scorecard.html()
        exact = fold("The exact figures", h("p", answer.sentence))
        return Section([join(heading("Do people play like this?", answer.headline), card, exact)])

    def basis(self) -> Section:
        """The rules, rulings, bots and versions that the results rest on, and how to make them again."""
        return Section([basis(self._played)])


def _example(game: Game, key: str) -> Any:
    """The game's first rule that can be switched, both ways."""
    if (name := next((name for name, setting in game.settings.items() if setting.kind is bool), None)) is None:
        raise BadValue(f"The template's {key} do not fit {game.title}. Give your own, as the parameter {key}.")
    warn(f"The template's example does not fit {game.title}, so {name} is varied. Set the parameter {key} to choose.")
    now = game.options[name]
    switched = {"name": f"{name.replace('_', ' ')} {'off' if now else 'on'}", "options": {name: not now}}
    return {name: [now, not now]} if key == "grid" else [{"name": "printed rules"}, switched]


def _checked(study: dict[str, Any]) -> Study:
    try:
        return make_study(study)
    except CardlabError:
        if not (key := next((key for key, example in EXAMPLES.items() if study.get(key) == example), None)):
            raise
    return make_study(study | {key: _example(make_study(study | {key: None}).load(), key)})


def investigate(*, plugin: str | None = None, **study: Any) -> Investigation:
    """Play a study, given by the keys of a study file. `plugin` is the .py file of a game of your own.

    docs/reports.md lists the sections that the result can show.
    """
    if plugin:
        register(plugin)
    for key in ("options", "variants", "grid", "targets"):
        if isinstance(text := study.get(key), str):  # papermill's -p gives text
            study[key] = parse_yaml(text, f"The parameter {key}") if text.strip() else None
    if isinstance(game := study.get("game"), Game):
        study |= {"game": game.name, "options": game.recipe(in_full=False) | (study.get("options") or {})}
    return Investigation(_checked(study))

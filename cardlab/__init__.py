"""cardlab: play, teach and balance card games.

The names in `__all__` are the public ones. Each is imported when first used, so this import is quick.
"""

import typing as _typing
from importlib import import_module as _import_module

from cardlab import games as _games  # noqa: F401 (registers the games)
from cardlab.basics.errors import BadFile, BadValue, CardlabError, IllegalMove
from cardlab.engine.registry import load, register

if _typing.TYPE_CHECKING:
    from cardlab.analysis.answer import Answer as Answer
    from cardlab.analysis.cards import card_values as card_values
    from cardlab.analysis.class_results import class_results as class_results
    from cardlab.analysis.coaching import coach as coach
    from cardlab.analysis.comebacks import comebacks as comebacks
    from cardlab.analysis.comparison import compare as compare
    from cardlab.analysis.conformance import check as check
    from cardlab.analysis.decisions import decisions as decisions
    from cardlab.analysis.fairness import fairness as fairness
    from cardlab.analysis.ladder import ladder as ladder
    from cardlab.analysis.length import length as length
    from cardlab.analysis.levels import by_level as by_level
    from cardlab.analysis.playtesting.question import playtests as playtests
    from cardlab.analysis.restoring import restore as restore
    from cardlab.analysis.simulation import Run as Run
    from cardlab.analysis.simulation import simulate as simulate
    from cardlab.analysis.sweeping import sweep as sweep
    from cardlab.analysis.tuning import tune as tune
    from cardlab.analysis.warning_signs import warning_signs as warning_signs
    from cardlab.analysis.win_chances import win_chances as win_chances
    from cardlab.bots.trained import TrainedBot as TrainedBot
    from cardlab.bots.trained import expert as expert
    from cardlab.bots.training import train as train
    from cardlab.engine.game import Game as Game
    from cardlab.engine.table import Table as Table
    from cardlab.reporting.course_file.page import course as course
    from cardlab.reporting.investigations import investigate as investigate
    from cardlab.reporting.reports import report as report
    from cardlab.teaching.print_and_play import print_and_play as print_and_play
    from cardlab.teaching.printing import rule_sheet as rule_sheet
    from cardlab.teaching.printing import worksheet as worksheet
    from cardlab.widgets.controls import controls as controls
    from cardlab.widgets.learn import learn as learn
    from cardlab.widgets.play import play as play
    from cardlab.widgets.play import step_through as step_through
    from cardlab.widgets.sandbox import sandbox as sandbox
    from cardlab.widgets.workbench import workbench as workbench

__version__ = "0.1.0"

_HOMES = {
    "Game": "engine.game",
    "Table": "engine.table",
    "restore": "analysis.restoring",
    "Run": "analysis.simulation",
    "simulate": "analysis.simulation",
    "Answer": "analysis.answer",
    "train": "bots.training",
    "expert": "bots.trained",
    "TrainedBot": "bots.trained",
    "by_level": "analysis.levels",
    "warning_signs": "analysis.warning_signs",
    "check": "analysis.conformance",
    "fairness": "analysis.fairness",
    "length": "analysis.length",
    "playtests": "analysis.playtesting.question",
    "decisions": "analysis.decisions",
    "comebacks": "analysis.comebacks",
    "win_chances": "analysis.win_chances",
    "ladder": "analysis.ladder",
    "card_values": "analysis.cards",
    "compare": "analysis.comparison",
    "sweep": "analysis.sweeping",
    "tune": "analysis.tuning",
    "coach": "analysis.coaching",
    "play": "widgets.play",
    "step_through": "widgets.play",
    "sandbox": "widgets.sandbox",
    "controls": "widgets.controls",
    "workbench": "widgets.workbench",
    "learn": "widgets.learn",
    "course": "reporting.course_file.page",
    "class_results": "analysis.class_results",
    "worksheet": "teaching.printing",
    "print_and_play": "teaching.print_and_play",
    "rule_sheet": "teaching.printing",
    "investigate": "reporting.investigations",
    "report": "reporting.reports",
}

__all__ = ["BadFile", "BadValue", "CardlabError", "IllegalMove", "load", "register"]
__all__ += _HOMES


def __getattr__(name: str) -> _typing.Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'cardlab' has no attribute {name!r}")
    return getattr(_import_module(f"cardlab.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__

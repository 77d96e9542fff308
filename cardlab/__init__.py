"""cardlab: play, teach and balance card games.

The names in `__all__` are the public ones. Each is imported when first used, so this import is quick.
"""

import typing as _typing
from importlib import import_module as _import_module

from cardlab import games as _games  # noqa: F401 (registers the games)
from cardlab.basics.errors import BadFile, BadValue, CardlabError, CardlabWarning, IllegalMove
from cardlab.engine.registry import load, register

if _typing.TYPE_CHECKING:
    from cardlab.bots.trained import TrainedBot as TrainedBot
    from cardlab.bots.trained import expert as expert
    from cardlab.bots.training import train as train
    from cardlab.conformance import check as check
    from cardlab.engine.game import Game as Game
    from cardlab.engine.table import Table as Table
    from cardlab.lab.answer import Answer as Answer
    from cardlab.lab.cards import card_values as card_values
    from cardlab.lab.charts import use_theme as use_theme
    from cardlab.lab.comebacks import comebacks as comebacks
    from cardlab.lab.compare import compare as compare
    from cardlab.lab.fairness import fairness as fairness
    from cardlab.lab.ladder import ladder as ladder
    from cardlab.lab.length import decisions as decisions
    from cardlab.lab.length import length as length
    from cardlab.lab.levels import by_level as by_level
    from cardlab.lab.playtests import playtests as playtests
    from cardlab.lab.run import Run as Run
    from cardlab.lab.run import simulate as simulate
    from cardlab.lab.stats import estimate as estimate
    from cardlab.lab.sweep import sweep as sweep
    from cardlab.lab.tune import tune as tune
    from cardlab.lab.warning_signs import warning_signs as warning_signs
    from cardlab.lab.win_chances import coach as coach
    from cardlab.lab.win_chances import win_chances as win_chances
    from cardlab.reports.investigation import investigate as investigate
    from cardlab.reports.publish import report as report
    from cardlab.restoring import restore as restore
    from cardlab.teaching.class_results import class_results as class_results
    from cardlab.teaching.course_file.page import course as course
    from cardlab.teaching.print_and_play import print_and_play as print_and_play
    from cardlab.teaching.printing import rule_sheet as rule_sheet
    from cardlab.teaching.printing import worksheet as worksheet
    from cardlab.widgets.controls import controls as controls
    from cardlab.widgets.live import live as live
    from cardlab.widgets.screens import learn as learn
    from cardlab.widgets.screens import play as play
    from cardlab.widgets.screens import sandbox as sandbox
    from cardlab.widgets.screens import step_through as step_through
    from cardlab.widgets.workbench import workbench as workbench

__version__ = "0.1.0"

_HOMES = {
    "TrainedBot": "bots.trained",
    "expert": "bots.trained",
    "train": "bots.training",
    "check": "conformance",
    "Game": "engine.game",
    "Table": "engine.table",
    "Answer": "lab.answer",
    "card_values": "lab.cards",
    "coach": "lab.win_chances",
    "comebacks": "lab.comebacks",
    "compare": "lab.compare",
    "decisions": "lab.length",
    "estimate": "lab.stats",
    "use_theme": "lab.charts",
    "fairness": "lab.fairness",
    "ladder": "lab.ladder",
    "length": "lab.length",
    "by_level": "lab.levels",
    "playtests": "lab.playtests",
    "restore": "restoring",
    "Run": "lab.run",
    "simulate": "lab.run",
    "sweep": "lab.sweep",
    "tune": "lab.tune",
    "warning_signs": "lab.warning_signs",
    "win_chances": "lab.win_chances",
    "investigate": "reports.investigation",
    "report": "reports.publish",
    "class_results": "teaching.class_results",
    "course": "teaching.course_file.page",
    "print_and_play": "teaching.print_and_play",
    "rule_sheet": "teaching.printing",
    "worksheet": "teaching.printing",
    "controls": "widgets.controls",
    "live": "widgets.live",
    "learn": "widgets.screens",
    "play": "widgets.screens",
    "step_through": "widgets.screens",
    "sandbox": "widgets.screens",
    "workbench": "widgets.workbench",
}

__all__ = ["BadFile", "BadValue", "CardlabError", "CardlabWarning", "IllegalMove", "load", "register"]
__all__ += _HOMES


def __getattr__(name: str) -> _typing.Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'cardlab' has no attribute {name!r}")
    return getattr(_import_module(f"cardlab.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__

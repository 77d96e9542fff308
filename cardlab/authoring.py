"""All that is needed to write a game or a house rule of your own. docs/own-games.md and house-rules.md say how.

Each built-in game's verbs are here too: `grimy`, `gridgrind`, `hand_and_foot` and `run_the_gamut`.
"""

from importlib import import_module as _import_module
from types import ModuleType as _Module

from cardlab.drawing.markup import act, button, h, make
from cardlab.drawing.picture import Pack, Picture, Pile
from cardlab.drawing.plot import Plot
from cardlab.drawing.scene import Scene
from cardlab.engine import verbs
from cardlab.engine.chance import below, shuffle, sort
from cardlab.engine.compiling.marks import rule
from cardlab.engine.core import Features, best_by, emit, finish, is_held, layout, next_round, note, plant, top_scorers
from cardlab.engine.definition import PRINTED, RULING, STAND_IN, Definition
from cardlab.engine.events import Carries, sees
from cardlab.engine.house_rules import HouseRule
from cardlab.engine.options import Options, Position, option
from cardlab.engine.rules import Rules
from cardlab.lab.analysis import Analysis
from cardlab.teaching.extension import Choice, Question, Teaching

__all__ = [
    "PRINTED",
    "RULING",
    "STAND_IN",
    "Analysis",
    "Carries",
    "Choice",
    "Definition",
    "Features",
    "HouseRule",
    "Options",
    "Pack",
    "Picture",
    "Pile",
    "Plot",
    "Position",
    "Question",
    "Rules",
    "Scene",
    "Teaching",
    "act",
    "below",
    "best_by",
    "button",
    "emit",
    "finish",
    "h",
    "is_held",
    "layout",
    "make",
    "next_round",
    "note",
    "option",
    "plant",
    "rule",
    "sees",
    "shuffle",
    "sort",
    "top_scorers",
    "verbs",
]
_GAMES = ("grimy", "gridgrind", "hand_and_foot", "run_the_gamut")


def __dir__() -> list[str]:
    return [*__all__, *_GAMES]


def __getattr__(name: str) -> _Module:
    """Each built-in game's verbs for house rules, under the game's name."""
    if name not in _GAMES:
        raise AttributeError(f"module 'cardlab.authoring' has no attribute {name!r}")
    return _import_module(f"cardlab.games.{name}.rules.verbs")

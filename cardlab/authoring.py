"""All that is needed to write a game of your own. `notebooks/explore/your-own-game.ipynb` shows how."""

from cardlab.engine.chance import below, shuffle, sort
from cardlab.engine.compiling.marks import rule
from cardlab.engine.core import best_by, emit, finish, layout, next_round, plant, top_scorers
from cardlab.engine.definition import PRINTED, RULING, STAND_IN, Definition
from cardlab.engine.events import Carries, sees
from cardlab.engine.options import Options, option
from cardlab.engine.rules import Rules

__all__ = [
    "PRINTED",
    "RULING",
    "STAND_IN",
    "Carries",
    "Definition",
    "Options",
    "Rules",
    "below",
    "best_by",
    "emit",
    "finish",
    "layout",
    "next_round",
    "option",
    "plant",
    "rule",
    "sees",
    "shuffle",
    "sort",
    "top_scorers",
]

"""All that is needed to write a game of your own. docs/own-games.md says how."""

from cardlab.analysis.room import Analysis
from cardlab.drawing.markup import act, button, h, make
from cardlab.drawing.pack import Pack, Pile
from cardlab.drawing.picture import Picture
from cardlab.drawing.plot import Plot
from cardlab.drawing.scene import Scene
from cardlab.engine.chance import below, shuffle, sort
from cardlab.engine.compiling.marks import rule
from cardlab.engine.core import best_by, emit, finish, layout, next_round, plant, top_scorers
from cardlab.engine.definition import PRINTED, RULING, STAND_IN, Definition
from cardlab.engine.events import Carries, sees
from cardlab.engine.features import Features, note
from cardlab.engine.options import Options, option
from cardlab.engine.rules import Rules
from cardlab.teaching.quiz import Choice, Question
from cardlab.teaching.room import Teaching

__all__ = [
    "PRINTED",
    "RULING",
    "STAND_IN",
    "Analysis",
    "Carries",
    "Choice",
    "Definition",
    "Features",
    "Options",
    "Pack",
    "Picture",
    "Pile",
    "Plot",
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
]

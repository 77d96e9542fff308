"""What a simulation of GridGrind can be asked."""

from cardlab.analysis.room import Analysis
from cardlab.games.gridgrind.analysis.frames import FRAMES
from cardlab.games.gridgrind.analysis.questions import HEADINGS, QUESTIONS, card_kind

ANALYSIS = Analysis(frames=FRAMES, questions=QUESTIONS, headings=HEADINGS, card_kind=card_kind)

"""What a simulation of Grimy can be asked."""

from cardlab.analysis.room import Analysis
from cardlab.games.grimy.analysis.frames import FRAMES
from cardlab.games.grimy.analysis.questions import HEADINGS, QUESTIONS, card_kind

ANALYSIS = Analysis(frames=FRAMES, questions=QUESTIONS, headings=HEADINGS, card_kind=card_kind)

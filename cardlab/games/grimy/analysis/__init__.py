"""What a simulation of Grimy can be asked."""

from cardlab.analysis.room import Analysis
from cardlab.games.grimy.analysis.frames import FRAMES
from cardlab.games.grimy.analysis.questions import QUESTIONS

ANALYSIS = Analysis(frames=FRAMES, questions=QUESTIONS)

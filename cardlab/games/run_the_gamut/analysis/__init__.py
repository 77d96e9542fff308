"""What a simulation of Run the Gamut can be asked."""

from cardlab.analysis.room import Analysis
from cardlab.games.run_the_gamut.analysis.frames import FRAMES
from cardlab.games.run_the_gamut.analysis.questions import HEADINGS, QUESTIONS

ANALYSIS = Analysis(frames=FRAMES, questions=QUESTIONS, headings=HEADINGS)

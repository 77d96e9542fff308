"""What a simulation of Hand and Foot can be asked."""

from cardlab.analysis.room import Analysis
from cardlab.games.hand_and_foot.analysis.frames import FRAMES
from cardlab.games.hand_and_foot.analysis.questions import HEADINGS, QUESTIONS, card_kind, limit

ANALYSIS = Analysis(frames=FRAMES, questions=QUESTIONS, headings=HEADINGS, card_kind=card_kind, limit=limit)

"""How Hand and Foot is taught."""

from pathlib import Path

from cardlab.games.hand_and_foot.teaching.practice import MAKERS
from cardlab.games.hand_and_foot.teaching.sandbox import Sandbox
from cardlab.teaching.room import Teaching

TEACHING = Teaching(lessons=Path(__file__).with_name("lessons.yaml"), practice=MAKERS, sandbox=Sandbox)

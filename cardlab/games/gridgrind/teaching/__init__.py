"""How GridGrind is taught."""

from pathlib import Path

from cardlab.games.gridgrind.teaching.practice import MAKERS
from cardlab.games.gridgrind.teaching.sandbox import Sandbox
from cardlab.teaching.room import Teaching

TEACHING = Teaching(lessons=Path(__file__).with_name("lessons.yaml"), practice=MAKERS, sandbox=Sandbox)

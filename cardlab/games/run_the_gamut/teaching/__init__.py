"""How Run the Gamut is taught."""

from pathlib import Path

from cardlab.games.run_the_gamut.teaching.practice import MAKERS
from cardlab.teaching.room import Teaching

TEACHING = Teaching(lessons=Path(__file__).with_name("lessons.yaml"), practice=MAKERS)

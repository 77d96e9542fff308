"""How Run the Gamut is taught."""

from pathlib import Path

from markupsafe import Markup

from cardlab.drawing.markup import join
from cardlab.engine.game import Game
from cardlab.games.run_the_gamut.picture.faces import Faces
from cardlab.games.run_the_gamut.teaching.practice import MAKERS
from cardlab.teaching.room import Teaching


def _cover(game: Game) -> Markup:
    return join(map(Faces(game.printed()).card, ["ant", "cat", "elephant", "whale"]))


TEACHING = Teaching(lessons=Path(__file__).with_name("lessons.yaml"), cover=_cover, practice=MAKERS)

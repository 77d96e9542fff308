"""How Grimy is taught."""

from pathlib import Path
from typing import Any

from markupsafe import Markup

from cardlab.drawing.markup import join
from cardlab.engine.compiling.plain import opened
from cardlab.engine.game import Game
from cardlab.games.grimy.picture.faces import Faces
from cardlab.games.grimy.rules.names import FACE_NAMES
from cardlab.games.grimy.rules.play import points
from cardlab.games.grimy.teaching.practice import MAKERS
from cardlab.games.grimy.teaching.sandbox import Sandbox
from cardlab.teaching.room import Teaching

_FACES = {name: face for face, name in FACE_NAMES.items()}


def _facts(game: Game) -> dict[str, Any]:
    faces = {name.rpartition(" ")[2] for name in game.definition.cards.values()}
    return {
        "has": lambda face: face in faces,
        "cost": lambda face: int(points(opened(game.blank), _FACES[face])),
    }


def _cover(game: Game) -> Markup:
    return join(map(Faces(["red", "green", "blue", "black"]).card, ["red 7", "green skip", "G", "blue +2"]))


TEACHING = Teaching(
    lessons=Path(__file__).with_name("lessons.yaml"),
    facts=_facts,
    cover=_cover,
    practice=MAKERS,
    sandbox=Sandbox,
    headings={"reverse-two": "Reverse with two players"},
)

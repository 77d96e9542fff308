"""How Hand and Foot is taught."""

from pathlib import Path

from markupsafe import Markup

from cardlab.drawing.markup import join
from cardlab.engine.game import Game
from cardlab.games.hand_and_foot.picture import faces
from cardlab.games.hand_and_foot.teaching.facts import facts
from cardlab.games.hand_and_foot.teaching.practice import MAKERS
from cardlab.games.hand_and_foot.teaching.sandbox import Sandbox
from cardlab.teaching.room import Teaching


def _cover(game: Game) -> Markup:
    return join(faces.card(game, card) for card in ("K", "K", "K", "joker"))


TEACHING = Teaching(
    lessons=Path(__file__).with_name("lessons.yaml"), facts=facts, cover=_cover, practice=MAKERS, sandbox=Sandbox
)

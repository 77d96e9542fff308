"""How GridGrind is taught."""

from pathlib import Path
from typing import Any

from markupsafe import Markup

from cardlab.drawing.markup import join
from cardlab.engine.game import Game
from cardlab.games.gridgrind.picture.faces import described, drawn
from cardlab.games.gridgrind.teaching.practice import MAKERS
from cardlab.games.gridgrind.teaching.sandbox import Sandbox
from cardlab.teaching.room import Teaching


def _facts(game: Game) -> dict[str, Any]:
    values = [row["value"] for row in game.deck if row["copies"]]
    return {"has": lambda value: value in values}


def _cover(game: Game) -> Markup:
    return join(drawn(card, described(card)) for card in ("5LR", "9F", "1LFR", "3LFR"))


TEACHING = Teaching(
    lessons=Path(__file__).with_name("lessons.yaml"), facts=_facts, cover=_cover, practice=MAKERS, sandbox=Sandbox
)

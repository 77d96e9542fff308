"""Grimy on paper."""

from markupsafe import Markup

from cardlab.drawing.markup import h, join
from cardlab.drawing.pack import Pack, Pile, dealt
from cardlab.engine.game import Game
from cardlab.games.grimy.picture.faces import Faces

STAND_IN = "we do not have the published deck, so how many there are of each card is our own choice."
STYLE = """
.cl-cut-out > .gr-card i, .gr-corner small { display: none; }
.cl-cut-out > .gr-card small { bottom: 4mm; font-size: 8mm; line-height: 1.2; }
.gr-corner { position: absolute; top: 5.5mm; left: 4.5mm; }
.cl .gr-corner .cl-card.gr-card { --w: 18mm; width: 14mm; height: auto; border: 0; background: none; box-shadow: none; }
.gr-corner .gr-card i { position: static; order: 1; font-size: 8mm; }
"""


def pack(game: Game) -> Pack:
    faces, options = Faces(list(game.labels["colour"].values())), game.options

    def face(name: str) -> Markup:
        """Real cards are held in a fan, which shows only their corners."""
        return join(faces.card(name), h("span.gr-corner", faces.card(name), aria_hidden="true"))

    match = options["mode"] != "single"
    return Pack(
        [Pile(dealt(game), face, stand_in="" if options["deck"] else STAND_IN)],
        turn="one player's go, whether they play or draw. A player who is skipped has none",
        rounds=match,
        scores=match,
        style=STYLE,
    )

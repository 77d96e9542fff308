"""GridGrind on paper."""

from cardlab.drawing.pack import Pack, Pile, dealt
from cardlab.engine.game import Game
from cardlab.games.gridgrind.picture.faces import described, drawn

STAND_IN = "we do not have the published cards, so which way each card's arrows point is our own choice."
MIRRORED = "That is two decks. Deal one player half of the first, and find the same cards in the second for the other."
STYLE = """
.cl-cut-out .gg-arrows { inset: 2mm 1.5mm; }
.cl-cut-out .gg-card > b { font-size: 2.8em; }
"""


def pack(game: Game) -> Pack:
    options = game.options
    mirrored, marks = options["mirrored_decks"], [not options["ones_are_mighty"] and "gg-meek"]
    cards = Pile(
        dealt(game),
        lambda name: drawn(name, described(name), cls=marks),
        stand_in="" if options["deck"] else STAND_IN,
        words=described,
    )
    return Pack(
        [cards],
        note=MIRRORED if mirrored else "",
        turn="one player's Attack, Defend, Compare and Restock",
        rounds=False,
        scores=False,
        style=STYLE,
    )

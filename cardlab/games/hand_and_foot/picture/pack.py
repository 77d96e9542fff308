"""Hand and Foot on paper."""

from cardlab.drawing.pack import Pack, Pile, dealt
from cardlab.engine.game import Game
from cardlab.games.hand_and_foot.picture.faces import card

# On paper there is room for smaller corners and a larger picture.
STYLE = """
.cl .cl-cut-out .cl-card.hf-card { --corner-suit: block; background-size: 62%; }
.cl-cut-out .hf-card > b { margin: 1.5mm 1mm; font-size: 9mm; }
.cl .cl-cut-out .hf-card small { margin: 1mm; font-size: 4.5mm; }
"""


def pack(game: Game) -> Pack:
    copies = dealt(game)
    names = {name.replace("red3", "red 3"): name for name in copies}
    return Pack(
        [Pile({said: copies[name] for said, name in names.items()}, lambda said: card(game, names[said]))],
        note="Ordinary playing cards with their Jokers do as well. These show their points under your rules.",
        turn="one player's go, from the draw to the discard",
        style=STYLE,
    )

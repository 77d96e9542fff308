"""Hand and Foot on paper."""

from cardlab.drawing.pack import Pack, Pile, dealt
from cardlab.engine.game import Game
from cardlab.games.hand_and_foot.picture.faces import card


def pack(game: Game) -> Pack:
    return Pack(
        [Pile(dealt(game), lambda name: card(game, name))],
        note="Ordinary playing cards with their Jokers do as well. These show their points under your rules.",
        turn="one player's go, from the draw to the discard",
    )

"""How Grimy's cards look, on a screen and on paper."""

from typing import Any

from markupsafe import Markup

from cardlab.drawing.markup import h, join, piece
from cardlab.drawing.picture import DeckColumns, Pack, Pile, dealt, lettering
from cardlab.drawing.seats import longest_word
from cardlab.engine.game import Game
from cardlab.games.grimy.definition import Grimy
from cardlab.games.grimy.rules.cards import is_wild_card
from cardlab.games.grimy.rules.options import card_in_row
from cardlab.games.grimy.words import rulebook

# Each colour also has a shape and its name, so colour is never the only sign.
_INKS = {
    "red": "#c62f26", "green": "#1d7f3f", "blue": "#1f5fbf", "black": "#23262d", "yellow": "#9a7400",
    "purple": "#7a3fb0", "orange": "#bd5500", "pink": "#bf3580", "brown": "#77492a", "grey": "#68707c",
    "teal": "#0b7a7a", "navy": "#1b2a63", "violet": "#6a4bc4", "gold": "#8f6b00",
}  # fmt: skip
_SHAPES = [f"{shape}\ufe0e" for shape in "♥♣♦♠★●▲■"]  # the selector keeps them from turning into emoji
_SIGNS = {"skip": "⊘", "reverse": "⇄", "swap": "↔\ufe0e"}


def _sign(face: str) -> Markup:
    """What is written large. A Swap's arrow has two hands of cards drawn above it."""
    if face == "swap":
        return h("b.gr-swap", _SIGNS[face])
    return h("b.gr-long" if face.startswith("+") and len(face) > 2 else "b", _SIGNS.get(face, face))


class Faces:
    """Draws the cards of a game's deck."""

    def __init__(self, game: Game) -> None:
        self.colours = colours = list(game.labels["colour"].values())
        spare = (ink for name, ink in _INKS.items() if name not in colours)
        self.ink = {colour: _INKS.get(colour) or next(spare) for colour in colours}
        self.shape = dict(zip(colours, _SHAPES, strict=False))

    def card(self, name: str, do: dict[str, Any] | None = None, note: str = "", **attributes: Any) -> Markup:
        """A card. A click sends `do`, and a screen reader also says the `note`."""
        label = f"{name}, {note}" if note else name
        colour, _, face = name.rpartition(" ")
        if is_wild_card(name):
            marks = [h("i", "G") if colour else None, _sign(face), h("small", "swap" if face == "swap" else "any")]
            return piece(".cl-card.gr-card.gr-wild", label, do, marks, style=self._wheel(), title=name, **attributes)
        word = face if face in _SIGNS else colour
        return piece(
            ".cl-card.gr-card",
            label,
            do,
            h("i", self.shape[colour]),
            _sign(face),
            h("small", word, style=longest_word(word)),
            style=f"--suit:{self.ink[colour]}",
            title=name,
            **attributes,
        )

    def _wheel(self) -> str:
        """A wild card shows every colour of its deck."""
        slices = (f"{ink} 0 {at / len(self.ink):.1%}" for at, ink in enumerate(self.ink.values(), 1))
        return f"--suit:conic-gradient({','.join(slices)})"

    def chip(self, colour: str) -> Markup:
        """A colour's shape and name."""
        return h("span.gr-chip", f"{self.shape[colour]} {colour}", style=f"--suit:{self.ink[colour]}")


# On paper

STAND_IN = "we do not have the published deck, so how many there are of each card is our own choice."
STYLE = """
.cl-cut-out > .gr-card i, .gr-corner small { display: none; }
.cl-cut-out > .gr-card small { inset: auto 1mm 4mm; font-size: var(--letters); line-height: 1.2; }
.gr-corner { position: absolute; top: 5.5mm; left: 4.5mm; }
.cl .gr-corner .cl-card.gr-card { --w: 18mm; width: 14mm; height: auto; border: 0; background: none; box-shadow: none; }
.gr-corner .gr-card i { position: static; order: 1; font-size: 8mm; }
"""


def pack(game: Game) -> Pack:
    """The cards to print."""
    faces, options, definition = Faces(game), game.options, game.definition
    assert isinstance(definition, Grimy)
    letters = min(lettering(colour, 8) for colour in faces.colours)

    def face(name: str) -> Markup:
        """Real cards are held in a fan, which shows only their corners."""
        return join(faces.card(name), h("span.gr-corner", faces.card(name), aria_hidden="true"))

    match = options["mode"] != "single"
    return Pack(
        [Pile(dealt(game), face, stand_in="" if options["deck"] else STAND_IN)],
        turn="one player's go, whether they play or draw. A player who is skipped has none",
        rounds=match,
        scores=match,
        style=f"{STYLE}.cl-cut-out > .gr-card {{ --letters: {letters}mm; }}",
        rulebook=rulebook(definition, paper=True),
        unprinted=["forget_rate"],
        columns=DeckColumns(card_in_row, label="colour"),
    )

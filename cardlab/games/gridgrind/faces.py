"""How GridGrind's cards look, on a screen and on paper."""

from typing import Any

from markupsafe import Markup

from cardlab.drawing.markup import h, piece
from cardlab.drawing.picture import DeckColumns, Pack, Pile, dealt
from cardlab.engine.game import Game
from cardlab.games.gridgrind.definition import GridGrind
from cardlab.games.gridgrind.rules.cards import ARROWS, NAMES, card_of, face
from cardlab.games.gridgrind.rules.options import read_arrows
from cardlab.games.gridgrind.words import pointing, rulebook


def card_label(card: str | None, down: bool = False) -> str:
    """A card or a slot in words, for a screen reader."""
    if card is None or card == "?":
        return "face down" if card else "empty"
    words = f"{face(card)} pointing {pointing(card)}"
    return f"{words}, face down" if down else words


def draw_card(
    card: str | None, label: str, do: dict[str, Any] | None = None, *more: Any,
    far: bool = False, down: bool = False, cls: Any = (), **attributes: Any,
) -> Markup:  # fmt: skip
    """A card, "?" or an empty slot. A `far` one belongs to the seat at the top; a `down` one is being peeked at."""
    if card is None or card == "?":
        return piece(f".cl-card.gg-card.{'cl-back' if card else 'cl-empty'}", label, do, more, cls=cls, **attributes)
    arrows = h("span.gg-arrows", (h(f"i.gg-{letter}") for letter in ARROWS if letter in card))
    mighty = h("i.gg-bolt") if face(card) == 1 else None
    classes = [*cls, far and "gg-far", down and "cl-back gg-peek"]
    return piece(".cl-card.gg-card", label, do, arrows, h("b", face(card), mighty), more, cls=classes, **attributes)


# On paper

STAND_IN = "we do not have the published cards, so which way each card's arrows point is our own choice."
MIRRORED = "That is two decks. Deal one player half of the first, and find the same cards in the second for the other."
STYLE = """
.cl-cut-out .gg-arrows { inset: 2mm 1.5mm; }
.cl-cut-out .gg-card > b { font-size: 2.8em; }
"""


def pack(game: Game) -> Pack:
    """The cards to print."""
    options, definition = game.options, game.definition
    assert isinstance(definition, GridGrind)
    mirrored, marks = options["mirrored_decks"], [not options["ones_are_mighty"] and "gg-meek"]
    cards = Pile(
        dealt(game),
        lambda name: draw_card(name, card_label(name), cls=marks),
        stand_in="" if options["deck"] else STAND_IN,
        words=card_label,
    )
    return Pack(
        [cards],
        note=MIRRORED if mirrored else "",
        turn="one player's Attack, Defend, Compare and Restock",
        rounds=False,
        scores=False,
        style=STYLE,
        rulebook=rulebook(definition, paper=True),
        columns=DeckColumns(lambda row: NAMES[card_of(row["value"], read_arrows(row["arrows"]) or 0)]),
    )

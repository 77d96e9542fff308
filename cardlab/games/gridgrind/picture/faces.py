"""How a GridGrind card looks: its value, and its Influence Arrows along the edge that faces the enemy."""

from typing import Any

from markupsafe import Markup

from cardlab.drawing.markup import h, piece
from cardlab.games.gridgrind.rules.cards import ARROWS, face
from cardlab.games.gridgrind.rules.wording import pointing


def described(card: str | None, down: bool = False) -> str:
    if card is None or card == "?":
        return "face down" if card else "empty"
    words = f"{face(card)} pointing {pointing(card)}"
    return f"{words}, face down" if down else words


def drawn(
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

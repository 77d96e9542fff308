"""`Pack`: what a game needs on paper. `teaching/print_and_play.py` lays it out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from cardlab.drawing.markup import h
from cardlab.engine.game import Game


def lettering(text: str, largest: float) -> float:
    """The size in millimetres for text across a card: smaller for a longer word, or for more of them."""
    longest = max(map(len, text.split()), default=1)
    return round(max(min(largest, 70 / longest, 42 / len(text or " ") ** 0.5), 3), 1)


def _plain_face(name: str) -> Markup:
    corner = h("i", name) if len(name) <= 3 else None  # to be read in a fan
    return h("span.cl-card.cl-plain", corner, h("b", name, style=f"font-size:{lettering(name, 28)}mm"))


@dataclass(frozen=True)
class Pile:
    """Cards that are shuffled together, and so share a back."""

    copies: Mapping[str, int]
    """How many there are of each card, by its name."""
    face: Callable[[str], Markup] = _plain_face
    """A `.cl-card`, which is printed 57 by 82 mm."""
    name: str = ""
    """On its backs, where a game has several piles."""
    stand_in: str = ""
    """What was made up for want of the printed cards, if anything was. Each card is then marked."""
    words: Callable[[str], str] = str
    """A card in a reader's words, if its name is a code."""


@dataclass(frozen=True)
class Pack:
    piles: Sequence[Pile]
    note: str = ""
    """For whoever cuts the cards out."""
    turn: str = "one player's go"
    """What the playtest form should count as a turn."""
    rounds: bool = True
    """Whether the form asks for the rounds."""
    scores: bool = True
    """Whether the form asks for the scores."""
    style: str = ""
    """CSS for the printed faces, on top of the table's."""


def dealt(game: Game) -> dict[str, int]:
    """The copies of each card in a deal, by the game's `census`, in the order of its `cards`."""
    definition = game.definition
    census, names = definition.census(game.deal(0).state), definition.cards
    places = {name: at for at, name in enumerate(names.values())}
    cards = sorted(census, key=lambda card: (places.get(card, -1), card if isinstance(card, int) else 0, str(card)))
    return {str(names.get(card, card)): census[card] for card in cards}


def plain_pack(game: Game) -> Pack:
    return Pack([Pile(dealt(game))])

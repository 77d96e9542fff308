"""Hand and Foot in the words of a house rule: `from cardlab.authoring import hand_and_foot`.

A card is its number: 3 to 10, then JACK to ACE. A 2 is 2, and a joker is JOKER.
"""

from __future__ import annotations

from cardlab.engine.compiling.marks import hot
from cardlab.engine.core import NOTHING
from cardlab.engine.house_rules import acted
from cardlab.engine.state import Ints
from cardlab.engine.verbs import a_count, a_seat, kind_of, mover, players, turns, who, whole_number
from cardlab.games.hand_and_foot.rules import cards
from cardlab.games.hand_and_foot.rules.cards import is_discard, is_meld
from cardlab.games.hand_and_foot.rules.state import Did, State, give, off_stock, team_of

__all__ = [
    "ACE", "JACK", "JOKER", "KING", "QUEEN", "card_of", "cards_held", "closed_a_book", "draw", "has_opened",
    "is_discard", "is_in_foot", "is_meld", "is_wild", "mover", "players", "took_foot", "turns", "who",
]  # fmt: skip

JACK, QUEEN, KING, ACE, JOKER = range(11, 16)
_card = whole_number("A card is 2 to 10, or hand_and_foot.JACK, QUEEN, KING, ACE or JOKER")


@hot
def card_of(move: int) -> int:
    """The card that a move melds or discards. For any other move it is -1."""
    if not is_meld(move) and not is_discard(move):
        return NOTHING
    card = cards.parts_of(move)[2] if is_meld(move) else cards.discarded(move)
    if cards.is_wild(card):
        return 2 if card == cards.TWO else JOKER
    return 3 if cards.is_three(card) else 4 + card - cards.FOUR


@hot
def is_wild(card: int) -> bool:
    """Whether a card, as `card_of` gives it, is a 2 or a joker."""
    return card != NOTHING and _card(card, 2, JOKER) in (2, JOKER)


@hot
def cards_held(state: State, seat: int) -> int:
    """How many cards a seat holds, without a foot that is still waiting."""
    return state.sizes[a_seat(state, seat)]


@hot
def is_in_foot(state: State, seat: int) -> bool:
    """Whether a seat has picked up its foot."""
    return state.in_foot[a_seat(state, seat)] != 0


@hot
def has_opened(state: State, seat: int) -> bool:
    """Whether a seat's team has made its opening in this round."""
    return state.opened[team_of(a_seat(state, seat))] != 0


@hot
def closed_a_book(event: Ints) -> bool:
    """Whether somebody made a set into a book."""
    return kind_of(event) == Did.CLOSED


@hot
def took_foot(event: Ints) -> bool:
    """Whether somebody picked up a foot."""
    return kind_of(event) == Did.TOOK_FOOT


@hot
def draw(state: State, seat: int, count: int) -> None:
    """Take cards from the stock, as long as that leaves enough for a turn."""
    drawer = a_seat(state, seat)
    for _ in range(min(a_count(count), state.n_stock - cards.DRAWN)):
        give(state, drawer, off_stock(state), 1)
        acted(state)

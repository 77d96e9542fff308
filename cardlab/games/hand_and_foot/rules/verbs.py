"""Hand and Foot in the words of a house rule: `from cardlab.authoring import hand_and_foot`.

A card is 2 to 10, or `JACK`, `QUEEN`, `KING`, `ACE` or `JOKER`. Seats 0 and 1 are in different teams. `allows` can
let a last card be discarded that could be melded.
"""

from __future__ import annotations

from cardlab.engine import verbs as shared
from cardlab.engine.compiling.marks import hot
from cardlab.engine.core import NOTHING, emit
from cardlab.engine.hooks import acted, in_play
from cardlab.engine.state import Ints
from cardlab.engine.verbs import *  # noqa: F403 (every game has these verbs)
from cardlab.engine.verbs import a_count, a_seat, kind_of, whole_number
from cardlab.games.hand_and_foot.rules import cards
from cardlab.games.hand_and_foot.rules.cards import is_discard, is_meld
from cardlab.games.hand_and_foot.rules.state import RANK, Did, Rule, State, give, kind_of_set, off_stock, team_of

__all__ = [
    "ACE", "JACK", "JOKER", "KING", "QUEEN", "books", "card_of", "cards_held", "closed_a_book", "draw", "has_opened",
    "is_discard", "is_in_foot", "is_meld", "is_wild", "took_foot",
]  # fmt: skip
__all__ += shared.__all__

JACK, QUEEN, KING, ACE, JOKER = range(11, 16)
_card = whole_number("A card is 2 to 10, or hand_and_foot.JACK, QUEEN, KING, ACE or JOKER")


@hot
def _number(card: int) -> int:
    if cards.is_wild(card):
        return 2 if card == cards.TWO else JOKER
    return 3 if cards.is_three(card) else 4 + card - cards.FOUR


@hot
def card_of(move: int) -> int:
    """The card that a move melds or discards. For any other move it is -1."""
    if not is_meld(move) and not is_discard(move):
        return NOTHING
    return _number(cards.parts_of(move)[2] if is_meld(move) else cards.discarded(move))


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
def books(state: State, seat: int, card: int) -> int:
    """How many books of this card a seat's team has. A book of wilds counts as one of 2s."""
    team, rank, count = team_of(a_seat(state, seat)), _card(card, 2, JOKER), 0
    for slot in range(state.n_sets[team]):
        count += _number(state.sets[team, slot, RANK]) == rank and kind_of_set(state, team, slot) != cards.OPEN
    return count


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
    drawer, drawn = a_seat(state, seat), min(a_count(count), state.n_stock - cards.DRAWN)
    if drawn > 0 and in_play(state):
        for _ in range(drawn):
            give(state, drawer, off_stock(state), 1)
        emit(state.core, Did.DREW_EXTRA, Rule.NONE, drawer, drawn)
        acted(state)

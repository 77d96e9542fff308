"""Hand and Foot's state, the names of its rules and events, and the moving of cards."""

from enum import IntEnum

import numpy as np

from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import MAX_SEATS, BaseState, layout
from cardlab.engine.state import Row, Rows, array
from cardlab.games.hand_and_foot.rules.cards import (
    ACE,
    CLEAN,
    DECK_SIZE,
    DIRTY,
    JOKER,
    KINDS,
    NEW,
    OPEN,
    PILE_SIZE,
    RANKS,
    SMALLEST_BOOK,
    TWO,
    parts,
)
from cardlab.games.hand_and_foot.rules.options import HandAndFootOptions

Rule = IntEnum(
    "Rule",
    "NONE VALUES TABLE SEATING CUT CUT_CHANCE HAND_AND_FOOT INTO_FOOT TURN DISCARD SET OPENING OPENING_COUNT PARTNERS "
    "WILDS THREES BOOK CLOSED_SETS TWO_BOOKS TWO_BOOKS_FOR GOING_OUT PERMISSION PERMISSION_BINDS ROUND_END SCORING "
    "BONUSES GAME GAME_END",
    start=0,
)
Did = IntEnum(
    "Did",
    "DEALT CUT DREW TOOK_PILE MELDED ADDED TOOK_BACK OPENED CLOSED DIRTIED TOOK_FOOT ASKED ANSWERED DISCARDED "
    "WENT_OUT RAN_OUT COUNTED_BOOK COUNTED_SET COUNTED_HAND COUNTED_FOOT COUNTED_CUT COUNTED_BONUS "
    "COUNTED_THREES COUNTED_WILDS SCORED ENDED DECIDED",
    start=0,
)
Phase = IntEnum("Phase", "DRAW MELD ANSWER", start=0)
Permission = IntEnum("Permission", "UNASKED YES NO", start=0)

RANK, NATURALS, TWOS, JOKERS = range(4)  # what is kept of a set
MAX_CARDS = MAX_SEATS * DECK_SIZE
MAX_SETS = MAX_CARDS // SMALLEST_BOOK + RANKS


class Fixed(BaseState[HandAndFootOptions]):
    """What the options and the deck settle."""

    book_size: int
    values: Row = array(np.int64, KINDS)


class State(Fixed):
    """What play changes."""

    player: int  # whose turn it is, even while a partner answers
    phase: int
    permission: int
    take_backs: int
    round_turns: int
    n_stock: int
    n_pile: int
    exact_cuts: int  # a bit set of seats
    from_threes: Row = array(np.int64, 2)  # each team's net points from 3s, over the game
    opened: Row = array(np.int64, 2)  # in which of its turns each team opened, or 0
    sizes: Row = array(np.int64, MAX_SEATS)
    in_foot: Row = array(np.int64, MAX_SEATS)
    n_sets: Row = array(np.int64, 2)
    # What `survey` finds in each team's sets, for each place: the ranks as a bit set, and where they lie.
    ranks: Rows = array(np.int64, 2, 4)
    slots: Rows = array(np.int8, 2, 4, RANKS)
    sets: Rows = array(np.int32, 2, MAX_SETS, 4)
    hands: Rows = array(np.int32, MAX_SEATS, KINDS)  # copies of each card; a foot in play is the hand
    feet: Rows = array(np.int8, MAX_SEATS, PILE_SIZE)
    stock: Row = array(np.int8, MAX_CARDS)  # top last
    pile: Row = array(np.int8, MAX_CARDS)


STATE = layout(Fixed, State)


@hot
def team_of(seat: int) -> int:
    return seat & 1


@hot
def give(state: State, seat: int, card: int, count: int) -> None:
    state.hands[seat, card] += count
    state.sizes[seat] += count


@hot
def wilds_held(state: State, seat: int) -> int:
    return int(state.hands[seat, TWO] + state.hands[seat, JOKER])


@hot
def wilds_in(state: State, team: int, slot: int) -> int:
    return int(state.sets[team, slot, TWOS] + state.sets[team, slot, JOKERS])


@hot
def size_of(state: State, team: int, slot: int) -> int:
    return int(state.sets[team, slot, NATURALS] + wilds_in(state, team, slot))


@hot
def place_of(state: State, team: int, slot: int) -> int:
    """A set is open until it has the size of a book. A book with any wild is dirty."""
    return OPEN if size_of(state, team, slot) < state.book_size else DIRTY if wilds_in(state, team, slot) else CLEAN


@hot
def has(state: State, team: int, place: int, rank: int) -> bool:
    return bool(state.ranks[team, place] >> rank & 1)


@hot
def has_book(state: State, team: int, rank: int) -> bool:
    return has(state, team, CLEAN, rank) or has(state, team, DIRTY, rank)


@rule
def survey(state: State, team: int) -> None:
    """Index a team's sets. Of several books of one rank and kind, a move goes to the first."""
    state.ranks[team, OPEN] = state.ranks[team, CLEAN] = state.ranks[team, DIRTY] = 0
    for slot in range(state.n_sets[team] - 1, -1, -1):
        place, rank = place_of(state, team, slot), state.sets[team, slot, RANK]
        state.ranks[team, place] |= 1 << rank
        state.slots[team, place, rank] = slot


@hot
def slot_for(state: State, team: int, move: int) -> int:
    place, rank, _ = parts(move)
    return int(state.n_sets[team] if place == NEW else state.slots[team, place, rank])


@rule
def put(state: State, seat: int, move: int, slot: int, way: int) -> None:
    """Move a meld's cards from the hand to a set; or, with `way` -1, back again."""
    place, rank, card = parts(move)
    team = team_of(seat)
    if place == NEW:
        state.n_sets[team] += way
        state.sets[team, slot, RANK] = rank
        state.sets[team, slot, NATURALS] += 2 * way
        give(state, seat, rank, -2 * way)
    state.sets[team, slot, NATURALS + max(card - ACE, 0)] += way
    give(state, seat, card, -way)
    if way < 0 or place_of(state, team, slot) != place:
        survey(state, team)


@rule
def clear_sets(state: State, team: int) -> None:
    for slot in range(state.n_sets[team]):
        for field in range(4):
            state.sets[team, slot, field] = 0
    state.n_sets[team] = 0
    survey(state, team)

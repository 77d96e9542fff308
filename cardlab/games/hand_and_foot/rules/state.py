"""Hand and Foot's state, the names of its rules and events, and the moving of cards."""

from enum import IntEnum

import numpy as np

from cardlab.engine.bits import has, only, only_if
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import MAX_SEATS, BaseState, layout
from cardlab.engine.state import IntGrid, Ints, array
from cardlab.games.hand_and_foot.rules.cards import (
    CARDS,
    CLEAN,
    DECK_SIZE,
    DIRTY,
    JOKER,
    NEW,
    OPEN,
    PAIR,
    RANKS,
    SET_KINDS,
    SMALLEST_BOOK,
    THREE,
    TWO,
    WILD,
    is_wild,
    parts_of,
    rank_of_set,
)
from cardlab.games.hand_and_foot.rules.options import (
    MOST_DEALT,
    MOST_EXTRA_DECKS,
    OPENINGS_BY_ROUND,
    HandAndFootOptions,
)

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

TEAMS = 2
SET_FIELDS = 4
RANK, NATURALS, TWOS, JOKERS = range(SET_FIELDS)  # what is kept of a set
MAX_CARDS = (MAX_SEATS + MOST_EXTRA_DECKS) * DECK_SIZE
MAX_SETS = MAX_CARDS // SMALLEST_BOOK + RANKS


class Fixed(BaseState[HandAndFootOptions]):
    """What the options and the deck settle."""

    book_size: int
    foot_cards: int
    values: Ints = array(np.int64, CARDS)
    copies: Ints = array(np.int64, CARDS)
    round_openings: Ints = array(np.int64, OPENINGS_BY_ROUND)  # NOTHING where the score decides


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
    from_threes: Ints = array(np.int64, TEAMS)  # each team's net points from 3s, over the game
    opened: Ints = array(np.int64, TEAMS)  # in which of its turns each team opened, or 0
    sizes: Ints = array(np.int64, MAX_SEATS)
    in_foot: Ints = array(np.int64, MAX_SEATS)
    n_sets: Ints = array(np.int64, TEAMS)
    # What `index_sets` finds in each team's sets, for each kind: how many, the ranks as a bit set, and their slots.
    counts: IntGrid = array(np.int64, TEAMS, len(SET_KINDS))
    ranks: IntGrid = array(np.int64, TEAMS, len(SET_KINDS))
    slots: IntGrid = array(np.int16, TEAMS, len(SET_KINDS), CARDS)
    sets: IntGrid = array(np.int32, TEAMS, MAX_SETS, SET_FIELDS)  # a set's slot is its index here
    hands: IntGrid = array(np.int32, MAX_SEATS, CARDS)  # copies of each card; a foot in play is the hand
    feet: IntGrid = array(np.int8, MAX_SEATS, MOST_DEALT)
    stock: Ints = array(np.int8, MAX_CARDS)  # top last
    pile: Ints = array(np.int8, MAX_CARDS)


STATE = layout(Fixed, State)


@hot
def team_of(seat: int) -> int:
    """The teams sit alternately."""
    return seat % TEAMS


@hot
def other_team(team: int) -> int:
    return 1 - team


@hot
def seats_of(state: State, team: int) -> range:
    return range(team, state.core.players, TEAMS)


@hot
def has_partners(state: State) -> bool:
    return state.core.players > TEAMS


@hot
def after(state: State, seat: int) -> int:
    return 0 if seat + 1 == state.core.players else seat + 1


@hot
def next_partner(state: State, seat: int) -> int:
    return (seat + TEAMS) % state.core.players


@hot
def begin_turn(state: State, seat: int) -> None:
    state.player = state.core.to_move = seat
    state.phase, state.permission, state.take_backs = Phase.DRAW, Permission.UNASKED, 0


@hot
def off_stock(state: State) -> int:
    state.n_stock -= 1
    return state.stock[state.n_stock]


@hot
def take(state: State, seat: int, card: int, count: int) -> None:
    state.hands[seat, card] -= count
    state.sizes[seat] -= count


@hot
def give(state: State, seat: int, card: int, count: int) -> None:
    state.hands[seat, card] += count
    state.sizes[seat] += count


@hot
def ranks_held(state: State, seat: int, at_least: int) -> int:
    """The bit set of the ranks, from the 3 to the Ace, of which a seat holds this many."""
    ranks = 0
    for rank in range(THREE, RANKS):
        ranks |= only_if(rank, state.hands[seat, rank] >= at_least)
    return ranks


@hot
def wilds_held(state: State, seat: int) -> int:
    return state.hands[seat, TWO] + state.hands[seat, JOKER]


@hot
def wilds_in(state: State, team: int, slot: int) -> int:
    return state.sets[team, slot, TWOS] + state.sets[team, slot, JOKERS]


@hot
def size_of(state: State, team: int, slot: int) -> int:
    return state.sets[team, slot, NATURALS] + wilds_in(state, team, slot)


@hot
def kind_of_set(state: State, team: int, slot: int) -> int:
    """A set is open until it has the size of a book. A book with any wild is dirty, unless it is all wilds."""
    if size_of(state, team, slot) < state.book_size:
        return OPEN
    if not state.sets[team, slot, NATURALS]:
        return WILD
    return DIRTY if wilds_in(state, team, slot) else CLEAN


@hot
def has_set(state: State, team: int, kind: int, rank: int) -> bool:
    return has(state.ranks[team, kind], rank)


@hot
def has_book(state: State, team: int, rank: int) -> bool:
    return has_set(state, team, CLEAN, rank) or has_set(state, team, DIRTY, rank)


@hot
def has_any_set(state: State, team: int, rank: int) -> bool:
    return has_set(state, team, OPEN, rank) or has_book(state, team, rank)


@rule
def index_sets(state: State, team: int) -> None:
    """Index a team's sets. Of several books of one rank and kind, a move goes to the first."""
    for kind in (OPEN, CLEAN, DIRTY, WILD):
        state.counts[team, kind] = state.ranks[team, kind] = 0
    for slot in range(state.n_sets[team] - 1, -1, -1):
        kind, rank = kind_of_set(state, team, slot), state.sets[team, slot, RANK]
        state.counts[team, kind] += 1
        state.ranks[team, kind] |= only(rank)
        state.slots[team, kind, rank] = slot


@hot
def slot_for(state: State, team: int, move: int) -> int:
    kind, rank, _ = parts_of(move)
    return state.n_sets[team] if kind == NEW else state.slots[team, kind, rank]


@hot
def field_for(card: int) -> int:
    """Where a set counts this card."""
    if not is_wild(card):
        return NATURALS
    return TWOS if card == TWO else JOKERS


@rule
def put(state: State, seat: int, move: int, slot: int) -> None:
    """Move a meld's cards from the hand to a set."""
    kind, rank, card = parts_of(move)
    team = team_of(seat)
    if kind == NEW:
        state.n_sets[team] += 1
        state.sets[team, slot, RANK] = rank_of_set(rank)
        state.sets[team, slot, field_for(rank)] += PAIR
        take(state, seat, rank, PAIR)
    state.sets[team, slot, field_for(card)] += 1
    take(state, seat, card, 1)
    if kind_of_set(state, team, slot) != kind:
        index_sets(state, team)


@rule
def clear_sets(state: State, team: int) -> None:
    for slot in range(state.n_sets[team]):
        for field in range(SET_FIELDS):
            state.sets[team, slot, field] = 0
    state.n_sets[team] = 0
    index_sets(state, team)


@rule
def undo_put(state: State, seat: int, move: int, slot: int) -> None:
    """Take back a meld that was only tried."""
    kind, rank, card = parts_of(move)
    team = team_of(seat)
    if kind == NEW:
        state.n_sets[team] -= 1
        state.sets[team, slot, field_for(rank)] -= PAIR
        give(state, seat, rank, PAIR)
    state.sets[team, slot, field_for(card)] -= 1
    give(state, seat, card, 1)
    index_sets(state, team)


@hot
def count_cards(state: State) -> int:
    count = state.n_stock + state.n_pile
    for seat in range(state.core.players):
        count += state.sizes[seat] + (0 if state.in_foot[seat] else state.foot_cards)
    for team in range(TEAMS):
        for slot in range(state.n_sets[team]):
            count += size_of(state, team, slot)
    return count

"""GridGrind's state, the names of its rules and events, and what can be read off the grids."""

from enum import IntEnum

import numpy as np

from cardlab.engine.compiling.marks import rule
from cardlab.engine.core import BaseState, layout
from cardlab.engine.state import Row, Rows, array
from cardlab.games.gridgrind.rules.cards import BEHIND, EMPTY, MAX_CARDS, MAX_OWNED, SLOTS, WIDTH, value_of
from cardlab.games.gridgrind.rules.options import GridGrindOptions

Rule = IntEnum(
    "Rule",
    "NONE DECK ARROWS SETUP PEEK HIDDEN PHASES ATTACK ONE_ATTACKER ATTACK_REACH MUST_ATTACK DEFEND DEFEND_LIMITS "
    "SUPPORT SUPPORT_FACE_UP COMPARE FAILED_ATTACK EMPTY_COLUMN EMPTY_COLUMN_WHEN RESTOCK RESTOCK_WHO LAST_CARD "
    "LAST_CARD_WHICH WIPE_OUT WIPE_OUT_WHEN MIGHTY MIGHTY_WHEN MIGHTY_EFFECT STALEMATE",
    start=0,
)
Did = IntEnum(
    "Did",
    "DEALT BEGAN ATTACKED DECLARED FLIPPED STRUCK PASSED SUPPORTED FOUGHT CALLED_OFF BROKE_THROUGH DEFEATED "
    "WIPED_OUT ADVANCED REFILLED ENDED",
    start=0,
)
# The first three are the windows for a Mighty 1. Compare needs no decision, so play never stops there.
Phase = IntEnum("Phase", "BEFORE_ATTACK AFTER_DEFEND AFTER_COMPARE ATTACK DEFEND RESTOCK WIPE_OUT", start=0)
Ending = IntEnum("Ending", "EMPTY_COLUMN STALEMATE", start=0)


class Fixed(BaseState[GridGrindOptions]):
    """What the options and the deck settle."""

    n_deck: int
    cards: Row = array(np.int16, MAX_CARDS)
    pool: Rows = array(np.int16, 2, MAX_OWNED)  # working space for a re-deal


class State(Fixed):
    """What play changes."""

    phase: int
    active: int
    n_aside: int
    mirrored: bool  # whether the seats were dealt the same half
    declined: int  # passes in a row in this window
    quiet: int  # turns in a row without an attack, and with nothing to restock
    wiped: bool  # whether the Attack Line was empty when this Restock began
    # Bit sets of columns.
    attackers: int
    targets: int
    flipped: int  # by the defender, in this turn
    up: Row = array(np.int64, 2)  # face-up supports
    aim: Row = array(np.int64, WIDTH)  # each attacker's target
    n_library: Row = array(np.int64, 2)
    n_discards: Row = array(np.int64, 2)
    grid: Rows = array(np.int16, 2, SLOTS)
    library: Rows = array(np.int16, 2, MAX_OWNED)  # top last
    discards: Rows = array(np.int16, 2, MAX_OWNED)
    aside: Row = array(np.int16, MAX_CARDS)  # dealt to nobody: an odd card, or the half that is not mirrored


STATE = layout(Fixed, State)


@rule
def filled(state: State, seat: int) -> int:
    """The bit set of the slots that hold a card."""
    slots = 0
    for slot in range(SLOTS):
        slots |= (state.grid[seat, slot] != EMPTY) << slot
    return slots


@rule
def face_up(state: State, seat: int) -> int:
    """The bit set of the slots whose card everyone sees."""
    return int(filled(state, seat) & 15 | state.up[seat] << BEHIND)


@rule
def face_down(state: State, seat: int) -> int:
    """The bit set of the columns with a face-down support."""
    return int(filled(state, seat) >> BEHIND & ~state.up[seat])


@rule
def empty_columns(state: State, seat: int) -> int:
    slots = filled(state, seat)
    return ~(slots | slots >> BEHIND) & 15


@rule
def is_mighty(state: State, card: int) -> bool:
    return bool(state.options.ones_are_mighty & (value_of(card) == 1))


@rule
def mighty_ones(state: State, seat: int) -> int:
    """The bit set of the slots with a face-up 1."""
    slots = 0
    for slot in range(SLOTS):
        slots |= is_mighty(state, int(state.grid[seat, slot])) << slot
    return int(slots & (15 | state.up[seat] << BEHIND))


@rule
def take(state: State, seat: int, slot: int) -> int:
    """Lift a card off the grid."""
    card = int(state.grid[seat, slot])
    state.grid[seat, slot] = EMPTY
    state.up[seat] &= ~(1 << slot >> BEHIND)
    return card


@rule
def discard(state: State, seat: int, slot: int) -> int:
    card = take(state, seat, slot)
    state.discards[seat, state.n_discards[seat]] = card
    state.n_discards[seat] += 1
    return card


@rule
def draw(state: State, seat: int) -> int:
    state.n_library[seat] -= 1
    return int(state.library[seat, state.n_library[seat]])

"""Grimy's state, the names of its rules and events, and the moving of cards."""

from enum import IntEnum

import numpy as np

from cardlab.engine.bits import add_to, blocks_for, member_at, members, part_of, remove_if, without
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import BaseState, layout
from cardlab.engine.state import Row, Rows, array
from cardlab.games.grimy.rules.cards import (
    CARD_KINDS,
    FACES,
    GROUP,
    GROUP_KINDS,
    MAX_CARDS,
    MAX_COLOURS,
    WILDS,
    card_of,
)
from cardlab.games.grimy.rules.options import GrimyOptions

SEATS = 6
OWING = MAX_COLOURS  # in place of the current colour, which does not matter while cards are owed
BLOCKS = blocks_for(CARD_KINDS)  # bit sets in a set of cards
PRINTED_BLOCKS = blocks_for(GROUP_KINDS)  # those of the printed faces

Rule = IntEnum(
    "Rule",
    "NONE DECK DEAL FIRST_CARD FIRST_CARD_EFFECT FOLLOW_COLOUR MATCH_NUMBER WILD WILD_LIMITS MUST_DRAW "
    "DRAW_CHOICE DRAWN_CARD DRAWN_CARD_LIMITS SKIP REVERSE REVERSE_TWO DRAW_PENALTY STACK_TWOS STACK_COLOUR "
    "BIG_DRAWS STACK_BIG STACK_APART CALL DUMMY_CARD DUMMY_CARD_EFFECT WIN_ROUND LAST_CARD RESHUFFLE SINGLE "
    "TOURNAMENT EXTENDED SCORING SCORING_TWO MATCH_ORDER ZERO OTHER_DRAWS WILD_DRAW SWAP SWAP_LIMITS WILD_SWAP",
    start=0,
)
Did = IntEnum(
    "Did",
    "DEALT TURNED NAMED PLAYED CALLED SKIPPED REVERSED CHAINED PAID ESCAPED DREW KEPT RESHUFFLED ERRED "
    "WENT_OUT SCORED ENDED SWAPPED",
    start=0,
)
Slip = IntEnum("Slip", "FORGOT_CALL WRONG_CARD OUT_OF_TURN", start=0)  # the kinds of mistake
Phase = IntEnum("Phase", "PLAY NAMING DRAWN SWAPPING", start=0)


class Fixed(BaseState[GrimyOptions]):
    """What the options and the deck settle."""

    colours: int
    blocks: int  # those that the deck's cards use
    kinds: Row = array(np.int64, BLOCKS)  # the set of the deck's cards
    n_deck: int
    cards: Row = array(np.int16, MAX_CARDS)
    # The cards that may be played, by the current colour or OWING, and by the top card's face.
    fitting: Rows = array(np.int64, BLOCKS, OWING + 1, FACES)
    noted: Rows = array(np.int8, OWING + 1, FACES)  # which of those have been worked out so far


class State(Fixed):
    """What play changes."""

    phase: int
    top: int
    colour: int
    direction: int
    owed: int
    links: int
    drawn: int
    n_stock: int
    n_pile: int
    called: bool  # whether the last step left its player with one card
    sizes: Row = array(np.int64, SEATS)
    held: Rows = array(np.int64, SEATS, BLOCKS)  # the kinds of card in each hand
    hands: Rows = array(np.int16, SEATS, CARD_KINDS)  # copies of each kind
    stock: Row = array(np.int16, MAX_CARDS)  # top last
    pile: Row = array(np.int16, MAX_CARDS)  # beneath the top card


STATE = layout(Fixed, State)


@hot
def give(state: State, seat: int, card: int) -> None:
    state.hands[seat, card] += 1
    add_to(state.held[seat], card)
    state.sizes[seat] += 1


@hot
def remove(state: State, seat: int, card: int) -> None:
    state.hands[seat, card] -= 1
    remove_if(state.held[seat], card, state.hands[seat, card] == 0)
    state.sizes[seat] -= 1


@hot
def empty_hand(state: State, seat: int) -> None:
    for block in range(state.blocks):
        for place in members(state.held[seat, block]):
            state.hands[seat, member_at(block, place)] = 0
        state.held[seat, block] = 0
    state.sizes[seat] = 0


@hot
def faces_held(state: State, seat: int, colour: int) -> int:
    """The bit set of the faces that a seat holds in a colour. A wild card has no colour."""
    faces = part_of(state.held[seat], card_of(colour, 0), GROUP)
    if state.blocks > PRINTED_BLOCKS:
        for first in range(GROUP, FACES, GROUP):
            faces |= part_of(state.held[seat], card_of(colour, first), GROUP) << first
    return without(faces, WILDS)


@rule
def smallest_other_hand(state: State, seat: int) -> int:
    fewest = MAX_CARDS
    for other in range(state.core.players):
        if other != seat:
            fewest = min(fewest, state.sizes[other])
    return fewest


@hot
def after(state: State, seat: int) -> int:
    """The next seat in the direction of play."""
    following = seat + state.direction
    if following < 0:
        return state.core.players - 1
    return 0 if following == state.core.players else following


@hot
def count_cards(state: State) -> int:
    count = 1 + state.n_stock + state.n_pile
    for seat in range(state.core.players):
        count += state.sizes[seat]
    return count

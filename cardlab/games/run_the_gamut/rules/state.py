"""Run the Gamut's state, the names of its rules, events and moves, and the moving of cards."""

from enum import IntEnum

import numpy as np

from cardlab.engine.compiled import State, hot, only, rule
from cardlab.engine.core import MAX_SEATS, NOTHING, layout

MAX_PICTURES = 1024
MAX_SCALES = 64
MAX_HAND = 300  # three slots for each card must fit in the list of legal moves
WORDS = MAX_PICTURES // 64  # a set of pictures is this many bit sets

Rule = IntEnum(
    "Rule",
    "NONE CARDS PICTURES DEAL OPEN_RUN THREE_SLOTS SLOTS_FIXED FIT FIT_IS_OPINION PASS SWEEP SWEEP_WHO CHALLENGE "
    "CHALLENGE_WHEN VOTE VOTE_SECRET CHALLENGE_WON CHALLENGE_LOST WIN WIN_WHEN SECRET_COUNT COUNTING "
    "NO_CHALLENGES_LEFT NO_CHALLENGES_WHEN RESHUFFLE",
    start=0,
)
Did = IntEnum(
    "Did",
    "DEALT LED CHOSE OPENED LAID STOPPED PASSED CLOSED SWEPT ALLOWED CHALLENGED VOTED JUDGED TOOK_BACK DISCARDED "
    "RESHUFFLED WENT_OUT ENDED",
    start=0,
)
Phase = IntEnum("Phase", "SCALE OPEN LAY ASK VOTE", start=0)
Ending = IntEnum("Ending", "NEXT_CARD ALL_PASSED NO_CHALLENGES", start=0)
Voting = IntEnum("Voting", "HONEST TACTICAL", start=0)  # in the order of the option's choices

# A move is a verb and a picture or a scale. The first three verbs are the slots.
SLOTS = ("left", "inside", "right")
LEFT, INSIDE, RIGHT, OPEN, CHALLENGE, SCALE, OTHER = range(7)
PASS, DONE, ALLOW, FITS, MISFIT = range(OTHER * MAX_PICTURES, OTHER * MAX_PICTURES + 5)

_CARDS = (np.int16, MAX_PICTURES)
_BY_SEAT = (np.int64, MAX_SEATS)
STATE = layout(
    fixed={
        **dict.fromkeys(("hand_size", "challenge_cards", "end_without_challenges", "voting"), int),
        **dict.fromkeys(("n_pictures", "words", "n_scales", "listed"), int),  # a Gamut card has `listed` scales
        "disagreement": float,
        "ratings": (np.float32, (MAX_SCALES, MAX_PICTURES)),  # read only by `opinions.opinion`
    },
    changing={
        **dict.fromkeys(("phase", "scale", "passes", "n_row", "n_stock", "n_swept", "n_undrawn"), int),
        "player": int,  # whose turn it is, and so the defendant while others are asked or vote
        "last_player": int,  # who laid the last card before this turn
        "out": int,  # who has no cards and waits to win
        "laid": (np.int64, 3),  # this turn's card in each slot
        "upheld": int,  # the bit set of the slots whose card has survived a challenge
        **dict.fromkeys(("challenger", "disputed"), int),  # a seat and a slot
        **dict.fromkeys(("voted", "against"), int),  # bit sets of seats
        **dict.fromkeys(("imagined_by", "guess"), int),  # see `opinions`
        "tastes": _BY_SEAT,
        "sizes": _BY_SEAT,
        "challenges": _BY_SEAT,
        "hidden": _BY_SEAT,  # working space for a re-deal
        "held": (np.int64, (MAX_SEATS, WORDS)),
        "taken_back": (np.int64, WORDS),  # the cards that everyone saw go back to a hand in this run
        "scales": (np.int16, MAX_SCALES),  # the undrawn, top last; then the Gamut card; then the used
        "row": _CARDS,
        "stock": _CARDS,  # top last
        "swept": _CARDS,
    },
)


@hot
def move_of(verb: int, thing: int) -> int:
    return verb * MAX_PICTURES + thing


@hot
def parts_of(move: int) -> tuple[int, int]:
    """A move's verb, and its picture or scale."""
    return move // MAX_PICTURES, move % MAX_PICTURES


@hot
def holds(state: State, seat: int, card: int) -> bool:
    return bool(state.held[seat, card >> 6] >> (card & 63) & 1)


@rule
def give(state: State, seat: int, card: int) -> None:
    state.held[seat, card >> 6] |= only(card & 63)
    state.sizes[seat] += 1


@rule
def remove(state: State, seat: int, card: int) -> None:
    state.held[seat, card >> 6] &= ~only(card & 63)
    state.taken_back[card >> 6] &= ~only(card & 63)
    state.sizes[seat] -= 1


@rule
def expose(state: State, card: int) -> None:
    state.taken_back[card >> 6] |= only(card & 63)


@rule
def was_taken_back(state: State, card: int) -> bool:
    return bool(state.taken_back[card >> 6] >> (card & 63) & 1)


@hot
def after(state: State, seat: int) -> int:
    return 0 if seat + 1 == state.core.players else seat + 1


@rule
def card_at(state: State, at: int) -> int:
    """A card of the row, or NOTHING beyond its ends."""
    return int(state.row[at]) if 0 <= at < state.n_row else NOTHING


@rule
def place_of(state: State, card: int) -> int:
    """Where a card of the row lies."""
    at = 0
    while state.row[at] != card:
        at += 1
    return at


@rule
def neighbours(state: State, card: int) -> tuple[int, int]:
    at = place_of(state, card)
    return card_at(state, at - 1), card_at(state, at + 1)

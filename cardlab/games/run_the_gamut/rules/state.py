"""Run the Gamut's state, the names of its rules and events, the moving of cards, and what bots think of them."""

from enum import IntEnum

import numpy as np

from cardlab.engine.bits import add_to, blocks_for, is_in, remove_from
from cardlab.engine.chance import below, derive
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import MAX_SEATS, NOTHING, BaseState, layout
from cardlab.engine.state import Fractions, IntGrid, Ints, array
from cardlab.games.run_the_gamut.rules.cards import MAX_PICTURES, MAX_SCALES, N_SLOTS
from cardlab.games.run_the_gamut.rules.options import GamutOptions, Voting

# Run the Gamut's state, the names of its rules, events and moves, and the moving of cards.

MAX_BLOCKS = blocks_for(MAX_PICTURES)  # a set of pictures is this many bit sets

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


class Fixed(BaseState[GamutOptions]):
    """What the options and the deck settle."""

    hand_size: int
    challenge_cards: int
    n_pictures: int
    n_blocks: int  # in a set of this deck's pictures
    n_scales: int
    n_listed: int  # scales on a Gamut card
    ratings: Fractions = array(np.float32, MAX_SCALES, MAX_PICTURES)  # read only by `opinions.opinion`


class State(Fixed):
    """What play changes."""

    phase: int
    scale: int
    passes: int
    n_row: int
    n_stock: int
    n_swept: int
    n_undrawn: int
    player: int  # whose turn it is, and so the defendant while others are asked or vote
    last_player: int  # who laid the last card before this turn
    out: int  # who has no cards and waits to win
    laid: Ints = array(np.int64, N_SLOTS)  # this turn's card in each slot
    upheld: int  # the bit set of the slots whose card has survived a challenge
    challenger: int
    disputed: int  # a slot
    voted: int  # a bit set of seats
    against: int  # those of them that voted "misfit"
    imagined_by: int  # for this and the next two, see `opinions`
    guess: int
    tastes: Ints = array(np.int64, MAX_SEATS)
    sizes: Ints = array(np.int64, MAX_SEATS)
    challenges: Ints = array(np.int64, MAX_SEATS)
    hidden: Ints = array(np.int64, MAX_SEATS)  # working space for a re-deal
    held: IntGrid = array(np.int64, MAX_SEATS, MAX_BLOCKS)
    taken_back: Ints = array(np.int64, MAX_BLOCKS)  # the cards that everyone saw go back to a hand in this run
    scales: Ints = array(np.int16, MAX_SCALES)  # the undrawn, top last; then the Gamut card; then the used
    row: Ints = array(np.int16, MAX_PICTURES)
    stock: Ints = array(np.int16, MAX_PICTURES)  # top last
    swept: Ints = array(np.int16, MAX_PICTURES)


STATE = layout(Fixed, State)


@hot
def holds(state: State, seat: int, card: int) -> bool:
    return is_in(state.held[seat], card)


@rule
def give(state: State, seat: int, card: int) -> None:
    add_to(state.held[seat], card)
    state.sizes[seat] += 1


@rule
def take(state: State, seat: int, card: int) -> None:
    remove_from(state.held[seat], card)
    remove_from(state.taken_back, card)
    state.sizes[seat] -= 1


@rule
def was_taken_back(state: State, card: int) -> bool:
    return is_in(state.taken_back, card)


@hot
def after(state: State, seat: int) -> int:
    return 0 if seat + 1 == state.core.players else seat + 1


@rule
def begin_turn(state: State, seat: int) -> None:
    state.phase, state.upheld = Phase.LAY, 0
    state.player = state.core.to_move = seat
    for slot in range(N_SLOTS):
        state.laid[slot] = NOTHING


@hot
def listed_scale(state: State, line: int) -> int:
    """One of the scales on the Gamut card."""
    return state.scales[state.n_undrawn + line]


@rule
def card_at(state: State, at: int) -> int:
    """A card of the row, or NOTHING beyond its ends."""
    return state.row[at] if 0 <= at < state.n_row else NOTHING


@rule
def index_in_row(state: State, card: int) -> int:
    """Where a card of the row lies."""
    at = 0
    while state.row[at] != card:
        at += 1
    return at


@rule
def neighbours(state: State, card: int) -> tuple[int, int]:
    at = index_in_row(state, card)
    return card_at(state, at - 1), card_at(state, at + 1)


@hot
def count_cards(state: State) -> int:
    count = state.n_row + state.n_stock + state.n_swept
    for seat in range(state.core.players):
        count += state.sizes[seat]
    return count


# What bots think. An opinion is a rating plus a personal error, which follows from the seat's taste.
#
# In a world that a seat has re-dealt, the others' opinions are built on that seat's own, not on the
# ratings. So a search learns nothing that its bot does not already believe.

TASTES = 2**30  # a taste is a seed below this
TOPICS = MAX_SCALES * MAX_PICTURES  # the branches of a taste that are errors
ANY_ROOM = 1000.0  # beyond an end of the row
NERVES = (0, 25, 50)  # a bot is ready to bluff in this many turns of a hundred
STANCES = ("fits", "before-left", "after-right", "both")  # where a seat would put a card, by its neighbours
BETWEEN, BEFORE_LEFT, AFTER_RIGHT, BEYOND_BOTH = range(len(STANCES))
DIE = 2**16  # the sides of each of the three dice that make an error


@rule
def draw_tastes(state: State, keeper: int) -> None:
    """Give each seat a new taste. With a `keeper`, the others become what that seat imagines them to be."""
    for seat in range(MAX_SEATS):
        taste = below(state.core.deck, TASTES)
        if seat != keeper:
            state.tastes[seat] = taste
    state.imagined_by, state.guess = keeper, below(state.core.deck, TASTES)


@hot
def roll(chance: int, die: int) -> int:
    """What one of three dice shows, from 0 to DIE - 1. Each has its own 16 bits of `chance`."""
    return chance >> 16 * die & DIE - 1


@rule
def error(state: State, taste: int, topic: int) -> float:
    """Bell-shaped about 0, as the sum of three dice, with `disagreement` as its standard deviation."""
    chance = derive(taste, topic)
    total = roll(chance, 0) + roll(chance, 1) + roll(chance, 2)
    return (total / (DIE / 2) - 3) * state.options.disagreement


@rule
def opinion(state: State, seat: int, scale: int, card: int) -> float:
    topic, source = scale * MAX_PICTURES + card, seat if state.imagined_by == NOTHING else state.imagined_by
    held = state.ratings[scale, card] + error(state, state.tastes[source], topic)
    if seat != source:  # take off a guess at the imaginer's own error, and add this seat's
        held += error(state, state.tastes[seat], topic) - error(state, state.guess, topic)
    return held


@rule
def room_between(state: State, seat: int, left: int, right: int) -> float:
    """How far apart a seat finds two cards on the run's scale: below 0 if they are the wrong way round."""
    if left == NOTHING or right == NOTHING:
        return ANY_ROOM
    return opinion(state, seat, state.scale, right) - opinion(state, seat, state.scale, left)


@rule
def stance(state: State, seat: int, left: int, card: int, right: int) -> int:
    """One of STANCES."""
    too_early, too_late = room_between(state, seat, left, card) < 0, room_between(state, seat, card, right) < 0
    if too_early:
        return BEYOND_BOTH if too_late else BEFORE_LEFT
    return AFTER_RIGHT if too_late else BETWEEN


@hot
def seems_to_fit(state: State, seat: int, left: int, card: int, right: int) -> bool:
    return stance(state, seat, left, card, right) == BETWEEN


@rule
def nerve(state: State, seat: int) -> int:
    """One of NERVES. It has nothing to do with the cards, so games show what bluffing causes."""
    return NERVES[state.tastes[seat] % len(NERVES)]


@hot
def feels_bold(state: State, seat: int) -> bool:
    """Whether a seat is ready to bluff in this turn."""
    return derive(state.tastes[seat], TOPICS + state.core.turns) % 100 < nerve(state, seat)


@rule
def ganged_up_on(state: State, cards: int) -> bool:
    """Whether bystanders vote against a defendant with this many cards, whatever they think."""
    return state.options.voting == Voting.TACTICAL and cards == 0


@rule
def votes_against(state: State, seat: int) -> bool:
    """The two sides vote for themselves, and bystanders as they think."""
    if seat == state.challenger or seat == state.player:
        return seat == state.challenger
    card = state.laid[state.disputed]
    left, right = neighbours(state, card)
    return ganged_up_on(state, state.sizes[state.player]) or not seems_to_fit(state, seat, left, card, right)

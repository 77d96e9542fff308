"""Run the Gamut's state, its rules' names, its events, the moving of cards, and what bots think of them."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from cardlab.basics.english import amount, listed, winners_named
from cardlab.engine.bits import add_to, blocks_for, is_in, remove_from
from cardlab.engine.chance import below, derive
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import MAX_SEATS, NOTHING, BaseState, layout
from cardlab.engine.events import Carries, EventKinds
from cardlab.engine.state import Fractions, IntGrid, Ints, array
from cardlab.games.run_the_gamut.rules.cards import MAX_PICTURES, MAX_SCALES, N_SLOTS, WHERE
from cardlab.games.run_the_gamut.rules.options import GamutOptions, Voting

MAX_BLOCKS = blocks_for(MAX_PICTURES)  # a set of pictures is this many bit sets

Rule = IntEnum(
    "Rule",
    "NONE CARDS PICTURES DEAL OPEN_RUN THREE_SLOTS SLOTS_FIXED FIT FIT_IS_OPINION PASS SWEEP SWEEP_WHO CHALLENGE "
    "CHALLENGE_WHEN VOTE VOTE_SECRET CHALLENGE_WON CHALLENGE_LOST WIN WIN_WHEN SECRET_COUNT COUNTING "
    "NO_CHALLENGES_LEFT NO_CHALLENGES_WHEN RESHUFFLE",
    start=0,
)
Phase = IntEnum("Phase", "SCALE OPEN LAY ASK VOTE", start=0)
Ending = IntEnum("Ending", "NEXT_CARD ALL_PASSED NO_CHALLENGES", start=0)


def _dealt(seat: int, cards: int, challenge_cards: int, **_: object) -> str:
    """Each seat has this event, and only the first is told."""
    return "" if seat else f"Everyone got {amount(cards, 'picture')} and {amount(challenge_cards, 'Challenge card')}."


def _closed(cards: int, rule: str, **_: object) -> str:
    why = "Everyone had passed, so the" if rule == "sweep" else "The last"
    return f"{why} run ended at {amount(cards, 'picture')}."


def _challenged(who: str, names: Sequence[str], card: str, defendant: int, **_: object) -> str:
    return f"{who} challenged {card}, which {names[defendant]} had laid."


def _judged(names: Sequence[str], won: bool, against: list[int], **_: object) -> str:
    misfit, fits = len(against), len(names) - len(against)
    voters = f" ({listed(names[seat] for seat in against)})" if misfit and fits else ""
    count = f"The votes were shown: {fits} for “fits”, {misfit} for “misfit”{voters}."
    tie = " A tie goes to the defendant." if misfit == fits else ""
    return f"{count}{tie} The challenge was {'won' if won else 'lost'}."


def _took_back(who: str, cards: int, card: str, drawn: str | None, **_: object) -> str:
    drew = f"drew {drawn or 'one more'}" if cards else "found no picture to draw"
    return f"{who} took {card} back, and {drew}."


def _reshuffled(cards: int, **_: object) -> str:
    return f"The deck had run out, so {amount(cards, 'swept picture')} became the new deck."


def _ended(names: Sequence[str], ending: str, winners: list[int], **_: object) -> str:
    out = f"{names[winners[0]]} had no pictures left"
    why = {
        "next-card": f"{out}, and now somebody else had laid one.",
        "all-passed": f"{out}, and all the others had passed.",
        "no-challenges": "No Challenge card was left, so the fewest pictures won.",
    }[ending]
    return f"{why} {winners_named(winners, names)}"


class Did(EventKinds):
    """What can happen. No sentence tells a vote before the verdict, or the size of another's hand after the deal."""

    DEALT = Carries(("cards", "challenge_cards", "nerve"), secret=("nerve",), sentence=_dealt)
    LED = Carries(sentence="{who} drew a Gamut card.")
    CHOSE = Carries(("scale",), sentence="{who} chose the scale {scale}.")
    OPENED = Carries(("card",), sentence="{who} opened the run with {card}.")
    LAID = Carries(
        ("bluff", "card", "slot"),
        secret=("bluff",),
        sentence=lambda who, card, slot, **_: f"{who} laid {card} {WHERE[slot]}.",
    )
    # Unseen, or a turn that ended without it would betray an empty hand.
    STOPPED = Carries(("cards",), unseen=True, sentence="{who} ended the turn.")
    PASSED = Carries(sentence="{who} passed.")
    CLOSED = Carries(("cards",), sentence=_closed)
    SWEPT = Carries(sentence="{who} had laid the last one, and swept the row.")
    ALLOWED = Carries(sentence="{who} did not challenge.")
    CHALLENGED = Carries(("card", "defendant", "left", "right", "attack", "defence"), sentence=_challenged)
    VOTED = Carries(("vote",), secret=("vote",), sentence="{who} voted.")
    JUDGED = Carries(("won", "card", "defendant", "against"), sentence=_judged)
    TOOK_BACK = Carries(("cards", "card", "drawn"), secret=("drawn",), sentence=_took_back)
    DISCARDED = Carries(("card",), sentence="So {card} stayed, and {who} lost a Challenge card.")
    RESHUFFLED = Carries(("cards",), sentence=_reshuffled)
    # Unseen, because the win may not be declared yet.
    WENT_OUT = Carries(("opening",), unseen=True, sentence="{who} had no pictures left, but had to wait for the win.")
    ENDED = Carries(("ending", "winners"), sentence=_ended)
    DREW_EXTRA = Carries(("cards",), sentence=lambda who, cards, **_: f"{who} drew {amount(cards, 'extra picture')}.")
    GOT_CHALLENGE_CARD = Carries(sentence="{who} got a Challenge card.")


class Fixed(BaseState[GamutOptions]):
    """What the options and the deck settle."""

    hand_size: int
    challenge_cards: int
    n_pictures: int
    n_blocks: int  # in a set of this deck's pictures
    n_scales: int
    n_listed: int  # scales on a Gamut card
    ratings: Fractions = array(np.float32, MAX_SCALES, MAX_PICTURES)  # read only by `opinion`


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
    imagined_by: int  # for this and the next two, see `opinion`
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

"""What bots think. An opinion is a rating plus a personal error, which follows from the seat's taste.

In a world that a seat has re-dealt, the others' opinions are built on that seat's own, not on the
ratings. So a search learns nothing that its bot does not already believe.
"""

from cardlab.engine.chance import below, derive
from cardlab.engine.compiling.marks import rule
from cardlab.engine.core import MAX_SEATS, NOTHING
from cardlab.games.run_the_gamut.rules.cards import MAX_PICTURES, MAX_SCALES
from cardlab.games.run_the_gamut.rules.state import State

TOPICS = MAX_SCALES * MAX_PICTURES  # the branches of a taste that are errors
ANY_ROOM = 1000.0  # beyond an end of the row
NERVES = (0, 25, 50)  # a bot is ready to bluff in this many turns of a hundred
STANCES = ("fits", "before-left", "after-right", "both")  # where a seat would put a card, by its neighbours


@rule
def draw_tastes(state: State, keeper: int) -> None:
    """Give each seat a new taste. With a `keeper`, the others become what that seat imagines them to be."""
    for seat in range(MAX_SEATS):
        taste = below(state.core.deck, 1 << 30)
        if seat != keeper:
            state.tastes[seat] = taste
    state.imagined_by, state.guess = keeper, below(state.core.deck, 1 << 30)


@rule
def error(state: State, taste: int, topic: int) -> float:
    """Bell-shaped about 0, as the sum of three even chances, with `disagreement` as its standard deviation."""
    bits = derive(taste, topic)
    total = (bits & 0xFFFF) + (bits >> 16 & 0xFFFF) + (bits >> 32 & 0xFFFF)
    return float((total / 0x8000 - 3) * state.options.disagreement)


@rule
def opinion(state: State, seat: int, scale: int, card: int) -> float:
    topic, source = scale * MAX_PICTURES + card, seat if state.imagined_by == NOTHING else state.imagined_by
    held = float(state.ratings[scale, card]) + error(state, state.tastes[source], topic)
    if seat != source:  # take off a guess at the imaginer's own error, and add this seat's
        held += error(state, state.tastes[seat], topic) - error(state, state.guess, topic)
    return held


@rule
def room(state: State, seat: int, left: int, right: int) -> float:
    """How far apart a seat finds two cards on the run's scale: below 0 if they are the wrong way round."""
    if left == NOTHING or right == NOTHING:
        return ANY_ROOM
    return opinion(state, seat, state.scale, right) - opinion(state, seat, state.scale, left)


@rule
def stance(state: State, seat: int, left: int, card: int, right: int) -> int:
    """One of STANCES: 0 if the seat's opinion of the card lies between those of its neighbours."""
    return int(room(state, seat, left, card) < 0) + 2 * int(room(state, seat, card, right) < 0)


@rule
def nerve(state: State, seat: int) -> int:
    """One of NERVES. It has nothing to do with the cards, so games show what bluffing causes."""
    return NERVES[int(state.tastes[seat]) % len(NERVES)]

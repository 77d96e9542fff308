"""What bots think. An opinion is a rating plus a personal error, which follows from the seat's taste.

In a world that a seat has re-dealt, the others' opinions are built on that seat's own, not on the
ratings. So a search learns nothing that its bot does not already believe.
"""

from cardlab.engine.chance import below, derive
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import MAX_SEATS, NOTHING
from cardlab.games.run_the_gamut.rules.cards import MAX_PICTURES, MAX_SCALES
from cardlab.games.run_the_gamut.rules.options import Voting
from cardlab.games.run_the_gamut.rules.state import State, neighbours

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

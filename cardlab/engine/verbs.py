"""The verbs that mean the same in every game. Each game's own verbs include them."""

from __future__ import annotations

from collections.abc import Callable

from cardlab.engine.bits import only_if
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import AnyState, emit, finish
from cardlab.engine.hooks import GAME_OVER, NOTED, Did, acted, in_play, row_of
from cardlab.engine.state import Ints

__all__ = ["add_points", "ask", "is_asked", "mover", "players", "points", "recall", "remember", "turns", "who", "win"]

MOST_COUNTED = 10_000  # more than any deck has
LARGEST = 1_000_000
BAD_NUMBER = f"it gives a verb a number that is out of range. A number is whole, and within {LARGEST:,} of 0"
TWO_QUESTIONS = "it asks a question while another is open. A move may lead to only one question, from all the rules"


@hot
def players(state: AnyState) -> int:
    """How many seats there are."""
    return state.core.players


@hot
def mover(state: AnyState) -> int:
    """The seat whose decision it is. In `after`, that is the next decision."""
    return state.core.to_move


@hot
def turns(state: AnyState) -> int:
    """How many turns are complete."""
    return state.core.turns


@hot
def who(event: Ints) -> int:
    """The seat that an event happened to, or -1 if it happened to nobody."""
    return event[2]


@hot
def kind_of(event: Ints) -> int:
    return event[0]


@hot
def detail(event: Ints, index: int) -> int:
    return event[3 + index]


def whole_number(advice: str) -> Callable[[int, int, int], int]:
    """A check on a verb's argument: text would match nothing, and the arrays have room beyond their seats."""
    complaint = f"it gives a verb text, or a number that is out of range. {advice}"

    @hot
    def check(given: int, lowest: int, highest: int) -> int:
        for number in range(lowest, highest + 1):  # only `==` takes anything at all, both plain and compiled
            if given == number:
                return number
        raise RuntimeError(complaint)

    return check


_seat = whole_number("A seat counts from 0, and `who` is -1 for an event that happened to nobody")
_count = whole_number(f"A count is a whole number from 0 to {MOST_COUNTED:,}")


@hot
def a_seat(state: AnyState, seat: int) -> int:
    return _seat(seat, 0, state.core.players - 1)


@hot
def a_count(count: int) -> int:
    return _count(count, 0, MOST_COUNTED)


@hot
def _a_number(number: int) -> int:
    if not -LARGEST <= number <= LARGEST or number != int(number):
        raise RuntimeError(BAD_NUMBER)
    return int(number)


@hot
def recall(state: AnyState, seat: int) -> int:
    """The number that this rule keeps for a seat. It starts at 0."""
    return state.core.memory[row_of(state.core.house_rule), a_seat(state, seat)]


@rule
def remember(state: AnyState, seat: int, number: int) -> None:
    """Keep a number for a seat, until it is changed. The table shows it under the name that `remembers` gives."""
    core, owner, kept = state.core, a_seat(state, seat), _a_number(number)
    if kept != recall(state, owner):
        core.memory[row_of(core.house_rule), owner] = kept
        emit(core, Did.HOUSE_MEMORY, core.house_rule, owner, kept)
        core.house_rule_did |= NOTED


@hot
def points(state: AnyState, seat: int) -> int:
    """A seat's score."""
    return state.core.scores[a_seat(state, seat)]


@rule
def add_points(state: AnyState, seat: int, number: int) -> None:
    """Add to the score of a seat and its partners. A negative number takes points away."""
    core, scorer, more = state.core, a_seat(state, seat), _a_number(number)
    if more:
        for each in range(core.players):
            if core.side[each] == core.side[scorer]:
                core.scores[each] += more
        emit(core, Did.HOUSE_POINTS, core.house_rule, scorer, more, core.scores[scorer])
        acted(state)


@rule
def win(state: AnyState, seat: int) -> None:
    """A seat and its partners win the game at once. Seats that win by the same move share the win."""
    core, side = state.core, state.core.side[a_seat(state, seat)]
    if core.ended == GAME_OVER:
        return
    winners = core.winners
    for each in range(core.players):
        winners |= only_if(each, core.side[each] == side)
    finish(core, winners)
    acted(state)


@rule
def ask(state: AnyState, seat: int) -> None:
    """Before play goes on, a seat must make one of the moves that this rule `offers`, if there is any."""
    core, asked = state.core, a_seat(state, seat)
    if not in_play(state):
        return
    if not core.asking:
        core.asking, core.waiting = core.house_rule, asked
        emit(core, Did.HOUSE_QUESTION, core.house_rule, asked)
        core.house_rule_did |= NOTED
    elif core.asking != core.house_rule or core.waiting != asked:
        raise RuntimeError(TWO_QUESTIONS)


@hot
def is_asked(state: AnyState) -> bool:
    """Whether this rule's `ask` is waiting for its answer."""
    return state.core.asking == state.core.house_rule

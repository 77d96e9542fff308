"""The part of the state that every game has, and the few things that rules do with it."""

from collections.abc import Callable, Mapping
from enum import IntEnum
from typing import Any

import numpy as np

from cardlab.engine.chance import STREAM, below, derive, restart
from cardlab.engine.compiled import State, hot, how_many, lowest, record, rule

MAX_SEATS = 8
MAX_LEGAL = 1024  # legal moves at one time
SPARE = 8  # places after the legal moves that an offer may scribble on
MAX_EVENTS = 512  # events of one step
KINDS = 48  # kinds of event in one game
VALUES = 8  # numbers that an event carries
NOTHING = -1  # no card, no seat, no value
COUNT, TOTAL, MOST, LAST = range(4)  # what the tally keeps of each kind of event's first value
DECK, BOTS, PLANT, WORLDS = range(4)  # the branches of a game's seed


class Outcome(IntEnum):
    LIVE = 0
    WON = 1
    DRAWN = 2
    CAPPED = 3


CORE = record(
    players=int,
    sides=int,
    side=(np.int64, MAX_SEATS),  # each seat's team, or itself
    max_moves=int,
    vocabulary=int,  # every move's number is below this
    planted_card=int,
    planted_seat=int,
    logging=int,
    seed=int,
    deck=STREAM,
    to_move=int,
    round=int,  # from 1
    turns=int,
    moves=int,
    forced=int,  # moves made with no alternative
    outcome=int,
    winners=int,  # a bit set of seats
    scores=(np.int64, MAX_SEATS),
    tally=(np.int64, (KINDS, 4)),
    # From here on, working space that means nothing between steps.
    dice=STREAM,  # the bots' chance
    n_legal=int,
    n_events=int,
    legal=(np.int32, MAX_LEGAL + SPARE),
    events=(np.int32, (MAX_EVENTS, 3 + VALUES)),
)


def layout(fixed: Mapping[str, Any], changing: Mapping[str, Any]) -> np.dtype[Any]:
    """A game's state: what its options and deck fix, what play changes, and `core`."""
    return record(**fixed, changes_start=int, **changing, core=CORE)


@hot
def offer(core: State, move: int) -> None:
    """Add a move to the legal ones."""
    core.legal[core.n_legal] = move
    core.n_legal += 1


@hot
def offer_if(core: State, move: int, allowed: bool) -> None:
    """`offer`, without a branch for the processor to guess."""
    core.legal[core.n_legal] = move
    core.n_legal += allowed


@hot
def offer_run(core: State, first: int, count: int) -> None:
    """Offer up to SPARE moves that follow one another, without a branch."""
    at = core.n_legal
    for slot in range(SPARE):
        core.legal[at + slot] = first + slot
    core.n_legal = at + count


@hot
def offer_each(core: State, first: int, members: int) -> None:
    """Offer `first` plus each member of a bit set. The first few cost no branch, as how many there are is a guess."""
    at, left = core.n_legal, members
    for slot in range(4):
        core.legal[at + slot] = first + lowest(left)
        left &= left - 1
    core.n_legal = at + how_many(members)
    while left:
        core.legal[at + 4] = first + lowest(left)
        at, left = at + 1, left & left - 1


@rule
def _log(core: State, event: tuple[int, ...]) -> None:
    if core.n_events < MAX_EVENTS:
        for index in range(3 + VALUES):
            core.events[core.n_events, index] = event[index]
        core.n_events += 1


@hot
def _emit(core: State, kind: int, why: int, seat: int, values: tuple[int, ...]) -> None:
    core.tally[kind, COUNT] += 1
    core.tally[kind, TOTAL] += values[0]
    core.tally[kind, MOST] = max(core.tally[kind, MOST], values[0])
    core.tally[kind, LAST] = values[0]
    if core.logging:
        _log(core, (kind, why, seat) + values)  # noqa: RUF005 (Numba cannot unpack here)


@hot
def emit(
    core: State, kind: int, why: int, seat: int,
    a: int = 0, b: int = 0, c: int = 0, d: int = 0, e: int = 0, f: int = 0, g: int = 0, h: int = 0,
) -> None:  # fmt: skip
    """Record that something happened to a seat, under the rule `why`, with up to eight numbers."""
    _emit(core, kind, why, seat, (a, b, c, d, e, f, g, h))


@rule
def next_round(core: State) -> None:
    """Begin a round. Its chance depends on the seed and its number alone, not on earlier play."""
    core.round += 1
    restart(core.deck, derive(derive(core.seed, DECK), core.round), 0)


@rule
def finish(core: State, winners: int) -> None:
    """End the game. `winners` is a bit set of seats, empty for a draw."""
    core.winners = winners
    core.outcome = Outcome.WON if winners else Outcome.DRAWN


@rule
def top_scorers(core: State) -> int:
    """The bit set of the seats with the highest score."""
    best, seats = core.scores[0], 0
    for seat in range(core.players):
        best = max(best, core.scores[seat])
    for seat in range(core.players):
        if core.scores[seat] == best:
            seats |= 1 << seat
    return seats


@rule
def plant(core: State, cards: Any, count: int, start: int, size: int) -> None:
    """For the card experiment: swap a copy of the planted card into `cards[start:start + size]`.

    A deal calls this after its shuffle, with the part that goes to `core.planted_seat`.
    """
    if core.planted_card == NOTHING:
        return
    restart(core.dice, derive(derive(core.seed, PLANT), core.round), 0)
    slot, copies, source = start + below(core.dice, size), 0, NOTHING
    for at in range(count):
        if cards[at] == core.planted_card and not start <= at < start + size:
            copies += 1
            if below(core.dice, copies) == 0:
                source = at
    if source != NOTHING:
        cards[slot], cards[source] = cards[source], cards[slot]


@rule
def mistake(seat: int, kind: int) -> int:
    """The number of a step that is a mistake, not a move. All are negative."""
    return -1 - (kind * MAX_SEATS + seat)


@rule
def mistake_parts(step: int) -> tuple[int, int]:
    """The kind and the seat of a mistake."""
    return divmod(-1 - step, MAX_SEATS)


def best_by(appeal: Callable[[State, int], float]) -> Callable[[State], int]:
    """A bot that makes the legal move with the most `appeal`, and chooses among equals by chance."""

    def bot(state: State) -> int:
        core = state.core
        best, most, equals = 0, -np.inf, 0
        for index in range(core.n_legal):
            worth = appeal(state, core.legal[index])
            if worth > most:
                best, most, equals = index, worth, 1
            elif worth == most:
                equals += 1
                if below(core.dice, equals) == 0:
                    best = index
        return core.legal[best] + 0  # type: ignore[no-any-return]

    bot.__qualname__ = f"best_by.{appeal.__module__}.{appeal.__name__}"  # keeps each game's code apart
    return rule(bot)

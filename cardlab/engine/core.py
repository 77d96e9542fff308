"""The part of the state that every game has, and the few things that rules do with it."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, Generic, Self, TypeVar

import numpy as np

from cardlab.engine.bits import bit_count, lowest, members, only, without_lowest
from cardlab.engine.chance import Stream, below, derive, restart
from cardlab.engine.compiling.marks import cold, hot, rule
from cardlab.engine.state import Fields, Fractions, IntGrid, Ints, Layout, array, fields_of, record

OptionsT = TypeVar("OptionsT")
StateT = TypeVar("StateT", bound="AnyState")

MAX_SEATS = 8
MAX_LEGAL = 1024  # legal moves at one time
SPARE = 8  # places after the legal moves that an offer may scribble on
MAX_EVENTS = 512  # events of one step
MAX_FEATURES = 64  # of a move
GAME_KINDS = 48  # kinds of event in one game
KINDS = GAME_KINDS + 6  # with those of house rules
MOST_RULES = 16  # house rules in one game
OWN_MOVES = 1 << 30  # their own moves are numbered from here
VALUES = 8  # numbers that an event carries
EVENT_SIZE = 3 + VALUES  # with its kind, its rule and its seat
NOTHING = -1  # no card, no seat, no value
TALLIES = 4
COUNT, TOTAL, MOST, LAST = range(TALLIES)  # what the tally keeps of each kind of event's first value
DECK, BOTS, PLANT, WORLDS = range(4)  # the branches of a game's seed


class Outcome(IntEnum):
    LIVE = 0
    WON = 1
    DRAWN = 2
    CAPPED = 3


class Core:
    players: int
    sides: int
    side: Ints = array(np.int64, MAX_SEATS)  # each seat's team, or itself
    max_moves: int
    planted_card: int
    planted_seat: int
    logging: bool
    seed: int
    deck: Stream = record(Stream)  # type: ignore[assignment]
    to_move: int
    round: int  # from 1
    turns: int
    moves: int
    forced: int  # moves made with no alternative
    outcome: int
    winners: int  # a bit set of seats
    scores: Ints = array(np.int64, MAX_SEATS)
    tally: IntGrid = array(np.int64, KINDS, TALLIES)
    # For house rules
    memory: IntGrid = array(np.int32, MOST_RULES, MAX_SEATS)
    fired: Ints = array(np.int64, MOST_RULES)  # how often each has forbidden, allowed or acted
    asking: int  # the one whose question is open, or 0
    waiting: int  # the game's own mover, meanwhile
    # From here on, what a step works out afresh.
    dice: Stream = record(Stream)  # type: ignore[assignment]
    house_rule: int  # the one that is running, or 0
    house_rule_did: int
    forbade: int  # the bit set of those that have taken a legal move away
    allowed: bool  # whether any has added one that the game forbids
    made_own_move: bool
    ended: int  # by the move that one is hearing: 0, ROUND_OVER or GAME_OVER
    holds_rounds: bool  # whether one acts as a round ends
    round_held: bool
    went_out: int
    judging: bool  # whether this is a bot's trial, in which `gain` sums what they do for the seat `judge`
    judge: int
    gain: float
    n_legal: int
    n_events: int
    legal: Ints = array(np.int32, MAX_LEGAL + SPARE)
    events: IntGrid = array(np.int32, MAX_EVENTS, EVENT_SIZE)
    # For trained bots: each seat's weights; and of the move being judged, its weighted sum and its features.
    weights: Fractions = array(np.float64, MAX_SEATS, MAX_FEATURES)
    appeal: float
    amounts: Fractions = array(np.float64, MAX_FEATURES)


class BaseState(Generic[OptionsT]):
    """What every state has. `options` has a field for each option that is a number, a switch or a choice."""

    core: Core
    options: OptionsT
    move_numbers: Ints  # every move that the game has, unless it lists its own legal ones


AnyState = BaseState[Any]


def layout(fixed: Fields, changing: Fields) -> Layout:
    """A game's own fields: those that its options and deck fix, and those that play changes."""
    return record({**fields_of(fixed), "changes_start": int, **fields_of(changing), "core": record(Core)})


@hot
def offer(core: Core, move: int) -> None:
    """Add a move to the legal ones."""
    core.legal[core.n_legal] = move
    core.n_legal += 1


@hot
def offer_if(core: Core, move: int, allowed: bool) -> None:
    """`offer`, without a branch for the processor to guess."""
    at = core.n_legal
    core.legal[at] = move
    core.n_legal = at + allowed


@hot
def offer_run(core: Core, first: int, step: int, count: int) -> None:
    """Offer up to SPARE moves that are `step` apart, without a branch."""
    at = core.n_legal
    for slot in range(SPARE):
        core.legal[at + slot] = first + slot * step
    core.n_legal = at + count


@hot
def offer_each(core: Core, first: int, bits: int) -> None:
    """Offer `first` plus each member of a bit set. The first few cost no branch, as how many there are is a guess."""
    at, left = core.n_legal, bits
    for slot in range(4):
        core.legal[at + slot] = first + lowest(left)
        left = without_lowest(left)
    end = at + bit_count(bits)
    for member in members(left):
        core.legal[at + 4] = first + member
        at += 1
    core.n_legal = end  # written last, so that the next offer need not read it back


@cold
def _log(core: Core, event: tuple[int, ...]) -> None:
    if core.n_events < MAX_EVENTS:
        for index in range(EVENT_SIZE):
            core.events[core.n_events, index] = event[index]
        core.n_events += 1


@hot
def _emit(core: Core, kind: int, why: int, seat: int, values: tuple[int, ...]) -> None:
    core.tally[kind, COUNT] += 1
    core.tally[kind, TOTAL] += values[0]
    core.tally[kind, MOST] = max(core.tally[kind, MOST], values[0])
    core.tally[kind, LAST] = values[0]
    if core.logging:
        _log(core, (kind, why, seat) + values)  # noqa: RUF005 (Numba cannot unpack here)


@hot
def emit(
    core: Core, kind: int, why: int, seat: int,
    a: int = 0, b: int = 0, c: int = 0, d: int = 0, e: int = 0, f: int = 0, g: int = 0, h: int = 0,
) -> None:  # fmt: skip
    """Record that something happened to a seat, under the rule `why`, with up to eight numbers."""
    _emit(core, kind, why, seat, (a, b, c, d, e, f, g, h))


@rule
def next_round(core: Core) -> None:
    """Begin a round. Its chance depends on the seed and its number alone, not on earlier play."""
    core.round += 1
    restart(core.deck, derive(derive(core.seed, DECK), core.round), 0)


@rule
def is_held(core: Core, went_out: int) -> bool:
    """Whether a round that is over must wait for house rules. They call the game's `settle_round` themselves."""
    core.round_held, core.went_out = core.holds_rounds, went_out
    return core.holds_rounds


@rule
def finish(core: Core, winners: int) -> None:
    """End the game. `winners` is a bit set of seats, empty for a draw."""
    core.winners = winners
    core.outcome = Outcome.WON if winners else Outcome.DRAWN


@rule
def top_scorers(core: Core) -> int:
    """The bit set of the seats with the highest score."""
    best, seats = core.scores[0], 0
    for seat in range(core.players):
        best = max(best, core.scores[seat])
    for seat in range(core.players):
        if core.scores[seat] == best:
            seats |= only(seat)
    return seats


@rule
def plant(core: Core, cards: Ints, count: int, start: int, size: int) -> None:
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


@hot
def is_mistake(step: int) -> bool:
    return step < 0


@rule
def mistake_parts(step: int) -> tuple[int, int]:
    """The kind and the seat of a mistake."""
    return divmod(-1 - step, MAX_SEATS)


def best_by(appeal: Callable[[StateT, int], float]) -> Callable[[StateT], int]:
    """A bot that makes the legal move with the most `appeal`, and chooses among equals by chance."""

    @rule
    def bot(state: StateT) -> int:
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
        return core.legal[best]

    bot.__module__ = appeal.__module__  # it is a user's own code if that is
    return bot


# What a trained bot weighs: a game names the features of a move, and the one policy plays the best weighted sum.


class Features(IntEnum):
    """Each member is `NAME = weight, "words"`: its weight before any training, and what a move that has it does.

    A weight of CERTAIN or more, either way, is a matter of sense and not of skill. Training leaves it alone.
    """

    start: float
    words: str

    def __new__(cls, start: float, words: str) -> Self:
        member = int.__new__(cls, number := len(cls.__members__))
        member._value_, member.start, member.words = number, start, words
        return member


CERTAIN = 50


@hot
def note(state: AnyState, feature: int, amount: float = 1.0) -> None:
    """Say that the move being judged has so much of a feature. Amounts of about 0 to 1 train best."""
    core = state.core
    core.appeal += core.weights[core.to_move, feature + 0] * amount
    if core.logging:  # for the coach
        core.amounts[feature + 0] += amount


def policy_for(features: Callable[[Any, int], None]) -> Callable[[Any], int]:
    @hot
    def weighted_sum(state: AnyState, move: int) -> float:
        state.core.appeal = 0.0
        features(state, move)
        return state.core.appeal

    return best_by(weighted_sum)

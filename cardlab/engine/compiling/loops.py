"""The loop that plays whole games, written once for all games. It runs only compiled."""

from typing import Any, NamedTuple

import numpy as np

from cardlab.engine import steps
from cardlab.engine.bits import has
from cardlab.engine.chance import derive
from cardlab.engine.compiling.marks import cold, hot, rule
from cardlab.engine.core import BOTS, EVENT_SIZE, KINDS, NOTHING, AnyState, Core, Outcome, is_mistake
from cardlab.engine.rules import Rules
from cardlab.engine.state import Array, place_of

SCRIPT = steps.WEIGHTED + 1  # in place of a bot: the seat's steps are known already

PLAYED = 1  # the copy of the state in which a game is played

# A row of the log is its game and move, and then an event: its kind, rule, seat and values.
GAME, MOVE, KIND, RULE, SEAT, FIRST_VALUE = range(6)
LOG_WIDTH = KIND + EVENT_SIZE
# Kinds of row that are no events. After each step, the values are each side's standing, or the step's number.
STANDING, STEP = KINDS, KINDS + 1
CARD = KINDS + 2  # and one before a move, for each card that could be played: the card, and whether it is


class Scratch(NamedTuple):
    """Working copies of a state. Copy 0 is left as it is, to start the others from."""

    states: Any
    memory: Array  # the same states, each as a row of numbers
    first: int  # the part of a row that play changes
    last: int


def scratch(state: Array, copies: int, *, logging: bool = False) -> Scratch:
    memory = np.tile(state.view(np.int64), (copies, 1))
    states = memory.reshape(-1).view(state.dtype)
    states["core"]["logging"] = logging
    return Scratch(states, memory, place_of(state.dtype, "changes_start"), place_of(state.dtype, "core", "n_events"))


@rule
def copy_state(work: Scratch, target: int, source: int) -> None:
    to, original = work.memory[target, work.first : work.last], work.memory[source, work.first : work.last]
    for at in range(len(to)):
        to[at] = original[at]


class Batch(NamedTuple):
    """Some games to play, and where their results go."""

    seed: int
    bot_seed: int
    first: int  # the first game's number
    bots: Array  # for each seat: RANDOM, GREEDY, WEIGHTED or SCRIPT
    watched: Array  # for each seat, the moves on which it looks ahead
    script: Array  # the steps of the SCRIPT seats, game after game
    picks: Array  # the places in a game's last state that are its results
    results: Array  # a row for each pick, and a column for each game
    wanted: int  # the bit set of the kinds of row to log
    log: Array


# These take no rules, and so are translated once for all games. A row that does not fit in the log is only counted.


@rule
def _write(log: Array, row: int, column: int, value: int) -> None:
    if row < len(log):
        log[row, column] = value


@rule
def _end_row(log: Array, row: int, game: int, move: int, kind: int) -> int:
    if row < len(log):
        log[row, GAME], log[row, MOVE], log[row, KIND] = game, move, kind
    return row + 1


@rule
def _log_events(core: Core, wanted: int, log: Array, game: int, rows: int) -> int:
    for index in range(core.n_events):
        if has(wanted, core.events[index, 0]):
            for field in range(1, EVENT_SIZE):
                _write(log, rows, KIND + field, core.events[index, field])
            rows = _end_row(log, rows, game, core.moves, core.events[index, 0])
    return rows


@cold
def _log(rules: Rules, state: AnyState, wanted: int, log: Array, game: int, step: int, rows: int) -> int:
    """Add what is wanted of the last step to the log, and return its new number of rows."""
    core = state.core
    rows = _log_events(core, wanted, log, game, rows)
    if has(wanted, STANDING):
        for seat in range(core.players - 1, -1, -1):  # a side's first seat speaks for it
            _write(log, rows, FIRST_VALUE + core.side[seat], rules.standing(state, seat))
        rows = _end_row(log, rows, game, core.moves, STANDING)
    if has(wanted, STEP) and core.moves:
        _write(log, rows, FIRST_VALUE, step)
        rows = _end_row(log, rows, game, core.moves, STEP)
    return rows


@cold
def _log_cards(rules: Rules, state: AnyState, log: Array, game: int, move: int, rows: int) -> int:
    """A card that has to be played says nothing of its worth, and is left out."""
    core, chosen, last, forced = state.core, rules.card_played(state, move), NOTHING, True
    for index in range(core.n_legal):
        forced = forced and rules.card_played(state, core.legal[index]) == chosen
    for index in range(0 if forced else core.n_legal):
        card = rules.card_played(state, core.legal[index])
        if card != NOTHING and card != last:  # one card's moves often lie together
            _write(log, rows, FIRST_VALUE, card)
            _write(log, rows, FIRST_VALUE + 1, int(card == chosen))
            rows, last = _end_row(log, rows, game, core.moves, CARD), card
    return rows


@rule
def play_on(rules: Rules, states: Any, bots: Array, key: int, move: int, script: Array, taken: int) -> int:
    """Make a move, unless it is NOTHING, and go on until a SCRIPT seat must choose or `script` is nearly full.

    The steps are added to the `taken` in `script`. Returns how many it then has. `states` is an array of one,
    because Python takes ten times as long to hand over a bare record.
    """
    state = states[0]
    core = state.core
    while core.outcome == Outcome.LIVE and (
        move != NOTHING or (bots[core.to_move] != SCRIPT and taken + 2 <= len(script))
    ):
        seat = core.to_move
        step = steps.choose(rules, state, bots[seat], key) if move == NOTHING else move
        while True:
            steps.advance(rules, state, step)
            script[taken], taken = step, taken + 1
            step = 0 if is_mistake(step) else steps.slip(rules, state, seat, key)
            if not step:
                break
        move = NOTHING
    return taken


@hot
def choose_ahead(rules: Rules, work: Scratch, watched: Array, bot: int, key: int) -> int:
    """`steps.choose`, among the moves that house rules favour most."""
    state = work.states[PLAYED]
    narrowed = rules.look_ahead(rules, work, watched, key)
    move = steps.choose(rules, state, bot, key)
    if narrowed:
        steps.list_moves(rules, state)
    return move


@rule
def play_games(rules: Rules, work: Scratch, batch: Batch) -> int:
    """Play a batch, and return the number of rows that its log needs."""
    state = work.states[PLAYED]
    core = state.core
    rows = cue = 0
    for column in range(batch.results.shape[1]):
        game = batch.first + column
        copy_state(work, PLAYED, 0)
        core.seed = derive(batch.seed, game)
        key = derive(derive(batch.bot_seed, game), BOTS)
        steps.deal(rules, state)
        step = slipped = 0
        while True:
            if batch.wanted:
                rows = _log(rules, state, batch.wanted, batch.log, game, step, rows)
            if core.outcome != Outcome.LIVE:
                break
            seat = core.to_move
            if batch.bots[seat] == SCRIPT:
                step, cue = batch.script[cue], cue + 1
            else:
                step = slipped or choose_ahead(rules, work, batch.watched, batch.bots[seat], key)
            if has(batch.wanted, CARD) and not is_mistake(step):
                rows = _log_cards(rules, state, batch.log, game, step, rows)
            steps.advance(rules, state, step)
            slipped = 0 if is_mistake(step) else steps.slip(rules, state, seat, key)
        for pick in range(len(batch.picks)):
            batch.results[pick, column] = work.memory[PLAYED, batch.picks[pick]]
    return rows

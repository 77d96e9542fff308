"""How a bot sees house rules: it tries moves in one re-dealt world, and keeps those on which they favour it most."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from cardlab.engine import steps
from cardlab.engine.bits import has
from cardlab.engine.chance import derive
from cardlab.engine.compiling.loops import PLAYED, Scratch, copy_state
from cardlab.engine.compiling.marks import cold, hot, rule
from cardlab.engine.core import OWN_MOVES, WORLDS, AnyState, Outcome
from cardlab.engine.rules import Rules
from cardlab.engine.state import Array

WORLD, TRIAL, ANSWER, COPIES = range(PLAYED + 1, PLAYED + 5)  # the further copies of the state
WATCHED = 8192  # places in a seat's row of the moves to try. Moves that share one are only tried in vain
WIN = 1 << 40  # more than any standing


def watch_lists(seats: Sequence[Iterable[int]]) -> Array:
    """Each seat's moves to try, as `look_ahead` takes them."""
    watched = np.zeros((len(seats), WATCHED), bool)
    for seat, moves in enumerate(seats):
        watched[seat, [move % WATCHED for move in moves]] = True
    return watched


@cold
def edge(standing: Callable[[Any, int], int], state: AnyState) -> float:
    """How far the seat that is judging stands above the others."""
    core, ahead = state.core, 0.0
    if core.outcome == Outcome.WON:
        return WIN if has(core.winners, core.judge) else -WIN
    for seat in range(core.players):
        ahead += standing(state, core.judge) - standing(state, seat)
    return ahead


@cold
def _tried(rules: Rules, work: Scratch, copy: int, move: int) -> float:
    """Make a move in a copy of the copy before, and give what house rules have gained the judge so far."""
    copy_state(work, copy, copy - 1)
    state = work.states[copy]
    state.core.n_events = 0
    rules.apply(state, move)
    if state.core.asking:
        steps.list_moves(rules, state)
    return float(state.core.gain)


@rule
def _worth_of_the_turn(rules: Rules, work: Scratch) -> float:
    """The most that the judge could gain by one of the game's own moves."""
    core, world, most = work.states[PLAYED].core, work.states[WORLD], 0.0
    for index in range(core.n_legal):  # a copy of the state has no list of moves
        if core.legal[index] < OWN_MOVES:
            _tried(rules, work, TRIAL, core.legal[index])
            most = max(most, edge(rules.standing, work.states[TRIAL]) - edge(rules.standing, world))
    return most


@rule
def _gain(rules: Rules, work: Scratch, move: int) -> float:
    """If a move makes a rule ask the mover something, it is worth the best answer.

    A rule's own move that gives up the turn must make up for what the turn would have gained.
    """
    best, core = _tried(rules, work, TRIAL, move), work.states[TRIAL].core
    if core.asking and core.to_move == core.judge:
        for index in range(core.n_legal):
            gain = _tried(rules, work, ANSWER, core.legal[index])
            best = max(best, gain) if index else gain
    elif move >= OWN_MOVES and core.outcome == Outcome.LIVE and core.to_move != core.judge:
        best -= _worth_of_the_turn(rules, work)
    return best


@cold
def _keep_the_best(rules: Rules, work: Scratch, watched: Array, key: int) -> None:
    core, world = work.states[PLAYED].core, work.states[WORLD]
    copy_state(work, WORLD, PLAYED)
    steps.hide(rules, world, core.to_move, derive(derive(key, WORLDS), core.moves))
    world.core.logging, world.core.judging, world.core.judge, world.core.gain = False, True, core.to_move, 0.0
    kept, best = 0, 0.0
    for index in range(core.n_legal):
        move = core.legal[index]
        gain = _gain(rules, work, move) if watched[core.to_move, move % WATCHED] else 0.0
        if gain > best or not kept:
            kept, best = 0, gain
        if gain == best:
            core.legal[kept], kept = move, kept + 1
    core.n_legal = kept


@hot
def look_ahead(rules: Rules, work: Scratch, watched: Array, key: int) -> bool:
    """Narrow the legal moves in the copy that is PLAYED, if the mover watches any. Say whether that was tried."""
    core = work.states[PLAYED].core
    if core.n_legal > 1 and len(work.memory) == COPIES:
        for index in range(core.n_legal):
            if watched[core.to_move, core.legal[index] % WATCHED]:
                _keep_the_best(rules, work, watched, key)
                return True
    return False

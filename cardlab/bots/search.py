"""Search: try moves in worlds that are dealt anew around what a seat can see, and play each one out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardlab.bots.trained import expert_weights, seat_weights
from cardlab.engine import steps
from cardlab.engine.bits import has
from cardlab.engine.chance import derive, restart, shuffle
from cardlab.engine.compiling.loops import Scratch, copy_state, scratch
from cardlab.engine.compiling.marks import rule
from cardlab.engine.core import NOTHING, WORLDS, AnyState, Core, Outcome
from cardlab.engine.house_rules import blaming
from cardlab.engine.rules import Rules
from cardlab.engine.state import Array
from cardlab.engine.table import Table

REAL, WORLD, PLAYOUT = range(3)  # the copies of the state
HABIT = 0  # the place among the moves of the one that would be made without search


class Trial(NamedTuple):
    """Moves to try for a seat."""

    seat: int
    moves: Array
    budget: int  # playouts, for all the moves together
    as_expert: bool  # whether the playouts are the policy's
    for_points: bool  # whether a playout is worth its score, and not its share of the win
    halving: bool  # whether the worse half drops out after each stage
    key: int
    ranking: Array  # places in `moves`: the habit, and then the others from the best down
    values: Array  # a row for each world and a column for each move; the last row has their sums


@rule
def share_of_win(core: Core, seat: int) -> float:
    """A seat's share of a finished game: shared wins and draws are split among the sides."""
    if core.outcome == Outcome.DRAWN:
        return 1 / core.sides
    if not has(core.winners, seat):
        return 0.0
    winners = partners = 0
    for other in range(core.players):
        if has(core.winners, other):
            winners += 1
        if core.side[other] == core.side[seat]:
            partners += 1
    return partners / winners


@rule
def _play_out(rules: Rules, state: AnyState, trial: Trial, move: int, key: int) -> float:
    """Make a move, unless it is NOTHING, play on sensibly to the horizon, and say how the seat then stands."""
    core, seat = state.core, trial.seat
    round_, horizon = core.round, core.moves + rules.horizon
    restart(core.dice, key, 0)
    if move == NOTHING:
        steps.list_moves(rules, state)
    while True:
        if move == NOTHING and core.n_legal == 1:
            move = core.legal[0]
        elif move == NOTHING:
            move = rules.policy(state) if trial.as_expert else rules.playout(state)  # type: ignore[misc]
        steps.advance(rules, state, move)
        if core.outcome == Outcome.WON or core.outcome == Outcome.DRAWN:
            return core.scores[seat] if trial.for_points else share_of_win(core, seat)
        new_round = core.round != round_
        if core.outcome == Outcome.CAPPED or core.moves >= horizon or (new_round and rules.round_is_horizon):
            return core.scores[seat] if trial.for_points else rules.value(state, seat)
        if new_round:  # later rounds then go alike after every move that is tried, and add no noise
            round_ = core.round
            restart(core.dice, key, round_)
        move = NOTHING


@rule
def _clearly_better(values: Array, worlds: int, one: int, other: int) -> bool:
    """Whether one move did better than another, world by world, by over a standard error: with few worlds, far over."""
    total = squares = 0.0
    for world in range(worlds):
        gain = values[world, one] - values[world, other]
        total, squares = total + gain, squares + gain * gain
    return total > 0 and total * total > squares * (1 + 8 / worlds)


@rule
def _rank(ranking: Array, alive: int, sums: Array) -> None:
    for start in range(2, alive):
        at = start
        while at > 1 and sums[ranking[at]] > sums[ranking[at - 1]]:
            ranking[at], ranking[at - 1] = ranking[at - 1], ranking[at]
            at -= 1


@rule
def try_moves(rules: Rules, work: Scratch, trial: Trial) -> int:
    """Try the moves in the same worlds, and return the place of the best.

    The habit stays to the end, and is chosen unless another is clearly better.
    """
    ranking, values, key, budget = trial.ranking, trial.values, trial.key, trial.budget
    alive, stages, worlds, sums = len(trial.moves), 1, 0, values[len(values) - 1]
    while trial.halving and 2**stages < alive - 1:
        stages += 1
    restart(work.states[REAL].core.dice, key, 0)
    shuffle(work.states[REAL].core.dice, ranking[1:], alive - 1)
    alive = min(alive, max(2, budget // stages))
    for stage in range(stages):
        for _ in range(max(1, budget // (stages - stage) // alive)):
            copy_state(work, WORLD, REAL)
            steps.hide(rules, work.states[WORLD], trial.seat, derive(key, worlds))
            for place in ranking[:alive]:
                copy_state(work, PLAYOUT, WORLD)
                luck = derive(key + 1, worlds)
                values[worlds, place] = _play_out(rules, work.states[PLAYOUT], trial, trial.moves[place], luck)
                sums[place] += values[worlds, place]
            worlds, budget = worlds + 1, budget - alive
        _rank(ranking, alive, sums)
        alive = 1 + alive // 2
    return int(ranking[1]) if alive > 1 and _clearly_better(values, worlds, ranking[1], HABIT) else HABIT


def imagined_weights(table: Table) -> Sequence[float]:
    """The expert's, in a game where imagining experts makes search stronger; or else none."""
    return expert_weights(table.game.base) if table.game.base.search_as_expert else ()


def _tried(table: Table, seat: int, moves: list[int], budget: int, halving: bool, key: int) -> tuple[int, Array]:
    """The best move, and the trial's values."""
    values = np.zeros((budget // (2 if halving else len(moves)) + 16, len(moves)), np.float32)
    key = derive(derive(key, WORLDS), table.core.moves) // 2
    work, ranking, weights = scratch(table.array, 3), np.arange(len(moves), dtype=np.int16), imagined_weights(table)
    for_points = table.game.functions.for_points and moves != [NOTHING]  # `prospects` are always of winning
    seat_weights(work.states, slice(None), weights)
    trial = Trial(seat, np.array(moves, np.int64), budget, bool(weights), for_points, halving, key, ranking, values)
    with blaming(table.game, work.states):
        return moves[table.game.compile(try_moves, table.revision)(work, trial)], values


def search(table: Table, budget: int, key: int) -> int:
    """The move that does best in `budget` playouts, in worlds that fit what its seat has seen."""
    seat_weights(table.array, table.core.to_move, weights := imagined_weights(table))
    habit = table.call(steps.choose, steps.WEIGHTED if weights else steps.GREEDY, key)
    others = [move for move in table.legal if move != habit]
    return _tried(table, table.core.to_move, [habit, *others], budget, True, key)[0] if others else habit


def weigh(table: Table, worlds: int, key: int, only: Sequence[str] = ()) -> Array:
    """What each legal move, or `only` these (a column), is worth to the mover in each re-dealt world (a row)."""
    moves = list(map(table.legal_number, only)) or table.legal
    _, values = _tried(table, table.core.to_move, moves, worlds * len(moves), False, key)
    return values[:worlds].astype(float)


def prospects(table: Table, seat: int, worlds: int, key: int) -> Array:
    """A seat's share of the win in each of many worlds that fit what it has seen, in a live game."""
    _, values = _tried(table, seat, [NOTHING], worlds, False, key)
    return values[:worlds, 0].astype(float)

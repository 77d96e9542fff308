"""What happens in GridGrind: each move, and the order of a turn."""

from cardlab.engine.bits import how_many, only
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import NOTHING, Outcome, emit, finish
from cardlab.games.gridgrind.rules.fights import compare
from cardlab.games.gridgrind.rules.legality import victims
from cardlab.games.gridgrind.rules.moves import (
    DONE,
    FLIP,
    PASS,
    PLACE,
    attack_parts,
    is_attack,
    is_flip,
    is_placing,
    strike_parts,
)
from cardlab.games.gridgrind.rules.restocking import can_restock, chooses_gap, refill, restock
from cardlab.games.gridgrind.rules.state import (
    Did,
    Ending,
    Phase,
    Rule,
    State,
    attack_line,
    card_at,
    discard,
    face_down,
    is_window,
    mighty_ones,
    support_at,
)


@rule
def end_game(state: State, ending: int, why: int, winners: int) -> None:
    state.core.turns += 1
    finish(state.core, winners)
    emit(state.core, Did.ENDED, why, NOTHING, ending, winners)


@rule
def enter(state: State, phase: int, seat: int) -> None:
    state.phase, state.core.to_move = phase, seat
    state.passes, state.wiped_out = 0, False


@rule
def begin_restock(state: State, seat: int) -> None:
    enter(state, Phase.RESTOCK, seat)
    if not attack_line(state, seat):
        state.wiped_out = True
        emit(state.core, Did.WIPED_OUT, Rule.WIPE_OUT_WHEN, seat)


@rule
def begin_turn(state: State, seat: int) -> None:
    state.active = seat
    enter(state, Phase.BEFORE_ATTACK, seat)
    emit(state.core, Did.BEGAN, Rule.PHASES, seat, state.core.turns + 1)


@hot
def decline(state: State, seat: int) -> None:
    """In a window, players alternate until both decline."""
    state.core.to_move = 1 - seat
    state.passes += 1


@rule
def proceed(state: State) -> None:
    """Go on through the phases until somebody has a decision to make."""
    core = state.core
    while core.outcome == Outcome.LIVE and state.phase != Phase.ATTACK:
        seat, active = core.to_move, state.active
        if is_window(state.phase) and state.passes < 2:
            if mighty_ones(state, seat) and victims(state, seat):
                return
            decline(state, seat)
        elif state.phase == Phase.BEFORE_ATTACK:
            enter(state, Phase.ATTACK, active)
        elif state.phase == Phase.DEFEND:
            if how_many(state.flipped) < state.options.flips_per_turn and face_down(state, seat):
                return
            enter(state, Phase.AFTER_DEFEND, seat)
        elif state.phase == Phase.AFTER_DEFEND:
            if compare(state):
                end_game(state, Ending.EMPTY_COLUMN, Rule.EMPTY_COLUMN, only(active))
            enter(state, Phase.AFTER_COMPARE, active)
        elif state.phase == Phase.AFTER_COMPARE:
            begin_restock(state, active)
        elif state.phase == Phase.RESTOCK:
            if not restock(state, seat):
                return
            state.phase = Phase.WIPE_OUT
        elif state.wiped_out and face_down(state, seat):
            return
        elif state.options.both_restock and seat == active:
            begin_restock(state, 1 - seat)
        else:
            core.turns += 1
            begin_turn(state, 1 - active)


@rule
def resume(state: State) -> None:
    """Go on with a Restock whose last card a house rule has taken. No verb takes all the moves of another phase."""
    if state.phase == Phase.RESTOCK and not chooses_gap(state, state.core.to_move):
        proceed(state)


@rule
def declare(state: State, column: int, target: int) -> None:
    state.attackers |= only(column)
    state.targets |= only(target)
    state.target_of[column] = target


@rule
def end_declarations(state: State, seat: int) -> None:
    """With no attack, go straight to Restock. If that moves no card the turn is quiet, and two in a row are a draw."""
    emit(state.core, Did.DECLARED, Rule.MUST_ATTACK, seat, how_many(state.attackers))
    restocks = can_restock(state, seat) or (state.options.both_restock and can_restock(state, 1 - seat))
    state.quiet_turns = 0 if state.attackers or restocks else state.quiet_turns + 1
    if state.attackers:
        enter(state, Phase.DEFEND, 1 - seat)
    elif state.quiet_turns < 2:
        begin_restock(state, seat)
    else:
        end_game(state, Ending.STALEMATE, Rule.STALEMATE, 0)


@rule
def flip(state: State, seat: int, column: int) -> None:
    defending = state.phase == Phase.DEFEND
    state.turned_up[seat] |= only(column)
    if defending:
        state.flipped |= only(column)
    state.wiped_out = False
    card = support_at(state, seat, column)
    emit(state.core, Did.FLIPPED, Rule.DEFEND if defending else Rule.WIPE_OUT, seat, column, card)


@rule
def strike(state: State, seat: int, one: int, victim: int) -> None:
    """A Mighty 1 and its victim are both discarded, and the other player may answer."""
    given_up, destroyed = discard(state, seat, one), discard(state, 1 - seat, victim)
    emit(state.core, Did.STRUCK, Rule.MIGHTY, seat, given_up, one, destroyed, victim)
    state.core.to_move, state.passes = 1 - seat, 0


@rule
def apply(state: State, move: int) -> None:
    core, seat = state.core, state.core.to_move
    if is_attack(move):
        column, target = attack_parts(move)
        declare(state, column, target)
        card, attacked = card_at(state, seat, column), card_at(state, 1 - seat, target)
        emit(core, Did.ATTACKED, Rule.ATTACK, seat, card, column, target, attacked)
    elif move == DONE:
        end_declarations(state, seat)
    elif move == PASS and state.wiped_out:
        emit(core, Did.PASSED, Rule.WIPE_OUT, seat)
        state.wiped_out = False
    elif move == PASS:
        emit(core, Did.PASSED, Rule.MIGHTY_WHEN, seat)
        decline(state, seat)
    elif is_flip(move):
        flip(state, seat, move - FLIP)
    elif is_placing(move):
        refill(state, seat, move - PLACE, Rule.LAST_CARD)
    else:
        one, victim = strike_parts(move)
        strike(state, seat, one, victim)
    proceed(state)

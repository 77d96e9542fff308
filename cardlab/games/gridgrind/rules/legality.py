"""What may be done in GridGrind. Each check returns the rule that forbids, or Rule.NONE."""

from cardlab.engine.bits import has, members, without
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import NOTHING, offer, offer_each, offer_if
from cardlab.games.gridgrind.rules.cards import (
    DONE,
    FLIP,
    PASS,
    PLACE,
    attack_move,
    attack_moves,
    attack_parts,
    is_flip,
    is_placing,
    is_strike,
    strike_move,
    strike_parts,
)
from cardlab.games.gridgrind.rules.state import (
    Phase,
    Rule,
    State,
    attack_line,
    card_at,
    empty_columns,
    face_down,
    face_up_slots,
    filled_slots,
    is_window,
    mighty_ones,
    reached_by,
    support_gaps,
)


@rule
def attackable(state: State) -> int:
    """An attacker's target is an Attack Line card, or a wholly empty column."""
    defender = 1 - state.active
    return attack_line(state, defender) | empty_columns(state, defender)


@rule
def open_attacks(state: State) -> int:
    """The bit set of the attacks that can still be declared: one target for each card, one attacker for each target."""
    free, moves = without(attackable(state), state.targets), 0
    for column in members(without(attack_line(state, state.active), state.attackers)):
        moves |= attack_moves(column, reach(state, column) & free)
    return moves


@hot
def reach(state: State, column: int) -> int:
    """The columns that the active player's Attack Line card points at."""
    return reached_by(state, card_at(state, state.active, column), state.active, column)


@rule
def may_stop(state: State) -> bool:
    """Declare at least one attack if you can."""
    return state.attackers != 0 or not state.options.must_attack or not open_attacks(state)


@rule
def victims(state: State, seat: int) -> int:
    """The opposing slots that a seat's Mighty 1 may hit."""
    return filled_slots(state, 1 - seat) if state.options.mighty_hits_face_down else face_up_slots(state, 1 - seat)


@rule
def legal(state: State) -> None:
    core, seat = state.core, state.core.to_move
    if state.phase == Phase.ATTACK:
        offer_each(core, 0, open_attacks(state))
        offer_if(core, DONE, may_stop(state))
    elif is_window(state.phase):
        for one in members(mighty_ones(state, seat)):
            offer_each(core, strike_move(one, 0), victims(state, seat))
        offer(core, PASS)
    elif state.phase == Phase.RESTOCK:
        offer_each(core, PLACE, support_gaps(state, seat))
    else:
        offer_each(core, FLIP, face_down(state, seat))
        offer_if(core, PASS, state.phase == Phase.WIPE_OUT)


@rule
def banned(state: State) -> None:
    """A card could attack where its arrows do not point, and a player could stop without an attack."""
    if state.phase == Phase.ATTACK:
        free = without(attackable(state), state.targets)
        for column in members(without(attack_line(state, state.active), state.attackers)):
            offer_each(state.core, 0, attack_moves(column, without(free, reach(state, column))))
        offer_if(state.core, DONE, not may_stop(state))


@rule
def last_resort(state: State) -> int:
    return DONE if state.phase == Phase.ATTACK else NOTHING


@rule
def forbids_attack(state: State, column: int, target: int) -> Rule:
    if has(open_attacks(state), attack_move(column, target)):
        return Rule.NONE
    if not has(reach(state, column), target):
        return Rule.ATTACK
    if has(state.attackers, column) or not has(attackable(state), target):
        return Rule.ATTACK_REACH
    return Rule.ONE_ATTACKER


@rule
def forbids_strike(state: State, seat: int, one: int, victim: int) -> Rule:
    if not has(mighty_ones(state, seat), one):
        return Rule.MIGHTY
    if not is_window(state.phase):
        return Rule.MIGHTY_WHEN
    return Rule.NONE if has(victims(state, seat), victim) else Rule.MIGHTY_EFFECT


@rule
def forbids_placing(state: State, seat: int, column: int) -> Rule:
    if state.phase != Phase.RESTOCK:
        return Rule.LAST_CARD_WHICH
    return Rule.NONE if has(support_gaps(state, seat), column) else Rule.LAST_CARD


@rule
def forbids_flip(state: State, seat: int, column: int) -> Rule:
    if state.phase == Phase.DEFEND:
        return Rule.NONE if has(face_down(state, seat), column) else Rule.DEFEND
    if state.phase == Phase.WIPE_OUT:
        return Rule.NONE if has(face_down(state, seat), column) else Rule.WIPE_OUT
    has_defended = state.phase == Phase.AFTER_DEFEND and seat != state.active
    return Rule.DEFEND_LIMITS if has_defended else Rule.PHASES


@rule
def forbids_pass(state: State) -> Rule:
    if is_window(state.phase) or state.phase == Phase.WIPE_OUT:
        return Rule.NONE
    return Rule.DEFEND_LIMITS if state.phase == Phase.DEFEND else Rule.PHASES


@rule
def forbids(state: State, move: int) -> Rule:
    seat = state.core.to_move
    if is_strike(move):
        one, victim = strike_parts(move)
        return forbids_strike(state, seat, one, victim)
    if is_placing(move):
        return forbids_placing(state, seat, move - PLACE)
    if is_flip(move):
        return forbids_flip(state, seat, move - FLIP)
    if move == PASS:
        return forbids_pass(state)
    if state.phase != Phase.ATTACK:
        return Rule.PHASES
    if move == DONE:
        return Rule.NONE if may_stop(state) else Rule.MUST_ATTACK
    column, target = attack_parts(move)
    return forbids_attack(state, column, target)

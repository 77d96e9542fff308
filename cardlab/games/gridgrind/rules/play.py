"""The rules of GridGrind: what may be done, and what happens then."""

from cardlab.engine.bits import how_many, lowest
from cardlab.engine.compiling.marks import rule
from cardlab.engine.core import NOTHING, Outcome, emit, finish, offer, offer_each, offer_if
from cardlab.games.gridgrind.rules.cards import (
    BEHIND,
    DONE,
    EMPTY,
    FLIP,
    MIGHTY,
    PASS,
    PLACE,
    SLOTS,
    WIDTH,
    points_at,
    value_of,
)
from cardlab.games.gridgrind.rules.state import (
    Did,
    Ending,
    Phase,
    Rule,
    State,
    discard,
    draw,
    empty_columns,
    face_down,
    face_up,
    filled,
    mighty_ones,
    take,
)

# What may be done. Sets of columns and of slots are bit sets.


@rule
def attackable(state: State) -> int:
    """An attacker's target is an Attack Line card, or a wholly empty column."""
    defender = 1 - state.active
    return filled(state, defender) & 15 | empty_columns(state, defender)


@rule
def attacks(state: State) -> int:
    """The set of the attack moves that are still open: one target for each card, one attacker for each target."""
    seat, free, moves = state.active, attackable(state) & ~state.targets, 0
    for column in range(WIDTH):
        if not state.attackers >> column & 1:
            moves |= (points_at(int(state.grid[seat, column]), seat, column) & free) << column * WIDTH
    return moves


@rule
def may_stop(state: State) -> bool:
    """Declare at least one attack if you can."""
    return bool(state.attackers or not state.options.must_attack or not attacks(state))


@rule
def victims(state: State, seat: int) -> int:
    """The opposing slots that a seat's Mighty 1 may hit."""
    return filled(state, 1 - seat) if state.options.mighty_hits_face_down else face_up(state, 1 - seat)


@rule
def support_gaps(state: State, seat: int) -> int:
    return ~filled(state, seat) >> BEHIND & 15


@rule
def legal(state: State) -> None:
    seat = state.core.to_move
    if state.phase == Phase.ATTACK:
        offer_each(state.core, 0, attacks(state))
        offer_if(state.core, DONE, may_stop(state))
    elif state.phase == Phase.RESTOCK:
        offer_each(state.core, PLACE, support_gaps(state, seat))
    elif state.phase > Phase.ATTACK:
        offer_each(state.core, FLIP, face_down(state, seat))
        offer_if(state.core, PASS, state.phase == Phase.WIPE_OUT)
    else:
        ones = mighty_ones(state, seat)
        while ones:
            offer_each(state.core, MIGHTY + lowest(ones) * SLOTS, victims(state, seat))
            ones &= ones - 1
        offer(state.core, PASS)


@rule
def forbids_attack(state: State, move: int) -> Rule:
    column, target = divmod(move, WIDTH)
    if attacks(state) >> move & 1:
        return Rule.NONE
    if not points_at(int(state.grid[state.active, column]), state.active, column) >> target & 1:
        return Rule.ATTACK
    if state.attackers >> column & 1 or not attackable(state) >> target & 1:
        return Rule.ATTACK_REACH
    return Rule.ONE_ATTACKER


@rule
def forbids(state: State, move: int) -> Rule:
    seat, phase = state.core.to_move, state.phase
    if move >= MIGHTY:
        one, victim = divmod(move - MIGHTY, SLOTS)
        if not mighty_ones(state, seat) >> one & 1:
            return Rule.MIGHTY
        if phase >= Phase.ATTACK:
            return Rule.MIGHTY_WHEN
        return Rule.NONE if victims(state, seat) >> victim & 1 else Rule.MIGHTY_EFFECT
    if move >= PLACE:
        if phase != Phase.RESTOCK:
            return Rule.LAST_CARD_WHICH
        return Rule.NONE if support_gaps(state, seat) >> move - PLACE & 1 else Rule.LAST_CARD
    if move >= FLIP:
        if phase != Phase.DEFEND and phase != Phase.WIPE_OUT:
            return Rule.DEFEND_LIMITS if phase == Phase.AFTER_DEFEND and seat != state.active else Rule.PHASES
        if face_down(state, seat) >> move - FLIP & 1:
            return Rule.NONE
        return Rule.DEFEND if phase == Phase.DEFEND else Rule.WIPE_OUT
    if move == PASS:
        if phase < Phase.ATTACK or phase == Phase.WIPE_OUT:
            return Rule.NONE
        return Rule.DEFEND_LIMITS if phase == Phase.DEFEND else Rule.PHASES
    if phase != Phase.ATTACK:
        return Rule.PHASES
    if move == DONE:
        return Rule.NONE if may_stop(state) else Rule.MUST_ATTACK
    return forbids_attack(state, move)


# Fights


@rule
def supporters(state: State, seat: int, front: int, up: int) -> int:
    """Of the supports in the columns `up`, those whose arrows point at this Attack Line card."""
    if seat == state.active and not state.options.attackers_get_support:
        return 0
    found = 0
    for column in range(WIDTH):
        found |= (points_at(int(state.grid[seat, BEHIND + column]), seat, column) >> front & 1) << column
    return found & up


@rule
def strength(state: State, seat: int, front: int, up: int) -> int:
    """A card's value, and the full value of each of its supporters."""
    total, helping = value_of(int(state.grid[seat, front])), supporters(state, seat, front, up)
    for column in range(WIDTH):
        total += value_of(int(state.grid[seat, BEHIND + column])) * (helping >> column & 1)
    return total


@rule
def prevails(state: State, attack: int, defence: int) -> bool:
    """The attacker wins a tie."""
    return bool(attack + state.options.attacker_wins_ties > defence)


@rule
def tell_support(state: State, seat: int, front: int) -> None:
    """An event for each card that supports a fighter, which says too whether it was only just turned up."""
    helping = supporters(state, seat, front, state.up[seat])
    while helping:
        column = lowest(helping)
        card, fresh = int(state.grid[seat, BEHIND + column]), (seat != state.active) & state.flipped >> column
        emit(state.core, Did.SUPPORTED, Rule.SUPPORT, seat, value_of(card), card, column, front, fresh)
        helping &= helping - 1


@rule
def is_on(state: State, column: int) -> bool:
    """A fight is off once it has lost its attacker or its defender."""
    seat = state.active
    return bool(state.grid[seat, column] != EMPTY and state.grid[1 - seat, state.aim[column]] != EMPTY)


@rule
def fight(state: State, column: int, target: int) -> bool:
    """Compare two cards' totals, and say whether the attacker wins."""
    seat, defender = state.active, 1 - state.active
    attack = strength(state, seat, column, state.up[seat])
    defence = strength(state, defender, target, state.up[defender])
    won = prevails(state, attack, defence)
    turned = not won and prevails(state, attack, strength(state, defender, target, state.up[defender] & ~state.flipped))
    emit(
        state.core, Did.FOUGHT, Rule.COMPARE if won else Rule.FAILED_ATTACK, seat, int(won), column, target,
        int(state.grid[seat, column]), int(state.grid[defender, target]), attack, defence, int(turned),
    )  # fmt: skip
    return won


@rule
def end_game(state: State, ending: int, why: int, winners: int) -> None:
    state.core.turns += 1
    finish(state.core, winners)
    emit(state.core, Did.ENDED, why, NOTHING, ending, winners)


@rule
def compare(state: State) -> None:
    """Every fight is settled before any card leaves. An attack on an empty column wins the game."""
    core, seat, defender = state.core, state.active, 1 - state.active
    for column in range(WIDTH if core.logging else 0):
        if state.attackers >> column & 1 and is_on(state, column):
            tell_support(state, seat, column)
            tell_support(state, defender, state.aim[column])
    fallen, through = 0, False  # each seat has WIDTH bits of `fallen`
    for column in range(WIDTH):
        if state.attackers >> column & 1:
            card, target = int(state.grid[seat, column]), state.aim[column]
            if card != EMPTY and empty_columns(state, defender) >> target & 1:
                through = True
                emit(core, Did.BROKE_THROUGH, Rule.EMPTY_COLUMN, seat, card, column, target)
            elif not is_on(state, column):
                emit(core, Did.CALLED_OFF, Rule.MIGHTY_EFFECT, seat, column, target)
            elif fight(state, column, target):
                fallen |= 1 << defender * WIDTH + target
            elif state.options.attacker_can_die:
                fallen |= 1 << seat * WIDTH + column
    while fallen:
        loser, column = divmod(lowest(fallen), WIDTH)
        why = Rule.FAILED_ATTACK if loser == seat else Rule.COMPARE
        emit(core, Did.DEFEATED, why, loser, discard(state, loser, column), column)
        fallen &= fallen - 1
    state.attackers = state.targets = state.flipped = 0
    if through:
        end_game(state, Ending.EMPTY_COLUMN, Rule.EMPTY_COLUMN, 1 << seat)


# Restock


@rule
def refill(state: State, seat: int, column: int, why: int) -> None:
    state.grid[seat, BEHIND + column] = card = draw(state, seat)
    emit(state.core, Did.REFILLED, why, seat, column, card)


@rule
def chooses_gap(state: State, seat: int) -> bool:
    """A library's last card goes where its owner likes, if there is more than one gap."""
    return bool(state.n_library[seat] == 1 and how_many(support_gaps(state, seat)) > 1)


@rule
def can_restock(state: State, seat: int) -> bool:
    """Whether a Restock would move any card."""
    for column in range(WIDTH):
        if state.grid[seat, column] == EMPTY and state.grid[seat, BEHIND + column] != EMPTY:
            return True
    return state.n_library[seat] > 0 and support_gaps(state, seat) != 0


@rule
def restock(state: State, seat: int) -> bool:
    """Slide up and refill, from the seat's right, until nothing moves. False if the last card needs placing."""
    moved = True
    while moved:
        moved = False
        for step in range(WIDTH):
            column = step if seat else WIDTH - 1 - step
            if state.grid[seat, column] == EMPTY and state.grid[seat, BEHIND + column] != EMPTY:
                state.grid[seat, column] = card = take(state, seat, BEHIND + column)
                emit(state.core, Did.ADVANCED, Rule.RESTOCK, seat, column, card)
        for step in range(WIDTH):
            column = step if seat else WIDTH - 1 - step
            if state.n_library[seat] and state.grid[seat, BEHIND + column] == EMPTY:
                if chooses_gap(state, seat):
                    return False
                refill(state, seat, column, Rule.RESTOCK)
                moved = True
    return True


# The order of a turn


@rule
def enter(state: State, phase: int, seat: int) -> None:
    state.phase, state.core.to_move, state.declined, state.wiped = phase, seat, 0, False


@rule
def begin_restock(state: State, seat: int) -> None:
    enter(state, Phase.RESTOCK, seat)
    if not filled(state, seat) & 15:
        state.wiped = True
        emit(state.core, Did.WIPED_OUT, Rule.WIPE_OUT_WHEN, seat)


@rule
def begin_turn(state: State, seat: int) -> None:
    state.active = seat
    enter(state, Phase.BEFORE_ATTACK, seat)
    emit(state.core, Did.BEGAN, Rule.PHASES, seat, state.core.turns + 1)


@rule
def proceed(state: State) -> None:
    """Go on through the phases until somebody has a decision to make."""
    core = state.core
    while core.outcome == Outcome.LIVE and state.phase != Phase.ATTACK:
        seat, active = core.to_move, state.active
        if state.phase < Phase.ATTACK and state.declined < 2:
            if mighty_ones(state, seat) and victims(state, seat):
                return
            core.to_move, state.declined = 1 - seat, state.declined + 1
        elif state.phase == Phase.BEFORE_ATTACK:
            enter(state, Phase.ATTACK, active)
        elif state.phase == Phase.DEFEND:
            if how_many(state.flipped) < state.options.flips_per_turn and face_down(state, seat):
                return
            enter(state, Phase.AFTER_DEFEND, seat)
        elif state.phase == Phase.AFTER_DEFEND:
            compare(state)
            enter(state, Phase.AFTER_COMPARE, active)
        elif state.phase == Phase.AFTER_COMPARE:
            begin_restock(state, active)
        elif state.phase == Phase.RESTOCK:
            if not restock(state, seat):
                return
            state.phase = Phase.WIPE_OUT
        elif state.wiped and face_down(state, seat):
            return
        elif state.options.both_restock and seat == active:
            begin_restock(state, 1 - seat)
        else:
            core.turns += 1
            begin_turn(state, 1 - active)


@rule
def declare(state: State, column: int, target: int) -> None:
    state.attackers |= 1 << column
    state.targets |= 1 << target
    state.aim[column] = target


@rule
def end_declarations(state: State, seat: int) -> None:
    """With no attack, go straight to Restock. If that moves no card the turn is quiet, and two in a row are a draw."""
    emit(state.core, Did.DECLARED, Rule.MUST_ATTACK, seat, how_many(state.attackers))
    restocks = can_restock(state, seat) or (state.options.both_restock and can_restock(state, 1 - seat))
    state.quiet = 0 if state.attackers or restocks else state.quiet + 1
    if state.attackers:
        enter(state, Phase.DEFEND, 1 - seat)
    elif state.quiet < 2:
        begin_restock(state, seat)
    else:
        end_game(state, Ending.STALEMATE, Rule.STALEMATE, 0)


@rule
def flip(state: State, seat: int, column: int) -> None:
    defending = state.phase == Phase.DEFEND
    state.up[seat] |= 1 << column
    state.flipped |= defending << column
    state.wiped = False
    card = int(state.grid[seat, BEHIND + column])
    emit(state.core, Did.FLIPPED, Rule.DEFEND if defending else Rule.WIPE_OUT, seat, column, card)


@rule
def strike(state: State, seat: int, slot: int, target: int) -> None:
    """A Mighty 1 and its victim are both discarded, and the other player may answer."""
    one, victim = discard(state, seat, slot), discard(state, 1 - seat, target)
    emit(state.core, Did.STRUCK, Rule.MIGHTY, seat, one, slot, victim, target)
    state.core.to_move, state.declined = 1 - seat, 0


@rule
def apply(state: State, move: int) -> None:
    core, seat = state.core, state.core.to_move
    if move < DONE:
        column, target = divmod(move, WIDTH)
        declare(state, column, target)
        card, defender = int(state.grid[seat, column]), int(state.grid[1 - seat, target])
        emit(core, Did.ATTACKED, Rule.ATTACK, seat, card, column, target, defender)
    elif move == DONE:
        end_declarations(state, seat)
    elif move == PASS:
        emit(core, Did.PASSED, Rule.WIPE_OUT if state.wiped else Rule.MIGHTY_WHEN, seat)
        if state.wiped:
            state.wiped = False
        else:
            core.to_move, state.declined = 1 - seat, state.declined + 1
    elif move < PLACE:
        flip(state, seat, move - FLIP)
    elif move < MIGHTY:
        refill(state, seat, move - PLACE, Rule.LAST_CARD)
    else:
        strike(state, seat, (move - MIGHTY) // SLOTS, (move - MIGHTY) % SLOTS)
    proceed(state)

"""What happens in GridGrind: the deal, each move, and the end."""

from cardlab.engine.bits import bit_count, has, members, only, only_if, without
from cardlab.engine.chance import shuffle, sort
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import NOTHING, Outcome, emit, finish, next_round, plant
from cardlab.games.gridgrind.rules.cards import (
    DONE,
    EMPTY,
    FLIP,
    PASS,
    PLACE,
    attack_parts,
    behind,
    from_the_right,
    is_attack,
    is_flip,
    is_placing,
    strike_parts,
    value_of,
)
from cardlab.games.gridgrind.rules.legality import victims
from cardlab.games.gridgrind.rules.state import (
    Did,
    Ending,
    Phase,
    Rule,
    State,
    attack_line,
    card_at,
    discard,
    draw,
    empty_columns,
    face_down,
    is_window,
    mighty_ones,
    put,
    reached_by,
    support_at,
    support_gaps,
    support_line,
    take,
)

# The Compare phase: who supports whom, who wins each fight, and which cards leave.


@rule
def supporters(state: State, seat: int, fighter: int, turned_up: int) -> int:
    """Of the supports in the columns `turned_up`, those whose arrows point at the fighter's column."""
    if seat == state.active and not state.options.attackers_get_support:
        return 0
    found = 0
    for column in members(turned_up):
        found |= only_if(column, has(reached_by(state, support_at(state, seat, column), seat, column), fighter))
    return found


@rule
def strength(state: State, seat: int, fighter: int, turned_up: int) -> int:
    """An Attack Line card's value, and the full value of each of its supporters."""
    total = value_of(card_at(state, seat, fighter))
    for column in members(supporters(state, seat, fighter, turned_up)):
        total += value_of(support_at(state, seat, column))
    return total


@rule
def prevails(state: State, attack: int, defence: int) -> bool:
    """The attacker wins a tie."""
    return attack >= defence if state.options.attacker_wins_ties else attack > defence


@rule
def is_on(state: State, column: int) -> bool:
    """A fight is off once it has lost its attacker or its defender."""
    seat = state.active
    return card_at(state, seat, column) != EMPTY and card_at(state, 1 - seat, state.target_of[column]) != EMPTY


@rule
def tell_support(state: State, seat: int, fighter: int) -> None:
    """An event for each card that supports a fighter, which says too whether it was only just turned up."""
    for column in members(supporters(state, seat, fighter, state.turned_up[seat])):
        card, fresh = support_at(state, seat, column), seat != state.active and has(state.flipped, column)
        emit(state.core, Did.SUPPORTED, Rule.SUPPORT, seat, value_of(card), card, column, fighter, int(fresh))


@rule
def fight(state: State, column: int, target: int) -> bool:
    """Compare two cards' totals, and say whether the attacker wins."""
    seat, defender = state.active, 1 - state.active
    attack = strength(state, seat, column, state.turned_up[seat])
    defence = strength(state, defender, target, state.turned_up[defender])
    won = prevails(state, attack, defence)
    up_before = without(state.turned_up[defender], state.flipped)
    saved_by_flip = not won and prevails(state, attack, strength(state, defender, target, up_before))
    emit(
        state.core, Did.FOUGHT, Rule.COMPARE if won else Rule.FAILED_ATTACK, seat, int(won), column, target,
        card_at(state, seat, column), card_at(state, defender, target), attack, defence, int(saved_by_flip),
    )  # fmt: skip
    return won


@rule
def compare(state: State) -> bool:
    """Settle every fight before any card leaves, and say whether an attack went through an empty column."""
    core, seat, defender = state.core, state.active, 1 - state.active
    if core.logging:  # only a log has a use for these events
        for column in members(state.attackers):
            if is_on(state, column):
                tell_support(state, seat, column)
                tell_support(state, defender, state.target_of[column])
    beaten_attackers, beaten_defenders, broke_through = 0, 0, False
    for column in members(state.attackers):
        card, target = card_at(state, seat, column), state.target_of[column]
        if card != EMPTY and has(empty_columns(state, defender), target):
            broke_through = True
            emit(core, Did.BROKE_THROUGH, Rule.EMPTY_COLUMN, seat, card, column, target)
        elif not is_on(state, column):
            emit(core, Did.CALLED_OFF, Rule.MIGHTY_EFFECT, seat, column, target)
        elif fight(state, column, target):
            beaten_defenders |= only(target)
        elif state.options.attacker_can_die:
            beaten_attackers |= only(column)
    for loser in range(2):
        why = Rule.FAILED_ATTACK if loser == seat else Rule.COMPARE
        for column in members(beaten_attackers if loser == seat else beaten_defenders):
            emit(core, Did.DEFEATED, why, loser, discard(state, loser, column), column)
    state.attackers = state.targets = state.flipped = 0
    return broke_through


# The Restock phase: supports slide up, and the library refills.


@hot
def can_advance(state: State, seat: int) -> int:
    """The columns where a gap in the Attack Line has a card behind it."""
    return without(support_line(state, seat), attack_line(state, seat))


@rule
def can_restock(state: State, seat: int) -> bool:
    """Whether a Restock would move any card."""
    return can_advance(state, seat) != 0 or (state.n_library[seat] > 0 and support_gaps(state, seat) != 0)


@rule
def chooses_gap(state: State, seat: int) -> bool:
    """A library's last card goes where its owner likes, if there is more than one gap."""
    return state.n_library[seat] == 1 and bit_count(support_gaps(state, seat)) > 1


@rule
def refill(state: State, seat: int, column: int, why: int) -> None:
    card = draw(state, seat)
    put(state, seat, behind(column), card)
    emit(state.core, Did.REFILLED, why, seat, column, card)


@rule
def restock(state: State, seat: int) -> bool:
    """Slide up and refill, from the seat's right, until nothing moves. False if the last card needs placing."""
    width, refilled = state.options.width, True
    while refilled:
        refilled = False
        for steps in range(width):
            column = from_the_right(seat, steps, width)
            if has(can_advance(state, seat), column):
                card = take(state, seat, behind(column))
                put(state, seat, column, card)
                emit(state.core, Did.ADVANCED, Rule.RESTOCK, seat, column, card)
        for steps in range(width):
            column = from_the_right(seat, steps, width)
            if state.n_library[seat] > 0 and has(support_gaps(state, seat), column):
                if chooses_gap(state, seat):
                    return False
                refill(state, seat, column, Rule.RESTOCK)
                refilled = True
    return True


# Each move, and the order of a turn.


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
            if bit_count(state.flipped) < state.options.flips_per_turn and face_down(state, seat):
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
    emit(state.core, Did.DECLARED, Rule.MUST_ATTACK, seat, bit_count(state.attackers))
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


# The deal, and the re-deal of what a seat cannot see.


@rule
def deal(state: State) -> None:
    """Halve the shuffled deck. Each half is a grid and a library; a mirrored copy is shuffled again."""
    core, count, half = state.core, state.n_deck, state.n_deck // 2
    next_round(core)
    for at in range(count):
        state.aside[at] = state.cards[at]
    shuffle(core.deck, state.aside, count)
    state.mirrored = state.options.mirrored_decks
    dealt_before = 0 if state.mirrored else core.planted_seat * half
    width = state.options.width
    plant(core, state.aside, count, count - dealt_before - 2 * width, 2 * width)
    for seat in range(2):
        state.n_aside = count - half if state.mirrored else count - half * (seat + 1)
        state.n_library[seat] = half
        for at in range(half):
            state.library[seat, at] = state.aside[state.n_aside + at]
        if state.mirrored and seat != core.planted_seat:
            shuffle(core.deck, state.library[seat], half)
        for column in range(width):
            put(state, seat, column, draw(state, seat))
        for column in range(width):
            put(state, seat, behind(column), draw(state, seat))
    emit(core, Did.DEALT, Rule.SETUP, NOTHING, half)
    begin_turn(state, 0)
    proceed(state)


@rule
def unseen_supports(state: State, seat: int, viewer: int) -> int:
    return 0 if seat == viewer else face_down(state, seat)


@rule
def unseen_in_library(state: State, seat: int, viewer: int) -> int:
    """How many of a library's cards the viewer cannot see: all, unless it is placing its own last card."""
    is_placing_it = seat == viewer == state.core.to_move and state.phase == Phase.RESTOCK
    return 0 if is_placing_it else state.n_library[seat]


@rule
def gather(state: State, seat: int, viewer: int) -> int:
    """Copy a seat's cards that the viewer cannot see into its pool, and count them."""
    count = unseen_in_library(state, seat, viewer)
    for at in range(count):
        state.pool[seat, at] = state.library[seat, at]
    for column in members(unseen_supports(state, seat, viewer)):
        state.pool[seat, count] = support_at(state, seat, column)
        count += 1
    return count


@rule
def put_back(state: State, seat: int, viewer: int) -> None:
    """Fill the places that `gather` copied from with what is in the pool now."""
    count = unseen_in_library(state, seat, viewer)
    for at in range(count):
        state.library[seat, at] = state.pool[seat, at]
    for column in members(unseen_supports(state, seat, viewer)):
        put(state, seat, behind(column), state.pool[seat, count])
        count += 1


@rule
def set_aside(state: State, seat: int, at: int) -> None:
    state.aside[state.n_aside] = state.pool[seat, at]
    state.n_aside += 1


@rule
def mix_aside(state: State) -> None:
    sort(state.aside, state.n_aside)
    shuffle(state.core.deck, state.aside, state.n_aside)


@rule
def mix_mirrored(state: State, first: int, second: int) -> None:
    """A card seen on one side is known to be on the other. One unseen on both could be any that was left out."""
    sort(state.pool[0], first)
    sort(state.pool[1], second)
    unknown = other = 0
    for at in range(first):
        while other < second and state.pool[1, other] < state.pool[0, at]:
            other += 1
        if other < second and state.pool[1, other] == state.pool[0, at]:
            set_aside(state, 0, at)
            state.pool[0, at] = state.pool[1, other] = EMPTY
            unknown += 1
    mix_aside(state)
    for seat in range(2):
        count = second if seat else first
        sort(state.pool[seat], count)
        for at in range(unknown):
            state.pool[seat, at] = state.aside[state.n_aside - 1 - at]
        shuffle(state.core.deck, state.pool[seat], count)
    state.n_aside -= unknown


@rule
def redeal(state: State, viewer: int) -> None:
    """Both libraries, the opponent's face-down supports and any cards left out of the deal change places."""
    counts = gather(state, 0, viewer), gather(state, 1, viewer)
    if state.mirrored:
        mix_mirrored(state, counts[0], counts[1])
    else:
        for seat in range(2):
            for at in range(counts[seat]):
                set_aside(state, seat, at)
        mix_aside(state)
        for seat in range(2):
            for at in range(counts[seat]):
                state.n_aside -= 1
                state.pool[seat, at] = state.aside[state.n_aside]
    for seat in range(2):
        put_back(state, seat, viewer)

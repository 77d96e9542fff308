"""The Compare phase: who supports whom, who wins each fight, and which cards leave."""

from cardlab.engine.bits import has, members, only, only_if, without
from cardlab.engine.compiling.marks import rule
from cardlab.engine.core import emit
from cardlab.games.gridgrind.rules.cards import EMPTY, value_of
from cardlab.games.gridgrind.rules.state import (
    Did,
    Rule,
    State,
    card_at,
    discard,
    empty_columns,
    reached_by,
    support_at,
)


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

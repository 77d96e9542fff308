"""How GridGrind's greedy bot plays, and how a position is judged."""

from cardlab.engine.bits import has, how_many, members, only, without
from cardlab.engine.compiling.marks import rule
from cardlab.engine.core import NOTHING, best_by
from cardlab.games.gridgrind.rules.cards import EMPTY, value_of
from cardlab.games.gridgrind.rules.fights import prevails, strength
from cardlab.games.gridgrind.rules.grid import column_of, columns_around, slots_of
from cardlab.games.gridgrind.rules.legality import reach, victims
from cardlab.games.gridgrind.rules.moves import (
    FLIP,
    PLACE,
    attack_parts,
    is_attack,
    is_flip,
    is_placing,
    is_strike,
    strike_parts,
)
from cardlab.games.gridgrind.rules.state import (
    Phase,
    State,
    attack_line,
    card_at,
    empty_columns,
    face_down,
    face_up_slots,
    filled_slots,
    is_mighty,
    mighty_ones,
    reached_by,
    support_at,
)

GAME_WORTH = 1000  # what winning or saving the game is worth
CARD_WORTH = 6  # what any card is worth, before its value
ONE_WORTH = 14  # what a Mighty 1 is worth while it is kept
MIDDLING = 4  # the value that a face-down card is taken to have


@rule
def worth(state: State, seat: int, slot: int) -> int:
    """A card's worth to an onlooker: a face-down one is taken to be middling."""
    if not has(face_up_slots(state, seat), slot):
        return CARD_WORTH + MIDDLING
    card = card_at(state, seat, slot)
    return ONE_WORTH if is_mighty(state, card) else CARD_WORTH + value_of(card)


@rule
def attack_appeal(state: State, column: int, target: int) -> float:
    """The likely gain. A narrow lead is less safe where a face-down support is near enough to help."""
    seat, defender = state.active, 1 - state.active
    if card_at(state, defender, target) == EMPTY:
        return GAME_WORTH
    attack = strength(state, seat, column, state.turned_up[seat])
    defence = strength(state, defender, target, state.turned_up[defender])
    chance = 1.0 if prevails(state, attack, defence) else 0.0
    if state.options.flips_per_turn and face_down(state, defender) & columns_around(target):
        chance *= min(0.4 + 0.1 * (attack - defence), 1.0)
    risk = worth(state, seat, column) if state.options.attacker_can_die else 0
    # Between equal attacks, the weaker card goes, and the stronger is free for another.
    return chance * worth(state, defender, target) - (1 - chance) * risk - 0.01 * attack


@rule
def at_stake(state: State, seat: int, column: int, turned_up: int) -> int:
    """What a seat stands to lose by the attack from this column, with the defender's supports `turned_up`."""
    active, defender, target = state.active, 1 - state.active, state.target_of[column]
    if not has(state.attackers, column) or card_at(state, active, column) == EMPTY:
        return 0
    if card_at(state, defender, target) == EMPTY:
        return GAME_WORTH if seat == defender and has(empty_columns(state, defender), target) else 0
    attack = strength(state, active, column, state.turned_up[active])
    won = prevails(state, attack, strength(state, defender, target, turned_up))
    if seat == defender:
        return worth(state, seat, target) if won else 0
    return worth(state, seat, column) if state.options.attacker_can_die and not won else 0


@rule
def flip_appeal(state: State, seat: int, column: int) -> float:
    """Save as much as can be saved, and otherwise turn up the card that helps most."""
    card = support_at(state, seat, column)
    gain = 0.1 * value_of(card) * how_many(reached_by(state, card, seat, column))
    for attacker in members(state.attackers):
        loss = at_stake(state, seat, attacker, state.turned_up[seat] | only(column))
        saves_by_striking = loss == GAME_WORTH and is_mighty(state, card)
        if not saves_by_striking:
            gain -= 2 * loss
    return gain + ONE_WORTH if is_mighty(state, card) else gain


@rule
def breaks_through(state: State, seat: int, one: int, target: int) -> bool:
    """Whether the 1s, this one first, can empty an opposing column that a card which stays attacks, or could."""
    ones, blockers = mighty_ones(state, seat), filled_slots(state, 1 - seat) & slots_of(target)
    if seat != state.active or state.phase == Phase.AFTER_COMPARE or without(blockers, victims(state, seat)):
        return False
    for column in members(without(attack_line(state, seat), only(one))):
        if how_many(without(ones, only(column))) >= how_many(blockers):
            if state.phase == Phase.BEFORE_ATTACK:
                if has(reach(state, column), target):
                    return True
            elif has(state.attackers, column) and state.target_of[column] == target:
                return True
    return False


@rule
def strike_appeal(state: State, seat: int, one: int, victim: int) -> float:
    """Keep a 1, unless it wins or saves the game, rescues a good card, or is about to be lost anyway."""
    gain = worth(state, 1 - seat, victim) - ONE_WORTH
    if breaks_through(state, seat, one, column_of(victim)):
        return GAME_WORTH + gain
    if state.phase == Phase.AFTER_DEFEND:
        turned_up = state.turned_up[1 - state.active]
        for column in members(state.attackers):
            mine, theirs = (
                (column, state.target_of[column]) if seat == state.active else (state.target_of[column], column)
            )
            if one == mine or victim == theirs:  # the strike calls this fight off
                loss = at_stake(state, seat, column, turned_up)
                if loss < GAME_WORTH or victim == theirs:
                    gain += loss
                gain -= at_stake(state, 1 - seat, column, turned_up)
    return gain - 0.5


@rule
def placing_appeal(state: State, seat: int, column: int) -> float:
    """Close an empty column first, and otherwise support as many cards as possible."""
    supported = how_many(reached_by(state, int(state.library[seat, 0]), seat, column))
    return GAME_WORTH + supported if has(empty_columns(state, seat), column) else supported


@rule
def appeal(state: State, move: int) -> float:
    seat = state.core.to_move
    if is_attack(move):
        column, target = attack_parts(move)
        return attack_appeal(state, column, target)
    if is_flip(move):
        return flip_appeal(state, seat, move - FLIP)
    if is_placing(move):
        return placing_appeal(state, seat, move - PLACE)
    if is_strike(move):
        one, victim = strike_parts(move)
        return strike_appeal(state, seat, one, victim)
    return 0


greedy = best_by(appeal)


@rule
def standing(state: State, seat: int) -> int:
    """The cards that a seat has left."""
    return int(how_many(filled_slots(state, seat)) + state.n_library[seat])


@rule
def value(state: State, seat: int) -> float:
    """A playout stops short only in a deadlock or with a huge deck. The share of the cards left then stands in."""
    mine, theirs = standing(state, seat) + 1, standing(state, 1 - seat) + 1
    return mine / (mine + theirs)


@rule
def card_in(state: State, move: int) -> int:
    """The card that a move attacks with, turns up or strikes with."""
    seat = state.core.to_move
    if is_attack(move):
        return card_at(state, seat, attack_parts(move)[0])
    if is_flip(move):
        return support_at(state, seat, move - FLIP)
    return card_at(state, seat, strike_parts(move)[0]) if is_strike(move) else NOTHING

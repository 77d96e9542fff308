"""How GridGrind's bots play: the greedy bot, who is ahead, and what a trained bot sees in a move."""

from cardlab.engine.bits import bit_count, has, members, only, only_if, without
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import NOTHING, Features, best_by, note
from cardlab.games.gridgrind.rules.cards import (
    EMPTY,
    FLIP,
    PLACE,
    attack_parts,
    back_columns,
    behind,
    column_of,
    columns_around,
    is_attack,
    is_flip,
    is_placing,
    is_strike,
    is_support,
    slots_of,
    strike_parts,
    value_of,
)
from cardlab.games.gridgrind.rules.legality import reach, victims
from cardlab.games.gridgrind.rules.play import is_on, prevails, strength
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
    is_window,
    mighty_ones,
    reached_by,
    support_at,
    support_gaps,
    support_line,
)

# The greedy bot, and how a position is judged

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
    gain = 0.1 * value_of(card) * bit_count(reached_by(state, card, seat, column))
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
        if bit_count(without(ones, only(column))) >= bit_count(blockers):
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
    supported = bit_count(reached_by(state, int(state.library[seat, 0]), seat, column))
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
    return int(bit_count(filled_slots(state, seat)) + state.n_library[seat])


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


# What a trained bot sees in a move. It knows its own face-down cards, and not the opponent's.

HIGH = 9  # a high card's value, by which amounts are scaled


class Feature(Features):
    ATTACKS_AN_EMPTY_COLUMN = 200, "attacks an empty column, which threatens to win the game"
    ATTACKS = 0, "makes one more attack"
    SURE_WIN = 0.2, "wins the fight whatever is flipped"
    TAKES_A_CARD = 1.2, "is likely to win its fight"
    TAKES_A_HIGH_CARD = 1.5, "is likely to beat a high card"
    TAKES_A_ONE = 0.5, "attacks a Mighty 1"
    TAKES_A_LAST_CARD = 0.3, "is likely to beat the last card of a column"
    TAKES_WHAT_CANNOT_BE_REPLACED = 0.3, "is likely to beat a card that their library cannot replace"
    PULLS_A_SUPPORT_FORWARD = 0.3, "would make one of their face-up supports leave its post"
    RISKS_A_CARD = -1.2, "may well lose its fight"
    RISKS_A_HIGH_CARD = -1.5, "may well lose a high card"
    RISKS_A_ONE = -0.5, "sends a Mighty 1 into a fight that it may lose"
    RISKS_A_COLUMN = -1, "may leave one of your columns short, with no card to refill it"
    BRINGS_UP_A_BETTER_CARD = 0.3, "would bring a higher card to the front if it lost"
    BRINGS_UP_A_ONE = 0, "would bring a Mighty 1 to the front if it lost"
    RISKS_A_SUPPORT = -0.3, "would pull one of your face-up supports from its post if it lost"
    USES_A_STRONG_CARD = -0.1, "uses a stronger card than it needs"
    BLOCKS_ANOTHER_ATTACK = -0.5, "takes the only good target of another of your cards"
    FLIP_SAVES_A_CARD = 1.5, "saves a card that would be beaten"
    FLIP_SAVES_A_HIGH_CARD = 1.5, "saves a high card"
    FLIP_BEATS_A_HIGH_CARD = 1, "makes a high attacker lose"
    FLIP_SAVES_A_COLUMN = 0.5, "saves a card that your library cannot replace"
    FLIP_ADDS_SUPPORT = 0.5, "turns up a support that will help in later fights"
    FLIP_IS_WASTED = -0.3, "turns up a support that is about to slide forward"
    FLIP_SHOWS_A_ONE = 1, "turns up a Mighty 1"
    FLIP_ARMS_A_SECOND_ONE = 0.5, "turns up a second Mighty 1"
    FLIP_ANSWERS_A_BREAKTHROUGH = 60, "turns up a Mighty 1 that can stop a winning attack"
    OPENS_A_COLUMN = 100, "helps to empty a column that you can attack through"
    LEAVES_A_WAY_THROUGH = -60, "leaves them a way through one of your columns"
    SPENDS_A_ONE = -2.5, "spends a Mighty 1"
    SPENDS_A_SPARE_ONE = 0, "spends a Mighty 1 when you have another"
    SPENDS_A_DOOMED_ONE = 2.5, "uses a Mighty 1 that is about to be lost anyway"
    SPENDS_AN_EXPOSED_ONE = 0.3, "uses a Mighty 1 that stands in the Attack Line"
    STRIKES_IN_TIME = 0, "strikes at the end of your turn, so that you refill first"
    STRIKES_LATE_IN_THE_GAME = 0, "strikes when their library is empty"
    THINS_YOUR_COLUMN = -1, "leaves one of your own columns thin"
    DESTROYS_A_HIGH_CARD = 1.5, "destroys a high card"
    DESTROYS_A_ONE = 1.5, "destroys a Mighty 1"
    DESTROYS_A_HIDDEN_CARD = 0.6, "destroys a face-down card"
    DESTROYS_A_SUPPORT = 0.5, "destroys a face-up support"
    EMPTIES_THEIR_COLUMN = 0.5, "leaves one of their columns empty"
    TURNS_A_FIGHT = 1, "turns the fights of this turn your way"
    PLACES_IN_AN_EMPTY_COLUMN = 60, "closes an empty column"
    PLACES_BEHIND_A_WEAK_CARD = 0.5, "backs up a weak card"
    PLACES_TO_SUPPORT = 0.5, "puts the card where it supports the most"


@hot
def is_one_at(state: State, seat: int, slot: int) -> bool:
    return is_mighty(state, card_at(state, seat, slot))


@hot
def height(state: State, seat: int, slot: int) -> float:
    return value_of(card_at(state, seat, slot)) / HIGH


@hot
def help_given(state: State, seat: int, column: int) -> float:
    """What a support would add to all the cards that it points at."""
    card = support_at(state, seat, column)
    return value_of(card) * bit_count(reached_by(state, card, seat, column)) / (2 * HIGH)


@hot
def is_short(state: State, seat: int) -> bool:
    """Whether the library could not make up for one more lost card."""
    return state.n_library[seat] <= bit_count(support_gaps(state, seat))


# Attacks


@rule
def chance_of_winning(state: State, column: int, target: int) -> float:
    """A guess: each face-down card near the target may be the one that points at it and is high enough."""
    seat, defender = state.active, 1 - state.active
    attack = strength(state, seat, column, state.turned_up[seat])
    defence = strength(state, defender, target, state.turned_up[defender])
    if not prevails(state, attack, defence):
        return 0.0
    chance = 1.0
    if state.options.flips_per_turn:
        for _ in members(face_down(state, defender) & columns_around(target)):
            chance *= 1 - 0.5 * max(1 - (attack - defence) / HIGH, 0.0)
    return chance


@rule
def blocks_another(state: State, column: int, target: int) -> bool:
    seat, free = state.active, without(attack_line(state, 1 - state.active), state.targets)
    for other in members(without(attack_line(state, seat), state.attackers | only(column))):
        if reach(state, other) & free == only(target) and chance_of_winning(state, other, target) > 0.5:
            return True
    return False


@rule
def note_gain(state: State, defender: int, target: int, chance: float) -> None:
    note(state, Feature.TAKES_A_CARD, chance)
    note(state, Feature.TAKES_A_HIGH_CARD, chance * height(state, defender, target))
    if chance == 1:
        note(state, Feature.SURE_WIN)
    if is_one_at(state, defender, target):
        note(state, Feature.TAKES_A_ONE, chance)
    if not has(support_line(state, defender), target):
        note(state, Feature.TAKES_A_LAST_CARD, chance)
    if is_short(state, defender):
        note(state, Feature.TAKES_WHAT_CANNOT_BE_REPLACED, chance)
    if has(state.turned_up[defender], target):
        note(state, Feature.PULLS_A_SUPPORT_FORWARD, chance * help_given(state, defender, target))


@rule
def note_risk(state: State, seat: int, column: int, risk: float) -> None:
    note(state, Feature.RISKS_A_CARD, risk)
    note(state, Feature.RISKS_A_HIGH_CARD, risk * height(state, seat, column))
    note(state, Feature.BRINGS_UP_A_BETTER_CARD, risk * height(state, seat, behind(column)))
    if is_one_at(state, seat, column):
        note(state, Feature.RISKS_A_ONE, risk)
    if is_one_at(state, seat, behind(column)):
        note(state, Feature.BRINGS_UP_A_ONE, risk)
    if has(state.turned_up[seat], column):
        note(state, Feature.RISKS_A_SUPPORT, risk * help_given(state, seat, column))
    if is_short(state, seat):
        note(state, Feature.RISKS_A_COLUMN, risk if has(support_line(state, seat), column) else 3 * risk)


@rule
def note_attack(state: State, column: int, target: int) -> None:
    seat, defender = state.active, 1 - state.active
    if card_at(state, defender, target) == EMPTY:
        note(state, Feature.ATTACKS_AN_EMPTY_COLUMN)
        return
    chance = chance_of_winning(state, column, target)
    note(state, Feature.ATTACKS)
    note(state, Feature.USES_A_STRONG_CARD, height(state, seat, column))
    note_gain(state, defender, target, chance)
    if state.options.attacker_can_die:
        note_risk(state, seat, column, 1 - chance)
    if blocks_another(state, column, target):
        note(state, Feature.BLOCKS_ANOTHER_ATTACK)


# Ways through, and strikes


@rule
def can_get_through(state: State, attackers_lose: int, defenders_lose: int) -> bool:
    """Whether the active player's 1s can still empty a column for an attacker in this turn, without these slots."""
    seat = state.active
    if state.phase == Phase.AFTER_COMPARE:
        return False
    ones = without(mighty_ones(state, seat), attackers_lose)
    defenders = without(filled_slots(state, 1 - seat), defenders_lose)
    for column in members(without(attack_line(state, seat), attackers_lose)):
        if state.phase == Phase.BEFORE_ATTACK:
            targets = reach(state, column)
        else:
            targets = only_if(state.target_of[column], has(state.attackers, column))
        for target in members(targets):
            if bit_count(defenders & slots_of(target)) <= bit_count(without(ones, only(column))):
                return True
    return False


@rule
def fights_balance(state: State, seat: int, attackers_lose: int, defenders_lose: int) -> float:
    """What a seat gains by the declared fights, in cards, if these slots are emptied first."""
    active, defender, balance = state.active, 1 - state.active, 0.0
    backing = without(state.turned_up[active], back_columns(attackers_lose))
    defending = without(state.turned_up[defender], back_columns(defenders_lose))
    for column in members(state.attackers):
        target = state.target_of[column]
        if is_on(state, column) and not has(attackers_lose, column) and not has(defenders_lose, target):
            if prevails(state, strength(state, active, column, backing), strength(state, defender, target, defending)):
                balance += 1 + height(state, defender, target)
            elif state.options.attacker_can_die:
                balance -= 1 + height(state, active, column)
    return balance if seat == active else -balance


@rule
def note_victim(state: State, opponent: int, victim: int) -> None:
    if not has(face_up_slots(state, opponent), victim):
        note(state, Feature.DESTROYS_A_HIDDEN_CARD)
    elif is_one_at(state, opponent, victim):
        note(state, Feature.DESTROYS_A_ONE)
    elif is_support(victim):
        note(state, Feature.DESTROYS_A_SUPPORT, 1 + help_given(state, opponent, column_of(victim)))
    else:
        note(state, Feature.DESTROYS_A_HIGH_CARD, height(state, opponent, victim))
    if filled_slots(state, opponent) & slots_of(column_of(victim)) == only(victim):
        note(state, Feature.EMPTIES_THEIR_COLUMN)
    if not state.n_library[opponent]:
        note(state, Feature.STRIKES_LATE_IN_THE_GAME)


@rule
def note_spending(state: State, seat: int, one: int) -> None:
    note(state, Feature.SPENDS_A_ONE)
    if bit_count(mighty_ones(state, seat)) > 1:
        note(state, Feature.SPENDS_A_SPARE_ONE)
    if not is_support(one):
        note(state, Feature.SPENDS_AN_EXPOSED_ONE)
    if seat == state.active and state.phase == Phase.AFTER_COMPARE:
        note(state, Feature.STRIKES_IN_TIME)
    if is_short(state, seat):
        note(
            state,
            Feature.THINS_YOUR_COLUMN,
            3.0 if filled_slots(state, seat) & slots_of(column_of(one)) == only(one) else 1.0,
        )


@rule
def note_strike(state: State, seat: int, one: int, victim: int) -> None:
    attacking = seat == state.active
    attackers_lose, defenders_lose = (only(one), only(victim)) if attacking else (only(victim), only(one))
    if can_get_through(state, attackers_lose, defenders_lose):
        note(state, Feature.OPENS_A_COLUMN if attacking else Feature.LEAVES_A_WAY_THROUGH)
    note_spending(state, seat, one)
    note_victim(state, 1 - seat, victim)
    if state.phase == Phase.AFTER_DEFEND:
        as_it_stands = fights_balance(state, seat, 0, 0)
        without_the_one = fights_balance(state, seat, only_if(one, attacking), only_if(one, not attacking))
        if without_the_one > as_it_stands:
            note(state, Feature.SPENDS_A_DOOMED_ONE)
        change = fights_balance(state, seat, attackers_lose, defenders_lose) - max(without_the_one, as_it_stands)
        note(state, Feature.TURNS_A_FIGHT, change)


# Supports


@rule
def note_flip(state: State, seat: int, column: int) -> None:
    active, before = state.active, state.turned_up[seat]
    for attacker in members(state.attackers):
        target = state.target_of[attacker]
        attack = strength(state, active, attacker, state.turned_up[active])
        if not is_on(state, attacker) or not prevails(state, attack, strength(state, seat, target, before)):
            continue
        if not prevails(state, attack, strength(state, seat, target, before | only(column))):
            note(state, Feature.FLIP_SAVES_A_CARD)
            note(state, Feature.FLIP_SAVES_A_HIGH_CARD, height(state, seat, target))
            note(state, Feature.FLIP_BEATS_A_HIGH_CARD, height(state, active, attacker))
            if is_short(state, seat):
                note(state, Feature.FLIP_SAVES_A_COLUMN)
        elif target == column:
            note(state, Feature.FLIP_IS_WASTED, help_given(state, seat, column))
    note(state, Feature.FLIP_ADDS_SUPPORT, help_given(state, seat, column))
    if is_one_at(state, seat, behind(column)):
        note(state, Feature.FLIP_ARMS_A_SECOND_ONE if mighty_ones(state, seat) else Feature.FLIP_SHOWS_A_ONE)
        if state.phase == Phase.DEFEND and can_get_through(state, 0, 0):
            note(state, Feature.FLIP_ANSWERS_A_BREAKTHROUGH)


@rule
def note_placing(state: State, seat: int, column: int) -> None:
    if has(empty_columns(state, seat), column):
        note(state, Feature.PLACES_IN_AN_EMPTY_COLUMN)
    note(state, Feature.PLACES_BEHIND_A_WEAK_CARD, 1 - height(state, seat, column))
    note(state, Feature.PLACES_TO_SUPPORT, bit_count(reached_by(state, state.library[seat, 0], seat, column)) / 3)


@rule
def features(state: State, move: int) -> None:
    seat = state.core.to_move
    if is_attack(move):
        column, target = attack_parts(move)
        note_attack(state, column, target)
    elif is_flip(move):
        note_flip(state, seat, move - FLIP)
    elif is_placing(move):
        note_placing(state, seat, move - PLACE)
    elif is_strike(move):
        one, victim = strike_parts(move)
        note_strike(state, seat, one, victim)
    elif is_window(state.phase) and seat != state.active and can_get_through(state, 0, 0):
        note(state, Feature.LEAVES_A_WAY_THROUGH)

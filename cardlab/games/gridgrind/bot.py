"""How GridGrind's greedy bot plays, and how a position is judged."""

from cardlab.engine.bits import how_many
from cardlab.engine.compiling.marks import rule
from cardlab.engine.core import best_by
from cardlab.games.gridgrind.rules.cards import (
    BEHIND,
    DONE,
    EMPTY,
    FLIP,
    MIGHTY,
    PLACE,
    SLOTS,
    WIDTH,
    points_at,
    value_of,
)
from cardlab.games.gridgrind.rules.play import prevails, strength, victims
from cardlab.games.gridgrind.rules.state import (
    Phase,
    State,
    empty_columns,
    face_down,
    face_up,
    filled,
    is_mighty,
    mighty_ones,
)

GAME = 1000  # what winning or saving the game is worth
CARD = 6  # what any card is worth, before its value
ONE = 14  # what a Mighty 1 is worth while it is kept
COLUMN = 1 | 1 << BEHIND  # the slots of column a


@rule
def worth(state: State, seat: int, slot: int) -> int:
    """A card's worth to an onlooker: a face-down one is taken to be middling."""
    if not face_up(state, seat) >> slot & 1:
        return CARD + 4
    card = int(state.grid[seat, slot])
    return ONE if is_mighty(state, card) else CARD + value_of(card)


@rule
def attack_appeal(state: State, column: int, target: int) -> float:
    """The likely gain. A narrow lead is less safe where a face-down support is near enough to help."""
    seat, defender = state.active, 1 - state.active
    if state.grid[defender, target] == EMPTY:
        return GAME
    attack = strength(state, seat, column, state.up[seat])
    defence = strength(state, defender, target, state.up[defender])
    chance = 1.0 if prevails(state, attack, defence) else 0.0
    if state.options.flips_per_turn and face_down(state, defender) & 7 << target >> 1:
        chance *= min(0.4 + 0.1 * (attack - defence), 1.0)
    risk = worth(state, seat, column) if state.options.attacker_can_die else 0
    # Between equal attacks, the weaker card goes, and the stronger is free for another.
    return chance * worth(state, defender, target) - (1 - chance) * risk - 0.01 * attack


@rule
def at_stake(state: State, seat: int, column: int, up: int) -> int:
    """What a seat stands to lose by the attack from this column, with the defender's supports `up`."""
    active, defender, target = state.active, 1 - state.active, state.aim[column]
    if not state.attackers >> column & 1 or state.grid[active, column] == EMPTY:
        return 0
    if state.grid[defender, target] == EMPTY:
        return GAME if seat == defender and empty_columns(state, defender) >> target & 1 else 0
    won = prevails(state, strength(state, active, column, state.up[active]), strength(state, defender, target, up))
    if seat == defender:
        return worth(state, seat, target) if won else 0
    return worth(state, seat, column) if state.options.attacker_can_die and not won else 0


@rule
def flip_appeal(state: State, seat: int, column: int) -> float:
    """Save as much as can be saved, and otherwise turn up the card that helps most."""
    card = int(state.grid[seat, BEHIND + column])
    appeal = 0.1 * value_of(card) * how_many(points_at(card, seat, column))
    for attacker in range(WIDTH):
        loss = at_stake(state, seat, attacker, state.up[seat] | 1 << column)
        appeal -= 0 if loss == GAME and is_mighty(state, card) else 2 * loss
    return appeal + (ONE if is_mighty(state, card) else 0)


@rule
def breaks_through(state: State, seat: int, slot: int, column: int) -> bool:
    """Whether the 1s can empty an opposing column that a card which stays attacks, or could."""
    ones, blockers = mighty_ones(state, seat), filled(state, 1 - seat) & COLUMN << column
    if seat != state.active or state.phase == Phase.AFTER_COMPARE or blockers & ~victims(state, seat):
        return False
    for front in range(WIDTH):
        card = int(state.grid[seat, front])
        if front != slot and card != EMPTY and how_many(ones & ~(1 << front)) >= how_many(blockers):
            if state.phase == Phase.BEFORE_ATTACK:
                if points_at(card, seat, front) >> column & 1:
                    return True
            elif state.attackers >> front & 1 and state.aim[front] == column:
                return True
    return False


@rule
def strike_appeal(state: State, seat: int, slot: int, target: int) -> float:
    """Keep a 1, unless it wins or saves the game, rescues a good card, or is about to be lost anyway."""
    gain = worth(state, 1 - seat, target) - ONE
    if breaks_through(state, seat, slot, target % WIDTH):
        return GAME + gain
    for column in range(WIDTH if state.phase == Phase.AFTER_DEFEND else 0):
        mine, theirs = (column, state.aim[column]) if seat == state.active else (state.aim[column], column)
        if slot == mine or target == theirs:
            loss = at_stake(state, seat, column, state.up[1 - state.active])
            gain += loss if loss < GAME or target == theirs else 0
            gain -= at_stake(state, 1 - seat, column, state.up[1 - state.active])
    return gain - 0.5


@rule
def appeal(state: State, move: int) -> float:
    seat = state.core.to_move
    if move < DONE:
        return attack_appeal(state, move // WIDTH, move % WIDTH)
    if move < FLIP:
        return 0
    if move < PLACE:
        return flip_appeal(state, seat, move - FLIP)
    if move < MIGHTY:  # close an empty column first
        last, column = int(state.library[seat, 0]), move - PLACE
        return GAME * (empty_columns(state, seat) >> column & 1) + how_many(points_at(last, seat, column))
    return strike_appeal(state, seat, (move - MIGHTY) // SLOTS, (move - MIGHTY) % SLOTS)


greedy = best_by(appeal)


@rule
def standing(state: State, seat: int) -> int:
    """The cards that a seat has left."""
    return int(how_many(filled(state, seat)) + state.n_library[seat])


@rule
def value(state: State, seat: int) -> float:
    """A playout stops short only in a deadlock or with a huge deck. The share of the cards left then stands in."""
    mine, theirs = standing(state, seat) + 1, standing(state, 1 - seat) + 1
    return mine / (mine + theirs)

"""What cards count, and the count at the end of a round. The score sheet is made of its events."""

from cardlab.engine.bits import has
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import NOTHING, emit
from cardlab.games.hand_and_foot.rules.cards import ACE, CARDS, CLEAN, OPEN, PILE_SIZE, TEN, THREE, TWO, is_wild
from cardlab.games.hand_and_foot.rules.state import (
    NATURALS,
    RANK,
    TEAMS,
    Did,
    Rule,
    State,
    kind_of_set,
    seats_of,
    size_of,
    team_of,
    wilds_held,
    wilds_in,
)

CUT_POINTS = 100


def card_value(card: int, three_points: int) -> int:
    if card == THREE:
        return three_points
    if is_wild(card):
        return 50
    if card == ACE:
        return 20
    return 10 if card >= TEN else 5


@hot
def points_needed(state: State, team: int) -> int:
    """What a team's opening must total. Scores change only between rounds."""
    if state.core.scores[team] >= state.options.high_opening_from:
        return state.options.high_opening
    return state.options.opening


@hot
def set_points(state: State, team: int, slot: int) -> int:
    naturals = state.sets[team, slot, NATURALS] * state.values[state.sets[team, slot, RANK]]
    return naturals + wilds_in(state, team, slot) * state.values[TWO]


@rule
def points_laid(state: State, team: int) -> int:
    """What a team's cards on the table add up to."""
    points = 0
    for slot in range(state.n_sets[team]):
        points += set_points(state, team, slot)
    return points


@hot
def book_bonus(state: State, kind: int) -> int:
    if kind == OPEN:
        return 0
    return state.options.clean_bonus if kind == CLEAN else state.options.dirty_bonus


@hot
def sign_of(kind: int) -> int:
    """A book counts plus, and an open set minus."""
    return -1 if kind == OPEN else 1


@hot
def set_score(state: State, team: int, slot: int) -> int:
    return sign_of(kind_of_set(state, team, slot)) * set_points(state, team, slot)


@rule
def table_score(state: State, team: int) -> int:
    points = 0
    for slot in range(state.n_sets[team]):
        points += set_score(state, team, slot) + book_bonus(state, kind_of_set(state, team, slot))
    return points


@rule
def hand_points(state: State, seat: int) -> int:
    points = 0
    for card in range(CARDS):
        points += state.hands[seat, card] * state.values[card]
    return points


@rule
def foot_parts(state: State, seat: int) -> tuple[int, int, int]:
    """The points, 3s and wilds of a foot that has not been picked up."""
    points = threes = wilds = 0
    if not state.in_foot[seat]:
        for at in range(PILE_SIZE):
            card = state.feet[seat, at]
            points += state.values[card]
            if card == THREE:
                threes += 1
            if is_wild(card):
                wilds += 1
    return points, threes, wilds


@rule
def count_team(state: State, team: int, out: int) -> int:
    """Count a team's round, line by line. `out` is the seat that went out, if any did."""
    core = state.core
    total = net_threes = net_wilds = 0
    for slot in range(state.n_sets[team]):
        kind, rank, points = kind_of_set(state, team, slot), state.sets[team, slot, RANK], set_score(state, team, slot)
        cards, wilds = size_of(state, team, slot), wilds_in(state, team, slot)
        counted = Did.COUNTED_SET if kind == OPEN else Did.COUNTED_BOOK
        threes = cards if rank == THREE else 0
        sign, bonus = sign_of(kind), book_bonus(state, kind)
        emit(core, counted, Rule.SCORING, NOTHING, points, team, cards, threes, wilds, rank)
        if bonus:
            emit(core, Did.COUNTED_BONUS, Rule.BONUSES, NOTHING, bonus, team, kind)
        total, net_threes, net_wilds = total + points + bonus, net_threes + sign * threes, net_wilds + sign * wilds
    for seat in seats_of(state, team):
        if state.sizes[seat]:
            points, threes, wilds = hand_points(state, seat), state.hands[seat, THREE], wilds_held(state, seat)
            emit(core, Did.COUNTED_HAND, Rule.SCORING, seat, -points, team, state.sizes[seat], threes, wilds)
            total, net_threes, net_wilds = total - points, net_threes - threes, net_wilds - wilds
        if not state.in_foot[seat]:
            points, threes, wilds = foot_parts(state, seat)
            emit(core, Did.COUNTED_FOOT, Rule.SCORING, seat, -points, team, PILE_SIZE, threes, wilds)
            total, net_threes, net_wilds = total - points, net_threes - threes, net_wilds - wilds
        if has(state.exact_cuts, seat):
            emit(core, Did.COUNTED_CUT, Rule.CUT, seat, CUT_POINTS, team)
            total += CUT_POINTS
    if out != NOTHING and team_of(out) == team and state.options.out_bonus:
        emit(core, Did.COUNTED_BONUS, Rule.BONUSES, out, state.options.out_bonus, team, NOTHING)
        total += state.options.out_bonus
    state.from_threes[team] += net_threes * state.values[THREE]
    # These two are part of the lines above, not added to them.
    emit(core, Did.COUNTED_THREES, Rule.VALUES, NOTHING, net_threes * state.values[THREE], team)
    emit(core, Did.COUNTED_WILDS, Rule.VALUES, NOTHING, net_wilds * state.values[TWO], team)
    return total


@rule
def score_round(state: State, out: int) -> None:
    core = state.core
    for team in range(TEAMS):
        opening, points = points_needed(state, team), count_team(state, team, out)
        for seat in seats_of(state, team):
            core.scores[seat] += points
        emit(
            core, Did.SCORED, Rule.SCORING, NOTHING,
            points, team, core.scores[team], core.round, opening, state.opened[team],
        )  # fmt: skip

"""What cards count, and the count at the end of a round. The score sheet is made of its events."""

from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import NOTHING, emit
from cardlab.games.hand_and_foot.rules.cards import ACE, CLEAN, DIRTY, KINDS, OPEN, PILE_SIZE, TEN, THREE, TWO, is_wild
from cardlab.games.hand_and_foot.rules.state import (
    NATURALS,
    RANK,
    Did,
    Rule,
    State,
    place_of,
    size_of,
    team_of,
    wilds_held,
    wilds_in,
)

CUT_POINTS = 100


def card_value(card: int, three_points: int) -> int:
    return three_points if card == THREE else 5 if card < TEN else 10 if card < ACE else 20 if card == ACE else 50


@hot
def needed(state: State, team: int) -> int:
    """What a team's opening must total. Scores change only between rounds."""
    return int(
        state.options.high_opening
        if state.core.scores[team] >= state.options.high_opening_from
        else state.options.opening
    )


@hot
def set_points(state: State, team: int, slot: int) -> int:
    naturals = state.sets[team, slot, NATURALS] * state.values[state.sets[team, slot, RANK]]
    return int(naturals + wilds_in(state, team, slot) * state.values[TWO])


@rule
def laid(state: State, team: int) -> int:
    """What a team's cards on the table add up to."""
    points = 0
    for slot in range(state.n_sets[team]):
        points += set_points(state, team, slot)
    return points


@hot
def book_bonus(state: State, place: int) -> int:
    return int(state.options.clean_bonus * (place == CLEAN) + state.options.dirty_bonus * (place == DIRTY))


@hot
def set_score(state: State, team: int, slot: int) -> int:
    """A book counts plus, and an open set minus."""
    return set_points(state, team, slot) * (-1 if place_of(state, team, slot) == OPEN else 1)


@rule
def table_score(state: State, team: int) -> int:
    points = 0
    for slot in range(state.n_sets[team]):
        points += set_score(state, team, slot) + book_bonus(state, place_of(state, team, slot))
    return points


@rule
def hand_points(state: State, seat: int) -> int:
    points = 0
    for card in range(KINDS):
        points += state.hands[seat, card] * state.values[card]
    return points


@rule
def foot_parts(state: State, seat: int) -> tuple[int, int, int]:
    """The points, 3s and wilds of a foot that has not been picked up."""
    points = threes = wilds = 0
    for at in range(0 if state.in_foot[seat] else PILE_SIZE):
        card = state.feet[seat, at]
        points, threes, wilds = points + state.values[card], threes + (card == THREE), wilds + is_wild(card)
    return int(points), int(threes), int(wilds)


@rule
def count_team(state: State, team: int, out: int) -> int:
    """Count a team's round, line by line. `out` is the seat that went out, if any did."""
    core = state.core
    total = net_threes = net_wilds = 0
    for slot in range(state.n_sets[team]):
        place, rank, points = place_of(state, team, slot), state.sets[team, slot, RANK], set_score(state, team, slot)
        cards, wilds = size_of(state, team, slot), wilds_in(state, team, slot)
        kind, sign = Did.COUNTED_SET if place == OPEN else Did.COUNTED_BOOK, -1 if place == OPEN else 1
        threes, bonus = cards * (rank == THREE), book_bonus(state, place)
        emit(core, kind, Rule.SCORING, NOTHING, points, team, cards, threes, wilds, rank)
        if bonus:
            emit(core, Did.COUNTED_BONUS, Rule.BONUSES, NOTHING, bonus, team, place)
        total, net_threes, net_wilds = total + points + bonus, net_threes + sign * threes, net_wilds + sign * wilds
    for seat in range(team, core.players, 2):
        if state.sizes[seat]:
            points, threes, wilds = hand_points(state, seat), state.hands[seat, THREE], wilds_held(state, seat)
            emit(core, Did.COUNTED_HAND, Rule.SCORING, seat, -points, team, state.sizes[seat], threes, wilds)
            total, net_threes, net_wilds = total - points, net_threes - threes, net_wilds - wilds
        if not state.in_foot[seat]:
            points, threes, wilds = foot_parts(state, seat)
            emit(core, Did.COUNTED_FOOT, Rule.SCORING, seat, -points, team, PILE_SIZE, threes, wilds)
            total, net_threes, net_wilds = total - points, net_threes - threes, net_wilds - wilds
        if state.exact_cuts >> seat & 1:
            emit(core, Did.COUNTED_CUT, Rule.CUT, seat, CUT_POINTS, team)
            total += CUT_POINTS
    if out != NOTHING and team_of(out) == team and state.options.out_bonus:
        emit(core, Did.COUNTED_BONUS, Rule.BONUSES, out, state.options.out_bonus, team, NOTHING)
        total += state.options.out_bonus
    state.from_threes[team] += net_threes * state.values[THREE]
    # These two are part of the lines above, not added to them.
    emit(core, Did.COUNTED_THREES, Rule.VALUES, NOTHING, net_threes * state.values[THREE], team)
    emit(core, Did.COUNTED_WILDS, Rule.VALUES, NOTHING, net_wilds * state.values[TWO], team)
    return int(total)


@rule
def score_round(state: State, out: int) -> None:
    core = state.core
    for team in range(2):
        opening, points = needed(state, team), count_team(state, team, out)
        for seat in range(team, core.players, 2):
            core.scores[seat] += points
        emit(
            core, Did.SCORED, Rule.SCORING, NOTHING,
            points, team, core.scores[team], core.round, opening, state.opened[team],
        )  # fmt: skip

"""What cards count, and the count at the end of a round. The score sheet is made of its events."""

from cardlab.engine.bits import has
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import NOTHING, emit
from cardlab.games.hand_and_foot.rules.cards import CARDS, CLEAN, JOKER, OPEN, RED_THREE, THREE, TWO, WILD
from cardlab.games.hand_and_foot.rules.options import OPENINGS_BY_ROUND
from cardlab.games.hand_and_foot.rules.state import (
    JOKERS,
    NATURALS,
    RANK,
    TEAMS,
    TWOS,
    Did,
    Rule,
    State,
    kind_of_set,
    seats_of,
    size_of,
    team_of,
)

CUT_POINTS = 100


@hot
def points_needed(state: State, team: int) -> int:
    """What a team's opening must total: by the round, or else by the score, which changes only between rounds."""
    by_round = state.round_openings[min(state.core.round, OPENINGS_BY_ROUND) - 1]
    if by_round != NOTHING:
        return by_round
    if state.core.scores[team] >= state.options.high_opening_from:
        return state.options.high_opening
    return state.options.opening


@hot
def wild_points(state: State, twos: int, jokers: int) -> int:
    return twos * state.values[TWO] + jokers * state.values[JOKER]


@hot
def set_points(state: State, team: int, slot: int) -> int:
    naturals = state.sets[team, slot, NATURALS] * state.values[state.sets[team, slot, RANK]]
    return naturals + wild_points(state, state.sets[team, slot, TWOS], state.sets[team, slot, JOKERS])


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
    if kind == WILD:
        return state.options.wild_bonus
    return state.options.clean_bonus if kind == CLEAN else state.options.dirty_bonus


@hot
def counts_plus(state: State, kind: int) -> bool:
    """A book always does. As printed, an open set counts minus."""
    return kind != OPEN or state.options.open_sets_count_for != 0


@hot
def sign_of(state: State, kind: int) -> int:
    return 1 if counts_plus(state, kind) else -1


@hot
def set_score(state: State, team: int, slot: int) -> int:
    return sign_of(state, kind_of_set(state, team, slot)) * set_points(state, team, slot)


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
def foot_points(state: State, seat: int) -> int:
    """The points in a foot that has not been picked up."""
    points = 0
    if not state.in_foot[seat]:
        for at in range(state.foot_cards):
            points += state.values[state.feet[seat, at]]
    return points


@rule
def unplayed(state: State, seat: int, place: int, card: int) -> int:
    """The copies of a card in a seat's hand, or in its waiting foot."""
    if place == Did.COUNTED_HAND:
        return state.hands[seat, card]
    copies = 0
    for at in range(state.foot_cards):
        copies += state.feet[seat, at] == card
    return copies


# Each of the next two emits a line of the count, and gives its points: in all, from 3s, and from wilds.


@rule
def count_set(state: State, team: int, slot: int) -> tuple[int, int, int]:
    kind, rank, points = kind_of_set(state, team, slot), state.sets[team, slot, RANK], set_score(state, team, slot)
    cards, twos, jokers = size_of(state, team, slot), state.sets[team, slot, TWOS], state.sets[team, slot, JOKERS]
    counted, threes = Did.COUNTED_SET if kind == OPEN else Did.COUNTED_BOOK, cards if rank == THREE else 0
    emit(state.core, counted, Rule.SCORING, NOTHING, points, team, cards, threes, twos + jokers, rank, jokers)
    bonus = book_bonus(state, kind)
    if bonus:
        emit(state.core, Did.COUNTED_BONUS, Rule.BONUSES, NOTHING, bonus, team, kind)
    return points + bonus, points if threes else 0, sign_of(state, kind) * wild_points(state, twos, jokers)


@rule
def count_unplayed(state: State, seat: int, place: int) -> tuple[int, int, int]:
    """`place` is COUNTED_HAND or COUNTED_FOOT."""
    if place == Did.COUNTED_HAND:
        cards, points = state.sizes[seat], hand_points(state, seat)
    else:
        cards, points = 0 if state.in_foot[seat] else state.foot_cards, foot_points(state, seat)
    if not cards:
        return 0, 0, 0
    red, black = unplayed(state, seat, place, RED_THREE), unplayed(state, seat, place, THREE)
    twos, jokers = unplayed(state, seat, place, TWO), unplayed(state, seat, place, JOKER)
    emit(state.core, place, Rule.SCORING, seat, -points, team_of(seat), cards, red + black, twos + jokers, red, jokers)
    return -points, -red * state.values[RED_THREE] - black * state.values[THREE], -wild_points(state, twos, jokers)


@rule
def count_team(state: State, team: int, out: int) -> int:
    """Count a team's round, line by line. `out` is the seat that went out, if any did."""
    core = state.core
    total = from_threes = from_wilds = 0
    for slot in range(state.n_sets[team]):
        points, threes, wilds = count_set(state, team, slot)
        total, from_threes, from_wilds = total + points, from_threes + threes, from_wilds + wilds
    for seat in seats_of(state, team):
        for place in (Did.COUNTED_HAND, Did.COUNTED_FOOT):
            points, threes, wilds = count_unplayed(state, seat, place)
            total, from_threes, from_wilds = total + points, from_threes + threes, from_wilds + wilds
        if has(state.exact_cuts, seat):
            emit(core, Did.COUNTED_CUT, Rule.CUT, seat, CUT_POINTS, team)
            total += CUT_POINTS
    if out != NOTHING and team_of(out) == team and state.options.out_bonus:
        emit(core, Did.COUNTED_BONUS, Rule.BONUSES, out, state.options.out_bonus, team, NOTHING)
        total += state.options.out_bonus
    state.from_threes[team] += from_threes
    # These two are part of the lines above, not added to them.
    emit(core, Did.COUNTED_THREES, Rule.VALUES, NOTHING, from_threes, team)
    emit(core, Did.COUNTED_WILDS, Rule.VALUES, NOTHING, from_wilds, team)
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

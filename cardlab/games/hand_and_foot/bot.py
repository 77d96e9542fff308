"""How Hand and Foot's bots play, and how a position is judged."""

import math

from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import NOTHING, Outcome, best_by
from cardlab.games.hand_and_foot.rules.cards import (
    CLEAN,
    DECK_SIZE,
    DIRTY,
    DISCARD,
    NEW,
    OPEN,
    PILE_SIZE,
    RANKS,
    SMALLEST_SET,
    THREE,
    TWO,
    Move,
    is_wild,
    parts,
)
from cardlab.games.hand_and_foot.rules.legality import PICKUP, best_opening, is_opening, most_wilds, two_books
from cardlab.games.hand_and_foot.rules.scoring import foot_parts, hand_points, needed, table_score
from cardlab.games.hand_and_foot.rules.state import (
    NATURALS,
    Permission,
    State,
    has,
    has_book,
    size_of,
    team_of,
    wilds_held,
    wilds_in,
)

# A meld that the bot wants has an appeal above 0. Discards lie between that and these.
RATHER_NOT, NEVER = -1000, -2000
HELD_CARD = 15  # a guess at the cost of an unseen card, 3s aside
THREES_SHARE = 4 / DECK_SIZE


@rule
def collecting_threes(state: State, seat: int) -> bool:
    """3s are kept while those in sight, and the team's share of those to come, nearly make a book."""
    team = team_of(seat)
    if not state.options.meld_threes or has_book(state, team, THREE):
        return bool(state.options.meld_threes)
    started, seen, unseen = has(state, team, OPEN, THREE), state.hands[seat, THREE] + 0, state.n_stock // 2
    if started:
        seen += size_of(state, team, state.slots[team, OPEN, THREE])
    for partner in range(team, state.core.players, 2):
        unseen += PILE_SIZE * (not state.in_foot[partner]) + state.sizes[partner] * (partner != seat and not started)
    return bool(seen + unseen * THREES_SHARE >= state.book_size - 1)


@rule
def loose_cards(state: State, seat: int) -> int:
    """The naturals that could not be melded, even with a wild for each pair."""
    team, loose, wilds = team_of(seat), 0, wilds_held(state, seat)
    for rank in range(RANKS):
        held = state.hands[seat, rank]
        if rank == THREE:
            loose += 0 if collecting_threes(state, seat) else held
        elif 0 < held < SMALLEST_SET and not has(state, team, OPEN, rank) and not has_book(state, team, rank):
            if held == 2 and wilds:
                wilds -= 1
            else:
                loose += held
    return loose


@rule
def outlook(state: State, team: int) -> int:
    """What a team would score if the round ended now, judged from what everyone can see."""
    points = table_score(state, team)
    for seat in range(team, state.core.players, 2):
        foot = 0 if state.in_foot[seat] else PILE_SIZE * (HELD_CARD + state.values[THREE] * 4 // DECK_SIZE)
        points -= state.sizes[seat] * HELD_CARD + foot
    return points


@rule
def good_time_to_go_out(state: State, team: int) -> bool:
    """The partners are in their feet, the team is ahead on the table, and it would not lose the game."""
    core = state.core
    for seat in range(team, core.players, 2):
        if not state.in_foot[seat]:
            return False
    ours, theirs = outlook(state, team), outlook(state, 1 - team)
    their_total = core.scores[1 - team] + theirs
    last = core.round >= state.options.rounds if state.options.rounds else their_total >= state.options.target_score
    return bool(ours > max(theirs, 0) and not (last and their_total > core.scores[team] + ours))


@rule
def best_clean_hope(state: State, team: int) -> int:
    """The rank to keep wilds away from: the longest clean set, while the team has no clean book."""
    best, most = NOTHING, 0
    for rank in range(0 if state.ranks[team, CLEAN] else RANKS):
        slot = state.slots[team, OPEN, rank]
        if has(state, team, OPEN, rank) and not wilds_in(state, team, slot) and size_of(state, team, slot) > most:
            best, most = rank, size_of(state, team, slot)
    return best


@rule
def wild_appeal(state: State, seat: int, place: int, rank: int) -> float:
    """Wilds close sets. They are spent more freely to open, to reach the foot and to go out."""
    team, wilds, worth = team_of(seat), wilds_held(state, seat), float(state.values[rank]) / 10
    if place == CLEAN:
        return RATHER_NOT - 200
    emptying = (state.permission == Permission.YES or not state.in_foot[seat]) and loose_cards(state, seat) <= 1
    hurried = emptying or not state.opened[team]
    if place == NEW:
        wanted = hurried and state.hands[seat, rank] == 2 and not has_book(state, team, rank)
        return 40 + worth if wanted else RATHER_NOT
    if place == DIRTY:
        return 20 if hurried or wilds > 2 or state.n_stock < 4 * state.core.players else RATHER_NOT
    if rank == best_clean_hope(state, team):
        return RATHER_NOT - 100
    slot = state.slots[team, OPEN, rank]
    short, used = state.book_size - size_of(state, team, slot), wilds_in(state, team, slot)
    if short <= min(wilds, most_wilds(state.sets[team, slot, NATURALS]) - used):
        return float(60 - short + worth / 10)
    return 10 + min(used, 1) - short / 10 if hurried else RATHER_NOT


@rule
def meld_appeal(state: State, seat: int, move: int) -> float:
    place, rank, card = parts(move)
    team, threes = team_of(seat), collecting_threes(state, seat)
    if rank == THREE and (not threes or (place == NEW and has_book(state, team, THREE))):
        return RATHER_NOT - 300
    if not state.n_sets[team] and best_opening(state, seat, NOTHING, int(threes)) < needed(state, team):
        return RATHER_NOT
    if is_wild(card):
        return wild_appeal(state, seat, place, rank)
    if rank == THREE and place != NEW:  # first, since the last two cards of a foot must stay in the hand
        return 110 if place == OPEN else 105
    if place == NEW:  # a second set is a risk, worth taking only for a bonus
        return 95 if state.options.clean_bonus and state.n_stock > 10 * state.core.players else 80
    return 100 if place == OPEN else 90


@rule
def pile_is_clear(state: State) -> bool:
    for at in range(max(state.n_pile - PICKUP, 0), state.n_pile):  # noqa: SIM110 (Numba has no `all`)
        if state.pile[at] == THREE:
            return False
    return True


@hot
def appeal(state: State, move: int) -> float:
    seat = state.core.to_move
    team = team_of(seat)
    if move < DISCARD:
        return meld_appeal(state, seat, move)
    if move < Move.DRAW:
        card = move - DISCARD
        if card == THREE:
            return -900 if collecting_threes(state, seat) else -1
        useful = is_wild(card) * 10 + has(state, team, OPEN, card) + has_book(state, team, card)
        return float(-10 - 40 * min(state.hands[seat, card] + useful, 20) - min(state.values[card], state.values[TWO]))
    if move == Move.ASK:
        ready = two_books(state, team) and loose_cards(state, seat) <= 1 and good_time_to_go_out(state, team)
        return 5 if ready else NEVER
    if move == Move.YES:
        return 1 if not state.hands[seat, THREE] and good_time_to_go_out(state, team) else NEVER
    if move == Move.TAKE_PILE:
        return 1 if pile_is_clear(state) else NEVER
    return NEVER if is_opening(state, team) else 0


greedy = best_by(appeal)


@rule
def standing(state: State, seat: int) -> int:
    """The score, with what the round would add if it ended now."""
    core, team = state.core, team_of(seat)
    if core.outcome != Outcome.LIVE:
        return int(core.scores[seat])
    points = core.scores[seat] + table_score(state, team)
    for partner in range(team, core.players, 2):
        points -= hand_points(state, partner) + foot_parts(state, partner)[0]
    return int(points)


@rule
def value(state: State, seat: int) -> float:
    """The chance of winning at the start of a round: the lead, against the luck still to come.

    A round's gain, and the spread of the gap that it makes, are fitted to games between greedy bots.
    """
    core, team, scale = state.core, team_of(seat), state.core.players / 4
    threes, bonuses = (
        state.values[THREE] * state.options.meld_threes,
        state.options.clean_bonus + state.options.dirty_bonus,
    )
    gain = scale * (300 + 2 * threes + 2.2 * bonuses)
    variance = scale * 1.3 * (1200**2 + (8.2 * threes) ** 2 + (1.8 * bonuses) ** 2)
    to_go = max(state.options.target_score - max(core.scores[0], core.scores[1]), 0)
    rounds = (
        state.options.rounds - core.round + 1
        if state.options.rounds
        else 0.5 + to_go / (gain + math.sqrt(variance) / 4)
    )
    lead = (core.scores[team] - core.scores[1 - team]) / math.sqrt(variance * max(rounds, 1))
    return 0.5 + 0.5 * math.tanh(0.85 * lead)  # close to the normal curve

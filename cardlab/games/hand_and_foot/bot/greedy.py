"""How Hand and Foot's bots play, and how a position is judged."""

import math

from cardlab.engine.bits import members
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import NOTHING, Outcome, best_by
from cardlab.games.hand_and_foot.rules.cards import (
    CLEAN,
    DECK_SIZE,
    DIRTY,
    FOUR,
    NEW,
    OPEN,
    PAIR,
    PICKUP,
    RANKS,
    RED_THREE,
    SMALLEST_SET,
    THREE,
    TWO,
    Move,
    discarded,
    is_discard,
    is_meld,
    is_wild,
    parts_of,
)
from cardlab.games.hand_and_foot.rules.legality import (
    KEPT,
    best_opening,
    books_missing,
    has_the_books,
    is_opening,
    most_wilds,
)
from cardlab.games.hand_and_foot.rules.scoring import foot_points, hand_points, points_needed, table_score
from cardlab.games.hand_and_foot.rules.state import (
    NATURALS,
    TEAMS,
    Permission,
    State,
    has_any_set,
    has_book,
    has_partners,
    has_set,
    other_team,
    seats_of,
    size_of,
    team_of,
    wilds_held,
    wilds_in,
)

# A meld that the bot wants has an appeal above 0. Discards lie between that and these.
RATHER_NOT, NEVER = -1000, -2000
HELD_CARD = 15  # a guess at the cost of an unseen card, 3s aside


@hot
def cards_in_play(state: State) -> int:
    return (state.core.players + state.options.extra_decks) * DECK_SIZE


@hot
def threes_per_card(state: State) -> int:
    """What the 3s add to the cost of an unseen card."""
    points = state.copies[RED_THREE] * state.values[RED_THREE] + state.copies[THREE] * state.values[THREE]
    return points // cards_in_play(state)


@hot
def feared_three(state: State) -> int:
    """The red 3, where there is one."""
    return RED_THREE if state.copies[RED_THREE] else THREE


@hot
def threes_in_prospect(state: State, seat: int) -> float:
    """The 3s in sight for a team's first book of them, and its share of those to come."""
    team = team_of(seat)
    started, seen, unseen = has_set(state, team, OPEN, THREE), state.hands[seat, THREE], state.n_stock // TEAMS
    if started:
        seen += size_of(state, team, state.slots[team, OPEN, THREE])
    for partner in seats_of(state, team):
        if not state.in_foot[partner]:
            unseen += state.foot_cards
        if partner != seat and not started:
            unseen += state.sizes[partner]
    return seen + unseen * (state.copies[THREE] / cards_in_play(state))


@rule
def collecting_threes(state: State, seat: int) -> bool:
    """3s are kept while those in prospect nearly make a book."""
    if not state.options.meld_threes:
        return False
    return has_book(state, team_of(seat), THREE) or threes_in_prospect(state, seat) >= state.book_size - 1


@rule
def loose_cards(state: State, seat: int) -> int:
    """The naturals that could not be melded, even with a wild for each pair."""
    team, loose, wilds = team_of(seat), state.hands[seat, RED_THREE], wilds_held(state, seat)
    for rank in range(THREE, RANKS):
        held = state.hands[seat, rank]
        if rank == THREE:
            if not collecting_threes(state, seat):
                loose += held
        elif 0 < held < SMALLEST_SET and not has_any_set(state, team, rank):
            if held == PAIR and wilds:
                wilds -= 1
            else:
                loose += held
    return loose


@rule
def outlook(state: State, team: int) -> int:
    """What a team would score if the round ended now, judged from what everyone can see."""
    points = table_score(state, team)
    for seat in seats_of(state, team):
        points -= state.sizes[seat] * HELD_CARD
        if not state.in_foot[seat]:
            points -= state.foot_cards * (HELD_CARD + threes_per_card(state))
    return points


@rule
def would_lose_with(state: State, our_total: int, their_total: int) -> bool:
    """Whether a round that ends on these totals ends the game, and in the other team's favour."""
    if their_total <= our_total:
        return False
    if state.options.rounds:
        return state.core.round >= state.options.rounds
    return their_total >= state.options.target_score


@rule
def good_time_to_go_out(state: State, team: int) -> bool:
    """The partners are in their feet, the team is ahead on the table, and it would not lose the game."""
    for seat in seats_of(state, team):
        if not state.in_foot[seat]:
            return False
    scores, others = state.core.scores, other_team(team)
    ours, theirs = outlook(state, team), outlook(state, others)
    return ours > max(theirs, 0) and not would_lose_with(state, scores[team] + ours, scores[others] + theirs)


@rule
def is_a_clean_hope(state: State, team: int, rank: int) -> bool:
    """Whether to keep wilds off an open set: it is among the longest clean ones, and clean books are missing."""
    slot, longer = state.slots[team, OPEN, rank], 0
    if wilds_in(state, team, slot) or books_missing(state, team, CLEAN) <= 0:
        return False
    for other in members(state.ranks[team, OPEN]):
        its = state.slots[team, OPEN, other]
        lead = size_of(state, team, its) - size_of(state, team, slot)
        if not wilds_in(state, team, its) and (lead > 0 or (lead == 0 and other < rank)):
            longer += 1
    return longer < books_missing(state, team, CLEAN)


@rule
def ready_to_go_out(state: State, seat: int) -> bool:
    team = team_of(seat)
    return has_the_books(state, team) and loose_cards(state, seat) <= 1 and good_time_to_go_out(state, team)


@hot
def is_going_out(state: State, seat: int) -> bool:
    return state.permission == Permission.YES if has_partners(state) else ready_to_go_out(state, seat)


@rule
def wild_set_appeal(state: State, seat: int, kind: int) -> float:
    """A set of wilds is begun only for a bonus, and with most of its cards in the hand."""
    if kind == NEW:
        return 70 if state.options.wild_bonus and wilds_held(state, seat) >= state.book_size - 2 else RATHER_NOT - 50
    return 70 if kind == OPEN else 15


@rule
def wild_appeal(state: State, seat: int, kind: int, rank: int) -> float:
    """Wilds close sets. They are spent more freely to open, to reach the foot and to go out."""
    team, wilds, worth = team_of(seat), wilds_held(state, seat), state.values[rank] / 10
    if is_wild(rank):
        return wild_set_appeal(state, seat, kind)
    if kind == CLEAN:
        return RATHER_NOT - 200
    emptying = (not state.in_foot[seat] or is_going_out(state, seat)) and loose_cards(state, seat) <= 1
    hurried = emptying or not state.opened[team]
    if kind == NEW:
        wanted = hurried and state.hands[seat, rank] == PAIR and not has_book(state, team, rank)
        return 40 + worth if wanted else RATHER_NOT
    if kind == DIRTY:
        return 20 if hurried or wilds > 2 or state.n_stock < 4 * state.core.players else RATHER_NOT
    if is_a_clean_hope(state, team, rank):
        return RATHER_NOT - 100
    slot = state.slots[team, OPEN, rank]
    short, used = state.book_size - size_of(state, team, slot), wilds_in(state, team, slot)
    if short <= min(wilds, most_wilds(state.sets[team, slot, NATURALS]) - used):
        return 60 - short + worth / 10
    return 10 + min(used, 1) - short / 10 if hurried else RATHER_NOT


@rule
def meld_appeal(state: State, seat: int, move: int) -> float:
    kind, rank, card = parts_of(move)
    team = team_of(seat)
    if rank == THREE and (not collecting_threes(state, seat) or (kind == NEW and has_book(state, team, THREE))):
        return RATHER_NOT - 300
    if not state.n_sets[team]:
        lowest_rank = THREE if collecting_threes(state, seat) else FOUR
        if best_opening(state, seat, lowest_rank) < points_needed(state, team):
            return RATHER_NOT
    if not has_partners(state) and state.in_foot[seat]:  # with a partner, asking is what holds a player back
        left = state.sizes[seat] - (SMALLEST_SET if kind == NEW else 1)
        if left < KEPT and not good_time_to_go_out(state, team):
            return RATHER_NOT
    if is_wild(card):
        return wild_appeal(state, seat, kind, rank)
    if rank == THREE and kind != NEW:  # first, since the last two cards of a foot must stay in the hand
        return 110 if kind == OPEN else 105
    if kind == NEW:  # a second set is a risk, worth taking only for a bonus
        return 95 if state.options.clean_bonus and state.n_stock > 10 * state.core.players else 80
    return 100 if kind == OPEN else 90


@hot
def discard_appeal(state: State, seat: int, card: int) -> float:
    """A 3 goes first, unless they are being collected; then the card with the least use; then the cheapest."""
    if card == RED_THREE:
        return -0.5
    if card == THREE:
        return -900 if collecting_threes(state, seat) else -1
    team, uses = team_of(seat), state.hands[seat, card]
    if is_wild(card):
        uses += 10
    if has_set(state, team, OPEN, card):
        uses += 1
    if has_book(state, team, card):
        uses += 1
    return -10 - 40 * min(uses, 20) - min(state.values[card], state.values[TWO])


@rule
def pile_is_clear(state: State) -> bool:
    for at in range(max(state.n_pile - PICKUP, 0), state.n_pile):  # noqa: SIM110 (Numba has no `all`)
        if state.pile[at] == feared_three(state):
            return False
    return True


@hot
def appeal(state: State, move: int) -> float:
    seat = state.core.to_move
    team = team_of(seat)
    if is_meld(move):
        return meld_appeal(state, seat, move)
    if is_discard(move):
        return discard_appeal(state, seat, discarded(move))
    if move == Move.ASK:
        return 5 if ready_to_go_out(state, seat) else NEVER
    if move == Move.YES:
        return 1 if not state.hands[seat, feared_three(state)] and good_time_to_go_out(state, team) else NEVER
    if move == Move.TAKE_PILE:
        return 1 if pile_is_clear(state) else NEVER
    return NEVER if is_opening(state, team) or move == Move.TAKE_PILE_FOR_A_NEW_SET else 0


greedy = best_by(appeal)


@rule
def standing(state: State, seat: int) -> int:
    """The score, with what the round would add if it ended now."""
    core, team = state.core, team_of(seat)
    if core.outcome != Outcome.LIVE:
        return core.scores[seat]
    points = core.scores[seat] + table_score(state, team)
    for partner in seats_of(state, team):
        points -= hand_points(state, partner) + foot_points(state, partner)
    return points


@rule
def rounds_left(state: State, leaders_gain: float) -> float:
    """The rounds still to play, this one included, if the leaders gain this much in each."""
    core = state.core
    if state.options.rounds:
        return state.options.rounds - core.round + 1
    to_go = max(state.options.target_score - max(core.scores[0], core.scores[1]), 0)
    return 0.5 + to_go / leaders_gain


@rule
def value(state: State, seat: int) -> float:
    """The chance of winning at the start of a round: the lead, against the luck still to come.

    A round's gain, and the spread of the gap that it makes, are fitted to games between greedy bots.
    """
    core, team, scale = state.core, team_of(seat), state.core.players / 4
    threes = state.values[THREE] if state.options.meld_threes else 0
    bonuses = state.options.clean_bonus + state.options.dirty_bonus
    gain = scale * (300 + 2 * threes + 2.2 * bonuses)
    variance = scale * 1.3 * (1200**2 + (8.2 * threes) ** 2 + (1.8 * bonuses) ** 2)
    rounds = rounds_left(state, gain + math.sqrt(variance) / 4)
    lead = (core.scores[team] - core.scores[other_team(team)]) / math.sqrt(variance * max(rounds, 1))
    return 0.5 + 0.5 * math.tanh(0.85 * lead)  # close to the normal curve


@rule
def card_in(state: State, move: int) -> int:
    """The card that a move melds. A discard is no use of a card."""
    return parts_of(move)[2] if is_meld(move) else NOTHING

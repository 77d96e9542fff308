"""How Hand and Foot's bots play: the greedy bot, who is ahead, and what a trained bot sees in a move."""

import math

from cardlab.engine.bits import members
from cardlab.engine.chance import below
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import NOTHING, Features, Outcome, best_by, note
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
    is_pickup,
    is_three,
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
from cardlab.games.hand_and_foot.rules.state import (
    NATURALS,
    TEAMS,
    Permission,
    State,
    foot_points,
    hand_points,
    has_any_set,
    has_book,
    has_partners,
    has_set,
    other_team,
    points_needed,
    seats_of,
    size_of,
    table_score,
    team_of,
    wilds_held,
    wilds_in,
)

# The random bot


@hot
def any_move(state: State) -> int:
    """Taking the pile counts as one move, made the plain way, so that a book does not make it likelier than a draw."""
    core = state.core
    two_ways = core.legal[core.n_legal - 1] == Move.TAKE_PILE_FOR_A_NEW_SET
    return core.legal[below(core.dice, core.n_legal - two_ways)]


# The greedy bot, and how a position is judged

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
        other_slot = state.slots[team, OPEN, other]
        lead = size_of(state, team, other_slot) - size_of(state, team, slot)
        if not wilds_in(state, team, other_slot) and (lead > 0 or (lead == 0 and other < rank)):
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


# What a trained bot sees in a move: its own hand, the table, the pile, and the sizes of the rest.
#
# A discard ends the turn, so a meld is made only if it appeals more than the best discard does.
# Features that the printed game never meets keep their starting weights in the shipped expert.

# Amounts are scaled by these points: a printed 3 or a usual bonus, a wild, and a clear lead in a round.
HIGH_POINTS, WILD_POINTS, CLEAR_LEAD = 500, 50, 1000


class Feature(Features):
    TAKES_THE_PILE = 1.5, "takes the pile, and lays three cards at once"
    TAKES_A_DEAR_THREE = -3, "picks up a costly 3 with the pile"
    TAKES_THE_PILE_LATE = -1.5, "fills your hand when the round may soon end"
    TAKES_BACK = -60, "takes back cards that could open"

    LAYS_A_NATURAL = 12, "gets a natural card out of your hand"
    STARTS_A_SET = -1.5, "starts a set"
    STARTS_A_SECOND_SET = -2, "starts a second set of a rank, when the book could take the cards"
    PLAYS_FOR_ANOTHER_BONUS = 6, "starts a second set that has time to earn a bonus"
    ADDS_TO_A_BOOK = -1, "adds to a book that is already closed"
    CLOSES_A_BOOK = 1, "closes a book"

    STARTS_THE_THREES = 1, "puts 3s on the table, where they cost dearly until they are a book"
    THREES_LOOK_GOOD = 3, "lays 3s when a book of them is likely"
    THREES_OPEN = 0, "opens with 3s"
    THREES_UNDER_THREAT = 0, "starts the 3s when the other team may soon go out"
    ADDS_A_THREE = 15, "adds to your team's 3s"
    FORCES_THE_THREES = -60, "begins an opening that only your 3s could finish"
    SPLITS_THE_THREES = -60, "starts a second set of 3s, when the book could take them"

    SPENDS_A_WILD = -1.5, "uses up a wild"
    SPENDS_A_SPARE_WILD = 0.5, "uses a wild when you have plenty"
    SPENDS_A_WILD_LATE = 1, "lays a wild before the round can end with it in your hand"
    SPENDS_A_WILD_ALONE = 1.5, "uses a wild when there is no partner to add to your sets"
    WILD_OPENS = 4, "uses a wild to open"
    WILD_REACHES_THE_FOOT = 4, "uses a wild to reach your foot"
    WILD_GOES_OUT = 6, "uses a wild to go out"
    WILD_MAKES_A_PAIR_A_SET = 0.5, "makes a set of a pair and a wild"
    WILD_CLEARS_A_PAIR = 4, "clears a pair from your hand with a wild, when every card has to be laid"
    WILD_IS_NOT_NEEDED = -6, "spends a wild on cards that could be laid without one"
    WILDS_CAN_CLOSE = 4, "puts a wild on a set that your wilds can close"
    WILD_ON_A_LONG_SET = 0.5, "puts a wild on a set that is nearly a book"
    WILD_FOR_A_NEEDED_BOOK = 0.3, "works towards a dirty book that you need to go out"
    WILD_ON_A_DIRTY_BOOK = 0, "puts a wild on a book that is already closed"
    DIRTIES_A_SET = -0.2, "puts the first wild on a set"
    DIRTIES_A_HOPE = -7, "spoils your best hope of a clean book"
    DIRTIES_A_SPARE_BOOK = -2, "makes a clean book dirty, when you have another"
    DIRTIES_A_NEEDED_BOOK = -60, "spoils a clean book that you need to go out"
    GIVES_UP_A_CLEAN_BONUS = -2, "gives up the higher bonus for a clean book"
    BUILDS_A_BOOK_OF_WILDS = 5, "works towards a book of wilds that is within reach"

    ENDS_THE_TURN = 1, "gets rid of a card, and ends your turn"
    DISCARDS_A_DEAR_THREE = 1, "gets rid of a costly 3"
    DISCARDS_A_DEAD_CARD = 0.6, "gets rid of a card that can never be melded"
    DISCARDS_A_USEFUL_THREE = -3, "throws away a 3 when a book of them is likely"
    DISCARDS_A_THREE_IN_TIME = 0, "gets rid of a 3 when the round may soon end"
    DISCARDS_A_WILD = -4, "throws away a wild"
    DISCARDS_A_HIGH_CARD = -0.3, "throws away a high card"
    DISCARDS_A_CARD_THAT_FITS = -0.7, "throws away a card that fits one of your sets"
    BREAKS_A_PAIR = -0.6, "breaks up a pair"
    BREAKS_A_SET = -1.2, "breaks up three or more of a rank"
    DISCARDS_THEIR_RANK = 0, "throws away a rank of which the other team has laid many"

    ASKS = 1.5, "asks to go out"
    ASKS_IN_VAIN = -60, "asks to go out when you cannot"
    AGREES = 0, "lets your partner go out"
    GOES_OUT_ALONE = -6, "goes out, with no partner to ask"
    ENDS_AHEAD = 2, "ends the round while you are ahead on the table"
    ENDS_WITH_A_MINUS = -1, "ends the round with a minus score"
    ENDS_WHILE_LEADING = 0, "ends the round while you lead the game"
    ENDS_EARLY = 0, "ends the round with much of the stock left"
    ENDS_BEFORE_OUR_FOOT = -1.5, "ends the round before your team has picked up every foot"
    ENDS_BEFORE_THEIR_FOOT = 0, "catches the other team with a foot unplayed"
    ENDS_ON_OUR_OPEN_THREES = -1, "ends the round before your 3s can close"
    ENDS_ON_THEIR_OPEN_THREES = 1, "catches the other team with its 3s still open"
    ENDS_WHILE_THREES_PAY = 0, "ends the round while new 3s would pay you and not them"
    ENDS_BEFORE_BONUSES = -1, "ends the round while you are nearer to more bonuses than they are"
    WINS_THE_GAME = 4, "ends the game while you are ahead, and not while you are behind"


@hot
def stock_left(state: State) -> float:
    """From 1 at the deal to 0."""
    dealt = state.core.players * (state.options.hand_size + state.foot_cards)
    return state.n_stock / (cards_in_play(state) - dealt)


@rule
def threat(state: State, team: int) -> float:
    """How near the round is to an end that a team does not choose, from 0 to 1."""
    others = other_team(team)
    nearness = max(1 - 4 * stock_left(state), 0.0)
    if has_the_books(state, others):
        for seat in seats_of(state, others):
            nearness = max(nearness, 4 / max(state.sizes[seat], 4) if state.in_foot[seat] else 0.2)
    return nearness


@hot
def costliness(state: State, card: int) -> float:
    return min(state.values[card] / HIGH_POINTS, 1.0)


@hot
def open_size(state: State, team: int, rank: int) -> int:
    return size_of(state, team, state.slots[team, OPEN, rank]) if has_set(state, team, OPEN, rank) else 0


# The pile


@rule
def note_second_set(state: State) -> None:
    note(state, Feature.STARTS_A_SECOND_SET)
    if state.options.clean_bonus:
        note(state, Feature.PLAYS_FOR_ANOTHER_BONUS, min(2 * stock_left(state), 1.0))


@rule
def note_pickup(state: State, seat: int, move: int) -> None:
    taken = min(state.n_pile, PICKUP)
    note(state, Feature.TAKES_THE_PILE)
    for at in range(state.n_pile - taken, state.n_pile):
        if is_three(state.pile[at]):
            note(state, Feature.TAKES_A_DEAR_THREE, costliness(state, state.pile[at]))
    note(state, Feature.TAKES_THE_PILE_LATE, threat(state, team_of(seat)) * taken / PICKUP)
    if move == Move.TAKE_PILE_FOR_A_NEW_SET:
        note_second_set(state)


# 3s and other naturals


@rule
def hope_for_threes(state: State, seat: int) -> float:
    """How likely the team is to have a book of 3s, from 0 to 1."""
    if has_book(state, team_of(seat), THREE):
        return 1.0
    return min(max(0.5 + (threes_in_prospect(state, seat) - (state.book_size - 1)) / 4, 0.0), 1.0)


@rule
def note_starting_threes(state: State, seat: int) -> None:
    team = team_of(seat)
    note(state, Feature.STARTS_THE_THREES)
    note(state, Feature.THREES_LOOK_GOOD, 2 * hope_for_threes(state, seat) - 1)
    if state.hands[seat, THREE] < state.book_size:
        note(state, Feature.THREES_UNDER_THREAT, threat(state, team))
    if not state.opened[team]:
        note(state, Feature.THREES_OPEN)


@rule
def note_three(state: State, seat: int, kind: int) -> None:
    if kind != NEW:
        note(state, Feature.ADDS_A_THREE)
    elif has_book(state, team_of(seat), THREE):
        note(state, Feature.SPLITS_THE_THREES)
    else:
        note_starting_threes(state, seat)


@rule
def note_natural(state: State, seat: int, kind: int, rank: int) -> None:
    team = team_of(seat)
    note(state, Feature.LAYS_A_NATURAL)
    if kind == NEW:
        note(state, Feature.STARTS_A_SET)
        if has_book(state, team, rank):
            note_second_set(state)
    elif kind != OPEN:
        note(state, Feature.ADDS_TO_A_BOOK)
    elif open_size(state, team, rank) + 1 == state.book_size:
        note(state, Feature.CLOSES_A_BOOK)


# Wilds


@hot
def clean_premium(state: State) -> float:
    return max(state.options.clean_bonus - state.options.dirty_bonus, 0) / HIGH_POINTS


@rule
def note_wild_on_open_set(state: State, seat: int, rank: int) -> None:
    team = team_of(seat)
    slot = state.slots[team, OPEN, rank]
    size, used = size_of(state, team, slot), wilds_in(state, team, slot)
    note(state, Feature.WILD_ON_A_LONG_SET, size / (state.book_size - 1))
    if state.book_size - size <= min(wilds_held(state, seat), most_wilds(state.sets[team, slot, NATURALS]) - used):
        note(state, Feature.WILDS_CAN_CLOSE)
    if size + 1 == state.book_size:
        note(state, Feature.CLOSES_A_BOOK)
    if books_missing(state, team, DIRTY) > 0:
        note(state, Feature.WILD_FOR_A_NEEDED_BOOK)
    if not used:
        note(state, Feature.DIRTIES_A_SET)
        note(state, Feature.GIVES_UP_A_CLEAN_BONUS, clean_premium(state) * (1 - threat(state, team)))
        if is_a_clean_hope(state, team, rank):
            note(state, Feature.DIRTIES_A_HOPE)


@rule
def note_wild(state: State, seat: int, kind: int, rank: int) -> None:
    team, wilds = team_of(seat), wilds_held(state, seat)
    note(state, Feature.SPENDS_A_WILD)
    note(state, Feature.SPENDS_A_SPARE_WILD, min(wilds - 1, 4) / 2)
    note(state, Feature.SPENDS_A_WILD_LATE, threat(state, team))
    if not has_partners(state):
        note(state, Feature.SPENDS_A_WILD_ALONE)
    hurried = True
    if not state.opened[team]:
        note(state, Feature.WILD_OPENS)
    elif not state.in_foot[seat] and loose_cards(state, seat) <= 1:
        note(state, Feature.WILD_REACHES_THE_FOOT)
    elif state.in_foot[seat] and is_going_out(state, seat):
        note(state, Feature.WILD_GOES_OUT)
    else:
        hurried = False
    if is_wild(rank):
        within_reach = kind != NEW or (state.options.wild_bonus > 0 and wilds >= state.book_size - 2)
        note(state, Feature.BUILDS_A_BOOK_OF_WILDS if within_reach else Feature.WILD_IS_NOT_NEEDED)
    elif kind == NEW:
        if state.hands[seat, rank] != PAIR or has_book(state, team, rank):
            note(state, Feature.WILD_IS_NOT_NEEDED)
        else:
            note(state, Feature.WILD_CLEARS_A_PAIR if hurried else Feature.WILD_MAKES_A_PAIR_A_SET)
    elif kind == OPEN:
        note_wild_on_open_set(state, seat, rank)
    elif kind == DIRTY:
        note(state, Feature.WILD_ON_A_DIRTY_BOOK)
    elif books_missing(state, team, CLEAN) >= 0:
        note(state, Feature.DIRTIES_A_NEEDED_BOOK)
    else:
        note(state, Feature.DIRTIES_A_SPARE_BOOK)
        note(state, Feature.GIVES_UP_A_CLEAN_BONUS, 4 * clean_premium(state))


# Discards


@hot
def note_discard(state: State, seat: int, card: int) -> None:
    team, held = team_of(seat), state.hands[seat, card]
    note(state, Feature.ENDS_THE_TURN)
    if is_wild(card):
        note(state, Feature.DISCARDS_A_WILD)
    elif is_three(card):
        note(state, Feature.DISCARDS_A_DEAR_THREE, costliness(state, card))
        if card == THREE and state.options.meld_threes:
            note(state, Feature.DISCARDS_A_USEFUL_THREE, hope_for_threes(state, seat))
            note(state, Feature.DISCARDS_A_THREE_IN_TIME, threat(state, team))
        else:
            note(state, Feature.DISCARDS_A_DEAD_CARD)
    else:
        note(state, Feature.DISCARDS_A_HIGH_CARD, min(state.values[card] / WILD_POINTS, 1.0))
        if held >= PAIR:
            note(state, Feature.BREAKS_A_PAIR if held == PAIR else Feature.BREAKS_A_SET)
        if has_any_set(state, team, card):
            note(state, Feature.DISCARDS_A_CARD_THAT_FITS)
        others = other_team(team)
        laid = 1.0 if has_book(state, others, card) else open_size(state, others, card) / state.book_size
        note(state, Feature.DISCARDS_THEIR_RANK, laid)


# Going out


@rule
def feet_waiting(state: State, team: int) -> float:
    """The share of a team that has not picked up its foot."""
    waiting = seats = 0
    for seat in seats_of(state, team):
        waiting, seats = waiting + (not state.in_foot[seat]), seats + 1
    return waiting / seats


@rule
def books_in_sight(state: State, team: int) -> int:
    """The open sets that are within two cards of a book."""
    near = 0
    for rank in members(state.ranks[team, OPEN]):
        near += open_size(state, team, rank) + 2 >= state.book_size
    return near


@rule
def note_ending(state: State, seat: int) -> None:
    """What it would mean for the round to end now, with this seat or its partner going out."""
    team, scores = team_of(seat), state.core.scores
    others, left = other_team(team), stock_left(state)
    ours = outlook(state, team) + state.options.out_bonus + state.sizes[state.player] * HELD_CARD
    if seat != state.player:  # it knows what its own cards would cost
        ours += state.sizes[seat] * HELD_CARD - hand_points(state, seat)
    theirs = outlook(state, others)
    note(state, Feature.ENDS_AHEAD, math.tanh((ours - theirs) / CLEAR_LEAD))
    note(state, Feature.ENDS_WITH_A_MINUS, min(max(-ours / CLEAR_LEAD, 0.0), 1.0))
    note(state, Feature.ENDS_WHILE_LEADING, math.tanh((scores[team] - scores[others]) / (4 * CLEAR_LEAD)))
    note(state, Feature.ENDS_EARLY, left)
    note(state, Feature.ENDS_BEFORE_OUR_FOOT, 2 * feet_waiting(state, team))
    note(state, Feature.ENDS_BEFORE_THEIR_FOOT, feet_waiting(state, others))
    if state.options.meld_threes:
        note(state, Feature.ENDS_ON_OUR_OPEN_THREES, open_size(state, team, THREE) / (state.book_size - 1))
        note(state, Feature.ENDS_ON_THEIR_OPEN_THREES, open_size(state, others, THREE) / (state.book_size - 1))
        note(
            state,
            Feature.ENDS_WHILE_THREES_PAY,
            2 * left * (has_book(state, team, THREE) - has_book(state, others, THREE)),
        )
    nearer = books_in_sight(state, team) - books_in_sight(state, others)
    note(state, Feature.ENDS_BEFORE_BONUSES, nearer * min(state.options.dirty_bonus / HIGH_POINTS, 1.0))
    ours, theirs = scores[team] + ours, scores[others] + theirs
    note(state, Feature.WINS_THE_GAME, would_lose_with(state, theirs, ours) - would_lose_with(state, ours, theirs))


@rule
def note_meld(state: State, seat: int, move: int) -> None:
    kind, rank, card = parts_of(move)
    team = team_of(seat)
    if is_wild(card):
        note_wild(state, seat, kind, rank)
    elif rank == THREE:
        note_three(state, seat, kind)
    else:
        note_natural(state, seat, kind, rank)
    if not state.n_sets[team] and rank != THREE and best_opening(state, seat, FOUR) < points_needed(state, team):
        note(state, Feature.FORCES_THE_THREES)
    left = state.sizes[seat] - (SMALLEST_SET if kind == NEW else 1)
    if not has_partners(state) and state.in_foot[seat] and left < KEPT:
        note(state, Feature.GOES_OUT_ALONE)
        note_ending(state, seat)


@hot
def features(state: State, move: int) -> None:
    seat = state.core.to_move
    if is_meld(move):
        note_meld(state, seat, move)
    elif is_discard(move):
        note_discard(state, seat, discarded(move))
    elif is_pickup(move):
        note_pickup(state, seat, move)
    elif move == Move.TAKE_BACK:
        note(state, Feature.TAKES_BACK)
    elif move == Move.YES:
        note(state, Feature.AGREES)
        note_ending(state, seat)
    elif move == Move.ASK:
        if has_the_books(state, team_of(seat)) and loose_cards(state, seat) <= 1:
            note(state, Feature.ASKS)
            note_ending(state, seat)
        else:
            note(state, Feature.ASKS_IN_VAIN)

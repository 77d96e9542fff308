"""What a trained bot sees in a move of Hand and Foot: its own hand, the table, the pile, and the sizes of the rest.

A discard ends the turn, so a meld is made only if it appeals more than the best discard does.
Features that the printed game never meets keep their starting weights in the shipped expert.
"""

import math

from cardlab.engine.bits import members
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.features import Features, note
from cardlab.games.hand_and_foot.bot.greedy import (
    HELD_CARD,
    cards_in_play,
    is_a_clean_hope,
    is_going_out,
    loose_cards,
    outlook,
    threes_in_prospect,
    would_lose_with,
)
from cardlab.games.hand_and_foot.rules.cards import (
    CLEAN,
    DIRTY,
    FOUR,
    NEW,
    OPEN,
    PAIR,
    PICKUP,
    SMALLEST_SET,
    THREE,
    Move,
    discarded,
    is_discard,
    is_meld,
    is_pickup,
    is_three,
    is_wild,
    parts_of,
)
from cardlab.games.hand_and_foot.rules.legality import KEPT, best_opening, books_missing, has_the_books, most_wilds
from cardlab.games.hand_and_foot.rules.scoring import hand_points, points_needed
from cardlab.games.hand_and_foot.rules.state import (
    NATURALS,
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

# Amounts are scaled by these points: a printed 3 or a usual bonus, a wild, and a clear lead in a round.
DEAR, WILD_POINTS, CLEAR_LEAD = 500, 50, 1000


class Feature(Features):
    TAKES_THE_PILE = 1.5, "takes the pile, and lays three cards at once"
    TAKES_A_DEAR_THREE = -3, "picks up a costly 3 with the pile"
    TAKES_THE_PILE_LATE = -1.5, "fills your hand when the round may soon end"
    TAKES_BACK = -60, "takes back cards that could open"

    LAYS_A_NATURAL = 12, "gets a natural card out of your hand"
    STARTS_A_SET = -1.5, "starts a set"
    STARTS_A_SECOND_SET = -2, "starts a second set of a rank, when the book could take the cards"
    PLAYS_FOR_ANOTHER_BONUS = 6, "starts a second set that has time to earn a bonus"
    ADDS_TO_A_BOOK = -1, "adds to a book, where the card is sure to count for you"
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
    WILD_ON_A_DIRTY_BOOK = 0, "puts a wild on a dirty book, where it is sure to count for you"
    DIRTIES_A_SET = -0.2, "puts the first wild on a set"
    DIRTIES_A_HOPE = -7, "spoils your best hope of a clean book"
    DIRTIES_A_SPARE_BOOK = -2, "makes a clean book dirty, when you have another"
    DIRTIES_A_NEEDED_BOOK = -60, "spoils a clean book that you need to go out"
    GIVES_UP_A_CLEAN_BONUS = -2, "gives up the higher bonus for a clean book"
    BUILDS_A_BOOK_OF_WILDS = 5, "works towards a book of wilds that is within reach"

    ENDS_THE_TURN = 1, "ends your turn"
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
def dearness(state: State, card: int) -> float:
    return min(state.values[card] / DEAR, 1.0)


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
            note(state, Feature.TAKES_A_DEAR_THREE, dearness(state, state.pile[at]))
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
    return max(state.options.clean_bonus - state.options.dirty_bonus, 0) / DEAR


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
        note(state, Feature.DISCARDS_A_DEAR_THREE, dearness(state, card))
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
    note(state, Feature.ENDS_BEFORE_BONUSES, nearer * min(state.options.dirty_bonus / DEAR, 1.0))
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

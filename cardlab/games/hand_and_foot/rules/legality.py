"""What may be played. Each check returns the rule that forbids, or Rule.NONE.

A turn is made of small steps, and a step is legal only if the turn can still be finished after it.
Only two stretches of a turn need looking ahead: the opening, and the last cards of the foot.
"""

from cardlab.engine.bits import all_below, members, without
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import NOTHING, offer, offer_if
from cardlab.games.hand_and_foot.rules.cards import (
    ACE,
    CARDS,
    CLEAN,
    DIRTY,
    FOUR,
    JOKER,
    MIXED,
    NEW,
    OPEN,
    PAIR,
    PICKUP,
    RANKS,
    RED_THREE,
    SMALLEST_SET,
    THREE,
    TOO_FEW,
    TOO_WILD,
    TWO,
    WILD,
    WILD_RANK,
    Move,
    discard,
    discarded,
    homes,
    is_answer,
    is_discard,
    is_pickup,
    is_three,
    is_wild,
    kind_and_rank,
    meld,
    parts_of,
    rank_of_set,
)
from cardlab.games.hand_and_foot.rules.state import (
    MAX_CARDS,
    NATURALS,
    Permission,
    Phase,
    Rule,
    State,
    counts_plus,
    give,
    has_book,
    has_partners,
    has_set,
    kind_of_set,
    points_laid,
    points_needed,
    put,
    ranks_held,
    slot_for,
    take,
    team_of,
    undo_put,
    wild_points,
    wilds_held,
    wilds_in,
)

TAKE_BACKS = 5  # in one turn, so that no turn goes on for ever
KEPT = 2  # foot cards of a player who is not going out: one to discard, and one to hold


@hot
def most_wilds(naturals: int) -> int:
    """Until it is closed, a set holds at least one more natural card than wilds."""
    return naturals - 1


@hot
def holds_cards_for(state: State, seat: int, move: int) -> bool:
    kind, rank, card = parts_of(move)
    if kind != NEW:
        return state.hands[seat, card] > 0
    if card == rank:
        return state.hands[seat, rank] >= SMALLEST_SET
    return state.hands[seat, card] > 0 and state.hands[seat, rank] >= PAIR


@hot
def forbids_set(state: State, seat: int, move: int) -> Rule:
    """Whether the player has the cards, and the set can take them."""
    kind, rank, card = parts_of(move)
    team = team_of(seat)
    if not holds_cards_for(state, seat, move):
        return Rule.TURN
    if is_three(rank):
        if rank == RED_THREE or not state.options.meld_threes:
            return Rule.THREES
        if is_wild(card):
            return Rule.WILDS
    if kind == NEW:
        return Rule.CLOSED_SETS if has_set(state, team, OPEN, rank_of_set(rank)) else Rule.NONE
    if not has_set(state, team, kind, rank):
        return Rule.PARTNERS
    if not is_wild(card) or rank == WILD_RANK:
        return Rule.NONE
    slot = state.slots[team, kind, rank]
    if kind == OPEN and wilds_in(state, team, slot) >= most_wilds(state.sets[team, slot, NATURALS]):
        return Rule.WILDS
    return Rule.NONE


# The opening


@hot
def lowest_to_meld(state: State) -> int:
    return THREE if state.options.meld_threes else FOUR


@hot
def naturals_to_lay(state: State, seat: int, wilds: int, wild_on: int, lowest_rank: int) -> tuple[int, int]:
    """The most points in naturals that can be laid with so many wilds, and how many of those wilds find a place.

    Wilds go first to the best pairs, which each need one to be a set, and then wherever there is room.
    One more is counted as lying on the rank `wild_on`, unless that is NOTHING.
    """
    team, points, room, spare = team_of(seat), 0, 0, wilds
    for rank in range(ACE, lowest_rank - 1, -1):
        naturals, used, book = state.hands[seat, rank], 1 if rank == wild_on else 0, has_book(state, team, rank)
        if has_set(state, team, OPEN, rank):
            slot = state.slots[team, OPEN, rank]
            naturals, used = naturals + state.sets[team, slot, NATURALS], used + wilds_in(state, team, slot)
        needs_a_wild = naturals == PAIR and not used and not book and rank != THREE
        if needs_a_wild and spare:
            spare, used = spare - 1, 1
        if book or naturals + used >= SMALLEST_SET:
            points += state.hands[seat, rank] * state.values[rank]
            if rank != THREE:
                closes = book or naturals + most_wilds(naturals) >= state.book_size
                room += MAX_CARDS if closes else most_wilds(naturals) - used
    return points, wilds - max(spare - room, 0)


@hot
def best_wild_points(state: State, seat: int, count: int) -> int:
    """The most points in so many of a seat's wilds."""
    if state.values[JOKER] >= state.values[TWO]:
        jokers = min(count, state.hands[seat, JOKER])
    else:
        jokers = max(count - state.hands[seat, TWO], 0)
    return wild_points(state, count - jokers, jokers)


@rule
def most_with_a_set_of_wilds(state: State, seat: int, in_the_set: int, wild_on: int, lowest_rank: int) -> int:
    """The same as `most_to_lay`, if so many wilds must go into a set of wilds. That then has room for all the rest."""
    wilds = wilds_held(state, seat)
    if wilds < in_the_set:
        return 0
    naturals, _ = naturals_to_lay(state, seat, wilds - in_the_set, wild_on, lowest_rank)
    return naturals + best_wild_points(state, seat, wilds)


@rule
def most_to_lay(state: State, seat: int, wild_on: int, lowest_rank: int) -> int:
    """The most points that a hand can put on the table, from `lowest_rank` up."""
    team = team_of(seat)
    naturals, placed = naturals_to_lay(state, seat, wilds_held(state, seat), wild_on, lowest_rank)
    most = naturals + best_wild_points(state, seat, placed)
    if not state.options.wild_books:
        return most
    started = has_set(state, team, OPEN, WILD_RANK) or has_set(state, team, WILD, WILD_RANK)
    return max(most, most_with_a_set_of_wilds(state, seat, 0 if started else SMALLEST_SET, wild_on, lowest_rank))


@hot
def best_opening(state: State, seat: int, lowest_rank: int) -> int:
    return points_laid(state, team_of(seat)) + most_to_lay(state, seat, NOTHING, lowest_rank)


@hot
def can_open(state: State, seat: int) -> bool:
    return best_opening(state, seat, lowest_to_meld(state)) >= points_needed(state, team_of(seat))


@rule
def can_open_after(state: State, seat: int, move: int) -> bool:
    """Whether the total is still within reach after a move that lays a wild."""
    kind, rank, card = parts_of(move)
    if is_wild(rank):
        most = most_with_a_set_of_wilds(state, seat, SMALLEST_SET if kind == NEW else 1, NOTHING, lowest_to_meld(state))
    else:
        take(state, seat, card, 1)
        most = state.values[card] + most_to_lay(state, seat, rank, lowest_to_meld(state))
        give(state, seat, card, 1)
    return points_laid(state, team_of(seat)) + most >= points_needed(state, team_of(seat))


@hot
def is_opening(state: State, team: int) -> bool:
    """Whether cards are down that do not yet make the total."""
    return state.n_sets[team] > 0 and not state.opened[team]


@hot
def may_take_back(state: State, seat: int) -> bool:
    """A hand that `redeal` imagined may be unable to open, and then there is no limit."""
    return is_opening(state, team_of(seat)) and (state.take_backs < TAKE_BACKS or not can_open(state, seat))


# The last cards of the foot


@hot
def books_missing(state: State, team: int, kind: int) -> int:
    """How many more clean or dirty books a team needs to go out. It is negative if there are some to spare."""
    needed = state.options.clean_books_needed if kind == CLEAN else state.options.dirty_books_needed
    return needed - state.counts[team, kind]


@hot
def has_the_books(state: State, team: int) -> bool:
    return books_missing(state, team, CLEAN) <= 0 and books_missing(state, team, DIRTY) <= 0


@hot
def has_permission(state: State) -> bool:
    """A player with no partner has nobody to ask."""
    return state.permission == Permission.YES or not has_partners(state)


@rule
def last_card_scores(state: State, seat: int) -> bool:
    """Whether a player's only card can go out by ending in a set where it counts plus."""
    team, card, scores = team_of(seat), 0, False
    while not state.hands[seat, card]:
        card += 1
    for rank in range(THREE, WILD_RANK + 1):
        for kind in (OPEN, CLEAN, DIRTY, WILD):
            move = meld(kind, rank, card)
            if (is_wild(card) or card == rank) and forbids_set(state, seat, move) == Rule.NONE:
                slot = slot_for(state, team, move)
                put(state, seat, move, slot)
                if counts_plus(state, kind_of_set(state, team, slot)) and has_the_books(state, team):
                    scores = True
                undo_put(state, seat, move, slot)
    return scores


@rule
def can_go_out(state: State, seat: int) -> bool:
    """With one card or none: the team has the books, or the last card will see to it."""
    return has_the_books(state, team_of(seat)) or (state.sizes[seat] == 1 and last_card_scores(state, seat))


@rule
def forbids_last_cards(state: State, seat: int, move: int) -> Rule:
    """Below two foot cards, a turn can end only by going out."""
    if not has_permission(state):
        return Rule.PERMISSION if state.permission == Permission.UNASKED else Rule.PERMISSION_BINDS
    slot = slot_for(state, team_of(seat), move)
    put(state, seat, move, slot)
    possible = can_go_out(state, seat)
    undo_put(state, seat, move, slot)
    return Rule.NONE if possible else Rule.TWO_BOOKS


@rule
def is_stranded(state: State) -> bool:
    """Whether the turn cannot be finished. No legal move leads here, but a position or a re-deal might."""
    seat = state.player
    if is_opening(state, team_of(seat)):
        return not can_open(state, seat)
    if state.phase != Phase.DRAW and state.in_foot[seat] and state.sizes[seat] == 1:
        return not (has_permission(state) and can_go_out(state, seat))
    return False


# Whole moves


@hot
def forbids_meld(state: State, seat: int, move: int) -> Rule:
    kind, _, card = parts_of(move)
    why = forbids_set(state, seat, move)
    if why != Rule.NONE:
        return why
    if not state.opened[team_of(seat)]:  # only a wild can be laid in the wrong place
        possible = can_open_after(state, seat, move) if is_wild(card) else can_open(state, seat)
        return Rule.NONE if possible else Rule.OPENING
    left = state.sizes[seat] - (SMALLEST_SET if kind == NEW else 1)
    if state.in_foot[seat] and left < KEPT:
        return forbids_last_cards(state, seat, move)
    return Rule.NONE


@hot
def forbids_discard(state: State, seat: int) -> Rule:
    """Any card may be discarded if any may."""
    if is_opening(state, team_of(seat)):
        return Rule.OPENING_COUNT
    if state.in_foot[seat] and state.sizes[seat] == 1 and last_card_scores(state, seat):
        return Rule.GOING_OUT
    return Rule.NONE


@rule
def forbids_pickup(state: State, seat: int, move: int) -> Rule:
    team = team_of(seat)
    if not (state.options.pile_pickup and state.opened[team] and state.n_pile):
        return Rule.DISCARD
    top = state.pile[state.n_pile - 1]
    if is_three(top) or is_wild(top) or state.hands[seat, top] < PAIR:
        return Rule.DISCARD
    left = state.sizes[seat] + min(state.n_pile, PICKUP) - SMALLEST_SET
    if state.in_foot[seat] and left < KEPT:
        return Rule.PERMISSION if has_partners(state) else Rule.DISCARD
    if move == Move.TAKE_PILE:
        return Rule.NONE
    # Only a book leaves a choice: an open set must take the cards, and with no set they start one anyway.
    if has_set(state, team, OPEN, top):
        return Rule.CLOSED_SETS
    return Rule.NONE if has_book(state, team, top) else Rule.DISCARD


@hot
def may_ask(state: State, seat: int) -> bool:
    return state.in_foot[seat] != 0 and state.permission == Permission.UNASKED and has_partners(state)


@rule
def forbids(state: State, move: int) -> Rule:
    seat = state.player
    if state.phase == Phase.ANSWER:
        return Rule.NONE if is_answer(move) else Rule.PERMISSION
    if is_answer(move):
        return Rule.PERMISSION
    if is_pickup(move):
        return forbids_pickup(state, seat, move) if state.phase == Phase.DRAW else Rule.DISCARD
    if state.phase == Phase.DRAW:
        return Rule.NONE if move == Move.DRAW else Rule.TURN
    if move == Move.DRAW:
        return Rule.TURN
    if move == Move.ASK:
        return Rule.NONE if may_ask(state, seat) else Rule.PERMISSION_BINDS
    if move == Move.TAKE_BACK:
        return Rule.NONE if may_take_back(state, seat) else Rule.OPENING_COUNT
    if is_discard(move):
        return forbids_discard(state, seat) if state.hands[seat, discarded(move)] else Rule.DISCARD
    kind, rank, _ = parts_of(move)
    if is_wild(rank) and not state.options.wild_books:
        return Rule.THREES
    if kind == TOO_WILD:
        return Rule.WILDS
    if kind in (TOO_FEW, MIXED):
        return Rule.SET
    return forbids_meld(state, seat, move)


@hot
def homes_for(state: State, team: int, to_start: int, to_add_to: int) -> int:
    """The new sets that a team may start, and the sets that it has to add to, among these ranks."""
    found = homes(NEW, without(to_start, state.ranks[team, OPEN]))
    for kind in (OPEN, CLEAN, DIRTY):
        found |= homes(kind, state.ranks[team, kind] & to_add_to)
    return found


@hot
def offer_meld(state: State, seat: int, move: int) -> None:
    offer_if(state.core, move, forbids_meld(state, seat, move) == Rule.NONE)


@rule
def offer_sets_of_wilds(state: State, seat: int) -> None:
    for wild in (TWO, JOKER):
        for move in (
            meld(NEW, TWO, wild),
            meld(NEW, JOKER, wild),
            meld(OPEN, WILD_RANK, wild),
            meld(WILD, WILD_RANK, wild),
        ):
            offer_meld(state, seat, move)


@hot
def offer_melds(state: State, seat: int) -> None:
    """Ask `forbids_meld` about each meld for which there are cards and a set."""
    team = team_of(seat)
    for home in members(homes_for(state, team, ranks_held(state, seat, SMALLEST_SET), ranks_held(state, seat, 1))):
        kind, rank = kind_and_rank(home)
        offer_meld(state, seat, meld(kind, rank, rank))
    for wild in (TWO, JOKER):
        if state.hands[seat, wild]:
            for home in members(homes_for(state, team, ranks_held(state, seat, PAIR), all_below(RANKS))):
                kind, rank = kind_and_rank(home)
                offer_meld(state, seat, meld(kind, rank, wild))
    if state.options.wild_books:
        offer_sets_of_wilds(state, seat)


@rule
def legal(state: State) -> None:
    core, seat = state.core, state.player
    if state.phase == Phase.DRAW:
        offer(core, Move.DRAW)
        if state.options.pile_pickup:
            for move in (Move.TAKE_PILE, Move.TAKE_PILE_FOR_A_NEW_SET):
                offer_if(core, move, forbids_pickup(state, seat, move) == Rule.NONE)
    elif state.phase == Phase.ANSWER:
        offer(core, Move.YES)
        offer(core, Move.NO)
    else:
        if state.opened[team_of(seat)] or can_open(state, seat):
            offer_melds(state, seat)
        if forbids_discard(state, seat) == Rule.NONE:
            for card in range(CARDS):
                offer_if(core, discard(card), state.hands[seat, card] > 0)
        offer_if(core, Move.ASK, may_ask(state, seat))
        offer_if(core, Move.TAKE_BACK, may_take_back(state, seat))


@rule
def banned(state: State) -> None:
    """A last card that could be melded could be discarded instead. Lifting any other ban might strand a turn."""
    if state.phase == Phase.MELD and forbids_discard(state, state.player) == Rule.GOING_OUT:
        for card in range(CARDS):
            offer_if(state.core, discard(card), state.hands[state.player, card] > 0)


@rule
def is_needed(state: State, move: int) -> bool:
    """A turn has to end with a discard, even if a house rule forbids every card in the hand."""
    return is_discard(move)

"""What may be played. Each check returns the rule that forbids, or Rule.NONE.

A turn is made of small steps, and a step is legal only if the turn can still be finished after it.
Only two stretches of a turn need looking ahead: the opening, and the last cards of the foot.
"""

from cardlab.engine.bits import lowest
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import NOTHING, offer, offer_if
from cardlab.games.hand_and_foot.rules.cards import (
    ACE,
    CLEAN,
    DIRTY,
    DISCARD,
    KINDS,
    NEW,
    OPEN,
    RANKS,
    SMALLEST_SET,
    THREE,
    TOO_WILD,
    TWO,
    Move,
    is_wild,
    meld,
    parts,
)
from cardlab.games.hand_and_foot.rules.scoring import laid, needed
from cardlab.games.hand_and_foot.rules.state import (
    MAX_CARDS,
    NATURALS,
    Permission,
    Phase,
    Rule,
    State,
    has,
    has_book,
    place_of,
    put,
    slot_for,
    team_of,
    wilds_held,
    wilds_in,
)

TAKE_BACKS = 5  # in one turn, so that no turn goes on for ever
PICKUP = 7


@hot
def most_wilds(naturals: int) -> int:
    """Until it is closed, a set holds at least one more natural card than wilds."""
    return naturals - 1


@hot
def forbids_set(state: State, seat: int, move: int) -> Rule:
    """Whether the player has the cards, and the set can take them."""
    place, rank, card = parts(move)
    team, pair = team_of(seat), 2 * (place == NEW)
    if state.hands[seat, card] < 1 + pair * (card == rank) or state.hands[seat, rank] < pair:
        return Rule.TURN
    if rank == THREE and (is_wild(card) or not state.options.meld_threes):
        return Rule.WILDS if state.options.meld_threes else Rule.THREES
    if place == NEW:
        return Rule.CLOSED_SETS if has(state, team, OPEN, rank) else Rule.NONE
    if not has(state, team, place, rank):
        return Rule.PARTNERS
    if not is_wild(card):
        return Rule.NONE
    slot = state.slots[team, place, rank]
    if place == OPEN and wilds_in(state, team, slot) >= most_wilds(state.sets[team, slot, NATURALS]):
        return Rule.WILDS
    return Rule.NONE


# The opening


@rule
def best_opening(state: State, seat: int, wild_on: int, with_threes: int) -> int:
    """The most that an opening can come to, given that a wild goes on the rank `wild_on`, if any.

    Every natural that can be laid is. Wilds all count the same, so they go first to the best pairs,
    which each need one to be a set, and then wherever there is room.
    """
    team, wilds = team_of(seat), wilds_held(state, seat)
    points, spare, room = laid(state, team), wilds - (wild_on != NOTHING), 0
    for rank in range(ACE, THREE - with_threes, -1):
        naturals, used, book = state.hands[seat, rank] + 0, int(rank == wild_on), has_book(state, team, rank)
        if has(state, team, OPEN, rank):
            slot = state.slots[team, OPEN, rank]
            naturals, used = naturals + state.sets[team, slot, NATURALS], used + wilds_in(state, team, slot)
        if naturals == 2 and spare and not used and not book and rank != THREE:
            spare, used = spare - 1, 1
        if book or naturals + used >= SMALLEST_SET:
            points += state.hands[seat, rank] * state.values[rank]
            if rank != THREE:
                closes = book or naturals + most_wilds(naturals) >= state.book_size
                room += MAX_CARDS if closes else most_wilds(naturals) - used
    return int(points + state.values[TWO] * (wilds - max(spare - room, 0)))


@hot
def can_open(state: State, seat: int, wild_on: int) -> bool:
    return best_opening(state, seat, wild_on, state.options.meld_threes) >= needed(state, team_of(seat))


@hot
def is_opening(state: State, team: int) -> bool:
    """Whether cards are down that do not yet make the total."""
    return bool(state.n_sets[team] and not state.opened[team])


@hot
def may_take_back(state: State, seat: int) -> bool:
    """A hand that `redeal` imagined may be unable to open, and then there is no limit."""
    return is_opening(state, team_of(seat)) and (state.take_backs < TAKE_BACKS or not can_open(state, seat, NOTHING))


# The last cards of the foot


@hot
def two_books(state: State, team: int) -> bool:
    return bool(state.ranks[team, CLEAN] and state.ranks[team, DIRTY])


@rule
def last_card_scores(state: State, seat: int) -> bool:
    """Whether a player's only card can go out by ending in a book, where it counts plus."""
    team, card, scores = team_of(seat), 0, False
    while not state.hands[seat, card]:
        card += 1
    for rank in range(RANKS):
        for place in range(OPEN, DIRTY + 1):
            move = meld(place, rank, card)
            if (is_wild(card) or card == rank) and forbids_set(state, seat, move) == Rule.NONE:
                slot = slot_for(state, team, move)
                put(state, seat, move, slot, 1)
                scores |= place_of(state, team, slot) != OPEN and two_books(state, team)
                put(state, seat, move, slot, -1)
    return scores


@rule
def can_go_out(state: State, seat: int) -> bool:
    """With one card or none: the team has both books, or the last card will see to it."""
    return two_books(state, team_of(seat)) or (state.sizes[seat] == 1 and last_card_scores(state, seat))


@rule
def forbids_last_cards(state: State, seat: int, move: int) -> Rule:
    """Below two foot cards, a turn can end only by going out."""
    if state.permission != Permission.YES:
        return Rule.PERMISSION if state.permission == Permission.UNASKED else Rule.PERMISSION_BINDS
    slot = slot_for(state, team_of(seat), move)
    put(state, seat, move, slot, 1)
    possible = can_go_out(state, seat)
    put(state, seat, move, slot, -1)
    return Rule.NONE if possible else Rule.TWO_BOOKS


@rule
def stranded(state: State) -> bool:
    """Whether the turn cannot be finished. No legal move leads here, but a position or a re-deal might."""
    seat = state.player
    if is_opening(state, team_of(seat)):
        return not can_open(state, seat, NOTHING)
    if state.phase != Phase.DRAW and state.in_foot[seat] and state.sizes[seat] == 1:
        return not (state.permission == Permission.YES and can_go_out(state, seat))
    return False


# Whole moves


@hot
def forbids_meld(state: State, seat: int, move: int) -> Rule:
    place, rank, card = parts(move)
    why = forbids_set(state, seat, move)
    if why != Rule.NONE:
        return why
    if not state.opened[team_of(seat)]:
        return Rule.NONE if can_open(state, seat, rank if is_wild(card) else NOTHING) else Rule.OPENING
    if state.in_foot[seat] and state.sizes[seat] - (SMALLEST_SET if place == NEW else 1) < 2:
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
def forbids_pickup(state: State, seat: int) -> Rule:
    if not (state.options.pile_pickup and state.opened[team_of(seat)] and state.n_pile):
        return Rule.DISCARD
    top = state.pile[state.n_pile - 1]
    if top == THREE or is_wild(top) or state.hands[seat, top] < 2:
        return Rule.DISCARD
    left = state.sizes[seat] + min(state.n_pile, PICKUP) - SMALLEST_SET
    return Rule.PERMISSION if state.in_foot[seat] and left < 2 else Rule.NONE


@hot
def may_ask(state: State, seat: int) -> bool:
    return bool(state.in_foot[seat] and state.permission == Permission.UNASKED)


@rule
def forbids(state: State, move: int) -> Rule:
    seat = state.player
    if (move >= Move.YES) != (state.phase == Phase.ANSWER):
        return Rule.PERMISSION
    if state.phase == Phase.ANSWER:
        return Rule.NONE
    if move == Move.TAKE_PILE:
        return forbids_pickup(state, seat) if state.phase == Phase.DRAW else Rule.DISCARD
    if (move == Move.DRAW) != (state.phase == Phase.DRAW):
        return Rule.TURN
    if move == Move.DRAW:
        return Rule.NONE
    if move == Move.ASK:
        return Rule.NONE if may_ask(state, seat) else Rule.PERMISSION_BINDS
    if move == Move.TAKE_BACK:
        return Rule.NONE if may_take_back(state, seat) else Rule.OPENING_COUNT
    if move >= DISCARD:
        return forbids_discard(state, seat) if state.hands[seat, move - DISCARD] else Rule.DISCARD
    place, rank, _ = parts(move)
    if place == TOO_WILD:
        return Rule.THREES if is_wild(rank) else Rule.WILDS
    return forbids_meld(state, seat, move) if place <= DIRTY else Rule.SET


@hot
def offer_melds(state: State, seat: int) -> None:
    """Ask `forbids_meld` about each meld for which there are cards and a set."""
    team, held, pairs, triples = team_of(seat), 0, 0, 0
    for rank in range(RANKS):
        count = state.hands[seat, rank]
        held, pairs, triples = held | (count > 0) << rank, pairs | (count > 1) << rank, triples | (count > 2) << rank
    for card in range(ACE, KINDS):  # the first stands for each rank's own card
        wild = is_wild(card)
        if wild and not state.hands[seat, card]:
            continue
        melds = (pairs if wild else triples) & ~state.ranks[team, OPEN]  # a bit for each place and rank
        for place in range(OPEN, DIRTY + 1):
            melds |= (state.ranks[team, place] & (-1 if wild else held)) << 16 * place
        while melds:
            place, rank = lowest(melds) >> 4, lowest(melds) & 15
            move = meld(place, rank, card if wild else rank)
            offer_if(state.core, move, forbids_meld(state, seat, move) == Rule.NONE)
            melds &= melds - 1


@rule
def legal(state: State) -> None:
    core, seat = state.core, state.player
    if state.phase == Phase.DRAW:
        offer(core, Move.DRAW + 0)
        offer_if(core, Move.TAKE_PILE + 0, forbids_pickup(state, seat) == Rule.NONE)
    elif state.phase == Phase.ANSWER:
        offer(core, Move.YES + 0)
        offer(core, Move.NO + 0)
    else:
        if state.opened[team_of(seat)] or can_open(state, seat, NOTHING):
            offer_melds(state, seat)
        if forbids_discard(state, seat) == Rule.NONE:
            for card in range(KINDS):
                offer_if(core, DISCARD + card, state.hands[seat, card] > 0)
        offer_if(core, Move.ASK + 0, may_ask(state, seat))
        offer_if(core, Move.TAKE_BACK + 0, may_take_back(state, seat))

"""What may be done. Each check returns the rule that forbids, or Rule.NONE."""

from cardlab.engine.bits import has, member_at
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import NOTHING, offer, offer_each, offer_if
from cardlab.games.run_the_gamut.rules.cards import (
    ALLOW,
    CHALLENGE,
    DONE,
    FITS,
    MISFIT,
    N_SLOTS,
    OPEN,
    PASS,
    SCALE,
    is_slot,
    is_vote,
    move_of,
    parts_of,
)
from cardlab.games.run_the_gamut.rules.state import Phase, Rule, State, holds, listed_scale


@rule
def cards_laid(state: State) -> int:
    """How many cards of this turn lie in the row."""
    count = 0
    for slot in range(N_SLOTS):
        if state.laid[slot] != NOTHING:
            count += 1
    return count


@rule
def slot_of(state: State, card: int) -> int:
    """The slot in which a card was laid this turn, or NOTHING."""
    for slot in range(N_SLOTS):
        if state.laid[slot] == card:
            return slot
    return NOTHING


@rule
def open_to_challenge(state: State, slot: int) -> bool:
    """Each card of the turn can be challenged once."""
    return state.laid[slot] != NOTHING and not has(state.upheld, slot)


@hot
def move_to_end_turn(state: State) -> int:
    """Only a turn without a card is a pass."""
    return DONE if cards_laid(state) else PASS


@hot
def offer_hand(state: State, verb: int) -> None:
    for block in range(state.n_blocks):
        offer_each(state.core, move_of(verb, member_at(block, 0)), state.held[state.core.to_move, block])


@rule
def legal(state: State) -> None:
    core = state.core
    if state.phase == Phase.LAY:
        for slot in range(N_SLOTS):
            if state.laid[slot] == NOTHING:
                offer_hand(state, slot)
        offer(core, move_to_end_turn(state))
    elif state.phase == Phase.ASK:
        for slot in range(N_SLOTS):
            offer_if(core, move_of(CHALLENGE, state.laid[slot]), open_to_challenge(state, slot))
        offer(core, ALLOW)
    elif state.phase == Phase.VOTE:
        offer(core, FITS)
        offer(core, MISFIT)
    elif state.phase == Phase.OPEN:
        offer_hand(state, OPEN)
    else:
        for line in range(state.n_listed):
            offer(core, move_of(SCALE, listed_scale(state, line)))


@rule
def banned(state: State) -> None:
    """A card that has been upheld could be challenged again."""
    if state.phase == Phase.ASK:
        for slot in range(N_SLOTS):
            offer_if(state.core, move_of(CHALLENGE, state.laid[slot]), has(state.upheld, slot))


@rule
def forbids_challenge(state: State, card: int) -> Rule:
    slot = slot_of(state, card)
    if state.phase == Phase.ASK and slot != NOTHING:
        return Rule.NONE if open_to_challenge(state, slot) else Rule.CHALLENGE
    return Rule.CHALLENGE if state.n_row == 1 and state.row[0] == card else Rule.CHALLENGE_WHEN


@rule
def forbids(state: State, move: int) -> Rule:
    (verb, thing), seat = parts_of(move), state.core.to_move
    if state.phase == Phase.VOTE:
        return Rule.NONE if is_vote(move) else Rule.VOTE_SECRET
    if is_vote(move):
        return Rule.VOTE
    if verb == CHALLENGE:
        return forbids_challenge(state, thing)
    if state.phase == Phase.ASK:
        return Rule.NONE if move == ALLOW else Rule.CHALLENGE_WHEN
    if move == ALLOW:
        return Rule.CHALLENGE_WHEN
    if state.phase == Phase.SCALE:
        for line in range(state.n_listed):
            if move == move_of(SCALE, listed_scale(state, line)):
                return Rule.NONE
    elif state.phase == Phase.OPEN:
        return Rule.NONE if verb == OPEN and holds(state, seat, thing) else Rule.OPEN_RUN
    elif is_slot(verb):
        return Rule.NONE if state.laid[verb] == NOTHING and holds(state, seat, thing) else Rule.THREE_SLOTS
    elif move in (PASS, DONE):
        return Rule.NONE if move == move_to_end_turn(state) else Rule.PASS
    return Rule.OPEN_RUN

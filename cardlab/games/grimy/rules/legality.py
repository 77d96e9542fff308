"""What may be played in Grimy. Each check returns the rule that forbids, or Rule.NONE."""

from cardlab.engine.bits import has, lowest, member_at, members, only, only_if, without
from cardlab.engine.compiling.marks import cold, hot, rule
from cardlab.engine.core import NOTHING, offer, offer_each, offer_if, offer_run
from cardlab.games.grimy.rules.cards import (
    DRAW,
    GROUP,
    KEEP,
    NAME,
    SWAP_WITH,
    Face,
    G,
    card_played,
    chooses_a_hand,
    colour_of,
    face_of,
    is_big_draw,
    is_draw_card,
    is_number,
    is_printed,
    is_wild,
    names_first_colour,
    plays_a_card,
)
from cardlab.games.grimy.rules.options import DrawWhen
from cardlab.games.grimy.rules.state import OWING, Phase, Rule, State, kinds_held


@rule
def forbids_follow(state: State, card: int, top_face: int, colour: int) -> Rule:
    """Follow the colour, match the number, or play a wild card."""
    face = face_of(card)
    if is_wild(face) or colour_of(card) == colour:
        return Rule.NONE
    if is_number(face):
        return Rule.NONE if face == top_face else Rule.FOLLOW_COLOUR
    if is_big_draw(face):
        return Rule.BIG_DRAWS if state.options.big_draws_need_black else Rule.NONE
    return Rule.NONE if state.options.actions_match and face == top_face else action_rule(face)


@hot
def action_rule(face: int) -> Rule:
    """The rule that says where a Skip, a Swap, a Reverse or a small draw card may go."""
    if face == Face.SKIP:
        return Rule.SKIP
    if face == Face.SWAP:
        return Rule.SWAP
    return Rule.REVERSE if face == Face.REVERSE else Rule.STACK_COLOUR


@hot
def stacking_rule(face: int) -> Rule:
    """A draw card chains like a +2, or like the +5 and the +10."""
    return Rule.STACK_BIG if is_big_draw(face) else Rule.STACK_TWOS


@rule
def forbids_answer(state: State, card: int, top_face: int) -> Rule:
    """Small draw cards answer each other, and so do big ones."""
    face = face_of(card)
    if card == G:
        return Rule.NONE if state.options.wild_escapes_draw else Rule.WILD_LIMITS
    if not is_draw_card(face):
        return Rule.DRAW_PENALTY
    if not state.options.stacking:
        return stacking_rule(top_face)
    return Rule.NONE if state.options.mixed_stacks or is_big_draw(face) == is_big_draw(top_face) else Rule.STACK_APART


@rule
def forbids_card(state: State, card: int, colour: int, top_face: int) -> Rule:
    return forbids_answer(state, card, top_face) if colour == OWING else forbids_follow(state, card, top_face, colour)


@hot
def to_follow(state: State) -> int:
    """The current colour, or OWING."""
    return OWING if state.owed else state.colour


@cold
def note_fitting(state: State, colour: int, top_face: int) -> None:
    for block in range(state.blocks):
        for place in members(state.kinds[block]):
            fits = forbids_card(state, member_at(block, place), colour, top_face) == Rule.NONE
            state.fitting[block, colour, top_face] |= only_if(place, fits)
    state.noted[colour, top_face] = True


@hot
def playable(state: State, seat: int, block: int) -> int:
    """One block of the set of cards that a seat could play. `forbids_card` is asked about each case only once."""
    colour, top_face = to_follow(state), state.top_face
    if not state.noted[colour, top_face]:
        note_fitting(state, colour, top_face)
    return state.held[seat, block] & state.fitting[block, colour, top_face]


@rule
def first_playable(state: State, seat: int) -> int:
    for block in range(state.blocks):
        if playable(state, seat, block):
            return member_at(block, lowest(playable(state, seat, block)))
    return NOTHING


@cold
def _may_draw_in_any_game(state: State, seat: int) -> bool:
    if state.owed or state.options.draw_when == DrawWhen.ANY:
        return True
    if state.options.draw_when == DrawWhen.NO_PLAY:
        return first_playable(state, seat) == NOTHING
    return kinds_held(state, seat, state.colour) == 0


@hot
def may_draw(state: State, seat: int) -> bool:
    """Holding the colour, you may not draw, unless you owe cards. The printed game needs no branch to tell."""
    if state.options.draw_when != DrawWhen.NO_COLOUR or state.blocks > 1:
        return _may_draw_in_any_game(state, seat)
    return (state.owed > 0) | (state.held[seat, 0] & state.of_colour[state.colour, 0] == 0)


@hot
def playable_when_drawn(state: State, card: int) -> bool:
    """A drawn card may be played at once if it has the current colour, or is wild."""
    return is_wild(face_of(card)) | (colour_of(card) == state.colour)


@hot
def offer_colours(state: State, first: int, allowed: bool) -> None:
    """A move for each colour that can be named."""
    offer_run(state.core, first, GROUP, state.colours if allowed else 0)


@hot
def offer_card(state: State, card: int) -> None:
    """The move that plays a card; or for a wild card, one for each colour."""
    offer_run(state.core, card, GROUP, state.colours if is_wild(face_of(card)) else 1)


@cold
def offer_later_blocks(state: State, seat: int) -> None:
    for block in range(1, state.blocks):
        for place in members(playable(state, seat, block)):
            offer_card(state, member_at(block, place))


@cold
def offer_choices(state: State, seat: int) -> None:
    """The first colour, or the hand to swap with."""
    if state.phase == Phase.NAMING:
        offer_colours(state, NAME, True)
    else:
        for other in range(state.core.players):
            offer_if(state.core, SWAP_WITH + other, other != seat)


@hot
def legal(state: State) -> None:
    core, seat = state.core, state.core.to_move
    if state.phase == Phase.PLAY:
        cards = playable(state, seat, 0)
        offer_colours(state, G, has(cards, G))
        offer_each(core, 0, without(cards, only(G)))
        if state.blocks > 1:
            offer_later_blocks(state, seat)
        offer_if(core, DRAW, may_draw(state, seat))
    elif state.phase == Phase.DRAWN:
        offer_card(state, state.drawn)
        offer(core, KEEP)
    else:
        offer_choices(state, seat)


@hot
def banned(state: State) -> None:
    """Any card in the hand could be played, and a card could always be drawn."""
    seat = state.core.to_move
    if state.phase == Phase.PLAY:
        for block in range(state.blocks):
            cards = without(state.held[seat, block], playable(state, seat, block))
            if block or has(cards, G):
                for place in members(cards):
                    offer_card(state, member_at(block, place))
            else:
                offer_each(state.core, 0, cards)  # the same, but quicker where no card is wild
        offer_if(state.core, DRAW, not may_draw(state, seat))


@rule
def last_resort(state: State) -> int:
    return DRAW if state.phase == Phase.PLAY else NOTHING


@rule
def forbids(state: State, move: int) -> Rule:
    seat, card = state.core.to_move, card_played(move)
    if chooses_a_hand(move) or state.phase == Phase.SWAPPING:
        allowed = chooses_a_hand(move) and state.phase == Phase.SWAPPING and move != SWAP_WITH + seat
        return Rule.NONE if allowed else Rule.SWAP
    if names_first_colour(move) != (state.phase == Phase.NAMING):
        return Rule.FIRST_CARD_EFFECT
    if state.phase == Phase.NAMING:
        return Rule.NONE
    if state.phase == Phase.DRAWN:
        return Rule.NONE if move == KEEP or (plays_a_card(move) and card == state.drawn) else Rule.DRAWN_CARD
    if move == KEEP:
        return Rule.DRAWN_CARD_LIMITS
    if move == DRAW:
        return Rule.NONE if may_draw(state, seat) else Rule.DRAW_CHOICE
    if not state.hands[seat, card]:
        return Rule.FOLLOW_COLOUR
    return forbids_card(state, card, to_follow(state), state.top_face)


@cold
def allowed_by(state: State, card: int) -> Rule:
    """The rule under which a legal card is played."""
    face = face_of(card)
    if card == G:
        return Rule.WILD
    if is_wild(face):
        return Rule.WILD_DRAW if is_draw_card(face) else Rule.WILD_SWAP
    if state.owed:
        return stacking_rule(face) if is_printed(face) and is_printed(state.top_face) else Rule.OTHER_DRAWS
    if state.phase == Phase.DRAWN:
        return Rule.DRAWN_CARD
    if colour_of(card) == state.colour:
        return Rule.FOLLOW_COLOUR
    if is_number(face):
        return Rule.MATCH_NUMBER
    return Rule.BIG_DRAWS if is_big_draw(face) else action_rule(face)

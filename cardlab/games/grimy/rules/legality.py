"""What may be played in Grimy. Each check returns the rule that forbids, or Rule.NONE."""

from cardlab.engine.bits import add_to, has, lowest, member_at, only, without
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import (
    NOTHING,
    offer,
    offer_each,
    offer_if,
    offer_run,
)
from cardlab.games.grimy.rules.cards import (
    DRAW,
    FACES,
    KEEP,
    NAME,
    PLAY_G,
    Face,
    G,
    card_played,
    colour_of,
    face_of,
    is_big_draw,
    is_draw_card,
    is_number,
    names_first_colour,
    plays_a_card,
)
from cardlab.games.grimy.rules.options import DrawWhen
from cardlab.games.grimy.rules.state import OWING, Phase, Rule, State, faces_held


@rule
def forbids_follow(state: State, card: int, top_face: int, colour: int) -> Rule:
    """Follow the colour, match the number, or play a G."""
    face = face_of(card)
    if card == G or colour_of(card) == colour:
        return Rule.NONE
    if is_number(face):
        return Rule.NONE if face == top_face else Rule.FOLLOW_COLOUR
    if is_big_draw(face):
        return Rule.BIG_DRAWS if state.options.big_draws_need_black else Rule.NONE
    if state.options.actions_match and face == top_face:
        return Rule.NONE
    if face == Face.SKIP:
        return Rule.SKIP
    return Rule.REVERSE if face == Face.REVERSE else Rule.STACK_COLOUR


@rule
def stacking_rule(face: int) -> Rule:
    return Rule.STACK_TWOS if face == Face.PLUS_TWO else Rule.STACK_BIG


@rule
def forbids_answer(state: State, card: int, top_face: int) -> Rule:
    """A +2 answers a +2; the +5 and the +10 answer each other."""
    face = face_of(card)
    if card == G:
        return Rule.NONE if state.options.wild_escapes_draw else Rule.WILD_LIMITS
    if not is_draw_card(face):
        return Rule.DRAW_PENALTY
    if not state.options.stacking:
        return stacking_rule(top_face)
    return (
        Rule.NONE if state.options.mixed_stacks or stacking_rule(face) == stacking_rule(top_face) else Rule.STACK_APART
    )


@rule
def forbids_card(state: State, card: int, colour: int, top_face: int) -> Rule:
    return forbids_answer(state, card, top_face) if colour == OWING else forbids_follow(state, card, top_face, colour)


@hot
def to_follow(state: State) -> int:
    """The current colour, or OWING."""
    return OWING if state.owed else state.colour


@rule
def note_fitting(state: State, colour: int, top_face: int) -> None:
    for card in range(state.colours * FACES):
        if forbids_card(state, card, colour, top_face) == Rule.NONE:
            add_to(state.fitting[colour, top_face, :], card)
    state.noted[colour, top_face] = True


@hot
def playable(state: State, seat: int, block: int) -> int:
    """One block of the set of cards that a seat could play. `forbids_card` is asked about each case only once."""
    colour, top_face = to_follow(state), face_of(state.top)
    if not state.noted[colour, top_face]:
        note_fitting(state, colour, top_face)
    return state.held[seat, block] & state.fitting[colour, top_face, block]


@rule
def first_playable(state: State, seat: int) -> int:
    for block in range(state.blocks):
        if playable(state, seat, block):
            return member_at(block, lowest(playable(state, seat, block)))
    return NOTHING


@hot
def may_draw(state: State, seat: int) -> bool:
    """Holding the colour, you may not draw, unless you owe cards."""
    if state.owed or state.options.draw_when == DrawWhen.ANY:
        return True
    if state.options.draw_when == DrawWhen.NO_PLAY:
        return first_playable(state, seat) == NOTHING
    return faces_held(state, seat, state.colour) == 0


@hot
def playable_when_drawn(state: State, card: int) -> bool:
    """A drawn card may be played at once if it has the current colour, or is a G."""
    return card == G or colour_of(card) == state.colour


@hot
def offer_colours(state: State, first: int, allowed: bool) -> None:
    """A move for each colour that can be named."""
    offer_run(state.core, first, state.colours if allowed else 0)


@hot
def legal(state: State) -> None:
    core, seat = state.core, state.core.to_move
    if state.phase == Phase.PLAY:
        cards = playable(state, seat, 0)
        offer_colours(state, PLAY_G, has(cards, G))
        offer_each(core, 0, without(cards, only(G)))
        if state.blocks > 1:
            offer_each(core, member_at(1, 0), playable(state, seat, 1))
        offer_if(core, DRAW, may_draw(state, seat))
    elif state.phase == Phase.DRAWN:
        offer_colours(state, PLAY_G, state.drawn == G)
        offer_if(core, state.drawn, state.drawn != G)
        offer(core, KEEP)
    else:
        offer_colours(state, NAME, True)


@rule
def forbids(state: State, move: int) -> Rule:
    seat, card = state.core.to_move, card_played(move)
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
    return forbids_card(state, card, to_follow(state), face_of(state.top))


@hot
def allowed_by(state: State, card: int) -> Rule:
    """The rule under which a legal card is played."""
    if card == G:
        return Rule.WILD
    if state.owed:
        return stacking_rule(face_of(card))
    if state.phase == Phase.DRAWN:
        return Rule.DRAWN_CARD
    by_number = is_number(face_of(card)) and colour_of(card) != state.colour
    return Rule.MATCH_NUMBER if by_number else Rule.FOLLOW_COLOUR

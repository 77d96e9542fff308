"""The rules of Grimy: what may be played, and what happens then."""

from cardlab.engine.bits import lowest, only
from cardlab.engine.chance import below, shuffle, sort
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import (
    NOTHING,
    emit,
    finish,
    mistake_parts,
    next_round,
    offer,
    offer_each,
    offer_if,
    offer_run,
    plant,
    top_scorers,
)
from cardlab.games.grimy.rules.cards import (
    CARD_KINDS,
    DRAW,
    FACES,
    KEEP,
    NAME,
    PLAY_G,
    Face,
    G,
    card_played,
    colour_of,
    draws,
    face_of,
    is_number,
)
from cardlab.games.grimy.rules.options import DrawWhen, Mode
from cardlab.games.grimy.rules.state import Did, Phase, Rule, State, after, empty_hand, faces_held, give, remove

# What may be played. Each check returns the rule that forbids, or Rule.NONE.


@rule
def forbids_follow(state: State, card: int, top_face: int, colour: int) -> Rule:
    """Follow the colour, match the number, or play a G."""
    face = face_of(card)
    if card == G or colour_of(card) == colour:
        return Rule.NONE
    if is_number(face):
        return Rule.NONE if face == top_face else Rule.FOLLOW_COLOUR
    if draws(face) > 2:
        return Rule.BIG_DRAWS if state.options.big_draws_need_black else Rule.NONE
    if state.options.actions_match and face == top_face:
        return Rule.NONE
    return Rule.SKIP if face == Face.SKIP else Rule.REVERSE if face == Face.REVERSE else Rule.STACK_COLOUR


@rule
def stacking_rule(face: int) -> Rule:
    return Rule.STACK_TWOS if face == Face.PLUS_TWO else Rule.STACK_BIG


@rule
def forbids_answer(state: State, card: int, top_face: int) -> Rule:
    """A +2 answers a +2; the +5 and the +10 answer each other."""
    face = face_of(card)
    if card == G:
        return Rule.NONE if state.options.wild_escapes_draw else Rule.WILD_LIMITS
    if not draws(face):
        return Rule.DRAW_PENALTY
    if not state.options.stacking:
        return stacking_rule(top_face)
    return (
        Rule.NONE if state.options.mixed_stacks or stacking_rule(face) == stacking_rule(top_face) else Rule.STACK_APART
    )


@rule
def forbids_card(state: State, card: int, owing: int, colour: int, top_face: int) -> Rule:
    return forbids_answer(state, card, top_face) if owing else forbids_follow(state, card, top_face, colour)


@rule
def prepare(state: State) -> None:
    """Ask `forbids_card` about every case once, so that play need only look the answer up."""
    for owing in range(2):
        for colour in range(state.colours):
            for face in range(FACES):
                for card in range(state.colours * FACES):
                    if forbids_card(state, card, owing, colour, face) == Rule.NONE:
                        state.fitting[owing, colour, face, card >> 6] |= only(card & 63)


@hot
def playable(state: State, seat: int, word: int) -> int:
    """One word of the set of cards that a seat could play on the pile."""
    return int(state.held[seat, word] & state.fitting[min(state.owed, 1), state.colour, face_of(state.top), word])


@rule
def first_playable(state: State, seat: int) -> int:
    for word in range(state.words):
        if playable(state, seat, word):
            return word * 64 + lowest(playable(state, seat, word))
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
    return bool(card == G or colour_of(card) == state.colour)


@hot
def offer_colours(state: State, first: int, allowed: int) -> None:
    offer_run(state.core, first, state.colours * allowed)


@hot
def legal(state: State) -> None:
    core, seat = state.core, state.core.to_move
    if state.phase == Phase.PLAY:
        cards = playable(state, seat, 0)
        offer_colours(state, PLAY_G, cards >> G & 1)
        offer_each(core, 0, cards & ~only(G))
        if state.words > 1:
            offer_each(core, 64, playable(state, seat, 1))
        offer_if(core, DRAW, may_draw(state, seat))
    elif state.phase == Phase.DRAWN:
        offer_colours(state, PLAY_G, state.drawn == G)
        offer_if(core, state.drawn, state.drawn != G)
        offer(core, KEEP)
    else:
        offer_colours(state, NAME, 1)


@rule
def forbids(state: State, move: int) -> Rule:
    seat, card = state.core.to_move, card_played(move)
    if (NAME <= move < DRAW) != (state.phase == Phase.NAMING):
        return Rule.FIRST_CARD_EFFECT
    if state.phase == Phase.NAMING:
        return Rule.NONE
    if state.phase == Phase.DRAWN:
        return Rule.NONE if move == KEEP or (move < NAME and card == state.drawn) else Rule.DRAWN_CARD
    if move == KEEP:
        return Rule.DRAWN_CARD_LIMITS
    if move == DRAW:
        return Rule.NONE if may_draw(state, seat) else Rule.DRAW_CHOICE
    if not state.hands[seat, card]:
        return Rule.FOLLOW_COLOUR
    return forbids_card(state, card, state.owed, state.colour, face_of(state.top))


# What happens


@rule
def reshuffle(state: State) -> None:
    """An empty deck is rebuilt from the pile below its top card."""
    for at in range(state.n_pile):
        state.stock[at] = state.pile[at]
    state.n_stock, state.n_pile = state.n_pile, 0
    shuffle(state.core.deck, state.stock, state.n_stock)
    emit(state.core, Did.RESHUFFLED, Rule.RESHUFFLE, NOTHING, state.n_stock)


@hot
def draw_one(state: State, seat: int) -> int:
    """Draw a card and return it, or NOTHING if there is none to draw."""
    if not state.n_stock:
        if not state.n_pile:
            return NOTHING
        reshuffle(state)
    state.n_stock -= 1
    card = int(state.stock[state.n_stock])
    give(state, seat, card)
    return card


@hot
def end_turn(state: State) -> None:
    state.phase = Phase.PLAY
    state.core.turns += 1
    state.core.to_move = after(state, state.core.to_move)


@hot
def skip(state: State, why: int) -> None:
    emit(state.core, Did.SKIPPED, why, state.core.to_move)
    state.core.to_move = after(state, state.core.to_move)


@hot
def add_to_chain(state: State, seat: int, why: int) -> None:
    state.owed += draws(face_of(state.top))
    state.links += 1
    emit(state.core, Did.CHAINED, why, seat, state.owed, state.links, state.top, state.core.to_move)


@rule
def turn_first_card(state: State) -> None:
    """Without `first_card_binds`, the cards above the first number go back into the deck."""
    at = last = state.n_stock - 1
    while not state.options.first_card_binds and at > 0 and not is_number(face_of(state.stock[at])):
        at -= 1
    state.top, state.stock[at] = state.stock[at], state.stock[last]
    state.n_stock, state.colour = last, colour_of(state.top)
    for back in range(at, last):
        other = below(state.core.deck, last)
        state.stock[back], state.stock[other] = state.stock[other], state.stock[back]


@rule
def deal(state: State) -> None:
    core, size = state.core, state.options.hand_size
    next_round(core)
    for at in range(state.n_deck):
        state.stock[at] = state.cards[at]
    state.n_stock, state.n_pile, state.owed, state.links, state.direction = state.n_deck, 0, 0, 0, 1
    shuffle(core.deck, state.stock, state.n_stock)
    plant(core, state.stock, state.n_stock, state.n_stock - (core.planted_seat + 1) * size, size)
    for seat in range(core.players):
        empty_hand(state, seat)
        for _ in range(size):
            draw_one(state, seat)
    turn_first_card(state)
    core.to_move = (core.round - 1) % core.players
    emit(core, Did.DEALT, Rule.DEAL, core.to_move, core.round, size)
    emit(core, Did.TURNED, Rule.FIRST_CARD, NOTHING, state.top)
    face = face_of(state.top)
    state.phase = Phase.NAMING if face == Face.G else Phase.PLAY
    if face == Face.SKIP:
        skip(state, Rule.FIRST_CARD_EFFECT)
    elif face == Face.REVERSE:
        state.direction = -1
        emit(core, Did.REVERSED, Rule.FIRST_CARD_EFFECT, NOTHING, -1)
    elif draws(face):
        add_to_chain(state, NOTHING, Rule.FIRST_CARD_EFFECT)


@rule
def points(state: State, face: int) -> int:
    """What a card costs if it is still in the hand when the round ends."""
    if is_number(face):
        return 5 if face <= 5 else 10
    if face == Face.PLUS_TWO:
        return int(state.options.plus_two_points)
    return 20 if face == Face.PLUS_FIVE else 25 if face == Face.PLUS_TEN else 15


@rule
def end_round(state: State, winner: int) -> None:
    core = state.core
    core.turns += 1
    emit(core, Did.WENT_OUT, Rule.WIN_ROUND, winner, core.round, state.owed)
    state.owed = state.links = 0
    state.phase = Phase.PLAY
    if state.options.mode == Mode.EXTENDED:
        for seat in range(core.players):
            change = state.options.win_points if seat == winner else 0
            for card in range(state.colours * FACES):
                change -= state.hands[seat, card] * points(state, face_of(card))
            core.scores[seat] += change
            emit(core, Did.SCORED, Rule.SCORING, seat, change, core.scores[seat], core.round)
    else:
        core.scores[winner] += 1
    at_target = state.options.mode == Mode.EXTENDED and core.scores[winner] >= state.options.target_score
    if state.options.mode == Mode.SINGLE or at_target or core.round >= state.options.rounds:
        finish(core, top_scorers(core))
        emit(core, Did.ENDED, state.options.mode + Rule.SINGLE, NOTHING, core.winners)
    else:
        deal(state)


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


@hot
def play(state: State, seat: int, move: int) -> None:
    core, card = state.core, card_played(move)
    face, colour = face_of(card), move - PLAY_G if card == G else colour_of(card)
    emit(core, Did.PLAYED, allowed_by(state, card) if core.logging else Rule.NONE, seat, card, colour)
    remove(state, seat, card)
    state.pile[state.n_pile] = state.top
    state.n_pile += 1
    state.top, state.colour = card, colour
    if state.sizes[seat] <= 1:
        if not state.sizes[seat]:
            end_round(state, seat)
            return
        state.called = True
        emit(core, Did.CALLED, Rule.CALL, seat)
    if face == Face.REVERSE:
        state.direction = -state.direction
        emit(core, Did.REVERSED, Rule.REVERSE_TWO if core.players == 2 else Rule.REVERSE, seat, state.direction)
    end_turn(state)
    if draws(face):
        add_to_chain(state, seat, stacking_rule(face) if state.owed else Rule.DRAW_PENALTY)
    elif face == Face.SKIP:
        skip(state, Rule.SKIP)
    elif state.options.reverse_skips and core.players == 2 and face == Face.REVERSE:
        skip(state, Rule.REVERSE_TWO)
    elif state.owed:
        emit(core, Did.ESCAPED, Rule.WILD_LIMITS, seat, state.owed)
        state.owed = state.links = 0


@hot
def pay(state: State, seat: int) -> None:
    """Whoever takes a chain draws that many, or what there is, and loses the turn."""
    answer, count = first_playable(state, seat), 0
    while count < state.owed and draw_one(state, seat) != NOTHING:
        count += 1
    emit(state.core, Did.PAID, Rule.DRAW_PENALTY, seat, count, state.owed, state.links, answer)
    state.owed = state.links = 0
    end_turn(state)


@hot
def draw(state: State, seat: int) -> None:
    count, drawn, fits = 0, NOTHING, False
    while not fits and (not count or state.options.draw_until_playable):
        card = draw_one(state, seat)
        if card == NOTHING:
            break
        count, drawn, fits = count + 1, card, playable_when_drawn(state, card)
    emit(state.core, Did.DREW, Rule.MUST_DRAW, seat, count, drawn)
    if fits:
        state.phase, state.drawn = Phase.DRAWN, drawn
    else:
        end_turn(state)


@rule
def dummy_card(state: State, step: int) -> None:
    """A mistake costs one card, and changes nothing else."""
    kind, seat = mistake_parts(step)
    card = draw_one(state, seat)
    emit(state.core, Did.ERRED, Rule.DUMMY_CARD, seat, int(card != NOTHING), kind, card)


@hot
def apply(state: State, move: int) -> None:
    seat, state.called = state.core.to_move, False
    if move < 0:
        dummy_card(state, move)
    elif move < NAME:
        play(state, seat, move)
    elif move == DRAW:
        if state.owed:
            pay(state, seat)
        else:
            draw(state, seat)
    elif move == KEEP:
        emit(state.core, Did.KEPT, Rule.DRAWN_CARD, seat, state.drawn)
        end_turn(state)
    else:
        state.phase, state.colour = Phase.PLAY, move - NAME
        emit(state.core, Did.NAMED, Rule.FIRST_CARD_EFFECT, seat, state.colour)


@rule
def redeal(state: State, viewer: int) -> None:
    """The other hands and the deck are gathered, shuffled, and dealt out in the same numbers."""
    core = state.core
    for seat in range(core.players):
        for card in range(CARD_KINDS if seat != viewer else 0):
            for _ in range(state.hands[seat, card]):
                state.stock[state.n_stock] = card
                state.n_stock += 1
    sort(state.stock, state.n_stock)
    shuffle(core.deck, state.stock, state.n_stock)
    for turn in range(core.players):
        seat = (core.to_move + turn) % core.players
        if seat != viewer:
            size = state.sizes[seat]
            empty_hand(state, seat)
            if turn == 0 and state.phase == Phase.DRAWN:
                at = last = state.n_stock - 1
                while not playable_when_drawn(state, state.stock[at]):
                    at -= 1
                state.drawn = state.stock[at]
                state.stock[at], state.stock[last] = state.stock[last], state.drawn
            for _ in range(size):
                draw_one(state, seat)

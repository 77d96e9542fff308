"""The rules of Run the Gamut: what may be done, and what happens then."""

from cardlab.engine.bits import how_many
from cardlab.engine.chance import shuffle
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import NOTHING, emit, finish, next_round, offer, offer_each, offer_if, plant
from cardlab.games.run_the_gamut.rules.cards import (
    ALLOW,
    CHALLENGE,
    DONE,
    FITS,
    INSIDE,
    LEFT,
    MAX_HAND,
    MISFIT,
    OPEN,
    PASS,
    RIGHT,
    SCALE,
    move_of,
    parts_of,
)
from cardlab.games.run_the_gamut.rules.opinions import draw_tastes, nerve, stance
from cardlab.games.run_the_gamut.rules.state import (
    Did,
    Ending,
    Phase,
    Rule,
    State,
    after,
    card_at,
    expose,
    give,
    holds,
    neighbours,
    place_of,
    remove,
)

# What may be done


@rule
def cards_laid(state: State) -> int:
    """How many cards of this turn lie in the row."""
    return int(state.laid[LEFT] != NOTHING) + int(state.laid[INSIDE] != NOTHING) + int(state.laid[RIGHT] != NOTHING)


@rule
def slot_place(state: State, slot: int) -> int:
    """Where a slot puts its card. "Last" means the card that was last when the turn began."""
    if slot == INSIDE:
        return int(state.n_row - 1 - (state.laid[RIGHT] != NOTHING))
    return 0 if slot == LEFT else int(state.n_row)


@rule
def slot_of(state: State, card: int) -> int:
    """The slot in which a card was laid this turn, or NOTHING."""
    for slot in range(3):
        if state.laid[slot] == card:
            return slot
    return NOTHING


@rule
def open_to_challenge(state: State, slot: int) -> bool:
    """Each card of the turn can be challenged once."""
    return bool(state.laid[slot] != NOTHING and not state.upheld >> slot & 1)


@hot
def offer_hand(state: State, verb: int) -> None:
    for word in range(state.words):
        offer_each(state.core, move_of(verb, word * 64), state.held[state.core.to_move, word])


@rule
def legal(state: State) -> None:
    core = state.core
    if state.phase == Phase.LAY:
        for slot in range(3):
            if state.laid[slot] == NOTHING:
                offer_hand(state, slot)
        offer(core, DONE if cards_laid(state) else PASS)
    elif state.phase == Phase.ASK:
        for slot in range(3):
            offer_if(core, move_of(CHALLENGE, state.laid[slot]), open_to_challenge(state, slot))
        offer(core, ALLOW)
    elif state.phase == Phase.VOTE:
        offer(core, FITS)
        offer(core, MISFIT)
    elif state.phase == Phase.OPEN:
        offer_hand(state, OPEN)
    else:
        for at in range(state.listed):
            offer(core, move_of(SCALE, state.scales[state.n_undrawn + at]))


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
        return Rule.NONE if move >= FITS else Rule.VOTE_SECRET
    if move >= FITS:
        return Rule.VOTE
    if verb == CHALLENGE:
        return forbids_challenge(state, thing)
    if state.phase == Phase.ASK or move == ALLOW:
        return Rule.NONE if state.phase == Phase.ASK and move == ALLOW else Rule.CHALLENGE_WHEN
    if state.phase == Phase.SCALE:
        for at in range(state.listed):
            if move == move_of(SCALE, state.scales[state.n_undrawn + at]):
                return Rule.NONE
    elif state.phase == Phase.OPEN:
        return Rule.NONE if verb == OPEN and holds(state, seat, thing) else Rule.OPEN_RUN
    elif verb <= RIGHT:
        return Rule.NONE if state.laid[verb] == NOTHING and holds(state, seat, thing) else Rule.THREE_SLOTS
    elif move >= PASS:
        return Rule.NONE if move == (DONE if cards_laid(state) else PASS) else Rule.PASS
    return Rule.OPEN_RUN


# Runs and turns


@rule
def begin_turn(state: State, seat: int) -> None:
    state.phase, state.upheld = Phase.LAY, 0
    state.player = state.core.to_move = seat
    for slot in range(3):
        state.laid[slot] = NOTHING


@rule
def lead(state: State, seat: int) -> None:
    """The leader draws a Gamut card."""
    if state.n_undrawn < state.listed:
        state.n_undrawn = state.n_scales
        shuffle(state.core.deck, state.scales, state.n_scales)
    state.n_undrawn -= state.listed
    begin_turn(state, seat)
    state.phase, state.scale, state.passes, state.last_player = Phase.SCALE, NOTHING, 0, seat
    emit(state.core, Did.LED, Rule.OPEN_RUN, seat)


@rule
def draw(state: State, seat: int) -> int:
    """Draw a picture and return it, or NOTHING if there is none to draw."""
    if not state.n_stock and state.n_swept:
        for at in range(state.n_swept):
            state.stock[at] = state.swept[at]
        state.n_stock, state.n_swept = state.n_swept, 0
        shuffle(state.core.deck, state.stock, state.n_stock)
        emit(state.core, Did.RESHUFFLED, Rule.RESHUFFLE, NOTHING, state.n_stock)
    if not state.n_stock or state.sizes[seat] == MAX_HAND:
        return NOTHING
    state.n_stock -= 1
    give(state, seat, state.stock[state.n_stock])
    return int(state.stock[state.n_stock])


@rule
def deal(state: State) -> None:
    core, size = state.core, state.hand_size
    next_round(core)
    draw_tastes(state, NOTHING)
    for card in range(state.n_pictures):
        state.stock[card] = card
    for scale in range(state.n_scales):
        state.scales[scale] = scale
    state.n_stock, state.out = state.n_pictures, NOTHING
    shuffle(core.deck, state.stock, state.n_stock)
    plant(core, state.stock, state.n_stock, state.n_stock - (core.planted_seat + 1) * size, size)
    for seat in range(core.players):
        for _ in range(size):
            draw(state, seat)
        state.challenges[seat] = state.challenge_cards
        emit(core, Did.DEALT, Rule.DEAL, seat, size, state.challenge_cards, nerve(state, seat))
    lead(state, 0)


@rule
def fewest_cards(state: State) -> int:
    """The bit set of the seats that hold the fewest."""
    fewest, winners = MAX_HAND, 0
    for seat in range(state.core.players):
        if state.sizes[seat] < fewest:
            fewest, winners = state.sizes[seat], 0
        if state.sizes[seat] == fewest:
            winners |= 1 << seat
    return winners


@rule
def end_game(state: State, ending: int, why: int) -> None:
    """The first to go out wins alone, even if the card that settles it was somebody else's last."""
    winners = fewest_cards(state) if state.out == NOTHING else 1 << state.out
    finish(state.core, winners)
    emit(state.core, Did.CLOSED, why, NOTHING, state.n_row)
    emit(state.core, Did.ENDED, why, NOTHING, ending, winners)


@rule
def next_turn(state: State) -> None:
    """A card that was taken back does not count as the last card."""
    if cards_laid(state):
        state.last_player = state.player
    begin_turn(state, after(state, state.player))


@rule
def ask(state: State, seat: int) -> None:
    """Ask this seat, or the next one clockwise that has a Challenge card, whether it will use it."""
    if open_to_challenge(state, LEFT) or open_to_challenge(state, INSIDE) or open_to_challenge(state, RIGHT):
        while seat != state.player:
            if state.challenges[seat]:
                state.phase, state.core.to_move = Phase.ASK, seat
                return
            seat = after(state, seat)
    next_turn(state)


@rule
def end_turn(state: State) -> None:
    state.core.turns += 1
    if not state.sizes[state.player]:
        state.out = state.player
        emit(state.core, Did.WENT_OUT, Rule.WIN, state.player, int(state.phase == Phase.OPEN))
    ask(state, after(state, state.player))


@rule
def put(state: State, card: int, place: int) -> None:
    remove(state, state.player, card)
    for at in range(state.n_row, place, -1):
        state.row[at] = state.row[at - 1]
    state.row[place] = card
    state.n_row += 1
    state.passes = 0


@rule
def lay(state: State, slot: int, card: int) -> None:
    """Any card may go in any free slot. The first one laid after a player went out settles the game."""
    seat, place = state.player, slot_place(state, slot)
    bluff = stance(state, seat, card_at(state, place - 1), card, card_at(state, place)) != 0
    put(state, card, place)
    state.laid[slot] = card
    emit(state.core, Did.LAID, Rule.THREE_SLOTS, seat, int(bluff), card, slot)
    if state.out != NOTHING:
        state.core.turns += 1
        end_game(state, Ending.NEXT_CARD, Rule.WIN)
    elif cards_laid(state) == 3 or not state.sizes[seat]:
        end_turn(state)


@rule
def pass_turn(state: State) -> None:
    core = state.core
    emit(core, Did.PASSED, Rule.PASS, state.player)
    state.passes += 1
    end_turn(state)
    if state.player == state.out:
        end_game(state, Ending.ALL_PASSED, Rule.WIN_WHEN)
    elif state.passes == core.players:
        emit(core, Did.CLOSED, Rule.SWEEP, NOTHING, state.n_row)
        emit(core, Did.SWEPT, Rule.SWEEP, state.last_player)
        for at in range(state.n_row):
            state.swept[state.n_swept + at] = state.row[at]
        state.n_swept, state.n_row = state.n_swept + state.n_row, 0
        for word in range(state.words):
            state.taken_back[word] = 0
        lead(state, state.last_player)


# Challenges


@rule
def challenge(state: State, seat: int, card: int) -> None:
    """The event carries both sides' stances, from which bots word their cases."""
    state.phase, state.challenger, state.disputed = Phase.VOTE, seat, slot_of(state, card)
    left, right = neighbours(state, card)
    attack, defence = stance(state, seat, left, card, right), stance(state, state.player, left, card, right)
    emit(state.core, Did.CHALLENGED, Rule.CHALLENGE, seat, card, state.player, left, right, attack, defence)


@rule
def votes_to_remove(players: int) -> int:
    """More than half: a tie goes to the defendant."""
    return players // 2 + 1


@rule
def take_back(state: State, card: int) -> None:
    seat = state.player
    state.n_row -= 1
    for at in range(place_of(state, card), state.n_row):
        state.row[at] = state.row[at + 1]
    state.laid[state.disputed] = state.out = NOTHING
    give(state, seat, card)
    expose(state, card)
    drawn = draw(state, seat)
    emit(state.core, Did.TOOK_BACK, Rule.CHALLENGE_WON, seat, int(drawn != NOTHING), card, drawn)
    next_turn(state)


@rule
def discard(state: State, card: int) -> None:
    state.upheld |= 1 << state.disputed
    state.challenges[state.challenger] -= 1
    emit(state.core, Did.DISCARDED, Rule.CHALLENGE_LOST, state.challenger, card)
    ask(state, state.challenger)
    if state.options.end_without_challenges and not challenges_held(state, NOTHING):
        end_game(state, Ending.NO_CHALLENGES, Rule.NO_CHALLENGES_LEFT)


@rule
def challenges_held(state: State, but: int) -> int:
    """The Challenge cards of every seat but one."""
    total = 0
    for seat in range(state.core.players):
        total += state.challenges[seat] * (seat != but)
    return total


@rule
def vote(state: State, seat: int, misfit: int) -> None:
    """Votes go clockwise from the challenger, and are shown together after the last."""
    core = state.core
    state.voted |= 1 << seat
    state.against |= misfit << seat
    emit(core, Did.VOTED, Rule.VOTE_SECRET, seat, misfit)
    core.to_move = after(state, seat)
    if core.to_move == state.challenger:
        card, won = state.laid[state.disputed], how_many(state.against) >= votes_to_remove(core.players)
        emit(core, Did.JUDGED, Rule.VOTE, state.challenger, int(won), card, state.player, state.against)
        state.voted = state.against = 0
        if won:
            take_back(state, card)
        else:
            discard(state, card)


@rule
def apply(state: State, move: int) -> None:
    (verb, thing), core, seat = parts_of(move), state.core, state.core.to_move
    if verb <= RIGHT:
        lay(state, verb, thing)
    elif verb == OPEN:
        put(state, thing, 0)
        emit(core, Did.OPENED, Rule.OPEN_RUN, seat, thing)
        end_turn(state)
    elif verb == CHALLENGE:
        challenge(state, seat, thing)
    elif verb == SCALE:
        state.phase, state.scale = Phase.OPEN, thing
        emit(core, Did.CHOSE, Rule.OPEN_RUN, seat, thing)
    elif move == PASS:
        pass_turn(state)
    elif move == DONE:
        emit(core, Did.STOPPED, Rule.THREE_SLOTS, seat, cards_laid(state))
        end_turn(state)
    elif move == ALLOW:
        emit(core, Did.ALLOWED, Rule.CHALLENGE_WHEN, seat)
        ask(state, after(state, seat))
    else:
        vote(state, seat, move - FITS)

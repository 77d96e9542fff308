"""What happens in Run the Gamut: the deal, each move, and the end."""

from cardlab.engine.bits import add_to, bit_count, member_at, members, only, only_if, without
from cardlab.engine.chance import shuffle, sort
from cardlab.engine.compiling.marks import rule
from cardlab.engine.core import NOTHING, emit, finish, next_round, plant
from cardlab.games.run_the_gamut.rules.cards import (
    ALLOW,
    CHALLENGE,
    DONE,
    INSIDE,
    LEFT,
    MAX_HAND,
    MISFIT,
    N_SLOTS,
    OPEN,
    PASS,
    RIGHT,
    SCALE,
    is_slot,
    parts_of,
)
from cardlab.games.run_the_gamut.rules.legality import cards_laid, open_to_challenge, slot_of
from cardlab.games.run_the_gamut.rules.state import (
    Did,
    Ending,
    Phase,
    Rule,
    State,
    after,
    begin_turn,
    card_at,
    draw_tastes,
    give,
    index_in_row,
    neighbours,
    nerve,
    seems_to_fit,
    stance,
    take,
    votes_against,
)

# The deal, the drawing of cards, and the re-deal of all that a seat cannot see.


@rule
def lead(state: State, seat: int) -> None:
    """The leader draws a Gamut card."""
    if state.n_undrawn < state.n_listed:
        state.n_undrawn = state.n_scales
        shuffle(state.core.deck, state.scales, state.n_scales)
    state.n_undrawn -= state.n_listed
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
    return state.stock[state.n_stock]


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
def return_unseen(state: State, seat: int) -> int:
    """Put on the stock all of a hand but the cards that were seen to go back to it. Returns how many."""
    before = state.n_stock
    for block in range(state.n_blocks):
        for member in members(without(state.held[seat, block], state.taken_back[block])):
            card = member_at(block, member)
            take(state, seat, card)
            state.stock[state.n_stock] = card
            state.n_stock += 1
    return state.n_stock - before


@rule
def redeal(state: State, viewer: int) -> None:
    """Other hands, the decks, others' opinions and unseen votes are made afresh. Cards taken back stay put."""
    core = state.core
    draw_tastes(state, viewer)
    for seat in range(core.players):
        state.hidden[seat] = 0 if seat == viewer else return_unseen(state, seat)
    sort(state.stock, state.n_stock)
    shuffle(core.deck, state.stock, state.n_stock)
    sort(state.scales, state.n_undrawn)
    shuffle(core.deck, state.scales, state.n_undrawn)
    for seat in range(core.players):
        for _ in range(state.hidden[seat]):
            draw(state, seat)
    for seat in members(state.voted):
        if seat != viewer:
            state.against = without(state.against, only(seat)) | only_if(seat, votes_against(state, seat))


# Runs and turns


@rule
def fewest_cards(state: State) -> int:
    """The bit set of the seats that hold the fewest."""
    fewest, winners = MAX_HAND, 0
    for seat in range(state.core.players):
        if state.sizes[seat] < fewest:
            fewest, winners = state.sizes[seat], 0
        if state.sizes[seat] == fewest:
            winners |= only(seat)
    return winners


@rule
def end_game(state: State, ending: int, why: int) -> None:
    """The first to go out wins alone, even if the card that settles it was somebody else's last."""
    winners = fewest_cards(state) if state.out == NOTHING else only(state.out)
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
def index_for(state: State, slot: int) -> int:
    """Where in the row a slot puts its card. "Last" means the card that was last when the turn began."""
    if slot == LEFT:
        return 0
    if slot == RIGHT:
        return state.n_row
    return state.n_row - 1 if state.laid[RIGHT] == NOTHING else state.n_row - 2


@rule
def put(state: State, card: int, index: int) -> None:
    take(state, state.player, card)
    for at in range(state.n_row, index, -1):
        state.row[at] = state.row[at - 1]
    state.row[index] = card
    state.n_row += 1
    state.passes = 0


@rule
def lay(state: State, slot: int, card: int) -> None:
    """Any card may go in any free slot. The first one laid after a player went out settles the game."""
    seat, index = state.player, index_for(state, slot)
    bluff = not seems_to_fit(state, seat, card_at(state, index - 1), card, card_at(state, index))
    put(state, card, index)
    state.laid[slot] = card
    emit(state.core, Did.LAID, Rule.THREE_SLOTS, seat, int(bluff), card, slot)
    if state.out != NOTHING:
        state.core.turns += 1
        end_game(state, Ending.NEXT_CARD, Rule.WIN)
    elif cards_laid(state) == N_SLOTS or not state.sizes[seat]:
        end_turn(state)


@rule
def sweep(state: State) -> None:
    """Whoever laid the last card clears the row, and leads a new run."""
    emit(state.core, Did.CLOSED, Rule.SWEEP, NOTHING, state.n_row)
    emit(state.core, Did.SWEPT, Rule.SWEEP, state.last_player)
    for at in range(state.n_row):
        state.swept[state.n_swept + at] = state.row[at]
    state.n_swept, state.n_row = state.n_swept + state.n_row, 0
    for block in range(state.n_blocks):
        state.taken_back[block] = 0
    lead(state, state.last_player)


@rule
def pass_turn(state: State) -> None:
    emit(state.core, Did.PASSED, Rule.PASS, state.player)
    state.passes += 1
    end_turn(state)
    if state.player == state.out:
        end_game(state, Ending.ALL_PASSED, Rule.WIN_WHEN)
    elif state.passes == state.core.players:
        sweep(state)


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
    for at in range(index_in_row(state, card), state.n_row):
        state.row[at] = state.row[at + 1]
    state.laid[state.disputed] = state.out = NOTHING
    give(state, seat, card)
    add_to(state.taken_back, card)
    drawn = draw(state, seat)
    emit(state.core, Did.TOOK_BACK, Rule.CHALLENGE_WON, seat, int(drawn != NOTHING), card, drawn)
    next_turn(state)


@rule
def lose_challenge(state: State, card: int) -> None:
    state.upheld |= only(state.disputed)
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
        if seat != but:
            total += state.challenges[seat]
    return total


@rule
def vote(state: State, seat: int, misfit: bool) -> None:
    """Votes go clockwise from the challenger, and are shown together after the last."""
    core = state.core
    state.voted |= only(seat)
    state.against |= only_if(seat, misfit)
    emit(core, Did.VOTED, Rule.VOTE_SECRET, seat, int(misfit))
    core.to_move = after(state, seat)
    if core.to_move == state.challenger:
        card, won = state.laid[state.disputed], bit_count(state.against) >= votes_to_remove(core.players)
        emit(core, Did.JUDGED, Rule.VOTE, state.challenger, int(won), card, state.player, state.against)
        state.voted = state.against = 0
        if won:
            take_back(state, card)
        else:
            lose_challenge(state, card)


@rule
def apply(state: State, move: int) -> None:
    (verb, thing), core, seat = parts_of(move), state.core, state.core.to_move
    if is_slot(verb):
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
        vote(state, seat, move == MISFIT)

"""What happens in Hand and Foot: the deal, each move, and the end of a round."""

from cardlab.engine.chance import below, shuffle, sort, uniform
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import NOTHING, Outcome, emit, finish, next_round, plant, top_scorers
from cardlab.games.hand_and_foot.rules.cards import (
    CLEAN,
    DIRTY,
    DISCARD,
    JOKER,
    KINDS,
    NEW,
    OPEN,
    PILE_SIZE,
    SMALLEST_SET,
    TWO,
    Move,
    copies,
    meld,
    parts,
)
from cardlab.games.hand_and_foot.rules.legality import PICKUP, stranded
from cardlab.games.hand_and_foot.rules.scoring import laid, needed, score_round
from cardlab.games.hand_and_foot.rules.state import (
    JOKERS,
    NATURALS,
    RANK,
    TWOS,
    Did,
    Permission,
    Phase,
    Rule,
    State,
    clear_sets,
    give,
    has,
    place_of,
    put,
    size_of,
    slot_for,
    team_of,
)

REDEAL_TRIES = 20_000


@hot
def off_stock(state: State) -> int:
    state.n_stock -= 1
    return int(state.stock[state.n_stock])


@rule
def onto_stock(state: State, card: int, count: int) -> None:
    for _ in range(count):
        state.stock[state.n_stock] = card
        state.n_stock += 1


@rule
def take_foot(state: State, seat: int) -> None:
    state.in_foot[seat] = True
    for at in range(PILE_SIZE):
        give(state, seat, state.feet[seat, at], 1)
    emit(state.core, Did.TOOK_FOOT, Rule.INTO_FOOT, seat, PILE_SIZE)


@hot
def start_turn(state: State, seat: int) -> None:
    state.player = state.core.to_move = seat
    state.phase, state.permission, state.take_backs = Phase.DRAW, Permission.UNASKED, 0
    if not state.sizes[seat]:
        take_foot(state, seat)


@rule
def deal(state: State) -> None:
    core = state.core
    next_round(core)
    state.n_stock = state.n_pile = state.round_turns = state.exact_cuts = 0
    for card in range(KINDS):
        onto_stock(state, card, copies(card, core.players))
    shuffle(core.deck, state.stock, state.n_stock)
    plant(core, state.stock, state.n_stock, state.n_stock - (2 * core.planted_seat + 1) * PILE_SIZE, PILE_SIZE)
    first = (core.round - 1) % core.players
    emit(core, Did.DEALT, Rule.HAND_AND_FOOT, first, core.round)
    for seat in range(core.players):
        state.sizes[seat] = state.in_foot[seat] = 0
        for card in range(KINDS):
            state.hands[seat, card] = 0
        for _ in range(PILE_SIZE):
            give(state, seat, off_stock(state), 1)
        for at in range(PILE_SIZE):
            state.feet[seat, at] = off_stock(state)
        if uniform(core.deck) < state.options.exact_cut_rate:
            state.exact_cuts |= 1 << seat
            emit(core, Did.CUT, Rule.CUT, seat)
    for team in range(2):
        state.opened[team] = 0
        clear_sets(state, team)
    start_turn(state, first)


@rule
def end_round(state: State, out: int) -> None:
    """Score, and then end the game or deal again. A tie at the target plays on."""
    core = state.core
    score_round(state, out)
    tied, best = core.scores[0] == core.scores[1], max(core.scores[0], core.scores[1])
    if core.round >= state.options.rounds if state.options.rounds else best >= state.options.target_score and not tied:
        finish(core, 0 if tied else top_scorers(core))
        emit(core, Did.ENDED, Rule.GAME, NOTHING, core.winners)
        if not tied:
            team = int(core.scores[1] == best)
            margin, threes = best - core.scores[1 - team], state.from_threes[team] - state.from_threes[1 - team]
            emit(core, Did.DECIDED, Rule.VALUES, NOTHING, int(threes >= margin), margin, threes)
    elif not state.options.rounds and core.round >= state.options.max_rounds:
        core.outcome = Outcome.CAPPED
    else:
        deal(state)


@rule
def end_turn(state: State, seat: int) -> None:
    core, following = state.core, seat + 1 if seat + 1 < state.core.players else 0
    core.turns += 1
    state.round_turns += 1
    out = state.in_foot[seat] and not state.sizes[seat]
    if out or state.n_stock < 2:
        kind, why = (Did.WENT_OUT, Rule.GOING_OUT) if out else (Did.RAN_OUT, Rule.ROUND_END)
        emit(core, kind, why, seat if out else following, core.round)
        end_round(state, seat if out else NOTHING)
    else:
        start_turn(state, following)


@rule
def lay(state: State, seat: int, move: int) -> None:
    place, rank, card = parts(move)
    core, team = state.core, team_of(seat)
    slot = slot_for(state, team, move)
    put(state, seat, move, slot, 1)
    now = place_of(state, team, slot)
    if place == NEW:
        emit(core, Did.MELDED, Rule.SET, seat, rank, card, slot)
    else:
        emit(core, Did.ADDED, Rule.PARTNERS if place == OPEN else Rule.CLOSED_SETS, seat, rank, card, slot, place)
        if now != place:
            kind, why = (Did.CLOSED, Rule.BOOK) if place == OPEN else (Did.DIRTIED, Rule.CLOSED_SETS)
            emit(core, kind, why, seat, rank, now)
    if not state.opened[team] and laid(state, team) >= needed(state, team):
        state.opened[team] = state.round_turns // 2 + 1
        emit(core, Did.OPENED, Rule.OPENING, seat, state.opened[team], laid(state, team), needed(state, team))
    if not state.sizes[seat]:
        if state.in_foot[seat]:
            end_turn(state, seat)
        else:
            take_foot(state, seat)


@rule
def take_back(state: State, seat: int) -> None:
    team, count = team_of(seat), 0
    for slot in range(state.n_sets[team]):
        give(state, seat, state.sets[team, slot, RANK], state.sets[team, slot, NATURALS])
        give(state, seat, TWO, state.sets[team, slot, TWOS])
        give(state, seat, JOKER, state.sets[team, slot, JOKERS])
        count += size_of(state, team, slot)
    clear_sets(state, team)
    state.take_backs += 1
    emit(state.core, Did.TOOK_BACK, Rule.OPENING_COUNT, seat, count)


@rule
def take_pile(state: State, seat: int) -> None:
    """The top card and its pair join the rank's open set, or else its book, or else start a set."""
    team, rank, count = team_of(seat), state.pile[state.n_pile - 1], min(state.n_pile, PICKUP)
    for _ in range(count):
        state.n_pile -= 1
        give(state, seat, state.pile[state.n_pile], 1)
    state.phase = Phase.MELD
    emit(state.core, Did.TOOK_PILE, Rule.DISCARD, seat, count, rank)
    for _ in range(SMALLEST_SET):
        place = OPEN if has(state, team, OPEN, rank) else CLEAN if has(state, team, CLEAN, rank) else DIRTY
        if not has(state, team, place, rank):
            lay(state, seat, meld(NEW, rank, rank))
            return
        lay(state, seat, meld(place, rank, rank))


@rule
def consult(state: State, move: int) -> None:
    """The question goes from partner to partner, until one says no or all have said yes."""
    core = state.core
    if move == Move.ASK:
        emit(core, Did.ASKED, Rule.PERMISSION, core.to_move)
    else:
        emit(core, Did.ANSWERED, Rule.PERMISSION_BINDS, core.to_move, int(move == Move.YES))
    state.phase, core.to_move = Phase.ANSWER, (core.to_move + 2) % core.players
    if move == Move.NO or core.to_move == state.player:
        state.phase, core.to_move = Phase.MELD, state.player
        state.permission = Permission.NO if move == Move.NO else Permission.YES


@hot
def apply(state: State, move: int) -> None:
    seat = state.player
    if move < DISCARD:
        lay(state, seat, move)
    elif move < Move.DRAW:
        give(state, seat, move - DISCARD, -1)
        state.pile[state.n_pile] = move - DISCARD
        state.n_pile += 1
        emit(state.core, Did.DISCARDED, Rule.DISCARD, seat, move - DISCARD)
        end_turn(state, seat)
    elif move == Move.DRAW:
        first, second = off_stock(state), off_stock(state)
        give(state, seat, first, 1)
        give(state, seat, second, 1)
        state.phase = Phase.MELD
        emit(state.core, Did.DREW, Rule.TURN, seat, first, second)
    elif move == Move.TAKE_PILE:
        take_pile(state, seat)
    elif move == Move.TAKE_BACK:
        take_back(state, seat)
    else:
        consult(state, move)


@rule
def return_hand(state: State, seat: int) -> None:
    """Put a hand on the stock. `sizes` still says how many cards it is owed."""
    for card in range(KINDS):
        onto_stock(state, card, state.hands[seat, card])
        state.hands[seat, card] = 0


@rule
def refill_hand(state: State, seat: int) -> None:
    for _ in range(state.sizes[seat]):
        at = below(state.core.deck, state.n_stock)
        state.hands[seat, state.stock[at]] += 1
        state.stock[at] = off_stock(state)


@rule
def redeal(state: State, viewer: int) -> None:
    """The other hands, the stock and every waiting foot, the viewer's too, are dealt out again.

    Whoever is part-way through a turn is dealt to first, and until the turn can be finished.
    """
    core = state.core
    for seat in range(core.players):
        if seat != viewer:
            return_hand(state, seat)
        for at in range(0 if state.in_foot[seat] else PILE_SIZE):
            onto_stock(state, state.feet[seat, at], 1)
    sort(state.stock, state.n_stock)
    for _ in range(REDEAL_TRIES if state.player != viewer else 0):
        return_hand(state, state.player)
        refill_hand(state, state.player)
        if not stranded(state):
            break
    shuffle(core.deck, state.stock, state.n_stock)
    for seat in range(core.players):
        if seat != viewer and seat != state.player:
            refill_hand(state, seat)
        for at in range(0 if state.in_foot[seat] else PILE_SIZE):
            state.feet[seat, at] = off_stock(state)

"""What happens in Hand and Foot: the deal, each move, and the end."""

from cardlab.engine.bits import has, only
from cardlab.engine.chance import below, shuffle, sort, uniform
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import NOTHING, Outcome, emit, finish, is_held, next_round, plant, top_scorers
from cardlab.games.hand_and_foot.rules.cards import (
    CARDS,
    CLEAN,
    CUT_POINTS,
    DIRTY,
    DRAWN,
    JOKER,
    NEW,
    OPEN,
    PICKUP,
    RED_THREE,
    SMALLEST_SET,
    THREE,
    TWO,
    Move,
    discarded,
    is_discard,
    is_meld,
    is_pickup,
    meld,
    parts_of,
)
from cardlab.games.hand_and_foot.rules.legality import is_stranded
from cardlab.games.hand_and_foot.rules.state import (
    JOKERS,
    NATURALS,
    RANK,
    TEAMS,
    TWOS,
    Did,
    Permission,
    Phase,
    Rule,
    State,
    after,
    begin_turn,
    book_bonus,
    clear_sets,
    foot_points,
    give,
    hand_points,
    has_set,
    kind_of_set,
    next_partner,
    off_stock,
    other_team,
    points_laid,
    points_needed,
    put,
    seats_of,
    set_score,
    sign_of,
    size_of,
    slot_for,
    take,
    team_of,
    wild_points,
)

# The deal of a round, and the re-deal of all that a seat cannot see.

REDEAL_TRIES = 20_000


@rule
def onto_stock(state: State, card: int, count: int) -> None:
    for _ in range(count):
        state.stock[state.n_stock] = card
        state.n_stock += 1


@rule
def deal_foot(state: State, seat: int) -> None:
    for at in range(state.foot_cards):
        state.feet[seat, at] = off_stock(state)


@rule
def deal(state: State) -> None:
    core = state.core
    next_round(core)
    state.n_stock = state.n_pile = state.round_turns = state.exact_cuts = 0
    for card in range(CARDS):
        onto_stock(state, card, state.copies[card])
    shuffle(core.deck, state.stock, state.n_stock)
    hand = state.options.hand_size
    dealt_before = core.planted_seat * (hand + state.foot_cards)  # to the earlier seats
    plant(core, state.stock, state.n_stock, state.n_stock - dealt_before - hand, hand)
    first = (core.round - 1) % core.players
    emit(core, Did.DEALT, Rule.HAND_AND_FOOT, first, core.round)
    for seat in range(core.players):
        state.sizes[seat] = state.in_foot[seat] = 0
        for card in range(CARDS):
            state.hands[seat, card] = 0
        for _ in range(hand):
            give(state, seat, off_stock(state), 1)
        deal_foot(state, seat)
        if uniform(core.deck) < state.options.exact_cut_rate:
            state.exact_cuts |= only(seat)
            emit(core, Did.CUT, Rule.CUT, seat)
    for team in range(TEAMS):
        state.opened[team] = 0
        clear_sets(state, team)
    begin_turn(state, first)


@rule
def return_hand(state: State, seat: int) -> None:
    """Put a hand on the stock. `sizes` still says how many cards it is owed."""
    for card in range(CARDS):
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
        if not state.in_foot[seat]:
            for at in range(state.foot_cards):
                onto_stock(state, state.feet[seat, at], 1)
    sort(state.stock, state.n_stock)
    if state.player != viewer:
        for _ in range(REDEAL_TRIES):
            return_hand(state, state.player)
            refill_hand(state, state.player)
            if not is_stranded(state):
                break
    shuffle(core.deck, state.stock, state.n_stock)
    for seat in range(core.players):
        if seat != viewer and seat != state.player:
            refill_hand(state, seat)
        if not state.in_foot[seat]:
            deal_foot(state, seat)


# The count at the end of a round. The score sheet is made of its events.


@rule
def unplayed(state: State, seat: int, place: int, card: int) -> int:
    """The copies of a card in a seat's hand, or in its waiting foot."""
    if place == Did.COUNTED_HAND:
        return state.hands[seat, card]
    copies = 0
    for at in range(state.foot_cards):
        copies += state.feet[seat, at] == card
    return copies


# Each of the next two emits a line of the count, and gives its points: in all, from 3s, and from wilds.


@rule
def count_set(state: State, team: int, slot: int) -> tuple[int, int, int]:
    kind, rank, points = kind_of_set(state, team, slot), state.sets[team, slot, RANK], set_score(state, team, slot)
    cards, twos, jokers = size_of(state, team, slot), state.sets[team, slot, TWOS], state.sets[team, slot, JOKERS]
    counted, threes = Did.COUNTED_SET if kind == OPEN else Did.COUNTED_BOOK, cards if rank == THREE else 0
    emit(state.core, counted, Rule.SCORING, NOTHING, points, team, cards, threes, twos + jokers, rank, jokers)
    bonus = book_bonus(state, kind)
    if bonus:
        emit(state.core, Did.COUNTED_BONUS, Rule.BONUSES, NOTHING, bonus, team, kind)
    return points + bonus, points if threes else 0, sign_of(state, kind) * wild_points(state, twos, jokers)


@rule
def count_unplayed(state: State, seat: int, place: int) -> tuple[int, int, int]:
    """`place` is COUNTED_HAND or COUNTED_FOOT."""
    if place == Did.COUNTED_HAND:
        cards, points = state.sizes[seat], hand_points(state, seat)
    else:
        cards, points = 0 if state.in_foot[seat] else state.foot_cards, foot_points(state, seat)
    if not cards:
        return 0, 0, 0
    red, black = unplayed(state, seat, place, RED_THREE), unplayed(state, seat, place, THREE)
    twos, jokers = unplayed(state, seat, place, TWO), unplayed(state, seat, place, JOKER)
    emit(state.core, place, Rule.SCORING, seat, -points, team_of(seat), cards, red + black, twos + jokers, red, jokers)
    return -points, -red * state.values[RED_THREE] - black * state.values[THREE], -wild_points(state, twos, jokers)


@rule
def count_team(state: State, team: int, out: int) -> int:
    """Count a team's round, line by line. `out` is the seat that went out, if any did."""
    core = state.core
    total = from_threes = from_wilds = 0
    for slot in range(state.n_sets[team]):
        points, threes, wilds = count_set(state, team, slot)
        total, from_threes, from_wilds = total + points, from_threes + threes, from_wilds + wilds
    for seat in seats_of(state, team):
        for place in (Did.COUNTED_HAND, Did.COUNTED_FOOT):
            points, threes, wilds = count_unplayed(state, seat, place)
            total, from_threes, from_wilds = total + points, from_threes + threes, from_wilds + wilds
        if has(state.exact_cuts, seat):
            emit(core, Did.COUNTED_CUT, Rule.CUT, seat, CUT_POINTS, team)
            total += CUT_POINTS
    if out != NOTHING and team_of(out) == team and state.options.out_bonus:
        emit(core, Did.COUNTED_BONUS, Rule.BONUSES, out, state.options.out_bonus, team, NOTHING)
        total += state.options.out_bonus
    state.from_threes[team] += from_threes
    # These two are part of the lines above, not added to them.
    emit(core, Did.COUNTED_THREES, Rule.VALUES, NOTHING, from_threes, team)
    emit(core, Did.COUNTED_WILDS, Rule.VALUES, NOTHING, from_wilds, team)
    return total


@rule
def score_round(state: State, out: int) -> None:
    core = state.core
    for team in range(TEAMS):
        opening, points = points_needed(state, team), count_team(state, team, out)
        for seat in seats_of(state, team):
            core.scores[seat] += points
        emit(
            core, Did.SCORED, Rule.SCORING, NOTHING,
            points, team, core.scores[team], core.round, opening, state.opened[team],
        )  # fmt: skip


# Each move, and the end of a round


@rule
def take_foot(state: State, seat: int) -> None:
    state.in_foot[seat] = True
    for at in range(state.foot_cards):
        give(state, seat, state.feet[seat, at], 1)
    emit(state.core, Did.TOOK_FOOT, Rule.INTO_FOOT, seat, state.foot_cards)


@rule
def game_is_over(state: State) -> bool:
    """After the last of a fixed number of rounds; or else at the target, where a tie plays on."""
    core = state.core
    if state.options.rounds:
        return core.round >= state.options.rounds
    return max(core.scores[0], core.scores[1]) >= state.options.target_score and core.scores[0] != core.scores[1]


@rule
def end_game(state: State) -> None:
    core = state.core
    tied = core.scores[0] == core.scores[1]
    finish(core, 0 if tied else top_scorers(core))
    emit(core, Did.ENDED, Rule.GAME, NOTHING, core.winners)
    if not tied:
        won = 0 if core.scores[0] > core.scores[1] else 1
        lost = other_team(won)
        margin, threes = core.scores[won] - core.scores[lost], state.from_threes[won] - state.from_threes[lost]
        emit(core, Did.DECIDED, Rule.VALUES, NOTHING, int(threes >= margin), margin, threes)


@rule
def settle_round(state: State, out: int) -> None:
    """Score, and then end the game or deal again. `out` is the seat that went out, if any did."""
    score_round(state, out)
    if game_is_over(state):
        end_game(state)
    elif not state.options.rounds and state.core.round >= state.options.max_rounds:
        state.core.outcome = Outcome.CAPPED
    else:
        deal(state)


@rule
def end_round(state: State, out: int) -> None:
    if not is_held(state.core, out):
        settle_round(state, out)


@rule
def end_turn(state: State, seat: int) -> None:
    core, following = state.core, after(state, seat)
    core.turns += 1
    state.round_turns += 1
    if state.in_foot[seat] and not state.sizes[seat]:
        emit(core, Did.WENT_OUT, Rule.GOING_OUT, seat, core.round)
        end_round(state, seat)
    elif state.n_stock < DRAWN:
        emit(core, Did.RAN_OUT, Rule.ROUND_END, following, core.round)
        end_round(state, NOTHING)
    else:
        begin_turn(state, following)
        if not state.sizes[following]:
            take_foot(state, following)


@rule
def lay(state: State, seat: int, move: int) -> None:
    kind, rank, card = parts_of(move)
    core, team = state.core, team_of(seat)
    slot = slot_for(state, team, move)
    put(state, seat, move, slot)
    now = kind_of_set(state, team, slot)
    if kind == NEW:
        emit(core, Did.MELDED, Rule.SET, seat, rank, card, slot)
    else:
        emit(core, Did.ADDED, Rule.PARTNERS if kind == OPEN else Rule.CLOSED_SETS, seat, rank, card, slot, kind)
        if kind == OPEN and now != OPEN:
            emit(core, Did.CLOSED, Rule.BOOK, seat, rank, now)
        elif kind == CLEAN and now == DIRTY:
            emit(core, Did.DIRTIED, Rule.CLOSED_SETS, seat, rank, now)
    if not state.opened[team] and points_laid(state, team) >= points_needed(state, team):
        state.opened[team] = state.round_turns // TEAMS + 1
        emit(
            core,
            Did.OPENED,
            Rule.OPENING,
            seat,
            state.opened[team],
            points_laid(state, team),
            points_needed(state, team),
        )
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
def kind_to_join(state: State, team: int, rank: int) -> int:
    for kind in (OPEN, CLEAN, DIRTY):
        if has_set(state, team, kind, rank):
            return kind
    return NEW


@rule
def take_pile(state: State, seat: int, move: int) -> None:
    """The top card and its pair join the rank's open set, or else its book. Or they start a set."""
    team, rank, count = team_of(seat), state.pile[state.n_pile - 1], min(state.n_pile, PICKUP)
    for _ in range(count):
        state.n_pile -= 1
        give(state, seat, state.pile[state.n_pile], 1)
    state.phase = Phase.MELD
    emit(state.core, Did.TOOK_PILE, Rule.DISCARD, seat, count, rank)
    for _ in range(SMALLEST_SET):
        kind = kind_to_join(state, team, rank) if move == Move.TAKE_PILE else NEW
        lay(state, seat, meld(kind, rank, rank))
        if kind == NEW:  # that has laid all three
            return


@rule
def consult(state: State, move: int) -> None:
    """The question goes from partner to partner, until one says no or all have said yes."""
    core = state.core
    if move == Move.ASK:
        emit(core, Did.ASKED, Rule.PERMISSION, core.to_move)
    else:
        emit(core, Did.ANSWERED, Rule.PERMISSION_BINDS, core.to_move, int(move == Move.YES))
    state.phase, core.to_move = Phase.ANSWER, next_partner(state, core.to_move)
    if move == Move.NO or core.to_move == state.player:
        state.phase, core.to_move = Phase.MELD, state.player
        state.permission = Permission.NO if move == Move.NO else Permission.YES


@hot
def draw(state: State, seat: int) -> None:
    first, second = off_stock(state), off_stock(state)
    give(state, seat, first, 1)
    give(state, seat, second, 1)
    state.phase = Phase.MELD
    emit(state.core, Did.DREW, Rule.TURN, seat, first, second)


@hot
def put_on_pile(state: State, seat: int, card: int) -> None:
    take(state, seat, card, 1)
    state.pile[state.n_pile] = card
    state.n_pile += 1
    emit(state.core, Did.DISCARDED, Rule.DISCARD, seat, card)


@hot
def apply(state: State, move: int) -> None:
    seat = state.player
    if is_meld(move):
        lay(state, seat, move)
    elif is_discard(move):
        put_on_pile(state, seat, discarded(move))
        end_turn(state, seat)
    elif move == Move.DRAW:
        draw(state, seat)
    elif is_pickup(move):
        take_pile(state, seat, move)
    elif move == Move.TAKE_BACK:
        take_back(state, seat)
    else:
        consult(state, move)

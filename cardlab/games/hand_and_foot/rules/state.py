"""Hand and Foot's state, its rules' names, its events, the moving of cards, and what they count."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from cardlab.basics.english import amount, listed, winners_named
from cardlab.engine.bits import has, only, only_if
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import MAX_SEATS, NOTHING, BaseState, layout
from cardlab.engine.events import Carries, EventKinds
from cardlab.engine.state import IntGrid, Ints, array
from cardlab.games.hand_and_foot.rules.cards import (
    CARDS,
    CLEAN,
    CUT_POINTS,
    DECK_SIZE,
    DIRTY,
    JOKER,
    NEW,
    OPEN,
    PAIR,
    RANKS,
    SET_KINDS,
    SMALLEST_BOOK,
    THREE,
    TWO,
    WILD,
    WILDS,
    cards_in_words,
    drawn_in_words,
    is_wild,
    one,
    parts_of,
    plural,
    rank_of_set,
    set_in_words,
)
from cardlab.games.hand_and_foot.rules.options import (
    MOST_DEALT,
    MOST_EXTRA_DECKS,
    OPENINGS_BY_ROUND,
    HandAndFootOptions,
)

Rule = IntEnum(
    "Rule",
    "NONE VALUES TABLE SEATING CUT CUT_CHANCE HAND_AND_FOOT INTO_FOOT TURN DISCARD SET OPENING OPENING_COUNT PARTNERS "
    "WILDS THREES BOOK CLOSED_SETS TWO_BOOKS TWO_BOOKS_FOR GOING_OUT PERMISSION PERMISSION_BINDS ROUND_END SCORING "
    "BONUSES GAME GAME_END",
    start=0,
)
Phase = IntEnum("Phase", "DRAW MELD ANSWER", start=0)
Permission = IntEnum("Permission", "UNASKED YES NO", start=0)

TEAMS = 2
SET_FIELDS = 4
RANK, NATURALS, TWOS, JOKERS = range(SET_FIELDS)  # what is kept of a set
MAX_CARDS = (MAX_SEATS + MOST_EXTRA_DECKS) * DECK_SIZE
MAX_SETS = MAX_CARDS // SMALLEST_BOOK + RANKS


def team_name(team: int, names: Sequence[str]) -> str:
    """A team by its players' names."""
    return listed(names[team::TEAMS])


def _cut(who: str, options: HandAndFootOptions, **_: object) -> str:
    return f"{who} cut exactly {options.hand_size + options.foot} cards, for {CUT_POINTS} points."


def _drew(who: str, first: str | None, second: str | None, **_: object) -> str:
    return f"{who} drew {drawn_in_words(first, second)}."


def _added(who: str, rank: str, card: str, kind_of_set: str, **_: object) -> str:
    if kind_of_set != "open":
        return f"{who} added {one(card)} to the book of {plural(rank)}."
    return f"{who} added {one(card)} to the {plural(rank)}." if card in WILDS else f"{who} added {one(card)}."


def _scored(names: Sequence[str], points: int, team: int, total: int, **_: object) -> str:
    return f"{team_name(team, names)} scored {points:+,}, for a total of {total:,}."


def _decided(decided_by: str, **_: object) -> str:
    return "Without the points from 3s, the winners would not have been ahead." if decided_by == "threes" else ""


_COUNTED = ("points", "team", "cards", "threes", "wilds")


class Did(EventKinds):
    """What can happen. The lines of the count have no sentence: the score sheet shows them."""

    DEALT = Carries(("round",), sentence="Round {round}: everyone got a hand and a foot. {who} had the first turn.")
    CUT = Carries(sentence=_cut)
    DREW = Carries(("first", "second"), secret=("first", "second"), sentence=_drew)
    TOOK_PILE = Carries(
        ("cards", "card"), sentence=lambda who, cards, **_: f"{who} took {amount(cards, 'card')} from the discard pile."
    )
    MELDED = Carries(
        ("rank", "card", "set"),
        sentence=lambda who, rank, card, **_: f"{who} laid {cards_in_words([rank, rank, card])}.",
    )
    ADDED = Carries(("rank", "card", "set", "kind_of_set"), sentence=_added)
    TOOK_BACK = Carries(("cards",), sentence="{who} took {cards} cards back.")
    OPENED = Carries(
        ("turn", "points", "needed"), sentence="That opened for the team: {points:,} points, with {needed:,} needed."
    )
    CLOSED = Carries(
        ("rank", "kind_of_set"),
        sentence=lambda rank, kind_of_set, **_: f"That closed a {set_in_words(kind_of_set, rank)}.",
    )
    DIRTIED = Carries(("rank",), sentence=lambda rank, **_: f"That made the book of {plural(rank)} dirty.")
    TOOK_FOOT = Carries(("cards",), sentence="{who} picked up the foot.")
    ASKED = Carries(sentence="{who} asked: “May I go out?”")
    ANSWERED = Carries(("answer",), sentence="{who} said {answer}.")
    DISCARDED = Carries(("card",), sentence=lambda who, card, **_: f"{who} discarded {one(card)}.")
    WENT_OUT = Carries(("round",), sentence="{who} went out, and the round was over.")
    RAN_OUT = Carries(("round",), sentence="{who} could not draw two cards, so the round was over.")
    COUNTED_BOOK = Carries((*_COUNTED, "rank", "jokers"), sentence="")
    COUNTED_SET = Carries((*_COUNTED, "rank", "jokers"), sentence="")
    COUNTED_HAND = Carries((*_COUNTED, "red_threes", "jokers"), sentence="")
    COUNTED_FOOT = Carries((*_COUNTED, "red_threes", "jokers"), sentence="")
    COUNTED_CUT = Carries(("points", "team"), sentence="")
    COUNTED_BONUS = Carries(("points", "team", "kind_of_set"), sentence="")
    COUNTED_THREES = Carries(("points", "team"), sentence="")
    COUNTED_WILDS = Carries(("points", "team"), sentence="")
    SCORED = Carries(("points", "team", "total", "round", "needed", "turn"), sentence=_scored)
    ENDED = Carries(("winners",), sentence=lambda winners, names, **_: winners_named(winners, names))
    DECIDED = Carries(("decided_by", "margin", "from_threes"), sentence=_decided)
    DREW_EXTRA = Carries(("cards",), sentence=lambda who, cards, **_: f"{who} drew {amount(cards, 'extra card')}.")


class Fixed(BaseState[HandAndFootOptions]):
    """What the options and the deck settle."""

    book_size: int
    foot_cards: int
    values: Ints = array(np.int64, CARDS)
    copies: Ints = array(np.int64, CARDS)
    round_openings: Ints = array(np.int64, OPENINGS_BY_ROUND)  # NOTHING where the score decides


class State(Fixed):
    """What play changes."""

    player: int  # whose turn it is, even while a partner answers
    phase: int
    permission: int
    take_backs: int
    round_turns: int
    n_stock: int
    n_pile: int
    exact_cuts: int  # a bit set of seats
    from_threes: Ints = array(np.int64, TEAMS)  # each team's net points from 3s, over the game
    opened: Ints = array(np.int64, TEAMS)  # in which of its turns each team opened, or 0
    sizes: Ints = array(np.int64, MAX_SEATS)
    in_foot: Ints = array(np.int64, MAX_SEATS)
    n_sets: Ints = array(np.int64, TEAMS)
    # What `index_sets` finds in each team's sets, for each kind: how many, the ranks as a bit set, and their slots.
    counts: IntGrid = array(np.int64, TEAMS, len(SET_KINDS))
    ranks: IntGrid = array(np.int64, TEAMS, len(SET_KINDS))
    slots: IntGrid = array(np.int16, TEAMS, len(SET_KINDS), CARDS)
    sets: IntGrid = array(np.int32, TEAMS, MAX_SETS, SET_FIELDS)  # a set's slot is its index here
    hands: IntGrid = array(np.int32, MAX_SEATS, CARDS)  # copies of each card; a foot in play is the hand
    feet: IntGrid = array(np.int8, MAX_SEATS, MOST_DEALT)
    stock: Ints = array(np.int8, MAX_CARDS)  # top last
    pile: Ints = array(np.int8, MAX_CARDS)


STATE = layout(Fixed, State)


@hot
def team_of(seat: int) -> int:
    """The teams sit alternately."""
    return seat % TEAMS


@hot
def other_team(team: int) -> int:
    return 1 - team


@hot
def seats_of(state: State, team: int) -> range:
    return range(team, state.core.players, TEAMS)


@hot
def has_partners(state: State) -> bool:
    return state.core.players > TEAMS


@hot
def after(state: State, seat: int) -> int:
    return 0 if seat + 1 == state.core.players else seat + 1


@hot
def next_partner(state: State, seat: int) -> int:
    return (seat + TEAMS) % state.core.players


@hot
def begin_turn(state: State, seat: int) -> None:
    state.player = state.core.to_move = seat
    state.phase, state.permission, state.take_backs = Phase.DRAW, Permission.UNASKED, 0


@hot
def off_stock(state: State) -> int:
    state.n_stock -= 1
    return state.stock[state.n_stock]


@hot
def take(state: State, seat: int, card: int, count: int) -> None:
    state.hands[seat, card] -= count
    state.sizes[seat] -= count


@hot
def give(state: State, seat: int, card: int, count: int) -> None:
    state.hands[seat, card] += count
    state.sizes[seat] += count


@hot
def ranks_held(state: State, seat: int, at_least: int) -> int:
    """The bit set of the ranks, from the 3 to the Ace, of which a seat holds this many."""
    ranks = 0
    for rank in range(THREE, RANKS):
        ranks |= only_if(rank, state.hands[seat, rank] >= at_least)
    return ranks


@hot
def wilds_held(state: State, seat: int) -> int:
    return state.hands[seat, TWO] + state.hands[seat, JOKER]


@hot
def wilds_in(state: State, team: int, slot: int) -> int:
    return state.sets[team, slot, TWOS] + state.sets[team, slot, JOKERS]


@hot
def size_of(state: State, team: int, slot: int) -> int:
    return state.sets[team, slot, NATURALS] + wilds_in(state, team, slot)


@hot
def kind_of_set(state: State, team: int, slot: int) -> int:
    """A set is open until it has the size of a book. A book with any wild is dirty, unless it is all wilds."""
    if size_of(state, team, slot) < state.book_size:
        return OPEN
    if not state.sets[team, slot, NATURALS]:
        return WILD
    return DIRTY if wilds_in(state, team, slot) else CLEAN


@hot
def has_set(state: State, team: int, kind: int, rank: int) -> bool:
    return has(state.ranks[team, kind], rank)


@hot
def has_book(state: State, team: int, rank: int) -> bool:
    return has_set(state, team, CLEAN, rank) or has_set(state, team, DIRTY, rank)


@hot
def has_any_set(state: State, team: int, rank: int) -> bool:
    return has_set(state, team, OPEN, rank) or has_book(state, team, rank)


@rule
def index_sets(state: State, team: int) -> None:
    """Index a team's sets. Of several books of one rank and kind, a move goes to the first."""
    for kind in (OPEN, CLEAN, DIRTY, WILD):
        state.counts[team, kind] = state.ranks[team, kind] = 0
    for slot in range(state.n_sets[team] - 1, -1, -1):
        kind, rank = kind_of_set(state, team, slot), state.sets[team, slot, RANK]
        state.counts[team, kind] += 1
        state.ranks[team, kind] |= only(rank)
        state.slots[team, kind, rank] = slot


@hot
def slot_for(state: State, team: int, move: int) -> int:
    kind, rank, _ = parts_of(move)
    return state.n_sets[team] if kind == NEW else state.slots[team, kind, rank]


@hot
def field_for(card: int) -> int:
    """Where a set counts this card."""
    if not is_wild(card):
        return NATURALS
    return TWOS if card == TWO else JOKERS


@rule
def put(state: State, seat: int, move: int, slot: int) -> None:
    """Move a meld's cards from the hand to a set."""
    kind, rank, card = parts_of(move)
    team = team_of(seat)
    if kind == NEW:
        state.n_sets[team] += 1
        state.sets[team, slot, RANK] = rank_of_set(rank)
        state.sets[team, slot, field_for(rank)] += PAIR
        take(state, seat, rank, PAIR)
    state.sets[team, slot, field_for(card)] += 1
    take(state, seat, card, 1)
    if kind_of_set(state, team, slot) != kind:
        index_sets(state, team)


@rule
def clear_sets(state: State, team: int) -> None:
    for slot in range(state.n_sets[team]):
        for field in range(SET_FIELDS):
            state.sets[team, slot, field] = 0
    state.n_sets[team] = 0
    index_sets(state, team)


@rule
def undo_put(state: State, seat: int, move: int, slot: int) -> None:
    """Take back a meld that was only tried."""
    kind, rank, card = parts_of(move)
    team = team_of(seat)
    if kind == NEW:
        state.n_sets[team] -= 1
        state.sets[team, slot, field_for(rank)] -= PAIR
        give(state, seat, rank, PAIR)
    state.sets[team, slot, field_for(card)] -= 1
    give(state, seat, card, 1)
    index_sets(state, team)


@hot
def count_cards(state: State) -> int:
    count = state.n_stock + state.n_pile
    for seat in range(state.core.players):
        count += state.sizes[seat] + (0 if state.in_foot[seat] else state.foot_cards)
    for team in range(TEAMS):
        for slot in range(state.n_sets[team]):
            count += size_of(state, team, slot)
    return count


# What cards count


@hot
def points_needed(state: State, team: int) -> int:
    """What a team's opening must total: by the round, or else by the score, which changes only between rounds."""
    by_round = state.round_openings[min(state.core.round, OPENINGS_BY_ROUND) - 1]
    if by_round != NOTHING:
        return by_round
    if state.core.scores[team] >= state.options.high_opening_from:
        return state.options.high_opening
    return state.options.opening


@hot
def wild_points(state: State, twos: int, jokers: int) -> int:
    return twos * state.values[TWO] + jokers * state.values[JOKER]


@hot
def set_points(state: State, team: int, slot: int) -> int:
    naturals = state.sets[team, slot, NATURALS] * state.values[state.sets[team, slot, RANK]]
    return naturals + wild_points(state, state.sets[team, slot, TWOS], state.sets[team, slot, JOKERS])


@rule
def points_laid(state: State, team: int) -> int:
    """What a team's cards on the table add up to."""
    points = 0
    for slot in range(state.n_sets[team]):
        points += set_points(state, team, slot)
    return points


@hot
def book_bonus(state: State, kind: int) -> int:
    if kind == OPEN:
        return 0
    if kind == WILD:
        return state.options.wild_bonus
    return state.options.clean_bonus if kind == CLEAN else state.options.dirty_bonus


@hot
def counts_plus(state: State, kind: int) -> bool:
    """A book always does. As printed, an open set counts minus."""
    return kind != OPEN or state.options.open_sets_count_for != 0


@hot
def sign_of(state: State, kind: int) -> int:
    return 1 if counts_plus(state, kind) else -1


@hot
def set_score(state: State, team: int, slot: int) -> int:
    return sign_of(state, kind_of_set(state, team, slot)) * set_points(state, team, slot)


@rule
def table_score(state: State, team: int) -> int:
    points = 0
    for slot in range(state.n_sets[team]):
        points += set_score(state, team, slot) + book_bonus(state, kind_of_set(state, team, slot))
    return points


@rule
def hand_points(state: State, seat: int) -> int:
    points = 0
    for card in range(CARDS):
        points += state.hands[seat, card] * state.values[card]
    return points


@rule
def foot_points(state: State, seat: int) -> int:
    """The points in a foot that has not been picked up."""
    points = 0
    if not state.in_foot[seat]:
        for at in range(state.foot_cards):
            points += state.values[state.feet[seat, at]]
    return points

"""Setting out a position. Compiled code trusts the result, so whatever could strand a player is refused."""

from collections.abc import Sequence

from cardlab.basics.english import amount
from cardlab.basics.errors import BadValue, look_up
from cardlab.basics.validation import whole
from cardlab.engine.bits import only
from cardlab.engine.supply import Supply
from cardlab.games.hand_and_foot.rules.cards import (
    DECK_SIZE,
    DRAWN,
    JOKER,
    NAMES,
    NUMBERS,
    OPEN,
    RED_THREE,
    SMALLEST_SET,
    THREE,
    TWO,
    WILD_RANK,
    is_wild,
    plural,
    spoken,
)
from cardlab.games.hand_and_foot.rules.legality import is_stranded, most_wilds
from cardlab.games.hand_and_foot.rules.options import HandAndFootPosition
from cardlab.games.hand_and_foot.rules.state import (
    Permission,
    Phase,
    State,
    give,
    has_partners,
    has_set,
    index_sets,
    points_laid,
    points_needed,
    team_of,
)

MAX_SCORE = 100_000_000
SPELLINGS = NUMBERS | {word: NUMBERS[word[0].upper()] for word in ("jack", "queen", "king", "ace")}
SPELLINGS |= {"r3": RED_THREE, "black 3": THREE, "b3": THREE}


def _spellings(has_red_threes: bool) -> dict[str, int]:
    """Where 3s are all alike, a red one is just a 3."""
    return SPELLINGS if has_red_threes else {name: max(card, THREE) for name, card in SPELLINGS.items()}


def card_named(name: str, has_red_threes: bool) -> int:
    """A card by any of its spellings."""
    return look_up("card", name, _spellings(has_red_threes))


def _supply(state: State) -> Supply:
    copies = state.copies.tolist()

    def too_many(card: int) -> str:
        what = "black 3" if card == THREE and copies[RED_THREE] else spoken(NAMES[card])
        return f"There are too many {what}s: {sum(copies) // DECK_SIZE} decks have only {copies[card]}."

    return Supply("card", _spellings(copies[RED_THREE] > 0), dict(enumerate(copies)), too_many)


def _add_set(state: State, team: int, cards: list[int]) -> None:
    naturals, size = [card for card in cards if not is_wild(card)], len(cards)
    shown = " ".join(NAMES[card] for card in cards[:20]) or "An empty set"
    if len(set(naturals)) > 1 or size < SMALLEST_SET or not (naturals or state.options.wild_books):
        raise BadValue(f"{shown} is not a set. A set is three or more cards of one rank, and perhaps some wilds.")
    rank = naturals[0] if naturals else WILD_RANK
    if rank == RED_THREE or (rank == THREE and not state.options.meld_threes):
        raise BadValue(f"{shown} is not a set: {plural(NAMES[rank])} cannot be melded.")
    if rank == THREE and len(naturals) < size:
        raise BadValue(f"{shown} is not a set: 3s take no wilds.")
    if naturals and min(size, state.book_size) - len(naturals) > most_wilds(len(naturals)):
        raise BadValue(f"{shown} has too many wilds. Until it is closed, a set has more natural cards than wilds.")
    if size < state.book_size and has_set(state, team, OPEN, rank):
        raise BadValue(f"A team cannot have two open sets of {plural(NAMES[rank])}. Put them together.")
    state.sets[team, state.n_sets[team]] = rank, len(naturals), cards.count(TWO), cards.count(JOKER)
    state.n_sets[team] += 1
    state.opened[team] = 1
    index_sets(state, team)


def _seats(what: str, seats: Sequence[int], players: int) -> set[int]:
    return {whole(f"A seat in {what}", seat, 0, players - 1) for seat in seats}


def lay_out(state: State, position: HandAndFootPosition) -> None:
    """The cards and the scores, whoever's turn it may be."""
    core, players = state.core, state.core.players
    feet = [[]] * players if position.feet is None else position.feet
    for key, given, wanted in (("hands", position.hands, players), ("feet", feet, players), ("sets", position.sets, 2)):
        if len(given) != wanted:
            each = "teams" if key == "sets" else "seats"
            raise BadValue(f"{key} needs one entry for each of the {wanted} {each}, not {len(given)}.")
    supply, in_foot = _supply(state), _seats("in_foot", position.in_foot, players)
    for seat, hand in enumerate(position.hands):
        for card in supply.take(hand):
            give(state, seat, card, 1)
    for team, sets in enumerate(position.sets):
        for cards in sets:
            _add_set(state, team, supply.take(cards))
    named_feet = [supply.take(foot) for foot in feet]
    top, pile = supply.take(position.stock), supply.take(position.pile)
    rest = supply.shuffled_rest(core.deck)
    for seat, foot in enumerate(named_feet):
        state.in_foot[seat] = seat in in_foot
        size = 0 if seat in in_foot else state.foot_cards
        if len(foot) > size:
            why = f"a foot has {size}" if size else "it is in its foot, so they belong in hands"
            raise BadValue(f"Seat {seat} has {amount(len(foot), 'card')} in feet, but {why}.")
        if len(foot) + len(rest) < size:
            raise BadValue(f"Too few cards are left for seat {seat}'s foot. Name fewer elsewhere.")
        state.feet[seat, :size] = foot + [rest.pop() for _ in range(size - len(foot))]
    if position.stock_size is not None:
        kept = whole("stock_size", position.stock_size, len(top), len(top) + len(rest)) - len(top)
        rest, pile = rest[:kept], pile + rest[kept:]
    stock = rest + top[::-1]
    state.n_stock, state.stock[: len(stock)] = len(stock), stock
    state.n_pile, state.pile[: len(pile)] = len(pile), pile[::-1]
    state.exact_cuts = sum(only(seat) for seat in _seats("exact_cuts", position.exact_cuts, players))
    core.round = whole("round", position.round, 1, state.options.rounds or state.options.max_rounds)
    scores = [0, 0] if position.scores is None else position.scores
    if len(scores) not in (2, players) or scores != scores[:2] * (len(scores) // 2):
        raise BadValue("scores needs one number for each of the two teams, such as [5000, 1200].")
    core.scores[:players] = [whole("A score", score, -MAX_SCORE, MAX_SCORE) for score in scores[:2]] * (players // 2)


def _place_turn(state: State, position: HandAndFootPosition) -> None:
    core, asking = state.core, position.asker is not None
    core.to_move = whole("to_move", position.to_move, 0, core.players - 1)
    seat = state.player = whole("asker", position.asker, 0, core.players - 1) if asking else core.to_move
    drawn = position.drawn or asking or position.opening or position.permission is not None
    if asking:
        state.phase = Phase.ANSWER
    else:
        state.phase = Phase.MELD if drawn else Phase.DRAW
    state.permission = Permission[(position.permission or "unasked").upper()]
    state.take_backs, team = position.take_backs, team_of(seat)
    if (asking or position.permission) and not has_partners(state):
        raise BadValue("With two players there is no partner to ask, so leave out asker and permission.")
    if asking and (position.permission or seat == core.to_move or team != team_of(core.to_move)):
        raise BadValue("With an asker, to_move is a partner who has yet to answer, and there is no permission yet.")
    if (asking or position.permission) and not state.in_foot[seat]:
        raise BadValue(f"Only a player in the foot asks to go out. Add seat {seat} to in_foot.")
    if position.opening:
        state.opened[team] = 0
        if not state.n_sets[team] or points_laid(state, team) >= points_needed(state, team):
            raise BadValue(f"With opening, the mover's team needs sets that total under {points_needed(state, team)}.")
    if not drawn and state.n_stock < DRAWN:
        raise BadValue("The stock has fewer than two cards to draw, so the round would be over.")


def place(state: State, position: HandAndFootPosition) -> None:
    """Set the position out, or raise `BadValue`."""
    lay_out(state, position)
    _place_turn(state, position)
    for seat in range(state.core.players):
        team, size, mover = team_of(seat), state.sizes[seat], seat == state.player
        if state.in_foot[seat] and not state.opened[team]:
            raise BadValue(f"Seat {seat} cannot be in its foot before its team has opened. Give the team a set.")
        if not size and (state.in_foot[seat] or mover):
            raise BadValue(f"Seat {seat} has no cards to play. Give it at least one.")
        discarding = mover and state.phase != Phase.DRAW and not position.opening
        if not state.opened[team] and size < (2 if discarding else 1):
            raise BadValue(f"Seat {seat} needs more cards: a hand cannot run out before its team has opened.")
    if is_stranded(state):
        why = (
            "its cards cannot make up the opening"
            if position.opening
            else "a last foot card needs permission='yes' from any partner, and a way to have the books for going out"
        )
        raise BadValue(f"Seat {state.player} could not finish its turn: {why}.")

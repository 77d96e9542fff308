"""Grimy in the words of a house rule: `from cardlab.authoring import grimy`.

A face is a card's number, or SKIP, REVERSE, G, PLUS_TWO, PLUS_FIVE or PLUS_TEN.
"""

from cardlab.engine.compiling.marks import hot
from cardlab.engine.core import NOTHING, emit
from cardlab.engine.house_rules.verbs import a_seat, detail, kind_of, mover, players, turns, who
from cardlab.engine.state import Row
from cardlab.games.grimy.rules import turns as turning
from cardlab.games.grimy.rules.cards import DRAW, Face, card_played, face_of, plays_a_card
from cardlab.games.grimy.rules.state import Did, Phase, Rule, State, after

__all__ = [
    "PLUS_FIVE", "PLUS_TEN", "PLUS_TWO", "REVERSE", "SKIP", "G", "cards_held", "draw", "is_draw", "mover",
    "next_player", "owed", "paid_a_chain", "played", "players", "plays", "skip", "smallest_hand", "swap_hands",
    "turns", "who",
]  # fmt: skip

SKIP, REVERSE, PLUS_TWO, PLUS_FIVE, PLUS_TEN = range(Face.SKIP, Face.PLUS_TEN + 1)
G = -1  # not 0, which is a number that a deck may have


@hot
def _has_face(card: int, face: int) -> bool:
    if face == G:
        return face_of(card) == Face.G
    return face_of(card) == Face.ZERO if face == 0 else face_of(card) == face


@hot
def plays(move: int, face: int) -> bool:
    """Whether a move plays a card with this face."""
    return plays_a_card(move) and _has_face(card_played(move), face)


@hot
def is_draw(move: int) -> bool:
    return move == DRAW


@hot
def played(event: Row, face: int) -> bool:
    """Whether somebody played a card with this face."""
    return kind_of(event) == Did.PLAYED and _has_face(detail(event, 0), face)


@hot
def paid_a_chain(event: Row) -> bool:
    return kind_of(event) == Did.PAID


@hot
def cards_held(state: State, seat: int) -> int:
    return state.sizes[a_seat(state, seat)]


@hot
def owed(state: State) -> int:
    """What the mover must draw or answer."""
    return state.owed


@hot
def next_player(state: State, seat: int) -> int:
    return after(state, a_seat(state, seat))


@hot
def smallest_hand(state: State, seat: int) -> int:
    """Of the other seats, the one with the fewest cards; of equals, the next in the order of play."""
    best = other = next_player(state, seat)
    while other != seat:
        if state.sizes[other] < state.sizes[best]:
            best = other
        other = after(state, other)
    return best


@hot
def _end_choice(state: State) -> None:
    """A card that was just drawn can no longer be played or kept once the hand or the turn has gone."""
    if state.phase == Phase.DRAWN:
        state.phase = Phase.PLAY


@hot
def draw(state: State, seat: int, count: int) -> None:
    """Draw cards, as far as there are any."""
    for _ in range(count):
        card = turning.draw_one(state, a_seat(state, seat))
        if card == NOTHING:
            return
        emit(state.core, Did.DREW, Rule.MUST_DRAW, seat, 1, card)


@hot
def swap_hands(state: State, seat: int, other: int) -> None:
    if a_seat(state, seat) != a_seat(state, other):
        _end_choice(state)
        state.called = False
        turning.swap_hands(state, seat, other, Rule.SWAP)


@hot
def skip(state: State) -> None:
    """The mover loses the turn. Anything that is owed passes on, and a Swap that awaits its choice lapses."""
    if state.phase != Phase.NAMING:
        state.phase = Phase.PLAY
    turning.skip(state, Rule.SKIP)

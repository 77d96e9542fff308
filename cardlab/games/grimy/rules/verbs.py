"""Grimy in the words of a house rule: `from cardlab.authoring import grimy`.

A face is a card's number, or `SKIP`, `REVERSE`, `G`, `PLUS_TWO`, `PLUS_FIVE` or `PLUS_TEN`. `WILD` is any wild card,
and `ACTION` any card that is no number. `allows` can let any card in the hand be played, or a card be drawn.
In `round_ends`, the mover is the player who went out. Scores are points if `mode` is "extended", and else rounds won.
In every mode the highest score wins, so `add_points` can take a single round from the player who went out.
"""

from __future__ import annotations

from cardlab.engine import verbs as shared
from cardlab.engine.compiling.marks import hot
from cardlab.engine.core import NOTHING, emit
from cardlab.engine.hooks import acted, in_play
from cardlab.engine.state import Ints
from cardlab.engine.verbs import *  # noqa: F403 (every game has these verbs)
from cardlab.engine.verbs import a_count, a_seat, detail, kind_of, mover, whole_number
from cardlab.games.grimy.rules import play as turning
from cardlab.games.grimy.rules.cards import DRAW, Face, face_of, is_number, is_wild, plays_a_card
from cardlab.games.grimy.rules.state import Did, Phase, Rule, State, after

__all__ = [
    "ACTION", "PLUS_FIVE", "PLUS_TEN", "PLUS_TWO", "REVERSE", "SKIP", "WILD", "G", "cards_held", "draw", "is_draw",
    "is_on_top", "next_player", "owed", "paid_a_chain", "played", "plays", "skip", "smallest_hand", "swap_hands",
]  # fmt: skip
__all__ += shared.__all__

SKIP, REVERSE, PLUS_TWO, PLUS_FIVE, PLUS_TEN, WILD, ACTION = range(Face.SKIP, Face.PLUS_TEN + 3)
G = -1  # not 0, which is a number that a deck may have
_face = whole_number("A face is 0 to 10, or grimy.SKIP, REVERSE, G, PLUS_TWO, PLUS_FIVE, PLUS_TEN, WILD or ACTION")


@hot
def _has_face(card: int, given: int) -> bool:
    face, own = _face(given, G, ACTION), face_of(card)
    if face == WILD:
        return is_wild(own)
    if face == ACTION:
        return not is_number(own)
    if face == G:
        return own == Face.G
    return own == Face.ZERO if face == 0 else own == face


@hot
def plays(move: int, face: int) -> bool:
    """Whether a move plays a card with this face."""
    return _has_face(move if plays_a_card(move) else 0, face) & plays_a_card(move)


@hot
def is_draw(move: int) -> bool:
    """Whether a move draws: one card, or all that is owed."""
    return move == DRAW


@hot
def played(event: Ints, face: int) -> bool:
    """Whether somebody played a card with this face."""
    is_play = kind_of(event) == Did.PLAYED
    return _has_face(detail(event, 0) if is_play else 0, face) and is_play


@hot
def paid_a_chain(event: Ints) -> bool:
    """Whether somebody drew what was owed."""
    return kind_of(event) == Did.PAID


@hot
def cards_held(state: State, seat: int) -> int:
    """How many cards a seat holds."""
    return state.sizes[a_seat(state, seat)]


@hot
def is_on_top(state: State, face: int) -> bool:
    """Whether the top card has this face."""
    return _has_face(state.top, face)


@hot
def owed(state: State) -> int:
    """What the mover must draw or answer."""
    return state.owed


@hot
def next_player(state: State, seat: int) -> int:
    """The seat after this one, in the direction of play."""
    return after(state, a_seat(state, seat))


@hot
def smallest_hand(state: State, seat: int) -> int:
    """Of the other seats, the one with the fewest cards; of equals, the next in the order of play."""
    own = a_seat(state, seat)
    best = other = after(state, own)
    while other != own:
        if state.sizes[other] < state.sizes[best]:
            best = other
        other = after(state, other)
    return best


@hot
def draw(state: State, seat: int, count: int) -> None:
    """Draw cards, as far as there are any."""
    drawer = a_seat(state, seat)
    for _ in range(a_count(count)):
        card = turning.draw_one(state, drawer) if in_play(state) else NOTHING
        if card == NOTHING:
            return
        emit(state.core, Did.DREW, Rule.MUST_DRAW, drawer, 1, card)
        acted(state)


@hot
def swap_hands(state: State, seat: int, other: int) -> None:
    """Two seats swap hands. A mover who loses a card that was just drawn begins the turn again."""
    first, second = a_seat(state, seat), a_seat(state, other)
    if first != second and in_play(state):
        if state.phase == Phase.DRAWN and mover(state) in (first, second):
            state.phase = Phase.PLAY
        state.called = False
        turning.swap_hands(state, first, second, Rule.SWAP)
        acted(state)


@hot
def skip(state: State) -> None:
    """The mover loses the turn. Anything that is owed passes on, and a Swap that awaits its choice lapses."""
    if not in_play(state):
        return
    if state.phase != Phase.NAMING:
        state.phase = Phase.PLAY
    turning.skip(state, Rule.SKIP)
    acted(state)

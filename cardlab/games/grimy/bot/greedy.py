"""How Grimy's bots play, and how a position is judged."""

from cardlab.engine.bits import how_many
from cardlab.engine.chance import uniform
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import best_by, mistake
from cardlab.games.grimy.rules.cards import (
    Face,
    G,
    card_played,
    colour_after,
    draws,
    face_of,
    is_number,
    names_first_colour,
    plays_a_card,
)
from cardlab.games.grimy.rules.options import Mode
from cardlab.games.grimy.rules.play import points
from cardlab.games.grimy.rules.state import Slip, State, after, faces_held

CLOSE = 2  # a player with this few cards is about to win


@hot
def appeal(state: State, move: int) -> float:
    """Shed rather than draw, keep to a long colour, save the G, and attack whoever is about to win."""
    seat = state.core.to_move
    if not plays_a_card(move) and not names_first_colour(move):
        return -100
    length = how_many(faces_held(state, seat, colour_after(move)))
    if card_played(move) == G:  # naming the first colour is judged alike
        return length - 50
    face, worth = face_of(move), 4 * length
    if not is_number(face):
        if state.sizes[after(state, seat)] <= CLOSE:
            worth += 20 + draws(face)
        elif face == Face.PLUS_TWO:
            worth -= 2  # kept to answer a chain with
        else:
            worth += 2  # an action card matches no number, so it is the harder kind to be left with
    if state.options.mode == Mode.EXTENDED:
        worth += points(state, face) // 5
    return worth


greedy = best_by(appeal)


@hot
def slip(state: State, seat: int) -> int:
    """A bot that has just played down to one card may forget to knock."""
    if state.options.forget_rate and state.called and uniform(state.core.dice) < state.options.forget_rate:
        return mistake(seat, Slip.FORGOT_CALL)
    return 0


@rule
def standing(state: State, seat: int) -> int:
    """The score leads, and then the fewest cards."""
    return 1000 * state.core.scores[seat] - state.sizes[seat]

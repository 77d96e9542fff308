"""How Grimy's bots play, and how a position is judged."""

from cardlab.engine.bits import how_many
from cardlab.engine.chance import uniform
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import best_by, mistake
from cardlab.games.grimy.rules.cards import DRAW, NAME, PLAY_G, Face, colour_of, draws, face_of
from cardlab.games.grimy.rules.options import Mode
from cardlab.games.grimy.rules.play import points
from cardlab.games.grimy.rules.state import Slip, State, after, faces_held

CLOSE = 2  # a player with this few cards is about to win


@hot
def appeal(state: State, move: int) -> float:
    """Shed rather than draw, keep to a long colour, save the G, and attack whoever is about to win."""
    seat = state.core.to_move
    if move >= DRAW:
        return -100
    if move >= PLAY_G:
        colour = move - (NAME if move >= NAME else PLAY_G)
        return how_many(faces_held(state, seat, colour)) - 50
    face = face_of(move)
    worth = 4 * how_many(faces_held(state, seat, colour_of(move)))
    if face > 10:
        threat = state.sizes[after(state, seat)] <= CLOSE
        # An action card matches no number, so it is the harder kind to be left with.
        worth += 20 + draws(face) if threat else -2 if face == Face.PLUS_TWO else 2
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
    return int(1000 * state.core.scores[seat] - state.sizes[seat])

"""How Grimy's bots play, and how a position is judged."""

from cardlab.engine.chance import uniform
from cardlab.engine.compiling.marks import cold, hot, rule
from cardlab.engine.core import NOTHING, best_by, mistake
from cardlab.games.grimy.rules.cards import (
    DRAW,
    KEEP,
    NAME,
    SWAP_WITH,
    Face,
    card_played,
    chooses_a_hand,
    colour_after,
    draws,
    face_of,
    is_big_draw,
    is_draw_card,
    is_number,
    is_swap,
    is_wild,
    plays_a_card,
)
from cardlab.games.grimy.rules.options import Mode
from cardlab.games.grimy.rules.play import points
from cardlab.games.grimy.rules.state import Slip, State, after, kinds_held, smallest_other_hand

CLOSE = 2  # a player with this few cards is about to win


@rule
def swap_gain(state: State, seat: int) -> int:
    """How many cards fewer a seat can hold by swapping hands, once the Swap itself has gone."""
    left = state.sizes[seat] - 1
    return left - smallest_other_hand(state, seat) if left else 0


@cold
def swap_appeal(state: State, seat: int) -> int:
    """Swap for a smaller hand. Otherwise the card goes last, and even a draw is better than a much bigger hand."""
    gain = swap_gain(state, seat)
    if gain > 0:
        return 40 + gain
    return -70 if gain >= -1 else -200


@cold
def choice_appeal(state: State, seat: int, move: int) -> int:
    """Take the smallest hand, and name the longest colour."""
    return -state.sizes[move - SWAP_WITH] if chooses_a_hand(move) else kinds_held(state, seat, colour_after(move))


@hot
def appeal(state: State, move: int) -> float:
    """Shed rather than draw, keep to a long colour, save the wild cards, and attack whoever is about to win."""
    seat = state.core.to_move
    if move >= NAME:
        return -100 if DRAW <= move <= KEEP else choice_appeal(state, seat, move)
    face = face_of(move)
    length = kinds_held(state, seat, colour_after(move))
    worth = 4 * length
    if not is_number(face):
        if is_swap(face):
            return swap_appeal(state, seat) + length
        attacks = face != Face.G and state.sizes[after(state, seat)] <= CLOSE
        if attacks:
            worth += 20 + draws(face)
        elif is_wild(face):
            return length - 50 - draws(face)
        elif is_draw_card(face) and not is_big_draw(face):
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


@rule
def card_in(state: State, move: int) -> int:
    return card_played(move) if plays_a_card(move) else NOTHING

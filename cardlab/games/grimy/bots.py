"""How Grimy's bots play: the greedy bot, who is ahead, and what a trained bot sees in a move."""

from cardlab.engine.chance import uniform
from cardlab.engine.compiling.marks import cold, hot, rule
from cardlab.engine.core import NOTHING, Features, best_by, mistake, note
from cardlab.games.grimy.rules.cards import (
    DRAW,
    KEEP,
    NAME,
    SWAP_WITH,
    Face,
    card_of,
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
    names_first_colour,
    plays_a_card,
)
from cardlab.games.grimy.rules.options import Mode
from cardlab.games.grimy.rules.play import points
from cardlab.games.grimy.rules.state import Slip, State, after, kinds_held, smallest_other_hand

# The greedy bot, and how a position is judged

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


# What a trained bot sees in a move


class Feature(Features):
    GOES_OUT = 100, "plays your last card"
    DRAWS = -6, "draws a card when one could be played"
    PAYS = -6, "takes the chain when it could be passed on"
    KEEPS_A_CARD = -6, "keeps a drawn card that could be played"
    KEEPS_A_G = -4, "keeps a drawn G for later"
    LONG_COLOUR = 2, "leaves a colour of which you hold many"
    ENDS_A_COLOUR = 0, "leaves a colour that you cannot follow"
    CHANGES_COLOUR = 0, "changes the colour"
    CHANGES_ON_THE_LEADER = 0, "changes the colour when the next player is about to win"
    SPENDS_A_G = -3, "spends a G, which would fit on anything later"
    SPENDS_A_G_LATE = 0, "uses a G to get close to going out"
    BREAKS_A_BRIDGE = 0, "plays a number that you still hold in another colour"
    SHEDS_A_TWIN = 0, "plays a card of which you hold another copy"
    SKIPS = 0.3, "gets rid of a Skip, which matches no number"
    REVERSES = 0.3, "gets rid of a Reverse, which matches no number"
    GOES_AGAIN = 0.5, "gives you another turn straight away"
    SPENDS_A_PLUS_TWO = -0.3, "spends a +2, which could answer a chain later"
    SPENDS_A_BIG_DRAW = 0.3, "plays a big draw card"
    COVERED = 0, "starts a chain that you could answer if it came back"
    ACTION_LATE = 0, "gets rid of an action card when your hand is nearly empty"
    STOPS_THE_LEADER = 2, "holds up a player who is about to win"
    HITS_A_SMALL_HAND = 0, "makes a player with few cards draw"
    TURNS_TO_A_SMALL_HAND = 0, "turns the play towards a player with fewer cards"
    SHEDS_POINTS = 0.5, "gets rid of a card that would cost many points"
    # Cards that only a user's own deck has.
    PLAYS_A_WILD_DRAW = 1, "plays a wild card that also makes the next player draw"
    SPENDS_A_SWAP = -4, "spends a Swap, which is worth more when you are behind"
    SWAPS_FOR_FEWER = 16, "lets you swap your hand for a smaller one"
    SWAPS_FOR_MORE = -16, "makes you swap your hand for a bigger one"
    TAKES_A_SMALL_HAND = 10, "takes a hand with few cards"


@hot
def other_colours_with(state: State, seat: int, face: int, colour: int) -> int:
    count = 0
    for other in range(state.colours):
        if other != colour and state.hands[seat, card_of(other, face)]:
            count += 1
    return count


@hot
def note_action(state: State, seat: int, face: int) -> None:
    following, before = after(state, seat), (seat - state.direction) % state.core.players
    note(state, Feature.ACTION_LATE, 2 / state.sizes[seat])
    if face == Face.REVERSE:
        note(state, Feature.REVERSES)
        note(state, Feature.TURNS_TO_A_SMALL_HAND, 2 / state.sizes[before] - 2 / state.sizes[following])
    elif state.sizes[following] <= CLOSE:
        note(state, Feature.STOPS_THE_LEADER)
    if face == Face.SKIP:
        note(state, Feature.GOES_AGAIN if state.core.players == 2 else Feature.SKIPS)
    elif is_draw_card(face):
        note(state, Feature.SPENDS_A_BIG_DRAW if is_big_draw(face) else Feature.SPENDS_A_PLUS_TWO)
        note(state, Feature.HITS_A_SMALL_HAND, min(draws(face), 4) / state.sizes[following])


@hot
def note_card(state: State, seat: int, card: int, colour: int) -> None:
    face = face_of(card)
    if state.hands[seat, card] > 1:
        note(state, Feature.SHEDS_A_TWIN)
    if other_colours_with(state, seat, face, colour):
        if is_number(face):
            note(state, Feature.BREAKS_A_BRIDGE)
        elif is_draw_card(face):
            note(state, Feature.COVERED)
    if not is_number(face):
        note_action(state, seat, face)
    if state.options.mode == Mode.EXTENDED:
        note(state, Feature.SHEDS_POINTS, points(state, face) / 20)


@cold
def note_swap(state: State, seat: int) -> None:
    gain = swap_gain(state, seat)
    note(state, Feature.SPENDS_A_SWAP)
    if gain:
        note(state, Feature.SWAPS_FOR_FEWER if gain > 0 else Feature.SWAPS_FOR_MORE, abs(gain) / 4)


@hot
def note_wild(state: State, seat: int, face: int) -> None:
    note(state, Feature.SPENDS_A_G)
    note(state, Feature.SPENDS_A_G_LATE, 2 / state.sizes[seat])
    if is_draw_card(face):
        note(state, Feature.PLAYS_A_WILD_DRAW)
        note_action(state, seat, face)


@hot
def features(state: State, move: int) -> None:
    seat = state.core.to_move
    if move == DRAW:
        note(state, Feature.PAYS if state.owed else Feature.DRAWS)
        return
    if move == KEEP:
        note(state, Feature.KEEPS_A_G if is_wild(face_of(state.drawn)) else Feature.KEEPS_A_CARD)
        return
    if chooses_a_hand(move):
        note(state, Feature.TAKES_A_SMALL_HAND, 1 / state.sizes[move - SWAP_WITH])
        return
    card, colour = card_played(move), colour_after(move)
    face = face_of(card)
    if is_swap(face) and state.sizes[seat] > 1:  # the rest of the hand goes, so its colours do not matter
        note_swap(state, seat)
        return
    left = kinds_held(state, seat, colour)
    if not is_wild(face) and state.hands[seat, card] == 1:
        left -= 1
    note(state, Feature.LONG_COLOUR, left / 3)
    if not left:
        note(state, Feature.ENDS_A_COLOUR)
    if names_first_colour(move):
        return
    if state.sizes[seat] == 1:
        note(state, Feature.GOES_OUT)
    if colour != state.colour:
        note(state, Feature.CHANGES_COLOUR)
        if state.sizes[after(state, seat)] <= CLOSE:
            note(state, Feature.CHANGES_ON_THE_LEADER)
    if is_wild(face):
        note_wild(state, seat, face)
    else:
        note_card(state, seat, card, colour)

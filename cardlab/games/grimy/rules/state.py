"""Grimy's state, its rules' names, its events, and the moving of cards."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from cardlab.basics.english import amount, winners_named
from cardlab.engine.bits import add_to, bit_count, blocks_for, member_at, members, remove_if
from cardlab.engine.compiling.marks import cold, hot, rule
from cardlab.engine.core import BaseState, layout
from cardlab.engine.events import Carries, EventKinds
from cardlab.engine.state import IntGrid, Ints, array
from cardlab.games.grimy.rules.cards import CARD_KINDS, FACES, MAX_CARDS, MAX_COLOURS, is_wild_card
from cardlab.games.grimy.rules.options import GrimyOptions

SEATS = 6
OWING = MAX_COLOURS  # in place of the current colour, which does not matter while cards are owed
BLOCKS = blocks_for(CARD_KINDS)  # bit sets in a set of cards

Rule = IntEnum(
    "Rule",
    "NONE DECK DEAL FIRST_CARD FIRST_CARD_EFFECT FOLLOW_COLOUR MATCH_NUMBER WILD WILD_LIMITS MUST_DRAW "
    "DRAW_CHOICE DRAWN_CARD DRAWN_CARD_LIMITS SKIP REVERSE REVERSE_TWO DRAW_PENALTY STACK_TWOS STACK_COLOUR "
    "BIG_DRAWS STACK_BIG STACK_APART CALL DUMMY_CARD DUMMY_CARD_EFFECT WIN_ROUND LAST_CARD RESHUFFLE SINGLE "
    "TOURNAMENT EXTENDED SCORING SCORING_TWO MATCH_ORDER ZERO OTHER_DRAWS WILD_DRAW SWAP SWAP_LIMITS WILD_SWAP",
    start=0,
)
Slip = IntEnum("Slip", "FORGOT_CALL WRONG_CARD OUT_OF_TURN", start=0)  # the kinds of mistake
Phase = IntEnum("Phase", "PLAY NAMING DRAWN SWAPPING", start=0)


def _dealt(who: str, round: int, cards: int, **_: object) -> str:
    return f"Round {round}: everyone got {amount(cards, 'card')}. {who} had the first turn."


def _played(who: str, card: str, colour: str, rule: str, **_: object) -> str:
    if is_wild_card(card):
        return f"{who} played a {card} and named {colour}."
    return f"{who} matched the number with {card}." if rule == "match-number" else f"{who} played {card}."


def _reversed(direction: int, rule: str, **_: object) -> str:
    if rule == "reverse-two":
        return "With two players, the order stayed the same."
    return f"Play turned {'clockwise' if direction == 1 else 'counter-clockwise'}."


def _chained(names: Sequence[str], owed: int, links: int, facing: int, **_: object) -> str:
    return f"{names[facing]} {'now owed' if links > 1 else 'owed'} {owed}."


def _paid(who: str, cards: int, owed: int, **_: object) -> str:
    short = f", all that was left of the {owed} owed," if cards < owed else ""
    return f"{who} drew {amount(cards, 'card')}{short} and lost the turn."


def _drew(who: str, cards: int, card: str | None, **_: object) -> str:
    if not cards:
        return f"{who} found no card left to draw."
    if cards == 1:
        return f"{who} drew {card or 'a card'}."
    return f"{who} drew {cards} cards, ending with {card}." if card else f"{who} drew {cards} cards."


def _reshuffled(cards: int, **_: object) -> str:
    return f"The deck ran out, so {amount(cards, 'card')} from the pile became the new deck."


def _erred(who: str, cards: int, mistake: str, **_: object) -> str:
    did = {"forgot_call": "forgot to knock", "wrong_card": "tried a wrong card", "out_of_turn": "played out of turn"}
    return f"{who} {did[mistake]} and {'took a dummy card' if cards else 'found no dummy card left to take'}."


def _swapped(who: str, names: Sequence[str], cards: int, other: int, given: int, **_: object) -> str:
    return f"{who} swapped hands with {names[other]}, giving {amount(given, 'card')} and getting {cards}."


class Did(EventKinds):
    """What can happen."""

    DEALT = Carries(("round", "cards"), sentence=_dealt)
    TURNED = Carries(("card",), sentence="The first card was {card}.")
    NAMED = Carries(("colour",), sentence="{who} named {colour}.")
    PLAYED = Carries(("card", "colour"), sentence=_played)
    CALLED = Carries(sentence="{who} knocked: “Grimy!”")
    SKIPPED = Carries(sentence="{who} lost a turn.")
    REVERSED = Carries(("direction",), sentence=_reversed)
    CHAINED = Carries(("owed", "links", "card", "facing"), sentence=_chained)
    PAID = Carries(("cards", "owed", "links", "answer"), secret=("answer",), sentence=_paid)
    ESCAPED = Carries(("owed",), sentence="That cancelled the {owed} owed.")
    DREW = Carries(("cards", "card"), secret=("card",), sentence=_drew)
    KEPT = Carries(("card",), unseen=True, sentence="{who} kept it.")
    RESHUFFLED = Carries(("cards",), sentence=_reshuffled)
    ERRED = Carries(("cards", "mistake", "card"), secret=("card",), sentence=_erred)
    WENT_OUT = Carries(("round", "owed"), sentence="{who} had no cards left, and won the round.")
    SCORED = Carries(("points", "total", "round"), sentence="{who} scored {points:+}, for a total of {total}.")
    ENDED = Carries(("winners",), sentence=lambda winners, names, **_: winners_named(winners, names))
    SWAPPED = Carries(("cards", "other", "given"), sentence=_swapped)


class Fixed(BaseState[GrimyOptions]):
    """What the options and the deck settle."""

    colours: int
    blocks: int  # those that the deck's cards use
    kinds: Ints = array(np.int64, BLOCKS)  # the set of the deck's cards
    of_colour: IntGrid = array(np.int64, MAX_COLOURS, BLOCKS)  # and of each colour's. A wild card is in none
    n_deck: int
    cards: Ints = array(np.int16, MAX_CARDS)
    # The cards that may be played, by the current colour or OWING, and by the top card's face.
    fitting: IntGrid = array(np.int64, BLOCKS, OWING + 1, FACES)
    noted: IntGrid = array(np.int8, OWING + 1, FACES)  # which of those have been worked out so far


class State(Fixed):
    """What play changes."""

    phase: int
    top: int
    top_face: int  # kept by `put_on_top`, since every move waits for it
    colour: int
    direction: int
    owed: int
    links: int
    drawn: int
    n_stock: int
    n_pile: int
    called: bool  # whether the last step left its player with one card
    sizes: Ints = array(np.int64, SEATS)
    held: IntGrid = array(np.int64, SEATS, BLOCKS)  # the kinds of card in each hand
    hands: IntGrid = array(np.int16, SEATS, CARD_KINDS)  # copies of each kind
    stock: Ints = array(np.int16, MAX_CARDS)  # top last
    pile: Ints = array(np.int16, MAX_CARDS)  # beneath the top card


STATE = layout(Fixed, State)


@hot
def give(state: State, seat: int, card: int) -> None:
    state.hands[seat, card] += 1
    add_to(state.held[seat], card)
    state.sizes[seat] += 1


@hot
def remove(state: State, seat: int, card: int) -> None:
    state.hands[seat, card] -= 1
    remove_if(state.held[seat], card, state.hands[seat, card] == 0)
    state.sizes[seat] -= 1


@hot
def empty_hand(state: State, seat: int) -> None:
    for block in range(state.blocks):
        for place in members(state.held[seat, block]):
            state.hands[seat, member_at(block, place)] = 0
        state.held[seat, block] = 0
    state.sizes[seat] = 0


@hot
def put_on_top(state: State, card: int, face: int) -> None:
    state.top, state.top_face = card, face


@cold
def _kinds_in_later_blocks(state: State, seat: int, colour: int) -> int:
    kinds = 0
    for block in range(1, state.blocks):
        kinds += bit_count(state.held[seat, block] & state.of_colour[colour, block])
    return kinds


@hot
def kinds_held(state: State, seat: int, colour: int) -> int:
    """How many different cards of a colour a seat holds."""
    kinds = bit_count(state.held[seat, 0] & state.of_colour[colour, 0])
    return kinds + _kinds_in_later_blocks(state, seat, colour) if state.blocks > 1 else kinds


@rule
def smallest_other_hand(state: State, seat: int) -> int:
    fewest = MAX_CARDS
    for other in range(state.core.players):
        if other != seat:
            fewest = min(fewest, state.sizes[other])
    return fewest


@hot
def after(state: State, seat: int) -> int:
    """The next seat in the direction of play."""
    following = seat + state.direction
    if following < 0:
        return state.core.players - 1
    return 0 if following == state.core.players else following


@hot
def count_cards(state: State) -> int:
    count = 1 + state.n_stock + state.n_pile
    for seat in range(state.core.players):
        count += state.sizes[seat]
    return count

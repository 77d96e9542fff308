"""GridGrind's state, its rules' names, its events, and what can be read off the grids."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from cardlab.basics.english import amount, winners_named
from cardlab.engine.bits import bit_count, only, only_if, without
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import BaseState, layout
from cardlab.engine.events import Carries, EventKinds
from cardlab.engine.state import IntGrid, Ints, array
from cardlab.games.gridgrind.rules.cards import (
    EMPTY,
    MAX_CARDS,
    MAX_OWNED,
    MAX_SLOTS,
    MAX_WIDTH,
    SPELT,
    back_columns,
    behind,
    face,
    front_columns,
    other_columns,
    points_at,
    slot_in_words,
    slots_at,
    value_of,
)
from cardlab.games.gridgrind.rules.options import GridGrindOptions

Rule = IntEnum(
    "Rule",
    "NONE DECK ARROWS SETUP PEEK HIDDEN PHASES ATTACK ONE_ATTACKER ATTACK_REACH MUST_ATTACK DEFEND DEFEND_LIMITS "
    "SUPPORT SUPPORT_FACE_UP COMPARE FAILED_ATTACK EMPTY_COLUMN EMPTY_COLUMN_WHEN RESTOCK RESTOCK_WHO LAST_CARD "
    "LAST_CARD_WHICH WIPE_OUT WIPE_OUT_WHEN MIGHTY MIGHTY_WHEN MIGHTY_EFFECT STALEMATE",
    start=0,
)
# The first three are the windows for a Mighty 1. Compare needs no decision, so play never stops there.
Phase = IntEnum("Phase", "BEFORE_ATTACK AFTER_DEFEND AFTER_COMPARE ATTACK DEFEND RESTOCK WIPE_OUT", start=0)
Ending = IntEnum("Ending", "EMPTY_COLUMN STALEMATE", start=0)


def _dealt(options: GridGrindOptions, cards: int, **_: object) -> str:
    return f"Each player got {cards} cards, and laid out {SPELT[2 * options.width]}."


def _attacked(who: str, card: str, column: str, target: str, defender: str | None, **_: object) -> str:
    against = f"the {face(defender)} in" if defender else "the empty"
    return f"{who} sent the {face(card)} in column {column} against {against} column {target}."


def _struck(who: str, victim: str, victim_slot: str, **_: object) -> str:
    return f"{who} gave up a Mighty 1 to destroy the {face(victim)} {slot_in_words(victim_slot)}."


def _fought(won: bool, card: str, defender: str, attack: int, defence: int, **_: object) -> str:
    tie = f": a tie goes to the {'attacker' if won else 'defender'}" if attack == defence else ""
    helped = (attack, defence) != (face(card), face(defender))
    totals = f", with {attack} against {defence}" if helped else ""
    return f"The {face(card)} {'beat' if won else 'failed to beat'} the {face(defender)}{totals}{tie}."


def _refilled(who: str, column: str, rule: str, **_: object) -> str:
    return f"{who} {'put the last card in' if rule == 'last-card' else 'refilled'} column {column}."


def _ended(names: Sequence[str], ending: str, winners: list[int], **_: object) -> str:
    stalemate = "Two turns went by with no attack and nothing to restock. " if ending == "stalemate" else ""
    return stalemate + winners_named(winners, names)


class Did(EventKinds):
    """What can happen."""

    DEALT = Carries(("cards",), sentence=_dealt)
    BEGAN = Carries(("turn",), sentence="{who} began turn {turn}.")
    ATTACKED = Carries(("card", "column", "target", "defender"), sentence=_attacked)
    DECLARED = Carries(
        ("attacks",),
        sentence=lambda who, attacks, **_: f"{who} made {amount(attacks, 'attack') if attacks else 'no attack'}.",
    )
    FLIPPED = Carries(
        ("column", "card"),
        sentence=lambda who, column, card, **_: f"{who} turned up the {face(card)} in column {column}.",
    )
    STRUCK = Carries(("card", "slot", "victim", "victim_slot"), sentence=_struck)
    PASSED = Carries(
        sentence=lambda who, rule, **_: f"{who} {'turned nothing up' if rule == 'wipe-out' else 'kept the Mighty 1'}."
    )
    SUPPORTED = Carries(
        ("value", "card", "column", "target", "fresh"),
        sentence=lambda card, column, target, **_: f"The {face(card)} in column {column} supported column {target}.",
    )
    FOUGHT = Carries(("won", "column", "target", "card", "defender", "attack", "defence", "turned"), sentence=_fought)
    CALLED_OFF = Carries(
        ("column", "target"), sentence="The attack on column {target} was off, because one of its cards was gone."
    )
    BROKE_THROUGH = Carries(
        ("card", "column", "target"),
        sentence=lambda card, target, **_: f"The {face(card)} broke through the empty column {target}.",
    )
    DEFEATED = Carries(("card", "column"), sentence=lambda who, card, **_: f"{who} lost the {face(card)}.")
    WIPED_OUT = Carries(sentence="{who} had no Attack Line left.")
    ADVANCED = Carries(
        ("column", "card"), sentence=lambda column, card, **_: f"The {face(card)} in column {column} moved up."
    )
    REFILLED = Carries(("column", "card"), secret=("card",), sentence=_refilled)
    ENDED = Carries(("ending", "winners"), sentence=_ended)
    DISCARDED = Carries(("card",), sentence=lambda who, card, **_: f"{who} lost the {face(card)} from the library.")
    SWAPPED = Carries(("column", "target"), sentence="{who} swapped the cards in columns {column} and {target}.")


class Fixed(BaseState[GridGrindOptions]):
    """What the options and the deck settle."""

    n_deck: int
    cards: Ints = array(np.int16, MAX_CARDS)
    pool: IntGrid = array(np.int16, 2, MAX_OWNED)  # working space for a re-deal


class State(Fixed):
    """What play changes."""

    phase: int
    active: int
    n_aside: int
    mirrored: bool  # whether the seats were dealt the same half
    passes: int  # in a row, in this window
    quiet_turns: int  # in a row, without an attack, and with nothing to restock
    wiped_out: bool  # whether the Attack Line was empty when this Restock began
    # Bit sets of columns.
    attackers: int
    targets: int
    flipped: int  # by the defender, in this turn
    turned_up: Ints = array(np.int64, 2)  # face-up supports
    target_of: Ints = array(np.int64, MAX_WIDTH)  # by the attacker's column
    # Bit sets of slots, which `put` keeps true to the grid.
    filled: Ints = array(np.int64, 2)
    ones: Ints = array(np.int64, 2)  # with a Mighty 1, whichever way up
    n_library: Ints = array(np.int64, 2)
    n_discards: Ints = array(np.int64, 2)
    grid: IntGrid = array(np.int16, 2, MAX_SLOTS)
    library: IntGrid = array(np.int16, 2, MAX_OWNED)  # top last
    discards: IntGrid = array(np.int16, 2, MAX_OWNED)
    aside: Ints = array(np.int16, MAX_CARDS)  # dealt to nobody: an odd card, or the half that is not mirrored


STATE = layout(Fixed, State)


@hot
def is_window(phase: int) -> bool:
    """Whether a Mighty 1 may strike in this phase."""
    return phase < Phase.ATTACK


@hot
def card_at(state: State, seat: int, slot: int) -> int:
    return int(state.grid[seat, slot])


@hot
def support_at(state: State, seat: int, column: int) -> int:
    return card_at(state, seat, behind(column))


@hot
def reached_by(state: State, card: int, seat: int, column: int) -> int:
    """The columns that a seat's card points at, from either row of a column."""
    return points_at(card, seat, column, state.options.width)


@hot
def filled_slots(state: State, seat: int) -> int:
    return state.filled[seat]


@hot
def attack_line(state: State, seat: int) -> int:
    """The columns with an Attack Line card."""
    return front_columns(filled_slots(state, seat))


@hot
def support_line(state: State, seat: int) -> int:
    """The columns with a support, whichever way up."""
    return back_columns(filled_slots(state, seat))


@rule
def support_gaps(state: State, seat: int) -> int:
    return other_columns(support_line(state, seat), state.options.width)


@rule
def empty_columns(state: State, seat: int) -> int:
    """Empty means both slots."""
    return other_columns(attack_line(state, seat) | support_line(state, seat), state.options.width)


@rule
def face_down(state: State, seat: int) -> int:
    """The columns with a face-down support."""
    return without(support_line(state, seat), state.turned_up[seat])


@rule
def face_up_slots(state: State, seat: int) -> int:
    """The slots whose card everyone sees."""
    return slots_at(attack_line(state, seat), state.turned_up[seat])


@rule
def is_mighty(state: State, card: int) -> bool:
    return state.options.ones_are_mighty and value_of(card) == 1


@rule
def mighty_ones(state: State, seat: int) -> int:
    """The slots with a face-up 1, where 1s are mighty."""
    return state.ones[seat] & face_up_slots(state, seat)


@hot
def put(state: State, seat: int, slot: int, card: int) -> None:
    """Set what a slot holds, which may be EMPTY."""
    state.grid[seat, slot] = card
    state.filled[seat] = without(state.filled[seat], only(slot)) | only_if(slot, card != EMPTY)
    state.ones[seat] = without(state.ones[seat], only(slot)) | only_if(slot, is_mighty(state, card))


@rule
def take(state: State, seat: int, slot: int) -> int:
    """Lift a card off the grid."""
    card = card_at(state, seat, slot)
    put(state, seat, slot, EMPTY)
    state.turned_up[seat] = without(state.turned_up[seat], back_columns(only(slot)))
    return card


@rule
def discard(state: State, seat: int, slot: int) -> int:
    card = take(state, seat, slot)
    state.discards[seat, state.n_discards[seat]] = card
    state.n_discards[seat] += 1
    return card


@rule
def draw(state: State, seat: int) -> int:
    state.n_library[seat] -= 1
    return int(state.library[seat, state.n_library[seat]])


@hot
def count_cards(state: State) -> int:
    count = state.n_aside
    for seat in range(2):
        count += bit_count(filled_slots(state, seat)) + state.n_library[seat] + state.n_discards[seat]
    return count

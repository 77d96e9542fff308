"""GridGrind in the words of a house rule: `from cardlab.authoring import gridgrind`.

Columns count from 0, at a. `allows` can let a card attack where its arrows do not point, or a turn have no attack.
"""

from __future__ import annotations

from cardlab.engine import verbs as shared
from cardlab.engine.bits import bit_count
from cardlab.engine.compiling.marks import hot
from cardlab.engine.core import NOTHING, emit
from cardlab.engine.hooks import acted, in_play
from cardlab.engine.house_rules import HouseRule
from cardlab.engine.state import Ints
from cardlab.engine.verbs import *  # noqa: F403 (every game has these verbs)
from cardlab.engine.verbs import a_seat, detail, kind_of, mover, who, whole_number
from cardlab.games.gridgrind.rules.cards import (
    EMPTY,
    attack_parts,
    column_of,
    is_attack,
    is_flip,
    is_strike,
    slots_of,
    strike_parts,
    value_of,
)
from cardlab.games.gridgrind.rules.state import Did, Phase, Rule, State, card_at, discard, draw, filled_slots, put

__all__ = [
    "attacks_declared", "cards_in_column", "cards_in_library", "column_used", "destroy_front", "destroyer",
    "discard_from_library", "fought_in", "front_value", "is_attack", "is_declaring", "is_flip", "is_strike",
    "lost_a_fight", "opponent", "swap_fronts", "target", "won_a_fight",
]  # fmt: skip
__all__ += shared.__all__

_column = whole_number("A column counts from 0, at a, and is -1 for a move or an event that has none")


@hot
def _a_column(state: State, column: int) -> int:
    return _column(column, 0, state.options.width - 1)


@hot
def opponent(state: State) -> int:
    """The seat that is not the mover."""
    return 1 - mover(state)


@hot
def target(move: int) -> int:
    """The opposing column that an attack or a strike is aimed at. For any other move it is -1."""
    if is_attack(move):
        return attack_parts(move)[1]
    return column_of(strike_parts(move)[1]) if is_strike(move) else NOTHING


@hot
def column_used(move: int) -> int:
    """The mover's column that an attack or a strike comes from. For any other move it is -1."""
    if is_attack(move):
        return attack_parts(move)[0]
    return column_of(strike_parts(move)[0]) if is_strike(move) else NOTHING


@hot
def cards_in_column(state: State, seat: int, column: int) -> int:
    """How many cards a seat has in a column: 0, 1 or 2."""
    return bit_count(filled_slots(state, a_seat(state, seat)) & slots_of(_a_column(state, column)))


@hot
def front_value(state: State, seat: int, column: int) -> int:
    """The value of an Attack Line card, or 0 if there is none."""
    return value_of(card_at(state, a_seat(state, seat), _a_column(state, column)))


@hot
def cards_in_library(state: State, seat: int) -> int:
    """How many cards a seat's library has."""
    return state.n_library[a_seat(state, seat)]


@hot
def is_declaring(state: State) -> bool:
    """Whether the mover is choosing attacks."""
    return state.phase == Phase.ATTACK


@hot
def attacks_declared(state: State) -> int:
    """How many attacks have been declared in this turn, and not yet fought."""
    return bit_count(state.attackers)


@hot
def destroyer(event: Ints) -> int:
    """The seat that destroyed an opposing card, in a fight or with a Mighty 1. For any other event it is -1."""
    if kind_of(event) == Did.STRUCK:
        return who(event)
    return 1 - who(event) if kind_of(event) == Did.DEFEATED else NOTHING


@hot
def won_a_fight(event: Ints) -> bool:
    """Whether an attacker won. `who` is then the attacker."""
    return kind_of(event) == Did.FOUGHT and detail(event, 0) == 1


@hot
def lost_a_fight(event: Ints) -> bool:
    """Whether an attacker lost. `who` is then the attacker."""
    return kind_of(event) == Did.FOUGHT and detail(event, 0) == 0


@hot
def fought_in(event: Ints) -> int:
    """The attacker's column in a fight. For any other event it is -1."""
    return detail(event, 1) if kind_of(event) == Did.FOUGHT else NOTHING


@hot
def destroy_front(state: State, seat: int, column: int) -> None:
    """Discard an Attack Line card, if there is one. A fight that it was to be in is off."""
    owner, slot = a_seat(state, seat), _a_column(state, column)
    if card_at(state, owner, slot) != EMPTY and in_play(state):
        emit(state.core, Did.DEFEATED, Rule.COMPARE, owner, discard(state, owner, slot), slot)
        acted(state)


@hot
def swap_fronts(state: State, seat: int, column: int, other_column: int) -> None:
    """Swap two of a seat's Attack Line cards, if both are there. Declared attacks stay with their columns."""
    owner, one, other = a_seat(state, seat), _a_column(state, column), _a_column(state, other_column)
    first, second = card_at(state, owner, one), card_at(state, owner, other)
    if one != other and first != EMPTY and second != EMPTY and in_play(state):
        put(state, owner, one, second)
        put(state, owner, other, first)
        emit(state.core, Did.SWAPPED, Rule.NONE, owner, one, other)
        acted(state)


@hot
def discard_from_library(state: State, seat: int) -> None:
    """Discard the top card of a library, face up, if there is one: even a last card that waits to be placed."""
    owner = a_seat(state, seat)
    if state.n_library[owner] and in_play(state):
        state.discards[owner, state.n_discards[owner]] = card = draw(state, owner)
        state.n_discards[owner] += 1
        emit(state.core, Did.DISCARDED, Rule.NONE, owner, card)
        acted(state)


# House rules that come with the game, for the study of how to fix it


class LastCardIsSafe(HouseRule):
    """A Mighty 1 cannot destroy the last card of a column."""

    @staticmethod
    def forbids(state: State, move: int) -> bool:
        return is_strike(move) and cards_in_column(state, opponent(state), target(move)) == 1


class SecondPlayerIsShort(HouseRule):
    """The second player starts a card short."""

    @staticmethod
    def set_up(state: State) -> None:
        discard_from_library(state, 1)


EXAMPLES = (LastCardIsSafe, SecondPlayerIsShort)

"""Setting out a position, with every check that the compiled rules rely on."""

from collections import Counter
from typing import Any

from cardlab.basics.errors import BadValue, look_up
from cardlab.basics.validation import whole
from cardlab.engine.bits import bit_count, has, only
from cardlab.engine.events import word
from cardlab.games.gridgrind.rules.cards import (
    COLUMNS,
    EMPTY,
    MAX_OWNED,
    MAX_WIDTH,
    MIN_WIDTH,
    column_of,
    columns_around,
    is_support,
    slot_names,
)
from cardlab.games.gridgrind.rules.legality import forbids_attack, reach
from cardlab.games.gridgrind.rules.options import GridGrindPosition, read_card
from cardlab.games.gridgrind.rules.play import chooses_gap, declare, enter, proceed
from cardlab.games.gridgrind.rules.state import Phase, Rule, State, card_at, face_down, is_window, put, support_at

PHASES = {word(phase): phase for phase in Phase}


def _per_seat(key: str, given: list[list[Any]] | None, slots: int = 0) -> list[list[Any]]:
    if given is None:
        return [[None] * slots] * 2
    if len(given) != 2:
        raise BadValue(f"{key} needs one list for each of the 2 seats, not {len(given)}.")
    for seat, line in enumerate(given):
        if slots and len(line) != slots:
            other = f" Or load the game with width={len(line)}." if MIN_WIDTH <= len(line) <= MAX_WIDTH else ""
            raise BadValue(f"{key} needs {slots} slots for seat {seat}, not {len(line)}. An empty one is None.{other}")
    return given


def _place_cards(state: State, position: GridGrindPosition, deck: Counter[int]) -> None:
    width = state.options.width
    lines = zip(
        _per_seat("attack", position.attack, width),
        _per_seat("support", position.support, width),
        _per_seat("libraries", position.libraries),
        _per_seat("discards", position.discards),
        strict=True,
    )
    for seat, (attack, support, library, discards) in enumerate(lines):
        slots = zip(slot_names(width), attack + support, strict=True)
        grid = {slot: str(name).strip() for slot, name in slots if name is not None}
        if (count := len(grid) + len(library) + len(discards)) > MAX_OWNED:
            raise BadValue(f"Seat {seat} has {count} cards. The limit is {MAX_OWNED}.")
        for slot, name in grid.items():
            put(state, seat, slot, read_card(name.removesuffix("*"), deck))
            if name.endswith("*") and is_support(slot):
                state.turned_up[seat] |= only(column_of(slot))
        state.n_library[seat], state.n_discards[seat] = len(library), len(discards)
        state.library[seat, : len(library)] = [read_card(name, deck) for name in reversed(library)]
        state.discards[seat, : len(discards)] = [read_card(name, deck) for name in reversed(discards)]


def _place_attacks(state: State, position: GridGrindPosition, house_rules: bool) -> None:
    seat, phase = state.active, state.phase
    columns = {name: at for at, name in enumerate(COLUMNS[: state.options.width])}
    if position.attacks and phase not in (Phase.ATTACK, Phase.DEFEND, Phase.AFTER_DEFEND):
        raise BadValue(f"No attacks stand in the phase {position.phase}. Give the phase 'attack' or 'defend'.")
    if not position.attacks and phase in (Phase.DEFEND, Phase.AFTER_DEFEND):
        raise BadValue(f"The phase {position.phase} needs attacks, such as {{'a': 'b'}}.")
    for pair in position.attacks.items():
        column, target = (look_up("column", name, columns) for name in pair)
        are_free = not has(state.targets, target) and not has(state.attackers, column)
        if house_rules:  # which may allow any attack, and move or take either card
            allowed = are_free
        elif phase == Phase.AFTER_DEFEND:  # a Mighty 1 may have taken either card since
            in_reach = columns_around(column) if card_at(state, seat, column) == EMPTY else reach(state, column)
            allowed = has(in_reach, target) and are_free
        else:
            allowed = forbids_attack(state, column, target) == Rule.NONE
        if not allowed:
            raise BadValue(
                f"Seat {seat} cannot attack from {COLUMNS[column]} to {COLUMNS[target]}. An attacker needs an arrow "
                "to an Attack Line card or an empty column that no other card attacks."
            )
        declare(state, column, target)
    for name in position.flipped:
        column = look_up("column", name, columns)
        state.flipped |= only(column)
        gone = phase == Phase.AFTER_DEFEND and support_at(state, 1 - seat, column) == EMPTY
        if phase not in (Phase.DEFEND, Phase.AFTER_DEFEND) or not (gone or has(state.turned_up[1 - seat], column)):
            raise BadValue("flipped lists face-up supports of the defender, in the phase 'defend' or 'after-defend'.")
    if bit_count(state.flipped) > state.options.flips_per_turn:
        raise BadValue(f"flipped lists too many columns: flips_per_turn is {state.options.flips_per_turn}.")


def place(state: State, position: GridGrindPosition, deck: Counter[int], *, house_rules: bool = False) -> None:
    """Set the position out, and go on to the first decision in it."""
    _place_cards(state, position, deck)
    seat, phase = whole("to_move", position.to_move, 0, 1), PHASES[position.phase]
    usual = 1 - seat if phase in (Phase.DEFEND, Phase.AFTER_DEFEND) else seat
    state.active = usual if position.active is None else whole("active", position.active, 0, 1)
    restocking = phase in (Phase.RESTOCK, Phase.WIPE_OUT)
    either_moves = is_window(phase) or (restocking and state.options.both_restock)
    if state.active != usual and not either_moves:
        raise BadValue(f"With seat {seat} to move in the phase {position.phase}, the valid active is {usual}.")
    if position.declined and not is_window(phase):
        raise BadValue(f"declined belongs to a Mighty 1's window, not to the phase {position.phase}.")
    if position.wiped_out and not restocking:
        raise BadValue(f"wiped_out belongs to the phase 'restock', not to the phase {position.phase}.")
    enter(state, phase, seat)
    state.passes, state.quiet_turns = int(position.declined), position.quiet_turns
    state.wiped_out = position.wiped_out or (phase == Phase.WIPE_OUT and bool(face_down(state, seat)))
    _place_attacks(state, position, house_rules)
    if phase != Phase.RESTOCK or not chooses_gap(state, seat):  # nothing slides while the last card waits
        proceed(state)

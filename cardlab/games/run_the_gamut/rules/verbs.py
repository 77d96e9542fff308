"""Run the Gamut in the words of a house rule: `from cardlab.authoring import run_the_gamut`.

`allows` can let a picture that was upheld be challenged again, while another of that turn still can be.
"""

from __future__ import annotations

from cardlab.engine import verbs as shared
from cardlab.engine.compiling.marks import hot
from cardlab.engine.core import NOTHING, emit
from cardlab.engine.hooks import acted, in_play
from cardlab.engine.state import Ints
from cardlab.engine.verbs import *  # noqa: F403 (every game has these verbs)
from cardlab.engine.verbs import a_count, a_seat, kind_of
from cardlab.games.run_the_gamut.rules import play
from cardlab.games.run_the_gamut.rules.cards import CHALLENGE, INSIDE, MAX_HAND, is_slot, parts_of
from cardlab.games.run_the_gamut.rules.legality import cards_laid
from cardlab.games.run_the_gamut.rules.options import MAX_CHALLENGES
from cardlab.games.run_the_gamut.rules.state import Did, Rule, State

__all__ = [
    "cards_held", "cards_in_row", "cards_laid", "draw", "give_challenge_card", "goes_inside", "is_challenge",
    "is_laying", "lost_a_challenge", "passed", "swept",
]  # fmt: skip
__all__ += shared.__all__


@hot
def is_laying(move: int) -> bool:
    """Whether a move lays a picture in a slot. Opening a run does not."""
    return is_slot(parts_of(move)[0])


@hot
def goes_inside(move: int) -> bool:
    """Whether a move lays a picture in the inside slot."""
    return parts_of(move)[0] == INSIDE


@hot
def is_challenge(move: int) -> bool:
    """Whether a move challenges a picture."""
    return parts_of(move)[0] == CHALLENGE


@hot
def cards_held(state: State, seat: int) -> int:
    """How many pictures a seat holds."""
    return state.sizes[a_seat(state, seat)]


@hot
def cards_in_row(state: State) -> int:
    """How many pictures lie in the row."""
    return state.n_row


@hot
def passed(event: Ints) -> bool:
    """Whether somebody passed a turn."""
    return kind_of(event) == Did.PASSED


@hot
def swept(event: Ints) -> bool:
    """Whether somebody swept the row."""
    return kind_of(event) == Did.SWEPT


@hot
def lost_a_challenge(event: Ints) -> bool:
    """Whether a challenge failed. `who` is then the challenger."""
    return kind_of(event) == Did.DISCARDED


@hot
def draw(state: State, seat: int, count: int) -> None:
    """Draw pictures, as far as there are any. A player who had gone out is back in."""
    drawer = a_seat(state, seat)
    may_come_back = cards_laid(state) if drawer == state.player else 0  # the hand must keep room for those
    drawn, wanted = 0, min(a_count(count), MAX_HAND - state.sizes[drawer] - may_come_back)
    while drawn < wanted and in_play(state) and play.draw(state, drawer) != NOTHING:
        drawn += 1
    if drawn:
        if state.out == drawer:
            state.out = NOTHING
        emit(state.core, Did.DREW_EXTRA, Rule.NONE, drawer, drawn)
        acted(state)


@hot
def give_challenge_card(state: State, seat: int) -> None:
    """Give a seat one more Challenge card, unless it has 20."""
    taker = a_seat(state, seat)
    if state.challenges[taker] < MAX_CHALLENGES and in_play(state):
        state.challenges[taker] += 1
        emit(state.core, Did.GOT_CHALLENGE_CARD, Rule.NONE, taker)
        acted(state)

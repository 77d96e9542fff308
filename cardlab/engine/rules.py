"""The game contract, first half: `Rules`, the functions that play a game, plain or compiled."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from cardlab.basics.errors import BadValue
from cardlab.engine.chance import below
from cardlab.engine.compiling.marks import hot, is_ours, rule
from cardlab.engine.core import NOTHING, AnyState, offer, policy_for
from cardlab.engine.state import Layout

SEATS_COME_FROM = "A game has as many seats as its option `players` says, or two if it has no such option."
_NO_SUCH_SEAT = f"The rules gave the move to a seat that the game does not have. {SEATS_COME_FROM}"


@hot
def _any_move(state: AnyState) -> int:
    return state.core.legal[below(state.core.dice, state.core.n_legal)]


@rule
def _no_features(state: AnyState, move: int) -> None:
    pass


@rule
def _stay(state: AnyState) -> None:
    pass


@rule
def _no_card(state: AnyState, move: int) -> int:
    return NOTHING


@hot
def _no_move(state: AnyState) -> int:
    return NOTHING


@hot
def _never(state: AnyState, move: int) -> bool:
    return False


@hot
def _blind(rules: Any, work: Any, watched: Any, key: int) -> bool:
    return False


@rule
def no_cards(state: AnyState) -> int:
    return 0


@rule
def _no_slip(state: AnyState, seat: int) -> int:
    return 0


@rule
def _score(state: AnyState, seat: int) -> int:
    return state.core.scores[seat]


@rule
def _even_chance(state: AnyState, seat: int) -> float:
    return 1 / state.core.sides


@dataclass(frozen=True, kw_only=True, eq=False)
class Rules:
    """A game's half in numbers: its state's layout, and functions marked `@rule`.

    `state`, `deal`, `forbids`, `apply` and `redeal` are enough to play. docs/own-games.md has those that add bots and
    answers. The engine fills `look_ahead`, `hooks` and `policy`.
    """

    state: Layout
    deal: Callable[[Any], None]
    """Start a game in a state whose changing part is all zeros."""
    forbids: Callable[[Any, int], int]
    """The number of the rule that forbids a move to the seat to move, or 0."""
    apply: Callable[[Any, int], None]
    """Make a legal move, emit what happens, and stop at the next decision or the end."""
    redeal: Callable[[Any, int], None]
    """Deal again, from `core.deck`, all that a seat cannot see. Where it lay before must not matter."""
    legal: Callable[[Any], None] | None = None
    """`offer` each legal move: a quicker way than asking `forbids` about every one."""
    random: Callable[[Any], int] = _any_move
    """The random bot's choice, if the legal moves are not all equally likely."""
    greedy: Callable[[Any], int] = _any_move
    """Choose from `core.legal`, by `core.dice` and what the seat to move can see."""
    playout: Callable[[Any], int] | None = None
    """How the search bot imagines that everyone plays, if not like `greedy`."""
    features: Callable[[Any, int], None] = _no_features
    """`note` each of the `Definition.Feature`s that a legal move has, by what the seat to move can see."""
    card_played: Callable[[Any, int], int] = _no_card
    """Which of the `Definition.cards` a legal move plays, or NOTHING."""
    slip: Callable[[Any, int], int] = _no_slip
    """The mistake that a bot makes after its move, or 0."""
    standing: Callable[[Any, int], int] = _score
    """How well a seat is doing: the highest leads."""
    horizon: int = 5_000
    """A playout stops after this many moves."""
    round_is_horizon: bool = False
    """Whether a playout also stops at the end of the round."""
    value: Callable[[Any, int], float] = _even_chance
    """A seat's chance of winning, judged where a playout stops."""
    for_points: bool = False
    """Whether the aim is the highest score on average, and not the most wins."""
    count_cards: Callable[[Any], int] = no_cards
    """All the cards, wherever they lie, so that a house rule that loses one is caught."""
    resume: Callable[[Any], None] = _stay
    """Go on to the next decision, if a house rule's `after` has taken away the one that was waiting."""
    last_resort: Callable[[Any], int] = _no_move
    """The move that a "must play" forbids, which is legal after all if house rules leave no other; or NOTHING."""
    is_needed: Callable[[Any, int], bool] = _never
    """Whether play could not go on without such a move, so that a house rule's ban lapses if nothing else is left."""
    banned: Callable[[Any], None] | None = None
    """`offer` each forbidden move that `apply` could make all the same, for a house rule's `allows` to choose from."""
    settle_round: Callable[[Any, int], None] | None = None
    """Count a round that `is_held`, given the seat that went out; and then deal again or end the game."""
    look_ahead: Callable[..., bool] = _blind
    """How a bot sees what house rules would do, if any act."""
    hooks: tuple[Callable[..., Any], ...] = ()
    """Those of its house rules, which the functions above already call."""
    policy: Callable[[Any], int] = _any_move
    """The trained bots' choice, which `completed` makes from `features`."""


@cache
def completed(rules: Rules) -> Rules:
    """The same rules with their `policy`, and with a `legal` and a `playout` if they had none."""
    if rules.policy is not _any_move:
        return rules
    forbids = rules.forbids

    @rule
    def ask_about_every_move(state: AnyState) -> None:
        if not 0 <= state.core.to_move < state.core.players:
            raise BadValue(_NO_SUCH_SEAT)
        for move in state.move_numbers:
            if move != NOTHING and forbids(state, move) == 0:
                offer(state.core, move)

    legal, playout = rules.legal or ask_about_every_move, rules.playout or rules.greedy
    return replace(rules, legal=legal, playout=playout, policy=policy_for(rules.features))


def has_greedy_bot(rules: Rules) -> bool:
    return rules.greedy is not _any_move


def has_standing(rules: Rules) -> bool:
    return rules.standing is not _score


def can_look_ahead(rules: Rules) -> bool:
    return rules.look_ahead is not _blind


def names_cards_played(rules: Rules) -> bool:
    return rules.card_played is not _no_card


def are_built_in(rules: Rules) -> bool:
    """Whether they are all cardlab's own, which the tests keep within their arrays. Others get bounds checks."""
    return not rules.hooks and all(is_ours(part) for part in vars(rules).values() if callable(part))

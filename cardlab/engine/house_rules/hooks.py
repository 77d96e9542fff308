"""`HouseRule`, and how its hooks are wrapped round a game's rules."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import KINDS, MAX_EVENTS, NOTHING, AnyState, Outcome, emit
from cardlab.engine.rules import Rules, completed

HOOKS = ("forbids", "after", "set_up")
APPLIED = KINDS - 1  # the kind of event that says that a house rule did something
NO_MOVE, LOST_CARD = "it leaves no legal move", "it loses a card, or makes one"
MEDDLES = "its `forbids` changes the game, and may only look at it. Act in `after` or `set_up`"
TOO_BUSY = f"it makes one move cause {MAX_EVENTS} events or more"


class HouseRule:
    """A subclass's docstring is the rule's sentence. It has one or more of these functions, without `self`:

    - `forbids(state, move)` is true of a move that the game allows and the house does not.
    - `after(state, event)` acts on each event of a move, once the move is complete and if its round goes on.
    - `set_up(state)` changes each round's deal.
    """


@hot
def acted(state: AnyState) -> None:
    """Every verb that changes the game says so. The rule's sentence is then told, or `forbids` is caught."""
    state.core.house_rule_acted = True


def _forbidding(rules: Rules, forbids: Callable[[Any, int], bool], number: int) -> Rules:
    game_forbids, game_legal = rules.forbids, rules.legal
    assert game_legal

    @hot
    def house_forbids(state: AnyState, move: int) -> bool:
        state.core.house_rule = number
        found = bool(forbids(state, move))
        if state.core.house_rule_acted:
            raise RuntimeError(MEDDLES)
        state.core.house_rule = 0
        return found

    @rule
    def either_forbids(state: AnyState, move: int) -> int:
        why = game_forbids(state, move) + 0
        return number if not why and house_forbids(state, move) else why

    @hot
    def legal(state: AnyState) -> None:
        core, kept = state.core, 0
        game_legal(state)
        for index in range(core.n_legal):
            core.legal[kept] = move = core.legal[index]
            if not house_forbids(state, move):
                kept += 1
        if core.n_legal and not kept:
            core.house_rule = number
            raise RuntimeError(NO_MOVE)
        core.n_legal = kept

    return replace(rules, forbids=either_forbids, legal=legal)


@rule
def _no_set_up(state: AnyState) -> None:
    pass


@hot
def _no_after(state: AnyState, event: Any) -> None:
    pass


@hot
def _credit(state: AnyState, number: int, first: int) -> None:
    """Put the events from `first` on down to the house rule, and say that it applied."""
    core = state.core
    if core.n_events > first or core.house_rule_acted:
        for index in range(first, core.n_events):
            core.events[index, 1] = number
        emit(core, APPLIED, number, NOTHING)
        if core.n_events == MAX_EVENTS:  # the log drops the rest
            raise RuntimeError(TOO_BUSY)
    core.house_rule, core.house_rule_acted = 0, False


def _acting(rules: Rules, after: Callable[[Any, Any], None], set_up: Callable[[Any], None], number: int) -> Rules:
    game_deal, game_apply, game_resume = rules.deal, rules.apply, rules.resume
    count_cards, listens = rules.count_cards, after is not _no_after

    @hot
    def act(state: AnyState, first: int, new_round: bool) -> None:
        core = state.core
        last, cards, core.house_rule = core.n_events, count_cards(state), number
        if new_round:
            set_up(state)
        else:
            for index in range(first, last):
                after(state, core.events[index])
        if count_cards(state) != cards:
            raise RuntimeError(LOST_CARD)
        _credit(state, number, last)

    @hot
    def listen(state: AnyState, first: int) -> None:
        """Hear the events from `first` on, and then those of the game going on from where the rule left it."""
        while state.core.outcome == Outcome.LIVE and first < state.core.n_events:
            act(state, first, False)
            first = state.core.n_events
            game_resume(state)

    @rule
    def resume(state: AnyState) -> None:
        first = state.core.n_events
        game_resume(state)
        listen(state, first)

    @rule
    def deal(state: AnyState) -> None:
        state.core.n_events = 0
        game_deal(state)
        act(state, 0, True)

    @hot
    def apply(state: AnyState, move: int) -> None:
        core = state.core
        round_, logging = core.round, core.logging
        core.n_events = 0  # a log that nobody reads would fill up, and `after` would hear no more
        core.logging = logging or listens  # `after` needs the events, even where nobody else does
        game_apply(state, move)
        if core.outcome == Outcome.LIVE and core.round != round_:
            act(state, 0, True)
        elif listens:
            listen(state, 0)
        if not logging:
            core.logging, core.n_events = False, 0

    return replace(rules, deal=deal, apply=apply, resume=resume)


def hooks_of(house_rule: type[HouseRule]) -> dict[str, Callable[..., Any]]:
    return {name: hot(getattr(house_rule, name)) for name in HOOKS if hasattr(house_rule, name)}


def with_hooks(rules: Rules, house_rule: type[HouseRule], number: int) -> Rules:
    """A game's rules and one more, which has this number among its `Rule`s."""
    hooks = hooks_of(house_rule)
    rules = replace(completed(rules), hooks=(*rules.hooks, *hooks.values()))
    if "forbids" in hooks:
        rules = _forbidding(rules, hooks["forbids"], number)
    if hooks.keys() - {"forbids"}:
        rules = _acting(rules, hooks.get("after", _no_after), hooks.get("set_up", _no_set_up), number)
    return rules

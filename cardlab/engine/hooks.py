"""How house rules' hooks are wrapped round a game's rules. All of it runs plain or compiled.

There are three layers. The innermost makes a move, the next lets each rule act on what happened, and the outermost
settles who chooses next and from which moves. A layer that no rule needs is left out, and costs nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

from cardlab.engine.bits import members, only
from cardlab.engine.chance import below
from cardlab.engine.compiling.marks import cold, hot, rule
from cardlab.engine.core import (
    COUNT,
    GAME_KINDS,
    LAST,
    MAX_EVENTS,
    MOST_RULES,
    NOTHING,
    OWN_MOVES,
    AnyState,
    Core,
    Outcome,
    emit,
    is_mistake,
    offer,
)
from cardlab.engine.foresight import edge, look_ahead
from cardlab.engine.rules import Rules, completed, has_greedy_bot, no_cards

Did = IntEnum("Did", "HOUSE_RULE HOUSE_MEMORY HOUSE_POINTS HOUSE_QUESTION HOUSE_MOVE HOUSE_ENDING", start=GAME_KINDS)
NOTED, ACTED = 1, 2  # in `core.house_rule_did`. A rule that only keeps count has not yet come into play
ROUND_OVER, GAME_OVER = 1, 2  # in `core.ended`
MOST_MOVES = 32  # of one rule's own
NO_MOVE, LOST_CARD = "it leaves no legal move", "it loses a card, or makes one"
MEDDLES = "its `forbids`, `allows` or `offers` changes the game, and may only look at it. Act in another hook"
TOO_LATE = "it asks a question as a round ends, when no move can be made. Ask in `set_up`"
TOO_BUSY = f"it makes one move cause {MAX_EVENTS} events or more"

Hook = Callable[..., Any]


@dataclass(frozen=True)
class Hooked:
    """One house rule, as the wrapping needs it."""

    number: int  # among the game's `Rule`s
    hooks: dict[str, Hook]
    moves: int  # of its own; 0 for one to each seat
    by_verbs: bool  # whether it acts only through verbs, which lose no card
    keeps_score: bool  # whether it has an `after`, and remembers, gives points or wins: all that a last move can do
    ending: tuple[int, int]  # the kind of event whose tally says how games end, and this rule's number there


@hot
def row_of(number: int) -> int:
    """A rule's row of the core's `memory` and `fired`. A game's house rules are numbered in a run."""
    return number % MOST_RULES


@hot
def own_move(number: int, choice: int) -> int:
    return OWN_MOVES + number * MOST_MOVES + choice


@hot
def own_move_parts(move: int) -> tuple[int, int]:
    """The rule's number, and the move's place among that rule's."""
    return divmod(move - OWN_MOVES, MOST_MOVES)


@hot
def acted(state: AnyState) -> None:
    """Every verb that changes the game says so. The rule's sentence is then told, or `forbids` is caught."""
    state.core.house_rule_did |= ACTED


@hot
def in_play(state: AnyState) -> bool:
    """Every verb that moves a card or the turn asks this, since a rule also hears the move that ends a round."""
    return not state.core.ended


@hot
def change_movers(core: Core) -> None:
    """While a rule asks a seat, the game's own mover waits. A second call puts them back."""
    if core.asking:
        core.to_move, core.waiting = core.waiting, core.to_move


# Calling one hook


def _looking(hook: Hook, number: int) -> Hook:
    @hot
    def look(state: AnyState, *given: int) -> bool:
        state.core.house_rule = number
        found = bool(hook(state, *given))
        if state.core.house_rule_did:
            raise RuntimeError(MEDDLES)
        state.core.house_rule = 0
        return found

    return look


@hot
def _ends_game(core: Core) -> bool:
    """Whether the game is over, and was not when the move that is being heard was complete."""
    return core.outcome != Outcome.LIVE and core.ended != GAME_OVER


@rule
def _credit(core: Core, number: int, first: int, tally: int, ending: int) -> None:
    """Put the events from `first` on down to a house rule, and say that it applied."""
    applied = core.house_rule_did >= ACTED or _ends_game(core)
    for index in range(first, core.n_events):
        core.events[index, 1] = number
        applied = applied or core.events[index, 0] < GAME_KINDS
    if applied:
        emit(core, Did.HOUSE_RULE, number, NOTHING)
        core.fired[row_of(number)] += 1
    if _ends_game(core):
        emit(core, Did.HOUSE_ENDING, number, NOTHING, core.winners)
        core.tally[tally, COUNT], core.tally[tally, LAST] = 1, ending
    if core.n_events == MAX_EVENTS:  # the log drops the rest
        raise RuntimeError(TOO_BUSY)
    core.house_rule_did = 0


def _acting(rules: Rules, house_rule: Hooked, hook: Hook) -> Hook:
    count_cards, standing = no_cards if house_rule.by_verbs else rules.count_cards, rules.standing
    number, (tally, ending) = house_rule.number, house_rule.ending

    @hot
    def act(state: AnyState, *given: int) -> None:
        core = state.core
        if _ends_game(core):
            return
        first, cards, core.house_rule = core.n_events, count_cards(state), number
        if core.judging:
            core.gain -= edge(standing, state)
        hook(state, *given)
        if count_cards(state) != cards:
            raise RuntimeError(LOST_CARD)
        if core.judging:
            core.gain += edge(standing, state)
        if core.house_rule_did or core.n_events > first or _ends_game(core):
            _credit(core, number, first, tally, ending)
        core.house_rule = 0

    return act


def _hearing(rules: Rules, house_rule: Hooked) -> Hook:
    after = house_rule.hooks["after"]

    @hot
    def hear(state: AnyState, first: int) -> None:
        """To the move's last event, even after a win, so that sides that win by the same move share the win."""
        for index in range(first, state.core.n_events):
            after(state, state.core.events[index])

    return _acting(rules, house_rule, hear)


def _at_the_end(hear: Hook) -> Hook:
    @cold
    def hear_the_end(state: AnyState, first: int = 0) -> None:
        core = state.core
        core.ended = ROUND_OVER if core.outcome == Outcome.LIVE else GAME_OVER
        hear(state, first)
        core.ended = 0

    return hear_the_end


# Calling the same hook of every rule


@hot
def _nobody(state: AnyState, move: int) -> int:
    return 0


@hot
def _nothing(state: AnyState, first: int = 0) -> None:
    pass


def _first_true(house_rules: Sequence[Hooked], name: str) -> Callable[[Any, int], int]:
    """A function that gives the number of the first rule whose hook is true of a move, or 0."""
    if not (having := [each for each in house_rules if name in each.hooks]):
        return _nobody
    number, others = having[0].number, _first_true(having[1:], name)
    is_true = _looking(having[0].hooks[name], number)

    @hot
    def first_true(state: AnyState, move: int) -> int:
        return number if is_true(state, move) else others(state, move)

    return first_true


def _in_turn(functions: Sequence[Hook]) -> Callable[[Any], None]:
    if not functions:
        return _nothing
    first, others = functions[0], _in_turn(functions[1:])

    @hot
    def in_turn(state: AnyState) -> None:
        first(state)
        others(state)

    return in_turn


def round_end_hooks(rules: Rules, house_rules: Sequence[Hooked]) -> list[Hook]:
    return [_acting(rules, each, each.hooks["round_ends"]) for each in house_rules if "round_ends" in each.hooks]


# The innermost layer: making a move


def _with_round_ends(rules: Rules, house_rules: Sequence[Hooked]) -> Rules:
    """The game holds a round that is over, uncounted, until the rules have acted."""
    game_apply, settle_round = rules.apply, rules.settle_round
    round_ends = _in_turn(
        [_at_the_end(_hearing(rules, each)) for each in house_rules if each.keeps_score]
        + round_end_hooks(rules, house_rules)
    )
    assert settle_round

    @hot
    def apply(state: AnyState, move: int) -> None:
        core = state.core
        core.holds_rounds, core.round_held = True, False
        game_apply(state, move)
        if core.round_held:
            round_ends(state)
            if core.asking:
                core.house_rule = core.asking
                raise RuntimeError(TOO_LATE)
            if core.outcome == Outcome.LIVE:
                settle_round(state, core.went_out)

    return replace(rules, apply=apply)


def _with_allowed_moves(rules: Rules, house_rules: Sequence[Hooked]) -> Rules:
    game_apply, game_forbids, allowing = rules.apply, rules.forbids, _first_true(house_rules, "allows")

    @hot
    def apply(state: AnyState, move: int) -> None:
        is_banned = state.core.allowed and not is_mistake(move) and game_forbids(state, move) + 0 != 0
        number = allowing(state, move) if is_banned else 0
        if number:
            emit(state.core, Did.HOUSE_RULE, number, NOTHING)
            state.core.fired[row_of(number)] += 1
        game_apply(state, move)

    return replace(rules, apply=apply)


def _with_own_moves(rules: Rules, house_rule: Hooked) -> Rules:
    game_apply, game_resume, number, does = rules.apply, rules.resume, house_rule.number, house_rule.hooks["does"]

    @hot
    def make(state: AnyState, move: int) -> None:
        core = state.core
        seat, core.asking = core.waiting if core.asking else core.to_move, 0
        emit(core, Did.HOUSE_MOVE, number, seat, move)
        acted(state)
        does(state, seat, own_move_parts(move)[1])

    act = _acting(rules, house_rule, make)

    @hot
    def apply(state: AnyState, move: int) -> None:
        if own_move_parts(move)[0] == number:
            act(state, move)
            game_resume(state)
        else:
            game_apply(state, move)

    return replace(rules, apply=apply)


# The middle layer, once for each rule: acting on what happened


def _with_set_up(rules: Rules, house_rule: Hooked) -> Rules:
    game_deal, game_apply, set_up = rules.deal, rules.apply, _acting(rules, house_rule, house_rule.hooks["set_up"])

    @rule
    def deal(state: AnyState) -> None:
        game_deal(state)
        set_up(state)

    @hot
    def apply(state: AnyState, move: int) -> None:
        round_ = state.core.round
        game_apply(state, move)
        if state.core.round != round_:
            set_up(state)

    return replace(rules, deal=deal, apply=apply)


def _with_after(rules: Rules, house_rule: Hooked) -> Rules:
    game_apply, game_resume = rules.apply, rules.resume
    hear = _hearing(rules, house_rule)
    hear_the_end = _at_the_end(hear) if house_rule.keeps_score else _nothing

    @hot
    def listen(state: AnyState, first: int) -> None:
        """Hear the events from `first` on, and then those of the game going on from where the rule left it."""
        while state.core.outcome == Outcome.LIVE and first < state.core.n_events:
            hear(state, first)
            first = state.core.n_events
            game_resume(state)
        if first < state.core.n_events:
            hear_the_end(state, first)

    @rule
    def resume(state: AnyState) -> None:
        first = state.core.n_events
        game_resume(state)
        listen(state, first)

    @hot
    def apply(state: AnyState, move: int) -> None:
        core = state.core
        round_, logging = core.round, core.logging
        core.logging = True  # `after` needs the events, even where nobody else does
        core.round_held = False
        game_apply(state, move)
        if not core.round_held:  # or else the move was heard before the round was counted
            if core.round == round_:
                listen(state, 0)
            else:
                hear_the_end(state, 0)
        if not logging:
            core.logging, core.n_events = False, 0

    return replace(rules, apply=apply, resume=resume)


# The outermost layer: who chooses, and from which moves


@hot
def _is_listed(core: Core, move: int) -> bool:
    for index in range(core.n_legal):  # noqa: SIM110 (compiled code has no generators)
        if core.legal[index] == move:
            return True
    return False


def _offering(house_rule: Hooked) -> Hook:
    number, count, offers = house_rule.number, house_rule.moves, _looking(house_rule.hooks["offers"], house_rule.number)

    @hot
    def offer_own(state: AnyState) -> None:
        core = state.core
        if core.asking == 0 or core.asking == number:
            for choice in range(count or core.players):
                if offers(state, core.to_move, choice):
                    offer(core, own_move(number, choice))

    return offer_own


def _adding_allowed(rules: Rules, house_rules: Sequence[Hooked]) -> Hook:
    if (allowing := _first_true(house_rules, "allows")) is _nobody:
        return _nothing
    offer_banned = rules.banned
    assert offer_banned

    @hot
    def add_allowed(state: AnyState) -> None:
        core = state.core
        kept = lawful = core.n_legal
        offer_banned(state)
        for index in range(lawful, core.n_legal):
            core.legal[kept] = move = core.legal[index]
            kept += allowing(state, move) != 0
        core.n_legal, core.allowed = kept, kept > lawful

    return add_allowed


def _dropping_forbidden(rules: Rules, forbidding: Callable[[Any, int], int]) -> Hook:
    if forbidding is _nobody:
        return _nothing
    last_resort = rules.last_resort

    @hot
    def drop_forbidden(state: AnyState) -> None:
        core, kept = state.core, 0
        for index in range(core.n_legal):
            core.legal[kept] = move = core.legal[index]
            number = forbidding(state, move)
            if number:
                core.forbade |= only(row_of(number))
            else:
                kept += 1
        core.n_legal = kept
        if not kept and last_resort(state) != NOTHING and not forbidding(state, last_resort(state)):
            offer(core, last_resort(state))

    return drop_forbidden


def _with_legality(rules: Rules, house_rules: Sequence[Hooked]) -> Rules:
    game_apply, game_forbids, game_legal, is_needed = rules.apply, rules.forbids, rules.legal, rules.is_needed
    forbidding = _first_true(house_rules, "forbids")
    add_allowed, drop_forbidden = _adding_allowed(rules, house_rules), _dropping_forbidden(rules, forbidding)
    offer_own = _in_turn([_offering(each) for each in house_rules if "does" in each.hooks])
    assert game_legal

    @cold
    def lift_bans(state: AnyState) -> None:
        """House rules have left no move. Give back those that the game needs, or else blame a rule."""
        core, kept, state.core.forbade = state.core, 0, 0
        game_legal(state)
        first = core.legal[0]
        for index in range(core.n_legal):
            core.legal[kept] = move = core.legal[index]
            kept += is_needed(state, move)
        core.n_legal = kept
        if not kept:
            core.house_rule = forbidding(state, first)
            raise RuntimeError(NO_MOVE)

    @hot
    def legal(state: AnyState) -> None:
        core, state.core.forbade = state.core, 0
        if core.asking:
            offer_own(state)
            if core.n_legal:
                return
            change_movers(core)  # a question with no answer lapses
            core.asking = 0
        game_legal(state)
        add_allowed(state)
        drop_forbidden(state)
        offer_own(state)
        if core.forbade and not core.n_legal:
            lift_bans(state)

    @rule
    def forbids(state: AnyState, move: int) -> int:
        if _is_listed(state.core, move):
            return 0
        if move >= OWN_MOVES:
            return own_move_parts(move)[0]
        return state.core.asking or game_forbids(state, move) + 0 or forbidding(state, move)

    @hot
    def apply(state: AnyState, move: int) -> None:
        if state.core.forbade and not is_mistake(move):
            for row in members(state.core.forbade):
                state.core.fired[row] += 1
        game_apply(state, move)

    return replace(rules, apply=apply, forbids=forbids, legal=legal)


def _choosing(bot: Callable[[Any], int]) -> Callable[[Any], int]:
    """A game's bot cannot weigh a rule's own moves. It gives each an even chance, and else chooses as it would."""

    @rule
    def choose(state: AnyState) -> int:
        core = state.core
        count = games_own = core.n_legal
        while games_own and core.legal[games_own - 1] >= OWN_MOVES:
            games_own -= 1
        pick = below(core.dice, count) if games_own < count else 0
        if pick >= games_own:
            return core.legal[pick]
        core.n_legal = games_own
        move = bot(state) if games_own > 1 else core.legal[0]
        core.n_legal = count
        return move

    return choose


@hot
def _put_question(core: Core) -> None:
    if core.outcome != Outcome.LIVE:
        core.asking = 0
    change_movers(core)


def _with_questions(rules: Rules) -> Rules:
    """The game's own functions never meet a rule's move, or a mover who was put there by `ask`."""
    game_apply, game_deal, game_redeal, game_slip = rules.apply, rules.deal, rules.redeal, rules.slip
    game_features, game_card = rules.features, rules.card_played
    assert rules.playout

    @rule
    def deal(state: AnyState) -> None:
        game_deal(state)
        _put_question(state.core)

    @hot
    def apply(state: AnyState, move: int) -> None:
        change_movers(state.core)
        state.core.made_own_move = move >= OWN_MOVES
        game_apply(state, move)
        _put_question(state.core)

    @rule
    def redeal(state: AnyState, seat: int) -> None:
        change_movers(state.core)
        game_redeal(state, seat)
        change_movers(state.core)

    @hot
    def slip(state: AnyState, seat: int) -> int:
        return 0 if state.core.made_own_move else game_slip(state, seat)

    @rule
    def features(state: AnyState, move: int) -> None:
        if move < OWN_MOVES:
            game_features(state, move)

    @rule
    def card_played(state: AnyState, move: int) -> int:
        return game_card(state, move) if move < OWN_MOVES else NOTHING

    return replace(
        rules, deal=deal, apply=apply, redeal=redeal, slip=slip, features=features, card_played=card_played,
        greedy=_choosing(rules.greedy) if has_greedy_bot(rules) else rules.greedy,
        policy=_choosing(rules.policy), playout=_choosing(rules.playout),
    )  # fmt: skip


def with_hooks(rules: Rules, house_rules: Sequence[Hooked]) -> Rules:
    """A game's rules and these."""

    def having(*names: str) -> list[Hooked]:
        return [each for each in house_rules if each.hooks.keys() & set(names)]

    rules = replace(completed(rules), hooks=tuple(hook for each in house_rules for hook in each.hooks.values()))
    if rules.settle_round and (having("round_ends") or any(each.keeps_score for each in house_rules)):
        rules = _with_round_ends(rules, house_rules)
    if having("allows"):
        rules = _with_allowed_moves(rules, house_rules)
    for each in having("does"):
        rules = _with_own_moves(rules, each)
    for each in house_rules:
        rules = _with_after(rules, each) if "after" in each.hooks else rules
        rules = _with_set_up(rules, each) if "set_up" in each.hooks else rules
    if having("forbids", "allows", "does"):
        rules = _with_legality(rules, house_rules)
    if having("does"):
        rules = _with_questions(rules)
    return replace(rules, look_ahead=look_ahead) if having("after", "round_ends", "does") else rules

"""House rules: a few lines of a user's own, wrapped round a game's rules. docs/house-rules.md says how to write one."""

from __future__ import annotations

import dis
import inspect
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from enum import IntEnum
from functools import lru_cache
from importlib import import_module
from itertools import pairwise
from pkgutil import resolve_name
from types import FunctionType
from typing import TYPE_CHECKING, Any

from cardlab.basics.english import continued, in_words, listed
from cardlab.basics.errors import BadValue, CannotCompile, CardlabError, close_match, unknown
from cardlab.basics.validation import as_list
from cardlab.engine.compiling.fingerprint import own_fingerprint, values_read
from cardlab.engine.compiling.marks import hot, mark_of, rule
from cardlab.engine.core import KINDS, MAX_EVENTS, NOTHING, AnyState, Outcome, emit
from cardlab.engine.definition import HOUSE, Definition, View
from cardlab.engine.events import ALL_UP, Carries, Event, word
from cardlab.engine.rules import Rules, completed
from cardlab.engine.state import Array, opened

if TYPE_CHECKING:
    from cardlab.engine.game import Game

# `HouseRule`, and how its hooks are wrapped round a game's rules.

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


# A game's `Definition` with house rules added, and the names by which files know them.

MOST_RULES = 16
EXAMPLE = "example."  # begins the name of a rule that comes with its game
PARAMETERS = {"forbids": ["state", "move"], "after": ["state", "event"], "set_up": ["state"]}
_Did = IntEnum("_Did", {"HOUSE_RULE": APPLIED})
PYTHON = f"py{sys.version_info.major}.{sys.version_info.minor}-"
_known: dict[str, list[type[HouseRule]]] = {}  # every rule that has had each name, the latest last


def name_of(house_rule: type[HouseRule]) -> str:
    return f"{EXAMPLE if house_rule.__module__.startswith('cardlab.') else ''}{house_rule.__name__}"


def tagged_name(house_rule: type[HouseRule]) -> str:
    """Its name in a file, with a digest of its present code and constants: "SevenSwapsHands@py3.11-1a2b3c4d"."""
    if (name := name_of(house_rule)).startswith(EXAMPLE):
        return name
    return f"{name}@{PYTHON}{own_fingerprint(*hooks_of(house_rule).items())[:8]}"


def sentence_of(house_rule: type[HouseRule]) -> str:
    return " ".join((house_rule.__doc__ or "").split())


def remember(house_rule: object) -> type[HouseRule]:
    """Check a house rule, and let its name stand for it in this process."""
    if not isinstance(house_rule, type) or not issubclass(house_rule, HouseRule):
        raise BadValue(f"A house rule is a subclass of cardlab.authoring.HouseRule, not {house_rule!r:.60}.")
    name = name_of(house_rule)
    for own, value in vars(house_rule).items():
        if isinstance(value, FunctionType) and own not in HOOKS:
            raise BadValue(f"In the house rule {name}: {unknown('hook', own, HOOKS)}")
    if not sentence_of(house_rule):
        raise BadValue(f"The house rule {name} needs its sentence, as a docstring.")
    if not any(hasattr(house_rule, hook) for hook in HOOKS):
        raise BadValue(f"The house rule {name} does nothing. Give it {listed(HOOKS, 'or')}.")
    for hook, wanted in PARAMETERS.items():
        function = getattr(house_rule, hook, None)
        if function and (
            not isinstance(function, FunctionType) or len(inspect.signature(function).parameters) != len(wanted)
        ):
            raise BadValue(f"In the house rule {name}, write def {hook}({', '.join(wanted)}), with no self.")
    _known[name] = [*(each for each in _known.get(name, ()) if each is not house_rule), house_rule]
    return house_rule


def _named(definition: type[Definition], tagged: str) -> type[HouseRule]:
    """The rule that has this tag. A name without one, or with another Python's, means the latest rule of that name."""
    name, _, tag = tagged.partition("@")
    examples = resolve_name(definition.example_rules) if definition.example_rules else ()
    known = _known | {name_of(each): [each] for each in examples}
    if name not in known:
        hint = f" Did you mean {close!r}?" if (close := close_match(name, known)) else ""
        raise BadValue(
            f"The house rule {name[:60]!r} is not registered, and a file holds no code.{hint} "
            "Pass its class or its .py file to cardlab.register, or give the file as --plugin."
        )
    if same := [each for each in known[name] if not tag.startswith(PYTHON) or tagged_name(each) == tagged]:
        return same[-1]
    raise BadValue(
        f"The house rule {name} has been changed since this was saved. Put its code and constants back as they were. "
        f"To use it as it is now, name it without “@{tag[:30]}”."
    )


def house_rules_meant(definition: type[Definition], given: Any) -> tuple[type[HouseRule], ...]:
    """From classes or their names: one, several, or several in one text with commas between."""
    several = given.replace(",", " ").split() if isinstance(given, str) else [] if given is None else as_list(given)
    found = [
        remember(_named(definition, each) if isinstance(each, str) else each)
        for each in ([given] if several is None else several)
    ]
    by_name = {name_of(each): each for each in found}
    if twin := next((each for each in found if tagged_name(each) != tagged_name(by_name[name_of(each)])), None):
        raise BadValue(f"Two different house rules are named {name_of(twin)}. Give each class its own name.")
    if len(by_name) > MOST_RULES:
        raise BadValue(f"A game may have up to {MOST_RULES} house rules.")
    return tuple(by_name.values())


def _functions_used(house_rule: type[HouseRule]) -> list[Callable[..., Any]]:
    """Its hooks, their helpers, and the verbs that any of those use."""
    hooks = hooks_of(house_rule).values()
    found: list[Any] = list(hooks)
    for function in found:
        if function in hooks or not (function.__module__ or "").startswith("cardlab."):
            for each in values_read(function):
                is_own = isinstance(each, FunctionType) and (mark_of(each) or each.__globals__ is function.__globals__)
                if is_own and each not in found:
                    found.append(each)
    return found


def _games_behind(parts: Iterable[object]) -> set[str]:
    """The packages of the built-in games that these come from."""
    homes = (getattr(part, "__module__", None) or "" for part in parts)
    return {".".join(home.split(".")[:3]) for home in homes if home.startswith("cardlab.games.")}


def _check_fit(house_rule: type[HouseRule], game: type[Definition]) -> None:
    """Refuse a rule that would misread this game: one with another game's verbs, or one that waits for text."""
    functions, name = _functions_used(house_rule), house_rule.__name__
    if others := _games_behind(functions) - _games_behind(vars(game.rules).values()):
        home = import_module(f"{min(others)}.definition").__name__
        title = next(each.title for each in Definition.__subclasses__() if each.__module__ == home)
        raise BadValue(f"The house rule {name} was written for {title}, not for {game.title}.")
    for step, following in (pair for each in functions for pair in pairwise(dis.get_instructions(each))):
        if step.opname == "LOAD_CONST" and following.opname in ("COMPARE_OP", "CONTAINS_OP"):
            values = step.argval if isinstance(step.argval, tuple | frozenset) else [step.argval]
            if texts := [each for each in values if isinstance(each, str)]:
                raise BadValue(
                    f"The house rule {name} compares something with the text {texts[0][:60]!r}, and a hook sees only "
                    "numbers. Use a number, or a name such as grimy.SKIP or hand_and_foot.KING."
                )


@lru_cache(128)
def with_house_rules(base: type[Definition], added: tuple[Any, ...]) -> type[Definition]:
    if not added:
        return base
    if APPLIED in base.events:
        raise BadValue(f"{base.title} uses every kind of event, so it has none left for house rules.")
    members, rules = {name: int(member) for name, member in base.Rule.__members__.items()}, base.rules
    numbered = dict(enumerate(added, max(members.values()) + 1))
    for number, house_rule in numbered.items():
        name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", house_rule.__name__).strip("_").upper()
        members[f"HOUSE_{number}_{name}" if name in members else name] = number
        _check_fit(house_rule, base)
        rules = with_hooks(rules, house_rule, number)
    names: Any = IntEnum("Rule", members)  # type: ignore[misc]
    sentences = {word(names(number)): sentence_of(each) for number, each in numbered.items()}

    class Variant(base):  # type: ignore[valid-type, misc]
        def rulebook(self) -> Mapping[Any, tuple[str, str]]:
            return {**super().rulebook(), **{names(at): (HOUSE, sentence_of(each)) for at, each in numbered.items()}}

        def refusal(self, view: View, move: str, rule: Any) -> str:
            return sentences.get(word(rule)) or str(super().refusal(view, move, base.Rule(rule)))

        def narrate(self, event: Event, names: Sequence[str]) -> str:
            if event.kind == word(_Did.HOUSE_RULE):
                return f"House rule: {sentences[event.rule]}"
            return str(super().narrate(event, names))

    Variant.Rule, Variant.rules, Variant.events = names, rules, {**base.events, _Did.HOUSE_RULE: Carries()}
    Variant.house_rules = numbered
    return Variant


def owner_of(definition: Definition, function: object) -> type[HouseRule] | None:
    """The house rule of which a function is a hook."""
    return next((each for each in definition.house_rules.values() if function in hooks_of(each).values()), None)


# When a house rule breaks a game: an error that names the rule and the position.


class BrokenRule(CardlabError):
    """A house rule has broken a game."""


def _position(game: Game, state: Array) -> str:
    record = opened(state)
    core = record.core
    where = f"This was in the deal with seed {core.seed}, at move {core.moves}, with seat {core.to_move} to move."
    with suppress(Exception):  # the rule may have left a state that cannot be read
        facts = game.definition.view(record, ALL_UP).items()
        return (
            f"{where} The position: {in_words({key: each for key, each in facts if each not in (None, [], {})}):.900}."
        )
    return where


def _cause(error: Exception) -> str:
    if isinstance(error, IndexError):
        return "it asks for a seat, a place or a card that is out of range"
    if isinstance(error, RuntimeError | CardlabError):
        return continued(str(error).rstrip("."))
    return f"it raised {type(error).__name__}: {error}"


def _broken(game: Game, states: Array, error: Exception) -> BrokenRule:
    house_rules = game.definition.house_rules
    if isinstance(error, CannotCompile):
        owners = filter(None, (owner_of(game.definition, function) for function in error.functions))
        culprit, where = next(owners, None), ""
    else:
        running = states["core"]["house_rule"]
        at = int(running.argmax()) if running.any() else len(states) - 1
        culprit, where = house_rules.get(int(running[at])), _position(game, states[at : at + 1])
        running[:] = 0
    if culprit:
        who = f"The house rule {name_of(culprit)} (“{sentence_of(culprit)}”)"
    else:
        who = f"The house rule {listed(map(name_of, house_rules.values()), 'or')}"
    return BrokenRule(f"{who} breaks the game: {_cause(error)}. {where}".strip())


@contextmanager
def blaming(game: Game, states: Array) -> Iterator[None]:
    """Put any failure of the rules in these states down to the house rules, if there are any."""
    try:
        yield
    except Exception as error:
        if game.definition.house_rules:
            raise _broken(game, states, error) from error
        raise

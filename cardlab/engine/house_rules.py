"""House rules: checking them, naming them in files, and blaming them. docs/house-rules.md says how to write one."""

from __future__ import annotations

import dis
import inspect
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import pairwise
from pkgutil import resolve_name
from types import FunctionType
from typing import TYPE_CHECKING, Any, ClassVar

from cardlab.basics.english import continued, in_words, listed
from cardlab.basics.errors import BadValue, CannotCompile, CardlabError, close_match, plain, unknown
from cardlab.basics.validation import as_list
from cardlab.engine import verbs
from cardlab.engine.compiling.fingerprint import own_fingerprint, values_read
from cardlab.engine.compiling.marks import hot, is_ours, mark_of
from cardlab.engine.core import MOST_RULES
from cardlab.engine.definition import Definition
from cardlab.engine.events import ALL_UP
from cardlab.engine.hooks import MOST_MOVES
from cardlab.engine.rules import has_standing
from cardlab.engine.state import Array, opened

if TYPE_CHECKING:
    from cardlab.engine.game import Game

PARAMETERS = {
    "forbids": ["state", "move"],
    "allows": ["state", "move"],
    "after": ["state", "event"],
    "set_up": ["state"],
    "round_ends": ["state"],
    "offers": ["state", "seat", "choice"],
    "does": ["state", "seat", "choice"],
}
HOOKS = ("forbids", "after", "set_up", "allows", "round_ends", "offers", "does")  # in the order of a rule's digest
EACH_SEAT = "{seat}"


class HouseRule:
    """A subclass's docstring is the rule's sentence. It has one or more of these functions, without `self`:

    - `forbids(state, move)` is true of a move that the game allows and the house does not.
    - `allows(state, move)` is true of a move that the game forbids and the house does not.
    - `after(state, event)` acts on each event of a move, once the move is complete. If that move ended the round,
      memory, points and wins still count, but no card moves.
    - `set_up(state)` changes each round's deal.
    - `round_ends(state)` acts on a round that is over, before it is counted.
    - `offers(state, seat, choice)` is true if a seat may now make that one of the rule's `moves`, counted from 0.
    - `does(state, seat, choice)` makes it.
    """

    remembers: ClassVar[str] = ""
    """What the table calls the number that the rule keeps for each seat."""
    moves: ClassVar[str | Sequence[str]] = ()
    """The names of its own moves. A single name with "{seat}" in it stands for one move for each seat."""


def hooks_of(house_rule: type[HouseRule]) -> dict[str, Callable[..., Any]]:
    return {name: hot(getattr(house_rule, name)) for name in HOOKS if hasattr(house_rule, name)}


def moves_of(house_rule: type[HouseRule], seats: Sequence[object]) -> list[str]:
    """The names of a rule's own moves, where the seats are called so."""
    if not isinstance(moves := house_rule.moves, str):
        return list(moves)
    return [moves.replace(EACH_SEAT, str(seat)) for seat in seats] if EACH_SEAT in moves else [moves]


# The names by which files know house rules.

EXAMPLE = "example."  # begins the name of a rule that comes with its game
PYTHON = f"py{sys.version_info.major}.{sys.version_info.minor}-"
_known: dict[str, list[type[HouseRule]]] = {}  # every rule that has had each name, the latest last


def name_of(house_rule: type[HouseRule]) -> str:
    return f"{EXAMPLE if is_ours(house_rule) else ''}{house_rule.__name__}"


def tagged_name(house_rule: type[HouseRule]) -> str:
    """Its name in a file, with a digest of its present code and constants: "SevenSwapsHands@py3.11-1a2b3c4d"."""
    if (name := name_of(house_rule)).startswith(EXAMPLE):
        return name
    return f"{name}@{PYTHON}{own_fingerprint(*hooks_of(house_rule).items(), *moves_of(house_rule, [0]))[:8]}"


def sentence_of(house_rule: type[HouseRule]) -> str:
    return " ".join((house_rule.__doc__ or "").split())


def _check_words(house_rule: type[HouseRule], name: str) -> None:
    moves = moves_of(house_rule, [0]) if isinstance(house_rule.moves, str | list | tuple) else [""]
    if len(moves) > MOST_MOVES or not all(isinstance(each, str) and plain(each) and "{" not in each for each in moves):
        raise BadValue(
            f"In the house rule {name}, moves is a list of up to {MOST_MOVES} names, or one name with {EACH_SEAT}."
        )
    if not bool(moves) == hasattr(house_rule, "offers") == hasattr(house_rule, "does"):
        raise BadValue(f"The house rule {name} needs all of moves, offers and does, or none of them.")
    if not isinstance(house_rule.remembers, str) or (uses(house_rule, verbs.remember) and not house_rule.remembers):
        raise BadValue(f'The house rule {name} must say what it keeps for each seat, such as remembers = "Runs swept".')
    if uses(house_rule, verbs.ask) and not moves:
        raise BadValue(f"The house rule {name} asks, so it needs moves to choose from.")


def register_rule(house_rule: object) -> type[HouseRule]:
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
    _check_words(house_rule, name)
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
        register_rule(_named(definition, each) if isinstance(each, str) else each)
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
        if function in hooks or not is_ours(function):
            for each in values_read(function):
                is_own = isinstance(each, FunctionType) and (mark_of(each) or each.__globals__ is function.__globals__)
                if is_own and each not in found:
                    found.append(each)
    return found


def uses(house_rule: type[HouseRule], *functions: Callable[..., Any]) -> bool:
    return any(each in functions for each in _functions_used(house_rule))


def is_counted(house_rule: type[HouseRule]) -> bool:
    """Whether all that it does is done by verbs. What it writes into the state itself goes unseen."""
    own = [each for each in _functions_used(house_rule) if not is_ours(each)]
    written = {"STORE_ATTR", "STORE_SUBSCR", "STORE_SLICE"}
    return not any(step.opname in written for each in own for step in dis.get_instructions(each))


def _games_behind(parts: Iterable[object]) -> set[str]:
    """The packages of the built-in games that these come from."""
    homes = (getattr(part, "__module__", None) or "" for part in parts)
    return {".".join(home.split(".")[:3]) for home in homes if home.startswith("cardlab.games.")}


def _check_verbs(name: str, hook: str, function: Any) -> None:
    """Refuse a verb that is about a move in a hook that has an event, and the other way round: `plays` and `played`."""
    for verb in values_read(function):
        if isinstance(verb, FunctionType) and _games_behind([verb]):
            about, given = verb.__code__.co_varnames[0], PARAMETERS[hook][-1]
            if {about, given} == {"move", "event"}:
                raise BadValue(
                    f"In the house rule {name}, {hook} is given the {given}, but the verb {verb.__name__} takes the "
                    f"{about}. Use a verb that takes the {given}."
                )


def check_fit(house_rule: type[HouseRule], game: type[Definition]) -> None:
    """Refuse a rule that would misread this game: one with another game's verbs, or one that waits for text."""
    functions, name = _functions_used(house_rule), house_rule.__name__
    if others := _games_behind(functions) - _games_behind(vars(game.rules).values()):
        home = import_module(f"{min(others)}.definition").__name__
        title = next(each.title for each in Definition.__subclasses__() if each.__module__ == home)
        raise BadValue(f"The house rule {name} was written for {title}, not for {game.title}.")
    for hook, needed in {"allows": game.rules.banned, "round_ends": game.rules.settle_round}.items():
        if hasattr(house_rule, hook) and needed is None:
            raise BadValue(f"The house rule {name} has the hook {hook}, for which {game.title} has no place.")
    cannot_wait = not has_standing(game.rules) and not game.rules.settle_round
    if cannot_wait and hasattr(house_rule, "after") and uses(house_rule, verbs.add_points):
        raise BadValue(
            f"The house rule {name} gives points after a move, but {game.title} would name its winner before the last "
            "move's are added. Give the game a settle_round or, if it is not won on score, a standing."
        )
    for hook, function in hooks_of(house_rule).items():
        _check_verbs(name, hook, function)
    for step, following in (pair for each in functions for pair in pairwise(dis.get_instructions(each))):
        if step.opname == "LOAD_CONST" and following.opname in ("COMPARE_OP", "CONTAINS_OP"):
            values = step.argval if isinstance(step.argval, tuple | frozenset) else [step.argval]
            if texts := [each for each in values if isinstance(each, str)]:
                raise BadValue(
                    f"The house rule {name} compares something with the text {texts[0][:60]!r}, and a hook sees only "
                    "numbers. Use a number, or a name such as grimy.SKIP or hand_and_foot.KING."
                )


def owner_of(definition: Definition, function: object) -> type[HouseRule] | None:
    """The house rule of which a function is a hook."""
    return next((each for each in definition.house_rules.values() if function in hooks_of(each).values()), None)


# When a house rule breaks a game: an error that names the rule and the position.


class BrokenRule(CardlabError):
    """A house rule has broken a game. `brief` leaves out the position, which would show a player every card."""

    brief = ""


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
    brief = f"{who} breaks the game: {_cause(error)}."
    broken = BrokenRule(f"{brief} {where}".strip())
    broken.brief = brief
    return broken


@contextmanager
def blaming(game: Game, states: Array) -> Iterator[None]:
    """Put any failure of the rules in these states down to the house rules, if there are any."""
    try:
        yield
    except Exception as error:
        if game.definition.house_rules:
            raise _broken(game, states, error) from error
        raise

"""A game's `Definition` with house rules added, and the names by which files know them."""

import inspect
import re
import sys
from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from pkgutil import resolve_name
from types import FunctionType
from typing import Any

from cardlab.basics.english import listed
from cardlab.basics.errors import BadValue, close_match, unknown
from cardlab.basics.models import as_list
from cardlab.engine.compiling.fingerprint import own_fingerprint
from cardlab.engine.definition import HOUSE, Definition, View
from cardlab.engine.events import Carries, Event, word
from cardlab.engine.house_rules.fit import check_fit
from cardlab.engine.house_rules.hooks import APPLIED, HOOKS, HouseRule, hooks_of, with_hooks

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
        check_fit(house_rule, base)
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

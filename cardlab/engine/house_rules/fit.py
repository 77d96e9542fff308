"""Whether a house rule suits a game, from reading its code."""

import dis
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from itertools import pairwise
from types import CodeType, FunctionType, ModuleType
from typing import Any

from cardlab.basics.errors import BadValue
from cardlab.engine.compiling.marks import mark_of
from cardlab.engine.definition import Definition
from cardlab.engine.house_rules.hooks import HouseRule, hooks_of

GAMES = "cardlab.games."


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _named_in(function: Callable[..., Any]) -> list[Any]:
    """Its globals and what it encloses; and of any that are modules, the attributes that it names."""
    steps = list(_instructions(function.__code__))
    found = [function.__globals__.get(step.argval) for step in steps if step.opname == "LOAD_GLOBAL"]
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # a name that has no value yet
            found.append(cell.cell_contents)
    for step in steps:
        if step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            modules = {each for each in found if isinstance(each, ModuleType)}
            found += [getattr(module, step.argval, None) for module in modules]
    return found


def _functions_of(house_rule: type[HouseRule]) -> list[Callable[..., Any]]:
    """Its hooks, their helpers, and the verbs that any of those use."""
    hooks = hooks_of(house_rule).values()
    found = list(hooks)
    for function in found:
        if function in hooks or not (function.__module__ or "").startswith("cardlab."):
            for each in _named_in(function):
                is_helper = isinstance(each, FunctionType) and (
                    mark_of(each) or each.__globals__ is function.__globals__
                )
                if is_helper and each not in found:
                    found.append(each)
    return found


def _games_of(parts: Iterable[object]) -> set[str]:
    """The packages of the built-in games that these come from."""
    homes = (getattr(part, "__module__", None) or "" for part in parts)
    return {GAMES + home.split(".")[2] for home in homes if home.startswith(GAMES)}


def _title_of(package: str) -> str:
    home = import_module(f"{package}.definition").__name__
    return next(each.title for each in Definition.__subclasses__() if each.__module__ == home)


def _texts_compared(function: Callable[..., Any]) -> Iterator[str]:
    for step, following in pairwise(_instructions(function.__code__)):
        if step.opname == "LOAD_CONST" and following.opname in ("COMPARE_OP", "CONTAINS_OP"):
            values = step.argval if isinstance(step.argval, tuple | frozenset) else [step.argval]
            yield from (each for each in values if isinstance(each, str))


def check_fit(house_rule: type[HouseRule], game: type[Definition]) -> None:
    """Refuse a rule that would misread this game: one with another game's verbs, or one that waits for text."""
    functions, name = _functions_of(house_rule), house_rule.__name__
    if others := _games_of(functions) - _games_of(vars(game.rules).values()):
        raise BadValue(f"The house rule {name} was written for {_title_of(min(others))}, not for {game.title}.")
    for text in (text for each in functions for text in _texts_compared(each)):
        raise BadValue(
            f"The house rule {name} compares something with the text {text[:60]!r}, and a hook sees only numbers. "
            "Use a number, or a name such as grimy.SKIP or hand_and_foot.KING."
        )

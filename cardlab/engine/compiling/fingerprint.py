"""Digests of what some code would do, so that nothing that was kept for one version of it is used for another."""

import builtins
import dis
import hashlib
from collections.abc import Callable, Iterator
from dataclasses import is_dataclass
from enum import Enum, EnumType
from functools import lru_cache, partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from cardlab.basics.errors import CardlabError
from cardlab.engine.compiling.marks import is_ours, mark_of

# Libraries that only calculate, so that their names say all that they will do.
_PURE = {"builtins", "math", "numpy", "numba", "collections", "itertools", "functools", "operator", "statistics", "re"}
_IMPURE = {"open", "input", "eval", "exec", "globals", "__import__", "load", "loadtxt", "genfromtxt", "fromfile"}
_DATA = bool | int | float | complex | str | bytes | range | slice | np.generic | np.dtype | Enum | None
# Which of these Python uses for a call depends on where a function is written, and not on what it does.
_PADDING = {"PUSH_NULL", "NOP", "EXTENDED_ARG", "COPY_FREE_VARS"}
_ATTRIBUTES = {"LOAD_ATTR", "LOAD_METHOD"}


class _Unknowable(Exception):
    """Something could behave differently next time, and leave no trace in a digest."""


def fingerprint(*things: object) -> str | None:
    """A digest of these functions and data, with all that they use; None if any of it cannot be looked into."""
    try:
        return _digest(things, _contents)
    except _Unknowable:
        return None


def own_fingerprint(*things: object) -> str:
    """A digest of a user's own code and constants in these. It outlasts an upgrade of cardlab, but not of Python."""
    return _digest(things, _own_contents)


def _digest(things: object, contents: Callable[[Any], list[Any]]) -> str:
    seen: dict[int, Any] = {}
    lines, waiting = [], [things]
    while waiting:
        if isinstance(thing := waiting.pop(), _DATA):
            lines.append(f"{type(thing).__name__} {_spelt(thing) if isinstance(thing, np.dtype) else repr(thing)}")
        elif isinstance(thing, np.ndarray) and not thing.dtype.hasobject:
            lines.append(f"{thing.dtype} {thing.shape} {hashlib.sha256(thing.tobytes()).hexdigest()}")
        elif id(thing) in seen:
            lines.append(f"again {list(seen).index(id(thing))}")
        else:
            if not isinstance(thing, tuple):  # whether two equal tuples are one object differs from run to run
                seen[id(thing)] = thing
            inside = contents(thing)
            lines.append(f"{type(thing).__name__} of {len(inside)}")
            waiting += reversed(inside)
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:24]


_spelt = lru_cache(64)(repr)  # a state's layout takes longer to spell out than all of a small game's rules


def _contents(thing: Any) -> list[Any]:
    if isinstance(thing, tuple | list):
        return [*getattr(thing, "_fields", ()), *thing]
    if isinstance(thing, set | frozenset):
        return sorted(thing, key=repr)
    if isinstance(thing, dict):
        return [*thing.items(), getattr(thing, "default_factory", None)]
    if isinstance(thing, EnumType):
        return list(thing.__members__.items())
    if isinstance(thing, partial):
        return [thing.func, thing.args, thing.keywords]
    if hasattr(thing, "py_func"):  # a helper marked `numba.njit`
        return [thing.py_func, repr(thing.targetoptions)]
    if is_dataclass(thing) and is_ours(type(thing)):
        return list(vars(thing).items())
    if isinstance(thing, type) and issubclass(thing, CardlabError):
        return [thing.__name__]
    if name := _library_name(thing):
        return [name]
    if isinstance(thing, FunctionType):
        named = tuple((thing.__kwdefaults__ or {}).items())
        return [mark_of(thing), thing.__defaults__, named, _parsed(thing.__code__)[0], *values_read(thing)]
    raise _Unknowable


def _own_contents(thing: Any) -> list[Any]:
    if isinstance(thing, FunctionType | type) and is_ours(thing):
        return [thing.__name__]
    try:
        # Compiled code cannot read a list or a dict, so one that a rule uses is a notepad, and no part of the rule.
        return [] if isinstance(thing, list | dict | set) else _contents(thing)
    except _Unknowable:
        return []


def _library_name(thing: Any) -> str | None:
    home, name = getattr(thing, "__module__", None) or "", getattr(thing, "__name__", "")
    pure = home.lstrip("_").partition(".")[0] in _PURE and "random" not in home
    return f"{home}.{name}" if pure and callable(thing) and name and name not in _IMPURE else None


def values_read(function: FunctionType) -> Iterator[Any]:
    """The constants, globals and enclosing variables that a function reads: of a module, only the attributes."""
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
    for constant, name, attributes in _parsed(function.__code__)[1]:
        if name in cells:
            try:
                value = cells[name].cell_contents
            except ValueError:  # it has no value yet
                value = None
        else:
            value = function.__globals__.get(name, getattr(builtins, name, None)) if name else constant
        while attributes and isinstance(value, ModuleType):
            value, attributes = getattr(value, attributes[0], None), attributes[1:]
        yield value
        yield from attributes


@lru_cache(4096)
def _parsed(code: CodeType, outer: tuple[str, ...] | None = None) -> tuple[str, list[tuple[Any, str, list[str]]]]:
    """Its instructions as text; and apart, each constant or `outer` name that they read, with its attributes."""
    outer = code.co_freevars if outer is None else tuple(name for name in code.co_freevars if name in outer)
    steps: list[Any] = []
    reads: list[tuple[Any, str, list[str]]] = []
    places = {}
    for each in dis.get_instructions(code):
        places[each.offset] = len(steps)
        if each.opname in _PADDING:
            continue
        if each.opname in _ATTRIBUTES and steps[-1] == "read" and not each.is_jump_target:
            reads[-1][2].append(each.argval)
        elif each.opname == "LOAD_GLOBAL" or (each.opname == "LOAD_DEREF" and each.argval in outer):
            steps.append("read")
            reads.append((None, each.argval, []))
        elif each.opname in ("IMPORT_NAME", "STORE_GLOBAL"):
            steps.append((each.opname, each.argval))
            reads.append((_Unknowable(), "", []))
        elif each.opcode in dis.hasconst and isinstance(constant := code.co_consts[each.arg or 0], CodeType):
            text, inner = _parsed(constant, outer)
            steps.append(text)
            reads += inner
        elif each.opcode in dis.hasconst:
            steps.append((each.opname,))
            reads.append((constant, "", []))
        else:
            steps.append(each if each.opcode in dis.hasjrel else (each.opname, each.argrepr or each.arg))
    jumps_placed = [(each.opname, places[each.argval]) if isinstance(each, dis.Instruction) else each for each in steps]
    parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    return repr((parameters, jumps_placed, code.co_exceptiontable)), reads

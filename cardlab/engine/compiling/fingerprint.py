"""A digest of all that some code would do, so that what was kept from an older version is never reused."""

import builtins
import dis
import hashlib
from collections.abc import Iterator
from dataclasses import is_dataclass
from enum import Enum, EnumType
from functools import partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from cardlab.engine.compiling.marks import mark_of

# Libraries that only calculate, so that their names say all that they will do.
_PURE = {"builtins", "math", "numpy", "numba", "collections", "itertools", "functools", "operator", "statistics", "re"}
_IMPURE = {"open", "input", "eval", "exec", "globals", "__import__", "load", "loadtxt", "genfromtxt", "fromfile"}
_DATA = bool | int | float | complex | str | bytes | range | np.generic | np.dtype | None


class _Unknowable(Exception):
    """Something could behave differently next time, and leave no trace in a digest."""


def fingerprint(*things: object) -> str | None:
    """A digest of these functions and data, with all that they use; None if any of it cannot be looked into."""
    try:
        return hashlib.sha256("\n".join(_parts(things, {})).encode()).hexdigest()[:24]
    except _Unknowable:
        return None


def _parts(thing: Any, seen: dict[int, Any]) -> Iterator[str]:
    if isinstance(thing, _DATA | Enum):
        yield f"{type(thing).__name__} {thing!r}"
    elif isinstance(thing, np.ndarray) and not thing.dtype.hasobject:
        yield f"{thing.dtype} {thing.shape} {hashlib.sha256(thing.tobytes()).hexdigest()}"
    elif id(thing) in seen:
        yield f"again {list(seen).index(id(thing))}"
    else:
        if not isinstance(thing, tuple):  # whether two equal tuples are one object differs from run to run
            seen[id(thing)] = thing
        inside = _contents(thing)
        yield f"{type(thing).__name__} of {len(inside)}"
        for each in inside:
            yield from _parts(each, seen)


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
    if is_dataclass(thing) and type(thing).__module__.startswith("cardlab."):
        return list(vars(thing).items())
    if name := _library_name(thing):
        return [name]
    if isinstance(thing, FunctionType):
        used = [cell.cell_contents for cell in thing.__closure__ or ()]
        code = _code(thing.__code__, thing.__globals__)
        return [mark_of(thing), thing.__defaults__, thing.__kwdefaults__, *used, *code]
    raise _Unknowable


def _library_name(thing: Any) -> str | None:
    home, name = getattr(thing, "__module__", None) or "", getattr(thing, "__name__", "")
    pure = home.lstrip("_").partition(".")[0] in _PURE and "random" not in home
    return f"{home}.{name}" if pure and callable(thing) and name and name not in _IMPURE else None


def _code(code: CodeType, names: dict[str, Any]) -> Iterator[Any]:
    """Its instructions, its constants, and the globals that it reads: of a module, only the attributes."""
    yield from (code.co_code, code.co_exceptiontable, code.co_names)
    for constant in code.co_consts:
        yield from _code(constant, names) if isinstance(constant, CodeType) else [constant]
    loaded: list[Any] = []
    reading = False
    for instruction in dis.get_instructions(code):
        action, name = instruction.opname, instruction.argval
        if action == "IMPORT_NAME":
            raise _Unknowable
        if action == "LOAD_GLOBAL":
            loaded.append(names.get(name, getattr(builtins, name, None)))
        elif reading and action in ("LOAD_ATTR", "LOAD_METHOD") and isinstance(loaded[-1], ModuleType):
            loaded[-1] = getattr(loaded[-1], name, None)
            continue
        reading = action == "LOAD_GLOBAL"
    yield from loaded

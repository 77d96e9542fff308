"""`@rule`, which makes a small Python function part of a compiled game, and the records it works on."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

from cardlab.engine.compiler import Rule

F = TypeVar("F", bound=Callable[..., Any])


class State:
    """A record as Python sees it. `state.owed` and `state.hands[seat]` read the same when compiled."""

    def __init__(self, record: Any) -> None:
        self.__dict__["_record"] = record

    def __getattr__(self, name: str) -> Any:
        value = self.__dict__["_record"][name]
        if not isinstance(value, np.void | np.ndarray):
            return value.item()
        self.__dict__[name] = part = State(value) if isinstance(value, np.void) else value
        return part

    def __setattr__(self, name: str, value: Any) -> None:
        self._record[name] = value


def record(**fields: Any) -> np.dtype[Any]:
    """A record type. A field is `int`, `float`, another record, or (a NumPy type, a shape)."""
    wide = {int: np.int64, float: np.float64}
    return np.dtype([(name, wide.get(kind, kind)) for name, kind in fields.items()], align=True)


def rule(function: F) -> F:
    """Mark a function as compiled. It may use numbers, `IntEnum`s, records and other rules."""
    return cast(F, Rule(function, inline=False))


def hot(function: F) -> F:
    """A `rule` on the path of every move, which is worth copying into its callers."""
    return cast(F, Rule(function, inline=True))


def checked_rule(function: F) -> F:
    """Mark a function as compiled. An index out of range in it raises `IndexError`."""
    compiled: Any = rule(function)
    compiled.targetoptions["boundscheck"] = True
    return cast(F, compiled)


def _instruction(build: Callable[[Any, Any], Any]) -> Callable[[F], F]:
    """Compile calls of a function of one integer to one machine instruction."""

    def decorate(function: F) -> F:
        def typed(context: Any, bits: Any) -> Any:
            return types.int64(types.int64), lambda context, builder, _, args: build(builder, args[0])

        instruction = intrinsic(typed)
        overload(function, inline="always")(lambda bits: lambda bits: instruction(bits))
        return function

    return decorate


@_instruction(lambda builder, bits: builder.cttz(bits, cgutils.false_bit))
def lowest(bits: int) -> int:
    """The smallest member of a bit set."""
    return (int(bits) & -int(bits)).bit_length() - 1


@_instruction(lambda builder, bits: builder.ctpop(bits))
def how_many(bits: int) -> int:
    """The number of members of a bit set."""
    return (int(bits) % 2**64).bit_count()


@rule
def only(member: int) -> int:
    """The bit set of one member, from 0 to 63."""
    return np.int64(1) << member  # type: ignore[return-value]

"""`@rule`, which says that a function may be compiled. The function itself stays plain Python."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any, Literal, TypeVar

F = TypeVar("F", bound=Callable[..., Any])
_MARK = "cardlab_mark"


def rule(function: F) -> F:
    """Mark a function as part of a game's rules. It may use numbers, `IntEnum`s, the state and other rules."""
    setattr(function, _MARK, "rule")
    return function


def hot(function: F) -> F:
    """A `rule` on the path of every move, which the compiler copies into its callers."""
    setattr(function, _MARK, "hot")
    return function


def cold(function: F) -> F:
    """A `rule` that simulations seldom reach, which the compiler keeps out of its callers' way."""
    setattr(function, _MARK, "cold")
    return function


def mark_of(function: object) -> Literal["rule", "hot", "cold"] | None:
    return getattr(function, _MARK, None)


def is_ours(thing: object) -> bool:
    """Whether a function or a class is cardlab's own, and not a user's."""
    return str(getattr(thing, "__module__", None)).startswith("cardlab.")


def can_compile() -> bool:
    """False in a browser, where rules run only as plain Python."""
    return find_spec("numba") is not None

"""A user's mistakes, each with its cause and, where there is one, the nearest valid value."""

import re
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, TypeVar

T = TypeVar("T")

MOST_CHOICES = 25  # that a message lists in full


class CardlabError(Exception):
    """Something that cardlab was asked for cannot be done. The message says why."""


class BadValue(CardlabError, ValueError):
    """An unknown name, a value out of range or an impossible position."""


class BadKey(BadValue, KeyError):
    """An unknown name in square brackets, where `get` and `in` expect a `KeyError`."""

    __str__ = Exception.__str__  # a KeyError would put its message in quotes


class BadField(CardlabError, AttributeError):
    """A rule uses a field that its state does not have."""


class CannotCompile(CardlabError):
    """A rule does what compiled code cannot. `functions` has it, and then those that call it."""

    functions: tuple[object, ...] = ()


class BadFile(CardlabError):
    """A file that cannot be read or written."""


@contextmanager
def errors_in(where: str, kind: type[CardlabError] | None = None) -> Iterator[None]:
    """An error in the block begins by saying `where` it is, and becomes one of that `kind`."""
    try:
        yield
    except CardlabError as error:
        raise (kind or type(error))(f"{where}: {error}") from None


class CardlabWarning(UserWarning):
    """Something that cardlab assumed or left out, and then went on."""


_already_said: dict[Any, Any] = {}


def warn(sentence: str) -> None:
    """Warn once. No line of code is at fault, so none is shown."""
    warnings.warn_explicit(sentence, CardlabWarning, "cardlab", 0, registry=_already_said)


@contextmanager
def warnings_to(listener: Callable[[str], object]) -> Iterator[None]:
    """Within the block, every warning of cardlab's goes to `listener`, and any other is shown as usual."""
    show_as_usual = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
        if issubclass(category, CardlabWarning):
            listener(str(message))
        else:
            show_as_usual(message, category, *place, **more)

    with warnings.catch_warnings(action="always", category=CardlabWarning):
        warnings.showwarning = show
        yield


@dataclass(frozen=True)
class Refusal:
    """Why a move is not allowed: the name of the rule, and a sentence."""

    rule: str
    sentence: str

    def __str__(self) -> str:
        return self.sentence


class IllegalMove(CardlabError):
    """A move that the rule named by `rule` forbids."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.rule = refusal.rule


def plain(text: object) -> str:
    """The form in which typed names are compared: case, spacing, `color` and how an accent is coded are forgiven."""
    return _plain(str(text))


@lru_cache(4096)
def _plain(text: str) -> str:
    typed = unicodedata.normalize("NFC", text.casefold().strip())
    return re.sub(r"[\s_]|(?<=.)-", "", typed).replace("color", "colour")  # a leading minus is a sign


def close_match(typed: object, known: Iterable[str], cutoff: float = 0.75) -> str | None:
    """The name among `known` that `typed` looks like a slip for, if there is one."""
    names = {plain(each): each for each in known}
    close = get_close_matches(plain(str(typed)[:60]), names, n=1, cutoff=cutoff)
    return names[close[0]] if close else None


def advice(typed: object, known: Iterable[str]) -> str:
    """What to type instead: a close match, or else the valid values."""
    names = list(known)
    if close := close_match(typed, names):
        return f"Did you mean {close!r}?"
    if len(names) > MOST_CHOICES:
        return f"There are {len(names):,} choices, such as: {', '.join(names[:8])}."
    return f"The choices are: {', '.join(names)}." if names else ""


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """A sentence for a name that is not among `known`, with what to type instead."""
    return f"There is no {what} {str(name)[:60]!r}. {advice(name, known)}".strip()


def look_up(what: str, name: object, known: Mapping[str, T]) -> T:
    """The entry of `known` that a person meant by `name`."""
    if isinstance(name, str) and name in known:
        return known[name]
    wanted = plain(name)
    for each, value in known.items():
        if plain(each) == wanted:
            return value
    raise BadValue(unknown(what, name, known))

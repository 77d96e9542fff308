"""Events: what happened, to whom and under which rule. Words, pictures and statistics all read them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any, Final, Literal, Self

from cardlab.basics.errors import BadKey, unknown

ALL_UP: Final = "all"
Viewer = int | Literal["all"] | None
"""A seat; `ALL_UP`, who sees every card; or None, an onlooker who sees only what is public."""


def sees(viewer: Viewer, seat: int) -> bool:
    """Whether a viewer may see what only this seat knows."""
    return viewer in (ALL_UP, seat)


def word(member: IntEnum) -> str:
    """The name that users know: `Rule.FOLLOW_COLOUR` is "follow-colour"."""
    return member.name.lower().replace("_", "-")


@dataclass(frozen=True)
class Carries:
    """A kind of event: the names of its numbers, in the order `emit` takes them, who sees them, and its sentence.

    The sentence is a template for `str.format`, or a function. Either gets by name the event's fields, `rule` and
    `seat`, `who` (that seat's name), all the `names`, and the game's `options`. A secret is None to the other seats.
    """

    fields: tuple[str, ...] = ()
    secret: tuple[str, ...] = ()  # fields that only the event's seat sees
    unseen: bool = False  # others do not learn of the event at all
    sentence: str | Callable[..., str] | None = None  # in the past tense, which suits "You" too


class EventKinds(IntEnum):
    """Each member is `NAME = Carries(...)`. They are numbered in order from 0, so a new one goes last."""

    carries: Carries

    def __new__(cls, carries: Carries) -> Self:
        member = int.__new__(cls, number := len(cls.__members__))
        member._value_, member.carries = number, carries
        return member

    @classmethod
    def as_mapping(cls) -> dict[Self, Carries]:
        """These kinds as a definition's `events`."""
        return {kind: kind.carries for kind in cls}


@dataclass(frozen=True)
class Event:
    """One thing that happened. `event["card"]` is a detail, and `str(event)` a sentence."""

    kind: str
    rule: str
    seat: int | None
    details: Mapping[str, Any]
    _sentence: str = field(default="", compare=False, repr=False)

    def __getitem__(self, detail: str) -> Any:
        if detail not in self.details:
            raise BadKey(unknown(f"{self.kind!r} detail", detail, self.details))
        return self.details[detail]

    def __str__(self) -> str:
        return self._sentence


def with_sentence(event: Event, sentence: str) -> Event:
    """The same event, told in other words."""
    return replace(event, _sentence=sentence)


@dataclass(frozen=True)
class Step:
    """A move or a mistake in a table's history, with every event that it caused."""

    seat: int
    move: str
    events: tuple[Event, ...]

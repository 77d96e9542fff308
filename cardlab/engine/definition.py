"""The game contract, second half: `Definition`, which puts a game into words."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, ClassVar, Final

from cardlab.basics.validation import Model
from cardlab.engine.core import COUNT, LAST, MOST, TALLIES, TOTAL, Features
from cardlab.engine.events import Carries, Event, Viewer, word
from cardlab.engine.options import Options
from cardlab.engine.rules import Rules

if TYPE_CHECKING:
    from cardlab.drawing.picture import Picture
    from cardlab.lab.analysis import Analysis
    from cardlab.teaching.extension import Teaching

PRINTED: Final = "printed"
RULING: Final = "ruling"
STAND_IN: Final = "stand-in"
HOUSE: Final = "house rule"

View = dict[str, Any]


@dataclass(frozen=True)
class Column:
    """One of a game's own columns in `run.games`: a tally of a kind of event, or a side's score."""

    meaning: str
    field: str
    index: int
    labels: tuple[str, ...] = ()  # names for the values 0, 1, ...: the column is then no number
    only_if: int | None = None  # the tally that must not be 0 for the column to have a value
    share: bool = False  # it is 0 or 1, so its mean is a share of games

    @classmethod
    def count(cls, kind: int, meaning: str) -> Column:
        """How many such events there were."""
        return cls(meaning, "tally", kind * TALLIES + COUNT)

    @classmethod
    def total(cls, kind: int, meaning: str, share: bool = False) -> Column:
        """The sum of the events' first numbers."""
        return cls(meaning, "tally", kind * TALLIES + TOTAL, share=share)

    @classmethod
    def most(cls, kind: int, meaning: str) -> Column:
        """The greatest of the events' first numbers."""
        return cls(meaning, "tally", kind * TALLIES + MOST)

    @classmethod
    def last(cls, kind: int, meaning: str, labels: Iterable[str] = ()) -> Column:
        """The first number of the last such event; null if there was none."""
        return cls(meaning, "tally", kind * TALLIES + LAST, tuple(labels), kind * TALLIES + COUNT)

    @classmethod
    def score(cls, seat: int, meaning: str) -> Column:
        """A seat's final score."""
        return cls(meaning, "scores", seat)


class Extension:
    """A part that a game may do without. It goes under its class's name, in lower case."""


def _import_on_use(owner: type, attribute: str, source: str) -> None:
    """Give a class an attribute from a "module:name". Playing then imports no drawing, teaching or Polars."""
    later = cached_property(lambda definition: resolve_name(source))
    later.__set_name__(owner, attribute)
    setattr(owner, attribute, later)


class Definition(ABC):
    """A game under one set of options: its words, and the way between them and the state."""

    name: ClassVar[str]  # as typed: "hand-and-foot"
    title: ClassVar[str]
    rules: ClassVar[Rules]
    Rule: ClassVar[type[IntEnum]]  # the rules' names, from 1; a member NONE may stand for 0
    events: ClassVar[Mapping[Any, Carries]]  # by the members of an IntEnum
    Options: ClassVar[type[Options]] = Options
    Position: ClassVar[type[Model] | None] = None
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    mistakes: ClassVar[Sequence[str]] = ()  # the kinds of `table.mistake`
    Feature: ClassVar[type[Features]] = Features  # of a move, for `Rules.features` to note
    expert: ClassVar[Path | None] = None  # the file of the trained bot that "expert" names
    search_as_expert: ClassVar[bool] = False  # whether search and the coach imagine experts, and not greedy bots
    example_rules: ClassVar[str] = ""  # the "module:name" of house rules that come with the game
    house_rules: ClassVar[Mapping[int, Any]] = {}  # of a variant, by their numbers among the rules
    gives_points: ClassVar[bool] = False  # whether any of them does
    round_end_hooks: ClassVar[Sequence[Any]] = ()  # theirs, for whoever scores a round that no table played
    search_budget: ClassVar[int] = 400  # playouts for a decision
    seconds_per_turn: ClassVar[float] = 10  # a guess at the pace of people
    picture: Picture | None = None
    teaching: Teaching | None = None
    analysis: Analysis | None = None

    if TYPE_CHECKING:

        @property
        def aim(self) -> str:
            """Two sentences for someone who has never seen the game: a text, or a property if options change them."""

    def __init_subclass__(cls, package: str | None = None) -> None:
        """A built-in game names its package, which has its expert and its other parts under the usual names."""
        super().__init_subclass__()
        if package:
            cls.expert = Path(import_module(package).__path__[0], "expert.json")
            _import_on_use(cls, "picture", f"{package}.picture:PICTURE")
            _import_on_use(cls, "teaching", f"{package}.teaching:TEACHING")
            _import_on_use(cls, "analysis", f"{package}.questions:ANALYSIS")

    def __init__(self, options: Any) -> None:
        self.options = options

    # What the game is

    @property
    def players(self) -> int:
        """The number of seats: the option of that name, or else two."""
        return int(getattr(self.options, "players", 2))

    @property
    def sides(self) -> list[int]:
        """Each seat's side, from 0. Partners share one."""
        return list(range(self.players))

    @property
    @abstractmethod
    def moves(self) -> Mapping[int, str]:
        """Every move that the game has, by number."""

    @property
    def labels(self) -> Mapping[str, Mapping[int, Any]]:
        """For an event's field that holds a code, what each code means."""
        return {}

    @property
    def columns(self) -> Mapping[str, Column]:
        """The game's own columns in `run.games`, by name."""
        return {}

    @property
    def cards(self) -> Mapping[int, str]:
        """The cards that the deal can `plant`, by number."""
        return {}

    @property
    def deck(self) -> list[dict[str, Any]]:
        """The deck in use, as the rows of its CSV file."""
        return []

    @property
    def no_bots(self) -> str | None:
        """Why only people can play, if that is so."""
        return None

    # Between words and state

    def set_up(self, state: Any) -> None:
        """Write the deck, and whatever else the options fix, into the state. `state.options` is filled already."""
        return

    def place(self, state: Any, position: Any) -> None:
        """Lay out a `Position` in round 1, or raise `BadValue`. The rules will trust the result."""
        raise NotImplementedError

    def snapshot(self, state: Any) -> dict[str, Any]:
        """The position keys, hidden cards included."""
        return self.view(state, "all")

    @abstractmethod
    def view(self, state: Any, viewer: Viewer) -> View:
        """What a viewer knows, as plain data. The table adds the turn, round, scores and result."""

    def census(self, state: Any) -> Counter[Any]:
        """Every card, wherever it lies. The conformance check holds this constant."""
        return Counter()

    # Words

    @abstractmethod
    def rulebook(self) -> Mapping[Any, tuple[str, str]]:
        """For each `Rule`: PRINTED, RULING or STAND_IN, and its text under these options."""

    def refusal(self, view: View, move: str, rule: Any) -> str:
        """Why the seat with this view may not make a move, in a sentence that a child can follow."""
        return self.rulebook()[rule][1]

    @cached_property
    def _sentences(self) -> dict[str, str | Callable[..., str] | None]:
        return {word(kind): carries.sentence for kind, carries in self.events.items()}

    def narrate(self, event: Event, names: Sequence[str]) -> str:
        """An event in its kind's sentence, or else as a list of its details. Those unseen by the reader are None."""
        who = "The table" if event.seat is None else names[event.seat]
        sentence = self._sentences[event.kind]
        if sentence is None:
            details = [str(value) for value in event.details.values() if value is not None]
            return f"{' '.join([who, event.kind, *details])}."
        facts: dict[str, Any] = {
            "who": who,
            "names": names,
            "options": self.options,
            "seat": event.seat,
            "rule": event.rule,
        }
        facts |= event.details
        return sentence.format(**facts) if isinstance(sentence, str) else sentence(**facts)

    def retell(self, earlier: Sequence[Event], later: Sequence[Event]) -> Sequence[Event] | None:
        """The events of two steps if a viewer should see them as one, or else None."""
        return None if later else earlier

    def penalty(self, move: str, in_turn: bool, events: Sequence[Event] | None, picked: Sequence[str]) -> str | None:
        """The kind of mistake that a click was at a strict table. `events` is None if it was refused."""
        return None

"""A game's `Definition` with house rules added: their sentences, moves, memory and columns."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from enum import IntEnum
from functools import lru_cache
from typing import Annotated, Any, ClassVar

from pydantic import Field, create_model

from cardlab.basics.english import SEAT_SETS, winners_named
from cardlab.basics.errors import BadValue, look_up, plain
from cardlab.basics.validation import whole
from cardlab.engine import verbs
from cardlab.engine.core import TALLIES, finish
from cardlab.engine.definition import HOUSE, Column, Definition, View
from cardlab.engine.events import Carries, Event, Viewer, word
from cardlab.engine.hooks import Did, Hooked, change_movers, own_move, round_end_hooks, row_of, with_hooks
from cardlab.engine.house_rules import HouseRule, check_fit, hooks_of, is_counted, moves_of, sentence_of, uses
from cardlab.engine.rules import completed

ENDING = "ending"  # the column that says how a game ended
EVENTS = {
    Did.HOUSE_RULE: Carries(),
    Did.HOUSE_MEMORY: Carries(("remembered",)),
    Did.HOUSE_POINTS: Carries(("points", "total")),
    Did.HOUSE_QUESTION: Carries(),
    Did.HOUSE_MOVE: Carries(("own_move",)),
    Did.HOUSE_ENDING: Carries(("winners",)),
}
_Number = Annotated[int, Field(ge=-verbs.LARGEST, le=verbs.LARGEST)]


@contextmanager
def _own_mover(state: Any) -> Iterator[None]:
    """What a game shows depends on whose turn it is, and not on whom a house rule is asking."""
    core = state.core
    change_movers(core)
    asking, core.asking = core.asking, 0
    try:
        yield
    finally:
        core.asking = asking
        change_movers(core)


class VariantDefinition(Definition):
    """It comes before the game's own class, which does the rest."""

    numbers: ClassVar[Mapping[str, int]]  # of the house rules, by the names that users know
    ending: ClassVar[Column | None]  # if any can end the game

    def house_rule(self, name: str) -> type[HouseRule]:
        return self.house_rules[self.numbers[name]]  # type: ignore[no-any-return]

    def own_moves(self, seats: Sequence[object]) -> dict[int, str]:
        """The house rules' moves by number, where the seats are called so."""
        named = self.house_rules.items()
        return {own_move(at, choice): name for at, each in named for choice, name in enumerate(moves_of(each, seats))}

    def own_move_in_words(self, move: str, names: Sequence[str]) -> str | None:
        """A house rule's move, with the players' names for the seats. None for a move of the game's."""
        spoken = zip(self.own_moves(range(self.players)).values(), self.own_moves(names).values(), strict=True)
        return dict(spoken).get(move)

    @property
    def moves(self) -> Mapping[int, str]:
        moves = dict(super().moves)  # type: ignore[safe-super]
        for number, name in self.own_moves(range(self.players)).items():
            if plain(name) in map(plain, moves.values()):
                raise BadValue(f"There is already a move {name!r}. Give the house rule's move another name.")
            moves[number] = name
        return moves

    @property
    def labels(self) -> Mapping[str, Mapping[int, Any]]:
        return {"winners": SEAT_SETS, **super().labels, "own_move": self.own_moves(range(self.players))}

    @property
    def columns(self) -> Mapping[str, Column]:
        columns = {**super().columns, **({ENDING: self.ending} if self.ending else {})}
        if self.gives_points:
            columns["house_points"] = Column.total(Did.HOUSE_POINTS, "Points from house rules")
        for name, number in self.numbers.items():
            if is_counted(self.house_rules[number]):
                meaning = f"Times that “{name.replace('-', ' ')}” fired"
                columns[f"{name.replace('-', '_')}_fired"] = Column(meaning, "fired", row_of(number))
        return columns

    # Between words and state

    def _own_keys(self, state: Any) -> dict[str, Any]:
        core, keys = state.core, dict[str, Any]()
        for name, number in self.numbers.items():
            if self.house_rules[number].remembers:
                keys.setdefault("remembered", {})[name] = core.memory[row_of(number)].tolist()[: self.players]
            if core.asking == number:
                keys["asked"] = [name, core.to_move]
        return keys

    def view(self, state: Any, viewer: Viewer) -> View:
        own = self._own_keys(state)
        with _own_mover(state):
            view = super().view(state, viewer) | own  # type: ignore[safe-super]
        if self.gives_points and not self.rules.settle_round:  # a game that counts its rounds shows its own scores
            view["house_points"] = state.core.scores[: self.players].tolist()
        return view

    def snapshot(self, state: Any) -> dict[str, Any]:
        own = self._own_keys(state)
        with _own_mover(state):
            keys = super().snapshot(state) | own
        scores = state.core.scores[: self.players].tolist()
        return keys | {"house_points": scores} if any(scores) and "scores" not in keys else keys

    def place(self, state: Any, position: Any) -> None:
        super().place(state, position)
        core = state.core

        def having(part: str) -> dict[str, int]:
            return {name: number for name, number in self.numbers.items() if getattr(self.house_rule(name), part)}

        if {len(each) for each in (position.house_points, *position.remembered.values())} - {0, self.players}:
            raise BadValue(f"house_points and remembered need a number for each of the {self.players} seats.")
        core.scores[: len(position.house_points)] = position.house_points
        for name, numbers in position.remembered.items():
            core.memory[row_of(look_up("rule that remembers", name, having("remembers"))), : len(numbers)] = numbers
        if position.asked:
            name, seat = position.asked
            core.asking = look_up("rule with moves", name, having("moves"))
            core.waiting = whole("The seat that is asked", seat, 0, self.players - 1)
            change_movers(core)

    # Words

    def rulebook(self) -> Mapping[Any, tuple[str, str]]:
        added = {self.Rule(number): (HOUSE, sentence_of(each)) for number, each in self.house_rules.items()}
        return {**super().rulebook(), **added}  # type: ignore[safe-super]

    def refusal(self, view: View, move: str, rule: Any) -> str:
        if rule in self.house_rules:
            return sentence_of(self.house_rules[rule])
        return super().refusal(view, move, super().Rule(rule))

    def narrate(self, event: Event, names: Sequence[str]) -> str:
        who = "" if event.seat is None else names[event.seat]
        match event.kind:
            case "house-rule":
                return f"House rule: {sentence_of(self.house_rule(event.rule))}"
            case "house-memory":
                return f"{self.house_rule(event.rule).remembers}: {event['remembered']:,} for {who}."
            case "house-points":
                return f"{who} scored {event['points']:+,}, for a total of {event['total']:,}."
            case "house-question":
                return f"{who} had a choice to make."
            case "house-move":
                return f"{who} chose “{self.own_move_in_words(event['own_move'], names)}”."
            case "house-ending":
                return winners_named(event["winners"], names)
        return super().narrate(event, names)


def fired_columns(definition: Definition) -> dict[str, Column]:
    """The columns that count how often each house rule forbade, allowed or acted."""
    return {name: column for name, column in definition.columns.items() if column.field == "fired"}


def _rule_names(base: type[Definition], numbered: Mapping[int, type[HouseRule]]) -> Any:
    members = {name: int(member) for name, member in base.Rule.__members__.items()}
    for number, house_rule in numbered.items():
        name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", house_rule.__name__).strip("_").upper()
        members[f"HOUSE_{number}_{name}" if name in members else name] = number
    return IntEnum("Rule", members)


def _ending(base: type[Definition], more: Sequence[str]) -> Column:
    """The game's own column of endings, if it has one, with these added."""
    own = base(base.Options()).columns.get(ENDING) if more else None
    column = own if own and own.labels else Column.last(Did.HOUSE_ENDING, "How the game ended")
    return replace(column, labels=(*column.labels, *more))


@lru_cache(128)
def with_house_rules(base: type[Definition], added: tuple[Any, ...]) -> type[Definition]:
    if not added:
        return base
    numbered = dict(enumerate(added, max(base.Rule) + 1))
    names, hooked = _rule_names(base, numbered), []
    numbers = {word(names(number)): number for number in numbered}
    winning = [name for name, number in numbers.items() if uses(numbered[number], verbs.win, finish)]
    ending = _ending(base, winning)
    for name, number in numbers.items():
        check_fit(each := numbered[number], base)
        place = ending.index // TALLIES, ending.labels.index(name) if name in winning else 0
        keeps_score = hasattr(each, "after") and uses(each, verbs.remember, verbs.add_points, verbs.win)
        hooked.append(Hooked(number, hooks_of(each), len(moves_of(each, [])), is_counted(each), keeps_score, place))
    position = base.Position and create_model(
        base.Position.__name__,
        __base__=base.Position,
        remembered=(dict[str, list[_Number]], {}),
        house_points=(list[_Number], []),  # in a game that has no scores of its own
        asked=(tuple[str, int] | None, None),
    )
    parts = {
        "Rule": names,
        "Position": position,
        "rules": with_hooks(base.rules, hooked),
        "events": {**base.events, **EVENTS},
        "house_rules": numbered,
        "numbers": numbers,
        "ending": ending if winning else None,
        "round_end_hooks": round_end_hooks(completed(base.rules), hooked),
        "gives_points": any(uses(each, verbs.add_points) for each in added),
    }
    return type(base.__name__, (VariantDefinition, base), parts)

"""Which card wins games? An experiment: the same deals, with and without the card planted."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import polars as pl

from cardlab.basics.english import amount, listed, points
from cardlab.basics.errors import BadValue, look_up
from cardlab.basics.intervals import FEWEST, Difference, apart, contrast
from cardlab.basics.notices import progress
from cardlab.basics.validation import as_list, whole
from cardlab.bots.batches import Plan, Setup, affordable, effort, setup_of
from cardlab.bots.players import Bots
from cardlab.bots.training import win_shares
from cardlab.drawing.plot import Plot
from cardlab.engine.core import NOTHING
from cardlab.engine.game import Game
from cardlab.engine.options import MAX_GAMES
from cardlab.engine.state import Array
from cardlab.engine.table import seat_in
from cardlab.lab.analysis import analysis_of
from cardlab.lab.answer import TOO_FEW, VERDICT, Answer, Claim, Result, Words
from cardlab.lab.wording import at_most, how_many, who

WORK = 60_000_000  # in compiled moves, when the number of games is left open
VAGUE = 0.1  # in win share: a bound this wide says nothing of use
SHOWN = 10  # cards at each end of the chart
_SCHEMA = {"card": pl.String, **dict.fromkeys(("difference", "low", "high"), pl.Float64), "finding": pl.Boolean}


def _ranked(values: dict[str, Difference]) -> dict[str, Difference]:
    return dict(sorted(values.items(), key=lambda item: -item[1].value))


def _rows(values: dict[str, Difference]) -> pl.DataFrame:
    rows = [{"card": card, **its.columns("difference"), "finding": its.finding} for card, its in values.items()]
    return pl.DataFrame(rows, _SCHEMA)


def _gain(value: Difference) -> str:
    """Such as "8 more games in 100"."""
    return how_many(abs(value.value)).replace(" game", f" {'more' if value.value > 0 else 'fewer'} game")


@dataclass(frozen=True)
class CardValues(Result):
    values: dict[str, Difference]  # the best card first
    kinds: dict[str, Difference]  # the same, with cards that are alike pooled
    members: dict[str, list[str]]  # the cards of each kind
    holder: str
    games: int
    bots: str

    @classmethod
    def measure(
        cls, setup: Setup, cards: Sequence[int], seats: Sequence[int], each: int, workers: int | None,
        kind_of: Callable[[str], str],
    ) -> Self:  # fmt: skip
        """Each seat has `each` deals of its own, so every deal is one observation."""
        definition, values = setup.game.definition, {}
        members: dict[str, list[str]] = {}
        totals: dict[str, Array] = {}

        def won(card: int) -> Array:
            parts = []
            for turn, seat in enumerate(seats):
                planted, deals = replace(setup, planted=(card, seat), scripts={}), range(turn * each, (turn + 1) * each)
                parts.append(win_shares(Plan(planted, deals, workers), definition.sides[seat]))
            return np.concatenate(parts)

        with progress(len(cards), f"{setup.game.title} cards", " cards") as advance:
            usual = won(NOTHING)
            for card in cards:
                name, gain = definition.cards[card], won(card) - usual
                values[name] = contrast(gain, share=True, comparisons=len(cards))
                members.setdefault(kind := kind_of(name), []).append(name)
                totals[kind] = totals.get(kind, 0) + gain
                advance(1)
        kinds = {
            kind: contrast(its / len(members[kind]), share=True, comparisons=len(totals))
            for kind, its in totals.items()
        }
        holder = "one player" if len(seats) > 1 else who(f"seat {seats[0]}")
        return cls(_ranked(values), _ranked(kinds), members, holder, len(usual), setup.bots_named)

    def frame(self) -> pl.DataFrame:
        return _rows(self.values)

    def describe(self) -> Words:
        headline, verdict = self._verdict()
        basis = f"{amount(self.games, 'game')} between {self.bots}"
        return Words(headline, f"Each card replaced a random starting card of {self.holder}, in {basis}. {verdict}")

    def _verdict(self) -> Words:
        values = self.kinds
        if self.games < FEWEST:
            return TOO_FEW
        if not (found := [card for card in values if values[card].finding]):
            bound = max(each.bound for each in values.values())
            headline = f"No starting card was found to matter by more than {at_most(bound)}"
            return Words(
                "Too few games for each card to tell which matter" if self._is_vague else headline,
                f"No card was found to change their share of wins: any effect is at most {points(bound)}.",
            )
        ends = {}
        if values[found[0]].value > 0:
            ends[found[0]] = "best"
        if values[found[-1]].value < 0:
            ends[found[-1]] = "worst"
        tried = amount(len(values), "card" if len(values) == len(self.values) else "kind")
        said = [f"Of {tried} tried, {len(found)} changed their share of wins by more than chance explains."]
        for card, word in ends.items():
            alike = [each for each in found if each != card and not apart(values[card], values[each]).finding][:3]
            beside = f", though {listed(alike)} did about as {'well' if word == 'best' else 'badly'}" if alike else ""
            said.append(f"The {word} of those was {card}, at {values[card]}{beside}.")
        first = next(iter(ends))
        return Words(f"Starting with {first} wins {_gain(values[first])}", " ".join(said))

    @property
    def _is_vague(self) -> bool:
        return self.marked is None and max(each.bound for each in self.kinds.values()) > VAGUE

    @property
    def marked(self) -> str | None:
        """The kind of card that the headline is about."""
        found = [kind for kind, its in self.kinds.items() if its.finding]
        return None if not found else found[0] if self.kinds[found[0]].value > 0 else found[-1]

    def meaning(self) -> str:
        said = "We played the same deals again, with one of a player's starting cards swapped for the card shown."
        if (best := self.marked) is None:
            return said
        others = {kind: its for kind, its in self.kinds.items() if kind != best and its.finding}
        if alike := [kind for kind, its in others.items() if not apart(self.kinds[best], its).finding][:3]:
            said += f" The effect is about the same with {listed(alike, 'or')}."
        if others and others[worst := list(others)[-1]].value < 0:
            said += f" At the other end, {worst} wins {_gain(others[worst])}."
        return said

    def claims(self) -> dict[str, Claim]:
        ranked = sorted(self.kinds.items(), key=lambda item: (not item[1].finding, -abs(item[1].value)))
        return {f"the worth of being dealt {card}": Claim(value, 0) for card, value in ranked}

    def plot(self, headline: str) -> Plot:
        pooled = "Cards that are alike are pooled. " * (len(self.kinds) < len(self.values))
        data, note = _rows(self.kinds).with_columns(VERDICT), f"{pooled}Lines show 95% intervals."
        if data.height > 2 * SHOWN + 4:
            note = f"The best and worst {SHOWN} of {data.height} cards. {note}"
            data = pl.concat([data.head(SHOWN), data.tail(SHOWN)])
        return Plot(
            "dots", headline, "card", "difference",
            y_title="Change in the share of games won",
            series="verdict",
            percent=True,
            reference=(0, "a random card"),
            subtitle=note,
            data=data,
            callout=(self.marked, _gain(self.kinds[self.marked])) if self.marked else None,
        )  # fmt: skip


def card_values(
    game: Game | str,
    *,
    cards: str | Sequence[str] | None = None,
    seat: int | None = None,
    games: int | None = None,
    bots: Bots = "greedy",
    seed: int = 0,
    workers: int | None = None,
) -> Answer:
    """The change in a seat's win share when a card replaces a random one of its starting cards.

    It tries every card unless given `cards`, and each seat in turn unless given one. Each card gets
    `games` games, or by default as many as take a few seconds in all. The frame has every card. Unless `cards`
    names them, the sentence and the chart pool those that are alike.
    """
    return values_under(setup_of(game, bots, seed), cards=cards, seat=seat, games=games, workers=workers)


def values_under(
    setup: Setup,
    *,
    cards: str | Sequence[str] | None = None,
    seat: int | None = None,
    games: int | None = None,
    workers: int | None = None,
) -> Answer:
    game = setup.game
    known = {name: number for number, name in game.definition.cards.items()}
    if not known:
        return Answer(pl.DataFrame(schema=_SCHEMA), f"{game.title} has no starting cards to experiment with.")
    asked = list(known) if cards is None else as_list(cards)
    chosen = list(dict.fromkeys(look_up("card", str(name), known) for name in ([cards] if asked is None else asked)))
    if not chosen:
        raise BadValue(f"Name at least one card, such as {next(iter(known))!r}.")
    seats = range(game.players) if seat is None else [seat_in(game, seat)]
    if games is None:
        games = affordable(WORK / (len(chosen) + 1), effort(setup), 100_000)
    each = math.ceil(whole("games", games, 1, MAX_GAMES) / len(seats))
    kind_of = analysis_of(game).card_kind if cards is None else str
    return CardValues.measure(setup, chosen, seats, each, workers, kind_of).answer()

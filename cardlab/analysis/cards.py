"""Which card wins games? An experiment: the same deals, with and without the card planted."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import polars as pl

from cardlab.analysis.answer import TOO_FEW, VERDICT, Answer, Claim, Result, Words
from cardlab.analysis.measures import wins
from cardlab.analysis.simulation import run_of
from cardlab.basics.english import amount
from cardlab.basics.errors import BadValue, look_up
from cardlab.basics.figures import points
from cardlab.basics.intervals import FEWEST, Difference, contrast
from cardlab.basics.models import as_list, whole
from cardlab.basics.notices import progress
from cardlab.bots.batches import Plan, Setup, setup_of
from cardlab.bots.effort import affordable, effort
from cardlab.bots.players import Bot
from cardlab.drawing.plot import Plot
from cardlab.engine.core import NOTHING
from cardlab.engine.game import Game, definition_of
from cardlab.engine.options import MAX_GAMES
from cardlab.engine.state import Array
from cardlab.engine.table import seat_in

WORK = 60_000_000  # in compiled moves, when the number of games is left open
SHOWN = 10  # cards at each end of the chart
_SCHEMA = {"card": pl.String, **dict.fromkeys(("difference", "low", "high"), pl.Float64), "finding": pl.Boolean}


@dataclass(frozen=True)
class CardValues(Result):
    values: dict[str, Difference]  # the best card first
    holder: str
    games: int
    bots: str

    @classmethod
    def measure(cls, setup: Setup, cards: Sequence[int], seats: Sequence[int], each: int, workers: int | None) -> Self:
        """Each seat has `each` deals of its own, so every deal is one observation."""
        definition, values = definition_of(setup.game), {}

        def won(card: int) -> Array:
            parts = []
            for turn, seat in enumerate(seats):
                planted, deals = replace(setup, planted=(card, seat), scripts={}), range(turn * each, (turn + 1) * each)
                parts.append(wins(run_of(Plan(planted, deals, workers)))[definition.sides[seat]])
            return np.concatenate(parts)

        with progress(len(cards), f"{setup.game.title} cards", " cards") as advance:
            usual = won(NOTHING)
            for card in cards:
                values[definition.cards[card]] = contrast(won(card) - usual, share=True, among=len(cards))
                advance(1)
        ranked = dict(sorted(values.items(), key=lambda item: -item[1].value))
        return cls(ranked, "one seat" if len(seats) > 1 else f"seat {seats[0]}", len(usual), setup.bots_named)

    def frame(self) -> pl.DataFrame:
        rows = [
            {"card": card, **its.columns("difference"), "finding": its.finding} for card, its in self.values.items()
        ]
        return pl.DataFrame(rows, _SCHEMA)

    def describe(self) -> Words:
        headline, verdict = self._verdict()
        basis = f"{amount(self.games, 'game')} between {self.bots}"
        return Words(headline, f"Each card replaced a random starting card of {self.holder}, in {basis}. {verdict}")

    def _verdict(self) -> Words:
        values = self.values
        if self.games < FEWEST:
            return TOO_FEW
        if not (found := [card for card in values if values[card].finding]):
            most = points(max(each.bound for each in values.values()))
            return Words(
                "No card was found to matter",
                f"No card was found to change its win share: any effect is at most {most}.",
            )
        ends = {}
        if values[found[0]].value > 0:
            ends[found[0]] = "best"
        if values[found[-1]].value < 0:
            ends[found[-1]] = "worst"
        said = [
            f"Of {amount(len(values), 'card')} tried, {len(found)} changed its win share by more than chance explains."
        ]
        said += [f"The {word} of those was {card}, at {values[card]}." for card, word in ends.items()]
        first = next(iter(ends))
        moved = points(values[first].value, signed=True)
        return Words(f"Being dealt {first} changes a win share by {moved}", " ".join(said))

    def claims(self) -> dict[str, Claim]:
        ranked = sorted(self.values.items(), key=lambda item: (not item[1].finding, -abs(item[1].value)))
        return {f"the worth of being dealt {card}": Claim(value, 0) for card, value in ranked}

    def plot(self, headline: str) -> Plot:
        data, note = self.frame().with_columns(VERDICT), "Lines show 95% intervals."
        if data.height > 2 * SHOWN + 4:
            note = f"The best and worst {SHOWN} of {data.height} cards. {note}"
            data = pl.concat([data.head(SHOWN), data.tail(SHOWN)])
        return Plot(
            "dots", headline, "card", "difference",
            y_title="Change in win share (percentage points)",
            series="verdict",
            percent=True,
            reference=(0, "a random card"),
            subtitle=note,
            data=data,
        )  # fmt: skip


def card_values(
    game: Game | str,
    *,
    cards: str | Sequence[str] | None = None,
    seat: int | None = None,
    games: int | None = None,
    bots: Bot | Sequence[Bot] = "greedy",
    seed: int = 0,
    workers: int | None = None,
) -> Answer:
    """The change in a seat's win share when a card replaces a random one of its starting cards.

    It tries every card unless given `cards`, and each seat in turn unless given one. Each card gets
    `games` games, or by default as many as take a few seconds in all.
    """
    setup = setup_of(game, bots, seed)
    game = setup.game
    known = {name: number for number, name in definition_of(game).cards.items()}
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
    return CardValues.measure(setup, chosen, seats, each, workers).answer()

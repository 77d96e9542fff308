"""Who was winning? A seat's chance through a game, judged from what that seat knew."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from cardlab.basics.english import amount, winners_named
from cardlab.basics.errors import BadValue
from cardlab.basics.validation import whole
from cardlab.bots.advice import Chance, chances, stops_in, usual_worlds
from cardlab.bots.players import per_seat, player
from cardlab.drawing.plot import Plot
from cardlab.engine.options import seed_of
from cardlab.engine.table import Table, seat_in
from cardlab.lab.answer import Answer, Result, Words


@dataclass(frozen=True)
class WinChances(Result):
    table: Table
    chances: list[Chance]
    worlds: int
    names: list[str]

    @property
    def _seats(self) -> list[int]:
        return list(dict.fromkeys(each.seat for each in self.chances))

    def frame(self) -> pl.DataFrame:
        return pl.DataFrame({"step": at.step, "seat": at.seat, **at.chance.columns("chance")} for at in self.chances)

    @property
    def _hero(self) -> int | None:
        return next((seat for seat in self._seats if seat in self.table.winners), None)

    @property
    def _live(self) -> list[Chance]:
        """The chances of the winner, or else of the first seat, while the game was open."""
        steps, seat = len(self.table.taken), self._seats[0] if self._hero is None else self._hero
        over = self.table.is_over and steps
        return [each for each in self.chances if each.seat == seat and not (over and each.step >= steps)]

    @property
    def turning_point(self) -> tuple[Chance, str]:
        """The chance that the headline is about, and what marks it out."""
        ranked = sorted(self._live, key=lambda each: each.chance.value)
        if not self.table.is_over:
            return self._live[-1], "latest"
        return (ranked[-1], "highest") if self._hero is None else (ranked[0], "lowest")

    def describe(self) -> Words:
        table, hero, live, (at, word) = self.table, self._hero, self._live, self.turning_point
        who = self.names[at.seat]
        unfinished = {None: "The game goes on.", "capped": "The limit stopped the game."}
        ending = unfinished.get(table.outcome) or winners_named(table.winners, self.names)
        sentence = (
            f"{ending} Of {amount(len(live), 'position')} looked at, the {word} chance for {who} was "
            f"{at.chance}, at step {at.step:,}. A chance is judged from "
            f"what that seat knew, by bots playing on in {self.worlds:,} re-deals of the unseen cards"
            + (", so the seats' chances need not add up." if len(self._seats) > 1 else ".")
        )
        if hero is None:
            return Words(f"{who}: {word} chance {at.chance.brief}, at step {at.step:,}", sentence)
        return Words(f"{who} won, from a chance as low as {at.chance.brief}", sentence)

    def plot(self, headline: str) -> Plot:
        several, (at, word) = len(self._seats) > 1, self.turning_point
        return Plot(
            "lines", headline, "step", "chance", "Step of the replay", "Chance of winning",
            series="who" if several else None,
            percent=True,
            subtitle=f"From {'each' if several else 'that'} player's own view, with 95% intervals.",
            data=self.frame().with_columns(who=pl.Series([self.names[each.seat] for each in self.chances])),
            callout=None if several else (at.step, f"{word}: step {at.step:,}"),
            span=(-0.02, 1.02),
        )  # fmt: skip


def win_chances(
    table: Table,
    *,
    seat: int | None = None,
    points: int = 30,
    worlds: int | None = None,
    seed: int = 0,
    names: Sequence[str] | None = None,
) -> Answer:
    """Each seat's chance of winning through a game, or one `seat`'s, judged from what that seat knew.

    At up to `points` evenly spaced steps, the game is played out in `worlds` re-deals of the unseen
    cards: by default, as many as take about a second.
    """
    if not isinstance(table, Table):
        raise BadValue(f"Expected a table, such as run.replay(0), not {table!r:.60}.")
    game, key = table.game, seed_of(seed)
    player(game, "greedy")  # refuses a game that bots cannot play
    seats = list(range(game.players)) if seat is None else [seat_in(game, seat)]
    called = game.seat_names if names is None else [str(name) for name in per_seat(game, names, "name")]
    stops = stops_in(table, whole("points", points, 2, 10_000))
    worlds = usual_worlds(table, len(stops) * len(seats)) if worlds is None else whole("worlds", worlds, 2, 1_000_000)
    return WinChances(table, chances(table, seats, stops, worlds, key), worlds, called).answer()

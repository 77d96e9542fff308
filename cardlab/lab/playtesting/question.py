"""Do people's games look like the bots', what is their pace, and how many more games would settle it?"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
import polars as pl

from cardlab.basics.english import amount, capital, listed
from cardlab.basics.errors import BadValue
from cardlab.basics.intervals import FEWEST, interval
from cardlab.basics.validation import as_list, whole
from cardlab.bots.players import LEVELS, Bot, Bots, levels_of, player
from cardlab.drawing.plot import Plot
from cardlab.engine.game import Game
from cardlab.engine.options import seed_of
from cardlab.engine.registry import as_game
from cardlab.engine.state import Array
from cardlab.files.playtests import ORDINALS, Columns, Played, Source, read_playtests
from cardlab.lab.answer import Answer, Result, Words
from cardlab.lab.playtesting.likeness import BEYOND_REACH, Games, Likeness
from cardlab.lab.playtesting.pace import Pace
from cardlab.lab.playtesting.samples import (
    COUNTS,
    WINS,
    Level,
    bots_games,
    leave_out_what_never_varies,
    peoples_games,
    plainly,
    typical,
    values_of,
)

MOST_GAMES = 1_000_000
PEOPLE = "your games"
SIMULATED = "All but your games are played by bots."


@dataclass(frozen=True)
class Playtested(Result):
    game: Game
    people: Games
    measures: Mapping[int, str]  # the columns that were compared, with their names
    levels: Sequence[Level]  # those that anything could be compared with
    pace: Pace | None
    unfinished: int

    @classmethod
    def measure(
        cls, played: Sequence[Played], bots: Sequence[Bot], games: int | None, seed: int, workers: int | None
    ) -> Self:
        unfinished, played = sum(not one.finished for one in played), [one for one in played if one.finished]
        tables = defaultdict[Game, list[Played]](list)
        for one in played:
            tables[one.game].append(one)
        game = max(tables, key=lambda each: len(each.teams))
        sides = len(game.teams)
        people = {table.players: peoples_games(its, sides) for table, its in tables.items()}
        runs = {
            player(game, bot).name: {
                table.players: bots_games(table, bot, sides, games, seed, workers) for table in tables
            }
            for bot in bots
        }
        everyones = np.concatenate([matrix for run in runs.values() for matrix, _ in run.values()])
        leave_out_what_never_varies(people, everyones, game)
        levels = []
        for name, run in runs.items():
            theirs = {size: matrix for size, (matrix, _) in run.items()}
            levels.append(
                Level(name, theirs, sum(capped for _, capped in run.values()), Likeness.measure(people, theirs, seed))
            )
        noun = "player" if sides == game.players else "team"
        names = [*COUNTS, *(f"{ORDINALS[side]} {noun} wins" for side in range(sides))]
        measures = {at: name for at, name in enumerate(names) if any(level.likeness.noted[at] for level in levels)}
        usual = next((level for level in levels if level.bot == "greedy"), levels[-1])  # as `length` plays
        compared = [level for level in levels if level.likeness.noted.any()]
        if not compared and not any(one.minutes for one in played):
            raise BadValue("Nothing on the sheet can be compared with the bots' games. Note the turns of each game.")
        return cls(game, people, measures, compared, Pace.measure(played, usual), unfinished)

    @property
    def games(self) -> int:
        return sum(map(len, self.people.values()))

    @property
    def closest(self) -> Level:
        return min(self.levels, key=lambda level: (level.likeness.different, level.likeness.distance))

    @property
    def fitting(self) -> list[Level]:
        return [level for level in self.levels if not level.likeness.different]

    @property
    def telling(self) -> int:
        """The measure in which people are furthest from the closest level."""
        return int(np.abs(self.closest.likeness.gaps).argmax())

    def more_games(self, level: Level) -> int | None:
        """To rule a level out: the closest if its gap is real, and any other if people play as the closest does."""
        if level.likeness.different:
            return 0
        likeness, truth = level.likeness, self.closest
        gaps = likeness.gaps if level is truth else likeness.expected_gaps(self.people, level.games, truth.games)
        return likeness.more_games(self.games, gaps)

    @property
    def to_settle(self) -> int | None:
        """To tell the levels apart, as far as a playtest can; failing that, to rule out the last."""
        if not self.fitting:
            return 0 if self.levels else None
        rivals = [self.more_games(level) for level in self.fitting if level is not self.closest]
        return max(filter(None, rivals), default=self.more_games(self.closest))

    def _everyone(self, column: int) -> Iterator[tuple[str, Array, bool | None]]:
        yield PEOPLE, values_of(self.people, column, self.people), None
        for level in self.levels:
            if level.likeness.noted[column] and len(values := values_of(level.games, column, self.people)):
                yield level.name, values, bool(level.likeness.findings[column])

    def frame(self) -> pl.DataFrame:
        rows: list[dict[str, Any]] = [
            {
                "measure": name,
                "who": who,
                "games": len(values),
                **typical(values, column).columns(),
                "different": different,
            }
            for column, name in self.measures.items()
            for who, values, different in self._everyone(column)
        ]
        if self.pace:
            for name, found in {"minutes": self.pace.minutes, "seconds a turn": self.pace.seconds}.items():
                games = self.pace.games if name == "minutes" else self.pace.counted
                rows.append({"measure": name, "who": PEOPLE, "games": games, **found.columns(), "different": None})
        return pl.DataFrame(rows, schema_overrides={"different": pl.Boolean})

    def levels_frame(self) -> pl.DataFrame:
        columns = {"level": pl.String, "bots": pl.String, "games": pl.Int64, "capped": pl.Int64, "p": pl.Float64}
        rows = [
            (
                each.name,
                each.bot,
                each.count,
                each.capped,
                each.likeness.p,
                each.likeness.different,
                self.more_games(each),
            )
            for each in self.levels
        ]
        return pl.DataFrame(rows, schema=columns | {"different": pl.Boolean, "more_games": pl.Int64}, orient="row")

    # Words

    def _leaning(self, level: Level, column: int) -> str:
        more, name = level.likeness.gaps[column] > 0, self.measures[column]
        if column >= WINS:
            return f"the {name} {'more' if more else 'less'} often"
        return f"your games {COUNTS[name].more if more else COUNTS[name].less}"

    def _figures(self, column: int, levels: Sequence[Level]) -> str:
        (_, ours, _), *theirs = self._everyone(column)
        name, wanted = self.measures[column], [level.name for level in levels]
        words = f"the {name} {{}} games in 100" if column >= WINS else COUNTS[name].typical
        ours_said = plainly(words, typical(ours, column))
        others = [
            f"{typical(values, column).value * (100 if column >= WINS else 1):,.0f} for {who}"
            for who, values, _ in theirs
            if who in wanted
        ]
        return f"{ours_said}, against {listed(others)}" if others else ours_said

    def _headline(self) -> str:
        if not self.fitting:
            whom = self.closest.name if len(self.levels) == 1 else "any level of play"
            return f"Your games are unlike those of {whom}"
        if self.games < FEWEST:
            return "Too few games to tell"
        if len(self.fitting) == len(self.levels) > 1:
            return "Your games could be those of any level of play"
        return f"Your games look like those of {listed((level.name for level in self.fitting), 'or')}"

    def _verdicts(self) -> Iterator[str]:
        closest, first = self.closest, next(iter(self.measures))
        if self.fitting:
            yield f"They are closest to {closest.name}." if len(self.fitting) > 1 else ""
            yield f"{capital(self._figures(first, self.fitting))}."
        elif len(self.levels) > 1:
            yield f"They come closest to {closest.name}."
        for level in sorted(self.levels, key=lambda each: each.likeness.distance):
            if level.likeness.different:
                column = int(np.abs(level.likeness.gaps).argmax())
                yield f"Compared with {level.name}, {self._leaning(level, column)}: {self._figures(column, [level])}."

    def _outlook(self) -> Iterator[str]:
        if not self.fitting:
            yield "No more games are needed to show that they differ."
            return
        closest, more = self.closest, self.more_games(self.closest)
        rivals = {level.name: self.more_games(level) for level in self.fitting if level is not closest}
        for name, needed in rivals.items():
            if needed:
                yield f"About {needed:,} more games should tell {closest.name} from {name}."
        if alike := listed((name for name, needed in rivals.items() if not needed), "or"):
            yield f"Even {BEYOND_REACH:,} more such games would not tell {closest.name} from {alike}."
        if more:
            yield (
                f"Compared with {closest.name}, the biggest gap is that {self._leaning(closest, self.telling)}. "
                f"It could be chance; if it is as large as it looks, about {more:,} more games should show it."
            )
        else:
            yield f"No gap from {closest.name} is large enough to show in {BEYOND_REACH:,} more games."

    def _basis(self) -> str:
        sizes = listed(sorted(self.people), "or")
        levels = listed(
            f"{each.count:,} between {each.bot} bots" + f" ({each.name})" * (each.bot in LEVELS) for each in self.levels
        )
        stopped = [
            f"{each.capped:,} of the {each.bot} bots' games" for each in self.levels if each.capped >= each.count / 20
        ]
        limit = f" The limit stopped {listed(stopped)}, counted up to there." if stopped else ""
        yours = f"{amount(self.games, 'game')} of {sizes} players"
        return f"This compares your {yours} with {levels}. Brackets hold 95% intervals.{limit}"

    def describe(self) -> Words:
        left_out = f" This leaves out {amount(self.unfinished, 'unfinished game')}." if self.unfinished else ""
        if not self.levels:
            more = "To compare your games with the bots', note their turns or winners too."
            return Words("", f"{self.pace}{left_out} {more}")
        pace = str(self.pace or "To learn the real pace, note the minutes and turns of each game.")
        headline = self._headline()
        sentences = [f"{headline}.", *self._verdicts(), pace, *self._outlook(), self._basis()]
        return Words(headline, " ".join(filter(None, sentences)) + left_out)

    # Charts

    def _spread(self, column: int, title: str) -> Plot:
        """How many games had ended by each value. Bots that play on for ever may run off the chart."""
        everyone = [(who, np.sort(values)) for who, values, _ in self._everyone(column)]
        ours = everyone[0][1]
        near = np.quantile(dict(everyone).get(self.closest.name, ours), [0.01, 0.99])
        low, high = math.floor(min(ours[0], near[0])) - 1, math.ceil(max(ours[-1], near[1]))
        steps, parts = np.unique(np.linspace(low, high, 120).round().astype(int)), []
        for who, values in everyone:
            share, n = np.searchsorted(values, steps, "right") / len(values), len(values)
            least, most = interval(share, share * (1 - share) / n, n, share=True)
            parts.append(pl.DataFrame({"who": who, "value": steps, "share": share, "low": least, "high": most}))
        note = f"{SIMULATED} Bands or bars show 95% intervals."
        data, axis = pl.concat(parts).cast({"who": self._series}), COUNTS[self.measures[column]].axis
        return Plot(
            "lines", title, "value", "share", axis, "Games with this many or fewer", "who",
            percent=True, subtitle=note, data=data,
        )  # fmt: skip

    @property
    def _series(self) -> pl.Enum:
        return pl.Enum([PEOPLE, *(level.name for level in self.levels)])

    def _wins(self, title: str) -> Plot:
        data = self.frame().filter(pl.col("measure").str.ends_with(" wins")).cast({"who": self._series})
        return Plot(
            "dots", title, "measure", "value", "", "Share of games with a winner", "who",
            percent=True, subtitle=f"{SIMULATED} Lines show 95% intervals.", data=data,
        )  # fmt: skip

    def _plot(self, column: int, title: str) -> Plot:
        return self._wins(title) if column >= WINS else self._spread(column, title)

    def plot(self, headline: str) -> Plot | None:
        if not self.levels:
            return None
        return self._plot(next(iter(self.measures)) if self.fitting else self.telling, headline)

    def by_measure(self) -> dict[str, Answer]:
        answers, frame = {}, self.frame()
        for column, name in self.measures.items():
            if column <= WINS:
                columns = [at for at in self.measures if at == column or column == WINS < at]
                unlike = [level.name for level in self.levels if level.likeness.findings[columns].any()]
                key = "wins" if column == WINS else name
                verdict = f"differ from {listed(unlike)}" if unlike else "show no clear difference from the bots"
                title = f"In {key}, your games {verdict}"
                sentence = " ".join(f"{capital(self._figures(at, self.levels))}." for at in columns)
                rows = frame.filter(pl.col("measure").is_in([self.measures[at] for at in columns]))
                answers[key] = Answer(rows, sentence, self._plot(column, title))
        return answers


@dataclass(frozen=True, kw_only=True)
class Playtests(Answer):
    """The answer of `playtests`. docs/playtests.md describes its fields."""

    different: bool
    closest: str | None
    seconds_per_turn: float | None
    more_games: int | None
    unfinished: int
    levels: pl.DataFrame = field(repr=False)
    by_measure: dict[str, Answer] = field(repr=False)


def playtests(
    game: Game | str,
    file: Source,
    *,
    columns: Columns | None = None,
    seats_from: int | None = None,
    bots: Bots | None = None,
    games: int | None = None,
    seed: int = 0,
    workers: int | None = None,
) -> Playtests:
    """People's games, from a CSV or .xlsx sheet or a list of rows, against the bots' at each level of play.

    `columns` says what a heading means, as in {"Length": "minutes", "Venue": None}; None leaves a column out.
    `seats_from` is the number, 0 or 1, that the sheet gives the first player. `bots` names the levels to compare
    with, by default all that the game has. `games` is how many each level plays, by default as many as take a moment.
    """
    game, seed = as_game(game), seed_of(seed)
    games = None if games is None else whole("games", games, FEWEST, MOST_GAMES)
    played = read_playtests(game, file, seats_from, columns)
    wanted: Any = list(levels_of(game) or ["random"]) if bots is None else as_list(bots) or [bots]
    found = Playtested.measure(played, wanted, games, seed, workers)
    return Playtests(
        *found.parts(),
        different=bool(found.levels) and not found.fitting,
        closest=found.closest.name if found.levels else None,
        seconds_per_turn=found.pace.per_turn if found.pace else None,
        more_games=found.to_settle,
        unfinished=found.unfinished,
        levels=found.levels_frame(),
        by_measure=found.by_measure(),
    )

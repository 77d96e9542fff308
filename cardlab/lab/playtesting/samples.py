"""People's games and the bots' in one form: a matrix with a row to a game and a column to a measure."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cardlab.basics.errors import warn
from cardlab.basics.intervals import Estimate, average, quantile
from cardlab.bots.batches import Plan, affordable, effort, in_batches, setup_of
from cardlab.bots.players import LEVELS, Bot
from cardlab.engine.core import Outcome
from cardlab.engine.game import Game
from cardlab.engine.state import Array, place_of
from cardlab.files.playtests import Played
from cardlab.lab.playtesting.likeness import Games, Likeness

WORK = 10_000_000  # in compiled moves, for each level and size of table
USUAL_GAMES = 4_000


@dataclass(frozen=True)
class Count:
    """A number that each game has, in a reader's words."""

    axis: str
    typical: str
    more: str
    less: str


# The columns of a matrix of games are these, and then each side's share of the win.
COUNTS = {
    "turns": Count("Turns in a game", "a typical game takes {} turns", "run longer", "are shorter"),
    "rounds": Count("Rounds in a game", "a typical game takes {} rounds", "take more rounds", "take fewer rounds"),
    "top score": Count("The highest score", "the top score is typically {}", "score higher", "score lower"),
    "score gap": Count(
        "Top score less lowest", "first and last are typically {} apart", "are less close", "are closer"
    ),
}
TURNS, WINS = 0, len(COUNTS)


def _matrix(turns: Array, rounds: Array, top: Array, bottom: Array, won: Array) -> Array:
    """`won` has a column for each side. A game that nobody won says nothing of who wins."""
    winners = won.sum(axis=1, keepdims=True)
    return np.column_stack([turns, rounds, top, top - bottom, won / np.where(winners, winners, np.nan)])


def peoples_games(games: Sequence[Played], sides: int) -> Array:
    noted = [(one.turns, one.rounds, max(one.scores, default=None), min(one.scores, default=None)) for one in games]
    turns, rounds, top, bottom = np.array(noted, float).T
    return _matrix(turns, rounds, top, bottom, np.array([[at in one.winners for at in range(sides)] for one in games]))


def bots_games(
    game: Game, bot: Bot, sides: int, games: int | None, seed: int, workers: int | None
) -> tuple[Array, int]:
    """The games, and how many of them a limit stopped."""
    setup, layout, parts = setup_of(game, bot, seed), game.blank.dtype, list[Array]()
    picks = [place_of(layout, "core", name) for name in ("turns", "round", "outcome", "winners")]
    picks += [place_of(layout, "core", "scores") + seat for seat in range(game.players)]
    plan = Plan(setup, range(games or affordable(WORK, effort(setup), USUAL_GAMES)), workers)
    in_batches(plan, picks, 0, lambda _, out, __: parts.append(out))
    turns, rounds, outcome, winners, *scores = np.concatenate(parts, axis=1)
    won = np.zeros((len(turns), sides))
    for side, team in enumerate(game.teams):
        won[:, side] = (outcome == Outcome.WON) & (winners >> team[0]) & 1
    matrix = _matrix(turns, rounds, np.max(scores, axis=0), np.min(scores, axis=0), won)
    return matrix, int((outcome == Outcome.CAPPED).sum())


def _noted(games: Array, column: int) -> Array:
    return np.asarray(games[:, column][~np.isnan(games[:, column])])


def values_of(games: Games, column: int, people: Games) -> Array:
    """One measure of some games, with the sizes of table in the same mix as the people had."""
    wanted = {size: len(_noted(each, column)) for size, each in people.items() if len(_noted(each, column))}
    parts = {size: _noted(games[size], column) for size in wanted}
    times = min((len(parts[size]) / count for size, count in wanted.items()), default=0)
    return np.concatenate([[], *(parts[size][: round(times * count)] for size, count in wanted.items())])


def typical(values: Array, column: int) -> Estimate:
    return average(values, share=True) if column >= WINS else quantile(np.sort(values), 0.5)


def plainly(words: str, found: Estimate, form: str = ",.0f") -> str:
    """The words with the value in their braces, and then the interval. A share is out of 100."""
    value, low, high = (format(each * (100 if found.share else 1), form) for each in found.columns().values())
    return f"{words.format(value)} ({f'{low} to {high}' if found.is_bounded else 'too few games for an interval'})"


def leave_out_what_never_varies(people: Games, bots: Array, game: Game) -> None:
    """A game of one round, or with no scoring, has nothing there to compare."""
    for column, name in enumerate(COUNTS):
        if (bots[:, column] == (always := bots[0, column])).all():
            if any((_noted(games, column) != always).any() for games in people.values()):
                warn(
                    f"Under these options, every simulated game of {game.title} has the same {name}: {always:,.0f}. "
                    "The sheet differs, and that was left out. Check that the options are those that were played."
                )
            for games in people.values():
                games[:, column] = np.nan


@dataclass(frozen=True)
class Level:
    bot: str
    games: Games
    capped: int
    likeness: Likeness

    @property
    def name(self) -> str:
        return LEVELS.get(self.bot, f"{self.bot} bots")

    @property
    def count(self) -> int:
        return sum(map(len, self.games.values()))

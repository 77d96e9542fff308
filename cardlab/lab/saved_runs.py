"""A saved run: its rows as Parquet, with all that is needed to play the same games again in the metadata."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Final, Literal

import numpy as np
import polars as pl
from pydantic import Field

import cardlab
from cardlab.basics.errors import BadFile, BadValue, CardlabError, errors_in
from cardlab.basics.validation import Model, validate
from cardlab.bots.batches import Plan, Setup
from cardlab.bots.players import Bots, Player, per_seat, player, seat_players
from cardlab.bots.trained import SavedBot, is_bot_file, with_weights
from cardlab.engine.game import Game
from cardlab.engine.options import MAX_GAMES, MAX_SEED
from cardlab.files.reading import AnyPath, parse_json, refuse_newer, require_regular
from cardlab.files.saves import loaded_from_file
from cardlab.lab.frame_files import save_frame
from cardlab.lab.run import COMMON, MOST_WIDE, OUTCOME, Run, play_again, widened

RUN_KEY = "cardlab"  # in a Parquet file's metadata
FORMAT: Final = 2  # adds the tags of house rules, `seeds_anew` and `watches`
CHECKED = 5  # games that are played again, to see that a Python bot is the same


class _Function(Model):
    function: str  # only its name: a file holds no code
    seeds_anew: bool = True  # see `Player`. Format 1 had no other way


class _Stored(Model):
    format: Literal[1, 2]
    version: str
    game: str
    options: dict[str, Any]
    bots: list[str | SavedBot | _Function]
    seed: int = Field(ge=0, le=MAX_SEED)
    bot_seed: int = Field(ge=0, le=MAX_SEED)
    first: int = Field(ge=0, le=MAX_GAMES)
    watches: list[list[str]] = Field([[]])  # for each seat, the moves on which it looked ahead at house rules


def _stored(game: Game, bot: Player) -> str | SavedBot | _Function:
    if bot.function:
        return _Function(function=bot.name, seeds_anew=bot.seeds_anew)
    # An expert's weights are kept too, as a later release may ship others.
    return with_weights(game, bot.name, bot.weights).saved if bot.weights else bot.name


def write_run(run: Run, path: AnyPath, levels: Mapping[str, Run] | None = None) -> None:
    """A report's file has the rows of all its `levels`, of which the run is the first."""
    setup, game = run.plan.setup, run.game
    stored = _Stored(
        format=FORMAT, version=cardlab.__version__, game=game.name, options=game.recipe(setup.revision),
        bots=[_stored(game, bot) for bot in setup.seats], seed=setup.seed, bot_seed=setup.bot_seed,
        first=run.plan.games.start,
        watches=[[game.step_names[move] for move in bot.watches or ()] for bot in setup.decided],
    )  # fmt: skip
    by_level = [each.games.with_columns(level=pl.lit(level)) for level, each in (levels or {}).items()]
    save_frame(pl.concat(by_level or [run.games], how="diagonal_relaxed"), path, {RUN_KEY: stored.model_dump_json()})


def _absent(bot: _Function) -> Player:
    def refuse(*given: object) -> str:
        raise CardlabError("a file holds no code. To play its games again, pass it to restore as bots=")

    return Player(bot.function, function=refuse, seeds_anew=bot.seeds_anew)


def _seats(game: Game, stored: Sequence[str | SavedBot | _Function], bots: Bots | None) -> list[Player]:
    if any(isinstance(bot, str) and is_bot_file(bot) for bot in stored):
        raise BadValue("It holds its bots in full, not the names of files.")
    seats = [_absent(bot) if isinstance(bot, _Function) else player(game, bot) for bot in per_seat(game, stored)]
    if bots is None:
        return seats
    fills_every_gap = callable(bots) and any(seat.function for seat in seats)
    for at, given in enumerate(seat_players(game, bots)):
        if seats[at].function and given.function:
            seats[at] = replace(given, name=seats[at].name, seeds_anew=seats[at].seeds_anew)
        elif given != seats[at] and not fills_every_gap:
            raise BadValue(
                f"Seat {at} was played by {seats[at].name}, not by {given.name}. bots= gives a run its Python bots "
                "again. To try other bots, simulate its game."
            )
    return seats


def _plan(text: str, games: int, bots: Bots | None) -> Plan:
    """`bots` gives the Python bots, of which the text has only the names."""
    content = parse_json(text, "Its description")
    refuse_newer(content, FORMAT)
    stored = validate(_Stored, content, "key")
    game = loaded_from_file(stored.game, stored.options)
    seats = _seats(game, stored.bots, bots)
    for at, names in enumerate(per_seat(game, stored.watches, "list of watched moves")):
        moves = [move for move in map(game.step_number, names) if move is not None]
        seats[at] = replace(seats[at], watches=tuple(moves))
    return Plan(Setup(game, tuple(seats), stored.seed, stored.bot_seed), range(stored.first, stored.first + games))


def _run(file: Path, bots: Bots | None) -> Run:
    try:
        require_regular(file)
        content = file.read_bytes()
        metadata, games = pl.read_parquet_metadata(io.BytesIO(content)), pl.read_parquet(content)
    except OSError as error:
        raise BadValue(f"It cannot be read: {error.strerror or 'it is damaged'}.") from None
    except pl.exceptions.PolarsError:
        raise BadValue("It is not a Parquet file, or is damaged.") from None
    if RUN_KEY not in metadata:
        raise BadValue(
            "It does not say which game, options, bots and seed it came from, so it cannot become a run. It is from "
            "an older cardlab, or is not one run's results. Its rows still open with polars.read_parquet."
        )
    if games.columns[-1:] == ["level"] and games.schema["level"] == pl.String:
        games = games.filter(pl.col("level") == pl.col("level").first()).drop("level")
    plan = _plan(metadata[RUN_KEY], games.height, bots)
    if missing := [name for name in ("game", *COMMON) if name not in games.columns]:
        raise BadValue(f"It has lost the column {missing[0]!r}.")
    if games.is_empty() or games.schema["outcome"] != OUTCOME or not np.array_equal(games["game"], plan.games):
        raise BadValue("Its rows have been changed since it was saved.")
    run = Run(plan, widened(games) if games.height <= MOST_WIDE else games)
    if bots is not None:  # a name does not show that it is the same function
        play_again(run, CHECKED, 0, lambda games, log: None)
    return run


def read_run(file: Path, bots: Bots | None) -> Run:
    with errors_in(file.name, BadFile):
        return _run(file, bots)

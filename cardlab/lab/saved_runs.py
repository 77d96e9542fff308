"""A plan as text, to be kept with its results: all that is needed to play the same games again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Final, Literal

from pydantic import Field

import cardlab
from cardlab.basics.errors import BadValue, CardlabError
from cardlab.basics.validation import Model, validate
from cardlab.bots.batches import Plan, Setup
from cardlab.bots.players import Bot, Player, per_seat, player, players
from cardlab.bots.trained import SavedBot, is_bot_file, with_weights
from cardlab.engine.game import Game
from cardlab.engine.options import MAX_GAMES, MAX_SEED
from cardlab.files.reading import parse_json, refuse_newer
from cardlab.files.saves import loaded_from_file

RUN_KEY = "cardlab"  # in a Parquet file's metadata
FORMAT: Final = 2  # adds the tags of house rules, and `seeds_anew`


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


def _stored(game: Game, bot: Player) -> str | SavedBot | _Function:
    if bot.function:
        return _Function(function=bot.name, seeds_anew=bot.seeds_anew)
    # An expert's weights are kept too, as a later release may ship others.
    return with_weights(game, bot.name, bot.weights).saved if bot.weights else bot.name


def run_text(plan: Plan) -> str:
    setup, game = plan.setup, plan.setup.game
    return _Stored(
        format=FORMAT, version=cardlab.__version__, game=game.name, options=game.recipe(setup.revision),
        bots=[_stored(game, bot) for bot in setup.seats], seed=setup.seed, bot_seed=setup.bot_seed,
        first=plan.games.start,
    ).model_dump_json()  # fmt: skip


def _absent(bot: _Function) -> Player:
    def refuse(*given: object) -> str:
        raise CardlabError("a file holds no code. To play its games again, pass it to restore as bots=")

    return Player(bot.function, function=refuse, seeds_anew=bot.seeds_anew)


def _seats(game: Game, stored: Sequence[str | SavedBot | _Function], bots: Bot | Sequence[Bot] | None) -> list[Player]:
    if any(isinstance(bot, str) and is_bot_file(bot) for bot in stored):
        raise BadValue("It holds its bots in full, not the names of files.")
    seats = [_absent(bot) if isinstance(bot, _Function) else player(game, bot) for bot in per_seat(game, stored)]
    if bots is None:
        return seats
    fills_every_gap = callable(bots) and any(seat.function for seat in seats)
    for at, given in enumerate(players(game, bots)):
        if seats[at].function and given.function:
            seats[at] = replace(given, name=seats[at].name, seeds_anew=seats[at].seeds_anew)
        elif given != seats[at] and not fills_every_gap:
            raise BadValue(
                f"Seat {at} was played by {seats[at].name}, not by {given.name}. bots= gives a run its Python bots "
                "again. To try other bots, simulate its game."
            )
    return seats


def plan_in(text: str, games: int, bots: Bot | Sequence[Bot] | None) -> Plan:
    """`bots` gives the Python bots, of which the text has only the names."""
    content = parse_json(text, "Its description")
    refuse_newer(content, FORMAT)
    stored = validate(_Stored, content, "key")
    game = loaded_from_file(stored.game, stored.options)
    seats = _seats(game, stored.bots, bots)
    return Plan(Setup(game, tuple(seats), stored.seed, stored.bot_seed), range(stored.first, stored.first + games))

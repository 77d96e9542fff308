"""Bots: the built-in ones by name, and users' own functions."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cardlab.engine.chance import derive
from cardlab.engine.core import BOTS, NOTHING, WORLDS
from cardlab.engine.definition import Bot
from cardlab.engine.errors import BadValue, IllegalMove, look_up
from cardlab.engine.game import Game
from cardlab.engine.kernel import GREEDY, RANDOM
from cardlab.engine.options import as_list, whole
from cardlab.engine.table import Table

MAX_BUDGET = 100_000
BUILT_IN = {"random": RANDOM, "greedy": GREEDY, "search": None}


@dataclass(frozen=True)
class Player:
    """A bot that is ready to move. Exactly one of `compiled`, `budget` and `function` is set."""

    name: str
    compiled: int | None = None
    budget: int | None = None
    function: Any = None

    def choose(self, table: Table, key: int) -> int:
        """The number of its move. It depends only on what its seat sees, `key` and the move's number."""
        if self.compiled is not None:
            return int(table.game._kernel.choose(table._record, self.compiled, key))
        if self.budget is not None:
            return search(table, self.budget, key)
        chance = np.random.default_rng([key, table._core.moves])
        view = table._view(table.to_move)
        try:
            move = self.function(view, table.legal_moves, chance)
        except Exception as error:
            # With no frame of the bot's own, it was the call that failed.
            entered = error.__traceback__ and error.__traceback__.tb_next
            advice = "" if entered else ". A bot is a function of a view, the legal moves and a generator"
            raise BadValue(f"The bot {self.name} raised {type(error).__name__}: {error}{advice}.") from error
        try:
            return table._checked(move)
        except IllegalMove as error:
            raise BadValue(f"The bot {self.name} chose {move!r}, which is not legal. {error}") from None

    def move(self, table: Table, key: int) -> None:
        """Make its move, and any mistake that goes with it."""
        seat = table._take(self.choose(table, key)).seat
        if slip := table.game._kernel.slip(table._record, seat, key):
            table._take(slip)


def player(game: Game, bot: Bot) -> Player:
    if reason := game._definition.no_bots:
        raise BadValue(reason)
    if callable(bot):
        return Player(getattr(bot, "__name__", type(bot).__name__), function=bot)
    if budgeted := re.fullmatch(r"\s*search\s*:\s*(-?\d{1,18})\s*", str(bot), re.IGNORECASE):
        budget = whole("A search budget", int(budgeted[1]), 2, MAX_BUDGET)
        return Player(f"search:{budget}", budget=budget)
    if re.match(r"\s*search\s*[:=\d]", str(bot), re.IGNORECASE):
        raise BadValue(f"There is no bot {str(bot)[:60]!r}. Write a budget in plain digits, such as 'search:1000'.")
    name = look_up("bot", bot, {name: name for name in BUILT_IN})
    return Player(name, BUILT_IN[name], game._definition.search_budget if name == "search" else None)


def per_seat(game: Game, given: Any, what: str = "bot") -> list[Any]:
    """One thing for all seats, or one for each, as a list with one for each."""
    if (each := as_list(given)) is None:
        return [given] * game.players
    if len(each) not in (1, game.players):
        raise BadValue(f"Give one {what}, or one for each of the {game.players} seats, not {len(each)}.")
    return each * (game.players // len(each))


def players(game: Game, bots: Bot | Sequence[Bot]) -> list[Player]:
    return [player(game, bot) for bot in per_seat(game, bots)]


def bot_key(seed: int) -> int:
    """The bots' chance in the game with this seed. It is apart from the deck's."""
    return int(derive(seed, BOTS))


def play_to_end(table: Table, seats: Sequence[Player], key: int, check: Callable[[], None] = lambda: None) -> Table:
    """Let bots finish a game. `check` is called before each move, and may raise to stop it."""
    while (seat := table.to_move) is not None:
        check()
        seats[seat].move(table, key)
    return table


def copies(blank: Any, count: int) -> tuple[Any, Any]:
    """Working copies of a state for the compiled loops: as records, and as rows of whole numbers."""
    words = np.tile(blank.view(np.int64), (count, 1))
    return words.reshape(-1).view(blank.dtype), words


def _search(table: Table, seat: int, moves: list[int], budget: int, halve: bool, key: int) -> tuple[int, Any]:
    tables, words = copies(table._array, 3)
    tables["core"]["logging"] = False
    values = np.zeros((budget // (2 if halve else len(moves)) + 16, len(moves)), np.float32)
    key = derive(derive(key, WORLDS), table._core.moves) // 2
    field = np.arange(len(moves), dtype=np.int16)
    best = table.game._kernel.search(tables, words, seat, np.array(moves), field, budget, halve, key, values)
    return moves[best], values


def search(table: Table, budget: int, key: int) -> int:
    """The move that does best in `budget` playouts, in worlds that fit what its seat has seen."""
    habit = int(table.game._kernel.choose(table._record, GREEDY, key))
    others = [move for move in table._legal if move != habit]
    return _search(table, table._core.to_move, [habit, *others], budget, True, key)[0] if others else habit


def weigh(table: Table, worlds: int, key: int) -> np.ndarray[Any, Any]:
    """What each legal move (a column) is worth to the mover in each of many re-dealt worlds (a row)."""
    moves = table._legal
    return np.asarray(_search(table, table._core.to_move, moves, worlds * len(moves), False, key)[1][:worlds], float)


def prospects(table: Table, seat: int, worlds: int, key: int) -> np.ndarray[Any, Any]:
    """A seat's share of the win in each of many worlds that fit what it has seen, in a live game."""
    return np.asarray(_search(table, seat, [NOTHING], worlds, False, key)[1][:worlds, 0], float)

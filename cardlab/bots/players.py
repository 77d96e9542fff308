"""Who chooses a move: the built-in bots by name and by level, trained ones, and users' own functions."""

import inspect
import os
import re
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import Any

import numpy as np

from cardlab.basics.english import listed
from cardlab.basics.errors import BadValue, IllegalMove, look_up, plain
from cardlab.basics.validation import as_list, whole
from cardlab.bots.search import search, weigh
from cardlab.bots.trained import SavedBot, TrainedBot, expert, fitted, is_bot_file, read_bot, saved_bot, seat_weights
from cardlab.engine import steps
from cardlab.engine.chance import derive
from cardlab.engine.compiling.loops import choose_ahead, scratch
from cardlab.engine.core import BOTS
from cardlab.engine.foresight import COPIES, watch_lists
from cardlab.engine.game import Game
from cardlab.engine.house_rules import blaming
from cardlab.engine.rules import can_look_ahead, has_greedy_bot
from cardlab.engine.state import opened
from cardlab.engine.steps import GREEDY, RANDOM, WEIGHTED
from cardlab.engine.table import Table

# Levels of play: the people that each built-in bot stands in for.

LEVELS = {"random": "beginners", "greedy": "casual players", "expert": "experts"}
RETRAINED = "retrained"  # the name of the bot that `compare` trains for a variant


def levels_of(game: Game) -> dict[str, str]:
    """The levels for which this game has a bot, by the bot's name, from the weakest up."""
    definition = game.definition
    has = {"random": True, "greedy": has_greedy_bot(definition.rules), "expert": definition.expert is not None}
    return {} if definition.no_bots else {bot: level for bot, level in LEVELS.items() if has[bot]}


def imagined_players(game: Game) -> str:
    """Who plays the games out, for search and the coach."""
    return bots_named(
        ["expert" if game.definition.search_as_expert else "greedy" if "greedy" in levels_of(game) else "random"]
    )


def bots_named(names: Sequence[str]) -> str:
    """Who played, as a verdict says it: "casual players"."""
    if len(set(names)) > 1:
        return f"the bots {listed(names)}"
    return (LEVELS | {RETRAINED: "retrained experts"}).get(names[0], f"{names[0]} bots")


class Adviser:
    """What a user's bot may ask, if its function takes a fourth argument. It knows only what that seat can see."""

    def __init__(self, table: Table, key: int, player: Callable[[Any], Any]) -> None:
        self._table, self._key, self._player, self._asked = table, key, player, 0

    def _next_key(self) -> int:
        self._asked += 1
        return derive(derive(self._key, self._table.core.moves), self._asked)

    def suggest(self, bot: Any = "greedy") -> str:
        """The move that another bot would make here."""
        return self._table.game.step_names[self._player(bot).choose(self._table, self._key)]

    def redeal(self) -> Table:
        """A table to try moves on. What the seat cannot see is dealt anew each time, and it has no past."""
        return self._table.redealt(self._table.core.to_move, self._next_key())

    def values(self, worlds: int = 100) -> dict[str, float]:
        """Each legal move's mean result, when bots play on in so many re-deals."""
        found = weigh(self._table, whole("worlds", worlds, 1, 20_000), self._next_key())
        return dict(zip(self._table.legal_moves, found.mean(axis=0).tolist(), strict=True))


MAX_BUDGET = 100_000
BUILT_IN = ("random", "greedy", "expert", "search")


Bot = str | os.PathLike[str] | TrainedBot | SavedBot | Callable[..., str]
Bots = Bot | Sequence[Bot]  # one for all seats, or one for each


class _Generator(np.random.Generator):
    def spawn(self, n_children: int) -> list[np.random.Generator]:
        """From its state, since it has no seed."""
        return np.random.default_rng(self.integers(2**63)).spawn(n_children)


class _Kept(threading.local):
    """Setting a generator's state takes a fraction of the time of seeding a new one, so each thread keeps one."""

    def __init__(self) -> None:
        self._bits = np.random.PCG64()
        self._generator = _Generator(self._bits)

    def generator(self, key: int, move: int) -> np.random.Generator:
        mixed = int.from_bytes(blake2b(b"%d %d" % (key, move), digest_size=16).digest())
        state: Any = {"state": mixed, "inc": 2 * key + 1}
        self._bits.state = {"bit_generator": "PCG64", "state": state, "has_uint32": 0, "uinteger": 0}
        return self._generator


_kept = _Kept()


@dataclass(frozen=True)
class Player:
    """A bot that is ready to move. Exactly one of `compiled`, `budget` and `function` is set."""

    name: str
    compiled: int | None = None
    budget: int | None = None
    function: Any = None
    wants_adviser: bool = False  # whether its function takes a fourth argument
    weights: tuple[float, ...] = ()  # if it is WEIGHTED
    seeds_anew: bool = False  # whether its function gets `default_rng([key, move])`, as in a stored run of format 1
    # The moves on which it looks ahead at house rules. With None, that is all of them, until a duel decides.
    watches: tuple[int, ...] | None = field(default=None, compare=False)

    @property
    def blind(self) -> "Player":
        """The same bot, but one that never looks ahead at house rules. At a table it is far quicker."""
        return replace(self, watches=())

    def choose(self, table: Table, key: int) -> int:
        """The number of its move. It depends only on what its seat sees, `key` and the move's number."""
        if self.compiled is not None:
            seat_weights(table.array, table.core.to_move, self.weights)
            if self.compiled != RANDOM and self.watches != () and can_look_ahead(table.game.functions):
                return self._looking_ahead(table, key)
            return int(table.call(steps.choose, self.compiled, key))
        if self.budget is not None:
            return search(table, self.budget, key)
        return self._asked(table, key)

    def _looking_ahead(self, table: Table, key: int) -> int:
        game, work = table.game, scratch(table.array, COPIES)
        watched = watch_lists([table.legal if self.watches is None else self.watches] * game.players)
        with blaming(game, work.states):
            if table.compiled:
                return int(game.compile(choose_ahead, table.revision)(work, watched, self.compiled, key))
            plain = work._replace(states=[opened(work.states[at : at + 1]) for at in range(COPIES)])
            return int(choose_ahead(game.functions, plain, watched, self.compiled or 0, key))

    def _asked(self, table: Table, key: int) -> int:
        names, moves = table.game.step_names, table.core.moves
        legal = {names[move]: move for move in table.legal}
        generator = np.random.default_rng([key, moves]) if self.seeds_anew else _kept.generator(key, moves)
        given = [table.seen_by(table.core.to_move), list(legal), generator]
        if self.wants_adviser:
            given.append(Adviser(table, key, lambda bot: replace(player(table.game, bot), watches=self.watches)))
        try:
            move = self.function(*given)
        except Exception as error:
            # With no frame of the bot's own, it was the call that failed.
            entered = error.__traceback__ and error.__traceback__.tb_next
            advice = "" if entered else ". A bot is a function of a view, the legal moves and a generator"
            raise BadValue(f"The bot {self.name} raised {type(error).__name__}: {error}{advice}.") from error
        try:
            return legal[move] if isinstance(move, str) and move in legal else table.legal_number(move)
        except IllegalMove as error:
            raise BadValue(f"The bot {self.name} chose {move!r}, which is not legal. {error}") from None

    def move(self, table: Table, key: int) -> None:
        """Make its move, and any mistake that goes with it."""
        seat = table.take(self.choose(table, key)).seat
        if slip := table.call(steps.slip, seat, key):
            table.take(slip)


def _needs(function: Callable[..., Any]) -> int:
    """How many arguments a function cannot do without."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # some that are written in C do not say
        return 0
    return sum(each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD for each in parameters)


def trained_bot(game: Game, bot: object) -> TrainedBot | None:
    """The trained bot that something stands for, if it does: itself, its file, its keys, or "expert"."""
    if isinstance(bot, TrainedBot):
        return fitted(game, bot.saved)
    if isinstance(bot, Mapping | SavedBot):
        return fitted(game, bot if isinstance(bot, SavedBot) else saved_bot(bot))
    if isinstance(bot, os.PathLike) or (isinstance(bot, str) and is_bot_file(bot)):
        return fitted(game, read_bot(bot))
    return expert(game) if plain(bot) == "expert" else None


def player(game: Game, bot: Bot) -> Player:
    definition = game.definition
    if definition.no_bots:
        raise BadValue(definition.no_bots)
    if callable(bot):
        return Player(getattr(bot, "__name__", type(bot).__name__), function=bot, wants_adviser=_needs(bot) == 4)
    if trained := trained_bot(game, bot):
        return Player(trained.name, WEIGHTED, weights=tuple(trained.weights.values()))
    if budgeted := re.fullmatch(r"\s*search\s*:\s*(-?\d{1,18})\s*", str(bot), re.IGNORECASE):
        budget = whole("A search budget", int(budgeted[1]), 2, MAX_BUDGET)
        return Player(f"search:{budget}", budget=budget)
    if re.match(r"\s*search\s*[:=\d]", str(bot), re.IGNORECASE):
        raise BadValue(f"There is no bot {str(bot)[:60]!r}. Write a budget in plain digits, such as 'search:1000'.")
    name = look_up("bot", bot, {name: name for name in BUILT_IN})
    if name == "search":
        return Player(name, budget=definition.search_budget)
    return Player(name, GREEDY) if name == "greedy" and has_greedy_bot(definition.rules) else Player("random", RANDOM)


def per_seat(game: Game, given: Any, what: str = "bot") -> list[Any]:
    """One thing for all seats, or one for each, as a list with one for each."""
    if (each := as_list(given)) is None:
        return [given] * game.players
    if len(each) not in (1, game.players):
        raise BadValue(f"Give one {what}, or one for each of the {game.players} seats, not {len(each)}.")
    return each * (game.players // len(each))


def seat_players(game: Game, bots: Bots) -> list[Player]:
    return [player(game, bot) for bot in per_seat(game, bots)]


def bot_key(seed: int) -> int:
    """The bots' chance in the game with this seed. It is apart from the deck's."""
    return int(derive(seed, BOTS))

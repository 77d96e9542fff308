"""`Adviser`: what a user's bot may ask, if its function takes a fourth argument."""

import copy
from collections.abc import Callable
from typing import Any

from cardlab.basics.models import whole
from cardlab.bots.search import weigh
from cardlab.engine import steps
from cardlab.engine.chance import derive
from cardlab.engine.table import Table, playthrough_of


class Adviser:
    """It knows only what the bot's seat can see, and its answers depend only on that and the seed."""

    def __init__(self, table: Table, key: int, player: Callable[[Any], Any]) -> None:
        self._table, self._now, self._key, self._player, self._asked = table, playthrough_of(table), key, player, 0

    def _next_key(self) -> int:
        self._asked += 1
        return derive(derive(self._key, self._now.core.moves), self._asked)

    def suggest(self, bot: Any = "greedy") -> str:
        """The move that another bot would make here."""
        return self._now.ruleset.step_names[self._player(bot).choose(self._table, self._key)]

    def redeal(self) -> Table:
        """A table to try moves on. What the seat cannot see is dealt anew each time, and it has no past."""
        world, seed = copy.copy(self._now), self._next_key()
        world.run(steps.hide, world.core.to_move, seed)
        world.run(steps.list_moves)
        world.forget(seed)
        return Table(self._table.game, world)

    def values(self, worlds: int = 100) -> dict[str, float]:
        """Each legal move's mean result, when bots play on in so many re-deals."""
        found = weigh(self._now, whole("worlds", worlds, 1, 20_000), self._next_key())
        return dict(zip(self._table.legal_moves, found.mean(axis=0).tolist(), strict=True))

"""`Adviser`: what a user's bot may ask, if its function takes a fourth argument."""

from collections.abc import Callable
from typing import Any

from cardlab.basics.models import whole
from cardlab.bots.search import weigh
from cardlab.engine.chance import derive
from cardlab.engine.table import Table


class Adviser:
    """It knows only what the bot's seat can see, and its answers depend only on that and the seed."""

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

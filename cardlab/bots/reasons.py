"""Why one move is better than another, in the words of the features that separate them. Nothing here is compiled."""

from collections.abc import Callable, Sequence

import numpy as np

from cardlab.basics.english import capital
from cardlab.bots.trained import expert, untrained
from cardlab.engine import steps
from cardlab.engine.state import Array
from cardlab.engine.table import Table

PLAIN = 0.3  # of a feature: less than this is too little to say that a move has it
SLIGHT = 0.05  # in a weighted sum


def amounts(table: Table, move: int) -> Array:
    """How much a legal move has of each of the game's features."""
    table.run(steps.note_features, move)
    return np.array(table.core.amounts.tolist()[: len(table.game.definition.Feature)])


class Reasons:
    """The legal moves at a table, as the game's expert sees them."""

    def __init__(self, table: Table) -> None:
        definition = table.game.definition
        self._words = [feature.words for feature in definition.Feature]
        judge = expert if definition.expert else untrained
        self._weights = np.array(list(judge(table.game).weights.values()) if self._words else [])
        self._amounts = {name: amounts(table, move) for name, move in zip(table.legal_moves, table.legal, strict=True)}

    def appeal(self, move: str) -> float:
        return float(self._weights @ self._amounts[move])

    def _marks(self, move: str, others: Sequence[str], sign: int) -> str | None:
        """What a move does that the others do less, and that counts most for it, or with a `sign` of -1 against."""
        more = self._amounts[move] - np.mean([self._amounts[other] for other in others], axis=0)
        counts = np.where((more > 0) & (self._amounts[move] >= PLAIN), sign * self._weights * more, 0)
        return self._words[counts.argmax()] if len(counts) and counts.max() > SLIGHT else None

    def why(self, best: str, others: Sequence[str], named: Callable[[str], str] = str) -> str:
        """What is good in the best move, and bad in the first of the others that has a fault. It may be empty."""
        if not others:
            return ""
        said = [f"{capital(named(best))} {good}."] if (good := self._marks(best, others, 1)) else []
        faults = (f"{capital(named(other))} {bad}." for other in others if (bad := self._marks(other, [best], -1)))
        return " ".join([*said, next(faults, "")]).strip()

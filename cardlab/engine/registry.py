"""The games that `load` knows. Each is imported only when it is asked for."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from cardlab.engine.errors import look_up

if TYPE_CHECKING:
    from cardlab.engine.definition import Definition
    from cardlab.engine.game import Game

GAMES: dict[str, "str | type[Definition]"] = {}


def load(name: str, /, **options: Any) -> "Game":
    """A game by name, with any options changed: `load("grimy", players=3)`."""
    found = look_up("game", name, GAMES)
    from cardlab.engine.game import Game  # Numba is slow to import, and a misspelt name need not wait

    return Game(resolve_name(found) if isinstance(found, str) else found, options)


def as_game(game: "Game | str") -> "Game":
    """A game, or the printed game of that name."""
    from cardlab.engine.game import Game

    return game if isinstance(game, Game) else load(game)

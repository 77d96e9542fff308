"""The games that `load` knows. Each is imported only when it is asked for."""

import re
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from cardlab.engine.errors import BadValue, look_up, plain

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


def register(definition: type["Definition"]) -> type["Definition"]:
    """Add a game of your own, so that `load` and everything else know it. Also works as a decorator."""
    from cardlab.engine.definition import Definition

    if not (isinstance(definition, type) and issubclass(definition, Definition)):
        raise BadValue(f"register takes a subclass of cardlab.authoring.Definition, not {repr(definition)[:60]}.")
    needed = ("name", "title", "aim", "rules", "Rule", "events")
    if missing := [
        *(name for name in needed if not hasattr(definition, name)),
        *sorted(definition.__abstractmethods__),
    ]:
        raise BadValue(f"{definition.__name__} still needs: {', '.join(missing)}.")
    if not re.fullmatch(r"[a-z][a-z0-9-]{0,39}", definition.name):
        raise BadValue(f"A game's name is lower-case letters, digits and hyphens, not {definition.name!r}.")
    if any(plain(name) == plain(definition.name) and isinstance(home, str) for name, home in GAMES.items()):
        raise BadValue(f"{definition.name!r} is the name of a built-in game. Choose another.")
    GAMES[definition.name] = definition
    return definition

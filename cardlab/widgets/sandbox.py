"""`sandbox`: a game's own widget for setting up cards and seeing what the rules make of them."""

from cardlab.engine.errors import BadValue
from cardlab.engine.game import Game
from cardlab.engine.registry import as_game
from cardlab.widgets.panel import Panel


def sandbox(game: Game | str) -> Panel:
    """Grimy's draw chains, GridGrind's attacks, or Hand and Foot's scorer, with any cards you choose."""
    game = as_game(game)
    if (part := game._part("sandbox")) is None:
        raise BadValue(f"{game.title} has no sandbox. Set out cards with game.position, and pass that to play.")
    widget: Panel = part.Sandbox(game)
    return widget

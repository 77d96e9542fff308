"""`sandbox`: a game's own screen for setting up cards and seeing what the rules make of them."""

from typing import Any

from markupsafe import Markup

from cardlab.basics.errors import BadValue
from cardlab.engine.game import Game
from cardlab.engine.registry import as_game
from cardlab.engine.table import Table
from cardlab.teaching.room import Screen, teaching_of
from cardlab.widgets.panel import Panel


class SandboxWidget(Panel):
    """The widget that `sandbox` returns."""

    def __init__(self, game: Game, screen: Screen) -> None:
        self._screen: Any = screen
        super().__init__(game)

    @property
    def table(self) -> Table:
        """In Grimy and GridGrind, the table once the chain or the turn is over."""
        table: Table = self._screen.table
        return table

    @property
    def scores(self) -> list[int]:
        """In Hand and Foot, each team's score with the round that is entered."""
        return list(self._screen.scores)

    def _helpers(self) -> list[Any]:
        return [self._screen]

    def _draw(self) -> Markup:
        return Markup(self._screen.draw())


def sandbox(game: Game | str) -> SandboxWidget:
    """Grimy's draw chains, GridGrind's attacks, or Hand and Foot's scorer, with any cards you choose."""
    game = as_game(game)
    if (make := teaching_of(game).sandbox) is None:
        raise BadValue(f"{game.title} has no sandbox. Set out cards with game.position, and pass that to play.")
    return SandboxWidget(game, make(game))

"""`sandbox`: a game's own screen for setting up cards and seeing what the rules make of them."""

from typing import Any

import traitlets
from markupsafe import Markup

from cardlab.basics.errors import BadValue
from cardlab.engine.game import Game
from cardlab.engine.registry import as_game
from cardlab.engine.table import Table
from cardlab.teaching.room import Screen, teaching_of
from cardlab.widgets.panel import StillPanel


class SandboxWidget(StillPanel):
    """The widget that `sandbox` returns."""

    table = traitlets.Instance(
        Table, allow_none=True, read_only=True, help="In Grimy and GridGrind, the table once the chain or turn is over."
    )
    scores = traitlets.List(
        traitlets.Int(), read_only=True, help="In Hand and Foot, each team's score with the round that is entered."
    )

    def __init__(self, game: Game, screen: Screen) -> None:
        self._game = game
        self._screen: Any = screen
        super().__init__(game)

    def _publish(self) -> None:
        self.set_trait("table", getattr(self._screen, "table", None))
        try:
            scores = [int(score) for score in getattr(self._screen, "scores", ())]
        except BadValue:  # The entry is impossible so far, which the screen says.
            scores = []
        self.set_trait("scores", scores)

    def _still(self) -> tuple[Game, Markup]:
        return self._game, self._draw()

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

"""The whole course: a front page, and a classroom for each game. A widget and the course file both show it."""

import os
from typing import Any

from markupsafe import Markup

from cardlab.basics.errors import look_up
from cardlab.drawing.markup import act, button, h
from cardlab.drawing.page import styles
from cardlab.drawing.responder import Responder
from cardlab.engine.game import Game, definition_of
from cardlab.engine.registry import GAMES, as_game
from cardlab.teaching.classroom import Classroom
from cardlab.teaching.lessons import read_course


class School(Responder):
    """Without a game it opens on a front page."""

    def __init__(self, game: Game | None, lessons: str | os.PathLike[str] | None, seed: int) -> None:
        self._seed, self._front_page = seed, game is None
        self._room = game and Classroom(game, read_course(game, lessons), seed)
        super().__init__(*filter(None, [game]))

    def _helpers(self) -> list[Any]:
        return [self._room]

    def _on_game(self, name: str | None = None) -> None:
        game = None if name is None else as_game(look_up("game", name, {each: each for each in GAMES}))
        self._room = game and Classroom(game, read_course(game), self._seed)
        self._styles = styles(*filter(None, [game]))

    def _draw(self) -> Markup:
        if self._room:
            return self._room.draw(self._front_page and button("← All games", act("game")))
        tiles = (
            h("button.cl-tile", h("b", game.title), h("span", definition_of(game).aim), do=act("game", name=game.name))
            for game in map(as_game, GAMES)
        )
        return h("div.cl-stack", h("h3", "Learn a card game in ten minutes. Which one?"), h("div.cl-tiles", tiles))

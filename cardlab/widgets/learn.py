"""`learn`: a game from its aim to endless practice, in one widget, under one set of house rules."""

import os
from typing import Any

from markupsafe import Markup

from cardlab.basics.errors import BadValue, look_up
from cardlab.drawing.markup import act, button, h
from cardlab.drawing.page import styles
from cardlab.engine.game import Game, definition_of
from cardlab.engine.options import seed_of
from cardlab.engine.registry import GAMES, as_game
from cardlab.teaching.classroom import Classroom
from cardlab.teaching.lessons import read_course
from cardlab.widgets.panel import Panel


class Learn(Panel):
    """The widget that `learn` returns. Without a game it opens on a front page."""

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


def learn(game: Game | str | None = None, *, lessons: str | os.PathLike[str] | None = None, seed: int = 0) -> Learn:
    """Learn a game by playing: its aim, lessons, an example game, a coached game, practice and the rules.

    `lessons` is a teacher's own lesson file. The `seed` chooses the practice questions.
    """
    if game is None and lessons is not None:
        raise BadValue("Name the game that the lessons are for.")
    return Learn(None if game is None else as_game(game), lessons, seed_of(seed))

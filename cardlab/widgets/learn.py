"""`learn`: a game from its aim to endless practice, in one widget, under one set of house rules."""

import os
from functools import partial

from cardlab.basics.errors import BadValue
from cardlab.engine.game import Game
from cardlab.engine.options import seed_of
from cardlab.engine.registry import as_game
from cardlab.files.reading import as_path
from cardlab.teaching.lessons import read_course
from cardlab.teaching.practice import makers
from cardlab.teaching.school import CourseScreen
from cardlab.widgets.panel import Panel


class Learn(CourseScreen, Panel):
    """The widget that `learn` returns. Without a game it opens on a front page."""


def learn(game: Game | str | None = None, *, lessons: str | os.PathLike[str] | None = None, seed: int = 0) -> Learn:
    """Learn a game by playing: its aim, lessons, an example game, a coached game, practice and the rules.

    `lessons` is a teacher's own lesson file. The `seed` chooses the practice questions.
    """
    if game is None and lessons is not None:
        raise BadValue("Name the game that the lessons are for.")
    game, seed = None if game is None else as_game(game), seed_of(seed)
    if seed and game and not makers(game):
        raise BadValue(f"The seed chooses the practice questions, and {game.title} has none.")
    return Learn(game, partial(read_course, path=None if lessons is None else as_path(lessons)), seed)

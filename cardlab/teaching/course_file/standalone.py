"""The course as the course file runs it, in a browser's own Python. worker.js calls `start`."""

import json
import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from markupsafe import Markup

from cardlab.bots.duels import lookers_in_browser
from cardlab.engine.compiling.marks import is_ours
from cardlab.engine.game import HOUSE_RULES, Game
from cardlab.engine.registry import register
from cardlab.teaching.course_screen import CourseScreen
from cardlab.teaching.lesson_file import Course


@dataclass(frozen=True)
class CourseSettings:
    """What the teacher chose. The lessons are already read and checked, so the page needs no YAML."""

    game: Game | None
    courses: dict[str, Course]  # by game
    seed: int
    lookers: Sequence[str]  # the bots that look ahead at its house rules


def game_from(classes: Sequence[tuple[str, str]], changes: dict[str, Any]) -> Game:
    """A game in the settings. Its class, and then each of its house rules, is given by module and name."""
    found = (getattr(import_module(module), name) for module, name in classes)
    if not is_ours(base := next(found)):
        register(base)
    return Game(base, {**changes, HOUSE_RULES: list(found)})


class Standalone(CourseScreen):
    """Each frame and each download goes to `post`, as JSON."""

    _in_browser = True

    def __init__(self, settings: CourseSettings, post: Callable[[str], Any]) -> None:
        self._post, self._styles_posted = post, ""
        super().__init__(
            settings.game, lambda game: settings.courses[game.name], settings.seed, games=list(settings.courses)
        )

    def answer(self, action: str) -> None:
        self._act(json.loads(action))
        self.post_frame()

    def post_frame(self) -> None:
        styles = {} if self._styles == self._styles_posted else {"styles": self._styles}
        self._styles_posted = self._styles
        self._post(json.dumps({"frame": self._frame, **styles}))

    def first_screen(self) -> tuple[Markup, str]:
        """What a new learner sees, and its styles, to be shown while Python starts."""
        return self._page(), self._styles

    def _download(self, name: str, text: str) -> None:
        self._post(json.dumps({"download": name, "text": text}))


def start(settings_file: str, post: Callable[[str], Any]) -> Callable[[str], None]:
    """Post the first frame, and return what answers actions."""
    settings = pickle.loads(Path(settings_file).read_bytes())
    lookers_in_browser.update(settings.lookers)
    screen = Standalone(settings, post)
    screen.post_frame()
    return screen.answer

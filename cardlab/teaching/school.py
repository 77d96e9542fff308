"""The whole course: a front page, and a classroom for each game. A widget and the course file both show it."""

from collections.abc import Callable, Iterable
from typing import Any

from markupsafe import Markup

from cardlab.basics.errors import look_up
from cardlab.drawing.markup import act, button, h, join
from cardlab.drawing.responder import Responder
from cardlab.engine.game import Game
from cardlab.engine.registry import GAMES, as_game
from cardlab.teaching.bookmark import Bookmark
from cardlab.teaching.classroom import GameCourse
from cardlab.teaching.front import front_page
from cardlab.teaching.hand_in import HandIn
from cardlab.teaching.lessons import Course
from cardlab.teaching.progress import Progress, kept_in_browser, stored

OPEN_GAME = "cardlab-open"


class CourseScreen(Responder):
    """Without a game it opens on a front page of `games`. `course_of` gives a game's lessons."""

    def __init__(
        self, game: Game | None, course_of: Callable[[Game], Course], seed: int, games: Iterable[str] = GAMES
    ) -> None:
        self._seed, self._front_page, self._course_of = seed, game is None, course_of
        self._rooms: dict[str, tuple[GameCourse, Bookmark]] = {}
        self._open: str | None = None  # the name of the game whose room is shown
        self._progress = {name: Progress(name) for name in games} if game is None else {}  # by game
        self._games = [game] if game else list(map(as_game, games))
        if game:
            self._enter(game)
        self._hand_in = HandIn(list(self._progress.values())) if kept_in_browser() else None
        super().__init__(*self._games)

    def _room_of(self, game: Game) -> GameCourse:
        if game.name not in self._rooms:
            course = self._course_of(game)
            room = GameCourse(game, course, self._seed, self._progress.setdefault(game.name, Progress(course.name)))
            self._rooms[game.name] = room, Bookmark(room, game, course.name)
        return self._rooms[game.name][0]

    def _enter(self, game: Game) -> None:
        self._room_of(game).welcome_back()
        self._open = game.name

    @property
    def _room(self) -> GameCourse | None:
        return self._rooms[self._open][0] if self._open else None

    def _helpers(self) -> list[Any]:
        return [self._room, self._hand_in]

    def _on_game(self, name: str | None = None) -> None:
        game = None if name is None else as_game(look_up("game", name, {each: each for each in self._progress}))
        self._open = None
        if game:
            self._enter(game)

    # What the browser keeps. `remember` in cardlab.js stores it, or sends `recall` if it finds something else there.

    def _kept(self) -> dict[str, Progress | HandIn | Bookmark]:
        bookmark = self._rooms[self._open][1] if self._open else None
        return {each.key: each for each in (*self._progress.values(), self._hand_in, bookmark) if each}

    def _on_recall(self, changed: dict[str, dict[str, str | None]]) -> None:
        for key, keeper in self._kept().items():
            if key in changed:
                keeper.recall(stored(changed[key]["before"]), stored(changed[key]["now"]))
                if self._room and isinstance(keeper, Progress) and not changed[key]["before"]:
                    self._room.welcome_back()
        opening = changed.get(OPEN_GAME)
        if opening and not opening["before"] and (name := stored(opening["now"]).get("game")) in list(self._progress):
            self._on_game(name)

    def _note(self) -> Markup:
        values = {key: keeper.to_keep() for key, keeper in self._kept().items()}
        if self._front_page:
            values[OPEN_GAME] = {"game": self._open}
        return h("span", hidden=True, data_remember=values, do=act("recall"), key="remember")

    def _draw(self) -> Markup:
        page = self._page()
        return join(page, self._hand_in.draw(), self._note()) if self._hand_in else page

    def _page(self) -> Markup:
        if self._room:
            return self._room.draw(self._front_page and button("← All games", act("game")))
        return front_page((game, self._room_of(game).taught, self._progress[game.name].solved) for game in self._games)

"""`learn`: a game from its aim to endless practice, in one widget, under one set of house rules."""

import os
from typing import Any

from markupsafe import Markup

from cardlab.engine.errors import BadValue, look_up
from cardlab.engine.game import Game
from cardlab.engine.markup import act, button, h, join
from cardlab.engine.options import seed_of
from cardlab.engine.registry import GAMES, as_game
from cardlab.engine.scene import Story
from cardlab.ui.controls import house_rules, with_option
from cardlab.ui.page import picture, styles
from cardlab.ui.panel import Download, Panel
from cardlab.ui.play import PERSON, Host
from cardlab.ui.teaching.example import ExamplePlayer
from cardlab.ui.teaching.lessons import Course, read_course
from cardlab.ui.teaching.player import LessonPlayer
from cardlab.ui.teaching.practice import Practice, makers
from cardlab.ui.teaching.printing import rule_sheet, rules_html, worksheet
from cardlab.ui.teaching.progress import Progress

TABS = {
    "aim": "The aim",
    "lessons": "Lessons",
    "example": "Watch a game",
    "play": "Play",
    "practice": "Practice",
    "rules": "Rules",
}


class Classroom:
    """One game's tabs. Each is made when first opened, and starts again when a house rule changes."""

    def __init__(self, game: Game, course: Course, seed: int) -> None:
        self._game, self._course, self._seed = game, course, seed
        self._progress = Progress(course.name)
        self._open: dict[str, Any] = {}
        self._tab = "lessons" if self._progress.solved else "aim"

    def _current(self) -> Any:
        game, example = self._game, self._course.example
        make = {
            "lessons": lambda: LessonPlayer(game, self._course, self._progress),
            "example": lambda: example and ExamplePlayer(game, example),
            "play": lambda: Host(game.deal(), [PERSON]),
            "practice": lambda: Practice(game, self._seed),
        }.get(self._tab)
        if make and self._tab not in self._open:
            self._open[self._tab] = make()  # type: ignore[no-untyped-call]
        return self._open.get(self._tab)

    def _tabs(self) -> dict[str, str]:
        has = {"lessons": self._course.lessons, "example": self._course.example, "practice": makers(self._game)}
        return {name: label for name, label in TABS.items() if has.get(name, True)}

    def parts(self) -> list[Any]:
        return [self._current()]

    def on_tab(self, name: str) -> None:
        self._tab = name if name in self._tabs() else "play"

    def on_recall(self, value: str | None) -> None:
        self._progress.recall(value)
        if self._progress.solved and self._tab == "aim":
            self._tab = "lessons"

    def on_option(self, name: str | None = None, value: Any = None) -> None:
        game, kept = with_option(self._game, name, value), {}
        if (host := self._open.get("play")) and host.game == self._game:
            host.on_option(name, value)  # the same people, and the same deal
            kept["play"] = host
        self._game, self._open = game, kept

    def on_deal(self) -> None:
        """A game that was taken over or resumed may have other rules. The next one has the course's again."""
        if (host := self._open.get("play")) and host.game == self._game:
            host.on_deal()
        else:
            self._open.pop("play", None)

    def on_try_it(self) -> None:
        """Take the example game over at the step shown."""
        table = self._open["example"].walk.table
        seats = [
            PERSON if seat == self._open["example"].walk.viewer else "greedy" for seat in range(table.game.players)
        ]
        self._open["play"], self._tab = Host(table, seats), "play"

    def on_rule_sheet(self) -> Download:
        return Download(f"{self._game.name}-rules.html", rule_sheet(self._game)._page())

    def on_worksheet(self) -> Download:
        seed = self._open["practice"].seed
        return Download(f"{self._game.name}-worksheet-{seed}.html", worksheet(self._game, seed=seed)._page())

    def _aim(self) -> Markup:
        names = ["You", *(f"Bot {seat}" for seat in range(1, self._game.players))]
        onward = "lessons" if self._course.lessons else "play"
        return h(
            "div.cl-stack.cl-still",
            h("p.cl-aim", self._game._definition.aim),
            h("div", button(f"Start: {TABS[onward].lower()} →", act("tab", name=onward), "cl-main", key="start")),
            picture(Story(self._game.deal(7), 0, names).scenes[-1]),
            h("p.cl-quiet", "This is the table at the start of a game, as you would see it."),
        )

    def _rules(self) -> Markup:
        return h(
            "div.cl-stack",
            house_rules(self._game, "The lessons, the game, the coach, practice and this sheet all follow these."),
            h("div", button("Printable rule sheet", act("rule_sheet"))),
            rules_html(self._game),
        )

    def _content(self) -> Markup:
        match self._tab, self._current():
            case "aim", _:
                return self._aim()
            case "rules", _:
                return self._rules()
            case "example", example:
                live = not example.walk.scene.view["outcome"]
                return Markup(example.draw(live and button("Take over from here", act("try_it"))))
            case _, other:
                return Markup(other.draw())

    def draw(self, *before: Any) -> Markup:
        content = self._content()
        tabs = (
            button(label, act("tab", name=name), "cl-tab", aria_current=name == self._tab and "page", key=f"tab-{name}")
            for name, label in self._tabs().items()
        )
        title = h("h3", self._game.title)
        heading = h("nav.cl-row.cl-tabs", before, title, h("div.cl-row", tabs), aria_label="Parts of the course")
        return join(heading, h("div", content, key=self._tab), self._progress.note())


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
            h("button.cl-tile", h("b", game.title), h("span", game._definition.aim), do=act("game", name=game.name))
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

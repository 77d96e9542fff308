"""One game's course: its tabs, under one set of house rules."""

from typing import Any

from markupsafe import Markup

from cardlab.drawing.controls import Download, house_rules, with_option
from cardlab.drawing.markup import act, button, h, join
from cardlab.drawing.page import picture
from cardlab.drawing.story import Story
from cardlab.engine.game import Game, definition_of
from cardlab.teaching.example import ExamplePlayer
from cardlab.teaching.host import PERSON, Host
from cardlab.teaching.lesson_player import LessonPlayer
from cardlab.teaching.lessons import Course
from cardlab.teaching.practice import Practice, makers
from cardlab.teaching.printing import page_of, rule_sheet, rules_html, worksheet
from cardlab.teaching.progress import Progress
from cardlab.teaching.room import teaching_of

TABS = {
    "aim": "The aim",
    "lessons": "Lessons",
    "example": "Watch a game",
    "play": "Play",
    "practice": "Practice",
    "sandbox": "Try things out",
    "rules": "Rules",
}


class Classroom:
    """One game's tabs. Each is made when first opened, and starts again when a house rule changes."""

    def __init__(self, game: Game, course: Course, seed: int, progress: Progress) -> None:
        self._game, self._course, self._seed, self._progress = game, course, seed, progress
        self._open: dict[str, Any] = {}
        self._tab = "lessons" if self._progress.solved else "aim"

    def _current(self) -> Any:
        game, example = self._game, self._course.example
        make = {
            "lessons": lambda: LessonPlayer(game, self._course, self._progress),
            "example": lambda: example and ExamplePlayer(game, example),
            "play": lambda: Host(game.deal(), [PERSON]),
            "practice": lambda: Practice(game, self._seed, self._progress),
            "sandbox": lambda: (screen := teaching_of(game).sandbox) and screen(game),
        }.get(self._tab)
        if make and self._tab not in self._open:
            self._open[self._tab] = make()  # type: ignore[no-untyped-call]
        return self._open.get(self._tab)

    def _tabs(self) -> dict[str, str]:
        has: dict[str, Any] = {
            "lessons": self._course.lessons,
            "example": self._course.example,
            "practice": makers(self._game),
        }
        has["sandbox"] = teaching_of(self._game).sandbox
        return {name: label for name, label in TABS.items() if has.get(name, True)}

    def parts(self) -> list[Any]:
        return [self._current()]

    def on_tab(self, name: str) -> None:
        self._tab = name if name in self._tabs() else "play"

    @property
    def place(self) -> tuple[Game, str, Host | None]:
        """The rules, the tab and the game in hand: what a bookmark keeps."""
        return self._game, self._tab, self._open.get("play")

    def go_to(self, game: Game, tab: str, host: Host | None) -> None:
        if game != self._game:
            self._game, self._open = game, {}
        if host:
            self._open["play"] = host
        self.on_tab(tab)

    def welcome_back(self) -> None:
        """The browser's progress has come."""
        if self._progress.solved and self._tab == "aim":
            self._tab = "lessons"

    def on_option(self, name: str | None = None, value: Any = None) -> None:
        if self._tab == "sandbox":  # Its controls are its own, and so are its deals.
            self._current().on_option(name, value)
            return
        game, kept = with_option(self._game, name, value), {}
        if (host := self._open.get("play")) and host.game == self._game:
            host.on_option(name, value)  # the same people, and the same deal
            kept["play"] = host
        self._game, self._open = game, kept

    def on_deal(self) -> None:
        """A game that was taken over or resumed may have other rules. The next one has the course's again."""
        if self._tab == "sandbox":
            self._current().on_deal()
        elif (host := self._open.get("play")) and host.game == self._game:
            host.on_deal()
        else:
            self._open.pop("play", None)

    def on_try_it(self) -> None:
        """Take the example game over at the step shown."""
        table = self._open["example"].replay.table
        seats = [
            PERSON if seat == self._open["example"].replay.viewer else "greedy" for seat in range(table.game.players)
        ]
        self._open["play"], self._tab = Host(table, seats), "play"

    def on_rule_sheet(self) -> Download:
        return Download(f"{self._game.name}-rules.html", page_of(rule_sheet(self._game)))

    def on_worksheet(self) -> Download:
        seed = self._open["practice"].seed
        return Download(f"{self._game.name}-worksheet-{seed}.html", page_of(worksheet(self._game, seed=seed)))

    def _aim(self) -> Markup:
        names = ["You", *(f"Bot {seat}" for seat in range(1, self._game.players))]
        onward = "lessons" if self._course.lessons else "play"
        return h(
            "div.cl-stack.cl-still",
            h("p.cl-aim", definition_of(self._game).aim),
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
                live = not example.replay.scene.view["outcome"]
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
        return join(heading, h("div", content, key=self._tab))

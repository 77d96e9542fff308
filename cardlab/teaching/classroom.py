"""One game's course: its tabs, under one set of house rules."""

from typing import Any, NamedTuple, cast

from markupsafe import Markup

from cardlab.basics.errors import BadValue
from cardlab.drawing.controls import Download, house_rules, with_option
from cardlab.drawing.markup import act, button, h, join
from cardlab.engine.game import Game
from cardlab.engine.table import PERSON
from cardlab.teaching.example import ExamplePlayer
from cardlab.teaching.fitting import Syllabus, syllabus
from cardlab.teaching.front import doors, start_page
from cardlab.teaching.host import TableScreen
from cardlab.teaching.lesson_player import LessonPlayer
from cardlab.teaching.lessons import Course
from cardlab.teaching.practice import Practice, makers
from cardlab.teaching.printing import page_of, question_sheet, rule_sheet, rules_html
from cardlab.teaching.progress import Progress, kept_in_browser
from cardlab.teaching.room import teaching_of


class Tab(NamedTuple):
    icon: str
    label: str
    offer: str = ""  # what the start page and the finish say of it


TABS = {
    "aim": Tab("🏠", "Home"),
    "lessons": Tab("⭐", "Lessons"),
    "example": Tab("👀", "Watch a game", "See a whole game, and guess the moves."),
    "play": Tab("🃏", "Play", "Take on the bots. A coach helps if you ask."),
    "practice": Tab("🎯", "Practice", "Quick questions, as many as you like."),
    "sandbox": Tab("🧪", "Try things out"),
    "rules": Tab("📖", "Rules"),
}


class GameCourse:
    """One game's tabs. Each is made when first opened, and starts again when a house rule changes."""

    def __init__(self, game: Game, course: Course, seed: int, progress: Progress) -> None:
        self._game, self._course, self._seed, self._progress = game, course, seed, progress
        self._open: dict[str, Any] = {}
        # On a page that a class shares, the answers are the teacher's, and so are any rules that the teacher set.
        self._shared = kept_in_browser()
        self._fixed = self._shared and (course.teachers or game != game.printed())
        self._tab = "lessons" if self._progress.solved else "aim"

    @property
    def taught(self) -> Syllabus:
        if "syllabus" not in self._open:
            self._open["syllabus"] = syllabus(self._course, self._game)
        return cast(Syllabus, self._open["syllabus"])

    def _current(self) -> Any:
        game, example = self._game, self._course.example
        make = {
            "lessons": lambda: LessonPlayer(game, self.taught, self._progress, self._doors()),
            "example": lambda: example and ExamplePlayer(game, example, kept=self._course.teachers),
            "play": lambda: TableScreen(game.deal(), [PERSON]),
            "practice": lambda: Practice(game, self._seed, self._progress),
            "sandbox": lambda: (screen := teaching_of(game).sandbox) and screen(game),
        }.get(self._tab)
        if make and self._tab not in self._open:
            self._open[self._tab] = make()  # type: ignore[no-untyped-call]
        return self._open.get(self._tab)

    def _tabs(self) -> dict[str, Tab]:
        has: dict[str, Any] = {
            "lessons": self._course.lessons or self._course.extras,
            "example": self._course.example,
            "practice": makers(self._game),
        }
        has["sandbox"] = teaching_of(self._game).sandbox
        return {name: tab for name, tab in TABS.items() if has.get(name, True)}

    def parts(self) -> list[Any]:
        return [self._current()]

    def on_tab(self, name: str) -> None:
        self._tab = name if name in self._tabs() else "play"

    @property
    def place(self) -> tuple[Game, str, TableScreen | None]:
        """The rules, the tab and the game in hand: what a bookmark keeps."""
        return self._game, self._tab, self._open.get("play")

    def go_to(self, game: Game, tab: str, host: TableScreen | None) -> None:
        if game != self._game and not self._fixed:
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
        if self._fixed:
            raise BadValue("Your teacher has set the rules for this page.")
        game, kept = with_option(self._game, name, value), {}
        if host := self._open.get("play"):
            host.deal_again(game)
            kept["play"] = host
        self._game, self._open = game, kept

    def on_deal(self) -> None:
        """A game that was taken over or resumed may have other rules. The next one has the course's again."""
        if self._tab == "sandbox":
            self._current().on_deal()
        elif host := self._open.get("play"):
            host.on_deal(self._game)

    def on_try_it(self) -> None:
        """Take the example game over at the step shown."""
        table = self._open["example"].replay.table
        seats = [
            PERSON if seat == self._open["example"].replay.viewer else "greedy" for seat in range(table.game.players)
        ]
        self._open["play"], self._tab = TableScreen(table, seats), "play"

    def on_rule_sheet(self) -> Download:
        return Download(f"{self._game.name}-rules.html", page_of(rule_sheet(self._game)))

    def on_worksheet(self) -> Download:
        seed = self._open["practice"].seed
        sheet = question_sheet(self._game, seed, with_key=not self._shared)
        return Download(f"{self._game.name}-worksheet-{seed}.html", page_of(sheet))

    def _doors(self) -> Markup:
        return doors((*tab, act("tab", name=name)) for name, tab in self._tabs().items() if tab.offer)

    def _rules(self) -> Markup:
        return h(
            "div.cl-stack",
            not self._fixed
            and house_rules(self._game, "The lessons, the game, the coach, practice and this sheet all follow these."),
            h("div", button("Printable rule sheet", act("rule_sheet"))),
            rules_html(self._game),
        )

    def _content(self) -> Markup:
        match self._tab, self._current():
            case "aim", _:
                return start_page(self._game, self.taught, self._progress.solved, self._doors())
            case "play", host:
                return Markup(host.draw(rules=not self._fixed))
            case "rules", _:
                return self._rules()
            case "example", example:
                live = not example.replay.scene.view["outcome"]
                return Markup(example.draw(live and button("Take over from here", act("try_it"))))
            case _, other:
                return Markup(other.draw())

    def _tab_button(self, name: str, tab: Tab) -> Markup:
        first, space, rest = tab.label.partition(" ")
        return button(
            h("span", first, rest and h("span.cl-wide", space, rest)),
            act("tab", name=name),
            "cl-tab",
            aria_label=tab.label,
            aria_current=name == self._tab and "page",
            data_icon=tab.icon,
            key=f"tab-{name}",
        )

    def draw(self, *before: Any) -> Markup:
        content = self._content()
        tabs = h("div.cl-row", (self._tab_button(name, tab) for name, tab in self._tabs().items()))
        heading = h("nav.cl-row.cl-tabs", before, h("h3", self._game.title), tabs, aria_label="Parts of the course")
        return join(heading, h("div", content, key=self._tab))

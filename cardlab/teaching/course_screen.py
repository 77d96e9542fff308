"""The whole course: a front page, and each game's tabs. A widget and the course file both show it."""

import hashlib
import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple, cast

from markupsafe import Markup

from cardlab.basics.errors import BadValue, CardlabError, look_up
from cardlab.drawing.controls import Download, house_rules, with_option
from cardlab.drawing.markup import act, button, h, join
from cardlab.drawing.responder import Responder
from cardlab.engine.game import Game
from cardlab.engine.registry import GAMES, as_game
from cardlab.engine.table import PERSON
from cardlab.files.saves import from_text, to_text
from cardlab.teaching.example import ExamplePlayer
from cardlab.teaching.extension import teaching_of
from cardlab.teaching.hand_in import HandIn
from cardlab.teaching.lesson_file import Course
from cardlab.teaching.lesson_player import LessonPlayer, doors, front_page, start_page
from cardlab.teaching.practice import Practice, makers
from cardlab.teaching.printing import page_of, question_sheet, rule_sheet, rules_html
from cardlab.teaching.progress import Progress, kept_in_browser, stored
from cardlab.teaching.syllabus import Syllabus, syllabus
from cardlab.teaching.table_screen import TableScreen

# One game's course: its tabs, under one set of house rules.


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


# Where a learner is in one game's course, with the game in hand, so that a reload or a second tab opens there.


class Bookmark:
    def __init__(self, room: GameCourse, game: Game, course: str) -> None:
        """`game` has the teacher's rules. A course under other rules has another bookmark."""
        self._room, self._game = room, game
        rules = hashlib.sha256(json.dumps(game.changes, sort_keys=True).encode()).hexdigest()[:12]
        self.key = f"cardlab-place:{course}:{rules}"

    def _controlled(self, options: dict[str, Any]) -> dict[str, Any]:
        """Only the options that have a control: a served page must not be able to name a file."""
        settings = self._game.settings
        return {name: value for name, value in options.items() if name in settings and settings[name].kind}

    def to_keep(self) -> dict[str, Any]:
        game, tab, host = self._room.place
        hand = host and {"saved": to_text(host.live.table)}
        return {"tab": tab, "options": self._controlled(game.options), "hand": hand}

    def recall(self, before: dict[str, Any], now: dict[str, Any]) -> None:
        """A new page goes to the place. An older one stays put, but takes up a game that another has played on."""
        first = not before
        played_elsewhere = now.get("hand") != before.get("hand") == self.to_keep()["hand"]
        if not (first or played_elsewhere):
            return
        with suppress(CardlabError, LookupError, TypeError, AttributeError):  # a damaged bookmark counts as none
            game, host = self._game.adjusted(self._controlled(now["options"])), None
            if hand := now["hand"]:
                host = TableScreen(from_text(hand["saved"], "The game in hand"))
            self._room.go_to(game, now["tab"] if first else self._room.place[1], host)


# The whole course: a front page, and a classroom for each game. A widget and the course file both show it.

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

"""The whole course: a front page, and each game's tabs. A widget and the course file both show it."""

import hashlib
import json
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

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
from cardlab.teaching.hand_in import HandIn, Outline, outline_of
from cardlab.teaching.lesson_file import Course
from cardlab.teaching.lesson_player import LessonPlayer
from cardlab.teaching.practice import Practice
from cardlab.teaching.printing import page_of, question_sheet, rule_sheet, rules_html
from cardlab.teaching.progress import Progress, kept_in_browser, stored
from cardlab.teaching.syllabus import Syllabus, count_solved, fit_course, house_rules_note
from cardlab.teaching.table_screen import TableScreen

OPEN_GAME = "cardlab-open"  # where the browser keeps which game is open


class Tab(NamedTuple):
    icon: str
    label: str
    offer: str = ""  # what the start page and the finish say of it


TABS = {
    "aim": Tab("🏠", "Home"),
    "lessons": Tab("⭐", "Lessons"),
    "example": Tab("👀", "Watch a game", "See a whole game, and guess the moves."),
    "play": Tab("🃏", "Play", "Take on the bots, or a friend."),
    "practice": Tab("🎯", "Practice", "Quick questions, as many as you like."),
    "sandbox": Tab("🧪", "Try things out"),
    "rules": Tab("📖", "Rules"),
}


class GameCourse:
    """One game's tabs. Each is made when first opened, and starts again when a house rule changes."""

    def __init__(self, game: Game, course: Course, seed: int, progress: Progress) -> None:
        self._game, self._course, self._seed, self._progress = game, course, seed, progress
        self._screens: dict[str, Any] = {}  # by tab
        self._syllabus: Syllabus | None = None
        # On a page that a class shares, the answers are the teacher's, and so are any rules that the teacher set.
        self._shared = kept_in_browser()
        self._rules_locked = self._shared and (course.from_teacher or game != game.printed())
        self._tab = "lessons" if self._progress.solved else "aim"

    @property
    def syllabus(self) -> Syllabus:
        """The lessons under the present house rules."""
        if self._syllabus is None:
            self._syllabus = fit_course(self._course, self._game)
        return self._syllabus

    @property
    def outline(self) -> Outline:
        return outline_of(self._game, self.syllabus.lessons)

    def _change_rules(self, game: Game) -> None:
        self._game, self._screens, self._syllabus = game, {}, None

    def _current_screen(self) -> Any:
        game, example = self._game, self._course.example
        make = {
            "lessons": lambda: LessonPlayer(game, self.syllabus, self._progress, self._other_tabs()),
            "example": lambda: example and ExamplePlayer(game, example, keep_recorded=self._course.from_teacher),
            "play": lambda: TableScreen(game.deal(), [PERSON]),
            "practice": lambda: Practice(game, self._seed, self._progress),
            "sandbox": lambda: (screen := teaching_of(game).sandbox) and screen(game),
        }.get(self._tab)
        if make and self._tab not in self._screens:
            self._screens[self._tab] = make()  # type: ignore[no-untyped-call]
        return self._screens.get(self._tab)

    def _tabs(self) -> dict[str, Tab]:
        has: dict[str, Any] = {
            "lessons": self._course.lessons or self._course.extras,
            "example": self._course.example,
            "practice": teaching_of(self._game).practice,
            "sandbox": teaching_of(self._game).sandbox,
        }
        return {name: tab for name, tab in TABS.items() if has.get(name, True)}

    def parts(self) -> list[Any]:
        return [self._current_screen()]

    def on_tab(self, name: str) -> None:
        self._tab = name if name in self._tabs() else "play"

    @property
    def place(self) -> tuple[Game, str, TableScreen | None]:
        """The rules, the tab and the game in hand: what a bookmark keeps."""
        return self._game, self._tab, self._screens.get("play")

    def go_to(self, game: Game, tab: str, table_screen: TableScreen | None) -> None:
        if game != self._game and not self._rules_locked:
            self._change_rules(game)
        if table_screen:
            self._screens["play"] = table_screen
        self.on_tab(tab)

    def welcome_back(self) -> None:
        """The browser's progress has come."""
        if self._progress.solved and self._tab == "aim":
            self._tab = "lessons"

    def on_option(self, name: str | None = None, value: Any = None) -> None:
        if self._tab == "sandbox":  # Its controls are its own, and so are its deals.
            self._current_screen().on_option(name, value)
            return
        if self._rules_locked:
            raise BadValue("Your teacher has set the rules for this page.")
        game = with_option(self._game, name, value)
        if table_screen := self._screens.get("play"):
            table_screen.deal_again(game)
        self._change_rules(game)
        if table_screen:
            self._screens["play"] = table_screen

    def on_deal(self) -> None:
        """A game that was taken over or resumed may have other rules. The next one has the course's again."""
        if self._tab == "sandbox":
            self._current_screen().on_deal()
        elif table_screen := self._screens.get("play"):
            table_screen.on_deal(self._game)

    def on_try_it(self) -> None:
        """Take the example game over at the step shown."""
        replay = self._screens["example"].replay
        table = replay.table
        seats = [PERSON if seat == replay.viewer else "greedy" for seat in range(table.game.players)]
        self._screens["play"], self._tab = TableScreen(table, seats), "play"

    def on_rule_sheet(self) -> Download:
        return Download(f"{self._game.name}-rules.html", page_of(rule_sheet(self._game)))

    def on_worksheet(self) -> Download:
        seed = self._screens["practice"].seed
        sheet = question_sheet(self._game, seed, with_key=not self._shared)
        return Download(f"{self._game.name}-worksheet-{seed}.html", page_of(sheet))

    def _other_tabs(self) -> Markup:
        return _big_buttons((*tab, act("tab", name=name)) for name, tab in self._tabs().items() if tab.offer)

    def _rules(self) -> Markup:
        return h(
            "div.cl-stack",
            not self._rules_locked
            and house_rules(self._game, "The lessons, the game, the coach, practice and this sheet all follow these."),
            h("div", button("Printable rule sheet", act("rule_sheet"))),
            rules_html(self._game),
        )

    def _content(self) -> Markup:
        match self._tab, self._current_screen():
            case "aim", _:
                return _start_page(self._game, self.syllabus, self._progress.solved, self._other_tabs())
            case "play", table_screen:
                return Markup(table_screen.draw(rules=not self._rules_locked))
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


class Bookmark:
    """Where a learner is in one game's course, with the game in hand, so that a reload or a second tab opens there."""

    def __init__(self, game_course: GameCourse, game: Game, course: str) -> None:
        """`game` has the teacher's rules. A course under other rules has another bookmark."""
        self._game_course, self._game = game_course, game
        rules = hashlib.sha256(json.dumps(game.changes, sort_keys=True).encode()).hexdigest()[:12]
        self.key = f"cardlab-place:{course}:{rules}"

    def _controlled(self, options: dict[str, Any]) -> dict[str, Any]:
        """Only the options that have a control: a served page must not be able to name a file."""
        settings = self._game.settings
        return {name: value for name, value in options.items() if name in settings and settings[name].kind}

    def to_keep(self) -> dict[str, Any]:
        game, tab, table_screen = self._game_course.place
        hand = table_screen and {"saved": to_text(table_screen.live.table)}
        return {"tab": tab, "options": self._controlled(game.options), "hand": hand}

    def recall(self, before: dict[str, Any], now: dict[str, Any]) -> None:
        """A new page goes to the place. An older one stays put, but takes up a game that another has played on."""
        first = not before
        played_elsewhere = now.get("hand") != before.get("hand") == self.to_keep()["hand"]
        if not (first or played_elsewhere):
            return
        with suppress(CardlabError, LookupError, TypeError, AttributeError):  # a damaged bookmark counts as none
            game, table_screen = self._game.adjusted(self._controlled(now["options"])), None
            if hand := now["hand"]:
                table_screen = TableScreen(from_text(hand["saved"], "The game in hand"))
            self._game_course.go_to(game, now["tab"] if first else self._game_course.place[1], table_screen)


class CourseScreen(Responder):
    """Without a game it opens on a choice of `games`. `course_of` gives a game's lessons."""

    def __init__(
        self, game: Game | None, course_of: Callable[[Game], Course], seed: int, games: Iterable[str] = GAMES
    ) -> None:
        self._seed, self._has_choice, self._course_of = seed, game is None, course_of
        self._game_courses: dict[str, tuple[GameCourse, Bookmark]] = {}
        self._open_game: str | None = None  # the name of the game whose course is shown
        self._progress = {name: Progress(name) for name in games} if game is None else {}  # by game
        self._games = [game] if game else list(map(as_game, games))
        if game:
            self._enter(game)
        self._hand_in = HandIn(list(self._progress.values()), self._outlines) if kept_in_browser() else None
        super().__init__(*self._games)

    def _game_course_for(self, game: Game) -> GameCourse:
        if game.name not in self._game_courses:
            course = self._course_of(game)
            game_course = GameCourse(
                game, course, self._seed, self._progress.setdefault(game.name, Progress(course.name))
            )
            self._game_courses[game.name] = game_course, Bookmark(game_course, game, course.name)
        return self._game_courses[game.name][0]

    def _outlines(self) -> dict[str, Outline]:
        return {self._progress[game.name].course: self._game_course_for(game).outline for game in self._games}

    def _enter(self, game: Game) -> None:
        self._game_course_for(game).welcome_back()
        self._open_game = game.name

    @property
    def _game_course(self) -> GameCourse | None:
        return self._game_courses[self._open_game][0] if self._open_game else None

    def _helpers(self) -> list[Any]:
        return [self._game_course, self._hand_in]

    def _on_game(self, name: str | None = None) -> None:
        game = None if name is None else as_game(look_up("game", name, {each: each for each in self._progress}))
        self._open_game = None
        if game:
            self._enter(game)

    # What the browser keeps. `remember` in cardlab.js stores it, or sends `recall` if it finds something else there.

    def _keepers(self) -> dict[str, Progress | HandIn | Bookmark]:
        bookmark = self._game_courses[self._open_game][1] if self._open_game else None
        return {each.key: each for each in (*self._progress.values(), self._hand_in, bookmark) if each}

    def _on_recall(self, changed: dict[str, dict[str, str | None]]) -> None:
        for key, keeper in self._keepers().items():
            if key in changed:
                keeper.recall(stored(changed[key]["before"]), stored(changed[key]["now"]))
                if self._game_course and isinstance(keeper, Progress) and not changed[key]["before"]:
                    self._game_course.welcome_back()
        opening = changed.get(OPEN_GAME)
        if opening and not opening["before"] and (name := stored(opening["now"]).get("game")) in list(self._progress):
            self._on_game(name)

    def _storage_request(self) -> Markup:
        values = {key: keeper.to_keep() for key, keeper in self._keepers().items()}
        if self._has_choice:
            values[OPEN_GAME] = {"game": self._open_game}
        return h("span", hidden=True, data_remember=values, do=act("recall"), key="remember")

    def _draw(self) -> Markup:
        page = self._page()
        return join(page, self._hand_in.draw(), self._storage_request()) if self._hand_in else page

    def _page(self) -> Markup:
        if self._game_course:
            return self._game_course.draw(self._has_choice and button("← All games", act("game")))
        return _choice_of_games(
            _game_tile(game, self._game_course_for(game).syllabus, self._progress[game.name].solved)
            for game in self._games
        )


# The pages that invite: the choice of a game, and a game's start


def _cover(game: Game) -> Markup:
    own = teaching_of(game).cover
    return h("span.cl-cover", own(game) if own else [h("span.cl-card.cl-back")] * 3, aria_hidden="true")


def _stars(syllabus: Syllabus, solved: Collection[str]) -> Markup | None:
    """A star for each of the basic lessons."""
    done, every = count_solved(syllabus.basics, solved), len(syllabus.basics)
    if not every:
        return None
    stars = h("span.cl-stars", h("b", "★" * done), "☆" * (every - done), aria_hidden="true")
    return h("span.cl-progress", stars, h("span", f"{done} of {every} lessons ", syllabus.medal(solved)))


def _game_tile(game: Game, syllabus: Syllabus, solved: Collection[str]) -> Markup:
    aim = game.definition.aim.partition(". ")[0].rstrip(".")
    return h(
        "button.cl-tile",
        _cover(game),
        h("span.cl-blurb", h("b", game.title), h("span", aim, ".")),
        _stars(syllabus, solved),
        type="button",
        do=act("game", name=game.name),
        aria_label=f"{game.title}: {count_solved(syllabus.basics, solved)} of {len(syllabus.basics)} lessons solved",
    )


def _choice_of_games(tiles: Iterable[Markup]) -> Markup:
    return h(
        "div.cl-stack.cl-front",
        h("h2.cl-big", "Pick a card game"),
        h("p.cl-aim", "You learn by playing, in about ten minutes. Each lesson earns a star."),
        h("div.cl-tiles", tiles),
    )


def _big_buttons(offers: Iterable[tuple[str, str, str, dict[str, Any]]]) -> Markup:
    """Big buttons, each with a picture, a name, a line about it and its action."""
    return h(
        "div.cl-doors",
        (
            h("button.cl-door", h("b", name), h("span", line), type="button", do=do, data_icon=icon)
            for icon, name, line, do in offers
        ),
    )


def _start_page(game: Game, syllabus: Syllabus, solved: Collection[str], *below: Any) -> Markup:
    onward = "lessons" if syllabus.lessons else "play"
    words = h(
        "div.cl-stack",
        h("h2.cl-big", game.title),
        h("p.cl-aim", game.definition.aim),
        _stars(syllabus, solved),
        h("div", button(f"Start: {onward} →", act("tab", name=onward), "cl-main", "cl-go", key="start")),
    )
    return h("div.cl-stack.cl-front", h("div.cl-hero", _cover(game), words), house_rules_note(game), below)

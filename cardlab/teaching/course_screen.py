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
from cardlab.teaching.extension import Keeper, teaching_of
from cardlab.teaching.hand_in import HandIn, Outline, outline_of
from cardlab.teaching.house_rules import house_rules_note
from cardlab.teaching.lesson_file import Course
from cardlab.teaching.lesson_player import LessonPlayer
from cardlab.teaching.practice import Practice
from cardlab.teaching.printing import question_sheet, rule_sheet, rules_html
from cardlab.teaching.progress import Progress, stored
from cardlab.teaching.syllabus import Syllabus, count_solved, fit_course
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


class GameCourse:
    """One game's tabs. Each is made when first opened, and starts again when a house rule changes."""

    def __init__(self, game: Game, course: Course, seed: int, in_browser: bool) -> None:
        self._game = self._teachers_game = game
        self._course, self._seed, self.progress = course, seed, Progress(course.name, in_browser)
        self._screens: dict[str, Any] = {}  # by tab
        self._syllabus: Syllabus | None = None
        # On a page that a class shares, the answers are the teacher's, and so are any rules that the teacher set.
        self._shows_answers = not in_browser
        self._rules_locked = in_browser and (course.from_teacher or game != game.printed())
        self._tab = "aim"
        self.skip_start_if_begun()

    @property
    def name(self) -> str:
        return self._game.name

    @property
    def syllabus(self) -> Syllabus:
        """The lessons under the present house rules."""
        if self._syllabus is None:
            self._syllabus = fit_course(self._course, self._game)
        return self._syllabus

    @property
    def outline(self) -> Outline:
        return outline_of(self._game, self.syllabus.lessons)

    @property
    def _work(self) -> str | None:
        return sandbox.work if isinstance(sandbox := self._screens.get("sandbox"), Keeper) else None

    def _change_rules(self, game: Game) -> None:
        kept = {"sandbox": self._screens["sandbox"]} if self._work else {}
        self._game, self._screens, self._syllabus = game, kept, None

    def _new_screen(self) -> Any:
        """For the open tab; or None, if that is only a page to read."""
        game, course = self._game, self._course
        match self._tab:
            case "lessons":
                return LessonPlayer(game, self.syllabus, self.progress, self._other_tabs())
            case "example" if course.example:
                return ExamplePlayer(game, course.example, keep_recorded=course.from_teacher)
            case "play":
                return TableScreen(game.deal(), [PERSON])
            case "practice":
                return Practice(game, self._seed, self.progress)
            case "sandbox" if sandbox := teaching_of(game).sandbox:
                return sandbox(game)
        return None

    def _current_screen(self) -> Any:
        if self._tab not in self._screens:
            self._screens[self._tab] = self._new_screen()
        return self._screens[self._tab]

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

    def skip_start_if_begun(self) -> None:
        if self.progress.solved and self._tab == "aim":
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
        if kept := self._screens.get("sandbox"):
            with suppress(CardlabError):  # its own options may override this one
                kept.on_option(name, value)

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
        if table_screen := self._screens.get("play"):
            table_screen.take_over(table, seats)
        self._screens["play"], self._tab = table_screen or TableScreen(table, seats), "play"

    def on_rule_sheet(self) -> Download:
        return Download(f"{self._game.name}-rules.html", rule_sheet(self._game).as_html())

    def on_worksheet(self) -> Download:
        seed = self._screens["practice"].seed
        sheet = question_sheet(self._game, seed, with_key=self._shows_answers)
        return Download(f"{self._game.name}-worksheet-{seed}.html", sheet.as_html())

    # The bookmark: the rules, the tab, the game in hand and any work, so that a reload or a second tab has them.

    @property
    def key(self) -> str:
        """A course under other rules has another bookmark."""
        rules = hashlib.sha256(json.dumps(self._teachers_game.changes, sort_keys=True).encode()).hexdigest()[:12]
        return f"cardlab-place:{self._course.name}:{rules}"

    def _controlled(self, options: dict[str, Any]) -> dict[str, Any]:
        """Only the options that have a control: a served page must not be able to name a file."""
        settings = self._teachers_game.settings
        return {name: value for name, value in options.items() if name in settings and settings[name].kind}

    def to_keep(self) -> dict[str, Any]:
        table_screen = self._screens.get("play")
        hand = table_screen and {"saved": to_text(table_screen.live.table)}
        return {"tab": self._tab, "options": self._controlled(self._game.options), "hand": hand, "work": self._work}

    def _resume_work(self, work: Any) -> None:
        if (make := teaching_of(self._game).sandbox) and isinstance(sandbox := make(self._game), Keeper):
            with suppress(CardlabError):  # damaged work counts as none
                sandbox.resume(str(work))
                self._screens["sandbox"] = sandbox

    def recall(self, before: dict[str, Any], now: dict[str, Any]) -> None:
        """A new page goes to the place. An older one stays put, but takes up a game that another has played on."""
        is_new_page = not before
        if now.get("work") and now["work"] != before.get("work") == self._work:
            self._resume_work(now["work"])
        played_elsewhere = now.get("hand") != before.get("hand") == self.to_keep()["hand"]
        if not (is_new_page or played_elsewhere):
            return
        try:
            game = self._teachers_game.adjusted(self._controlled(now["options"]))
            table_screen = now["hand"] and TableScreen(from_text(now["hand"]["saved"], "The game in hand"))
            self.on_tab(now["tab"] if is_new_page else self._tab)
        except (CardlabError, LookupError, TypeError, AttributeError):  # a damaged bookmark counts as none
            return
        if game != self._game and not self._rules_locked:
            self._change_rules(game)
        if table_screen:
            self._screens["play"] = table_screen

    # Drawing

    def tile(self) -> Markup:
        """For the choice of a game."""
        game, basics = self._teachers_game, self.syllabus.basics
        aim = game.definition.aim.partition(". ")[0].rstrip(".")
        return h(
            "button.cl-tile",
            _cover(game),
            h("span.cl-blurb", h("b", game.title), h("span", aim, ".")),
            _stars(self.syllabus, self.progress.solved),
            type="button",
            do=act("game", name=game.name),
            aria_label=f"{game.title}: {count_solved(basics, self.progress.solved)} of {len(basics)} lessons solved",
        )

    def _start_page(self) -> Markup:
        game, onward = self._game, "lessons" if self.syllabus.lessons else "play"
        words = h(
            "div.cl-stack",
            h("h2.cl-big", game.title),
            h("p.cl-aim", game.definition.aim),
            _stars(self.syllabus, self.progress.solved),
            h("div", button(f"Start: {onward} →", act("tab", name=onward), "cl-main", "cl-go", key="start")),
        )
        hero = h("div.cl-hero", _cover(game), words)
        return h("div.cl-stack.cl-front", hero, house_rules_note(game), self._other_tabs())

    def _other_tabs(self) -> Markup:
        """As big buttons."""
        buttons = (
            h("button.cl-door", h("b", label), h("span", line), type="button", do=act("tab", name=name), data_icon=icon)
            for name, (icon, label, line) in self._tabs().items()
            if line
        )
        return h("div.cl-doors", buttons)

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
                return self._start_page()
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


class CourseScreen(Responder):
    """Without a game it opens on a choice of `games`. `course_of` gives a game's lessons."""

    _in_browser = False  # whether this is the course file, where the browser keeps the progress

    def __init__(
        self, game: Game | None, course_of: Callable[[Game], Course], seed: int, games: Iterable[str] = GAMES
    ) -> None:
        offered = [game] if game else list(map(as_game, games))
        self._courses = {each.name: GameCourse(each, course_of(each), seed, self._in_browser) for each in offered}
        self._has_choice = game is None
        self._game_course = self._courses[game.name] if game else None  # the one that is open
        self._progress = [each.progress for each in self._courses.values()]
        self._hand_in = HandIn(self._progress, self._outlines) if self._in_browser else None
        super().__init__(*offered)

    def _outlines(self) -> dict[str, Outline]:
        return {each.progress.course: each.outline for each in self._courses.values()}

    def _helpers(self) -> list[Any]:
        return [self._game_course, self._hand_in]

    def _on_game(self, name: str | None = None) -> None:
        self._game_course = None if name is None else look_up("game", name, self._courses)
        if self._game_course:
            self._game_course.skip_start_if_begun()

    # What the browser keeps. `remember` in cardlab.js stores it, or sends `recall` if it finds something else there.

    def _keepers(self) -> dict[str, Progress | HandIn | GameCourse]:
        return {each.key: each for each in (*self._progress, self._hand_in, self._game_course) if each}

    def _on_recall(self, changed: dict[str, dict[str, str | None]]) -> None:
        for key, keeper in self._keepers().items():
            if key in changed:
                keeper.recall(stored(changed[key]["before"]), stored(changed[key]["now"]))
                if self._game_course and isinstance(keeper, Progress) and not changed[key]["before"]:
                    self._game_course.skip_start_if_begun()
        opening = changed.get(OPEN_GAME)
        if opening and not opening["before"] and (name := stored(opening["now"]).get("game")) in list(self._courses):
            self._on_game(name)

    def _storage_request(self) -> Markup:
        values = {key: keeper.to_keep() for key, keeper in self._keepers().items()}
        if self._has_choice:
            values[OPEN_GAME] = {"game": self._game_course and self._game_course.name}
        return h("span", hidden=True, data_remember=values, do=act("recall"), key="remember")

    def _draw(self) -> Markup:
        page = self._page()
        return join(page, self._hand_in.draw(), self._storage_request()) if self._hand_in else page

    def _page(self) -> Markup:
        if self._game_course:
            return self._game_course.draw(self._has_choice and button("← All games", act("game")))
        return h(
            "div.cl-stack.cl-front",
            h("h2.cl-big", "Pick a card game"),
            h("p.cl-aim", "You learn by playing, in about ten minutes. Each lesson earns a star."),
            h("div.cl-tiles", (each.tile() for each in self._courses.values())),
        )

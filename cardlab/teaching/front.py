"""The pages that invite and reward: the choice of a game, a game's start, and the finish of its lessons."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from markupsafe import Markup

from cardlab.drawing.markup import act, button, h
from cardlab.drawing.page import confetti
from cardlab.engine.game import Game
from cardlab.teaching.fitting import Syllabus, count_solved, house_rules_in_words
from cardlab.teaching.lesson_file import Lesson
from cardlab.teaching.room import teaching_of


def _cover(game: Game) -> Markup:
    own = teaching_of(game).cover
    return h("span.cl-cover", own(game) if own else [h("span.cl-card.cl-back")] * 3, aria_hidden="true")


def _medal(taught: Syllabus, solved: Collection[str]) -> str | None:
    if not taught.basics or count_solved(taught.basics, solved) < len(taught.basics):
        return None
    return "🏆" if count_solved(taught.lessons, solved) == len(taught.lessons) else "🏅"


def _stars(taught: Syllabus, solved: Collection[str]) -> Markup | None:
    """A star for each of the basic lessons."""
    done, every = count_solved(taught.basics, solved), len(taught.basics)
    if not every:
        return None
    stars = h("span.cl-stars", h("b", "★" * done), "☆" * (every - done), aria_hidden="true")
    return h("span.cl-progress", stars, h("span", f"{done} of {every} lessons ", _medal(taught, solved)))


def front_page(games: Iterable[tuple[Game, Syllabus, Collection[str]]]) -> Markup:
    """Each game, with its lessons and those that are solved."""
    tiles = (
        h(
            "button.cl-tile",
            _cover(game),
            h(
                "span.cl-blurb",
                h("b", game.title),
                h("span", game.definition.aim.partition(". ")[0].rstrip("."), "."),
            ),
            _stars(taught, solved),
            type="button",
            do=act("game", name=game.name),
            aria_label=f"{game.title}: {count_solved(taught.basics, solved)} of {len(taught.basics)} lessons solved",
        )
        for game, taught, solved in games
    )
    return h(
        "div.cl-stack.cl-front",
        h("h2.cl-big", "Pick a card game"),
        h("p.cl-aim", "You learn by playing, in about ten minutes. Each lesson earns a star."),
        h("div.cl-tiles", tiles),
    )


def doors(ways: Iterable[tuple[str, str, str, dict[str, Any]]]) -> Markup:
    """Big buttons, each with a picture, a name, a line about it and its action."""
    return h(
        "div.cl-doors",
        (
            h("button.cl-door", h("b", name), h("span", line), type="button", do=do, data_icon=icon)
            for icon, name, line, do in ways
        ),
    )


def start_page(game: Game, taught: Syllabus, solved: Collection[str], *below: Any) -> Markup:
    onward = "lessons" if taught.lessons else "play"
    words = h(
        "div.cl-stack",
        h("h2.cl-big", game.title),
        h("p.cl-aim", game.definition.aim),
        _stars(taught, solved),
        h("div", button(f"Start: {onward} →", act("tab", name=onward), "cl-main", "cl-go", key="start")),
    )
    changed = house_rules_in_words(game)
    house = h("p.cl-note", h("strong", "House rules. "), " ".join(changed)) if changed else None
    return h("div.cl-stack.cl-front", h("div.cl-hero", _cover(game), words), house, below)


def finish_page(game: Game, taught: Syllabus, solved: Collection[str], *below: Any) -> Markup:
    """For a learner who has solved all of the basics."""
    learnt: Sequence[Lesson] = [lesson for lesson in taught.lessons if lesson.key in solved]
    everything = len(learnt) == len(taught.lessons)
    words = h(
        "div.cl-stack",
        h("h2.cl-big", f"You can play {game.title}!"),
        h(
            "p.cl-aim",
            "You solved every lesson." if everything else f"You solved all {len(taught.basics)} basic lessons.",
        ),
        h("ul.cl-learnt", (h("li", lesson.title) for lesson in learnt), aria_label="What you have learnt"),
    )
    medal = h("span.cl-medal", _medal(taught, solved) or "🏆", role="img", aria_label="Your prize")
    hero = h("div.cl-hero.cl-finish", confetti(), medal, words, data_show=True)
    return h("div.cl-stack.cl-front", hero, below, key="finish")

"""`course`: write the page."""

from __future__ import annotations

import base64
import hashlib
import io
import json
import os
import pickle
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2

from cardlab.basics.english import listed
from cardlab.basics.errors import BadValue, warn
from cardlab.bots.duels import decided_for_table
from cardlab.bots.players import levels_of, player
from cardlab.drawing.page import STATIC, read
from cardlab.engine.game import NEEDS_COMPILING, Game
from cardlab.engine.options import seed_of
from cardlab.engine.registry import GAMES, as_game
from cardlab.files.plugins import own_classes
from cardlab.files.reading import as_path
from cardlab.files.writing import require_writable, write_text
from cardlab.teaching.course_file import bundle, own_code
from cardlab.teaching.course_file.standalone import CourseSettings, Standalone, game_from
from cardlab.teaching.lesson_file import read_course
from cardlab.teaching.syllabus import prepared

HERE = Path(__file__).parent


def course(
    game: Game | str | None = None,
    *,
    out: str | os.PathLike[str],
    lessons: str | os.PathLike[str] | None = None,
    seed: int = 0,
) -> Path:
    """Write what `learn` shows as one HTML file, which needs no install, no server and no network.

    Without a game it holds every game. `lessons` is a teacher's own lesson file. The `seed` chooses the practice
    questions. The source of your own game or house rules goes into the file. The first call fetches Python for
    browsers into the cache.
    """
    if (file := as_path(out)).suffix.lower() not in (".html", ".htm"):
        raise BadValue(f"The course is a web page, so its name must end in .html, unlike {file.name!r}.")
    require_writable(file)
    write_text(file, course_page(game, lessons, seed))
    return file


def course_page(game: Game | str | None, lessons: str | os.PathLike[str] | None, seed: int) -> str:
    """The file's HTML."""
    if game is None and lessons is not None:
        raise BadValue("Name the game that the lessons are for.")
    chosen = None if game is None else as_game(game)
    games = [chosen] if chosen else list(map(as_game, GAMES))
    courses = {each.name: prepared(read_course(each, lessons), each) for each in games}
    settings = CourseSettings(chosen, courses, seed_of(seed), _lookers(chosen) if chosen else [])
    files = _files(settings, games)
    first_screen, styles = Standalone(settings, post=print).first_screen()
    template: jinja2.Template = jinja2.Template(read(HERE / "page.html.j2"), autoescape=True, trim_blocks=True)
    return template.render(
        title=f"Learn {chosen.title}" if chosen else "Learn a card game",
        first_screen=first_screen,
        styles=styles,
        page_styles=read(HERE / "page.css"),
        left_out=NEEDS_COMPILING,
        licences=bundle.licences(files),
        scripts={"cardlab": _script(STATIC / "cardlab.js"), "worker": _script(HERE / "worker.js")},
        identity=_identity(settings),
        script=read(HERE / "page.js"),
        bundle=base64.b64encode(bundle.packed(files)).decode(),
    )


def _lookers(game: Game) -> list[str]:
    return [bot for bot in levels_of(game) if decided_for_table(game, player(game, bot)).watches]


class _Pickler(pickle.Pickler):
    def reducer_override(self, thing: Any) -> Any:
        """A game would pickle a user's code as bytecode."""
        if not isinstance(thing, Game):
            return NotImplemented
        classes = [(own_code.home_of(each), each.__name__) for each in (thing.base, *thing.house_rules)]
        return game_from, (classes, thing.changes)


def _files(settings: CourseSettings, games: Sequence[Game]) -> dict[str, bytes]:
    sources, names = own_code.sources(games)
    _Pickler(plan := io.BytesIO()).dump(settings)
    chosen = {"plan.pickle": plan.getvalue()}
    if sources:
        chosen |= own_code.STUBS | sources
        own_code.try_out(dict(bundle.of_cardlab()) | chosen, bundle.LIBRARIES, games)
    files = bundle.contents() | chosen
    if sources:
        warn(f"Your own code goes into the course, and whoever has the course can read it: {listed(names)}.")
    return files


def _identity(settings: CourseSettings) -> dict[str, str | None]:
    """For page.js. A file's name outlasts an edit of a lesson or of a rule's code, and an upgrade."""

    def digest(content: Any) -> str:
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:12]

    game = settings.game
    choices = game and [settings.courses[game.name].name, game.changes, [each.__name__ for each in game.house_rules]]
    options = None if game and own_classes([game]) else digest(game.changes if game else {})
    return {"name": digest([choices, settings.seed]), "options": options}


def _script(file: Path) -> str:
    return f"data:text/javascript;base64,{base64.b64encode(read(file).encode()).decode()}"

"""`course`: write the page."""

from __future__ import annotations

import base64
import os
import pickle
from pathlib import Path

import jinja2

from cardlab.basics.errors import BadValue
from cardlab.drawing.page import STATIC, read
from cardlab.engine.game import NEEDS_COMPILING, Game
from cardlab.engine.options import seed_of
from cardlab.engine.registry import GAMES, as_game
from cardlab.files.plugins import plugin_files
from cardlab.files.reading import as_path
from cardlab.files.writing import require_writable, write_text
from cardlab.teaching.course_file import bundle
from cardlab.teaching.course_file.standalone import CourseSettings, preview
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

    Without a game it holds all four. `lessons` is a teacher's own lesson file. The `seed` chooses the practice
    questions. The first call fetches Python for browsers into the cache.
    """
    if game is None and lessons is not None:
        raise BadValue("Name the game that the lessons are for.")
    chosen = None if game is None else as_game(game)
    if chosen and plugin_files([chosen]):
        raise BadValue(
            f"This {chosen.title} has rules written in your own Python, which the course file cannot carry. "
            "It takes the built-in games, with any options and deck."
        )
    if (file := as_path(out)).suffix.lower() not in (".html", ".htm"):
        raise BadValue(f"The course is a web page, so its name must end in .html, unlike {file.name!r}.")
    require_writable(file)
    games = [chosen] if chosen else [as_game(name) for name, home in GAMES.items() if isinstance(home, str)]
    settings = CourseSettings(
        chosen, {each.name: prepared(read_course(each, lessons), each) for each in games}, seed_of(seed)
    )
    write_text(file, _page(settings))
    return file


def _script(file: Path) -> str:
    return f"data:text/javascript;base64,{base64.b64encode(read(file).encode()).decode()}"


def _page(settings: CourseSettings) -> str:
    files = bundle.contents() | {"plan.pickle": pickle.dumps(settings)}
    first_screen, styles = preview(settings)
    template: jinja2.Template = jinja2.Template(read(HERE / "page.html.j2"), autoescape=True, trim_blocks=True)
    return template.render(
        title=f"Learn {settings.game.title}" if settings.game else "Learn a card game",
        first_screen=first_screen,
        styles=styles,
        page_styles=read(HERE / "page.css"),
        left_out=NEEDS_COMPILING,
        licences=bundle.licences(files),
        scripts={"cardlab": _script(STATIC / "cardlab.js"), "worker": _script(HERE / "worker.js")},
        script=read(HERE / "page.js"),
        bundle=base64.b64encode(bundle.packed(files)).decode(),
    )

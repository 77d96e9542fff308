"""A scene as HTML: the game's picture, with the running account and the score sheet beside it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import Markup

from cardlab.basics.english import in_words, winners_named
from cardlab.drawing.markup import button, h, join, make
from cardlab.drawing.scene import Scene, Story
from cardlab.engine.game import Game
from cardlab.engine.table import Table

STATIC = Path(__file__).with_name("static")
ACCOUNT_LINES = 12


@cache
def read(path: Path) -> str:
    return path.read_text(encoding="utf-8") if path.exists() else ""


def styles(*games: Game) -> str:
    """The shared styles, and each game's own."""
    own = [
        Path(part.__file__).with_name("style.css")
        for game in games
        if (part := game._part("picture")) and part.__file__
    ]
    return "\n".join(map(read, [*sorted(STATIC.glob("*.css"), key=lambda path: path.stem != "cardlab"), *own]))


def drawn(what: str, scene: Scene, *more: Any) -> Any:
    """Call a function of the game's `picture` module, if it has that function."""
    function = getattr(scene.game._part("picture"), what, None)
    return function(scene, *more) if function else None


def move_in_words(table: Table, move: str) -> str:
    """A move for a learner, who clicks and has never seen the notation. It tells only what the mover can see."""
    words = getattr(table.game._part("picture"), "move_in_words", None)
    return str(words(table.view(table.to_move), move)) if words else move


def _plain_picture(scene: Scene) -> Markup:
    """For a game with no picture of its own: the view as a list, and a button for each move."""
    skipped = ("seat", "to_move", "outcome", "winners")
    facts = [
        h("div", h("dt", key.replace("_", " ")), h("dd", in_words(value)))
        for key, value in scene.view.items()
        if key not in skipped and value not in (None, [])
    ]
    moves = [button(move, make(move), "cl-main", key=move) for move in scene.legal or ()]
    return join(h("dl.cl-facts", facts), h("div.cl-row.cl-centred", moves))


def picture(scene: Scene) -> Markup:
    label = f"The {scene.game.title} table"
    return h("div.cl-felt", drawn("draw", scene) or _plain_picture(scene), role="group", aria_label=label)


def state_of_play(scene: Scene) -> str:
    """Who won, or whose turn it is."""
    view = scene.view
    if view["outcome"] == "capped":
        return "The game reached its limit, and was stopped without a winner."
    if view["outcome"]:
        return winners_named(view["winners"], scene.names)
    if scene.legal:
        return drawn("prompt", scene) or "Your turn: choose a move."
    return f"To move: {scene.names[view['to_move']]}."


def account(scenes: Sequence[Scene]) -> Markup:
    """The latest sentences, newest first."""
    lines = [scene.sentence for scene in reversed(scenes[-ACCOUNT_LINES:]) if scene.sentence]
    items = (h("li", line) for line in lines or ["Nothing has happened yet."])
    return h("ol.cl-account", items, aria_label="What has happened, newest first", tabindex=0)


def board(scene: Scene, scenes: Sequence[Scene], *below: Any) -> Markup:
    """The picture with things `below` it, and beside it the account of `scenes` and the score sheet."""
    side = h("div.cl-side", h("div", h("h4", "What happened"), account(scenes)), drawn("sheet", scene))
    return h("div.cl-board", h("div.cl-stage", picture(scene), *below), side)


def styled(game: Game, *content: Any) -> Markup:
    """HTML that needs no kernel and no script, for a notebook's output or a report."""
    return join(h("style", Markup(styles(game)), data_once=f"cardlab-{game.name}"), h("div.cl", *content))


def still(table: Table) -> str:
    """A table as the seat to move sees it."""
    scene = Story(table, "all" if table.is_over else table.to_move).scenes[-1]
    moves = "" if table.is_over else f" Legal moves: {', '.join(table.legal_moves)}."
    return str(styled(table.game, h("div.cl-still", picture(scene), h("p.cl-status", state_of_play(scene), moves))))

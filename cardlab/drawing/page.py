"""A scene as HTML: the game's picture, with the running account and the score sheet beside it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import Markup

from cardlab.basics.english import winners_named
from cardlab.drawing.house_rules import own_move_buttons
from cardlab.drawing.markup import h, join
from cardlab.drawing.outline import outline
from cardlab.drawing.picture import PROMPT, last_words, picture_of
from cardlab.drawing.scene import Scene, Story
from cardlab.drawing.seats import face, is_person
from cardlab.engine.game import Game
from cardlab.engine.table import Table

STATIC = Path(__file__).with_name("static")
ACCOUNT_LINES = 12
CONFETTI = 24


@cache
def read(path: Path) -> str:
    """A file that comes with the package."""
    return path.read_text(encoding="utf-8")


def chart_style() -> Markup:
    return h("style", Markup(read(STATIC / "charts.css")), data_once="cardlab-charts")


def styles(*games: Game) -> str:
    """The shared styles, and each game's own."""
    shared = sorted(STATIC.glob("*.css"), key=lambda path: path.stem != "cardlab")
    return "\n".join([*map(read, shared), *(picture_of(game).style for game in games)])


def move_in_words(table: Table, move: str) -> str:
    """A move for a learner. It tells only what the mover can see."""
    return picture_of(table.game).move_in_words(table.view(table.to_move), move)


def picture(scene: Scene, prompt: Markup | None = None) -> Markup:
    """The felt, with the `prompt` where the game's picture wants it."""
    above, _, below = Markup(picture_of(scene.game).draw(scene)).partition(PROMPT)
    slot = prompt and h("div.cl-prompt", prompt, own_move_buttons(scene))
    return h("div.cl-felt", above, slot, below, role="group", aria_label=f"The {scene.game.title} table")


def state_of_play(scene: Scene) -> str:
    """Who won, or whose turn it is."""
    view = scene.view
    if view["outcome"] == "capped":
        return "The game reached its limit, and was stopped without a winner."
    if view["outcome"]:
        return winners_named(view["winners"], scene.names)
    if scene.legal:
        return picture_of(scene.game).prompt(scene)
    return f"To move: {scene.names[view['to_move']]}."


def confetti() -> Markup:
    """It flies up from the top edge of the box that holds it."""
    return h(
        "div.cl-confetti", (h("i", style=f"--n:{n};--m:{n * 7 % 11}") for n in range(CONFETTI)), aria_hidden="true"
    )


def victory(scene: Scene) -> Markup:
    """Who won, and why. A person's win is cheered."""
    winners = scene.view["winners"]
    why = picture_of(scene.game).why_won(scene) if scene.view["outcome"] == "won" else last_words(scene)
    cheered = scene.people is not None and any(is_person(scene, seat) for seat in winners)
    return h(
        "div.cl-victory",
        h("div.cl-winners", (h("span", face(scene, seat)) for seat in winners), aria_hidden="true"),
        h("div", h("p.cl-status", state_of_play(scene)), h("p.cl-why", why)),
        cheered and confetti(),
        cls=[bool(winners) and "cl-won"],
    )


def account(scenes: Sequence[Scene]) -> Markup:
    """The latest sentences, newest first."""
    lines = [scene.sentence for scene in reversed(scenes[-ACCOUNT_LINES:]) if scene.sentence]
    items = (h("li", line) for line in lines or ["Nothing has happened yet."])
    return h("ol.cl-account", items, aria_label="What has happened, newest first", tabindex=0)


def board(scene: Scene, scenes: Sequence[Scene], *below: Any, prompt: Markup | None = None) -> Markup:
    """The picture with things `below` it, and beside it the account of `scenes` and the score sheet."""
    side = h("div.cl-side", h("div", h("h4", "What happened"), account(scenes)), picture_of(scene.game).sheet(scene))
    return h("div.cl-board", h("div.cl-stage", picture(scene, prompt), *below), side)


def _style_sheet(game: Game) -> Markup:
    return h("style", Markup(styles(game)), data_once=f"cardlab-{game.name}")


def styled(game: Game, *content: Any) -> Markup:
    """HTML that needs no kernel and no script, for a notebook's output or a report."""
    return join(_style_sheet(game), h("div.cl", *content))


def with_outline(game: Game, html: Markup) -> Markup:
    """A table for a notebook's output. The style sheet shows it; where that is stripped, its outline shows instead."""
    return join(
        _style_sheet(game),
        h("div.cl", html, data_styled=True, hidden=True, style="display:none"),
        h("div.cl-outline", outline(html)),
    )


def still(table: Table) -> str:
    """A table as the seat to move sees it."""
    scene = Story(table, "all" if table.is_over else table.to_move).scenes[-1]
    if table.is_over:
        return str(with_outline(table.game, h("div.cl-still", picture(scene, victory(scene)))))
    status = h("p.cl-status", state_of_play(scene), f" Legal moves: {', '.join(table.legal_moves)}.")
    return str(with_outline(table.game, h("div.cl-still", picture(scene), status)))

"""`Picture`: how a game looks. Whatever it leaves out has a plain default."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from cardlab.basics.english import in_words, winners_named
from cardlab.drawing.markup import button, h, join, make
from cardlab.drawing.pack import Pack, plain_pack
from cardlab.drawing.scene import Scene, Showpiece
from cardlab.engine.definition import Room, View
from cardlab.engine.game import Game

PROMPT = Markup("<!--prompt-->")
"""Where a picture wants the prompt: just above the hand. Otherwise it goes at the foot of the table."""


def last_words(scene: Scene) -> str:
    """What the last step's events said, but for who won."""
    return scene.sentence.replace(winners_named(scene.view["winners"], scene.names), "").strip()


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


@dataclass(frozen=True, kw_only=True)
class Picture(Room):
    """A game's own drawing. Each function sees only what its scene's viewer may know."""

    draw: Callable[[Scene], Markup] = _plain_picture
    """The table."""
    style: str = ""
    """CSS for it."""
    prompt: Callable[[Scene], str] = lambda scene: "Your turn: choose a move."
    """What to do now, when it is the viewer's turn."""
    in_the_open: Callable[[View], bool] = lambda view: False
    """Whether the mover can decide without seeing a secret. People who share a screen then need not pass it."""
    why_won: Callable[[Scene], str] = last_words
    """Why the winners won, from the last scene."""
    sheet: Callable[[Scene], Markup | None] = lambda scene: None
    """A score sheet, beside the table."""
    move_in_words: Callable[[View, str], str] = lambda view, move: move
    """A legal move for a learner, who clicks and has never seen the notation."""
    beats: Callable[[Scene], Sequence[Scene]] = lambda scene: [scene]
    """One step as several scenes, which share its events out."""
    timeline: Callable[[Sequence[Scene]], Markup | None] = lambda scenes: None
    """An overview of a whole game, below a replay."""
    showpieces: Callable[[Sequence[Scene]], Iterable[Showpiece]] | None = None
    """The stretches of a game that a report might show."""
    pack: Callable[[Game], Pack] = plain_pack
    """The cards to print."""


def picture_of(game: Game) -> Picture:
    return game.definition.picture or Picture()

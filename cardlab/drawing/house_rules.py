"""What house rules add to a game's picture: buttons for their own moves, their questions and their wins."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from markupsafe import Markup

from cardlab.basics.english import usual_names
from cardlab.drawing.markup import button, h, join, make
from cardlab.drawing.picture import PROMPT, Picture
from cardlab.engine.definition import View
from cardlab.engine.house_rules import sentence_of
from cardlab.engine.variant import Variant

if TYPE_CHECKING:
    from cardlab.drawing.scene import Scene


def with_house_rules(picture: Picture, variant: Variant) -> Picture:
    """The game's own drawing never meets a move or a win that it does not know."""
    own_moves = set(variant.own_moves(range(variant.players)).values())

    def games_own(scene: Scene) -> Scene:
        return scene.but(legal=[move for move in scene.legal if move not in own_moves]) if scene.legal else scene

    def draw(scene: Scene) -> Markup:
        above, prompt, below = Markup(picture.draw(games_own(scene))).partition(PROMPT)
        offered = [move for move in scene.legal or () if move in own_moves]
        buttons = [button(variant.own_move_in_words(move, scene.names), make(move), key=move) for move in offered]
        return join(above, prompt, h("div.cl-row.cl-centred", buttons) if buttons else None, below)

    def prompt(scene: Scene) -> str:
        if asked := scene.view.get("asked"):
            return f"{sentence_of(variant.house_rule(asked[0]))} Choose."
        return picture.prompt(scene) if games_own(scene).legal else Picture().prompt(scene)

    def why_won(scene: Scene) -> str:
        ending = scene.first("house-ending")
        return f"House rule: {sentence_of(variant.house_rule(ending.rule))}" if ending else picture.why_won(scene)

    def move_in_words(view: View, move: str) -> str:
        return variant.own_move_in_words(move, usual_names(variant.players)) or picture.move_in_words(view, move)

    return replace(picture, draw=draw, prompt=prompt, why_won=why_won, move_in_words=move_in_words)

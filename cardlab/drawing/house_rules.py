"""What house rules add to a game's picture: buttons for their own moves, their questions, points and wins."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING

from markupsafe import Markup

from cardlab.basics.english import capital, listed, usual_names
from cardlab.drawing.markup import button, h, join, make
from cardlab.drawing.picture import Picture
from cardlab.engine.definition import View
from cardlab.engine.house_rules import sentence_of
from cardlab.engine.variant import VariantDefinition

if TYPE_CHECKING:
    from cardlab.drawing.scene import Scene


def own_move_buttons(scene: Scene) -> Markup | None:
    """For the house rules' own moves that the viewer may make."""
    if not isinstance(variant := scene.game.definition, VariantDefinition):
        return None
    named = ((move, variant.own_move_in_words(move, scene.names)) for move in scene.legal or ())
    buttons = [button(capital(words), make(move), "cl-main", key=move) for move, words in named if words]
    return h("div.cl-row.cl-centred.cl-own-moves", buttons) if buttons else None


def showing_house_rules(picture: Picture, variant: VariantDefinition) -> Picture:
    """The game's own drawing never meets a move or a win that it does not know."""
    own_moves = set(variant.own_moves(range(variant.players)).values())

    def games_own(scene: Scene) -> Scene:
        return scene.but(legal=[move for move in scene.legal if move not in own_moves]) if scene.legal else scene

    def draw(scene: Scene) -> Markup:
        return picture.draw(games_own(scene))

    def prompt(scene: Scene) -> str:
        if asked := scene.view.get("asked"):
            return f"{sentence_of(variant.house_rule(asked[0]))} Choose."
        return picture.prompt(scene) if games_own(scene).legal else Picture().prompt(scene)

    def why_won(scene: Scene) -> str:
        ending = scene.first("house-ending")
        return f"House rule: {sentence_of(variant.house_rule(ending.rule))}" if ending else picture.why_won(scene)

    def sheet(scene: Scene) -> Markup:
        """A game's own sheet would not add up without this line."""
        points = Counter[str]()
        for event in scene.past:
            if event.kind == "house-points":
                points[scene.names[event.seat or 0]] += event["points"]
        scored = listed(f"{name} {total:+,}" for name, total in points.items())
        return join(h("small", f"Points from house rules: {scored}.") if points else None, picture.sheet(scene))

    def move_in_words(view: View, move: str) -> str:
        return variant.own_move_in_words(move, usual_names(variant.players)) or picture.move_in_words(view, move)

    return replace(picture, draw=draw, prompt=prompt, why_won=why_won, sheet=sheet, move_in_words=move_in_words)

"""How a Grimy card looks. Each colour also has a shape and its name, so colour is never the only sign."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from cardlab.drawing.markup import h, piece
from cardlab.drawing.scene import Scene
from cardlab.engine.game import ruleset_of

_INKS = {
    "red": "#c62f26", "green": "#1d7f3f", "blue": "#1f5fbf", "black": "#23262d", "yellow": "#9a7400",
    "purple": "#7a3fb0", "orange": "#bd5500", "pink": "#bf3580", "brown": "#77492a", "grey": "#68707c",
}  # fmt: skip
_SHAPES = [f"{shape}\ufe0e" for shape in "♥♣♦♠★●▲■"]  # the selector keeps them from turning into emoji
_SIGNS = {"skip": "⊘", "reverse": "⇄"}


class Faces:
    def __init__(self, colours: Sequence[str]) -> None:
        spare = (ink for name, ink in _INKS.items() if name not in colours)
        self.colours = colours
        self.ink = {colour: _INKS.get(colour) or next(spare) for colour in colours}
        self.shape = dict(zip(colours, _SHAPES, strict=False))

    @classmethod
    def of(cls, scene: Scene) -> "Faces":
        return cls(list(ruleset_of(scene.game).labels["colour"].values()))

    def card(self, name: str, do: dict[str, Any] | None = None, note: str = "", **attributes: Any) -> Markup:
        label = f"{name}, {note}" if note else name
        if name == "G":
            return piece(".cl-card.gr-card.gr-wild", label, do, h("b", "G"), h("small", "any"), **attributes)
        colour, _, face = name.rpartition(" ")
        return piece(
            ".cl-card.gr-card",
            label,
            do,
            h("i", self.shape[colour]),
            h("b", _SIGNS.get(face, face), cls=[len(face) == 3 and "gr-long"]),
            h("small", face if face in _SIGNS else colour),
            style=f"--suit:{self.ink[colour]}",
            title=name,
            **attributes,
        )

    def chip(self, colour: str) -> Markup:
        return h("span.gr-chip", f"{self.shape[colour]} {colour}", style=f"--suit:{self.ink[colour]}")

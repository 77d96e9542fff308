"""A seat as every table shows it: the player's face and name, tags and cards. A bot's face is a robot's."""

import re
from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from cardlab.drawing.markup import h
from cardlab.drawing.scene import Scene
from cardlab.engine.definition import View

COLOURS = ("#ffd9a8", "#8fd3ff", "#ffb3c7", "#c5e88a", "#d4bfff", "#ffe680", "#8fe8d8", "#ffb08a")
# Paths on a square of 32. A seat's features differ as well as its colour.
_AERIALS = ("M16 9V3", "M11 9 8 3M21 9l3-6", "M16 9V4M12 3h8", "M11 9V5M16 9V3M21 9V5")
_ROBOT_EYES = ("M11 16v2M21 16v2", "M11 17h.1M21 17h.1", "M10 17h3M19 17h3")
_ROBOT_MOUTHS = ("M12 24h8", "M12 23q4 3 8 0", "M12 24l8-1")
_HAIR = ("M3 15A13 13 0 0 1 29 15Q20 13 13 7 9 13 3 15", "M3 15A13 13 0 0 1 29 15L26 11H6Z")
_EYES, _SMILE, _GRIN = "M11.5 17h.1M20.5 17h.1", "M11 22q5 4 10 0", "M11 22q5 7 10 0Z"


def is_person(scene: Scene, seat: int) -> bool:
    """A replay may not say who the people were. There a seat that has only a number is taken for a bot."""
    if scene.people is None:
        return not re.fullmatch(r"(Bot|Player) \d", scene.names[seat])
    return seat in scene.people


def face(scene: Scene, seat: int) -> Markup:
    """The seat's face, in its own colour. A winner grins."""
    colour, won = COLOURS[seat % len(COLOURS)], seat in scene.view["winners"]
    if is_person(scene, seat):
        head = [h("circle", cx=16, cy=17, r=14, fill=colour), h("path.cl-hair", d=_HAIR[seat % 2])]
        eyes, mouth = _EYES, _SMILE
    else:
        aerial = h("path", d=_AERIALS[seat % len(_AERIALS)], stroke=colour)
        head = [aerial, h("rect", x=3, y=9, width=26, height=21, rx=6, fill=colour)]
        eyes, mouth = _ROBOT_EYES[seat % 3], _ROBOT_MOUTHS[seat % 3]
    features = h("path.cl-eyes", d=eyes), h("path.cl-mouth", d=_GRIN if won else mouth)
    return h("svg.cl-face", head, features, viewBox="0 0 32 32", aria_hidden="true")


def longest_word(text: str) -> str:
    """A style with the letters in the text's longest word, so that CSS can shrink it before it has to break it."""
    return f"--longest:{max(map(len, text.replace('-', '- ').split()), default=1)}"


def _remembered(scene: Scene, seat: int) -> list[Markup]:
    """What each house rule keeps for a seat, and its points in a game that has none of its own."""
    definition: Any = scene.game.definition
    kept = scene.view.get("remembered", {}) if scene.game.house_rules else {}
    tags = [f"{definition.house_rule(rule).remembers}: {numbers[seat]:,}" for rule, numbers in kept.items()]
    if "house_points" in scene.view:
        tags.append(f"Points: {scene.view['house_points'][seat]:,}")
    return [h("span.cl-tag.cl-remembered", each) for each in tags]


def seat_frame(
    scene: Scene,
    seat: int,
    selector: str,
    beside_name: Any,
    *content: Any,
    label: str | None = None,
    cls: Sequence[str | bool] = (),
    **attributes: Any,
) -> Markup:
    """A seat: its player's face and name, over its `content`. It is marked when it is to move.

    At a live table it has the menu of who plays there. With a `label`, it is a group for a screen reader.
    """
    name = scene.names[seat]
    player = h("span.cl-player", face(scene, seat), h("b", name, style=longest_word(name)))
    menu = scene.seat_menus[seat] if scene.seat_menus else None
    return h(
        f"div{selector}",
        h("div.cl-name", player, menu, beside_name, _remembered(scene, seat)),
        content,
        cls=[seat == scene.view["to_move"] and "cl-to-move", *cls],
        role=label and "group",
        aria_label=label,
        **attributes,
    )


def titled_frame(selector: str, title: str, content: Markup, *beside_title: Any) -> Markup:
    """A frame like a seat's, for cards that a practice question shows without a table."""
    return h(f"div{selector}", h("div.cl-name", h("b", title), beside_title), content)


def tag(text: str, colour: str | None = None) -> Markup:
    """A word or two about a seat: white, "gold" or "red"."""
    return h("span.cl-tag", text, cls=[colour and f"cl-{colour}"])


WINNER_TAG = tag("★ winner", "gold")


def visible_hand(view: View, seat: int) -> list[str] | None:
    """A seat's cards, if the view shows them: as its own `hand`, or among `hands` with all cards up."""
    if "hands" in view:
        return list(view["hands"][seat])
    return list(view["hand"]) if view["seat"] == seat else None

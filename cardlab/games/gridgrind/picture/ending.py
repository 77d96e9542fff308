"""Why a game of GridGrind was won."""

from itertools import takewhile

from cardlab.drawing.scene import Scene
from cardlab.engine.events import Event
from cardlab.games.gridgrind.rules.cards import face


def _this_turn(scene: Scene) -> list[Event]:
    return list(takewhile(lambda event: event.kind != "began", reversed(scene.past)))[::-1]


def breakthroughs(scene: Scene) -> list[Event]:
    """The attacks that won the game, once it is over."""
    return [event for event in _this_turn(scene) if event.kind == "broke-through"] if scene.view["winners"] else []


def _why_empty(scene: Scene, loser: int, column: str) -> str:
    struck = [event for event in _this_turn(scene) if event.kind == "struck"]
    if any(event.seat == loser and event["slot"][0] == column for event in struck):
        return f" {scene.names[loser]} had just given up the Mighty 1 that stood there."
    if ones := sum(event.seat != loser and event["victim_slot"][0] == column for event in struck):
        return f" {'A Mighty 1' if ones == 1 else 'Two Mighty 1s'} had just cleared it."
    if not scene.view["library_sizes"][loser]:
        return f" {scene.names[loser]} had no library left to refill it from."
    return ""


def why_won(scene: Scene) -> str:
    attack = breakthroughs(scene)[0]
    cause = _why_empty(scene, 1 - scene.view["winners"][0], attack["target"])
    return f"The {face(attack['card'])} broke through the empty column {attack['target']}.{cause}"

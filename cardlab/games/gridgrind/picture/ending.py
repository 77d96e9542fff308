"""Why a game of GridGrind was won."""

from cardlab.drawing.scene import Scene
from cardlab.games.gridgrind.rules.cards import face


def why_won(scene: Scene) -> str:
    winner, attack = scene.view["winners"][0], next(each for each in scene.past[::-1] if each.kind == "broke-through")
    return (
        f"{scene.names[1 - winner]} had no card left in column {attack['target']}, "
        f"and the {face(attack['card'])} broke through it."
    )

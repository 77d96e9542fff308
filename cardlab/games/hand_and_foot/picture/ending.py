"""Why a game of Hand and Foot was won."""

from cardlab.drawing.scene import Scene
from cardlab.games.hand_and_foot.definition import options_of
from cardlab.games.hand_and_foot.picture.counting import signed


def why_won(scene: Scene) -> str:
    view, options = scene.view, options_of(scene.game)
    high, low = (signed(score).lstrip("+") for score in sorted(view["scores"][:2], reverse=True))
    goal = "after the last round" if view["round"] == options.rounds else f"in a game to {options.target_score:,}"
    return f"That round's count made it {high} points to {low}, {goal}."

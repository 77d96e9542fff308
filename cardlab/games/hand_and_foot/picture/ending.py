"""Why a game of Hand and Foot was won."""

from collections import Counter

from cardlab.drawing.scene import Scene
from cardlab.games.hand_and_foot.definition import options_of
from cardlab.games.hand_and_foot.picture.counting import unsigned
from cardlab.games.hand_and_foot.rules.state import team_of

SOURCES = {"counted-threes": "3s", "counted-wilds": "wilds", "counted-bonus": "bonuses", "counted-cut": "exact cuts"}


def _gains(scene: Scene) -> Counter[str]:
    """How many more points the winners got than the losers, over the whole game, by where they came from."""
    winners, by_kind = team_of(scene.view["winners"][0]), Counter[str]()
    for event in scene.past:
        if event.kind in (*SOURCES, "scored"):
            by_kind[event.kind] += event["points"] if event["team"] == winners else -event["points"]
    gains = Counter({source: by_kind[kind] for kind, source in SOURCES.items()})
    gains["ordinary cards"] = by_kind["scored"] - gains.total()
    return gains


def why_won(scene: Scene) -> str:
    view, options = scene.view, options_of(scene.game)
    high, low = map(unsigned, sorted(view["scores"][:2], reverse=True))
    goal = "after the last round" if view["round"] == options.rounds else f"in a game to {options.target_score:,}"
    [(source, gain)] = _gains(scene).most_common(1)
    most = f" The winners gained most on {source}: {gain:,} points more than the other side." if gain > 0 else ""
    return f"That round's count made it {high} points to {low}, {goal}.{most}"

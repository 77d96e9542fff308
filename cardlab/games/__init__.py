"""The games, a folder each. Private: reach them through `cardlab.load`."""

from cardlab.engine.registry import GAMES

GAMES["grimy"] = "cardlab.games.grimy.definition:Grimy"

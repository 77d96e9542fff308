"""The games, a folder each. Private: reach them through `cardlab.load`."""

from cardlab.engine.registry import GAMES

GAMES["grimy"] = "cardlab.games.grimy.definition:Grimy"
GAMES["gridgrind"] = "cardlab.games.gridgrind.definition:GridGrind"
GAMES["hand-and-foot"] = "cardlab.games.hand_and_foot.definition:HandAndFoot"
GAMES["run-the-gamut"] = "cardlab.games.run_the_gamut.definition:RunTheGamut"

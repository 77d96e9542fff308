"""Why one move is better than another, in the words of the features that separate them."""

import numpy as np

from cardlab.engine import steps
from cardlab.engine.playthrough import Playthrough
from cardlab.engine.state import Array


def amounts(now: Playthrough, move: int) -> Array:
    """How much a legal move has of each of the game's features."""
    now.run(steps.note_features, move)
    return np.array(now.core.amounts.tolist()[: len(now.ruleset.definition.Feature)])

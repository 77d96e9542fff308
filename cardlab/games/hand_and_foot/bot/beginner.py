"""Hand and Foot's random bot."""

from cardlab.engine.chance import below
from cardlab.engine.compiling.marks import hot
from cardlab.games.hand_and_foot.rules.cards import Move
from cardlab.games.hand_and_foot.rules.state import State


@hot
def any_move(state: State) -> int:
    """Taking the pile counts as one move, made the plain way, so that a book does not make it likelier than a draw."""
    core = state.core
    two_ways = core.legal[core.n_legal - 1] == Move.TAKE_PILE_FOR_A_NEW_SET
    return core.legal[below(core.dice, core.n_legal - two_ways)]

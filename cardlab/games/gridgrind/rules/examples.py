"""House rules that come with the game, for the study of how to fix it."""

from cardlab.engine.house_rules import HouseRule
from cardlab.games.gridgrind.rules import verbs as grid
from cardlab.games.gridgrind.rules.state import State


class LastCardIsSafe(HouseRule):
    """A Mighty 1 cannot destroy the last card of a column."""

    @staticmethod
    def forbids(state: State, move: int) -> bool:
        return grid.is_strike(move) and grid.cards_in_column(state, grid.opponent(state), grid.target(move)) == 1


class SecondPlayerIsShort(HouseRule):
    """The second player starts a card short."""

    @staticmethod
    def set_up(state: State) -> None:
        grid.discard_from_library(state, 1)


EXAMPLES = (LastCardIsSafe, SecondPlayerIsShort)

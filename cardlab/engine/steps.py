"""What is done with any game's rules, one step at a time. A table runs these as they are, and a simulation compiled.

Each takes the game's `completed` rules first. The compiler treats those as a constant, and so copies them in.
"""

from cardlab.engine.chance import derive, restart
from cardlab.engine.compiling.marks import hot, rule
from cardlab.engine.core import DECK, MAX_FEATURES, AnyState, Outcome, is_mistake
from cardlab.engine.rules import Rules

RANDOM, GREEDY, WEIGHTED = range(3)  # the bots that are part of the rules


@hot
def list_moves(rules: Rules, state: AnyState) -> None:
    """Put the legal moves into `core.legal`, if the game goes on."""
    if state.core.outcome == Outcome.LIVE:
        state.core.n_legal = 0
        rules.legal(state)  # type: ignore[misc]


@hot
def deal(rules: Rules, state: AnyState) -> None:
    state.core.n_events = 0
    rules.deal(state)
    list_moves(rules, state)


@rule
def forbidding(rules: Rules, state: AnyState, move: int) -> int:
    """The number of the rule that forbids a move, or 0."""
    return rules.forbids(state, move) + 0  # a number, even if the game gives an enum's member


@hot
def advance(rules: Rules, state: AnyState, step: int) -> None:
    """Take a step, which is a legal move or a mistake, and list the moves that are legal after it."""
    core = state.core
    core.n_events = 0
    if not is_mistake(step):
        core.moves += 1
        core.forced += core.n_legal == 1
    rules.apply(state, step)
    if core.outcome == Outcome.LIVE and core.moves >= core.max_moves:
        core.outcome = Outcome.CAPPED
    list_moves(rules, state)


@hot
def choose(rules: Rules, state: AnyState, bot: int, key: int) -> int:
    """A bot's move. Its chance depends on `key` and the move's number, so undo repeats it."""
    core = state.core
    restart(core.dice, key, core.moves)
    if bot == GREEDY and core.n_legal > 1:
        return rules.greedy(state)
    if bot == WEIGHTED and core.n_legal > 1:
        return rules.policy(state)
    return rules.random(state)


@rule
def note_features(rules: Rules, state: AnyState, move: int) -> None:
    """Leave a legal move's features in `core.amounts`."""
    for feature in range(MAX_FEATURES):
        state.core.amounts[feature] = 0
    rules.features(state, move)


@hot
def slip(rules: Rules, state: AnyState, seat: int, key: int) -> int:
    """The mistake that a bot makes after its move, or 0."""
    if state.core.outcome != Outcome.LIVE:
        return 0
    restart(state.core.dice, key + 1, state.core.moves)
    return rules.slip(state, seat)


@rule
def hide(rules: Rules, state: AnyState, seat: int, seed: int) -> None:
    """Deal again all that a seat cannot see."""
    state.core.seed = seed  # later shuffles are hidden too
    restart(state.core.deck, derive(seed, DECK), 0)
    rules.redeal(state, seat)

"""The compiled loops, written once for all games.

`kernel.py` loads this file afresh for each game, with `rules` and `entry` already filled in, so the
game's rules are compiled straight into the loops. `tables` is an array of states, and `words` is the
same memory as whole numbers, a row to a state.
"""

from collections.abc import Callable
from typing import Any

from cardlab.engine.chance import below, derive, restart, shuffle
from cardlab.engine.compiled import F, State, hot, rule
from cardlab.engine.core import BOTS, DECK, MAX_SEATS, NOTHING, VALUES, Outcome, offer
from cardlab.engine.kernel import GREEDY, SCRIPT, STANDING

rules: Any = globals()["rules"]  # the game's `Rules`
entry: Callable[[F], F] = globals()["entry"]  # compiles a function for Python to call, and caches it
CHANGING: tuple[int, int] = globals()["CHANGING"]  # the words that play changes


@rule
def _copy(words: Any, target: int, source: int) -> None:
    for word in range(CHANGING[0], CHANGING[1]):
        words[target, word] = words[source, word]


@hot
def _list_moves(state: State) -> None:
    state.core.n_legal = 0
    if rules.has_legal:
        rules.legal(state)
    else:
        for move in range(state.core.vocabulary):
            if not rules.forbids(state, move) + 0:
                offer(state.core, move)


@hot
def _advance(state: State, step: int) -> None:
    """Take a step, and list the moves that are legal after it."""
    core = state.core
    if step >= 0:
        core.moves += 1
        core.forced += core.n_legal == 1
    rules.apply(state, step)
    if core.outcome == Outcome.LIVE and core.moves >= core.max_moves:
        core.outcome = Outcome.CAPPED
    if core.outcome == Outcome.LIVE:
        _list_moves(state)


@hot
def _choose(state: State, bot: int, key: int) -> int:
    """A bot's move. Its chance depends on `key` and the move's number, so undo repeats it."""
    core = state.core
    restart(core.dice, key, core.moves)
    if bot == GREEDY and core.n_legal > 1:
        return rules.greedy(state)  # type: ignore[no-any-return]
    return core.legal[below(core.dice, core.n_legal)]  # type: ignore[no-any-return]


@entry
def prepare(state: State) -> None:
    rules.prepare(state)


@entry
def deal(state: State) -> None:
    rules.deal(state)


@entry
def list_moves(state: State) -> None:
    _list_moves(state)


@entry
def judge(state: State, moves: Any) -> None:
    """Replace each move by the rule that forbids it, or 0."""
    for at in range(len(moves)):
        moves[at] = rules.forbids(state, moves[at]) + 0


@entry
def advance(state: State, step: int) -> None:
    state.core.n_events = 0
    _advance(state, step)


@entry
def choose(state: State, bot: int, key: int) -> int:
    return _choose(state, bot, key)


@entry
def slip(state: State, seat: int, key: int) -> int:
    """The mistake that a bot makes after its move, or 0."""
    return _slip(state, seat, key)


@hot
def _slip(state: State, seat: int, key: int) -> int:
    if state.core.outcome != Outcome.LIVE:
        return 0
    restart(state.core.dice, key + 1, state.core.moves)
    return rules.slip(state, seat)  # type: ignore[no-any-return]


@rule
def _hide(state: State, seat: int, seed: int) -> None:
    state.core.seed = seed  # later shuffles are hidden too
    restart(state.core.deck, derive(seed, DECK), 0)
    rules.redeal(state, seat)


@entry
def hide(state: State, seat: int, seed: int) -> None:
    """Deal again all that a seat cannot see."""
    _hide(state, seat, seed)


@rule
def _keep_events(state: State, game: int, wanted: int, log: Any, rows: int) -> int:
    """Move the wanted kinds of event to the log. Rows that do not fit are only counted."""
    core = state.core
    for index in range(core.n_events):
        if wanted >> core.events[index, 0] & 1:
            if rows < len(log):
                log[rows, 0], log[rows, 1] = game, core.moves
                for field in range(3 + VALUES):
                    log[rows, 2 + field] = core.events[index, field]
            rows += 1
    core.n_events = 0
    if wanted >> STANDING & 1:
        if rows < len(log):
            log[rows, 0], log[rows, 1], log[rows, 2], log[rows, 3] = game, core.moves, STANDING, core.turns
            for seat in range(MAX_SEATS - 1, -1, -1):
                if seat < core.players:
                    log[rows, 5 + core.side[seat]] = rules.standing(state, seat)
        rows += 1
    return rows


@entry
def play_games(
    tables: Any, words: Any, seed: int, bot_seed: int, first: int, bots: Any, script: Any,
    picks: Any, out: Any, wanted: int, log: Any,
) -> int:  # fmt: skip
    """Play a game for each column of `out`, from game `first` on, and return the number of events."""
    state = tables[1]
    core = state.core
    rows = cue = 0
    for game in range(first, first + out.shape[1]):
        _copy(words, 1, 0)
        core.seed = derive(seed, game)
        key = derive(derive(bot_seed, game), BOTS)
        rules.deal(state)
        _list_moves(state)
        slipped = 0
        while True:
            if wanted:
                rows = _keep_events(state, game, wanted, log, rows)
            if core.outcome != Outcome.LIVE:
                break
            seat = core.to_move
            if bots[seat] == SCRIPT:
                step, cue = script[cue], cue + 1
            else:
                step = slipped or _choose(state, bots[seat], key)
            _advance(state, step)
            slipped = _slip(state, seat, key) if step >= 0 else 0
        for column in range(len(picks)):
            out[column, game - first] = words[1, picks[column]]
    return rows


@rule
def _share(state: State, seat: int) -> float:
    """A seat's share of a finished game: shared wins and draws are split among the sides."""
    core = state.core
    if core.outcome == Outcome.DRAWN:
        return 1 / core.sides  # type: ignore[no-any-return]
    winners = mates = 0
    for other in range(core.players):
        winners += core.winners >> other & 1
        mates += core.side[other] == core.side[seat]
    return (core.winners >> seat & 1) * mates / winners  # type: ignore[no-any-return]


@rule
def _play_out(state: State, seat: int, move: int, key: int) -> float:
    """Make a move, unless it is NOTHING, play on sensibly to the horizon, and say how a seat then stands."""
    core = state.core
    round_, horizon = core.round, core.moves + rules.horizon
    restart(core.dice, key, 0)
    if move == NOTHING:
        _list_moves(state)
    while True:
        if move == NOTHING:
            move = core.legal[0] if core.n_legal == 1 else rules.playout(state)
        _advance(state, move)
        if core.outcome == Outcome.WON or core.outcome == Outcome.DRAWN:
            return _share(state, seat)
        new_round = core.round != round_
        if core.outcome == Outcome.CAPPED or core.moves >= horizon or (new_round and rules.round_is_horizon):
            return rules.value(state, seat)  # type: ignore[no-any-return]
        if new_round:  # later rounds then go alike after every move that is tried, and add no noise
            round_ = core.round
            restart(core.dice, key, round_)
        move = NOTHING


@rule
def _clearly_better(values: Any, worlds: int, one: int, other: int) -> bool:
    """Whether one move did better than another, world by world, by over a standard error: with few worlds, far over."""
    total = squares = 0.0
    for world in range(worlds):
        gain = values[world, one] - values[world, other]
        total, squares = total + gain, squares + gain * gain
    return total > 0 and total * total > squares * (1 + 8 / worlds)


@entry
def search(
    tables: Any, words: Any, seat: int, moves: Any, field: Any, budget: int, halve: bool, key: int, values: Any
) -> int:
    """Try `moves` in worlds re-dealt around what `seat` sees, the same for each, and return the index of the best.

    `values[world, move]` receives the results, and its last row their sums. With `halve`, the worse
    half of the `field` drops out after each stage. Move 0 is the habit: it stays to the end, and
    is chosen unless another is clearly better.
    """
    alive, stages, worlds, sums = len(moves), 1, 0, values[len(values) - 1]
    while halve and 2**stages < alive - 1:
        stages += 1
    restart(tables[0].core.dice, key, 0)
    shuffle(tables[0].core.dice, field[1:], alive - 1)
    alive = min(alive, max(2, budget // stages))
    for stage in range(stages):
        for _ in range(max(1, budget // (stages - stage) // alive)):
            _copy(words, 1, 0)
            _hide(tables[1], seat, derive(key, worlds))
            for move in field[:alive]:
                _copy(words, 2, 1)
                values[worlds, move] = _play_out(tables[2], seat, moves[move], derive(key + 1, worlds))
                sums[move] += values[worlds, move]
            worlds, budget = worlds + 1, budget - alive
        for at in range(2, alive):
            while at > 1 and sums[field[at]] > sums[field[at - 1]]:
                field[at], field[at - 1] = field[at - 1], field[at]
                at -= 1
        alive = 1 + alive // 2
    return field[1] if alive > 1 and _clearly_better(values, worlds, field[1], 0) else 0

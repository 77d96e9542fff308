"""What each legal move is worth, and why, judged only from what the mover can see."""

import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from cardlab.basics.english import capital, listed
from cardlab.basics.intervals import Estimate, average
from cardlab.bots.batches import cores, move_work, playout_length
from cardlab.bots.players import imagined_players
from cardlab.bots.search import prospects, share_of_win, weigh
from cardlab.bots.trained import expert, untrained
from cardlab.engine import steps
from cardlab.engine.chance import derive
from cardlab.engine.core import is_mistake
from cardlab.engine.state import Array
from cardlab.engine.table import Table

# Why one move is better than another, in the words of the features that separate them. Nothing here is compiled.

PLAIN = 0.3  # of a feature: less than this is too little to say that a move has it
SLIGHT = 0.05  # in a weighted sum


def amounts(table: Table, move: int) -> Array:
    """How much a legal move has of each of the game's features."""
    table.run(steps.note_features, move)
    return np.array(table.core.amounts.tolist()[: len(table.game.definition.Feature)])


class Reasons:
    """The legal moves at a table, as the game's expert sees them."""

    def __init__(self, table: Table) -> None:
        definition = table.game.definition
        self._words = [feature.words for feature in definition.Feature]
        judge = expert if definition.expert else untrained
        self._weights = np.array(list(judge(table.game).weights.values()) if self._words else [])
        self._amounts = {name: amounts(table, move) for name, move in zip(table.legal_moves, table.legal, strict=True)}

    def appeal(self, move: str) -> float:
        return float(self._weights @ self._amounts[move])

    def _marks(self, move: str, others: Sequence[str], sign: int) -> str | None:
        """What a move does that the others do less, and that counts most for it, or with a `sign` of -1 against."""
        more = self._amounts[move] - np.mean([self._amounts[other] for other in others], axis=0)
        counts = np.where((more > 0) & (self._amounts[move] >= PLAIN), sign * self._weights * more, 0)
        return self._words[counts.argmax()] if len(counts) and counts.max() > SLIGHT else None

    def why(self, best: str, others: Sequence[str], named: Callable[[str], str] = str) -> str:
        """What is good in the best move, and bad in the first of the others that has a fault. It may be empty."""
        if not others:
            return ""
        said = [f"{capital(named(best))} {good}."] if (good := self._marks(best, others, 1)) else []
        faults = (f"{capital(named(other))} {bad}." for other in others if (bad := self._marks(other, [best], -1)))
        return " ".join([*said, next(faults, "")]).strip()


# What each legal move is worth, judged only from what the mover can see.

MOST_WORLDS = 4_000
FEWEST_WORLDS = 16
SECONDS = 0.5
CLEAR = 1.0  # a gap in the expert's weighted sums that is no close call
MOST_REVIEWED = 40  # decisions; of a longer game, an even sample


@dataclass(frozen=True)
class Weighed:
    move: str
    chance: Estimate
    close: bool  # it may be the best


@dataclass(frozen=True)
class Advice:
    moves: list[Weighed]  # the best first
    worlds: int
    reasons: Reasons
    players: str  # who played the games out

    def verdict(self) -> str:
        close = [each.move for each in self.moves if each.close]
        if len(self.moves) == 1:
            return f"There is only one legal move: {close[0]}."
        if len(close) == 1:
            return f"The best move is {close[0]}."
        shown = close if len(close) <= 4 else [*close[:3], f"{len(close) - 3} more"]
        return f"It is too close to call between {listed(shown)}."

    @property
    def choice(self) -> str:
        """Of the moves that may be the best, the one that the expert likes most."""
        return max((each.move for each in self.moves if each.close), key=self.reasons.appeal)

    def reason(self, named: Callable[[str], str] = str) -> str:
        """For the choice, against the clearly worse moves if there are any."""
        best = self.choice
        worse = [each.move for each in self.moves if not each.close]
        return self.reasons.why(best, worse or [each.move for each in self.moves if each.move != best], named)

    def figures(self, named: Callable[[str], str] = str) -> str:
        best = self.moves[0]
        did = f"won about {best.chance.brief} of" if best.chance.share else f"scored about {best.chance.brief} in"
        return (
            f"After {named(best.move)}, {self.players} playing on {did} {self.worlds:,} games, "
            "with the cards that you cannot see dealt anew each time."
        )


@dataclass(frozen=True)
class TurningPoint:
    step: int
    move: str
    other: str  # the best of the other moves
    is_better: bool
    gain: Estimate | None  # in the chance of winning, of the move over the other, if that was measured


def _in_time(table: Table, seconds: float, key: int) -> Array:
    """`weigh`, in as many worlds as there is time for."""
    weigh(table, 1, key)  # any compiling is not on the clock
    began, parts, worlds = time.perf_counter(), [], 0
    while worlds < FEWEST_WORLDS or (worlds < MOST_WORLDS and time.perf_counter() - began < seconds * 0.75):
        parts.append(weigh(table, max(4, worlds // 3), derive(key, worlds)))
        worlds += len(parts[-1])
    return np.concatenate(parts)


def advise(table: Table, worlds: int | None = None, key: int = 0) -> Advice:
    """Play each move out in the same re-dealt worlds: by default, half a second's worth."""
    moves = table.legal_moves
    values = _in_time(table, SECONDS, key) if worlds is None else weigh(table, worlds, key)
    best, pairs = values[:, values.mean(0).argmax()], max(1, math.comb(len(moves), 2))
    weighed = [
        Weighed(
            move, average(its, share=not table.game.for_points), close=average(best - its, comparisons=pairs).low <= 0
        )
        for move, its in zip(moves, values.T, strict=True)
    ]
    ranked = sorted(weighed, key=lambda each: (-each.chance.value, each.move))
    return Advice(ranked, len(values), Reasons(table), imagined_players(table.game))


def _looked_at(table: Table, step: int, seconds: float, key: int, other: str | None = None) -> tuple[str, Estimate]:
    """The best other move, unless it is given, and what the move that was made gains on it."""
    then = table.at(step)
    moves, values = then.legal_moves, _in_time(then, seconds, key)
    made = then.legal.index(table.taken[step].step)
    other = other or next(moves[at] for at in np.argsort(-values.mean(0)) if at != made)
    gain = average(values[:, made] - values[:, moves.index(other)])
    return other, gain


def _decisions(table: Table, seat: int) -> dict[int, str]:
    """The moves at which a seat had a choice, by step."""
    found = {}
    walker = table.at(0)
    for step, taken in enumerate(table.taken):
        if taken.seat == seat and not is_mistake(taken.step) and len(walker.legal) > 1:
            found[step] = table.game.step_names[taken.step]
        walker.take(taken.step)
    return dict(list(found.items())[:: 1 + len(found) // MOST_REVIEWED])


def turning_points(table: Table, seat: int, most: int = 3) -> list[TurningPoint]:
    """The seat's decisions that mattered most, in order, without any that are too close to call.

    They are picked by a quick look and then measured afresh, so that luck in the picking does not swell them.
    """
    decisions, found = _decisions(table, seat), []
    looks = {step: _looked_at(table, step, 1.5 / len(decisions), 1) for step in decisions}
    for step in sorted(sorted(looks, key=lambda step: -abs(looks[step][1].value))[:most]):
        other, gain = _looked_at(table, step, 0.3, 2, looks[step][0])
        if not gain.low <= 0 <= gain.high:
            found.append(TurningPoint(step, decisions[step], other, gain.value > 0, gain))
    return found


def experts_doubts(table: Table, seat: int, most: int = 3) -> list[TurningPoint]:
    """Where no games can be played out: the decisions at which the expert would most clearly have done otherwise."""
    doubts = []
    for step, move in _decisions(table, seat).items():
        reasons = Reasons(then := table.at(step))
        best = max(then.legal_moves, key=reasons.appeal)
        if (gap := reasons.appeal(best) - reasons.appeal(move)) > CLEAR:
            doubts.append((gap, TurningPoint(step, move, best, False, None)))
    return sorted((point for _, point in sorted(doubts, key=lambda each: -each[0])[:most]), key=lambda each: each.step)


# A seat's chance of winning through a game, judged from what that seat knew.

WORK = 10_000_000  # in simple compiled moves, for all the points of a game together


@dataclass(frozen=True)
class Chance:
    step: int
    seat: int
    chance: Estimate


def stops_in(table: Table, points: int) -> list[int]:
    """Up to so many evenly spaced steps. Nothing can be judged where a limit has stopped the game."""
    steps = len(table.taken)
    last = steps - 1 if table.outcome == "capped" else steps
    return [int(stop) for stop in np.unique(np.linspace(0, last, points).round())]


def usual_worlds(table: Table, judgements: int) -> int:
    """As many re-deals for each judgement as take about a second in all."""
    game = table.game
    each = judgements * playout_length(game, max(len(table.taken), 50), table.core.round) * move_work(game)
    return int(np.clip(WORK / each, 32, 2_000))


def _judged(table: Table, seat: int, worlds: int, key: int) -> Chance:
    if not table.is_over:
        return Chance(len(table.taken), seat, average(prospects(table, seat, worlds, key), share=True))
    share = share_of_win(table.core, seat)
    return Chance(len(table.taken), seat, Estimate(share, share, share, share=True))


def chances(table: Table, seats: Sequence[int], stops: Sequence[int], worlds: int, key: int = 0) -> list[Chance]:
    """Each seat's chance at each stop, seat by seat."""
    positions = [table.at(stop) for stop in stops]
    first, *rest = [(table, seat, worlds, key) for seat in seats for table in positions]
    found = [_judged(*first)]  # here, where Ctrl-C can interrupt a compile
    with ThreadPoolExecutor(cores()) as pool:
        return found + list(pool.map(lambda task: _judged(*task), rest))

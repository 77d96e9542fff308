"""What each legal move is worth, and why, judged only from what the mover can see."""

import math
import time
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from cardlab.basics.english import capital, listed
from cardlab.basics.intervals import Estimate, average
from cardlab.bots.batches import cores
from cardlab.bots.effort import move_work, playout_length
from cardlab.bots.players import imagined_players
from cardlab.bots.search import prospects, share_of_win, weigh
from cardlab.bots.trained import expert, untrained
from cardlab.engine import steps
from cardlab.engine.chance import derive
from cardlab.engine.state import Array
from cardlab.engine.table import Table

# Why one move is better than another, in the words of the features that separate them. Nothing here is compiled.

PLAIN = 0.3  # of a feature: less than this is too little to say that a move has it
SLIGHT = 0.05  # in a weighted sum


def amounts(table: Table, move: int) -> Array:
    """How much a legal move has of each of the game's features."""
    table.call(steps.note_features, move)
    return np.array(table.core.amounts.tolist()[: len(table.game.definition.Feature)])


class Reasons:
    """The legal moves at a table, as the game's expert sees them."""

    def __init__(self, table: Table) -> None:
        definition = table.game.definition
        self._words = [feature.words for feature in definition.Feature]
        judge = expert if definition.expert else untrained
        self._weights = np.array(list(judge(table.game).weights.values()) if self._words else [])
        # A feature's words were written as praise or as blame. If training turned it round, they explain nothing.
        self._telling = self._weights * (self._weights * [feature.start for feature in definition.Feature] >= 0)
        self._amounts = {name: amounts(table, move) for name, move in zip(table.legal_moves, table.legal, strict=True)}

    def appeal(self, move: str, without: Collection[int] = ()) -> float:
        """The expert's weighted sum, if need be without some of the features."""
        return float(np.delete(self._weights * self._amounts[move], list(without)).sum())

    def _mark(self, move: str, usual: Array, sign: int) -> str | None:
        """What a move does more than is `usual`, and that counts most for it, or with a `sign` of -1 against."""
        more = self._amounts[move] - usual
        counts = np.where((more > 0) & (self._amounts[move] >= PLAIN), sign * self._telling * more, 0)
        return self._words[counts.argmax()] if len(counts) and counts.max() > SLIGHT else None

    def merit(self, move: str, others: Sequence[str]) -> str | None:
        """What is good in a move, beside most of these others."""
        return self._mark(move, np.mean([self._amounts[other] for other in others], axis=0), 1)

    def fault(self, move: str, others: Sequence[str]) -> str | None:
        """What is bad in a move, beside every one of these others."""
        return self._mark(move, np.max([self._amounts[other] for other in others], axis=0), -1)

    def why(self, good: Sequence[str], worse: Sequence[str], named: Callable[[str], str] = str) -> str:
        """The merit of the first good move, and the fault of the first worse one that has any. It may be empty."""
        if not worse:
            return ""
        praise = [f"{capital(named(good[0]))} {merit}."] if (merit := self.merit(good[0], worse)) else []
        faults = (f"{capital(named(move))} {fault}." for move in worse if (fault := self.fault(move, good)))
        return " ".join([*praise, next(faults, "")]).strip()


# What each legal move is worth, judged only from what the mover can see.

MOST_WORLDS = 4_000
FEWEST_WORLDS = 16
SECONDS = 0.5
MOST_SHOWN = 8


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
    def choice(self) -> Weighed:
        """Of the moves that may be the best, the one that the expert likes most."""
        return max((each for each in self.moves if each.close), key=lambda each: self.reasons.appeal(each.move))

    @property
    def shown(self) -> list[Weighed]:
        """The choice, the others that may be the best, and then the worse ones, for which some room is kept."""
        choice = self.choice
        close = [choice, *(each for each in self.moves if each.close and each is not choice)]
        worse = [each for each in self.moves if not each.close]
        return [*close[: MOST_SHOWN - len(worse[:2])], *worse][:MOST_SHOWN]

    def reason(self, named: Callable[[str], str] = str) -> str:
        """For the choice. It blames only a move that is shown as worse, and for nothing that a close one does."""
        choice, close = self.choice.move, [each.move for each in self.moves if each.close]
        if worse := [each.move for each in self.shown if not each.close]:
            explained = self.reasons.why([choice, *close], worse, named)
            return explained or f"{capital(named(choice))} did better in play than {named(worse[0])}."
        if not (others := [move for move in close if move != choice]):
            return ""
        merit = self.reasons.merit(choice, others)
        return "No move did clearly worse." + (f" {capital(named(choice))} {merit}." if merit else "")

    def figures(self, named: Callable[[str], str] = str) -> str:
        best = self.choice
        did = f"won about {best.chance.brief} of" if best.chance.share else f"scored about {best.chance.brief} in"
        return (
            f"After {named(best.move)}, {self.players} playing on {did} {self.worlds:,} games, "
            "with the cards that you cannot see dealt anew each time."
        )


def weigh_for(table: Table, seconds: float, key: int, only: Sequence[str] = ()) -> Array:
    """`weigh`, in as many worlds as there is time for."""
    weigh(table, 1, key)  # any compiling is not on the clock
    began, parts, worlds = time.perf_counter(), [], 0
    while worlds < FEWEST_WORLDS or (worlds < MOST_WORLDS and time.perf_counter() - began < seconds * 0.75):
        parts.append(weigh(table, max(4, worlds // 3), derive(key, worlds), only))
        worlds += len(parts[-1])
    return np.concatenate(parts)


def advise(table: Table, worlds: int | None = None, key: int = 0) -> Advice:
    """Play each move out in the same re-dealt worlds: by default, half a second's worth."""
    moves = table.legal_moves
    values = weigh_for(table, SECONDS, key) if worlds is None else weigh(table, worlds, key)
    best, pairs = values[:, values.mean(0).argmax()], max(1, math.comb(len(moves), 2))
    weighed = [
        Weighed(
            move,
            average(results, share=not table.game.for_points),
            close=average(best - results, comparisons=pairs).low <= 0,
        )
        for move, results in zip(moves, values.T, strict=True)
    ]
    ranked = sorted(weighed, key=lambda each: (-each.chance.value, each.move))
    return Advice(ranked, len(values), Reasons(table), imagined_players(table.game))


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

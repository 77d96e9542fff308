"""The search behind `tune`: single changes, then the neighbours of the best, with more games for those that promise."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import Any, NamedTuple

import polars as pl

from cardlab.basics.errors import BadValue
from cardlab.basics.intervals import FEWEST
from cardlab.bots.batches import Setup, setup_of
from cardlab.engine.game import HOUSE_RULES, Game
from cardlab.lab.changes import FigureRow, mark_for
from cardlab.lab.figures import Level, Played, at_level, judged, parts, play_versions
from cardlab.lab.metrics import Metrics
from cardlab.lab.targets import GUARDED, Target, Targets

UNCHANGED = "the rules as they are"
# The stages, and their shares of the games. The screen is cheap even if games never end. The final has fresh deals.
SCREEN, FIRST_LEVEL, EVERY_LEVEL, SEMIFINAL, FINAL = range(5)
SHARES = (1 / 1024, 1 / 64, 1 / 16, 1 / 4, 1)
PROMOTED = {SCREEN: None, FIRST_LEVEL: 7, EVERY_LEVEL: 2}  # in each round, at most
ROUNDS, PARENTS, FINALISTS = 5, 5, 3
NEVER = 0.005  # stands for the width of a target that has none
HOPELESS = 10  # a miss beyond any that a playable game has


class Change(NamedTuple):
    option: str
    value: Any  # for HOUSE_RULES, one rule
    words: str
    size: float  # from 0 to 1

    @property
    def subject(self) -> object:
        """A set of rules has at most one change of each."""
        return self.value if self.option == HOUSE_RULES else self.option


@dataclass(eq=False)
class Candidate:
    """A set of rules, and what the last stage that it played showed."""

    name: str
    changes: Sequence[Change]
    setup: Setup
    stage: int = SCREEN
    rows: Sequence[FigureRow] = ()  # of the frame: the targets, at each level
    harms: Sequence[FigureRow] = ()  # guarded figures that rose by a noticeable amount, perhaps by chance
    values: Sequence[float] = ()  # of every metric
    is_met: bool = False
    miss: float = 0  # how far outside the targets its intervals would be in the final
    least_miss: float = 0  # the same, if it has been unlucky so far

    @property
    def cost(self) -> float:
        return sum(1 + change.size / 2 for change in self.changes)

    def rank(self, *, hopeful: bool = False) -> tuple[bool, float]:
        """Of those that meet the targets, the simplest is first. Of the rest, a change must earn its place."""
        miss = self.least_miss if hopeful else self.miss
        return miss > 0, miss + self.miss / 10 + self.cost / 20


def _outside(row: FigureRow, target: Target, share: float, luck: float) -> float:
    """In the target's widths, if these are a `share` of the games and `luck` of the interval goes its way."""
    value, narrower = row["value"], math.sqrt(share)
    below, above = (each if math.isfinite(each) else 0 for each in (value - row["low"], row["high"] - value))
    if target.is_never:
        return math.log1p(abs(value) / NEVER)
    under = 0 if target.low == 0 <= value else target.low - (value - narrower * below + luck * above)
    over = 0 if target.share and target.high == 1 else value + narrower * above - luck * below - target.high
    return math.log1p(max(under, over, 0) / (target.high - target.low))


def _in_turn(lists: Iterable[Iterable[Any]]) -> Iterator[Any]:
    return (each for layer in zip_longest(*lists) for each in layer if each is not None)


class Search:
    """Every candidate plays the same deals, and is judged against the rules as they are, as `compare` would."""

    def __init__(
        self, game: Game, targets: Targets, levels: Sequence[Level], own: Metrics, seed: int, workers: int | None
    ) -> None:
        self.game, self.targets, self.levels, self.own, self.workers = game, targets, levels, own, workers
        self.seed, self.fresh_seed = seed, (seed + 1) % 2**63
        self.start = Candidate(UNCHANGED, [], self._setup(game, seed))
        self.tried = {UNCHANGED: self.start}
        self.baselines: dict[int, list[Played]] = {}
        self.finals: dict[str, pl.DataFrame] = {}  # each finalist's rows of the frame
        self.measured: list[pl.DataFrame] = []  # every metric's highest value, each time that games were played

    def _setup(self, game: Game, seed: int) -> Setup:
        return setup_of(game, self.levels[0].bots or "greedy", seed)

    # Playing

    def _played(self, candidates: Sequence[Candidate], stage: int) -> Iterator[Played]:
        levels = [
            level._replace(games=min(level.games, max(int(level.games * SHARES[stage]), FEWEST)))
            for level in self.levels[: 1 if stage < EVERY_LEVEL else None]
        ]
        seed = self.fresh_seed if stage == FINAL else self.seed
        versions = {each.name: self._setup(each.setup.game, seed) for each in candidates}
        return play_versions(versions, levels, self.workers) if versions else iter(())

    def measure(self, candidates: Sequence[Candidate], stage: int) -> None:
        if not candidates:
            return
        if stage not in self.baselines:
            self.baselines[stage] = list(self._played([self.start], stage))
        runs = chain(self.baselines[stage], self._played([each for each in candidates if each.changes], stage))
        found = pl.concat(parts(runs, self.own, self.targets)).with_columns(large="noticeable")
        self.measured.append(found.group_by("metric").agg(pl.col("value").max()))
        for each in candidates:
            rows = judged([found.filter(version=each.name)])
            self._judge(each, rows.to_dicts(), stage)
            if stage == FINAL:
                self.finals[each.name] = rows.drop("large")

    def _judge(self, candidate: Candidate, rows: Sequence[FigureRow], stage: int) -> None:
        aimed = [row for name in self.targets for row in rows if row["metric"] == name]
        guarded = [row for row in rows if row["metric"] in GUARDED and row["metric"] not in self.targets]
        harms = [row for row in guarded if row["large"] and row["difference"] > 0]
        lacking = len(self.baselines[stage]) * len(self.targets) - len(aimed)
        spoilt = HOPELESS * (lacking + any(row["finding"] for row in harms))

        def miss(luck: float) -> float:
            gaps = (_outside(row, self.targets[row["metric"]], SHARES[stage], luck) for row in aimed)
            return spoilt + sum(gaps) / len(self.baselines[stage])

        candidate.stage, candidate.rows, candidate.harms = stage, aimed, harms
        candidate.values = [row["value"] for row in rows]
        candidate.miss, candidate.least_miss = miss(0) + sum(row["difference"] for row in harms), miss(1)
        candidate.is_met = not lacking and not harms and all(mark_for(row, self.targets) == "met" for row in aimed)

    # Choosing

    def ranked(self, stage: int) -> list[Candidate]:
        """The best first, and those that have reached this stage before the rest."""
        return sorted(self.tried.values(), key=lambda each: (-min(each.stage, stage), each.rank()))

    def _could_win(self, candidate: Candidate) -> bool:
        passed = (each for each in self.tried.values() if each.is_met and each.stage == SEMIFINAL)
        return all(candidate.cost < each.cost for each in passed)

    def _new(self, sets: Iterable[Sequence[Change]]) -> Iterator[Candidate]:
        """Those that have not been tried, whose options go together, and in which every change has an effect."""
        for changes in (sorted(each, key=lambda change: change.words) for each in sets):
            if not changes or (name := ", ".join(change.words for change in changes)) in self.tried:
                continue
            options = {change.option: change.value for change in changes if change.option != HOUSE_RULES}
            rules = [change.value for change in changes if change.option == HOUSE_RULES]
            try:
                candidate = Candidate(name, changes, self._setup(self.game.replace(**options).with_rules(*rules), 0))
                for level in self.levels:
                    at_level(candidate.setup, level.bots)
            except BadValue:
                continue
            idle = candidate.setup.game.definition.options.overridden()
            if self._could_win(candidate) and not idle.keys() & options:
                yield self.tried.setdefault(name, candidate)

    def _neighbours(self, parent: Candidate, changes: Sequence[Change]) -> Iterator[list[Change]]:
        """With a change taken back; and then, by turns, with one at another value or with one more."""

        def alone(change: Change) -> float:
            return self.tried.get(change.words, self.start).miss

        def making(change: Change) -> list[Change]:
            return [change, *(each for each in parent.changes if each.subject != change.subject)]

        yield from ([each for each in parent.changes if each is not dropped] for dropped in parent.changes)
        more: dict[object, list[Change]] = {}
        for each in sorted(changes, key=alone):
            more.setdefault(each.subject, []).append(each)
        other_values = [more.pop(each.subject) for each in parent.changes]
        yield from map(making, _in_turn([_in_turn(other_values), _in_turn(more.values())]))

    def _is_copy(self, candidate: Candidate) -> bool:
        """Whether it plays out exactly as simpler rules do. The screen has too few games to tell."""
        alike = (each for each in self.tried.values() if each.values == candidate.values)
        return candidate.stage > SCREEN and any(each.cost < candidate.cost for each in alike)

    def _promote(self, stage: int) -> None:
        waiting = [each for each in self.tried.values() if each.stage == stage and each.miss < HOPELESS]
        waiting.sort(key=lambda each: each.rank(hopeful=True))
        worthy = (each for each in waiting if self._could_win(each) and not self._is_copy(each))
        self.measure(list(islice(worthy, PROMOTED[stage])), stage + 1)

    def _parents(self) -> list[Candidate]:
        """The best that change different things. Every other one has no house rule, so that those crowd out nothing."""
        ranked, best = self.ranked(EVERY_LEVEL), dict[frozenset[object], Candidate]()
        for each in ranked:
            best.setdefault(frozenset(change.subject for change in each.changes), each)
        plain = [each for each in best.values() if all(change.option != HOUSE_RULES for change in each.changes)]
        return list(dict.fromkeys([*_in_turn([plain, best.values()]), *ranked]))

    def explore(self, by_option: Sequence[Sequence[Change]], trials: int) -> Iterator[None]:
        """Try at most so many sets of rules, and up to half of them in the first round. It yields after each."""
        changes = list(_in_turn(by_option))
        sets: Iterable[list[Change]] = ([change] for change in changes)
        budget = math.ceil(trials / 2)
        for left in reversed(range(ROUNDS)):
            self.measure(list(islice(self._new(sets), budget)), SCREEN)
            for stage in PROMOTED:
                self._promote(stage)
            # The first few share the next round. If their neighbours run out, the rest follow.
            families = [self._neighbours(each, changes) for each in self._parents()]
            sets = chain(_in_turn(families[:PARENTS]), *families[PARENTS:])
            budget = math.ceil((trials + 1 - len(self.tried)) / max(left, 1))
            yield

    def confirm(self) -> None:
        """Play the best few on fresh deals until one passes. The last is one that has passed already, if any has."""
        ranked = [each for each in self.ranked(SEMIFINAL) if each.changes and not self._is_copy(each)]
        safest = [each for each in ranked if each.is_met and each.stage == SEMIFINAL][:1]
        for each in dict.fromkeys([*ranked[:FINALISTS], *safest]):
            self.measure([each], FINAL)
            if each.is_met:
                break

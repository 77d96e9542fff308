"""A study that has been played: its versions, levels, runs and frame of figures."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cached_property
from typing import Any

import polars as pl

from cardlab.basics.english import continued
from cardlab.basics.notices import holding
from cardlab.bots.batches import Setup, setup_of
from cardlab.bots.effort import affordable, effort, work_share
from cardlab.bots.players import LEVELS
from cardlab.files.reading import AnyPath
from cardlab.lab.changes import EDGES, UNWON, is_about_a_side, noticed
from cardlab.lab.figures import Level, Played, every_level, figures, level_name, play_versions
from cardlab.lab.frame_files import save_frame
from cardlab.lab.grid import combinations_of
from cardlab.lab.metrics import ON_REQUEST, Metric, metrics_of, side_metric
from cardlab.lab.playtests import playtests
from cardlab.lab.run import Run, games_within, resized
from cardlab.lab.saved_runs import write_run
from cardlab.lab.study import Study
from cardlab.lab.sweep import labels_of, sweep_frame
from cardlab.lab.targets import read_targets
from cardlab.lab.warning_signs import Sign, signs_in
from cardlab.reports.verdict import Versions

WORK = 20_000_000  # in compiled moves, when a study leaves the number of games open
MOST_GAMES = 20_000
SLOWER = 10  # how many times that work a slow version may take
MOST_KEPT = 24  # versions that are played at every level, drawn in one chart, and whose runs are kept
# Of the work that a question takes when it is asked alone: at the study's own level, and at each of the others.
MAIN_SHARE, SIDE_SHARE = 0.3, 0.08
SAMPLE = 500_000  # moves of another level's run
NOUNS = {(): "version", ("players",): "table size", ("deck",): "deck"}  # by the axes of a grid


def usual_games(setups: Sequence[Setup]) -> int:
    """As many as take seconds. One far slower version, such as a search bot's, sets the number for all."""
    first, *others = map(effort, setups)
    return affordable(WORK, max([first, *(each / SLOWER for each in others)]), MOST_GAMES)


class PlayedStudy:
    """A plain study has one version, which has the game's title as its name."""

    def __init__(self, study: Study) -> None:
        self.game = game = study.load()
        self.grid = combinations_of(game, study.grid, study.bots, study.seed) if study.grid else []
        self.setups: dict[str, Setup] = (
            {each.name: setup_of(study.load(each), each.bots or study.bots, study.seed) for each in study.variants}
            or {cell.name: cell.setup for cell in self.grid}
            or {game.title: setup_of(game, study.bots, study.seed)}
        )
        self.versions = Versions(NOUNS.get(tuple(study.grid), "combination"), quoted=len(study.grid) != 1)
        self.is_one_game = study.kind == "balance"
        setups = list(self.setups.values())

        usual = usual_games(setups[:1] if study.games else setups)
        games = study.games or usual
        self.study = study.model_copy(update={"games": games})
        self._share = min(1, games / usual)

        self.level = level_name(setups)  # that of the headlines
        levels = every_level(setups, games) if len(setups) <= MOST_KEPT else [Level(self.level, games)]
        self.levels = [level.name for level in levels]
        # Targets are judged as in `tune`: not for beginners, who play at random.
        self.judged = [name for name in self.levels if name == self.level or name != LEVELS["random"]]

        self.people = playtests(game, study.playtests, seed=study.seed) if study.playtests else None
        self.measured_pace = self.people.seconds_per_turn if self.people else None
        self.pace = self.measured_pace or game.definition.seconds_per_turn
        self.metrics: dict[str, Metric] = {}
        for table in {setup.game.players: setup.game for setup in setups}.values():
            self.metrics |= metrics_of(table, seconds_per_turn=self.pace)
        self.targets = read_targets(study.targets, self.metrics) if study.targets else {}

        self.runs: dict[str, dict[str, Run]] = {}  # by version and level
        self.frame = figures(
            self._keeping(play_versions(self.setups, levels)), asked=ON_REQUEST, seconds_per_turn=self.pace
        )

    def _keeping(self, played: Iterable[Played]) -> Iterator[Played]:
        for version, level, run in played:
            if len(self.setups) <= MOST_KEPT:
                self.runs.setdefault(version, {})[level] = run
            yield version, level, run

    @property
    def baseline(self) -> str:
        return next(iter(self.setups))

    def budget(self, level: str) -> AbstractContextManager[Any]:
        """Within it, a question that chooses its own number of games takes a share of its usual work."""
        share = MAIN_SHARE if level == self.level else SIDE_SHARE
        return holding(work_share, self._share * share / len(self.setups))

    @cached_property
    def samples(self) -> dict[str, dict[str, Run]]:
        """The runs, for a question that plays their games again: the other levels' are cut short."""

        def sample(level: str, run: Run) -> Run:
            return run if level == self.level else resized(run, games_within(run, SAMPLE))

        return {version: {at: sample(at, run) for at, run in runs.items()} for version, runs in self.runs.items()}

    @cached_property
    def signs(self) -> list[tuple[str, Sign]]:
        """Each with its version. Mixed bots are no level of play, so they are looked at only if there is no other."""
        found = []
        for version, by_level in self.runs.items():
            runs = {level_name([run.plan.setup]): run for run in by_level.values()}
            unmixed = {level: run for level, run in runs.items() if len(set(run.bots)) == 1}
            with self.budget(self.level):
                found += [(version, sign) for sign in signs_in(unmixed or runs, quick=not self.is_one_game)]
        return found

    @property
    def other_signs(self) -> list[Sign]:
        """Those that have no line of the scorecard. Of several versions, that is only the first that is unfair."""
        if self.is_one_game:
            return [sign for _, sign in self.signs if not sign.metric]
        if not (unfair := {version: sign for version, sign in self.signs if sign.kind == "unfair"}):
            return []
        (first, sign), named = next(iter(unfair.items())), self.versions.named
        also = f". It is also unfair with {named(list(unfair)[1:])}" if len(unfair) > 1 else ""
        return [replace(sign, headline=f"With {named([first])} {continued(sign.headline)}{also}")]

    @cached_property
    def fairness_metric(self) -> str:
        """The metric that best shows who has the edge."""
        game, *others = (setup.game for setup in self.setups.values())
        if wanted := [name for name in self.targets if is_about_a_side(name) or name in EDGES]:
            return wanted[0]
        moved = noticed(self.frame)
        if any(len(other.teams) != len(game.teams) for other in others):
            return "first_seat_edge"
        if side := next(filter(is_about_a_side, moved), None):
            return side
        if set(UNWON) & set(moved):  # every side's wins moved with those
            return "first_seat_edge"
        sides = [side_metric(game, side, "points" if game.for_points else "wins") for side in range(len(game.teams))]
        rows = self.frame.filter(pl.col("metric").is_in(sides), level=self.level, version=self.baseline)
        edges = (rows["value"] - rows["value"].mean()).abs()
        return sides[0] if len(sides) == 2 else str(rows["metric"][edges.arg_max() or 0])

    def save(self, path: AnyPath) -> None:
        """A row for each game at each level, the study's own first; of a grid, a row for each figure."""
        levels = list(dict.fromkeys([self.level, *self.levels]))
        if self.grid:
            labels = labels_of(self.grid)
            parts = (sweep_frame(self.frame.filter(level=at), labels).with_columns(level=pl.lit(at)) for at in levels)
            save_frame(pl.concat(parts), path)
        elif self.is_one_game:
            runs = self.runs[self.baseline]
            write_run(runs[self.level], path, {at: runs[at] for at in levels})
        else:
            parts = (
                runs[at].games.select(pl.lit(version).alias("variant"), pl.all(), level=pl.lit(at))
                for at in levels
                for version, runs in self.runs.items()
            )
            save_frame(pl.concat(parts, how="diagonal_relaxed"), path)

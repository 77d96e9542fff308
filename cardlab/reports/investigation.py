"""`investigate`: play a study, and give the sections of its report. The templates are short calls of these."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cached_property
from typing import Any

import polars as pl
from markupsafe import Markup

from cardlab.basics.english import amount, capital
from cardlab.basics.errors import BadValue, CardlabError, warn
from cardlab.basics.intervals import FEWEST, Estimate, quantile
from cardlab.basics.notices import holding
from cardlab.bots.batches import Setup, affordable, effort, setup_of, work_share
from cardlab.bots.players import LEVELS, levels_of
from cardlab.drawing.markup import h, join
from cardlab.drawing.plot import Plot
from cardlab.engine.game import Game
from cardlab.engine.registry import register
from cardlab.files.reading import AnyPath
from cardlab.files.typed_yaml import parse_yaml
from cardlab.lab import wording
from cardlab.lab.analysis import analysis_of
from cardlab.lab.answer import Answer, Example, claims_of
from cardlab.lab.cards import card_values, values_under
from cardlab.lab.changes import is_about_a_side, noticed, scorecard
from cardlab.lab.comebacks import MOST_MOVES, comebacks
from cardlab.lab.fairness import fairness
from cardlab.lab.figures import (
    OWN_BOTS,
    Level,
    Played,
    difference_in,
    estimate_in,
    every_level,
    figures,
    level_name,
    play,
)
from cardlab.lab.grid import cells
from cardlab.lab.ladder import ladder
from cardlab.lab.length import length
from cardlab.lab.levels import across_levels, follow
from cardlab.lab.metrics import ON_REQUEST, metric_named, metrics_of, side_metric
from cardlab.lab.playtests import playtests
from cardlab.lab.run import Run, resized, save_frame
from cardlab.lab.saved_runs import write_run
from cardlab.lab.scorecard import Scorecard
from cardlab.lab.study import Study, make_study
from cardlab.lab.sweep import about, labels_of, sweep_frame
from cardlab.lab.targets import read_targets
from cardlab.lab.warning_signs import Sign, signs_in
from cardlab.reports.basis import basis
from cardlab.reports.opening import introduction, what_changed, who_played
from cardlab.reports.sections import Section, fold, heading, section, watch
from cardlab.reports.verdict import Versions, against_targets, direction, largest_changes

Question = Callable[..., Answer] | str

WORK = 20_000_000  # in compiled moves, when a study leaves the number of games open
MOST_GAMES = 20_000
SLOWER = 10  # how many times that work a slow version may take
MOST_KEPT = 24  # versions that are played at every level, drawn in one chart, and whose runs are kept
FEW = 3  # versions, up to which each is asked the game's own first question
# Of the work that a question takes when it is asked alone: at the study's own level, and at each of the others.
MAIN_SHARE, SIDE_SHARE = 0.4, 0.15
ENDINGS = {"early_losses": "Are games lost at once?", "capped": "Does every game end?", "drawn": "Are games drawn?"}
HOLDS = {
    "holds": "It is much the same at every level of play.",
    "changes in size": "Its size depends on how well people play.",
    "reverses": "Which way it goes depends on how well people play.",
    "unclear": "",
}
# What the templates ask if they are told nothing else. Not every game has these options.
EXAMPLES = {
    "variants": [{"name": "printed rules"}, {"name": "no stacking", "options": {"stacking": False}}],
    "grid": {"players": [2, 4, 6]},
}


def title_of(study: Study) -> str:
    if study.variants:
        _, second, *more = study.variants
        asked = f"{len(study.variants)} versions compared" if more else f"what changes with {second.name}?"
    elif study.grid:
        asked = f"what changes with {' and '.join(name.replace('_', ' ') for name in study.grid)}?"
    else:
        asked = "how does it play?"
    return study.title or f"{study.load().title}: {asked}"


def _asked(run: Run, question: Question, **how: Any) -> Answer:
    """A question's answer for one run. `ladder` and `card_values` play games of their own, like the run's."""
    game, setup = run.game, run.plan.setup
    if isinstance(question, str):
        return run.answer(question)
    if question is ladder:
        rungs = {"bots": list(levels_of(game))} if "expert" in levels_of(game) else {}
        return ladder(game, **rungs | {"seed": run.seed} | how)  # type: ignore[arg-type]
    if question is card_values:  # every card needs games of its own, which only compiled bots have time for
        return values_under(setup if setup.compiled else setup_of(game, "greedy", run.seed), **how)
    if not callable(question) or not isinstance(answer := question(run, **how), Answer):
        raise BadValue(
            f"A question takes a run and gives an Answer, as cardlab.length does. {question!r:.60} does not."
        )
    return answer


def _sample(run: Run) -> Run:
    """Enough of a run to check a finding from another level. Of a short game, that is all of it."""
    return resized(run, max(int((run.games["moves"].cum_sum() <= MOST_MOVES).sum()), 1))


def _dots(rows: Iterable[tuple[str, str, Estimate]], levels: Sequence[str], title: str, **how: Any) -> Answer:
    """A row for each version, with its levels side by side."""
    found = list(rows)
    points = [{"version": capital(version), "level": level, **figure.columns()} for version, level, figure in found]
    data = pl.DataFrame(points).cast({"level": pl.Enum(levels)})
    series = "level" if len(levels) > 1 else None
    return Answer(
        data,
        title,
        Plot("dots", title, "version", "value", y_title=title, series=series, percent=found[0][2].share, **how),
    )


def _side_by_side(answers: Mapping[str, Answer], main: str) -> Answer | None:
    """The main level's chart with the other levels in it, if they can share one."""
    plots = {level: answer.plot for level, answer in answers.items() if answer.plot}
    if (
        len(plots) < 2
        or not (plot := plots.get(main))
        or plot.kind not in ("bars", "dots", "lines")
        or plot.series not in (None, "verdict")
    ):
        return None
    frames = {level: answers[level].frame if each.data is None else each.data for level, each in plots.items()}
    places = frames[main][plot.x]
    if plot.kind != "lines" and places.n_unique() > 8:
        return None
    kept = (
        frame.filter(pl.col(plot.x).is_in(places.implode())).with_columns(level=pl.lit(level, pl.Enum(list(frames))))
        for level, frame in frames.items()
        if plot.kind == "lines" or set(frame[plot.x]) & set(places)
    )
    data = pl.concat(kept, how="diagonal_relaxed")
    return Answer(data, "", replace(plot, data=data, series="level", callout=None))


class Investigation:
    """A study that has been played. `frame` has its figures, and each method gives a part of its report."""

    def __init__(self, study: Study) -> None:
        self._game = game = study.load()
        self._grid = cells(game, study.grid, study.bots, study.seed) if study.grid else []
        self._setups: dict[str, Setup] = (
            {each.name: setup_of(study.load(each), each.bots or study.bots, study.seed) for each in study.variants}
            or {cell.name: cell.setup for cell in self._grid}
            or {game.title: setup_of(game, study.bots, study.seed)}
        )
        setups = list(self._setups.values())
        # As many games as take seconds. One slow version, such as a search bot's, sets the number for all.
        slowest = 0 if study.games else max(map(effort, setups))
        usual = affordable(WORK, max(effort(setups[0]), slowest / SLOWER), MOST_GAMES)
        games = study.games or usual
        self._study, self._share = study.model_copy(update={"games": games}), min(1, games / usual)
        self._main = level_name(setups)
        levels = every_level(setups, games) if len(setups) <= MOST_KEPT else [Level(self._main, games)]
        self._levels = [level.name for level in levels]
        self._people = playtests(game, study.playtests, seed=study.seed) if study.playtests else None
        self._pace = (self._people and self._people.seconds_per_turn) or game.definition.seconds_per_turn
        self._metrics = {
            name: metric
            for setup in {each.game.players: each for each in setups}.values()
            for name, metric in metrics_of(setup.game, seconds_per_turn=self._pace).items()
        }
        self._targets = read_targets(study.targets, self._metrics) if study.targets else {}
        self._runs: dict[str, dict[str, Run]] = {}
        self.frame = figures(map(self._kept, play(self._setups, levels)), asked=ON_REQUEST, seconds_per_turn=self._pace)
        noun = {("players",): "table size", ("deck",): "deck"}.get(
            tuple(study.grid), "combination" if study.grid else "version"
        )
        self._versions = Versions(noun, quoted=not study.grid)

    def _kept(self, played: Played) -> Played:
        version, level, run = played
        if len(self._setups) <= MOST_KEPT:
            self._runs.setdefault(version, {})[level] = run
        return played

    def _budget(self, level: str) -> AbstractContextManager[Any]:
        """Within it, a question that chooses its own number of games takes a share of its usual work."""
        return holding(
            work_share, self._share * (MAIN_SHARE if level == self._main else SIDE_SHARE) / len(self._setups)
        )

    @property
    def _is_one_game(self) -> bool:
        return self._study.kind == "balance"

    @property
    def runs(self) -> Mapping[str, Any]:
        """The games that were played, by level; or where there are versions, by version and then by level."""
        return dict(*self._runs.values()) if self._is_one_game else {name: dict(at) for name, at in self._runs.items()}

    def save(self, path: AnyPath | None) -> None:
        """Write every level's data as Parquet or CSV; with None, do nothing."""
        if path is None:
            return
        if self._grid:
            labels = labels_of(self._grid)
            by_level = self.frame.partition_by("level", as_dict=True)
            save_frame(
                pl.concat(
                    sweep_frame(part, labels).with_columns(level=pl.lit(level)) for (level,), part in by_level.items()
                ),
                path,
            )
            return
        levels = dict.fromkeys([self._main, *self._levels])
        rows = pl.concat(
            (
                at[level].games.select(pl.lit(name).alias("variant"), pl.all(), level=pl.lit(level))
                for level in levels
                for name, at in self._runs.items()
            ),
            how="diagonal_relaxed",
        )
        if self._is_one_game:
            write_run(self.runs[self._main], path, rows.drop("variant"))
        else:
            save_frame(rows, path)

    # The first screen

    def title(self) -> Section:
        """The study's title."""
        return Section([h("h1", title_of(self._study))])

    def _answer(self) -> tuple[str, str]:
        if self._targets:
            judged = {self._main, LEVELS["greedy"], LEVELS["expert"]}  # as `tune` does: beginners play at random
            return against_targets(
                self.frame.filter(pl.col("level").is_in(judged)), self._targets, self._metrics, self._versions
            )
        if not self._is_one_game:
            return largest_changes(self.frame, self._main, self._metrics, self._versions)
        run = self.runs[self._main]
        fair, long = fairness(run), length(run, seconds_per_turn=self._pace)
        return f"{fair.headline}.", f"{long.headline}."

    def _scorecard(self, asked: Sequence[str] = ()) -> Scorecard:
        if not self._is_one_game:
            return scorecard(self.frame, self._main, asked, self._targets)
        flaws = [sign.metric for sign in self._signs[self._game.title] if sign.metric in self._metrics]
        shown = asked or [*flaws, self._side(), "turns", "minutes_p95"]
        [card] = scorecard(
            self.frame.with_columns(version="level", level=pl.lit("")), asked=shown, targets=self._targets
        ).cards.values()
        games = ", ".join(f"{run.games.height:,}" for run in self.runs.values())
        lines = [line._replace(reference=None) for line in card.lines]
        return Scorecard(
            {
                "": replace(
                    card,
                    lines=lines,
                    basis=f"Games played: {games}.",
                    folded_as=amount(len(card.folded), "more metric"),
                )
            }
        )

    def _playtest_line(self) -> Markup | None:
        if not self._people:
            return None
        minutes = pl.Series([row["minutes"] for row in self._study.playtests if row.get("minutes")], dtype=pl.Float64)
        took = (
            f"A typical one took {wording.duration(quantile(minutes.sort().to_numpy(), 0.5).value)}."
            if len(minutes)
            else ""
        )
        return h("p.people", h("b", f"People played {amount(len(self._study.playtests), 'game')}. "), took)

    def findings(self) -> Section:
        """The first screen, with the answer and the scorecard; and then what was changed, and the game."""
        first, second = self._answer()
        study, too_few = self._study, max(self.frame["games"]) < FEWEST
        own = self._main == OWN_BOTS and not self._grid
        variants = {
            name: (setup.game, level_name([setup]) * own) for name, setup in self._setups.items() if study.variants
        }
        flaws = self._signs[self._game.title] if self._is_one_game else []
        is_measured = bool(self._people and self._people.seconds_per_turn)
        return Section(
            [
                join(
                    h("p.answer", first if too_few else h("strong", first), " ", second),
                    study.conclusion
                    and h("blockquote.conclusion", h("b", "The author's conclusion: "), study.conclusion),
                    self._playtest_line(),
                    self._scorecard().html(),
                    flaws
                    and h(
                        "p.signs",
                        h("b", "Warning: "),
                        " ".join(f"{sign.headline}." for sign in flaws if not sign.metric),
                    )
                    if any(not sign.metric for sign in flaws)
                    else None,
                    who_played(self._levels, self._pace, is_measured),
                    what_changed(self._game, variants, self._grid),
                    introduction([setup.game for setup in self._setups.values()][:MOST_KEPT], study.question),
                )
            ]
        )

    # Sections

    def ask(self, heading: str, question: Question, **how: Any) -> Section:
        """A section for one question, asked at every level of play. What does not move between versions is folded.

        `question` is `cardlab.fairness` or the like, a function of your own from a run to an `Answer`, the name of
        a metric, or the name of one of the game's own questions. It is given the other arguments.
        """
        own = analysis_of(self._game).questions
        if isinstance(question, str) and question not in own:
            question = metric_named(question, [*self._metrics, *own])
        if isinstance(question, str) and question not in own:
            if how:
                raise BadValue(f"The metric {question} takes no arguments, so {next(iter(how))} would not be used.")
            return self._metric(heading, question)
        if not self._is_one_game and question in (fairness, length) and not how:
            return self._metric(heading, self._side() if question is fairness else "turns")
        if not self._runs:
            raise BadValue(f"A grid of over {MOST_KEPT} keeps no games, so a question here is the name of a metric.")
        is_said = question in (fairness, length) and not how and not self._targets  # on the first screen
        answers = {version: self._answers(runs, question, how) for version, runs in self._runs.items()}
        return (
            self._of_one_game(heading, *answers.values(), is_said=is_said)
            if self._is_one_game
            else self._of_versions(heading, answers)
        )

    def _answers(self, runs: Mapping[str, Run], question: Question, how: Mapping[str, Any]) -> dict[str, Answer]:
        """By level. The ladder sets the levels against each other, so it has one answer."""
        how = {"seconds_per_turn": self._pace, **how} if question is length else how
        is_slow, found = isinstance(question, str) or question is comebacks, {}  # these go through the games again
        for level in [self._main] if question is ladder else self._levels:
            with self._budget(level):
                found[level] = _asked(
                    _sample(runs[level]) if is_slow and level != self._main else runs[level], question, **how
                )
        return found

    def _of_one_game(self, question: str, answers: Mapping[str, Answer], *, is_said: bool) -> Section:
        main, enough = answers[self._main], {level: each for level, each in answers.items() if each.status == "ok"}
        together, across = (
            _side_by_side(enough, self._main),
            across_levels(answers, self._main) if len(answers) > 1 else None,
        )
        by_level = across and across.scorecard and fold("At each level of play", across.scorecard.html())
        why = " ".join(filter(None, [main.meaning, across and not together and HOLDS[across.verdict]]))
        exact = [answer.sentence for answer in answers.values()]
        return section(
            question,
            "" if is_said else main.headline,
            together or main,
            why,
            watch(main.example),
            not together and by_level,
            exact=exact,
        )

    def _of_versions(self, question: str, answers: Mapping[str, Mapping[str, Answer]]) -> Section:
        """The figure that leads the first version's answer, in every version."""
        first = next(iter(answers.values()))[self._main]
        exact = [f"{capital(version)}: {answer.sentence}" for version, at in answers.items() for answer in at.values()]
        what = next(iter(claims_of(first)), "")
        claims = {
            (version, level): claim
            for version, at in answers.items()
            for level, answer in at.items()
            if answer.status == "ok" and (claim := claims_of(answer).get(what))
        }
        here = {version: claim for (version, level), claim in claims.items() if level == self._main}
        if len(here) < 2 or follow(what, here).verdict not in ("changes in size", "reverses"):
            return Section([fold(f"{question} No clear difference", (h("p", sentence) for sentence in exact))])
        lowest, *_, highest = sorted(here, key=lambda version: here[version].estimate.value)
        named = self._versions.named
        headline = f"{capital(what)} is {'higher' if len(here) == 2 else 'highest'} with {named([highest])}"
        headline += f" than with {named([lowest])}" if len(here) == 2 else f", and lowest with {named([lowest])}"
        chart = _dots(((*key, claim.estimate) for key, claim in claims.items()), self._levels, capital(what))
        last = answers[highest][self._main]
        return section(question, headline, chart, last.meaning, watch(last.example), exact=exact)

    def _side(self) -> str:
        """The metric that best shows who has the edge."""
        games = [setup.game for setup in self._setups.values()]
        if len({len(game.teams) for game in games}) > 1:
            return "first_seat_edge"
        if moved := [name for name in (*self._targets, *noticed(self.frame)) if is_about_a_side(name)]:
            return moved[0]
        sides = [
            side_metric(games[0], side, "points" if games[0].for_points else "wins")
            for side in range(len(games[0].teams))
        ]
        rows = self.frame.filter(pl.col("metric").is_in(sides), level=self._main, version=next(iter(self._setups)))
        edges = (rows["value"] - rows["value"].mean()).abs()
        return sides[0] if len(sides) == 2 else str(rows["metric"][edges.arg_max() or 0])

    @cached_property
    def _signs(self) -> dict[str, list[Sign]]:
        """By version. A table of mixed bots is no level of play, so it is looked at only if there is no other."""
        with self._budget(self._main):
            return {
                version: signs_in(
                    {at: run for at, run in runs.items() if len(set(run.bots)) == 1} or runs,
                    quick=not self._is_one_game,
                )
                for version, runs in self._runs.items()
            }

    def _shown_by(self, metric: str, version: str) -> tuple[str, Example | None]:
        """Why a metric is as it is, where the game knows, and a game that shows it."""
        for name, signs in self._signs.items() if metric in ENDINGS else ():
            for sign in (sign for sign in signs if sign.metric == metric):
                return sign.cause, self._under(name, sign.example)
        ask = length if metric in ("turns", *ON_REQUEST) else fairness if metric == self._side() else None
        return "", self._under(version, ask(self._runs[version][self._main]).example) if ask and self._runs else None

    def _under(self, version: str, example: Example | None) -> Example | None:
        return (
            example
            if self._is_one_game or not example
            else example._replace(title=f"{example.title}, with {self._versions.named([version])}")
        )

    def _metric(self, question: str, metric: str) -> Section:
        rows, target = self.frame.filter(metric=metric), self._targets.get(metric)
        if rows.is_empty() or (metric in (*ENDINGS, "shared_wins") and not rows["value"].sum()):
            return Section()
        moved = rows.filter("noticeable").sort(
            pl.col("level") == self._main, pl.col("difference").abs(), descending=True
        )
        signs = [sign for found in self._signs.values() for sign in found if sign.metric == metric]
        if not (moved.height or target or signs or self._is_one_game):
            verdict = wording.TOO_FEW if rows["p"].count() == 0 else "No noticeable change"
            [(_, card), *_] = scorecard(self.frame, self._main, [metric]).cards.items()
            return Section(
                [fold(f"{question} {verdict}", Scorecard({"": replace(card, lines=card.lines[:1], folded=())}).html())]
            )
        headline = (
            direction(self.frame, metric, self._main, self._versions)
            if moved.height
            else signs[0].headline
            if signs
            else ""
        )
        if self._runs:
            points = ((row["version"], row["level"], estimate_in(row)) for row in rows.iter_rows(named=True))
            band = (target.low, target.high, "the goal") if target and not target.is_never else None
            chart = _dots(
                points,
                self._levels,
                rows["label"][0],
                band=band,
                reference=(0, "even") if metric == "first_seat_edge" else None,
            )
        else:
            chart = about(self.frame, labels_of(self._grid), metric)
        why, example = self._shown_by(metric, (moved if moved.height else rows)["version"][0])
        exact = [
            f"{capital(row['version'])}, between {row['level']}, in {amount(row['games'], 'game')}: {estimate_in(row)}."
            + (
                ""
                if row["difference"] is None
                else f" That is a change of {difference_in(row).as_change()}{'' if row['finding'] else ', which could be chance'}."
            )
            for row in rows.head(3 * MOST_KEPT).iter_rows(named=True)
        ]
        return section(question, headline, chart, why, watch(example), exact=exact)

    def warning_signs(self) -> Section:
        """Each warning sign, with its cause and a game that shows it; and any such flaw that a version changes."""
        signs = [sign for found in self._signs.values() for sign in found]
        matter = {*(sign.metric for sign in signs), *self._targets, *noticed(self.frame)}
        parts = [
            part
            for metric, question in ENDINGS.items()
            if metric in matter
            for part in self._metric(question, metric).parts
        ]
        for sign in (sign for sign in signs if sign.metric not in ENDINGS and self._is_one_game):
            parts.append(
                join(
                    heading("What else is wrong?", sign.headline),
                    h("p.meaning", sign.sentence, " ", sign.cause),
                    watch(sign.example),
                )
            )
        return Section(parts)

    def own_questions(self) -> Section:
        """The questions that only this game has. Of a few versions, the first; and the game's metrics with targets."""
        analysis = analysis_of(self._game)
        names = list(analysis.questions)[: None if self._is_one_game else int(1 < len(self._setups) <= FEW)]
        asked = {analysis.headings.get(name) or capital(name.replace("-", " ")): name for name in names}
        own = [name for name in self._targets if name.partition(": ")[0] in self._game.definition.columns]
        asked |= {f"{self._metrics[name].label}?": name for name in own if not names}
        return Section([part for question, name in asked.items() for part in self.ask(question, name).parts])

    def figures(self) -> Section:
        """Every metric side by side, in a fold. `frame` has the same as a table."""
        used = self.frame.filter(pl.col("value") != 0)["metric"].unique(maintain_order=True).to_list()
        return Section([fold("Everything that we measured", self._scorecard(used).html())])

    def playtests(self) -> Section:
        """People's own games against the bots', if the study has any."""
        if not (answer := self._people):
            return Section()
        card = answer.scorecard and answer.scorecard.html()
        return Section(
            [
                join(
                    heading("Do people play like this?", answer.headline),
                    card,
                    fold("The exact figures", h("p", answer.sentence)),
                )
            ]
        )

    def basis(self) -> Section:
        """The rules, rulings, bots and versions that the results rest on, and how to make them again."""
        varied = [*self._study.grid, *(name for variant in self._study.variants for name in variant.options)]
        return Section([basis(self._study, self._game, varied)])


def _example(game: Game, key: str) -> Any:
    """The game's first rule that can be switched, both ways."""
    if (name := next((name for name, setting in game.settings.items() if setting.kind is bool), None)) is None:
        raise BadValue(f"The template's {key} do not fit {game.title}. Give your own, as the parameter {key}.")
    warn(f"The template's example does not fit {game.title}, so {name} is varied. Set the parameter {key} to choose.")
    now = game.options[name]
    switched = {"name": f"{name.replace('_', ' ')} {'off' if now else 'on'}", "options": {name: not now}}
    return {name: [now, not now]} if key == "grid" else [{"name": "printed rules"}, switched]


def _checked(study: dict[str, Any]) -> Study:
    try:
        return make_study(study)
    except CardlabError:
        if not (key := next((key for key, example in EXAMPLES.items() if study.get(key) == example), None)):
            raise
    return make_study(study | {key: _example(make_study(study | {key: None}).load(), key)})


def investigate(*, plugin: str | None = None, **study: Any) -> Investigation:
    """Play a study, given by the keys of a study file. `plugin` is the .py file of a game of your own.

    docs/reports.md lists the sections that the result can show.
    """
    if plugin:
        register(plugin)
    for key in ("options", "variants", "grid", "targets"):
        if isinstance(text := study.get(key), str):  # papermill's -p gives text
            study[key] = parse_yaml(text, f"The parameter {key}") if text.strip() else None
    if isinstance(game := study.get("game"), Game):
        study |= {"game": game.name, "options": game.recipe(in_full=False) | (study.get("options") or {})}
    return Investigation(_checked(study))

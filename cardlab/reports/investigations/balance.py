"""The balance report: any question about one game, at every level of play."""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

import polars as pl
from markupsafe import Markup

from cardlab.basics.english import capital, continued, listed
from cardlab.basics.errors import BadValue
from cardlab.basics.intervals import FEWEST
from cardlab.bots.batches import Plan, setup_of
from cardlab.bots.players import levels_of, player
from cardlab.bots.training import duel, seated
from cardlab.drawing.markup import h, join
from cardlab.drawing.plot import Plot
from cardlab.lab.analysis import analysis_of
from cardlab.lab.answer import Answer
from cardlab.lab.cards import CardValues, card_values, values_under
from cardlab.lab.comebacks import Comebacks, comebacks
from cardlab.lab.decisions import Decisions
from cardlab.lab.fairness import Seating, fairness
from cardlab.lab.ladder import Ladder, ladder
from cardlab.lab.leads import MOST_MOVES, highlights
from cardlab.lab.length import Lengths, length
from cardlab.lab.levels import across_levels
from cardlab.lab.measures import measures
from cardlab.lab.run import Run, resized, run_of, simulate
from cardlab.lab.warning_signs import LOOKED_FOR, Sign, Signs
from cardlab.lab.wording import duration, how_many, who
from cardlab.reports.investigations.base import COUNTED_BY, Investigation, level_of, other_levels, weakest_first
from cardlab.reports.sections import replays
from cardlab.reports.sections.changes import cards, changed, changes
from cardlab.reports.sections.layout import HOLDS, Part, Section, at_each_level, finding, headline_of, meaning_of
from cardlab.reports.sections.opening import answers, elsewhere, fair_in_brief
from cardlab.reports.sections.replays import END, watch

Question = Callable[..., Answer] | str
UNTOLD = ("Too few", "Nobody won")  # a level with such a headline confirms nothing
# Of the work that a question takes when it is asked alone: at the study's own level, and at each of the others.
MAIN_SHARE, SIDE_SHARE = 0.4, 0.15


def asked(run: Run, question: Question, **how: Any) -> Answer:
    """A question's answer for one run. `ladder` and `card_values` play games of their own, like the run's."""
    if isinstance(question, str):
        return run.answer(question)
    game, setup = run.game, run.plan.setup
    if question is ladder:
        rungs = {"bots": list(levels_of(game))} if "expert" in levels_of(game) else {}
        return ladder(game, **rungs | {"seed": run.seed} | how)  # type: ignore[arg-type]
    if question is card_values:
        # Every card needs games of its own, which only compiled bots have time for.
        return values_under(setup if setup.compiled else setup_of(game, "greedy", run.seed), **how)
    if not callable(question) or not isinstance(answer := question(run, **how), Answer):
        raise BadValue(
            f"A question takes a run and gives an Answer, as cardlab.length does. {question!r:.60} does not."
        )
    return answer


def sampled(run: Run) -> Run:
    """Enough of a run to check a finding from another level. Of a short game, that is all of it."""
    return resized(run, max(int((run.games["moves"].cum_sum() <= MOST_MOVES).sum()), 1))


def heading_of(run: Run, name: str) -> str:
    return analysis_of(run.game).headings.get(name) or capital(name.replace("-", " "))


def _in_brief(answer: Answer) -> str:
    return continued(headline_of(answer))


def _length_in_brief(answer: Answer) -> str:
    found = answer.result
    assert isinstance(found, Lengths)
    typical = duration(found.minutes.median.value)
    if found.capped >= found.games / 20:
        return f"typically {typical} or more, and {how_many(found.capped / found.games)} are unfinished at our limit"
    return f"typically about {typical}"


class Balance(Investigation):
    def _play(self) -> None:
        study = self._study
        setup = setup_of(self._game, study.bots, study.seed)
        self._main, self._run = level_of(setup), run_of(Plan(setup, range(self._games)))
        runs = {self._main: self._run}
        for level, (bot, games) in other_levels([setup], self._games).items():
            runs[level] = simulate(self._game, games, bot, study.seed)
        self._levels = weakest_first(runs)
        self._runs = {level: runs[level] for level in self._levels}
        self._samples = {level: run if run is self._run else sampled(run) for level, run in self._runs.items()}
        self._asked: dict[tuple[Question, str], dict[str, Answer]] = {}

    @property
    def runs(self) -> Mapping[str, Run]:
        """The games that were played, by level of play."""
        return dict(self._runs)

    def _answers(self, question: Question, **how: Any) -> dict[str, Answer]:
        """By level. The ladder sets the levels against each other, so it has one answer."""
        if (key := (question, repr(how))) not in self._asked:
            dear = isinstance(question, str) or question is comebacks  # these go through the games again
            runs = {self._main: self._run} if question is ladder else self._samples if dear else self._runs
            found = {}
            for level, run in runs.items():
                with self._budget(SIDE_SHARE if level != self._main else MAIN_SHARE):
                    found[level] = asked(run, question, **how)
            self._asked[key] = found
        return self._asked[key]

    def ask(self, heading: str, question: Question, **how: Any) -> Section:
        """A section for one question, asked at every level of play.

        `question` is `cardlab.fairness` or the like, a function of your own from a run to an `Answer`, or the name
        of one of the game's own questions. It is given the other arguments.
        """
        return Section(self._section(heading, question, how))

    def _section(self, heading: str, question: Question, how: Mapping[str, Any], *more: Any) -> list[Part]:
        found = self._answers(question, **how)
        answer, method, levels = found[self._main], [each.sentence for each in found.values()], None
        if len(found) > 1:
            across = across_levels(found, {level: self._runs[level].bots[0] for level in found})
            said = {level: headline_of(its) for level, its in found.items()}
            verdict = "unclear" if any(its.startswith(UNTOLD) for its in said.values()) else across.verdict
            levels = at_each_level(HOLDS[verdict], said)
            method = [f"{capital(level)}: {its.sentence}" for level, its in found.items()]
        drawn, replay = self._shown(answer)
        return finding(heading, headline_of(answer), meaning_of(answer), drawn, levels, replay, more, method=method)

    def _shown(self, answer: Answer) -> tuple[list[Part], Markup | None]:
        """An answer's charts, and a replay of the moment that shows it."""
        run, game = self._run, self._game
        match answer.result:
            case Seating() as seating if (number := seating.marked.example) is not None:
                return [answer], watch(f"a win for {who(seating.marked.name)}", run.replay(number), END)
            case Lengths():
                typical = highlights(run)["typical"]
                return [answer], replays.from_start("a game of typical length", run, typical.game, typical.sentence)
            case Decisions() if (ended := run.games.filter(pl.col("moves") > 0, outcome="won")).height:
                step, moves = replays.widest_choice(table := run.replay(ended["game"][0]))
                return [answer], watch("a moment of choice", table, step, f"The next player has {moves} moves open.")
            case Comebacks() if shown := replays.comeback(run):
                return [answer, h("h4.version", f"The greatest comeback. {headline_of(shown[0])}"), shown[0]], shown[1]
            case Ladder() as found if {"expert", found.against} <= set(levels_of(game)):
                setup = seated(game, player(game, "expert"), player(game, found.against), 0, run.seed)
                number = int(duel(Plan(setup, range(FEWEST)), 0).scores.argmax())
                return [answer], watch("an expert, who goes first, against the others", setup.table(number))
            case CardValues() as values if kind := values.marked:
                best = [each for each, its in values.kinds.items() if its.finding and its.value > 0][:5] or [kind]
                gains = {values.members[each][0]: f"{100 * values.kinds[each].value:+.1f} in 100" for each in best}
                number = next(at for at, name in game.definition.cards.items() if name == values.members[kind][0])
                table = replace(run.plan.setup, planted=(number, 0), scripts={}).table(0)
                shown_as_cards = h("div.shown", cards(game, gains))
                return [shown_as_cards, answer], watch(f"a game in which the first player starts with {kind}", table)
        return [answer], None

    def own_questions(self) -> Section:
        """A section for each question that only this game has."""
        parts: list[Part] = []
        for name in self._run.questions:
            showpiece = replays.showpiece(self._run) if not parts else None
            parts += self._section(heading_of(self._run, name), name, {}, showpiece)
        return Section(parts)

    def _answer(self) -> Markup:
        def said(question: Question, brief: Callable[[Answer], str] = _in_brief) -> Markup:
            found = self._answers(question)
            others = elsewhere({level: brief(its) for level, its in found.items()}, self._main)
            return join(h("strong", f"{headline_of(found[self._main])}."), others)

        edits = changed(changes(self._game.printed(), self._game))
        rows = [
            ("What was changed?", edits or "Nothing: these are the printed rules, as we read them."),
            ("Is it fair?", said(fairness, fair_in_brief)),
            ("How long is it?", said(length, _length_in_brief)),
            ("Luck or skill?", said(ladder)),
        ]
        return answers([*rows, *((heading_of(self._run, name), said(name)) for name in self._run.questions[:1])])

    @cached_property
    def _found(self) -> Signs:
        """A table of mixed bots is no level of play, so it is looked at only if there is no other."""
        alike = {level: run for level, run in self._runs.items() if len(set(run.bots)) == 1}
        with self._budget(MAIN_SHARE):
            return Signs.measure(alike or self._runs)

    def _signs(self) -> list[tuple[str, Sign]]:
        return [("", sign) for sign in self._found.signs]

    def _sign_charts(self, kind: str, headline: str) -> list[Part]:
        if not (metric := COUNTED_BY.get(kind)):
            return []
        shares = {capital(level): measures(run)[metric].estimate() for level, run in self._runs.items()}
        data = pl.DataFrame({"level": level, **share.columns("share")} for level, share in shares.items())
        worst = max(shares, key=lambda level: shares[level].value)
        mark = worst, how_many(shares[worst].value)
        plot = Plot("bars", headline, "level", "share", "", "Share of games", percent=True, callout=mark)
        return [Answer(data, headline, plot)]

    def _looked_for(self) -> str:
        return listed(LOOKED_FOR[kind] for kind in self._found.looked_for)

    def _save(self, path: str | os.PathLike[str]) -> None:
        self._run.save(path)

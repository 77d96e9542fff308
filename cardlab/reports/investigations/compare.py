"""The compare report: what each variant changes from the first, and how each then plays."""

import os
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property

import polars as pl
from markupsafe import Markup

from cardlab.basics.english import capital, continued, listed
from cardlab.basics.intervals import FEWEST
from cardlab.basics.notices import progress
from cardlab.bots.batches import Plan, setup_of
from cardlab.drawing.markup import h, join
from cardlab.lab.answer import Answer, Claim
from cardlab.lab.compare import Effect, Effects
from cardlab.lab.measures import label
from cardlab.lab.run import Run, run_of, save_frame, simulate
from cardlab.reports.investigations.balance import Question, asked, heading_of, sampled
from cardlab.reports.investigations.base import level_of, other_levels, weakest_first
from cardlab.reports.investigations.versions import (
    MEANINGS,
    OUTCOMES,
    OWN_BOTS,
    RARE,
    Version,
    Versions,
    meaning,
    plainly,
)
from cardlab.reports.sections.changes import changed, changes
from cardlab.reports.sections.layout import Part, Section, finding, headline_of, meaning_of
from cardlab.reports.sections.opening import answers, fair_in_brief
from cardlab.reports.sections.replays import from_start

FEW = 3  # up to this many variants are each asked the game's own question
NOTICED_SHARE, NOTICED_PART = 0.02, 0.05  # a change in a share; and in anything else, as a part of its size
LEADING = (*OUTCOMES, "turns")
MOST_OWN = 2
OWN_PART = 0.25  # a count that changes by less mostly follows the length of the game


def is_noticeable(effect: Effect) -> bool:
    """Whether a change is large enough to notice in play, and not merely more than chance."""
    size = abs(effect.change.value)
    if not effect.change.share:
        return effect.change.finding and size >= NOTICED_PART * effect.scale
    return effect.change.finding and (size >= NOTICED_SHARE or size >= max(RARE, effect.scale / 2))


def _as_felt(effect: Effect) -> Claim:
    """A change that nobody would notice counts as none, so a tiny one the other way is no reversal."""
    return Claim(replace(effect.change, finding=is_noticeable(effect)), 0)


class Compare(Versions):
    def _play(self) -> None:
        study = self._study
        setups = {each.name: setup_of(study.load(each), each.bots or study.bots, study.seed) for each in study.variants}
        own = {level_of(setup) for setup in setups.values()}
        # Where the variants differ in their bots, the bots are the question, and there is no other level to ask.
        self._main = own.pop() if len(own) == 1 else OWN_BOTS
        others = {} if own else other_levels(list(setups.values()), self._games)
        self._levels, self._runs = weakest_first([self._main, *others]), dict[str, dict[str, Run]]()
        with progress(len(setups), self._game.title, " variants") as advance:
            for name, setup in setups.items():
                runs = {at: simulate(setup.game, games, bot, study.seed) for at, (bot, games) in others.items()}
                runs[self._main] = run_of(Plan(setup, range(self._games)))
                self._runs[name] = {level: runs[level] for level in self._levels}
                advance(1)
        self._versions = [Version.measure(name, runs) for name, runs in self._runs.items()]
        (base, first), *rest = self._runs.items()
        self._effects = {
            name: {level: Effects.measure(first[level], run, (base, name), len(rest)) for level, run in runs.items()}
            for name, runs in rest
        }
        self._varied = [name for variant in study.variants for name in variant.options]

    @property
    def runs(self) -> Mapping[str, Mapping[str, Run]]:
        """The games that were played, by variant and then by level of play."""
        return {name: dict(runs) for name, runs in self._runs.items()}

    def _metrics(self) -> list[str]:
        return list(dict.fromkeys(name for each in self._versions for name in each.at[self._main].figures))

    def _moved(self, version: Version, effect: Effect, level: str) -> str:
        before = plainly(self._versions[0].game, effect.metric, effect.before)
        ends = f"from {before} to {plainly(version.game, effect.metric, effect.after)}"
        up = effect.change.value > 0
        if effect.metric == "turns":
            ends = f"from {self._versions[0].turns(level)} to {version.turns(level)}"
            return f"an average game {'grows' if up else 'shrinks'} {ends}"
        what = continued(meaning(self._game, effect.metric))
        if effect.metric in MEANINGS and effect.change.share:
            return f"{what} {'rise' if up else 'fall'} {ends}"
        counted = "the share of games" if effect.change.share else "a game's average"
        return f"{counted} for “{what}” {'rises' if up else 'falls'} {ends}"

    def _noticed(self, version: Version, level: str) -> list[Effect]:
        effects = self._effects[version.name][level].effects
        return [effects[metric] for metric in LEADING if metric in effects and is_noticeable(effects[metric])]

    def _told(self, version: Version) -> str:
        """What a player would notice, and how long a game then is."""
        if self._games < FEWEST:
            return "Too few games to tell what changes."
        noticed = self._noticed(version, self._main)
        said = [f"{capital(self._moved(version, each, self._main))}." for each in noticed]
        if all(each.metric != "turns" for each in noticed):
            said.append(f"{version.length_in_full(self._main)} No noticeable change in that was found.")
        return " ".join(said)

    @cached_property
    def _own(self) -> dict[str, dict[str, Answer]]:
        """The first of the game's own questions, by variant and level."""
        questions = self._watched().questions
        return self._asked(questions[0]) if questions and len(self._runs) <= FEW else {}

    def _asked(self, question: Question) -> dict[str, dict[str, Answer]]:
        with self._budget(1 / len(self._runs) / len(self._levels)):
            return {
                name: {at: asked(run if at == self._main else sampled(run), question) for at, run in runs.items()}
                for name, runs in self._runs.items()
            }

    def _in_short(self) -> Markup:
        """Of many versions, the answer would otherwise be screens away."""
        grades = Counter(fair_in_brief(each.at[self._main].fair).partition(" (")[0] for each in self._versions)
        verdicts = listed(f"“{grade}” for {count}" for grade, count in grades.most_common())
        shortest, *_, longest = sorted(self._versions, key=lambda each: each.at[self._main].figures["turns"].value)
        ends = (f"{each.length(self._main)} with “{each.name}”" for each in (shortest, longest))
        said = f"Of {len(self._versions)} versions, the verdict is {verdicts}. Length runs from {' to '.join(ends)}."
        return h("strong", said)

    def _answer(self) -> Markup:
        base = self._versions[0]
        rows = [("In short", self._in_short())] if len(self._versions) > FEW else []
        for version in self._versions:
            if version is base:
                edits = changes(base.game.printed(), base.game) or [join("The printed rules, as we read them.")]
                told = base.length_in_full(self._main)
            else:
                edits, told = changes(base.game, version.game), self._told(version)
            if self._main == OWN_BOTS:
                edits.append(join(f"Played by {level_of(version.at[OWN_BOTS].plan.setup)}."))
            own = self._own.get(version.name, {}).get(self._main)
            early = (
                version.at[self._main].figures["early_losses"].value
                or base.at[self._main].figures["early_losses"].value
            )
            # Early losses have been told, and matter more.
            extra = join(" ", h("strong", f"{headline_of(own)}.")) if own and not early else None
            said = h("p", told, extra, " ", self._judged(version))
            rows.append((capital(version.name), join(changed(edits or ["Nothing is changed."]), said)))
        return answers([*rows, ("Which is fairest?", self._which_is_fairest())])

    def _metric(self, heading: str, metric: str) -> list[Part]:
        changes_in = [
            (each, {at: its.effects[metric] for at, its in self._effects[each.name].items() if metric in its.effects})
            for each in self._versions[1:]
        ]
        main = [(each, at[self._main]) for each, at in changes_in if self._main in at]
        main.sort(key=lambda each: (not is_noticeable(each[1]), not each[1].change.finding, -abs(each[1].change.value)))
        what, said = continued(meaning(self._game, metric)), []
        if self._games < FEWEST:
            headline = "Too few games to tell"
        elif not main:
            headline = capital(what)
        elif is_noticeable(main[0][1]):
            headline = f"With “{main[0][0].name}”, {self._moved(*main[0], self._main)}"
            also = [(each, its) for each, its in main[1:FEW] if is_noticeable(its)]
            said = [f"With “{each.name}”, {self._moved(each, its, self._main)}." for each, its in also]
        elif felt := [(at, each, its) for each, by in changes_in for at, its in by.items() if is_noticeable(its)]:
            level, version, effect = felt[-1]
            headline = f"With “{version.name}”, between {level}, {self._moved(version, effect, level)}"
            said = [f"Between {self._main}, nobody would notice a change."]
        elif main[0][1].change.finding:
            headline = f"The change in {what} is real, but too small to notice"
        else:
            headline = f"No change was found in {what}"
        if metric == "turns":
            said.append("A turn is one player's go.")
        said += self._limits(metric)
        method = [
            f"{capital(each.name)}, between {level}: {its.moved}, by {its.change}."
            + ("" if its.change.finding else f" That could be chance: any difference is at most {its.change.at_most}.")
            for each, at in changes_in
            for level, its in at.items()
        ]
        method.append(self._basis())
        holds = self._holds([{level: _as_felt(its) for level, its in at.items()} for _, at in changes_in])
        replay = self._typical(main[0][0]) if metric == "turns" and main else None
        chart = self._metric_chart(metric, headline, main[0][0] if main and is_noticeable(main[0][1]) else None)
        return finding(
            heading, headline, " ".join(said), [chart], holds, self._metric_table(metric), replay, method=method
        )

    def _basis(self) -> str:
        runs = next(iter(self._runs.values()))
        return (
            f"Every version met the same deals: {listed(f'{run.games.height:,} for {at}' for at, run in runs.items())}."
        )

    def _typical(self, version: Version) -> Markup:
        run = self._runs[version.name][self._main]
        number = run.games.filter(pl.col("turns") == pl.col("turns").quantile(0.5, "lower"))["game"][0]
        return from_start(f"a typical game with “{version.name}”", run, number)

    def _other(self, heading: str, question: Callable[..., Answer]) -> list[Part]:
        return self._side_by_side(heading, self._asked(question))

    def _side_by_side(self, heading: str, found: Mapping[str, Mapping[str, Answer]]) -> list[Part]:
        """One question's answer for each variant. A chart that spans the variants itself is drawn once."""
        main, drawn = {name: at[self._main] for name, at in found.items()}, list[Part]()
        for name, answer in main.items():
            if not any(isinstance(part, Answer) and part.frame.equals(answer.frame) for part in drawn):
                drawn += [h("h4.version", f"{capital(name)}. {headline_of(answer)}"), answer]
        (base, first), *_, (name, last) = main.items()
        headline = f"With “{base}”, {continued(headline_of(first))}. With “{name}”, {continued(headline_of(last))}"
        by_level = self._by_level(lambda each, level: headline_of(found[each.name][level]))
        method = [
            f"{capital(name)}, {level}: {its.sentence}" for name, at in found.items() for level, its in at.items()
        ]
        said = meaning_of(first)
        if said != meaning_of(last):
            said += f" The figures in this paragraph are for “{base}”."
        return finding(heading, headline, said, drawn, by_level, method=method)

    def own_questions(self) -> Section:
        """The first question that only this game has, and those of its own metrics that change most."""
        run = self._watched()
        parts = self._side_by_side(heading_of(run, run.questions[0]), self._own) if self._own else []
        effects = [each for at in self._effects.values() for each in at[self._main].found if is_noticeable(each)]
        own = [each for each in effects if each.metric not in MEANINGS and not each.is_about_seats]
        own = [each for each in own if each.change.share or abs(each.change.value) >= OWN_PART * each.scale]
        own.sort(key=lambda each: (not each.change.share, -each.size))
        # One label's share of a column, such as "ending: draw", means little without the others.
        for metric in list(dict.fromkeys(each.metric for each in own if ":" not in each.metric))[:MOST_OWN]:
            parts += self._metric(f"What else changes? {capital(label(metric))}", metric)
        return Section(parts)

    def _watched(self) -> Run:
        return self._runs[self._versions[1].name][self._main]

    def _save(self, path: str | os.PathLike[str]) -> None:
        named = (
            at[self._main].games.select(pl.lit(name).alias("variant"), pl.all()) for name, at in self._runs.items()
        )
        save_frame(pl.concat(named, how="diagonal_relaxed"), path)

"""What a comparison and a sweep share: several versions of a game, each judged at every level of play."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import polars as pl
from markupsafe import Markup

from cardlab.basics.english import amount, capital, continued, figure, listed
from cardlab.basics.errors import BadValue, look_up
from cardlab.basics.intervals import FEWEST, Estimate
from cardlab.bots.batches import Plan
from cardlab.drawing.markup import h, join
from cardlab.drawing.plot import Plot
from cardlab.engine.game import Game
from cardlab.lab.analysis import limit_of
from cardlab.lab.answer import Answer, Claim
from cardlab.lab.fairness import VAGUE, Seating, fairness
from cardlab.lab.levels import GRAVEST_FIRST, Followed, across_levels
from cardlab.lab.measures import label, metric_names, summary
from cardlab.lab.run import COMMON, Run
from cardlab.lab.warning_signs import LOOKED_FOR, Sign, Signs
from cardlab.lab.wording import at_most, duration, how_many, place, who
from cardlab.reports.investigations.base import COUNTED_BY, Investigation, level_of
from cardlab.reports.sections.layout import HOLDS, Part, Section, estimate, finding, fold, headline_of, table
from cardlab.reports.sections.opening import elsewhere, fair_in_brief
from cardlab.reports.sections.replays import END, watch

MOST_DRAWN = 24  # versions in one chart, and versions that are played at every level
OWN_BOTS = "the players named for each version"  # in place of a level, where the versions differ in that
MOST_ROWS = 60
MOST_NAMED = 4
ROUGH = 200  # with fewer games than this, a share can be out by 7 in 100 or more
OFTEN = 0.05  # of games
RARE = 0.005  # of games: less is not worth a sentence
MEANINGS = {
    "turns": "Turns in an average game",
    "moves": COMMON["moves"].meaning,
    "rounds": "Rounds in an average game",
    "choices": "Moves that had an alternative",
    "forced_share": "Moves with no choice",
    "early_losses": "Games lost before everybody has had a turn",
    "capped": "Games still unfinished at our limit",
    "drawn": "Drawn games",
    "shared_wins": "Games with a shared win",
    "unfairness": "The largest gap between a side's share of wins and an even one",
}
OUTCOMES = ("early_losses", "capped", "drawn")
LEFT_SHARE, LEFT_PART = 0.02, 0.25  # a sign is nearly gone below this share of games, and this part of what it was


def meaning(game: Game, metric: str) -> str:
    """What a metric counts, as a heading."""
    column, _, value = metric.partition(": ")
    if own := game.definition.columns.get(column):
        return f"{own.meaning}: “{value.replace('-', ' ')}”" if value else own.meaning
    return MEANINGS.get(metric) or capital(label(metric))


def plainly(game: Game, metric: str, value: float) -> str:
    """A metric's value as a reader would say it: "7 in 100", or "14 turns (about 10 minutes)"."""
    if metric == "turns":
        minutes = duration(value * game.definition.seconds_per_turn / 60)
        return f"{amount(round(value), 'turn')} (about {minutes})"
    if not metric_names(game).get(metric, False):
        return figure(value)
    return {0.0: "none", 1.0: "all"}.get(value) or how_many(value).replace(" games", "").replace(" game", "")


@dataclass(frozen=True)
class Reading:
    """One version at one level. It keeps no game's row, since a sweep may have thousands of these."""

    plan: Plan
    fair: Answer
    figures: dict[str, Estimate]

    @property
    def has_winners(self) -> bool:
        return self.figures["capped"].value + self.figures["drawn"].value < 1

    @property
    def too_few(self) -> str:
        """Why its fairness cannot be told, if it cannot."""
        seating = self.fair.result
        return continued(seating.too_few) if isinstance(seating, Seating) and seating.is_vague else ""


@dataclass(frozen=True)
class Version:
    name: str
    game: Game
    at: dict[str, Reading]  # by level
    signs: Signs

    @classmethod
    def measure(cls, name: str, runs: Mapping[str, Run]) -> Self:
        at = {level: Reading(run.plan, fairness(run), summary(run)) for level, run in runs.items()}
        signs = Signs.measure({level_of(run.plan.setup): run for run in runs.values()}, quick=True)
        return cls(name, next(iter(runs.values())).game, at, signs)

    def drags_on(self, level: str) -> bool:
        return self.at[level].figures["capped"].value >= OFTEN

    def turns(self, level: str) -> str:
        """Of an average game. One that was stopped would have gone on."""
        turns = plainly(self.game, "turns", self.at[level].figures["turns"].value)
        return f"at least {turns}" if self.drags_on(level) else turns

    def _unfinished(self, level: str) -> str:
        return f"{how_many(self.at[level].figures['capped'].value)} unfinished at our limit"

    def length_in_full(self, level: str) -> str:
        stopped = f", with {self._unfinished(level)} of {limit_of(self.game)}" if self.drags_on(level) else ""
        return f"An average game takes {self.turns(level)}{stopped}."

    def length(self, level: str) -> str:
        if self.at[level].figures["capped"].value == 1:
            return self._unfinished(level)
        stopped = f", with {self._unfinished(level)}" if self.drags_on(level) else ""
        return f"{self.turns(level)} on average{stopped}"

    def nearly_ends(self, kind: str, other: "Version") -> bool:
        """Whether little is left here, at any level, of a warning sign that the other version has."""
        if not (metric := COUNTED_BY.get(kind)):
            return False
        left = max(its.figures[metric].high for its in self.at.values())
        return left < min(LEFT_SHARE, LEFT_PART * max(its.figures[metric].low for its in other.at.values()))


def _quoted(versions: Sequence[Version], joiner: str = "and") -> str:
    more = [f"{len(versions) - MOST_NAMED} more"] if len(versions) > MOST_NAMED else []
    return listed([*(f"“{each.name}”" for each in versions[:MOST_NAMED]), *more], joiner)


class Versions(Investigation):
    _versions: list[Version]

    @abstractmethod
    def _metric(self, heading: str, metric: str) -> list[Part]: ...

    @abstractmethod
    def _metrics(self) -> list[str]: ...

    def _other(self, heading: str, question: Callable[..., Answer]) -> list[Part]:
        raise BadValue("Here a question is cardlab.fairness, or the name of a metric such as 'turns'.")

    def ask(self, heading: str, question: Callable[..., Answer] | str) -> Section:
        """A section for `cardlab.fairness`, or for a metric by name. A share that is always 0 gets none."""
        if not isinstance(question, str):
            return Section(self._fairness(heading) if question is fairness else self._other(heading, question))
        metric = look_up("metric", question, {name: name for name in self._metrics()})
        found = [its.figures.get(metric) for each in self._versions for its in each.at.values()]
        never = metric in (*OUTCOMES, "shared_wins") and not any(each and each.value for each in found)
        return Section([] if never else self._metric(heading, metric))

    def _by_level(self, cell: Callable[[Version, str], Any], note: str = "") -> Markup:
        rows = (
            [capital(each.name), *(cell(each, level) for level in self._levels)] for each in self._versions[:MOST_ROWS]
        )
        first = f" These are the first {MOST_ROWS} versions." * (len(self._versions) > MOST_ROWS)
        played = {level: len(its.plan.games) for level, its in self._versions[0].at.items()}
        few = listed(f"{amount(games, 'game')} for {level}" for level, games in played.items() if games < ROUGH)
        rough = f" Some of these figures are rough: they rest on at most {few}." if few else ""
        return table(["", *map(capital, self._levels)], rows, f"{note}{first}{rough}".strip())

    def _chart(self, found: Callable[[Version, Reading], Estimate | None], headline: str, **how: Any) -> Answer:
        """A row for each version, with a dot for each level."""
        rows = [
            {"version": capital(each.name), "level": level, "games": len(its.plan.games), **value.columns()}
            for each in self._versions
            for level, its in each.at.items()
            if (value := found(each, its))
        ]
        if not rows:
            return Answer(pl.DataFrame(), headline)
        data = pl.DataFrame(rows).cast({"level": pl.Enum(self._levels)})
        return Answer(data, headline, Plot("dots", headline, "version", "value", series="level", **how))

    def _callout(self, version: Version, words: str) -> tuple[str, str] | None:
        """A chart can mark only the middle one of a row's dots."""
        return (capital(version.name), words) if self._levels[len(self._levels) // 2] == self._main else None

    def _holds(self, claims: Sequence[Mapping[str, Claim]]) -> Markup | None:
        """The gravest verdict on some claims, each made at every level."""
        verdicts = [Followed.measure("", dict(at), len(claims)).verdict for at in claims if len(at) > 1]
        return self._verdict(verdicts)

    def _verdict(self, verdicts: Sequence[Any]) -> Markup | None:
        if not verdicts:
            return None
        said = HOLDS[min(verdicts, key=GRAVEST_FIRST.index)]
        return h("p.meaning", h("b", "Does it hold for beginners and experts? "), said)

    def _fairest(self, level: str) -> str:
        """Versions whose intervals overlap are not ranked."""
        if len(self._versions[0].at[level].plan.games) < FEWEST:
            return "too few games to tell"
        if not any(each.at[level].has_winners for each in self._versions):
            return "nobody won a game"
        judged = [each for each in self._versions if each.at[level].has_winners and not each.at[level].too_few]
        if not (vague := [each for each in self._versions if each.name not in {its.name for its in judged}]):
            return self._ranked(judged, level)
        too_few = vague[0].at[level].too_few or "too few games were won"
        if len(judged) > 1:
            return f"{self._ranked(judged, level)}, leaving out {_quoted(vague)}, where {too_few} to tell"
        return f"{too_few}{f' with {_quoted(vague)}' if judged else ''} to tell which version is fairer"

    def _ranked(self, versions: Sequence[Version], level: str) -> str:
        gaps = [(each, each.at[level].figures["unfairness"]) for each in versions]
        (_, least), (worst, most) = (pick(gaps, key=lambda each: each[1].value) for pick in (min, max))
        if least.high >= most.low:
            bound = max(gap.high for _, gap in gaps)
            if most.share and bound > VAGUE:
                return "no version was found to be fairer than another"
            size = at_most(bound) if most.share else f"{figure(bound)} points a game"
            return f"no version was found to be fairer than another, and no edge is over {size}"
        fairest = [each for each, gap in gaps if gap.low <= least.high]
        if len(gaps) == 2:
            return f"{_quoted(fairest)} is fairer than “{worst.name}”"
        return f"{_quoted(fairest)} {'are' if fairest[1:] else 'is'} fairest, and “{worst.name}” is least fair"

    def _fair_headline(self) -> str:
        between = f"between {self._main}, " * (len(self._levels) > 1)
        return capital(f"{between}{self._fairest(self._main)}")

    def _which_is_fairest(self) -> Markup:
        others = elsewhere({level: self._fairest(level) for level in self._levels}, self._main)
        return h("p", h("strong", f"{self._fair_headline()}."), others)

    def _fairness(self, heading: str) -> list[Part]:
        """The chart follows one side: the first, or of more than two the one with the largest edge."""
        readings = [(each, level, its) for each in self._versions for level, its in each.at.items()]
        sides = {
            name: its.fair.frame.drop_nulls("edge")
            for name, its in ((each.name, each.at[self._main]) for each in self._versions)
        }
        common = pl.concat(frame.select("side", "edge") for frame in sides.values()).filter(
            pl.len().over("side") == len(sides)
        )
        several = common["side"].n_unique() > 2
        side = common.sort(pl.col("edge").abs())["side"][-1] if several else next(iter(sides.values()))["side"][0]

        def edge(_: Version, its: Reading) -> Estimate | None:
            rows = its.fair.frame.filter(side=side).select("edge", "edge_low", "edge_high").rows()
            return Estimate(*rows[0]) if rows else None

        share, headline = not self._game.for_points, self._fair_headline()
        across = f"{capital(place(side))}'s {'wins' if share else 'points'}, above or below even"
        chart = self._chart(edge, headline, y_title=across, percent=share, reference=(0, "even"))
        said = f"The nearer a dot is to the dotted line, the fairer. To its right, {who(side)} does better than even."
        verdicts = [
            across_levels({at: its.fair for at, its in each.at.items()}, {}).verdict
            for each in self._versions
            if len(each.at) > 1
        ]
        verdicts += ["unclear"] if verdicts and not all(its.has_winners for *_, its in readings) else []
        drawn = [chart] if len(self._versions) <= MOST_DRAWN else []
        least, replay = max(self._versions, key=lambda each: each.at[self._main].figures["unfairness"].value), None
        if isinstance(seating := least.at[self._main].fair.result, Seating) and seating.marked.example is not None:
            game = least.at[self._main].plan.setup.table(seating.marked.example)
            replay = watch(f"a win for {who(seating.marked.name)}, with “{least.name}”", game, END)
        method = [f"{capital(each.name)}: {its.fair.sentence}" for each, _, its in readings[:MOST_ROWS]]
        by_level = self._by_level(lambda each, level: capital(fair_in_brief(each.at[level].fair)))
        return finding(
            heading, headline, said if drawn else "", drawn, self._verdict(verdicts), by_level, replay, method=method
        )

    def _limits(self, metric: str) -> list[str]:
        """What "our limit" is, for a section that speaks of it."""
        drags = metric == "turns" and any(each.drags_on(level) for each in self._versions for level in each.at)
        if not (drags or metric == "capped"):
            return []
        first, *others = dict.fromkeys(limit_of(each.game) for each in self._versions)
        return [f"Our limit is {first}{' in the first version, and differs in others' if others else ''}."]

    def _metric_table(self, metric: str) -> Markup:
        def cell(each: Version, level: str) -> str:
            found = each.at[level].figures.get(metric)
            return (
                each.length(level) if metric == "turns" else plainly(each.game, metric, found.value) if found else "–"
            )

        return self._by_level(cell)

    def _metric_chart(self, metric: str, headline: str, marked: Version | None = None) -> Answer:
        found = marked and marked.at[self._main].figures[metric]
        callout = self._callout(marked, plainly(marked.game, metric, found.value)) if marked and found else None
        how = {"y_title": meaning(self._game, metric), "percent": metric_names(self._game).get(metric, False)}
        return self._chart(lambda _, its: its.figures.get(metric), headline, callout=callout, **how)

    def _judged(self, version: Version) -> Markup:
        """Whether a version is fair and how long it takes, at the study's own level and then at the others."""
        fair = headline_of(version.at[self._main].fair)
        others = {level: f"{fair_in_brief(its.fair)}; {version.length(level)}" for level, its in version.at.items()}
        for level, its in version.at.items():
            if (drawn := its.figures["drawn"].value) >= OFTEN and "drawn" not in others[level]:
                others[level] += f"; {how_many(drawn)} drawn"
        return join(h("strong", f"{fair}."), elsewhere(others, self._main))

    def figures(self) -> Section:
        """Every metric of every version with its interval, in a fold."""
        versions = self._versions[:MOST_ROWS]
        found = [each.at[self._main].figures for each in versions]
        used = [name for name in self._metrics() if any(name in its and its[name].value for its in found)]
        if len(versions) <= MOST_NAMED:
            rows = [[meaning(self._game, name), *(estimate(its.get(name)) for its in found)] for name in used]
            header = [capital(each.name) for each in versions]
        else:
            shown = [
                name
                for name in used
                if name.endswith("_0_wins") or name in ("turns", "forced_share", "unfairness", *OUTCOMES)
            ]
            rows = [
                [capital(each.name), *(estimate(its.get(name)) for name in shown)]
                for each, its in zip(versions, found, strict=True)
            ]
            header = [capital(label(name)) for name in shown]
        note = f"Means for a game, or shares, with 95% intervals, for {self._main}. What was always 0 is left out."
        return Section([fold("Everything that we measured, side by side", table(["", *header], rows, note))])

    def _is_nearly_gone(self, kind: str, version: Version) -> bool:
        """Beside the first version that has the sign."""
        first = next(each for each in self._versions if any(sign.kind == kind for sign in each.signs.signs))
        return version.nearly_ends(kind, first)

    def _signs(self) -> list[tuple[str, Sign]]:
        def told(version: Version, sign: Sign) -> Sign:
            gone = self._is_nearly_gone(sign.kind, version)
            return replace(sign, headline=f"Nearly gone. {sign.headline}") if gone else sign

        found = [(each, sign) for each in self._versions for sign in each.signs.signs]
        return [(capital(each.name), told(each, sign)) for each, sign in found[:MOST_ROWS]]

    def _warnings(self) -> list[str]:
        """Each kind once, with the versions that have it and those that are rid of it."""
        said = []
        for kind in dict.fromkeys(sign.kind for _, sign in self._signs()):
            having: dict[str, list[Version]] = {}
            for each in self._versions:
                headline = next((sign.headline for sign in each.signs.signs if sign.kind == kind), "")
                having.setdefault(headline, []).append(each)
            free = having.pop("", [])
            (headline, first), *rest = having.items()
            told = [f"With {_quoted(first)}, {continued(headline)}."]
            if len(rest) < MOST_NAMED - 1:
                told += [self._beside(headline, kind, words, its) for words, its in rest]
            else:
                others = [each for _, its in rest for each in its]
                for opener, gone in (("Some also happen", False), ("It is nearly gone", True)):
                    if its := [each for each in others if self._is_nearly_gone(kind, each) == gone]:
                        told.append(f"{opener} with {_quoted(its)}.")
            said.append(" ".join(told) + (f" Not found with {_quoted(free, 'or')}." if free else ""))
        return said

    def _beside(self, first: str, kind: str, headline: str, versions: Sequence[Version]) -> str:
        """A sign in further versions. Its figures follow the colon, and are enough if the rest has been said."""
        what, _, figures = headline.rpartition(": ")
        gone = " it is nearly gone" if all(self._is_nearly_gone(kind, each) for each in versions) else ""
        if not first.startswith(what):
            return f"With {_quoted(versions)}{gone}{'; ' if gone else ', '}{continued(headline)}."
        return f"With {_quoted(versions)}{gone}: {continued(figures)}."

    def _looked_for(self) -> str:
        return listed(LOOKED_FOR[kind] for kind in self._versions[0].signs.looked_for)

    def _every_game(self) -> list[Game]:
        return [each.game for each in self._versions]

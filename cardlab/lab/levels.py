"""Does a finding survive better play? The same question, asked of beginners, casual players and experts."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, Literal, Self

import polars as pl

from cardlab.basics.english import capital, listed
from cardlab.basics.errors import BadValue, look_up
from cardlab.basics.intervals import apart
from cardlab.basics.notices import progress
from cardlab.bots.players import LEVELS, RETRAINED, Bot, bots_named, levels_of, player
from cardlab.drawing.plot import Plot
from cardlab.engine.game import Game
from cardlab.engine.registry import as_game
from cardlab.lab.analysis import analysis_of
from cardlab.lab.answer import Answer, Claim, Result, Words, claims_of
from cardlab.lab.measures import GAMES
from cardlab.lab.run import simulate

MATERIAL = 0.2  # of the largest size: a smaller gap between the levels leaves a finding as it is
MOST_SHOWN = 4
Verdict = Literal["reverses", "changes in size", "unclear", "holds"]
GRAVEST_FIRST: tuple[Verdict, ...] = ("reverses", "changes in size", "unclear", "holds")


@dataclass(frozen=True)
class Levels(Answer):
    """The answer of `by_level`: its `verdict`, and the `answers` of each level by name."""

    verdict: str = field(kw_only=True)
    answers: Mapping[str, Answer] = field(repr=False, kw_only=True)


@dataclass(frozen=True)
class Followed:
    """One claim, at each level."""

    what: str
    at: dict[str, Claim]
    verdict: Verdict

    @classmethod
    def measure(cls, what: str, at: dict[str, Claim], comparisons: int) -> Self:
        found = [claim.size for claim in at.values() if claim.is_finding]
        pairs = list(combinations(at.values(), 2))
        gaps = [apart(one.estimate, other.estimate, comparisons * len(pairs)) for one, other in pairs]
        largest = max(abs(claim.size) for claim in at.values())
        if found and min(found) < 0 < max(found):
            return cls(what, at, "reverses")
        if any(gap.finding and abs(gap.value) > MATERIAL * largest for gap in gaps):
            return cls(what, at, "changes in size")
        bounded = all(claim.estimate.is_bounded for claim in at.values())
        return cls(what, at, "holds" if bounded and len(found) in (0, len(at)) else "unclear")

    @property
    def is_absent(self) -> bool:
        """Whether it is an effect that was found at no level."""
        return all(claim.neutral is not None and not claim.is_finding for claim in self.at.values())

    @property
    def headline(self) -> str:
        what, everyone = self.what, f"for {listed(self.at)}"
        if self.verdict == "holds":
            return (
                f"At no level was anything found in {what}"
                if self.is_absent
                else f"The finding holds: {what} is much the same {everyone}"
            )
        if self.verdict == "unclear":
            return f"It is unclear whether {what} depends on skill"
        return f"{capital(what)} {self.verdict} with skill"

    @property
    def sentence(self) -> str:
        figures = listed(f"{claim.estimate} for {level}" for level, claim in self.at.items())
        advice = " More games may settle it." if self.verdict == "unclear" else ""
        return f"{self.headline}. It is {figures}.{advice}"


@dataclass(frozen=True)
class ByLevel(Result):
    levels: dict[str, str]  # the bot that stood for each
    followed: list[Followed]  # every claim
    told: list[Followed]  # those that the verdict rests on, the gravest first

    @classmethod
    def measure(cls, answers: Mapping[str, Answer], bots: Mapping[str, str]) -> Self:
        claims = {level: claims_of(answer) for level, answer in answers.items()}
        subjects = list(dict.fromkeys(what for its in claims.values() for what in its))
        at = {what: {level: its[what] for level, its in claims.items() if what in its} for what in subjects}
        followed = {what: Followed.measure(what, at[what], len(subjects)) for what in subjects if len(at[what]) > 1}
        # The verdict is on each level's headline. Any other claim is told only if it reverses.
        headlines = dict.fromkeys(next(iter(its)) for its in reversed(claims.values()) if its)
        told = [followed[what] for what in headlines if what in followed]
        told = [each for each in told if not each.is_absent] or told[:1]
        told.sort(key=lambda each: GRAVEST_FIRST.index(each.verdict))
        told += [each for each in followed.values() if each.verdict == "reverses" and each not in told]
        return cls(dict(bots), list(followed.values()), told[:MOST_SHOWN])

    @property
    def verdict(self) -> Verdict:
        return self.told[0].verdict if self.told else "unclear"

    def _rows(self, followed: Iterable[Followed]) -> pl.DataFrame:
        return pl.DataFrame(
            {
                "measure": each.what,
                "level": level,
                **claim.estimate.columns(),
                "finding": claim.is_finding,
                "verdict": each.verdict,
            }
            for each in followed
            for level, claim in each.at.items()
        )

    def frame(self) -> pl.DataFrame:
        return self._rows(self.followed)

    def describe(self) -> Words:
        who = f"The players were {listed(bots_named([bot]) for bot in self.levels.values())}."
        if not self.told:
            return Words("", f"This question gave no figure that can be held against another level's. {who}")
        return Words(self.told[0].headline, " ".join([*(each.sentence for each in self.told), who]))

    def plot(self, headline: str) -> Plot | None:
        if not self.told:
            return None
        first = next(iter(self.told[0].at.values()))
        return Plot(
            "dots", headline, "level", "value",
            y_title=capital(self.told[0].what),
            percent=first.estimate.share,
            reference=None if first.neutral is None else (first.neutral, "no effect"),
            data=self._rows(self.told[:1]),
        )  # fmt: skip


def across_levels(answers: Mapping[str, Answer], bots: Mapping[str, str]) -> Levels:
    """From the answers that each level gave, and the name of the bot that stood for it."""
    found = ByLevel.measure(answers, bots)
    return Levels(*found.parts(), verdict=found.verdict, answers=dict(answers))


def _own_question(name: str) -> Callable[..., Answer]:
    def ask(
        game: Game | str, games: int = GAMES, bots: Bot = "greedy", seed: int = 0, workers: int | None = None
    ) -> Answer:
        look_up(f"{as_game(game).title} question", name, analysis_of(as_game(game)).questions)
        return simulate(game, games, bots, seed, workers).answer(name)

    return ask


def by_level(
    question: Callable[..., Answer] | str, game: Game | str, *more: Any, expert: Bot | None = None, **how: Any
) -> Levels:
    """Ask a question of beginners, casual players and experts, and say whether its finding holds at all three.

    `question` is a function such as `fairness` or `compare`, which gets the other arguments, or the name of one of
    the game's own. `expert` is a trained bot to stand for the experts. `retrain` reaches only them.
    """
    ask = _own_question(question) if isinstance(question, str) else question
    if not callable(ask):
        raise BadValue(f"by_level takes the question first, as in by_level(cardlab.fairness, game), not {ask!r:.60}.")
    game, takes = as_game(game), inspect.signature(ask).parameters
    seat = "against" if "against" in takes else "bots"
    if seat not in takes or seat in how:
        raise BadValue(
            f"by_level chooses the {seat} itself, so it needs a question that takes them and is not given them."
        )
    bots: dict[str, Bot] = {level: bot for bot, level in levels_of(game).items()}
    if expert is not None or how.get("retrain"):
        bots[LEVELS["expert"]] = "expert" if expert is None else expert
    if len(bots) < 2:
        raise BadValue(f"{game.title} has bots for fewer than two levels of play. Pass a trained one as expert=.")
    retrain = {"retrain": how.pop("retrain")} if how.get("retrain") else {}
    names = {
        level: RETRAINED if retrain and level == LEVELS["expert"] else player(game, bot).name
        for level, bot in bots.items()
    }
    answers = {}
    with progress(len(bots), game.title, " levels") as advance:
        for level, bot in bots.items():
            answers[level] = ask(game, *more, **how, **{seat: bot}, **(retrain if names[level] == RETRAINED else {}))
            advance(1)
    return across_levels(answers, names)

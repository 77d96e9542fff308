"""Does a finding survive better play? The same question, asked of beginners, casual players and experts."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, Literal, NamedTuple, get_args

import polars as pl

from cardlab.basics.english import amount, capital, listed
from cardlab.basics.errors import BadValue, look_up
from cardlab.basics.intervals import Difference, apart, contrast
from cardlab.basics.notices import progress
from cardlab.basics.validation import whole
from cardlab.bots.batches import setup_of
from cardlab.bots.players import LEVELS, Bot, levels_of
from cardlab.drawing.plot import Plot
from cardlab.engine.game import Game
from cardlab.engine.options import MAX_GAMES
from cardlab.engine.registry import as_game
from cardlab.lab import wording
from cardlab.lab.analysis import analysis_of
from cardlab.lab.answer import Answer, Claim, claims_of
from cardlab.lab.changes import scorecard
from cardlab.lab.comebacks import comebacks
from cardlab.lab.compare import compare
from cardlab.lab.fairness import fairness
from cardlab.lab.figures import every_level
from cardlab.lab.ladder import ladder
from cardlab.lab.length import decisions, length
from cardlab.lab.run import USUAL_GAMES, simulate
from cardlab.lab.scorecard import Line, Scorecard, ScoreTable
from cardlab.lab.sweep import sweep
from cardlab.lab.tune import tune

USUAL = (compare, sweep, fairness, length, decisions, comebacks)  # these play USUAL_GAMES games unless they are told
MATERIAL = 0.2  # of the largest size: a smaller gap between the levels leaves a finding as it is
MOST_SHOWN, MOST_FOLDED = 4, 40
Verdict = Literal["reverses", "changes in size", "unclear", "holds"]  # the gravest first


@dataclass(frozen=True, kw_only=True)
class Levels(Answer):
    """The answer of `by_level`: its `verdict`, and the `answers` of each level by name."""

    verdict: Verdict
    answers: Mapping[str, Answer] = field(repr=False)


class Followed(NamedTuple):
    """One claim, at each level."""

    what: str
    at: Mapping[str, Claim]
    verdict: Verdict

    @property
    def is_absent(self) -> bool:
        """Whether it is an effect that was found at no level."""
        return all(claim.neutral is not None and not claim.is_finding for claim in self.at.values())


def _gaps(claims: Sequence[Claim], comparisons: int) -> list[Difference]:
    """Between each two levels: by deal, if the claim has a number for each."""
    pairs, gaps = list(combinations([(claim.estimate, claim.deals and claim.deals()) for claim in claims], 2)), []
    comparisons *= len(pairs)
    for (one, ours), (other, theirs) in pairs:
        if ours is None or theirs is None:
            gaps.append(apart(one, other, comparisons))
        else:
            gaps.append(contrast(ours[: len(theirs)] - theirs[: len(ours)], share=one.share, comparisons=comparisons))
    return gaps


def follow(what: str, at: Mapping[str, Claim], comparisons: int = 1) -> Followed:
    """Judge one claim across the levels, as one of so many."""
    found = [claim.size for claim in at.values() if claim.is_finding]
    largest = max(abs(claim.size) for claim in at.values())
    if found and min(found) < 0 < max(found):
        return Followed(what, at, "reverses")
    if any(gap.finding and abs(gap.value) > MATERIAL * largest for gap in _gaps(list(at.values()), comparisons)):
        return Followed(what, at, "changes in size")
    bounded = all(claim.estimate.is_bounded for claim in at.values())
    return Followed(what, at, "holds" if bounded and len(found) in (0, len(at)) else "unclear")


def _headline(followed: Followed) -> str:
    what = wording.shortened(followed.what, 14)
    if followed.verdict == "unclear":
        return f"It is unclear whether {what} depends on skill"
    if followed.verdict != "holds":
        return f"{capital(what)} {followed.verdict} with skill"
    if followed.is_absent:
        return f"At no level was anything found in {what}"
    return f"{capital(what)} is much the same at every level"


def _rows(followed: Sequence[Followed]) -> pl.DataFrame:
    return pl.DataFrame(
        {"measure": each.what, "level": level, **claim.estimate.columns()}
        | {"finding": claim.is_finding, "verdict": each.verdict}
        for each in followed
        for level, claim in each.at.items()
    )


def _card(levels: Sequence[str], reported: Sequence[Followed], rest: Sequence[Followed]) -> Scorecard:
    def line(each: Followed) -> Line:
        cells = [each.at[level].cell if level in each.at else None for level in levels]
        return Line(capital(each.what.removeprefix("the ")), cells, reference=next(iter(each.at.values())).neutral)

    shown, folded = [line(each) for each in reported], [line(each) for each in rest[:MOST_FOLDED]]
    basis = "Bots played every level, on the same deals."
    return Scorecard({"": ScoreTable(levels, shown, folded, amount(len(folded), "more figure"), basis)})


def across_levels(answers: Mapping[str, Answer], main: str) -> Levels:
    """From the answer that each level gave, weakest first. A scorecard of versions opens on `main`."""
    claims = {level: claims_of(answer) for level, answer in answers.items() if answer.status != "nothing"}
    subjects = list(dict.fromkeys(what for found in claims.values() for what in found))
    at = {what: {level: found[what] for level, found in claims.items() if what in found} for what in subjects}
    followed = {what: follow(what, at[what], len(subjects)) for what in subjects if len(at[what]) > 1}
    # The verdict is on each level's headline. Any other claim is told only if it reverses.
    headlines = dict.fromkeys(next(iter(found)) for found in reversed(claims.values()) if found)
    reported = [followed[what] for what in headlines if what in followed]
    reported = [each for each in reported if not each.is_absent] or reported[:1]
    reported.sort(key=lambda each: get_args(Verdict).index(each.verdict))
    reversed_too = [each for each in followed.values() if each.verdict == "reverses" and each.what not in headlines]
    if not reported:
        why = "This question gave no figure that can be held against another level's."
        return Levels(_rows(list(followed.values())), why, status="nothing", verdict="unclear", answers=answers)
    lacking = [level for level, answer in answers.items() if answer.status != "ok"]
    cut_short = [level for level, answer in answers.items() if answer.capped >= wording.MANY_CAPPED]
    is_partial = bool(cut_short) or len(claims) < len(answers)  # which more games would not mend
    is_unclear = set(lacking) & set(claims) or (is_partial and reported[0].verdict == "holds")
    first = reported[0]._replace(verdict="unclear") if is_unclear else reported[0]
    claim = next(iter(first.at.values()))
    too_few = answers[main].status == "too-few"
    headline = wording.TOO_FEW if too_few else _headline(first)
    each_level = listed(f"{found.estimate} for {level}" for level, found in first.at.items())
    sentence = wording.sentence(
        f"In simulated games, {wording.shortened(first.what, 14)} is {each_level}.",
        f"The games between {listed(lacking)} could not tell." if lacking and not too_few else "",
        f"Our limit stopped many games between {listed(cut_short)}." if cut_short else "",
        f"So it {first.verdict}." if first.verdict != "unclear" else "" if is_partial else "More games may settle it.",
        *(f"{capital(each.what)} reverses." for each in (*reported[1:], *reversed_too) if each.verdict == "reverses"),
    )
    plot = Plot(
        "dots", headline, "level", "value",
        y_title=capital(first.what),
        percent=claim.estimate.share,
        reference=None if claim.neutral is None else (claim.neutral, "no effect"),
        data=_rows([first]),
    )  # fmt: skip
    shown = [*reported, *reversed_too][:MOST_SHOWN]
    rest = [each for what, each in followed.items() if what not in {line.what for line in shown}]
    tables = [
        answer.figures.with_columns(level=pl.lit(level))
        for level, answer in answers.items()
        if answer.figures is not None
    ]
    figures = pl.concat(tables) if tables else None
    return Levels(
        _rows(list((followed | {first.what: first}).values())), sentence, plot,
        status=answers[main].status,
        scorecard=_card(list(answers), shown, rest) if figures is None else scorecard(figures, main),
        figures=figures,
        unfired=frozenset.intersection(*(answer.unfired for answer in answers.values())),
        verdict=first.verdict,
        answers=answers,
    )  # fmt: skip


def _own_question(game: Game, name: str) -> Callable[..., Answer]:
    look_up(f"{game.title} question", name, analysis_of(game).questions)

    def ask(
        game: Game, games: int = USUAL_GAMES, bots: Bot = "greedy", seed: int = 0, workers: int | None = None
    ) -> Answer:
        return simulate(game, games, bots, seed, workers).answer(name)

    return ask


def _keyword_for_bots(ask: Callable[..., Answer], given: Collection[str]) -> str:
    """The keyword by which a question is told who plays."""
    keyword, *others = ("levels", "bots") if ask is tune else ("against",) if ask is ladder else ("bots",)
    if keyword not in inspect.signature(ask).parameters or {keyword, *others} & set(given):
        raise BadValue(
            f"by_level chooses the {keyword} itself, so it needs a question that takes them and is not given them."
        )
    return keyword


def by_level(
    question: Callable[..., Answer] | str, game: Game | str, *args: Any, expert: Bot | None = None, **kwargs: Any
) -> Answer:
    """Ask a question of beginners, casual players and experts, and say whether its finding holds at all three.

    `question` is a function such as `fairness` or `compare`, which gets the other arguments, or the name of one of
    the game's own. `expert` is a trained bot to stand for the experts. `retrain` reaches only them.
    With `tune`, it looks for one set of rules that meets the targets at every level.
    """
    if not isinstance(question, str) and not callable(question):
        raise BadValue(
            f"by_level takes the question first, as in by_level(cardlab.fairness, game), not {question!r:.60}."
        )
    game = as_game(game)
    ask = _own_question(game, question) if isinstance(question, str) else question
    keyword = _keyword_for_bots(ask, kwargs)
    bots: dict[str, Bot] = {level: bot for bot, level in levels_of(game).items()}
    retrain = {"retrain": kwargs.pop("retrain")} if kwargs.get("retrain") else {}
    if expert is not None or retrain:
        bots[LEVELS["expert"]] = "expert" if expert is None else expert
    if len(bots) < 2:
        raise BadValue(f"{game.title} has bots for fewer than two levels of play. Pass a trained one as expert=.")
    if ask is tune:
        return tune(game, *args, levels=list(bots.values()), **kwargs)
    main = LEVELS["greedy"] if LEVELS["greedy"] in bots else list(bots)[-1]
    asked = {
        level: kwargs | {keyword: bot} | (retrain if level == LEVELS["expert"] else {}) for level, bot in bots.items()
    }
    if (games := kwargs.get("games")) is not None or question in USUAL or isinstance(question, str):
        games = whole("games", USUAL_GAMES if games is None else games, 1, MAX_GAMES)
        for name, affordable, _ in every_level([setup_of(game, bots[main], 0)], games, expert):
            asked.get(name, {})["games"] = affordable
    answers = {}
    with progress(len(bots), game.title, " levels") as advance:
        for level, arguments in asked.items():
            answers[level] = ask(game, *args, **arguments)
            advance(1)
    return across_levels(answers, main)

"""Warning signs: what a designer should hear about without having asked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
import polars as pl

from cardlab.basics.english import amount, listed
from cardlab.basics.errors import BadValue, look_up
from cardlab.basics.intervals import Estimate, average
from cardlab.basics.validation import whole
from cardlab.bots.batches import Plan, affordable, effort, move_work, setup_of
from cardlab.bots.players import LEVELS, Bot, levels_of
from cardlab.engine.bits import only
from cardlab.engine.compiling.loops import CARD, FIRST_VALUE, GAME
from cardlab.engine.game import Game
from cardlab.engine.registry import as_game
from cardlab.engine.rules import names_cards_played
from cardlab.engine.state import Array
from cardlab.engine.table import Table
from cardlab.lab.analysis import limit_of
from cardlab.lab.answer import Answer, Result, Words
from cardlab.lab.fairness import fairness
from cardlab.lab.habits import challenge
from cardlab.lab.levels import follow  # noqa: F401
from cardlab.lab.measures import edges, first_game, lost_early, payoffs, played
from cardlab.lab.run import Run, play_again, simulate
from cardlab.lab.stats import by_key, estimate
from cardlab.lab.wording import how_many

WORK = 10_000_000  # in simple compiled moves, for each level, when the number of games is left open
NOTICEABLE = 0.005  # the share of games from which an early loss or an endless game is a sign
MANY_DRAWS = 0.1  # a few draws are no flaw
SELDOM = 0.1  # a card is hardly worth playing if it is played in under this share of the games that allow it
CLEAR_EDGE = 0.02  # a habit is a sign if it gains this much win share, or any points
MOST_OFFERS = 1_000_000  # of a card, that are looked through
LOOKED_FOR = {
    "early-losses": "losses before a real turn",
    "endless": "games that do not end",
    "draws": "frequent draws",
    "reversal": "an edge that reverses with skill",
    "fixed-strategy": "a fixed habit that beats the expert",
    "useless-card": "a card that is hardly ever worth playing",
}


@dataclass(frozen=True)
class Sign:
    kind: str  # a key of LOOKED_FOR
    headline: str
    sentence: str
    level: str
    estimate: Estimate
    example: Plan  # of one game that shows it

    def replay(self) -> Table:
        return self.example.setup.table(self.example.games.start)


@dataclass(frozen=True)
class WarningSigns(Answer):
    """The answer of `warning_signs`. Its frame has a row for each sign."""

    _signs: Sequence[Sign] = field(repr=False, kw_only=True)

    def replay(self, sign: int | str = 0) -> Table:
        """A game that shows a sign, which is given by its row or by its name."""
        if not self._signs:
            raise BadValue("No warning sign was found, so there is no game to replay.")
        if isinstance(sign, str):
            return look_up("sign", sign, {each.kind: each for each in reversed(self._signs)}).replay()
        return self._signs[whole("The sign's row", sign, 0, len(self._signs) - 1)].replay()


def _one_game(run: Run, number: int | None) -> Plan:
    return replace(run.plan, games=range(number or 0, (number or 0) + 1))


def _how_often(
    kind: str, what: str, happened: pl.Expr, runs: Mapping[str, Run], least: float = NOTICEABLE
) -> Iterator[Sign]:
    """The example is from the most skilled level at which it is noticeable."""
    games = {level: run.games.select(happened).to_series().to_numpy() for level, run in runs.items()}
    shares = {level: average(its, share=True) for level, its in games.items()}
    if noticed := [level for level, share in shares.items() if share.low > least]:
        level, each = noticed[-1], listed(f"{share} between {level}" for level, share in shares.items())
        seen = listed(f"{how_many(its.value)} between {at}" for at, its in shares.items() if its.value)
        never = listed([at for at, its in shares.items() if not its.value], "or")
        headline = f"Some games {what}: {seen}" + (f" (it never happened between {never})" if never else "")
        example = _one_game(runs[level], first_game(runs[level], games[level]))
        yield Sign(kind, headline, f"The share of games that {what} is {each}.", level, shares[level], example)


def plain_signs(runs: Mapping[str, Run]) -> Iterator[Sign]:
    """Those that the rows show, with no more games played. `runs` is by level, from the weakest up."""
    game = next(iter(runs.values())).game
    yield from _how_often("early-losses", "are lost before everybody has had a turn", lost_early(game), runs)
    endless = f"do not end within the limit of {limit_of(game)}"
    yield from _how_often("endless", endless, pl.col("outcome") == "capped", runs)
    yield from _how_often("draws", "end in a draw", pl.col("outcome") == "drawn", runs, MANY_DRAWS)


def _reversals(runs: Mapping[str, Run]) -> Iterator[Sign]:
    found = ByLevel.measure({level: fairness(run) for level, run in runs.items()}, {})
    for each in [each for each in found.followed if each.verdict == "reverses"][:1]:
        level, claim = [(level, claim) for level, claim in each.at.items() if claim.is_finding][-1]
        results = payoffs(runs[level])
        example = first_game(runs[level], edges(results)[results.mean(axis=1).argmax()] > 0)
        yield Sign(
            "reversal",
            "Who has the edge depends on how well people play",
            each.sentence,
            level,
            claim.estimate,
            _one_game(runs[level], example),
        )


def _fixed_strategy(level: str, run: Run) -> Iterator[Sign]:
    plan = run.plan
    found = challenge(run.game, plan.setup.seats[0], run.seed, plan.workers)
    if found.edge.finding and found.edge.value > (CLEAR_EDGE if found.edge.share else 0):
        sentence = (
            f"A player who {found.habit.words}, scored {found.score} against {level} in {amount(found.games, 'game')}, "
            f"which is {found.edge} more than they do. It was the best of {found.tried} habits that were tried."
        )
        yield Sign("fixed-strategy", "A fixed habit beats the expert", sentence, level, found.score, found.best_game)


def _useless_cards(level: str, run: Run) -> Iterator[Sign]:
    moves, parts = run.games["moves"].cum_sum() * 2 * move_work(run.game), list[Array]()
    play_again(run, max(int((moves <= MOST_OFFERS).sum()), 1), only(CARD), lambda _, log: parts.append(log))
    offers = pl.from_numpy(
        np.concatenate(parts)[:, [GAME, FIRST_VALUE, FIRST_VALUE + 1]], ["game", "card", "played"], orient="row"
    )
    games = offers.group_by("game", "card", maintain_order=True).agg(pl.col("played").max())
    if games.is_empty():
        return
    shares = estimate(games, "played", ["card"], share=True, unit=None, comparisons=games["card"].n_unique())
    if seldom := by_key(shares.filter(pl.col("high") < SELDOM).sort("value", "card"), "card", share=True):
        names, (card, share) = run.game.definition.cards, next(iter(seldom.items()))
        others = f" The same goes for {listed(names[each] for each in list(seldom)[1:9])}." if len(seldom) > 1 else ""
        sentence = f"Of the games in which {level} could choose to play {names[card]}, they did so in {share}.{others}"
        example = _one_game(run, games.filter(card=card, played=0)["game"][0])
        yield Sign(
            "useless-card", f"The card {names[card]} is hardly ever worth playing", sentence, level, share, example
        )


@dataclass(frozen=True)
class Signs(Result):
    signs: list[Sign]
    looked_for: list[str]
    basis: str

    @classmethod
    def measure(cls, runs: Mapping[str, Run], *, quick: bool = False) -> Self:
        """`runs` has one of the same game for each level, from the weakest up. If `quick`, no more is played."""
        (*_, (level, best)), kinds = runs.items(), dict(LOOKED_FOR)
        signs = [*plain_signs(runs), *_reversals(runs)]
        if len(runs) < 2:
            del kinds["reversal"]
        if best.plan.setup.seats[0].weights and not quick:
            signs += _fixed_strategy(level, best)
        else:
            del kinds["fixed-strategy"]
        if names_cards_played(best.game.definition.rules) and not quick:
            signs += _useless_cards(level, best)
        else:
            del kinds["useless-card"]
        return cls(signs, list(kinds), listed(played(run) for run in runs.values()))

    def frame(self) -> pl.DataFrame:
        rows = [
            {
                "sign": sign.kind,
                "level": sign.level,
                **sign.estimate.columns(),
                "headline": sign.headline,
                "sentence": sign.sentence,
            }
            for sign in self.signs
        ]
        numbers = dict.fromkeys(("value", "low", "high"), pl.Float64)
        return pl.DataFrame(
            rows, {"sign": pl.String, "level": pl.String, **numbers, "headline": pl.String, "sentence": pl.String}
        )

    def describe(self) -> Words:
        said = [f"{sign.headline}. {sign.sentence}" for sign in self.signs]
        if absent := [LOOKED_FOR[kind] for kind in self.looked_for if all(sign.kind != kind for sign in self.signs)]:
            said.append(f"Looked for and not found: {'; '.join(absent)}.")
        headline = amount(len(self.signs), "warning sign") if self.signs else "No warning sign"
        return Words(headline, " ".join([f"{headline}, in {self.basis}.", *said]))

    def plot(self, headline: str) -> None:
        return None


def runs_by_level(
    game: Game, games: int | None, seed: int, workers: int | None, expert: Bot | None = None
) -> dict[str, Run]:
    """With no number of `games`, each level plays as many as take a second or two."""
    bots: dict[str, Bot] = {level: bot for bot, level in levels_of(game).items()} or {"": "random"}
    if expert is not None:
        bots[LEVELS["expert"]] = expert
    return {
        level: simulate(
            game, affordable(WORK, effort(setup_of(game, bot, seed))) if games is None else games, bot, seed, workers
        )
        for level, bot in bots.items()
    }


def warning_signs(
    game: Game | str, *, games: int | None = None, expert: Bot | None = None, seed: int = 0, workers: int | None = None
) -> WarningSigns:
    """Look for six kinds of flaw, at every level of play. `expert` is a trained bot to stand for the experts."""
    found = Signs.measure(runs_by_level(as_game(game), games, seed, workers, expert))
    return WarningSigns(*found.parts(), _signs=found.signs)

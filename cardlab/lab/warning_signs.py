"""Warning signs: what a designer should hear about without having asked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
import polars as pl

from cardlab.basics.english import amount, capital, continued, listed
from cardlab.basics.errors import BadValue, look_up
from cardlab.basics.intervals import FEWEST, Estimate, contrast
from cardlab.basics.validation import whole
from cardlab.bots.batches import Plan, setup_of
from cardlab.bots.effort import affordable, effort, move_work
from cardlab.bots.players import LEVELS, Bot, levels_of
from cardlab.engine.bits import only
from cardlab.engine.compiling.loops import CARD, FIRST_VALUE, GAME
from cardlab.engine.game import Game
from cardlab.engine.options import MAX_GAMES
from cardlab.engine.registry import as_game
from cardlab.engine.rules import names_cards_played
from cardlab.engine.state import Array
from cardlab.engine.table import Table
from cardlab.lab import wording
from cardlab.lab.analysis import analysis_of, limit_of
from cardlab.lab.answer import Answer, Claim, Example, at_the_end
from cardlab.lab.fairness import LARGE, fairness
from cardlab.lab.figures import every_level, figures, play_versions
from cardlab.lab.habits import challenge
from cardlab.lab.levels import follow
from cardlab.lab.metrics import WON, Metric, by_side, measure, metrics_of, side_edges
from cardlab.lab.run import Run, capped_share, games_within, play_again, unfired
from cardlab.lab.scorecard import Cell, Goal, Line, Mark, Scorecard, ScoreTable
from cardlab.lab.stats import by_key, means
from cardlab.lab.targets import Target

Runs = Mapping[str, Run]  # of one game, by level, weakest first

WORK = 10_000_000  # in simple compiled moves, for each level, when the number of games is left open
LOOKED_FOR = {
    "early-losses": "losses before a first turn",
    "endless": "games that do not end",
    "draws": "frequent draws",
    "unfair": "a large edge for one side",
    "reversal": "an edge that reverses with skill",
    "fixed-strategy": "a fixed habit that beats the experts",
    "useless-card": "a card that is hardly ever worth playing",
}
METRIC_OF = {"early-losses": "early_losses", "endless": "capped", "draws": "drawn"}
THRESHOLDS = {"early_losses": 0.005, "capped": 0.005, "drawn": 0.1}  # a share of games that is surely larger is a sign
SELDOM = 0.1  # a card is hardly worth playing if it is played in under this share of the games that allow it
CLEAR_EDGE = 0.02  # a habit is a sign if it gains this much win share, or any points
MOST_OFFERS = 1_000_000  # of a card, that are looked through
ENDLESS_MOVES = 500  # to replay all of a game that never ends could take minutes


@dataclass(frozen=True)
class Sign:
    """A flaw that was found. Its `level` and `estimate` are those of the most skilled players who show it."""

    kind: str  # a key of LOOKED_FOR
    headline: str
    sentence: str
    level: str
    estimate: Estimate
    plan: Plan  # of one game that shows it
    cause: str = ""  # where the game knows it

    @property
    def metric(self) -> str | None:
        """Its name in the frame of figures."""
        return METRIC_OF.get(self.kind)

    def replay(self) -> Table:
        return self.plan.setup.table(self.plan.games.start)

    @property
    def example(self) -> Example:
        game, title = self.plan.setup.game, f"such a game between {self.level}"
        if self.kind == "endless" and game.options["max_moves"] > ENDLESS_MOVES:

            def start() -> Table:
                return replace(self, plan=self.plan.under(game.replace(max_moves=ENDLESS_MOVES))).replay()

            return Example(f"{title}, stopped after {ENDLESS_MOVES} moves at most", start, at_the_end)
        return Example(title, self.replay) if self.kind == "useless-card" else Example(title, self.replay, at_the_end)


class Check(NamedTuple):
    """The search for one kind of sign."""

    kind: str
    line: Line  # of the scorecard, with a cell for each level
    sign: Sign | None = None

    @property
    def marks(self) -> list[Mark]:
        return [cell.mark for cell in self.line.cells if cell]


@dataclass(frozen=True, kw_only=True)
class WarningSigns(Answer):
    """The answer of `warning_signs`. Its frame has a row for each sign."""

    _signs: Sequence[Sign] = field(repr=False)

    def replay(self, sign: int | str = 0) -> Table:
        """A game that shows a sign, which is given by its row or by its name."""
        if not self._signs:
            raise BadValue("No warning sign was found, so there is no game to replay.")
        if isinstance(sign, str):
            return look_up("sign", sign, {each.kind: each for each in self._signs}).replay()
        return self._signs[whole("The sign's row", sign, 0, len(self._signs) - 1)].replay()


# The checks


def _one_game(run: Run, index: int) -> Plan:
    return replace(run.plan, games=run.plan.games[index : index + 1])


def _mark(is_sign: bool, is_clear: bool) -> Mark:
    return "missed" if is_sign else "met" if is_clear else "unsure"


def _against(
    most: float, metric: Metric, games: Mapping[str, pl.DataFrame]
) -> tuple[Line, tuple[str, Estimate] | None]:
    """A share in each level's games; and the most skilled level at which it is surely over `most`, with its figure."""
    cells, over = dict[str, Cell | None].fromkeys(games), None
    for level, rows in games.items():
        if found := measure(rows, {"": metric}).get(""):
            share = found.estimate
            mark = _mark(share.low > most, share.high <= most) if found.games >= FEWEST else "unsure"
            cells[level], over = Cell(share, mark), (level, share) if mark == "missed" else over
    return Line(metric.label, list(cells.values()), Goal(str(Target(0, most, share=True)), 0, most)), over


def _ending(kind: str, runs: Runs) -> Check:
    """Whether too many games end in one way."""
    name, game = METRIC_OF[kind], next(iter(runs.values())).game
    metric = metrics_of(game)[name]
    line, over = _against(THRESHOLDS[name], metric, {level: run.games for level, run in runs.items()})
    if not over:
        return Check(kind, line)
    level, share = over
    run = runs[level]
    flaw, outcome = {
        "early-losses": ("A player can lose before having a turn", "are lost before everybody has had a turn"),
        "endless": ("Some games do not end", f"do not end within {limit_of(game)}"),
        "draws": ("Draws are common", "end in a draw"),
    }[kind]
    headline = f"{flaw}: {wording.how_many(share.value)} between {level}"
    sentence = f"Of {wording.played(run.games.height, level)}, {share} {outcome}."
    first = run.games.select(metric.value.arg_true().first()).item()
    return Check(kind, line, Sign(kind, headline, sentence, level, share, _one_game(run, first)))


def _unfair(runs: Runs) -> Check:
    """Whether a side's edge in wins is large."""

    def won(level: str, run: Run) -> pl.DataFrame:
        # Beginners play at random; and if the limit stops most games, those that are won are not typical.
        counts = (level != LEVELS["random"] or len(runs) == 1) and capped_share(run) < wording.MOST
        return run.games.filter(WON & counts)

    metric = replace(metrics_of(next(iter(runs.values())).game)["unfairness"], label="Largest edge in the games won")
    line, over = _against(LARGE, metric, {level: won(level, run) for level, run in runs.items()})
    if not over or (answer := fairness(runs[over[0]])).status != "ok":
        return Check("unfair", line)
    level, edge = over
    headline = wording.headline(f"Between {level}, it is {continued(answer.headline)}", f"It is unfair between {level}")
    example = answer.frame.drop_nulls("edge").sort("edge")["example"][-1]  # a win for the side that gains most
    game = _one_game(runs[level], runs[level].plan.games.index(example))
    return Check("unfair", line, Sign("unfair", headline, answer.sentence, level, edge, game))


def _reversal(runs: Runs) -> Check:
    """Whether a side gains at one level and loses at another."""
    game = next(iter(runs.values())).game
    edges = {level: by_side(run, side_edges(game)) for level, run in runs.items()}
    sides = len(game.teams) if len(game.teams) > 2 else 1  # of two sides, one's edge is the other's loss

    def claim(deals: Array) -> Claim:
        return Claim(contrast(deals, share=not game.for_points, comparisons=sides), 0, lambda: deals)

    followed = [
        follow(wording.place(side, game.side_noun), {level: claim(edges[level][side]) for level in runs}, sides)
        for side in range(sides)
    ]
    side = next((side for side, each in enumerate(followed) if each.verdict == "reverses"), 0)
    who, at, verdict = followed[side]
    line = Line(f"{capital(who)}'s edge", [claim.cell for claim in at.values()], reference=0)
    if verdict != "reverses":
        return Check("reversal", line)
    found = {level: each.size for level, each in at.items() if each.is_finding}
    ahead, behind, level = max(found, key=found.__getitem__), min(found, key=found.__getitem__), list(found)[-1]
    headline = f"The {who} is at an advantage when {ahead} play, and at a disadvantage when {behind} do"
    sentence = (
        f"In simulated games, the {who}'s edge over an even share is {at[ahead].estimate} between {ahead}, "
        f"and {at[behind].estimate} between {behind}."
    )
    clearest = _one_game(runs[level], int((edges[level][side] * found[level]).argmax()))
    return Check("reversal", line, Sign("reversal", headline, sentence, level, at[level].estimate, clearest))


def _at_best_level(runs: Runs, cell: Cell | None) -> list[Cell | None]:
    return [*[None] * (len(runs) - 1), cell]


def _fixed_strategy(runs: Runs) -> Check:
    level, run = list(runs.items())[-1]
    found = challenge(run.game, run.plan.setup.seats[0], run.seed, run.plan.workers)
    edge, most = found.edge, CLEAR_EDGE if found.edge.share else 0
    cell = Cell(edge, _mark(edge.finding and edge.value > most, edge.high <= most))
    goal = Goal(str(Target(0, most, share=True)) if most else "none", 0, most)
    line = Line("Gain from the best fixed habit", _at_best_level(runs, cell), goal)
    if cell.mark != "missed":
        return Check("fixed-strategy", line)
    sentence = wording.sentence(
        f"A player who {found.habit} scored {found.score} against {level} in {amount(found.games, 'simulated game')}, "
        f"which is {edge} more than they do.",
        f"It was the best of {found.tried} habits.",
    )
    sign = Sign("fixed-strategy", f"A fixed habit beats the {level}", sentence, level, found.score, found.best_game)
    return Check(sign.kind, line, sign)


def _offers(run: Run) -> pl.DataFrame:
    """A row for each game and each card that could be chosen in it, with whether it was ever `played`."""
    count, logs = games_within(run, MOST_OFFERS / (2 * move_work(run.game))), list[Array]()
    play_again(run, count, only(CARD), lambda _, log: logs.append(log))
    columns = np.concatenate(logs)[:, [GAME, FIRST_VALUE, FIRST_VALUE + 1]]
    offers = pl.from_numpy(columns, ["game", "card", "played"], orient="row")
    return offers.group_by("game", "card", maintain_order=True).agg(pl.col("played").max())


def _useless_card(runs: Runs) -> Check:
    level, run = list(runs.items())[-1]
    names, offers = run.game.definition.cards, _offers(run)
    line = Line("Use of the least played card", _at_best_level(runs, None), Goal(f"over {SELDOM:.0%}", SELDOM, 1))
    if offers.is_empty():
        return Check("useless-card", line)
    frame = means(offers, "played", ["card"], share=True, unit=None, comparisons=offers["card"].n_unique())
    shares = by_key(frame.sort("value", "card"), "card", share=True)
    seldom = [card for card, share in shares.items() if share.high < SELDOM]
    card, *others = seldom or list(shares)
    cell = Cell(shares[card], _mark(bool(seldom), shares[card].low >= SELDOM), names[card])
    line = line._replace(cells=_at_best_level(runs, cell))
    if not seldom:
        return Check("useless-card", line)
    headline = wording.headline(f"The card {names[card]} is hardly ever worth playing")
    sentence = wording.sentence(
        f"Of the simulated games in which {level} could choose to play {names[card]}, they did so in {shares[card]}.",
        f"The same goes for {listed(names[each] for each in others[:8])}." if others else "",
    )
    unplayed = _one_game(run, run.plan.games.index(offers.filter(card=card, played=0)["game"][0]))
    return Check("useless-card", line, Sign("useless-card", headline, sentence, level, shares[card], unplayed))


def _checks(runs: Runs, quick: bool) -> Iterator[Check]:
    """Those that these runs can bear."""
    best = list(runs.values())[-1]
    checks = [_ending(kind, runs) for kind in METRIC_OF]
    if not best.game.for_points:
        checks.append(_unfair(runs))
    if len(runs) > 1:
        checks.append(_reversal(runs))
    if not quick and best.games.height >= FEWEST:
        if best.plan.setup.seats[0].weights:
            checks.append(_fixed_strategy(runs))
        if names_cards_played(best.game.definition.rules):
            checks.append(_useless_card(runs))
    for check in checks:
        if (sign := check.sign) and (cause := analysis_of(runs[sign.level].game).causes.get(check.kind)):
            check = check._replace(sign=replace(sign, cause=cause(runs[sign.level])))
        yield check


def _worst_first(checks: Sequence[Check]) -> list[Sign]:
    """The worst is the one that spoils the most games, beyond its threshold."""
    signs = [check.sign for check in checks if check.sign]
    return sorted(signs, key=lambda sign: THRESHOLDS[sign.metric] - sign.estimate.value if sign.metric else 0)


def signs_in(runs: Runs, *, quick: bool = False) -> list[Sign]:
    """The signs in a game's `runs` by level, weakest first. The worst leads. If `quick`, no new game is played."""
    return _worst_first(list(_checks(runs, quick)))


# The answer


def _rows(signs: Sequence[Sign]) -> pl.DataFrame:
    numbers = dict.fromkeys(("value", "low", "high"), pl.Float64)
    return pl.DataFrame(
        [(sign.kind, sign.level, *sign.estimate.columns().values(), sign.headline, sign.sentence) for sign in signs],
        {"sign": pl.String, "level": pl.String, **numbers, "headline": pl.String, "sentence": pl.String},
        orient="row",
    )


def _scorecard(runs: Runs, checks: Sequence[Check], signs: Sequence[Sign], basis: str) -> Scorecard:
    """The signs, or if there are none, how games end."""
    lines = {check.kind: check.line for check in checks}
    shown = [lines.pop(kind) for kind in [sign.kind for sign in signs] or METRIC_OF]
    folded_as = f"{amount(len(lines), 'more check')}, with no sign"
    return Scorecard({"": ScoreTable(list(runs), shown, list(lines.values()), folded_as, f"Played by bots: {basis}.")})


def _basis(runs: Runs) -> str:
    """Such as "500 games each between beginners and casual players, and 100 games between experts"."""
    levels: dict[int, list[str]] = {}
    for level, run in runs.items():
        levels.setdefault(run.games.height, []).append(level)
    return ", and ".join(
        f"{amount(games, 'game')}{' each' * (len(names) > 1)} between {listed(names)}"
        for games, names in levels.items()
    )


def _answer(runs: Runs) -> WarningSigns:
    checks = list(_checks(runs, quick=False))
    signs, in_order = _worst_first(checks), [check.sign for check in checks if check.sign]
    basis = _basis(runs)
    if too_few := max(run.games.height for run in runs.values()) < FEWEST:
        headline, sentence = wording.TOO_FEW, wording.too_few(basis)
    elif signs:
        worst, others = signs[0], listed(LOOKED_FOR[sign.kind] for sign in signs[1:])
        rest = f"Also found: {others}." if others else "No other sign was found."
        headline, sentence = worst.headline, wording.sentence(worst.sentence, worst.cause, rest)
    else:
        unsure = [LOOKED_FOR[check.kind] for check in checks if "unsure" in check.marks]
        headline = "No warning sign"
        sentence = wording.sentence(
            f"No warning sign was found when bots played {basis}.",
            f"These games cannot rule out {listed(unsure, 'or')}." if unsure else "",
        )
    return WarningSigns(
        _rows(in_order), sentence,
        headline=headline,
        status="too-few" if too_few else "ok",
        meaning=signs[0].cause if signs else "",
        example=signs[0].example if signs else None,
        scorecard=_scorecard(runs, checks, signs, basis),
        figures=figures((run.game.title, level, run) for level, run in runs.items()),
        unfired=unfired(*runs.values()),
        _signs=in_order,
    )  # fmt: skip


def warning_signs(
    game: Game | str, *, games: int | None = None, expert: Bot | None = None, seed: int = 0, workers: int | None = None
) -> WarningSigns:
    """Look for seven kinds of flaw, at every level of play. `expert` is a trained bot to stand for the experts.

    With no number of `games`, each level plays as many as take a second or two.
    """
    game = as_game(game)
    setup = setup_of(game, "greedy" if "greedy" in levels_of(game) else "random", seed)
    games = affordable(WORK, effort(setup)) if games is None else whole("games", games, 1, MAX_GAMES)
    levels = every_level([setup], games, expert)
    return _answer({level: run for _, level, run in play_versions({game.title: setup}, levels, workers)})

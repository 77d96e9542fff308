"""`train`: learn a bot's weights by playing."""

from __future__ import annotations

from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from cardlab.basics.english import amount, listed
from cardlab.basics.errors import BadValue
from cardlab.basics.intervals import FEWEST, average
from cardlab.basics.notices import progress
from cardlab.basics.validation import typed_number
from cardlab.bots.batches import FEW_GAMES, Plan, Setup, workers_for
from cardlab.bots.duels import Duel, duel, from_every_side, seated
from cardlab.bots.effort import PILOT, affordable, effort, move_work
from cardlab.bots.players import Bot, Player, player, trained_bot
from cardlab.bots.trained import TrainedBot, features_of, key_of, untrained, with_weights
from cardlab.engine.chance import derive
from cardlab.engine.core import CERTAIN
from cardlab.engine.game import Game
from cardlab.engine.options import seed_of
from cardlab.engine.registry import as_game
from cardlab.engine.state import Array
from cardlab.engine.steps import WEIGHTED

# Training is an evolution strategy. Each try nudges all the weights at random, and plays the same deals with the nudge
# and with its opposite. The weights then move towards the nudges that did better. The opponents are a pool of
# greedy and the bot's earlier selves, because a bot that meets only its present self can go round in circles.

WORK = 280_000_000  # in simple compiled moves, for an effort of 1
STEPS = 60  # of the weights, if games stay as long as they were at first
TRIES = 48  # in a step
NUDGE = 0.35  # a weight's standard deviation in a try
FIRST_STRIDE, LAST_STRIDE = 0.25, 0.08  # how far a weight moves in a step
CHAMPIONS = 6  # earlier selves that join the pool
CONFIRMING = 0.04  # the share of the work that goes on each verdict
TRAINING, FRESH = range(2)  # branches of the seed


def _as_player(weights: Array) -> Player:
    return Player("candidate", WEIGHTED, weights=tuple(weights))


def _features_met(game: Game, weights: Array, work: float) -> Array:
    """Which features arise under these rules, in sound play or in careless. The others' weights would only drift."""
    met = np.zeros(len(weights), bool)
    for tried in (weights, np.zeros_like(weights)):
        setup = Setup(game, (_as_player(tried),) * game.players, 0, 0)
        games, scratch = affordable(work / 200, effort(setup), FEW_GAMES), setup.scratch(logging=True)
        setup.play(0, np.empty((0, games), np.int64), np.empty(0, np.int64), work=scratch)
        met |= scratch.states["core"]["amounts"][:, : len(weights)].any(axis=0)
    return met


@dataclass(frozen=True)
class _Try:
    nudge: Array
    against: Player
    side: int
    deals: range


class _Training:
    def __init__(self, game: Game, start: TrainedBot, against: Player | None, seed: int, work: float) -> None:
        self.game, self.seed, self.chance = game, derive(seed, TRAINING), np.random.default_rng(seed)
        self.weights, self.revision = np.array(list(start.weights.values())), game.revision()
        self.met = _features_met(game, self.weights, work)
        self.free = self.met & (np.abs(self.weights) < CERTAIN)
        self.rival, self.champions = against, [_as_player(self.weights)]
        self.moves_allowed, self.moves, self.deals = work / move_work(game), 0.0, 0
        self.moves_a_game = max(
            self._score(self.weights, _Try(self.weights, self._opponent(0), 0, range(PILOT))).moves / PILOT, 1
        )

    @property
    def done(self) -> float:
        return min(self.moves / self.moves_allowed, 1)

    def _opponent(self, number: int) -> Player:
        if self.rival:
            return self.rival
        return self.champions[self.chance.integers(len(self.champions))] if number % 2 else player(self.game, "greedy")

    def _score(self, weights: Array, one: _Try) -> Duel:
        setup = seated(self.game, _as_player(weights), one.against, one.side, self.seed, self.revision)
        return duel(Plan(setup, one.deals, 1), one.side)

    def _gain(self, one: _Try) -> tuple[float, int]:
        """How much better a nudge did than its opposite, and the moves that were played."""
        plus, minus = (self._score(self.weights + sign * NUDGE * one.nudge, one) for sign in (1, -1))
        return plus.scores.mean() - minus.scores.mean(), plus.moves + minus.moves

    def step(self, pool: Executor) -> None:
        games = int(np.clip(self.moves_allowed / (STEPS * TRIES * 2 * self.moves_a_game), 1, FEW_GAMES))
        nudges = self.chance.standard_normal((TRIES, len(self.weights))) * self.free
        tries = []
        for number, nudge in enumerate(nudges):
            side, deals = int(self.chance.integers(len(self.game.teams))), range(self.deals, self.deals + games)
            tries.append(_Try(nudge, self._opponent(number), side, deals))
            self.deals += games
        gains, moves = np.array(list(pool.map(self._gain, tries))).T
        if size := np.linalg.norm(gains):
            stride = FIRST_STRIDE + (LAST_STRIDE - FIRST_STRIDE) * self.done
            moved = self.weights + stride * (gains / size) @ nudges / 2
            self.weights = np.where(self.free, moved.clip(1 - CERTAIN, CERTAIN - 1), self.weights)
        # A step of very short games still counts for its share, so that training ends.
        self.moves += max(moves.sum(), self.moves_allowed / STEPS)
        self.moves_a_game = max(moves.sum() / (TRIES * 2 * games), 1)
        if self.done * CHAMPIONS >= len(self.champions):
            self.champions.append(_as_player(self.weights))


def _verdict(game: Game, bot: Player, against: Player, seed: int, work: float, workers: int) -> str:
    sides, fresh = len(game.teams), derive(seed, FRESH)
    deals = max(FEWEST, affordable(work, effort(seated(game, bot, against, 0, fresh)), 100_000) // sides)
    scores = from_every_side(game, bot, against, range(deals), fresh, workers).scores
    score = average(scores, share=not game.for_points)
    return f"{score} against {against.name} in {amount(deals * sides, 'game')}"


def train(
    game: Game | str,
    *,
    seed: int = 0,
    start: Bot | None = "expert",
    against: Bot | None = None,
    effort: float = 1.0,
    name: str = "trained",
    workers: int | None = None,
) -> TrainedBot:
    """A bot that has learnt the game under the rules in force. An `effort` of 1 is about a minute on two cores.

    It goes on from the trained bot `start`, or with None from the features' own weights. It meets greedy and its
    own earlier selves, or only the bot `against`. The same arguments give the same bot, whatever the `workers`.
    """
    game, seed, workers = as_game(game), seed_of(seed), workers_for(workers)
    effort = typed_number("effort", effort, 0.001, 1_000, whole=False)
    work = WORK * effort
    if start is None or (start == "expert" and game.definition.expert is None):
        first = untrained(game)
    elif (first := trained_bot(game, start)) is None:  # type: ignore[assignment]
        raise BadValue(f"Training starts from 'expert', a trained bot or None, not {start!r:.60}.")
    first.replace(name=name)  # a bad name is refused now, and not in a minute
    rival = player(game, "greedy" if against is None else against)
    if rival.compiled is None:
        raise BadValue(f"The bot {rival.name} is too slow to train against. Use random, greedy or a trained bot.")
    training = _Training(game, first, None if against is None else rival, seed, work)
    with progress(100, f"Training for {game.title}", "%") as advance, ThreadPoolExecutor(workers) as pool:
        while (before := training.done) < 1:
            training.step(pool)
            advance(int(100 * training.done) - int(100 * before))
        weights = training.weights.round(2)
        rivals = [rival] if against is not None else [rival, player(game, first)]
        verdicts = [_verdict(game, _as_player(weights), each, seed, CONFIRMING * work, workers) for each in rivals]
    even = "" if game.for_points else f" An even share is {1 / len(game.teams):.0%}."
    record = (
        f"Trained for {game!r:.500}, seed {seed}, effort {effort:g}. On fresh deals it scored {listed(verdicts)}.{even}"
    )
    unmet = [key_of(feature) for feature, met in zip(features_of(game), training.met, strict=True) if not met]
    return with_weights(game, name, weights, record=record, unmet=unmet)

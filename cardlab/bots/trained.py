"""`TrainedBot`: a weight for each feature of a move."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from types import MappingProxyType
from typing import Any

from cardlab.basics.errors import BadValue, look_up
from cardlab.engine.definition import Definition
from cardlab.engine.features import CERTAIN, Features
from cardlab.engine.game import Game
from cardlab.engine.registry import as_game
from cardlab.engine.state import Array
from cardlab.files.bots import SavedBot, read_bot, saved_bot, write_bot

SHOWN = 5  # likes, and dislikes


def key_of(feature: Features) -> str:
    return feature.name.lower()


@dataclass(frozen=True)
class TrainedBot:
    """It goes wherever a bot goes, and prints as its strongest likes and dislikes. It never changes."""

    saved: SavedBot = field(repr=False)
    _words: tuple[str, ...] = field(repr=False, compare=False)  # for each weight

    @property
    def name(self) -> str:
        return self.saved.name

    @property
    def weights(self) -> Mapping[str, float]:
        """By feature. A move's appeal is the sum of its features' amounts, each times its weight."""
        return MappingProxyType(self.saved.weights)

    def replace(self, name: str | None = None, **weights: float) -> "TrainedBot":
        """A copy with some weights changed, or another name."""
        known = {each: each for each in self.weights}
        changed = {look_up("feature", typed, known): weight for typed, weight in weights.items()}
        content = self.saved.model_dump() | {"name": name or self.name}
        if changed:
            content |= {
                "name": name or f"{self.name}, edited"[:60],
                "weights": {**self.weights, **changed},
                "record": "",
            }
        return TrainedBot(saved_bot(content), self._words)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it as JSON. The file's name then stands for the bot, in a study too."""
        write_bot(path, self.saved)

    def __hash__(self) -> int:
        return hash((self.name, *self.weights.values()))

    def __repr__(self) -> str:
        learnt = sorted(
            (weight, name, words)
            for (name, weight), words in zip(self.weights.items(), self._words, strict=True)
            if abs(weight) < CERTAIN and name not in self.saved.unmet
        )
        lists = {
            "It likes a move that:": [each for each in reversed(learnt) if each[0] > 0][:SHOWN],
            "It dislikes a move that:": [each for each in learnt if each[0] < 0][:SHOWN],
        }
        lines = [f"The bot “{self.name}”. {self.saved.record}".strip()]
        for heading, features in lists.items():
            if features:
                lines += [heading, *(f"  {weight:+5.1f}  {words} ({name})" for weight, name, words in features)]
        return "\n".join(lines)


def features_of(game: Game) -> list[Features]:
    if not (features := list(game.definition.Feature)):
        raise BadValue(f"{game.title} names no features of a move, so no bot can be trained for it.")
    return features


def fitted(game: Game, saved: SavedBot) -> TrainedBot:
    """A bot for this game. A feature that the game has gained since the bot was saved has its starting weight."""
    if saved.game != game.name:
        raise BadValue(f"The bot {saved.name!r} was trained for {saved.game!r}, and cannot play {game.title}.")
    features = {key_of(feature): feature for feature in features_of(game)}
    given = {key_of(look_up("feature", name, features)): weight for name, weight in saved.weights.items()}
    weights = {name: given.get(name, float(feature.start)) for name, feature in features.items()}
    return TrainedBot(saved.model_copy(update={"weights": weights}), tuple(each.words for each in features.values()))


def with_weights(game: Game, name: str, weights: Iterable[float], **more: Any) -> TrainedBot:
    named = dict(zip(map(key_of, features_of(game)), map(float, weights), strict=True))
    return fitted(game, SavedBot(game=game.name, name=name, weights=named, **more))


def untrained(game: Game) -> TrainedBot:
    return with_weights(game, "untrained", (feature.start for feature in features_of(game)))


def seat_weights(states: Array, seats: int | slice, weights: Sequence[float]) -> None:
    """Put a bot's weights into some states, where the policy reads them."""
    states["core"]["weights"][:, seats, : len(weights)] = weights


_shipped = cache(read_bot)


@cache
def expert_weights(definition: type[Definition]) -> tuple[float, ...]:
    return tuple(expert(Game(definition, {})).weights.values())


def expert(game: Game | str) -> TrainedBot:
    """The bot that "expert" names: trained under the printed rules, and shipped with the game."""
    game = as_game(game)
    if (file := game.definition.expert) is None:
        features_of(game)
        raise BadValue(f"{game.title} comes with no expert. Make one with cardlab.train.")
    return fitted(game, _shipped(file)).replace(name="expert")

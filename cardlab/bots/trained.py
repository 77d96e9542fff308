"""`TrainedBot`: a weight for each feature of a move, and the small JSON file that holds them."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from types import MappingProxyType
from typing import Annotated, Any, Literal

from pydantic import Field

from cardlab.basics.errors import BadFile, BadValue, errors_in, look_up
from cardlab.basics.validation import Model, validate
from cardlab.engine.core import CERTAIN, Features
from cardlab.engine.definition import Definition
from cardlab.engine.game import Game
from cardlab.engine.registry import as_game
from cardlab.engine.state import Array
from cardlab.files.reading import AnyPath, as_path, parse_json, read_text, refuse_newer
from cardlab.files.writing import require_writable, write_text

# Its file, whose keys may also stand in a study or a saved run

FORMAT = 1


class SavedBot(Model):
    format: Literal[1] = 1
    game: str
    name: str = Field("trained", min_length=1, max_length=60)
    weights: dict[str, Annotated[float, Field(ge=-1e6, le=1e6)]]
    unmet: list[str] = Field(default_factory=list)  # features that never arose in training
    record: str = Field("", max_length=2_000)  # how it was trained, and how it then did


def is_bot_file(name: str) -> bool:
    return name.strip().lower().endswith(".json")


def saved_bot(content: object) -> SavedBot:
    if not isinstance(content, Mapping) or "weights" not in content:
        raise BadValue("This is not a trained bot: it has no weights.")
    refuse_newer(content, FORMAT)
    return validate(SavedBot, content, "key")


def read_bot(path: AnyPath) -> SavedBot:
    name = as_path(path).name
    content = parse_json(read_text(path), name)
    with errors_in(name, BadFile):
        return saved_bot(content)


def require_bot_file(path: AnyPath) -> None:
    if not is_bot_file((file := as_path(path)).name):
        raise BadValue(f"A bot is saved as JSON. Did you mean {file.with_suffix('.json').name!r}?")
    require_writable(file)


# The bot

SHOWN = 5  # likes, and dislikes


def key_of(feature: Features) -> str:
    return feature.name.lower()


@dataclass(frozen=True)
class TrainedBot:
    """A bot from `train`, `expert` or `restore`. It prints as its strongest likes and dislikes, and never changes."""

    saved: SavedBot = field(repr=False)
    _words: tuple[str, ...] = field(repr=False, compare=False)  # for each weight

    @property
    def name(self) -> str:
        """What frames and answers call it."""
        return self.saved.name

    @property
    def weights(self) -> Mapping[str, float]:
        """By feature. A move's appeal is the sum of its features' amounts, each times its weight."""
        return MappingProxyType(self.saved.weights)

    def replace(self, name: str | None = None, **weights: float) -> TrainedBot:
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
        require_bot_file(path)
        write_text(path, json.dumps(self.saved.model_dump(), indent=1, ensure_ascii=False) + "\n")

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

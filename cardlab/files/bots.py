"""A trained bot as data: a small JSON file, or the same keys inside a study."""

import json
from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from cardlab.basics.errors import BadFile, BadValue
from cardlab.basics.models import Model, validate
from cardlab.files.documents import parse_json, refuse_newer
from cardlab.files.reading import AnyPath, as_path, read_text
from cardlab.files.writing import require_writable, write_text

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
    try:
        return saved_bot(content)
    except BadValue as error:
        raise BadFile(f"{name}: {error}") from None


def require_bot_file(path: AnyPath) -> None:
    if not is_bot_file((file := as_path(path)).name):
        raise BadValue(f"A bot is saved as JSON. Did you mean {file.with_suffix('.json').name!r}?")
    require_writable(file)


def write_bot(path: AnyPath, bot: SavedBot) -> None:
    require_bot_file(path)
    write_text(path, json.dumps(bot.model_dump(), indent=1, ensure_ascii=False) + "\n")

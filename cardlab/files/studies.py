"""What a study file holds, and how one is written."""

from typing import Any, Literal

from pydantic import Field

from cardlab.basics.models import Model
from cardlab.engine.game import HOUSE_RULES, Game
from cardlab.engine.options import MAX_GAMES, MAX_SEED
from cardlab.engine.registry import load
from cardlab.files.bots import SavedBot

NamedBot = str | SavedBot  # a trained bot is held in full


class Variant(Model):
    name: str = Field(min_length=1, max_length=80)
    options: dict[str, Any] = Field(default_factory=dict)  # on top of the study's
    bots: NamedBot | list[NamedBot] | None = None  # the study's if left out


class Study(Model):
    title: str = Field("", max_length=200)
    question: str = Field("", max_length=2_000)
    game: str
    options: dict[str, Any] = Field(default_factory=dict)
    games: int | None = Field(None, ge=1, le=MAX_GAMES)  # None leaves the number to whoever runs it
    bots: NamedBot | list[NamedBot] = "greedy"
    seed: int = Field(0, ge=0, le=MAX_SEED)
    variants: list[Variant] = Field(default_factory=list)  # the others are compared with the first
    grid: dict[str, list[Any] | dict[str, Any]] = Field(default_factory=dict)  # as `sweep` takes it
    playtests: list[dict[str, Any]] = Field(
        default_factory=list, exclude_if=lambda rows: not rows
    )  # as `playtests` does

    @property
    def kind(self) -> Literal["balance", "compare", "sweep"]:
        return "compare" if self.variants else "sweep" if self.grid else "balance"

    def load(self, variant: Variant | None = None) -> Game:
        """The study's game, or one variant of it."""
        game = load(self.game).adjusted(self.options)
        return game.adjusted(variant.options) if variant else game

    def every_game(self) -> list[Game]:
        """Its game, its variants, and the game under each of its grid's house rules."""
        axis = self.grid.get(HOUSE_RULES, [])
        swept = [self.load().replace(house_rules=each) for each in (axis.values() if isinstance(axis, dict) else axis)]
        return [self.load(), *map(self.load, self.variants), *swept]


def _under_a_header(deck: Any) -> Any:
    """A deck as lists, so that its headings are written only once."""
    return [list(deck[0]), *([row.get(name) for name in deck[0]] for row in deck)] if deck else None


def study_text(study: Study) -> str:
    """A study as the YAML that `read_study` reads, with its decks in full."""
    import yaml

    data = {key: value for key, value in study.model_dump().items() if value not in (None, "", [], {})}
    if study.variants:
        data["variants"] = [variant.model_dump(exclude_defaults=True) for variant in study.variants]
    for options in (each.get("options", {}) for each in (data, *data.get("variants", ()))):
        if "deck" in options:
            options["deck"] = _under_a_header(options["deck"])
    if study.playtests:
        data["playtests"] = _under_a_header(study.playtests)
    if "deck" in study.grid:
        data["grid"]["deck"] = {label: _under_a_header(deck) for label, deck in data["grid"]["deck"].items()}

    class Writer(yaml.SafeDumper):
        def represent_list(self, items: Any) -> Any:
            flat = not any(isinstance(item, list | dict) for item in items)
            return self.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=flat)

    Writer.add_representer(list, Writer.represent_list)
    return yaml.dump(data, Dumper=Writer, sort_keys=False, allow_unicode=True, width=120)

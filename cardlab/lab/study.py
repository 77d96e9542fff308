"""A study file: a question about a game, with all that is needed to answer it again.

A `Study` is plain data and stands alone: its values have their proper types, and its decks and playtests are rows.
"""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from cardlab.basics.errors import BadFile, BadValue, errors_in, plain, warn
from cardlab.basics.validation import Model, shown, typed_number, validate
from cardlab.bots.batches import setup_of
from cardlab.bots.trained import SavedBot, TrainedBot, is_bot_file, read_bot, saved_bot
from cardlab.engine.game import HOUSE_RULES, Game, refuse_overridden
from cardlab.engine.options import MAX_GAMES, MAX_SEED
from cardlab.engine.registry import load
from cardlab.files.decks import deck_in_document
from cardlab.files.playtests import as_rows, read_playtests
from cardlab.files.reading import AnyPath, as_path, read_document
from cardlab.lab.grid import axis, combinations_of, option_name
from cardlab.lab.metrics import metrics_of
from cardlab.lab.targets import read_targets

# What a study file holds, and how one is written.

NamedBot = str | SavedBot  # a trained bot is held in full


class Variant(Model):
    name: str = Field(min_length=1, max_length=80)
    options: dict[str, Any] = Field(default_factory=dict)  # on top of the study's
    bots: NamedBot | list[NamedBot] | None = None  # the study's if left out


class Study(Model):
    title: str = Field("", max_length=200)
    question: str = Field("", max_length=2_000)
    conclusion: str = Field("", max_length=1_000)  # its author's own words
    game: str
    options: dict[str, Any] = Field(default_factory=dict)
    games: int | None = Field(None, ge=1, le=MAX_GAMES)  # None leaves the number to whoever runs it
    bots: NamedBot | list[NamedBot] = "greedy"
    seed: int = Field(0, ge=0, le=MAX_SEED)
    variants: list[Variant] = Field(default_factory=list)  # the others are compared with the first
    grid: dict[str, list[Any] | dict[str, Any]] = Field(default_factory=dict)  # as `sweep` takes it
    targets: dict[str, Any] = Field(default_factory=dict)  # as `tune` takes them
    playtests: list[dict[str, Any]] = Field(default_factory=list, exclude_if=lambda rows: not rows)  # a sheet's rows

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


# Checking one, and spelling it out.

MAX_VARIANTS = 12


def _filled(values: Any, what: str) -> dict[str, Any]:
    """A key with nothing after it is as good as left out."""
    if not isinstance(values, Mapping):
        raise BadValue(f"{what} is a set of lines such as 'name: value', not {shown(values)}.")
    return {key: value for key, value in values.items() if value is not None}


def _in_full(bots: Any, folder: Path | None) -> Any:
    """Bots may be written "greedy,random", as on the command line. A trained bot, or its file, becomes its keys."""
    if isinstance(bots, str) and "," in bots:
        bots = [name.strip() for name in bots.split(",")]
    if isinstance(bots, list | tuple):
        return [_in_full(bot, folder) for bot in bots]
    if isinstance(bots, os.PathLike) or (isinstance(bots, str) and is_bot_file(bots)):
        return read_bot(deck_in_document(str(bots), folder, "bot")).model_dump()
    if isinstance(bots, Mapping):
        if "weights" not in bots:
            raise BadValue("Bots must be text or a list: each is a bot's name, or a trained bot's file.")
        return saved_bot(bots).model_dump()
    return bots.saved.model_dump() if isinstance(bots, TrainedBot) else bots


def _by_seat(values: dict[str, Any], folder: Path | None) -> dict[str, Any]:
    return {key: _in_full(value, folder) if plain(key) == "bots" else value for key, value in values.items()}


def _options(game: Game, given: Mapping[str, Any], folder: Path | None) -> dict[str, Any]:
    options = {option_name(game, name): value for name, value in given.items()}
    if len(options) < len(given):
        raise BadValue("An option is given twice, in two spellings. Give it once.")
    if "deck" in options:
        options["deck"] = deck_in_document(options["deck"], folder)
    meant: dict[str, Any] = options | {HOUSE_RULES: []} | game.adjusted(options).recipe()
    return {name: meant[name] for name in options}


def _in_effect(options: dict[str, Any], games: Sequence[Game], may_drop: bool) -> dict[str, Any]:
    """Without any option that is overridden in all these games. It is refused, unless a stored study must open."""
    if options.keys() >= games[0].settings.keys():
        return options
    kept = dict(options)
    for name in options.keys() & games[0].changes.keys():
        try:
            refuse_overridden([name], games)
        except BadValue as error:
            if not may_drop:
                raise
            warn(f"{error} It was left out.")
            del kept[name]
    return kept


def _variants(study: Study, game: Game, folder: Path | None) -> list[Variant]:
    if not 2 <= len(study.variants) <= MAX_VARIANTS:
        raise BadValue(
            f"A study compares 2 to {MAX_VARIANTS} variants. The first is the baseline, and needs no options."
        )
    found: dict[str, Variant] = {}
    for variant in study.variants:
        if variant.name in found:
            raise BadValue(f"Two variants are named {variant.name!r}. Give each its own name.")
        with errors_in(f"In the variant {variant.name!r}"):
            options = _options(game, variant.options, folder)
            # A variant with nothing else to it would be found to make no difference.
            idle = game.adjusted(options).definition.options.overridden().keys() >= options.keys()
            options = _in_effect(options, [game.adjusted(options)], folder is not None and not idle)
            setup_of(game.adjusted(options), study.bots if variant.bots is None else variant.bots, study.seed)
        found[variant.name] = variant.model_copy(update={"options": options})
    return list(found.values())


def _grid(study: Study, game: Game, folder: Path | None) -> dict[str, Any]:
    def in_full(name: str, value: Any) -> Any:
        if name == "deck":
            return deck_in_document(value, folder)
        return _in_full(value, folder) if name == "bots" else value

    grid: dict[str, Any] = {}
    for typed, values in study.grid.items():
        if (name := option_name(game, typed, "bots")) in grid:
            raise BadValue(f"The grid names {name} twice. Give all its values in one list.")
        if name == "deck" or isinstance(values, dict):
            grid[name] = {str(label): in_full(name, value) for label, value in axis(name, values)}
            if len(grid[name]) < len(values):
                raise BadValue(f"Two of the grid's values for {name} have the same name. Give each its own.")
        else:
            grid[name] = [in_full(name, value) for value in values]
    spread = combinations_of(game, grid, study.bots, study.seed)
    for name, values in grid.items():
        if name in game.settings:
            meant = {cell.labels[name]: cell.setup.game.options[name] for cell in spread}
            grid[name] = meant if isinstance(values, dict) else list(meant)
    return grid


def _range(name: str, ends: Any) -> Any:
    """In YAML every value is text: "0.48", "48%", or "never"."""

    def number(end: Any) -> Any:
        if not isinstance(end, str):
            return end
        value = typed_number(f"the target for {name}", end.strip().rstrip("%"), None, None, whole=False)
        return value / 100 if end.strip().endswith("%") else value

    if isinstance(ends, list | tuple):
        return [number(end) for end in ends]
    return 0 if plain(ends) == "never" else number(ends)


def make_study(values: Mapping[str, Any], folder: AnyPath | None = None) -> Study:
    """A study with everything checked, or a `CardlabError`. `folder` is that of its file, if it has one."""
    home = None if folder is None else as_path(folder)
    values = _by_seat(_filled(values, "A study"), home)
    for key, value in values.items():
        if plain(key) == "variants" and isinstance(value, list):
            values[key] = [
                validate(Variant, _by_seat(_filled(each, "A variant"), home), "variant key") for each in value
            ]
        if plain(key) == "grid":
            for name, each in value.items() if isinstance(value, Mapping) else ():
                axis(str(name), each)
    sheet, columns = (
        next((values.pop(key) for key in list(values) if plain(key) == name), None) for name in ("playtests", "columns")
    )
    study = validate(Study, values, "study key")
    if study.variants and study.grid:
        raise BadValue("A study has variants or a grid, not both. Make two studies of it.")
    printed = load(study.game)
    options = _options(printed, study.options, home)
    game = printed.adjusted(options)
    meant: dict[str, Any] = {"game": game.name, "options": options}
    if sheet not in (None, []):
        played = read_playtests(game, deck_in_document(sheet, home, "playtest sheet"), columns=columns)
        meant["playtests"] = as_rows(played)  # under cardlab's own headings, so the study keeps no `columns`
    elif columns:
        raise BadValue("A study's columns say what the headings of its playtests mean, but it has no playtests.")
    if study.variants:
        meant["variants"] = _variants(study, game, home)
        games = [game.adjusted(variant.options) for variant in meant["variants"]]
    elif study.grid:
        meant["grid"] = _grid(study, game, home)
        games = [cell.setup.game for cell in combinations_of(game, meant["grid"], study.bots, study.seed)]
    else:
        games = [setup_of(game, study.bots, study.seed).game]
    if study.targets:
        by_size = {each.players: each for each in games}
        known = {name: metric for each in by_size.values() for name, metric in metrics_of(each).items()}
        targets = read_targets({name: _range(name, ends) for name, ends in study.targets.items()}, known)
        meant["targets"] = {name: [target.low, target.high] for name, target in targets.items()}
    return study.model_copy(update=meant | {"options": _in_effect(options, games, home is not None)})


def read_study(path: AnyPath) -> Study:
    """A study from its YAML or JSON file. Any fault in it raises `BadFile`, before anything runs."""
    file, document = as_path(path), read_document(path, Study.model_fields)
    with errors_in(file.name, BadFile):
        return make_study(document, file.parent)

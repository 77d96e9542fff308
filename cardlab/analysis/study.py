"""A study file: a question about a game, with all that is needed to answer it again.

A `Study` is plain data and stands alone: its values have their proper types, and its decks and playtests are rows.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cardlab.analysis.grid import axis, cells, option_name
from cardlab.basics.errors import BadFile, BadValue, CardlabError, plain
from cardlab.basics.explaining import shown
from cardlab.basics.models import validate
from cardlab.bots.batches import setup_of
from cardlab.engine.game import Game, ruleset_of
from cardlab.engine.registry import load
from cardlab.files.decks import deck_in_document
from cardlab.files.documents import read_document
from cardlab.files.playtests import as_rows, read_playtests
from cardlab.files.reading import AnyPath, as_path
from cardlab.files.studies import Study, Variant

MAX_VARIANTS = 12


def _filled(values: Any, what: str) -> dict[str, Any]:
    """A key with nothing after it is as good as left out."""
    if not isinstance(values, Mapping):
        raise BadValue(f"{what} is a set of lines such as 'name: value', not {shown(values)}.")
    return {key: value for key, value in values.items() if value is not None}


def _by_seat(values: dict[str, Any]) -> dict[str, Any]:
    """Bots may be written "greedy,random", as on the command line."""
    for key, value in values.items():
        if plain(key) == "bots" and isinstance(value, str) and "," in value:
            values[key] = [name.strip() for name in value.split(",")]
    return values


def _options(game: Game, given: Mapping[str, Any], folder: Path | None) -> dict[str, Any]:
    options = {option_name(game, name): value for name, value in given.items()}
    if "deck" in options:
        options["deck"] = deck_in_document(options["deck"], folder)
    meant = options | game.replace(**options).options
    return {name: meant[name] for name in options}


def _variants(study: Study, game: Game, folder: Path | None) -> list[Variant]:
    if not 2 <= len(study.variants) <= MAX_VARIANTS:
        raise BadValue(
            f"A study compares 2 to {MAX_VARIANTS} variants. The first is the baseline, and needs no options."
        )
    found: dict[str, Variant] = {}
    for variant in study.variants:
        if variant.name in found:
            raise BadValue(f"Two variants are named {variant.name!r}. Give each its own name.")
        try:
            options = _options(game, variant.options, folder)
            setup_of(game.replace(**options), study.bots if variant.bots is None else variant.bots, study.seed)
        except CardlabError as error:
            raise type(error)(f"In the variant {variant.name!r}: {error}") from None
        found[variant.name] = variant.model_copy(update={"options": options})
    return list(found.values())


def _grid(study: Study, game: Game, folder: Path | None) -> dict[str, Any]:
    grid: dict[str, Any] = {}
    for typed, values in study.grid.items():
        if (name := option_name(game, typed, "bots")) in grid:
            raise BadValue(f"The grid names {name} twice. Give all its values in one list.")
        if name == "deck" or isinstance(values, dict):
            named = {str(label): value for label, value in axis(name, values)}
            if len(named) < len(values):
                raise BadValue(f"Two of the grid's values for {name} have the same name. Give each its own.")
            values = {
                label: deck_in_document(each, folder) if name == "deck" else each for label, each in named.items()
            }
        grid[name] = values
    spread = cells(game, grid, study.bots, study.seed)
    for name, values in grid.items():
        if name in ruleset_of(game).settings:
            meant = {cell.labels[name]: cell.setup.game.options[name] for cell in spread}
            grid[name] = meant if isinstance(values, dict) else list(meant)
    return grid


def make_study(values: Mapping[str, Any], folder: AnyPath | None = None) -> Study:
    """A study with everything checked, or a `CardlabError`. `folder` is that of its file, if it has one."""
    values, home = _by_seat(_filled(values, "A study")), None if folder is None else as_path(folder)
    for key, value in values.items():
        if plain(key) == "variants" and isinstance(value, list):
            values[key] = [validate(Variant, _by_seat(_filled(each, "A variant")), "variant key") for each in value]
        if plain(key) == "grid":
            for name, each in value.items() if isinstance(value, Mapping) else ():
                axis(str(name), each)
    sheet = next((values.pop(key) for key in list(values) if plain(key) == "playtests"), None)
    study = validate(Study, values, "study key")
    if study.variants and study.grid:
        raise BadValue("A study has variants or a grid, not both. Make two studies of it.")
    printed = load(study.game)
    options = _options(printed, study.options, home)
    game = printed.replace(**options)
    meant: dict[str, Any] = {"game": game.name, "options": options}
    if sheet not in (None, []):
        meant["playtests"] = as_rows(read_playtests(game, deck_in_document(sheet, home, "playtest sheet")))
    if study.variants:
        meant["variants"] = _variants(study, game, home)
    elif study.grid:
        meant["grid"] = _grid(study, game, home)
    else:
        setup_of(game, study.bots, study.seed)
    return study.model_copy(update=meant)


def read_study(path: AnyPath) -> Study:
    """A study from its YAML or JSON file. Any fault in it raises `BadFile`, before anything runs."""
    file, document = as_path(path), read_document(path, Study.model_fields)
    try:
        return make_study(document, file.parent)
    except CardlabError as error:
        raise BadFile(f"{file.name}: {error}") from None

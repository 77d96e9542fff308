"""The games and house rules that `load` knows. A built-in game is imported only when it is asked for."""

from __future__ import annotations

import os
import re
import sys
import traceback
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import TYPE_CHECKING, Any

from cardlab.basics.errors import BadFile, BadValue, look_up, plain
from cardlab.engine.compiling.marks import is_ours

if TYPE_CHECKING:
    from cardlab.engine.definition import Definition
    from cardlab.engine.game import Game

GAMES: dict[str, str | type[Definition]] = {}


def definition_named(name: str) -> type[Definition]:
    found = look_up("game", name, GAMES)
    return resolve_name(found) if isinstance(found, str) else found


def load(name: str, /, **options: Any) -> Game:
    """A game by name, with any options changed: `load("grimy", players=3)`."""
    definition = definition_named(name)
    from cardlab.engine.game import Game, require_effect  # NumPy and pydantic are slow to import

    return require_effect(Game(definition, options), options, {})


def as_game(game: Game | str) -> Game:
    """A game, or the printed game of that name."""
    from cardlab.engine.game import Game

    if isinstance(game, Game):
        return game
    if not isinstance(game, str):
        advice = " Pass its .game." if isinstance(getattr(game, "game", None), Game) else ""
        raise BadValue(f"Expected a game or its name, not a {type(game).__name__}.{advice}")
    return load(game)


def register(source: type | ModuleType | str | os.PathLike[str]) -> Any:
    """Add a game or a house rule of your own: its class, a module that holds some, or that module's .py file.

    A file is run as Python. The argument is returned, so this also works as a class decorator.
    """
    from cardlab.engine.definition import Definition
    from cardlab.engine.house_rules import HouseRule, register_rule

    module = _run_file(Path(source)) if isinstance(source, str | os.PathLike) else source
    if getattr(module, "REGISTERS_ITSELF", False):  # see `files.plugins`
        return source
    own = isinstance(module, ModuleType)
    things = (
        [each for each in vars(module).values() if getattr(each, "__module__", "") == module.__name__]
        if own
        else [module]
    )
    if not (found := [each for each in things if isinstance(each, type) and issubclass(each, Definition | HouseRule)]):
        raise BadValue(f"{str(source)[:80]} holds no game and no house rule: no subclass of Definition or HouseRule.")
    for each in found:
        if issubclass(each, Definition):
            _add(each)
        else:
            register_rule(each)
    return source


def _run_file(file: Path) -> ModuleType:
    if file.suffix != ".py" or not file.is_file():
        raise BadFile(f"There is no Python file {file}.")
    module = ModuleType(f"cardlab_plugin_{file.stem}")
    module.__file__ = str(file.resolve())
    sys.modules[module.__name__] = module
    if (folder := str(file.resolve().parent)) not in sys.path:
        sys.path.append(folder)  # It may import its neighbours. They come last, so that none hides a library.
    try:
        exec(compile(file.read_bytes(), module.__file__, "exec"), vars(module))
    except Exception as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == module.__file__
        ]
        where = f"{file.name}, line {lines[-1]}" if lines else file.name
        raise BadFile(f"{where}: {type(error).__name__}: {error}") from error
    return module


def _add(definition: type[Definition]) -> None:
    from cardlab.engine.core import GAME_KINDS
    from cardlab.engine.definition import Extension

    for name, value in vars(definition).items():
        if isinstance(value, Extension) and name != (proper := type(value).__name__.lower()):
            raise BadValue(f"{definition.__name__}.{name} would never be used. Name it {proper!r}.")
        if name in ("picture", "teaching", "analysis") and not isinstance(value, Extension | cached_property | None):
            raise BadValue(f"{definition.__name__}.{name} must be a cardlab.authoring.{name.title()}.")
    needed = ("name", "title", "aim", "rules", "Rule", "events")
    if missing := [
        *(name for name in needed if not hasattr(definition, name)),
        *sorted(definition.__abstractmethods__),
    ]:
        raise BadValue(f"{definition.__name__} still needs: {', '.join(missing)}.")
    if max(definition.events, default=0) >= GAME_KINDS:
        raise BadValue(f"{definition.__name__}'s kinds of event must be numbered below {GAME_KINDS}.")
    if not re.fullmatch(r"[a-z][a-z0-9-]{0,39}", definition.name):
        raise BadValue(f"A game's name is lower-case letters, digits and hyphens, not {definition.name!r}.")
    if any(plain(name) == plain(definition.name) and isinstance(home, str) for name, home in GAMES.items()):
        raise BadValue(f"{definition.name!r} is the name of a built-in game. Choose another.")
    GAMES[definition.name] = definition


def by_value(classes: Sequence[type]) -> bytes:
    """A user's classes as a pickled list, with all their code, for a process that may have no way to import them."""
    import cloudpickle

    homes = {each.__module__ for each in classes if not is_ours(each)}
    with ExitStack() as stack:
        for home in (homes & sys.modules.keys()) - cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(sys.modules[home])
            stack.callback(cloudpickle.unregister_pickle_by_value, sys.modules[home])
        return bytes(cloudpickle.dumps(list(classes)))

"""Join a game's rules to the shared loops, compile them on first use, and cache the result."""

import hashlib
import importlib.util
import os
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields
from enum import EnumType
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
import platformdirs

from cardlab.engine import compiler
from cardlab.engine.chance import below
from cardlab.engine.compiled import State, rule
from cardlab.engine.compiler import Loop, Rule
from cardlab.engine.core import CORE, KINDS

RANDOM, GREEDY, SCRIPT = range(3)  # who moves a seat in the compiled loop
STANDING = KINDS  # a kind of log row that is no event: each side's standing after a step

_loading = threading.Lock()


@rule
def _nothing(state: State) -> None:
    pass


@rule
def _any_move(state: State) -> int:
    return state.core.legal[below(state.core.dice, state.core.n_legal)]  # type: ignore[no-any-return]


@rule
def _no_slip(state: State, seat: int) -> int:
    return 0


@rule
def _score(state: State, seat: int) -> int:
    return state.core.scores[seat]  # type: ignore[no-any-return]


@rule
def _even_chance(state: State, seat: int) -> float:
    return 1 / state.core.sides  # type: ignore[no-any-return]


@dataclass(frozen=True, kw_only=True, eq=False)
class Rules:
    """A game's compiled half: its state's layout, and functions marked `@rule`."""

    state: np.dtype[Any]
    deal: Callable[[State], None]
    """Start a game in a state whose changing part is all zeros."""
    forbids: Callable[[State, int], int]
    """The number of the rule that forbids a move to the seat to move, or 0."""
    apply: Callable[[State, int], None]
    """Make a legal move, emit what happens, and stop at the next decision or the end."""
    redeal: Callable[[State, int], None]
    """Deal again, from `core.deck`, all that a seat cannot see. Where it lay before must not matter."""
    legal: Callable[[State], None] | None = None
    """`offer` each legal move: a quicker way than asking `forbids` about every one."""
    prepare: Callable[[State], None] = _nothing
    """Work out whatever follows from the options alone."""
    greedy: Callable[[State], int] = _any_move
    """Choose from `core.legal`, by `core.dice` and what the seat to move can see."""
    playout: Callable[[State], int] | None = None
    """How the search bot imagines that everyone plays, if not like `greedy`."""
    slip: Callable[[State, int], int] = _no_slip
    """The mistake that a bot makes after its move, or 0."""
    standing: Callable[[State, int], int] = _score
    """How well a seat is doing: the highest leads."""
    horizon: int = 5_000
    """A playout stops after this many moves."""
    round_is_horizon: bool = False
    """Whether a playout also stops at the end of the round."""
    value: Callable[[State, int], float] = _even_chance
    """A seat's chance of winning, judged where a playout stops."""


def _ingredients(thing: Any, seen: set[Any]) -> Iterator[str]:
    """Everything that compiled code is made from: bytecode, constants and what they call."""
    thing = thing.py_func if isinstance(thing, Rule) else thing
    if isinstance(thing, FunctionType):
        if thing not in seen:
            seen.add(thing)
            yield thing.__qualname__ + repr(thing.__defaults__)
            yield from _code_ingredients(thing.__code__, thing.__globals__, seen)
            for cell in thing.__closure__ or ():
                yield from _ingredients(cell.cell_contents, seen)
    elif isinstance(thing, EnumType):
        yield repr(thing.__members__)
    elif isinstance(thing, np.ndarray):
        yield repr((thing.dtype, thing.tolist()))
    elif isinstance(thing, int | float | tuple | np.generic | np.dtype):
        yield repr(thing)


def _code_ingredients(code: CodeType, names: dict[str, Any], seen: set[Any]) -> Iterator[str]:
    yield code.co_code.hex() + repr(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _code_ingredients(constant, names, seen)
        else:
            yield repr(constant)
    for used in (names.get(name) for name in code.co_names):
        attributes = vars(used) if isinstance(used, ModuleType) and used is not np else {}
        for each in (used, *(attributes.get(name) for name in code.co_names)):
            yield from _ingredients(each, seen)


def _digest(parts: Iterable[Any]) -> str:
    seen: set[Any] = set()
    recipe = [text for part in parts for text in _ingredients(part, seen)]
    recipe += [numba.__version__, np.__version__, sys.version, Path(compiler.__file__).read_text(encoding="utf-8")]
    return hashlib.sha256("\n".join(recipe).encode()).hexdigest()[:16]


def _cache_folder(name: str, digest: str) -> Path | None:
    """Numba's own cache overlooks edits in other files, and bounds checks; so they name the folder."""
    root = Path(os.environ.get("CARDLAB_CACHE") or platformdirs.user_cache_dir("cardlab"))
    folder = root / f"{name}-{digest}{'-checked' if numba.config.BOUNDSCHECK else ''}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


@cache
def _load(name: str, title: str, rules: Rules) -> Any:
    given = {field.name: getattr(rules, field.name) for field in fields(rules)}
    given |= {"has_legal": bool(rules.legal), "legal": rules.legal or _nothing}
    given["playout"] = rules.playout or rules.greedy
    bound = ModuleType("rules")  # Numba looks up a module's attributes while it compiles
    vars(bound).update(given)

    entries: list[Loop] = []
    notice = f"Compiling the rules of {title}. This takes some seconds, and is kept for next time."
    told: set[Any] = set()

    def entry(function: Any) -> Any:
        entries.append(Loop(function, notice, told))
        return entries[-1]

    offset = {field: place[1] for field, place in (*CORE.fields.items(), *rules.state.fields.items())}  # type: ignore[union-attr]
    changing = (offset["changes_start"] // 8, (offset["core"] + CORE.fields["n_events"][1]) // 8)  # type: ignore[index]
    source = Path(__file__).with_name("loops.py")
    spec = importlib.util.spec_from_file_location(f"cardlab.engine.loops_{_digest(given.values())}", source)
    assert spec is not None and spec.loader is not None
    loops = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    vars(loops).update(rules=bound, entry=entry, CHANGING=changing)
    spec.loader.exec_module(loops)

    folder = _cache_folder(name, _digest([*given.values(), *(each.py_func for each in entries)]))
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        for each in entries if folder else ():
            each.enable_caching()
    finally:
        numba.config.CACHE_DIR = usual
    return loops


def load_kernel(name: str, title: str, rules: Rules) -> Any:
    """The module `loops`, made for one game."""
    with _loading:
        return _load(name, title, rules)

"""cardlab: play, teach and balance card games.

The names in `__all__` are the public ones. Each is imported when first used, so this import is quick.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING
from typing import Any as _Any

from cardlab import games as _games  # noqa: F401 (registers the games)
from cardlab.engine.errors import BadFile, BadValue, CardlabError, IllegalMove
from cardlab.engine.registry import load

if _TYPE_CHECKING:
    from cardlab.analysis.answer import Answer
    from cardlab.analysis.conformance import check
    from cardlab.analysis.simulation import Run, simulate
    from cardlab.engine.game import Game
    from cardlab.engine.saves import restore
    from cardlab.engine.table import Table
    from cardlab.ui.play import play
    from cardlab.ui.replay import step_through
    from cardlab.ui.sandbox import sandbox

__version__ = "0.1.0"

_HOMES = {
    "Game": "engine.game",
    "Table": "engine.table",
    "restore": "engine.saves",
    "Run": "analysis.simulation",
    "simulate": "analysis.simulation",
    "Answer": "analysis.answer",
    "check": "analysis.conformance",
    "sandbox": "ui.sandbox",
    "play": "ui.play",
    "step_through": "ui.replay",
}

__all__ = [
    "Answer",
    "BadFile",
    "BadValue",
    "CardlabError",
    "Game",
    "IllegalMove",
    "Run",
    "Table",
    "check",
    "load",
    "play",
    "restore",
    "sandbox",
    "simulate",
    "step_through",
]


def __getattr__(name: str) -> _Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'cardlab' has no attribute {name!r}")
    return getattr(_import_module(f"cardlab.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__

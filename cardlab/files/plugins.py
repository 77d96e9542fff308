"""A user's own games and house rules, as another process needs them."""

import sys
import traceback
from collections.abc import Iterable, Sequence
from pathlib import Path

from cardlab.engine.compiling.marks import is_ours
from cardlab.engine.game import Game
from cardlab.engine.registry import by_value
from cardlab.files.writing import write_text

_PLUGIN = """
import pickle, sys
import cardlab

REGISTERS_ITSELF = True
sys.path += {folders!r}
for each in pickle.loads({classes!r}):
    cardlab.register(each)
"""


def own_classes(games: Iterable[Game]) -> list[type]:
    """The games and house rules among these that are not cardlab's."""
    classes = [each for game in games for each in (game.base, *game.house_rules)]
    return [each for each in dict.fromkeys(classes) if not is_ours(each)]


def plugin_files(games: Iterable[Game]) -> list[str | None]:
    """The files that hold them, for `--plugin`. None stands for any that were written in a notebook."""
    homes = (sys.modules.get(each.__module__) for each in own_classes(games))
    return list(dict.fromkeys(getattr(home, "__file__", None) for home in homes))


def _is_running(module: str) -> bool:
    """Whether its top level is what has called cardlab."""
    frames = (frame for frame, _ in traceback.walk_stack(None) if frame.f_code.co_name == "<module>")
    return module == "__main__" or any(frame.f_globals.get("__name__") == module for frame in frames)


def plugin_for(games: Sequence[Game], scratch: Path) -> str | None:
    """One .py file that registers them all, if there are any: their own, or else one that is written in `scratch`."""
    classes, files = own_classes(games), plugin_files(games)
    if not classes:
        return None
    # To run a running file again would make its report again, without end.
    if len(files) == 1 and files[0] and not any(_is_running(each.__module__) for each in classes):
        return files[0]
    folders = [str(Path(file).resolve().parent) for file in files if file]  # they may import their neighbours
    write_text(plugin := scratch / "plugin.py", _PLUGIN.format(folders=folders, classes=by_value(classes)))
    return str(plugin)

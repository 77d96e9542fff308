"""A user's own games and house rules, as another process needs them."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from cardlab.engine.game import Game
from cardlab.engine.registry import by_value
from cardlab.files.writing import write_text


def own_classes(games: Iterable[Game]) -> list[type]:
    """The games and house rules among these that are not cardlab's."""
    classes = [each for game in games for each in (game.base, *game.house_rules)]
    return [each for each in dict.fromkeys(classes) if not each.__module__.startswith("cardlab.")]


def plugin_files(games: Iterable[Game]) -> list[str | None]:
    """The files that hold them, for `--plugin`. None stands for any that were written in a notebook."""
    homes = (sys.modules.get(each.__module__) for each in own_classes(games))
    return list(dict.fromkeys(getattr(home, "__file__", None) for home in homes))


def plugin_for(games: Sequence[Game], scratch: Path) -> str | None:
    """One .py file that registers them all, if there are any: their own, or else one that is written in `scratch`."""
    # To run the running script again would make its report again, without end.
    is_script = any(each.__module__ == "__main__" for each in own_classes(games))
    if len(files := plugin_files(games)) <= 1 and None not in files and not is_script:
        return files[0] if files else None
    file, packed = scratch / "plugin.py", by_value(own_classes(games))
    loading = f"for each in pickle.loads({packed!r}):\n    cardlab.register(each)\n"
    write_text(file, f"import pickle\n\nimport cardlab\n\nREGISTERS_ITSELF = True\n{loading}")
    return str(file)

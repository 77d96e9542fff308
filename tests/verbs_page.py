"""docs/verbs.md is made from the verbs' docstrings. Write it again with `python -m tests.verbs_page`."""

import inspect
from pathlib import Path

import cardlab
from cardlab import authoring
from tests.support import GAMES

PAGE = Path(__file__).parents[1] / "docs/verbs.md"
ORDER = {"move": 0, "event": 1}


def table(module, left_out=()):
    """Those about a move first, then an event, then the table; and the actions last."""

    def place(verb):
        signature = inspect.signature(verb)
        return signature.return_annotation in (None, "None"), ORDER.get(next(iter(signature.parameters)), 2)

    verbs = [getattr(module, name) for name in module.__all__ if name not in left_out]
    yield "\n| Verb | Meaning |\n|---|---|"
    for verb in sorted(filter(callable, verbs), key=place):
        yield f"| `{verb.__name__}({', '.join(inspect.signature(verb).parameters)})` | {verb.__doc__} |"


def text():
    lines = [
        f"<!-- {__doc__} -->\n# Verbs\n",
        "With these a [house rule](house-rules.md) reads and changes its game. Seats count from 0.\n",
        "## Every game\n\nEach game's verbs include these. For a game of your own, they are in `authoring.verbs`.",
        *table(authoring.verbs),
    ]
    for name in GAMES:
        module = getattr(authoring, short := name.replace("-", "_"))
        about = module.__doc__.partition("\n\n")[2].strip()
        lines += [f"\n## {cardlab.load(name).title}\n\n`from cardlab.authoring import {short}`\n\n{about}"]
        lines += table(module, authoring.verbs.__all__)
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(text(), encoding="utf-8")

import subprocess
import sys

import pytest

from cardlab.engine.compiling.fingerprint import fingerprint

SOURCE = """
import math
from enum import IntEnum
from functools import partial
from types import ModuleType

import numba
import numpy as np

Kind = IntEnum("Kind", "LOW HIGH")
TABLE, NAME, WEIGHTS = np.arange(5000), "red", {"skip": [1, 2]}
helpers = ModuleType("helpers")
helpers.bonus = 3

@numba.njit
def doubled(x):
    return 2 * x

def scaled(x, by=1, *, plus=0):
    return x * by + plus

def recursive(x):
    return x and recursive(x - 1) + NAME[:2]  # from Python 3.14, that slice is a constant

def made(offset):
    def f(x):
        inner = [each + 10 for each in WEIGHTS["skip"]]
        return TABLE[x] + Kind.HIGH + doubled(x) + helpers.bonus + math.floor(x) + offset, NAME, inner, part, recursive
    return f

part = partial(scaled, slice(4), by=4)
f = made(7)
"""


def of(source):
    names = {"__name__": "__main__"}
    exec(source, names)
    return fingerprint(names["f"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("LOW HIGH", "HIGH LOW"),
        ("np.arange(5000)", "np.where(np.arange(5000) == 2500, 0, np.arange(5000))"),
        ('"red"', '"blue"'),
        ("[1, 2]", "[1, 3]"),
        ("bonus = 3", "bonus = 4"),
        ("2 * x", "3 * x"),
        ("plus=0", "plus=1"),
        ("by=4", "by=5"),
        ("made(7)", "made(8)"),
        ("each + 10", "each + 11"),
        ("math.floor", "math.ceil"),
        ("x - 1", "x - 2"),
        ("[:2]", "[:3]"),
        ("slice(4)", "slice(1, 4)"),
    ],
)
def test_an_edit_to_anything_that_code_uses_changes_it(old, new):
    assert old in SOURCE and len({of(SOURCE), of(SOURCE.replace(old, new)), None}) == 3


def test_comments_and_blank_lines_do_not():
    assert of(SOURCE) == of("# A note.\n\n" + SOURCE)


@pytest.mark.parametrize(
    "source",
    [
        "def f(): return open('weights').read()",
        "import time\ndef f(): return time.time()",
        "import numpy as np\ndef f(): return np.random.random()",
        "import numpy as np\ndef f(): return np.load('weights')",
        "def f():\n    import weights",
        "class Bot:\n    def __call__(self): pass\nf = Bot()",
    ],
)
def test_what_cannot_be_looked_into_has_none(source):
    assert of(source) is None


def test_the_built_in_games_have_the_same_one_in_every_process():
    code = """
import cardlab
from cardlab.bots.search import try_moves
from cardlab.engine.compiling.fingerprint import fingerprint
from cardlab.engine.compiling.loops import play_games
from cardlab.engine.registry import GAMES
print(*(fingerprint(cardlab.load(name).definition.rules, play_games, try_moves) for name in GAMES))"""
    first, second = (subprocess.check_output([sys.executable, "-c", code], text=True) for _ in range(2))
    assert first == second and len(set(first.split()) - {"None"}) == 4

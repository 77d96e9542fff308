"""How long a person waits. A click is timed in Python, from its message to the new picture's HTML."""

import os
import random
import subprocess
import sys
import tempfile

import cardlab
from cardlab.engine.registry import GAMES
from tests.benchmarks.timing import in_turn, python, ratio, spread, timed
from tests.clicking import controls, send

FIRST_TABLE = "import cardlab; cardlab.play({name!r}, seed=1)"
COMPILED = [
    "import cardlab; cardlab.simulate({name!r}, 1)",
    "import cardlab; cardlab.coach(cardlab.load({name!r}).deal(1), worlds=2)",
]


def seconds(code, **how):
    return timed(lambda: python(code, **how))[0]


def clicks(name, count=300):
    """Moves of a person and the bots' answers, and the coach at ten of the person's decisions."""
    widget, chance, took, coached = cardlab.play(name, seed=1), random.Random(1), [], []
    cardlab.coach(widget.table)
    while len(took) < count:
        if timers := [each for each in controls(widget) if "data-after" in each]:
            took.append(timed(send, widget, timers[0])[0])
        elif widget.table.is_over:
            widget = cardlab.play(name, seed=len(took))
        else:
            if len(coached) < 10 and len(widget.table.legal_moves) > 1:
                coached.append(timed(cardlab.coach, widget.table)[0])
            took.append(timed(widget._act, {"act": "move", "moves": [chance.choice(widget.table.legal_moves)]})[0])
    return [1000 * each for each in took], coached


def late_undos(name, count=10):
    """Undo, at the end of the longest of 200 games: the number of its steps, and each click's milliseconds."""
    run = cardlab.simulate(name, 200)
    table = run.replay(run.games["moves"].arg_max())
    steps, widget = len(table.history), cardlab.play(table)
    return steps, [1000 * timed(widget._act, {"act": "undo"})[0] for _ in range(count)]


def with_empty_cache(*codes):
    with tempfile.TemporaryDirectory() as cache:
        return [seconds(code, env=os.environ | {"CARDLAB_CACHE": cache}) for code in codes]


def waits(rounds):
    starts = {
        "python alone": lambda: seconds("pass"),
        "import cardlab": lambda: seconds("import cardlab"),
        "cardlab --help": lambda: timed(subprocess.check_output, [sys.executable, "-m", "cardlab", "--help"])[0],
    }
    for what, took in in_turn(rounds, starts).items():
        yield f"{what}: {spread(took, ' s')}"
    for name in GAMES:
        table = FIRST_TABLE.format(name=name)
        tables = {"empty": lambda code=table: with_empty_cache(code)[0], "warm": lambda code=table: seconds(code)}
        empty, warm = in_turn(rounds, tables).values()
        yield f"{name}: a first table {spread(warm, ' s')}; with an empty cache {ratio(empty, warm)} that; target 1.5x"
        run, search = with_empty_cache(*(code.format(name=name) for code in COMPILED))
        yield f"{name}: with an empty cache, once: first run {run:.1f} s, first search {search:.1f} s"
        took, coached = clicks(name)
        yield f"{name}: a click {spread(took, ' ms')}; the coach {spread(coached, ' s')}"
        steps, undone = late_undos(name)
        yield f"{name}: Undo after {steps:,} steps {spread(undone, ' ms')}; target for any click 100 ms"

"""The promises of docs/architecture.md."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import cardlab
from cardlab.engine.registry import GAMES

PACKAGE = Path(cardlab.__file__).parent
LAYERS = ["engine", "analysis", "ui", "reporting"]


def imports(file):
    """The parts of cardlab that a file imports as it loads."""
    names = [node.module for node in ast.parse(file.read_bytes()).body if isinstance(node, ast.ImportFrom)]
    return {name.split(".")[1] for name in names if name.startswith("cardlab.")}


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way_and_shared_code_imports_no_game(layer):
    for file in (PACKAGE / layer).rglob("*.py"):
        assert imports(file) <= set(LAYERS[: LAYERS.index(layer) + 1]), file


def loaded_by(code):
    code += "; import sys; print(*sys.modules)"
    return set(subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split())


def test_the_command_line_starts_without_the_heavy_packages():
    assert not loaded_by("import cardlab.cli") & {"numpy", "numba", "polars", "pydantic", "plotly", "scipy"}


@pytest.mark.parametrize("name", list(GAMES))
def test_a_table_needs_no_other_game_and_no_analysis(name):
    loaded = loaded_by(f"import cardlab; cardlab.play({name!r})")
    assert len({each.split(".")[2] for each in loaded if each.startswith("cardlab.games.")}) == 1
    assert not loaded & {"polars", "plotly", "scipy.stats", "cardlab.analysis"}


def test_every_public_name_exists_and_says_what_it_is():
    assert all(getattr(cardlab, name).__doc__ for name in cardlab.__all__)

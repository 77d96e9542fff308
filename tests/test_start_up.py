"""What is loaded, and when. import-linter holds the layers: see pyproject.toml."""

import subprocess
import sys

import pytest

import cardlab
from tests.support import GAMES


def loaded_by(code):
    code += "; import sys; print(*sys.modules)"
    return set(subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split())


def test_the_command_line_starts_without_the_heavy_packages():
    assert not loaded_by("import cardlab.cli") & {"numpy", "numba", "polars", "pydantic", "plotly", "scipy"}


@pytest.mark.parametrize("name", GAMES)
def test_a_table_needs_no_other_game_no_compiler_and_no_analysis(name):
    loaded = loaded_by(f"import cardlab; cardlab.play({name!r})")
    assert len({each.split(".")[2] for each in loaded if each.startswith("cardlab.games.")}) == 1
    assert not loaded & {"numba", "polars", "plotly", "scipy", "cardlab.lab"}


def test_every_public_name_exists_and_says_what_it_is():
    assert all(getattr(cardlab, name).__doc__ for name in cardlab.__all__)

import re
import subprocess
import sys

import nbformat
import pytest

from cardlab.reporting.execute import execute
from cardlab.reporting.notebooks import shipped

NOTEBOOKS = sorted(path for path in shipped().rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts)


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.relative_to(shipped()).as_posix())


@each(NOTEBOOKS)
def test_it_has_no_outputs_and_its_links_lead_somewhere(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    prose = " ".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    for link in re.findall(r"\]\(([^)#:]+)\)", prose):
        assert (path.parent / link).resolve() in NOTEBOOKS  # the docs are not copied with the notebooks


@each([path for path in NOTEBOOKS if path.parent.name != "templates"])
def test_it_runs(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = execute(path, {}, progress=False).cells
    assert any(cell.get("outputs") for cell in cells)


def test_a_template_runs_with_plain_papermill(tmp_path):
    """The browser tests run all three through `cardlab.report`."""
    template = shipped() / "templates/sweep.ipynb"
    flags = ["-p", "games", "50", "-p", "title", "Plain", "-p", "data", "data.parquet"]
    subprocess.run([sys.executable, "-m", "papermill", template, "out.ipynb", *flags], cwd=tmp_path, check=True)
    assert "<h1>Plain</h1>" in (tmp_path / "out.ipynb").read_text(encoding="utf-8")
    assert (tmp_path / "data.parquet").exists()

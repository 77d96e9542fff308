import re
import subprocess
import sys

import nbformat
import pytest

import cardlab
from tests.support import SHIPPED

NOTEBOOKS = sorted(path for path in SHIPPED.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts)
PLOTLY = "application/vnd.plotly.v1+json"
LIVE = """import plotly.graph_objects as go
cardlab.live(lambda height: go.Figure(go.Bar(y=[height, 2 * height])), height=[4, 5])"""


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.relative_to(SHIPPED).as_posix())


@each(NOTEBOOKS)
def test_it_has_no_outputs_and_its_links_lead_somewhere(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    prose = " ".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    for link in re.findall(r"\]\(([^)#:]+)\)", prose):
        assert (path.parent / link).resolve() in NOTEBOOKS  # the docs are not copied with the notebooks


def test_a_template_and_a_live_drawing_run_with_plain_papermill(tmp_path):
    """The browser tests run every notebook in JupyterLab, and the templates through `cardlab.report` too."""
    notebook = nbformat.read(SHIPPED / "templates/balance.ipynb", 4)
    notebook.cells.append(nbformat.v4.new_code_cell(LIVE))
    nbformat.write(notebook, template := tmp_path / "in.ipynb")
    flags = ["-p", "games", "50", "-p", "title", "Plain", "-p", "data", "data.parquet"]
    flags += ["-p", "options", '{"players": 3}', "-p", "bots", "greedy,random,random"]
    subprocess.run([sys.executable, "-m", "papermill", template, "out.ipynb", *flags], cwd=tmp_path, check=True)
    assert "<h1>Plain</h1>" in (tmp_path / "out.ipynb").read_text(encoding="utf-8")
    drawn = [output.data for output in nbformat.read(tmp_path / "out.ipynb", 4).cells[-1].outputs]
    assert [forms[PLOTLY]["data"][0]["y"] for forms in drawn if PLOTLY in forms] == [[4, 8]]
    run = cardlab.simulate(cardlab.load("grimy", players=3), 50, ["greedy", "random", "random"])
    assert cardlab.restore(tmp_path / "data.parquet").games.equals(run.games)

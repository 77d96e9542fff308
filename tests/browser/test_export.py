import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from cardlab.reporting.execute import execute
from cardlab.reporting.export import export

MARKUP = "</script><!--<script>window.ran = true</script>"
CHART = """
import plotly.graph_objects as go
go.Figure(go.Bar(x=[name, "b"], y=[1, 2]), layout={"title": name, "width": 900})"""
MODULE = """
from IPython.display import HTML
HTML('''<output></output><script type="module">
const { text } = await import("data:text/javascript,export const text = 'loaded'");
document.querySelector("output").textContent = text</script>''')"""


def test_a_report_draws_offline_and_markup_stays_text(page, tmp_path):
    cells = [new_code_cell("name = ''", metadata={"tags": ["parameters"]}), new_markdown_cell(f"## {MARKUP}")]
    nbformat.write(new_notebook(cells=[*cells, *map(new_code_cell, [CHART, MODULE])]), tmp_path / "a.ipynb")
    html = export(execute(tmp_path / "a.ipynb", {"name": MARKUP}), title=MARKUP)
    (tmp_path / "a.html").write_text(html, encoding="utf-8")
    page.goto((tmp_path / "a.html").as_uri())

    expect(page.locator(".chart .bars .point")).to_have_count(2)
    expect(page.locator("output")).to_have_text("loaded")
    for selector in "h1", "h2", "nav a", "figcaption", ".xtick":
        expect(page.locator(selector).first).to_have_text(MARKUP)
    assert page.title() == MARKUP
    assert page.evaluate("window.ran") is None
    expect(page.locator(".modebar-btn")).to_have_count(1)  # Save as a picture; nothing that uploads.

    page.set_viewport_size({"width": 375, "height": 700})
    page.wait_for_function("document.querySelector('.main-svg').clientWidth < 375")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert (page.requests_blocked, page.errors) == ([], [])
    assert len(html) < 6_000_000

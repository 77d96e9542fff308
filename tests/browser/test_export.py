import os
import subprocess

import nbformat
import polars as pl
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

import cardlab
from cardlab.reports.execute import execute
from cardlab.reports.export import export
from tests.browser.charted import REPLAY, assert_tied
from tests.browser.fitting import show
from tests.support import main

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
    cells = [
        new_code_cell("name = ''", metadata={"tags": ["parameters"]}),
        new_markdown_cell(f"## `{MARKUP}`\n## Another <script>window.ran = true</script><b onclick='ran=1'>one</b>"),
    ]
    nbformat.write(new_notebook(cells=[*cells, *map(new_code_cell, [CHART, MODULE])]), tmp_path / "a.ipynb")
    html = export(execute(tmp_path / "a.ipynb", {"name": MARKUP}), title=MARKUP)
    (tmp_path / "a.html").write_text(html, encoding="utf-8")
    page.goto((tmp_path / "a.html").as_uri())

    expect(page.locator(".chart .bars .point")).to_have_count(2)
    expect(page.locator("output")).to_have_text("loaded")
    for selector in "h1", "h2", "nav a", "figcaption", ".xtick":
        expect(page.locator(selector).first).to_have_text(MARKUP)
    assert page.title() == MARKUP
    page.locator("h2 b").click()
    assert page.evaluate("window.ran") is None
    expect(page.locator(".modebar-btn")).to_have_count(1)  # Save as a picture; nothing that uploads.

    page.set_viewport_size({"width": 375, "height": 700})
    page.wait_for_function("document.querySelector('.main-svg').clientWidth < 375")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert (page.requests_blocked, page.errors) == ([], [])
    assert len(html) < 6_000_000


OWN = [
    "import cardlab, polars as pl, numpy as np, plotly.graph_objects as go",
    "from helper import NAME\nrun = cardlab.simulate(NAME, games)",
    "pl.DataFrame({'word': ['<i>one'] * 30, 'games': run.games.height})",
    "go.Figure(go.Scatter(x=np.arange(3), y=np.array([0.5, 1.5, 4.0]), name='mine'))",
    "cardlab.length(run)",
    "import ipywidgets\nchart = go.Figure(go.Scatter(x=[1, 2], y=[1, 2]))",
    "ipywidgets.VBox([cardlab.step_through(run.replay(0), step=3, chart=chart)])",
    "live = go.FigureWidget(go.Bar(y=[3]))\nipywidgets.VBox([ipywidgets.IntSlider(), live])",
    "live.data[0].y = [3, 5, 8]",
    "rows = pl.DataFrame({'x': ['a', 'a', 'b'], 'y': [1, 2, 3], 'month': ['May', 'June', 'June']})",
    "import plotly.express as px\npx.bar(rows, x='x', y='y', animation_frame='month')",
]


def test_anyones_notebook_becomes_a_page(page, tmp_path):
    cells = [
        new_markdown_cell("# My study\nSome *prose*, $\\frac{4}{110}$ and ![a table](table.svg)"),
        new_code_cell("games = 9", metadata={"tags": ["parameters"]}),
    ]
    nbformat.write(new_notebook(cells=[*cells, *map(new_code_cell, OWN)]), mine := tmp_path / "mine.ipynb")
    (tmp_path / "helper.py").write_text("NAME = 'grimy'")
    (tmp_path / "tqdm.py").write_text("raise SystemExit")
    (tmp_path / "table.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>')
    before = mine.read_bytes()
    done = CliRunner().invoke(
        main, ["report", str(mine), "-p", "games", "50", "--code", "--out", str(tmp_path / "mine.html")]
    )
    assert done.exit_code == 0 and mine.read_bytes() == before, done.output
    page.goto((tmp_path / "mine.html").as_uri())

    expect(page.locator("h1")).to_have_text("My study")
    expect(page.locator(".dataframe tr")).to_have_count(31)
    expect(page.locator(".dataframe tr").last.locator("td")).to_have_text(["<i>one", "50"])
    expect(page.locator(".cl-answer")).to_contain_text("In 50 simulated games")
    with page.expect_download() as download:
        page.locator("a.data").first.click()
    assert pl.read_csv(download.value.path()).rows() == [("mine", 0, 0.5), ("mine", 1, 1.5), ("mine", 2, 4.0)]
    expect(page.locator("[data-ready] .cl-where")).to_contain_text("Step 3 of")
    page.get_by_role("button", name="Rewind to the start").click()
    expect(page.locator("[data-ready] .cl-where")).to_contain_text("Step 0 of")
    expect(page.locator(".code").first).to_have_text("games = 9")
    expect(page.locator(".chart .cl-step-line")).to_be_visible()
    expect(page.locator("math mfrac")).to_be_visible()
    assert page.locator(".prose img").evaluate("picture => picture.naturalWidth") == 40
    expect(page.locator(".left-out:visible")).to_have_text(["A widget was left out: it needs a running notebook."])
    widget, animation = page.locator(".chart").all()[-2:]
    expect(widget.locator(".bars .point")).to_have_count(3)
    expect(animation.locator(".bars .point")).to_have_count(1)
    animation.locator(".updatemenu-button").first.click()
    expect(animation.locator(".bars .point")).to_have_count(2)
    assert (page.requests_blocked, page.errors) == ([], [])


PANELS = [f"cardlab.sandbox({name!r})" for name in ("grimy", "gridgrind", "hand-and-foot")]
PANELS.append("cardlab.play('grimy', seed=1)")
LIVE = "cardlab.live(lambda hand_size: print(hand_size * 4, 'cards'), hand_size=[7, 5])"


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    """A gallery of two notebooks, which have the same code."""
    folder = tmp_path_factory.mktemp("gallery")
    for name, prose in {"one": "# First\nSee [the other](two.ipynb#Second).\n\nMore.", "two": "# Second"}.items():
        cells = list(map(new_code_cell, [REPLAY, *PANELS, "cardlab.workbench('grimy', games=6_000)", LIVE]))
        cells[-1].metadata.tags = ["findings"] * (name == "two")
        nbformat.write(new_notebook(cells=[new_markdown_cell(prose), *cells]), folder / f"{name}.ipynb")
    (folder / "out").mkdir()
    return cardlab.report(sorted(folder.glob("*.ipynb")), out=folder / "out/index.html", code=True)


def test_a_gallery_has_an_index_and_keeps_a_live_drawing_and_a_replay_with_its_chart(page, index):
    page.goto(index.as_uri())
    expect(page.locator("main > .prose")).to_have_text(["See the other."])
    expect(page.locator("main")).to_contain_text("28 cards")
    page.locator("h2").get_by_role("link", name="First").click()
    page.get_by_role("link", name="the other").click()
    expect(page.locator("h1")).to_have_text("Second")
    expect(page.get_by_text("Hand size: 7.")).to_be_visible()
    expect(page.locator("[data-ready]")).to_be_visible()
    assert_tied(page, page.locator(".chart").first)
    assert (page.locator(".left-out:visible").count(), page.requests_blocked, page.errors) == (0, [], [])


def test_a_still_shows_what_its_widget_does_and_is_the_same_each_time(page, index):
    one, two = (
        index.with_name(name).read_bytes().partition(b'<div class="code">') for name in ("one.html", "two.html")
    )
    assert one[2] and hash(one[2]) == hash(two[2])  # pytest would take minutes to show how they differ
    page.goto(index.with_name("two.html").as_uri())
    expect(page.locator(".cl-scorecard")).to_contain_text("6,000")
    width = page.locator("main").bounding_box()["width"]
    for still, code in zip(page.locator("[inert]").all_inner_texts(), PANELS, strict=True):
        show(page, eval(code), round(width) + 16)  # with the body's margins
        assert still == page.locator(".cl").inner_text()


def test_a_formulas_brackets_stretch(page):
    if not os.environ.get("CI") and "Math" not in subprocess.getoutput("fc-list"):
        pytest.skip("There is no font for formulas, such as that of Debian's fonts-dejavu-extra.")
    page.set_content(export(new_notebook(cells=[new_markdown_cell(r"$$\binom{9}{7}$$")]), title="A"))
    bracket, numbers = (page.locator(f"math {part}").last.bounding_box() for part in ("mo", "mfrac"))
    assert bracket["height"] > 0.9 * numbers["height"]


def test_whatever_would_call_out_is_stopped_and_noted(page, tmp_path):
    cell = new_markdown_cell('<p style="background: url(a.png)">Text</p>')
    (tmp_path / "a.html").write_text(export(new_notebook(cells=[cell]), title="A"), encoding="utf-8")
    page.goto((tmp_path / "a.html").as_uri())
    expect(page.get_by_text("Part of this page was left out")).to_be_visible()

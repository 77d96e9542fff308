"""Controls, charts and replays, driving one another in JupyterLab."""

import shutil

from playwright.sync_api import expect

import cardlab
from tests.browser.charted import REPLAY, assert_tied
from tests.browser.fitting import cut_off
from tests.browser.harness import command, dark_theme, wait_until_idle
from tests.support import read_study

LINKED = """
import cardlab, plotly.graph_objects as go
def ask(game): return cardlab.fairness(game, games=200).chart
rules = cardlab.controls("grimy")
cardlab.live(ask, game=rules)"""
BOXED = 'import ipywidgets\nipywidgets.VBox([ipywidgets.Label("Mine"), cardlab.play("grimy", seed=1)])'
LEVELS = 'cardlab.by_level(cardlab.compare, "grimy", cardlab.load("grimy", hand_size=3), games=20)'


def without_its_kernel(page):
    """Open a saved copy of the notebook, whose widgets are dead. No error shows in it."""
    command(page, "docmanager:save")
    shutil.copy(page.folder / "notebook.ipynb", page.folder / "later.ipynb")
    page.evaluate("jupyterapp.shell.currentWidget.dispose()")
    command(page, "docmanager:open", path=f"{page.folder.name}/later.ipynb")
    wait_until_idle(page)
    later = page.locator(".jp-NotebookPanel")
    expect(later.get_by_text("model not found").first).to_be_attached()
    expect(later.get_by_text("model not found").filter(visible=True)).to_have_count(0)
    return later


def test_a_control_drives_a_chart_charts_follow_the_theme_and_a_menu_turns_the_scorecard(notebook):
    page = notebook(LINKED, "go.Figure(go.Scatter(y=[1, 2]))", REPLAY, LEVELS, BOXED)
    bars = page.locator(".cl-live").locator(".bars .point")
    expect(bars).to_have_count(4)
    expect(page.get_by_text("Run this cell in Jupyter")).to_be_hidden()
    page.get_by_role("spinbutton", name="Players").fill("3")
    page.keyboard.press("Tab")
    expect(bars).to_have_count(3)
    page.get_by_role("spinbutton", name="Players").fill("9")
    page.keyboard.press("Tab")
    expect(page.get_by_role("alert").filter(has_text="The nearest valid value is 6")).to_be_in_viewport()
    expect(bars).to_have_count(3)

    darkened = "charts => charts.map(chart => getComputedStyle(chart).filter.includes('invert'))"
    page.set_viewport_size({"width": 1280, "height": 4200})  # JupyterLab draws only the cells in view
    charts = page.locator(".svg-container:visible")
    expect(charts).to_have_count(3)
    assert charts.evaluate_all(darkened) == [False] * 3
    dark_theme(page)
    assert charts.evaluate_all(darkened) == [True, False, True]  # the second is not in our theme
    assert_tied(page, charts.last)

    card = page.locator(".cl-card-page:visible")
    expect(card).to_contain_text("played by bots: casual players")
    page.get_by_label("Level of play").select_option(label="Beginners")
    expect(card).to_contain_text("played by bots: beginners")

    expect(page.locator(".cl-felt:visible")).to_have_count(2)
    later = without_its_kernel(page)
    expect(later.locator(".cl-felt:visible")).to_have_count(2)
    snapshots = later.locator(".svg-container, .plot-img[src]").filter(visible=True)  # JupyterLab saves a PNG of each
    expect(snapshots).to_have_count(3)
    assert snapshots.evaluate_all(darkened) == [True, False, True]


def test_a_control_changes_the_workbenchs_chart_and_a_bar_opens_a_game(notebook, tmp_path):
    page = notebook("import cardlab\ncardlab.workbench('grimy', games=200)")
    series = page.locator(".cl-bench .trace.bars")
    expect(series).to_have_count(1)
    saved = page.get_by_text("Run the cell to change the rules")
    expect(saved).to_be_attached()
    expect(saved).to_be_hidden()
    assert cut_off(page.locator(".cl-topics").first) == []
    page.get_by_label("Draw cards can be stacked").uncheck()
    expect(series).to_have_count(2)
    page.get_by_role("button", name="Who wins?").click()
    bars = series.last.locator(".point")
    expect(bars).to_have_count(4)
    expect(page.locator(".cl-verdict h3")).to_be_visible()
    expect(page.locator(".cl-verdict").get_by_role("columnheader", name="Your rules")).to_be_visible()
    assert page.locator(".cl-bench").bounding_box()["height"] < 700  # a laptop's screen

    widths = """[...new Set([...document.querySelectorAll('.cl-bench :is(.js-plotly-plot, .svg-container)')]
        .map(each => each.offsetWidth))]"""
    before = max(page.evaluate(widths))
    page.set_viewport_size({"width": 1100, "height": 900})
    page.wait_for_function(f"{widths}.length == 1 && {widths}[0] < {before}")

    bars.nth(2).hover(force=True)  # Plotly lays a sheet over the bars
    expect(page.locator(".cl-bench .hovertext")).to_contain_text("your rules")
    bars.nth(2).click(force=True)
    expect(page.get_by_role("heading", name="under your rules")).to_be_in_viewport()
    expect(page.locator(".cl-felt")).to_be_in_viewport()
    page.get_by_role("button", name="Next", exact=True).click()
    expect(page.locator(".cl-where")).to_contain_text("Step 1 of")
    page.get_by_role("button", name="Back to the charts").click()

    page.get_by_role("tab", name="Deck").click()
    page.get_by_label("Remove row 3", exact=True).dblclick(delay=200)
    page.get_by_label("copies, row 1", exact=True).fill("5")
    page.keyboard.press("Tab")
    deck = cardlab.load("grimy").deck
    deck = [deck[0] | {"copies": 5}, deck[1], *deck[3:]]
    expect(page.get_by_text(f"{sum(row['copies'] for row in deck)} cards, changed")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as a study file").click()
    download.value.save_as(tmp_path / "study.yaml")
    study = read_study(tmp_path / "study.yaml")
    assert study.load(study.variants[1]) == cardlab.load("grimy", stacking=False, deck=deck)
    assert page.errors == [] and page.requests_blocked == []
    # If JupyterLab drew the still before the widget hid it, it saved a PNG, and shows that in place of the bars.
    still = without_its_kernel(page).locator(".trace.bars, .plot-img[src^='data:image/png']").filter(visible=True)
    expect(still).to_have_count(1)
    assert still.bounding_box()["width"] > 300

"""Each template's page, opened from a file as its reader would."""

from contextlib import ExitStack
from functools import cache

import nbformat
import polars as pl
import pypdfium2
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import cardlab
from tests.browser.harness import WINDOW, offline_page
from tests.support import COLOURS, read_study

MARKUP = "</script><b id='made'>"
COLOUR = "</script><u>x"
DECK = [{"colour": colour, "card": card, "copies": 6} for colour in (COLOUR, "red") for card in (1, 2, 3, "draw 2")]
STUDIES = {
    "balance": "",
    "compare": f'variants: [{{name: printed}}, {{name: "{MARKUP}", options: {{hand_size: 2}}}}]',
    "sweep": "grid: {hand_size: [3, 5], stacking: [yes, no]}",
}


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    cardlab.load("grimy", deck=DECK).save_deck(folder / "deck.csv")
    for kind, more in STUDIES.items():
        study = f'title: "{kind} {MARKUP}"\ngame: grimy\noptions: {{players: 2, deck: deck.csv}}\ngames: 200\n{more}'
        (folder / f"{kind}.yaml").write_text(study, encoding="utf-8")
    return cardlab.report([folder / f"{kind}.yaml" for kind in STUDIES], out=folder / "index.html")


@pytest.fixture(scope="module")
def reader(browser, index):
    """`reader(kind)` follows a link of the index, just once, since a page takes seconds to draw its charts."""

    @cache
    def open_page(kind):
        page = stack.enter_context(offline_page(browser, color_scheme="dark" if kind == "balance" else "light"))
        page.goto(index.as_uri())
        expect(page.locator("h2")).to_have_count(3)
        page.get_by_role("link", name=f"{kind} {MARKUP}").last.click()
        expect(page.locator(".chart .point").first).to_be_attached()
        return page

    def as_opened(kind, window=WINDOW):
        page = open_page(kind)
        page.set_viewport_size(window)
        page.evaluate("document.querySelectorAll('.watch').forEach(each => each.open = false); scrollTo(0, 0)")
        return page

    with ExitStack() as stack:
        yield as_opened


@pytest.mark.parametrize("kind", STUDIES)
def test_a_page_opens_offline_draws_every_chart_and_steps_a_replay(reader, index, kind):
    page = reader(kind)
    expect(page.locator("h1")).to_have_text(f"{kind} {MARKUP}")
    expect(page.locator(".intro .cl-felt")).to_be_visible()

    charts = page.locator("figure > .chart")
    assert charts.count() >= 1
    for chart in charts.all():
        expect(chart.locator(".point, .sankey-link, .js-line, .hm").first).to_be_attached()

    with page.expect_download() as download:
        page.locator("a.data").first.click()
    assert pl.read_csv(download.value.path()).height

    watch = page.locator(".watch", has_text="typical length").first
    watch.locator("summary").first.click()
    replay = watch.locator("[data-ready]")
    replay.get_by_role("button", name="Go to the end").click()
    expect(replay.locator(".cl-victory")).to_be_visible()
    before = replay.locator(".cl-felt").inner_html()
    replay.get_by_role("button", name="Back").click()
    expect(replay.locator(".cl-victory")).to_have_count(0)
    assert replay.locator(".cl-felt").inner_html() != before

    words = page.locator("body").inner_text()
    assert COLOUR in words and not any(raw in words for raw in ("import cardlab", "shape: (", "Markup(", " nan"))
    expect(page.locator("#made, u")).to_have_count(0)
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function("document.documentElement.scrollWidth == 390")
    assert page.evaluate("[...document.querySelectorAll('.wide')].every(each => each.scrollWidth <= each.clientWidth)")
    assert (page.requests_blocked, page.errors) == ([], [])
    assert index.with_name(f"{kind}.html").stat().st_size < 8_000_000


def test_a_page_is_dark_on_a_dark_screen_and_prints_its_flow_bands_on_white(reader):
    page = reader("balance")
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 17, 17)")
    expect(page.locator(".sankey-link").first).to_have_css("opacity", "1")
    sheets = [each.render(rev_byteorder=True).to_numpy()[..., :3] for each in pypdfium2.PdfDocument(page.pdf())]
    assert all(sheet.mean() > 200 for sheet in sheets)
    band = [round(255 - 0.3 * (255 - part)) for part in bytes.fromhex(COLOURS[1][1:])]
    assert sum((abs(sheet.astype(int) - band).max(axis=2) < 4).sum() for sheet in sheets) > 5_000


def test_a_study_prints_on_a_few_sheets(reader):
    assert len(pypdfium2.PdfDocument(reader("compare").pdf())) <= 4


def test_a_phones_first_screen_has_the_answer_and_the_scorecard(reader):
    page = reader("compare", {"width": 390, "height": 800})
    for part in (".answer", ".cl-scorecard table"):
        expect(page.locator(part).first).to_be_in_viewport(ratio=1)


def test_a_drag_on_a_chart_leaves_it_as_it_was(reader):
    chart = reader("balance").locator(".chart").nth(1)
    expect(chart.locator(".xtick").first).to_be_attached()
    before = chart.evaluate("chart => chart._fullLayout.xaxis.range")
    chart.drag_to(chart, source_position={"x": 200, "y": 100}, target_position={"x": 400, "y": 200}, force=True)
    assert chart.evaluate("chart => chart._fullLayout.xaxis.range") == before


def test_the_notebook_and_the_data_are_beside_the_page(index):
    game = cardlab.load("grimy", players=2, deck=DECK)
    rows = pl.read_parquet(index.with_name("balance.parquet"))
    for level, bots in {"beginners": "random", "casual players": "greedy", "experts": "expert"}.items():
        assert rows.filter(level=level).drop("level").equals(cardlab.simulate(game, 200, bots).games)
    notebook = nbformat.read(index.with_name("balance.ipynb"), 4)
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
    assert str(index.parent.parent) not in index.with_name("balance.html").read_text(encoding="utf-8")


def test_the_study_printed_on_a_page_gives_the_same_findings(reader, tmp_path):
    page = reader("compare")
    (tmp_path / "study.yaml").write_text(page.locator("details details pre").text_content(), encoding="utf-8")
    [again] = cardlab.investigate(**read_study(tmp_path / "study.yaml").model_dump()).findings().outputs()
    answer = BeautifulSoup(again["text/html"], "html.parser").select_one(".answer").text
    assert page.locator(".answer").text_content() == answer

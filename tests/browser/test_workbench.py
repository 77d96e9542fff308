from pathlib import Path

from playwright.sync_api import expect

import cardlab
from cardlab.analysis.study import read_study

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "explore" / "balance.ipynb"


def test_a_control_changes_the_chart_and_a_bar_opens_a_game(notebook, tmp_path):
    page = notebook(NOTEBOOK)
    bench = page.locator(".cl").first
    verdict, lengths = bench.locator(".cl-verdict"), bench.locator(".cl-chart", has_text="How long is it?")
    expect(verdict).to_contain_text("These are the printed rules")
    expect(lengths.locator(".cl-ours")).to_have_count(0)

    bench.get_by_label("Draw cards can be stacked").uncheck()
    expect(verdict).to_contain_text("With your rules, turns went from")
    ours, printed = (lengths.get_by_label(f"30 to 39 turns, under {who} rules") for who in ("your", "the printed"))
    height = "bar => parseFloat(getComputedStyle(bar, '::before').height)"
    expect(ours).to_be_visible()
    assert 0 < ours.evaluate(height) < printed.evaluate(height)  # without stacking, fewer games are short

    ours.click()
    expect(bench.locator("h3").first).to_contain_text("under your rules")
    expect(bench.locator(".cl-felt")).to_be_visible()
    bench.get_by_role("button", name="Next", exact=True).click()
    expect(bench.locator(".cl-where")).to_contain_text("Step 1 of")
    bench.get_by_role("button", name="Back to the charts").click()

    with page.expect_download() as download:
        bench.get_by_role("button", name="Save as a study file").click()
    download.value.save_as(tmp_path / "study.yaml")
    study = read_study(tmp_path / "study.yaml")
    assert study.load(study.variants[1]) == cardlab.load("grimy", stacking=False)
    assert page.errors == [] and page.requests_blocked == []

"""Grimy in real JupyterLab."""

import re

from playwright.sync_api import expect

import cardlab
from tests.browser.harness import dark_theme

CONTRAST = """element => {
    const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).reduce((sum, part) => sum + Number(part), 0) / 765;
    const paper = getComputedStyle(element.closest(".jp-Notebook")).backgroundColor;
    return Math.abs(light(getComputedStyle(element).color) - light(paper));
}"""


def test_a_round_is_played_to_its_end_saved_and_resumed_from_a_file_that_fits(notebook, tmp_path):
    page = notebook("import cardlab; cardlab.play(cardlab.load('grimy', players=2, hand_size=4), seed=24)")
    table, status = page.locator(".cl"), page.locator(".cl .cl-status")
    table.get_by_text("Players, pace and saving").click()
    table.get_by_label("Bots' pace").select_option("at once")

    wrong = table.locator(".gr-mine button.cl-card:not(.cl-legal)").first
    card = wrong.get_attribute("aria-label")
    wrong.click()
    refusal = cardlab.load("grimy", players=2, hand_size=4).deal(24).why_not(card)
    expect(table.locator(".cl-wrong[role=alert]")).to_contain_text(str(refusal))

    # From here on by keyboard: the focus has to stay at the table as cards come and go.
    for _ in range(60):
        if " won" in status.inner_text():
            break
        before = table.locator(".cl-board").inner_html()
        assert page.evaluate("!!document.activeElement.closest('.cl')")
        table.locator("[data-focus]").last.focus()
        page.keyboard.press("Enter")
        page.wait_for_function("html => document.querySelector('.cl-board').innerHTML != html", arg=before)
        expect(table.locator(".cl-yours").or_(status.filter(has_text=" won"))).to_be_visible()

    with page.expect_download() as download:
        table.get_by_role("button", name="Save this game").click()
    download.value.save_as(page.folder / "game.json")
    ended = cardlab.restore(page.folder / "game.json")
    expect(status).to_contain_text(["You won", "Pip won"][ended.winners[0]])
    assert len(ended.history) > 6

    table.get_by_role("button", name="New deal").click()
    expect(status).not_to_contain_text(" won")
    saved = (page.folder / "game.json").read_bytes()
    (tmp_path / "large.json").write_bytes(saved.ljust(7_000_001))
    table.locator("input[type=file]").set_input_files(tmp_path / "large.json")
    expect(table.locator(".cl-wrong[role=alert]")).to_contain_text(re.compile("large.json .* 7 MB"))
    (tmp_path / "fits.json").write_bytes(saved.ljust(7_000_000))
    table.locator("input[type=file]").set_input_files(tmp_path / "fits.json")
    expect(status).to_contain_text(" won")
    expect(table.locator(".cl-wrong[role=alert]")).to_have_count(0)

    table.get_by_role("button", name="Watch the replay").click()
    table.get_by_role("button", name="Next").click()
    expect(table.locator(".cl-where")).to_contain_text("Step 1 of")
    page.keyboard.press("End")
    expect(table.locator(".cl-where")).to_have_text(re.compile(r"Step (\d+) of \1$"))

    said = table.locator(".cl-said")
    assert said.evaluate(CONTRAST) > 0.6
    dark_theme(page)
    assert said.evaluate(CONTRAST) > 0.6
    assert page.errors == []


def test_the_sandbox_shows_the_engines_chain(notebook):
    page = notebook("import cardlab; cardlab.sandbox('grimy')")
    page.emulate_media(reduced_motion="reduce")  # or each click waits for the cards to stop gliding
    hands = [["red +2", "G"], ["blue +2", "G"], ["green +2", "G"], ["black +10", "G"]]

    def shows(**options):
        table = cardlab.load("grimy", **options).position(hands=hands, top="red 3")
        events = table.play("red +2")
        while table.view(0)["owed"]:
            events += table.play(table.legal_moves[0])
        totals = [str(event["owed"]) for event in events if event.kind == "chained"]
        expect(page.locator(".gr-total")).to_have_text(totals)
        assert sorted(page.locator(".gr-hop").all_inner_texts(), key=int) == totals
        paid = next(event for event in events if event.kind == "paid")
        expect(page.locator(f"[data-seat='{paid.seat}'] .gr-paid")).to_have_text(f"takes {paid['cards']}")
        return totals

    assert shows() == ["2", "4", "6"]
    page.get_by_label("Any draw card answers any other").check()
    assert shows(mixed_stacks=True)[-1] == "16"
    page.get_by_label("Any draw card answers any other").uncheck()
    page.get_by_role("button", name="blue +2, remove from Player 2").click()
    hands[1].remove("blue +2")
    assert shows() == ["2"]
    page.get_by_role("button", name="The chain of 15").click()
    page.get_by_role("button", name="Rewind to the start").click()
    expect(page.locator(".gr-total")).to_have_count(0)
    page.get_by_role("button", name="▶ Play").click()
    expect(page.locator(".gr-total")).to_have_text(["5", "15"])
    assert page.errors == []

"""GridGrind in JupyterLab, and in a page with no kernel."""

import re

from playwright.sync_api import expect

import cardlab
from tests.browser.fitting import cut_off, show
from tests.support import offline

GAME = cardlab.load("gridgrind")
GRIDS = {"attack": [[7, 3, 6, 5], [4, 8, 5, 2]], "support": [[8, "2*", 9, 4], [7, 5, 3, 6]]}
ATTACKS = {"a": "a", "c": "d", "d": "c"}


def named(within, name):
    return within.get_by_role("button", name=name).first


def expect_the_engines_numbers(sandbox, grids, flip):
    table = GAME.position(**grids, phase="attack", attacks=ATTACKS)
    table.play("done")
    fights = [event for event in table.play(f"flip {flip}") if event.kind == "fought"]
    plaques = sandbox.locator(".gg-plaque")
    expect(plaques.locator(".gg-attacking b")).to_have_text([str(fight["attack"]) for fight in fights])
    expect(plaques.locator(".gg-defending b")).to_have_text([str(fight["defence"]) for fight in fights])
    expect(plaques.locator(".gg-attacking i")).to_have_text(["✓" if fight["won"] else "✗" for fight in fights])
    expect(sandbox.locator(".gg-chance")).to_have_text([re.compile(r"^\d+\.\d%$")] * len(fights))


def drive_the_sandbox(sandbox):
    named(sandbox, "Three fights").click()
    expect_the_engines_numbers(sandbox, GRIDS, "b")
    expect(sandbox.locator(".gg-tie")).to_have_text("tie: attacker wins")
    sandbox.get_by_label("Defender turns up", exact=True).select_option("flip c")
    expect_the_engines_numbers(sandbox, GRIDS, "c")

    named(sandbox, "Defender c2").click()
    value = sandbox.get_by_role("spinbutton", name="Defender c2")
    value.fill("8")
    value.press("Enter")
    expect(named(sandbox, "Defender c2: 8 pointing forward, chosen")).to_be_visible()
    sandbox.get_by_role("checkbox", name="left").click()
    expect_the_engines_numbers(sandbox, GRIDS | {"support": [GRIDS["support"][0], [7, 5, "8LF", 6]]}, "c")

    named(sandbox, "Step through the turn").click()
    expect(sandbox.locator(".gg-plaque")).to_have_count(0)
    phases = ["Attacker attacks"] * 4 + ["Defender defends"] + ["Compare"] * 3 + ["Restock"] * 2
    for step, phase in enumerate(phases, 1):
        named(sandbox, "Next").click()
        expect(sandbox.locator(".cl-where")).to_contain_text(f"Step {step} of")
        expect(sandbox.locator(".gg-phases [aria-current]")).to_have_text(phase)


def play_a_turn(table):
    table.get_by_text("Players, pace and saving").click()
    table.get_by_label("Bots' pace").select_option("at once")
    named(table, "You a1: 7").click()
    expect(table.locator(".gg-field .cl-legal")).to_have_count(1)
    named(table, "Pip b1").click()
    expect(table.get_by_role("alert")).to_contain_text("cannot reach column b")
    named(table, "Pip a1: 4 pointing left and right, can be chosen").press("Enter")
    expect(table.locator(".gg-attack")).to_have_count(1)
    named(table, "Done").click()
    # The bot turns up its 7, which saves its 4.
    expect(table.locator(".gg-latest")).to_contain_text("7 + 2 = 9 against 4 + 7 = 11 failed")
    expect(table.locator(".cl-status")).to_contain_text("You are under attack")
    named(table, "You c2: 9").click()
    expect(table.locator(".cl-account")).to_contain_text("You turned up the 9 in column c.")


def finish_a_lesson(course):
    named(course, "Start").click()
    named(course, "You b1: 8").click()
    named(course, "Bot 1 b1: 5").click()
    expect(course.locator(".gg-attack")).to_have_count(1)
    named(course, "Done").click()
    expect(course.locator(".cl-right")).to_contain_text("8 beats 5")
    expect(named(course, "Lesson 1: The bigger number wins, solved")).to_be_visible()


def test_the_sandbox_a_turn_and_a_lesson(notebook):
    page = notebook(
        "import cardlab; cardlab.sandbox('gridgrind')",
        f"cardlab.play(cardlab.load('gridgrind').position(**{GRIDS}))",
        "cardlab.learn('gridgrind')",
    )
    page.emulate_media(reduced_motion="reduce")  # or each click waits for the cards to stop gliding
    for at, use in enumerate((drive_the_sandbox, play_a_turn, finish_a_lesson)):
        use(page.locator(".jp-CodeCell").nth(at).locator(".cl"))
    lines = "names => names.map(name => Math.round(name.offsetHeight / parseFloat(getComputedStyle(name).fontSize)))"
    assert page.locator(".gg-stepping .cl-player b").evaluate_all(lines) == [1, 1]  # no name breaks in two
    assert page.errors == page.requests_blocked == []


def test_the_sandbox_has_its_fight_and_its_editor_on_the_first_screen(page):
    sandbox = cardlab.sandbox(GAME)
    for width in (390, 620, 800, 1200):
        show(page, sandbox, width, height=720)
        for part in (".gg-introduction", ".gg-field", ".gg-editor"):
            expect(page.locator(part), f"{part} at {width}").to_be_in_viewport(ratio=1)
        assert cut_off(page.locator("body")) == [], width


def test_a_replay_needs_no_kernel_fits_a_phone_and_respects_reduced_motion(page, tmp_path):
    table = GAME.position(**GRIDS, phase="defend", to_move=1, attacks=ATTACKS)
    table.play("flip b")
    (tmp_path / "page.html").write_text(f'<meta charset="utf-8">{offline(table)}', encoding="utf-8")
    page.set_viewport_size({"width": 390, "height": 800})
    page.emulate_media(reduced_motion="reduce")
    page.goto((tmp_path / "page.html").as_uri())
    expect(page.locator("[data-ready]")).to_have_count(1)
    named(page, "Go to the fights of turn 1").click()
    expect(page.get_by_role("img", name="Column a attacks a: 7 + 2 = 9 against 4 + 5 = 9")).to_be_visible()
    assert page.evaluate("[document.getAnimations().length, document.documentElement.scrollWidth]") == [0, 390]
    assert page.locator(".gg-sum").evaluate_all("sums => sums.every(sum => sum.scrollWidth <= sum.clientWidth)")
    assert page.errors == page.requests_blocked == []

"""What every table shares, in a default JupyterLab: the keyboard, quick clicks, and outliving a kernel."""

import re

import nbformat
from playwright.sync_api import expect

import cardlab
from tests.browser.fitting import cut_off, show
from tests.browser.harness import command, run_all, wait_until_idle
from tests.support import GAMES

# Tables at which the first thing on offer, every time, soon ends the game.
SHORT_GAMES = {
    "grimy": 'load("grimy", players=2, hand_size=4).deal(6)',
    "gridgrind": 'load("gridgrind", width=3).position(attack=[[9, 1, 9], [2] * 3], support=[[5] * 3, [None, 2, 2]])',
    "hand-and-foot": 'load("hand-and-foot", rounds=1).position(hands=["4 7 K K", "5 6", "8 9", "J Q"], stock_size=18)',
    "run-the-gamut": 'load("run-the-gamut", players=3, hand_size=2).deal(6)',
}
FOCUSED = """() => {
    const el = document.activeElement, name = el.ariaLabel ?? el.textContent;
    return el.matches("button, select") ? name + ("focus" in el.dataset ? " (offered)" : "") : "";
}"""
WATCH = """el => {
    new MutationObserver(() => el.changed = true).observe(el, {subtree: true, attributes: true, childList: true});
}"""
WANTED = """el => {
    if (!el.changed || el.querySelector("[data-after]")) return false;
    el.changed = false;
    if (el.querySelector(".cl-victory")) return "over";
    if (el.querySelector(".hf-own .cl-picked")) return "^Discard";
    return el.querySelector("[data-focus]") ? "offered" : "^(Done|Pass)";
}"""


def tab_to(page, pattern, key="Tab"):
    """Returns how many presses it took."""
    for presses in range(60):
        if re.search(pattern, page.evaluate(FOCUSED)):
            return presses
        page.keyboard.press(key)
    raise AssertionError(f"{key} never reached {pattern!r}.")


def test_a_round_of_each_game_is_played_by_keyboard_alone(notebook):
    page = notebook("from cardlab import load, play", *(f"play({table})" for table in SHORT_GAMES.values()))
    page.emulate_media(reduced_motion="reduce")
    for at, name in enumerate(SHORT_GAMES, 1):
        page.evaluate("at => jupyterapp.shell.currentWidget.content.scrollToItem(at)", at)
        table = page.locator(".cl-page").filter(has=page.get_by_label(f"The {cardlab.load(name).title} table"))
        table.get_by_text("Players, pace and saving").press("Enter")
        table.evaluate(WATCH)
        tab_to(page, "Bots' pace")
        for pace in ("quick", "at once"):
            page.keyboard.press("ArrowDown")
            expect(table.get_by_label("Bots' pace").locator("[selected]")).to_have_text(pace)
        element = table.element_handle()
        for turn in range(30):
            wanted = page.wait_for_function(WANTED, arg=element).json_value()
            if wanted == "over":
                break
            presses = tab_to(page, wanted, "Tab" if turn and wanted != "offered" else "Shift+Tab")
            assert not (turn and presses and wanted == "offered" and name != "gridgrind"), "the focus was left behind"
            page.keyboard.press("Enter")
        expect(table.locator(".cl-victory")).to_contain_text("won the game")

    tab_to(page, "^Watch the replay")
    page.keyboard.press("Enter")
    table.get_by_role("slider").focus()
    page.keyboard.press("ArrowRight")
    expect(table.locator(".cl-where")).to_contain_text("Step 1 of")
    expect(table.get_by_role("slider")).to_be_focused()
    tab_to(page, "Back to the table")
    page.keyboard.press("Enter")
    expect(table.get_by_role("button", name="Review my game")).to_be_visible()
    assert page.errors == []


def test_long_names_and_what_was_just_said_are_whole(page):
    names = ["Wolfeschlegelsteinha", "Maximiliana Weatherb", "Bartholomew-Aurelius", "M" * 20]
    for name in GAMES:
        table = cardlab.load(name).deal(3)
        for _ in range(14):
            table.play(table.legal_moves[0])
        seats = ["person" if seat == table.to_move else "random" for seat in range(table.game.players)]
        show(page, cardlab.play(table, seats=seats, names=names[: len(seats)]), 1000)
        page.get_by_text("House rules", exact=True).click()
        for width in (360, 700, 1000):
            page.set_viewport_size({"width": width, "height": 720})
            assert cut_off(page.locator("body")) == [], (name, width)


def test_a_long_colour_is_whole_on_a_small_card(page):
    deck = [row | {"colour": row["colour"].replace("blue", "ultramarineblue")} for row in cardlab.load("grimy").deck]
    table = cardlab.load("grimy", deck=deck, players=2).position(hands=[["ultramarineblue 7"], ["red 1"]], top="red 7")
    show(page, cardlab.play(table), 360)
    card, word = (page.locator(f".gr-mine {each}").bounding_box() for each in (".gr-card b", ".gr-card small"))
    assert cut_off(page.locator("body")) == [] and word["y"] >= card["y"] + card["height"] - 1


SLOW_TABLE_AND_SLIDER = """
import time, cardlab, ipywidgets
table = cardlab.load("hand-and-foot").deal(1)
table.play("draw")
widget = cardlab.play(table, seats=["person" if seat == table.to_move else "greedy" for seat in range(4)])
widget.observe(lambda change: time.sleep(0.3), "_frame")  # as on a slow connection
replay, slider = cardlab.step_through(table), ipywidgets.IntSlider(max=1)
ipywidgets.jslink((slider, "value"), (replay, "step"))
ipywidgets.VBox([widget, slider, replay])"""
REPLAY_AND_PLAYER = """
short = cardlab.load("grimy").deal(1)
for _ in range(5):
    short.play(short.legal_moves[0])
played = cardlab.step_through(short)
player = ipywidgets.Play(max=played.steps, interval=100)
ipywidgets.link((player, "value"), (played, "step"))
ipywidgets.VBox([player, played])"""


def test_five_quick_clicks_select_five_cards_and_other_widgets_drive_a_replay(notebook):
    page = notebook(SLOW_TABLE_AND_SLIDER, REPLAY_AND_PLAYER)
    table, replay, played = (page.locator(".cl-page").nth(at) for at in range(3))
    cards = table.locator(".hf-own button.cl-card")
    cards.first.scroll_into_view_if_needed()
    cards.evaluate_all("cards => cards.slice(0, 5).forEach((card, at) => setTimeout(() => card.click(), 30 * at))")
    expect(table.locator(".cl-picked")).to_have_count(5)
    page.locator(".noUi-handle").press("ArrowRight")
    expect(replay.locator(".cl-where")).to_have_text("Step 1 of 1")
    replay.get_by_role("button", name="Rewind").click()
    expect(page.locator(".widget-readout")).to_have_text("0")

    page.evaluate("jupyterapp.shell.currentWidget.content.scrollToItem(1)")
    page.locator(".widget-play button").first.click()
    expect(played.locator(".cl-where")).to_have_text("Step 5 of 5")
    assert page.errors == []


def test_two_people_resume_their_game_after_a_kernel_restart(notebook):
    page = notebook("import cardlab; cardlab.play('grimy', seed=2)")
    page.emulate_media(reduced_motion="reduce")
    table = page.locator(".cl:has(.cl-page)")

    def press(name):
        table.get_by_role("button", name=name).first.click()

    def is_bens_turn():
        expect(table.locator(".cl-status")).to_contain_text("Pass the screen to Ben")
        assert table.locator(".cl-seat-menu [selected]").all_inner_texts().count("person") == 2

    table.get_by_label("Who plays seat 4").select_option("person")
    table.get_by_label("Your name").fill("Ann")
    table.get_by_label("Your name").press("Enter")
    press("I am Ann")
    table.locator(".cl-legal").first.click()
    table.get_by_label("Your name").fill("Ben")
    table.get_by_label("Your name").press("Enter")
    is_bens_turn()
    account = table.locator(".cl-account").inner_text()

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(table.get_by_role("alert")).to_contain_text("run this cell again")
    expect(table.locator(".cl-status")).to_be_hidden()
    with page.expect_download() as download:
        press("Save the game so far")
    download.value.save_as(page.folder / "game.json")
    wait_until_idle(page)
    run_all(page)
    press("Carry on with it")
    is_bens_turn()
    assert table.locator(".cl-account").inner_text() == account

    table.get_by_label("Who plays seat 4").select_option("greedy")
    press("New deal")
    table.get_by_text("Players, pace and saving").click()
    with page.expect_file_chooser() as chooser:
        table.locator("input[type=file]").press("Enter")
    chooser.value.set_files(page.folder / "game.json")
    is_bens_turn()

    # With no kernel, the saved notebook shows a still picture; a copy that is not trusted shows its outline.
    command(page, "docmanager:save")
    saved = nbformat.read(page.folder / "notebook.ipynb", as_version=4)
    saved.cells[0].source += "  # from a friend"
    nbformat.write(saved, page.folder / "sent.ipynb")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    press("I am Ben")
    expect(table.get_by_role("alert")).to_contain_text("run this cell again")
    page.reload()
    expect(page.locator("[data-styled] .gr-mine .cl-card:visible")).to_have_count(7)
    expect(page.locator(".jp-OutputArea-child:visible")).to_have_count(1)
    command(page, "docmanager:open", path=f"{page.folder.name}/sent.ipynb")
    outline = page.locator(".cl-outline:visible")
    expect(outline).to_contain_text("Pip 7 cards")
    expect(outline).to_contain_text(cardlab.load("grimy").deal(2).view(0)["hand"][0])

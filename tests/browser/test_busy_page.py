"""On a busy machine a widget's module can take longer to load than anywidget waits, which is two seconds."""

from playwright.sync_api import expect

# Every widget's module waits, and the first one also holds up the whole page.
STALL = """
const stall = `
  if (!window.stalled) for (const end = Date.now() + 3000; Date.now() < end; );
  window.stalled = (window.stalled ?? 0) + 1;
  await new Promise(done => setTimeout(done, 3000));`;
window.Blob = class extends Blob {
  constructor(parts = [], options) {
    super(options?.type === "text/javascript" ? [stall, ...parts] : parts, options);
  }
}"""
CELLS = [
    """import cardlab
position = lambda: cardlab.load("grimy", players=2).position(hands=[["red 5", "blue 7"], ["red 1"]], top="red 3")
cardlab.play(position())""",
    """table = position()
table.play("red 5"), table.play("red 1")
replay = cardlab.step_through(table)
replay""",
    "replay.step = 1  # while its module loads\ncardlab.sandbox('grimy')",
    "cardlab.learn('grimy')",
    "cardlab.workbench('grimy', games=500)",
]


def test_every_kind_of_widget_answers_after_the_page_stalled_while_it_loaded(notebook, page):
    page.add_init_script(STALL)
    notebook(*CELLS)

    def cell(at):
        page.evaluate("at => jupyterapp.shell.currentWidget.content.scrollToItem(at)", at)
        return page.locator(f".jp-Cell[data-windowed-list-index='{at}']")

    table = cell(0).locator(".cl-page")
    table.get_by_role("button", name="blue 7").click()
    expect(table.get_by_role("alert")).to_contain_text("You cannot play blue 7 on red 3")
    expect(page.locator("[data-still-of]:visible", has_text="blue 7")).to_have_count(0)

    replay = cell(1).locator(".cl-page")
    expect(replay.locator(".cl-where")).to_have_text("Step 1 of 2")
    replay.get_by_role("button", name="Next", exact=True).click()
    expect(replay.locator(".cl-where")).to_have_text("Step 2 of 2")

    sandbox = cell(2).locator(".cl-page")
    before = sandbox.text_content()
    sandbox.locator("button[data-do*='\"deal\"']").click()
    expect(sandbox).not_to_have_text(before)

    course = cell(3)
    course.get_by_role("button", name="Start: lessons").click()
    expect(course.locator(".cl-goal")).to_be_visible()

    bench = cell(4).locator(".cl-bench")
    expect(bench.locator(".cl-verdict .cl-scorecard")).to_contain_text("The printed rules")
    bench.get_by_role("button", name="Who wins?").click()
    expect(bench.locator(".trace.bars .point")).to_have_count(4)
    bench.get_by_role("tab", name="Deck").click()
    bench.get_by_label("Remove row 3", exact=True).click()
    expect(bench.get_by_text("cards, changed")).to_be_visible()
    expect(bench.locator(".trace.bars")).to_have_count(2)
    assert page.evaluate("stalled") >= 6  # four widgets, and the workbench's two parts

"""A replay with a chart, which must behave alike in a notebook and in an exported page."""

from playwright.sync_api import expect

REPLAY = """import cardlab, plotly.express as px, polars as pl
cardlab.use_theme()
chart = px.scatter(pl.DataFrame({"move": [4, 20], "cards": [1, 2]}), "move", "cards")
cardlab.step_through(cardlab.simulate("grimy", 1).replay(0), chart=chart)"""
LINE_IS_ON_FIRST_POINT = """chart => {
    const [point, line] = [".point", ".cl-step-line"].map(part => chart.querySelector(part).getBoundingClientRect());
    return Math.abs(point.left + point.right - line.left - line.right) < 4;
}"""


def assert_tied(page, chart):
    chart.scroll_into_view_if_needed()
    first, last = (point.bounding_box() for point in chart.locator(".point").all())
    for x, step in (last["x"] - 4, 20), ((first["x"] + last["x"]) / 2, 12):  # near a point, and far from any
        page.mouse.move(x + last["width"] / 2, last["y"] + 30)
        expect(chart.locator(".hovertext")).to_have_count(int(step == 20))
        page.mouse.click(x + last["width"] / 2, last["y"] + 30)
        expect(page.locator(".cl-where:visible").first).to_contain_text(f"Step {step} of")
    page.get_by_label("Step", exact=True).first.fill("4")
    page.wait_for_function(LINE_IS_ON_FIRST_POINT, arg=chart.element_handle())

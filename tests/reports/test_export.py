import base64
import csv
import json

import numpy as np
import plotly.express as px
import plotly.graph_objects as go
import polars as pl
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from plotly.offline import get_plotlyjs

from cardlab.reports.export import export


def showing(data):
    return new_code_cell("secret_code", outputs=[new_output("display_data", data)])


def page(*cells, **how):
    return export(new_notebook(cells=list(cells)), title="A <title>", **how)


def main(*cells, **how):
    return BeautifulSoup(page(*cells, **how), "html.parser").main


def texts(html, selector):
    return [each.get_text().strip() for each in html.select(selector)]


def notes(html):
    return texts(html, ":not(.if-blocked) > .left-out")


def test_only_prose_and_outputs_are_shown():
    streams = [new_output("stream", name=name, text=f"<{name}>") for name in ("stdout", "stderr")]
    html = page(
        new_markdown_cell("# secret heading\n**bold** <i>slanted</i><script>secret()</script>"),
        new_markdown_cell("secret note", metadata={"tags": ["remove-cell"]}),
        new_code_cell("secret_code", outputs=streams),
    )
    for shown in "<h1>A &lt;title&gt;</h1>", "<strong>bold</strong> <i>slanted</i>", "&lt;stdout&gt;", "&lt;stderr&gt;":
        assert shown in html
    for hidden in "secret", "Plotly":
        assert hidden not in html


@pytest.mark.parametrize(
    "source",
    [
        "<!-- secret -->\nkept",
        "<!-- secret --> kept",
        "<!--\nsecret\n\n# secret\n`secret`\n-->\n\nkept",
        "kept <!-- secret -- *secret* `secret`\nsecret -->",
        "kept <!--secret@example.org-->",
        "*kept <!-- secret* secret -->",
        "[kept <!-- secret -->](a.html)",
        "## kept <!-- secret -->",
        "- kept\n  <!-- secret -->\n> <!-- secret -->",
        "| a |\n|---|\n| kept <!-- secret --> |",
        "<div>kept <!-- secret --></div>",
        "<div>kept\n<!-- secret\n\nsecret -->\n</div>",
        "kept <!-- secret\n\nsecret -->",
        "`<!--` kept <!-- secret --> `a`",
        "a ` kept\n\nb <!-- secret --> `",
        "```\nkept\n```\n<!-- secret -->\n```\na\n```",
        "kept\n\n<!-- secret, and never closed",
    ],
)
def test_a_comment_in_markdown_is_nowhere_in_the_page(source):
    html = page(new_markdown_cell(source))
    assert "secret" not in html and "kept" in html


@pytest.mark.parametrize(
    "source", ["a `<!-- code -->`", "```html\n<!-- code -->\n```", "``a ` <!-- code -->``", "~~~\n\n<!-- code -->\n~~~"]
)
def test_a_comment_in_code_is_shown(source):
    assert "<!-- code -->" in main(new_markdown_cell(source)).get_text()


def test_contents_list_every_h2_in_order():
    script = "<script>const a = '<h2>Not one</h2>'</script>"
    html = page(
        new_markdown_cell("## Q & *A*\n### Minor"),
        showing({"text/markdown": "## Q & A"}),
        showing({"text/html": f"{script}<h2 id='own'>Own</h2>"}),
    )
    assert [line for line in html.splitlines() if line.startswith("<li>")] == [
        '<li><a href="#Q-&amp;-A">Q &amp; A</a></li>',
        '<li><a href="#Q-&amp;-A-1">Q &amp; A</a></li>',
        '<li><a href="#own">Own</a></li>',
    ]
    assert '<h2 id="Q-&amp;-A-1">' in html
    assert script in html


def test_shared_blocks_and_plotly_appear_once():
    style, script = '<style data-once="t">.t {}</style>', '<script data-once="t" type="module">one()</script>'
    each = '<script type="module">each()</script>'
    chart = {"application/vnd.plotly.v1+json": {"data": [], "layout": {}}}
    html = page(*map(showing, [{"text/html": style + script + each}, chart] * 2))
    assert [html.count(part) for part in (style, script, get_plotlyjs(), each, "<figure>")] == [1, 1, 1, 2, 2]


def test_code_is_shown_when_asked_for_but_never_a_removed_cell(tmp_path):
    def tagged(source, tag):
        return new_code_cell(source, metadata={"tags": [tag]})

    cells = [tagged("secret", "remove-cell"), tagged("secret", "remove-input"), new_code_cell("if a < b: pass")]
    html = main(*cells, tagged(f"data = {str(tmp_path / 'a.csv')!r}", "injected-parameters"), code=True)
    assert texts(html, ".code") == ["if a < b: pass", "data = 'a.csv'"]
    assert texts(html, ".code .k") == ["if", "pass"]
    assert notes(main(*cells)) == ["This notebook has no prose or output to show."]


SVG = '<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>'
PNG = b"\x89PNG\r\n\x1a\n and so on"


def test_pictures_are_embedded_if_they_are_pictures(tmp_path):
    (tmp_path / "our table.png").write_bytes(PNG)
    (tmp_path / "a.svg").write_text(SVG)
    (tmp_path / "key.png").write_text("secret <svg>")
    pasted = {"a b.svg": SVG, "c.svg": base64.b64encode(SVG.encode()).decode()}
    kept = '![](our%20table.png) <img src="our table.png"> ![](a.svg) ![](attachment:a%20b.svg) ![](attachment:c.svg)'
    lost = f"![](key.png) ![](attachment:no.png) ![Far](https://example.org/a.png) ![](<{tmp_path}/a.svg>)"
    html = main(
        new_markdown_cell(kept + lost, attachments={name: {"image/svg+xml": its} for name, its in pasted.items()}),
        showing({"image/svg+xml": SVG}),
        showing({"text/html": '<img src="a.svg"><video><source src="film.mp4"></video>'}),
        folder=tmp_path,
    )
    assert [base64.b64decode(each["src"].split(",")[1]) for each in html("img")] == [PNG] * 2 + [SVG.encode()] * 5
    assert [note.split("'")[1] for note in notes(html)] == ["key.png", "no.png", "Far", "a.svg", "film.mp4"]
    assert str(tmp_path) not in str(html)


def test_formulas_are_drawn_and_money_is_not():
    money = "It costs $5 or $10, $5-$10, and 5$ or 10$."
    source = rf"{money} Then $\frac{{4}}{{110}}$, $ a<b $, $2^n$ and `$x$`." + "\n\n$$\nx_1 * y_1\n$$\n\n$\\nosuch$"
    html = main(new_markdown_cell(source), showing({"text/latex": r"$\displaystyle p = 1$", "text/plain": "<Math>"}))
    assert money in html.get_text()
    assert texts(html, "math") == ["4110", "a<b", "2n", "x1\u2217y1", "p=1"]
    assert texts(html, "code") == ["$x$", r"\nosuch"] and notes(html) == ["This formula could not be drawn."]


def test_a_terminals_colours_are_kept():
    html = main(new_code_cell(outputs=[new_output("stream", text="\x1b[31m<red>\x1b[0m plain")]))
    assert texts(html, "pre") == ["<red> plain"] and texts(html, ".ansi-red-fg") == ["<red>"]


def test_what_cannot_be_shown_gets_a_note():
    widget = {"application/vnd.jupyter.widget-view+json": {"model_id": "a"}, "text/plain": "Slider()"}
    html = main(showing(widget), showing({"application/javascript": "a()", "text/plain": "<Javascript object>"}))
    assert [note.split(" was ")[0] for note in notes(html)] == [
        "A widget",
        "An output of the kind application/javascript",
    ]
    assert not html.pre


def test_unbalanced_html_stays_in_its_cell():
    html = main(
        new_markdown_cell("</div></main><b>open"), showing({"text/html": "</div><table>"}), new_markdown_cell("last")
    )
    assert texts(html, "main > .prose")[-1] == "last"


def test_warnings_follow_the_findings_or_else_open_the_page():
    findings = new_markdown_cell("answer", metadata={"tags": ["findings"]})
    for first, order in (findings, ["answer", "<b>", "rest"]), (new_markdown_cell("a"), ["<b>", "a", "rest"]):
        assert texts(main(first, new_markdown_cell("rest"), warnings=["<b>"]), ".prose, .warnings li") == order


@pytest.mark.parametrize(
    ("figure", "rows"),
    [
        (go.Figure(go.Heatmap(x=["a", "b"], y=["r"], z=[[1, 2]])), ["a r 1", "b r 2"]),
        (px.imshow(np.array([[1, 2], [3, 4]])), ["0 0 0 1", "0 1 0 2", "0 0 1 3", "0 1 1 4"]),
        (go.Figure(go.Heatmap(x=["a", "b"], y=["r", "s"], z=[1, 2])), ["a r 1", "b s 2"]),
        (go.Figure(go.Bar(x=[["a", "a"], ["b", "c"]], y=[1, -2])), ["a / b 1", "a / c -2"]),
        (go.Figure(go.Bar(x=["=1+1", "007"], y=[1, 2])), ["'=1+1 1", "007 2"]),
        (
            px.bar(pl.DataFrame({"x": "a", "y": [1, 2], "m": ["May", "June"]}), "x", "y", animation_frame="m"),
            ["May  a 1", "June  a 2"],
        ),
    ],
)
def test_a_charts_data_is_what_it_draws(figure, rows):
    link = main(showing({"application/vnd.plotly.v1+json": json.loads(figure.to_json())})).select_one("a.data")
    _, *found = csv.reader(base64.b64decode(link["href"].split(",")[1]).decode("utf-8-sig").splitlines())
    assert [" ".join(row).strip() for row in found] == rows


def test_json_is_shown_as_text():
    html = main(showing({"application/json": {"a": "<é>"}, "text/plain": "<JSON object>"}))
    assert texts(html, "pre") == ["{'a': '<é>'}"]

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from plotly.offline import get_plotlyjs

from cardlab.reports.export import export


def showing(data):
    return new_code_cell("secret_code", outputs=[new_output("display_data", data)])


def page(*cells):
    return export(new_notebook(cells=list(cells)), title="A <title>")


def test_only_prose_and_outputs_are_shown():
    streams = [new_output("stream", name=name, text=f"<{name}>") for name in ("stdout", "stderr")]
    html = page(
        new_markdown_cell("# secret heading\n**bold** <i>"),
        new_markdown_cell("secret note", metadata={"tags": ["remove-cell"]}),
        new_code_cell("secret_code", outputs=streams),
    )
    for shown in "<h1>A &lt;title&gt;</h1>", "<strong>bold</strong> &lt;i&gt;", "<pre>&lt;stdout&gt;</pre>":
        assert shown in html
    for hidden in "secret", "stderr", "Plotly":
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
    assert "&lt;!-- code --&gt;" in page(new_markdown_cell(source))


def test_contents_list_every_h2_in_order():
    script = "<script>const a = '<h2>Not one</h2>'</script>"
    html = page(
        new_markdown_cell("## Q & *A*\n### Minor"),
        showing({"text/markdown": "## Q & A"}),
        showing({"text/html": f"{script}<h2 id='own'>Own</h2>"}),
    )
    assert [line for line in html.splitlines() if line.startswith("<li>")] == [
        '<li><a href="#section-q-a">Q &amp; A</a></li>',
        '<li><a href="#section-q-a-1">Q &amp; A</a></li>',
        '<li><a href="#own">Own</a></li>',
    ]
    assert '<h2 id="section-q-a-1">' in html
    assert script in html


def test_shared_blocks_and_plotly_appear_once():
    style, script = '<style data-once="t">.t {}</style>', '<script type="module" data-once="t">one()</script>'
    each = '<script type="module">each()</script>'
    chart = {"application/vnd.plotly.v1+json": {"data": [], "layout": {}}}
    html = page(*map(showing, [{"text/html": style + script + each}, chart] * 2))
    assert [html.count(part) for part in (style, script, get_plotlyjs(), each, "<figure>")] == [1, 1, 1, 2, 2]

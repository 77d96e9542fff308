"""Turn an executed notebook into one HTML page that needs no network."""

import re
from collections.abc import Iterator
from html import escape, unescape
from importlib.resources import files
from typing import Any

import mistune
from jinja2 import Environment
from jinja2.utils import htmlsafe_json_dumps
from nbformat import NotebookNode
from plotly.offline import get_plotlyjs

_PLOTLY = "application/vnd.plotly.v1+json"
_ATTRIBUTES = r"""((?:\s(?:[^>"']|"[^"]*"|'[^']*')*+)?)"""
# Scripts and styles are matched whole, so that a heading quoted in one is left alone.
_ELEMENT = re.compile(rf"<(script|style|h1|h2){_ATTRIBUTES}>(.*?)</\1\s*>", re.DOTALL | re.IGNORECASE)
_CHART_MARKUP = re.compile(r"</?(?:b|i|em|sup|sub|span)(?:\s[^>]*)?>")

_markdown = mistune.create_markdown(escape=True, plugins=["table", "strikethrough"])


def export(notebook: NotebookNode, *, title: str) -> str:
    """The notebook's prose and outputs, without cells tagged `remove-cell`. `title` replaces its h1.

    HTML outputs pass through, so whoever makes one escapes its text. HTML in Markdown stays text.
    """
    bundles = list(_bundles(notebook))
    contents: dict[str, str] = {}
    seen: set[tuple[str, str]] = set()

    def tidy(element: re.Match[str]) -> str:
        tag, attributes, inside = element[1].lower(), element[2], element[3]
        if tag == "h2":
            text = unescape(re.sub(r"<[^>]*>", "", inside)).strip()
            if not (anchor := _attribute("id", attributes)):
                anchor = "section-" + re.sub(r"\W+", "-", text.lower()).strip("-")
                anchor += f"-{len(contents)}" if anchor in contents else ""
                attributes += f' id="{anchor}"'
            contents[anchor] = text
            return f"<h2{attributes}>{inside}</h2>"
        name = _attribute("data-once", attributes)
        if tag == "h1" or (tag, name) in seen:
            return ""
        if name:
            seen.add((tag, name))
        return element[0]

    body = "\n".join(_ELEMENT.sub(tidy, _html(bundle)) for bundle in bundles)
    return (
        Environment(autoescape=True, trim_blocks=True)
        .from_string(_asset("page.html.j2"))
        .render(
            title=title,
            contents=contents,
            body=body,
            css=_asset("page.css"),
            plotly=get_plotlyjs() if any(_PLOTLY in bundle for bundle in bundles) else "",
        )
    )


def _asset(name: str) -> str:
    return files("cardlab.reporting").joinpath(name).read_text(encoding="utf-8")


def _attribute(name: str, attributes: str) -> str:
    match = re.search(rf"""\s{name}=("[^"]*"|'[^']*'|\S+)""", attributes)
    return unescape(match[1].strip("\"'")) if match else ""


def _bundles(notebook: NotebookNode) -> Iterator[dict[str, Any]]:
    """All that a reader should see, each as its forms by media type."""
    for cell in notebook.cells:
        if "remove-cell" in cell.metadata.get("tags", ()):
            continue
        if cell.cell_type == "markdown":
            yield {"text/markdown": cell.source}
        for output in cell.get("outputs", ()):
            if output.get("name") == "stdout":
                yield {"text/plain": output.text}
            elif "data" in output and "application/vnd.jupyter.widget-view+json" not in output.data:
                yield output.data


def _html(bundle: dict[str, Any]) -> str:
    if _PLOTLY in bundle:
        return _chart(bundle[_PLOTLY])
    if "text/html" in bundle:
        return f'<div class="output">{bundle["text/html"]}</div>'
    if "text/markdown" in bundle:
        return f'<div class="prose">{_markdown(bundle["text/markdown"])}</div>'
    if "image/svg+xml" in bundle:
        return f'<div class="output">{bundle["image/svg+xml"]}</div>'
    text = escape(bundle.get("text/plain", ""))
    if "image/png" in bundle:
        return f'<img alt="{text}" src="data:image/png;base64,{bundle["image/png"]}">'
    return f"<pre>{text}</pre>" if text.strip() else ""


def _chart(figure: dict[str, Any]) -> str:
    """Plotly never wraps a title, so the title becomes a caption, which a phone can show whole."""
    layout = {"height": 400} | figure.get("layout", {})
    layout.pop("width", None)
    title, caption = layout.pop("title", {}), ""
    if text := _chart_text(title):
        caption = f"<figcaption>{text}<small>{_chart_text(title.get('subtitle', {}))}</small></figcaption>"
        layout["margin"] = layout.get("margin", {}) | {"t": 36}
    data = htmlsafe_json_dumps({"data": figure.get("data", []), "layout": layout})
    return (
        f'<figure>{caption}<div class="chart" style="height: {int(layout["height"])}px"></div>'
        f'<script type="application/json">{data}</script></figure>'
    )


def _chart_text(title: dict[str, Any]) -> str:
    return escape(unescape(_CHART_MARKUP.sub("", title.get("text", "").replace("<br>", " "))))

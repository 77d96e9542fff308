"""Turn an executed notebook into one HTML page that needs no network."""

import base64
import re
from collections.abc import Iterator
from html import escape, unescape
from importlib.resources import files
from typing import Any

import mistune
import numpy as np
import polars as pl
from jinja2 import Environment
from jinja2.utils import htmlsafe_json_dumps
from nbformat import NotebookNode
from plotly.offline import get_plotlyjs

from cardlab.lab.run import for_csv

_PLOTLY = "application/vnd.plotly.v1+json"
_ATTRIBUTES = r"""((?:\s(?:[^>"']|"[^"]*"|'[^']*')*+)?)"""
# Scripts and styles are matched whole, so that a heading quoted in one is left alone.
_ELEMENT = re.compile(rf"<(script|style|h1|h2){_ATTRIBUTES}>(.*?)</\1\s*>", re.DOTALL | re.IGNORECASE)
_CHART_MARKUP = re.compile(r"</?(?:b|i|em|sup|sub|span)(?:\s[^>]*)?>")

_FRAME = re.compile(
    r"<div><style>\s*\.dataframe.*?</style>\s*(?:<small>shape.*?</small>)?(<table.*?</table>)</div>", re.DOTALL
)
_PLOTTED = ("x", "y", "z", "labels", "values", "r", "theta")

_CODE_OR_COMMENT = re.compile(
    r"""(?P<code>
        ^[ >]*(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+) .*? (?:^[ >]*(?P=fence)|\Z)
        | \\[\\`] | (?P<ticks>`++) (?:(?!\n\s*(?:\n|<!--)).)*? (?<!`)(?P=ticks)(?!`) | `+
    ) | <!--.*?--> | ^[ ]*<!--(?!.*-->).*""",
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)

_markdown = mistune.create_markdown(escape=True, plugins=["table", "strikethrough"])


def export(notebook: NotebookNode, *, title: str) -> str:
    """The notebook's prose and outputs, without cells tagged `remove-cell`. `title` replaces its first h1.

    HTML outputs pass through, so whoever makes one escapes its text. HTML in Markdown stays text, without comments.
    """
    bundles = list(_bundles(notebook))
    contents: dict[str, str] = {}
    seen: set[tuple[str, str]] = set()

    def tidy(element: re.Match[str]) -> str:
        tag, attributes, inside = element[1].lower(), element[2], element[3]
        if tag == "h1" and (tag, "") not in seen:
            seen.add((tag, ""))
            return ""
        if tag in ("h1", "h2"):
            text = _attribute("data-short", attributes) or _text(inside)
            if not (anchor := _attribute("id", attributes)):
                anchor = "section-" + re.sub(r"\W+", "-", text.lower()).strip("-")
                anchor += f"-{len(contents)}" if anchor in contents else ""
                attributes += f' id="{anchor}"'
            contents[anchor] = text
            return f"<h2{attributes}>{inside}</h2>"
        name = _attribute("data-once", attributes)
        if (tag, name) in seen:
            return ""
        if name:
            seen.add((tag, name))
        return element[0]

    opening, body = list[str](), list[str]()  # the contents come between them, so that the answer is first
    for bundle in bundles:
        html = _ELEMENT.sub(tidy, _html(bundle))
        (body if contents else opening).append(html)
    return (
        Environment(autoescape=True, trim_blocks=True)
        .from_string(_asset("page.html.j2"))
        .render(
            title=title,
            contents=contents,
            opening="\n".join(opening),
            body="\n".join(body),
            css=_asset("page.css"),
            plotly=get_plotlyjs() if any(_PLOTLY in bundle for bundle in bundles) else "",
        )
    )


def title_in(notebook: NotebookNode) -> str | None:
    """Its first h1."""
    elements = (
        each for bundle in _bundles(notebook) if _PLOTLY not in bundle for each in _ELEMENT.finditer(_html(bundle))
    )
    return next((_text(each[3]) for each in elements if each[1].lower() == "h1"), None)


def _text(html: str) -> str:
    return unescape(re.sub(r"<[^>]*>", "", html)).strip()


def _asset(name: str) -> str:
    return files("cardlab.reports").joinpath(name).read_text(encoding="utf-8")


def _attribute(name: str, attributes: str) -> str:
    match = re.search(rf"""\s{name}=("[^"]*"|'[^']*'|\S+)""", attributes)
    return unescape(match[1].strip("\"'")) if match else ""


def _bundles(notebook: NotebookNode) -> Iterator[dict[str, Any]]:
    """All that a reader should see, each as its forms by media type."""
    for cell in notebook.cells:
        if "remove-cell" in cell.metadata.get("tags", ()):
            continue
        if cell.cell_type == "markdown":
            source = cell.source
            for name, forms in cell.get("attachments", {}).items():  # pictures that were pasted in
                kind, data = next(iter(forms.items()))
                source = source.replace(f"(attachment:{name})", f"(data:{kind};base64,{data})")
            yield {"text/markdown": source}
        for output in cell.get("outputs", ()):
            if output.get("name") == "stdout":
                yield {"text/plain": output.text}
            elif "data" in output and "application/vnd.jupyter.widget-view+json" not in output.data:
                yield output.data


def _html(bundle: dict[str, Any]) -> str:
    if _PLOTLY in bundle:
        return _chart(bundle[_PLOTLY], bundle.get("text/csv"))
    if "text/html" in bundle:
        return f'<div class="output">{_FRAME.sub(_plain_table, bundle["text/html"])}</div>'
    if "text/markdown" in bundle:
        source = _CODE_OR_COMMENT.sub(r"\g<code>", bundle["text/markdown"])  # a comment is its writer's own note
        return f'<div class="prose">{_markdown(source)}</div>'
    if "image/svg+xml" in bundle:
        return f'<div class="output">{bundle["image/svg+xml"]}</div>'
    text = escape(bundle.get("text/plain", ""))
    for kind in ("image/png", "image/jpeg"):
        if kind in bundle:
            return f'<img alt="{text}" src="data:{kind};base64,{bundle[kind]}">'
    return f"<pre>{text}</pre>" if text.strip() else ""


def _plain_table(frame: re.Match[str]) -> str:
    """A Polars table without its shape, its row of types and the quotes round its text."""
    table = re.sub(r"<tr><td>(?:(?!</tr>).)*</tr></thead>", "</thead>", frame[1]).replace(' border="1"', "")
    return re.sub(r"<td>&quot;(.*?)(?:&quot;)?</td>", r'<td class="words">\1</td>', table).replace(
        "<td>null<", "<td>–<"
    )


def _numbers(values: Any) -> list[Any]:
    """A trace's values, row after row. Plotly packs arrays of numbers in base64."""
    if isinstance(values, dict):
        return list(np.frombuffer(base64.b64decode(values["bdata"]), values["dtype"]).tolist())
    return [each for row in values for each in (row if isinstance(row, list) else [row])]


def _plotted(traces: list[dict[str, Any]]) -> str:
    """What anyone's chart draws, as CSV with a row for each point."""
    frames = []
    for trace in traces:
        source = trace.get("link", {}) if trace.get("type") == "sankey" else trace
        keys = [key for key in (*_PLOTTED, "source", "target", "value") if isinstance(source.get(key), list | dict)]
        columns = {key: _numbers(source[key]) for key in keys}
        if {"x", "y", "z"} <= columns.keys() and len(columns["z"]) > len(columns["x"]):  # a grid
            x, y = columns["x"], columns["y"]
            columns |= {"x": x * len(y), "y": [each for each in y for _ in x]}
        parts = [pl.DataFrame({key: values}, strict=False) for key, values in columns.items()]
        if parts:
            frame = pl.concat(parts, how="horizontal_extend").select(
                pl.lit(str(trace.get("name", ""))).alias("series"), pl.all()
            )
            frames.append(for_csv(frame).cast(pl.String))
    return pl.concat(frames, how="diagonal").write_csv() if frames else ""


def _chart(figure: dict[str, Any], csv: str | None) -> str:
    """Plotly never wraps a title, so the title becomes a caption, which a phone can show whole."""
    layout = {"height": 400} | figure.get("layout", {})
    layout.pop("width", None)
    title, caption = layout.pop("title", {}), ""
    if text := _chart_text(title):
        caption = f"<figcaption>{text}<small>{_chart_text(title.get('subtitle', {}))}</small></figcaption>"
        layout["margin"] = layout.get("margin", {}) | {"t": 36}
    data = htmlsafe_json_dumps({"data": figure.get("data", []), "layout": layout})
    rows = base64.b64encode((csv or _plotted(figure.get("data", []))).encode("utf-8-sig")).decode()
    link = f'<a class="data" download="chart.csv" href="data:text/csv;base64,{rows}">Download this chart&#39;s data</a>'
    return (
        f'<figure>{caption}<div class="chart" style="height: {int(layout["height"])}px"></div>'
        f'<script type="application/json">{data}</script>{link * (len(rows) > 4)}</figure>'
    )


def _chart_text(title: dict[str, Any]) -> str:
    return escape(unescape(_CHART_MARKUP.sub("", title.get("text", "").replace("<br>", " "))))

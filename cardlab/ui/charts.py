"""Plotly charts, in one theme, from the descriptions that answers carry."""

import json
from collections.abc import Iterator
from html import escape
from itertools import cycle
from typing import Any

import plotly.graph_objects as go
import polars as pl

from cardlab.analysis.answer import Answer, Plot
from cardlab.engine.markup import h

INK, FAINT = "#1c2430", "#e4e7eb"
COLOURS = ["#1f6f5c", "#e08a00", "#3b6fc4", "#b8478c", "#6b7280", "#56b4e9", "#a33a1f", "#8a7d00"]
# Each series differs in more than colour.
PATTERNS = ["", "/", ".", "x", "\\", "-", "+", "|"]
SYMBOLS = ["circle", "square", "diamond", "triangle-up", "x", "star", "triangle-down", "cross"]
DASHES = ["solid", "dash", "dot", "dashdot", "longdash", "longdashdot"]

_AXIS = {
    "gridcolor": FAINT,
    "linecolor": "#9aa1ab",
    "zeroline": False,
    "automargin": True,
    "title": {"standoff": 10},
}
THEME = go.layout.Template(
    layout={
        "font": {
            "family": "system-ui, -apple-system, Segoe UI, Roboto, sans-serif",
            "size": 13,
            "color": INK,
        },
        "title": {"x": 0.01, "xanchor": "left", "font": {"size": 16, "weight": 600}},
        "paper_bgcolor": "#fff",
        "plot_bgcolor": "#fff",
        "colorway": COLOURS,
        "xaxis": {**_AXIS, "showgrid": False, "showline": True},
        "yaxis": _AXIS,
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom", "x": 0, "traceorder": "normal"},
        "modebar": {"remove": ["sendChartToCloud", "lasso2d", "select2d"]},
        "margin": {"l": 20, "r": 24, "t": 100, "b": 20},
    }
)


def text(value: Any) -> Any:
    """Plotly reads some HTML in labels, so a user's text is escaped."""
    return escape(value, quote=False).replace("%{", "%&#123;") if isinstance(value, str) else value


def _values(data: pl.DataFrame, column: str | None) -> list[Any]:
    return [text(str(value) if isinstance(value, bool) else value) for value in data[column or ""]]


def _series(plot: Plot, data: pl.DataFrame) -> Iterator[tuple[int, dict[str, Any], pl.DataFrame]]:
    parts = data.partition_by(plot.series, maintain_order=True) if plot.series else [data]
    for number, part in zip(cycle(range(len(COLOURS))), parts):
        name = text(str(part[plot.series][0])) if plot.series else ""
        yield number, {"name": name, "showlegend": bool(plot.series)}, part


def _hover(plot: Plot, part: pl.DataFrame, label: str, measure: str) -> dict[str, Any]:
    """A point's `customdata` is its interval, and then the number of a game behind it if there is one."""
    form = ".1%" if plot.percent else ",.4~r"
    interval = f" (%{{customdata[0]:{form}}} to %{{customdata[1]:{form}}})" if "low" in part.columns else ""
    extras = part.select(
        pl.col(name) if name in part.columns else pl.lit(None).alias(name) for name in ("low", "high", "example")
    )
    return {
        "customdata": [list(row) for row in extras.rows()],
        "hovertemplate": f"{label}: %{{{measure}:{form}}}{interval}<extra>%{{fullData.name}}</extra>",
    }


def _whiskers(plot: Plot, part: pl.DataFrame, colour: str) -> dict[str, Any] | None:
    if "low" not in part.columns:
        return None
    above, below = (part["high"] - part[plot.y]).to_list(), (part[plot.y] - part["low"]).to_list()
    return {
        "array": above,
        "arrayminus": below,
        "color": colour,
        "thickness": 1.5,
        "width": 4 if len(part) < 20 else 0,
    }


def _bars(plot: Plot, data: pl.DataFrame) -> Iterator[Any]:
    for number, named, part in _series(plot, data):
        pattern = {"shape": PATTERNS[number], "fgcolor": "#fff", "bgcolor": COLOURS[number], "solidity": 0.12}
        yield go.Bar(
            x=_values(part, plot.x),
            y=_values(part, plot.y),
            error_y=_whiskers(plot, part, INK) if plot.kind == "bars" else None,
            marker={"color": COLOURS[number], "pattern": pattern, "opacity": 0.85},
            **named,
            **_hover(plot, part, "%{x}", "y"),
        )


def _dots(plot: Plot, data: pl.DataFrame) -> Iterator[Any]:
    for number, named, part in _series(plot, data):
        yield go.Scatter(
            x=_values(part, plot.y),
            y=[str(value) for value in _values(part, plot.x)],
            mode="markers",
            orientation="h",
            error_x=_whiskers(plot, part, COLOURS[number]),
            marker={"color": COLOURS[number], "symbol": SYMBOLS[number], "size": 10},
            **named,
            **_hover(plot, part, "%{y}", "x"),
        )


def _see_through(colour: str, opacity: float) -> str:
    return f"rgba({', '.join(str(byte) for byte in bytes.fromhex(colour[1:]))}, {opacity})"


def _lines(plot: Plot, data: pl.DataFrame) -> Iterator[Any]:
    for number, named, part in _series(plot, data):
        x, colour, few = _values(part, plot.x), COLOURS[number], len(part) <= 12
        if "low" in part.columns and not few:
            band = {
                "fill": "toself",
                "fillcolor": _see_through(colour, 0.15),
                "line": {"width": 0},
                "mode": "lines",
            }
            edge = part["high"].to_list() + part["low"].to_list()[::-1]
            yield go.Scatter(
                x=x + x[::-1], y=edge, hoverinfo="skip", showlegend=False, legendgroup=named["name"], **band
            )
        yield go.Scatter(
            x=x,
            y=_values(part, plot.y),
            mode="lines+markers" if few else "lines",
            line={"color": colour, "dash": DASHES[number % len(DASHES)], "width": 2},
            marker={"symbol": SYMBOLS[number], "size": 8},
            error_y=_whiskers(plot, part, colour) if few else None,
            legendgroup=named["name"],
            **named,
            **_hover(plot, part, "%{x}", "y"),
        )


def _heat(plot: Plot, data: pl.DataFrame) -> Iterator[Any]:
    yield go.Heatmap(
        x=_values(data, plot.x),
        y=_values(data, plot.y),
        z=_values(data, plot.value),
        colorscale=[[0, "#f3f7f5"], [1, COLOURS[0]]],
        showscale=False,
        texttemplate=f"%{{z:{'.0%' if plot.percent else ',.3~r'}}}",
        xgap=2,
        ygap=2,
        name="",
        hoverongaps=False,
        text=[
            f"{low:.1%} to {high:.1%}" if plot.percent else f"{low:,.3g} to {high:,.3g}"
            for low, high in (data.select("low", "high").rows() if "low" in data.columns else ())
        ],
        hovertemplate=f"%{{x}}, %{{y}}: %{{z:{'.1%' if plot.percent else ',.4~r'}}}"
        + " (%{text})" * ("low" in data.columns),
    )


def _flow(plot: Plot, data: pl.DataFrame) -> Iterator[Any]:
    sources, targets = _values(data, plot.x), _values(data, plot.y)
    nodes = list(dict.fromkeys(sources + targets))
    colours = [COLOURS[0] if node in sources else COLOURS[1] for node in nodes]
    yield go.Sankey(
        node={
            "label": nodes,
            "color": colours,
            "pad": 22,
            "thickness": 14,
            "line": {"width": 0},
            "align": "left",
        },
        link={
            "source": [nodes.index(node) for node in sources],
            "target": [nodes.index(node) for node in targets],
            "value": _values(data, plot.value),
            "color": [_see_through(colours[nodes.index(node)], 0.3) for node in targets],
        },
        valueformat=".1%" if plot.percent else ",",
        textfont={"shadow": "none", "color": INK},
    )


_TRACES = {"bars": _bars, "stack": _bars, "lines": _lines, "dots": _dots, "heat": _heat, "flow": _flow}


def _axes(figure: go.Figure, plot: Plot, data: pl.DataFrame) -> None:
    across: dict[str, Any] = {"title": {"text": text(plot.x_title)}}
    measure: dict[str, Any] = {"title": {"text": text(plot.y_title)}}
    for axis, column in ((across, plot.x), (measure, plot.y)):
        if not data.schema[column].is_numeric() or plot.kind == "heat":
            axis |= {
                "type": "category",
                "categoryarray": list(dict.fromkeys(_values(data, column))),
                "showgrid": False,
            }
    if data.schema[plot.x].is_integer() and data[plot.x].n_unique() <= 12:
        across["tickvals"] = data[plot.x].unique().sort().to_list()
    if plot.percent and plot.kind != "heat":
        measure["tickformat"] = ".1~%"
    if plot.kind == "dots":
        across |= {"type": "category", "autorange": "reversed", "showgrid": True}
        per_row = 14 + 12 * (data[plot.series].n_unique() if plot.series else 1)
        height = max(270, 170 + per_row * data[plot.x].n_unique())
        figure.update_layout(xaxis={**measure, "showgrid": True}, yaxis=across, scattermode="group", height=height)
    else:
        figure.update_layout(xaxis=across, yaxis=measure, barmode="relative" if plot.kind == "stack" else "group")
    if plot.reference:
        at, label = plot.reference
        line = {
            "line": {"color": INK, "width": 1, "dash": "dot"},
            "annotation_text": text(label),
            "opacity": 1,
        }
        if plot.kind == "dots":
            figure.add_vline(at, annotation_position="top", **line)
        else:
            figure.add_hline(at, annotation_position="top left", annotation_bgcolor="#ffffffd0", **line)


def draw(plot: Plot | None, frame: pl.DataFrame) -> go.Figure:
    figure = go.Figure(layout={"template": THEME, "height": 400})
    data = frame if plot is None or plot.data is None else plot.data
    if plot is None or data.is_empty():
        return figure.update_layout(title_text="Nothing to show", xaxis_visible=False, yaxis_visible=False, height=160)
    figure.add_traces(list(_TRACES[plot.kind](plot, data)))
    note = plot.subtitle or (
        "Lines show 95% intervals." if "low" in data.columns and plot.kind in ("bars", "dots") else ""
    )
    figure.update_layout(
        title={"text": text(plot.title), "subtitle": {"text": text(note), "font": {"color": "#566070"}}}
    )
    if plot.kind != "flow":
        _axes(figure, plot, data)
    return figure


def bundle(figure: go.Figure) -> dict[str, Any]:
    """A chart as a notebook's output, without Plotly's renderers and whatever they load."""
    chart = json.loads(figure.to_json()) | {"config": {"displaylogo": False, "responsive": True}}
    return {"application/vnd.plotly.v1+json": chart, "text/plain": figure.layout.title.text or "A chart"}


def show(answer: Answer) -> None:
    from IPython.display import display

    if answer._plot is not None:
        display(bundle(answer.chart), raw=True)
    sentence = h("p.cl-answer", answer.sentence, style="max-width:56em;font-size:15px;line-height:1.5;text-align:left")
    display({"text/html": str(sentence), "text/plain": answer.sentence}, raw=True)

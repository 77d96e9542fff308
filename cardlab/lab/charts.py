"""Plotly charts, in one theme, from the descriptions that answers carry."""

import json
import math
import re
import textwrap
from collections.abc import Iterator
from html import escape, unescape
from typing import Any

import plotly.graph_objects as go
import plotly.io
import polars as pl
from markupsafe import Markup

from cardlab.basics.english import figure
from cardlab.basics.errors import BadValue
from cardlab.drawing.markup import h, join
from cardlab.drawing.page import chart_style
from cardlab.drawing.plot import Plot
from cardlab.lab.answer import Answer
from cardlab.lab.frame_files import for_csv

INK, QUIET, FAINT, CLEAR = "#1c2430", "#566070", "#e4e7eb", "rgba(0, 0, 0, 0)"
MARK = "#a33a1f"
COLOURS = ["#1f6f5c", "#e08a00", "#3b6fc4", "#b8478c", "#6b7280", "#56b4e9", "#a33a1f", "#8a7d00"]
SHADES = [[0, "#f3f7f5"], [1, "#4fb096"]]  # light enough for dark figures in every cell
# Each series differs in more than colour.
PATTERNS = ["", "/", ".", "x", "\\", "-", "+", "|"]
SYMBOLS = ["circle", "square", "diamond", "triangle-up", "x", "star", "triangle-down", "cross"]
DASHES = ["solid", "dash", "dot", "dashdot", "longdash", "longdashdot"]
# Plotly wraps nothing. These are letters to a line: all but the title's are what fits on a phone.
TITLE, AXIS, LABEL, TICK = 64, 38, 20, 10

# `charts.css` knows our charts by this all but white, and darkens them under a dark theme.
PAPER = "#fffffe"

_AXIS = {
    "gridcolor": FAINT,
    "linecolor": "#9aa1ab",
    "zeroline": False,
    "automargin": True,
    "title": {"standoff": 10, "font": {"size": 13}},
    "ticklabelstandoff": 3,
}
THEME = go.layout.Template(
    layout={
        "font": {
            "family": "system-ui, -apple-system, Segoe UI, Roboto, sans-serif",
            "size": 13,
            "color": INK,
        },
        "title": {"x": 0, "y": 1, "yanchor": "top", "pad": {"t": 24, "l": 8}, "font": {"size": 16, "weight": 600}},
        "paper_bgcolor": PAPER,
        "plot_bgcolor": PAPER,
        "colorway": COLOURS,
        "colorscale": {"sequential": SHADES, "diverging": [[0, "#e08a00"], [0.5, "#f7f7f5"], [1, "#4fb096"]]},
        "xaxis": {**_AXIS, "showgrid": False, "showline": True},
        "yaxis": _AXIS,
        # Placed by the container, a legend gets room of its own, however many rows it needs.
        "legend": {"orientation": "h", "xref": "container", "x": 0, "yref": "container", "y": 0, "yanchor": "bottom"},
        "hoverlabel": {"namelength": -1, "bgcolor": "#fff", "bordercolor": QUIET, "font": {"color": INK}},
        "modebar": {"remove": ["sendChartToCloud", "lasso2d", "select2d"]},
        "margin": {"l": 8, "r": 20, "t": 36, "b": 12},
    }
)


class Chart(go.Figure):  # type: ignore[misc]
    """A Plotly figure that brings to a notebook the style by which it follows the theme."""

    def _ipython_display_(self) -> None:
        _show_figure(self)


def _show_figure(chart: go.Figure) -> None:
    if (chart.layout.paper_bgcolor or chart.layout.template.layout.paper_bgcolor) == PAPER:
        _display({"text/html": str(chart_style()), "text/plain": ""})
    _display(bundle(chart))


def use_theme() -> None:
    """Give your own Plotly charts cardlab's look from now on, in Jupyter's light and dark themes alike."""
    from IPython import get_ipython

    # Our own charts set these one by one.
    theme = go.layout.Template(THEME).update(
        layout={
            "height": 380,
            "margin_t": 56,
            "autotypenumbers": "strict",  # or the card "+2" would be taken for a number
            "shapedefaults": {"line": {"color": INK, "width": 1.5}},
        },
        data={
            "bar": [{"marker": {"opacity": 0.75}, "error_y": {"color": INK, "thickness": 1.5}}],
            "scatter": [{"marker": {"size": 9}, "error_y": {"thickness": 1.5}}],
        },
    )
    plotly.io.templates["cardlab"], plotly.io.templates.default = theme, "cardlab"
    if shell := get_ipython():
        shell.display_formatter.ipython_display_formatter.for_type(go.Figure, _show_figure)


def along_steps(chart: go.Figure, steps: int) -> go.Figure:
    """A copy of a chart, fit to go above a replay: it is low, spans the game, and takes a click anywhere."""
    if not isinstance(chart, go.Figure):
        raise BadValue(f"The chart is a Plotly figure, such as px.line(...), not {chart!r:.60}.")
    along = [trace.x for trace in chart.data if getattr(trace, "x", None) is not None]
    if any(isinstance(x, str) for values in along for x in values):
        raise BadValue("The chart's x axis is the step, so it needs numbers, such as the column `move` of run.events.")
    copy, layout = Chart(chart), chart.layout
    copy.update_layout(
        height=layout.height or 260, hovermode=layout.hovermode or "x", clickanywhere=True, dragmode=False
    )
    whole_game = -0.5 - steps / 100, steps * 1.01 + 0.5
    return copy.update_xaxes(range=layout.xaxis.range or whole_game, fixedrange=True)  # or two quick clicks rescale it


def _display(forms: dict[str, Any]) -> None:
    from IPython.display import display

    display(forms, raw=True)


def text(value: Any) -> Any:
    """Plotly reads some HTML in labels, so a user's text is escaped."""
    return escape(value, quote=False).replace("%{", "%&#123;") if isinstance(value, str) else value


def _wrapped(value: Any, width: int) -> str:
    """Escaped, in lines of about this width. A line that was given stays one."""
    wrapper = textwrap.TextWrapper(width, break_on_hyphens=False, break_long_words=width >= LABEL)
    lines = (line for given in str(value).split("\n") for line in wrapper.wrap(given))
    return "<br>".join(map(text, lines))


def _axis_title(title: str, width: int) -> dict[str, Any]:
    """A long one breaks before its units."""
    return {"title": {"text": _wrapped(title.replace(" (", "\n(") if len(title) > width else title, width)}}


def _values(data: pl.DataFrame, column: str | None) -> list[Any]:
    return [text(str(value) if isinstance(value, bool) else value) for value in data[column or ""]]


def _series(plot: Plot, data: pl.DataFrame) -> Iterator[tuple[int, dict[str, Any], pl.DataFrame]]:
    """Each series, with the number of its style. The members of an Enum keep theirs from chart to chart."""
    if not plot.series:
        yield 0, {"name": "", "showlegend": False}, data
        return
    kind = data.schema[plot.series]
    for number, part in enumerate(data.partition_by(plot.series, maintain_order=True)):
        name = part[plot.series][0]
        place = kind.categories.to_list().index(name) if isinstance(kind, pl.Enum) and name is not None else number
        yield place % len(COLOURS), {"name": _wrapped(name, AXIS), "showlegend": True, "legendrank": place}, part


def _hover(plot: Plot, part: pl.DataFrame, label: str, measure: str) -> dict[str, Any]:
    """A point's `customdata` is its interval, and then the number of a game behind it if there is one."""
    form = ".1%" if plot.percent else ",.4~r"
    interval = f" (%{{customdata[0]:{form}}} to %{{customdata[1]:{form}}})" if "low" in part.columns else ""
    extras = part.select(
        pl.col(name) if name in part.columns else pl.lit(None).alias(name) for name in ("low", "high", "example")
    )
    named = "label" in part.columns
    return {
        "customdata": [list(row) for row in extras.rows()],
        "hovertext": _values(part, "label") if named else None,
        "hovertemplate": f"{'%{hovertext}' if named else label}: %{{{measure}:{form}}}{interval}"
        "<extra>%{fullData.name}</extra>",
    }


def _whiskers(plot: Plot, part: pl.DataFrame, colour: str) -> dict[str, Any] | None:
    if "low" not in part.columns:
        return None
    above, below = (part["high"] - part[plot.y]).to_list(), (part[plot.y] - part["low"]).to_list()
    return {
        "array": above,
        "arrayminus": below,
        "color": colour,
        "thickness": 1.5 if len(part) < 20 or plot.kind == "dots" else 1,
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
            **_hover(plot, part.with_columns(label=pl.col(plot.x)), "", "x"),
        )


def _see_through(colour: str, opacity: float) -> str:
    return f"rgba({', '.join(str(byte) for byte in bytes.fromhex(colour[1:]))}, {opacity})"


def _lines(plot: Plot, data: pl.DataFrame) -> Iterator[Any]:
    for number, named, part in _series(plot, data):
        x, colour, few = _values(part, plot.x), COLOURS[number], len(part) <= 12
        if "low" in part.columns and not few:
            edge = part["high"].to_list() + part["low"].to_list()[::-1]
            band = {"fill": "toself", "fillcolor": _see_through(colour, 0.15), "line": {"width": 0}, "mode": "lines"}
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
        colorscale=SHADES,
        showscale=False,
        texttemplate=f"%{{z:{'.0%' if plot.percent else ',.3~r'}}}",
        textfont={"color": INK},
        xgap=2,
        ygap=2,
        name="",
        hoverongaps=False,
        text=[
            " to ".join(figure(end, percent=plot.percent) for end in ends if end is not None)
            for ends in (data.select("low", "high").rows() if "low" in data.columns else ())
        ],
        hovertemplate=f"%{{x}}, %{{y}}: %{{z:{'.1%' if plot.percent else ',.4~r'}}}"
        + " (%{text})" * ("low" in data.columns),
    )


def _flow(plot: Plot, data: pl.DataFrame) -> Iterator[Any]:
    nodes = list(dict.fromkeys([*data[plot.x], *data[plot.y]]))
    sources, targets = ([nodes.index(node) for node in data[column]] for column in (plot.x, plot.y))
    colours = [COLOURS[0] if at in sources else COLOURS[1] for at in range(len(nodes))]
    labels = ["<br>".join(_wrapped(part, TICK) for part in re.split(r" (?=\()", str(node))) for node in nodes]
    depths, values = [0] * len(nodes), data[plot.value or ""].to_list()
    for _ in nodes:
        for source, target in zip(sources, targets, strict=True):
            depths[target] = max(depths[target], depths[source] + 1)
    # The last column's labels would be drawn backwards, over their neighbours, so an unseen one follows it.
    yield go.Sankey(
        node={
            "label": [*labels, ""],
            "color": [*colours, CLEAR],
            "pad": 30,
            "thickness": 8,
            "line": {"width": 0},
            "align": "left",
        },
        link={
            "source": [*sources, depths.index(max(depths))],
            "target": [*targets, len(nodes)],
            "value": [*values, min(filter(None, values), default=0) / 1e6],
            "color": [*(_see_through(colours[target], 0.3) for target in targets), CLEAR],
        },
        valueformat=".1%" if plot.percent else ",",
        textfont={"shadow": "none", "color": INK, "size": 11},
    )


_TRACES = {"bars": _bars, "stack": _bars, "lines": _lines, "dots": _dots, "heat": _heat, "flow": _flow}


def _categories(data: pl.DataFrame, column: str, width: int) -> dict[str, Any]:
    names = data[column].unique(maintain_order=True)
    places = [str(value) for value in _values(names.to_frame(), column)]
    labels = [_wrapped(name, width) for name in names]
    return {"type": "category", "categoryarray": places, "tickvals": places, "ticktext": labels, "showgrid": False}


def _span(plot: Plot, data: pl.DataFrame) -> tuple[float, float] | None:
    """All that is drawn, with a margin."""
    drawn = [end for name in (plot.y, "low", "high") if name in data.columns for end in data[name].drop_nulls()]
    ends = [end for end in (*drawn, *(plot.band or ())[:2], *(plot.reference or ())[:1]) if math.isfinite(end)]
    margin = (max(ends) - min(ends)) / 20 if ends else 0
    return (min(ends) - margin, max(ends) + margin) if margin else None


def _axes(chart: go.Figure, plot: Plot, data: pl.DataFrame) -> int:
    """Lay out the axes, and return the height that they need."""
    sideways, height = plot.kind == "dots", 330
    across, measure = _axis_title(plot.x_title, AXIS), _axis_title(plot.y_title, AXIS - 8 * sideways)
    if sideways or plot.kind == "heat" or not data.schema[plot.x].is_numeric():
        turned = data[plot.x].n_unique() > 6  # so many labels stand on end on a phone
        across |= _categories(data, plot.x, LABEL if sideways or turned else TICK)
        across["autotickangles"] = [0, 90]
    elif data.schema[plot.x].is_integer() and data[plot.x].n_unique() <= 12:
        across["tickvals"] = data[plot.x].unique().sort().to_list()
    if plot.kind == "heat":
        measure |= _categories(data, plot.y, LABEL)
        height = max(height, 70 + 30 * len(measure["tickvals"]))
    else:
        measure |= {"tickformat": ".1~%" if plot.percent else ",~r", "range": plot.span}
    shared = bool(plot.series) and data[plot.x].n_unique() < data.height
    if sideways:
        rows = across["ticktext"]
        most = data[plot.series or plot.x].n_unique() if shared else 1
        height = max(190, 100 + len(rows) * (8 + 16 * max(most, *(row.count("<br>") + 1 for row in rows))))
        across |= {"range": [len(rows) - 0.5, -0.5], "showgrid": True, "tickfont": {"size": 12}}
        chart.update_layout(xaxis={**measure, "showgrid": True, "tickangle": 0}, yaxis=across)
    else:
        chart.update_layout(xaxis=across, yaxis=measure, barmode="relative" if plot.kind == "stack" else "group")
    if shared and sideways:
        # Side by side, so that no whisker hides another. Plotly would then start at 0, as it does for bars.
        chart.update_layout(scattermode="group", scattergap=0.45, xaxis_range=plot.span or _span(plot, data))
    return height


def _guides(chart: go.Figure, plot: Plot) -> None:
    """Reference lines are named in the legend, where their labels cover nothing."""
    sideways = plot.kind == "dots"

    def named(label: str) -> dict[str, Any]:
        return {"name": _wrapped(label, AXIS), "showlegend": True, "exclude_empty_subplots": False}

    def line(dash: str) -> dict[str, Any]:
        return {"line": {"color": INK, "width": 1.5, "dash": dash}, "opacity": 1}

    if plot.band:
        low, high, label = plot.band
        shade = {"fillcolor": _see_through(COLOURS[0], 0.16), "line_width": 0, "layer": "below", "opacity": 1}
        (chart.add_vrect if sideways else chart.add_hrect)(low, high, **shade, **named(label))
    if plot.reference:
        at, label = plot.reference
        (chart.add_vline if sideways else chart.add_hline)(at, **line("dot"), **named(label))
    for number, (at, label) in enumerate(sorted(plot.marks)):
        chart.add_vline(at, **line(DASHES[number % len(DASHES)]), **named(label))


def _callout(chart: go.Figure, plot: Plot, data: pl.DataFrame) -> None:
    """An arrow to the point that the title is about. Its words lean towards the middle, where there is room."""
    places = data[plot.x].to_list()
    if not plot.callout or plot.callout[0] not in places:
        return
    at, words = plot.callout
    rows = [number for number, place in enumerate(places) if place == at]  # of several series, the middle one is meant
    row, sideways = data.row(rows[len(rows) // 2], named=True), plot.kind == "dots"
    if sideways:
        leftwards = row[plot.y] > (min(data[plot.y]) + max(data[plot.y])) / 2
        point = {"x": row[plot.y], "y": list(dict.fromkeys(places)).index(at), "ay": -20}
    else:
        leftwards = places.index(at) >= len(places) / 2
        across = at if data.schema[plot.x].is_numeric() else list(dict.fromkeys(places)).index(at)
        point = {"x": across, "y": row.get("high", row[plot.y]), "ay": -26}
    chart.add_annotation(
        **point, text=_wrapped(words, AXIS if sideways else LABEL), ax=-14 if leftwards else 14,
        xanchor="right" if leftwards else "left", align="left", standoff=5, arrowcolor=MARK, arrowwidth=1.5,
        font={"color": MARK, "size": 13, "weight": 600}, bgcolor=_see_through(PAPER, 0.8),
    )  # fmt: skip


def _note(plot: Plot, data: pl.DataFrame) -> str:
    has_whiskers = "low" in data.columns and plot.kind in ("bars", "dots")
    return plot.subtitle or ("Lines show 95% intervals." if has_whiskers else "")


def caption(plot: Plot, data: pl.DataFrame) -> Markup:
    """The title as HTML, which wraps at any width. It reads well with no style, as in an untrusted notebook."""
    return h("div.cl-caption", h("b", plot.title), " ", h("br"), h("small", _note(plot, data)))


def untitled(plot: Plot, data: pl.DataFrame) -> go.Figure:
    """A chart to go under its `caption`."""
    chart = Chart(list(_TRACES[plot.kind](plot, data)), {"template": THEME, "legend_traceorder": "normal"})
    height = 460 if plot.kind == "flow" else _axes(chart, plot, data)
    _guides(chart, plot)
    _callout(chart, plot, data)
    keys = data[plot.series].n_unique() if plot.series else 0
    return chart.update_layout(height=height + 40 + 10 * keys, showlegend=True)


def draw(plot: Plot | None, data: pl.DataFrame) -> go.Figure:
    """A chart that stands alone, with its title."""
    if plot is None or data.is_empty():
        blank = {"template": THEME, "height": 160, "xaxis_visible": False, "yaxis_visible": False}
        return Chart().update_layout(title_text="Nothing to show", **blank)
    chart, title, note = untitled(plot, data), _wrapped(plot.title, TITLE), _wrapped(_note(plot, data), TITLE + 20)
    room = 21 * (title.count("<br>") + 1) + 18 * (note.count("<br>") + 1)
    return chart.update_layout(
        title={"text": title, "subtitle": {"text": note, "font": {"color": QUIET, "size": 13}}},
        margin_t=room + 44,
        height=chart.layout.height + room,
    )


def bundle(chart: go.Figure) -> dict[str, Any]:
    """A chart as a notebook's output, without Plotly's renderers. Where it cannot be drawn, its title shows."""
    # JupyterLab fits the width by itself. Plotly's `responsive` would also take the height from a box that has none.
    data = json.loads(chart.to_json()) | {"config": {"displaylogo": False}}
    if height := chart.layout.height or chart.layout.template.layout.height:  # JupyterLab does not ask the template
        data["layout"]["height"] = height
    title = unescape((chart.layout.title.text or "").replace("<br>", " "))
    return {"application/vnd.plotly.v1+json": data, "text/plain": title or "(JupyterLab draws the chart here.)"}


def with_data(answer: Answer) -> dict[str, Any] | None:
    """An answer's untitled chart as an output, with the rows behind it for a report to offer."""
    if not (plot := answer.plot) or (data := answer.plotted).is_empty():
        return None
    return bundle(untitled(plot, data)) | {"text/csv": for_csv(data).write_csv()}


def note_of(answer: Answer) -> str:
    return _note(answer.plot, answer.plotted) if answer.plot else ""


def show(answer: Answer) -> None:
    """The words are HTML and plain text, so they outlive the kernel and show wherever the chart cannot."""
    sentence = join(chart_style(), h("p.cl-answer", answer.sentence))
    if answer.scorecard:
        headline = h("div.cl-caption", answer.headline if answer.status == "too-few" else h("b", answer.headline))
        _display({"text/html": str(join(headline, answer.scorecard.html(), sentence)), "text/plain": str(answer)})
        return
    if (plot := answer.plot) and (chart := with_data(answer)):
        _display({"text/html": str(caption(plot, answer.plotted)), "text/plain": plot.title})
        _display(chart)
    _display({"text/html": str(sentence), "text/plain": answer.sentence})

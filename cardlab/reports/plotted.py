"""A Plotly figure as a page shows it: a caption, the figure, and its data as CSV."""

from __future__ import annotations

import base64
import re
from collections.abc import Iterator
from html import unescape
from typing import Any

import numpy as np
import polars as pl

from cardlab.lab.frame_files import for_csv

_MARKUP = re.compile(r"</?(?:a|b|i|em|sup|sub|span)(?:\s[^>]*)?>")
_PLOTTED = ("x", "y", "z", "labels", "values", "r", "theta", "source", "target", "value")


def chart(figure: dict[str, Any], csv: str | None) -> dict[str, Any]:
    """Plotly never wraps a title, so the title becomes a caption, which a phone can show whole."""
    layout = {"height": 400} | figure.get("layout", {})
    layout.pop("width", None)
    title = layout.pop("title", {})
    if _text(title):
        layout["margin"] = layout.get("margin", {}) | {"t": 36}
    if not csv and (tables := list(_tables(figure))):
        csv = pl.concat(tables, how="diagonal").write_csv()
    return {
        "figure": {"data": figure.get("data", []), "layout": layout, "frames": figure.get("frames", [])},
        "title": _text(title),
        "subtitle": _text(title.get("subtitle", {})),
        "csv": csv and base64.b64encode(csv.encode("utf-8-sig")).decode(),
    }


def _text(title: dict[str, Any]) -> str:
    return unescape(_MARKUP.sub("", title.get("text", "").replace("<br>", " ")))


def _tables(figure: dict[str, Any]) -> Iterator[pl.DataFrame]:
    """A row for each point of each trace, in each frame of an animation. A frame holds only what changes."""
    for number, frame in enumerate(figure.get("frames") or [{}], 1):
        traces = dict(enumerate(figure.get("data", [])))
        for at, change in zip(frame.get("traces") or list(traces), frame.get("data", []), strict=False):
            traces[at] = traces.get(at, {}) | change
        for trace in traces.values():
            if parts := [pl.DataFrame({key: values}, strict=False) for key, values in _columns(trace).items()]:
                names = ({"frame": frame.get("name", number)} if frame else {}) | {"series": trace.get("name", "")}
                labels = (pl.lit(str(value)).alias(key) for key, value in names.items())
                yield for_csv(pl.concat(parts, how="horizontal_extend").select(*labels, pl.all())).cast(pl.String)


def _columns(trace: dict[str, Any]) -> dict[str, list[Any]]:
    source = trace.get("link", {}) if trace.get("type") == "sankey" else trace
    columns = {key: _values(source[key]) for key in _PLOTTED if isinstance(source.get(key), list | dict)}
    grid = columns.pop("z") if _is_nested(columns.get("z", [])) else None
    for key, values in columns.items():
        if _is_nested(values):  # an axis of groups within groups
            columns[key] = [" / ".join(map(str, each)) for each in zip(*values, strict=False)]
    if grid is None:
        return columns
    x, y = (dict(enumerate(columns.get(key, []))) for key in "xy")
    cells = [(x.get(i, i), y.get(j, j), z) for j, row in enumerate(grid) for i, z in enumerate(row)]
    return {key: [cell[at] for cell in cells] for at, key in enumerate("xyz")}


def _is_nested(values: list[Any]) -> bool:
    return bool(values) and isinstance(values[0], list)


def _values(values: Any) -> Any:
    """Plotly packs arrays of numbers in base64."""
    if isinstance(values, dict):
        shape = [int(size) for size in values.get("shape", "-1").split(",")]
        return np.frombuffer(base64.b64decode(values["bdata"]), values["dtype"]).reshape(shape).tolist()
    return [_values(each) for each in values] if isinstance(values, list) else values

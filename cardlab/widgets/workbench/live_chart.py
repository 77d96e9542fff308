"""`LiveChart`: the one Plotly widget of a workbench. It is slow to make, so it takes on one chart after another."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import plotly.graph_objects as go
import traitlets

from cardlab.widgets.panel import widget_module

NARROWEST = 200  # pixels; a chart with less room is out of sight


class LiveChart(go.FigureWidget):  # type: ignore[misc]
    """A click on a point calls `clicked` with the number of its trace, and its own within that."""

    _esm = widget_module(Path(__file__).with_suffix(".js"))
    _plotly = traitlets.Unicode(str(go.FigureWidget._esm)).tag(sync=True)  # noqa: SLF001
    _room = traitlets.Int().tag(sync=True)
    data: Any
    _config: dict[str, Any]

    def __init__(self, first: go.Figure, clicked: Callable[[int, int], None]) -> None:
        super().__init__(first)
        self._clicked = clicked
        self._config = self._config | {"displaylogo": False}
        self._listen()

    @traitlets.observe("_room")
    def _fit(self, _: object) -> None:
        if self._room >= NARROWEST:
            self.plotly_relayout({"width": self._room})

    def _listen(self) -> None:
        for trace in self.data:
            trace.on_click(self._heard)

    def _heard(self, trace: Any, points: Any, state: Any) -> None:
        if points.point_inds:  # every trace hears of every click
            self._clicked(points.trace_index, points.point_inds[0])

    def become(self, chart: go.Figure) -> None:
        """In one message where the traces are alike, so that nothing flickers."""
        old, new = self.to_dict(), chart.to_dict()
        layout = dict.fromkeys(old["layout"]) | new["layout"] | {"width": self.layout.width}
        if [trace.type for trace in self.data] == [trace.type for trace in chart.data]:
            keys = {key for trace in (*old["data"], *new["data"]) for key in trace} - {"type", "uid"}
            self.plotly_update({key: [trace.get(key) for trace in new["data"]] for key in keys}, layout)
        else:
            self.data = []
            self.plotly_relayout(layout)
            self.add_traces(chart.data)
            self._listen()
        # A page that is still loading Plotly misses those messages. This sends the whole, for it to start from.
        self._repr_mimebundle_()

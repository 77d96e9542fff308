"""`LiveChart`: the one Plotly widget of a workbench. It is dear to make, so it takes on one chart after another."""

from collections.abc import Callable
from typing import Any

import plotly.graph_objects as go
import traitlets

NARROWEST = 200  # pixels; a chart with less room is out of sight

# anywidget gives a module two seconds to load, and after that drops every message to its widget. Plotly's 5 MB can
# take longer on a busy machine, which leaves a blank chart. So this small module loads first, and then Plotly's.
# It also reports the room that the chart has, which Plotly's widget measures only once.
_LOADER = """
export default {
  async render(context) {
    const url = URL.createObjectURL(new Blob([context.model.get("_plotly")], { type: "text/javascript" }));
    const widget = (await import(url)).default();
    URL.revokeObjectURL(url);
    widget.initialize(context);
    const remove = widget.render(context);
    const room = new ResizeObserver(() => {
      context.model.set("_room", context.el.clientWidth);
      context.model.save_changes();
    });
    room.observe(context.el);
    return () => (room.disconnect(), remove());
  },
};
"""


class LiveChart(go.FigureWidget):  # type: ignore[misc]
    """A click on a point calls `clicked` with the number of its trace, and its own within that."""

    _esm = _LOADER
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

"""An IPython extension for a report's kernel, whose outputs will be read with no kernel behind them."""

from __future__ import annotations

import json
import os
import warnings
from pathlib import Path
from typing import Any

from IPython.display import display

from cardlab.basics.errors import CardlabWarning

WARNINGS = "CARDLAB_WARNINGS"  # names the file that takes them, a line of JSON each


def load_ipython_extension(shell: Any) -> None:
    show_as_usual, file = warnings.showwarning, Path(os.environ[WARNINGS])

    def show_warning(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
        if not issubclass(category, CardlabWarning):
            return show_as_usual(message, category, *place, **more)
        with file.open("a", encoding="utf-8") as lines:
            print(json.dumps(str(message)), file=lines)

    def show_figure(widget: Any) -> None:
        """As an ordinary chart, which follows what later cells do to the widget."""

        def chart() -> dict[str, Any]:
            return {"application/vnd.plotly.v1+json": json.loads(widget.to_json())}

        shown = display(chart(), raw=True, display_id=True)
        shell.events.register("post_run_cell", lambda _: shown.update(chart(), raw=True))

    def show_box(box: Any) -> None:
        """Piece by piece, unless it has a way of its own."""
        getattr(box, "_ipython_display_", lambda: display(*box.children))()

    warnings.showwarning = show_warning
    show_as = shell.display_formatter.ipython_display_formatter.for_type_by_name
    show_as("plotly.basewidget", "BaseFigureWidget", show_figure)
    show_as("ipywidgets.widgets.widget_box", "Box", show_box)
    show_as("tqdm.notebook", "TqdmHBox", lambda progress_bar: None)

"""Still pictures: what a widget leaves in a notebook that has no kernel, and in an exported page."""

import os
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import ipywidgets
from IPython import get_ipython
from IPython.display import display
from markupsafe import Markup

from cardlab.basics.notices import HEADLESS
from cardlab.drawing.markup import h
from cardlab.drawing.page import STATIC, read

Forms = dict[str, Any]  # one output, by media type
WIDGET = "application/vnd.jupyter.widget-view+json"


class LeavesStill:
    """A widget that shows its `_still` first, as ordinary outputs, and takes them off the page once it is drawn."""

    model_id: str

    def _still(self) -> tuple[Sequence[Forms], str]:
        """The outputs, and a line to go under them."""
        raise NotImplementedError

    def _ipython_display_(self) -> None:
        show(self)


def hiding_still(widget: LeavesStill) -> str:
    """CSS for the widget to carry. A chart cannot be marked, so all between the first and last marks is hidden."""
    mark, output = f'[data-still-of="{widget.model_id}"]', ".jp-OutputArea-child"
    marked = f"{output}:has(> * > {mark})"
    return f"{mark}, {marked}, {marked} ~ {output}:has(~ * {mark}) {{ display: none; }}"


def _marked_still(widget: LeavesStill) -> Iterator[Forms]:
    outputs, caption = widget._still()  # noqa: SLF001
    first = {"text/html": h("style", Markup(read(STATIC / "charts.css")), data_once="cardlab-charts")}
    last = {"text/html": h("p.cl-still-caption", h("i", caption)), "text/plain": caption}
    for is_html, group in groupby([first, *outputs, last], lambda forms: "text/html" in forms):
        if is_html:
            parts = list(group)
            html = h("div", (Markup(part["text/html"]) for part in parts), data_still_of=widget.model_id)
            yield {"text/html": str(html), "text/plain": " ".join(part.get("text/plain", "") for part in parts).strip()}
        else:
            yield from group


def _leaving_stills(widget: Any) -> list[LeavesStill]:
    if isinstance(widget, LeavesStill):
        return [widget]
    return [found for child in getattr(widget, "children", ()) for found in _leaving_stills(child)]


def show(widget: Any) -> None:
    """JupyterLab shows an error, not another form, for a widget whose kernel has gone. So stills are outputs too."""
    for each in _leaving_stills(widget):
        for forms in _marked_still(each):
            display(forms, raw=True)
    if HEADLESS not in os.environ:
        display(
            {WIDGET: {"model_id": widget.model_id, "version_major": 2, "version_minor": 0}, "text/plain": ""}, raw=True
        )


def _show_box(box: Any) -> None:
    if not _leaving_stills(box):
        raise NotImplementedError  # IPython then shows it as usual
    show(box)


def extend(shell: Any) -> None:
    """A box knows nothing of its children's stills. (A report's kernel takes boxes apart instead.)"""
    if shell and HEADLESS not in os.environ:
        shell.display_formatter.ipython_display_formatter.for_type(ipywidgets.Box, _show_box)


extend(get_ipython())

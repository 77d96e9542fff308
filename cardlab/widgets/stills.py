"""Still pictures: what a widget leaves in a notebook that has no kernel, and in an exported page."""

import os
from collections.abc import Sequence
from itertools import count, groupby
from typing import Any
from uuid import uuid4

import ipywidgets
from IPython import get_ipython
from IPython.display import display
from markupsafe import Markup

from cardlab.basics.notices import HEADLESS
from cardlab.drawing.markup import h
from cardlab.drawing.page import chart_style

Forms = dict[str, Any]  # one output, by media type
WIDGET = "application/vnd.jupyter.widget-view+json"
_chart_numbers = count(1)


def in_report() -> bool:
    """Whether this is a report's kernel, which no page will ever speak to."""
    return HEADLESS in os.environ


def new_chart_name() -> str:
    """Several notebooks share JupyterLab's page. A report has its own, which must be the same each time."""
    return f"chart-{next(_chart_numbers)}" if in_report() else uuid4().hex


class LeavesStill:
    """A widget that shows its `_still` first, as ordinary outputs, and takes them off the page once it is drawn."""

    model_id: str

    def _still(self) -> tuple[Sequence[Forms], str]:
        """The outputs, and a line to go under them."""
        raise NotImplementedError

    def _leave_still(self) -> None:
        """Each stretch of HTML is marked with the widget that it stands for."""
        outputs, caption = self._still()
        first = {"text/html": chart_style()}
        last = {"text/html": h("p.cl-still-caption", h("i", caption)), "text/plain": caption}
        mark = None if in_report() else self.model_id
        for is_html, group in groupby([first, *outputs, last], lambda forms: "text/html" in forms):
            parts = list(group)
            if is_html:
                html = h("div", (Markup(part["text/html"]) for part in parts), data_still_of=mark)
                text = " ".join(part.get("text/plain", "") for part in parts).strip()
                parts = [{"text/html": str(html), "text/plain": text}]
            display(*parts, raw=True)

    def _hiding_still(self) -> str:
        """CSS for the widget to carry. A chart cannot be marked, so all between the first and last marks is hidden."""
        mark, output = f'[data-still-of="{self.model_id}"]', ".jp-OutputArea-child"
        marked = f"{output}:has(> * > {mark})"
        return f"{mark}, {marked}, {marked} ~ {output}:has(~ * {mark}) {{ display: none; }}"

    def _ipython_display_(self) -> None:
        _show(self)


def _leaving_stills(widget: Any) -> list[LeavesStill]:
    if isinstance(widget, LeavesStill):
        return [widget]
    return [found for child in getattr(widget, "children", ()) for found in _leaving_stills(child)]


def _show(widget: Any) -> None:
    """JupyterLab shows an error, not another form, for a widget whose kernel has gone. So stills are outputs too."""
    if not (parts := _leaving_stills(widget)):
        raise NotImplementedError  # IPython then shows it as usual
    for each in parts:
        each._leave_still()  # noqa: SLF001
    if not in_report():
        view = {"model_id": widget.model_id, "version_major": 2, "version_minor": 0}
        display({WIDGET: view, "text/plain": ""}, raw=True)


def extend(shell: Any) -> None:
    """A box knows nothing of its children's stills. (A report's kernel takes boxes apart instead.)"""
    if shell and not in_report():
        shell.display_formatter.ipython_display_formatter.for_type(ipywidgets.Box, _show)


extend(get_ipython())

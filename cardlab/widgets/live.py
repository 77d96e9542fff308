"""`live`: a drawing that follows some controls."""

import io
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import ipywidgets
from IPython import get_ipython
from IPython.display import display

from cardlab.basics.english import capital
from cardlab.basics.errors import BadValue
from cardlab.drawing.page import read
from cardlab.widgets.controls import Controls
from cardlab.widgets.parts import Drawing, Problem, stylesheet
from cardlab.widgets.stills import WIDGET, Forms, LeavesStill, in_report


def outputs_of(draw: Callable[[], object]) -> list[Forms]:
    """What a cell would show if it ended in `draw()`, with whatever is printed first."""
    outputs: list[Forms] = []

    def keep(message: dict[str, Any]) -> dict[str, Any] | None:
        if message["content"].get("transient"):  # such as a progress bar, which updates itself
            return message
        if message["msg_type"] == "clear_output":
            outputs.clear()
        else:
            outputs.append(message["content"]["data"])
        return None

    # A hook holds for one thread, so a cell that runs meanwhile keeps its own outputs.
    publisher: Any = getattr(get_ipython(), "display_pub", None)
    if in_kernel := hasattr(publisher, "register_hook"):
        publisher.register_hook(keep)
    try:
        with redirect_stdout(io.StringIO()) as printed:
            if (drawn := draw()) is not None:
                display(*drawn if isinstance(drawn, tuple) else [drawn])
    finally:
        if in_kernel:
            publisher.unregister_hook(keep)
    text = printed.getvalue()
    return [{"text/plain": text}, *outputs] if text else outputs


def _control(name: str, given: Any) -> Any:
    """As in `ipywidgets.interact`, a range, a list or a plain value stands for a control."""
    control = ipywidgets.interactive.widget_from_abbrev(given)
    if not isinstance(control, ipywidgets.ValueWidget):
        raise BadValue(f"{name} needs a widget that has a value, a list of choices or a range, not {given!r:.60}.")
    if control is not given and control.has_trait("continuous_update"):
        control.continuous_update = False
    if control.has_trait("description") and not control.description:
        control.description = capital(name.replace("_", " "))
    return control


def _setting(control: Any) -> str:
    if isinstance(control, Controls):
        return ". ".join(map(_setting, control.fields.values())) if control.is_partial else control.value.title
    value = getattr(control, "label", control.value)
    value = getattr(control, "placeholder", value) if value == "" else value  # such as "as printed"
    return f"{getattr(control, 'description', '')}: {('no', 'yes')[value] if isinstance(value, bool) else value}"


class Live(LeavesStill, ipywidgets.VBox):  # type: ignore[misc]
    """The widget that `live` returns. `controls` has each control by its name."""

    def __init__(self, draw: Callable[..., object], controls: Mapping[str, Any]) -> None:
        super().__init__()
        self.controls, self._draw = dict(controls), draw
        self._problem, self._drawing = Problem(), Drawing()
        style = stylesheet(read(Path(__file__).with_name("controls.css")), self._hiding_still())
        self.children = [style, *controls.values(), self._problem, self._drawing]
        self.add_class("cl-live")
        self._redraw()
        for control in controls.values():
            control.observe(self._redraw, "value")

    def _redraw(self, _: object = None) -> None:
        def outputs() -> list[Forms]:
            return outputs_of(lambda: self._draw(**{name: each.value for name, each in self.controls.items()}))

        if in_report():  # A report fails, rather than publish an error.
            self._drawing.show(*outputs())
            return
        drawn = []
        self._drawing.add_class("cl-stale")
        try:
            with self._problem.shown():
                drawn = outputs()
        finally:
            self._drawing.show(*drawn)
            self._drawing.remove_class("cl-stale")

    def _still(self) -> tuple[Sequence[Forms], str]:
        drawn = [forms for forms in self._drawing.shown if WIDGET not in forms]
        settings = ". ".join(map(_setting, self.controls.values()))
        caption = f"{settings}. Run this cell in Jupyter to use the controls." if settings else ""
        return drawn or [{"text/html": self._problem.value}], caption

    def __repr__(self) -> str:
        return f"cardlab.live({getattr(self._draw, '__name__', '...')})"


def live(draw: Callable[..., object], /, **widgets: Any) -> Live:
    """Show the widgets, and below them `draw` of their values, which is drawn again whenever one changes.

    `draw` takes each value by its widget's name. It returns whatever a cell can show, or a tuple of such things.
    """
    if not callable(draw):
        raise BadValue(f"live needs a function that draws, such as cardlab.length, not {draw!r:.60}.")
    return Live(draw, {name: _control(name, given) for name, given in widgets.items()})

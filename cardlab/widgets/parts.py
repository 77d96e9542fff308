"""The small ipywidgets from which `controls`, `live` and the workbench are made."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import ipywidgets
from markupsafe import Markup

from cardlab.drawing.markup import h
from cardlab.drawing.responder import explained
from cardlab.widgets.stills import Forms


def set_class(widget: Any, name: str, on: bool) -> None:
    (widget.add_class if on else widget.remove_class)(name)


def stylesheet(*styles: str) -> Any:
    return ipywidgets.HTML(str(h("style", Markup("\n".join(styles)))), layout={"display": "none"})


def push_button(label: str, do: Callable[[], object]) -> Any:
    button = ipywidgets.Button(description=label)
    button.on_click(lambda _: do())
    return button.add_class("cl-push")


class Problem(ipywidgets.HTML):  # type: ignore[misc]
    """An exception in a widget's callback shows nowhere, so it is shown here."""

    @contextmanager
    def shown(self, consequence: str = "") -> Iterator[None]:
        self.value = ""
        try:
            yield
        except Exception as error:
            self.value = str(h("p.cl-problem", f"{explained(error)} {consequence}".strip(), role="alert"))


class Drawing(ipywidgets.Output):  # type: ignore[misc]
    """Outputs that Python replaces. They are assigned, since `with output:` stalls at random under papermill."""

    shown: Sequence[Forms] = ()

    def show(self, *outputs: Forms) -> None:
        self.shown = list(outputs)
        self.outputs = tuple({"output_type": "display_data", "data": forms, "metadata": {}} for forms in outputs)

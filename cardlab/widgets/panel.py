"""The base of every widget: a `Responder` in a notebook."""

from pathlib import Path
from uuid import uuid4

import anywidget
import traitlets
from IPython.display import display
from markupsafe import Markup

from cardlab.drawing.markup import h
from cardlab.drawing.page import STATIC, pictured, read
from cardlab.drawing.responder import Responder
from cardlab.engine.game import Game

HERE = Path(__file__).parent


def widget_module(*files: Path) -> str:
    """Scripts as one module for anywidget. Its `initialize` must call `catchUp`: see late.js."""
    return "\n".join(map(read, (HERE / "late.js", *files)))


class Panel(Responder, anywidget.AnyWidget):
    _esm = widget_module(STATIC / "cardlab.js", HERE / "panel.js")
    _frame = traitlets.Dict().tag(sync=True)
    _styles = traitlets.Unicode().tag(sync=True)

    def __init__(self, *games: Game) -> None:
        """Call this last: it draws the first frame, which goes to the page with the widget itself."""
        super().__init__(*games)
        anywidget.AnyWidget.__init__(self)
        self.on_msg(lambda _, action, __: self._act(action))

    def _show(self, error: str | None = None) -> None:
        super()._show(error)
        self._publish()

    def _publish(self) -> None:
        """Bring the public traits up to date with what is shown."""

    def __repr__(self) -> str:
        return "This part of cardlab is interactive. Run its cell in Jupyter to use it."

    def _download(self, name: str, text: str) -> None:
        self.send({"download": name, "text": text})


class StillPanel(Panel):
    """A panel that leaves a still picture in the notebook, for when there is no kernel."""

    _still_id = traitlets.Unicode().tag(sync=True)

    @traitlets.default("_still_id")
    def _new_still_id(self) -> str:
        return uuid4().hex

    def _still(self) -> tuple[Game, Markup]:
        raise NotImplementedError

    def _ipython_display_(self) -> None:
        """Two outputs, since JupyterLab shows an error, not another form, for a widget whose kernel has gone.

        The live widget takes the still picture off the page, but not out of the file.
        """
        game, html = self._still()
        caption = "This is a still picture. Run the cell to use it."
        still = h(
            "div", pictured(game, h("div", html, inert=True)), h("p", h("i", caption)), data_still_of=self._still_id
        )
        display({"text/html": str(still), "text/plain": f"A {game.title} table. {caption}"}, raw=True)
        data, metadata = self._repr_mimebundle_() or ({}, {})
        display(data | {"text/plain": ""}, metadata=metadata, raw=True)

"""The base of every widget: a `Responder` in a notebook."""

from pathlib import Path

import anywidget
import traitlets
from markupsafe import Markup

from cardlab.drawing.markup import h
from cardlab.drawing.page import STATIC, read, with_outline
from cardlab.drawing.responder import Responder
from cardlab.engine.game import Game
from cardlab.widgets.stills import Forms, LeavesStill

HERE = Path(__file__).parent


class Panel(Responder, anywidget.AnyWidget):
    _esm = "\n".join(map(read, (HERE / "late.js", STATIC / "cardlab.js", STATIC / "charts.js", HERE / "panel.js")))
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


class StillPanel(LeavesStill, Panel):
    """A panel that leaves its first frame in the notebook, for when there is no kernel."""

    _game: Game

    def _still(self) -> tuple[list[Forms], str]:
        html = with_outline(self._game, h("div", Markup(self._frame["html"]), inert=True))
        still = {"text/html": html, "text/plain": f"A {self._game.title} table."}
        return [still], "This is a still picture. Run the cell in Jupyter to use it."

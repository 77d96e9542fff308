"""The base of every widget: a `Responder` in a notebook."""

import anywidget
import traitlets

from cardlab.drawing.page import STATIC, read, styles
from cardlab.drawing.responder import Responder
from cardlab.engine.game import Game


class Panel(Responder, anywidget.AnyWidget):
    _esm = read(STATIC / "cardlab.js")
    _frame = traitlets.Dict().tag(sync=True)
    _styles = traitlets.Unicode().tag(sync=True)

    def __init__(self, *games: Game) -> None:
        """Call this last: it draws the first frame."""
        anywidget.AnyWidget.__init__(self, _styles=styles(*games))
        self.on_msg(lambda _, action, __: self._act(action))
        super().__init__(*games)

    def _show(self, error: str | None = None) -> None:
        super()._show(error)
        self._publish()

    def _publish(self) -> None:
        """Bring the public traits up to date with what is shown."""

    def _download(self, name: str, text: str) -> None:
        self.send({"download": name, "text": text})

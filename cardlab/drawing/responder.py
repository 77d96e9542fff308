"""`Responder`: Python draws a page as HTML, and each click comes back as an action. It needs no Jupyter."""

import traceback
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from markupsafe import Markup

from cardlab.basics.errors import BadFile, BadValue, CardlabError, CardlabWarning
from cardlab.drawing.controls import Download
from cardlab.drawing.markup import h, join
from cardlab.drawing.page import styles
from cardlab.engine.game import Game
from cardlab.engine.house_rules import BrokenRule

# These mean something only in the picture that was clicked, so a late one is dropped.
_PERISHABLE = ("move", "pick", "next")


def explained(error: Exception) -> str:
    """An error as a screen tells it."""
    if isinstance(error, BrokenRule):
        return error.brief
    if isinstance(error, CardlabError):
        return str(error)
    return f"Something went wrong. {traceback.format_exception_only(error)[-1]}".strip()


def _with_parts(helpers: Iterable[Any]) -> Iterator[Any]:
    for helper in helpers:
        yield helper
        yield from _with_parts(getattr(helper, "parts", list)())


class Responder:
    """A subclass draws itself in `_draw`, and answers the action `name` in `_on_<name>`.

    Its host, a widget or the course file, passes actions to `_act`, and shows `_frame` with `_styles`.
    """

    _frame: Any
    _styles: Any

    def __init__(self, *games: Game) -> None:
        """Call this last: it draws the first frame."""
        self._styles = styles(*games)
        self._tick = 0
        self._warnings: list[str] = []  # what the last action assumed or left out
        self._show()

    def _draw(self) -> Markup:
        raise NotImplementedError

    def _helpers(self) -> Iterable[Any]:
        """Other objects that answer actions, in methods named `on_<name>`. They may have `parts()` that do too."""
        return ()

    def _show(self, error: str | None = None) -> None:
        self._tick += 1
        alert = h("p.cl-note.cl-wrong", error, role="alert", key="error") if error else None
        notes = [h("p.cl-note", sentence, role="status", key="warning") for sentence in self._warnings]
        try:
            html = join(alert, notes, self._draw())
        except Exception:
            if alert is None:
                raise
            html = alert
        self._frame = {"html": str(html), "tick": self._tick, "failed": bool(error)}

    def _handler(self, name: str) -> Callable[..., Any] | None:
        handlers = [
            getattr(self, f"_on_{name}", None),
            *(getattr(each, f"on_{name}", None) for each in _with_parts(self._helpers())),
        ]
        return next(filter(None, handlers), None)

    def _act(self, action: dict[str, Any]) -> None:
        details = dict(action)
        name, late = details.pop("act"), details.pop("tick", self._tick) != self._tick
        if late and name in _PERISHABLE:
            return
        if name != "next":  # A timer sends that, before a note can be read.
            self._warnings = []
        # An exception or a warning in a callback shows nowhere, so it is shown here.
        try:
            if (handler := self._handler(name)) is None:
                if late:  # such as the second half of a double click, on a page that has gone
                    return
                raise BadValue(f"Nothing here answers the action {name!r}.")
            with warnings.catch_warnings(record=True, action="always", category=CardlabWarning) as caught:
                result = handler(**details)
            ours = [str(each.message) for each in caught or () if issubclass(each.category, CardlabWarning)]
            self._warnings = list(dict.fromkeys([*self._warnings, *ours]))
            if isinstance(result, Download):
                self._download(*result)
            self._show()
        except Exception as error:
            self._show(explained(error))

    def _on_oversized(self, name: str, limit: int) -> None:
        """The browser sends this in place of a file that would not fit in a message."""
        raise BadFile(f"{name} is larger than the limit of {limit // 1_000_000} MB for an upload.")

    def _download(self, name: str, text: str) -> None:
        """Offer a file through the browser."""
        raise NotImplementedError

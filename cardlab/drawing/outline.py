"""A picture for where style sheets are stripped, as in a notebook that is not yet trusted.

It is made from what the picture tells a screen reader, so no game has to draw itself twice.
"""

from html.parser import HTMLParser

from markupsafe import Markup, escape

from cardlab.drawing.markup import VOID

_FELT = "max-width:48em;padding:10px;border-radius:12px;background-color:#1c604d;color:#ffffff"
_GROUP = "margin:4px 0;padding:4px 8px;border-radius:8px;background-color:#14483b"
_CARD = "display:inline-block;margin:2px;padding:4px 7px;border-radius:5px;background-color:#ffffff;color:#1c2430"
_LEFT_OUT = {"svg", "details", "cl-button", "cl-seat-menu", "cl-transport", "cl-side", "cl-timeline", "cl-unseen"}
_BLOCKS = {"div", "p", "li", "tr", "h3", "h4", "caption"}


class _Outline(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.written: list[str] = []
        self._closing: list[str | None] = []  # for each open element; None if its content is left out

    @property
    def _skipping(self) -> bool:
        return None in self._closing

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        facts = dict(attrs)
        if tag == "input":
            tick = "☑" if "checked" in facts else "☐"
            self.handle_data(tick if facts.get("type") == "checkbox" else facts.get("value") or "–")
        if tag in VOID:
            return
        kinds, label = {tag, *(facts.get("class") or "").split()}, escape(facts.get("aria-label") or "")
        opening, closing = "", None
        unchosen = tag == "option" and "selected" not in facts
        if self._skipping or unchosen or kinds & _LEFT_OUT or facts.keys() & {"hidden", "aria-hidden"}:
            pass
        elif label and (tag == "button" or facts.get("role") == "img"):
            opening = f'<span style="{_CARD}">{label}</span> '
        elif facts.get("role") == "group":
            heading = "" if "cl-seat" in kinds else f"<div><b>{label}</b></div>"
            opening, closing = f'<div style="{_FELT if "cl-felt" in kinds else _GROUP}">{heading}', "</div>"
        elif tag in _BLOCKS or tag == "b":
            opening, closing = ("<b>", "</b>") if tag == "b" else ("<div>", "</div>")
        else:
            closing = ""
        self.written.append(opening)
        self._closing.append(closing)

    def handle_endtag(self, tag: str) -> None:
        self.written.append(self._closing.pop() or "")

    def handle_data(self, data: str) -> None:
        if not self._skipping:
            self.written.append(f"{escape(data)} ")


def outline(html: Markup) -> Markup:
    """The same seats, cards and words, with the few styles that a sanitizer lets through."""
    parser = _Outline()
    parser.feed(str(html))
    return Markup("".join(parser.written))

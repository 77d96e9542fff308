"""Use a widget as its user would, without a browser: read its HTML, and click what is there."""

import json
import re
from html import unescape
from html.parser import HTMLParser

from bs4 import BeautifulSoup


class _Buttons(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found, self._open = [], None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if "data-do" in attributes:
            self.found.append({"label": attributes.get("aria-label") or "", "text": "", **attributes})
            self._open = self.found[-1] if tag == "button" else None

    def handle_data(self, data):
        if self._open:
            self._open["text"] += data

    def handle_endtag(self, tag):
        if tag == "button":
            self._open = None


def actions_in(html):
    return [json.loads(each["data-do"]) for each in _Buttons(str(html)).found]


def html(widget):
    return widget._frame["html"]


def text(widget):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html(widget))).split())


def select(widget, css):
    return BeautifulSoup(html(widget), "html.parser").select(css)


def verdict(widget):
    """Whether the lesson on the screen was solved, or None if it is still open."""
    notes = select(widget, ".cl-result > .cl-right, .cl-result > .cl-wrong")
    return "cl-right" in notes[0]["class"] if notes else None


def controls(widget):
    return _Buttons(html(widget)).found


def send(widget, control, **more):
    widget._act(json.loads(control["data-do"]) | more)


def click(widget, name):
    """Click the first button whose label or text starts with `name`."""
    matching = [each for each in controls(widget) if (each["label"] or each["text"]).startswith(name)]
    assert matching, f"no button {name!r} among {[each['label'] or each['text'] for each in controls(widget)]}"
    send(widget, matching[0])
    assert not widget._frame["failed"], text(widget)[:300]


def wait(widget):
    """Let everything happen that happens by itself."""
    for _ in range(5000):
        if not (timer := re.search(r"<[^<>]* data-after=[^<>]*>", html(widget))):
            return
        send(widget, _Buttons(timer[0]).found[0])
        assert not widget._frame["failed"], text(widget)[:300]
    raise AssertionError("the widget never came to rest")

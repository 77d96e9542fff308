"""Get at what a widget holds as its user would: through the files that it offers."""

import base64
import json
import tempfile
from pathlib import Path
from unittest import mock

import cardlab
from tests.clicking import click


def download(widget, button):
    """The text of the file that a button gives."""
    with mock.patch.object(widget, "send") as send:
        click(widget, button)
    return send.call_args.args[0]["text"]


def upload(widget, content, name="a.json"):
    data = content if isinstance(content, bytes) else content.encode()
    widget._act({"act": "resume", "value": {"name": name, "base64": base64.b64encode(data).decode()}})


def saved_text(widget):
    return download(widget, "Save this game")


def saved_table(widget):
    """The game on the screen, saved and restored."""
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "game.json")).write_text(saved_text(widget), encoding="utf-8")
        return cardlab.restore(file)


def seating(widget):
    """The `seats`, `names` and `strict` of the game on the screen."""
    return json.loads(saved_text(widget))["seating"]


def page(sheet):
    """The HTML file that a printable page saves."""
    with tempfile.TemporaryDirectory() as folder:
        sheet.save(file := Path(folder, "page.html"))
        return file.read_text(encoding="utf-8")

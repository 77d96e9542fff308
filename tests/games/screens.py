"""What the tests of pictures and sandboxes share."""

import json

import cardlab
from cardlab import authoring
from tests.clicking import controls, html, send


def pages(table, seat=None):
    """Each page of a replay, in turn: as a seat saw it, or with all cards up."""
    widget = cardlab.step_through(table, seat=seat)
    yield html(widget)
    while onward := [each for each in controls(widget) if each["label"] == "Next"]:
        send(widget, onward[0])
        assert not widget._frame["failed"]
        yield html(widget)


def enter(widget, value, **action):
    """Give a value to the first control that sends this action."""
    matching = [each for each in controls(widget) if action.items() <= json.loads(each["data-do"]).items()]
    send(widget, matching[0], value=value)


def make(widget, move):
    """Make a move at a table, whichever clicks it would take."""
    send(widget, {"data-do": json.dumps(authoring.make(move))})


def events(table, kind):
    """A table's events of one kind."""
    return [event for step in table.history for event in step.events if event.kind == kind]

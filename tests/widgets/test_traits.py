"""Tables, replays and sandboxes compose like any other widget."""

import ipywidgets
import pytest

import cardlab
from tests.clicking import click, controls, html, send, text, wait
from tests.widgets.test_play import seated


def played(name, steps):
    table = cardlab.load(name).deal(1)
    while len(table.history) < steps and not table.is_over:
        table.play(table.legal_moves[0])
    return table


@pytest.mark.parametrize("name", ["grimy", "gridgrind", "hand-and-foot", "run-the-gamut"])
def test_a_slider_reaches_every_step_of_a_replay(name):
    table = played(name, 14)
    replay = cardlab.step_through(table, step=3)
    slider = ipywidgets.IntSlider(max=replay.steps)
    ipywidgets.link((replay, "step"), (slider, "value"))
    assert (slider.value, replay.steps) == (3, len(table.history))
    for step in range(replay.steps + 1):
        slider.value = step
        assert replay.step == step and f"Step {step} of {replay.steps}" in text(replay)
        assert replay.table.snapshot() == table.at(step).snapshot()
    click(replay, "Rewind")
    assert slider.value == 0


def test_a_step_is_kept_within_the_game_and_may_come_from_the_browser():
    replay = cardlab.step_through(played("grimy", 5))
    replay.step = 99
    assert replay.step == 5
    replay.set_state({"step": 2})
    assert len(replay.table.history) == 2 and "Step 2 of 5" in text(replay)
    with pytest.raises(cardlab.BadValue, match="step"):
        cardlab.step_through(played("grimy", 5), step=6)


def test_the_viewer_and_the_table_can_be_set():
    replay = cardlab.step_through(seated().table)
    for viewer, seen in ((0, [True, False]), (2, [False, True]), ("all", [True, True]), (None, [False, False])):
        replay.viewer = viewer
        assert [card in html(replay) for card in ("blue 7", "black 9")] == seen
    for wrong in (3, "Ann"):
        with pytest.raises(cardlab.BadValue):
            replay.viewer = wrong
    replay.table = played("gridgrind", 4)
    assert (replay.step, replay.steps) == (0, 4) and "gg-field" in html(replay)


def test_an_observer_hears_of_each_move_and_of_nothing_else():
    widget, heard = seated(), []
    widget.observe(lambda change: heard.append((len(change.new.history), widget.step)), "table")
    click(widget, "blue 7")
    click(widget, "red 5")
    wait(widget)
    click(widget, "↶ Undo")
    assert heard == [(1, 1), (2, 2), (3, 3), (0, 0)]


def test_a_sandbox_tells_of_a_new_table():
    sandbox, heard = cardlab.sandbox("grimy"), []
    sandbox.observe(heard.append, "table")
    send(sandbox, next(each for each in controls(sandbox) if '"deal"' in each["data-do"]))
    assert [change.new for change in heard] == [sandbox.table]

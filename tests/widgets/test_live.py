"""`live`, still pictures, and a replay with a chart, in a shell that publishes as a kernel's does."""

import atexit
import sys

import ipywidgets
import plotly.express as px
import plotly.io
import polars as pl
import pytest
from ipykernel.zmqshell import ZMQDisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output
from jupyter_client.session import Session
from markupsafe import Markup
from traitlets.config import Config

import cardlab
from cardlab.widgets import stills
from tests.clicking import click, html
from tests.support import COLOURS
from tests.widgets.test_controls import words

PLOTLY = "application/vnd.plotly.v1+json"
WIDGET = "application/vnd.jupyter.widget-view+json"
ROWS = pl.DataFrame({"move": [1, 5], "cards": [2, 3], "name": ["a", "b"]})


@pytest.fixture(autouse=True)
def shell(monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # a shell replaces it
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    shell.display_pub = ZMQDisplayPublisher(session=Session())
    stills.extend(shell)
    yield shell
    InteractiveShell.clear_instance()
    atexit.unregister(shell.atexit_operations)  # or each shell collects all garbage as Python ends


def drawn(view):
    return [each["data"] for each in view.children[-1].outputs]


def outputs_of(cell):
    """What a notebook shows under a cell that ends in `cell()`."""
    with capture_output() as shown:
        display(cell())
    return [each.data for each in shown.outputs]


def test_an_answer_follows_the_rules_and_stays_in_the_notebook():
    rules = cardlab.controls("grimy", only=["players", "stacking"])
    view = cardlab.live(lambda game: cardlab.fairness(game, games=50), game=rules)
    rules.fields["players"].value = 3
    _, chart, sentence = drawn(view)
    assert sentence["text/plain"] == cardlab.fairness(rules.value, games=50).sentence
    _, still, caption, widget = outputs_of(lambda: view)
    assert still == chart and widget[WIDGET]["model_id"] == view.model_id
    assert "Players: 3. Draw cards can be stacked: yes." in caption["text/plain"]


def test_it_shows_what_is_printed_and_each_thing_that_is_returned():
    def draw(seed, word):
        print(word)
        return pl.DataFrame({"seed": [seed]}), cardlab.load("grimy").deal(seed), cardlab.play("grimy", seed=seed)

    view = cardlab.live(draw, seed=(1, 999), word=["one", "two"])
    view.controls["seed"].value, view.controls["word"].value = 731, "two"
    printed, frame, table, _, widget = drawn(view)
    assert printed == {"text/plain": "two\n"} and "731" in frame["text/html"] and WIDGET in widget
    assert table["text/html"] == cardlab.load("grimy").deal(731)._repr_html_()
    assert sum(WIDGET in forms for forms in outputs_of(lambda: view)) == 1


def test_an_error_takes_the_drawings_place_until_it_is_mended(monkeypatch):
    number = ipywidgets.IntSlider(0)
    view = cardlab.live(lambda number: 6 // number, number=number)
    assert "ZeroDivisionError" in words(view) and "ZeroDivisionError" in outputs_of(lambda: view)[0]["text/html"]
    number.value = 2
    assert drawn(view) == [{"text/plain": "3"}] and "Error" not in words(view)
    number.value = 0
    assert drawn(view) == [] and "ZeroDivisionError" in words(view)
    monkeypatch.setenv("CARDLAB_HEADLESS", "file")
    with pytest.raises(ZeroDivisionError):
        cardlab.live(lambda number: 6 // number, number=number)


def test_what_is_no_function_or_no_control_is_refused():
    with pytest.raises(cardlab.BadValue, match="a function"):
        cardlab.live("length")
    with pytest.raises(cardlab.BadValue, match=r"^game .*widget"):
        cardlab.live(cardlab.length, game=cardlab.load("grimy"))


def test_a_table_in_a_box_leaves_its_picture_and_other_boxes_are_left_alone():
    box = ipywidgets.VBox([ipywidgets.IntSlider(), ipywidgets.HBox([cardlab.play("grimy", seed=1)])])
    still, widget = outputs_of(lambda: box)
    assert "cl-felt" in still["text/html"] and widget[WIDGET]["model_id"] == box.model_id
    [plain] = outputs_of(ipywidgets.VBox)
    assert plain["text/plain"] == "VBox()"


def test_a_replay_in_a_box_brings_its_chart():
    replay = cardlab.step_through(cardlab.simulate("grimy", 1).replay(0), chart=px.line(ROWS, "move", "cards"))
    *_, chart, still, widget = outputs_of(lambda: ipywidgets.VBox([replay]))
    assert f'data-chart="{chart[PLOTLY]["layout"]["meta"]}"' in html(replay)
    assert "cl-felt" in still["text/html"] and WIDGET in widget


def test_a_scorers_outline_has_what_was_entered():
    still, _ = outputs_of(lambda: cardlab.sandbox("hand-and-foot"))
    outline = Markup(still["text/html"].partition('<div class="cl-outline">')[2]).striptags()
    assert "Rank Queens naturals 5 wilds 2" in outline and "Cards held 4 8 J" in outline


def test_a_workbenchs_still_does_not_depend_on_the_clock(monkeypatch):
    _, chart, sentence, _ = outputs_of(lambda: cardlab.workbench("grimy", games=40))
    assert cardlab.length("grimy", games=40).sentence in sentence["text/plain"] and chart[PLOTLY]["data"]
    monkeypatch.setattr("cardlab.widgets.workbench.experiment.SLICE_SECONDS", 0)
    assert outputs_of(lambda: cardlab.workbench("grimy", games=40))[2]["text/plain"] == sentence["text/plain"]


def test_a_replays_chart_is_tied_to_that_game_alone():
    table, mine = cardlab.simulate("grimy", 1).replay(0), px.line(ROWS, "move", "cards")
    replay = cardlab.step_through(table, chart=mine)
    [name] = (each[PLOTLY]["layout"]["meta"] for each in outputs_of(lambda: replay) if PLOTLY in each)
    for x, step in (5, 5), (-3, 0), (1e6, replay.steps), (6.8, 7):
        replay._act({"act": "point", "x": x, "trace": 0, "index": 0})
        assert replay.step == step and f'data-chart="{name}" data-step="{step}"' in html(replay)
    assert mine.layout.meta is None
    click(replay, "Take over from here")
    replay._act({"act": "point", "x": 2, "trace": 0, "index": 0})
    assert replay.step == 7 and "data-chart" not in html(replay)
    for wrong in px.bar(ROWS, "name", "cards"), "chart":
        with pytest.raises(cardlab.BadValue, match="chart"):
            cardlab.step_through(table, chart=wrong)


def test_a_click_on_a_fights_step_shows_the_fight_and_not_the_turn_after():
    run = cardlab.simulate("gridgrind", 1)
    fights = run.events("fought")
    replay = cardlab.step_through(run.replay(0), chart=px.scatter(fights, "move", "attack"))
    replay._act({"act": "point", "x": fights["move"][0]})
    assert replay._screen.replay.scene.beat.of_kind("fought") and replay.step == fights["move"][0]


def test_the_theme_reaches_plotly_express(monkeypatch):
    monkeypatch.setattr(plotly.io.templates, "default", plotly.io.templates.default)
    cardlab.use_theme()
    style, chart = outputs_of(lambda: px.bar(ROWS, "move", "cards"))
    assert "invert" in style["text/html"] and chart[PLOTLY]["data"][0]["marker"]["color"] == COLOURS[0]

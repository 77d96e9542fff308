import json
from dataclasses import replace

import polars as pl
import pytest

import cardlab
from cardlab import Answer
from cardlab.authoring import Plot
from tests.lab.toy import toy

HOSTILE = "<a href='x'>%{y}</a>"
FRAME = pl.DataFrame(
    {"x": [HOSTILE, "b"], "y": [0.2, 0.4], "low": [0.1, 0.3], "high": [0.3, 0.6], "who": [HOSTILE, "d"]}
)


def chart(kind, **more):
    return Answer(FRAME, "", Plot(kind, "A title", "x", "y", **more)).chart


@pytest.mark.parametrize("kind", ["bars", "stack", "lines", "dots", "heat", "flow"])
def test_a_users_text_stays_text(kind):
    plot = Plot(kind, HOSTILE, "x", "who" if kind in ("heat", "flow") else "y", HOSTILE, HOSTILE, "who", "y")
    drawn = Answer(FRAME, "", replace(plot, subtitle=HOSTILE, reference=(0.3, HOSTILE))).chart
    written = json.dumps(json.loads(drawn.to_json()))
    assert "&lt;a" in written and "<a" not in written


@pytest.mark.parametrize("kind", ["bars", "lines", "dots"])
def test_intervals_are_drawn(kind):
    (trace,) = chart(kind).data
    whiskers = trace.error_x if kind == "dots" else trace.error_y
    assert whiskers.array == pytest.approx([0.1, 0.2]) and whiskers.arrayminus == pytest.approx([0.1, 0.1])


def test_series_differ_in_more_than_colour():
    assert len({trace.marker.pattern.shape for trace in chart("bars", series="who").data}) == 2
    assert len({trace.line.dash for trace in chart("lines", series="who").data}) == 2
    assert len({trace.marker.symbol for trace in chart("dots", series="who").data}) == 2


def test_guides_are_drawn_and_named():
    layout = chart("bars", reference=(0.25, "even"), marks=((1, "median"),), band=(0, 0.1, "aim"), span=(0, 1)).layout
    assert {shape.name for shape in layout.shapes if shape.showlegend} == {"even", "median", "aim"}
    assert layout.yaxis.range == (0, 1)


def test_a_long_title_wraps_and_loses_nothing():
    title = " ".join(["a finding"] * 20)
    lines = Answer(FRAME, "", Plot("bars", title, "x", "y")).chart.layout.title.text.split("<br>")
    assert " ".join(lines) == title and max(map(len, lines)) <= 64


def test_a_finding_looks_the_same_whether_or_not_it_comes_first():
    with_findings = cardlab.compare(toy(), toy(lead=1), 500).chart
    symbols = [(trace.name, trace.marker.symbol) for trace in with_findings.data]
    assert symbols == [("more than chance", "circle"), ("could be chance", "square")]
    (without,) = cardlab.card_values(toy(), games=100).chart.data
    assert (without.name, without.marker.symbol) == ("could be chance", "square")


def test_every_question_has_a_chart():
    run = cardlab.simulate(toy(encores=True), 100)
    answers = [ask(run) for ask in (cardlab.fairness, cardlab.length, cardlab.decisions, cardlab.comebacks)]
    answers += [
        cardlab.fairness(run, players="all"),
        cardlab.win_chances(run.replay(0), worlds=10),
        cardlab.ladder(toy(), bots=["random"], games=50),
        cardlab.sweep(toy(), {"flips": [1, 2], "shared": [False, True]}, games=30),
        cardlab.sweep(toy(), {"shared": [False, True]}, games=30),
    ]
    assert all(answer.chart.data and answer.chart.layout.title.text for answer in answers)


def test_an_answer_reads_well_with_no_style_and_no_chart(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda forms, raw: shown.append(forms))
    answer = Answer(FRAME, "It is close.", Plot("bars", "Seat 1 & seat 2 " * 6, "x", "y", subtitle="7 games"))
    answer._ipython_display_()
    caption, _, sentence = shown
    assert "</b> <br><small>7 games" in caption["text/html"] and "It is close." in sentence["text/html"]
    assert sentence["text/plain"] == "It is close."
    answer.chart._ipython_display_()
    assert shown[-1]["text/plain"] == ("Seat 1 & seat 2 " * 6).strip()

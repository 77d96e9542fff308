"""The workbench, used as its page would use it."""

import base64
import json

import ipywidgets
import pytest

import cardlab
from tests import clicking
from tests.clicking import click, text
from tests.support import GAMES, levels, nearest, read_study
from tests.widgets.test_controls import inside, named, words

PLOTLY = "application/vnd.plotly.v1+json"
SLICE_SECONDS = "cardlab.widgets.workbench.experiment.SLICE_SECONDS"


def part(bench, kind):
    return next(each for each in inside(bench) if isinstance(each, kind))


def deck_editor(bench):
    return next(each for each in inside(bench) if each.has_trait("_frame") and "Save as CSV" in clicking.html(each))


def open_replay(bench):
    return next(each for each in inside(bench) if each.has_trait("steps"))


def wait(bench):
    clicking.wait(bench._verdict)


def ask(bench, question):
    part(bench, ipywidgets.ToggleButtons).value = question
    return part(bench, ipywidgets.Output).outputs[0]["data"][PLOTLY]


def change(deck, value, **action):
    control = next(each for each in clicking.controls(deck) if action.items() <= json.loads(each["data-do"]).items())
    clicking.send(deck, control, value=value)


def upload(deck, file):
    change(deck, {"name": "mine.csv", "base64": base64.b64encode(file.encode()).decode()}, act="import")


def downloaded(panel, name):
    files = []
    panel.send = files.append
    click(panel, name)
    return files[0]["text"]


def cards(game):
    return {" ".join(map(str, row.values())) for row in game.deck}


@pytest.fixture
def bench(monkeypatch):
    monkeypatch.setattr(SLICE_SECONDS, 0)  # each slice is then two games
    return cardlab.workbench("grimy", games=6)


@pytest.fixture
def deck(bench):
    named(bench, "Game").value = "gridgrind"
    return deck_editor(bench)


def test_the_verdict_waits_for_the_last_game_and_is_that_of_compare(bench, monkeypatch):
    named(bench, "Games").value = "300"
    named(bench, "Draw cards can be stacked").value = False
    bench._verdict._act({"act": "next"})
    assert "2 of 300" in text(bench._verdict)
    assert [trace["name"] for trace in ask(bench, "Who wins?")["data"]] == ["the printed rules", "your rules"]
    assert "judged after the last game" in words(bench)
    monkeypatch.setattr(SLICE_SECONDS, 0.1)
    wait(bench)
    names = ("the printed rules", "your rules")
    compared = cardlab.compare("grimy", bench.game, 300, names=names)
    assert bench._experiment.verdict.figures.equals(compared.figures) and compared.frame["finding"].any()
    shown = clicking.html(bench._verdict)
    assert f"<h3>{compared.headline}</h3>" in shown and compared.scorecard.html() in shown
    assert bench.game == cardlab.load("grimy", stacking=False) and "judged after" not in words(bench)


def test_the_printed_rules_alone_have_a_scorecard_and_too_few_games_make_no_claim(bench):
    wait(bench)
    printed = cardlab.compare("grimy", "grimy", 6).frame.filter(metric="turns")["a"].item()
    assert f"Turns {printed:.1f}" in text(bench._verdict) and "Bars" not in text(bench._verdict)  # it has none
    named(bench, "Cards dealt to each").value = 1
    wait(bench)
    assert bench._experiment.verdict.status == "too-few" and "Too few games" in text(bench._verdict)
    assert "<h3" not in clicking.html(bench._verdict) and "▼" not in text(bench._verdict)


def test_its_charts_are_those_of_the_answers():
    def drawn(chart):
        plain = chart if isinstance(chart, dict) else json.loads(chart.to_json())
        return (
            plain["data"],
            plain["layout"].get("shapes"),
            plain["layout"]["xaxis"],
        )

    bench = cardlab.workbench("grimy", games=40, bots="random")
    wait(bench)
    run = cardlab.simulate("grimy", 40, "random")
    questions = {"Who wins?": cardlab.fairness, "Real decisions?": cardlab.decisions, "How long is it?": cardlab.length}
    for question, answer in questions.items():
        assert drawn(ask(bench, question)) == drawn(answer(run).chart)
    bench.game = bench.game.replace(hand_size=3)
    wait(bench)
    assert drawn(ask(bench, "What changed?")) == drawn(cardlab.compare(run, bench.game).chart)
    assert named(bench, "Cards dealt to each").value == 3


def test_a_change_cancels_the_old_run(bench):
    named(bench, "Seed").value = "1"
    bench._verdict._act({"act": "next"})
    stale = {"act": "next", "tick": bench._verdict._frame["tick"]}
    old = bench._experiment
    named(bench, "Cards dealt to each").value = 5
    bench._verdict._act(stale)
    assert bench._experiment.played == 0
    wait(bench)
    assert (old.played, bench._experiment.played) == (2, 6)


def test_a_refused_change_is_explained_and_the_games_go_on(bench):
    named(bench, "Players").value = 99
    named(bench, "Seed").value = "lucky"
    wait(bench)
    assert nearest(6) in words(bench) and "lucky" in words(bench) and bench._experiment.done
    assert bench.game == cardlab.load("grimy")
    named(bench, "Players").value = 3
    assert nearest(6) not in words(bench) and list(bench._experiment.longest) == ["the printed rules"]


def test_each_bar_and_outlier_opens_a_game_behind_it():
    bench = cardlab.workbench(cardlab.load("grimy", stacking=False), games=60)
    wait(bench)

    def watched():
        replay = open_replay(bench)
        replay.step = replay.steps
        named(bench, "← Back to the charts").click()
        return replay.table

    def pick(start):
        menu = named(bench, "Click a bar, or pick a game")
        menu.value = next(each for each in menu.options if each.startswith(start))
        named(bench, "Watch").click()
        return watched()

    assert 40 <= pick("40 to 49, under your").core.turns <= 49
    assert pick("The longest").core.turns == cardlab.simulate(bench.game, 60).games["turns"].max()
    assert pick("The greatest comeback").is_over
    for trace, stacking in enumerate([True, False]):
        ask(bench, "Who wins?")
        bench._verdict._act({"act": "point", "x": "Player 3", "trace": trace, "index": 2})
        table = watched()
        assert list(table.winners) == [2] and table.game.options["stacking"] == stacking


def test_the_deck_is_edited_saved_and_loaded(bench, deck):
    change(deck, "L", row=8, column="arrows")
    change(deck, "9", row=0, column="copies")
    for column, value in {"value": "7", "arrows": "none", "copies": "2"}.items():
        change(deck, value, row=None, column=column)
    click(deck, "Add the new row")
    click(deck, "Remove row 2")
    edited, file = bench.game, downloaded(deck, "Save as CSV")
    assert {"1 LFR 9", "7 none 2", "9 L 4"} <= cards(edited) and all(row["value"] != 2 for row in edited.deck)
    change(deck, "<b>up</b>", row=0, column="arrows")
    assert (
        "<b>up</b>" in clicking.select(deck, ".cl-wrong")[0].text
        and "<b>up" not in clicking.html(deck)
        and bench.game == edited
    )
    click(deck, "The printed deck")
    assert bench.game == cardlab.load("gridgrind")
    upload(deck, file)
    assert bench.game == edited and "left out" not in text(deck)


def test_rows_stay_where_they_are_though_the_game_sorts_them(bench, deck):
    change(deck, "8", row=0, column="value")
    change(deck, "R", row=0, column="arrows")
    assert {"8 R 6", "2 LFR 5"} <= cards(bench.game) and bench.game.deck[0]["value"] == 2


def test_a_card_is_changed_by_way_of_a_deck_that_is_refused(bench):
    deck = deck_editor(bench)
    change(deck, "blue", row=0, column="colour")
    assert "twice" in clicking.select(deck, ".cl-wrong")[0].text and bench.game == cardlab.load("grimy")
    change(deck, "draw 5", row=0, column="card")
    assert not clicking.select(deck, ".cl-wrong") and bench.game.deck[0]["card"] == "draw 5"


def test_a_double_click_removes_one_row_and_undo_brings_it_back(bench, deck):
    def third_cross():
        buttons = clicking.html(deck).split("<tr")[4]
        return [each for each in clicking._Buttons(buttons).found if each["text"] == "✕"]

    (cross,) = third_cross()
    clicking.send(deck, cross)
    clicking.send(deck, cross)  # if the page is slow
    assert not third_cross()  # and if it is quick
    assert cards(cardlab.load("gridgrind")) - cards(bench.game) == {"3 LFR 5"}
    click(deck, "Undo")
    assert bench.game == cardlab.load("gridgrind")
    click(deck, "Redo")
    assert len(bench.game.deck) == 8
    click(deck, "Put the row back")
    assert bench.game == cardlab.load("gridgrind")


def test_no_single_click_loses_an_edited_deck(bench, deck):
    change(deck, "9", row=0, column="copies")
    edited = bench.game
    named(bench, "You must attack if you can").value = False
    named(bench, "Game").value = "grimy"
    named(bench, "Game").value = "gridgrind"
    assert bench.game == edited.replace(must_attack=False) and deck_editor(bench) is deck
    named(bench, "Back to the printed rules").click()
    assert bench.game == edited
    for replace in (lambda: click(deck, "The printed deck"), lambda: upload(deck, "value,arrows,copies\n5,F,40")):
        replace()
        assert bench.game != edited
        click(deck, "Undo")
        assert bench.game == edited


def test_an_uploaded_deck_is_spoken_of_by_its_own_name(bench):
    deck = deck_editor(bench)
    upload(deck, "colour,card,qty\nred,1,many")
    assert "mine.csv, row 2" in text(deck)
    for _ in range(2):
        upload(deck, "colour,card,qty,Artist\nred,1,40,Zoë")
        assert "mine.csv:" in text(deck) and "Artist" in text(deck)
    click(deck, "The printed deck")
    assert "Artist" not in text(deck)


def test_the_settings_are_saved_as_a_study(bench, tmp_path):
    def saved():
        (tmp_path / "study.yaml").write_text(downloaded(bench._verdict, "Save as a study"), encoding="utf-8")
        return read_study(tmp_path / "study.yaml")

    named(bench, "Players").value = 3
    assert (saved().kind, saved().load()) == ("balance", bench.game)
    named(bench, "Level of play").label = "Beginners"
    named(bench, "Seed").value = "7"
    change(deck_editor(bench), "5", row=0, column="copies")
    study = saved()
    assert (study.games, study.bots, study.seed) == (6, "random", 7)
    assert [study.load(each) for each in study.variants] == [cardlab.load("grimy", players=3), bench.game]


def test_house_rules_survive_every_control_and_reach_the_study_with_a_trained_bot():
    game = cardlab.load("gridgrind").with_rules("example.LastCardIsSafe")
    bot = cardlab.expert("gridgrind").replace(name="mine")
    bench = cardlab.workbench("gridgrind", games=2, bots=bot)
    bench.game = game  # nothing is played, and so compiled, until the page asks
    named(bench, "You must attack if you can").value = False
    change(deck := deck_editor(bench), "9", row=0, column="copies")
    click(deck, "The printed deck")
    named(bench, "Back to the printed rules").click()
    assert bench.game == game and game.rules["last-card-is-safe"].text in words(bench)
    assert "mine" in named(bench, "Level of play").label.lower()
    study = bench._experiment.study()
    assert [study.load(each) for each in study.variants] == [cardlab.load("gridgrind"), game]


def test_every_game_can_be_picked_changed_and_watched_at_its_highest_level(bench):
    named(bench, "Games").value = "2"
    for name in GAMES:
        named(bench, "Game").value = name
        level = named(bench, "Level of play")
        assert [bots for _, bots in level.options] == levels(bench.game)
        level.index = len(level.options) - 1
        setting = next(each for each in bench.game.settings.values() if each.kind is bool)
        named(bench, setting.label).value = not setting.default
        wait(bench)
        assert [set(run.bots) for run in bench._experiment.runs.values()] == [{level.value}] * 2
        named(bench, "Watch").click()
        assert open_replay(bench).table.game == bench.game


def test_mistakes_are_named():
    with pytest.raises(cardlab.BadValue, match=nearest(1)):
        cardlab.workbench(games=0)
    with pytest.raises(cardlab.BadValue, match="by name"):
        cardlab.workbench(bots=print)

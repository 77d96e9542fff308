"""The workbench, used as its page would use it."""

import base64
import json

import pytest

import cardlab
from cardlab.analysis.study import read_study
from cardlab.engine.game import ruleset_of
from cardlab.engine.registry import GAMES
from cardlab.engine.table import playthrough_of
from cardlab.widgets.workbench import experiment
from tests import clicking as widgets
from tests.clicking import click, text, wait


def change(bench, value, **action):
    control = next(each for each in widgets.controls(bench) if action.items() <= json.loads(each["data-do"]).items())
    widgets.send(bench, control, value=value)


def downloaded(bench, name):
    files = []
    bench.send = files.append
    click(bench, name)
    return files[0]["text"]


@pytest.fixture
def bench(monkeypatch):
    monkeypatch.setattr(experiment, "SLICE_SECONDS", 0)  # each slice is then two games
    return cardlab.workbench("grimy", games=6)


def test_the_verdict_waits_for_the_last_game_and_is_that_of_compare(bench, monkeypatch):
    change(bench, "2000", name="games")
    change(bench, False, name="stacking")
    assert "2 of 2,000 games so far" in text(bench) and "went from" not in text(bench)
    assert any("under your rules" in each["label"] for each in widgets.controls(bench))
    monkeypatch.setattr(experiment, "SLICE_SECONDS", 0.1)
    wait(bench)
    names = ("the printed rules", "your rules")
    assert cardlab.compare("grimy", bench.game, 2000, names=names).sentence in text(bench)
    assert bench.game == cardlab.load("grimy", stacking=False)


def test_a_change_cancels_the_old_run(bench):
    stale = {"act": "next", "tick": bench._frame["tick"]}
    old = bench._experiment
    change(bench, "5", name="hand_size")
    bench._act(stale)
    assert bench._experiment.played == 2
    wait(bench)
    assert (old.played, bench._experiment.played) == (2, 6)


def test_a_refused_change_is_explained_and_the_games_go_on(bench):
    change(bench, "99", name="players")
    wait(bench)
    assert "The nearest valid value is 6" in text(bench) and bench._experiment.done
    assert bench.game == cardlab.load("grimy")
    change(bench, "3", name="players")
    assert "nearest" not in text(bench) and "under your rules" not in widgets.html(bench)


def test_each_bar_and_outlier_opens_a_game_behind_it():
    bench = cardlab.workbench(cardlab.load("grimy", stacking=False), games=300)
    wait(bench)

    def watch(name):
        click(bench, name)
        table = bench._watching[1]._table
        click(bench, "← Back to the charts")
        return table

    for rules, stacking in [("the printed rules", True), ("your rules", False)]:
        table = watch(f"Seat 2, under {rules}")
        assert list(table.winners) == [2] and table.game.options["stacking"] == stacking
    assert 40 <= playthrough_of(watch("40 to 49 turns")).core.turns <= 49
    assert playthrough_of(watch("Longest")).core.turns == cardlab.simulate(bench.game, 300).games["turns"].max()
    assert watch("Greatest comeback").is_over


def test_the_deck_is_edited_saved_and_loaded(bench):
    change(bench, "gridgrind", act="game")
    change(bench, "L", row=8, column="arrows")
    change(bench, "9", row=0, column="copies")
    for column, value in {"value": "7", "arrows": "none", "copies": "2"}.items():
        change(bench, value, row=None, column=column)
    click(bench, "Add the new row")
    click(bench, "Remove row 2")
    edited = bench.game
    assert {"1 LFR 9", "7 none 2", "9 L 4"} <= {" ".join(map(str, row.values())) for row in edited.deck}
    assert all(row["value"] != 2 for row in edited.deck)
    change(bench, "<b>up</b>", row=0, column="arrows")
    assert "cannot be arrows" in text(bench) and "<b>up" not in widgets.html(bench) and bench.game == edited
    file = downloaded(bench, "Save as CSV")
    click(bench, "Back to the printed rules")
    assert bench.game == cardlab.load("gridgrind")
    change(bench, {"name": "mine.csv", "base64": base64.b64encode(file.encode()).decode()}, act="import")
    assert bench.game == edited and "left out" not in text(bench)


def test_an_uploaded_deck_is_spoken_of_by_its_own_name(bench):
    def upload(file):
        change(bench, {"name": "mine.csv", "base64": base64.b64encode(file.encode()).decode()}, act="import")

    upload("colour,card,qty\nred,1,many")
    assert "mine.csv, row 2" in text(bench)
    for _ in range(2):
        upload("colour,card,qty,Artist\nred,1,40,Zoë")
        assert "mine.csv: the column" in text(bench) and "Artist" in text(bench)
    click(bench, "Back to the printed rules")
    assert "Artist" not in text(bench)


def test_the_settings_are_saved_as_a_study(bench, tmp_path):
    def saved():
        (tmp_path / "study.yaml").write_text(downloaded(bench, "Save as a study"), encoding="utf-8")
        return read_study(tmp_path / "study.yaml")

    change(bench, "3", name="players")
    assert (saved().kind, saved().load()) == ("balance", bench.game)
    change(bench, "random", act="bots")
    change(bench, "7", name="seed")
    change(bench, "5", row=0, column="copies")
    study = saved()
    assert (study.games, study.bots, study.seed) == (6, "random", 7)
    assert [study.load(each) for each in study.variants] == [cardlab.load("grimy", players=3), bench.game]


@pytest.mark.parametrize("name", [name for name, home in GAMES.items() if isinstance(home, str)])
def test_every_game_can_be_picked_changed_and_watched(bench, name):
    change(bench, name, act="game")
    change(bench, "4", name="games")
    setting = next(each for each in ruleset_of(bench.game).settings.values() if each.kind is bool)
    change(bench, not setting.default, name=setting.name)
    wait(bench)
    assert "Too few games to tell" in text(bench)
    click(bench, "Shortest")
    click(bench, "Next")
    assert "Step 1 of" in text(bench)


def test_mistakes_are_named():
    with pytest.raises(cardlab.BadValue, match="nearest valid value is 1"):
        cardlab.workbench(games=0)
    with pytest.raises(cardlab.BadValue, match="by name"):
        cardlab.workbench(bots=print)

"""Decks as designers keep them, whatever the game."""

import json
import pickle
from pathlib import Path

import pytest

import cardlab
from cardlab import CardlabWarning
from tests.files.workbook import write_workbook
from tests.support import read_course

pytestmark = pytest.mark.filterwarnings("error::cardlab.CardlabWarning")

ROWS = [["Value", "Arrows", "Copies"], [1, "LFR", 6], [5, "LR", 10], [9, "F", 8]]
DECK = [{"value": value, "arrows": arrows, "copies": copies} for value, arrows, copies in ROWS[1:]]
BODY = "1,LFR,6\n5,LR,10\n9,F,8\n"


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "deck.csv").write_text(text, encoding="utf-8")
        return cardlab.load("gridgrind", deck=tmp_path / "deck.csv").deck

    return read


@pytest.fixture
def read_workbook(tmp_path):
    def read(columns="ABCD", merged=(), hidden=(), **sheets):
        write_workbook(tmp_path / "deck.xlsx", columns, sheets, merged, hidden)
        return cardlab.load("gridgrind", deck=tmp_path / "deck.xlsx").deck

    return read


@pytest.mark.parametrize("heading", ["Qty", "Qty.", "COUNT", "Quantity", "Amount", "Card count", "No. of cards"])
def test_the_count_has_its_usual_names(read, heading):
    assert read(f"Value,Arrows,{heading}\n{BODY}") == DECK


def test_two_counts_are_refused(read):
    with pytest.raises(cardlab.BadFile, match=r"'Qty' and 'Count' .*count"):
        read(f"Value,Arrows,Qty,Count\n{BODY}")


@pytest.mark.parametrize(
    ("heading", "cells"),
    [("Anzahl", "6 10 8 8 8"), ("Stück", "6x 10x 8x 8x 8x"), ("No.", "11 12 14 15 19")],
)
def test_numbers_that_may_be_the_count_are_asked_about(read, heading, cells):
    body = "".join(f"{value},F,{cell}\n" for value, cell in enumerate(cells.split(), 1))
    with pytest.raises(cardlab.BadFile, match=f"deck.csv: .*'{heading}'.* count"):
        read(f"Value,Arrows,{heading}\n{body}")


def test_a_count_headed_number_is_read_with_a_warning(read):
    with pytest.warns(UserWarning, match="'Number' .*read.* count"):
        assert read(f"Value,Arrows,Number\n{BODY}") == DECK


def test_without_a_count_a_row_is_one_card_and_row_numbers_are_no_count(read):
    cards = [f"{row['value']},{row['arrows']}\n" for row in DECK for _ in range(row["copies"])]
    assert read("Value,Arrows\n" + "".join(cards)) == DECK
    with pytest.warns(CardlabWarning, match="'No.' .*left out.* one card"):
        assert read("No.,Value,Arrows\n" + "".join(f"{at},{card}" for at, card in enumerate(cards, 1))) == DECK


def test_the_columns_left_out_are_named(read):
    with pytest.warns(CardlabWarning, match=r"^deck.csv: [^']*'Name' and 'Qty' [^']*left out.$"):
        assert read(f"Value,Arrows,Copies,Name,Qty\n{BODY}") == DECK


@pytest.mark.parametrize("name", ["grimy", "gridgrind", "run-the-gamut"])
def test_a_deck_that_cardlab_wrote_warns_of_nothing(tmp_path, name):
    cardlab.load(name).save_deck(tmp_path / "deck.csv")
    assert cardlab.load(name, deck=tmp_path / "deck.csv") == cardlab.load(name)


def test_the_deck_is_found_among_a_workbooks_sheets(read_workbook):
    assert read_workbook(Notes=[["To do"]], Blank=[], Cards=[[], ["My deck"], *ROWS]) == DECK
    with pytest.warns(CardlabWarning, match="sheet New .*Another sheet"):
        assert read_workbook(New=ROWS, Old=ROWS[:3]) == DECK


def test_a_bad_workbook_is_refused_with_its_cause(read_workbook, read):
    with pytest.raises(cardlab.BadFile, match=r"deck.xlsx, sheet Cards, row 6: 'value' must be .* not 2.5"):
        read_workbook(Cards=[[], *ROWS, [2.5, "F", 1]])
    with pytest.raises(cardlab.BadFile, match=r"sheet Cards .*column ZZ.* row 9,999"):
        read_workbook(["A", "B", "C", "ZZ"], Cards=[*ROWS, *[[]] * 9994, [None, None, None, 1]])
    with pytest.raises(cardlab.BadFile, match=r"deck.csv .*workbook"):
        read("PK\x03\x04 and no more")


def test_a_spreadsheets_error_is_named_where_it_is_used_and_ignored_elsewhere(read_workbook, read):
    with pytest.raises(cardlab.BadFile, match=r"sheet Cards, row 5: 'copies' .*#VALUE!"):
        read_workbook(Cards=[*ROWS, [2, "F", "#VALUE!"]])
    with pytest.raises(cardlab.BadFile, match=r"row 5: 'Qty' .*#REF!"):
        read(f"Value,Arrows,Qty\n{BODY}2,F,#REF!")
    assert read_workbook(Sums=[["#SPILL!", 1]], Cards=ROWS) == DECK
    with pytest.warns(CardlabWarning, match="'Art' .*left out"):
        assert read_workbook(Cards=[[*ROWS[0], "Art"], *([*row, "#VALUE!"] for row in ROWS[1:])]) == DECK


def test_a_hidden_sheet_is_not_opened(read_workbook):
    far = [*ROWS[:2], *[[]] * 999, [None, None, None, 1]]
    assert read_workbook(["A", "B", "C", "XFD"], hidden=["Old"], Old=far, Cards=ROWS) == DECK


def test_a_cell_merged_over_rows_is_named_where_it_is_used(read_workbook):
    with pytest.raises(cardlab.BadFile, match=r"sheet Cards, row 5: 'copies' .*merged.* E4:E6"):
        read_workbook("CDE", merged=["E4:E6"], Cards=[*ROWS, [2, "F"], [3, "F"]])
    with pytest.warns(CardlabWarning, match="'Set' .*left out"):
        rows = [["My deck"], [], [*ROWS[0], "Set"], [*ROWS[1], "basic"], *ROWS[2:]]
        assert read_workbook(merged=["A1:D2", "D4:D6"], Cards=rows) == DECK


SAVES = Path(__file__).with_name("saves")  # written by e8e9b8e, from sheets that are now read otherwise or refused


@pytest.mark.parametrize("name", ["odd-colours", "small-ratings"])
def test_a_saves_deck_stands_as_it_was_read(tmp_path, name):
    saved = json.loads((SAVES / f"{name}.json").read_text(encoding="utf-8"))
    with pytest.warns(CardlabWarning, match="is a colour in this deck|taken as points"):
        table = cardlab.restore(SAVES / f"{name}.json")
        varied = table.game.replace(hand_size=2)
        copied = pickle.loads(pickle.dumps(varied)).printed("deck", "players", "hand_size")
        copied.deal(1).save(tmp_path / "again.json")
        saved_again = cardlab.restore(tmp_path / "again.json").game
    assert [step.move for step in table.history] == saved["steps"]
    assert table.game.deck == varied.deck == copied.deck == saved_again.deck == saved["options"]["deck"]


def test_the_same_rows_from_a_user_are_read_as_a_file_is():
    with pytest.warns(CardlabWarning, match="taken as points"):
        game = cardlab.restore(SAVES / "small-ratings.json").game
    with pytest.raises(cardlab.BadFile, match=r"'Average' .* no picture"):
        game.replace(deck=game.deck)


def test_a_saves_bots_keep_their_opinions():
    opinions = {"Average": 1.76, "bee": 14.14, "elk": 9.36, "fox": 21.69, "gnu": 6.36, "dog": -4.24, "cat": 19.75}
    with pytest.warns(CardlabWarning, match="points.* 100"):
        assert cardlab.restore(SAVES / "small-ratings.json").view(0)["opinions"] == {"Small to Big": opinions}


LESSONS = """Game: grimy
Lessons:
  - Title: Teal on teal
    Options: {{Players: 2, Deck: {deck}}}
    Position: {{Hands: [[teal 1, teal 2], [teal 2]], Top: teal 2}}
    Solution: teal 1
    Solved By: {{Kind: played, Card: teal 1}}
    idea: a
    goal: b
    hint: c
    explanation: d
Example:
  Title: Drawing
  Options: {{Players: 2, Deck: {deck}, draw when: any}}
  Moves: draw
  Notes: [{{After: 0, Say: Watch.}}]
"""


def test_a_lesson_finds_the_deck_beside_it_and_warns_of_one_elsewhere(tmp_path, monkeypatch):
    def course(deck):
        (tmp_path / "class/week.yaml").write_text(LESSONS.format(deck=deck))
        return read_course(cardlab.load("grimy"), tmp_path / "class/week.yaml")

    (tmp_path / "class").mkdir()
    for name in ("class/beside.csv", "above.csv"):
        (tmp_path / name).write_text("colour,card,copies\nteal,1,20\nteal,2,20\n")
    monkeypatch.chdir(tmp_path)
    beside = course("beside.csv")
    assert beside.lessons[0].options["Deck"][0]["colour"] == "teal" and beside.example.notes[0].say == "Watch."
    for deck in ("../above.csv", "above.csv"):
        with pytest.warns(CardlabWarning, match="outside the folder"):
            assert course(deck) == beside

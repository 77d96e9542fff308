from itertools import repeat

import pytest

from cardlab import BadFile
from cardlab.files.sheets import SheetRow, read_rows, write_rows


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "deck.csv").write_bytes(text.encode())
        return read_rows(tmp_path / "deck.csv", ["colour", "value"], optional=["copies"])

    return read


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("colour,value\nred,1.5", 2),
        ('colour,value,,\r\n\r\n,,,\r\n "red" , "1,5" ,,\r\n', 4),
        ('"My" deck, second go\n\nVALUE; Color\xa0\n1,5;\xa0red', 4),
        ("sep=;\ncolour;value\nred;1,5\ncolour;value", 2),
        ("\tcolour\tvalue\n\tred\t1.5", 2),
    ],
)
def test_sheets_as_people_save_them_give_the_same_row(read, text, number):
    [row] = read(text)
    assert (row.where, row.text("colour")) == (f"deck.csv, row {number}", "red")
    assert row.number("value", 0, 9) == 1.5
    assert "copies" not in row.cells


def test_other_columns_keep_their_headings(read):
    [row] = read('Colour,Value,COPIES, My Note ,My Note\nred,1,2,"a\nb",c')
    assert row.cells == {
        "colour": "red",
        "value": "1",
        "copies": "2",
        "My Note": "a\nb",
        "My Note (column 5)": "c",
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("colour,value\n,\n", "no rows"),
        ("Title\ncolour;valeu;note\nred;1;", "row 2: there is no column 'value'. The nearest is 'valeu'"),
        ("colour,value,copes\nred,1,2", "no column 'copies'. The nearest is 'copes'"),
        ("colour,value,Color\nred,1,blue", "'colour' appears twice"),
        ("colour,value\nred,1,5", "row 2: there are 3 cells"),
        ('colour,value\n"red,1\n"blue",2', "row 2: a quote"),
        ("colour,value\n" + "red,1\n" * 5001, "5,000 rows"),
    ],
    ids=lambda value: value[:25],
)
def test_a_bad_sheet_is_refused_with_its_cause(read, text, cause):
    with pytest.raises(BadFile, match=f"^deck.csv.*{cause}"):
        read(text)


def test_rows_may_be_mappings():
    assert read_rows([{}, {"Color": " red", "n": 2, "x": None}], ["colour"]) == [
        SheetRow("deck, row 2", {"colour": "red", "n": "2", "x": ""})
    ]


@pytest.mark.parametrize("source", [None, 3, {"a": 1}, ["a"], [], [{"b": 1}], [{"a": [1]}], repeat({"a": 1})])
def test_other_sources_are_refused(source):
    with pytest.raises(BadFile, match="deck"):
        read_rows(source, ["a"])


@pytest.mark.parametrize(
    ("text", "high", "value"),
    [
        ("1,234", 9, 1.234),
        ("1.234", 9999, 1.234),
        ("1.234,5", 9999, 1234.5),
        ("−,5", 9, -0.5),
        ("1 000", 9999, 1000),
    ],
)
def test_numbers(text, high, value):
    assert SheetRow("here", {"n": text}).number("n", -1, high) == value


@pytest.mark.parametrize("text", ["", "nan", "inf", "1e999", "1,234", "1_0", "two", "-1"])
def test_bad_numbers(text):
    with pytest.raises(BadFile, match=r"^here: 'n'"):
        SheetRow("here", {"n": text}).number("n", 0, float("inf"))


def test_whole_numbers(read):
    *good, half, grouped = read("colour;value\na;2\na;2.0\na;2,0\na;2,5\na;1.000")
    assert [row.whole("value", 0, 9) for row in good] == [2, 2, 2]
    with pytest.raises(BadFile, match=r"row 5: 'value' .*whole.* 0 to 9"):
        half.whole("value", 0, 9)
    with pytest.raises(BadFile, match="ambiguous"):
        grouped.whole("value", 0, 5000)


def test_formulas_stay_text_and_round_trip(tmp_path):
    names = ["=1+1", "+2", "-x", "@a", "'=b", "'tis", 'é, "so"; on']
    write_rows(tmp_path / "deck.csv", [{"name": name, "=n": -3} for name in names])
    assert (tmp_path / "deck.csv").read_bytes().startswith(b"\xef\xbb\xbfname,'=n\r\n'=1+1,-3\r\n'+2,")
    rows = read_rows(tmp_path / "deck.csv", ["name"])
    assert [row.cells for row in rows] == [{"name": name, "=n": "-3"} for name in names]

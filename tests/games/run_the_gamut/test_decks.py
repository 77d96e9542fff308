"""Users' own decks, such as a teacher's historical events."""

import pytest

import cardlab
from cardlab.basics.errors import CardlabWarning

HISTORY = """name,Earliest to Latest
Julius Caesar is killed,44 BC
Vesuvius buries Pompeii,AD 79
Battle of Hastings,1066
Magna Carta,1215
Fall of Constantinople,1453
Great Fire of London,1666
Storming of the Bastille,1789
Battle of Waterloo,1815
Suez Canal opens,1869
First powered flight,1903
First Moon landing,1969
"Berlin, the Wall falls",1989
"""
UNRATED = "name,Earliest to Latest\n" + "\n".join(line.rpartition(",")[0] for line in HISTORY.splitlines()[1:])


def load(tmp_path, text=HISTORY, encoding="utf-8", **options):
    (tmp_path / "deck.csv").write_bytes(text.encode(encoding))
    return cardlab.load("run-the-gamut", deck=tmp_path / "deck.csv", **{"players": 3, "hand_size": 3} | options)


def test_years_put_events_in_order_with_no_emoji(tmp_path):
    game = load(tmp_path, disagreement=0)
    names = [row["name"] for row in game.deck]
    table = game.position(hands=[names[:10], names[10:11], names[11:]])
    opinions = table.view(0)["opinions"]["Earliest to Latest"]
    assert [opinions[name] for name in names[:10]] == pytest.approx([100 * at / 11 for at in range(10)], abs=0.01)
    assert table.view(0)["hand"] == sorted(names[:10])  # the file's order would give the answers away
    assert "kept the contract" in cardlab.check(game, games=2, search=False)


@pytest.mark.parametrize(
    ("written", "year"),
    [("-44", -44), ("44 b.c.", -44), ("44BCE", -44), ("10 000 BC", -10_000), ("44 AD", 44), ("44 CE", 44)],
)
def test_a_year_may_name_its_era(tmp_path, written, year):
    assert load(tmp_path, HISTORY.replace("44 BC", written)).deck[0]["Earliest to Latest"] == year


def test_a_deck_is_saved_in_full_and_can_be_written_out(tmp_path):
    for text in (HISTORY, UNRATED):
        game = load(tmp_path, text)
        game.deal(1).save(tmp_path / "game.json")
        game.save_deck(tmp_path / "deck.csv")
        assert cardlab.restore(tmp_path / "game.json").game == game == game.replace(deck=tmp_path / "deck.csv")


def test_without_ratings_only_people_can_play(tmp_path):
    game = load(tmp_path, UNRATED)
    assert "kept the contract" in cardlab.check(game, games=2)
    assert game.deal(1).view(0)["opinions"] is None and "only people" in game.rules["pictures"].text
    with pytest.raises(cardlab.BadValue, match="no ratings"):
        cardlab.simulate(game, 1, "random")


@pytest.mark.filterwarnings("ignore:.*(Windows-1252|'Notes' was left out)")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_a_spreadsheet_saves_it_is_the_same_deck(tmp_path, encoding):
    plain = "name,Mild to Hot\ncrème brûlée,1.5\nchilli,99\ncurry,60\n"
    saved = "My deck;;\r\n\r\n Name ;Notes;Mild  TO Hot\r\ncrème  brûlée;sweet;1,5\r\n;;\r\nchilli;;99\r\ncurry;;60\r\n"
    assert load(tmp_path, saved, encoding, hand_size=1) == load(tmp_path, plain, hand_size=1)


@pytest.mark.parametrize("text", [HISTORY, UNRATED], ids=["rated", "unrated"])
def test_a_column_of_words_is_no_scale_whatever_its_heading(tmp_path, text):
    header, *rows = text.splitlines()
    linked = "\n".join([f"Link to image,{header}", *(f"{at}.png,{row}" for at, row in enumerate(rows))])
    with pytest.warns(CardlabWarning, match="deck.csv: the column 'Link to image' was left out"):
        assert load(tmp_path, linked) == load(tmp_path, text)


def test_the_written_deck_says_that_its_ratings_are_model_labelled(tmp_path):
    cardlab.load("run-the-gamut").save_deck(tmp_path / "out.csv")
    assert "model-labelled" in (tmp_path / "out.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Magna Carta", "battle of  hastings", r"deck.csv, row 5: 'battle of hastings' is listed twice"),
        ("1215", "", r"deck.csv, row 5: 'Earliest to Latest' is empty. Rate every picture"),
        ("1215", "about 1215", r"row 5: 'Earliest to Latest' must be a number, not 'about 1215'"),
        ("1215", '"1,215"', r"row 5: .* ambiguous"),
        ("Magna Carta", "", r"row 5: 'name' is empty"),
        ("Magna Carta", "x" * 201, r"row 5: 'name' is longer than the limit of 200"),
        ("Earliest to Latest", "year", r"deck.csv, row 2: there is no scale. Head a column"),
        ("Latest", "Latest,earliest to latest", r"has two columns"),
        ("Latest", "Latest" + "".join(f",a{n} to z" for n in range(64)), r"one scale too many. The limit is 64"),
        ("1989\n", "1989\n" + "".join(f"e{n},1\n" for n in range(1013)), r"row 1026: .* The limit is 1,024"),
        ("1989\n", "1989\nTotal,16769\n", r"row 14: 'Total' holds a column's sum"),
    ],
    ids=range(11),
)
def test_a_wrong_row_is_named(tmp_path, old, new, message):
    with pytest.raises(cardlab.BadFile, match=message):
        load(tmp_path, HISTORY.replace(old, new))


def test_a_deck_too_small_for_the_deal_names_a_hand_size_that_fits(tmp_path):
    with pytest.raises(cardlab.BadValue, match=r"12 pictures are too few for 3 hands of 13.* hand_size is 4"):
        load(tmp_path, hand_size=None)

"""Users' own decks, such as a teacher's historical events."""

import pytest

import cardlab
from cardlab import CardlabWarning
from tests.files.workbook import write_workbook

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
    assert cardlab.check(game, games=2, search=False)


@pytest.mark.parametrize(
    ("written", "year"),
    [
        *[("-44", -44), ("44 b.c.", -44), ("44BCE", -44), ("10 000 BC", -10_000), ("44 AD", 44), ("44 CE", 44)],
        *[('"1,066"', 1066), ('"17,000 BC"', -17_000), ("50%", 50), ("$7", 7), ('"-$1,200.5"', -1200.5), ("7 €", 7)],
    ],
)
def test_a_value_may_have_thousands_an_era_or_a_unit(tmp_path, written, year):
    assert load(tmp_path, HISTORY.replace("44 BC", written)).deck[0]["Earliest to Latest"] == year


def test_money_has_no_thousandths(tmp_path):
    with pytest.raises(cardlab.BadFile, match="ambiguous"):
        rated(tmp_path, "€1.500", "€20", "€300")


def rated(tmp_path, *values, separator=","):
    lines = [f'thing {at}{separator}"{value}"' for at, value in enumerate(values)]
    return load(tmp_path, "\n".join([f"name{separator}Low to High", *lines]), hand_size=1)


@pytest.mark.parametrize(
    "values", ["1 3 7 10", "0.1 0.3 0.7 1", "0,1 0,3 0,7 1", "2 6 14 20", "10% 30% 70% 100%", "$1 $3 $7 $10"]
)
def test_ratings_out_of_1_10_or_20_give_the_same_game_as_out_of_100(tmp_path, values):
    game = rated(tmp_path, *values.split())
    assert game == rated(tmp_path, 10, 30, 70, 100) == game.replace(deck=game.deck)


def test_a_workbooks_percentages_and_a_lists_small_ratings_are_points_too(tmp_path):
    game = rated(tmp_path, 5, 15, 35, 95)
    rows = [["name", "Low to High"], *([f"thing {at}", part] for at, part in enumerate([0.05, 0.15, 0.35, 0.95]))]
    write_workbook(tmp_path / "deck.xlsx", "AB", {"Deck": rows})
    assert game.replace(deck=tmp_path / "deck.xlsx") == game
    assert game.replace(deck=[row | {"Low to High": row["Low to High"] / 10} for row in game.deck]) == game


@pytest.mark.parametrize("values", ["1.2340 1066 5", "0.002 0.001 0", "0.00001 50 7", "20 20 20", "-1 2 3"])
def test_a_games_own_deck_gives_the_same_game(tmp_path, values):
    game = rated(tmp_path, *values.split())
    assert game.replace(deck=game.deck) == game


@pytest.mark.parametrize(
    ("values", "separator", "message"),
    [
        ("5 1,066 900", ";", "ambiguous"),
        ("2,5 1,066 900", ",", "ambiguous"),
        ("1215 1.066 900", ",", "ambiguous"),
        ("$5 €7 $9", ",", "another unit"),
        ("50% 0.7 90%", ",", "another unit"),
        ("5 7kg 9kg", ",", "must be a number"),
    ],
)
def test_a_value_that_the_column_leaves_in_doubt_is_refused(tmp_path, values, separator, message):
    with pytest.raises(cardlab.BadFile, match=f"row 3: .*{message}"):
        rated(tmp_path, *values.split(), separator=separator)


def test_another_decimal_point_in_the_column_settles_a_value(tmp_path):
    assert rated(tmp_path, 0.5, 7.125, 1200, separator=";").deck[1]["Low to High"] == 7.125


def test_a_scale_with_units_throughout_is_not_dropped(tmp_path):
    with pytest.raises(cardlab.BadFile, match=r"row 2: 'Light to Heavy' .*number.* '5 kg'"):
        load(tmp_path, "name,Low to High,Light to Heavy\na,1,5 kg\nb,2,7 kg\nc,3,9 kg")


@pytest.mark.parametrize("heading", ["Copies to print", "Number to make", "Cost to print"])
def test_a_column_for_the_printer_is_no_scale(tmp_path, heading):
    header, *rows = HISTORY.splitlines()
    with pytest.warns(CardlabWarning, match=f"'{heading}' .*left out"):
        assert load(tmp_path, "\n".join([f"{header},{heading}", *(f"{row},2" for row in rows)])) == load(tmp_path)


@pytest.mark.parametrize(
    "row",
    ["Total (12 events),1", "Average,1397", "Mean year,1397.4", "Median,1727.5", "Summe,16769", "Moyenne,1397.42"],
)
def test_a_summary_is_no_picture(tmp_path, row):
    with pytest.raises(cardlab.BadFile, match=r"row 14: .* is no picture"):
        load(tmp_path, f"{HISTORY}{row}\n")


def test_a_picture_may_be_named_like_a_summary(tmp_path):
    assert len(load(tmp_path, f"{HISTORY}Max,1950\nTotal eclipse,1999\n").deck) == 14


@pytest.mark.parametrize("written", ["caf\xe9", "cafe\u0301"])
@pytest.mark.parametrize("typed", ["caf\xe9", "CAFE\u0301"])
def test_an_accent_is_the_same_however_it_is_coded(written, typed):
    deck = [{"name": name, "Low to High": 50} for name in (written, "tea", "milk", "jam")]
    game = cardlab.load("run-the-gamut", deck=deck, players=3, hand_size=1)
    table = game.position(hands=[[typed, "jam"], ["tea"], ["milk"]], scale="Low to High")
    table.play(f"open {typed}")
    assert table.view(0)["row"] == [written]


def test_a_deck_is_saved_in_full_and_can_be_written_out(tmp_path):
    for text, out in ((HISTORY, tmp_path / "rated.csv"), (UNRATED, tmp_path / "unrated.csv")):
        game = load(tmp_path, text)
        game.deal(1).save(tmp_path / "game.json")
        game.save_deck(out)
        assert cardlab.restore(tmp_path / "game.json").game == game == game.replace(deck=out)


def test_without_ratings_only_people_can_play(tmp_path):
    game = load(tmp_path, UNRATED)
    assert cardlab.check(game, games=2)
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
    with pytest.warns(CardlabWarning, match="deck.csv: .*'Link to image' .*left out"):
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
        ("1215", "17.000 BC", r"row 5: .* ambiguous"),
        ("Magna Carta", "", r"row 5: 'name' is empty"),
        ("Magna Carta", "x" * 201, r"row 5: 'name' is longer than the limit of 200"),
        ("Earliest to Latest", "year", r"deck.csv, row 2: there is no scale. Head a column"),
        ("Latest", "Latest,earliest to latest", r"has two columns"),
        ("Latest", "Latest" + "".join(f",a{n} to z" for n in range(64)), r"one scale too many. The limit is 64"),
        ("1989\n", "1989\n" + "".join(f"e{n},1\n" for n in range(1013)), r"row 1026: .* The limit is 1,024"),
        ("1989\n", "1989\n,16769\n", r"row 14: 'name' is empty"),
    ],
    ids=range(11),
)
def test_a_wrong_row_is_named(tmp_path, old, new, message):
    with pytest.raises(cardlab.BadFile, match=message):
        load(tmp_path, HISTORY.replace(old, new))


def test_a_deck_too_small_for_the_deal_names_a_hand_size_that_fits(tmp_path):
    with pytest.raises(cardlab.BadValue, match=r"12 pictures .* 3 hands of 13.* hand_size.* 4"):
        load(tmp_path, hand_size=None)

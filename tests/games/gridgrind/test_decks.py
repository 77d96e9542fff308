import pytest

import cardlab

DECK = "value,arrows,copies\n1,F,4\n5,L,6\n5,FR,6\n12,none,3\n"


def load(tmp_path, text, encoding="utf-8", **options):
    (tmp_path / "deck.csv").write_bytes(text.encode(encoding))
    return cardlab.load("gridgrind", deck=tmp_path / "deck.csv", **options)


def test_a_deck_whose_arrows_differ_card_by_card_plays_and_is_saved_in_full(tmp_path):
    game = load(tmp_path, DECK)
    assert cardlab.check(game, games=2, search=False)
    assert game.rules["arrows"].changed and "19 cards" in game.rules["deck"].text
    assert game.deal(1).view(None)["library_sizes"] == [1, 1]  # the odd card is left out
    game.deal(1).save(tmp_path / "game.json")
    (tmp_path / "deck.csv").unlink()
    assert cardlab.restore(tmp_path / "game.json").game == game


@pytest.mark.filterwarnings("ignore:.*(Windows-1252|'Notes' was left out)")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_a_spreadsheet_saves_it_is_the_same_deck(tmp_path, encoding):
    saved = (
        "Zoë’s deck\r\n\r\nCopies; VALUE ;Arrows;Notes\r\n3;12;None;x\r\n;;;\r\n4;1;forward;\r\n"
        "2;5; l ;\r\n4;5,0;Left;\r\n6;5;right and forward;\r\n"
    )
    assert load(tmp_path, saved, encoding) == load(tmp_path, DECK)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("5,L,", "5,LL,", r"deck.csv, row 3: 'LL' cannot be arrows"),
        ("5,L,", "5,<b>,", r"deck.csv, row 3: '<b>' cannot be arrows"),
        ("5,L,", "5,,", r"deck.csv, row 3: .*arrows"),
        ("12,", "100,", r"deck.csv, row 5: .*99"),
        ("12,", "0,", r"deck.csv, row 5: .*value"),
        ("F,4", "F,four", r"deck.csv, row 2: 'copies' must be a whole number"),
        ("FR,6", "FR,399", r"deck.csv, row 4: .* The limit is 400"),
        ("FR,6", "FR,0", r"deck.csv.* 13 cards, but two grids need 16"),
        ("arrows", "sides", r"deck.csv.*arrows"),
    ],
)
def test_a_wrong_row_is_named(tmp_path, old, new, message):
    with pytest.raises(cardlab.BadFile, match=message):
        load(tmp_path, DECK.replace(old, new))


def test_a_bare_value_takes_the_decks_arrows_only_if_it_has_one_kind(tmp_path):
    game, theirs = load(tmp_path, DECK), [None] * 4
    assert game.position(attack=[[1, "12", " 5 rf", "7L"], theirs]).snapshot()["attack"][0] == [
        "1F",
        "12-",
        "5FR",
        "7L",
    ]
    with pytest.raises(cardlab.BadValue, match="5L or 5FR"):
        game.position(attack=[[5] * 4, theirs])

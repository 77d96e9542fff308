from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardlab
from tests.games.extremes import extreme_options, quick
from tests.support import meant

DECK = "colour,card,copies\nyellow,1,9\nyellow,2,9\nyellow,draw 2,3\nteal,1,9\nteal,skip,4\n,G,2\n"


def load(tmp_path, text, encoding="utf-8", **options):
    (tmp_path / "deck.csv").write_bytes(text.encode(encoding))
    return cardlab.load("grimy", deck=tmp_path / "deck.csv", **options)


def test_a_deck_of_other_colours_plays_and_is_saved_in_full(tmp_path):
    game = load(tmp_path, DECK)
    assert cardlab.check(game, games=2, search=False)
    assert game.rules["deck"].changed and "yellow and teal" in game.rules["deck"].text
    game.deal(1).save(tmp_path / "game.json")
    (tmp_path / "deck.csv").unlink()
    assert cardlab.restore(tmp_path / "game.json").game == game


def test_a_file_as_a_spreadsheet_saves_it_is_the_same_deck(tmp_path):
    saved = "My deck\r\n\r\n" + DECK.replace("colour", "Color ").replace(",", ";").replace("draw 2", "+2").upper()
    assert load(tmp_path, saved, "utf-16") == load(tmp_path, DECK)


@pytest.mark.parametrize("name", ["Draw Two", "Draw-2", "plus two", "Draw +2", "Pick up 2"])
def test_cards_may_be_spelt_out(tmp_path, name):
    spelt = DECK.replace("draw 2", name).replace("teal,1", "teal,One").replace(",G,", "Wild,Wild Card,")
    assert load(tmp_path, spelt) == load(tmp_path, DECK)


UNO = (
    "Color,Card,Count\n"
    + "".join(
        f"{colour},{card},{1 if card == 'Zero' else 2}\n"
        for colour in ("Red", "Yellow", "Green", "Blue")
        for card in ("Zero", "One", "Two", *"3456789", "Skip", "Reverse", "Draw Two")
    )
    + "Black,Wild,4\nBlack,Wild Draw Four,4\nBlack,Wild Swap Hands,1\n"
)


def test_a_deck_with_unos_names_reads_and_is_written_back(tmp_path):
    game = load(tmp_path, UNO)
    cards = game.definition.census(game.deal(0).state)
    assert [cards.total(), *(cards[card] for card in ("G", "G +4", "G swap", "red 0", "blue +2"))] == [
        109,
        4,
        4,
        1,
        1,
        2,
    ]
    game.save_deck(tmp_path / "out.csv")
    assert "any,wild draw 4,4" in (tmp_path / "out.csv").read_text(encoding="utf-8")
    assert game.replace(deck=tmp_path / "out.csv") == game


@pytest.mark.parametrize("row", ["Wild,Draw Four", "any,+4", ",wild +4", ",G +4", "Wild,Wild Draw 4 card"])
def test_a_wild_draw_card_may_be_written_in_many_ways(tmp_path, row):
    assert load(tmp_path, UNO.replace("Black,Wild Draw Four", row)) == load(tmp_path, UNO)


@pytest.mark.parametrize("colour", ["wild", "Any", "none"])
def test_a_draw_card_of_no_colour_is_wild(tmp_path, colour):
    deck = load(tmp_path, f"{DECK}{colour},draw 2,2\n{colour},draw 4,4\n").deck
    assert [tuple(row.values()) for row in deck[-2:]] == [("any", "wild draw 2", 2), ("any", "wild draw 4", 4)]


@pytest.mark.parametrize("typed", ["teal.", "\uff54\uff45\uff41\uff4c"])
def test_a_stop_or_wide_letters_make_no_new_colour(tmp_path, typed):
    assert load(tmp_path, DECK.replace("teal,1", f"{typed},1")) == load(tmp_path, DECK)


@pytest.mark.parametrize("lost", [1, -1], ids=["one", "all"])
def test_a_plus_lost_from_a_row_for_each_card_is_noticed(tmp_path, lost):
    cards = [
        f"{row['colour']},{row['card'].replace('draw ', '+')}\n" * row["copies"] for row in cardlab.load("grimy").deck
    ]
    text = "colour,card\n" + "".join(cards)
    assert load(tmp_path, text) == cardlab.load("grimy")
    with pytest.raises(cardlab.BadFile, match=r"row 2\d: red 2 has [34] rows, .* write 'draw 2'"):
        load(tmp_path, text.replace("+", "", lost))


def test_a_list_is_read_as_its_file_is(tmp_path):
    game = load(tmp_path, DECK)
    rows = game.deck
    rows[3]["colour"] = "teal."
    assert game.replace(deck=rows) == game.replace(deck=game.deck) == game
    assert (
        game.replace(deck=[*rows, {"colour": "wild", "card": "draw 2", "copies": 1}]).deck[-1]["card"] == "wild draw 2"
    )


def test_a_misspelt_colour_is_noticed_with_a_row_for_each_card(tmp_path):
    with pytest.raises(cardlab.BadFile, match=r"row 5: .*'yelow'"):
        load(tmp_path, "colour,card\nyellow,1\nyellow,2\nyellow,3\nyelow,4\nyelow,4", hand_size=1)


def test_a_row_may_be_one_card(tmp_path):
    rows = [line.rpartition(",") for line in DECK.splitlines()[1:]]
    each = "colour,card\n" + "".join(f"{card}\n" * int(copies) for card, _, copies in rows)
    assert load(tmp_path, each) == load(tmp_path, DECK) == load(tmp_path, DECK.replace("copies", "Count"))


def test_the_written_deck_has_no_plus_for_a_spreadsheet_to_eat(tmp_path):
    cardlab.load("grimy").save_deck(tmp_path / "out.csv")
    text = (tmp_path / "out.csv").read_text(encoding="utf-8")
    assert "+" not in text and "black,draw 10,1" in text


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("draw 2", "2", r"deck.csv, row 4: yellow 2 is listed twice.*write 'draw 2'"),
        ("skip", "skipp", f"row 6: .*'skipp'.*{meant('skip')}"),
        ("teal,1,9", "teal,1,499", r"row 5: .* The limit is 500"),
        ("teal,1,9", "teal,1,two", r"row 5: 'copies' must be a whole number"),
        ("draw 2", "Wild Shuffle", r"no card 'Wild Shuffle'. Grimy's cards are 0 to 10"),
        ("draw 2", "draw 21", r"no card 'draw 21'. .* draw 1 to draw 20"),
        ("draw 2", "draw 0", r"no card 'draw 0'. .* draw 1 to draw 20"),
        ("yellow,draw 2", ",draw 4", r"row 4: 'colour' is empty"),
        (",G,", "wild,4,", r"row 7: 'wild' is no colour, and Grimy has no wild 4.* write 'draw 4'"),
        (",G,", "any,skip,", r"row 7: .* no wild skip. Give this card a colour"),
        ("teal,skip", "yelow,skip", r"row 6: .*'yelow'.*'yellow'"),
        ("teal,1", "7,1", r"row 5: '7' cannot be a colour"),
    ],
)
def test_a_wrong_row_is_named(tmp_path, old, new, message):
    with pytest.raises(cardlab.BadFile, match=message):
        load(tmp_path, DECK.replace(old, new))


def test_a_colour_with_markup_stays_text(tmp_path):
    html = load(tmp_path, DECK.replace("teal", '<b>"x'), hand_size=8).deal(1)._repr_html_()
    assert '<b>"x' not in html and "&lt;b&gt;&quot;x" in html


COLOURED = ["1", "2", "10", "skip", "reverse", "+2", "+5", "+10", "+3", "swap", "0"]
CARDS = st.sampled_from([*product("abcdefgh", COLOURED), *product(["any"], ["G", "wild +4", "wild swap"])])


def test_extreme_options_and_decks_are_refused_or_play_and_a_fair_share_play():
    fates = Counter()

    @settings(quick, max_examples=60)
    @given(
        extreme_options(cardlab.load("grimy"), max_moves=[1, 2000], hand_size=[1, 2, 30]),
        st.dictionaries(CARDS, st.sampled_from([7, 0, 1, 40, 240]), min_size=2, max_size=14),
        st.integers(10, 5000),
    )
    def play(options, cards, owed):
        deck = [{"colour": colour, "card": card, "copies": copies} for (colour, card), copies in cards.items()]
        try:
            game = cardlab.load("grimy", deck=deck, **options)
        except cardlab.CardlabError:
            fates["refused"] += 1
            return
        run = cardlab.simulate(game, 3, "random", workers=1)
        assert run.games["moves"].max() <= options["max_moves"]
        census = game.definition.census
        assert census(run.replay(0).state).total() == sum(cards.values())
        keys = game.deal(0).snapshot()
        table = game.position(**keys | {"owed": owed if "+" in keys["top"] else 0})
        fates["played"] += 1
        table.play(table.legal_moves[-1])
        assert census(table.state).total() == sum(cards.values())

    play()
    assert fates["played"] >= fates.total() / 4

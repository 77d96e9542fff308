import re
from html import unescape
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import cardlab
from cardlab.authoring import HouseRule
from tests import plugin
from tests.downloads import page
from tests.support import make_study


@pytest.mark.filterwarnings("error::cardlab.CardlabWarning")
@pytest.mark.parametrize("name", ["grimy", "gridgrind", "hand-and-foot", "run-the-gamut"])
def test_every_column_of_the_printed_form_is_read(name):
    game = cardlab.load(name)
    form = page(cardlab.print_and_play(game)).rpartition("playtest form")[2]
    headings = list(map(unescape, re.findall("<th>(.*?)</th>", form)))
    row = dict.fromkeys(headings, 2) | {"Players": game.players}
    (played,) = make_study({"game": name, "playtests": [row]}).playtests
    scored = {"rounds": 2, "scores": "2 2"} if name == "hand-and-foot" else {}
    assert played == {"players": game.players, "winner": "2nd", "turns": 2, "minutes": 2, **scored}


def test_mirrored_decks_need_two_of_everything():
    assert re.search(
        "88 cards.* 10 sheets", str(cardlab.print_and_play(cardlab.load("gridgrind", mirrored_decks=True)))
    )


def test_a_family_gets_five_decks_with_red_and_black_threes():
    html = page(cardlab.print_and_play(cardlab.load("hand-and-foot", preset="four-rounds")))
    assert "270 cards" in html and {html.count(f"· <bdi>{rank}{suit}<") for rank in "3K" for suit in "♠♥♣♦"} == {5}


def test_what_cannot_be_printed_is_refused(tmp_path):
    with pytest.raises(cardlab.BadValue, match="A4, Letter"):
        cardlab.print_and_play("grimy", paper="foolscap")
    cardlab.register(plugin.write(tmp_path, ("def census(", "def cards_in(")))
    with pytest.raises(cardlab.BadValue, match="no cards"):
        cardlab.print_and_play("dont-bust")


# The form


class Harmless(HouseRule):
    """Nothing is forbidden."""

    def forbids(state, move):
        return False


def edited(name, **options):
    return cardlab.load(name, deck=cardlab.load(name).deck[1:], **options)


def code_on_the_form(game):
    cardlab.print_and_play(game).save("cards.html")
    return BeautifulSoup(Path("cards.html").read_text(encoding="utf-8"), "html.parser").select_one("pre").get_text()


def test_following_the_form_compares_with_the_printed_deck_and_options(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = edited("grimy", hand_size=1)
    *setting_up, comparing = code_on_the_form(game).splitlines()
    code_on_the_form(cardlab.load("grimy", deck=game.deck[1:]))  # a later printing must not take its deck away
    (tmp_path / "games.csv").write_text("Game,Players,Winner (1 = first),Turns\n1,4,2,3\n2,4,1,5\n")
    names = {}
    exec("\n".join(setting_up), names)
    assert eval(comparing, names).frame.equals(cardlab.playtests(game, "games.csv").frame)


@pytest.mark.parametrize(
    "make",
    [
        lambda: cardlab.load("grimy"),
        lambda: edited("grimy", players=3, mode="extended", draw_when="no_play").with_rules(Harmless),
        lambda: edited("gridgrind", width=3).with_rules("example.SecondPlayerIsShort"),
        lambda: cardlab.load("hand-and-foot", preset="four-rounds", players=2),
        lambda: cardlab.load(
            "run-the-gamut", deck=cardlab.load("run-the-gamut").deck[:9], hand_size=2, voting="tactical"
        ),
        lambda: cardlab.load("dont-bust", limit=20),
    ],
)
def test_the_form_loads_the_game_that_was_printed(make, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cardlab.register(plugin.write(tmp_path))
    game, compared = make(), []
    monkeypatch.setattr(cardlab, "playtests", lambda game, file: compared.append(game))
    exec(code_on_the_form(game), {})
    assert compared == [game]


def test_the_form_has_scores_for_the_largest_table_and_a_smaller_one_leaves_them_blank():
    options = {"mode": "extended", "players": 2}
    game = cardlab.load("grimy", **options)
    headings = re.findall("<th>(Score.*?)</th>", page(cardlab.print_and_play(game)))
    row = {"Turns": 9, **dict(zip(headings, [150, 20, "", "", "", ""], strict=True))}
    (played,) = make_study({"game": "grimy", "options": options, "playtests": [row]}).playtests
    assert played["scores"] == "150 20"


# The rule sheet

FOR_SIMULATIONS = {
    "grimy": {"forget_rate": 0.3, "draw_when": "no_play"},
    "gridgrind": {},
    "hand-and-foot": {"exact_cut_rate": 0.5, "max_rounds": 9},
    "run-the-gamut": {"disagreement": 30, "voting": "tactical"},
}
SIZES = {"grimy": range(2, 7), "gridgrind": [2], "hand-and-foot": [2, 4, 6, 8], "run-the-gamut": range(3, 9)}


def sheets(game):
    """The rule sheet by itself, and the one in a pack."""
    pages = page(cardlab.rule_sheet(game)), page(cardlab.print_and_play(game))
    return [BeautifulSoup(each, "html.parser").select_one(".cl-sheet") for each in pages]


@pytest.mark.parametrize("name", SIZES)
def test_the_rule_sheet_is_for_people(name):
    game = cardlab.load(name, max_moves=777, **FOR_SIMULATIONS[name])
    code_names = [option for option in game.options if "_" in option]
    banned = [r"seat \d", r"\bbots?\b", "screen", "simulat", "stopped", "capped", "chance", "ratings?\\b", "no play"]
    for said in *(sheet.get_text(" ") for sheet in sheets(game)), str(cardlab.rule_sheet(game)):
        assert not re.findall("|".join([*banned, "777", "times a turn", *code_names]), said, re.IGNORECASE)


@pytest.mark.parametrize("name", SIZES)
def test_the_rule_sheet_is_the_same_for_every_table_size(name):
    games = [cardlab.load(name, **({"players": size} if name != "gridgrind" else {})) for size in SIZES[name]]
    (said,) = {str(cardlab.rule_sheet(game)) for game in games}
    assert f"{max(SIZES[name])} players." in said and "Each of the" not in said
    alone, in_pack = sheets(games[0])
    assert alone.select_one(".cl-rules") == in_pack.select_one(".cl-rules")


def test_what_depends_on_the_table_size_is_given_for_each():
    gamut, canasta = (sheets(cardlab.load(name))[1].get_text(" ") for name in ("run-the-gamut", "hand-and-foot"))
    assert "With 3 or 4 players: Each player gets 13 pictures and 2 Challenge cards." in gamut
    assert "With 7 or 8 players: Each player gets 9 pictures and 1 Challenge card." in gamut
    assert "With 2, 4 or 6 players: At 7 cards" in canasta and "With 8 players: At 10 cards" in canasta
    assert canasta.count("A book with no wilds") == 1
    assert "216 cards, which is enough for 2 or 4 players." in canasta


def test_a_small_deck_limits_the_table():
    deck = [{"colour": "red", "card": str(number), "copies": 3} for number in range(1, 11)]
    assert "2 to 4 players" in str(cardlab.rule_sheet(cardlab.load("grimy", deck=deck)))


def test_a_game_of_your_own_gets_a_sheet_for_every_table_size(tmp_path):
    cardlab.register(plugin.write(tmp_path, ("Go over {self.options.limit}", "Go over {self.players * 10}")))
    assert re.search(
        r"With 2 players: Go over 20 .*\n.*With 3 players: Go over 30 ", str(cardlab.rule_sheet("dont-bust"))
    )

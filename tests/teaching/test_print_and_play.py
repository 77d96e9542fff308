import re
from html import unescape

import pytest

import cardlab
from cardlab.files.playtests import read_playtests
from tests import plugin
from tests.downloads import page


@pytest.mark.filterwarnings("error::cardlab.basics.errors.CardlabWarning")
@pytest.mark.parametrize("name", ["grimy", "gridgrind", "hand-and-foot", "run-the-gamut"])
def test_every_column_of_the_printed_form_is_read(name):
    game = cardlab.load(name)
    form = page(cardlab.print_and_play(game)).rpartition("playtest form")[2]
    headings = list(map(unescape, re.findall("<th>(.*?)</th>", form)))
    (played,) = read_playtests(game, [dict.fromkeys(headings, 2) | {"Players": game.players}])
    assert (played.winners, played.turns, played.minutes) == ((1,), 2, 2)
    assert (played.rounds, played.scores) == ((2, (2, 2)) if name == "hand-and-foot" else (None, ()))


def test_mirrored_decks_need_two_of_everything():
    assert "88 cards on 10 sheets" in str(cardlab.print_and_play(cardlab.load("gridgrind", mirrored_decks=True)))


def test_a_family_gets_five_decks_with_red_and_black_threes():
    html = page(cardlab.print_and_play(cardlab.load("hand-and-foot", preset="four-rounds")))
    assert "270 cards" in html and html.count("· <bdi>red 3<") == html.count("· <bdi>3<") == 10


def test_what_cannot_be_printed_is_refused(tmp_path):
    with pytest.raises(cardlab.BadValue, match="A4, Letter"):
        cardlab.print_and_play("grimy", paper="foolscap")
    cardlab.register(plugin.write(tmp_path, ("def census(", "def cards_in(")))
    with pytest.raises(cardlab.BadValue, match="no cards to print"):
        cardlab.print_and_play("dont-bust")

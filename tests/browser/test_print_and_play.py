"""The PDF that a browser prints, measured as one would with a ruler, and counted against the deck."""

from collections import Counter
from itertools import product

import numpy as np
import pypdfium2
import pytest

import cardlab
from tests import plugin
from tests.browser.harness import offline_page

POINTS = 72 / 25.4  # in a millimetre
DOTS = 8  # to a millimetre, when a page is looked at
PAPER = {"A4": (210, 297), "Letter": (215.9, 279.4)}


@pytest.fixture(scope="module")
def page(browser):
    """These pages store nothing, so one window does for all."""
    with offline_page(browser) as page:
        yield page


@pytest.fixture
def printed(page, tmp_path):
    def printed(game, **how):
        cardlab.print_and_play(game, **how).save(tmp_path / "cards.html")
        page.goto((tmp_path / "cards.html").as_uri())
        assert not page.requests_blocked and not page.errors
        return list(pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True)))

    return printed


def ink(sheet):
    return sheet.render(scale=DOTS / POINTS, grayscale=True).to_numpy().squeeze() < 200


def stretches(line):
    """Where each stretch of ink begins and ends, in millimetres."""
    return np.flatnonzero(np.diff(line, prepend=False, append=False)).reshape(-1, 2) / DOTS


def cuts(sheet):
    """The cut marks along the bottom margin and down the right one."""
    dots = ink(sheet)
    bottom, right = (np.flatnonzero(dots.any(axis=axis))[-1] - 2 * DOTS for axis in (1, 0))
    return stretches(dots[bottom]).mean(axis=1), stretches(dots[:, right]).mean(axis=1)


def text(sheet, left=None, top=0, right=None, bottom=None):
    height = sheet.get_height()
    box = () if left is None else (left * POINTS, height - bottom * POINTS, right * POINTS, height - top * POINTS)
    return " ".join(sheet.get_textpage().get_text_bounded(*box).split())


def captions(sheets):
    """What is written at the foot of each card, once they are cut out."""
    xs, ys = cuts(sheets[0])
    fronts = [sheet for sheet in sheets if "Printat100%" in text(sheet).replace(" ", "")]
    feet = (text(sheet, x, y - 4.5, x + 63, y) for sheet, y, x in product(fronts, ys[1:], xs[:-1]))
    return [foot.split(" · ") for foot in feet if foot]


def counted(sheets):
    return Counter(caption[1] for caption in captions(sheets))


@pytest.mark.parametrize("paper", PAPER)
def test_cards_are_poker_size_and_their_backs_line_up(printed, paper):
    deck = [{"value": value, "arrows": "LR", "copies": 4} for value in range(1, 8)]  # the last sheet has one card
    sheets = printed(cardlab.load("gridgrind", deck=deck), paper=paper, backs=True)
    assert all(np.array(sheet.get_size()) / POINTS == pytest.approx(PAPER[paper], abs=0.5) for sheet in sheets)
    for at, across, down in (0, 3, 3), (6, 1, 1):
        xs, ys = cuts(sheets[at])
        assert np.diff(xs) == pytest.approx([63] * 3, abs=0.5) and np.diff(ys) == pytest.approx([88] * 3, abs=0.5)
        middles = xs[:across] + 63 / 2, ys[:down] + 88 / 2
        # The faces lie evenly between the cuts: the first and last ink across a card is its frame.
        front = ink(sheets[at])
        for x, y in product(*middles):
            inside = stretches(front[round(y * DOTS), round((x - 31) * DOTS) : round((x + 31) * DOTS)]) + x - 31
            assert [inside.min(), inside.max()] == pytest.approx([x - 28.5, x + 28.5], abs=0.5)
        back = ink(sheets[at + 1])[:, ::-1]  # as seen through the paper
        for axis, expected in enumerate(middles):
            assert stretches(back.any(axis=axis)).mean(axis=1) == pytest.approx(expected, abs=0.5)
    assert counted(sheets) == {f"{value}LR": 4 for value in range(1, 8)}
    assert not any("stand-in" in caption for caption in captions(sheets))


def grimy_card(row):
    return "{colour} {card}".format_map(row).removeprefix("any ").replace("draw ", "+")


@pytest.mark.parametrize(("name", "card"), [("grimy", grimy_card), ("gridgrind", "{value}{arrows}".format_map)])
def test_the_cards_are_those_of_the_deck_and_stand_ins_say_so(printed, name, card):
    game = cardlab.load(name)
    sheets = printed(game)
    assert counted(sheets) == {card(row): row["copies"] for row in game.deck}
    assert all(caption[-1] == "stand-in" for caption in captions(sheets))
    assert all(text(sheet) for sheet in sheets)
    assert "Winner (1 = first)" in text(sheets[-1]) and "playtest form" in text(sheets[-1])


def test_hand_and_foot_has_its_decks_and_the_rules_in_force(printed):
    game = cardlab.load("hand-and-foot", target_score=7_000)
    sheets = printed(game, paper="Letter")
    naturals = {rank + suit: 4 for rank in [*map(str, range(3, 11)), *"JQKA"] for suit in "♠♥♣♦"}
    names = (caption[1].split()[0] for caption in captions(sheets))  # PDFium misplaces some corners' invisible marks
    assert Counter(names) == {**naturals, "2": 16, "joker": 8}
    assert "7,000" in " ".join(map(text, sheets))
    assert "playtest form" in text(sheets[-1]) and "Score 2" in text(sheets[-1]) and "playtests" in text(sheets[-1])


def test_a_form_with_many_options_fits_one_page(printed):
    last = text(printed(cardlab.load("hand-and-foot", preset="four-rounds", players=2), paper="Letter")[-1])
    assert "playtest form" in last and "rounds=4" in last and "playtests" in last


def test_run_the_gamut_has_its_gamut_and_challenge_cards(printed):
    scales = [f"Low{letter} to High{letter}" for letter in "ABCDEF"]
    names = ["<b>a</b> & b", *(f"thing {number}" for number in range(11))]
    deck = [{"name": name, **dict.fromkeys(scales)} for name in names]
    sheets = printed(cardlab.load("run-the-gamut", deck=deck, players=3, hand_size=3))
    assert counted(sheets) == {**dict.fromkeys(names, 1), "Gamut 1": 1, "Gamut 2": 1, "Challenge": 6}
    assert all(pole in text(sheets[1]) for scale in scales for pole in scale.split(" to "))


def test_a_game_of_your_own_prints_plain_cards(printed, tmp_path):
    cardlab.register(plugin.write(tmp_path))
    assert counted(printed("dont-bust")) == {str(card): 4 for card in range(1, 10)}


def test_a_long_colour_is_printed_whole(printed, page):
    colours = ["ultramarineblue", "w" * 20]
    deck = [{"colour": colour, "card": str(number), "copies": 1} for colour in colours for number in (1, 2, 3)]
    printed(cardlab.load("grimy", deck=deck, hand_size=1))
    labels = page.locator(".cl-cut-out > .cl-card small")
    assert labels.evaluate_all("all => all.map(it => it.scrollWidth <= it.clientWidth)") == [True] * 6
    assert labels.first.evaluate("it => it.clientHeight < 1.5 * parseFloat(getComputedStyle(it).fontSize)")  # one line


ENDS_AT_THE_LEFT = """all => all.map(it => {
    const words = it.firstChild, range = new Range();
    const left = at => (range.setStart(words, at), range.setEnd(words, at + 1), range.getBoundingClientRect().left);
    return left(words.length - 1) < left(words.length - 2) && left(words.length - 1) < left(0);
})"""


def test_right_to_left_words_end_at_the_left(printed, page):
    names = ["פיל גדול!", *(f"thing {number}" for number in range(5))]
    deck = [{"name": name, "קטן! to גדול!": at * 10} for at, name in enumerate(names)]
    printed(cardlab.load("run-the-gamut", deck=deck, players=3, hand_size=1))
    written = page.locator(".cl-cut-out :is(small, b, bdi):not(:has(*))", has_text="!")
    assert written.evaluate_all(ENDS_AT_THE_LEFT) == [True] * 4  # the picture, its caption and the scale's two ends

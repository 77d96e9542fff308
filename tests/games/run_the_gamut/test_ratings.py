"""The shipped deck: its shape, its spread, and orders that nobody disputes."""

import csv
import re
import unicodedata
from collections import Counter
from importlib.resources import files
from itertools import combinations, pairwise
from statistics import correlation

import pytest

TEXT = (files("cardlab") / "games/run_the_gamut/rules/deck.csv").read_text(encoding="utf-8")
TITLE, HEADER, *ROWS = csv.reader(TEXT.splitlines())
SCALES = HEADER[2:]

# Each chain runs from the scale's first pole to its second.
UNDISPUTED = {
    "Smallest to Biggest": [
        "ant < mouse < cat < horse < elephant < whale",
        "strawberry < banana < watermelon",
        "skateboard < bicycle < car < bus < ship",
        "tent < house < mountain < moon < planet earth < sun",
    ],
    "Floats to Sinks": [
        "balloon < ice cube < key",
        "football < egg < hammer",
        "canoe < car",
        "leaf < spoon",
    ],
    "Slowest to Fastest": [
        "house < snail < tortoise < rabbit < horse",
        "bicycle < car < aeroplane < rocket < lightning",
        "canoe < tractor < train",
    ],
    "Coldest to Hottest": [
        "ice cube < glass of milk < cup of tea < fire < sun",
        "snowman < bath < volcano",
        "ice cream < banana < soup",
    ],
    "Quietest to Loudest": [
        "butterfly < bee < dog < lion",
        "bicycle < car < fire engine < rocket",
        "snowflake < raindrop < wave < tornado",
    ],
    "Softest to Hardest": [
        "cloud < sponge < football < hammer < diamond ring",
        "ice cream < bread < carrot < lollipop",
        "rabbit < tortoise < castle",
    ],
    "Cheapest to Priciest": [
        "pencil < book < bicycle < car < house < aeroplane",
        "egg < chicken < cow",
        "canoe < helicopter < rocket",
    ],
    "Ancient to Modern": [
        "sun < dinosaur < horse < castle < train < television < mobile phone",
        "fire < candle < light bulb",
        "canoe < bicycle < aeroplane < rocket",
    ],
    "Driest to Wettest": [
        "desert < beach < wave",
        "popcorn < banana < watermelon < soup",
        "cat < frog < octopus",
    ],
    "Fleeting to Lasting": [
        "lightning < rainbow < snowman < tree < mountain",
        "butterfly < mouse < dog < tortoise",
        "ice cream < bread < honey",
    ],
    "Darkest to Brightest": [
        "chocolate < candle < light bulb < sun",
        "ant < snowman < fireworks",
        "tornado < cloud < lightning",
    ],
    "Down low to Up high": [
        "octopus < canoe < kite < aeroplane < moon < sun",
        "carrot < rose < tree < cloud",
        "socks < scarf < crown",
    ],
}


def ratings(scale):
    column = HEADER.index(scale)
    return {row[0]: int(row[column]) for row in ROWS}


def test_the_title_says_where_the_deck_comes_from():
    (title,) = TITLE
    for words in ("stand-in", "model-labelled", "0 to 100", "not an answer key"):
        assert words in title


def test_the_deck_has_132_pictures_on_24_scales():
    assert HEADER[:2] == ["name", "emoji"]
    assert (len(ROWS), len(SCALES)) == (132, 24)
    assert {len(row) for row in ROWS} == {len(HEADER)}


def test_every_scale_has_two_poles_of_its_own():
    poles = [scale.split(" to ") for scale in SCALES]
    assert all(len(pair) == 2 and all(pair) for pair in poles)
    assert len({pole for pair in poles for pole in pair}) == 2 * len(SCALES)


def test_names_are_short_plain_and_unique():
    names = [row[0] for row in ROWS]
    assert [name for name in names if len(name) > 16 or not re.fullmatch("[a-z]+( [a-z]+)*", name)] == []
    assert len(set(names)) == len(names)


def test_every_picture_has_one_emoji_of_its_own():
    # The selector only asks for the coloured form of the symbol before it.
    symbols = [row[1].removesuffix("\N{VARIATION SELECTOR-16}") for row in ROWS]
    assert [symbol for symbol in symbols if len(symbol) != 1 or unicodedata.category(symbol) != "So"] == []
    assert len(set(symbols)) == len(symbols)


def test_ratings_are_whole_numbers_from_0_to_100():
    assert {cell for row in ROWS for cell in row[2:]} <= {str(number) for number in range(101)}


@pytest.mark.parametrize("scale", SCALES)
def test_a_scale_uses_its_whole_range_with_few_ties(scale):
    values = list(ratings(scale).values())
    assert (min(values), max(values)) == (0, 100)
    assert max(Counter(values).values()) <= 5
    for low in range(0, 100, 20):
        assert sum(low <= value < low + 20 for value in values) >= 10, f"few ratings from {low}"


def test_no_scale_is_a_near_copy_or_mirror_of_another():
    columns = {scale: list(ratings(scale).values()) for scale in SCALES}
    assert [(a, b) for a, b in combinations(SCALES, 2) if abs(correlation(columns[a], columns[b])) > 0.8] == []


@pytest.mark.parametrize(
    ("scale", "chain"), [(scale, chain) for scale, chains in UNDISPUTED.items() for chain in chains]
)
def test_an_undisputed_order_holds(scale, chain):
    rating = ratings(scale)
    for before, after in pairwise(chain.split(" < ")):
        assert rating[before] < rating[after], f"{before} should come before {after}"

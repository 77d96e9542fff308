"""Hand and Foot's table, score sheet, frames, charts and practice, without a browser."""

import re

import polars as pl
import pytest
from bs4 import BeautifulSoup

import cardlab
from tests.clicking import click, html, text, wait
from tests.games.screens import pages
from tests.support import scenes

GAME = cardlab.load("hand-and-foot")
BOOKS = ["9 9 9 9 9 9 9", "Q Q Q Q Q 2 joker"]


def sit(hand, *sets, game=GAME, **keys):
    return cardlab.play(game.position(hands=[hand, "5", "6", "7"], sets=[list(sets), []], **{"drawn": True, **keys}))


def clicks(widget, *names):
    for name in names:
        click(widget, name)
    return widget.table.view(0)


def test_one_click_lays_a_whole_book_naturals_first():
    widget = sit("4 K K K K 2 2 2 joker")
    view = clicks(widget, "Joker", "Select all 3 2s", "Select all 4 Kings", "Lay a new set")
    assert view["sets"][0] == [["K"] * 4 + ["2"] * 3 + ["joker"]] and view["hand"] == ["4"]
    assert "✓ dirty book" in text(widget) and "needs a clean book" in text(widget)


@pytest.mark.parametrize(
    ("choice", "target", "why"),
    [
        (["Select both Kings"], "Lay a new set", "at least three cards"),
        (["King", "2,"], "Lay a new set", "at least three cards"),
        (["Select both Kings", "4,"], "Lay a new set", "same rank"),
        (["King", "Select all 3 2s"], "Lay a new set", "more natural cards"),
        (["Select both Kings", "Select all 3 2s"], "Lay a new set", "more natural cards"),
        (["Select all 3 2s"], "Lay a new set", "Wilds cannot make a set"),
        (["King"], "Open set of Jacks", "same rank"),
    ],
)
def test_a_wrong_selection_moves_nothing_and_says_why(choice, target, why):
    widget = sit("4 K K 2 2 2", "J J J")
    assert len(clicks(widget, *choice, target)["hand"]) == 6 and why in text(widget)


def test_the_meter_counts_laid_and_selected_cards_and_they_can_be_taken_back():
    widget = sit("4 K K A A 2 joker")
    clicks(widget, "Select both Aces", "2,", "Lay a new set", "Select both Kings")
    assert "90 of 150 points, and 20 selected" in text(widget)
    assert len(clicks(widget, "Take back")["hand"]) == 7 and "90 of 150" not in text(widget)


def test_a_card_clicked_before_the_draw_says_to_draw():
    widget = sit("4 K", drawn=False)
    assert len(clicks(widget, "King")["hand"]) == 2 and str(widget.table.why_not("discard K")) in text(widget)


def test_the_pile_can_be_taken_where_the_rules_allow():
    widget = sit("4 K K", "J J J", game=GAME.replace(pile_pickup=True), drawn=False, pile="K 8")
    assert clicks(widget, "Take the pile")["hand"] == ["4", "8"]


def test_the_count_explains_itself_and_stays_until_it_has_been_read():
    keys = {"hands": ["4", "5", "3", "7"], "in_foot": [0, 2], "permission": "yes", "exact_cuts": [2]}
    widget = cardlab.play(GAME.replace(preset="family").position(sets=[[*BOOKS, "A A A"], []], **keys))
    clicks(widget, "4,", "Discard")
    wait(widget)
    for line in (
        "Clean book of 9s 7 × 5 +35",
        "Dirty book of Queens 5 × 10 + 2 × 50 +150",
        "Open set of Aces 3 × 20 −60",
        "Still held: Juno 500 for a 3 −500",
        "Bonus for 1 clean book 1 × 500 +500",
        "Exact cut: Juno +100",
        "Going out: You +100",
        "This round +625",
    ):
        assert line in text(widget)
    assert "Draw two" not in html(widget)
    clicks(widget, "Next round", "Draw two")
    assert "hf-count" in html(widget) and "Next round" not in text(widget)


@pytest.mark.parametrize(
    ("options", "theirs", "why"),
    [
        ({}, "3 3", "180 points to −1,020, after the last round. The winners gained most on 3s: 1,000 points more"),
        ({"preset": "family"}, "3", "gained most on bonuses: 900 points more"),
        ({"two_points": 0, "joker_points": 0}, "A", "gained most on ordinary cards: 120 points more"),
    ],
)
def test_a_win_says_where_the_points_came_from(options, theirs, why):
    keys = {"hands": ["4", theirs, "6", "7"], "in_foot": [0, 1, 2, 3], "permission": "yes"}
    game = GAME.replace(rounds=1, **options)
    widget = cardlab.play(game.position(sets=[BOOKS, ["8 8 8"]], **keys))
    clicks(widget, "4,", "Discard")
    wait(widget)
    assert why in text(widget) and "hf-count" in html(widget)


def suits(widget, where=".hf-own"):
    """Each card there, as its corner shows it."""
    corners = BeautifulSoup(html(widget), "html.parser").select(f"{where} .hf-card > b:first-child")
    return [corner.text.strip("\ufe0e") for corner in corners]


def test_every_card_has_its_drawing_in_each_of_its_suits_and_only_a_red_3_is_a_red_one():
    names = ["red3", *"3456789", "10", *"JQKA2", "joker"]
    widget = sit(" ".join(names * 4), game=GAME.replace(preset="four-rounds"))
    assert suits(widget)[:8] == ["3♥", "3♦", "3♥", "3♦", "3♠", "3♣", "3♠", "3♣"]
    assert set(suits(widget)[:-8]) == {rank + suit for rank in names[1:-2] for suit in "♠♥♣♦"}
    for card in BeautifulSoup(html(widget), "html.parser").select(".hf-card"):
        [art] = [name for name in card["class"] if name.startswith("hf-art")]
        assert f".{art} {{" in GAME.definition.picture.style
        assert ("hf-red" in card["class"]) == (card.i.text[0] in "♥♦")


def test_a_card_keeps_its_suit_through_a_draw_and_on_to_the_pile():
    widget = sit("4 7 7 K", drawn=False, stock=["7", "K"])
    dealt = suits(widget)
    click(widget, "Draw two")
    four, first, second, new_seven, king, new_king = suits(widget)
    assert [four, first, second, king] == dealt and len({first, second, new_seven}) == 3
    clicks(widget, "7, 5 points, just drawn", "Discard")
    assert suits(widget, ".hf-piles") == [new_seven] and suits(widget) == [*dealt, new_king]


def test_an_open_set_shows_each_cards_edge():
    spread = BeautifulSoup(html(sit("4", "K K K 2 joker")), "html.parser").select_one(".hf-spread")
    assert [edge.get("class") for edge in spread.select(":scope > i")] == [["hf-wild"], ["hf-wild"], None, None]
    assert spread.select(".hf-top.hf-art-K")


def test_the_page_holds_no_hidden_card():
    def page(other):
        return html(cardlab.play(GAME.position(hands=["4 K", other, other, other], feet=[[other] * 3] * 4)))

    assert page("A") == page("3")


@pytest.fixture(scope="module")
def table():
    return cardlab.simulate(GAME.replace(players=8, rounds=2, pile_pickup=True, preset="family"), 1, seed=2).replay(0)


@pytest.mark.parametrize("viewer", [0, "all", None])
def test_every_scene_is_drawn_and_no_event_is_lost(table, viewer):
    shown = scenes(table, viewer)
    assert len(shown) < len(table.history) * 0.7
    told = [event.kind for scene in shown[1:] for event in scene.events]
    assert told == [event.kind for step in table.history for event in step.events]
    assert all("hf-table" in GAME.definition.picture.draw(scene) for scene in shown)


@pytest.fixture(scope="module")
def run():
    return cardlab.simulate(GAME.replace(out_bonus=100), 300, seed=1)


def test_the_frames_add_up_to_the_columns(run):
    rounds = run.frame("rounds")
    assert rounds.height == 2 * run.games["rounds"].sum()
    parts = pl.sum_horizontal("books", "open_sets", "hands", "feet", "cuts", "bonuses")
    assert rounds.select((parts == pl.col("points")).all()).item()
    assert run.frame("lines")["points"].sum() == (run.games["score_0"] + run.games["score_1"]).sum()
    for cards in ("threes", "wilds"):
        assert rounds[f"from_{cards}"].sum() == run.games[f"points_from_{cards}"].sum()


def test_the_chart_and_the_column_agree_on_what_decides(run):
    answer, share = run.answer("what-decides"), (run.games["decided_by"] == "threes").mean()
    assert answer.frame["share"].sum() == pytest.approx(1) and f"In {share:.1%} (" in answer.sentence
    worthless = cardlab.simulate(GAME.replace(three_points=0, rounds=2), 50)
    assert worthless.answer("what-decides").frame["share"][0] == 0
    assert "threes" not in worthless.games["decided_by"].to_list()


def test_the_charts_points_add_up_and_a_higher_opening_takes_longer(run):
    assert run.answer("points").frame["points"].sum() == pytest.approx(run.frame("rounds")["points"].mean())
    low, high = run.answer("openings").frame.filter(turn=3).sort("needed")["opened"]
    assert low > high
    ran_out = run.answer("round-endings").frame["share"][-1]
    assert ran_out == pytest.approx(run.games["ran_out"].sum() / run.games["rounds"].sum())


@pytest.mark.parametrize(
    ("options", "games", "bots"),
    [
        ({}, 1, "greedy"),
        ({"players": 8}, 5, "random"),
        ({"rounds": 1, "preset": "family"}, 30, "greedy"),
        ({"max_moves": 2}, 3, "greedy"),
        ({"opening": 2000, "three_points": 0, "max_rounds": 2}, 3, "greedy"),
    ],
)
def test_every_question_is_answered_for_any_run(options, games, bots):
    run = cardlab.simulate(GAME.replace(**options), games, bots)
    for name in run.questions:
        answer = run.answer(name)
        assert answer.sentence.endswith(".") and "nan" not in answer.sentence and answer.chart.layout.title.text


@pytest.mark.parametrize("options", [{"preset": "family", "players": 8}, {"book_size": 5, "opening": 90}])
def test_practice_follows_house_rules(options):
    game = GAME.replace(**options)
    _, _, opening, wilds, score = str(cardlab.worksheet(game, seed=1, questions=3)).splitlines()
    assert f"{game.options['opening']} points" in opening
    assert f"A book takes {game.options['book_size'] or 10}" in score
    assert all(re.search(r"Answer: (Yes|No|-?\d+(,\d{3})*)\.$", each) for each in (opening, wilds, score))


def test_the_coach_would_not_throw_away_the_seventh_three():
    table = GAME.position(hands=["3 5 8", "5", "6", "7"], sets=[["3 3 3 3 3 3"], []], drawn=True, stock_size=0)
    assert cardlab.coach(table, worlds=50).frame["move"][0] == "add 3 to open 3"


def test_a_run_of_melds_is_told_in_one_sentence():
    sets = [["6 6 6", "8 8 8 8 8", "Q Q Q"], []]
    table = GAME.position(hands=["4 5 6 8 8 K K K K 2 joker", "5", "6", "7"], sets=sets)
    adds = [
        f"add {card} to open {rank}" for card, rank in zip(["6", "8", "8", "K", "2", "joker"], "688KKQ", strict=True)
    ]
    for move in ("draw", "meld K K K", *adds):
        table.play(move)
    *_, last = pages(table, 1)
    assert BeautifulSoup(last, "html.parser").select_one(".cl-said").text == (
        "Player 1 drew two cards, laid four Kings with a 2, added a 6 and two 8s, and put a Joker on the Queens. "
        "That closed a clean book of 8s."
    )

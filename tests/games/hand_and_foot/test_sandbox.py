"""Hand and Foot's scorer, without a browser."""

import base64
import re

import pytest

import cardlab
from cardlab.authoring import HouseRule
from cardlab.authoring import hand_and_foot as verbs
from tests.clicking import click, html, select, text
from tests.games.screens import enter

GAME = cardlab.load("hand-and-foot")


def test_the_scorer_gives_the_games_own_score_and_carries_it_over():
    widget = cardlab.sandbox("hand-and-foot")
    assert widget.scores == [-375, -690]
    click(widget, "Use the family preset")
    assert widget.scores == [525, -190]
    click(widget, "Next round")
    click(widget, "+ Add a set")
    enter(widget, "king, ACE;  Joker", act="seat", seat=1, what="held")
    assert widget.scores == [525 + 35 + 500, -190 - 80] and "Score now 1,060" in text(widget)
    click(widget, "← Back")
    assert widget.scores == [525, -190]


def test_undo_takes_back_one_change_and_a_corrected_round_keeps_those_after_it():
    widget = cardlab.sandbox(GAME)
    click(widget, "Clear everything")
    for held in ("K", "A"):
        enter(widget, held, act="seat", seat=1, what="held")
        click(widget, "Next round")
    enter(widget, "4", act="seat", seat=0, what="held")
    assert widget.scores == [-5, -30]
    click(widget, "↶ Undo")
    assert widget.scores == [0, -30]
    for _ in range(2):
        click(widget, "← Back")
    enter(widget, "K K", act="seat", seat=1, what="held")
    click(widget, "Next round")
    assert widget.scores == [0, -40]


def test_looking_back_loses_no_round_and_no_added_points_and_new_rules_count_every_round():
    widget = cardlab.sandbox(GAME)
    click(widget, "Clear everything")
    click(widget, "+ Add a set")
    click(widget, "Next round")
    click(widget, "+ Add a set")
    enter(widget, "135", act="score", team=0)  # 100 more than the first round's 35
    click(widget, "← Back")
    open_sheet(other := cardlab.sandbox(GAME), saved_sheet(widget))
    click(widget, "Next round")
    assert widget.scores == other.scores == [170, 0]
    click(other, "Use the family preset")
    assert other.scores == [170 + 2 * 500, 0]


class KingsBonus(HouseRule):
    """A book of Kings earns 200 points."""

    def round_ends(state):
        for seat in (0, 1):
            verbs.add_points(state, seat, 200 * verbs.books(state, seat, verbs.KING))


class FootBonus(HouseRule):
    """Picking up the foot earns 50 points."""

    def after(state, event):
        if verbs.took_foot(event):
            verbs.add_points(state, verbs.who(event), 50)


def test_the_scorer_counts_a_rule_for_the_rounds_end_and_names_one_that_it_cannot_count():
    widget = cardlab.sandbox(game := GAME.with_rules(KingsBonus, FootBonus))
    assert widget.scores == [-375, -690 + 200]
    assert "includes +200" in text(widget) and f"during play: {FootBonus.__doc__}" in text(widget)
    open_sheet(other := cardlab.sandbox(game), saved_sheet(widget))
    assert other.scores == widget.scores
    for label in ("Use the four-rounds preset", "Use the printed rules", "Use the family preset"):
        click(widget, label)
    assert widget.scores == [525, -190 + 200]


def test_no_question_asks_for_a_score_that_a_house_rule_would_change():
    asked = [
        "What do you score?" in str(cardlab.worksheet(game, questions=4))
        for game in (GAME, GAME.with_rules(KingsBonus))
    ]
    assert asked == [True, False]


@pytest.mark.parametrize(
    ("value", "action", "cause"),
    [
        ("4 8 jokr", {"act": "seat", "seat": 1, "what": "held"}, "Cards held by Player 2"),
        ("4 8", {"act": "seat", "seat": 3, "what": "foot"}, "that of Player 4 has 2"),
        ("4", {"act": "seat", "seat": 0, "what": "held"}, "cannot have gone out with 1 card"),
        ("17", {"act": "set", "what": "naturals"}, "too many 9s"),
        ("7.5", {"act": "set", "what": "naturals"}, "whole number"),
        ("99", {"act": "set", "what": "wilds"}, "too many wilds"),
        ("3", {"act": "set", "at": 2, "what": "wilds"}, "more natural cards than wilds"),
        ("9" * 30, {"act": "score"}, "A score"),
    ],
)
def test_the_scorer_names_a_slip_and_keeps_what_was_typed(value, action, cause):
    widget = cardlab.sandbox("hand-and-foot")
    enter(widget, value, **action)
    assert cause in text(widget) and f'value="{value}"' in html(widget) and "This round" not in text(widget)


def test_the_scorer_keeps_names_as_text_and_doubts_going_out_without_both_books():
    widget = cardlab.sandbox("hand-and-foot")
    enter(widget, "<b>Ann</b>", act="name", seat=0)
    click(widget, "Remove the Queens")
    assert "<b>Ann" not in html(widget) and "<b>Ann</b> needed a clean book and a dirty book" in text(widget)


def result(widget):
    """The players who are named as winners, and the final scores."""
    [note] = select(widget, ".hf-result")
    return re.findall(r"Player (\d)", note.text), re.findall(r"−?\d[\d,]*\d", note.text)


def test_the_scorer_counts_a_familys_round_and_names_the_winner_after_the_last():
    widget = cardlab.sandbox(GAME.replace(preset="four-rounds"))
    click(widget, "Clear everything")
    click(widget, "+ Add a set")
    enter(widget, "Q", act="set", what="rank")
    enter(widget, "5", act="set", what="naturals")
    enter(widget, "black 3, 2", act="seat", seat=0, what="held")
    enter(widget, "5", act="seat", seat=2, what="held")
    enter(widget, "red 3 3", act="seat", seat=1, what="held")
    assert widget.scores == [20, -505] and "500 for a red 3 + 5 for a black 3" in text(widget)
    enter(widget, "1", act="set", what="jokers")
    assert "Open sets count plus Open set of Queens 5 × 10 + 1 × 50 +100" in text(widget)
    for _ in range(3):
        assert not select(widget, ".hf-result")
        click(widget, "Next round")
    assert not select(widget, ".hf-result") and "last round" in text(widget)
    click(widget, "+ Add a set")
    assert result(widget) == (["1", "3"], ["605", "−505"]) and "Next round" not in text(widget)


def test_the_scorer_names_the_winner_past_the_target_and_a_tie_plays_on():
    widget = cardlab.sandbox("hand-and-foot")
    enter(widget, "10690", act="score", team=1)
    assert result(widget) == (["2", "4"], ["10,000", "−375"]) and "Next round" not in text(widget)
    enter(widget, "10375", act="score", team=0)
    assert not select(widget, ".hf-result") and "Next round" in text(widget)


def open_sheet(widget, content):
    enter(widget, {"name": "kept.json", "base64": base64.b64encode(content.encode()).decode()}, act="open")


def saved_sheet(widget):
    offered = []
    widget.send = offered.append
    click(widget, "Save this sheet")
    return offered[0]["text"]


def test_a_sheet_is_saved_and_reopened_with_its_rules_names_rounds_and_slips():
    widget = cardlab.sandbox(GAME.replace(preset="four-rounds", players=2))
    enter(widget, "Zoë", act="name", seat=0)
    click(widget, "Next round")
    enter(widget, "jokr", act="seat", seat=1, what="held")
    other = cardlab.sandbox(GAME.replace(players=6, three_points=7))
    before = text(other)
    open_sheet(other, saved_sheet(widget))
    assert text(other) == text(widget) and 'value="jokr"' in html(other)
    click(other, "← Back")
    assert other.scores == [70 + 90 + 60 + 800, 70 + 30 + 500 - 25] and "Zoë" in text(other)
    for _ in range(2):
        click(other, "↶ Undo")
    assert text(other) == before


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("score sheet", "game", "not a Hand and Foot score sheet"),
        ('"format": 1', '"format": 2', "has format 2"),
        ('"players": 4', '"players": 5', "Players must be"),
        ('"rank": "9"', '"rank": "99"', "99"),
        ("\n}", "", "not JSON"),
    ],
)
def test_a_damaged_sheet_is_refused_and_the_open_one_stays(old, new, cause):
    widget = cardlab.sandbox("hand-and-foot")
    open_sheet(widget, saved_sheet(widget).replace(old, new))
    assert "kept.json" in text(widget) and cause in text(widget) and widget.scores == [-375, -690]

"""Grimy's picture and sandbox, without a browser."""

import re

import pytest

import cardlab
from tests.clicking import click, controls, html, select, send, text
from tests.games.screens import enter, events, pages


def test_who_could_answer_shows_only_with_all_cards_up():
    hands = [["red +2", "red 1"], ["blue +2", "blue 1"], ["green 1"]]
    table = cardlab.load("grimy", players=3).position(hands=hands, top="red 3")
    table.play("red +2")
    table.play("draw")
    for seat, shown in ((None, True), (0, False)):
        _, chained, paid = pages(table, seat)
        assert ("can answer" in chained) == ("could have answered" in paid) == ("blue +2" in paid) == shown


def test_to_other_seats_a_kept_card_is_one_plain_draw():
    def seen(drawn, moves, seat):
        table = cardlab.load("grimy", players=2).position(hands=[["blue 1"], ["red 1"]], top="red 3", stock=[drawn])
        for move in moves:
            table.play(move)
        # A replay's controls count the table's steps, so the comparison starts below them.
        return [
            page[page.index('class="cl-board"') :].partition('class="cl-timeline"')[0] for page in pages(table, seat)
        ]

    assert seen("red 9", ["draw", "keep"], 1) == seen("blue 9", ["draw"], 1)
    _, drew, kept = seen("red 9", ["draw", "keep"], 0)
    assert "drew red 9" in drew and "kept it" in kept and "kept it" not in drew


@pytest.mark.parametrize(
    ("options", "keys", "why"),
    [
        ({}, {}, "Seat 0 went out with the red 1. Closest: Seat 2, with 1 card left."),
        ({"mode": "tournament"}, {"round": 7, "scores": [1, 5, 0]}, "Seat 1 won the most rounds: 5 of 7. Seat 0 went"),
        ({"mode": "extended"}, {"scores": [110, 0, 0]}, "Seat 0 reached 150 points first, with 160."),
        ({"mode": "extended"}, {"round": 7}, "Seat 0 had the highest score after 7 rounds: 50."),
    ],
)
def test_a_win_shows_why_it_was_won(options, keys, why):
    hands = [["red 1"], ["blue 1", "blue 2"], ["green 1"]]
    widget = cardlab.play(
        cardlab.load("grimy", players=3, **options).position(hands=hands, top="red 3", **keys),
        names=["Seat 0", "Seat 1", "Seat 2"],
    )
    assert "gr-verdict" not in html(widget)
    click(widget, "red 1")
    assert why in text(widget) and "gr-winning" in html(widget) and "green 1" not in html(widget)


@pytest.mark.parametrize(
    ("mode", "sheet"),
    [
        ("tournament", "Wins You won round 2 2 Pip 0"),
        ("extended", "Total You +50 51 Pip -10 -10"),
    ],
)
def test_the_score_sheet_has_each_seats_rounds_under_its_name(mode, sheet):
    game = cardlab.load("grimy", players=2, mode=mode, rounds=2)
    widget = cardlab.play(game.position(hands=[["red 1"], ["blue 1", "blue 2"]], top="red 3", round=2, scores=[1, 0]))
    click(widget, "red 1")
    assert sheet in text(widget)


def test_the_sandbox_follows_its_switches_and_survives_impossible_cards():
    def chain():
        [paid] = events(widget.table, "paid")
        return [link["owed"] for link in events(widget.table, "chained")], paid.seat

    widget = cardlab.sandbox("grimy")
    assert chain() == ([2, 4, 6], 3) and "2 → 4 → 6. Player 4 takes 6" in text(widget)
    enter(widget, True, name="mixed_stacks")
    assert chain() == ([2, 4, 6, 16], 0)
    enter(widget, "6", name="players")
    assert widget.table.game.players == 6
    before = widget.table.snapshot()
    send(widget, next(each for each in controls(widget) if each["label"].startswith("black +10, give")))
    [alert] = select(widget, ".cl-wrong")
    assert re.search(r"too many.* black \+10", alert.text) and widget.table.snapshot() == before

"""The coach's advice, and its review of a game."""

import cardlab
from cardlab.bots.advice import turning_points
from tests.clicking import click, html, text, wait


def position(hand, other=("red 1",), **keys):
    return cardlab.load("grimy", players=2).position(hands=[list(hand), list(other)], top="red 3", **keys)


def test_the_coach_finds_a_sure_win_and_admits_a_tie():
    sure = cardlab.coach(position(["red skip", "red 5"]), worlds=300)
    assert sure.frame.select("move", "chance", "close").row(0) == ("red skip", 1, True)
    assert sure.sentence.startswith("The best move is red skip.")
    tie = cardlab.coach(position(["red 5", "red 6"], ["red 1", "red 2", "red 4"]), worlds=300)
    assert "too close to call" in tie.sentence


def test_the_coach_gives_its_reason_before_any_number():
    sentence = cardlab.coach(position(["red skip", "red 5"]), worlds=300).sentence
    assert 0 < sentence.index("Red skip holds up a player who is about to win.") < sentence.index("%")


def test_without_a_compiler_the_coach_is_the_experts_opinion(monkeypatch):
    monkeypatch.setattr("cardlab.teaching.coach.can_compile", lambda: False)
    widget = cardlab.play(position(["red 1", "red 5", "red 6", "G"]))
    click(widget, "Ask the coach")
    wait(widget)
    assert "The expert bot would choose “red " in text(widget) and "spends a G" in text(widget)
    assert "%" not in text(widget)


def test_the_coach_sees_only_the_learners_view():
    one = cardlab.coach(position(["red 9", "red 5", "G"], ["red 1"], seed=1), worlds=50)
    two = cardlab.coach(position(["red 9", "red 5", "G"], ["blue 7"], seed=2), worlds=50)
    assert one.frame.equals(two.frame)


def test_the_review_finds_the_blunder_and_offers_another_line():
    widget = cardlab.play(position(["red skip", "red 5"]))
    click(widget, "red 5")
    wait(widget)
    [point] = turning_points(widget.table, 0)
    assert (point.move, point.other) == ("red 5", "red skip") and point.gain.high < 0 and not point.is_better
    click(widget, "Review my game")
    wait(widget)
    assert "but “red skip” was better. That move holds up a player who is about to win." in text(widget)
    assert html(widget).count('class="cl-felt"') == 2  # the table, and the position of that decision
    click(widget, "Try another line")
    assert widget.table.legal_moves == ["red 5", "red skip"]

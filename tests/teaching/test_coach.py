"""The coach's advice, and its review of a game."""

import re

import pytest

import cardlab
from cardlab.basics.intervals import Estimate
from cardlab.bots.advice import MOST_SHOWN, Advice, Reasons, Weighed
from cardlab.bots.review import experts_opinions, moves_made, turning_point
from tests.benchmarks.review import played
from tests.clicking import click, controls, html, select, text, wait
from tests.examples import EXAMPLES

# Games in which the expert has advice for the learner.
PLAYED = [("grimy", {}, 11), ("gridgrind", {}, 2), ("hand-and-foot", {"rounds": 1}, 14), ("run-the-gamut", {}, 1)]


@pytest.fixture
def no_compiler(monkeypatch):
    monkeypatch.setattr("cardlab.teaching.coach.can_compile", lambda: False)


def position(hand, other=("red 1",), **keys):
    return cardlab.load("grimy", players=2).position(hands=[list(hand), list(other)], top="red 3", **keys)


def test_the_coach_finds_a_sure_win_and_admits_a_tie():
    sure = cardlab.coach(position(["red skip", "red 5"]), worlds=300)
    assert sure.frame.select("move", "chance", "close").row(0) == ("red skip", 1, True)
    assert sure.frame["close"].sum() == 1 and "red skip" in sure.headline
    tie = cardlab.coach(position(["red 5", "red 6"], ["red 1", "red 2", "red 4"]), worlds=300)
    assert tie.frame["close"].all() and "too close" in tie.sentence


def test_the_coach_gives_its_reason_before_any_number():
    sentence = cardlab.coach(position(["red skip", "red 5"]), worlds=300).sentence
    assert 0 < sentence.index("Red skip holds up a player who is about to win.") < sentence.index("%")


def advice_of(table, close):
    """As if playouts had found these moves close, in this order, and the rest worse."""
    moves = [*close, *(move for move in table.legal_moves if move not in close)]
    weighed = [Weighed(move, Estimate(0.5, 0.4, 0.6, share=True), move in close) for move in moves]
    return Advice(weighed, 100, Reasons(table), "bots")


def test_the_coach_blames_no_move_that_its_table_calls_as_good_as_any():
    table = position(["red 1", "red 5", "blue 6", "G"])
    assert "spends a G" in advice_of(table, ["red 1", "red 5"]).reason()
    assert "spends a G" not in advice_of(table, ["red 1", "G blue"]).reason()  # a fault that a close move shares
    level = advice_of(table, table.legal_moves).reason()
    assert level.startswith("No move did clearly worse.") and "spends" not in level


def test_the_coach_has_a_reason_when_no_feature_gives_one():
    table = position(["red 5", "red 6"], ["red 1", "red 2", "red 4"])
    assert advice_of(table, ["red 6"]).reason() == "Red 6 did better in play than red 5."


def test_the_coachs_table_has_its_choice_first_and_the_move_that_it_blames():
    table = position([*(f"red {number}" for number in range(1, 11)), "red skip", "G"])
    advice = advice_of(table, [move for move in table.legal_moves if move.startswith("red")])
    shown = [each.move for each in advice.shown]
    assert advice.moves.index(advice.choice) >= MOST_SHOWN == len(shown) and shown[0] == "red skip"
    assert re.search(r"(G \w+) spends a G", advice.reason())[1] in shown
    assert advice.figures().startswith("After red skip,")


def test_without_a_compiler_the_coach_is_the_experts_opinion(no_compiler):
    widget = cardlab.play(position(["red 1", "red 5", "red 6", "G"]))
    click(widget, "Ask the coach")
    wait(widget)
    assert "The expert bot would choose “red " in text(widget) and "spends a G" in text(widget)
    assert "%" not in text(widget)


def test_the_coach_sees_only_the_learners_view():
    one = cardlab.coach(position(["red 9", "red 5", "G"], ["red 1"], seed=1), worlds=50)
    two = cardlab.coach(position(["red 9", "red 5", "G"], ["blue 7"], seed=2), worlds=50)
    assert one.frame.equals(two.frame)


def reviewed(table, *moves):
    widget = cardlab.play(table)
    for move in moves:
        click(widget, move)
        wait(widget)
    click(widget, "Review my game")
    wait(widget)
    return widget


def pages(widget):
    found = [text(widget)]
    while any(each["text"].startswith("Next") for each in controls(widget)):
        click(widget, "Next")
        found.append(text(widget))
    return found


def test_the_review_finds_the_blunder_and_offers_another_line():
    widget = reviewed(position(["red skip", "red 5"]), "red 5")
    [note] = select(widget, ".cl-review .cl-note:not(.cl-right)")
    assert re.findall("“(.*?)”", note.strong.text) == ["red 5", "red skip"]
    assert note.h4.span.text == "1 of 2"  # the other is the turning point
    assert "The move “red skip” did better. That move holds up a player who is about to win." in text(widget)
    assert "fewer games in 100" in text(widget) and html(widget).count('class="cl-felt"') == 1
    click(widget, "Try again")
    assert widget.table.legal_moves == ["red 5", "red skip"]


def test_a_measured_review_has_praise_and_the_turning_point_and_closes():
    widget = reviewed(position(["red 5", "G"], ["red 1", "red 2", "red 4"]), "red 5", "G", "Name red")
    praise, no_advice, turn = pages(widget)
    assert "Well played" in praise and "more games in 100" in praise and "found no clearly better move" in no_advice
    assert "You led from the start" in turn and "Your chance of winning" in turn
    click(widget, "Close")
    assert not select(widget, ".cl-review") and "Review my game" in text(widget)


def test_without_a_compiler_the_review_is_an_opinion_and_claims_no_measurement(no_compiler):
    hands = [["red 5", "red 6", "G"], ["blue 1"]]
    advice, turn = pages(reviewed(position(*hands), "G", "Name blue"))
    assert "The expert bot would have preferred “red " in advice and "Your move spends a G" in advice
    assert "opinion" in advice and "led from the start" in turn
    assert not re.search("better|%|in 100|difference", advice + turn)


def test_a_good_game_with_no_strong_opinion_still_gets_its_due(no_compiler):
    table = position(["red 5", "red reverse", "blue 1"], ["red 1"])
    praise, no_advice, _ = pages(reviewed(table, "red reverse"))
    assert "agrees with 1 move of yours" in praise and "no strong advice" in no_advice


def opinions(table, strength=None):
    teaching = table.game.definition.teaching
    return experts_opinions(table, moves_made(table, 0), strength or teaching.strong_preference, teaching.discounted)


def test_a_slight_preference_is_no_advice():
    table = position(["red 5", "red reverse", "blue 1"], ["red 1", "red 2", "red 4", "red 6"])
    table.play("red 5")
    assert [each.other for each in opinions(table, 0.1)] == ["red reverse"] and opinions(table) == []


@pytest.mark.parametrize(("name", "options", "seed"), PLAYED)
def test_opinions_are_strong_have_reasons_and_favour_a_legal_move(name, options, seed):
    table = played(game := cardlab.load(name, **options), seed)
    found = opinions(table)
    assert not all(each.good for each in found)
    for each in found:
        then = table.at(each.step)
        reasons, (better, worse) = Reasons(then), each.ranked
        assert then.to_move == 0 and table.history[each.step].move == each.move and each.why(reasons, str)
        assert reasons.appeal(better) - reasons.appeal(worse) >= game.definition.teaching.strong_preference
        assert not each.move.startswith(("vote", "take back"))


def test_a_move_that_could_still_be_made_was_not_given_up():
    table = cardlab.load("gridgrind").deal(1)
    table.play("pass")
    seat, legal = table.to_move, table.legal_moves
    table.play("attack a a")
    choice = moves_made(table, seat)[-1]
    assert "attack a b" in choice.given_up and "attack c d" in legal and "attack c d" not in choice.given_up


def test_the_turning_point_is_where_the_winner_went_ahead_for_good(no_compiler):
    table = position(["red 5", "red skip", "red skip", "red 6"], ["red 1", "blue 9", "blue 8"])
    for move in ("red 5", "red 1", "red skip", "red skip"):  # level, behind, level, ahead
        table.play(move)
        assert turning_point(table) is None
    table.play("red 6")
    assert table.winners == [0] and turning_point(table) == 4
    turn = pages(reviewed(table))[-1]
    assert "You took the lead here, and never fell behind. You played red skip." in turn


def test_a_tables_house_rules_list_those_written_in_python():
    game = cardlab.load("grimy").with_rules(EXAMPLES["grimy"][0])
    [added] = [rule.text for rule in game.rules.values() if rule.source == "house rule"]
    assert added in text(cardlab.play(game)).partition("House rules (1 added)")[2]

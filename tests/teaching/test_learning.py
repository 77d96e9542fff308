"""The lesson player, house rules and practice, on Grimy."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

import cardlab
from cardlab.games.grimy import teaching
from tests.clicking import click, controls, html, select, send, text, verdict, wait
from tests.downloads import download, page, saved_table, seating
from tests.games.screens import make
from tests.support import meant, read_course

MANUAL = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
OWN_LESSON = re.search(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)[1]
UNSTACKED = cardlab.load("grimy", stacking=False).rules["stack-twos"].text


def lessons(game="grimy", **how):
    widget = cardlab.learn(game, **how)
    click(widget, "Lessons")
    return widget


def test_a_wrong_move_shows_its_rule_and_progress_is_kept():
    widget = lessons()
    click(widget, "blue 7")
    assert "Rule: follow colour" in text(widget) and "0 of 10" in text(widget)
    click(widget, "red 5")
    wait(widget)
    assert verdict(widget) is True
    reopened = cardlab.learn("grimy")
    assert "1 of 10" in text(reopened) and "2. Match the number" in text(reopened)
    click(reopened, "Draw from the deck")
    assert verdict(reopened) is False


def test_progress_is_forgotten_only_after_a_question():
    widget = lessons()
    play(widget, "red 5")
    for answer, left in (("No, keep", "1 of 10"), ("Yes, forget", "0 of 10")):
        click(widget, "Forget my progress")
        assert "Forget your 1 star in Grimy" in text(widget) and "1 of 10" in text(lessons())
        click(widget, answer)
        assert left in text(lessons()) and "Forget your" not in text(widget)


@pytest.mark.parametrize(
    ("game", "lesson", "moves", "said", "shown"),
    [
        ("gridgrind", 1, ["attack a a", "done"], "The 7 failed to beat the 9. In each fight", "gg-lost"),
        ("gridgrind", 6, ["flip b"], "The 7 beat the 4.", "gg-lost"),
        ("run-the-gamut", 1, ["left whale"], "You laid whale at the left end. The row should stay", "whale"),
        ("grimy", 7, ["red 4"], "You played red 4.", "red 4"),  # and not the bot's reply
    ],
)
def test_a_wrong_try_is_explained_on_the_board_where_it_happened(game, lesson, moves, said, shown):
    widget = lessons(game)
    click(widget, f"Lesson {lesson}:")
    play(widget, *moves)
    felt = html(widget).partition('class="cl-felt"')[2].partition('class="cl-side"')[0]
    assert said in felt and shown in felt.replace(said, "") and verdict(widget) is False


def test_a_served_page_keeps_progress_in_the_browser_alone(in_browser):
    in_browser()
    widget = lessons()
    kept = {"before": None, "now": '{"format": 1, "solved": {"grimy": ["Skip"]}}'}
    widget._act({"act": "recall", "changed": {"cardlab:grimy": kept}})
    click(widget, "red 5")
    wait(widget)
    assert "2 of 10" in text(widget) and re.search(r"data-remember=\"[^>]*Follow the colour", html(widget))
    in_browser(False)
    assert "0 of 10" in text(lessons())


def test_house_rules_carry_through():
    widget = cardlab.learn("grimy")
    click(widget, "Rules")
    widget._act({"act": "option", "name": "stacking", "value": False})
    assert UNSTACKED in text(widget) and "Draw cards can be stacked: off" in text(widget)
    click(widget, "Lessons")
    assert re.search("Pass it on” is left out.{0,20}Draw cards can be stacked: off", text(widget))
    assert "0 of 8" in text(widget)
    click(widget, "Play")
    assert saved_table(widget).game.options["stacking"] is False
    assert "2 → 4" not in page(cardlab.worksheet(cardlab.load("grimy", stacking=False), questions=3))
    assert "2 → 4" in page(cardlab.worksheet("grimy", questions=3))


def test_a_teachers_own_lesson_as_the_manual_gives_it(tmp_path):
    (tmp_path / "own.yaml").write_bytes(
        OWN_LESSON.replace("\n", "\r\n").replace("Pass it", "<Pass> it").encode("utf-16")
    )
    widget = lessons(lessons=tmp_path / "own.yaml")
    click(widget, "blue +2")
    wait(widget)
    assert "2 and 2 make 4" in text(widget) and "<Pass>" not in html(widget)
    click(widget, "You are ready")
    assert "You can play Grimy!" in text(widget) and "Watch" not in text(widget)  # this file has no game to watch


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("solution: blue +2", "solution: red 4", "lesson 1: its solution .*goal.* owe 2"),
        ("wrong: draw", "wrong: blue +2", "lesson 1: its wrong .*goal"),
        ("hint:", "hnit:", f"lesson 1: .*'hnit'.*{meant('hint')}"),
        ("wrong: draw", "limit_turns: no", "no key 'limit_turns'"),
        ("stack-twos", "stack-two", meant("stack-twos")),
        ("wrong: draw", "breaks: stack-two", meant("stack-twos")),
        ("green 8", "grene 8", meant("green 8")),
        ("game: grimy", "game: gridgrind", "lessons for gridgrind"),
    ],
)
def test_a_lesson_that_does_not_work_is_named(tmp_path, old, new, message):
    (tmp_path / "own.yaml").write_text(OWN_LESSON.replace(old, new), encoding="utf-8")
    with pytest.raises(cardlab.BadFile, match=f"own.yaml.*{message}"):
        cardlab.learn("grimy", lessons=tmp_path / "own.yaml")


def practising(seed):
    widget = cardlab.learn("grimy", seed=seed)
    click(widget, "Practice")
    return widget


def choices(widget):
    return [each for each in controls(widget) if json.loads(each["data-do"])["act"] == "tick"]


def answer(widget, labels):
    """Tick these choices and move on. Returns the labels that were right, and the rules that the marking named."""
    for each in choices(widget):
        if each["text"].removeprefix("☐ ") in labels:
            send(widget, each)
    widget._act({"act": "mark"})
    right = re.findall(r">(?:[☐☑] )?([^<>]+) ✓</button>", html(widget))
    rules = re.findall(r"Rule: ([^<]+)<", html(widget))
    click(widget, "Next question")
    return right, rules


def test_practice_returns_to_a_missed_rule_without_changing_the_class_questions():
    def question(widget):
        return html(widget).partition("<h3>")[2].partition("<h3>")[2].partition("</h3>")[0], choices(widget)

    careful, hasty, rehearsal = practising(2), practising(2), practising(2)
    right, missed_rules = answer(hasty, [])
    assert answer(rehearsal, []) == (right, missed_rules)
    assert re.search(r"Once more.*?Rule: ([^<]+)<", html(hasty))[1] in missed_rules
    answer(hasty, answer(rehearsal, [])[0])
    answer(careful, right)
    assert "1 right out of 2" in text(hasty) and "1 right out of 1" in text(careful)
    assert "Question 2" in text(hasty) and question(hasty) == question(careful)


def test_marked_practice_shows_which_choices_were_right():
    widget = cardlab.learn("grimy")
    for name in ("Practice", "☐ green 5", "Check my answer"):
        click(widget, name)
    assert "☑ green 5 ✗ ☐ black 7 ☐ black 9 ✓ ☐ black reverse" in text(widget)


def test_a_question_gives_what_its_answer_depends_on():
    chance = np.random.default_rng(0)
    game = cardlab.load("grimy", players=2, plus_two_points=17)
    paid = game.position(hands=[["red 4", "blue +2", "green 1"], ["red 1"]], top="red +2")
    assert "you owe nothing" in teaching.playable_cards(paid, chance).picture
    assert "A +2 left in your hand costs 17." in teaching.hand_score(paid, chance).picture


def test_a_house_rule_keeps_the_people_and_the_deal_in_the_play_tab():
    widget = cardlab.learn("grimy")
    click(widget, "Play")
    widget._act({"act": "seat", "seat": 2, "value": "person"})
    hands = saved_table(widget).snapshot()["hands"]
    widget._act({"act": "option", "name": "stacking", "value": False})
    table = saved_table(widget)
    assert seating(widget)["seats"] == ["person", "greedy", "person", "greedy"]
    assert table.snapshot()["hands"] == hands and table.game.options["stacking"] is False


def test_a_new_deal_after_taking_the_example_over_is_under_the_house_rules():
    game = cardlab.load("grimy", players=5)  # the example has three
    widget = cardlab.learn(game)
    for name in ("Watch a game", "Take over"):
        click(widget, name)
    assert saved_table(widget).game != game
    click(widget, "New deal")
    assert saved_table(widget).game == game


def test_progress_outlives_a_reworded_title(tmp_path):
    own = tmp_path / "own.yaml"
    own.write_text(OWN_LESSON, encoding="utf-8")
    widget = lessons(lessons=own)
    click(widget, "blue +2")
    wait(widget)
    own.write_text(OWN_LESSON.replace("title: Pass it on", "title: Stack up\n    key: Pass it on"), encoding="utf-8")
    assert "1 of 1" in text(lessons(lessons=own))
    own.write_text(OWN_LESSON.replace("title: Pass it on", "title: Stack up"), encoding="utf-8")
    assert "0 of 1" in text(lessons(lessons=own))


def play(widget, *moves):
    for move in moves:
        widget._act({"act": "pick", "things": ["knock"]} if move == "pick knock" else {"act": "move", "moves": [move]})
        wait(widget)


def test_the_finish_is_for_all_of_the_basics_and_not_for_the_last():
    widget = lessons()
    basics = [lesson for lesson in read_course(cardlab.load("grimy")).lessons if lesson.core]
    click(widget, "Lesson 10:")
    play(widget, *basics[9].solution)
    widget._act({"act": "finish"})
    assert "1 of 10" in text(widget) and "You are ready" not in text(widget) and "You can play" not in text(widget)
    for lesson in basics[:9]:
        click(widget, f"Next: {lesson.title}")
        play(widget, *lesson.solution)
    click(widget, "You are ready")
    assert "You can play Grimy! You solved all 10 basic lessons." in text(widget) and "🏅" in text(widget)
    front = text(cardlab.learn())
    assert "10 of 10 lessons 🏅" in front and "0 of 11 lessons" in front


def test_a_turn_that_misses_the_goal_gets_its_verdict_before_the_bot_plays_on():
    widget = lessons("gridgrind")
    click(widget, "Lesson 4:")
    play(widget, "attack b b", "done")
    assert verdict(widget) is False
    assert {step.seat for step in widget._game_course._current_screen()._attempt.steps} == {0}


@pytest.mark.parametrize(
    ("question", "move", "right"),
    [
        ("Can you reach 150?", "meld J J joker", True),
        ("Can you reach 150?", "meld Q Q Q", True),
        ("Can you reach 150?", "meld J J 2", True),
        ("Can you reach 150?", "discard 7", False),
        ("a Queen and a 7", "discard 7", False),  # it was played, but only after the Queen
    ],
)
def test_the_example_accepts_any_good_answer(question, move, right):
    widget = cardlab.learn("hand-and-foot")
    click(widget, "Watch a game")
    while question not in text(widget):
        click(widget, "Skip to")
    make(widget, move)
    assert not select(widget, ".cl-goal") and ("You chose" not in text(widget)) == right
    assert ('cl-note cl-right"' in html(widget)) == right


def test_a_learner_at_a_teachers_page_has_the_teachers_rules_and_no_key(in_browser):
    game = cardlab.load("grimy", stacking=False)
    own = cardlab.learn(game)
    in_browser()
    served = cardlab.learn(game)
    for tab in ("Play", "Rules"):
        click(served, tab)
        assert "You changed" not in text(served) and "Back to the printed" not in text(served)
    assert "House rules. Draw cards can be stacked: off." in text(served)
    served._act({"act": "option"})
    assert "Your teacher has set the rules" in text(served) and UNSTACKED in text(served)
    for widget in (own, served):
        click(widget, "Practice")
        assert ("Answer key" in download(widget, "Printable worksheet")) == (widget is own)


def test_a_seed_gives_the_same_worksheet_again():
    first, again = (cardlab.worksheet("grimy", seed=4, questions=3) for _ in range(2))
    assert page(first) == page(again) and len(re.findall(r"^\d\. ", str(first), re.MULTILINE)) == 3


WITH_BLANKS = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_a_teachers_lesson_with_blanks_as_the_manual_gives_it(tmp_path):
    (own := tmp_path / "own.yaml").write_text(WITH_BLANKS, encoding="utf-8")
    widget = lessons(cardlab.load("grimy", hand_size=1, stacking=False, win_points=20), lessons=own)
    play(widget, "red 4")
    assert "starts with one card. Your goal: Win 20 points." in text(widget) and "Bot 1 scored -5." in text(widget)
    assert "is left out" in text(lessons(cardlab.load("grimy", win_points=0), lessons=own))


def test_braces_are_plain_text_in_format_1_and_its_words_do_not_outlive_their_rule(tmp_path):
    (own := tmp_path / "own.yaml").write_text(OWN_LESSON.replace("add up.", "{{ add }} {% up."), encoding="utf-8")
    assert "{{ add }} {% up." in text(lessons(lessons=own))
    assert "is left out" in text(lessons(cardlab.load("grimy", stacking=False), lessons=own))


SPARE_MOVES = """
game: grimy
lessons:
  - {title: Red 6, idea: i, goal: g, hint: h, explanation: e, options: {players: 2},
     position: {hands: [[red 5, red 6, blue 1], [red 9, red 8, blue 2]], top: red 3},
     solution: red 6, solved_by: {card: red 6}, spare_moves: 1}
"""


@pytest.mark.parametrize(("file_format", "solved"), [(1, True), (2, False)])
def test_spare_moves_give_more_turns_in_format_1_alone(tmp_path, file_format, solved):
    (own := tmp_path / "own.yaml").write_text(f"format: {file_format}{SPARE_MOVES}", encoding="utf-8")
    widget = lessons(lessons=own)
    play(widget, "red 5")
    assert verdict(widget) is (None if solved else False)
    if solved:
        play(widget, "red 6")
    assert ("1 of 1" in text(widget)) == solved


@pytest.mark.parametrize(
    ("blank", "message"),
    [
        ("{{ win_ponts }}", "'win_ponts' is undefined"),
        ("{{ win_points", "expected token"),
        ("{{ 9 ** 9 ** 9 }}", "only facts, sums"),
        ("{{ mode.upper() }}", "only facts, sums"),
        ("{{ 'a' * 999 * 999 }}", "limit of 1,000"),
        ("{{ count.__globals__ }}", "unsafe"),
    ],
)
def test_a_blank_that_cannot_be_filled_is_named(tmp_path, blank, message):
    (own := tmp_path / "own.yaml").write_text(WITH_BLANKS.replace("{{ win_points }}", blank), encoding="utf-8")
    with pytest.raises(cardlab.BadFile, match=f"own.yaml, lesson 1: .*{message}"):
        cardlab.learn("grimy", lessons=own)


def test_after_taking_the_example_over_a_deck_that_bots_cannot_play_is_dealt_to_people():
    deck = [{"name": f"event {number}", "Earliest to Latest": ""} for number in range(60)]
    widget = cardlab.learn(cardlab.load("run-the-gamut", deck=deck))
    for label in ("Watch", "Take over", "New deal"):
        click(widget, label)
    assert not widget._frame["failed"] and text(widget).count(" person ") >= 4

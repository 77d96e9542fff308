"""Every game's own lessons, example game and practice."""

import random
import re
from functools import cache

import pytest

import cardlab
from cardlab.drawing.page import move_in_words
from cardlab.teaching.attempt import Attempt, play_solution
from cardlab.teaching.lesson_file import fill_words
from cardlab.teaching.practice import make_question
from tests.clicking import click, controls, html, text, wait
from tests.downloads import page
from tests.support import GAMES, read_course

pytestmark = pytest.mark.parametrize("name", GAMES)


@cache
def course(name):
    game = cardlab.load(name)
    return game, read_course(game)


def test_every_printed_rule_is_taught_by_some_lesson(name):
    game, taught = course(name)
    rules = {rule for lesson in taught.lessons for rule in lesson.rules}
    assert rules <= set(game.rules)
    assert {rule.name for rule in game.rules.values() if rule.source == "printed"} - rules == set()


def test_there_is_a_core_path_of_about_ten_and_more_for_the_corners(name):
    lessons = course(name)[1].lessons
    assert 8 <= sum(lesson.core for lesson in lessons) <= 12
    assert not all(lesson.core for lesson in lessons)


def test_every_lesson_is_solved_by_its_solution_and_refuses_a_wrong_one(name):
    game, taught = course(name)
    for lesson in taught.lessons:
        assert Attempt(lesson, game).verdict is None, f"{lesson.title} is over before it starts"
        attempt = Attempt(lesson, game)
        assert attempt.run(lesson.solution) and not attempt.missed, f"{lesson.title}: {attempt.live.refusal}"
        attempt = Attempt(lesson, game)
        assert lesson.wrong and not attempt.run(lesson.wrong), lesson.title
        refusal = attempt.live.refusal
        assert refusal.rule in game.rules if refusal else attempt.verdict is False, f"{lesson.title} gives no verdict"


def test_every_lesson_can_be_opened(name):
    widget = cardlab.learn(name)
    click(widget, "Start")
    for number, lesson in enumerate(sorted(course(name)[1].lessons, key=lambda lesson: not lesson.core), 1):
        click(widget, f"Lesson {number}:")
        wait(widget)
        assert " ".join(fill_words(lesson, cardlab.load(name)).goal.split()) in text(widget)


def test_the_example_is_a_whole_game_or_round_with_pauses_at_the_learners_own_turns(name):
    game, taught = course(name)
    table = taught.example.finished(game)
    assert table.is_over or table.view(None)["round"] > 1
    pauses = [note for note in taught.example.notes if note.answer]
    assert len(pauses) >= 2 and len(taught.example.notes) > len(pauses)
    assert all(table.history[note.after].seat == taught.example.seat for note in pauses)

    widget = cardlab.learn(name)
    click(widget, "Watch a game")
    seen = ""
    while True:
        if "cl-goal" in html(widget):
            seen += text(widget)
            click(widget, "Show me")
        seen += text(widget)
        if not any(each["text"].startswith("Skip to") for each in controls(widget)):
            break
        click(widget, "Skip to")
    for note in taught.example.notes:
        assert " ".join(note.say.split()) in seen and " ".join((note.answer or "").split()) in seen


def test_every_kind_of_question_is_made_and_well_formed(name):
    game = cardlab.load(name)
    makers = game.definition.teaching.practice
    assert makers
    for maker in makers:
        for seed in range(3):
            made = make_question(game, maker, [seed])
            assert made, maker.__name__
            assert len({choice.label for choice in made.choices}) == len(made.choices) >= 2
            assert made.many or sum(choice.right for choice in made.choices) == 1
            assert all(choice.rule in game.rules and choice.why for choice in made.explained)


def test_a_seed_gives_the_same_question_on_screen_and_on_paper(name):
    paper = cardlab.worksheet(name, seed=4, questions=1)
    [question] = re.findall(r"^\d\. (.*) Answer: ", str(paper), re.MULTILINE)
    widget = cardlab.learn(name, seed=4)
    click(widget, "Practice")
    assert question in text(widget)
    cards = re.search(r"</b></p>(.*)<p class=\"cl-row\"><span>☐", page(paper), re.DOTALL)[1]
    assert cards in html(widget)
    assert cards not in page(cardlab.worksheet(name, seed=5, questions=1))


def test_no_two_legal_moves_have_the_same_words(name):
    game, taught = course(name)
    table = taught.example.table(game)
    for move in taught.example.moves.split(","):
        assert len({move_in_words(table, legal) for legal in table.legal_moves}) == len(table.legal_moves)
        table.play(move.strip())


def test_any_try_gets_its_verdict_within_the_turns_that_the_solution_takes(name):
    game, taught = course(name)
    chance = random.Random(0)
    for lesson in taught.lessons:
        attempt, allowed = Attempt(lesson, game), play_solution(lesson, game).turns
        while attempt.verdict is None:
            if attempt.live.my_turn:
                attempt.live.on_move([chance.choice(attempt.live.table.legal_moves)])
            else:
                attempt.live.on_next()
        assert attempt.turns <= allowed, lesson.title
        assert attempt.verdict or (attempt.missed and attempt.why_failed), lesson.title

"""What is taught stays true under every option of every game."""

import pickle
import re
from dataclasses import replace
from functools import cache
from html import unescape
from itertools import islice

import pytest

import cardlab
from cardlab.authoring import HouseRule, grimy
from cardlab.games.hand_and_foot import faces
from cardlab.teaching.attempt import Attempt, fault_of
from cardlab.teaching.example import game_by_bots, still_true
from cardlab.teaching.house_rules import differences_in_words, house_rules_note
from cardlab.teaching.lesson_file import WORDS, fill_words
from cardlab.teaching.practice import question_picture, questions
from cardlab.teaching.syllabus import fit_course, prepared
from tests.clicking import click, html, text, verdict, wait
from tests.examples import SevenSwapsWithAnyone
from tests.games.screens import make
from tests.support import GAMES, read_course

SMALL_DECK = [{"colour": colour, "card": str(n), "copies": 3} for colour in ("teal", "pink") for n in range(1, 10)]
NO_ONES = [{"value": value, "arrows": "F", "copies": 4} for value in range(2, 10)]
NO_CHALLENGES = (
    "Challenge!; A tie goes to the defendant; Save your Challenge cards; Keep count; One vote for each picture; "
    "The safest last picture; The last Challenge card"
)
NO_MIGHTY = "The Mighty 1; A 1 to the rescue; Two 1s open a column; The last line of defence"

# An option, a value, what the printed course says that this makes false, and the keys of the lessons that it ends.
CHANGES = {
    "grimy": [
        ("players", 6, None, ""),
        ("hand_size", 5, "(seven|gets 7) cards", ""),
        ("mode", "extended", "wins the game. That is the game", ""),
        (
            "stacking",
            False,
            "stack another|may answer|answers the other|[Oo]nly another",
            "Pass it on; The chain of 15",
        ),
        ("mixed_stacks", True, r"not answer a \+|never answer|Only another \+2", ""),
        ("wild_escapes_draw", True, "cannot save you", "No escape"),
        ("big_draws_need_black", False, "only (while|when) (black|the pile)|wait for black", "Black first"),
        ("actions_match", True, r"(It|Skip|Reverse|\+2) must have the (pile's|current) colour\. ?(?!The|Then)", ""),
        ("reverse_skips", True, "changes nothing", ""),
        ("first_card_binds", False, "counts (as if|against)", "The first card counts"),
        ("draw_when", "any", "may not draw", ""),
        ("draw_when", "no_play", "may not draw while", ""),
        ("draw_until_playable", True, "Draw one card|is one card|ended your turn", ""),
        ("forget_rate", 0.5, None, ""),
        ("rounds", 4, "(seven|7) rounds", ""),
        ("target_score", 90, "150", ""),
        ("win_points", 40, r"\b50\b", ""),
        ("plus_two_points", 12, r"\+2 (would cost|left in your hand costs) 15", ""),
        (
            "deck",
            SMALL_DECK,
            "110 cards",
            "The G; Skip; Reverse; Draw two; Pass it on; The chain of 15; The first card counts; No escape; Black "
            "first",
        ),
    ],
    "gridgrind": [
        ("must_attack", False, "must (attack|make at least)", ""),
        ("flips_per_turn", 2, "turns? up (only |exactly )?one support(?! (card )?after)", ""),
        ("flips_per_turn", 0, "attacked,? you (must )?turn up", "Defend; A 1 to the rescue; One support, two fights"),
        ("attackers_get_support", False, r"in attack and|attackers and defenders|add theirs\.", "Help from behind"),
        ("attacker_wins_ties", False, "the attacker wins( a tie|\\.)|tie would go", "A tie goes to the attacker"),
        ("attacker_can_die", False, "attacker is out|is out instead|even if it was the attacker", ""),
        ("both_restock", True, "end of your own turn|only in your own turn", ""),
        ("ones_are_mighty", False, "(is a|[AT]\\w*) Mighty|destroy the attacker", NO_MIGHTY),
        ("mighty_hits_face_down", False, "face-down (card too|one\\.)|any one of", "Two 1s open a column"),
        ("mirrored_decks", True, "Each player gets half", ""),
        ("width", 3, "of four", ""),
        ("width", 6, "of four", ""),
        ("deck", NO_ONES, "44 cards|Small cards have three", NO_MIGHTY),
    ],
    "hand-and-foot": [
        ("players", 2, "[Yy]our partner|Bot 2", "When to say no; A table of eight"),
        ("players", 8, "(until it has seven|At 7) cards|way to seven", ""),
        ("extra_decks", 1, "4 decks", ""),
        ("hand_size", 13, "(hand|pile|piles) of 11|eleven|22", ""),
        ("foot_size", 13, "piles? of 11|eleven|22", ""),
        ("three_points", 100, r"\b500\b", ""),
        ("red_three_points", 100, "A 3 counts", ""),
        ("tens_from", 8, "4 to 9", ""),
        ("ace_points", 15, "Ace (counts )?20|Aces (count|cost) 60", ""),
        ("two_points", 20, "and count 50|the 2 count 70", ""),
        ("joker_points", 30, "and count 50|laid 160", ""),
        ("meld_threes", False, "3s may make", "A book of 3s"),
        ("wild_books", True, "Wilds alone make no", ""),
        ("pile_pickup", True, "Nobody ever takes", ""),
        ("opening", 90, r"\b150\b", ""),
        ("high_opening", 200, r"\b250\b", ""),
        ("high_opening_from", 3000, "5,000", ""),
        ("round_1_opening", 50, "(up to|reach|need) 150", ""),
        ("round_2_opening", 90, "opening, and must count 150", ""),
        ("round_3_opening", 120, "opening, and must count 150", ""),
        ("round_4_opening", 150, "with 250", "A higher bar"),
        ("book_size", 6, "[Ss]even|of 7|At 7|takes ten", ""),
        ("clean_books_needed", 2, "needs a clean book", ""),
        ("dirty_books_needed", 0, "and a dirty book", ""),
        (
            "open_sets_count_for",
            True,
            "Only cards in books|open Aces cost|minus in an open|in open sets, in",
            "The last card",
        ),
        ("clean_bonus", 500, "no bonus|leaves 65", ""),
        ("dirty_bonus", 300, "no bonus|leaves 65", ""),
        ("wild_bonus", 1500, None, ""),
        ("out_bonus", 100, "no bonus|now 10,190", ""),
        ("exact_cut_rate", 0, "10% of|you were lucky", "The exact cut"),
        ("target_score", 8000, "10,000", ""),
        ("max_rounds", 3, "40 rounds", ""),
        ("rounds", 4, "10,000", ""),
    ],
    "run-the-gamut": [
        ("players", 7, "13 pictures|two Challenge cards", ""),
        ("hand_size", 6, "13 pictures", ""),
        ("challenge_cards", 3, "(two|2) Challenge cards", ""),
        ("challenge_cards", 0, "can challenge it|can still be challenged|watch the flags", NO_CHALLENGES),
        ("end_without_challenges", False, "fewest pictures win", "The last Challenge card"),
        ("disagreement", 40, "typically 10", ""),
        ("voting", "tactical", None, ""),
        ("deck", [{"name": f"thing {n}", "Small to Big": n} for n in range(60)], "model-labelled", ""),
    ],
}
# Only these may put a lesson's table back as printed. Some lessons fix the others for themselves.
MAY_DEPART = {"deck", "width", "mode", "flips_per_turn", "disagreement", "hand_size", "ones_are_mighty"}


SPELT = "no one two three four five six seven eight nine ten eleven twelve"
NUMBERS = {word: number for number, word in enumerate(SPELT.split())}
NUMBER = rf"\b(\d[\d,]*\d|\d|{'|'.join(NUMBERS)})\b"


def held(table):
    return len(table.view(0)["hand"])


def book(table):
    return table.game.definition.options.book


def needed(table):
    return table.view(0)["needed"][0]


def setting(name):
    return lambda table: table.game.options[name]


def foot(table):
    return len(table.snapshot()["feet"][0])


def worth(card):
    return lambda table: faces.worth(table.game, [card])


# What a lesson's idea and goal may say about a number, and where its table shows that number. # stands for it.
CLAIMS = {
    "grimy": {
        r"starts with (?:\w+ .*Here you have )?#(?!.*Here you have)": held,
        "You owe #": lambda table: table.view(0)["owed"],
        "for points, up to #": setting("target_score"),
        "(?:winner gains|adds its) #": setting("win_points"),
        "It has # round": setting("rounds"),
    },
    "gridgrind": {r"you turn up (?:only )?(?:\w+ supports, and here just )?#": setting("flips_per_turn")},
    "hand-and-foot": {
        "(?:until it has|a book takes) #": book,
        "team's # Kings": lambda table: len(table.view(0)["sets"][0][0]),
        "(?:must add up to|cannot reach|Open with) #": needed,
        "a hand of #": lambda table: held(table.game.deal(0)),
        "second pile of #": foot,
        "Here you have #": held,
        "lift exactly #": lambda table: held(table.game.deal(0)) + foot(table.game.deal(0)),
        "(?:A 3|Each) counts #": worth("3"),
        "A red 3 counts #": worth("red3"),
        r"needs (?:\w+ clean books? and )?# dirty": setting("dirty_books_needed"),
        "needs # clean": setting("clean_books_needed"),
        "best score after #": setting("rounds"),
        "first team to #": setting("target_score"),
    },
    "run-the-gamut": {r"starts with \w+ .*Here you have #": held, "You get only #": None},
}


def unchecked_numbers(lesson, game):
    """Hold each claim against the lesson's own table. Returns the numbers that are in no claim and no quoted rule."""
    words = " ".join(f"{lesson.idea} {lesson.goal}".split())
    for rule in game.adjusted(lesson.options).rules.values():
        words = words.replace(rule.text, "")
    checked = set()
    for claim, truth in CLAIMS[game.name].items():
        for said in re.finditer(claim.replace("#", NUMBER), words):
            number = NUMBERS[said[1]] if said[1] in NUMBERS else int(said[1].replace(",", ""))
            # A claim about the whole game is held against a deal of the class's game.
            true = truth(Attempt(lesson, game).live.table) if truth else game.deal(0).view(0)["challenge_cards"][0]
            assert number == true, f"{lesson.title}: {said[0]}"
            checked |= set(range(*said.span()))
    return {said[1] for said in re.finditer(NUMBER, words) if said.start() not in checked}


@cache
def fixed_numbers(name):
    game = cardlab.load(name)
    return {lesson.key: unchecked_numbers(fill_words(lesson, game), game) for lesson in course(name).lessons}


def check_words_against_tables(game, lessons):
    for lesson in lessons:
        numbers = unchecked_numbers(lesson, game)
        new = numbers - fixed_numbers(game.name).get(lesson.key, numbers)
        assert not new, f"{lesson.title}: add a claim for {new}, which a house rule changes"


def check_additions_are_taught(game, lessons):
    """A rule that reads differently is on the first page, and a new kind of move is in a lesson."""
    printed, note = game.printed(), unescape(house_rules_note(game))
    old = set(map(str, printed.rules.values()))
    assert [rule.name for rule in game.rules.values() if rule.text not in old and rule.text not in note] == []
    for name, move in ADDED_MOVES.items():
        assert any(move in lesson.solution for lesson in lessons if lesson.needs.startswith(name)) == (
            name in game.changes
        )


ADDED_MOVES = {"pile_pickup": "take pile", "wild_books": "meld 2 2 joker", "wild_escapes_draw": "G green"}


@cache
def course(name):
    return read_course(cardlab.load(name))


def all_the_words(game, taught):
    example = course(game.name).example
    notes = example.notes if still_true(example, game) and not differences_in_words(example, game) else ()
    lessons = [fill_words(lesson, game) for lesson in taught.lessons]
    words = [getattr(lesson, part) for lesson in lessons for part in WORDS]
    words += [f"{note.say} {note.answer}" for note in notes]
    return " ".join(" ".join([game.definition.aim, *map(str, game.rules.values()), *words]).split())


@cache
def words_as_printed(name):
    game = cardlab.load(name)
    return all_the_words(game, fit_course(course(name), game))


@pytest.mark.parametrize("name", GAMES)
def test_every_option_has_a_row(name):
    assert {row[0] for row in CHANGES[name]} == set(cardlab.load(name).options) - {"max_moves"}


@pytest.mark.parametrize(
    ("name", "option", "value", "stale", "ended"),
    [pytest.param(name, *row, id=f"{name}-{row[0]}") for name, rows in CHANGES.items() for row in rows],
)
def test_nothing_stale_is_said_and_only_a_lost_idea_is_left_out(name, option, value, stale, ended):
    game = cardlab.load(name, **cardlab.load(name).options | {option: value})  # in a whole set, it may be overridden
    taught = fit_course(course(name), game)
    missing = {lesson.key for lesson in course(name).lessons} - {lesson.key for lesson in taught.lessons}
    assert missing == set(filter(None, ended.split("; ")))
    assert option in MAY_DEPART or not any(differences_in_words(lesson, game) for lesson in taught.lessons)
    taught = replace(taught, lessons=[fill_words(lesson, game) for lesson in taught.lessons])
    check_words_against_tables(game, taught.lessons)
    check_additions_are_taught(game, taught.lessons)
    words = all_the_words(game, taught)
    assert "{" not in words
    if stale:
        assert re.search(stale, words_as_printed(name)), "the printed course does not say it, so this checks nothing"
        assert not re.search(stale, words)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *(("grimy", {"hand_size": size}) for size in (1, 20)),
        ("gridgrind", {"flips_per_turn": 4}),
        *(("hand-and-foot", {"book_size": size}) for size in (4, 20)),
        *(("hand-and-foot", {"opening": points}) for points in (0, 2000)),
        *((name, {"preset": preset}) for name in GAMES for preset in cardlab.load(name).definition.presets),
    ],
    ids=str,
)
def test_words_match_tables_under_presets_and_at_the_ends_of_a_range(name, options):
    game = cardlab.load(name, **options)
    lessons = [fill_words(lesson, game) for lesson in fit_course(course(name), game).lessons]
    check_words_against_tables(game, lessons)
    check_additions_are_taught(game, lessons)


def test_home_names_the_preset_and_lists_its_rules():
    game = cardlab.load("hand-and-foot", preset="four-rounds", hand_size=13)
    widget = cardlab.learn(game)
    assert re.search(r"House rules: four-rounds\. [^.:]+: 13\. A 4 to 7 counts", text(widget))
    assert f"<li>{game.rules['bonuses']}</li>" in html(widget)
    click(widget, "Lessons")
    click(widget, "Lesson 6: The opening")
    assert "In this round, the first, they must add up to 50" in text(widget)


def test_the_family_game_keeps_its_lessons_and_plus_and_minus_matches_its_score_sheet():
    game = cardlab.load("hand-and-foot", preset="four-rounds")
    taught = fit_course(course(game.name), game)
    assert set(taught.left_out) == {"The last card", "A book of 3s"}
    assert not any(differences_in_words(lesson, game) for lesson in taught.lessons)
    widget = cardlab.learn(game)
    click(widget, "Lessons")
    click(widget, "Lesson 9: Plus and minus")
    make(widget, "discard red3")
    wait(widget)
    # Books of 7 * 10 and 6 * 10 + 20, open Aces 60, and 500 + 300; held 10 + 10 and the partner's 5.
    assert "That leaves 985." in text(widget) and "This round +985" in text(widget)


def test_a_lesson_says_which_house_rule_it_does_without():
    widget = cardlab.learn(cardlab.load("hand-and-foot", book_size=20, three_points=100))
    click(widget, "Lessons")
    click(widget, "Lesson 9:")
    assert "This table is not quite like your game. Cards in a book: 7 here, but 20 in yours." in text(widget)
    assert "A 3 counts 100!" in text(widget)


def test_a_deck_with_other_cards_gets_lessons_on_them():
    more = [{"colour": "red", "card": "swap", "copies": 2}, {"colour": "any", "card": "wild draw 4", "copies": 2}]
    game = cardlab.load("grimy", deck=cardlab.load("grimy").deck + more)
    taught = fit_course(course("grimy"), game)
    assert not taught.left_out and [lesson.title for lesson in taught.lessons[-2:]] == ["Swap hands", "Wild draw cards"]
    assert [fault_of(lesson, game) for lesson in taught.lessons[-2:]] == [None, None]
    assert "Only another small draw card" in all_the_words(game, taught)


def test_a_deck_without_its_big_draws_keeps_the_lesson_on_points():
    game = cardlab.load("grimy", deck=[row for row in cardlab.load("grimy").deck if row["copies"] > 1])
    assert "so Bot 1 scored -35" in all_the_words(game, fit_course(course("grimy"), game))


def test_an_example_that_breaks_the_house_rules_gives_way_to_one_that_keeps_them():
    game = cardlab.load("grimy", stacking=False)
    widget = cardlab.learn(game)
    click(widget, "Watch a game")
    assert "A game by your house rules" in text(widget)
    table, notes = game_by_bots(game)
    assert table.game == game and table.is_over and len(notes) > 4
    quoted = {note.say.removeprefix("A rule to notice: ") for note in notes[1:-1]}
    assert quoted <= set(map(str, game.rules.values()))
    assert still_true(course("grimy").example, cardlab.load("grimy", win_points=10))


def test_a_question_set_does_not_repeat_itself():
    asked = [each for _, each in islice(questions(cardlab.load("grimy", stacking=False), 0), 10)]
    assert len({(each.text, question_picture(each)) for each in asked}) == 10


def test_a_scoring_question_gives_the_bonuses_that_its_answer_holds():
    game = cardlab.load("hand-and-foot", preset="four-rounds")
    asked = re.findall(r"^\d\. (.*) Answer: ", str(cardlab.worksheet(game, seed=0, questions=3)), re.MULTILINE)
    assert "needs 50 points" in asked[0] and "500 for each clean book" in asked[2]


@pytest.mark.parametrize(
    ("name", "rule", "ruling", "words"),
    [("grimy", "wild", "wild-limits", "any time"), ("run-the-gamut", "challenge", "challenge-when", "any point")],
)
def test_a_printed_rule_is_given_as_printed_and_then_our_ruling(name, rule, ruling, words):
    rules = cardlab.load(name).rules
    assert rules[rule].source == "printed" and f"at {words}" in rules[rule].text.lower()
    assert rules[ruling].source == "ruling" and words in rules[ruling].text.lower()
    assert list(rules).index(ruling) == list(rules).index(rule) + 1


def test_a_prepared_course_is_the_same_and_still_follows_other_rules():
    game = cardlab.load("grimy", hand_size=5)
    ready = pickle.loads(pickle.dumps(prepared(course("grimy"), game)))
    assert "starts with five cards" in fit_course(ready, game).lessons[0].idea
    other = game.replace(hand_size=6)
    assert "starts with six cards" in fill_words(fit_course(ready, other).lessons[0], other).idea


class NoReverse(HouseRule):
    """With four players, a Reverse may not be played first."""

    def forbids(state, move):
        return grimy.plays(move, grimy.REVERSE) and grimy.turns(state) <= 1 and grimy.players(state) == 4


class SkipCosts(HouseRule):
    """Whoever plays a Skip draws a card."""

    def after(state, event):
        if grimy.played(event, grimy.SKIP):
            grimy.draw(state, grimy.who(event), 1)


def test_an_added_rule_is_taught_and_ends_only_the_lesson_that_it_forbids():
    game = cardlab.load("grimy", hand_size=5).with_rules(NoReverse, SkipCosts)
    taught = fit_course(course("grimy"), game)
    assert taught.left_out == {"Reverse": f"“{NoReverse.__doc__[:-1]}”"}
    without = [lesson.key for lesson in taught.lessons if SkipCosts.__doc__ in differences_in_words(lesson, game)]
    assert without == ["Skip", "A tournament"]
    assert f"[house rule]\n  {SkipCosts.__doc__}" in str(cardlab.rule_sheet(game))
    widget = cardlab.learn(game)
    assert f"House rules. Cards dealt to each: 5. {NoReverse.__doc__} {SkipCosts.__doc__}" in text(widget)
    for name in ("Watch a game", "Practice", "Rules", "Lessons"):
        click(widget, name)
    assert "starts with five cards" in text(widget)
    click(widget, "Lesson 5: Skip")
    make(widget, "blue skip")
    wait(widget)
    assert verdict(widget) is True and "It does without this rule" in text(widget)


class WildSevens(HouseRule):
    """A 7 goes on any card."""

    def allows(state, move):
        return grimy.plays(move, 7)


@pytest.mark.parametrize(
    ("rule", "without"), [(SevenSwapsWithAnyone, "Match the number"), (WildSevens, "Follow the colour")]
)
def test_a_rule_that_adds_a_move_has_a_note_and_makes_no_lesson_false(rule, without):
    game = cardlab.load("grimy").with_rules(rule)
    taught = fit_course(course("grimy"), game)
    assert not taught.left_out and rule.__doc__ in text(cardlab.learn(game))
    assert [lesson.key for lesson in taught.lessons if rule.__doc__ in differences_in_words(lesson, game)] == [without]


def test_an_example_can_be_watched_under_a_rule_that_changes_the_deal():
    widget = cardlab.learn(game := cardlab.load("gridgrind").with_rules("example.SecondPlayerIsShort"))
    click(widget, "Watch a game")
    assert game.rules["second-player-is-short"].text in text(widget)

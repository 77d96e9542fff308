"""GridGrind's picture, charts, practice and coach, without a browser."""

import copy
import random
import re

import polars as pl
import pytest

import cardlab
from cardlab.games.gridgrind.picture import _apply
from tests.clicking import click, controls, html, send, text, wait
from tests.games.screens import pages
from tests.support import scenes

GAME = cardlab.load("gridgrind")
OWN = [
    {"value": value, "arrows": arrows, "copies": 3}
    for value, arrows in [(1, "F"), (2, "none"), (5, "L"), (5, "FR"), (12, "LFR"), (40, "R"), (99, "LFR")]
]
GRIDS = {"attack": [[7, 3, 6, 5], [4, 8, 5, 2]], "support": [[8, "2*", 9, 4], [7, 5, 3, 6]]}


@pytest.fixture(scope="module")
def run():
    return cardlab.simulate(GAME, 2000, "greedy", seed=1)


# The picture


@pytest.mark.parametrize(
    "game", [GAME, GAME.replace(both_restock=True, flips_per_turn=2, width=6), GAME.replace(deck=OWN, width=3)]
)
def test_the_scenes_between_steps_add_up_to_the_engines_own_grids_and_sums(game):
    played = cardlab.simulate(game, 3, "random", seed=2)
    for number, viewer in enumerate((0, 1, "all")):
        for scene in scenes(played.replay(number), viewer)[1:]:
            drawn = game.definition.picture.draw(scene)
            assert "gg-field" in drawn
            plaques = re.findall(r'aria-label="Column \w attacks \w: (.*?)"', drawn)
            for fight, plaque in zip(scene.beat.of_kind("fought"), plaques, strict=True):
                sides = [re.findall(r"\d+", side.split("=")[0]) for side in plaque.split("against")]
                assert [sum(map(int, side)) for side in sides] == [fight["attack"], fight["defence"]]
            view = copy.deepcopy(scene.before)
            for event in scene.events:
                _apply(view, event)
            assert all(view[key] == scene.view[key] for key in ("attack", "support", "discards", "library_sizes"))


def test_the_opponents_supports_never_reach_the_page():
    pages = [
        html(cardlab.play(GAME.position(attack=GRIDS["attack"], support=[GRIDS["support"][0], line], libraries=pile)))
        for line, pile in (([7, 5, 3, 6], [[2], [3]]), ([1, 9, 9, 2], [[8], [4]]))
    ]
    assert pages[0] == pages[1] and "You a2: 8 pointing forward, face down" in pages[0]


@pytest.mark.parametrize(("seat", "width"), [(0, 4), (1, 5)])
def test_whole_games_can_be_played_by_clicking_only_what_is_lit(seat, width):
    chance, made = random.Random(seat), set()
    for seed in range(2):
        seats = ["person" if each == seat else "random" for each in range(2)]
        widget = cardlab.play(
            GAME.replace(deck=[row | {"copies": 3} for row in GAME.deck], width=width), seats=seats, seed=seed
        )
        wait(widget)
        while not widget.table.is_over:
            lit = [each for each in controls(widget) if re.search("cl-legal|cl-main", each.get("class", ""))]
            send(widget, chance.choice(lit))
            assert "cl-wrong" not in html(widget)
            wait(widget)
        made |= {step.move.split()[0] for step in widget.table.history if step.seat == seat}
    assert made >= {"attack", "done", "flip", "mighty", "pass"}


@pytest.mark.parametrize(
    ("theirs", "moves", "why"),
    [
        (None, [], "Player 2 had no library left to refill it from."),
        (9, ["mighty b1 a1"], "A Mighty 1 had just cleared it."),
    ],
)
def test_a_win_applys_the_card_the_column_and_why_it_was_empty(theirs, moves, why):
    table = GAME.position(attack=[[8, 1 if moves else 2, 7, 7], [theirs, 9, 9, 9]])
    for move in (*moves, "attack a a", "attack c c", "done"):
        table.play(move)
    *earlier, last = pages(table, 0)
    assert f"The 8 broke through the empty column a. {why}" in table._repr_html_()
    assert last.count("gg-victor") == last.count("gg-breach") == 1
    assert not any("gg-victor" in each for each in earlier)


def test_a_wrong_click_is_explained():
    widget = cardlab.play(GAME.position(**GRIDS), names=["<i>Ann", "Bo"])
    click(widget, "<i>Ann a1")
    click(widget, "Bo b1")
    assert str(widget.table.why_not("attack a b")) in text(widget) and not widget.table.history
    assert "<i>Ann" not in html(widget)


# Frames and charts


def test_the_fights_frame_agrees_with_the_columns_and_a_replay(run):
    fights = run.frame("fights")
    assert (fights.height, fights["won"].sum()) == (run.games["fights"].sum(), run.games["fights_won"].sum())
    lead = pl.col("attack") - pl.col("defence")
    assert fights.select((pl.col("turned") == ((lead < 0) & (lead + pl.col("flip") >= 0))).all()).item()
    events = [event for step in run.replay(7).history for event in step.events if event.kind == "fought"]
    rows = fights.filter(game=7).select("attacker", "defender", "attack", "defence").rows()
    assert rows and rows == [(each["card"], each["defender"], each["attack"], each["defence"]) for each in events]


def test_the_charts_state_the_runs_own_figures(run):
    fights = run.frame("fights")
    assert f"win {100 * fights['won'].mean():.0f} fights" in run.answer("fight-outcomes").chart.layout.title.text
    turned = fights["turned"].sum() / (fights["turned"].sum() + fights["won"].sum())
    assert f"turned {turned:.1%}" in run.answer("flips").sentence
    endings = run.answer("endings").frame
    assert endings["share"].sum() == pytest.approx(1)
    assert endings["share"][0] == pytest.approx((run.games["turns"] == 1).mean())


@pytest.mark.parametrize(
    ("options", "games"),
    [
        ({}, 1),
        ({"max_moves": 1}, 5),
        ({"deck": OWN, "flips_per_turn": 4}, 50),
        ({"ones_are_mighty": False, "flips_per_turn": 0, "attacker_can_die": False, "max_moves": 200}, 50),
        ({"deck": [{"value": 2, "arrows": "none", "copies": 16}]}, 5),
    ],
)
def test_every_question_is_answered_for_any_run(options, games):
    run = cardlab.simulate(GAME.replace(**options), games, "random", seed=1)
    for name in run.questions:
        answer = run.answer(name)
        assert answer.sentence and not re.search(r"\b(nan|None|inf)\b", answer.sentence)
        assert answer.chart.to_json()


@pytest.mark.parametrize(
    "options", [{"deck": OWN}, {"flips_per_turn": 0, "width": 3}, {"flips_per_turn": 3, "width": 6}]
)
def test_practice_follows_a_deck_and_house_rules(options):
    sheet = cardlab.worksheet(GAME.replace(**options), seed=1, questions=4)
    assert sheet._repr_html_().count('<div class="gg-field') == 4
    answers = re.findall(r"Who wins this fight\? Answer: (.*)\.", str(sheet))
    assert answers and all(re.fullmatch(r"Your \d+, the attacker|Their \d+, the defender", each) for each in answers)


def test_the_coach_finds_a_first_turn_win():
    table = GAME.position(attack=[[1, 1, 7, 8], [9] * 4], support=[[2] * 4, [8] * 4], libraries=[[3] * 3, [6] * 5])
    assert cardlab.coach(table, worlds=100).frame["move"][0].startswith("mighty")


def test_the_coach_speaks_in_words_and_names_no_face_down_card():
    table = cardlab.load("gridgrind").position(
        attack=[[1, 4, 3, 5], [6, 2, 7, 9]], support=[[7, 6, 2, 8], [3, 6, 4, 2]]
    )
    move_in_words, view = table.game.definition.picture.move_in_words, table.view(0)
    assert move_in_words(view, "mighty a1 d1") == "destroy the 9 at the front of column d"
    assert move_in_words(view, "mighty a1 d2") == "destroy the face-down card at the back of column d"
    widget = cardlab.play(table)
    click(widget, "Ask the coach")
    wait(widget)
    assert "destroy the" in text(widget) and "mighty a1" not in text(widget)

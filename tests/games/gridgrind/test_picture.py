"""GridGrind's picture, sandbox, odds and charts, without a browser."""

import copy
import itertools
import math
import random
import re
from collections import Counter
from fractions import Fraction
from itertools import islice

import polars as pl
import pytest

import cardlab
from cardlab.drawing.page import move_in_words, picture
from cardlab.drawing.scene import Story
from cardlab.games.gridgrind import sandbox
from cardlab.games.gridgrind.picture import _show, sums
from cardlab.games.gridgrind.sandbox import EXAMPLES
from cardlab.teaching.practice import questions
from tests.clicking import click, controls, html, send, text, wait

GAME = cardlab.load("gridgrind")
OWN = [
    {"value": value, "arrows": arrows, "copies": 3}
    for value, arrows in [(1, "F"), (2, "none"), (5, "L"), (5, "FR"), (12, "LFR"), (40, "R"), (99, "LFR")]
]
ATTACKS = {"a": "a", "c": "d", "d": "c"}
GRIDS = {"attack": [[7, 3, 6, 5], [4, 8, 5, 2]], "support": [[8, "2*", 9, 4], [7, 5, 3, 6]]}


@pytest.fixture(scope="module")
def run():
    return cardlab.simulate(GAME, 2000, "greedy", seed=1)


def change(widget, value, **action):
    """Set the control that sends this action."""
    parts = [f'"{key}":"{each}"' for key, each in action.items()]
    send(widget, next(each for each in controls(widget) if all(part in each["data-do"] for part in parts)), value=value)


# The odds


def unseen_names(table):
    view = table.view(0)
    seen = Counter(card.rstrip("*") for key in ("attack", "support") for line in view[key] for card in line if card)
    deck = Counter({f"{row['value']}{row['arrows'].replace('none', '-')}": row["copies"] for row in table.game.deck})
    return list((deck - seen).elements())


def best_results(game, keys, hidden):
    """Play every flip out with these cards face down: the attacks that win, for each of the defender's best."""
    down = [at for at, card in enumerate(keys["support"][1]) if card and not card.endswith("*")]
    line = [dict(zip(down, hidden, strict=True)).get(at, card) for at, card in enumerate(keys["support"][1])]
    table, results = game.position(**keys | {"support": [keys["support"][0], line]}), []
    for flips in itertools.combinations(down, min(game.options["flips_per_turn"], len(down))):
        events = [event for move in ("done", *(f"flip {'abcdef'[at]}" for at in flips)) for event in table.play(move)]
        results.append([event["column"] for event in events if event.kind == "fought" and event["won"]])
        table.rewind(0)
    return [won for won in results if len(won) == min(map(len, results))]


def test_the_odds_of_one_fight_match_a_count_by_hand():
    # Only the 6's neighbour can save it, with a card that points sideways and is worth 3 or more.
    keys = {"attack": [[8, None, None, None], [6, None, None, None]], "support": [[None] * 4, [None, 9, None, None]]}
    table = GAME.position(**keys, phase="attack", attacks={"a": "a"})
    assert sandbox.chances(table) == {"a": 1 - Fraction(5 + 5 + 5 + 4, 42)}


@pytest.mark.parametrize(
    "options",
    [{}, {"flips_per_turn": 0}, {"flips_per_turn": 2}, {"attacker_wins_ties": False, "attackers_get_support": False}],
)
def test_the_odds_equal_the_engines_results_over_every_deal(options):
    game = GAME.replace(ones_are_mighty=False, **options)
    supports = [GRIDS["support"][0], [None, 5, 3, "2*"]]
    table = game.position(attack=GRIDS["attack"], support=supports, phase="attack", attacks=ATTACKS)
    deals, wins = Counter(itertools.permutations(unseen_names(table), 2)), Counter()
    for hidden, count in deals.items():
        best = best_results(game, table.snapshot(), hidden)
        for column in itertools.chain(*best):
            wins[column] += Fraction(count, len(best) * deals.total())
    assert sandbox.chances(table) == {column: wins[column] for column in ATTACKS}


def test_so_do_the_odds_on_the_widest_grid():
    deck = [{"value": value, "arrows": arrows, "copies": 12} for value, arrows in ((3, "LFR"), (5, "LR"), (8, "F"))]
    game, attacks = GAME.replace(deck=deck, width=6), {"a": "a", "c": "d", "e": "f", "f": "e"}
    attack, support = [[8, 3, 5, 3, 5, 5], [5, 3, 3, 3, 3, 5]], [[None] * 6, [None, 3, 3, 3, 3, 3]]
    table = game.position(attack=attack, support=support, phase="attack", attacks=attacks)
    left, wins = Counter(unseen_names(table)), Counter()
    for hidden in itertools.product(left, repeat=5):
        share = Fraction(
            math.prod(math.perm(left[card], hidden.count(card)) for card in left), math.perm(left.total(), 5)
        )
        best = best_results(game, table.snapshot(), hidden)
        for column in itertools.chain(*best):
            wins[column] += share / len(best)
    assert sandbox.chances(table) == wins and 0 < wins["e"] < 1


def test_the_odds_agree_with_simulation():
    game, chance, deals = GAME.replace(ones_are_mighty=False), random.Random(1), 1000
    table = game.position(**GRIDS, phase="attack", attacks=ATTACKS)
    cards, keys, wins = unseen_names(table), table.snapshot(), Counter()
    for _ in range(deals):
        wins.update(chance.choice(best_results(game, keys, chance.sample(cards, 4))))
    for column, exact in sandbox.chances(table).items():
        assert 0 < exact < 1
        assert abs(wins[column] / deals - exact) < 3 * math.sqrt(exact * (1 - exact) / deals)


def test_the_odds_do_not_depend_on_the_hidden_cards():
    other = GRIDS | {"support": [GRIDS["support"][0], [1, 9, 9, 2]]}
    first, second = (sandbox.chances(GAME.position(**keys, phase="attack", attacks=ATTACKS)) for keys in (GRIDS, other))
    assert first == second


# The picture


@pytest.mark.parametrize(
    "game", [GAME, GAME.replace(both_restock=True, flips_per_turn=2, width=6), GAME.replace(deck=OWN, width=3)]
)
def test_the_scenes_between_steps_add_up_to_the_engines_own_grids_and_sums(game):
    played = cardlab.simulate(game, 3, "random", seed=2)
    for number, viewer in enumerate((0, 1, "all")):
        for scene in Story(played.replay(number), viewer).scenes[1:]:
            assert "gg-field" in picture(scene)
            for fight in scene.beat.of_kind("fought"):
                sides = [re.findall(r"\d+", side.split("=")[0]) for side in sums(scene.beat, fight).split("against")]
                assert [sum(map(int, side)) for side in sides] == [fight["attack"], fight["defence"]]
            view = copy.deepcopy(scene.before)
            for event in scene.events:
                _show(view, event)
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
        (None, [], "Seat 1 had no library left to refill it from."),
        (9, ["mighty b1 a1"], "A Mighty 1 had just cleared it."),
    ],
)
def test_a_win_shows_the_card_the_column_and_why_it_was_empty(theirs, moves, why):
    table = GAME.position(attack=[[8, 1 if moves else 2, 7, 7], [theirs, 9, 9, 9]])
    for move in (*moves, "attack a a", "attack c c", "done"):
        table.play(move)
    *earlier, last = map(picture, Story(table, 0).scenes)
    assert f"The 8 broke through the empty column a. {why}" in table._repr_html_()
    assert last.count("gg-victor") == last.count("gg-breach") == 1
    assert not any("gg-victor" in each for each in earlier)


def test_a_wrong_click_is_explained():
    widget = cardlab.play(GAME.position(**GRIDS), names=["<i>Ann", "Bo"])
    click(widget, "<i>Ann a1")
    click(widget, "Bo b1")
    assert "Your 7 points forward, so it cannot reach column b" in text(widget) and not widget.table.history
    assert "<i>Ann" not in html(widget)


# The sandbox


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_plays_the_moves_that_it_names(name):
    widget = cardlab.sandbox(GAME)
    click(widget, name)
    assert set(EXAMPLES[name][1].values()) <= {step.move for step in widget.table.history}


def test_the_sandbox_follows_each_change():
    widget = cardlab.sandbox(GAME)
    assert "7 + 2 = 9 against 4 + 5 = 9: wins" in text(widget)
    change(widget, False, name="attacker_wins_ties")
    assert "7 + 2 = 9 against 4 + 5 = 9: fails" in text(widget)
    change(widget, "flip a", question="Defender turns up")
    change(widget, "99", part="value")
    assert "99 + 2 = 101 against 4 + 7 = 11: wins" in text(widget) and "a → a 100%" in text(widget)
    change(widget, "100", part="value")
    assert "nearest valid value is 99" in text(widget) and "99 + 2 = 101" in text(widget)
    change(widget, False, part="F")
    assert "a → a" not in text(widget)


def test_a_new_value_gives_the_decks_own_card():
    widget = cardlab.sandbox(GAME)
    click(widget, "Change Attacker a2: 8 pointing forward")
    change(widget, "5", part="value")
    assert "Attacker a2: 5 pointing left and right" in html(widget) and "any of the 32 cards" in text(widget)
    change(widget, True, part="F")
    assert "any of the 33 cards" in text(widget) and "more of 5LFR than the deck has" in text(widget)


def test_the_sandbox_changes_its_width_and_keeps_the_cards_that_fit():
    widget = cardlab.sandbox(GAME)
    change(widget, "6", name="width")
    assert "7 + 2 = 9 against 4 + 5 = 9: wins" in text(widget) and "any of the 26 cards" in text(widget)
    click(widget, "Change Defender f2")
    change(widget, "3", name="width")
    assert widget.table.game.options["width"] == 3 and "7 + 2 = 9 against 4 + 5 = 9: wins" in text(widget)


@pytest.mark.parametrize("deck", [None, OWN])
def test_no_sequence_of_sandbox_edits_fails(deck):
    widget, chance = cardlab.sandbox(GAME.replace(deck=deck)), random.Random(3)
    for _ in range(60):
        control = chance.choice(controls(widget))
        values = {"checkbox": [True, False], "number": ["1", "3"], "range": ["0", "4"]}.get(control.get("type"))
        if '"width"' in control["data-do"]:
            values = ["3", "4"] if deck else ["3", "6"]
        if "question" in control["data-do"]:
            values = widget._screen._turn.questions[control["label"]][1]
        send(widget, control, **({"value": chance.choice(values)} if values else {}))
        assert not widget._frame["failed"], text(widget)[:200]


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
    for _, made in islice(questions(GAME.replace(**options), 1), 4):
        assert made.many or sum(choice.right for choice in made.choices) == 1
        assert "gg-field" in picture(made.picture)


def test_the_coach_finds_a_first_turn_win():
    table = GAME.position(attack=[[1, 1, 7, 8], [9] * 4], support=[[2] * 4, [8] * 4], libraries=[[3] * 3, [6] * 5])
    assert cardlab.coach(table, worlds=100).frame["move"][0].startswith("mighty")


def test_a_deck_with_too_many_cases_gets_a_reason_instead_of_odds():
    deck = [{"value": value, "arrows": "LFR", "copies": 1} for value in range(2, 100)]
    keys = {"attack": [[99, 98, 97, 96], [2, 3, 4, 5]], "support": [[None] * 4, [6, 7, 8, 9]]}
    table = GAME.replace(deck=deck, flips_per_turn=2).position(**keys, phase="attack", attacks={"b": "b", "c": "c"})
    with pytest.raises(cardlab.BadValue, match="too many ways to count"):
        sandbox.chances(table)


def test_the_coach_speaks_in_words_and_names_no_face_down_card():
    table = cardlab.load("gridgrind").position(
        attack=[[1, 4, 3, 5], [6, 2, 7, 9]], support=[[7, 6, 2, 8], [3, 6, 4, 2]]
    )
    assert move_in_words(table, "mighty a1 d1") == "destroy the 9 at the front of column d"
    assert move_in_words(table, "mighty a1 d2") == "destroy the face-down card at the back of column d"
    widget = cardlab.play(table)
    click(widget, "Ask the coach")
    wait(widget)
    assert "destroy the" in text(widget) and "mighty a1" not in text(widget)

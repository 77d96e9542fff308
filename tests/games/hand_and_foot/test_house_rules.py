"""The options by which families' games differ, and the preset `four-rounds`."""

import copy
import random
from collections import Counter

import polars as pl
import pytest

import cardlab
from tests.clicking import click, text
from tests.engine.test_both_ways import same_both_ways
from tests.games.hand_and_foot.test_rules import (
    BOOKS,
    OPENED,
    in_foot,
    kinds,
    last_events,
    last_turn,
    pile,
    played,
    rule,
    set_out,
)

FOUR_ROUNDS = {"preset": "four-rounds"}
WILD_BOOKS = {"wild_books": True, "wild_bonus": 1500}
EVERYTHING = {**FOUR_ROUNDS, **WILD_BOOKS, "meld_threes": True, "hand_size": 20, "foot_size": 5, "book_size": 4}


def test_a_familys_round_comes_to_plus_20():
    table = played(last_turn("3 2 8", "Q Q Q Q Q", partner="5", options=FOUR_ROUNDS), "discard 8")
    assert table.scores[0] == 50 - 5 - 20 - 5 == 20
    assert played(last_turn("3 2 8", "Q Q Q Q Q", partner="5"), "discard 8").scores[0] == -605


@pytest.mark.parametrize(
    ("cards", "points"), [("joker", 50), ("2 A", 40), ("8 9 10 J Q K", 60), ("4 5 6 7 black 3", 25), ("Red 3", 500)]
)
def test_values(cards, points):
    assert played(last_turn(f"{cards} 4", "J J J", options=FOUR_ROUNDS), "discard 4").scores[0] == 30 - points - 5


def test_a_red_three_is_just_a_three_unless_it_has_a_value_of_its_own():
    assert set_out("red 3, 3, 4").view(0)["hand"] == ["3", "3", "4"]
    table = set_out("3 3 3 red3 red3 red3", *OPENED, options={"red_three_points": 100})
    assert (rule(table, "meld 3 3 3"), rule(table, "meld red3 red3 red3")) == (None, "threes")
    assert str(table.play("discard red 3")[0]) == "Seat 0 discarded a red 3."
    assert rule(set_out("red3 red3", *OPENED, drawn=False, pile="red3", options=FOUR_ROUNDS), "take pile") == "discard"


def test_the_opening_goes_by_the_round_and_not_by_the_score():
    def needed(number, **options):
        return set_out("4 5", round=number, scores=[0, 9000], options=options).view(0)["needed"]

    assert [needed(number, **FOUR_ROUNDS) for number in (1, 2, 3, 4)] == [[n, n] for n in (50, 90, 120, 150)]
    assert needed(9, round_4_opening=0) == [0, 0] and needed(3, round_4_opening=0) == [150, 250]


@pytest.mark.parametrize(("players", "hand", "foot"), [(2, 13, None), (4, 15, 7), (8, 20, 20)])
def test_decks_and_piles(players, hand, foot):
    keys = (
        cardlab.load("hand-and-foot", **FOUR_ROUNDS, players=players, hand_size=hand, foot_size=foot).deal(1).snapshot()
    )
    assert {*map(len, keys["hands"])} == {hand} and {*map(len, keys["feet"])} == {foot or hand}
    cards = Counter(keys["stock"] + [card for heap in keys["hands"] + keys["feet"] for card in heap])
    assert (cards.total(), cards["red3"], cards["3"]) == (54 * (players + 1), 2 * players + 2, 2 * players + 2)


def test_going_out_needs_as_many_books_as_the_options_say():
    more = ["K K K K K K K", "8 8 8 8 8 2 2"]

    def why(*books, **options):
        return in_foot("J 4", *OPENED, *books, permission="yes", options=options).why_not("add J to open J")

    assert "two clean books and two dirty books" in str(why(*BOOKS, more[0], **FOUR_ROUNDS))
    assert why(*BOOKS, *more, **FOUR_ROUNDS) is None
    assert why(BOOKS[0], BOOKS[0], BOOKS[1], clean_books_needed=2) is None
    assert why(clean_books_needed=0, dirty_books_needed=0) is None


def test_a_last_card_must_join_an_open_set_that_counts_for_the_team():
    table = in_foot("J", *BOOKS, *OPENED, permission="yes", options={"open_sets_count_for": True})
    assert table.legal_moves == ["add J to open J"]


def test_a_book_of_wilds_earns_its_bonus_and_is_neither_clean_nor_dirty():
    table = last_turn("2 2 2 2 2 joker joker joker 4 8", BOOKS[0], options={**WILD_BOOKS, "two_points": 20})
    played(table, "meld 2 joker joker")
    assert rule(table, "meld 2 2 2") == "closed-sets"
    played(table, *["add 2 to open wilds"] * 4)
    assert kinds(table) == ["clean", "wild"] and str(table.history[-1].events[-1]) == "That closed a book of wilds."
    assert played(table, "add joker to closed wilds", "discard 8").scores[0] == 35 + 250 + 1500 - 5 - 5
    going = in_foot("9 4", BOOKS[0], ["2"] * 7, permission="yes", options=WILD_BOOKS)
    assert rule(going, "add 9 to clean 9") == "two-books"


def melds(table):
    return [move for move in table.legal_moves if move.startswith(("meld", "add"))]


@pytest.mark.parametrize("seed", range(10))
def test_an_opening_with_unlike_wilds_agrees_with_trying_everything_and_strands_nobody(seed):
    chance = random.Random(seed)
    values = {"A": chance.choice([20, 200]), "K": 10, "2": chance.choice([20, 90]), "joker": 50}
    options = {"ace_points": values["A"], "two_points": values["2"], "wild_books": seed % 2 == 1}
    hand = ["A", "A", *chance.choices(["K", "K", "2", "joker"], k=5), "8"]
    seen, waiting = {}, [set_out(hand, "3 3 3", options=options)]
    while waiting:
        sets = (table := waiting.pop()).view(0)["sets"][0][1:]
        if (key := str(sorted(sets))) not in seen:
            seen[key] = sum(values[card] for cards in sets for card in cards)
            waiting += [played(copy.copy(table), move) for move in melds(table)]
    most = max(seen.values())
    assert not melds(set_out(hand, options={**options, "opening": most + 1}))
    for _ in range(6):
        table = set_out(hand, options={**options, "opening": most})
        while table.view(0)["needed"][0] is not None:
            table.play(chance.choice(melds(table)))


def test_with_two_players_nobody_is_asked():
    game = cardlab.load("hand-and-foot", players=2, extra_decks=1)
    table = game.position(hands=["9 9", "5"], sets=[BOOKS, []], in_foot=[0], drawn=True)
    assert game.teams == [[0], [1]] and "no partner" in str(table.why_not("ask"))
    assert "went-out" in last_events(played(table, "add 9 to clean 9", "add 9 to clean 9"))
    table = game.position(hands=["9 9", "5"], sets=[BOOKS[:1], []], in_foot=[0], drawn=True)
    assert rule(table, "add 9 to clean 9") == "two-books"


def test_with_a_book_down_the_top_of_the_pile_joins_it_or_starts_a_set():
    table = pile("9 9 A", "9", BOOKS[0])
    assert table.legal_moves == ["draw", "take pile", "take pile for a new set"]
    assert played(copy.copy(table), "take pile").view(0)["sets"][0] == [["9"] * 10]
    widget = cardlab.play(table)
    click(widget, "Take the pile, for a new set")
    assert widget.table.view(0)["sets"][0] == [["9"] * 7, ["9"] * 3]
    assert rule(pile("9 9 A", "9", BOOKS[0], "9 9 9"), "take pile for a new set") == "closed-sets"
    assert "no book of 9s" in str(pile("9 9 A", "9", *OPENED).why_not("take pile for a new set"))


def test_the_rule_sheet_follows_the_options():
    rules = cardlab.load("hand-and-foot", **FOUR_ROUNDS, players=2, foot_size=13).rules
    for name, words in {
        "values": "A 4 to 7 counts 5, an 8 to King 10, and an Ace 20",
        "table": "Each plays as a team of one, with 3 decks",
        "opening": "at least 50 in round 1, 90 in round 2, 120 in round 3 and 150 in round 4.",
        "hand-and-foot": "Your 24 cards make two piles: your hand of 11 and your foot of 13",
        "scoring": "in open sets count for",
        "permission": "nobody to ask",
    }.items():
        assert words in rules[name].text


def test_the_table_lays_a_set_of_wilds_and_counts_the_books_needed():
    options = {**FOUR_ROUNDS, **WILD_BOOKS}
    widget = cardlab.play(set_out("2 2 2 2 2 2 2 joker 4", BOOKS[0], options=options))
    for name in ("Select all 7 2s", "Joker", "Lay a new set"):
        click(widget, name)
    assert kinds(widget.table) == ["clean", "wild"] and "laid a set of eight wilds" in text(widget)
    assert "1 of 2 clean books" in text(widget) and "needs two dirty books" in text(widget)


@pytest.mark.parametrize("options", [FOUR_ROUNDS, {**EVERYTHING, "players": 2}])
def test_the_contract_is_kept_plain_and_compiled(options):
    game = cardlab.load("hand-and-foot", **options)
    assert cardlab.check(game.replace(max_moves=500), games=2, seed=1, moves=150)
    same_both_ways(game.replace(max_moves=400), 1, games=1)


@pytest.mark.parametrize("options", [FOUR_ROUNDS, {**FOUR_ROUNDS, "players": 2}, EVERYTHING])
def test_greedy_bots_go_out_and_the_frames_add_up(options):
    run = cardlab.simulate(cardlab.load("hand-and-foot", **options), 60, seed=1)
    rounds = run.frame("rounds")
    assert run.games["rounds"].to_list() == [4] * 60 and run.games["went_out"].mean() > 1
    assert set(rounds.select("round", "needed").rows()) == {(1, 50), (2, 90), (3, 120), (4, 150)}
    assert rounds.select((pl.col("open_sets") >= 0).all()).item()
    for cards in ("threes", "wilds"):
        assert rounds[f"from_{cards}"].sum() == run.games[f"points_from_{cards}"].sum() != 0

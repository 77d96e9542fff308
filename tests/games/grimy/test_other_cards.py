"""The cards that only a user's own deck has: other draw cards, wild draw cards, Swaps and the 0."""

import numpy as np
import polars as pl
import pytest

import cardlab
from tests.clicking import click, html, text
from tests.games.varied import with_every_kind_of_card
from tests.support import choice, scenes

GAME = with_every_kind_of_card("grimy").replace(max_moves=400)
RULINGS = {"zero", "other-draws", "wild-draw", "swap", "swap-limits", "wild-swap"}


def set_out(*hands, top="red 3", options=None, **keys):
    game = GAME.replace(players=len(hands), **(options or {}))
    return game.position(hands=[hand.split(", ") for hand in hands], top=top, **keys)


def played(table, *moves):
    for move in moves:
        table.play(move)
    return table


def test_they_are_our_rulings_and_are_stated_only_with_their_cards():
    assert set(GAME.rules) - set(cardlab.load("grimy").rules) == RULINGS
    assert {GAME.rules[name].source for name in RULINGS} == {"ruling"}


@pytest.mark.parametrize("options", [{}, {"players": 2, "mode": "extended", "rounds": 2, "mixed_stacks": True}])
def test_they_keep_the_contract(options):
    assert cardlab.check(GAME.replace(**options), games=2, moves=120, search=not options)


def test_each_size_draws_that_many():
    for colour, name, move in (("red", "draw {}", "red +{}"), ("any", "wild draw {}", "G +{} red")):
        deck = [{"colour": colour, "card": name.format(size), "copies": 1} for size in range(1, 21)]
        game = cardlab.load("grimy", players=2, deck=[*deck, {"colour": "red", "card": 1, "copies": 30}])
        for size in range(1, 21):
            card = move.format(size).removesuffix(" red")
            table = played(game.position(hands=[[card, "red 1"], ["red 1"]], top="red 1"), move.format(size), "draw")
            assert table.view(None)["hand_sizes"] == [1, 1 + size]


def test_small_draw_cards_answer_each_other_and_never_a_big_one():
    table = set_out("red +3, red 1", "blue +2, red +20, red 2", "G +4, G +20, G swap, red swap")
    assert played(table, "red +3").legal_moves == ["blue +2", "draw"]
    assert table.why_not("red +20").rule == "stack-apart"
    assert played(table, "blue +2").legal_moves == ["G +4 red", "G +4 green", "G +4 blue", "G +4 black", "draw"]
    assert str(table.play("G +4 green")[0]) == "Seat 2 played a G +4 and named green."
    assert played(table, "draw").view(None)["hand_sizes"] == [10, 2, 3] and table.view(None)["colour"] == "green"


def test_a_big_draw_card_needs_its_colour_unless_it_is_wild_and_answers_a_ten():
    table = set_out("red +20, G +20, red +3", "blue 1", top="black 1")
    assert [table.why_not(card).rule for card in ("red +20", "red +3")] == ["big-draws", "stack-colour"]
    assert "a +3 must have the current colour" in str(table.why_not("red +3")) and "G +20 red" in table.legal_moves
    assert played(set_out("red +20, red 1", "blue 1", top="black +10", owed=10), "red +20").view(0)["owed"] == 30


def test_a_wild_draw_card_does_not_cancel_a_chain_as_a_g_may():
    table = set_out("G +4, red 1", "blue 1", top="red +2", owed=2, options={"wild_escapes_draw": True})
    assert played(table, "G +4 red").view(0)["owed"] == 6


def test_a_turned_wild_draw_card_is_named_and_then_owed():
    table = next(table for seed in range(2000) if (table := GAME.deal(seed)).view(0)["top"] == "G +4")
    assert table.legal_moves == ["name red", "name green", "name blue", "name black"]
    assert played(table, "name blue", "draw").view(0)["hand_sizes"] == [11, 7, 7, 7]


def test_a_drawn_wild_card_may_be_played_at_once():
    table = played(set_out("blue 1", "blue 2", stock=["G +4"]), "draw")
    assert table.legal_moves == ["G +4 red", "G +4 green", "G +4 blue", "G +4 black", "keep"]


def test_what_they_cost():
    costs = {"red 0": 5, "red +1": 7, "red +3": 7, "red +20": 25, "G +1": 25, "red swap": 15, "G swap": 25}
    for card, cost in costs.items():
        table = set_out("red 1", card, options={"mode": "extended", "plus_two_points": 7})
        assert played(table, "red 1").scores == [50, -cost]


def test_a_swap_exchanges_whole_hands_with_a_chosen_player_and_needs_no_knock():
    table = played(set_out("red swap, blue 1", "green 1", "green 2, green 3"), "red swap")
    assert table.legal_moves == ["swap with 1", "swap with 2"]
    assert "choose another player" in str(table.why_not("draw")) and table.why_not("swap with 0").rule == "swap"
    assert table.game.position(**table.snapshot()).legal_moves == table.legal_moves
    (event,) = table.play("swap with 2")
    assert str(event) == "Seat 0 swapped hands with Seat 2, giving 1 card and getting 2."
    assert table.snapshot()["hands"] == [["green 2", "green 3"], ["green 1"], ["blue 1"]] and table.to_move == 1
    assert [event.kind for event in table.history[0].events] == ["played"]


def test_with_two_players_nobody_is_chosen_and_a_last_swap_wins():
    table = played(set_out("G swap, blue 1, blue 2", "green 1"), "G swap blue")
    assert table.snapshot()["hands"] == [["green 1"], ["blue 1", "blue 2"]] and table.view(0)["colour"] == "blue"
    assert played(set_out("red swap", "green 1", "green 2"), "red swap").winners == [0]
    assert set_out("red swap", "green 1", top="blue 1").why_not("red swap").rule == "swap"


def test_others_see_nothing_of_swapped_hands_and_a_redeal_forgets_them():
    def after_swap(mine, theirs):
        return played(set_out(f"red swap, {mine}", theirs, "black 1"), "red swap", "swap with 1")

    one, other = after_swap("blue 1, blue 2", "green 7"), after_swap("blue 8, green 9", "black 7")
    for viewer in (2, None):
        ours, theirs = ([(each.sentence, each.view) for each in scenes(table, viewer)] for table in (one, other))
        assert ours == theirs
    worlds = [table.redealt(2, 5) for table in (one, other)]
    assert worlds[0].snapshot() == worlds[1].snapshot() != one.snapshot()


@pytest.mark.parametrize("bot", ["greedy", "expert"])
def test_bots_swap_for_the_smallest_hand_and_only_when_behind(bot):
    def first_moves(*hands):
        table = set_out(*hands)
        for _ in range(2):
            table.play(choice(table, bot))
        return [step.move for step in table.history]

    behind = first_moves("red swap, red 1, blue 1, blue 2, blue 4", "green 1, green 2, green 4", "green 5")
    assert behind == ["red swap", "swap with 2"]
    assert first_moves("red swap, red 1", "green 1, green 2, green 4", "green 5, green 6, green 7")[0] == "red 1"


def test_a_person_plays_a_wild_swap_by_clicking():
    table = set_out("G swap, G +4, blue 1", "green 1", "green 2, green 3")
    widget = cardlab.play(table, seats=["person", "greedy", "greedy"], names=["Al", "Bo", "Cy"])
    for label in ("G +4", "G swap", "Name green", "Swap with Cy"):
        click(widget, label)
    assert widget.table.view(0)["hand"] == ["green 2", "green 3"]
    assert "2 cards swapped hands" in text(widget) and "just drawn" not in html(widget) and "blue 1" not in html(widget)


def test_chains_of_new_cards_reach_the_frames_and_the_sandbox():
    run = cardlab.simulate(GAME, 200, "random")
    chains = run.frame("chains")
    assert chains.filter(ending="paid")["drawn"].sum() == run.games["chain_cards"].sum()
    sizes = pl.col("cards").list.eval(pl.element().str.extract(r"\+(\d+)").cast(int)).list.sum()
    assert chains.select(sizes == pl.col("owed")).to_series().all()
    assert {"a +1", "a +4", "a +20"} <= set(run.answer("chain-growth").frame["source"])
    widget = cardlab.sandbox(GAME)
    click(widget, "Player 4")
    click(widget, "G +4, give")
    assert "2 → 4 → 6 → 10. Player 1 takes 10 cards" in text(widget)


def test_practice_asks_about_them():
    table, chance = set_out("G +4, red swap, red +3, red 0", "green 1", top="blue 3"), np.random.default_rng(0)
    playable_cards, *_, hand_score = GAME.definition.teaching.practice
    choices = playable_cards(table, chance).choices
    assert {each.label for each in choices if each.right} == {"G +4"}
    question = hand_score(table, chance)
    assert [each.label for each in question.choices if each.right] == ["-60"] and "costs 25" in question.picture

"""Calls that could give a wrong answer in silence."""

import polars as pl
import pytest

import cardlab
from cardlab import authoring
from tests.lab.toy import Toy, toy


def test_a_game_compared_with_a_run_is_played_as_the_run_was():
    game = cardlab.load("grimy")
    run, variant = cardlab.simulate(game, 300, "random", seed=4), game.replace(stacking=False)
    expected = cardlab.simulate(variant, 300, "random", seed=4).games
    assert cardlab.compare(run, variant).runs[1].games.equals(expected)
    assert cardlab.compare(variant, run).runs[0].games.equals(expected)
    assert cardlab.compare(run, game, bots="greedy").runs[1].games.equals(cardlab.simulate(game, 300, seed=4).games)
    with pytest.raises(cardlab.BadValue, match="its own games, bots and seed"):
        cardlab.compare(run, variant, seed=5)


def test_a_game_with_no_greedy_bot_says_that_random_ones_played():
    class Artless(Toy):
        parts = ("state", "deal", "forbids", "apply", "redeal")
        rules = authoring.Rules(**{name: getattr(Toy.rules, name) for name in parts})

    game = cardlab.Game(Artless, {})
    run = cardlab.simulate(game, 40)
    assert run.bots == ["random", "random"]
    for answer in (cardlab.fairness(run), cardlab.card_values(game, games=40), cardlab.ladder(game, games=40)):
        assert "beginners" in answer.sentence and "casual" not in answer.sentence


@pytest.mark.parametrize("most_wide", [5, 4], ids=["a usual run", "a huge run"])
def test_sums_do_not_wrap_round(most_wide, monkeypatch):
    class Rich(Toy):
        def set_up(self, state):
            state.options.lead = 10**9

    monkeypatch.setattr("cardlab.lab.run.MOST_WIDE", most_wide)
    assert cardlab.simulate(cardlab.Game(Rich, {"heads": 0}), 5).games["score_0"].sum() == 5 * 10**9


def test_the_details_of_events_are_wide_too():
    assert cardlab.simulate("hand-and-foot", 1).events("scored").schema["points"] == pl.Int64


def test_comebacks_leaves_capped_games_out_and_says_so():
    answer = cardlab.comebacks(toy(lead=3, heads=0, encores=True, max_moves=4), games=400)
    assert answer.frame.filter(metric="halfway_leader_wins")["value"][0] == 1
    assert "limit stopped" in answer.sentence
    never = cardlab.comebacks(toy(lead=3, max_moves=3), games=40)
    assert never.status == "nothing" and "led half-way won" not in never.sentence


# Games that nobody won


def test_every_answer_whose_figures_the_limit_cuts_short_says_so():
    game = cardlab.load("grimy", max_moves=40)  # which stops about two games in three
    run = cardlab.simulate(game, 200)
    tuned = cardlab.tune(game, {"turns": (0, 40)}, vary=[], games=200)
    for answer in (run.answer("chain-growth"), cardlab.decisions(run), cardlab.card_values(game, cards="G", games=400)):
        assert "unfinished" in answer.sentence
    assert tuned.changes == {} and "unfinished" in tuned.headline
    assert cardlab.by_level(cardlab.length, game, games=200).verdict == "unclear"


def test_if_next_to_no_game_ends_there_is_no_verdict():
    game = cardlab.load("grimy", max_moves=10)
    assert cardlab.simulate(game, 200).answer("chain-growth").status == "too-few"
    assert cardlab.card_values(game, cards="G", games=400).status == "too-few"


def test_split_draws_are_not_called_wins():
    game = toy(flips=1, heads=90)  # most games are drawn
    ladder, comebacks = cardlab.ladder(game, bots=["random"], games=2_000), cardlab.comebacks(toy(), games=400)
    assert ladder.frame["finding"].item() and " wins " not in ladder.headline
    assert "drawn" in comebacks.headline


def test_a_level_between_two_others_is_not_a_reversal():
    found = cardlab.by_level(cardlab.ladder, "gridgrind", bots=["random", "greedy", "expert"], games=100)
    assert "reverses" not in {found.verdict, *found.frame["verdict"]}


def test_between_table_sizes_any_sides_edge_counts():
    smaller = cardlab.load("run-the-gamut", players=3, hand_size=3, challenge_cards=0)
    answer = cardlab.compare("run-the-gamut", smaller, games=1_000)
    found = dict(answer.frame.select("metric", "finding").rows())
    assert (
        found["unfairness"] > found["first_seat_edge"]
        and "unchanged" not in answer.sentence
        and "edge" in answer.sentence
    )

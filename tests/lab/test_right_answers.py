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
    levels = cardlab.by_level(cardlab.length, game, games=200)
    assert levels.verdict == levels.frame["verdict"][0] == "unclear"


def test_if_next_to_no_game_ends_there_is_no_verdict():
    game = cardlab.load("grimy", max_moves=10)
    assert cardlab.simulate(game, 200).answer("chain-growth").status == "too-few"
    assert cardlab.card_values(game, cards="G", games=400).status == "too-few"


def test_versions_that_all_drag_on_are_not_said_to_differ_in_length():
    game = cardlab.load("grimy", max_moves=8)
    compared, swept = (
        cardlab.compare(game, game.replace(max_moves=12), 100),
        cardlab.sweep(game, {"max_moves": [8, 12]}),
    )
    assert compared.status == "nothing" and "Fairness" not in compared.sentence
    assert all("unfinished" in answer.headline and "urns" not in answer.headline for answer in (compared, swept))


def test_where_nobody_won_there_is_no_edge():
    game = cardlab.load("grimy")
    compared = cardlab.compare(game, game.replace(max_moves=5), 100, names=["a", "b"])
    assert compared.figures.filter(metric="unfairness")["version"].to_list() == ["a"]
    assert "Too few games were won" in compared.sentence


def test_no_side_is_said_to_lose_by_what_the_limit_takes_from_all():
    game = cardlab.load("grimy")
    compared = cardlab.compare(game, game.replace(max_moves=80), 2_000)
    assert compared.frame.filter(metric="seat_0_wins")["finding"].item()
    assert "Fairness is unchanged" in compared.sentence and "player wins" not in compared.sentence


def test_many_unfinished_games_are_on_the_scorecard_though_they_did_not_move():
    game = cardlab.load("grimy", max_moves=80)
    assert "Unfinished games" in str(cardlab.compare(game, game.replace(win_points=60), 200).scorecard)


def test_a_label_is_not_denied_of_a_game_that_was_stopped_before_it_had_one():
    game = cardlab.load("hand-and-foot")
    compared = cardlab.compare(game, game.replace(max_rounds=5), 100)
    labels = compared.runs[1].games["decided_by"]
    share = compared.frame.filter(metric="decided_by: threes")["b"].item()
    assert labels.has_nulls() and share == pytest.approx((labels.drop_nulls() == "threes").mean())


def test_a_level_that_finishes_no_game_neither_reverses_a_finding_nor_asks_for_more_games():
    game = cardlab.load("hand-and-foot", max_rounds=6, target_score=4_000)
    for found in (
        cardlab.by_level(cardlab.compare, game, game.replace(players=6), games=300),
        cardlab.by_level(cardlab.fairness, game, games=1_000),
    ):
        assert found.answers["beginners"].status == "nothing" and "beginners" not in found.frame["level"]
        assert found.verdict != "reverses" and "More games" not in found.sentence


def test_split_draws_are_not_called_wins():
    game = toy(flips=1, heads=90)  # most games are drawn
    ladder, comebacks = cardlab.ladder(game, bots=["random"], games=2_000), cardlab.comebacks(toy(), games=400)
    assert ladder.frame["finding"].item() and " wins " not in ladder.headline
    assert "drawn" in comebacks.headline


def test_a_level_between_two_others_is_not_a_reversal():
    found = cardlab.by_level(cardlab.ladder, "gridgrind", bots=["random", "greedy", "expert"], games=100)
    assert "reverses" not in {found.verdict, *found.frame["verdict"]}


def test_a_seat_that_always_wins_between_experts_is_a_warning_sign():
    found = cardlab.warning_signs(cardlab.load("run-the-gamut", challenge_cards=0), games=60)
    assert found.frame.select("sign", "level", "value").row(0) == ("unfair", "experts", 0.75)
    assert found.replay("unfair").winners == [0] and "goes first" in found.headline


def test_without_flips_nothing_is_said_of_what_a_flip_saves():
    assert cardlab.simulate(cardlab.load("gridgrind", flips_per_turn=0), 40).answer("flips").status == "nothing"


def test_tune_tries_none_of_a_small_count():
    tuned = cardlab.tune("run-the-gamut", {"turns": (15, 28)}, vary=["challenge_cards"], games=100, bots="greedy")
    assert tuned.changes == {"challenge_cards": 0}


def test_playtests_tell_of_a_figure_that_lies_beyond_every_level():
    found = cardlab.playtests("grimy", [{"winner": 1, "turns": 50 + more} for more in range(25)], seats_from=1)
    assert found.different and "the first player wins more often" in found.headline


def test_a_made_up_deck_is_not_called_the_printed_one():
    game = cardlab.load("grimy")
    assert cardlab.compare(game, game.replace(deck=game.deck[1:]), 20).names == ("deck built in", "deck edited")


def test_between_table_sizes_any_sides_edge_counts():
    smaller = cardlab.load("run-the-gamut", players=3, hand_size=3, challenge_cards=0)
    answer = cardlab.compare("run-the-gamut", smaller, games=1_000)
    found = dict(answer.frame.select("metric", "finding").rows())
    assert (
        found["unfairness"] > found["first_seat_edge"]
        and "unchanged" not in answer.sentence
        and "edge" in answer.sentence
    )

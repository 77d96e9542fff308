"""People's games against the bots'. The "people" here are simulated too, from other seeds."""

import numpy as np
import polars as pl
import pytest

import cardlab
from cardlab.basics.errors import CardlabWarning
from cardlab.files.playtests import ORDINALS
from cardlab.lab.playtesting.likeness import Likeness
from cardlab.lab.playtesting.samples import bots_games

GAME = cardlab.load("grimy", players=3)


def sheet(games=30, seed=1, game=GAME, bots="greedy"):
    played = cardlab.simulate(game, games, bots, seed).games
    return [
        {"players": game.players, "winner": ORDINALS[winners[0]] if winners else "draw", "turns": turns}
        for winners, turns in played.select("winners", "turns").rows()
    ]


def ask(rows, game=GAME, **how):
    return cardlab.playtests(game, rows, **{"bots": "greedy", "games": 1_000, **how})


def test_sheets_drawn_from_the_simulation_are_called_different_one_time_in_twenty():
    rows = sheet(30 * 300)
    called = [ask(rows[at::300], seed=at + 2, workers=1).different for at in range(300)]
    assert 7 <= sum(called) <= 24  # 15 are expected, and 98 runs in 100 fall in this range


def test_that_holds_with_scores_gaps_in_the_sheet_mixed_tables_and_few_simulated_games():
    chance, called = np.random.default_rng(0), 0
    games = {size: bots_games(GAME.replace(players=size), "greedy", 4, 20_000, 1, None)[0] for size in (2, 4)}
    for size, matrix in games.items():  # a measure that goes with the turns, as a score might
        matrix[:, 2] = matrix[:, 0] * size + chance.normal(0, 20, len(matrix))
    for trial in range(1_000):
        people = {size: chance.choice(games[size], count) for size, count in {2: 20, 4: 10}.items()}
        people[2][:8, 0] = people[4][5:, 4:] = np.nan
        called += Likeness.measure(people, {size: chance.choice(games[size], 60) for size in games}, trial).different
    assert 32 <= called <= 68


def test_one_game_beyond_a_few_simulated_ones_is_no_finding():
    assert not ask([{"turns": 1}], games=20).different


def test_longer_games_are_found():
    answer = ask([row | {"turns": row["turns"] * 2} for row in sheet()])
    assert answer.different and answer.more_games == 0
    assert answer.frame.filter("different")["measure"].to_list() == ["turns"]
    assert "Compared with casual players, your games run longer" in answer.sentence


def test_a_seat_that_wins_too_often_is_found():
    answer = ask([row | {"winner": "3rd"} if at < 20 else row for at, row in enumerate(sheet())])
    assert answer.different and "the 3rd player wins more often" in answer.sentence
    assert "differ from casual players" in answer.by_measure["wins"].chart.layout.title.text


@pytest.mark.parametrize(("bots", "level"), [("random", "beginners"), ("greedy", "casual players")])
def test_the_level_of_play_is_recognised(bots, level):
    answer = ask(sheet(200, bots=bots), bots=["random", "greedy"])
    assert answer.closest == level and answer.sentence.startswith(f"Your games look like those of {level}.")
    assert answer.levels.filter(~pl.col("different"))["bots"].to_list() == [bots]


def test_a_few_games_settle_nothing():
    answer = ask(sheet(2), bots=["random", "greedy"])
    assert answer.sentence.startswith("Too few games to tell") and answer.more_games >= 18


def test_the_further_games_that_it_asks_for_settle_it_four_times_in_five():
    truth = bots_games(GAME.replace(hand_size=8), "greedy", 3, 20_000, 5, None)[0]
    people, other = {3: truth[:30]}, {3: bots_games(GAME, "greedy", 3, 10_000, 6, None)[0]}
    so_far, chance = Likeness.measure(people, other, 0), np.random.default_rng(0)
    more = so_far.more_games(30, so_far.expected_gaps(people, other, {3: truth}))
    sheets = ({3: np.concatenate([people[3], chance.choice(truth, more)])} for _ in range(60))
    ruled_out = [Likeness.measure(each, other, 0).different for each in sheets]
    assert not so_far.different and 0.68 <= np.mean(ruled_out) <= 0.92


def test_each_game_is_compared_with_its_own_size_of_table():
    answer = ask(sheet(100, game=GAME.replace(players=2)) + sheet(100, game=GAME.replace(players=6)))
    assert not answer.different and "200 games of 2 or 6 players" in answer.sentence


def test_scores_are_compared_where_a_game_has_them():
    game = GAME.replace(mode="extended")
    run = cardlab.simulate(game, 6, seed=1)
    scores = [run.replay(at).view(0)["scores"] for at in range(6)]
    rows = [{f"score {seat}": 10 * score for seat, score in enumerate(each)} for each in scores]
    answer = ask(rows, game, games=200)
    assert answer.different and list(answer.by_measure) == ["top score", "score gap"]
    assert answer.frame["value"][0] == sorted(10 * max(each) for each in scores)[2]


def test_rounds_that_the_options_do_not_have_are_pointed_out():
    with pytest.warns(CardlabWarning, match="Check that the options"):
        assert "rounds" not in ask([row | {"rounds": 3} for row in sheet()]).by_measure


def test_the_pace_is_measured_and_length_takes_it():
    rows = [row | {"minutes": row["turns"] * (6 + at % 2 * 6) / 60} for at, row in enumerate(sheet())]
    answer = ask(rows)
    seconds = 60 * sum(row["minutes"] for row in rows) / sum(row["turns"] for row in rows)
    pace = answer.frame.filter(measure="seconds a turn").row(0, named=True)
    assert pace["value"] == pytest.approx(seconds) and 7 < pace["low"] < 9 < pace["high"] < 11
    length = cardlab.length(GAME, seconds_per_turn=answer.seconds_per_turn, games=100).frame.filter(statistic="mean")
    turns, _, minutes = length["value"]
    assert minutes == pytest.approx(turns * seconds / 60, rel=0.01)


def test_minutes_alone_borrow_the_bots_turns_and_say_so():
    answer = ask([{"minutes": minutes} for minutes in (4, 5, 6)])
    length = cardlab.length(GAME, seconds_per_turn=answer.seconds_per_turn, games=1_000)
    assert length.frame.filter(unit="minutes", statistic="mean")["value"][0] == pytest.approx(5, rel=0.01)
    assert "as many as for casual players" in answer.sentence and answer.closest is None


def test_the_chart_shows_the_people_on_each_level():
    answer = ask(sheet(), bots=["random", "greedy"])
    assert [trace.name for trace in answer.chart.data if trace.name] == ["your games", "beginners", "casual players"]
    assert answer.seconds_per_turn is None


def test_the_answer_counts_unfinished_games_and_compares_only_the_others():
    rows = [{"Who": row["winner"], "turns": row["turns"]} for row in sheet(8)] + [{"Who": "gave up", "turns": 2}] * 2
    answer = ask(rows, columns={"Who": "winner"})
    assert answer.unfinished == 2 and "2 unfinished games" in answer.sentence
    assert answer.frame.filter(measure="turns", who="your games")["games"].item() == 8

"""People's games against the bots'. The "people" here are simulated too, from other seeds."""

import polars as pl
import pytest

import cardlab
from cardlab import CardlabWarning
from cardlab.lab.playtests import _bots_games, _gaps
from tests.support import make_study

ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th")
GAME = cardlab.load("grimy", players=3)


def sheet(games=30, seed=1, game=GAME, bots="greedy"):
    played = cardlab.simulate(game, games, bots, seed).games
    return [
        {"players": game.players, "winner": ORDINALS[winners[0]] if winners else "draw", "turns": turns}
        for winners, turns in played.select("winners", "turns").rows()
    ]


def ask(rows, game=GAME, **how):
    return cardlab.playtests(game, rows, **{"bots": "greedy", "games": 1_000, **how})


def own(answer, measure):
    return answer.frame.filter(measure=measure, who="your games").row(0, named=True)


@pytest.mark.parametrize(("sizes", "simulated"), [({3: 12}, 1_000), ({2: 20, 4: 10}, 60)])
def test_sheets_drawn_from_the_simulation_are_called_different_one_time_in_twenty(sizes, simulated):
    """A dozen games; and two sizes of table, with blanks and few simulated games. Only the test itself is repeated."""
    pool = _bots_games([GAME.replace(players=size) for size in sizes], {"": "greedy"}, 20_000, 1, None)[""]
    tables, names, called = (
        pool.partition_by("players"),
        ["turns_median", *pool.select("^.*_wins$").columns, "capped"],
        0,
    )
    for trial in range(200):
        people = pl.concat(games.sample(count, seed=trial) for games, count in zip(tables, sizes.values(), strict=True))
        people = people.with_columns(pl.when(pl.int_range(pl.len(), 0, -1) <= 22).then("turns_median"))
        bots = pl.concat(games.sample(simulated, seed=trial + 1_000) for games in tables)
        called += any(gap.is_finding for gap in _gaps(people, bots, names, trial).values())
    assert 4 <= called <= 18  # 10 are expected, and 98 runs in 100 fall in this range


def test_a_dozen_games_far_from_every_level_are_like_none():
    answer = cardlab.playtests("gridgrind", [{"turns": 8, "minutes": 25}] * 12, games=300)
    assert answer.different and answer.closest is None and answer.status == "ok"
    assert "shorter" in answer.headline and "25 minutes" in answer.headline
    (card,) = answer.scorecard.cards.values()
    assert card.columns == ["your games", "beginners", "casual players", "experts"]
    assert [cell.mark for cell in card.lines[0].cells] == ["", "above", "above", "above"]
    assert len(answer.sentence.split()) <= 60 and "for experts" in answer.sentence


def test_the_figures_are_in_the_frame_that_compare_has():
    run = cardlab.simulate(GAME, 1_000)
    figures = ask(sheet()).figures
    assert figures.schema == cardlab.compare(run, run).figures.schema
    assert figures.filter(level="casual players", metric="turns_median")["value"].item() == run.games["turns"].median()


def test_the_median_and_wilsons_interval_for_a_handful():
    assert own(ask([{"turns": turns} for turns in (10, 12, 30, 40)]), "turns")["value"] == 21
    wins = own(ask([{"winner": "1st"}] * 2 + [{"winner": "2nd"}] * 4), "1st player wins")
    assert (wins["low"], wins["high"]) == pytest.approx((0.097, 0.7), abs=0.001)


def test_one_game_beyond_a_few_simulated_ones_is_no_finding():
    assert not ask([{"turns": 1}], games=20).different


def test_longer_games_are_found():
    answer = ask([row | {"turns": row["turns"] * 2} for row in sheet()])
    assert answer.different and answer.more_games == 0
    assert answer.frame.filter("different")["measure"].to_list() == ["turns"]
    assert answer.closest is None and "longer" in answer.headline


def test_a_seat_that_wins_too_often_is_found():
    answer = ask([row | {"winner": "3rd"} if at < 20 else row for at, row in enumerate(sheet())])
    assert "3rd player wins" in answer.frame.filter("different")["measure"] and "third player" in answer.headline
    assert "differ" in answer.by_measure["wins"].chart.layout.title.text


@pytest.mark.parametrize(("bots", "level"), [("random", "beginners"), ("greedy", "casual players")])
def test_the_level_of_play_is_recognised(bots, level):
    answer = ask(sheet(200, bots=bots), bots=["random", "greedy"])
    assert answer.closest == level and level in answer.headline
    assert answer.levels.filter(~pl.col("different"))["bots"].to_list() == [bots]


def test_a_few_games_settle_nothing():
    answer = ask(sheet(2), bots=["random", "greedy"])
    assert answer.status == "too-few" and answer.closest is None and not answer.different


def test_the_further_games_that_it_asks_for_tell_two_levels_apart():
    first = ask(sheet(4), bots=["random", "greedy"], games=4_000)
    best, other = first.levels.sort("p", descending=True)["bots"]
    rows = sheet(first.more_games * 30, seed=3, bots=best)
    assert 20 <= sum(ask(rows[at::30], bots=other, workers=1).different for at in range(30)) < 30


def test_each_game_is_compared_with_its_own_size_of_table():
    two, six = (GAME.replace(players=size) for size in (2, 6))
    answer = ask(sheet(150, game=two) + sheet(50, game=six))
    mix = pl.concat([cardlab.simulate(two, 1_000).games["turns"], cardlab.simulate(six, 333).games["turns"]])
    assert not answer.different
    assert answer.frame.filter(measure="turns", who="casual players")["games", "value"].row(0) == (1_333, mix.median())


def test_scores_are_compared_where_a_game_has_them():
    game = GAME.replace(mode="extended")
    run = cardlab.simulate(game, 6, seed=1)
    scores = [run.replay(at).view(0)["scores"] for at in range(6)]
    rows = [{f"score {seat}": 10 * score for seat, score in enumerate(each)} for each in scores]
    answer = ask(rows, game, games=200)
    assert answer.different and list(answer.by_measure) == ["top score", "score gap"]
    assert answer.frame["value"][0] == pl.Series([10 * max(each) for each in scores]).median()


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
    assert "casual players" in answer.sentence and answer.closest is None


def test_the_chart_shows_the_people_on_each_level():
    answer = ask(sheet(), bots=["random", "greedy"])
    assert [trace.name for trace in answer.chart.data if trace.name] == ["your games", "beginners", "casual players"]
    assert answer.seconds_per_turn is None


def test_the_answer_counts_unfinished_games_and_compares_only_the_others():
    rows = [{"Who": row["winner"], "turns": row["turns"]} for row in sheet(8)] + [{"Who": "gave up", "turns": 2}] * 2
    answer = ask(rows, columns={"Who": "winner"})
    assert answer.unfinished == 2 and "unfinished" in answer.sentence and not answer.different
    assert own(answer, "unfinished")["value"] == 0.2
    assert answer.frame.filter(measure="turns", who="your games")["games"].item() == 8


def test_a_level_that_never_finishes_is_ruled_out_by_people_who_do():
    answer = ask([{"turns": 4}] * 12, GAME.replace(max_moves=5))
    assert answer.different and answer.frame.filter("different")["measure"].to_list() == ["unfinished"]


def test_twenty_draws_in_twenty_are_like_no_level_and_a_blank_is_no_draw():
    rows = [{"winner": "draw", "turns": turns} for turns in cardlab.simulate("gridgrind", 20, seed=1).games["turns"]]
    for each in (rows, make_study({"game": "gridgrind", "playtests": rows}).playtests):
        answer = cardlab.playtests("gridgrind", each, games=300)
        assert answer.closest is None and answer.different and "drawn" in answer.headline
    assert not cardlab.playtests("gridgrind", [row | {"winner": None} for row in rows], games=300).different


def test_a_game_that_ran_out_of_time_is_unfinished_and_a_doubtful_row_is_named():
    rows = [{"Winner (1 = first)": 1, "turns": 50}, {"turns": 5, "notes": "ran out of time"}]
    assert cardlab.playtests("grimy", rows, games=20).unfinished == 1
    with pytest.raises(cardlab.BadFile, match="a note and no winner"):
        cardlab.playtests("grimy", [*rows, {"turns": 7, "notes": "the baby woke"}], games=20)
    assert cardlab.playtests("grimy", [*rows, {"turns": 7}], games=20).unfinished == 1
    with pytest.warns(cardlab.CardlabWarning, match="not the highest"):
        cardlab.playtests(
            "hand-and-foot", [{"Winner (1 = first)": 1, "scores": "5000; 10500"}], games=20, bots="greedy"
        )

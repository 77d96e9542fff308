import polars as pl
import pytest

import cardlab
from tests.support import meant, nearest


def test_the_frame_has_the_promised_columns():
    games = cardlab.simulate("grimy", 50).games
    assert games.columns[:6] == ["game", "outcome", "winners", "moves", "turns", "rounds"]
    assert games["game"].to_list() == list(range(50)) and set(games["outcome"]) == {"won"}


@pytest.mark.parametrize("bots", ["random", ["search:8", "greedy", "random", "greedy"]])
def test_a_game_depends_only_on_the_seed_and_its_number(bots):
    few, many = cardlab.simulate("grimy", 5, bots, 3, workers=1), cardlab.simulate("grimy", 60, bots, 3, workers=4)
    assert few.games.equals(many.games.head(5))
    assert not few.games.equals(cardlab.simulate("grimy", 5, bots, 4).games)


def test_a_python_bot_gets_its_own_view_and_a_seeded_generator():
    def coin(view, moves, chance):
        assert view["seat"] == view["to_move"] == 1 and "hands" not in view
        return chance.choice(moves)

    one, two = (cardlab.simulate("grimy", 8, ["greedy", coin, "random", "greedy"], seed=2) for _ in range(2))
    assert one.games.equals(two.games) and one.bots[1] == "coin"


def test_a_bot_that_does_not_repeat_itself_is_still_replayed_exactly():
    calls = iter(range(10**9))
    run = cardlab.simulate(
        cardlab.load("grimy", forget_rate=0.5), 6, lambda _, moves, __: moves[next(calls) % len(moves)]
    )
    for row in run.games.iter_rows(named=True):
        table = run.replay(row["game"])
        assert (table.winners, len(table.history)) == (row["winners"], row["moves"] + row["dummy_cards"])
    assert run.events("paid").height == run.games["chains"].sum()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"bots": "gredy"}, f"bot 'gredy'.*{meant('greedy')}"),
        ({"bots": ["greedy"] * 3}, "one for each of the 4 seats, not 3"),
        ({"bots": "search:999999999"}, nearest(100_000)),
        ({"bots": lambda view, moves, chance: "pass"}, "chose 'pass', which is not legal"),
        ({"bots": lambda view, moves, chance: view["hnad"]}, r"bot <lambda> raised KeyError: 'hnad'\.$"),
        ({"bots": lambda view: "draw"}, "a function of a view, the legal moves and a generator"),
        ({"bots": "search:1,000"}, "plain digits"),
        ({"games": 0}, nearest(1)),
        ({"games": 10**12}, nearest(100_000_000)),
        ({"workers": 0}, nearest(1)),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(cardlab.BadValue, match=message):
        cardlab.simulate("grimy", **{"games": 2, **arguments})


def test_only_games_of_the_run_can_be_replayed():
    with pytest.raises(cardlab.BadValue, match=nearest(2)):
        cardlab.simulate("grimy", 3).replay(3)


def test_events_outgrow_their_first_buffer():
    run = cardlab.simulate(cardlab.load("grimy", mode="tournament", rounds=30), 3, "random")
    assert run.events("went-out", "played").filter(kind="went-out")["round"].to_list() == list(range(1, 31)) * 3


def test_a_run_is_written_as_parquet_or_csv(tmp_path):
    run = cardlab.simulate(cardlab.load("grimy", mode="tournament", rounds=2), 20)
    run.save(tmp_path / "games.parquet")
    run.save(tmp_path / "games.CSV")
    assert pl.read_parquet(tmp_path / "games.parquet").equals(run.games)
    written = pl.read_csv(tmp_path / "games.CSV")
    assert [list(map(int, seats.split())) for seats in written["winners"]] == run.games["winners"].to_list()
    with pytest.raises(cardlab.BadValue, match=r"\.parquet, \.csv"):
        run.save(tmp_path / "games.xlsx")

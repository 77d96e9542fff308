"""Runs that reopen."""

import polars as pl
import pytest

import cardlab


@pytest.fixture
def file(tmp_path):
    return tmp_path / "run.parquet"


def test_a_run_comes_back_whole(file):
    game = cardlab.load("gridgrind", width=5, must_attack=False)
    run = cardlab.simulate(game, 30, [cardlab.expert(game).replace(attacks=-1), "greedy"], seed=7)
    run.save(file)
    again = cardlab.restore(file)
    assert (again.game, again.bots, again.seed) == (game, run.bots, 7) and again.games.equals(run.games)
    assert again.replay(12).history == run.replay(12).history and again.frame("fights").equals(run.frame("fights"))
    assert cardlab.__version__ in pl.read_parquet_metadata(file)["cardlab"]


def test_replays_are_checked_against_the_rows(file):
    cardlab.simulate("grimy", 5).save(file)
    edited = pl.read_parquet(file).with_columns(pl.col("turns") + (pl.col("game") == 3))
    edited.write_parquet(file, metadata={"cardlab": pl.read_parquet_metadata(file)["cardlab"]})
    run = cardlab.restore(file)
    assert run.replay(2).is_over
    for again in (lambda: run.replay(3), lambda: run.events("paid")):
        with pytest.raises(cardlab.CardlabError, match=r"Game 3 .* row"):
            again()


def test_a_python_bot_must_be_given_again(file):
    def first(view, moves, chance):
        return moves[0]

    (run := cardlab.simulate("grimy", 2, first)).save(file)
    assert cardlab.restore(file).games.equals(run.games)
    with pytest.raises(cardlab.CardlabError, match=r"restore .*bots="):
        cardlab.restore(file).replay(0)
    assert cardlab.restore(file, bots=first).replay(1).history == run.replay(1).history


def test_an_older_file_says_what_it_lacks(file):
    cardlab.simulate("grimy", 2).games.write_parquet(file)
    with pytest.raises(cardlab.BadFile, match=r"which game, options, bots and seed.*polars\.read_parquet"):
        cardlab.restore(file)
    file.write_bytes(file.read_bytes()[:50])
    with pytest.raises(cardlab.BadFile, match="damaged"):
        cardlab.restore(file)

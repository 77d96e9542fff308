"""Headlines are in a reader's words, and teach nothing false."""

from dataclasses import replace

import polars as pl
import pytest

import cardlab
from cardlab.lab.wording import duration, how_many, told_apart
from tests.lab.toy import toy


def test_nothing_is_rounded_to_never_or_always():
    said = ["no games", "under 1 game in 1,000", "6 games in 1,000", "1 game in 100", "nearly all games", "all games"]
    assert [how_many(share) for share in (0, 0.0001, 0.006, 0.012, 0.998, 1)] == said
    assert told_apart(0.503, 0.497) == ("503 games in 1,000", "497")
    assert [duration(each) for each in (0.5, 11.2, 120, 150)] == ["30 seconds", "11 minutes", "2 hours", "2.5 hours"]


def test_a_headline_names_players_by_when_they_go():
    answer = cardlab.fairness(toy(lead=1))
    first, second, drawn = (round(100 * share) for share in answer.frame["share"][:3])
    wins = f"the player who goes first wins {first} games in 100, and the other {second}"
    assert answer.plot.title == f"Unfair: {wins}, with {drawn} games in 100 drawn"


@pytest.mark.parametrize(
    ("edge", "margin", "grade"),
    [
        (0, 0.02, "Fair"),
        (0, 0.04, "No unfairness found"),
        (0, 0.35, "Too few games were played to tell whether it is fair"),
        (0.01, 0.005, "Close to fair"),
        (0.03, 0.029, "A small edge"),
        (0.05, 0.01, "Somewhat unfair"),
        (0.09, 0.03, "At least somewhat unfair"),
        (0.2, 0.19, "An edge of uncertain size"),
        (0.2, 0.05, "Unfair"),
    ],
)
def test_a_verdict_is_one_that_the_whole_interval_bears_out(edge, margin, grade):
    seating = cardlab.fairness(toy(), games=100).result
    found = {"value": edge, "bound": edge + margin, "finding": edge > margin}
    sides = [replace(side, edge=replace(side.edge, **found)) for side in seating.sides]
    assert replace(seating, sides=sides).grade == grade


def test_wins_that_do_not_add_up_come_with_the_draws():
    run = cardlab.simulate(cardlab.load("gridgrind", must_attack=False), 4000, "random")
    drawn = how_many((run.games["outcome"] == "drawn").mean())
    assert cardlab.fairness(run).plot.title.endswith(f", with {drawn} drawn")


def test_a_lead_is_at_most_whole_and_is_no_win_in_a_stopped_game():
    found = cardlab.simulate(cardlab.load("hand-and-foot", max_rounds=1), 20, "random").answer("what-decides").result
    assert found.describe().headline.startswith("Nobody won a game; the 3s")
    sources = found.sources | {"3s": replace(found.sources["3s"], value=1.01)}
    headline = replace(found, sources=sources, all_stopped=False).describe().headline
    assert headline == "The 3s make up the whole final lead"


def test_a_ladders_sentence_agrees_with_its_interval():
    """Only the bot that was asked about counts, so the rungs that are there for scale widen nothing."""
    verdicts = set()
    for seed in range(12):
        answer = cardlab.ladder(toy(flips=1), bots="random", games=110, seed=seed)
        [row] = answer.frame.filter(bot="random").to_dicts()
        assert ("No difference was found" in answer.sentence) == (row["high"] >= 0.5 and not row["finding"])
        edge = answer.result.rungs[0].edge
        assert row["finding"] == (edge.high < 0)
        verdicts.add(row["finding"])
    assert verdicts == {True, False}


def test_cards_that_are_alike_are_judged_together():
    answer = cardlab.card_values("grimy", games=200)
    kinds = answer.plot.data
    assert answer.frame.height == 55 and kinds.height == 7 and "red" not in answer.sentence
    numbers = answer.frame.filter(pl.col("card").str.contains(r" \d+$"))["difference"].mean()
    assert abs(kinds.filter(card="a number card")["difference"].item() - numbers) < 1e-9


def test_the_map_of_fights_leaves_out_a_1_only_if_it_can_dodge_them():
    for mighty in (True, False):
        run = cardlab.simulate(cardlab.load("gridgrind", ones_are_mighty=mighty), 200)
        assert (1 in run.answer("fight-outcomes").plot.data["attacker_value"]) != mighty


def test_the_chains_that_were_paid_are_those_of_the_runs_column():
    run = cardlab.simulate("grimy", 300)
    assert f"somebody paid {run.games['chains'].sum():,} of them" in run.answer("chain-growth").sentence

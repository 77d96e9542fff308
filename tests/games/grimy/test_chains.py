import polars as pl
import pytest

import cardlab


@pytest.fixture(scope="module")
def run():
    return cardlab.simulate(cardlab.load("grimy", mode="tournament", rounds=2, wild_escapes_draw=True), 600, "random")


def test_the_chains_frame_agrees_with_the_columns_and_with_a_replay(run):
    chains = run.frame("chains")
    paid = chains.filter(ending="paid")
    assert (paid.height, paid["drawn"].sum()) == (run.games["chains"].sum(), run.games["chain_cards"].sum())
    assert set(chains["ending"]) == {"paid", "escaped", "went-out"}
    events = [event for step in run.replay(7).history for event in step.events if event.kind == "paid"]
    assert paid.filter(game=7).select("payer", "owed").rows() == [(event.seat, event["owed"]) for event in events]


def test_every_chain_enters_the_sankey_once_and_leaves_it_once(run):
    flows, total = run.answer("chain-growth").frame, run.frame("chains").height
    assert flows.filter(link=1)["chains"].sum() == total
    assert flows.filter(~pl.col("target").is_in(flows["source"].implode()))["chains"].sum() == total


def test_without_stacking_a_chain_costs_the_mean_of_the_draw_cards():
    run = cardlab.simulate(cardlab.load("grimy", stacking=False), 300)
    assert set(run.frame("chains")["owed"]) == {2, 5, 10}
    costs = run.answer("chain-cost").frame
    assert costs["players"].to_list() == [2, 3, 4, 5, 6]
    assert costs.filter(players=4)["cards"][0] == pytest.approx(
        run.frame("chains").filter(ending="paid")["drawn"].mean()
    )


def test_winning_after_a_chain_is_called_an_association(run):
    answer = run.answer("after-a-chain")
    assert "association, not a cause" in answer.sentence and "association" in answer.chart.layout.title.subtitle.text


def test_a_deck_without_draw_cards_has_no_chains_to_chart():
    run = cardlab.simulate(cardlab.load("grimy", deck=[{"colour": "red", "card": 1, "copies": 60}]), 5)
    assert all(not run.answer(question).chart.data for question in run.questions)

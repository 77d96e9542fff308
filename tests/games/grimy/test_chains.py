import polars as pl
import pytest

import cardlab
from cardlab.drawing.scene import Story
from tests.clicking import click, controls, html, send, text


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


def test_who_could_answer_shows_only_with_all_cards_up():
    hands = [["red +2", "red 1"], ["blue +2", "blue 1"], ["green 1"]]
    table = cardlab.load("grimy", players=3).position(hands=hands, top="red 3")
    table.play("red +2")
    table.play("draw")
    for seat, shown in ((None, True), (0, False)):
        widget = cardlab.step_through(table, seat=seat)
        click(widget, "Next")
        assert ("can answer" in text(widget)) == shown
        click(widget, "Next")
        assert ("could have answered" in text(widget)) == ("blue +2" in html(widget)) == shown


def test_to_other_seats_a_kept_card_is_one_plain_draw():
    def told(drawn, moves, seat):
        table = cardlab.load("grimy", players=2).position(hands=[["blue 1"], ["red 1"]], top="red 3", stock=[drawn])
        for move in moves:
            table.play(move)
        return [(scene.sentence, scene.view) for scene in Story(table, seat).scenes]

    assert told("red 9", ["draw", "keep"], 1) == told("blue 9", ["draw"], 1)
    assert [line for line, _ in told("red 9", ["draw", "keep"], 0)] == ["", "Seat 0 drew red 9.", "Seat 0 kept it."]


@pytest.mark.parametrize(
    ("options", "keys", "why"),
    [
        ({}, {}, "Seat 0 went out with the red 1. Closest: Seat 2, with 1 card left."),
        ({"mode": "tournament"}, {"round": 7, "scores": [1, 5, 0]}, "Seat 1 won the most rounds: 5 of 7. Seat 0 went"),
        ({"mode": "extended"}, {"scores": [110, 0, 0]}, "Seat 0 reached 150 points first, with 160."),
        ({"mode": "extended"}, {"round": 7}, "Seat 0 had the highest score after 7 rounds: 50."),
    ],
)
def test_a_win_shows_why_it_was_won(options, keys, why):
    hands = [["red 1"], ["blue 1", "blue 2"], ["green 1"]]
    widget = cardlab.play(
        cardlab.load("grimy", players=3, **options).position(hands=hands, top="red 3", **keys),
        names=["Seat 0", "Seat 1", "Seat 2"],
    )
    assert "gr-verdict" not in html(widget)
    click(widget, "red 1")
    assert why in text(widget) and "gr-winning" in html(widget) and "green 1" not in html(widget)


def test_the_sandbox_follows_its_switches_and_survives_impossible_cards():
    widget = cardlab.sandbox("grimy")
    assert "2 → 4 → 6. Seat 3 takes 6 cards" in text(widget)
    switches = {each["data-do"].split('"')[-2]: each for each in controls(widget) if '"option"' in each["data-do"]}
    send(widget, switches["mixed_stacks"], value=True)
    assert "2 → 4 → 6 → 16. Seat 0 takes 16" in text(widget)
    send(widget, switches["players"], value="6")
    assert widget.table.game.players == 6
    before = widget.table.snapshot()
    widget._act({"act": "give", "card": "black +10"})
    assert "the deck has only 1" in text(widget) and widget.table.snapshot() == before

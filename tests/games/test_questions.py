"""What holds for every game's own questions, and the causes that a game gives for its warning signs."""

import re

import pytest

import cardlab


def cause(sign, name, games=40, bots="greedy", **options):
    run = cardlab.simulate(cardlab.load(name, **options), games, bots)
    return run.game.definition.analysis.causes[sign](run), run.games


@pytest.mark.parametrize("games", [1, 40])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("grimy", {}),
        ("gridgrind", {}),
        ("gridgrind", {"max_moves": 60}),
        ("hand-and-foot", {"max_rounds": 1}),
        ("hand-and-foot", {"preset": "four-rounds"}),
        ("run-the-gamut", {}),
    ],
)
def test_every_answer_keeps_to_25_and_60_words(name, options, games):
    run = cardlab.simulate(cardlab.load(name, **options), games)
    for answer in map(run.answer, run.questions):
        assert type(answer) is cardlab.Answer and "…" not in answer.headline + answer.sentence
        assert 0 < len(answer.headline.split()) <= 25 and 0 < len(answer.sentence.split()) <= 60
        assert games > 1 or answer.status != "ok"


def test_games_with_nothing_to_measure_or_too_few_say_so_in_the_status():
    plain = cardlab.simulate(cardlab.load("grimy", deck=[{"colour": "red", "card": 1, "copies": 60}]), 5)
    assert {plain.answer(question).status for question in plain.questions} == {"nothing"}
    assert cardlab.simulate("grimy", 2).answer("after-a-chain").status == "too-few"
    assert cardlab.simulate("run-the-gamut", 2).answer("bluffing").status == "too-few"


def test_a_few_games_give_their_figures_and_no_verdict():
    few, enough = (cardlab.simulate("gridgrind", games).answer("endings") for games in (19, 20))
    assert few.status == "too-few" and few.headline == few.plot.title == cardlab.fairness("grimy", games=1).headline
    assert not few.meaning and not few.plot.callout and few.frame["share"].sum() == pytest.approx(1)
    assert enough.status == "ok"


def test_a_lead_is_no_win_in_a_stopped_game():
    run = cardlab.simulate(cardlab.load("hand-and-foot", max_rounds=1), 20, "random")
    assert run.answer("what-decides").headline.startswith("Nobody won a game; the 3s")


def test_the_mighty_1_is_blamed_for_the_early_losses_that_it_made():
    line, games = cause("early-losses", "gridgrind", 300)
    early = games.filter(outcome="won", turns=1).height
    assert "Mighty 1" in line and f"in {early} of {early} such games" in line
    assert cause("early-losses", "gridgrind", 300, ones_are_mighty=False)[0] == ""


def test_the_3s_and_going_out_are_blamed_only_where_they_stall_a_game():
    line, games = cause("endless", "hand-and-foot", 10, "expert")
    cost = -games.filter(outcome="capped")["points_from_threes"].mean() / 40 / 2
    assert f"The 3s cost it {cost:,.0f}." in line and "goes out" in line
    line, _ = cause("endless", "hand-and-foot", 3, "random", three_points=0, max_rounds=2)
    assert "points a round" in line and "3s" not in line and "goes out" not in line
    assert cause("endless", "hand-and-foot", 3, max_moves=50)[0] == ""


def test_tactical_voting_is_blamed_only_where_it_undid_a_win():
    options = {"bots": "random", "games": 200, "hand_size": 2, "max_moves": 60}
    line, games = cause("endless", "run-the-gamut", voting="tactical", **options)
    undone, stopped = map(int, re.findall(r"\d+", line))
    assert 0 < undone <= stopped == games.filter(outcome="capped").height
    assert cause("endless", "run-the-gamut", **options)[0] == ""

"""Each warning sign is found where it is, with its figures, its cause and a game that shows it."""

import pytest

import cardlab
from cardlab.authoring import Analysis
from cardlab.basics.notices import holding
from cardlab.bots.effort import work_share
from cardlab.bots.trained import untrained
from cardlab.lab.warning_signs import ENDLESS_MOVES, signs_in
from tests.lab.kuhn import kuhn
from tests.lab.toy import Toy, toy


def warning_signs(game, **how):
    """With a short search for habits. Every answer's words must be short, and its card must mark only its signs."""
    with holding(work_share, 0.02):
        answer = cardlab.warning_signs(game, **how)
    assert len(answer.headline.split()) <= 25 and len(answer.sentence.split()) <= 60
    [card] = answer.scorecard.cards.values()
    missed = [
        line for line in (*card.lines, *card.folded) if any(cell and cell.mark == "missed" for cell in line.cells)
    ]
    assert len(missed) == len(set(answer.frame["sign"]) - {"reversal"}) and all(line in card.lines for line in missed)
    return answer


def test_gridgrinds_early_losses_are_a_sign_with_a_game_to_show():
    signs = warning_signs("gridgrind", games=1_000)
    assert signs.frame.columns == ["sign", "level", "value", "low", "high", "headline", "sentence"]
    assert signs.frame["sign"].to_list() == ["early-losses"] and signs.status == "ok"
    assert (table := signs.replay("early-losses")).core.turns == 1 and table.winners == [0]
    [card] = signs.scorecard.cards.values()
    assert card.columns == ["beginners", "casual players", "experts"] and card.lines[0].goal.high == 0.005
    same_games = cardlab.compare("gridgrind", "gridgrind", 1_000).frame.filter(metric="early_losses")
    assert card.lines[0].cells[1].estimate.value == same_games["a"].item()


def test_games_that_do_not_end_are_a_sign():
    signs = warning_signs(toy(encores=True, max_moves=6), games=400)
    assert signs.frame["sign"].to_list() == ["endless", "draws"] and signs.replay().outcome == "capped"
    assert warning_signs(toy(), games=400).frame["sign"].to_list() == ["draws"]  # coins often tie


def test_the_example_of_an_endless_game_stops_early():
    run = cardlab.simulate(cardlab.load("grimy", mode="extended", max_moves=ENDLESS_MOVES + 100), 20, "random")
    [sign] = signs_in({"beginners": run}, quick=True)
    whole, start = sign.replay(), sign.example.table()
    assert (sign.metric, whole.core.moves, start.core.moves) == ("capped", ENDLESS_MOVES + 100, ENDLESS_MOVES)
    assert [each.step for each in start.taken] == [each.step for each in whole.taken[: len(start.taken)]]


def test_a_sign_has_its_cause_where_the_game_knows_it(monkeypatch):
    causes = {"draws": lambda run: f"The coins of {run.plan.setup.bots_named} tie."}
    monkeypatch.setattr(Toy, "analysis", Analysis(causes=causes))
    signs = warning_signs(toy(), games=100)
    assert f"The coins of {signs.frame['level'].item()} tie." in signs.sentence


def test_a_sound_game_has_no_sign():
    signs = warning_signs("grimy", games=400)
    assert signs.frame.is_empty() and signs.status == "ok" and "cannot rule out losses before" in signs.sentence
    with pytest.raises(cardlab.BadValue, match="no game to replay"):
        signs.replay()


def test_too_few_games_show_no_sign():
    signs = warning_signs(toy(heads=100), games=19)  # every game is drawn
    assert signs.status == "too-few" and signs.frame.is_empty()
    assert warning_signs(toy(heads=100), games=20).frame["sign"].to_list() == ["draws"]


def test_the_headline_is_that_of_the_sign_that_spoils_most_games():
    signs = warning_signs(cardlab.load("gridgrind", must_attack=False), games=400)
    [draws] = signs.frame.filter(sign="draws").rows(named=True)
    assert draws["level"] == "experts" and draws["low"] > 0.1 and signs.replay("draws").outcome == "drawn"
    assert signs.frame["sign"][0] == "early-losses" and signs.headline == draws["headline"]


def test_an_edge_that_reverses_and_a_habit_that_beats_the_expert_are_signs():
    """Between coins the first seat gains, and at equilibrium it loses. This "expert" folds a King."""
    signs = warning_signs(kuhn(), games=40_000, expert=untrained(kuhn()).replace(calls_with_a_king=-1))
    assert signs.frame["sign"].to_list() == ["reversal", "fixed-strategy"]
    assert signs.replay("fixed-strategy").scores[0] > 0


def test_a_card_that_is_never_played_is_a_sign():
    signs = warning_signs("grimy", games=1_000, expert=cardlab.expert("grimy").replace(spends_a_big_draw=-1_000))
    [sentence] = signs.frame.filter(sign="useless-card")["sentence"]
    assert "black +5" in sentence and "black +10" in sentence and "red" not in sentence


def test_draws_hide_no_large_edge():
    run = cardlab.simulate(toy(flips=1, heads=10), 5_000, "random")  # 9.5% to 4.5%, and the rest are drawn
    draws, unfair = signs_in({"beginners": run}, quick=True)
    assert (draws.kind, unfair.kind) == ("draws", "unfair") and unfair.estimate.low < 5 / 28 < unfair.estimate.high

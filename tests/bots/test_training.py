"""Trained bots."""

import copy
import json
import pickle

import numpy as np
import pytest

import cardlab
from cardlab.bots.advice import amounts
from cardlab.bots.players import player
from tests.lab.kuhn import kuhn
from tests.lab.toy import toy
from tests.support import GAMES, meant, read_study, redeal


def test_training_finds_the_best_reply_to_random_play_in_kuhn_poker():
    """Against a coin, a King calls and a Jack folds, and a bet pays even with a Jack."""
    bot = cardlab.train(kuhn(), against="random", effort=0.01)
    likes = {name for name, weight in bot.weights.items() if weight > 0}
    assert likes >= {"bets_a_jack", "bets_a_queen", "bets_a_king", "calls_with_a_queen", "calls_with_a_king"}
    assert "calls_with_a_jack" not in likes
    assert "calls with a Jack (calls_with_a_jack)" in str(bot).partition("dislikes")[2]


def test_training_is_seeded_whatever_the_workers():
    one, same, other = (
        cardlab.train("gridgrind", effort=0.001, seed=seed, workers=n) for seed, n in ((1, 1), (1, 3), (2, 1))
    )
    assert one == same and one.weights != other.weights


def test_a_bot_adapts_to_the_rules_in_force():
    """With no Mighty 1s, no feature about them arises, so none is touched or spoken of."""
    game = cardlab.load("gridgrind", ones_are_mighty=False)
    bot, start = cardlab.train(game, effort=0.003), cardlab.expert(game)
    assert bot.weights["spends_a_one"] == start.weights["spends_a_one"] and "Mighty" not in str(bot)
    assert bot.weights["takes_a_card"] != start.weights["takes_a_card"]


@pytest.mark.parametrize(
    ("name", "games", "least"), [("gridgrind", 2_000, 0.72), ("run-the-gamut", 200, 0.5), ("grimy", 20_000, 0.25)]
)
def test_the_expert_beats_greedy_on_fresh_deals(name, games, least):
    assert cardlab.ladder(name, bots=["expert"], games=games, seed=11).frame["low"][0] > least


def test_a_bot_is_saved_named_in_a_study_pickled_and_changed(tmp_path):
    bot = cardlab.expert("gridgrind").replace(name="spendthrift", spends_a_one=5)
    assert bot.weights["spends_a_one"] == 5 != cardlab.expert("gridgrind").weights["spends_a_one"]
    bot.save(tmp_path / "bot.json")
    assert cardlab.restore(tmp_path / "bot.json") == bot == pickle.loads(pickle.dumps(bot))
    (tmp_path / "study.yaml").write_text("game: gridgrind\nbots: [bot.json, expert]\n")
    runs = [
        cardlab.simulate("gridgrind", 200, bots)
        for bots in (
            [bot, "expert"],
            [tmp_path / "bot.json", "expert"],
            read_study(tmp_path / "study.yaml").bots,
            "expert",
        )
    ]
    assert runs[0].bots == ["spendthrift", "expert"]
    assert [run.games.equals(runs[0].games) for run in runs] == [True, True, True, False]


def test_a_bot_that_does_not_fit_is_refused(tmp_path):
    with pytest.raises(cardlab.BadValue, match="trained for 'grimy'"):
        cardlab.simulate("gridgrind", 1, cardlab.expert("grimy"))
    with pytest.raises(cardlab.BadValue, match=meant("spends_a_one")):
        cardlab.expert("gridgrind").replace(spend_a_one=1)
    with pytest.raises(cardlab.BadValue, match="no features"):
        cardlab.train(toy())
    with pytest.raises(cardlab.BadValue, match="no expert"):
        cardlab.simulate(kuhn(), 1, "expert")
    (tmp_path / "bot.json").write_text(json.dumps({"game": "grimy", "weights": {"draws": "lots"}}))
    with pytest.raises(cardlab.BadFile, match=r"bot\.json: weights\.draws .*number"):
        cardlab.simulate("grimy", 1, tmp_path / "bot.json")


def _with_rare_cards(game):
    rare = [{"colour": "red", "card": "swap", "copies": 6}, {"colour": "any", "card": "wild draw 4", "copies": 6}]
    return game.replace(deck=[*game.deck, *rare])


SETTINGS = {
    "grimy": lambda game: [game.replace(mode="extended", players=2), _with_rare_cards(game)],
    "gridgrind": lambda game: [game],
    "hand-and-foot": lambda game: [
        game.replace(pile_pickup=True),
        game.replace(preset="four-rounds", rounds=1),
        game.replace(players=2, extra_decks=2, wild_books=True, wild_bonus=1_000, book_size=4, rounds=2),
    ],
    "run-the-gamut": lambda game: [game.replace(voting="tactical", hand_size=5)],
}


@pytest.mark.parametrize("name", GAMES)
def test_no_feature_sees_a_hidden_card(name):
    """Every feature is met, and has the same amount after all that the mover cannot see is dealt anew."""
    features = list(cardlab.load(name).definition.Feature)
    met = np.zeros(len(features), bool)
    for seed in range(60):
        for game in SETTINGS[name](cardlab.load(name)):
            table, bots = game.deal(seed), [player(game, bot) for bot in ("expert", "expert", "greedy", "random")]
            while not table.is_over and table.core.moves < 600:
                ours = np.array([amounts(table, move) for move in table.legal])
                if (ours.any(axis=0) & ~met).any() or table.core.moves % 16 == 0:
                    twin = copy.copy(table)
                    redeal(twin, table.core.to_move, seed)
                    assert (ours == [amounts(twin, move) for move in table.legal]).all()
                    met |= ours.any(axis=0)
                bots[(seed + table.core.moves // 40) % 4].move(table, seed)
        if met.all():
            return
    pytest.fail(f"Never met: {[feature.name for feature in features if not met[feature]]}")

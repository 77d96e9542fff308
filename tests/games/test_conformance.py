"""One suite for all games. A game joins it by being registered; its options are varied from their declaration."""

import pytest

import cardlab
from tests.games.varied import varied, with_every_kind_of_card
from tests.support import GAMES


@pytest.mark.parametrize("name", GAMES)
def test_the_printed_game_keeps_the_contract(name):
    # The cap is only met by Hand and Foot's random bots, whose games of 40 rounds are slow to replay.
    assert cardlab.check(cardlab.load(name, max_moves=3000), games=4, seed=1)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", GAMES)
def test_varied_options_keep_the_contract(name, seed):
    game = varied(name, seed)
    assert game != cardlab.load(name)
    assert cardlab.check(game.replace(max_moves=3000), games=2, seed=seed, moves=250)


@pytest.mark.parametrize("name", GAMES)
def test_a_move_cap_ends_any_game(name):
    games = cardlab.simulate(cardlab.load(name, max_moves=2), 5).games
    assert games.select("outcome", "moves", "winners").rows() == [("capped", 2, [])] * 5


@pytest.mark.parametrize("name", GAMES)
def test_every_rule_has_a_text_and_every_option_names_real_rules(name):
    game = cardlab.load(name)
    numbered = {rule for rule in game.definition.Rule if rule}
    fullest = with_every_kind_of_card(name)  # a ruling on a card is stated only if the deck has that card
    assert set(fullest.definition.rulebook()) == numbered and len(fullest.rules) == len(numbered)
    assert {rule.source for rule in game.rules.values()} == {"printed", "ruling", "stand-in"}
    assert not any(rule.changed for rule in game.rules.values())
    for setting in game.settings.values():
        assert set(setting.rules) <= set(game.rules)


@pytest.mark.parametrize("name", GAMES)
def test_the_deck_can_be_written_out_and_read_back(name, tmp_path):
    game = cardlab.load(name)
    if not game.deck:
        with pytest.raises(cardlab.BadValue, match="no deck file"):
            game.save_deck(tmp_path / "deck.csv")
        return
    game.save_deck(tmp_path / "deck.csv")
    assert game.replace(deck=tmp_path / "deck.csv") == game

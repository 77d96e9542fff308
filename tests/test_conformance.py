"""What `check` catches. That the four games pass it is tested with them."""

import pytest

import cardlab
from tests import plugin
from tests.lab.golf import Golf, golf


@pytest.mark.parametrize(
    ("edit", "broken"),
    [
        ((" if a.sees(viewer, seat)}", "}"), "view survives a re-deal"),
        (("Counter(state.cards.tolist())", "Counter(state.cards[state.top :].tolist())"), "conserve"),
        (("    a.sort(state.unseen, count)\n", ""), "does not depend on where the hidden cards lay"),
    ],
)
def test_the_check_catches_a_broken_game(edit, broken, tmp_path):
    cardlab.register(plugin.write(tmp_path, edit))
    with pytest.raises(cardlab.CardlabError, match=broken):
        cardlab.check("dont-bust", search=False)


@pytest.mark.parametrize(
    ("flaw", "broken"),
    [
        ("uneven deal", r"view\['hands'\]\[1\] has 3 in every deal, but 2 after `redeal` for seat 0"),
        ("uneven later", "a re-dealt game can be played to its end"),
        ("no redeal", "changes the hidden cards"),
    ],
)
def test_a_wrong_redeal_is_caught_though_no_view_shows_it(flaw, broken):
    with pytest.raises(cardlab.CardlabError, match=broken):
        cardlab.check(golf(flaw=flaw), search=False)


def test_a_right_redeal_may_change_a_size_that_differs_between_deals():
    @cardlab.register
    class WithLowCards(Golf):
        def view(self, state, viewer):
            hands = super().view(state, viewer)["hands"]
            return {"hands": hands, "low": [hand and [card for card in hand if card < 6] for hand in hands]}

    assert cardlab.check("golf", search=False).endswith("48 steps of 4 games.")


@pytest.mark.parametrize(("options", "moves", "limit"), [({}, 5, "moves"), ({"max_moves": 5}, 400, "max_moves")])
def test_it_says_when_no_game_ended(options, moves, limit):
    assert f"No game ended within 5 moves: raise `{limit}`" in cardlab.check(golf(**options), moves=moves, search=False)


def test_a_deck_of_equal_cards_passes():
    game = cardlab.load("gridgrind", deck=[{"value": 5, "arrows": "F", "copies": 40}])
    assert "kept the contract" in cardlab.check(game, games=1, moves=20, search=False)

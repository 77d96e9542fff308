"""What `check` catches. That the four games pass it is tested with them."""

import pytest

import cardlab
from tests import plugin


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

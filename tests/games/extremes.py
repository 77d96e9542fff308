"""What the games' tests at their limits share."""

import random

from hypothesis import settings
from hypothesis import strategies as st

from tests.support import MAX_EVENTS

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)


def extreme_options(game, **values):
    """Each option at a limit or at its default, or else at one of these `values`."""
    limits = {
        name: each.choices or (each.low, each.high, each.default) for name, each in game.settings.items() if each.kind
    }
    return st.fixed_dictionaries({name: st.sampled_from(each) for name, each in (limits | values).items()})


def play_on(table, steps):
    """No card is made or lost, and each position on the way can be set out again."""
    game, chance = table.game, random.Random(0)
    cards = game.definition.census(table.state)
    for _ in range(steps):
        if table.is_over:
            break
        again = game.position(**table.snapshot())
        assert (again.snapshot(), again.legal_moves) == (table.snapshot(), table.legal_moves)
        assert all(str(event) for event in table.play(chance.choice(table.legal_moves)))
        assert table.core.n_events < MAX_EVENTS
    assert game.definition.census(table.state) == cards

"""What the games' tests at their limits share."""

import random

from tests.support import MAX_EVENTS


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

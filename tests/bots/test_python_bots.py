"""A user's own function as a bot."""

import numpy as np
import pytest
from scipy.stats import kstest

import cardlab
from tests.lab.kuhn import kuhn
from tests.support import as_simulated


def at_random(view, moves, chance, unused=None):
    return moves[chance.integers(len(moves))]


def test_its_generator_is_uniform_and_depends_only_on_the_seed_the_game_and_the_move():
    def draws(games):
        drawn = []

        def noting(view, moves, chance):
            drawn.append(chance.random())
            return moves[0]

        cardlab.simulate(kuhn(), games, noting)
        return drawn

    many, few = draws(1_000), draws(10)
    assert many[: len(few)] == few and len(set(many)) == len(many)
    assert kstest(many, "uniform").pvalue > 0.001 and abs(np.corrcoef(many[1:], many[:-1])[0, 1]) < 0.07


@pytest.mark.parametrize(("name", "options"), [("grimy", {"forget_rate": 0.5}), ("gridgrind", {})])
def test_compiled_seats_and_their_slips_play_as_at_a_table(name, options):
    game = cardlab.load(name, **options)
    bots = [at_random, "greedy", "expert", "random"][: game.players]
    run = cardlab.simulate(game, 4, bots, seed=3)
    for number in range(4):
        assert run.replay(number).history == as_simulated(game, bots, 3, number).history


def test_a_bot_can_ask_what_another_would_play():
    def copycat(view, moves, chance, adviser):
        return adviser.suggest("greedy")

    assert cardlab.simulate(kuhn(), 50, copycat).games.equals(cardlab.simulate(kuhn(), 50).games)


def test_a_redeal_keeps_the_view_and_gives_no_secret_away(tmp_path):
    others = set()

    def prying(view, moves, chance, adviser):
        worlds = [adviser.redeal() for _ in range(20)]
        for world in worlds:
            assert world.view(view["seat"]) == view and world.history == []
        others.add(len({world.snapshot()["cards"][1 - view["seat"]] for world in worlds}))
        worlds[0].play(moves[0])
        with pytest.raises(cardlab.BadValue, match="cannot be saved"):
            worlds[0].save(tmp_path / "world.json")
        values = adviser.values(worlds=8)
        return max(moves, key=values.get)

    cardlab.simulate(kuhn(), 3, prying)
    assert others == {2}


def test_the_generators_that_a_bot_spawns_repeat_with_the_seed():
    def spawner(view, moves, generator):
        return moves[generator.spawn(1)[0].integers(len(moves))]

    assert cardlab.simulate("grimy", 3, spawner).games.equals(cardlab.simulate("grimy", 3, spawner).games)

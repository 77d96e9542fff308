"""Any game under other options, chosen from their declaration."""

import random

import cardlab
from cardlab.engine.game import ruleset_of


def varied(name, seed):
    """The game with about half of its options changed, to values near their defaults."""
    chance, game = random.Random(seed), cardlab.load(name)
    for setting in ruleset_of(game).settings.values():
        if setting.kind is None or setting.name == "max_moves" or chance.random() < 0.5:
            continue
        if setting.choices:
            value = chance.choice(setting.choices)
        else:
            usual = setting.low + 4 if setting.default is None else setting.default
            value = setting.kind(
                chance.uniform(setting.low, min(setting.high, 2 * usual + 1)) + 0.5 * (setting.kind is int)
            )
        try:
            game = game.replace(**{setting.name: value})
        except cardlab.BadValue:
            continue  # it does not go with the options so far
    return game if ruleset_of(game).changes else varied(name, seed + 100)

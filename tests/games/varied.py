"""Any game under other options, chosen from their declaration."""

import random

import cardlab

# Grimy's cards that the printed deck lacks: each kind, and the least and the most of the draw cards.
EVERY_OTHER_KIND = (
    "0",
    "swap",
    "draw 1",
    "draw 3",
    "draw 20",
    "wild swap",
    "wild draw 1",
    "wild draw 4",
    "wild draw 20",
)


def with_every_kind_of_card(name):
    game = cardlab.load(name)
    if name != "grimy":
        return game
    return game.replace(deck=game.deck + [{"colour": "red", "card": card, "copies": 1} for card in EVERY_OTHER_KIND])


def varied(name, seed):
    """The game with about half of its options changed, to values near their defaults."""
    chance, game = random.Random(seed), cardlab.load(name)
    for setting in game.settings.values():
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
    return game if game.changes else varied(name, seed + 100)

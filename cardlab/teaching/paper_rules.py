"""The rules as people at a table need them: at every table size, and with nothing of bots or screens."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import groupby

from cardlab.basics.english import amount, listed
from cardlab.drawing.picture import picture_of
from cardlab.engine.definition import HOUSE
from cardlab.engine.events import word
from cardlab.engine.game import Clause, Game


def players_in_words(sizes: Collection[int]) -> str:
    """Such as "2 to 6 players", or "2, 4 or 6 players"."""
    *fewer, most = sorted(sizes)
    if len(fewer) > 1 and most - fewer[0] == len(fewer):
        return f"{fewer[0]} to {most} players"
    return listed([*fewer, amount(most, "player")], "or")


def changed_options(game: Game) -> list[str]:
    """Those that make a difference to people."""
    unprinted = {"players", "max_moves", *picture_of(game).pack(game).unprinted, *game.definition.options.overridden()}
    return [name for name in game.changes if name not in unprinted]


def _texts(game: Game) -> dict[str, Clause]:
    on_paper = {word(rule): text for rule, (_, text) in picture_of(game).pack(game).rulebook.items()}
    rules = (replace(rule, text=on_paper.get(name, rule.text)) for name, rule in game.rules.items())
    return {rule.name: rule for rule in rules if rule.text}


def at_every_size(texts: Mapping[int, str]) -> str:
    """One text from each table size's. What holds at only some sizes gets a line that says at which."""
    if len(set(texts.values())) == 1:
        return next(iter(texts.values()))
    sizes: dict[str, set[int]] = {}
    place: dict[str, int] = {}
    for players, text in texts.items():
        for at, sentence in enumerate(re.findall(r"\S.*?(?:[.!?](?= )|$)", text, re.MULTILINE)):
            sizes.setdefault(sentence, set()).add(players)
            place[sentence] = max(at, place.get(sentence, 0))
    return "\n".join(
        ("" if len(held_at) == len(texts) else f"With {players_in_words(held_at)}: ") + " ".join(sentences)
        for held_at, sentences in groupby(sorted(place, key=place.__getitem__), sizes.__getitem__)
    )


def paper_rules(game: Game, games: Mapping[int, Game]) -> tuple[str, list[Clause]]:
    """Who can play and the aim; and the rules, for these `tables` of the game. A text may have several lines."""
    books = {players: _texts(each) for players, each in games.items()}
    changed = {rule for name in changed_options(game) for rule in game.settings[name].rules}
    rules = []
    for name, rule in {name: rule for book in books.values() for name, rule in book.items()}.items():
        text = at_every_size({players: book[name].text if name in book else "" for players, book in books.items()})
        rules.append(replace(rule, text=text, changed=name in changed or rule.source == HOUSE))
    aim = at_every_size({players: each.definition.aim for players, each in games.items()})
    return f"For {players_in_words(games)}. {aim}", rules

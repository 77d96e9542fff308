"""What was changed from one set of rules to another, with decks as a difference card by card."""

from collections.abc import Iterable, Sequence
from typing import Any

from markupsafe import Markup

from cardlab.basics.english import amount, capital, listed
from cardlab.drawing.markup import h, join
from cardlab.drawing.page import styled
from cardlab.drawing.picture import picture_of
from cardlab.engine.definition import HOUSE, RULING, STAND_IN
from cardlab.engine.game import Game
from cardlab.lab.grid import value_in_words

MOST_CARDS = 24  # drawn in one row


def cards(game: Game, captions: dict[str, str]) -> Markup | None:
    """Cards by name, drawn as at the table, each over its caption."""
    if not (piles := picture_of(game).pack(game).piles):
        return None
    names = [name for name in captions if name in piles[0].copies]
    drawn = (h("span.drawn", piles[0].face(name), h("small", captions[name])) for name in names[:MOST_CARDS])
    more = len(names) > MOST_CARDS and h("small", f"and {len(names) - MOST_CARDS} more")
    return styled(game, h("div.cards", drawn, more)) if names else None


def _copies(game: Game) -> dict[str, int]:
    return {name: count for pile in picture_of(game).pack(game).piles[:1] for name, count in pile.copies.items()}


def _swapped(game: Game, counts: dict[str, str]) -> Markup | None:
    """Drawn and also named, since two cards may differ only in a small mark."""
    if not counts:
        return None
    words = picture_of(game).pack(game).piles[0].words
    named = "; ".join(f"{words(name)} ({count})" for name, count in list(counts.items())[:MOST_CARDS])
    return h("div", cards(game, counts), h("p.note", named))


def _deck(before: Game, after: Game) -> Markup:
    old, new = _copies(before), _copies(after)
    out, put_in = (
        {name: f"× {count - other.get(name, 0)}" for name, count in its.items() if count > other.get(name, 0)}
        for its, other in ((old, new), (new, old))
    )
    if not (out or put_in):
        return join("The deck has the same cards, with other details.")
    rows = {"Taken out": _swapped(before, out), "Put in": _swapped(after, put_in)}
    size = f"The deck has {amount(sum(new.values()), 'card')}"
    size += f", where it had {sum(old.values()):,}." if sum(old.values()) != sum(new.values()) else ", as before."
    return join(size, (h("div.swap", h("b", name), row) for name, row in rows.items() if row))


def _value(value: Any) -> str:
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else value_in_words(value)


def option(game: Game, name: str) -> str:
    return f"{game.settings[name].label}: {_value(game.options[name])}"


def _house_rules(game: Game) -> list[str]:
    return [rule.text for rule in game.rules.values() if rule.source == HOUSE]


def changes(before: Game, after: Game) -> list[Markup]:
    old, new, had, has = before.options, after.options, _house_rules(before), _house_rules(after)
    said = [join(f"New rule: {text}") for text in has if text not in had]
    said += [join(f"No longer a rule: {text}") for text in had if text not in has]
    for name in new:
        if new[name] != old[name]:
            was = "" if old[name] is None else f" (was {_value(old[name])})"
            said.append(_deck(before, after) if name == "deck" else join(f"{option(after, name)}{was}."))
    return said


def changed(said: Iterable[Any]) -> Markup | None:
    items = [h("li", each) for each in said]
    return h("ul.changed", items) if items else None


def values_tried(labels: Iterable[Any]) -> str:
    return f"{capital(listed(map(_value, dict.fromkeys(labels))))}."


def stand_ins(games: Sequence[Game]) -> str:
    """What cardlab made up for these versions of a game."""
    game = games[0]
    made_up = [capital(pile.stand_in) for pile in picture_of(game).pack(game).piles if pile.stand_in]
    made_up = made_up or [rule.text for rule in game.rules.values() if rule.source == STAND_IN]
    if rulings := sum(rule.source == RULING for rule in game.rules.values()):
        made_up.append(f"Where the printed rules are unclear we made {amount(rulings, 'ruling')}, listed at the end.")
    return " ".join(made_up)

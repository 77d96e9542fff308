"""What was changed from one set of rules to another, with decks as a difference card by card."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from markupsafe import Markup

from cardlab.basics.english import amount, capital, continued
from cardlab.drawing.markup import h, join
from cardlab.drawing.page import styled
from cardlab.drawing.picture import picture_of
from cardlab.engine.definition import RULING, STAND_IN
from cardlab.engine.game import Game
from cardlab.lab.grid import value_in_words
from cardlab.reports.deck_changes import COPIES, DeckChanges, DeckRow, deck_changes

MOST_CARDS = 12  # drawn in one row
MOST_NAMED = 4  # in any other list


def _cards(game: Game, captions: dict[str, str]) -> Markup | None:
    """Cards by name, drawn as at the table, each over its caption."""
    if not (piles := picture_of(game).pack(game).piles):
        return None
    names = [name for name in captions if name in piles[0].copies]
    drawn = (h("span.drawn", piles[0].face(name), h("small", captions[name])) for name in names[:MOST_CARDS])
    more = len(names) > MOST_CARDS and h("small", f"and {len(names) - MOST_CARDS} more")
    return styled(game, h("div.cards", drawn, more)) if names else None


def _are_rows(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, dict) for row in value)


def _rows(game: Game, name: str) -> list[DeckRow]:
    """A deck's rows, if it has any. In a plain list, each item is a card."""
    value = (game.deck if name == "deck" else None) or game.options[name]
    if isinstance(value, dict):
        value = [{"name": card, "value": each} for card, each in value.items()]
    rows = [row if isinstance(row, dict) else {"name": row} for row in value] if isinstance(value, list) else []
    if all(isinstance(row.get(COPIES, 1), int) for row in rows):
        return list(rows)
    # Only a game of one's own knows what other copies mean, so they are told as a detail.
    return [{capital(column) if column == COPIES else column: cell for column, cell in row.items()} for row in rows]


def _dealt(game: Game) -> list[DeckRow]:
    piles = picture_of(game).pack(game).piles[:1]
    return [{"name": name, COPIES: count} for pile in piles for name, count in pile.copies.items()]


def _size(game: Game, rows: Sequence[DeckRow]) -> int:
    """Where the rows do not give their copies, the game may know better than one card for each."""
    counted = rows if any(COPIES in row for row in rows) else _dealt(game) or rows
    return sum(row.get(COPIES, 1) for row in counted)


def _few(items: Iterable[str], most: int = MOST_NAMED) -> str:
    """A list, cut short by a count."""
    items = list(items)
    return "; ".join(items if len(items) <= most else [*items[:most], f"and {len(items) - most:,} more"])


def _swapped(game: Game, copies: Mapping[str, int]) -> Markup | None:
    """Drawn and also named, since two cards may differ only in a small mark."""
    if not copies:
        return None
    counts, piles = {name: f"× {count}" for name, count in copies.items()}, picture_of(game).pack(game).piles
    named = (
        f"{piles[0].words(name) if piles and name in piles[0].copies else name} ({count})"
        for name, count in counts.items()
    )
    return h("div", _cards(game, counts), h("p.note", _few(named, MOST_CARDS)))


def _details(found: DeckChanges, noun: str) -> Markup | None:
    """A line for each column, with its first few cards."""

    def shown(value: Any) -> str:
        return "none" if value in (None, "") else _value(value) if isinstance(value, bool | float) else str(value)

    lines = []
    for column, values in list(found.details.items())[:MOST_NAMED]:
        each = (f"{card} from {shown(old)} to {shown(new)}" for card, (old, new) in values.items())
        lines.append(f"“{column}”, on {amount(len(values), 'card')}: {_few(each, 3)}.")
    if more := len(found.details) - len(lines):
        lines.append(f"And {amount(more, f'more {noun}')}.")
    return h("div", (h("div", line) for line in lines)) if lines else None


def _deck(before: Game, after: Game, name: str) -> Markup:
    old, new = _rows(before, name), _rows(after, name)
    if not (old and new):
        old, new = _dealt(before), _dealt(after)
    if not (old and new):
        return join(f"{option_text(after, name)}.")
    meaning = picture_of(after).pack(after).columns
    found, noun = deck_changes(old, new, meaning), meaning.detail

    def swapped(game: Game, copies: Mapping[str, int], columns: Sequence[str]) -> Markup | None:
        named = columns and h("div", f"{amount(len(columns), noun)}: {_few(f'“{each}”' for each in columns)}.")
        return h("div", _swapped(game, copies), named) if copies or columns else None

    renamed = [f"the {noun} “{was}” is now “{now}”" for was, now in found.renamed_columns.items()]
    renamed += [f"“{was}” is now “{now}”" for was, now in found.renamed_labels.items()]
    rows = {
        "Taken out": swapped(before, found.cards_out, found.columns_out),
        "Put in": swapped(after, found.cards_in, found.columns_in),
        "Renamed": renamed and h("div", f"{capital(_few(renamed))}."),
        "Changed": _details(found, noun),
    }
    if not any(rows.values()):
        return join("The deck has the same cards, listed in another way.")
    had, has = _size(before, old), _size(after, new)
    size = f"The deck has {amount(has, 'card')}" + (f", where it had {had:,}." if had != has else ", as before.")
    return join(size, (h("div.swap", h("b", heading), row) for heading, row in rows.items() if row))


def _value(value: Any) -> str:
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else value_in_words(value)


def option_text(game: Game, name: str) -> str:
    return f"{game.settings[name].label}: {_value(game.options[name])}"


def changes(before: Game, after: Game) -> list[Markup]:
    old, new, had, has = before.options, after.options, before.added_rules, after.added_rules
    sentences = [join(f"New rule: {text}") for text in has if text not in had]
    sentences += [join(f"No longer a rule: {text}") for text in had if text not in has]
    for name in new:
        if new[name] == old[name] or name in after.definition.options.overridden():
            continue
        if name == "deck" or _are_rows(new[name]) or _are_rows(old[name]):
            sentences.append(_deck(before, after, name))
        else:
            was = "" if old[name] is None else f" (was {_value(old[name])})"
            sentences.append(join(f"{option_text(after, name)}{was}."))
    return sentences


def _made_up(game: Game) -> list[str]:
    """A deck of the user's own is no stand-in, though its rule may be marked as one."""
    replaced = game.settings["deck"].rules if "deck" in game.changes else ()
    piles = [capital(pile.stand_in) for pile in picture_of(game).pack(game).piles if pile.stand_in]
    return piles or [rule.text for rule in game.rules.values() if rule.source == STAND_IN and rule.name not in replaced]


def stand_ins(games: Sequence[Game]) -> str:
    """What cardlab made up for these versions of a game."""
    notes = [_made_up(game) for game in games]
    first = next(filter(None, notes), [])
    sentences = [note for note in first if all(note in each for each in notes)]
    if some := [note for note in first if note not in sentences]:
        own_deck = any("deck" in game.changes and not made_up for game, made_up in zip(games, notes, strict=True))
        which = "Some versions have a deck of their own. In the rest:" if own_deck else "In some versions:"
        sentences += [which, continued(some[0]), *some[1:]]
    if rulings := sum(rule.source == RULING for rule in games[0].rules.values()):
        sentences.append(f"Where the printed rules are unclear we made {amount(rulings, 'ruling')}, listed at the end.")
    return " ".join(sentences)

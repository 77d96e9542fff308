"""How two decks differ, from their rows: what was taken out, put in, renamed, or changed in a detail."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cardlab.drawing.picture import DeckColumns

DeckRow = Mapping[str, Any]
COPIES = "copies"


@dataclass(frozen=True)
class DeckChanges:
    cards_out: Counter[str]
    cards_in: Counter[str]
    columns_out: list[str]
    columns_in: list[str]
    renamed_columns: dict[str, str]  # the new name by the old
    renamed_labels: dict[Any, Any]
    details: dict[str, dict[str, tuple[Any, Any]]]  # by column and card: the old value and the new


def _columns(rows: Sequence[DeckRow]) -> list[str]:
    return [column for column in dict.fromkeys(name for row in rows for name in row) if column != COPIES]


def _naming(old: Sequence[DeckRow], new: Sequence[DeckRow], label: str) -> Callable[[DeckRow], str]:
    """Names a card by its label, and as many of the next columns as it takes to tell each deck's cards apart."""
    columns = sorted(_columns([*old, *new]), key=lambda column: column != label)

    def names(row: DeckRow, count: int) -> str:
        return " ".join(str(row[column]) for column in columns[:count] if row.get(column) is not None)

    def kinds(count: int) -> list[int]:
        return [len({names(row, count) for row in rows}) for rows in (old, new)]

    needed = next((count for count in range(1, len(columns)) if kinds(count) == kinds(len(columns))), len(columns))
    return lambda row: names(row, needed)


def _renamed(old: Mapping[Any, list[Any]], new: Mapping[Any, list[Any]]) -> dict[Any, Any]:
    """Each name that has gone, with the new name that holds just the same, where only those two hold it."""

    def by_content(these: Mapping[Any, list[Any]], others: Mapping[Any, list[Any]]) -> dict[str, Any]:
        contents = {name: repr(content) for name, content in these.items() if content and name not in others}
        counts = Counter(contents.values())
        return {content: name for name, content in contents.items() if counts[content] == 1}

    gone, come = by_content(old, new), by_content(new, old)
    return {name: come[content] for content, name in gone.items() if content in come}


def _filled(value: Any) -> bool:
    return value not in (None, "")


def _by_column(rows: Mapping[str, DeckRow], cards: Sequence[str]) -> dict[str, list[Any]]:
    return {
        column: [(card, rows[card][column]) for card in cards if _filled(rows[card].get(column))]
        for column in _columns(list(rows.values()))
    }


def _by_label(rows: Sequence[DeckRow], label: str, columns: Sequence[str]) -> dict[Any, list[Any]]:
    found: dict[Any, list[Any]] = {}
    for row in rows:
        if label in row:
            details = [(column, row[column]) for column in columns if column != label and _filled(row.get(column))]
            found.setdefault(row[label], []).extend([repr((details, row.get(COPIES)))] if details else [])
    return {name: sorted(details) for name, details in found.items()}


def _copies(rows: Sequence[DeckRow], card: Callable[[DeckRow], str]) -> Counter[str]:
    copies: Counter[str] = Counter()
    for row in rows:
        copies[card(row)] += row.get(COPIES, 1)
    return copies


def deck_changes(old: Sequence[DeckRow], new: Sequence[DeckRow], meaning: DeckColumns) -> DeckChanges:
    """Renamings are found first and undone, so that they are not also told as other changes."""
    old, new = (
        [
            {name: value for name, value in row.items() if name not in meaning.notes}
            for row in rows
            if row.get(COPIES, 1)
        ]
        for rows in (old, new)
    )
    label, card = meaning.label, meaning.card or _naming(old, new, meaning.label)
    before, after = ({card(row): row for row in rows} for rows in (old, new))
    kept = [name for name in before if name in after]
    renamed_columns = _renamed(_by_column(before, kept), _by_column(after, kept))
    old = [{renamed_columns.get(name, name): value for name, value in row.items()} for row in old]

    had, has = _columns(old), _columns(new)
    shared = [column for column in has if column in had]
    renamed_labels = _renamed(_by_label(old, label, shared), _by_label(new, label, shared))
    old = [{**row, label: renamed_labels[row[label]]} if row.get(label) in renamed_labels else row for row in old]

    before = {card(row): row for row in old}
    details: dict[str, dict[str, tuple[Any, Any]]] = {}
    for column in shared:
        for name, row in after.items():
            if name in before and before[name].get(column) != row.get(column):
                details.setdefault(column, {})[name] = before[name].get(column), row.get(column)
    return DeckChanges(
        _copies(old, card) - _copies(new, card),
        _copies(new, card) - _copies(old, card),
        [column for column in had if column not in has],
        [column for column in has if column not in had],
        renamed_columns,
        renamed_labels,
        details,
    )

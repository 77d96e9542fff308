"""Any game's deck as a table to edit. The game's own reader checks every change."""

import base64
import warnings
from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from cardlab.basics.errors import CardlabWarning, look_up
from cardlab.basics.models import whole
from cardlab.drawing.controls import Download, fold, menu, upload
from cardlab.drawing.markup import act, button, h
from cardlab.engine.game import Game, ruleset_of
from cardlab.files.reading import File
from cardlab.files.sheets import csv_text

MOST_CELLS = 240  # on a page, since every frame carries them all


class DeckEditor:
    def __init__(self, game: Callable[[], Game], change: Callable[[Game], None]) -> None:
        self._game, self._change, self._start = game, change, 0
        self._draft: dict[str, str] = {}
        self._noted: list[dict[str, Any]] = []  # the deck that was last read
        self._notes: list[str] = []  # what was then assumed or left out

    def _use(self, deck: Any) -> None:
        with warnings.catch_warnings(record=True, action="always", category=CardlabWarning) as caught:
            game = self._game().replace(deck=deck)
        self._change(game)
        self._noted, self._notes = game.deck, [str(each.message) for each in caught or ()]

    def on_cell(self, row: int | None, column: str, value: str) -> None:
        """A row of None is the one that is yet to be added."""
        rows = self._game().deck
        column = look_up("column", column, {name: name for name in rows[0]})
        if row is None:
            self._draft[column] = value
            return
        rows[whole("The row", row, 0, len(rows) - 1)][column] = value
        self._use(rows)

    def on_add(self) -> None:
        rows = self._game().deck
        self._use([*rows, dict.fromkeys(rows[0], "") | self._draft])
        self._draft = {}

    def on_remove(self, row: int) -> None:
        self._use([each for at, each in enumerate(self._game().deck) if at != row])

    def on_page(self, value: str) -> None:
        self._start = int(value)

    def on_export(self) -> Download:
        return Download(f"{self._game().name}-deck.csv", csv_text(self._game().deck))

    def on_import(self, value: dict[str, str]) -> None:
        self._use(File(value["name"], base64.b64decode(value["base64"])))

    def draw(self) -> Markup | None:
        game = self._game()
        if not (rows := game.deck):
            return None
        columns = list(rows[0])
        size = max(1, MOST_CELLS // len(columns))
        pages = {at: f"{at + 1} to {min(at + size, len(rows))}" for at in range(0, len(rows), size)}
        start = self._start if self._start in pages else 0

        def line(at: int | None, row: dict[str, Any], tool: Markup) -> Markup:
            def cell(column: str) -> Markup:
                label = f"{column}, {'new row' if at is None else f'row {at + 1}'}"
                kind = {"type": "number", "min": 0} if column == "copies" else {"type": "text"}
                value = "" if row.get(column) is None else str(row[column])
                return h("td", h("input", value=value, aria_label=label, do=act("cell", row=at, column=column), **kind))

            return h("tr", map(cell, columns), h("td", tool))

        lines = [
            line(at, rows[at], button("✕", act("remove", row=at), aria_label=f"Remove row {at + 1}"))
            for at in range(start, min(start + size, len(rows)))
        ]
        adding = line(None, self._draft, button("+", act("add") if self._draft else None, aria_label="Add the new row"))
        head = h("thead", h("tr", (h("th", name, scope="col") for name in columns), h("td")))
        cards = sum(row.get("copies", 1) for row in rows)
        return fold(
            f"Deck ({cards:,} cards{', changed' * ('deck' in ruleset_of(game).changes)})",
            len(pages) > 1 and menu("Rows", start, pages, act("page")),
            h("div.cl-deck", h("table", head, h("tbody", lines), h("tfoot", adding))),
            h("div.cl-row", button("Save as CSV", act("export")), upload("Load a deck…", act("import"), ".csv,.xlsx")),
            [h("p.cl-note", note, role="status") for note in self._notes if rows == self._noted],
        )

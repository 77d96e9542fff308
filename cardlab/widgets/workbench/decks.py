"""Any game's deck as a table to edit, with undo. The game's own reader checks every change."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from markupsafe import Markup

from cardlab.basics.english import amount
from cardlab.basics.errors import CardlabError, look_up
from cardlab.basics.validation import whole
from cardlab.drawing.controls import Download, menu, upload
from cardlab.drawing.markup import act, button, h, join
from cardlab.engine.game import Game
from cardlab.files.reading import File, uploaded
from cardlab.files.sheets import csv_text
from cardlab.widgets.panel import Panel

MOST_CELLS = 240  # on a page, since every frame carries them all


@dataclass(frozen=True)
class EditedDeck:
    """The rows as they were typed. A game may sort or merge them, but here nothing moves under the cursor.

    So a row that is removed keeps its place, struck out, and the second half of a double click finds it there.
    """

    rows: tuple[dict[str, str], ...]
    struck: frozenset[int] = frozenset()

    @classmethod
    def of(cls, game: Game) -> "EditedDeck":
        return cls(tuple({name: "" if cell is None else str(cell) for name, cell in row.items()} for row in game.deck))

    @property
    def kept(self) -> list[int]:
        return [at for at in range(len(self.rows)) if at not in self.struck]

    @property
    def deck(self) -> list[dict[str, str]]:
        return [self.rows[at] for at in self.kept]


class DeckEditor(Panel):
    """It edits the deck of one kind of game, and passes each valid result to `change`."""

    def __init__(self, game: Game, change: Callable[[Game], None]) -> None:
        self._game, self._change = game, change
        self._sheets, self._at = [EditedDeck.of(game)], 0
        self._start = 0
        self._draft: dict[str, str] = {}
        self._refusal = ""  # why the sheet is not the game's deck, if it is not
        super().__init__()

    @property
    def _sheet(self) -> EditedDeck:
        return self._sheets[self._at]

    def follow(self, game: Game) -> None:
        """Take up a game that was changed elsewhere. A new deck is one more step to undo."""
        before, self._game = self._game, game
        if game.deck != before.deck:
            self._remember(EditedDeck.of(game))
            self._refusal, self._warnings = "", []
            self._show()

    def _remember(self, sheet: EditedDeck) -> None:
        if sheet != self._sheet:
            self._sheets[self._at + 1 :] = [sheet]
            self._at += 1

    def _edit(self, sheet: EditedDeck) -> None:
        self._remember(sheet)
        self._on_use()

    def _on_use(self) -> None:
        """A refused sheet stays as it was typed, since one change of a card may take two cells."""
        try:
            self._game, self._refusal = self._game.replace(deck=self._sheet.deck), ""
        except CardlabError as error:
            self._refusal = str(error)
        else:
            self._change(self._game)

    def _load(self, deck: File | None) -> None:
        self._game, self._refusal = self._game.replace(deck=deck), ""
        self._remember(EditedDeck.of(self._game))
        self._change(self._game)

    def _row(self, row: int) -> int:
        return whole("The row", row, 0, len(self._sheet.rows) - 1)

    def _on_cell(self, row: int | None, column: str, value: str) -> None:
        """A row of None is the one that is yet to be added."""
        rows = list(self._sheet.rows)
        column = look_up("column", column, {name: name for name in rows[0]})
        if row is None:
            self._draft[column] = value
            return
        rows[row] = rows[self._row(row)] | {column: value}
        self._edit(replace(self._sheet, rows=tuple(rows)))

    def _on_add(self) -> None:
        if any(self._draft.values()):
            rows = self._sheet.rows
            row, self._draft, self._start = dict.fromkeys(rows[0], "") | self._draft, {}, len(rows)
            self._edit(replace(self._sheet, rows=(*rows, row)))

    def _on_remove(self, row: int) -> None:
        self._edit(replace(self._sheet, struck=self._sheet.struck | {self._row(row)}))

    def _on_restore(self, row: int) -> None:
        self._edit(replace(self._sheet, struck=self._sheet.struck - {row}))

    def _on_step(self, by: int) -> None:
        self._at = min(max(self._at + by, 0), len(self._sheets) - 1)
        self._on_use()

    def _on_printed(self) -> None:
        self._load(None)

    def _on_import(self, value: dict[str, str]) -> None:
        self._load(uploaded(value))

    def _on_export(self) -> Download:
        return Download(f"{self._game.name}-deck.csv", csv_text(self._sheet.deck))

    def _on_page(self, value: str) -> None:
        self._start = int(value)

    def _cells(self, at: int | None, row: dict[str, str], name: str) -> list[Markup]:
        def field(column: str) -> Markup:
            kind = {"type": "number", "min": 0} if column == "copies" else {"type": "text"}
            do, struck = act("cell", row=at, column=column), at in self._sheet.struck
            return h("input", value=row.get(column, ""), aria_label=f"{column}, {name}", do=do, disabled=struck, **kind)

        return [h("td", field(column)) for column in self._sheet.rows[0]]

    def _line(self, at: int, number: int | None) -> Markup:
        """`number` is the one that a refusal would call it by. A row that is struck out has none."""
        name = f"row {number}" if number else "removed row"
        back = button("↺", act("restore", row=at), aria_label="Put the row back", title="Put the row back")
        remove = button("✕", act("remove", row=at) if number else None, aria_label=f"Remove {name}")
        return h(
            "tr", h("th", number or back, scope="row"), self._cells(at, self._sheet.rows[at], name), h("td", remove)
        )

    def _table(self) -> Markup:
        rows, numbers = self._sheet.rows, {at: number for number, at in enumerate(self._sheet.kept, 1)}
        size = max(1, MOST_CELLS // len(rows[0]))
        pages = {at: f"{at // size + 1}" for at in range(0, len(rows), size)}
        start = min(self._start // size * size, max(pages))
        head = h("tr", h("td"), (h("th", name, scope="col") for name in rows[0]), h("td"))
        lines = (self._line(at, numbers.get(at)) for at in range(start, min(start + size, len(rows))))
        add = button("+", act("add"), aria_label="Add the new row")
        foot = h("tr", h("td"), self._cells(None, self._draft, "new row"), h("td", add))
        table = h("div.cl-deck", h("table", h("thead", head), h("tbody", lines), h("tfoot", foot)), key="deck")
        return join(len(pages) > 1 and menu("Page", start, pages, act("page")), table)

    def _draw(self) -> Markup:
        if not self._sheet.rows:
            return h("p", f"{self._game.title} has no deck to edit.")
        changed = "deck" in self._game.changes
        cards = amount(sum(row.get("copies", 1) for row in self._game.deck), "card")
        undo = button("Undo", act("step", by=-1) if self._at else None)
        redo = button("Redo", act("step", by=1) if self._at + 1 < len(self._sheets) else None)
        refusal = self._refusal and h(
            "p.cl-note.cl-wrong",
            f"{self._refusal} The game keeps its last good deck until this is mended. ",
            button("Try again", act("use")),
            role="alert",
        )
        files = button("Save as CSV", act("export")), upload("Load…", act("import"), ".csv,.xlsx")
        printed = button("The printed deck", act("printed") if changed or self._refusal else None)
        top = h("div.cl-row", undo, redo, h("b", f"{cards}, changed" if changed else cards))
        return h("div.cl-stack", top, self._table(), refusal, h("div.cl-row", files, printed, key="files"), key="sheet")

"""The scorecard: a few figures side by side, each with a bar for its interval, and the rest folded away."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from markupsafe import Markup

from cardlab.basics.english import capital
from cardlab.basics.intervals import Estimate
from cardlab.drawing.markup import h, join
from cardlab.drawing.page import STATIC, read

Mark = Literal["", "met", "missed", "unsure", "up", "down", "above", "below"]
SIGNS = {"met": "✓", "missed": "✗", "unsure": "?", "up": "▲", "down": "▼", "above": "▲", "below": "▼"}
MEANINGS = {
    "met": "meets the goal",
    "missed": "misses the goal",
    "unsure": "is too close to call",
    "up": "is noticeably above the first figure (the tick)",
    "down": "is noticeably below the first figure (the tick)",
    "above": "is above the tick by more than chance",
    "below": "is below the tick by more than chance",
}
TERMINAL_WIDTH = 110
MOST_ACROSS = 4  # with more columns than this, the table is turned on its side


class Goal(NamedTuple):
    words: str
    low: float
    high: float


class Cell(NamedTuple):
    estimate: Estimate
    mark: Mark = ""
    note: str = ""  # such as another level's figure, where that has another mark
    detail: str = ""  # for the hover, after the interval
    marks_in_note: Sequence[Mark] = ()


class Line(NamedTuple):
    label: str
    cells: Sequence[Cell | None]
    goal: Goal | None = None
    reference: float | None = None  # where every bar has a tick


@dataclass(frozen=True)
class ScoreTable:
    """One table. `folded_as` says what is true of the lines that are `folded`."""

    columns: Sequence[str]
    lines: Sequence[Line]
    folded: Sequence[Line] = ()
    folded_as: str = ""
    basis: str = ""


def _bar(line: Line, found: Estimate) -> Markup | None:
    """All the bars of a line have one scale."""
    ends = [end for cell in line.cells if cell for end in (cell.estimate.low, cell.estimate.value, cell.estimate.high)]
    ends += [*(line.goal[1:] if line.goal else ()), *([] if line.reference is None else [line.reference])]
    least, most = (pick(end for end in ends if math.isfinite(end)) for pick in (min, max))
    if not found.is_bounded or len(ends) == 3:  # one interval alone would fill its scale
        return None

    def stretch(name: str, low: float, high: float) -> Markup:
        left, right = (4 + 92 * (end - least) / (most - least) if most > least else 4 for end in (low, high))
        return h(f"i.{name}", style=f"left:{left:.1f}%;width:{right - left:.1f}%")

    return h(
        "span.cl-bar",
        line.goal and stretch("cl-goal", *line.goal[1:]),
        line.reference is not None and stretch("cl-tick", line.reference, line.reference),
        stretch("cl-range", found.low, found.high),
        stretch("cl-dot", found.value, found.value),
        aria_hidden="true",
    )


def _cell(line: Line, cell: Cell | None) -> Markup:
    if cell is None:
        return h("td", "–")
    sign = cell.mark and h("span.cl-sign", SIGNS[cell.mark], " ", role="img", aria_label=MEANINGS[cell.mark])
    figure = h("span.cl-figure", sign, cell.estimate.brief)
    hover = f"{cell.estimate}. {cell.detail}".strip()
    note = cell.note and h("small", " ", cell.note)
    return h("td", figure, _bar(line, cell.estimate), note, cls=[cell.mark and f"cl-{cell.mark}"], title=hover)


def _table(columns: Sequence[str], lines: Sequence[Line], *, may_turn: bool = True) -> Markup:
    def label(line: Line) -> Markup:
        return join(line.label, line.goal and h("small", f" Goal: {line.goal.words}"))

    across, down = [join(capital(name)) for name in columns], [label(line) for line in lines]
    rows = [[_cell(line, cell) for cell in line.cells] for line in lines]
    if may_turn and len(columns) > MOST_ACROSS:
        across, down, rows = down, across, [list(row) for row in zip(*rows, strict=True)]
    head = h("thead", h("tr", h("td"), (h("th", name, scope="col") for name in across)))
    body = (h("tr", h("th", name, scope="row"), row) for name, row in zip(down, rows, strict=True))
    return h("div.cl-scroll", h("table", head, h("tbody", body)))


def _marks_used(card: ScoreTable) -> list[Mark]:
    cells = [cell for line in card.lines for cell in line.cells if cell]
    used = {cell.mark for cell in cells} | {mark for cell in cells for mark in cell.marks_in_note}
    return [mark for mark in SIGNS if mark in used]


def _drawn(card: ScoreTable) -> Markup:
    key = "".join(f"{SIGNS[mark]} {MEANINGS[mark]}. " for mark in _marks_used(card))
    more = card.folded and h("details", h("summary", card.folded_as), _table(card.columns, card.folded, may_turn=False))
    has_bars = any(_bar(line, cell.estimate) for line in card.lines for cell in line.cells if cell)
    intervals = "Bars show 95% intervals." if has_bars else "Point at a figure for its 95% interval."
    foot = h("p.cl-basis", f"{key}{intervals} {card.basis}".strip())
    return h("div.cl-card-page", _table(card.columns, card.lines), more, foot)


def _in_text(card: ScoreTable, *, intervals: bool) -> list[str]:
    def text(cell: Cell | None) -> str:
        if cell is None:
            return "-"
        parts = str(cell.estimate) if intervals else cell.estimate.brief, cell.mark, cell.note and f"[{cell.note}]"
        return " ".join(filter(None, parts))

    rows = [["", *map(capital, card.columns)]]
    for line in card.lines:
        rows.append([f"{line.label} (goal: {line.goal.words})" if line.goal else line.label, *map(text, line.cells)])
    if len(card.columns) > MOST_ACROSS:
        rows = [list(row) for row in zip(*rows, strict=True)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


@dataclass(frozen=True)
class Scorecard:
    """A card for each level of play. The first is shown, and a menu has the others."""

    cards: Mapping[str, ScoreTable]

    def html(self) -> Markup:
        """It needs no script."""
        levels = (h("option", capital(level), value=at) for at, level in enumerate(self.cards))
        menu = len(self.cards) > 1 and h("select", levels, aria_label="Level of play")
        style = h("style", Markup(read(STATIC / "scorecard.css")), data_once="cardlab-scorecard")
        return join(style, h("div.cl-scorecard", menu, map(_drawn, self.cards.values())))

    def __str__(self) -> str:
        card = next(iter(self.cards.values()))
        if max(map(len, lines := _in_text(card, intervals=True))) > TERMINAL_WIDTH:
            lines = [*_in_text(card, intervals=False), "(The frame has the intervals.)"]
        return "\n".join([*lines, *([f"({card.folded_as})"] if card.folded else [])])

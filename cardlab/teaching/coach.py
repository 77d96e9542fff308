"""The coach beside a table: advice on request, and a review once the game is over."""

import re
from typing import Any

from markupsafe import Markup

from cardlab.drawing.markup import act, button, grid, h, join, make
from cardlab.drawing.page import move_in_words
from cardlab.engine.game import definition_of
from cardlab.engine.table import Table, playthrough_of, table_at
from cardlab.teaching.live_table import LiveTable

MOST_SHOWN = 8


class Coach:
    def __init__(self, live: LiveTable) -> None:
        self._live = live
        self._about: list[int] | None = None  # the steps at which it was asked
        self._said: Markup | None = None

    @property
    def _asked(self) -> bool:
        return self._about == playthrough_of(self._live.table).steps and (self._live.my_turn or self._live.finished)

    def on_coach(self) -> None:
        self._about, self._said = playthrough_of(self._live.table).steps, None

    def on_think(self) -> None:
        """A second action, so that "thinking" is on the screen during the wait."""
        if self._asked and self._said is None:
            self._said = self._review() if self._live.finished else self._advice()

    def button(self) -> Markup | None:
        live = self._live
        if definition_of(live.table.game).no_bots or not live.people:
            return None
        label = "Review my game" if live.finished else "Ask the coach"
        return button(label, act("coach") if live.my_turn or live.finished else None, key="coach")

    def draw(self) -> Markup | None:
        if not self._asked:
            return None
        waiting = join(
            "The coach is thinking… The very first time takes up to half a minute.",
            h("span", hidden=True, do=act("think"), data_after=30),
        )
        return h("div.cl-note.cl-coach.cl-stack", self._said or waiting, role="status", key="advice")

    def _advice(self) -> Markup:
        from cardlab.analysis.coaching import coach  # Polars and SciPy would slow the first table

        table = self._live.table
        answer = coach(table)
        words = {move: move_in_words(table, move) for move in sorted(table.legal_moves, key=len, reverse=True)}
        moves = rf"(?<!\w)(?:{'|'.join(map(re.escape, words))})(?!\w)"
        sentence = re.sub(moves, lambda found: f"“{words[found[0]]}”", answer.sentence)
        rivals = answer.frame["close"].sum() > 1
        rows = [
            [
                button(words[row["move"]], make(row["move"]), aria_label=f"Play: {words[row['move']]}"),
                f"{row['chance']:.0%}",
                f"{row['low']:.0%} to {row['high']:.0%}",
                ("≈ as good as any" if rivals else "★ best") if row["close"] else "worse",
            ]
            for row in answer.frame.head(MOST_SHOWN).iter_rows(named=True)
        ]
        more = len(answer.frame) > MOST_SHOWN and h(
            "p.cl-quiet", f"The best {MOST_SHOWN} of {len(answer.frame)} moves."
        )
        return join(h("p", sentence), grid(["Move", "Chance of winning", "95% interval", "Verdict"], rows), more)

    def _review(self) -> Markup:
        from cardlab.analysis.coaching import turning_points
        from cardlab.analysis.drama import win_chances

        live = self._live
        seat = live.viewer if isinstance(live.viewer, int) else live.people[0]
        points = turning_points(live.table, seat).to_dicts()
        chart = _chance_chart(win_chances(live.table, seat=seat).frame.to_dicts(), points)
        moments = [
            h("li", _verdict(live.table, point), " ", button("Try another line", act("resit", step=point["step"])))
            for point in points
        ]
        return join(
            h("h4", f"Chance of winning: {live.names[seat]}"),
            chart,
            h("p.cl-quiet", "Judged from this seat's view, with bots playing on. The band is the 95% interval."),
            h("h4", "The decisions that mattered most"),
            h("ol.cl-moments", moments) if moments else h("p", "Every move was forced."),
        )


def _verdict(table: Table, point: dict[str, Any]) -> str:
    gain, low, high = (100 * point[key] for key in ("gain", "low", "high"))
    then = table_at(table, point["step"])
    move, other = (f"“{move_in_words(then, point[key])}”" for key in ("move", "other"))
    chose = f"You chose {move}"
    if low <= 0 <= high:
        return f"{chose}. Against {other} it is too close to call ({low:+.1f} to {high:+.1f} points)."
    least, most = sorted((abs(low), abs(high)))
    margin = f"by {abs(gain):.1f} points of winning chance ({least:.1f} to {most:.1f})"
    return f"{chose}: good. It beat {other} {margin}." if gain > 0 else f"{chose}, but {other} was better {margin}."


def _chance_chart(rows: list[dict[str, Any]], points: list[dict[str, Any]]) -> Markup:
    last = max(1, *(row["step"] for row in rows))

    def line(column: str, order: int = 1) -> str:
        return " ".join(f"{row['step']},{100 - 100 * row[column]:.1f}" for row in rows[::order])

    band, middle = h("polygon", points=f"{line('high')} {line('low', -1)}"), h("polyline", points=line("chance"))
    marks = (h("span.cl-mark", at, style=f"left:{point['step'] / last:.1%}") for at, point in enumerate(points, 1))
    ticks = (h("span.cl-level", f"{level}%", style=f"bottom:{level}%") for level in (0, 50, 100))
    return h(
        "div.cl-chances",
        h("svg", band, middle, viewBox=f"0 0 {last} 100", preserveAspectRatio="none"),
        marks,
        ticks,
        h("span.cl-ends", h("span", "first move"), h("span", "last move")),
        role="img",
        aria_label=f"The chance of winning went from {rows[0]['chance']:.0%} to {rows[-1]['chance']:.0%}",
    )

"""The coach beside a table: advice on request, and a review once the game is over."""

from functools import partial

from markupsafe import Markup

from cardlab.bots.advice import TurningPoint, advise, turning_points
from cardlab.bots.chances import Chance, chances, stops_in, usual_worlds
from cardlab.drawing.markup import act, button, grid, h, join, make
from cardlab.drawing.page import move_in_words
from cardlab.engine.game import definition_of
from cardlab.engine.table import Table, playthrough_of, table_at
from cardlab.teaching.live_table import LiveTable

MOST_SHOWN = 8
CHART_POINTS = 30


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
        table = self._live.table
        advice, words = advise(table), partial(move_in_words, table)
        best = "≈ as good as any" if sum(each.close for each in advice.moves) > 1 else "★ best"
        rows = [
            [
                button(words(each.move), make(each.move), aria_label=f"Play: {words(each.move)}"),
                f"{each.chance.value:.0%}",
                f"{each.chance.low:.0%} to {each.chance.high:.0%}",
                best if each.close else "worse",
            ]
            for each in advice.moves[:MOST_SHOWN]
        ]
        return join(
            h("p", advice.sentence(lambda move: f"“{words(move)}”")),
            grid(["Move", "Chance of winning", "95% interval", "Verdict"], rows),
            h("p.cl-quiet", f"The best {MOST_SHOWN} of {len(advice.moves)} moves.")
            if advice.moves[MOST_SHOWN:]
            else None,
        )

    def _review(self) -> Markup:
        live, table = self._live, self._live.table
        seat = live.viewer if isinstance(live.viewer, int) else live.people[0]
        points, stops = turning_points(table, seat), stops_in(table, CHART_POINTS)
        moments = [
            h("li", _verdict(table, point), " ", button("Try another line", act("resit", step=point.step)))
            for point in points
        ]
        return join(
            h("h4", f"Chance of winning: {live.names[seat]}"),
            _chance_chart(chances(table, [seat], stops, usual_worlds(table, len(stops))), points),
            h("p.cl-quiet", "Judged from this seat's view, with bots playing on. The band is the 95% interval."),
            h("h4", "The decisions that mattered most"),
            h("ol.cl-moments", moments) if moments else h("p", "Every move was forced."),
        )


def _verdict(table: Table, point: TurningPoint) -> str:
    gain, low, high = (100 * each for each in point.gain.columns().values())
    then = table_at(table, point.step)
    move, other = (f"“{move_in_words(then, each)}”" for each in (point.move, point.other))
    chose = f"You chose {move}"
    if low <= 0 <= high:
        return f"{chose}. Against {other} it is too close to call ({low:+.1f} to {high:+.1f} points)."
    least, most = sorted((abs(low), abs(high)))
    margin = f"by {abs(gain):.1f} points of winning chance ({least:.1f} to {most:.1f})"
    return f"{chose}: good. It beat {other} {margin}." if gain > 0 else f"{chose}, but {other} was better {margin}."


def _chance_chart(rows: list[Chance], points: list[TurningPoint]) -> Markup:
    last = max(1, *(row.step for row in rows))

    def line(column: str, order: int = 1) -> str:
        return " ".join(f"{row.step},{100 - 100 * row.chance.columns()[column]:.1f}" for row in rows[::order])

    band, middle = h("polygon", points=f"{line('high')} {line('low', -1)}"), h("polyline", points=line("value"))
    marks = (h("span.cl-mark", at, style=f"left:{point.step / last:.1%}") for at, point in enumerate(points, 1))
    ticks = (h("span.cl-level", f"{level}%", style=f"bottom:{level}%") for level in (0, 50, 100))
    return h(
        "div.cl-chances",
        h("svg", band, middle, viewBox=f"0 0 {last} 100", preserveAspectRatio="none"),
        marks,
        ticks,
        h("span.cl-ends", h("span", "first move"), h("span", "last move")),
        role="img",
        aria_label=f"The chance of winning went from {rows[0].chance.value:.0%} to {rows[-1].chance.value:.0%}",
    )

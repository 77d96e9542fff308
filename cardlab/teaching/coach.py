"""The coach beside a table: advice on request, and a review once the game is over."""

from collections.abc import Callable, Sequence
from functools import partial

from markupsafe import Markup

from cardlab.basics.english import amount, figure
from cardlab.basics.intervals import Estimate
from cardlab.bots.advice import (
    Chance,
    Reasons,
    TurningPoint,
    advise,
    chances,
    experts_doubts,
    stops_in,
    turning_points,
    usual_worlds,
)
from cardlab.bots.players import imagined_players
from cardlab.drawing.markup import act, button, grid, h, join, make
from cardlab.drawing.page import move_in_words, picture
from cardlab.drawing.scene import Scene
from cardlab.engine.compiling.marks import can_compile
from cardlab.engine.table import Table
from cardlab.teaching.live_table import LiveTable

MOST_SHOWN = 8
CHART_POINTS = 30
NO_CHANCES = "Chances of winning are left out here: they take thousands of games, which need cardlab to be installed."


class Coach:
    """Answers “Ask the coach” and “Review my game” at one table."""

    def __init__(self, live: LiveTable) -> None:
        self._live = live
        self._asked_at: list[int] | None = None  # the steps at which it was asked
        self._reply: Markup | None = None

    @property
    def _asked(self) -> bool:
        return self._asked_at == self._live.table.steps and (self._live.my_turn or self._live.finished)

    def on_coach(self) -> None:
        self._asked_at, self._reply = self._live.table.steps, None

    def on_think(self) -> None:
        """A second action, so that "thinking" is on the screen during the wait."""
        if self._asked and self._reply is None:
            self._reply = self._review() if self._live.finished else self._advice()

    def button(self) -> Markup | None:
        live = self._live
        definition = live.table.game.definition
        if definition.no_bots or not live.people or not (can_compile() or len(definition.Feature)):
            return None
        label = "Review my game" if live.finished else "Ask the coach"
        return button(label, act("coach") if live.my_turn or live.finished else None, key="coach")

    def draw(self) -> Markup | None:
        if not self._asked:
            return None
        waiting = join(
            "The coach is thinking…" + (" The very first time takes up to half a minute." if can_compile() else ""),
            h("span", hidden=True, do=act("think"), data_after=30),
        )
        return h("div.cl-note.cl-coach.cl-stack", self._reply or waiting, role="status", key="advice")

    def _advice(self) -> Markup:
        return _weighed_advice(self._live.table) if can_compile() else _experts_advice(self._live.table)

    def _review(self) -> Markup:
        live, table = self._live, self._live.table
        seat = live.viewer if isinstance(live.viewer, int) else live.people[0]
        points = turning_points(table, seat) if can_compile() else experts_doubts(table, seat)
        moments = [_moment(table, point, seat, live.names) for point in points]
        return join(
            h("h4", "The decisions that mattered most"),
            h("ol.cl-moments", moments) if moments else h("p", "No decision of yours made a clear difference."),
            _chances(table, seat, live.names[seat], points) if can_compile() else h("p.cl-quiet", NO_CHANCES),
        )


def _quoted(table: Table, move: str) -> str:
    return f"“{move_in_words(table, move)}”"


def _calling(table: Table, just_named: str) -> Callable[[str], str]:
    return lambda move: "it" if move == just_named else f"the move {_quoted(table, move)}"


def _to_play(table: Table, move: str) -> Markup:
    words = move_in_words(table, move)
    return button(words, make(move), aria_label=f"Play: {words}")


def _experts_advice(table: Table) -> Markup:
    reasons, named = Reasons(table), partial(_quoted, table)
    best, *others = sorted(table.legal_moves, key=reasons.appeal, reverse=True)
    verdict = f"The expert bot would choose {named(best)}." if others else f"There is only one move: {named(best)}."
    return join(
        h("p", h("strong", verdict), " ", reasons.why(best, others, _calling(table, best))),
        h("div.cl-row", _to_play(table, best)),
        h("p.cl-quiet", NO_CHANCES),
    )


def _weighed_advice(table: Table) -> Markup:
    advice, named = advise(table), partial(_quoted, table)
    best, share = (
        "≈ as good as any" if sum(each.close for each in advice.moves) > 1 else "★ best",
        advice.moves[0].chance.share,
    )
    rows = []
    for each in advice.moves[:MOST_SHOWN]:
        value, low, high = (f"{end:.0%}" if share else figure(end) for end in each.chance.columns().values())
        rows.append([_to_play(table, each.move), best if each.close else "worse", value, f"{low} to {high}"])
    others = sum(each.close for each in advice.moves) - 1
    rivals = f" Against {amount(others, 'other move')} it is too close to call." if others else ""
    cut = f" These are the best {MOST_SHOWN} of {len(advice.moves)} moves." if advice.moves[MOST_SHOWN:] else ""
    return join(
        h("p", h("strong", f"Try {named(advice.choice)}."), " ", advice.reason(_calling(table, advice.choice)), rivals),
        grid(["Move", "Verdict", "Chance of winning" if share else "Points", "95% interval"], rows),
        h("p.cl-quiet", advice.figures(named), cut),
    )


def _moment(table: Table, point: TurningPoint, seat: int, names: Sequence[str]) -> Markup:
    """A decision: the verdict, its reason, the position, and only then a number."""
    then = table.at(point.step)
    named = partial(_quoted, then)
    brief = {point.move: "your move", point.other: "the other move" if point.is_better else "that move"}.__getitem__
    if point.is_better:
        verdict, reason = f"You chose {named(point.move)}: good.", Reasons(then).why(point.move, [point.other], brief)
    else:
        verdict = f"You chose {named(point.move)}, but {named(point.other)} was better."
        reason = Reasons(then).why(point.other, [point.move], brief)
    view = then.seen_by(seat)
    before = Scene(table.game, seat, names, view, view, [], step=point.step)
    return h(
        "li",
        h("p", h("strong", verdict), " ", reason),
        h("div.cl-still", picture(before), inert=True),
        _margin(point.gain, named(point.other), table.game.for_points) if point.gain else None,
        h("div.cl-row", button("Try another line", act("resit", step=point.step))),
    )


def _margin(gain: Estimate, other: str, for_points: bool) -> Markup:
    size, least, most = (
        abs(end) * (1 if for_points else 100) for end in (gain.value, *sorted((gain.low, gain.high), key=abs))
    )
    digits = 2 if for_points else 0 if size >= 2 else 1
    way = "more" if gain.value > 0 else "fewer"
    worth = (
        f"scores about {size:.{digits}f} {way} points"
        if for_points
        else f"wins about {size:.{digits}f} {way} games in 100"
    )
    return h("p.cl-quiet", f"Your move {worth} than {other} (between {least:.{digits}f} and {most:.{digits}f}).")


def _chances(table: Table, seat: int, name: str, points: list[TurningPoint]) -> Markup:
    stops = stops_in(table, CHART_POINTS)
    basis = (
        f"Judged from this seat's view, with {imagined_players(table.game)} playing on. The band is the 95% interval."
    )
    return join(
        h("h4", f"Chance of winning: {name}"),
        _chance_chart(chances(table, [seat], stops, usual_worlds(table, len(stops))), points),
        h("p.cl-quiet", basis),
    )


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

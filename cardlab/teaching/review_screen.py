"""“Review my game”: what went well, what to think about, and the turning point, one to a screen.

With compiled code the decisions are measured in playouts. Without it they are the expert's opinion, and say so.
"""

from typing import NamedTuple

from markupsafe import Markup

from cardlab.basics.english import amount, listed
from cardlab.basics.intervals import Estimate
from cardlab.bots.advice import Chance, Reasons, chances, stops_in, usual_worlds
from cardlab.bots.players import imagined_players
from cardlab.bots.review import (
    MOST_JUDGED,
    MOST_MEASURED,
    Decision,
    experts_opinions,
    measured_decisions,
    moves_made,
    times_agreed,
    turning_point,
)
from cardlab.drawing.markup import act, button, h, join
from cardlab.drawing.page import move_in_words, picture
from cardlab.drawing.picture import picture_of
from cardlab.drawing.scene import Scene
from cardlab.engine.table import Table
from cardlab.teaching.extension import teaching_of
from cardlab.teaching.live_table import LiveTable

CHART_POINTS = 30
WELL_PLAYED = "✓ Well played"
OPINION = "The bot's opinion: nothing was measured."


class Page(NamedTuple):
    title: str
    words: Markup
    basis: str  # what the words rest on
    scene: Scene | None = None
    step: int | None = None
    retry: bool = False  # whether the learner had a move to make there
    good: bool = False


def quoted(table: Table, move: str) -> str:
    return f"“{move_in_words(table, move)}”"


class ReviewScreen:
    """A finished game's review, for the person at the screen."""

    def __init__(self, live: LiveTable, *, measured: bool) -> None:
        self._table, self._names = live.table, live.names
        self._seat = live.viewer if isinstance(live.viewer, int) else live.people[0]
        self._pages = [*self._decisions(measured), *_turning_point(live)]
        self._chances = _chances(live.table, self._seat) if measured else []
        self._at = 0

    def on_page(self, at: int) -> None:
        self._at = min(max(int(at), 0), len(self._pages) - 1)

    def _decisions(self, measured: bool) -> list[Page]:
        table, teaching = self._table, teaching_of(self._table.game)
        if not (choices := moves_made(table, self._seat)):
            return [Page("Your choices", h("strong", "You had no choice that could be reviewed."), "")]
        if measured:
            found, most = measured_decisions(table, choices), MOST_MEASURED
            nothing, basis = "The coach found no clearly better move.", "A small difference could be missed."
        else:
            found, most = experts_opinions(table, choices, teaching.strong_preference, teaching.discounted), MOST_JUDGED
            nothing, basis = "The expert bot has no strong advice for you.", OPINION
        pages = [self._decision(each) for each in found]
        seen = f" It looked at {f'{most} of ' if len(choices) > most else ''}your {amount(len(choices), 'choice')}."
        if not measured and not any(each.good for each in found) and (agreed := times_agreed(table, choices)):
            praise = h("strong", f"The expert bot agrees with {amount(agreed, 'move')} of yours.")
            pages.insert(0, Page(WELL_PLAYED, join(praise, seen), basis, good=True))
        if all(each.good for each in found):
            pages.append(Page("Your choices", join(h("strong", nothing), seen), basis))
        return pages

    def _decision(self, decision: Decision) -> Page:
        """The verdict, its reason, the position, and only then a number."""
        then, good = self._table.at(decision.step), decision.good
        move, other = quoted(then, decision.move), quoted(then, decision.other)
        if decision.gain:
            verdict = f"It did better than {other}." if good else f"The move {other} did better."
            basis = _margin(decision.gain, other, then.game.for_points)
        else:
            verdict = f"The expert bot {'much prefers it to' if good else 'would have preferred'} {other}."
            basis = OPINION
        called = {decision.move: "your move", decision.other: "the other move" if good else "that move"}
        why = decision.why(Reasons(then), called.__getitem__)
        view = then.seen_by(self._seat)
        scene = Scene(then.game, self._seat, self._names, view, view, [], step=decision.step)
        words = join(h("strong", f"You chose {move}. {verdict}"), " ", why)
        return Page(WELL_PLAYED if good else "To think about", words, basis, scene, decision.step, True, good)

    def draw(self) -> Markup:
        at, page, name = self._at, self._pages[self._at], self._names[self._seat]
        last = at == len(self._pages) - 1
        title = page.title if name == "You" else f"{name}: {page.title}"
        buttons = h(
            "div.cl-row",
            button("←", act("page", at=at - 1) if at else None, aria_label="Previous", key="previous"),
            not last and button("Next →", act("page", at=at + 1), "cl-main", key="next", data_focus=True),
            page.retry and button("Try again", act("resit", step=page.step), key="retry"),
            button("Close", act("close_review"), last and "cl-main", key="close", data_focus=last),
        )
        note = h(
            "div.cl-note",
            h("h4", title, h("span", f"{at + 1} of {len(self._pages)}")),
            h("p", page.words),
            h("p.cl-quiet", page.basis),
            cls=[page.good and "cl-right"],
        )
        return h(
            "div.cl-review",
            h(
                "div.cl-stack",
                buttons,
                h("div", note, aria_live="polite"),
                self._chances and _chance_chart(self._table, self._chances, page.step),
            ),
            page.scene and h("div.cl-still", picture(page.scene), key=f"page-{at}"),
            data_show=True,
            key="review",
        )


def _turning_point(live: LiveTable) -> list[Page]:
    table = live.table
    if (step := turning_point(table)) is None:
        return []
    winners = listed(live.names[seat] for seat in table.winners)
    if step == len(table.taken):
        verdict = f"{winners} won on the last move, without leading just before it."
    else:
        verdict = f"{winners} {'took the lead here' if step else 'led from the start'}, and never fell behind."
    # Where one step takes several scenes, the game knows which of them is the most telling.
    scenes = live.scenes_of(step)
    scene = next(iter(picture_of(table.game).highlights(scenes)), scenes[0])
    words = join(h("strong", verdict), " ", scene.sentence)
    return [Page("★ The turning point", words, teaching_of(table.game).lead, scene, step)]


def _margin(gain: Estimate, other: str, for_points: bool) -> str:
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
    return f"Your move {worth} than {other} (between {least:.{digits}f} and {most:.{digits}f})."


def _chances(table: Table, seat: int) -> list[Chance]:
    stops = stops_in(table, CHART_POINTS)
    return chances(table, [seat], stops, usual_worlds(table, len(stops)))


def _chance_chart(table: Table, rows: list[Chance], step: int | None) -> Markup:
    last = max(1, *(row.step for row in rows))

    def line(column: str, order: int = 1) -> str:
        return " ".join(f"{row.step},{100 - 100 * row.chance.columns()[column]:.1f}" for row in rows[::order])

    band, middle = h("polygon", points=f"{line('high')} {line('low', -1)}"), h("polyline", points=line("value"))
    mark = step is not None and h("span.cl-mark", h("span", "here"), style=f"left:{min(step / last, 1):.1%}")
    ticks = (h("span.cl-level", f"{level}%", style=f"bottom:{level}%") for level in (0, 50, 100))
    chart = h(
        "div.cl-chances",
        h("svg", band, middle, viewBox=f"0 0 {last} 100", preserveAspectRatio="none"),
        mark,
        ticks,
        h("span.cl-ends", h("span", "first move"), h("span", "last move")),
        role="img",
        aria_label=f"The chance of winning went from {rows[0].chance.value:.0%} to {rows[-1].chance.value:.0%}",
    )
    basis = f"Judged from what you could see, with {imagined_players(table.game)} playing on."
    return h("div", h("h4", "Your chance of winning"), chart, h("p.cl-quiet", basis, " The band is the 95% interval."))

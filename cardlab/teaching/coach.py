"""The coach beside a table: advice on request, and a review once the game is over."""

from collections.abc import Callable
from functools import partial

from markupsafe import Markup

from cardlab.basics.english import amount, figure
from cardlab.bots.advice import Reasons, advise
from cardlab.drawing.markup import act, button, grid, h, join, make
from cardlab.drawing.page import move_in_words
from cardlab.engine.compiling.marks import can_compile
from cardlab.engine.table import Table
from cardlab.teaching.live_table import LiveTable
from cardlab.teaching.review_screen import OPINION, ReviewScreen, quoted


class Coach:
    """Answers “Ask the coach” and “Review my game” at one table."""

    def __init__(self, live: LiveTable) -> None:
        self._live = live
        self._asked_at: list[int] | None = None  # the steps at which it was asked
        self._reply: Markup | None = None
        self._review: ReviewScreen | None = None

    @property
    def _asked(self) -> bool:
        return self._asked_at == self._live.table.steps and (self._live.my_turn or self._live.finished)

    @property
    def review(self) -> ReviewScreen | None:
        """While it is open, it takes the table's place."""
        return self._review if self._asked else None

    def on_coach(self) -> None:
        self._asked_at, self._reply, self._review = self._live.table.steps, None, None

    def on_close_review(self) -> None:
        self._asked_at = None

    def on_think(self) -> None:
        """A second action, so that "thinking" is on the screen during the wait."""
        live = self._live
        if not self._asked or self._reply or self._review:
            return
        if live.finished:
            self._review = ReviewScreen(live, measured=can_compile())
        else:
            self._reply = _weighed_advice(live.table) if can_compile() else _experts_advice(live.table)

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


def _calling(table: Table, just_named: str) -> Callable[[str], str]:
    return lambda move: "it" if move == just_named else f"the move {quoted(table, move)}"


def _to_play(table: Table, move: str) -> Markup:
    words = move_in_words(table, move)
    return button(words, make(move), aria_label=f"Play: {words}")


def _experts_advice(table: Table) -> Markup:
    reasons, named = Reasons(table), partial(quoted, table)
    best, *others = sorted(table.legal_moves, key=reasons.appeal, reverse=True)
    verdict = f"The expert bot would choose {named(best)}." if others else f"There is only one move: {named(best)}."
    return join(
        h("p", h("strong", verdict), " ", reasons.why([best], others, _calling(table, best))),
        h("div.cl-row", _to_play(table, best)),
        h("p.cl-quiet", others and OPINION),
    )


def _weighed_advice(table: Table) -> Markup:
    advice, named = advise(table), partial(quoted, table)
    best, share = (
        "≈ as good as any" if sum(each.close for each in advice.moves) > 1 else "★ best",
        advice.moves[0].chance.share,
    )
    rows = []
    for each in advice.shown:
        value, low, high = (f"{end:.0%}" if share else figure(end) for end in each.chance.columns().values())
        rows.append([_to_play(table, each.move), best if each.close else "worse", value, f"{low} to {high}"])
    others = sum(each.close for each in advice.moves) - 1
    rivals = f" Against {amount(others, 'other move')} it is too close to call." if others else ""
    cut = f" These are {len(rows)} of the {len(advice.moves)} moves." if advice.moves[len(rows) :] else ""
    choice = advice.choice.move
    return join(
        h("p", h("strong", f"Try {named(choice)}."), " ", advice.reason(_calling(table, choice)), rivals),
        grid(["Move", "Verdict", "Chance of winning" if share else "Points", "95% interval"], rows),
        h("p.cl-quiet", advice.figures(named), cut),
    )

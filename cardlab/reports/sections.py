"""`Section`, and the shapes that a report is built from."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from markupsafe import Markup

from cardlab.drawing.markup import h, join
from cardlab.drawing.page import chart_style, read
from cardlab.drawing.replay import packed
from cardlab.drawing.scene import Story
from cardlab.engine.events import ALL_UP
from cardlab.lab import charts
from cardlab.lab.answer import Answer, Example

Part = Markup | Answer  # an answer stands for its chart

# The scenes that a replay keeps: on each side of its moment, at the game's end, and spread over the rest.
AROUND, ENDING, BETWEEN = 35, 15, 35
LONG = 5_000  # steps. A longer game is told only as far as its moment, since telling one takes a millisecond


@dataclass(frozen=True)
class Section:
    """HTML and charts, shown in order."""

    parts: Sequence[Part] = ()

    def outputs(self) -> list[dict[str, Any]]:
        """As a notebook holds them."""
        own = h("style", Markup(read(Path(__file__).with_name("style.css"))), data_once="report")
        outputs = []
        for at, part in enumerate(self.parts):
            if not isinstance(part, Answer):
                outputs.append({"text/html": str(join(not at and [own, chart_style()], h("div.report", part)))})
            elif chart := charts.with_data(part):
                outputs.append(chart)
        return outputs

    def _ipython_display_(self) -> None:
        from IPython.display import display

        for output in self.outputs():
            display(output, raw=True)


def heading(question: str, headline: str) -> Markup:
    """The contents list the question, and the page leads with its answer, if that has not been given already."""
    asked = headline and h("p.asked", question)
    return h("div.heading", asked, h("h2", headline or question, data_short=question))


def fold(label: str, *content: Any) -> Markup:
    return h("details.fold", h("summary", label), *content)


def section(question: str, headline: str, chart: Answer, why: str, *below: Any, exact: Iterable[str] = ()) -> Section:
    """A headline, a chart, a line on why, and whatever goes below. Intervals and counts are in a fold."""
    details = [h("p", sentence) for sentence in exact]
    ranges = h("p.caveat", charts.note_of(chart), " Brackets hold 95% intervals.")
    more = fold("The exact figures", details, ranges) if details else None
    return Section([heading(question, headline), chart, join(why and h("p.meaning", why), h("div.more", below, more))])


def watch(example: Example | None) -> Markup | None:
    """A fold with a replay that opens at the example's moment, and goes on to the end of its game."""
    if example is None:
        return None
    table = example.table()
    moment, steps = example.step(table), len(table.taken)
    shown = steps if steps <= LONG else min(steps, moment + AROUND)
    scenes = Story(table if shown == steps else table.at(shown), ALL_UP).scenes
    at, last = max(bisect_right([scene.step for scene in scenes], moment) - 1, 0) if moment else 0, len(scenes) - 1
    wanted = {
        *range(at - AROUND, at + AROUND),
        *range(last - ENDING, last + 1),
        *np.linspace(0, last, BETWEEN, dtype=int),
    }
    kept = sorted(int(each) for each in wanted if 0 <= each <= last)
    notes = (
        "Player 1 goes first, and all cards are face up.",
        len(kept) < len(scenes) and " Away from this moment, it skips steps.",
        shown < steps and f" It stops at step {shown:,} of {steps:,}.",
    )
    replay = packed([scenes[each] for each in kept], kept.index(at))
    return h("details.fold.watch", h("summary", f"Watch {example.title}"), h("p.caveat", notes), replay)

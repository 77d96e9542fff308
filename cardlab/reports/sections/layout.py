"""`Section`, and the shapes that every section is built from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from markupsafe import Markup

from cardlab.basics.english import capital
from cardlab.basics.intervals import Estimate
from cardlab.drawing.markup import h, join
from cardlab.drawing.page import read
from cardlab.lab import charts
from cardlab.lab.answer import Answer

Part = Markup | Answer  # an answer stands for its chart
HOLDS = {
    "holds": "Yes, it is much the same at every level.",
    "changes in size": "In part: the size depends on how well people play.",
    "reverses": "No: which way it goes depends on how well people play.",
    "unclear": "These games cannot show that it is the same at every level.",
}


@dataclass(frozen=True)
class Section:
    """HTML and charts, shown in order."""

    _parts: Sequence[Part]

    def _outputs(self) -> list[dict[str, Any]]:
        own = h("style", Markup(read(Path(__file__).with_name("style.css"))), data_once="report")
        outputs = []
        for at, part in enumerate(self._parts):
            if not isinstance(part, Answer):
                outputs.append({"text/html": str(join(not at and [own, charts.style()], h("div.report", part)))})
            elif chart := charts.with_data(part):
                outputs.append(chart)
        return outputs

    def _ipython_display_(self) -> None:
        from IPython.display import display

        for output in self._outputs():
            display(output, raw=True)


def headline_of(answer: Answer) -> str:
    """Without its full stop. An answer with no headline has only its sentence."""
    plot, result = answer.plot, answer.result
    return (plot.title if plot else result and result.describe().headline) or answer.sentence.removesuffix(".")


def meaning_of(answer: Answer) -> str:
    return result.meaning() if (result := answer.result) else ""


def heading(question: str, headline: str) -> Markup:
    """The contents list the question, and the page leads with its answer."""
    return h("div.heading", h("p.asked", question), h("h2", headline, data_short=question))


def fold(label: str, *content: Any) -> Markup:
    return h("details.fold", h("summary", label), *content)


def at_each_level(verdict: str, said: Mapping[str, str]) -> Markup | None:
    if len(said) < 2:
        return None
    levels = (h("div", h("dt", capital(level)), h("dd", f"{words}.")) for level, words in said.items())
    return h("div.levels", h("p", h("b", "Does it hold for beginners and experts? "), verdict), h("dl", levels))


def finding(
    question: str, headline: str, meaning: Any, drawn: Iterable[Part], *below: Any, method: Iterable[str] = ()
) -> list[Part]:
    """One finding in the reader's order. Intervals and counts are in the chart, and in the fold."""
    parts: list[Part] = [join(heading(question, headline), meaning and h("p.meaning", meaning))]
    for part in drawn:
        note = isinstance(part, Answer) and charts.note_of(part)
        parts += [part, h("p.note", note)] if note else [part]
    details = [h("p", sentence) for sentence in method]
    ranges = h("p.caveat", "Brackets hold 95% intervals: the range in which the true figure very likely lies.")
    return [*parts, join(below, fold("The exact figures, and how we got them", details, ranges) if details else None)]


def estimate(found: Estimate | None) -> Markup:
    """A table's cell: a value over its interval."""
    if found is None:
        return join("–")
    value, low, high = found.figures()
    return join(value, " ", h("small", f"{low} to {high}" if found.is_bounded else "no interval"))


def table(header: Sequence[str], rows: Iterable[Sequence[Any]], note: str = "") -> Markup:
    """On a phone each row becomes a block, whose cells name their columns."""

    def line(row: Sequence[Any]) -> Markup:
        cells = (h("td", h("div", cell), data_column=name) for name, cell in zip(header[1:], row[1:], strict=True))
        return h("tr", h("th", row[0], scope="row"), cells)

    head = h("thead", h("tr", (h("th", name, scope="col") for name in header)))
    return join(h("div.wide", h("table.figures", head, h("tbody", map(line, rows)))), note and h("p.caveat", note))

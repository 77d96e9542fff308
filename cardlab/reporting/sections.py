"""The parts that report pages are made of."""

import platform
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

import cardlab
from cardlab.analysis.answer import Answer, plot_of
from cardlab.analysis.grid import value_in_words
from cardlab.analysis.leads import highlights
from cardlab.analysis.measures import label
from cardlab.analysis.simulation import COMMON, Run
from cardlab.analysis.win_chances import win_chances
from cardlab.basics.english import capital, listed
from cardlab.basics.intervals import Estimate
from cardlab.drawing.markup import h, join
from cardlab.drawing.page import picture, pictured, read
from cardlab.drawing.picture import picture_of
from cardlab.drawing.replay import offline, packed
from cardlab.drawing.story import Story
from cardlab.engine.events import ALL_UP
from cardlab.engine.game import HOUSE_RULES, Game, definition_of, ruleset_of
from cardlab.files.plugins import plugin_files
from cardlab.files.studies import Study, study_text
from cardlab.widgets.charts import bundle

SHOWPIECE_GAMES = 10
BOTS = {
    "random": "picks any legal move",
    "greedy": "follows a few sensible rules of thumb, without looking ahead",
    "search": "guesses the hidden cards and plays its moves out, as many times for each decision as its number says",
}
MEANINGS = {
    "moves": COMMON["moves"].meaning,
    "choices": "Moves that had an alternative",
    "unfairness": "The largest gap between a side's win share and an even one",
}
HOW_TO_READ = (
    "Brackets hold 95% intervals, and a point of a share is a percentage point. "
    "These results describe bots, not people, under the rulings listed at the end. "
)


class Finding(NamedTuple):
    question: str
    headline: str
    details: Sequence[str]


def finding(question: str, answer: Answer) -> Finding:
    headline = f"{plot.title}." if (plot := plot_of(answer)) else ""
    return Finding(question, headline, [answer.sentence.removeprefix(headline).strip()])


def meaning(game: Game, metric: str) -> str | None:
    own = definition_of(game).columns.get(metric.partition(":")[0])
    return own.meaning if own else MEANINGS.get(metric)


def metric_name(game: Game, metric: str) -> Markup:
    return join(capital(label(metric)), (said := meaning(game, metric)) and [h("br"), h("small", said)])


def estimate(found: Estimate | None) -> Markup:
    """A table's cell: a value over its interval."""
    if found is None:
        return join("–")
    value, low, high = found.figures()
    return join(value, h("br"), h("small", f"{low} to {high}" if found.is_bounded else "no interval"))


@dataclass(frozen=True)
class Section:
    """HTML and charts, shown in order. An answer here is only its chart."""

    _parts: Sequence[Markup | Answer]

    def _ipython_display_(self) -> None:
        from IPython.display import display

        style = h("style", Markup(read(Path(__file__).with_name("sections.css"))), data_once="report")
        for at, part in enumerate(self._parts):
            if not isinstance(part, Answer):
                display({"text/html": str(join(not at and style, h("div.report", part)))}, raw=True)
            elif plot_of(part) is not None:
                display(bundle(part.chart), raw=True)


def explained(heading: str, answer: Answer) -> list[Markup | Answer]:
    return [join(h("h3", heading), h("p", answer.sentence)), answer]


def _bots(names: Iterable[str]) -> list[Markup]:
    kinds = dict.fromkeys(name.partition(":")[0] for name in names)
    return [join(h("b", kind.capitalize()), f" {BOTS.get(kind, 'learnt what pays by practice')}. ") for kind in kinds]


def findings(study: Study, found: Iterable[Finding], bots: Iterable[str]) -> Section:
    items = (
        h(
            "div.finding",
            h("dt", each.question),
            h("dd", each.headline and h("strong", each.headline), (h("p", detail) for detail in each.details)),
        )
        for each in found
    )
    question = study.question and h("p.question", study.question)
    return Section([join(question, h("dl", items), h("p.caveat", HOW_TO_READ, _bots(bots)))])


def _option(game: Game, name: str) -> str:
    return f"{ruleset_of(game).settings[name].label}: {value_in_words(game.options[name])}"


def about(game: Game) -> Section:
    changed = "; ".join(_option(game, name) for name in ruleset_of(game).changes if name != "players")
    printed = (h("li", rule.text) for rule in game.rules.values() if rule.source == "printed")
    return Section(
        [
            join(
                h("p", definition_of(game).aim, changed and f" Set for this study: {changed}."),
                pictured(game, h("div.cl-still", picture(Story(game.deal(7), 0).scenes[-1]))),
                h("p.caveat", f"A deal for {game.players}, as seat 0 sees it. Seats are numbered from 0, clockwise."),
                h("details", h("summary", "The rules in brief"), h("ul", printed)),
            )
        ]
    )


def showpiece(run: Run) -> list[Markup]:
    """The best of a game's own moments in a run's first games, if its picture has such."""
    if not (showpieces := picture_of(run.game).showpieces):
        return []
    found = []
    for number in range(min(run.games.height, SHOWPIECE_GAMES)):
        scenes = Story(run.replay(number), ALL_UP).scenes
        found += [(number, each) for each in showpieces(scenes)]
    if not found:
        return []
    number, best = max(found, key=lambda each: each[1].worth)
    told = f"From game {number}, with all cards up. Rewind and press Play to watch it unfold."
    return [join(h("h3", best.title), h("p", told), packed(best.scenes, best.key, timeline=False))]


def replays(name: str, run: Run) -> Section:
    """A run's highlights, with all cards up. Its `name` tells it from a study's other runs."""
    parts: list[Markup | Answer] = []
    for kind, chosen in highlights(run).items():
        table, heading = run.replay(chosen.game), f"{chosen.title} ({name})" if name else chosen.title
        parts.append(join(h("h3", heading), h("p", chosen.sentence), offline(table)))
        if kind == "comeback":
            parts.append(win_chances(table, seat=table.winners[0], seed=run.seed))
    return Section(parts)


def _reproduction(study: Study, game: Game) -> Markup:
    plugin = [
        part for file in plugin_files(study.every_game()) for part in ("--plugin", Path(file or "your-rules.py").name)
    ]
    seats = [study.bots] if not isinstance(study.bots, list) else study.bots
    names = [bot for bot in seats if isinstance(bot, str)]
    if (
        names != seats
        or study.kind != "balance"
        or study.title
        or study.question
        or {"deck", HOUSE_RULES} & study.options.keys()
    ):
        text = study_text(study)
        return join(
            h("p", "To reproduce this page, save the study below as study.yaml, and run:"),
            h("pre", shlex.join(["cardlab", "report", "study.yaml", *plugin])),
            h("details", h("summary", "study.yaml"), h("pre", text), open=len(text) < 1500),
        )
    bots = ",".join(names)
    flags = ["--games", str(study.games), "--bots", bots, "--seed", str(study.seed), *plugin]
    flags += [part for name, value in ruleset_of(game).changes.items() for part in ("--set", f"{name}={value}")]
    return join(h("p", "To reproduce this page, run:"), h("pre", shlex.join(["cardlab", "report", game.name, *flags])))


def basis(study: Study, game: Game, bots: Iterable[str], varied: Sequence[str] = ()) -> Section:
    """What the results rest on. `varied` names the options that the study changes."""
    touched = {
        rule for name in varied if name in ruleset_of(game).settings for rule in ruleset_of(game).settings[name].rules
    }

    def rules(source: str) -> list[Markup]:
        return [
            h(
                "li",
                rule.text,
                rule.changed and h("b", " (Changed.)"),
                rule.name in touched and h("b", " (Varied here.)"),
            )
            for rule in game.rules.values()
            if rule.source == source
        ]

    packages = [f"{name} {version(name)}" for name in ("numba", "numpy", "polars", "scipy")]
    options = (
        h("li", _option(game, name), name in varied and h("b", " (varied here)"))
        for name, value in game.options.items()
        if value is not None or name in varied
    )
    lists = {
        "Stand-ins, where the printed component was not available": rules("stand-in"),
        "Rulings, where the printed rules are silent or unclear": rules("ruling"),
        "The bots": [h("li", bot) for bot in _bots(bots)],
    }
    return Section(
        [
            join(
                (join(h("h3", heading), h("ul.small", items)) for heading, items in lists.items() if items),
                h("h3", "Parameters and versions"),
                h(
                    "p.small",
                    f"{study.games:,} games for each set of rules, with seed {study.seed}, and these options:",
                ),
                h("ul.small.options", options),
                h("p.small", f"cardlab {cardlab.__version__}, Python {platform.python_version()}, {listed(packages)}."),
                _reproduction(study, game),
            )
        ]
    )


def table(header: Sequence[Any], rows: Iterable[Sequence[Any]], note: str) -> Markup:
    body = (h("tr", h("th", row[0], scope="row"), (h("td", cell) for cell in row[1:])) for row in rows)
    head = h("thead", h("tr", (h("th", name, scope="col") for name in header)))
    return join(h("div.wide", h("table.figures", head, h("tbody", body))), h("p.caveat", note))

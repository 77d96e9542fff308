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
from cardlab.analysis.answer import Answer
from cardlab.analysis.drama import highlights, win_chances
from cardlab.analysis.simulation import Run
from cardlab.analysis.study import Study, study_text
from cardlab.engine.game import Game
from cardlab.engine.markup import h, join
from cardlab.engine.registry import plugin_file
from cardlab.engine.scene import Story
from cardlab.engine.words import listed
from cardlab.ui.charts import bundle
from cardlab.ui.page import picture, read, styled
from cardlab.ui.replay import offline

BOTS = {
    "random": "picks any legal move",
    "greedy": "follows a few sensible rules of thumb, without looking ahead",
    "search": "imagines the hidden cards and plays each move out; its number is playouts per decision",
}


class Finding(NamedTuple):
    question: str
    headline: str
    details: Sequence[str]


def finding(question: str, answer: Answer) -> Finding:
    return Finding(question, f"{answer._plot.title}." if answer._plot else "", [answer.sentence])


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
            elif part._plot is not None:
                display(bundle(part.chart), raw=True)


def explained(heading: str, answer: Answer) -> list[Markup | Answer]:
    return [join(h("h3", heading), h("p", answer.sentence)), answer]


def findings(study: Study, found: Iterable[Finding]) -> Section:
    items = (
        h(
            "div.finding",
            h("dt", each.question),
            h("dd", each.headline and h("strong", each.headline), (h("p", detail) for detail in each.details)),
        )
        for each in found
    )
    caveat = "Brackets hold 95% intervals. These results describe bots, under the rulings listed at the end."
    return Section([join(study.question and h("p.question", study.question), h("dl", items), h("p.caveat", caveat))])


def _options(game: Game, names: Iterable[str]) -> str:
    def value(name: str) -> str:
        given = game.options[name]
        return (
            "a deck of the study's own"
            if name == "deck"
            else {"True": "yes", "False": "no"}.get(str(given), str(given))
        )

    return "; ".join(f"{game._settings[name].label}: {value(name)}" for name in names)


def about(game: Game) -> Section:
    changed = game._changes and f" Set for this study: {_options(game, game._changes)}."
    printed = (h("li", rule.text) for rule in game.rules.values() if rule.source == "printed")
    return Section(
        [
            join(
                h("p", game._definition.aim, f" Here {game.players} play.", changed or None),
                styled(game, h("div.cl-still", picture(Story(game.deal(7), 0).scenes[-1]))),
                h("p.caveat", "A deal, as seat 0 sees it. Seats are numbered from 0, clockwise."),
                h("details", h("summary", "The rules in brief"), h("ul", printed)),
            )
        ]
    )


def replays(runs: Sequence[tuple[str, Run]], kinds: Sequence[str] = ("typical", "longest", "comeback")) -> Section:
    """Games from each named run, with all cards up."""
    parts: list[Markup | Answer] = []
    for name, run in runs:
        for kind, chosen in highlights(run).items():
            if kind in kinds:
                table, heading = run.replay(chosen.game), f"{chosen.title}{f' ({name})' * bool(name)}"
                parts.append(join(h("h3", heading), h("p", chosen.sentence), offline(table)))
                if kind == "comeback":
                    parts.append(win_chances(table, seat=table.winners[0], seed=run.seed))
    return Section(parts)


def _reproduction(study: Study, game: Game) -> Markup:
    plugin = ["--plugin", Path(file).name] if (file := plugin_file(game)) else []
    if study.kind != "balance" or study.title or study.question or "deck" in game._changes:
        return join(
            h("p", "To reproduce this page, save the study below as study.yaml, and run:"),
            h("pre", shlex.join(["cardlab", "report", "study.yaml", *plugin])),
            h("details", h("summary", "study.yaml"), h("pre", study_text(study)), open=len(study_text(study)) < 1500),
        )
    bots = study.bots if isinstance(study.bots, str) else ",".join(study.bots)
    flags = ["--games", str(study.games), "--bots", bots, "--seed", str(study.seed), *plugin]
    flags += [part for name, value in game._changes.items() for part in ("--set", f"{name}={value}")]
    return join(h("p", "To reproduce this page, run:"), h("pre", shlex.join(["cardlab", "report", game.name, *flags])))


def basis(study: Study, game: Game, bots: Iterable[str], varied: Iterable[str] = ()) -> Section:
    """What the results rest on. `varied` names the options that the study changes."""
    touched = {rule for name in varied if name in game._settings for rule in game._settings[name].rules}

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

    kinds = dict.fromkeys(name.partition(":")[0] for name in bots)
    packages = [f"{name} {version(name)}" for name in ("numba", "numpy", "polars", "scipy")]
    lists = {
        "Stand-ins, where the printed component was not available": rules("stand-in"),
        "Rulings, where the printed rules are silent or unclear": rules("ruling"),
        "The bots": [h("li", h("b", kind), f" {BOTS[kind]}.") for kind in kinds],
    }
    return Section(
        [
            join(
                (join(h("h3", heading), h("ul.small", items)) for heading, items in lists.items() if items),
                h("h3", "Parameters and versions"),
                h(
                    "p.small",
                    f"{study.games:,} games for each set of rules, with seed {study.seed}. Options: ",
                    _options(game, _shown(game)),
                    ".",
                ),
                h("p.small", f"cardlab {cardlab.__version__}, Python {platform.python_version()}, {listed(packages)}."),
                _reproduction(study, game),
            )
        ]
    )


def _shown(game: Game) -> list[str]:
    return [name for name, value in game.options.items() if value is not None]


def table(header: Sequence[Any], rows: Iterable[Sequence[Any]], note: str) -> Markup:
    body = (h("tr", h("th", row[0], scope="row"), (h("td", cell) for cell in row[1:])) for row in rows)
    head = h("thead", h("tr", (h("th", name, scope="col") for name in header)))
    return join(h("div.wide", h("table.figures", head, h("tbody", body))), h("p.caveat", note))

"""The last section: what the results rest on, and how to make them again."""

import platform
import shlex
from importlib.metadata import version
from pathlib import Path

from markupsafe import Markup

import cardlab
from cardlab.basics.english import listed
from cardlab.drawing.markup import h, join
from cardlab.engine.definition import HOUSE, RULING, STAND_IN
from cardlab.engine.game import HOUSE_RULES, Game
from cardlab.engine.rules import can_look_ahead
from cardlab.files.plugins import plugin_files
from cardlab.lab.study import Study, study_text
from cardlab.reports.changes import option_text
from cardlab.reports.played import PlayedStudy
from cardlab.reports.sections import fold

SOURCES = {
    HOUSE: "House rules",
    STAND_IN: "Stand-ins, where the printed component was not available",
    RULING: "Our rulings, where the printed rules are silent or unclear",
}
PLAYERS = (
    "Beginners play any legal move.",
    "Casual players follow rules of thumb.",
    "Experts learnt by practice under the printed rules, and have not adapted to any other.",
)


def _reproduction(study: Study, game: Game) -> Markup:
    plugin = [
        part for file in plugin_files(study.every_game()) for part in ("--plugin", Path(file or "your-rules.py").name)
    ]
    seats = [study.bots] if not isinstance(study.bots, list) else study.bots
    names = [bot for bot in seats if isinstance(bot, str)]
    without_flags = study.title, study.question, study.targets, study.conclusion, study.playtests
    if names != seats or study.kind != "balance" or any(without_flags) or {"deck", HOUSE_RULES} & study.options.keys():
        text = study_text(study)
        return join(
            h("p", "To reproduce this page, save the study below as study.yaml, and run:"),
            h("pre", shlex.join(["cardlab", "report", "study.yaml", *plugin])),
            h("details", h("summary", "study.yaml"), h("pre", text), open=len(text) < 1500),
        )
    bots = ",".join(names)
    flags = ["--games", str(study.games), "--bots", bots, "--seed", str(study.seed), *plugin]
    flags += [part for name, value in game.changes.items() for part in ("--set", f"{name}={value}")]
    return join(h("p", "To reproduce this page, run:"), h("pre", shlex.join(["cardlab", "report", game.name, *flags])))


def pace_of(played: PlayedStudy) -> str:
    source = "as in the playtests" if played.measured_pace else "which is a guess"
    return f"Times assume {played.pace:.3g} seconds a turn, {source}."


def _foresight(played: PlayedStudy) -> list[str]:
    if not any(can_look_ahead(setup.game.functions) for setup in played.setups.values()):
        return []
    return ["Casual players and experts weigh what a house rule does, unless a duel showed that they then play worse."]


def basis(played: PlayedStudy) -> Markup:
    study, game, settings = played.study, played.game, played.game.settings
    varied = [*study.grid, *(name for variant in study.variants for name in variant.options)]
    touched = {rule for name in varied if name in settings for rule in settings[name].rules}

    def rules(source: str) -> list[Markup]:
        return [
            h("li", rule.text, rule.changed and h("b", " (Changed.)"), name in touched and h("b", " (Varied here.)"))
            for name, rule in game.rules.items()
            if rule.source == source
        ]

    packages = [f"{name} {version(name)}" for name in ("numba", "numpy", "polars", "scipy")]
    options = (
        h("li", option_text(game, name), name in varied and h("b", " (varied here)"))
        for name, value in game.options.items()
        if value is not None or name in varied
    )
    bots = (h("li", words) for words in (*PLAYERS, *_foresight(played)))
    games = f"The study's own bots played {study.games:,} games for each set of rules, with seed {study.seed}."
    return join(
        h("h3.basis", "What this rests on"),
        (fold(label, h("ul", rules(source))) for source, label in SOURCES.items() if rules(source)),
        fold("The bots", h("ul", bots), h("p", games, " ", pace_of(played))),
        fold(
            "Options, versions, and how to make this page again",
            h("ul.options", options),
            h("p", f"cardlab {cardlab.__version__}, Python {platform.python_version()}, {listed(packages)}."),
            _reproduction(study, game),
        ),
    )

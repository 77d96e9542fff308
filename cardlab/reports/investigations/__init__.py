"""`investigate`: play a study, and give the sections of its report. The templates are short calls of these."""

from __future__ import annotations

from typing import Any

from cardlab.basics.errors import BadValue, CardlabError, warn
from cardlab.engine.game import Game
from cardlab.engine.registry import register
from cardlab.files.typed_yaml import parse_yaml
from cardlab.lab.study import Study, make_study
from cardlab.reports.investigations.balance import Balance
from cardlab.reports.investigations.base import Investigation
from cardlab.reports.investigations.compare import Compare
from cardlab.reports.investigations.sweep import Sweep

KINDS: dict[str, type[Investigation]] = {"balance": Balance, "compare": Compare, "sweep": Sweep}
# What the templates ask if they are told nothing else. Not every game has these options.
EXAMPLES = {
    "variants": [{"name": "printed rules"}, {"name": "no stacking", "options": {"stacking": False}}],
    "grid": {"players": [2, 4, 6]},
}


def _example(game: Game, key: str) -> Any:
    """The game's first rule that can be switched, both ways."""
    if (name := next((name for name, its in game.settings.items() if its.kind is bool), None)) is None:
        raise BadValue(f"The template's {key} do not fit {game.title}. Give your own, as the parameter {key}.")
    warn(f"The template's example does not fit {game.title}, so {name} is varied. Set the parameter {key} to choose.")
    now = game.options[name]
    switched = {"name": f"{name.replace('_', ' ')} {'off' if now else 'on'}", "options": {name: not now}}
    return {name: [now, not now]} if key == "grid" else [{"name": "printed rules"}, switched]


def _checked(study: dict[str, Any]) -> Study:
    try:
        return make_study(study)
    except CardlabError:
        if not (key := next((key for key, example in EXAMPLES.items() if study.get(key) == example), None)):
            raise
    return make_study(study | {key: _example(make_study(study | {key: None}).load(), key)})


def investigate(*, plugin: str | None = None, **study: Any) -> Any:
    """Play a study, given by the keys of a study file. `plugin` is the .py file of a game of your own.

    docs/reports.md lists the sections that the result can show.
    """
    if plugin:
        register(plugin)
    for key in ("options", "variants", "grid"):
        if isinstance(text := study.get(key), str):  # papermill's -p gives text
            study[key] = parse_yaml(text, f"The parameter {key}") if text.strip() else None
    if isinstance(game := study.get("game"), Game):
        study |= {"game": game.name, "options": game.recipe(in_full=False) | (study.get("options") or {})}
    checked = _checked(study)
    return KINDS[checked.kind](checked)

"""`investigate`: run a study, and hold the sections of its report. The templates are a few calls of this."""

from typing import Any

from cardlab.analysis.study import make_study
from cardlab.engine.registry import register
from cardlab.files.typed_yaml import parse_yaml
from cardlab.reporting.investigations.balance import Balance
from cardlab.reporting.investigations.base import Investigation
from cardlab.reporting.investigations.compare import Compare
from cardlab.reporting.investigations.sweep import Sweep

KINDS: dict[str, type[Investigation]] = {"balance": Balance, "compare": Compare, "sweep": Sweep}


def investigate(*, plugin: str | None = None, **study: Any) -> Investigation:
    """Run a study, given by the keys of a study file. `plugin` is the .py file of a game of your own."""
    if plugin:
        register(plugin)
    for key in ("options", "variants", "grid"):
        if isinstance(text := study.get(key), str):  # papermill's -p gives text
            study[key] = parse_yaml(text, f"The parameter {key}") if text.strip() else None
    checked = make_study(study)
    return KINDS[checked.kind](checked)

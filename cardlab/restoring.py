"""`restore`: open again what cardlab saved, whichever kind of thing it is."""

from __future__ import annotations

import os
from typing import Any

from cardlab.basics.errors import BadFile, BadValue
from cardlab.bots.players import Bots
from cardlab.bots.trained import fitted, read_bot
from cardlab.engine.registry import load
from cardlab.files.reading import as_path, parse_json, read_text
from cardlab.files.saves import from_text


def restore(path: str | os.PathLike[str], *, bots: Bots | None = None) -> Any:
    """Open what `save` wrote: a game as its `Table`, a Parquet file as its `Run`, or a `TrainedBot`.

    A file holds no code. To replay a run that a Python function played in, give its `bots` again.
    """
    file = as_path(path)
    if file.suffix.lower() == ".csv":
        raise BadFile(f"{file.name}: a CSV file holds only rows. Save a run as .parquet to open it again.")
    if file.suffix.lower() == ".parquet":
        from cardlab.lab.saved_runs import read_run  # a saved game need not wait for Polars

        return read_run(file, bots)
    if bots is not None:
        raise BadValue(f"bots= is for a run, and {file.name} is not one. To seat bots at a table, use cardlab.play.")
    text = read_text(file)
    if isinstance(content := parse_json(text, file.name), dict) and "weights" in content:
        saved = read_bot(file)
        return fitted(load(saved.game), saved)
    return from_text(text, file.name)

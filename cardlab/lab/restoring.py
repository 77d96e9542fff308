"""`restore`: open again what cardlab saved, whichever kind of thing it is."""

import io
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from cardlab.basics.errors import BadFile, BadValue, CardlabError
from cardlab.bots.players import Bot
from cardlab.bots.trained import fitted, read_bot
from cardlab.engine.registry import load
from cardlab.files.reading import as_path, parse_json, read_text, require_regular
from cardlab.files.saves import from_text
from cardlab.lab.saved_runs import RUN_KEY, plan_in

if TYPE_CHECKING:
    from cardlab.lab.run import Run

TRIED = 5  # games


def _run(file: Path, bots: Bot | Sequence[Bot] | None) -> "Run":
    import polars as pl  # a saved game need not wait for it

    from cardlab.lab.run import COMMON, MOST_WIDE, OUTCOME, Run, play_again, widened

    try:
        require_regular(file)
        content = file.read_bytes()
        metadata, games = pl.read_parquet_metadata(io.BytesIO(content)), pl.read_parquet(content)
    except OSError as error:
        raise BadValue(f"It cannot be read: {error.strerror or 'it is damaged'}.") from None
    except pl.exceptions.PolarsError:
        raise BadValue("It is not a Parquet file, or is damaged.") from None
    if RUN_KEY not in metadata:
        raise BadValue(
            "It does not say which game, options, bots and seed it came from, so it cannot become a run. It is from "
            "an older cardlab, or is not one run's results. Its rows still open with polars.read_parquet."
        )
    plan = plan_in(metadata[RUN_KEY], games.height, bots)
    if missing := [name for name in ("game", *COMMON) if name not in games.columns]:
        raise BadValue(f"It has lost the column {missing[0]!r}.")
    if games.is_empty() or games.schema["outcome"] != OUTCOME or not np.array_equal(games["game"], plan.games):
        raise BadValue("Its rows have been changed since it was saved.")
    run = Run(plan, widened(games) if games.height <= MOST_WIDE else games)
    if bots is not None:  # a name does not show that it is the same function
        play_again(run, TRIED, 0, lambda games, log: None)
    return run


def restore(path: str | os.PathLike[str], *, bots: Bot | Sequence[Bot] | None = None) -> Any:
    """Open what `save` wrote: a game as its `Table`, a Parquet file as its `Run`, or a `TrainedBot`.

    A file holds no code. To replay a run that a Python function played in, give its `bots` again.
    """
    file = as_path(path)
    if file.suffix.lower() == ".csv":
        raise BadFile(f"{file.name}: a CSV file holds only rows. Save a run as .parquet to open it again.")
    if file.suffix.lower() == ".parquet":
        try:
            return _run(file, bots)
        except CardlabError as error:
            raise BadFile(f"{file.name}: {error}") from None
    if bots is not None:
        raise BadValue(f"bots= is for a run, and {file.name} is not one. To seat bots at a table, use cardlab.play.")
    text = read_text(file)
    if isinstance(content := parse_json(text, file.name), dict) and "weights" in content:
        saved = read_bot(file)
        return fitted(load(saved.game), saved)
    return from_text(text, file.name)

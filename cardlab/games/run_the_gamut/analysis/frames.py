"""Run the Gamut's own frames, for `run.frame`."""

import polars as pl

from cardlab.analysis.simulation import Run


def runs(run: Run, games: int | None = None) -> pl.DataFrame:
    """A row for each run that ended. `swept` is false for the one that the game's end cut short."""
    events = run.events("chose", "closed", games=games)
    led = events.with_columns(pl.col("seat", "scale").forward_fill()).filter(pl.col("kind") == "closed")
    number = pl.int_range(pl.len()).over("game")
    return led.select(
        "game", number.alias("run"), "move", "scale", "cards", leader="seat", swept=pl.col("rule") == "sweep"
    )


def challenges(run: Run, games: int | None = None) -> pl.DataFrame:
    """A row for each vote. `bluff` says that the defendant, too, thought the card out of order."""
    events = run.events("chose", "challenged", "judged", games=games)
    judged = events.with_columns(pl.col("scale", "defence").forward_fill()).filter(pl.col("kind") == "judged")
    return judged.select(
        "game", "move", "scale", "card", "defendant",
        challenger="seat", bluff=pl.col("defence") != "fits", against=pl.col("against").list.len(), won="won",
    )  # fmt: skip


FRAMES = {"runs": runs, "challenges": challenges}

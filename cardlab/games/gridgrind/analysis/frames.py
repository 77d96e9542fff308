"""GridGrind's own frames, for `run.frame`."""

import polars as pl

from cardlab.analysis.simulation import Run


def _value(card: str) -> pl.Expr:
    return pl.col(card).str.extract(r"(\d+)").cast(pl.Int32)


def fights(run: Run, games: int | None = None) -> pl.DataFrame:
    """A row for each fight that reached Compare. `flip` is the part of `defence` that was turned up in that turn."""
    events, kind = run.events("began", "supported", "fought", games=games), pl.col("kind")
    events = events.with_columns(pl.col("turn").forward_fill())
    fight = ["game", "turn", "target"]
    flips = events.filter(kind == "supported", "fresh").group_by(fight).agg(flip=pl.col("value").sum())
    return (
        events.filter(kind == "fought")
        .join(flips, fight, "left", maintain_order="left")
        .select(
            *("game", "turn", "move", "seat", "column", "target"),
            attacker="card",
            defender="defender",
            attacker_value=_value("card"),
            defender_value=_value("defender"),
            attack="attack",
            defence="defence",
            flip=pl.col("flip").fill_null(0),
            won="won",
            turned="turned",
        )
    )


FRAMES = {"fights": fights}

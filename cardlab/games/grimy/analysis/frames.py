"""Grimy's own frames, for `run.frame`."""

import polars as pl

from cardlab.analysis.simulation import Run
from cardlab.games.grimy.picture.chains import ENDINGS


def chains(run: Run, games: int | None = None) -> pl.DataFrame:
    """A row for each draw chain. `payer` is null unless `ending` is "paid"."""
    events = run.events("dealt", "chained", *ENDINGS, games=games)
    kind, link = pl.col("kind"), pl.col("kind") == "chained"
    numbered = (
        events.with_columns(
            round=pl.when(kind == "dealt").then("round").forward_fill(),
            chain=(link & (pl.col("links") == 1)).cum_sum().over("game") - 1,
        )
        .filter(kind != "dealt", pl.col("owed") > 0)
        .with_columns(paid=kind == "paid")
    )
    found = numbered.group_by("game", "chain", maintain_order=True).agg(
        pl.col("round", "move").first(),
        starter=pl.col("seat").first(),
        cards=pl.col("card").filter(link),
        totals=pl.col("owed").filter(link),
        owed=pl.col("owed").last(),
        ending=kind.last().replace("chained", "capped"),
        payer=pl.col("seat").filter("paid").first(),
        drawn=pl.col("cards").filter("paid").sum(),
        could_answer=pl.col("answer").is_not_null().filter("paid").first(),
    )
    winners = events.filter(kind == "went-out").select("game", "round", round_winner="seat")
    return found.join(winners, ["game", "round"], "left", maintain_order="left")


FRAMES = {"chains": chains}

"""A house rule that never fired. An answer says so, or "no difference" would be taken for a verdict on the rule."""

from collections.abc import Collection, Iterable

import polars as pl

from cardlab.basics.english import listed
from cardlab.engine.game import Game
from cardlab.engine.variant import fired_columns


def unfired_in(games: Iterable[Game], *frames: pl.DataFrame) -> frozenset[str]:
    """The columns of these games' house rules that are 0 throughout some runs' rows, or some frames of figures."""
    columns = {name for game in games if game.house_rules for name in fired_columns(game.definition)}
    totals: dict[str, float] = {}
    for frame in frames:
        if "metric" in frame.columns:
            counts = frame.filter(pl.col("metric").is_in(columns)).select("metric", "value").rows()
        else:
            counts = [(name, frame[name].sum()) for name in columns if name in frame.columns]
        for name, count in counts:
            totals[name] = totals.get(name, 0) + count
    return frozenset(name for name, total in totals.items() if not total)


def never_fired(columns: Collection[str]) -> str:
    """That in words, with no full stop. It is empty if there are no such columns."""
    names = listed(f"“{name.removesuffix('_fired').replace('_', ' ')}”" for name in sorted(columns))
    return names and f"The house rule{'s' * (len(columns) > 1)} {names} never fired"

"""How a whole number is spread over the games of a run."""

import math
from collections.abc import Mapping

import numpy as np
import polars as pl

from cardlab.basics.intervals import interval
from cardlab.drawing.plot import Plot
from cardlab.engine.state import Array
from cardlab.lab.run import Run

BARS = 30


def bins(values: Array) -> tuple[int, int, int]:
    """The start, width and number of the bars for whole numbers. The last takes in a thin tail."""
    least, most = int(values.min()), int(np.quantile(values, 0.995, method="higher"))
    needed = (most - least + 1) / BARS
    scale = 10 ** max(0, math.floor(math.log10(needed)))
    width = next(step * scale for step in (1, 2, 5, 10) if step * scale >= needed)
    return least // width * width, width, most // width - least // width + 1


def histogram(run: Run, values: Array, layout: tuple[int, int, int] | None = None) -> pl.DataFrame:
    """A row for each bar: middle, label, share, low, high, and an example game (of the last bar, the extreme)."""
    start, width, count = layout or bins(values)
    bar, numbers = np.clip((values - start) // width, 0, count - 1).astype(int), run.games["game"].to_numpy()
    share, n = np.bincount(bar, minlength=count) / len(bar), len(bar)
    low, high = interval(share, share * (1 - share) / n, n, share=True)
    examples = {int(at): int(numbers[first]) for at, first in zip(*np.unique(bar, return_index=True), strict=True)}
    examples[int(bar.max())] = int(numbers[values.argmax()])
    starts = start + width * np.arange(count)
    labels = [f"{at:,}" if width == 1 else f"{at:,} to {at + width - 1:,}" for at in starts]
    if values.max() >= start + width * count:
        labels[-1] = f"{starts[-1]:,} or more"
    shown = {"middle": starts + (width - 1) / 2, "label": labels, "share": share, "low": low, "high": high}
    return pl.DataFrame(shown).with_columns(
        example=pl.Series([examples.get(at) for at in range(count)], dtype=pl.Int64)
    )


def histogram_plot(bars: pl.DataFrame, headline: str, across: str, marks: Mapping[float, str] | None = None) -> Plot:
    tail = f"The last bar is {bars['label'][-1]}. " if bars["label"][-1].endswith("more") else ""
    return Plot(
        "bars", headline, "middle", "share", across, "Share of games",
        percent=True, subtitle=f"{tail}Lines show 95% intervals.", data=bars, marks=tuple((marks or {}).items()),
    )  # fmt: skip

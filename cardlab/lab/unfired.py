"""A house rule that never fired. An answer says so, or "no difference" would be taken for a verdict on the rule."""

import re
from dataclasses import replace

import polars as pl

from cardlab.basics.english import listed
from cardlab.engine.variant import FIRED
from cardlab.lab import wording
from cardlab.lab.answer import AnyAnswer


def unfired(*frames: pl.DataFrame) -> str:
    """A sentence on the rules that fired in none of these games or figures. It is empty if there are none."""
    totals: dict[str, float] = {}
    for frame in frames:
        if "metric" in frame.columns:
            counts = frame.filter(pl.col("metric").str.ends_with(FIRED)).select("metric", "value").rows()
        else:
            counts = [(name, frame[name].sum()) for name in frame.columns if name.endswith(FIRED)]
        for name, count in counts:
            totals[name] = totals.get(name, 0) + count
    names = [f"“{name.removesuffix(FIRED).replace('_', ' ')}”" for name, total in totals.items() if not total]
    return f"The house rule{'s' * (len(names) > 1)} {listed(names)} never fired." if names else ""


def with_unfired(answer: AnyAnswer, *frames: pl.DataFrame) -> AnyAnswer:
    """The same answer, with that sentence first."""
    if not (note := unfired(*frames)):
        return answer
    return replace(answer, sentence=wording.sentence(note, *re.split(r"(?<=\.) ", answer.sentence)))

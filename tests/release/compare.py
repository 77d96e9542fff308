"""A later version may add to what a release had, and may not remove or change any of it."""

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from tests.release.observe import RELEASES, columns, recorded

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def each(part, section=None):
    """Run a test for every release, and every name in one section of its records."""
    cases = [
        pytest.param(release, name, id=f"{release.name}-{name}")
        for release in RELEASES
        for name in (recorded(release, part)[section] if section else recorded(release, part))
    ]
    return pytest.mark.parametrize(("release", "name"), cases)


def losses(old, new, *, lists_may_grow=False, place=""):
    """A line for each thing in `old` that `new` lacks or has changed."""
    if isinstance(old, dict) and isinstance(new, dict):
        found = [f"{place}/{key} is gone" for key in old if key not in new]
        for key in old:
            if key in new:
                found += losses(old[key], new[key], lists_may_grow=lists_may_grow, place=f"{place}/{key}")
        return found
    if lists_may_grow and isinstance(old, list):
        return [f"{place}/{name} is gone" for name in old if name not in new]
    return [] if old == new else [f"{place} was {old!r}, and is {new!r}"]


def assert_same_figures(old, new):
    """`new` may have more columns and more metrics."""
    assert not losses(columns(old), columns(new))
    if "metric" in old.columns:
        new = new.filter(pl.col("metric").is_in(old["metric"].to_list()))
    as_text = (pl.selectors.enum() | pl.selectors.categorical()).cast(pl.String)
    old, new = old.with_columns(as_text), new.select(old.columns).with_columns(as_text)
    assert_frame_equal(old, new, check_dtypes=False, rel_tol=1e-9, abs_tol=1e-12)

"""Writing any frame as Parquet or CSV."""

from __future__ import annotations

import os

import polars as pl

from cardlab.basics.errors import look_up
from cardlab.files.reading import as_path
from cardlab.files.sheets import FORMULA
from cardlab.files.writing import replacing, write_failure


def frame_format(path: str | os.PathLike[str]) -> str:
    """Either "parquet" or "csv", by a file's ending."""
    return look_up("kind of file", as_path(path).suffix, {".parquet": "parquet", ".csv": "csv"})


def for_csv(frame: pl.DataFrame) -> pl.DataFrame:
    lists = pl.selectors.list().cast(pl.List(pl.String)).list.join(" ")
    # A spreadsheet would run text that begins like a formula.
    text = (pl.selectors.string() | pl.selectors.enum()).cast(pl.String).str.replace(f"^({FORMULA.pattern})", "'$1")
    return frame.with_columns(text).with_columns(lists)


def save_frame(frame: pl.DataFrame, path: str | os.PathLike[str], metadata: dict[str, str] | None = None) -> None:
    kind = frame_format(path)
    with replacing(path) as temporary:
        if kind == "csv":
            for_csv(frame).write_csv(temporary)
            return
        try:
            frame.write_parquet(temporary, metadata=metadata)
        except pl.exceptions.ComputeError as error:
            raise write_failure(path, error) from None

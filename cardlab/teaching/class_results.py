"""How a class got on, from the files that its learners handed in. These are counts of the class, not estimates."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

import polars as pl

from cardlab.basics.english import amount, listed
from cardlab.basics.errors import BadFile, warn
from cardlab.drawing.plot import Plot
from cardlab.files.reading import as_path, parse_json, read_text
from cardlab.lab.answer import Answer
from cardlab.lab.wording import headline, sentence
from cardlab.teaching.hand_in import HandedIn, read_hand_in

MOST_FILES = 5_000
MOST_CHARTED = 12
COLUMNS = {
    "learner": pl.String,
    "file": pl.String,
    "course": pl.String,
    "lessons_solved": pl.Int64,
    "rule": pl.String,
    "tried": pl.Int64,
    "missed": pl.Int64,
}


def _by_rule(rows: pl.DataFrame) -> pl.DataFrame:
    """The rules that anyone missed, worst first."""
    name = pl.col("rule").str.replace_all("-", " ")
    if rows["course"].drop_nulls().n_unique() > 1:
        name = pl.format("{} ({})", name, "course")
    return (
        rows.drop_nulls("rule")
        .group_by("course", "rule")
        .agg(learners=(pl.col("missed") > 0).sum(), met=pl.len(), misses=pl.col("missed").sum())
        .filter(pl.col("learners") > 0)
        .sort("learners", "misses", "course", "rule", descending=[True, True, False, False])
        .with_columns(name=name)
    )


def _answer(rows: pl.DataFrame, skipped: list[str]) -> Answer:
    rules, count = _by_rule(rows), rows["file"].n_unique()
    learners, title, detail, plot = amount(count, "learner"), "Nobody missed a rule", "", None
    if rules.height:
        worst = rules.row(0, named=True)
        tied = rules.filter(learners=worst["learners"]).height > 1
        title = headline(f"{'Among the rules' if tied else 'The rule'} missed most: {worst['name']}")
        detail = f", by {worst['learners']} of the {worst['met']} who met it"
        shown = f"The {MOST_CHARTED} most missed of {rules.height} rules. " if rules.height > MOST_CHARTED else ""
        plot = Plot(
            "dots", title, "name", "learners",
            y_title="Learners who missed it at least once",
            subtitle=f"{shown}In lessons and practice, among {learners}.",
            data=rules.head(MOST_CHARTED),
            span=(0, count + 0.5),
        )  # fmt: skip
    # The warnings name the files too, so a long list of them can be left out.
    left_out = [f"Skipped {amount(len(skipped), 'file')}.", f"See {listed(skipped)}."] if skipped else []
    return Answer(rows, sentence(f"{learners} handed in. {title}{detail}.", *left_out), plot, headline=title)


def _rows(file: str, work: HandedIn) -> list[dict[str, Any]]:
    """Someone who has met no rule yet still has a row."""
    who = {"learner": work.learner, "file": file}
    rows = [
        who
        | {"course": course, "lessons_solved": len(record.solved)}
        | {"rule": rule, "tried": record.tried[rule or ""], "missed": record.missed[rule or ""]}
        for course, record in work.records().items()
        if record.solved or record.tried
        for rule in sorted(record.tried) or [None]  # type: ignore[list-item]
    ]
    return rows or [who | {"lessons_solved": 0, "tried": 0, "missed": 0}]


def _files_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise BadFile(f"There is no folder {folder}. Put the files that were handed in into one, and name that.")
    files: list[Path] = []
    for file in folder.rglob("*"):
        if not file.is_dir() and not any(part.startswith(".") for part in file.relative_to(folder).parts):
            files.append(file)
        if len(files) > MOST_FILES:
            raise BadFile(f"{folder} holds more than the limit of {MOST_FILES:,} files.")
    return sorted(files)


def class_results(folder: str | os.PathLike[str]) -> Answer:
    """Which rules does a class miss most? `folder` holds the files that learners saved with "Hand in my work".

    The frame has a row for each learner, course and rule. A bad file is named and skipped. Of one learner's files, the
    latest counts.
    """
    root = as_path(folder)
    latest: dict[tuple[str, str], tuple[str, HandedIn]] = {}
    skipped = []
    for file in _files_in(root):
        name = file.relative_to(root).as_posix()
        try:
            work = read_hand_in(parse_json(read_text(file), name), name)
        except BadFile as error:
            warn(f"{error} It was skipped.")
            skipped.append(name)
            continue
        who = work.learner.casefold(), work.browser
        if who not in latest or work.at >= latest[who][1].at:
            latest[who] = name, work
    if not latest:
        raise BadFile(f"{root} holds no file that a learner saved with “Hand in my work”.")
    rows = pl.DataFrame([row for each in latest.values() for row in _rows(*each)], schema=COLUMNS)
    return _answer(rows, skipped)

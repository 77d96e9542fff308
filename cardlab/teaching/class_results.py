"""How a class got on, from the files that its learners handed in. These are counts of the class, not estimates."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from cardlab.basics.english import amount, listed
from cardlab.basics.errors import BadFile, warn
from cardlab.drawing.plot import Plot
from cardlab.files.reading import as_path, parse_json, read_text
from cardlab.lab.answer import Answer, Result, Words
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


@dataclass(frozen=True)
class ClassResults(Result):
    rows: pl.DataFrame
    skipped: list[str]  # the names of files

    def frame(self) -> pl.DataFrame:
        return self.rows

    def _by_rule(self) -> pl.DataFrame:
        """The rules that anyone missed, worst first."""
        name = pl.col("rule").str.replace_all("-", " ")
        if self.rows["course"].drop_nulls().n_unique() > 1:
            name = pl.format("{} ({})", name, "course")
        return (
            self.rows.drop_nulls("rule")
            .group_by("course", "rule")
            .agg(learners=(pl.col("missed") > 0).sum(), met=pl.len(), misses=pl.col("missed").sum())
            .filter(pl.col("learners") > 0)
            .sort("learners", "misses", "course", "rule", descending=[True, True, False, False])
            .with_columns(name=name)
        )

    def describe(self) -> Words:
        rules = self._by_rule()
        said = [f"{amount(self.rows['file'].n_unique(), 'learner')} handed in."]
        headline = "Nobody missed a rule"
        if rules.height:
            worst = rules.row(0, named=True)
            tied = rules.filter(pl.col("learners") == worst["learners"]).height > 1
            headline = f"{'Among the rules' if tied else 'The rule'} missed most: {worst['name']}"
            said.append(f"{headline}, by {worst['learners']} of the {worst['met']} who met it.")
        else:
            said.append(f"{headline}.")
        if self.skipped:
            said.append(f"Skipped: {listed(self.skipped)}.")
        return Words(headline, " ".join(said))

    def plot(self, headline: str) -> Plot | None:
        rules = self._by_rule()
        if not rules.height:
            return None
        shown = f"The {MOST_CHARTED} most missed of {rules.height} rules. " if rules.height > MOST_CHARTED else ""
        return Plot(
            "dots",
            headline,
            x="name",
            y="learners",
            y_title="Learners who missed it at least once",
            subtitle=f"{shown}In lessons and practice, among {amount(self.rows['file'].n_unique(), 'learner')}.",
            data=rules.head(MOST_CHARTED),
            span=(0, self.rows["file"].n_unique() + 0.5),
        )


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
    return ClassResults(rows, skipped).answer()

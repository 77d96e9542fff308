"""How a class got on, from the files that its learners handed in. These are counts of the class, not estimates."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Any

import polars as pl
from markupsafe import Markup

from cardlab.basics.english import amount, capital, listed
from cardlab.basics.errors import BadFile, warn
from cardlab.drawing.markup import grid, h, join
from cardlab.drawing.page import styles
from cardlab.drawing.plot import Plot
from cardlab.engine.registry import GAMES, as_game
from cardlab.files.reading import as_path, parse_json, read_text
from cardlab.lab.answer import Answer
from cardlab.lab.wording import headline, sentence
from cardlab.teaching.hand_in import HandedIn, Outline, outline_of, read_hand_in
from cardlab.teaching.lesson_file import read_course
from cardlab.teaching.progress import Record
from cardlab.teaching.syllabus import fit_course

MOST_FILES = 5_000
MOST_CHARTED = 12
MOST_SHOWN = 5  # rules, before the rest are folded away
WHO = {"learner": pl.String, "file": pl.String, "course": pl.String}
COLUMNS = WHO | {"lessons_solved": pl.Int64, "rule": pl.String, "tried": pl.Int64, "missed": pl.Int64}
LESSON_COLUMNS = WHO | {"number": pl.Int64, "lesson": pl.String, "solved": pl.Boolean}
WORD_COLUMNS = dict.fromkeys(("course", "rule", "text", "lesson"), pl.String)

Files = list[tuple[str, HandedIn]]  # each with its name, oldest first


# Who is who


@dataclass(frozen=True)
class _Learner:
    files: Files

    @property
    def name(self) -> str:
        return self.files[-1][1].learner

    @property
    def file(self) -> str:
        return self.files[-1][0]

    @property
    def other_names(self) -> list[str]:
        return sorted({work.learner for _, work in self.files if work.learner.casefold() != self.name.casefold()})

    def records(self) -> dict[str, Record]:
        """By course. Of each browser the latest file counts, and work that was carried between browsers counts once."""
        latest: dict[str, dict[str, Record]] = {}
        for _, work in self.files:
            for course, record in work.records().items():
                latest.setdefault(course, {})[work.browser] = record
        whole = {course: reduce(or_, records.values()) for course, records in latest.items()}
        return {course: record for course, record in whole.items() if record != Record()}


def _learners(files: Files) -> list[_Learner]:
    """Files are one learner's if they have the same name and browser, or if one follows on from the other."""

    def signed(work: HandedIn) -> list[tuple[str, str]]:
        return [(name.casefold(), browser) for name, browser in work.signatures]

    same: dict[tuple[str, str], frozenset[tuple[str, str]]] = {}
    for signatures in {signed(work)[-1]: signed(work) for _, work in files}.values():
        group = frozenset(signatures).union(*(same.get(each, ()) for each in signatures))
        same |= dict.fromkeys(group, group)
    grouped: dict[object, Files] = {}
    for name, work in files:
        grouped.setdefault(same[signed(work)[-1]], []).append((name, work))
    return sorted(map(_Learner, grouped.values()), key=lambda learner: learner.file)


# What they were taught


def _printed_outline(course: str) -> Outline:
    """For older files, which say neither which house rules were set nor what a teacher's own lessons were."""
    name, own_lessons, _ = course.partition("/")
    if name not in GAMES:
        return Outline(title=name, lessons={}, rules={}, taught_in={})
    game = as_game(name)
    outline = outline_of(game, [] if own_lessons else fit_course(read_course(game), game).lessons)
    return outline.model_copy(update={"rules": {name: f"As printed: {text}" for name, text in outline.rules.items()}})


def _outline(course: str, files: Files, solved: set[str]) -> Outline:
    """Where files differ, as under other house rules, the latest has its way, and the others add what it lacks."""
    outlines = [work.courses[course] for _, work in reversed(files) if course in work.courses]
    whole = (outlines[0] if outlines else _printed_outline(course)).model_copy(deep=True)
    bare = Outline(title="", lessons={key: key for key in sorted(solved)}, rules={}, taught_in={})
    for outline in (*outlines, bare):
        for part in ("lessons", "rules", "taught_in"):
            for key, value in getattr(outline, part).items():
                getattr(whole, part).setdefault(key, value)
    return whole


# The answer


def _rule_table(rules: pl.DataFrame) -> Markup:
    rows = (
        [
            join(h("b", capital(rule["rule"].replace("-", " ")), ". "), rule["text"]),
            f"{rule['learners']} of {rule['met']}",
            rule["lesson"] or "None: see the Rules tab",
        ]
        for rule in rules.iter_rows(named=True)
    )
    return h("div.cl-again", grid(["Rule", "Missed by", "Lesson that teaches it"], rows))


def _lesson_table(lessons: pl.DataFrame, notes: dict[str, str]) -> Markup:
    def row(own: pl.DataFrame) -> list[Any]:
        stars = [
            h("span", "★" if solved else "·", role="img", aria_label="solved" if solved else "not solved")
            for solved in own["solved"]
        ]
        return [join(own["learner"][0], h("small", notes[own["file"][0]])), own["solved"].sum(), *stars]

    by_name = lessons.sort(pl.col("learner").str.to_lowercase(), maintain_order=True)
    totals = lessons.group_by("number", "lesson", maintain_order=True).agg(pl.col("solved").sum())
    heads = [h("span", f"{number}. {title}") for number, title, _ in totals.rows()]
    rows = [*map(row, by_name.partition_by("file")), ["Solved by", "", *totals["solved"]]]
    return h("div.cl-register", grid(["Learner", "Stars", *heads], rows, total=True))


@dataclass(frozen=True, kw_only=True)
class ClassResults(Answer):
    """An `Answer` with two more frames: `rules`, those to teach again, and `lessons`, who has solved which."""

    rules: pl.DataFrame = field(repr=False)
    lessons: pl.DataFrame = field(repr=False)
    _titles: dict[str, str] = field(repr=False)  # by course
    _notes: dict[str, str] = field(repr=False)  # what tells a learner apart, by file

    def _course(self, course: str) -> Markup:
        rules, lessons = self.rules.filter(course=course), self.lessons.filter(course=course)
        rest = rules[MOST_SHOWN:]
        return h(
            "section.cl-stack",
            h("h3", self._titles[course]),
            rules.height > 0 and join(h("h4", "Rules to teach again"), _rule_table(rules.head(MOST_SHOWN))),
            rest.height > 0 and h("details", h("summary", amount(rest.height, "more rule")), _rule_table(rest)),
            lessons.height > 0 and join(h("h4", "Lessons solved"), _lesson_table(lessons, self._notes)),
        )

    def _repr_html_(self) -> str:
        idle = self.frame.filter(pl.col("course").is_null())["learner"]
        return str(
            h("style", Markup(styles()), data_once="cardlab")
            + h(
                "div.cl.cl-stack.cl-class",
                h("p.cl-aim", self.sentence),
                map(self._course, self._titles),
                len(idle) > 0 and h("p", f"Nothing solved or tried yet: {', '.join(idle)}."),
                h("p.cl-quiet", "“Missed by” is out of the learners who met the rule, in a lesson or in practice."),
            )
        )

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display({"text/html": self._repr_html_(), "text/plain": str(self)}, raw=True)

    def __str__(self) -> str:
        def line(rule: dict[str, Any]) -> str:
            lesson = f" Lesson {rule['lesson']}" if rule["lesson"] else ""
            return f"- {rule['name']}, missed by {rule['learners']} of {rule['met']}. {rule['text'] or ''}{lesson}"

        return "\n".join([self.sentence, *map(line, self.rules.head(MOST_SHOWN).iter_rows(named=True))])


def _by_rule(frame: pl.DataFrame, outlines: dict[str, Outline], titles: dict[str, str]) -> pl.DataFrame:
    """The rules that anyone missed, worst first."""
    words = []
    for course, outline in outlines.items():
        lessons = {key: f"{number}. {title}" for number, (key, title) in enumerate(outline.lessons.items(), 1)}
        words += [
            (course, rule, text, lessons.get(outline.taught_in.get(rule, ""))) for rule, text in outline.rules.items()
        ]
    name = pl.col("rule").str.replace_all("-", " ")
    return (
        frame.drop_nulls("rule")
        .group_by("course", "rule")
        .agg(learners=(pl.col("missed") > 0).sum(), met=pl.len(), misses=pl.col("missed").sum())
        .filter(pl.col("learners") > 0)
        .join(pl.DataFrame(words, schema=WORD_COLUMNS, orient="row"), on=["course", "rule"], how="left")
        .sort("learners", "misses", "course", "rule", descending=[True, True, False, False])
        .with_columns(name=pl.format("{} ({})", name, pl.col("course").replace(titles)) if len(titles) > 1 else name)
    )


def _in_words(rules: pl.DataFrame, count: int, skipped: Sequence[str]) -> tuple[str, str, Plot | None]:
    """The headline, the sentence and the chart."""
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
    return title, sentence(f"{learners} handed in. {title}{detail}.", *left_out), plot


def _rule_rows(learner: _Learner, records: dict[str, Record]) -> list[tuple[Any, ...]]:
    """Someone who has met no rule yet still has a row."""
    rows: list[tuple[Any, ...]] = [
        (course, len(record.solved), rule or None, record.tried[rule], record.missed[rule])
        for course, record in records.items()
        for rule in sorted(record.tried) or [""]
    ]
    return [(learner.name, learner.file, *row) for row in rows or [(None, 0, None, 0, 0)]]


def _note(learner: _Learner, learners: Sequence[_Learner]) -> str:
    namesake = any(other is not learner and other.name.casefold() == learner.name.casefold() for other in learners)
    return " ".join([*([learner.file] if namesake else []), *(f"(was {name})" for name in learner.other_names)])


def _results(files: Files, skipped: Sequence[str]) -> ClassResults:
    learners = _learners(files)
    records = [(learner, learner.records()) for learner in learners]
    outlines = {
        course: _outline(course, files, {key for _, own in records for key in own.get(course, Record()).solved})
        for course in sorted({course for _, own in records for course in own})
    }
    titles = {course: ": ".join([each.title, *course.split("/")[1:]]) for course, each in outlines.items()}
    frame = pl.DataFrame([row for each in records for row in _rule_rows(*each)], schema=COLUMNS, orient="row")
    lessons = [
        (learner.name, learner.file, course, number, title, key in record.solved)
        for learner, own in records
        for course, record in own.items()
        for number, (key, title) in enumerate(outlines[course].lessons.items(), 1)
    ]
    rules = _by_rule(frame, outlines, titles)
    title, words, plot = _in_words(rules, len(learners), skipped)
    return ClassResults(
        frame,
        words,
        plot,
        headline=title,
        rules=rules,
        lessons=pl.DataFrame(lessons, schema=LESSON_COLUMNS, orient="row"),
        _titles=titles,
        _notes={learner.file: _note(learner, learners) for learner in learners},
    )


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


def class_results(folder: str | os.PathLike[str]) -> ClassResults:
    """Who has solved which lesson, and which rules need teaching again?

    `folder` holds the files that learners saved with "Hand in my work". A bad file is named and skipped. The `frame`
    has a row for each learner, course and rule.
    """
    root, files, skipped = as_path(folder), [], []
    for file in _files_in(root):
        name = file.relative_to(root).as_posix()
        try:
            files.append((name, read_hand_in(parse_json(read_text(file), name), name)))
        except BadFile as error:
            warn(f"{error} It was skipped.")
            skipped.append(name)
    if not files:
        raise BadFile(f"{root} holds no file that a learner saved with “Hand in my work”.")
    return _results(sorted(files, key=lambda each: each[1].at), skipped)

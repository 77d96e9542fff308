"""`report`: run a template or a user's notebook, and publish its page with the notebook and the data beside it."""

from __future__ import annotations

import os
import tempfile
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import quote
from uuid import uuid4

import nbformat
from bs4 import BeautifulSoup
from nbformat import NotebookNode

from cardlab.basics.errors import BadValue, plain, warn, warnings_to
from cardlab.drawing.markup import h
from cardlab.engine.game import Game
from cardlab.files.plugins import plugin_files, plugin_for
from cardlab.files.reading import AnyPath, as_path
from cardlab.files.writing import LEDGER, Ledger, require_writable
from cardlab.lab.study import Study, make_study, read_study
from cardlab.reports.execute import execute, read_notebook
from cardlab.reports.export import export, title_in
from cardlab.reports.investigation import title_of
from cardlab.reports.notebooks import shipped
from cardlab.reports.parameters import INJECTED, checked, defaults, last_run, typed
from cardlab.reports.prose import prose

Subject = Game | str | os.PathLike[str]
FOLDER = Path("reports")
_listening = threading.Lock()  # Python has one set of warning filters for all threads


class _Warnings(list[str]):
    """What cardlab assumed or left out for one page. Each is said once, however often its file is read."""

    def add(self, sentence: str) -> None:
        if sentence not in self:
            self.append(sentence)
            warn(sentence)

    @contextmanager
    def listening(self) -> Iterator[None]:
        heard: list[str] = []
        try:
            with _listening, warnings_to(heard.append):
                yield
        finally:
            for sentence in heard:
                self.add(sentence)


@dataclass(frozen=True)
class _UsersNotebook:
    """With its parameters checked."""

    file: Path
    parameters: dict[str, Any]
    title: str | None
    has_data: bool  # it is a study's report, whose data lies beside it


def _refuse_overridden(study: Mapping[str, Any], options: Iterable[str], changes: Mapping[str, Any]) -> None:
    """A change that the grid, or every variant, sets again would change nothing."""
    grid, variants = study.get("grid"), study.get("variants")
    for name in (*options, *changes.keys() & {"bots"}):
        if isinstance(grid, dict) and plain(name) in map(plain, grid):
            raise BadValue(f"The study's grid sets {name}, so yours would not be used. Change it in the grid.")
        if variants and isinstance(variants, list):
            own = ([*(each.get("options") or ()), *["bots"] * bool(each.get("bots"))] for each in variants)
            if all(plain(name) in map(plain, names) for names in own):
                raise BadValue(f"Every variant sets {name}, so yours would not be used. Change it in the variants.")


def _users_notebook(
    file: Path, options: Mapping[str, Any], parameters: Mapping[str, Any], given: dict[str, Any]
) -> _UsersNotebook:
    """`--games` and the like stand for parameters of those names. Text is read as the command line's is."""
    notebook = read_notebook(file)
    known, before = defaults(notebook), last_run(notebook)
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    is_study, now = "cardlab.investigate(" in code, known | before
    if options:
        if not isinstance(old := now.get("options") or {}, dict):
            raise BadValue(f"The options of {file.name} are not a dict, so none can be added. Use -p options.")
        changed = set(map(plain, options))
        given["options"] = {name: value for name, value in old.items() if plain(name) not in changed} | dict(options)
    if twice := given.keys() & parameters.keys():
        raise BadValue(f"{min(twice)} is given twice: by itself, and as a parameter. Leave one out.")
    title = given.get("title") if is_study and "title" in known else given.pop("title", None)
    for name in ("bots", "plugin"):
        if isinstance(several := given.get(name), list) and len(several) == 1:
            given[name] = several[0]
    if isinstance(given.get("plugin"), list):
        raise BadValue("A notebook takes one --plugin, as its parameter of that name.")
    values = checked(notebook, {**given, **parameters})
    values |= {name: typed(name, text, known[name]) for name, text in values.items() if isinstance(text, str)}
    if is_study:
        _refuse_overridden(now | values, options, values)
    has_data = is_study and "study.save(data)" in code and str(before.get("data")).endswith(".parquet")
    return _UsersNotebook(file, values, title, has_data and "data" not in values)


@dataclass(frozen=True)
class _Job:
    """A page that is to be made."""

    name: str
    source: Study | _UsersNotebook
    warnings: _Warnings


def _job(
    subject: Subject, options: Mapping[str, Any], parameters: Mapping[str, Any], changes: Mapping[str, Any]
) -> _Job:
    with (warnings := _Warnings()).listening():
        if not isinstance(subject, Game) and (file := as_path(subject)).suffix.lower() == ".ipynb":
            return _Job(file.stem, _users_notebook(file, options, parameters, dict(changes)), warnings)
        if parameters:
            raise BadValue("Parameters are for a notebook of your own. For a game or a study, use --games or --set.")
        # A plugin has been run in this process, and `_run` hands on what the study needs of it.
        return _Job(*_study(subject, options, {key: changes[key] for key in changes if key != "plugin"}), warnings)


def _study(subject: Subject, options: Mapping[str, Any], changes: Mapping[str, Any]) -> tuple[str, Study]:
    """A name for the page, and the study with the caller's changes."""
    if isinstance(subject, Game):
        name, values = None, {"game": subject.name, "options": subject.recipe(in_full=False)}
    elif isinstance(subject, str) and not Path(subject).suffix:
        name, values = None, {"game": subject, "options": {}}
    else:
        name, values = as_path(subject).stem, read_study(subject).model_dump()
    _refuse_overridden(values, options, changes)
    study = make_study({**values, **changes, "options": {**values["options"], **options}})  # type: ignore[dict-item]
    return name or study.game, study


@dataclass(frozen=True)
class _Result:
    title: str
    notebook: NotebookNode
    data: bytes | None  # as Parquet
    warnings: list[str]
    folder: Path | None = None  # where its pictures are


def _run(job: _Job) -> _Result:
    source, warnings = job.source, job.warnings
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch, "data.parquet")
        if isinstance(source, _UsersNotebook):
            values = source.parameters | ({"data": data} if source.has_data else {})
            notebook = execute(source.file, values, own=True, on_warning=warnings.add)
            title, folder = source.title or title_in(notebook) or job.name, source.file.resolve().parent
        else:
            unused = {"variants", "grid"} - {{"compare": "variants", "sweep": "grid"}.get(source.kind)}
            with warnings.listening():
                title, folder, values = title_of(source), None, source.model_dump(exclude=unused)
                values |= {"plugin": plugin_for(source.every_game(), Path(scratch)), "data": str(data)}
            notebook = execute(shipped() / "templates" / f"{source.kind}.ipynb", values, on_warning=warnings.add)
        return _Result(title, notebook, data.read_bytes() if data.exists() else None, warnings, folder)


def _notebook_text(notebook: NotebookNode, data: Path) -> str:
    """The notebook as if it had written its data to the file beside it."""
    for cell in notebook.cells:
        if INJECTED in cell.metadata.get("tags", ()):
            lines = (
                f"data = {data.name!r}" if line.startswith("data = ") else line for line in cell.source.split("\n")
            )
            cell.source = "\n".join(lines)
    return str(nbformat.writes(notebook))


def _summary(notebook: NotebookNode) -> list[NotebookNode]:
    """Its findings, or else its first paragraph."""
    if found := [cell for cell in notebook.cells if "findings" in cell.metadata.get("tags", ())]:
        return [NotebookNode(cell, id=uuid4().hex) for cell in found]  # Two notebooks may use the same ids.
    shown = (cell for cell in notebook.cells if "remove-cell" not in cell.metadata.get("tags", ()))
    paragraphs = (
        each
        for cell in shown
        if cell.cell_type == "markdown"
        for each in BeautifulSoup(prose(cell.source), "html.parser")("p")
    )
    return [nbformat.v4.new_markdown_cell(str(first)) for first in islice(paragraphs, 1)]


def _index(results: Mapping[Path, _Result], pages: Mapping[str, str]) -> str:
    """What each report found, under a link to its page."""
    cells = []
    for page, result in results.items():
        link = {"text/html": str(h("h2", h("a", result.title, href=quote(page.name))))}
        cells += [
            nbformat.v4.new_code_cell(outputs=[nbformat.v4.new_output("display_data", link)]),
            *_summary(result.notebook),
        ]
    title = "Notebooks" if all(result.folder for result in results.values()) else "Studies"
    return export(nbformat.v4.new_notebook(cells=cells), title=title, pages=pages)


def _publish(
    ledger: Ledger, results: Mapping[Path, _Result], index: Path | None, named: Path | None, code: bool
) -> list[Path]:
    """Write the pages, each with its notebook and data, and their index. Only `named` may replace a user's file."""
    files: dict[Path, bytes] = {}
    moved = {}

    def place(wanted: Path) -> Path:
        if wanted == named:
            return wanted
        file = ledger.place_for(
            wanted, taken=[*files, *(page for page in (*results, index) if page and page != wanted)]
        )
        if file != wanted:
            moved[wanted] = file
        return file

    places = {wanted: place(wanted) for wanted in results}
    links = {quote(f"{wanted.stem}.ipynb"): quote(page.name) for wanted, page in places.items()} if index else {}
    pages = {}
    for wanted, result in results.items():
        page = places[wanted]
        notebook, pages[page] = place(page.with_suffix(".ipynb")), result
        files[page] = b""  # it is listed first, but shows the parameters as the notebook is saved with them
        if result.data is None:
            files[notebook] = nbformat.writes(result.notebook).encode()
        else:
            data = place(page.with_suffix(".parquet"))
            files |= {notebook: _notebook_text(result.notebook, data).encode(), data: result.data}
        html = export(
            result.notebook, title=result.title, code=code, warnings=result.warnings, folder=result.folder, pages=links
        )
        files[page] = html.encode()
    if index:
        files = {place(index): _index(pages, links).encode(), **files}
    ledger.write(files)
    for wanted, file in moved.items():
        warn(f"{wanted} may hold your own work or another report, so it was left as it is. The new one is {file.name}.")
    return list(files)


def report(
    subject: Subject | Sequence[Subject],
    *,
    games: int | None = None,
    bots: str | Sequence[str] | None = None,
    seed: int | None = None,
    options: Mapping[str, Any] | None = None,
    title: str | None = None,
    out: AnyPath | None = None,
    parameters: Mapping[str, Any] | None = None,
    code: bool = False,
) -> Path:
    """Write one offline HTML page about a game or a study file, or from a notebook with its `parameters`.

    It goes to `out`, or into the folder reports, and its path is returned. With `code`, it shows the code too.
    Given several subjects, `out` is their index page.
    Nothing is written unless everything succeeds, and no file of yours is replaced except `out`.
    """
    return write_report(subject, options, out, parameters, code, games=games, bots=bots, seed=seed, title=title)[0]


def _target(out: AnyPath | None, jobs: Sequence[_Job], several: bool) -> Path:
    """The page, or the index of several."""
    if out is None:
        return FOLDER / f"{'index' if several else jobs[0].name}.html"
    if (file := as_path(out)).suffix.lower() != ".html":
        meant = file / f"{jobs[0].name}.html" if file.is_dir() else Path(f"{file.stem}.html")
        raise BadValue(f"A report's file ends in .html. Did you mean {str(meant)!r}?")
    return file


def write_report(
    subject: Subject | Sequence[Subject],
    options: Mapping[str, Any] | None,
    out: AnyPath | None,
    parameters: Mapping[str, Any] | None,
    code: bool = False,
    **given: Any,
) -> list[Path]:
    """As `report`, but returns every file that it wrote, with the page to open first."""
    bots = given.get("bots")
    if any(map(callable, bots if isinstance(bots, list | tuple) else [bots])):
        raise BadValue("A report runs in a process of its own, so it takes bots by name only. Try simulate or ladder.")
    if not isinstance(options, Mapping | None):
        raise BadValue(f"options holds each option by name, such as {{'players': 3}}, not {options!r:.60}.")
    if not isinstance(parameters, Mapping | None):
        raise BadValue(f"parameters holds each one by name, such as {{'games': 500}}, not {parameters!r:.60}.")
    several = isinstance(subject, Sequence) and not isinstance(subject, str)
    subjects: Any = subject if several else [subject]
    changes = {key: value for key, value in given.items() if value is not None}
    if not (jobs := [_job(each, options or {}, parameters or {}, changes) for each in subjects]):
        raise BadValue("Name at least one game, study file or notebook.")
    may_use_plugin = (not isinstance(job.source, Study) or plugin_files(job.source.every_game()) for job in jobs)
    if "plugin" in changes and not any(may_use_plugin):
        for job in jobs:
            job.warnings.add("Nothing from --plugin is in this report. A house rule must be named in house_rules too.")
    target = _target(out, jobs, several)
    pages = {target.with_name(f"{job.name}.html") if several else target: job for job in jobs}
    if len({*pages, target}) < len(jobs) + several:
        raise BadValue("Two of these pages would have the same name. Rename a study file.")
    if out is None:
        FOLDER.mkdir(exist_ok=True)
    else:
        require_writable(target)
    require_writable(target.with_name(LEDGER))
    ledger = Ledger(target.parent)
    # The names are chosen after the runs, since a file may be edited while they last.
    results = {page: _run(job) for page, job in pages.items()}
    with ledger.lock:
        return _publish(ledger, results, target if several else None, None if out is None else target, code)

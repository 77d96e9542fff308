"""`report`: run a template, and publish its page with the notebook and the data beside it."""

import os
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat

from cardlab.analysis.study import make_study, read_study
from cardlab.drawing.markup import h
from cardlab.engine.errors import BadValue
from cardlab.engine.game import Game, ruleset_of
from cardlab.engine.registry import plugin_file
from cardlab.files.reading import AnyPath, as_path
from cardlab.files.studies import Study
from cardlab.files.writing import replacing, require_writable
from cardlab.reporting.execute import execute
from cardlab.reporting.export import export
from cardlab.reporting.investigations.base import title_of
from cardlab.reporting.notebooks import shipped

Subject = Game | str | os.PathLike[str]
FOLDER = Path("reports")


def _study(subject: Subject, options: Mapping[str, Any] | None, changes: Mapping[str, Any]) -> tuple[str, Study]:
    """A name for the page, and the study with the caller's changes."""
    if isinstance(subject, Game):
        name, values = None, {"game": subject.name, "options": ruleset_of(subject).changes}
    elif isinstance(subject, str) and not Path(subject).suffix:
        name, values = None, {"game": subject, "options": {}}
    else:
        name, values = as_path(subject).stem, read_study(subject).model_dump()
    study = make_study({**values, **changes, "options": {**values["options"], **(options or {})}})  # type: ignore[dict-item]
    return name or study.game, study


def _run(study: Study, data: Path, final_name: str) -> Any:
    values = study.model_dump(exclude={"variants", "grid"} - {{"compare": "variants", "sweep": "grid"}.get(study.kind)})
    values |= {"plugin": plugin_file(study.load()), "data": str(data)}
    notebook = execute(shipped() / "templates" / f"{study.kind}.ipynb", values)
    for cell in notebook.cells:
        if "injected-parameters" in cell.metadata.get("tags", ()):
            lines = (
                f"data = {final_name!r}" if line.startswith("data = ") else line for line in cell.source.split("\n")
            )
            cell.source = "\n".join(lines)
    return notebook


def _index(pages: Mapping[Path, tuple[Study, Any]]) -> str:
    """Each study's findings, under a link to its page."""
    cells = []
    for page, (study, notebook) in pages.items():
        link = nbformat.v4.new_output(
            "display_data", {"text/html": str(h("h2", h("a", title_of(study), href=quote(page.name))))}
        )
        found = next(cell for cell in notebook.cells if "findings" in cell.metadata.get("tags", ()))
        cells.append(nbformat.v4.new_code_cell(outputs=[link, *found.outputs]))
    return export(nbformat.v4.new_notebook(cells=cells), title="Studies")


def report(
    subject: Subject | Sequence[Subject],
    *,
    games: int | None = None,
    bots: str | Sequence[str] | None = None,
    seed: int | None = None,
    options: Mapping[str, Any] | None = None,
    title: str | None = None,
    out: AnyPath | None = None,
) -> Path:
    """Write one offline HTML page about a game or a study file, and return its path.

    It goes to `out`, or into the folder reports. Given several subjects, `out` is their index page.
    Nothing is written unless everything succeeds.
    """
    if any(map(callable, bots if isinstance(bots, list | tuple) else [bots])):
        raise BadValue("A report runs in a process of its own, so it takes bots by name only. Try simulate or ladder.")
    if not isinstance(options, Mapping | None):
        raise BadValue(f"options holds each option by name, such as {{'players': 3}}, not {options!r:.60}.")
    given = {"games": games, "bots": bots, "seed": seed, "title": title}
    several = isinstance(subject, Sequence) and not isinstance(subject, str)
    subjects: Any = subject if several else [subject]
    studies = [_study(each, options, {key: given[key] for key in given if given[key] is not None}) for each in subjects]
    if not studies:
        raise BadValue("Name at least one game or study file.")
    target = FOLDER / f"{'index' if several else studies[0][0]}.html" if out is None else as_path(out)
    if target.suffix.lower() != ".html":
        meant = target / f"{studies[0][0]}.html" if target.is_dir() else Path(f"{target.stem}.html")
        raise BadValue(f"A report's file ends in .html. Did you mean {str(meant)!r}?")
    planned = {target.with_name(f"{name}.html") if several else target: study for name, study in studies}
    if len({*planned, target}) < len(studies) + several:
        raise BadValue("Two of these pages would have the same name. Rename a study file.")
    if out is None:
        FOLDER.mkdir(exist_ok=True)
    for file in (target, *(page.with_suffix(kind) for page in planned for kind in (".html", ".ipynb", ".parquet"))):
        require_writable(file)

    files: dict[Path, bytes] = {}
    pages = {}
    with tempfile.TemporaryDirectory() as scratch:
        for page, study in planned.items():
            data = Path(scratch, "data.parquet")
            notebook = _run(study, data, page.with_suffix(".parquet").name)
            pages[page] = study, notebook
            files[page] = export(notebook, title=title_of(study)).encode()
            files[page.with_suffix(".ipynb")] = nbformat.writes(notebook).encode()
            files[page.with_suffix(".parquet")] = data.read_bytes()
    if several:
        files[target] = _index(pages).encode()
    with ExitStack() as renames:  # none takes its place until all are written
        for file, content in files.items():
            renames.enter_context(replacing(file)).write_bytes(content)
    return target

"""Run a notebook with papermill, in a kernel of this very Python."""

from __future__ import annotations

import json
import logging
import os
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
import papermill
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode

from cardlab.basics import errors
from cardlab.basics.errors import BadFile, CardlabError, warn
from cardlab.basics.notices import HEADLESS, TERMINAL, status
from cardlab.files.reading import require_regular
from cardlab.reports import kernel
from cardlab.reports.parameters import checked, ready_for

TIMEOUT = 3600.0
DEPTH = "CARDLAB_REPORT_DEPTH"  # how many reports' kernels this process is within
MOST_NESTED = 3
# Polars would cut a table short, where a reader cannot ask for the rest.
WHOLE_TABLES = {"POLARS_FMT_MAX_ROWS": "200", "POLARS_FMT_MAX_COLS": "-1", "POLARS_FMT_STR_LEN": "500"}
SHORT_WAIT = 0.1  # seconds; on Windows, Ctrl-C is noticed only between waits
# A progress bar returns to the start of its line, and does not end it.
PROGRESS = re.compile(r"\r[^\r\n]*(?=\r|\Z)|\r|Compiling the rules of .*\n?")

# Every failure is raised, so papermill need not print it too.
logging.getLogger("papermill").addHandler(logging.NullHandler())


def execute(
    template: Path,
    parameters: Mapping[str, object],
    *,
    progress: bool = True,
    timeout: float = TIMEOUT,
    own: bool = False,
    on_warning: Callable[[str], None] = warn,
) -> NotebookNode:
    """The notebook with every cell run, or an error. Nothing is written, so a failure publishes nothing.

    `parameters` are JSON values, tuples or paths, on top of those of its last run. `timeout` is in seconds, for all.
    With `progress`, whatever the kernel writes to stderr is shown. A user's `own` notebook runs in its folder, as
    in Jupyter, and can import its neighbours; it alone keeps its stderr. `on_warning` is told of each `CardlabWarning`.
    """
    if _depth() >= MOST_NESTED:
        raise CardlabError(
            "Each report starts another, without end. Move the call of cardlab.report out of the notebook, and out of "
            "the top level of any file that it imports."
        )
    notebook = read_notebook(template)
    if values := checked(notebook, parameters):
        values = ready_for(notebook, values)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    home = template.resolve().parent if own else None
    try:
        with _warnings_file(on_warning) as file:
            notebook = _run(notebook, values, progress, timeout, home, file)
    except papermill.PapermillExecutionError as error:
        kind = getattr(errors, error.ename, None)
        ours = isinstance(kind, type) and issubclass(kind, CardlabError)
        cause = error.evalue if ours else f"{error.ename}: {error.evalue}"
        where = (
            f" in {template.name}, at the cell that begins {error.source.strip().splitlines()[0][:60]!r}" if own else ""
        )
        raise CardlabError(f"The report failed{where}: {cause[:600]}") from error
    except DeadKernelError as error:
        raise CardlabError("The report failed: its kernel died, perhaps for lack of memory.") from error
    except TimeoutError:
        raise CardlabError(f"The report was stopped after {timeout:g} seconds. Ask for fewer games.") from None
    except RuntimeError as error:
        raise CardlabError(f"The report's kernel failed: {error}") from error
    for cell in notebook.cells:
        if cell.cell_type == "code":
            if cell.source.strip() and not cell.execution_count:  # Papermill calls these "completed".
                raise CardlabError("The report failed: it stopped before its last cell.")
            for output in cell.outputs:
                if output.get("name") == "stderr":
                    output.text = without_paths(PROGRESS.sub("", output.text), home) if own else ""
            cell.outputs = [each for each in cell.outputs if each.get("name") != "stderr" or each.text]
    for key in ("widgets", "papermill"):
        notebook.metadata.pop(key, None)
    return notebook  # type: ignore[no-any-return]


def _depth() -> int:
    return int(os.environ.get(DEPTH, 0))


@contextmanager
def _warnings_file(on_warning: Callable[[str], None]) -> Iterator[Path]:
    """Where the kernel writes its warnings. They are passed on after a failure too, which they may explain."""
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "warnings")
        file.touch()
        try:
            yield file
        finally:
            for line in dict.fromkeys(file.read_text(encoding="utf-8").splitlines()):
                on_warning(json.loads(line))


def without_paths(text: str, folder: Path | None = None) -> str:
    """The text with each absolute path cut to its file's name. Only a known folder can have a space in its name."""
    known = {str(each) for each in (folder, Path.cwd(), Path.home(), Path(sys.prefix)) if each and each.name}
    starts = [*map(re.escape, sorted(known, key=len, reverse=True)), "[A-Za-z]:", r"/[^\s/'\"]+"]
    return re.sub(rf"(?<![\w:/.<])(?:{'|'.join(starts)})(?:[/\\]+[^\s/\\'\"]+)*[/\\]+", "", text)


def read_notebook(file: Path) -> Any:
    try:
        require_regular(file)
        notebook = nbformat.read(file, as_version=4)
        nbformat.validate(notebook)
    except OSError as error:
        raise BadFile(f"{file.name} cannot be read: {error.strerror}.") from None
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError):
        raise BadFile(f"{file.name} is not a Jupyter notebook, or is damaged.") from None
    if (language := notebook.metadata.get("kernelspec", {}).get("language") or "python").lower() != "python":
        raise BadFile(f"{file.name} is a notebook in {language}. A report runs Python.")
    return notebook


def _run(
    notebook: NotebookNode,
    parameters: dict[str, Any],
    progress: bool,
    timeout: float,
    home: Path | None,
    warnings: Path,
) -> Any:
    """Papermill swallows Ctrl-C and waits for a busy kernel, so it runs in a thread that this one watches."""
    managers: list[AsyncKernelManager] = []

    class OwnKernel(AsyncKernelManager):
        def __init__(self, **options: Any) -> None:
            # With no folders to search, no installed "python3" can win over this interpreter.
            super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **options)
            managers.append(self)

        async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
            env = (
                WHOLE_TABLES
                | os.environ
                | {HEADLESS: TERMINAL if sys.stderr.isatty() else "file", "PYTHONSAFEPATH": "1"}
                | {kernel.WARNINGS: str(warnings), DEPTH: str(_depth() + 1)}
            )
            await super().start_kernel(**options | {"env": env} | ({"cwd": str(home)} if home else {}))

        async def _async_interrupt_kernel(self) -> None:
            """Shutting down interrupts first, which can make an idle kernel print an error."""

    # They come last, so that none takes the place of an installed package.
    neighbours = ["--InteractiveShellApp.exec_lines=__import__('sys').path.append('')"] if home else []
    with status() as stream, ThreadPoolExecutor(1) as pool:
        run = pool.submit(
            papermill.execute_notebook,
            notebook,
            None,
            parameters,
            kernel_manager_class=OwnKernel,
            # Neither Python (PYTHONSAFEPATH) nor IPython may import from the working folder, which is the user's.
            extra_arguments=[
                "--log-level=ERROR",
                "--InteractiveShellApp.ignore_cwd=True",
                f"--ext={kernel.__name__}",
                *neighbours,
            ],
            start_timeout=120,
            # Python takes a second to tidy up after Numba, and a template has written all that it will.
            shutdown_kernel="graceful" if home else "immediate",
            progress_bar=False,
            stderr_file=stream if progress else None,
        )
        deadline = time.monotonic() + timeout
        try:
            while not wait([run], SHORT_WAIT).done:
                if time.monotonic() > deadline:
                    raise TimeoutError
            return run.result()
        finally:
            while not run.done():
                for manager in managers:
                    if process := getattr(manager.provisioner, "process", None):
                        process.kill()
                wait([run], SHORT_WAIT)

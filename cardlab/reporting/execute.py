"""Run a template notebook with papermill, in a kernel of this very Python."""

import ast
import json
import logging
import os
import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

import nbformat
import papermill
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode

from cardlab.basics import errors
from cardlab.basics.errors import BadValue, CardlabError, unknown
from cardlab.basics.notices import HEADLESS, status

TIMEOUT = 3600.0
SHORT_WAIT = 0.1  # seconds; on Windows, Ctrl-C is noticed only between waits

# Every failure is raised, so papermill need not print it too.
logging.getLogger("papermill").addHandler(logging.NullHandler())


def execute(
    template: Path, parameters: Mapping[str, object], *, progress: bool = True, timeout: float = TIMEOUT
) -> NotebookNode:
    """The notebook with every cell run, or an error. Nothing is written, so a failure publishes nothing.

    `parameters` are JSON values, tuples or paths. `timeout` is in seconds, for the whole notebook.
    With `progress`, whatever the kernel writes to stderr is shown.
    """
    notebook = nbformat.read(template, as_version=4)
    values = _checked(parameters, parameter_names(notebook))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    try:
        notebook = _run(notebook, values, progress, timeout)
    except papermill.PapermillExecutionError as error:
        kind = getattr(errors, error.ename, None)
        ours = isinstance(kind, type) and issubclass(kind, CardlabError)
        cause = error.evalue if ours else f"{error.ename}: {error.evalue}"
        raise CardlabError(f"The report failed: {cause[:600]}") from error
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
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
    for key in ("widgets", "papermill"):
        notebook.metadata.pop(key, None)
    return notebook  # type: ignore[no-any-return]


def parameter_names(notebook: NotebookNode) -> list[str]:
    """The names set in the parameters cell. Papermill's own inspection skips a line with two `=`."""
    return [
        node.id
        for cell in notebook.cells
        if "parameters" in cell.metadata.get("tags", ())
        for node in ast.walk(ast.parse(cell.source))
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    ]


def _checked(parameters: Mapping[str, object], names: list[str]) -> dict[str, Any]:
    """The parameters as JSON values, since papermill turns anything else into a string."""
    values = {}
    for name, value in parameters.items():
        if name not in names:
            raise BadValue(unknown("parameter", name, names))
        try:
            values[name] = json.loads(json.dumps(value, default=os.fspath))
        except (TypeError, ValueError):
            raise BadValue(f"A report cannot take {value!r:.60} for {name!r}: use text or numbers.") from None
    return values


def _run(notebook: NotebookNode, parameters: dict[str, Any], progress: bool, timeout: float) -> Any:
    """Papermill swallows Ctrl-C and waits for a busy kernel, so it runs in a thread that this one watches."""
    managers: list[AsyncKernelManager] = []

    class OwnKernel(AsyncKernelManager):
        def __init__(self, **options: Any) -> None:
            # With no folders to search, no installed "python3" can win over this interpreter.
            super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **options)
            managers.append(self)

        async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
            await super().start_kernel(**options | {"env": os.environ | {HEADLESS: "1", "PYTHONSAFEPATH": "1"}})

        async def _async_interrupt_kernel(self) -> None:
            """Shutting down interrupts first, which can make an idle kernel print an error."""

    with status() as stream, ThreadPoolExecutor(1) as pool:
        run = pool.submit(
            papermill.execute_notebook,
            notebook,
            None,
            parameters,
            kernel_manager_class=OwnKernel,
            # Neither Python (PYTHONSAFEPATH) nor IPython may import from the working folder, which is the user's.
            extra_arguments=["--log-level=ERROR", "--InteractiveShellApp.ignore_cwd=True"],
            start_timeout=120,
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

"""Where to say what is going on: stderr, or in a notebook a line that clears itself."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

HEADLESS = "CARDLAB_HEADLESS"  # set for a kernel whose stderr is passed on: to TERMINAL, if that is where it goes
TERMINAL = "terminal"

T = TypeVar("T")

quiet = ContextVar("quiet", default=False)
"""Set by callers that show progress of their own."""


class _Line(io.TextIOBase):
    """JupyterLab paints stderr red, and leaves the stripe there when the text has gone."""

    encoding = "utf-8"
    _handle: Any = None

    def write(self, text: str) -> int:
        from IPython.display import display

        if line := text.strip().split("\r")[-1]:
            self._handle = self._handle or display({"text/html": ""}, raw=True, display_id=True)
            self._handle.update({"text/plain": line}, raw=True)
        return len(text)

    def close(self) -> None:
        if self._handle:
            self._handle.update({"text/html": ""}, raw=True)
        self._handle = None


@contextmanager
def status() -> Iterator[Any]:
    """A stream for notices and progress bars."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if hasattr(shell, "kernel") and HEADLESS not in os.environ:
        with closing(_Line()) as line:
            yield line
    else:
        yield sys.stderr


@contextmanager
def holding(variable: ContextVar[T], value: T) -> Iterator[None]:
    """Give a context variable a value for the length of a block."""
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def _is_watched(stream: Any) -> bool:
    """In a file or a pipe, a bar would leave hundreds of fragments."""
    return isinstance(stream, _Line) or os.environ.get(HEADLESS) == TERMINAL or stream.isatty()


@contextmanager
def progress(total: int, what: str, unit: str = " games") -> Iterator[Callable[[int], Any]]:
    """A bar that appears only if the work takes a while. Bars inside it stay silent."""
    if quiet.get():
        yield lambda done: None
        return
    from tqdm import tqdm

    with holding(quiet, True):
        look: dict[str, Any] = {"desc": what, "unit": unit, "unit_scale": total > 999, "leave": False}
        with (
            status() as stream,
            tqdm(total=total, delay=1.5, file=stream, disable=not _is_watched(stream), **look) as bar,
        ):
            yield bar.update

"""Where to say what is going on: stderr, or in a notebook a line that clears itself."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

HEADLESS = "CARDLAB_HEADLESS"  # set for a kernel whose stderr is shown in a terminal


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

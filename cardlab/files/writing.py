"""Writing that loses nothing: a file takes its place only once it is whole."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cardlab.engine.errors import BadFile
from cardlab.files.reading import AnyPath, as_path, require_regular


def require_writable(path: AnyPath) -> None:
    """Refuse a place that cannot be written, which is worth knowing before a long run."""
    file = as_path(path)
    target = Path(os.path.realpath(file))
    if not target.parent.is_dir():
        raise BadFile(f"{file} cannot be written: there is no folder {file.parent}.")
    if target.exists():
        require_regular(file)
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise BadFile(f"{file} cannot be written: it is read-only.")


@contextmanager
def replacing(path: AnyPath) -> Iterator[Path]:
    """A temporary file that takes the place of `path` if the block succeeds, and vanishes if not."""
    file = as_path(path)
    target = Path(os.path.realpath(file))  # A link keeps pointing at the file.
    temporary = target.parent / f".cardlab-{os.urandom(6).hex()}{file.suffix}"
    try:
        require_writable(file)
        existed = target.exists()
        temporary.touch(exist_ok=False)
        yield temporary
        with temporary.open("rb+") as stream:
            os.fsync(stream.fileno())
        if existed:
            temporary.chmod(stat.S_IMODE(target.stat().st_mode))
        temporary.replace(target)
    except OSError as error:
        raise BadFile(f"{file} cannot be written: {error.strerror or error}.") from None
    finally:
        with suppress(OSError):
            temporary.unlink()


def write_text(path: AnyPath, text: str) -> None:
    """Write UTF-8, with line ends as given. A failure leaves the old file."""
    with replacing(path) as temporary:
        temporary.write_text(text, encoding="utf-8", errors="backslashreplace", newline="")

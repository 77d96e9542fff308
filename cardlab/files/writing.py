"""Writing that loses nothing: a file takes its place only once it is whole."""

import itertools
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cardlab.basics.errors import BadFile, warn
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


def write_failure(path: AnyPath, error: Exception) -> BadFile:
    """The system's reason, without the words of a library that wrapped it. Polars gives its number only in text."""
    reason = getattr(error, "strerror", None)
    if number := re.search(r"\(os error (\d+)\)", str(error)):
        reason = os.strerror(int(number[1]))
    return BadFile(f"{path} cannot be written: {reason or 'the disk may be full'}.")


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
        raise write_failure(file, error) from None
    finally:
        with suppress(OSError):
            temporary.unlink()


def write_text(path: AnyPath, text: str) -> None:
    """Write UTF-8, with line ends as given. A failure leaves the old file."""
    with replacing(path) as temporary:
        temporary.write_text(text, encoding="utf-8", errors="backslashreplace", newline="")


def holds(file: Path, content: bytes) -> bool:
    return file.is_file() and file.stat().st_size == len(content) and file.read_bytes() == content


def other_names(file: Path, word: str) -> Iterator[Path]:
    """For deck.csv and "old": deck-old.csv, deck-old-2.csv, and so on."""
    yield file.with_stem(f"{file.stem}-{word}")
    for number in itertools.count(2):
        yield file.with_stem(f"{file.stem}-{word}-{number}")


def write_keeping_old(path: AnyPath, text: str) -> None:
    """As `write_text`, but a file there that holds something else is first copied beside it, with a warning."""
    file, new, kept = as_path(path), text.encode(errors="backslashreplace"), None
    with replacing(file) as temporary:
        temporary.write_bytes(new)
        if file.exists() and (old := file.read_bytes()) not in (new, b""):
            kept = next(other for other in other_names(file, "old") if not os.path.lexists(other) or holds(other, old))
            with replacing(kept) as copy:
                copy.write_bytes(old)
    if kept:
        warn(f"{file} held something else, which is kept as {kept}.")

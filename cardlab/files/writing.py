"""Writing that loses nothing: a file takes its place only once it is whole, and never that of a user's own work."""

import hashlib
import itertools
import json
import os
import re
import stat
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from cardlab.basics.errors import BadFile, warn
from cardlab.files.reading import AnyPath, as_path, read_document, require_regular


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
    """Whether the file is there, with just this content."""
    return file.is_file() and file.stat().st_size == len(content) and file.read_bytes() == content


def _other_names(file: Path, word: str) -> Iterator[Path]:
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
            kept = next(other for other in _other_names(file, "old") if not os.path.lexists(other) or holds(other, old))
            with replacing(kept) as copy:
                copy.write_bytes(old)
    if kept:
        warn(f"{file} held something else, which is kept as {kept}.")


# cardlab replaces only files that it wrote and nobody has edited since, unless it is given the name.

LEDGER = ".cardlab-copies.json"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Ledger:
    """The digest of each file that cardlab wrote in a folder, kept in that folder. Losing it loses no file.

    What another process writes after this ledger is opened is that one's work. Hold `lock` from choosing a name to
    writing the file.
    """

    def __init__(self, folder: Path) -> None:
        from filelock import FileLock  # the course file imports this module, and has no such package

        self._folder = folder
        self.lock = FileLock(folder / ".cardlab-copies.lock")
        self._ours: dict[str, tuple[str, int]] = {}  # each file's digest, and when it was written
        for name, digest in self._listed().items():
            with suppress(OSError, ValueError):
                self._ours[name] = digest, (folder / name).stat().st_mtime_ns

    def _listed(self) -> dict[str, str]:
        with suppress(BadFile):
            if isinstance(known := read_document(self._folder / LEDGER), dict):
                return known
        return {}

    def _name(self, file: Path) -> str:
        return file.relative_to(self._folder).as_posix()

    def is_free(self, file: Path) -> bool:
        """Whether writing here would lose nobody's work."""
        if not os.path.lexists(file):
            return True
        if self._name(file) not in self._ours or not file.is_file():
            return False
        return (_digest(file.read_bytes()), file.stat().st_mtime_ns) == self._ours[self._name(file)]

    def place_for(self, file: Path, taken: Collection[Path] = ()) -> Path:
        """`file` if it is free, or else the first of a.html's other names that is: a-cardlab.html, a-cardlab-2.html…"""
        if self.is_free(file) and file not in taken:
            return file
        return next(other for other in _other_names(file, "cardlab") if self.is_free(other) and other not in taken)

    def write(self, files: Mapping[Path, bytes]) -> None:
        """None takes its place until all are written."""
        with ExitStack() as renames:
            for file, content in files.items():
                renames.enter_context(replacing(file)).write_bytes(content)
        self.record(files)

    def record(self, files: Mapping[Path, bytes]) -> None:
        """Note that cardlab wrote these."""
        new = {self._name(file): _digest(content) for file, content in files.items()}
        with suppress(BadFile, OSError), self.lock:
            write_text(self._folder / LEDGER, json.dumps(self._listed() | new, indent=1))

"""All that the page's Python needs, packed as worker.js unpacks it; and the licences of what is packed."""

import gzip
import json
import re
import zipfile
from collections.abc import Iterator, Mapping
from importlib import metadata
from pathlib import Path

import cardlab
from cardlab.teaching.course_file import runtime

INSTALLED = {  # the name to import, by the name to install
    "annotated-types": "annotated_types",
    "beautifulsoup4": "bs4",
    "jinja2": "jinja2",
    "markupsafe": "markupsafe",
    "soupsieve": "soupsieve",
    "typing-extensions": "typing_extensions",
    "typing-inspection": "typing_inspection",
}
LIBRARIES = [*INSTALLED.values(), *(wheel.partition("-")[0] for wheel in runtime.WHEELS)]
LICENCES = Path(__file__).with_name("licences")  # of what comes without one

_UNUSED_OF_WHEELS = re.compile(r"/tests/|_tests\.|\.(pyi|pxd|h|a|c)$|^numpy/(f2py|testing|random/_examples)/|/v1/")
_UNUSED_OF_CARDLAB = re.compile(
    r"(^|/)(__pycache__|notebooks|reports|widgets)/|^cli\.py$|/questions\.py$|\.yaml$"
    r"|^lab/(?!(__init__|analysis)\.py$)|/course_file/(?!(__init__|standalone)\.py$)"
)
_EMPTY_ZIP = b"PK\x05\x06" + bytes(18)
_LICENCE = re.compile(r"([^/]+)\.dist-info/(?:licenses/)?(.*(?:LICEN[CS]E|COPYING).*)")

Files = Iterator[tuple[str, bytes]]


def _unzipped(file: Path) -> Files:
    with zipfile.ZipFile(file) as archive:
        for name in archive.namelist():
            if not (name.endswith("/") or _UNUSED_OF_WHEELS.search(name)):
                yield name, archive.read(name)


def _installed(package: str) -> Files:
    """Its plain Python, which is all that it needs."""
    for file in metadata.files(package) or ():
        if (file.suffix == ".py" and ".." not in file.parts) or _LICENCE.fullmatch(file.as_posix()):
            yield file.as_posix(), file.read_binary()


def of_cardlab() -> Files:
    """The part of this package that the page runs."""
    root = Path(cardlab.__file__).parent
    for file in sorted(root.rglob("*")):
        name = file.relative_to(root).as_posix()
        if file.is_file() and not _UNUSED_OF_CARDLAB.search(name):
            yield f"cardlab/{name}", file.read_bytes()


def contents() -> dict[str, bytes]:
    """Pyodide's files under "runtime/", and the rest as they lie in Python's library."""
    fetched = runtime.files()
    found = {f"runtime/{name}": fetched[name].read_bytes() for name in runtime.PYODIDE}
    # Python compiles a module twice if it comes from a zip, which would add a third to the wait.
    found["runtime/python_stdlib.zip"] = _EMPTY_ZIP
    zipped = "python_stdlib.zip", *runtime.WHEELS
    for files in (*(_unzipped(fetched[name]) for name in zipped), *map(_installed, INSTALLED), of_cardlab()):
        found.update(files)
    return found


def licences(files: Mapping[str, bytes]) -> dict[str, str]:
    texts = {file.stem: file.read_text(encoding="utf-8") for file in sorted(LICENCES.glob("*.txt"))}
    for name, content in files.items():
        if named := _LICENCE.fullmatch(name):
            texts[f"{named[1]}: {named[2]}"] = content.decode(errors="replace")
    return texts


def packed(files: Mapping[str, bytes]) -> bytes:
    """A line of JSON with each file's name and size, and then their bytes. A browser unzips this natively."""
    index = json.dumps([[name, len(content)] for name, content in files.items()]).encode()
    return gzip.compress(b"".join([index, b"\n", *files.values()]), compresslevel=6, mtime=0)

"""The notebooks that come with cardlab, and the copies that users work in."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from cardlab.engine.errors import BadFile
from cardlab.files.documents import read_document
from cardlab.files.writing import replacing, write_text

MANIFEST = ".cardlab-copies.json"  # what each copy was when it was made


def shipped() -> Path:
    """Inside the package when it is installed, and beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"


def _fingerprint(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def copy_notebooks(folder: Path) -> list[str]:
    """Bring a folder's copies up to date, except those that the user has edited, which are returned."""
    copied, edited = {}, []
    with suppress(BadFile):
        copied = known if isinstance(known := read_document(folder / MANIFEST), dict) else {}
    for source in sorted(shipped().rglob("*.ipynb")):
        name = source.relative_to(shipped()).as_posix()
        if ".ipynb_checkpoints" in name:
            continue
        target, newest = folder / name, _fingerprint(source)
        present = _fingerprint(target) if target.exists() else None
        if present not in (None, newest, copied.get(name)):
            edited.append(name)
            continue
        if present != newest:
            target.parent.mkdir(parents=True, exist_ok=True)
            with replacing(target) as temporary:
                temporary.write_bytes(source.read_bytes())
        copied[name] = newest
    write_text(folder / MANIFEST, json.dumps(copied, indent=1))
    return edited

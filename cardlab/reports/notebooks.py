"""The notebooks that come with cardlab, and the copies that users work in."""

from pathlib import Path

from cardlab.files.writing import Ledger, holds


def shipped() -> Path:
    """Inside the package when it is installed, and beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"


def copy_notebooks(folder: Path) -> list[str]:
    """Bring a folder's copies up to date, except those that the user has edited, which are returned."""
    ledger, edited = Ledger(folder), []
    for source in sorted(shipped().rglob("*.ipynb")):
        name = source.relative_to(shipped()).as_posix()
        if ".ipynb_checkpoints" in name:
            continue
        target, newest = folder / name, source.read_bytes()
        if holds(target, newest):
            ledger.record({target: newest})
        elif ledger.is_free(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            ledger.write({target: newest})
        else:
            edited.append(name)
    return edited

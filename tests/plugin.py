"""The game that the notebook `your-own-game` writes."""

import nbformat

from tests.support import SHIPPED


def source(*edits):
    """Its code, from the cells tagged "game", with each (old, new) pair of `edits` made."""
    cells = nbformat.read(SHIPPED / "explore/your-own-game.ipynb", 4).cells
    text = "\n\n\n".join(cell.source for cell in cells if "game" in cell.metadata.get("tags", ())) + "\n"
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return text


def write(folder, *edits):
    (folder / "dont_bust.py").write_text(source(*edits), encoding="utf-8")
    return folder / "dont_bust.py"

"""How Grimy looks."""

from pathlib import Path

from cardlab.drawing.picture import Picture
from cardlab.games.grimy.picture.ending import why_won
from cardlab.games.grimy.picture.pack import pack
from cardlab.games.grimy.picture.table import beats, draw, move_in_words, prompt, sheet
from cardlab.games.grimy.picture.timeline import showpieces, timeline

PICTURE = Picture(
    draw=draw,
    prompt=prompt,
    why_won=why_won,
    sheet=sheet,
    move_in_words=move_in_words,
    beats=beats,
    timeline=timeline,
    showpieces=showpieces,
    pack=pack,
    style=Path(__file__).with_name("style.css").read_text(encoding="utf-8"),
)

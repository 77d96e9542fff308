"""How Run the Gamut looks."""

from pathlib import Path

from cardlab.drawing.picture import Picture
from cardlab.games.run_the_gamut.picture.pack import pack
from cardlab.games.run_the_gamut.picture.table import beats, draw, in_the_open, move_in_words, prompt, sheet, why_won

PICTURE = Picture(
    draw=draw,
    prompt=prompt,
    beats=beats,
    in_the_open=in_the_open,
    why_won=why_won,
    sheet=sheet,
    move_in_words=move_in_words,
    pack=pack,
    style=Path(__file__).with_name("style.css").read_text(encoding="utf-8"),
)

"""How GridGrind looks."""

from pathlib import Path

from cardlab.drawing.picture import Picture
from cardlab.games.gridgrind.picture.ending import why_won
from cardlab.games.gridgrind.picture.pack import pack
from cardlab.games.gridgrind.picture.table import draw, prompt, sheet, timeline
from cardlab.games.gridgrind.picture.unfolding import beats, showpieces
from cardlab.games.gridgrind.rules.wording import move_in_words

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

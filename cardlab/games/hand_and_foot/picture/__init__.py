"""How Hand and Foot looks."""

from pathlib import Path

from cardlab.drawing.picture import Picture
from cardlab.games.hand_and_foot.picture import art
from cardlab.games.hand_and_foot.picture.ending import why_won
from cardlab.games.hand_and_foot.picture.pack import pack
from cardlab.games.hand_and_foot.picture.table import beats, draw, prompt, sheet, timeline
from cardlab.games.hand_and_foot.rules.wording import move_in_words

PICTURE = Picture(
    draw=draw,
    prompt=prompt,
    why_won=why_won,
    sheet=sheet,
    move_in_words=move_in_words,
    beats=beats,
    timeline=timeline,
    pack=pack,
    style=Path(__file__).with_name("style.css").read_text(encoding="utf-8") + art.style(),
)

"""A worksheet as a browser prints it, which is without the felt."""

import numpy as np
import pypdfium2

import cardlab
from tests.support import GAMES

DOTS = 4  # to a point


def faint_letters(sheet):
    """Not digits, since those in a card's far corner lie under the next card."""
    text, grey = sheet.get_textpage(), sheet.render(scale=DOTS, grayscale=True).to_numpy().squeeze()[::-1]
    assert text.count_chars()
    for at in range(text.count_chars()):
        left, bottom, right, top = (round(DOTS * edge) for edge in text.get_charbox(at))
        if (letter := text.get_text_range(at, 1)).isalpha() and np.ptp(
            grey[bottom - 1 : top + 1, left - 1 : right + 1]
        ) < 110:
            yield letter


def test_every_word_stands_out_from_the_paper(page, tmp_path):
    for name in GAMES:
        cardlab.worksheet(name, questions=3).save(file := tmp_path / f"{name}.html")
        page.goto(file.as_uri())
        assert "".join(letter for sheet in pypdfium2.PdfDocument(page.pdf()) for letter in faint_letters(sheet)) == ""

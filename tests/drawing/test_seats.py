"""Every game's table has the same frame for a seat."""

import pytest
from bs4 import BeautifulSoup

import cardlab
from tests.clicking import html


@pytest.mark.parametrize("name", ["grimy", "gridgrind", "hand-and-foot", "run-the-gamut"])
def test_each_seat_has_a_face_a_name_and_a_menu_and_the_mover_is_marked(name):
    game = cardlab.load(name)
    names = [f"<i>Player {seat}" for seat in range(game.players)]
    table = game.deal(1)
    seats = ["person" if seat == table.to_move else "random" for seat in range(game.players)]
    page = BeautifulSoup(html(cardlab.play(table, seats=seats, names=names)), "html.parser")
    plates = page.select(".cl-felt .cl-name")
    assert sorted(plate.b.text for plate in plates) == names
    assert all(plate.select(".cl-face") and plate.select(".cl-seat-menu") for plate in plates)
    assert [plate.b.text for plate in page.select(".cl-to-move > .cl-name")] == [names[table.to_move]]

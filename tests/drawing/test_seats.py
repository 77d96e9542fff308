"""Every game's table has the same frame for a seat, and no screen counts seats from 0."""

import re

import pytest
from bs4 import BeautifulSoup

import cardlab
from tests.clicking import click, html, text
from tests.support import GAMES

FROM_ZERO = re.compile(r"\b(?:[Ss]eat|[Tt]eam|Player|Bot) 0\b|\bSeat \d")


def names_shown(page):
    return sorted(plate.text for plate in BeautifulSoup(page, "html.parser").select(".cl-felt .cl-player b"))


@pytest.mark.parametrize("name", GAMES)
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


@pytest.mark.parametrize("name", GAMES)
def test_pictures_and_replays_count_from_1_and_the_api_from_0(name):
    table = cardlab.load(name).deal(1)
    for _ in range(12):
        table.play(table.legal_moves[0])
    for page in (table._repr_html_(), html(cardlab.step_through(table, step=12))):
        assert names_shown(page) == [f"Player {number}" for number in range(1, table.game.players + 1)]
        assert not FROM_ZERO.findall(page)
    assert any("Seat 0" in str(event) for step in table.history for event in step.events)


def test_teams_count_from_1():
    page = BeautifulSoup(html(cardlab.step_through(cardlab.load("hand-and-foot").deal(1))), "html.parser")
    teams = {team.select_one(".hf-head b").text: team.select(".cl-player b") for team in page.select(".hf-team")}
    assert [each.text for each in teams["Team 1"] + teams["Team 2"]] == [f"Player {number}" for number in (1, 3, 2, 4)]
    assert [each.text for each in page.select(".cl-side thead th")] == ["Round", "Team 1", "Team 2"]


@pytest.mark.parametrize("name", GAMES[:3])
def test_sandboxes_count_from_1(name):
    assert not FROM_ZERO.findall(html(cardlab.sandbox(name)))


def test_a_hand_in_grimys_sandbox_keeps_its_last_card():
    widget = cardlab.sandbox("grimy")
    click(widget, "red +2, remove from Player 1")
    click(widget, "green 7, remove from Player 1")
    assert "remove from Player 1" not in html(widget) and "Player 1 has no chain" in text(widget)


def test_a_saved_game_keeps_names_that_count_from_0(tmp_path):
    path, names = tmp_path / "game.json", ["Player 0", "Bot 0", "Seat 2", None]
    cardlab.play("grimy", seed=1, names=names).table.save(path)
    assert names_shown(html(cardlab.play(cardlab.restore(path)))) == ["Bot 0", "Milo", "Player 0", "Seat 2"]

"""Grids of 3 to 6 columns."""

import pytest

import cardlab
from tests.support import nearest

GAME = cardlab.load("gridgrind")
OTHER_WIDTHS = [3, 5, 6]


@pytest.mark.parametrize("width", OTHER_WIDTHS)
def test_the_deal_and_its_words(width):
    game = GAME.replace(width=width)
    view = game.deal(1).view(0)
    assert [len(line) for line in view["attack"] + view["support"]] == [width] * 4 and all(view["support"][1])
    assert view["library_sizes"] == [22 - 2 * width] * 2
    spelt = {3: "three", 5: "five", 6: "six"}[width]
    assert game.rules["setup"].changed and f"two rows of {spelt}" in game.rules["setup"].text


@pytest.mark.parametrize(
    "options", [{"width": 3}, {"width": 5, "mirrored_decks": True}, {"width": 6, "flips_per_turn": 6}]
)
def test_they_keep_the_contract(options):
    assert cardlab.check(GAME.replace(**options), games=1, moves=80, search=False)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("width", OTHER_WIDTHS)
def test_no_arrow_leaves_the_grid(width, seat):
    table = GAME.replace(width=width).position(attack=[[3] * width] * 2, to_move=seat)
    columns = "abcdef"[:width]
    assert table.legal_moves == [f"attack {at} {to}" for at in columns for to in columns if abs(ord(at) - ord(to)) < 2]
    with pytest.raises(cardlab.IllegalMove):
        table.play(f"attack {columns[-1]} {'abcdefg'[width]}")


@pytest.mark.parametrize(("seat", "order"), [(0, "fca"), (1, "acf")])
def test_a_library_refills_from_its_owners_right(seat, order):
    gaps = [None, 2, None, 2, 2, None]
    table = GAME.replace(width=6).position(
        attack=[["2-"] * 6] * 2, support=[gaps, gaps], libraries=[[3, 4, 5, 6]] * 2, to_move=seat
    )
    assert "".join(event["column"] for event in table.play("done") if event.kind == "refilled") == order


def test_two_ones_clear_the_last_column_and_an_attack_on_it_wins():
    table = GAME.replace(width=6).position(
        attack=[[1, 2, 2, 2, 2, 7], [9] * 6], support=[[None] * 5 + ["1*"], [None] * 5 + [4]]
    )
    assert "at the front of column e" in str(table.why_not("mighty e1 f1"))
    assert str(table.play("mighty f2 f2")[0]).endswith("the 4 at the back of column f.")
    for move in ("mighty a1 f1", "attack f f", "done"):
        table.play(move)
    assert table.winners == [0]


def test_a_deck_too_small_for_the_width_is_refused_with_the_cause():
    small = GAME.replace(deck=[{"value": 2, "arrows": "F", "copies": 21}], width=5)
    with pytest.raises(cardlab.CardlabError, match=r"21 cards.* 24 .*width 6.* width.* 5"):
        small.replace(width=6)
    tiny = GAME.replace(deck=[{"value": 2, "arrows": "F", "copies": 12}], width=3)
    assert tiny.deal(0).view(0)["library_sizes"] == [0, 0]


@pytest.mark.parametrize(("width", "valid"), [(2, 3), (7, 6)])
def test_a_width_out_of_range_is_refused(width, valid):
    with pytest.raises(cardlab.BadValue, match=nearest(valid)):
        GAME.replace(width=width, deck=GAME.deck)


def test_a_position_must_have_the_games_width():
    with pytest.raises(cardlab.BadValue, match=r"5 slots .*seat 0.* 4.*width=4"):
        GAME.replace(width=5).position(attack=[[2] * 4] * 2)
    with pytest.raises(cardlab.BadValue, match="no column 'd'"):
        GAME.replace(width=3).position(attack=[[2] * 3] * 2, phase="attack", attacks={"c": "d"})


@pytest.mark.parametrize("width", OTHER_WIDTHS)
def test_both_kinds_of_bot_play_every_column_and_beat_chance(width):
    game = GAME.replace(width=width)
    for bot in ("greedy", "expert"):
        run = cardlab.simulate(game, 200, [bot, "random"], seed=1)
        assert run.games["winners"].list.contains(0).mean() > 0.7
        assert set(run.frame("fights").filter(seat=0)["target"]) == set("abcdef"[:width])

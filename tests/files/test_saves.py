import json

import pytest

import cardlab


@pytest.fixture
def saved(tmp_path):
    cardlab.simulate("grimy", 1).replay(0).save(tmp_path / "game.json")
    return tmp_path / "game.json"


def test_a_position_with_a_mistake_opens_exactly(tmp_path):
    table = cardlab.load("grimy", players=2).position(hands=[["red 1", "G"], ["red 2"]], top="red 3", seed=5)
    table.play("G blue")
    table.mistake(0, "forgot_call")
    table.save(tmp_path / "game.json")
    twin = cardlab.restore(tmp_path / "game.json")
    assert (twin.snapshot(), twin.history) == (table.snapshot(), table.history)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda game: game.update(format=4), "from a newer cardlab"),
        (lambda game: game.update(format="one"), "no format 'one'"),
        (lambda game: game.pop("format"), "not a saved game"),
        (lambda game: game.pop("steps"), "'steps' is required"),
        (lambda game: game.update(game="os:system"), "no game 'os:system'"),
        (lambda game: game["options"].update(players=99), "Players must be a whole number from 2 to 6, not 99"),
        (lambda game: game["options"].update(deck="deck.csv"), "its deck in full"),
        (lambda game: game["options"].update(Deck="deck.csv"), "its deck in full"),
        (lambda game: game["start"].update(seed=2**70), "Seed must be .* up to 18 digits"),
        (lambda game: game["steps"].insert(2, "name red"), "Step 3, 'name red', cannot be played"),
        (lambda game: game["steps"].append("mistake 0 wrong_card"), "The game is over"),
        (lambda game: game["steps"].pop(), "edited after it was saved"),
    ],
)
def test_an_edited_file_gets_a_clear_message(saved, edit, message):
    game = json.loads(saved.read_text(encoding="utf-8"))
    edit(game)
    saved.write_text(json.dumps(game), encoding="utf-8")
    with pytest.raises(cardlab.BadFile, match=f"game.json: .*{message}"):
        cardlab.restore(saved)


def test_a_file_cut_off_anywhere_gets_a_clear_message(saved):
    text = saved.read_text(encoding="utf-8").rstrip()
    for length in range(1, len(text), 37):
        saved.write_text(text[:length], encoding="utf-8")
        with pytest.raises(cardlab.BadFile, match="cut off"):
            cardlab.restore(saved)


def test_a_file_saved_again_by_windows_still_opens(saved):
    before = cardlab.restore(saved).snapshot()
    saved.write_bytes(saved.read_text(encoding="utf-8").replace("\n", "\r\n").encode("utf-16"))
    assert cardlab.restore(saved).snapshot() == before


def test_a_failed_write_leaves_the_old_file(saved, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    before = saved.read_bytes()
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(cardlab.BadFile, match="No space left"):
        cardlab.load("grimy").deal(1).save(saved)
    assert saved.read_bytes() == before and [file.name for file in saved.parent.iterdir()] == ["game.json"]

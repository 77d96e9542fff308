import cardlab
from tests.clicking import select, text
from tests.downloads import upload
from tests.support import to_text


def test_a_widget_opens_with_its_first_frame(monkeypatch):
    opened = []
    monkeypatch.setattr("comm.create_comm", lambda data, **_: opened.append(data["state"]))
    monkeypatch.setattr("ipywidgets.Widget.model_id", "any")
    table = cardlab.play("grimy", seed=1)
    assert opened[-1]["_frame"] == table._frame


def test_an_action_that_nothing_handles_is_an_error_unless_its_page_has_gone():
    table = cardlab.play("grimy", seed=1)
    table._act({"act": "juggle", "tick": table._frame["tick"] - 1})
    assert not table._frame["failed"]
    table._act({"act": "juggle", "tick": table._frame["tick"]})
    assert table._frame["failed"] and "'juggle'" in select(table, ".cl-wrong")[0].text


def test_a_guess_about_an_upload_is_shown_until_the_player_acts():
    table = cardlab.play("grimy", seed=1)
    deck = [{"colour": colour, "card": 1, "copies": 30} for colour in ("café", "red")]
    saved = to_text(cardlab.load("grimy", deck=deck).deal(1)).replace("\\u00e9", "é").encode("cp1252")
    upload(table, saved, name="mine.json")
    table._act({"act": "next"})
    assert not table._frame["failed"] and text(table).count("mine.json") == 1 and "UTF-8" in text(table)
    table._act({"act": "deal"})
    assert not table._frame["failed"] and "UTF-8" not in text(table)

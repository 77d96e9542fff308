import json
import random
import re

import pytest

import cardlab
from tests import plugin
from tests.clicking import click, controls, html, select, send, text, wait
from tests.downloads import saved_table, saved_text, seating, upload
from tests.support import nearest, play_out, to_text

HANDS = [["red 5", "red 6", "blue 7"], ["red 1", "green 1", "green 2"], ["red 2", "black 8", "black 9"]]


def seated(hands=HANDS, **how):
    return cardlab.play(cardlab.load("grimy", players=len(hands)).position(hands=hands, top="red 3"), **how)


def played_out(game, seed=1):
    return play_out(game.deal(seed))


def sizes(widget):
    return widget.table.view(None)["hand_sizes"]


def test_bots_move_one_at_a_time_and_undo_returns_to_the_person():
    widget = seated()
    click(widget, "red 5")
    assert "You played red 5." in text(widget) and "Pip played" not in text(widget)
    widget._act({"act": "next"})
    assert "Pip played red 1." in text(widget) and "Juno played" not in text(widget)
    wait(widget)
    click(widget, "↶ Undo")
    assert not widget.table.history and "Your turn" in text(widget)


def test_a_wrong_card_says_why_and_costs_only_at_a_strict_table():
    for strict in (False, True):
        widget = seated(strict=strict)
        refusal = widget.table.why_not("blue 7")
        click(widget, "blue 7")
        assert refusal.sentence in text(widget) and sizes(widget)[0] == 3 + strict
        assert ("red 5, can be played" in html(widget)) != strict


def test_a_strict_table_punishes_playing_out_of_turn_and_a_missing_knock():
    widget = seated(strict=True)
    click(widget, "red 5")
    click(widget, "red 6")
    assert widget.table.history[-1].move == "mistake 0 out_of_turn"
    for knocks in (False, True):
        widget = seated([["red 5", "red 6"], ["red 1", "red 2"]], strict=True)
        if knocks:
            click(widget, "✊ Knock")
        click(widget, "red 5")
        assert sizes(widget)[0] == 2 - knocks
        assert ("You knocked" in text(widget)) == knocks != ("You forgot to knock" in text(widget))


def test_a_g_asks_for_its_colour():
    widget = seated([["G", "red 6"], ["red 1", "red 2"]])
    click(widget, "G")
    click(widget, "Name blue")
    assert widget.table.history[0].move == "G blue"


def test_between_people_no_hand_is_sent_until_its_owner_asks():
    widget = seated(seats=["person", "greedy", "person"], names=["Ann", "Bot", "<Cy>"])

    def shown():
        return [card in html(widget) for card in ("blue 7", "green 2", "black 9")]

    assert shown() == [False, False, False]
    click(widget, "I am Ann")
    assert shown() == [True, False, False]
    click(widget, "red 5")
    wait(widget)
    assert shown() == [False, False, False] and "<Cy>" not in html(widget)
    click(widget, "I am <Cy>")
    assert shown() == [False, False, True]
    click(widget, "↶ Undo")
    assert shown() == [False, False, False]


def hands_shown(widget):
    return [seat for seat, card in enumerate(("blue 7", "green 2", "black 9")) if card in html(widget)]


def ann_has_the_screen():
    widget = seated(seats=["person", "person", "greedy"])
    click(widget, "I am Player 1")
    return widget


def test_when_a_bot_takes_over_the_seat_at_the_screen_the_other_person_is_asked_for():
    widget = ann_has_the_screen()
    widget._act({"act": "seat", "seat": 0, "value": "greedy"})
    for then in ({"act": "name", "seat": 2, "value": "Cy"}, {"act": "undo"}, {"act": "deal"}, {"act": "go_back"}):
        assert "seat 2" in text(widget) and select(widget, "[data-key=reveal]") and widget.viewer is None
        assert hands_shown(widget) == [] or then["act"] == "go_back"  # by then it is another deal
        widget._act(then)
    click(widget, "I am the player in seat 2")
    wait(widget)
    assert hands_shown(widget) == [1] and "Your turn" in text(widget)


def test_whoever_has_the_screen_keeps_it_when_a_bot_takes_the_other_seat():
    widget = ann_has_the_screen()
    widget._act({"act": "seat", "seat": 1, "value": "greedy"})
    widget._act({"act": "name", "seat": 0, "value": "Ann"})
    assert hands_shown(widget) == [0]
    click(widget, "New deal")
    assert widget.viewer == 0


def test_the_replay_that_was_taken_over_does_not_show_the_last_persons_hand():
    widget = ann_has_the_screen()
    click(widget, "red 5")
    widget.step = 0
    click(widget, "Take over")
    click(widget, "I am Player 1")
    click(widget, "red 5")
    wait(widget)
    click(widget, "I am Player 2")
    click(widget, "Back to the replay")
    assert hands_shown(widget) == []


@pytest.mark.parametrize("seed", range(3))
def test_whatever_happens_to_the_table_only_asking_for_a_hand_shows_it(seed):
    chance, widget = random.Random(seed), cardlab.play("grimy", seats=["person", "greedy"] * 2, seed=seed)
    saves, asked = [to_text(widget.table)], 0

    def has_people():
        return "person" in json.loads(saves[-1])["seating"]["seats"]

    for _ in range(150):
        before, had_people = widget.viewer, has_people()
        seat = chance.randrange(widget.table.game.players)
        action = chance.choice(
            [
                *[{"act": "seat", "seat": seat, "value": who} for who in ("person", "greedy", "random")],
                *[{"act": name} for name in ("reveal", "reveal", "next", "next", "undo", "deal", "go_back", "table")],
                {"act": "move", "moves": widget.table.legal_moves[:1]},
                {"act": "option", "name": "players", "value": chance.choice("234")},
                {"act": "carry_on", "text": chance.choice(saves)},
            ]
        )
        if action["act"] == "table":
            widget.table = widget.table.game.deal(seed)
        else:
            widget._act(action)
        assert not widget._frame["failed"], text(widget)[:200]
        saves.append(to_text(widget.table))
        if widget.viewer not in (None, before) and has_people():
            asked += action["act"] == "reveal"
            # With nobody at the table, all cards were up.
            assert action["act"] == "reveal" or (not had_people and action["act"] == "seat")
    assert asked


def test_a_stale_click_is_dropped():
    widget = seated(seats="person")
    click(widget, "I am")
    widget._act({"act": "move", "moves": ["red 5"], "tick": widget._tick - 1})
    assert not widget.table.history


def test_a_house_rule_deals_the_same_cards_again_and_a_bad_one_loses_nothing():
    widget = cardlab.play("grimy", seed=3)
    hands = widget.table.snapshot()["hands"]
    widget._act({"act": "option", "name": "stacking", "value": False})
    assert widget.table.game.options["stacking"] is False and widget.table.snapshot()["hands"] == hands
    for name, value, message in (
        ("players", "9", nearest(6)),
        ("deck", "deck.csv", "no option 'deck'"),
    ):
        widget._act({"act": "option", "name": name, "value": value})
        assert message in text(widget) and widget.table.snapshot()["hands"] == hands
    click(widget, "Back to the printed")
    assert widget.table.game == cardlab.load("grimy")


def test_a_game_is_saved_and_resumed_through_the_browser():
    widget, other = seated(), cardlab.play("grimy")
    click(widget, "red 5")
    saved, before = saved_text(widget), saved_text(other)
    upload(other, saved[:99])
    assert "cut off" in text(other) and saved_text(other) == before
    upload(other, saved)
    assert saved_text(other) == saved


def test_an_error_in_a_users_bot_is_shown_and_stops_the_table():
    widget = seated(seats=["person", lambda view, moves, chance: 1 / 0, "greedy"])
    click(widget, "red 5")
    send(widget, next(each for each in controls(widget) if "data-after" in each))
    assert "ZeroDivisionError" in text(widget) and widget._frame["failed"]


def test_a_table_that_is_already_dealt_takes_no_seed():
    with pytest.raises(cardlab.BadValue, match="already dealt"):
        seated(seed=0)


@pytest.mark.parametrize(
    "how", [{"seats": "persn"}, {"seats": ["person"] * 2}, {"names": ["Ann"]}, {"names": 4}, {"strict": "no"}]
)
def test_bad_arguments_are_refused(how):
    with pytest.raises(cardlab.BadValue):
        cardlab.play("grimy", **how)


def test_a_replay_can_be_taken_over_and_returned_to():
    table = played_out(cardlab.load("grimy"))
    widget = cardlab.step_through(table, seat=2)
    widget.step = 10
    there = widget.table.snapshot()
    click(widget, "Take over")
    assert widget.table.snapshot() == there
    wait(widget)
    assert widget.table.to_move == 2 and table.is_over
    click(widget, "Back to the replay")
    assert "Step 10 of" in text(widget)


def test_a_match_shows_each_rounds_last_card_and_its_score_sheet():
    table = played_out(cardlab.load("grimy", mode="extended", rounds=2, hand_size=3))
    widget = cardlab.step_through(table)
    endings = [scene for scene in widget._screen.replay.slides.scenes if "won the round" in scene.sentence]
    assert [min(scene.view["hand_sizes"]) for scene in endings] == [0, 0]
    click(widget, "Go to the end")
    scored = [event for step in table.history for event in step.events if event.kind == "scored" and event.seat == 0]
    assert f"Player 1 {scored[0]['points']:+} {scored[1]['points']:+} {table.scores[0]}" in text(widget)


def test_a_strict_table_invites_no_answer_to_a_draw_card_that_cannot_be_stacked():
    for stacking in (False, True):
        game = cardlab.load("grimy", players=3, stacking=stacking)
        widget = cardlab.play(game.position(hands=HANDS, top="red +2", owed=2), strict=True)
        assert "You owe 2 cards." in text(widget) and ("Answer with a card" in text(widget)) == stacking


def lineup(widget):
    """Who has each seat, the names that were given, and whether the table is strict."""
    saved = seating(widget)
    return saved["seats"], saved["names"], saved["strict"]


def test_a_saved_game_keeps_its_seats_names_and_strictness(tmp_path):
    widget = seated(seats=["person", "person", "random"], names=["Ann", "Ben", "Cy"], strict=True)
    click(widget, "I am Ann")
    click(widget, "red 5")
    widget.table.save(tmp_path / "game.json")
    other = cardlab.play("grimy")
    upload(other, (tmp_path / "game.json").read_text(encoding="utf-8"))
    for resumed in (other, cardlab.play(cardlab.restore(tmp_path / "game.json"))):
        wait(resumed)
        assert lineup(resumed) == (["person", "person", "random"], ["Ann", "Ben", "Cy"], True) and resumed.step == 1
    assert lineup(cardlab.play(cardlab.restore(tmp_path / "game.json"), seats="person"))[0] == ["person"] * 3
    relaxed = cardlab.play(cardlab.restore(tmp_path / "game.json"), names=["Di", None, None], strict=False)
    assert lineup(relaxed) == (["person", "person", "random"], ["Di", None, None], False)
    assert all(name in text(relaxed) for name in ("Di", "Player 2", "Juno"))
    assert lineup(cardlab.play(widget.table))[0] == ["person", "greedy", "greedy"]


@pytest.mark.parametrize("bot", ["mine", "mine.json"])
def test_a_saved_bot_that_is_not_here_gives_way_and_no_file_is_read(bot):
    saved = json.loads(to_text(seated().table))
    del saved["check"]
    saved["seating"]["seats"][1] = bot
    widget = cardlab.play("grimy")
    upload(widget, json.dumps(saved))
    assert f"bot '{bot}'" in text(widget) and lineup(widget)[0] == [
        "person",
        "greedy",
        "greedy",
    ]
    saved["seating"]["names"].pop()
    upload(widget, json.dumps(saved))
    assert "3 seats" in text(widget)


def names_shown(widget):
    boxes = [each for each in controls(widget) if '"name"' in each["data-do"] and "placeholder" in each]
    return [each["placeholder"] for each in boxes[-widget.table.game.players :]]


def test_seats_are_set_on_the_table():
    widget = cardlab.play("grimy", seed=2)
    assert names_shown(widget) == ["You", "Pip", "Juno", "Milo"]
    for seat, who in ((2, "person"), (1, "random")):
        send(
            widget, next(each for each in controls(widget) if each["label"] == f"Who plays seat {seat + 1}"), value=who
        )
    widget._act({"act": "name", "seat": 0, "value": " Milo "})
    assert lineup(widget)[0] == ["person", "random", "person", "greedy"]
    assert names_shown(widget) == ["Milo", "Pip", "Player 2", "Bot 2"]
    widget._act({"act": "seat", "seat": 1, "value": "mine.json"})
    assert widget._frame["failed"] and lineup(widget)[0][1] == "random"


@pytest.mark.parametrize("place", ["table", "course"])
def test_no_click_loses_a_game(place):
    widget = cardlab.play("grimy") if place == "table" else cardlab.learn("grimy")
    if place == "course":
        widget._act({"act": "tab", "name": "play"})
    games = []
    for leave in ({"act": "deal"}, {"act": "option", "name": "players", "value": "2"}):
        wait(widget)
        widget._act({"act": "move", "moves": saved_table(widget).legal_moves[:1]})
        games.append(saved_text(widget))
        for _ in range(2):
            widget._act(leave)
        assert select(widget, "[data-key=kept]") and saved_text(widget) not in games
    for expected in (games[1], games[0], games[1]):
        click(widget, "↩ Back to the earlier game")
        assert saved_text(widget) == expected


def test_a_replay_leads_back_to_the_finished_game():
    widget = seated([["red 5"], ["red 1", "red 2"]])
    click(widget, "red 5")
    wait(widget)
    click(widget, "Watch the replay")
    click(widget, "Take over")
    click(widget, "↩ Back to the earlier game")
    click(widget, "Watch the replay")
    click(widget, "Back to the table")
    assert widget.table.is_over and "Review my game" in text(widget) and "Save this game" in text(widget)


@pytest.mark.parametrize(
    ("name", "options", "why"),
    [
        ("grimy", {"players": 2}, r"\w+ went out with the "),
        ("gridgrind", {}, r"The \d+ broke through the empty column \w\."),
        ("hand-and-foot", {"rounds": 1}, r"That round's count made it \S+ points to \S+, after the last round\."),
        ("run-the-gamut", {"hand_size": 3}, r".*(no pictures left|fewest pictures)"),
    ],
)
def test_a_win_says_why_and_only_a_persons_is_cheered(name, options, why):
    game = cardlab.load(name, **options)
    games = (played_out(game, seed) for seed in range(1, 9))
    table = next(table for table in games if table.outcome == "won")
    for seat in range(2):
        widget = cardlab.play(table, seats=["person" if at == seat else "greedy" for at in range(game.players)])
        assert re.search(rf"won the game\. {why}", text(widget))
        assert ("cl-confetti" in html(widget)) == (seat in table.winners)


def test_a_widget_leaves_a_still_picture_that_hides_the_same_cards(monkeypatch):
    shown = []
    monkeypatch.setattr("cardlab.widgets.stills.display", lambda data, **_: shown.append(data))
    seated(names=["<u>", "Ben", "Cy"])._ipython_display_()
    still, live = shown
    outline = still["text/html"].partition('<div class="cl-outline">')[2]
    assert ">blue 7</span>" in outline and "Your turn" in outline
    assert re.findall('class="(.*?)"', outline) == ["cl-still-caption"]  # so the table needs no styles
    assert "green 2" not in still["text/html"] and "<u>" not in still["text/html"]
    assert "application/vnd.jupyter.widget-view+json" in live


def test_learn_refuses_what_it_would_not_use(tmp_path):
    with pytest.raises(cardlab.BadFile, match="name of a file"):
        cardlab.learn("grimy", lessons="")
    cardlab.register(plugin.write(tmp_path))
    with pytest.raises(cardlab.BadValue, match="practice questions"):
        cardlab.learn("dont-bust", seed=3)

import pytest
from bs4 import BeautifulSoup

import cardlab
from cardlab.reports.changes import changes, stand_ins
from tests import plugin

SIZE, SPEED = "Smallest to Biggest", "Slowest to Fastest"


def text(html):
    page = BeautifulSoup(html, "html.parser")
    for hidden in page.select("style, .cards"):
        hidden.decompose()
    return " ".join(page.get_text(" ").split())


def told(before, deck):
    return text(" ".join(changes(before, before.replace(deck=deck))))


def gamut(edit):
    game = cardlab.load("run-the-gamut")
    return told(game, [edit({key: value for key, value in row.items() if key != "ratings"}) for row in game.deck])


def renamed(row, old, new):
    return {new if key == old else key: value for key, value in row.items()}


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (lambda row: {key: row[key] for key in row if key != SIZE}, f"Taken out 1 scale: “{SIZE}”."),
        (lambda row: row | {"Sad to Glad": 50}, "Put in 1 scale: “Sad to Glad”."),
        (lambda row: renamed(row, SIZE, "Tiny to Huge"), f"Renamed The scale “{SIZE}” is now “Tiny to Huge”."),
        (lambda row: row | {"name": "emmet"} if row["name"] == "ant" else row, "Renamed “ant” is now “emmet”."),
        (
            lambda row: row | {SIZE: 90} if row["name"] == "ant" else row,
            f"Changed “{SIZE}”, on 1 card: ant from 1 to 90.",
        ),
        (
            lambda row: row | {"emoji": ""} if row["name"] == "ant" else row,
            "Changed “emoji”, on 1 card: ant from 🐜 to none.",
        ),
        (
            lambda row: row | {"name": "sunspot", SIZE: 100} if row["name"] == "ant" else row,
            "Taken out ant (× 1) Put in sunspot (× 1)",
        ),
    ],
)
def test_each_edit_of_a_rated_deck_is_told_and_nothing_else(edit, said):
    assert gamut(edit) == f"The deck has 132 cards, as before. {said}"


def test_edits_together_do_not_hide_each_other():
    def edit(row):
        row = renamed(row, SIZE, "Tiny to Huge")
        return row | {"ant": {"name": "emmet"}, "whale": {SPEED: 0}}.get(row["name"], {})

    said = gamut(edit)
    assert "is now “Tiny to Huge”; “ant” is now “emmet”." in said and f"“{SPEED}”, on 1 card: whale from" in said
    assert "Taken out" not in said


def test_long_lists_are_cut_short_by_a_count():
    said = gamut(lambda row: {key: 101 + value if " to " in key else value for key, value in list(row.items())[:12]})
    assert "Taken out 14 scales:" in said and "and 10 more." in said
    assert said.count("on 132 cards") == said.count("and 129 more") == 4 and said.endswith("And 6 more scales.")
    game = cardlab.load("run-the-gamut")
    assert told(game, game.deck[:100]).endswith("and 20 more")


def test_a_colour_is_renamed_but_another_face_is_another_card():
    game = cardlab.load("grimy")
    yellow = [row | {"colour": "yellow"} if row["colour"] == "red" else row for row in game.deck]
    assert told(game, yellow) == "The deck has 110 cards, as before. Renamed “red” is now “yellow”."
    swaps = told(game, [row | {"card": "swap"} if row["card"] == "skip" else row for row in game.deck])
    assert "Taken out red skip (× 2)" in swaps and "Put in red swap (× 2)" in swaps
    assert told(game, game.deck[::-1]) == "The deck has the same cards, listed in another way."


def test_a_game_of_your_own_has_its_rows_compared(tmp_path):
    option = "    limit: int = a.option(31"
    cardlab.register(
        plugin.write(tmp_path, (option, f'    deck: list[dict] | None = a.option(None, "Deck")\n{option}'))
    )
    rows = [("red", "knight", 3, 2), ("red", "page", 1, 4), ("blue", "knight", 3, 2)]
    old = [dict(zip(("suit", "rank", "points", "copies"), row, strict=True)) for row in rows]
    assert told(cardlab.load("dont-bust", deck=old), [old[0] | {"points": 5}, old[1] | {"copies": 1}, old[2]]) == (
        "The deck has 5 cards, where it had 8. Taken out red page (× 3) "
        "Changed “points”, on 1 card: red knight from 3 to 5."
    )
    as_text = [row | {"copies": str(row["copies"])} for row in old]
    assert "red page from 4 to 1" in told(cardlab.load("dont-bust", deck=as_text), [as_text[1] | {"copies": "1"}])


def test_a_users_words_stay_text():
    assert "“<b>ant</b>”" in gamut(lambda row: row | {"name": "<b>ant</b>"} if row["name"] == "ant" else row)


@pytest.mark.parametrize("name", ["grimy", "gridgrind", "run-the-gamut"])
def test_stand_ins_are_those_of_the_decks_that_were_played(name):
    ours = cardlab.load(name)
    theirs = ours.replace(deck=ours.deck[1:])
    assert "our own" in stand_ins([ours, ours]) and "Some versions" not in stand_ins([ours, ours])
    assert stand_ins([theirs, theirs]).startswith("Where the printed rules are unclear")
    for games in [ours, theirs], [theirs, ours]:
        assert stand_ins(games).startswith("Some versions have a deck of their own.") and "our own" in stand_ins(games)


def test_a_stand_in_that_an_option_changes_is_not_told_of_all_versions():
    game = cardlab.load("hand-and-foot")
    assert stand_ins([game, game.replace(exact_cut_rate=0.5)]).startswith("In some versions:")
    assert stand_ins([game, game.replace(opening=90)]).startswith("In every round")

"""What the games share: how a kind of event is told, and how a position takes its cards."""

from enum import IntEnum

import pytest

import cardlab
from cardlab import authoring
from tests.support import GAMES

Rule, Did = IntEnum("Rule", ["FLIP"]), IntEnum("Did", ["FLIPPED"])
POSITIONS = {
    "grimy": {"hands": [["red 1"], ["red 2"], ["red 3"], ["red 4"]], "top": "red 5", "stock": ["red 7", "red 6"]},
    "hand-and-foot": {"hands": ["4 5", "5 6", "6 7", "7 8"], "stock": ["K", "9"]},
    "run-the-gamut": {"hands": [["cat"], ["dog"], ["ant"], ["sun"]], "stock": ["mountain", "horse"]},
}


@authoring.rule
def deal(state):
    authoring.next_round(state.core)


@authoring.rule
def forbids(state, move):
    return 0


@authoring.rule
def apply(state, move):
    authoring.emit(state.core, Did.FLIPPED, Rule.FLIP, 0, 1)


@authoring.rule
def redeal(state, seat):
    pass


class Coin(authoring.Definition):
    name, title, aim, Rule = "coin", "Coin", "Flip a coin.", Rule
    rules = authoring.Rules(state=authoring.layout({}, {}), deal=deal, forbids=forbids, apply=apply, redeal=redeal)
    moves = {0: "flip"}  # noqa: RUF012

    def view(self, state, viewer):
        return {}

    def rulebook(self):
        return {Rule.FLIP: (authoring.PRINTED, self.aim)}


def first_flip(carries, **methods):
    """The first event of a user's own game, as its own seat and the other are told it."""
    game = cardlab.Game(type("Told", (Coin,), {"events": {Did.FLIPPED: carries}, **methods}), {"max_moves": 9})
    table = game.deal(0)
    table.play("flip")
    log = table.core.events[: table.core.n_events]
    return [str(game.read_events(log, viewer, ["Ann", "Bo"])[0]) for viewer in (0, 1)]


@pytest.mark.parametrize(
    ("sentence", "own", "other"),
    [
        (None, "Ann flipped 1.", "Ann flipped."),
        ("{who} in seat {seat}: {rule}, {options.max_moves} moves.", *["Ann in seat 0: flip, 9 moves."] * 2),
        (lambda names, points, **_: f"{names[1]} saw {points or 'nothing'}.", "Bo saw 1.", "Bo saw nothing."),
        ("", "", ""),
    ],
)
def test_a_kind_of_event_is_told_in_its_sentence_without_its_secrets(sentence, own, other):
    assert first_flip(authoring.Carries(("points",), secret=("points",), sentence=sentence)) == [own, other]


def test_a_game_may_narrate_its_events_itself():
    told = first_flip(authoring.Carries(("points",)), narrate=lambda self, event, names: f"{event['points']}!")
    assert told == ["1!", "1!"]


@pytest.mark.parametrize("name", GAMES)
def test_every_built_in_kind_of_event_has_a_sentence_and_its_secrets_are_fields(name):
    for carries in cardlab.load(name).definition.events.values():
        assert carries.sentence is not None and set(carries.secret) <= set(carries.fields)


@pytest.mark.parametrize(("name", "keys"), POSITIONS.items())
def test_a_position_takes_its_named_cards_and_its_seed_shuffles_the_rest(name, keys):
    game = cardlab.load(name, players=4)
    tables = [game.position(seed=seed, **keys) for seed in (1, 1, 2)]
    first, again, other = (table.snapshot()["stock"] for table in tables)
    assert first == again != other and first[:2] == other[:2] == keys["stock"]
    assert game.definition.census(tables[0].state) == game.definition.census(game.deal(0).state)
    with pytest.raises(cardlab.BadValue, match="only"):
        game.position(**keys | {"stock": keys["stock"][:1] * 17})

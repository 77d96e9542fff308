import copy
import pickle

import numpy as np
import polars as pl
import pytest

import cardlab
from tests.support import meant, nearest

HANDS = [["red 5", "blue 7"], ["green 1", "green 2"]]


def position(**keys):
    return cardlab.load("grimy", players=2).position(**{"hands": HANDS, "top": "red 3", **keys})


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: cardlab.load("grimey"), "no game 'grimey'. Did you mean 'grimy'"),
        (lambda: cardlab.load("grimy", stackng=False), "no option 'stackng'. Did you mean 'stacking'"),
        (lambda: cardlab.load("grimy").replace(player=3), meant("players")),
        (lambda: cardlab.load("grimy", players=9), "from 2 to 6, not 9. The nearest valid value is 6"),
        (lambda: cardlab.load("grimy", players=True), "not a yes-or-no"),
        (lambda: cardlab.load("grimy", players=2.5), r"^Players must be a whole number from 2 to 6, not 2.5.$"),
        (lambda: cardlab.load("grimy", hand_size="2.5"), r"^Hand size must be a whole number from 1 to 30, not 2.5.$"),
        (lambda: cardlab.load("grimy", hand_size=10**5000), "from 1 to 30, not a number of over 20 digits"),
        (lambda: cardlab.load("grimy", jump_in=True), r"^There is no option 'jump_in'. The choices are: .*stacking"),
        (lambda: cardlab.load("hand-and-foot", players=3), r"^Players must be 2, 4, 6 or 8, not 3.$"),
        (lambda: cardlab.load("hand-and-foot").position(hands=["T"] * 4), r"'T'. The choices are: .*queen"),
        (lambda: cardlab.load("grimy").deal(-3), r"^Seed must be a whole number from 0, with up to 18 digits, not -3"),
        (lambda: position(top="purple"), r"no card 'purple'. There are 55 choices, such as: G, red 1"),
        (lambda: position(hands="red 5"), r"^Hands must be a list, not 'red 5'.$"),
        (lambda: position(hands=[["red 5"], [None]]), r"^hands\[1\]\[0\] must be text, not empty.$"),
        (lambda: position(scores=[1, "x"]), r"^scores\[1\] must be a whole number, not 'x'.$"),
        (lambda: cardlab.load("grimy", forget_rate=float("nan")), "Forget rate must be a number from 0 to 1, not nan"),
        (lambda: cardlab.load("grimy", stacking="maybe"), "true or false"),
        (lambda: cardlab.load("grimy", mode="extnded"), meant("extended")),
        (lambda: cardlab.load("grimy", players=6, hand_size=20), "nearest valid hand_size is 18"),
        (lambda: cardlab.load("grimy", preset="family"), "no Grimy preset 'family'"),
        (lambda: cardlab.load("grimy").deal(-1), nearest(0)),
        (lambda: cardlab.load("grimy").deal("seven"), "whole number"),
        (lambda: position(top="rde 3"), "no card 'rde 3'. Did you mean 'red 3'"),
        (lambda: position(stok=[]), meant("stock")),
        (lambda: position(stock=["red 5", "red 5"]), "too many of red 5: the deck has only 2"),
        (lambda: position(hands=[["red 1"]] * 2 + [["red 2"]]), "players=3"),
        (lambda: position(hands=[[], ["red 1"]]), "Seat 0 has no cards"),
        (lambda: position(owed=2), "Nothing can be owed on red 3"),
        (lambda: position(colour="blue"), "the colour is red"),
        (lambda: position(to_move=2), nearest(1)),
        (lambda: position(direction=2), "Direction must be 1 or -1, not 2"),
        (lambda: position(drawn="blue 7"), "drawn must be"),
        (lambda: cardlab.load("grimy").position(top="red 3"), "'hands' is required"),
        (lambda: position().play("red 55"), "no move 'red 55' in Grimy. Did you mean 'red 5'"),
        (lambda: position().play(None), "no move 'None'"),
        (lambda: position().view(2), nearest(1)),
        (lambda: position().view(np.array([0, 1])), "must be a whole number"),
        (lambda: position().play("red 5")[0]["crad"], "^There is no 'played' detail 'crad'. Did you mean 'card'"),
        (lambda: position().game.rules["stack-two"], "^There is no rule 'stack-two'. Did you mean 'stack-twos'"),
        (lambda: position().game.save_deck("deck.xlsx"), meant("deck.csv")),
        (lambda: position().game.replace(deck=pl.DataFrame(position().game.deck)), "to_dicts"),
        (lambda: cardlab.load("grimy", hand_size=np.True_), "not a yes-or-no"),
        (
            lambda: cardlab.load("gridgrind").position(attack=[[3.5], []]),
            r"\[0\] must be text or a whole number, not 3.5.$",
        ),
        (lambda: cardlab.simulate(position()), "not a Table. Pass its .game"),
        (lambda: position().undo(), "nothing to undo"),
        (lambda: position().mistake(0, "forgot"), meant("forgot_call")),
    ],
)
def test_a_mistake_names_its_cause_and_the_nearest_valid_value(mistake, message):
    with pytest.raises(cardlab.CardlabError, match=message):
        mistake()


def test_typed_names_forgive_case_and_spacing():
    typed = cardlab.load(" GRIMY ", **{"Draw When": " No-Color", "forget-rate": "0,5", "STACKING": "No"})
    assert typed == cardlab.load("grimy", forget_rate=0.5, stacking=False)
    assert position().play("  RED   5 ")[0]["card"] == "red 5"


@pytest.mark.parametrize("typed", ["50000", "50,000", "50 000", "50000.0", "5e4", "50_000"])
def test_a_whole_number_may_be_grouped(typed):
    assert cardlab.load("grimy", max_moves=typed).options["max_moves"] == 50_000


def test_a_preset_is_found_however_it_is_typed():
    assert cardlab.load("hand-and-foot").replace(Preset="Family") == cardlab.load("hand-and-foot", preset="family")


def test_an_unknown_rule_is_still_a_missing_key():
    assert cardlab.load("grimy").rules.get("nothing") is None
    with pytest.raises(KeyError):
        cardlab.load("grimy").rules["nothing"]


def test_numpy_does_for_numbers_and_lists():
    duel, grid = cardlab.load("gridgrind"), np.arange(1, 9).reshape(2, 4)
    for attack in (grid, [list(row) for row in grid]):
        assert duel.position(attack=attack).snapshot() == duel.position(attack=grid.tolist()).snapshot()
    assert cardlab.simulate(duel, np.int8(2), np.array(["random", "greedy"])).bots == ["random", "greedy"]


def test_a_game_never_changes():
    game = cardlab.load("grimy", players=3)
    changed = game.replace(stacking=False)
    game.options["players"], game.deck[0]["copies"] = 5, 9
    assert (game.options["stacking"], game.players, game.deck[0]["copies"]) == (True, 3, 2)
    assert repr(changed) == "cardlab.load('grimy', players=3, stacking=False)"
    assert changed.rules["stack-twos"].changed and "cannot" in changed.rules["stack-twos"].text
    with pytest.raises(AttributeError):
        game.players = 4


def test_a_view_and_a_printed_table_hold_no_other_hand():
    table = position()
    assert table.view(1)["hand"] == HANDS[1] and table.view(None)["hand"] is None
    for shown in (repr(table), table._repr_html_(), str(table.view(0))):
        assert "blue 7" in shown and "green 1" not in shown


def test_a_finished_game_takes_no_more_steps():
    table = position(hands=[["red 5"], ["red 1"]])
    assert str(table.play("red 5")[-1]) == "Seat 0 won the game."
    assert (table.to_move, table.outcome, table.why_not("red 1").rule) == (None, "won", "game-over")
    with pytest.raises(cardlab.IllegalMove):
        table.mistake(1, "wrong_card")


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
def test_a_copy_is_a_table_of_its_own(duplicate):
    table = position()
    table.play("red 5")
    twin = duplicate(table)
    assert twin.snapshot() == table.snapshot()
    twin.undo()
    assert (twin.to_move, table.to_move) == (0, 1)


def test_variants_meet_the_same_deals_in_every_round():
    def deals(**options):
        table = cardlab.simulate(cardlab.load("grimy", mode="tournament", **options), 1).replay(0)
        firsts = [at + 1 for at, step in enumerate(table.history) if any(e.kind == "dealt" for e in step.events)]
        return [table.at(at).snapshot()["hands"] for at in [0, *firsts]]

    assert len(deals()) == 7 and deals() == deals(stacking=False, draw_until_playable=True)

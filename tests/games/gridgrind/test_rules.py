"""GridGrind's rules, clause by clause."""

from collections import Counter

import pytest

import cardlab
from tests.games.screens import events


def line(text):
    return [None if card == "." else card for card in text.split()]


def set_out(mine, theirs, libraries=("", ""), options=None, **keys):
    """Seat 0's grid and seat 1's, each as "Attack Line / Support Line", with "." for an empty slot."""
    grids = [[line(row) for row in f"{grid} / . . . .".split("/")[:2]] for grid in (mine, theirs)]
    attack, support = zip(*grids, strict=True)
    game = cardlab.load("gridgrind", **(options or {}))
    return game.position(attack=list(attack), support=list(support), libraries=list(map(line, libraries)), **keys)


def played(table, moves):
    for move in moves.split(", "):
        table.play(move)
    return table


def fights(table):
    return [(event["attack"], event["defence"], event["won"]) for event in events(table, "fought")]


def lost(table):
    return table.snapshot()["discards"]


def test_deck_and_arrows():
    keys = cardlab.load("gridgrind").deal(1).snapshot()
    cards = Counter(card for key in ("attack", "support", "libraries") for pile in keys[key] for card in pile)
    assert cards == {"1LFR": 6, "2LFR": 5, "3LFR": 5, "4LR": 5, "5LR": 5, "6LR": 5, "7F": 5, "8F": 4, "9F": 4}


def test_setup_gives_each_seat_a_grid_and_a_library_and_seat_0_starts():
    view = cardlab.load("gridgrind").deal(1).view(None)
    assert view["library_sizes"] == [14, 14] and view["active"] == 0
    assert view["support"] == [["?"] * 4] * 2 and all(card[0].isdigit() for row in view["attack"] for card in row)


@pytest.mark.parametrize("mirrored", [False, True])
def test_setup_with_mirrored_decks_gives_the_same_cards_in_another_order(mirrored):
    keys = cardlab.load("gridgrind", mirrored_decks=mirrored).deal(1).snapshot()
    first, second = (keys["attack"][seat] + keys["support"][seat] + keys["libraries"][seat] for seat in range(2))
    assert first != second and (sorted(first) == sorted(second)) == mirrored


def test_peek_and_hidden():
    table = set_out("7 8 8 8 / 2 3 4* 5", "9 9 9 9 / 6 6* 2 3", libraries=("3", "4"))
    assert table.view(0)["support"] == [["2LFR", "3LFR", "4LR*", "5LR"], ["?", "6LR*", "?", "?"]]
    assert table.view(1)["support"] == [["?", "?", "4LR*", "?"], ["6LR", "6LR*", "2LFR", "3LFR"]]
    assert "libraries" not in table.view(0)
    played(table, "attack a a, done")
    assert [event["card"] for event in table.play("flip d") if event.kind == "refilled"] == [None]
    assert table.view(1)["discards"] == [["7F"], []]


def test_phases_come_in_order():
    table = set_out("7 8 8 8 / 2 3 4 5", "4 9 9 9 / 6 6 2 3", libraries=("3", ""))
    played(table, "attack a a, done, flip b")
    kinds = "attacked declared flipped supported fought defeated advanced refilled began"
    assert [event.kind for step in table.history for event in step.events] == kinds.split()
    assert table.to_move == 1


def test_attack_follows_the_arrows_and_never_wraps():
    table = set_out("5 7 2- 3", "9 9 9 9")
    assert table.legal_moves == ["attack a b", "attack b b", "attack d c", "attack d d"]


@pytest.mark.parametrize(("seat", "card", "target"), [(0, "5L", "a"), (0, "5R", "c"), (1, "5L", "c"), (1, "5R", "a")])
def test_left_and_right_are_the_owners_for_attackers_and_supports(seat, card, target):
    grids = [f". {card} . .", "9 9 9 9"]
    assert set_out(*grids[:: -1 if seat else 1], to_move=seat).legal_moves == [f"attack b {target}"]
    grids = [f"7 . 7 . / . {card}* . .", "9 9 9 9"]
    table = played(set_out(*grids[:: -1 if seat else 1], to_move=seat), "attack a a, attack c c, done")
    assert [event["column"] for event in events(table, "fought") if event["attack"] == 12] == [target]


@pytest.mark.parametrize(
    ("before", "move", "rule"),
    [
        ("", "attack a b", "attack"),
        ("", "attack d d", "attack"),
        ("", "attack b c", "attack-reach"),
        ("", "done", "must-attack"),
        ("", "flip a", "phases"),
        ("", "pass", "phases"),
        ("", "place a", "last-card-which"),
        ("", "mighty a2 a1", "mighty"),
        ("attack a a", "attack b a", "one-attacker"),
        ("attack b a", "attack b b", "attack-reach"),
        ("attack a a, done", "pass", "defend-limits"),
        ("attack a a, done", "flip d", "defend"),
        ("attack a a, done", "flip b", "defend"),
        ("attack a a, done", "attack b b", "phases"),
    ],
)
def test_a_refusal_names_its_rule_and_changes_nothing(before, move, rule):
    table = set_out("7 3 8 . / 1 2 2 2", "4 9 . 9 / 6 6* 2 .")
    keys = (played(table, before) if before else table).snapshot()
    with pytest.raises(cardlab.IllegalMove) as refused:
        table.play(move)
    assert refused.value.rule == rule and table.snapshot() == keys


def test_attack_reach_an_empty_column_takes_one_attacker():
    table = played(set_out("5 7 . .", "9 . 9 9"), "attack a b")
    assert table.why_not("attack b b").rule == "one-attacker"


def test_must_attack_unless_none_can_and_then_go_straight_to_restock():
    table = played(set_out("7 . . . / . 4 . .", ". 9 9 9 / 2 2 2 2"), "done")
    assert table.snapshot()["attack"][0] == ["7F", "4LR", None, None] and not events(table, "flipped")
    assert "done" in set_out("7 . . .", "9 9 9 9", options={"must_attack": False}).legal_moves


@pytest.mark.parametrize("flips", range(5))
def test_defend_limits_exactly_so_many_while_any_is_face_down_and_they_stay_up(flips):
    table = set_out("7 7 7 7", "9 9 9 9 / 8 8 8 8*", options={"flips_per_turn": flips})
    played(table, "attack a a, done")
    while table.view(None)["phase"] == "defend":
        assert all(move.startswith("flip") for move in table.legal_moves)
        table.play(table.legal_moves[0])
    assert table.view(0)["support"][1].count("8F*") == 1 + min(flips, 3)


def test_compare_5_attacks_5_and_the_defender_is_discarded():
    assert lost(played(set_out("5 9 9 9", "9 5 9 9"), "attack a b, done")) == [[], ["5LR"]]


def test_compare_a_tie_fails_if_the_option_is_off():
    table = set_out("5 9 9 9", "9 5 9 9", options={"attacker_wins_ties": False})
    assert lost(played(table, "attack a b, done")) == [["5LR"], []]


@pytest.mark.parametrize(("can_die", "discards"), [(True, ["4LR"]), (False, [])])
def test_failed_attack_4_attacks_5(can_die, discards):
    table = set_out("4 9 9 9", "9 5 9 9", options={"attacker_can_die": can_die})
    assert lost(played(table, "attack a b, done")) == [discards, []]


def test_support_7_attacks_4_and_a_5_is_turned_up():
    table = played(set_out("7 9 9 9", "4 9 9 9 / 8 5 8 8"), "attack a a, done, flip b")
    assert fights(table) == [(7, 9, False)] and lost(table) == [["7F"], []]
    assert events(table, "fought")[0]["turned"] and table.snapshot()["support"][1][1] == "5LR*"


@pytest.mark.parametrize(("flip", "defences"), [("b", [9, 8]), ("d", [4, 3])])
def test_support_face_up_counts_in_full_for_both_and_face_down_for_neither(flip, defences):
    table = played(set_out("7 9 7 9", "4 9 3 9 / 8 5 8 8"), f"attack a a, attack c c, done, flip {flip}")
    assert [defence for _, defence, _ in fights(table)] == defences


@pytest.mark.parametrize(("helped", "attack"), [(True, 7 + 4 + 8 + 2), (False, 7)])
def test_support_face_up_helps_attackers_too(helped, attack):
    table = set_out("9 7 9 9 / 4* 8* 2* 3*", "9 9 9 9 / . 7* . .", options={"attackers_get_support": helped})
    assert fights(played(table, "attack b b, done")) == [(attack, 16, helped)]


def test_empty_column_attacked_loses():
    table = played(set_out("2 9 9 9", "9 . 9 9"), "attack a b, done")
    assert (table.outcome, table.winners) == ("won", [0])


def test_empty_column_when_a_face_up_1_destroys_the_attacker_and_lives():
    table = played(set_out("2 9 9 9", "9 . 9 9 / . . . 1"), "attack a b, done, flip d, mighty d2 a1")
    assert not table.is_over and lost(table) == [["2LFR"], ["1LFR"]]


def test_empty_column_when_a_column_emptied_by_a_fight_does_not_lose_yet():
    table = played(set_out("9 9 9 9", "2 7 7 7"), "attack a a, done")
    assert not table.is_over and table.snapshot()["attack"][1][0] is None


@pytest.mark.parametrize(
    ("seat", "attack", "support"),
    [
        (0, ["3LFR", "9F", "6LR", "9F"], ["4LR", "8F", "2LFR", "8F"]),
        (1, ["2LFR", "9F", "6LR", "9F"], ["4LR", "8F", "3LFR", "8F"]),
    ],
)
def test_restock_slides_up_then_refills_from_the_owners_right_and_repeats(seat, attack, support):
    order = -1 if seat else 1
    grids, libraries = [". 9 . 9 / . 8 6* 8", "2 2 2 2"], ["2 3 4 5", ""]
    table = played(set_out(*grids[::order], libraries[::order], to_move=seat), "attack b b, done")
    keys = table.snapshot()
    assert (keys["attack"][seat], keys["support"][seat], keys["libraries"][seat]) == (attack, support, ["5LR"])


@pytest.mark.parametrize(("both", "front"), [(False, None), (True, "8F")])
def test_restock_who(both, front):
    table = set_out("9 9 9 9", "2 7 7 7 / 8 8 8 8", ("", "3 3"), options={"both_restock": both})
    assert played(table, "attack a a, done, flip d").snapshot()["attack"][1][0] == front


def test_last_card_is_seen_by_its_owner_alone_and_goes_into_any_gap():
    table = played(set_out("9 9 9 9 / . . 8 .", "2 7 7 7", ("4 5", "")), "attack a a, done")
    assert table.legal_moves == ["place a", "place b"] and table.why_not("place c").rule == "last-card"
    assert [table.view(seat)["last_card"] for seat in (0, 1, None)] == ["5LR", None, None]
    assert played(table, "place a").snapshot()["support"][0] == ["5LR", None, "8F", "4LR"]


def test_last_card_is_placed_before_a_new_support_slides_up_in_a_snapshot_too():
    table = played(set_out("9 9 9 . / . . 8 .", "2 7 7 7", ("4 5", "")), "attack a a, done")
    assert table.snapshot()["support"][0][3] == "4LR"
    assert table.legal_moves == table.game.position(**table.snapshot()).legal_moves == ["place a", "place b"]


def test_last_card_which_one_gap_is_no_choice():
    table = played(set_out("9 9 9 9 / . 8 8 8", "2 7 7 7", ("5", "")), "attack a a, done")
    assert table.to_move == 1 and table.snapshot()["support"][0][0] == "5LR"


@pytest.mark.parametrize(("move", "up"), [("flip b", 1), ("pass", 0)])
def test_wipe_out_may_turn_up_one_support_after_restocking(move, up):
    table = played(set_out("7 . . . / 2 3 4 5", "9 9 9 9", ("6 6 6 6 6", "")), "attack a a, done")
    assert table.legal_moves == ["flip a", "flip b", "flip c", "flip d", "pass"]
    assert played(table, move).to_move == 1 and table.snapshot()["support"][0].count("6LR*") == up


def test_wipe_out_when_one_card_is_left_there_is_no_flip():
    assert played(set_out("7 7 . . / 2 3 4 5", "9 9 9 9", ("6 6 6 6 6", "")), "attack a a, done").to_move == 1


def test_mighty_two_1s_clear_a_column_for_a_first_turn_win():
    table = set_out("1 1 7 8 / 2 2 2 2", "9 9 9 9 / 8 8 8 8")
    played(table, "mighty a1 c1, mighty b1 c2, attack c c, done, flip a")
    assert table.winners == [0] and table.view(None)["turn"] == 1


def test_mighty_when_three_windows_each_with_its_first_player():
    table = set_out("1 9 9 9", "1 2 7 7 / 8 8 8 8")
    asked = []
    for move in ("pass", "pass", "attack b b", "done", "flip d", "pass", "pass", "pass", "pass"):
        if move == "pass":
            asked.append((table.view(None)["phase"], table.to_move))
        else:
            assert table.why_not("mighty a1 d1").rule == "mighty-when"
        table.play(move)
    windows = [("before-attack", (0, 1)), ("after-defend", (1, 0)), ("after-compare", (0, 1))]
    assert asked == [(phase, seat) for phase, seats in windows for seat in seats]
    assert (table.view(None)["turn"], table.to_move) == (2, 1)


def test_mighty_when_a_strike_can_be_answered_after_a_pass():
    table = played(set_out("1 9 9 9", "1 7 7 7"), "pass, mighty a1 b1")
    assert (table.view(None)["phase"], table.to_move) == ("before-attack", 0)
    assert played(table, "mighty a1 b1").view(None)["phase"] == "attack"


def test_mighty_when_a_face_down_1_is_not_asked():
    assert set_out("9 9 9 9 / 1 . . .", "7 7 7 7 / 1 . . .").view(None)["phase"] == "attack"


@pytest.mark.parametrize("hits", [True, False])
def test_mighty_effect_from_either_row_on_any_grid_card(hits):
    table = set_out("9 9 9 9 / . 1* . .", "7 . . . / 2* 3 . .", options={"mighty_hits_face_down": hits})
    assert table.legal_moves == ["mighty b2 a1", "mighty b2 a2", *(["mighty b2 b2"] if hits else []), "pass"]
    assert played(table, "mighty b2 a1").snapshot()["attack"][1] == [None] * 4


@pytest.mark.parametrize(("behind", "winners"), [("8*", []), (".", [0])])
def test_mighty_effect_a_fight_without_its_defender_is_off_unless_the_column_is_empty(behind, winners):
    table = played(set_out("1 7 9 9", f"9 9 9 9 / . {behind} . ."), "pass, attack b b, done, mighty a1 b1")
    assert table.winners == winners and not fights(table) and lost(table) == [["1LFR"], ["9F"]]


def test_mighty_effect_a_kept_1_fights_and_supports_as_a_1():
    table = played(set_out("1 9 9 9 / 1* . . .", "2 9 9 9"), "pass, attack a a, done, pass")
    assert fights(table) == [(2, 2, True)]


def test_mighty_can_be_switched_off():
    table = set_out("1 9 9 9", "2 9 9 9", options={"ones_are_mighty": False})
    assert table.view(None)["phase"] == "attack" and "cannot strike" in str(table.why_not("mighty a1 a1"))
    assert cardlab.simulate(table.game, 200, "random").games["mighty_ones"].sum() == 0


def test_stalemate_is_two_quiet_turns_in_a_row():
    table = set_out("7 7 7 7", "9 9 9 9", options={"must_attack": False})
    assert not played(table, "done, attack a a, done, done").is_over
    assert (played(table, "done").outcome, table.winners) == ("drawn", [])


@pytest.mark.parametrize("seat", [0, 1])
def test_stalemate_not_while_a_9_can_move_up_behind_the_9_that_a_1_destroyed(seat):
    grids = ["9 . . . / 9 . . .", "1 . . ."][:: -1 if seat else 1]
    table = played(set_out(*grids, to_move=1 - seat), "mighty a1 a1")
    for _ in range(3):
        assert table.legal_moves == ["done"]
        table.play("done")
    assert played(table, "attack a a, done").winners == [seat]


def test_stalemate_not_when_the_1_strikes_in_its_victims_turn():
    table = played(set_out("9 . . . / 9 . . .", "1 . . ."), "mighty a1 a1, done, done, attack a a, done")
    assert table.winners == [0] and table.view(None)["turn"] == 3


BLOCKED = "2- 2- 2- 2-"  # cards that can attack nothing


@pytest.mark.parametrize(
    ("mine", "theirs", "libraries", "both_restock", "quiet"),
    [
        pytest.param(BLOCKED, BLOCKED, ("", ""), False, True, id="gaps but no library"),
        pytest.param(f"{BLOCKED} / {BLOCKED}", BLOCKED, ("5", ""), False, True, id="a library but no gap"),
        pytest.param(". 2- 2- 2- / 2- . . .", BLOCKED, ("", ""), False, False, id="a support slides up"),
        pytest.param(BLOCKED, BLOCKED, ("5 5 5 5", ""), False, False, id="the library refills"),
        pytest.param(BLOCKED, BLOCKED, ("5", ""), False, False, id="the last card is to be placed"),
        pytest.param(BLOCKED, BLOCKED, ("", "5 5 5 5"), False, True, id="the opponent has to wait"),
        pytest.param(BLOCKED, BLOCKED, ("", "5 5 5 5"), True, False, id="the opponent restocks too"),
    ],
)
def test_stalemate_a_turn_is_quiet_only_if_its_restock_moves_no_card(mine, theirs, libraries, both_restock, quiet):
    table = played(set_out(mine, theirs, libraries, {"both_restock": both_restock}, quiet_turns=1), "done")
    if quiet:
        assert table.outcome == "drawn"
    else:
        assert not table.is_over and table.snapshot()["quiet_turns"] == 0


@pytest.mark.parametrize("bots", ["random", "greedy"])
def test_with_the_defaults_every_game_ends_by_itself_within_100_turns(bots):
    games = cardlab.simulate("gridgrind", 20_000, bots, seed=1).games
    assert "capped" not in games["outcome"] and games["turns"].max() <= 100


def test_greedy_beats_random_from_either_seat():
    for seat, bots in enumerate((["greedy", "random"], ["random", "greedy"])):
        winners = cardlab.simulate("gridgrind", 500, bots, seed=1).games["winners"]
        assert winners.list.contains(seat).mean() > 0.7

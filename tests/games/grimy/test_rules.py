"""Grimy's rules, clause by clause."""

import pytest

import cardlab

OTHERS = [["green 1", "green 2"], ["green 3", "green 4"], ["green 5", "green 6"], ["green 7", "green 8"], ["green 9"]]
KINDS = ["red 5", "red skip", "red reverse", "red +2", "black +5", "black +10", "G"]


def set_out(*hands, top="red 3", players=3, options=None, **keys):
    game = cardlab.load("grimy", players=players, **(options or {}))
    named = [hand.split(", ") for hand in hands]
    return game.position(hands=named + OTHERS[len(named) - 1 : players - 1], top=top, **keys)


def played(table, *moves):
    for move in moves:
        table.play(move)
    return table


def sizes(table):
    return table.view(None)["hand_sizes"]


def test_deck_and_deal():
    keys = cardlab.load("grimy").deal(1).snapshot()
    cards = [keys["top"], *keys["stock"], *(card for hand in keys["hands"] for card in hand)]
    assert len(cards) == 110 and [len(hand) for hand in keys["hands"]] == [7] * 4
    assert [cards.count(card) for card in ("G", "black +5", "black +10", "red +2", "blue 10")] == [4, 1, 1, 2, 2]


def test_follow_colour_match_number_or_play_a_g():
    table = set_out("red 5, red 5, blue 3, blue 4, G")
    assert table.legal_moves == ["G red", "G green", "G blue", "G black", "red 5", "blue 3"]
    assert played(table, "blue 3").view(0)["colour"] == "blue"


@pytest.mark.parametrize(
    ("top", "owed", "move", "rule"),
    [
        ("red 3", 0, "blue 4", "follow-colour"),
        ("red 3", 0, "red 9", "follow-colour"),
        ("red skip", 0, "blue skip", "skip"),
        ("red reverse", 0, "blue reverse", "reverse"),
        ("red +2", 0, "blue +2", "stack-colour"),
        ("red 2", 0, "blue +2", "stack-colour"),
        ("red 5", 0, "black +5", "big-draws"),
        ("red 3", 0, "draw", "draw-choice"),
        ("red 3", 0, "keep", "drawn-card-limits"),
        ("red 3", 0, "name red", "first-card-effect"),
        ("red +2", 2, "red 1", "draw-penalty"),
        ("red +2", 2, "G red", "wild-limits"),
        ("black +2", 2, "black +5", "stack-apart"),
        ("black +10", 10, "blue +2", "stack-apart"),
    ],
)
def test_a_refusal_names_its_rule_and_changes_nothing(top, owed, move, rule):
    table = set_out("red 1, blue 4, blue skip, blue reverse, blue +2, black +5, G", top=top, owed=owed)
    before = table.snapshot()
    with pytest.raises(cardlab.IllegalMove) as refused:
        table.play(move)
    assert refused.value.rule == table.why_not(move).rule == rule
    assert str(refused.value) == str(table.why_not(move)) and str(refused.value).endswith(".")
    assert table.snapshot() == before and not table.history


@pytest.mark.parametrize(
    ("when", "with_colour", "with_number"), [("no_colour", False, True), ("no_play", False, False), ("any", True, True)]
)
def test_draw_choice(when, with_colour, with_number):
    assert ("draw" in set_out("red 1, blue 4", options={"draw_when": when}).legal_moves) == with_colour
    assert ("draw" in set_out("blue 3, blue 4", options={"draw_when": when}).legal_moves) == with_number
    assert set_out("blue 4", options={"draw_when": when}).legal_moves == ["draw"]


def test_a_drawn_card_of_the_colour_or_a_g_may_be_played_but_a_number_match_may_not():
    assert played(set_out("blue 3", stock=["red 9"]), "draw").legal_moves == ["red 9", "keep"]
    assert played(set_out("blue 4", stock=["G"]), "draw").legal_moves[-2:] == ["G black", "keep"]
    assert played(set_out("blue 4", stock=["blue 3"]), "draw").to_move == 1
    assert played(set_out("blue 3", stock=["red 9"]), "draw").why_not("blue 3").rule == "drawn-card"


def test_draw_until_playable():
    table = set_out("blue 4", stock=["blue 3", "black 1", "red 9"], options={"draw_until_playable": True})
    assert played(table, "draw").legal_moves == ["red 9", "keep"] and sizes(table)[0] == 4


def test_skip_and_reverse():
    assert played(set_out("red skip, red 1"), "red skip").to_move == 2
    assert played(set_out("red reverse, red 1", players=4), "red reverse").to_move == 3
    assert played(set_out("red reverse, red 1", players=2), "red reverse").to_move == 1
    assert played(set_out("red reverse, red 1", players=2, options={"reverse_skips": True}), "red reverse").to_move == 0
    assert played(set_out("red reverse, red 1", options={"reverse_skips": True}), "red reverse").to_move == 2


@pytest.mark.parametrize("face", ["skip", "reverse", "+2"])
def test_actions_match(face):
    table = set_out(f"blue {face}, blue 1", top=f"red {face}", options={"actions_match": True})
    assert table.play(f"blue {face}")[0].rule == {"+2": "stack-colour"}.get(face, face)
    assert "go on another" in str(
        set_out(f"blue {face}", top="red 5", options={"actions_match": True}).why_not(f"blue {face}")
    )
    assert f"blue {face}" in set_out(f"blue {face}", top=f"red {face}", options={"actions_match": True}).legal_moves


def test_house_rules_for_chains():
    hand, facing = "blue +2, black +5, G, red 1", {"top": "red +2", "owed": 2}
    assert set_out(hand, **facing).legal_moves == ["blue +2", "draw"]
    assert set_out(hand, **facing, options={"stacking": False}).why_not("blue +2").rule == "stack-twos"
    assert played(set_out(hand, **facing, options={"mixed_stacks": True}), "black +5").view(1)["owed"] == 7
    assert played(set_out(hand, **facing, options={"wild_escapes_draw": True}), "G blue").view(1)["owed"] == 0
    assert played(set_out(hand, options={"big_draws_need_black": False}), "black +5").view(1)["colour"] == "black"


def test_printed_a_skip_a_5_and_a_reverse_score_minus_35_and_a_win_makes_it_15():
    options = {"mode": "extended"}
    table = played(set_out("red 1", "blue skip, blue 5, blue reverse", players=2, options=options), "red 1")
    assert table.scores == [50, -35] and table.view(0)["round"] == 2
    table = set_out("blue 1", "red 1", players=2, options=options, scores=table.scores, round=2, to_move=1)
    assert played(table, "red 1").scores == [45, 15]


def test_scoring_of_every_kind():
    hand = "red 5, red 6, G, red +2, black +5, black +10"
    options = {"mode": "extended", "plus_two_points": 7, "win_points": 30}
    assert played(set_out("red 1", hand, players=2, options=options), "red 1").scores == [
        30,
        -(5 + 10 + 15 + 7 + 20 + 25),
    ]


@pytest.mark.parametrize(
    ("first", "second", "owed"),
    [("black +2", "blue +2", 4), ("black +5", "black +10", 15), ("black +10", "black +5", 15)],
)
def test_printed_the_third_player_draws_the_chain_and_is_passed_over(first, second, owed):
    table = played(set_out(f"{first}, red 1", f"{second}, red 2", top="black 3", players=4), first, second)
    assert (table.to_move, table.legal_moves) == (2, ["draw"])
    played(table, "draw")
    assert (sizes(table)[2], table.to_move, table.view(3)["owed"]) == (2 + owed, 3, 0)


def dealt_with(top, game):
    return next(table for seed in range(3000) if (table := game.deal(seed)).view(0)["top"] == top)


@pytest.mark.parametrize("players", [2, 6])
@pytest.mark.parametrize("top", KINDS)
def test_every_kind_of_turned_card(top, players):
    table = dealt_with(top, cardlab.load("grimy", players=players))
    view = table.view(0)
    assert view["to_move"] == (top == "red skip")
    assert view["direction"] == (-1 if top == "red reverse" else 1)
    assert view["owed"] == {"red +2": 2, "black +5": 5, "black +10": 10}.get(top, 0)
    if top == "G":
        assert table.legal_moves == ["name red", "name green", "name blue", "name black"]
        assert played(table, "name blue").to_move == 0 and table.view(1)["colour"] == "blue"


def test_without_first_card_binds_a_number_always_shows():
    game = cardlab.load("grimy", first_card_binds=False)
    for keys in (game.deal(seed).snapshot() for seed in range(60)):
        assert keys["top"].split()[-1].isdigit() and len(keys["stock"]) == 81


@pytest.mark.parametrize("card", KINDS)
def test_going_out_on_each_kind_of_card(card):
    table = set_out(card, top="black 3" if "black" in card else "red 3")
    played(table, "G blue" if card == "G" else card)
    assert (table.is_over, table.winners, table.legal_moves, sizes(table)) == (True, [0], [], [0, 2, 2])


def test_nothing_owed_leaks_into_the_next_round():
    options = {"mode": "tournament", "first_card_binds": False}
    table = played(set_out("blue +2", top="red +2", owed=6, options=options), "blue +2")
    view = table.view(0)
    assert (view["round"], view["owed"], view["hand_sizes"], view["to_move"]) == (2, 0, [7, 7, 7], 1)


@pytest.mark.parametrize("left", [3, 0])
def test_15_owed_with_few_cards_left_to_draw(left):
    keys = set_out("red 1", top="black +10", owed=15).snapshot()
    spare, rest = keys["stock"][:left], keys["stock"][left:]
    keys["hands"][1] += rest
    table = cardlab.load("grimy", players=3).position(**keys | {"stock": spare[:1], "pile": spare[1:]})
    played(table, "draw")
    assert (sizes(table)[0], table.to_move, table.view(0)["owed"], table.view(0)["top"]) == (
        1 + left,
        1,
        0,
        "black +10",
    )


def test_a_named_colour_survives_draws_and_a_reshuffle_and_admits_the_plus_five():
    keys = set_out("G, black +5, red 1").snapshot()
    reds = [card for card in keys["stock"] if card.startswith("red")]
    keys["hands"][0] += [card for card in keys["stock"] if card not in reds]
    table = cardlab.load("grimy", players=3).position(**keys | {"stock": reds[:1], "pile": reds[1:]})
    played(table, "G black", "draw")
    assert [event.kind for event in table.play("draw")] == ["reshuffled", "drew"]
    assert table.view(0)["colour"] == "black" and table.why_not("black +5") is None


@pytest.mark.parametrize(
    ("options", "keys", "winners"),
    [
        ({"mode": "tournament"}, {"round": 7, "scores": [2, 3, 1]}, [0, 1]),
        ({"mode": "tournament"}, {"round": 6, "scores": [5, 0, 0]}, []),
        ({"mode": "extended"}, {"round": 3, "scores": [100, 0, 0]}, [0]),
        ({"mode": "extended"}, {"round": 3, "scores": [99, 0, 0]}, []),
        ({"mode": "extended"}, {"round": 7, "scores": [0, 100, 0]}, [1]),
    ],
)
def test_how_a_match_ends(options, keys, winners):
    table = played(set_out("red 1", options=options, **keys), "red 1")
    assert (table.winners, table.is_over) == (winners, bool(winners))


@pytest.mark.parametrize("kind", ["forgot_call", "wrong_card", "out_of_turn"])
def test_a_mistake_costs_a_dummy_card_and_nothing_else(kind):
    table = set_out("red 1, red 2")
    assert [event.rule for event in table.mistake(1, kind)] == ["dummy-card"]
    assert (sizes(table), table.to_move, table.history[0].move) == ([2, 3, 2], 0, f"mistake 1 {kind}")
    assert table.why_not(f"mistake 1 {kind}") is not None
    table.undo()
    assert sizes(table) == [2, 2, 2]


def test_bots_forget_to_knock_at_the_rate_asked():
    run = cardlab.simulate(cardlab.load("grimy", forget_rate=0.25), 2000, seed=1)
    kinds = run.events("called", "erred")["kind"]
    assert (kinds == "erred").sum() / (kinds == "called").sum() == pytest.approx(0.25, abs=0.02)
    assert cardlab.simulate("grimy", 200).games["dummy_cards"].sum() == 0


def test_four_random_players_make_129_1_moves_a_round():
    moves = cardlab.simulate("grimy", 100_000, "random", seed=1).games["moves"]
    error = (moves.var() / len(moves) + 0.2**2) ** 0.5  # ours, and the independent implementation's
    assert abs(moves.mean() - 129.1) < 3 * error


def test_greedy_beats_random():
    winners = cardlab.simulate("grimy", 2000, ["random", "greedy", "random", "random"]).games["winners"]
    assert winners.list.contains(1).mean() > 0.33

"""Run the Gamut's rules, clause by clause."""

import pytest

import cardlab

HANDS = [["cat", "dog", "pig", "cow"], ["rose", "key", "tent"], ["soap", "egg", "owl"], ["drum", "bus", "kite"]]
SIZE = "Smallest to Biggest"


def load(**options):
    return cardlab.load("run-the-gamut", **options)


def set_out(*hands, row="mouse, horse, whale", options=None, **keys):
    named = [hand.split(", ") for hand in hands]
    keys = {"scale": SIZE, "row": row.split(", ") if row else []} | keys
    return load(**options or {}).position(hands=named + HANDS[len(named) :], **keys)


def played(table, moves):
    for move in moves.split(", "):
        table.play(move)
    return table


def voted(table, against):
    """Everybody votes, these seats against the card. Returns the events of the last vote."""
    for _ in range(table.game.players):
        events = table.play("vote misfit" if table.to_move in against else "vote fits")
    return events


def seen(table, key):
    return table.view(None)[key]


@pytest.mark.parametrize(
    ("players", "pictures", "challenges"), [(3, 13, 2), (4, 13, 2), (5, 11, 1), (6, 11, 1), (7, 9, 1), (8, 9, 1)]
)
def test_deal_every_table_size_gets_the_printed_counts(players, pictures, challenges):
    keys = load(players=players).deal(1).snapshot()
    assert [len(hand) for hand in keys["hands"]] == [pictures] * players
    assert keys["challenge_cards"] == [challenges] * players


def test_deal_follows_its_options():
    table = load(hand_size=2, challenge_cards=0).deal(1)
    assert seen(table, "hand_sizes") == [2] * 4 and seen(table, "challenge_cards") == [0] * 4


def test_open_run_one_of_four_scales_and_exactly_one_card():
    table = load().deal(1)
    assert table.legal_moves == [f"scale {scale}" for scale in seen(table, "gamut")] and len(table.legal_moves) == 4
    table.play(table.legal_moves[2])
    hand = table.view(0)["hand"]
    assert table.legal_moves == [f"open {card}" for card in hand]
    table.play(f"open {hand[0]}")
    assert (seen(table, "row"), seen(table, "phase"), table.to_move) == (hand[:1], "lay", 1)


@pytest.mark.parametrize(
    "moves",
    ["left cat, inside dog, right pig", "right pig, inside dog, left cat", "inside dog, right pig, left cat"],
)
def test_three_slots_and_slots_fixed_in_any_order(moves):
    table = played(set_out(), moves)
    assert seen(table, "row") == ["cat", "mouse", "horse", "dog", "whale", "pig"]
    assert (seen(table, "phase"), table.to_move) == ("ask", 1)


@pytest.mark.parametrize("moves", ["left cat, inside dog", "inside dog, left cat"])
def test_slots_fixed_two_go_on_the_left_of_a_single_card(moves):
    assert seen(played(set_out(row="whale"), moves), "row") == ["cat", "dog", "whale"]


def test_fit_is_opinion_so_a_misfit_stays_unless_challenged():
    table = played(set_out(), "left cow, done, allow, allow, allow")
    assert seen(table, "row")[0] == "cow" and (seen(table, "phase"), table.to_move) == ("lay", 1)


def test_pass_and_play_again_later():
    table = played(set_out(options={"challenge_cards": 0}), "pass, left key, done, pass, pass, left cat")
    assert seen(table, "row")[:2] == ["cat", "key"]


def test_sweep_and_sweep_who_the_last_to_lay_passes_too_and_leads():
    table = played(set_out(options={"challenge_cards": 0}), "pass, left key, done, pass, pass, pass")
    assert len(seen(table, "row")) == 4
    table.play("pass")
    assert (seen(table, "row"), seen(table, "phase"), table.to_move) == ([], "scale", 1)
    assert seen(table, "swept") == ["key", "mouse", "horse", "whale"]


@pytest.mark.parametrize(("turn", "leader"), [("left cow", 2), ("left cow, inside pig", 0)])
def test_sweep_who_a_card_taken_back_is_not_the_last_card(turn, leader):
    table = played(set_out(last_player=2), f"{turn}, done, challenge cow")
    voted(table, {1, 2, 3})
    played(table, "pass, pass, pass, pass")
    assert (seen(table, "phase"), table.to_move) == ("scale", leader)


def test_challenge_when_those_with_a_challenge_card_are_asked_clockwise():
    table = played(set_out(to_move=2, challenge_cards=[0, 1, 1, 1]), "left egg, right owl, done")
    assert table.legal_moves == ["challenge egg", "challenge owl", "allow"]
    played(table, "allow, allow")
    assert [step.seat for step in table.history[-2:]] == [3, 1] and (seen(table, "phase"), table.to_move) == ("lay", 3)


def test_challenge_each_card_once_and_one_at_a_time_until_one_is_won():
    table = played(set_out(), "left cat, inside dog, right pig, challenge dog")
    voted(table, {1})
    assert table.to_move == 1 and table.legal_moves == ["challenge cat", "challenge pig", "allow"]
    assert table.why_not("challenge dog").rule == "challenge"
    voted(played(table, "allow, challenge pig"), {1, 2, 3})
    assert (seen(table, "phase"), table.to_move) == ("lay", 1)
    assert seen(table, "row") == ["cat", "mouse", "horse", "dog", "whale"]


def test_vote_and_challenge_lost_two_all_keeps_the_card_and_costs_the_challenge_card():
    table = played(set_out(), "left cat, done, challenge cat")
    events = voted(table, {1, 2})
    assert "A tie goes to the defendant" in str(events[1])
    assert seen(table, "row")[0] == "cat" and seen(table, "challenge_cards") == [2, 1, 2, 2]
    assert (seen(table, "phase"), table.to_move) == ("lay", 1)


def test_vote_and_challenge_won_three_to_one_returns_the_card_with_one_more():
    table = played(set_out(stock=["moon"]), "left cat, done, allow, challenge cat")
    voted(table, {1, 2, 3})
    assert table.view(0)["hand"] == ["cat", "cow", "dog", "moon", "pig"] and "cat" not in seen(table, "row")
    assert seen(table, "challenge_cards") == [2] * 4 and (seen(table, "phase"), table.to_move) == ("lay", 1)


@pytest.mark.parametrize(("players", "needed"), [(3, 2), (4, 3), (5, 3), (6, 4), (7, 4), (8, 5)])
def test_vote_a_challenge_needs_more_than_half(players, needed):
    for against, won in ((needed - 1, False), (needed, True)):
        table = load(players=players).deal(1)
        while seen(table, "phase") != "vote":
            table.play(table.legal_moves[0])
        assert voted(table, range(against))[1]["won"] is won


def test_vote_secret_until_all_are_shown_together():
    table = played(set_out(), "left cat, done, challenge cat, vote misfit, vote fits")
    assert [table.view(seat)["votes"] for seat in (1, 2, 3, None)] == [
        ["misfit", None], [None, "fits"], [None, None], [None, None],
    ]  # fmt: skip
    assert table.legal_moves == ["vote fits", "vote misfit"]
    assert played(table, "vote misfit").play("vote fits")[1]["against"] == [1, 3]


def test_win_when_a_player_goes_out_loses_a_challenge_and_holds_two_cards():
    table = played(set_out("cow"), "left cow")
    assert seen(table, "out") == 0 and not table.is_over
    voted(played(table, "challenge cow"), {1, 2, 3})
    assert seen(table, "hand_sizes")[0] == 2 and seen(table, "out") is None
    assert not played(table, "left key").is_over


def test_win_when_a_player_goes_out_and_everyone_passes():
    table = played(set_out("cow"), "inside cow, allow, allow, allow, pass, pass")
    assert not table.is_over
    assert table.play("pass")[-1]["ending"] == "all-passed" and table.winners == [0]


def test_win_stands_when_any_other_player_lays_a_card():
    table = played(set_out("cow"), "inside cow, allow, allow, allow, pass")
    assert table.play("left egg")[-1]["ending"] == "next-card" and table.winners == [0]


def test_win_is_not_shared_with_a_next_player_who_goes_out_too():
    assert played(set_out("cow", "key"), "inside cow, allow, allow, allow, left key").winners == [0]


def test_challenge_cannot_stop_a_player_who_opens_with_a_last_card():
    table = played(set_out("cow", row=""), "open cow")
    assert table.why_not("challenge cow").rule == "challenge"
    assert played(table, "left key").winners == [0]


def test_counting_views_have_the_counts_and_no_other_hand():
    view = set_out().view(1)
    assert view["hand_sizes"] == [4, 3, 3, 3] and not any(card in repr(view) for card in ("'cat'", "'soap'"))


@pytest.mark.parametrize(("hand", "winners"), [("cat, dog, pig", [0]), ("cat, dog, pig, cow", [0, 1, 2, 3])])
def test_no_challenges_left_the_fewest_cards_win_and_a_tie_is_shared(hand, winners):
    table = played(set_out(hand, challenge_cards=[0, 0, 1, 0]), "left cat, done, challenge cat")
    assert voted(table, {2})[-1]["ending"] == "no-challenges" and table.winners == winners


@pytest.mark.parametrize(("ends", "against"), [(True, {1, 2, 3}), (False, {2})])
def test_no_challenges_when_not_after_a_challenge_won_nor_with_the_option_off(ends, against):
    table = set_out(challenge_cards=[0, 0, 1, 0], options={"end_without_challenges": ends})
    voted(played(table, "left cat, done, challenge cat"), against)
    assert (seen(table, "phase"), table.to_move) == ("lay", 1)


@pytest.mark.parametrize(("players", "winner"), [(3, 0), (4, 0), (5, 1), (6, 1), (7, 1), (8, 1)])
def test_with_no_challenges_and_three_cards_a_turn_the_seat_alone_decides(players, winner):
    for seed in range(3):
        table = load(players=players, challenge_cards=0).deal(seed)
        while not table.is_over:
            table.play(table.legal_moves[0])
        assert table.winners == [winner] and not {"pass", "done"} & {step.move for step in table.history}


def small(pictures, scales=1, **options):
    deck = [{"name": f"p{n}"} | {f"a{s} to z": n for s in range(scales)} for n in range(pictures)]
    return load(players=3, hand_size=1, deck=deck, **options)


@pytest.mark.parametrize(("swept", "hand"), [(["p5"], ["p0", "p1", "p5"]), ([], ["p0", "p1"])])
def test_reshuffle_swept_pictures_are_drawn_or_else_none(swept, hand):
    hands = [["p0", "p1"], ["p2"], ["p3"]]
    table = small(5 + len(swept)).position(hands=hands, scale="a0 to z", row=["p4"], swept=swept)
    voted(played(table, "right p0, done, challenge p0"), {1, 2})
    assert table.view(0)["hand"] == hand and seen(table, "swept") == []


@pytest.mark.parametrize("scales", [1, 3, 4, 9])
def test_reshuffle_gamut_cards_never_run_out_and_list_all_of_a_few_scales(scales):
    table, cards = small(30, scales).replace(hand_size=8).deal(1), []
    for _ in range(6):
        cards.append(set(seen(table, "gamut")))
        for _ in range(2):
            table.play(table.legal_moves[0])
        played(table, "pass, pass, pass")
    assert [len(card) for card in cards] == [min(scales, 4)] * 6
    assert scales < 8 or not cards[0] & cards[1]


@pytest.mark.parametrize(
    ("keys", "before", "move", "rule"),
    [
        ({"row": "", "scale": None}, "", "open cat", "open-run"),
        ({"row": ""}, "", "pass", "open-run"),
        ({"row": ""}, "", "open key", "open-run"),
        ({}, "", "open cat", "open-run"),
        ({}, "", "left key", "three-slots"),
        ({}, "left cat", "left dog", "three-slots"),
        ({}, "", "done", "pass"),
        ({}, "left cat", "pass", "pass"),
        ({}, "", "challenge whale", "challenge-when"),
        ({}, "left cat, done", "challenge whale", "challenge-when"),
        ({}, "left cat, done", "left key", "challenge-when"),
        ({}, "", "vote fits", "vote"),
        ({}, "left cat, done, challenge cat", "allow", "vote-secret"),
    ],
)
def test_a_refusal_names_its_rule_and_changes_nothing(keys, before, move, rule):
    table = played(set_out(**keys), before) if before else set_out(**keys)
    snapshot = table.snapshot()
    with pytest.raises(cardlab.IllegalMove) as refused:
        table.play(move)
    assert refused.value.rule == rule and str(refused.value).endswith((".", "?")) and table.snapshot() == snapshot


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"stock": ["cat"]}, "'cat' twice"),
        ({"row": "mouse, hose"}, "Did you mean 'h"),
        ({"scale": None}, "A row needs a scale"),
        ({"laid": {"left": "horse"}}, "where their slots put them"),
        ({"laid": {"right": "whale"}, "defendant": 0}, "Seat 0 cannot challenge"),
        ({"passes": 4}, "Passes must be a whole number from 0 to 3"),
        ({"challenge_cards": [1]}, "each of the 4 seats"),
    ],
)
def test_a_position_that_play_could_not_reach_is_refused(keys, message):
    with pytest.raises(cardlab.BadValue, match=message):
        set_out(**keys)

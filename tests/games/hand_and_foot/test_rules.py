"""Hand and Foot's rules, clause by clause."""

import copy
import random
from collections import Counter

import pytest

import cardlab

BOOKS = ["9 9 9 9 9 9 9", "Q Q Q Q Q 2 joker"]
OPENED = ["J J J"]


def set_out(hand, *sets, partner="6", theirs=(), options=None, **keys):
    """Seat 0 with these cards and its team's sets, having drawn."""
    game = cardlab.load("hand-and-foot", **(options or {}))
    hands = [hand, "5", partner, *["7"] * (game.players - 3)]
    return game.position(hands=hands, sets=[list(sets), list(theirs)], **{"drawn": True, **keys})


def in_foot(hand, *sets, **keys):
    return set_out(hand, *sets, in_foot=[0], **keys)


def last_turn(hand, *sets, options=None, **keys):
    """Everyone is in the foot, and the next discard ends the round."""
    seats = list(range((options or {}).get("players", 4)))
    keys = {"in_foot": seats, "theirs": ["8 8 8"], "stock_size": 0, **keys}
    return set_out(hand, *sets, options=options, **keys)


def played(table, *moves):
    for move in moves:
        table.play(move)
    return table


def rule(table, move):
    refusal = table.why_not(move)
    return refusal and refusal.rule


def kinds(table):
    return table.view(0)["kinds"][0]


def last_events(table):
    return [event.kind for event in table.history[-1].events]


@pytest.mark.parametrize(("cards", "points"), [("4 9", 10), ("10 J Q K", 40), ("A", 20), ("2 joker", 100), ("3", 500)])
def test_values(cards, points):
    table = played(last_turn(f"{cards} 8", "J J J"), "discard 8")
    assert table.scores[0] == -points - 30 - 5


def test_values_of_a_three_is_an_option():
    assert played(last_turn("3 8", "J J J", options={"three_points": 7}), "discard 8").scores[0] == -42


@pytest.mark.parametrize("players", [4, 6, 8])
def test_table_seating_and_hand_and_foot(players):
    game = cardlab.load("hand-and-foot", players=players)
    keys = game.deal(1).snapshot()
    assert game.teams == [list(range(0, players, 2)), list(range(1, players, 2))]
    assert {len(pile) for pile in keys["hands"] + keys["feet"]} == {11}
    cards = Counter(keys["stock"] + [card for pile in keys["hands"] + keys["feet"] for card in pile])
    assert cards.pop("joker") == 2 * players and list(cards.values()) == [4 * players] * 13


def test_table_is_for_two_four_six_or_eight():
    with pytest.raises(cardlab.BadValue, match=r"Players .*2, 4, 6 or 8"):
        cardlab.load("hand-and-foot", players=5)


def test_seating_moves_the_deal_left():
    assert played(last_turn("4 8", "J J J"), "discard 8").to_move == 1
    assert played(last_turn("4 8", "J J J", round=4), "discard 8").to_move == 0


def test_cut_earns_100_for_each_player():
    assert played(last_turn("4 8", "J J J", exact_cuts=[0, 2]), "discard 8").scores[0] == 200 - 40


def test_cut_chance():
    def cuts(**options):
        game = cardlab.load("hand-and-foot", **options)
        return sum(len(game.deal(seed).snapshot()["exact_cuts"]) for seed in range(250))

    assert (cuts(exact_cut_rate=0), cuts(exact_cut_rate=1)) == (0, 1000)
    assert 70 < cuts() < 130


def test_hand_and_foot_no_view_holds_a_waiting_foot_even_the_owners():
    tables = [set_out("4 8 K", feet=[[rank] * 4] * 4) for rank in ("10", "A")]
    for seat in (0, 1, 2, 3, None):
        assert tables[0].view(seat) == tables[1].view(seat)
    assert tables[0].snapshot()["feet"] != tables[1].snapshot()["feet"]


def test_into_foot_at_once_after_melding_the_last_card():
    table = played(set_out("J", *OPENED, feet=[["A"] * 11, [], [], []]), "add J to open J")
    assert (table.to_move, table.view(0)["hand"], table.view(0)["drawn"]) == (0, ["A"] * 11, True)


def test_into_foot_next_turn_after_discarding_the_last_card():
    table = played(set_out("4", *OPENED), "discard 4")
    for card in "567":
        assert table.view(0)["hand"] == []
        played(table, "draw", f"discard {card}")
    assert len(table.view(0)["hand"]) == 11 and table.legal_moves == ["draw"]


def test_turn_starts_with_drawing_two():
    table = set_out("K K K 4", *OPENED, drawn=False, stock="A 8")
    assert table.legal_moves == ["draw"] and rule(table, "meld K K K") == "turn"
    assert played(table, "draw").view(0)["hand"] == ["4", "8", "K", "K", "K", "A"]
    assert rule(table, "draw") == "turn"


def test_discard_ends_the_turn_and_melding_is_optional():
    table = played(set_out("K K K 4", *OPENED), "discard K")
    assert (table.to_move, table.view(1)["pile"]) == (1, ["K"])


def pile(hand, top, *sets, on=True, below="4 4 5 5 6 6 8 8", **keys):
    return set_out(hand, *sets, drawn=False, pile=f"{top} {below}", options={"pile_pickup": on}, **keys)


def test_discard_pile_is_never_taken():
    assert rule(pile("K K 4", "K", *OPENED, on=False), "take pile") == "discard"


def test_discard_pile_pickup_takes_seven_or_all_and_melds_the_top():
    view = played(pile("K K A", "K", *OPENED), "take pile").view(0)
    assert view["sets"][0][-1] == ["K"] * 3 and view["hand"] == list("445566A") and view["pile"] == ["8", "8"]
    assert played(pile("K K A", "K", *OPENED, below="4"), "take pile").view(0)["pile"] == []


@pytest.mark.parametrize(
    ("hand", "top", "sets"), [("K K 4", "K", []), ("K 2 4", "K", OPENED), ("3 3", "3", OPENED), ("2 2", "2", OPENED)]
)
def test_discard_pile_pickup_needs_an_opening_and_a_natural_pair(hand, top, sets):
    assert rule(pile(hand, top, *sets), "take pile") == "discard"


def test_set_is_three_or_more_of_a_rank():
    table = set_out("K K K K 4 4 8", *OPENED)
    assert [rule(table, move) for move in ("meld 4 4", "mix ranks", "meld 4 4 4")] == ["set", "set", "turn"]
    assert played(table, "meld K K K", "add K to open K").view(0)["sets"][0][-1] == ["K"] * 4


def test_opening_130_cannot_open():
    table = set_out("A A A K K 2 4")
    assert rule(table, "meld A A A") == "opening" and "130" in str(table.why_not("meld A A A"))
    assert all(move.startswith("discard") for move in table.legal_moves)


def test_opening_160_can_open_but_not_at_5000():
    hand = "A A 2 K K joker 4"
    table = played(set_out(hand, scores=[4995, 9000]), "meld A A 2", "meld K K joker")
    assert last_events(table) == ["melded", "opened"] and table.view(0)["needed"] == [None, 250]
    assert rule(set_out(hand, scores=[5000, 0]), "meld A A 2") == "opening"


def test_opening_totals_are_options():
    assert rule(set_out("A A A 4", options={"opening": 60}), "meld A A A") is None
    options = {"high_opening": 60, "high_opening_from": 100}
    assert rule(set_out("A A A 4", options=options, scores=[100, 0]), "meld A A A") is None
    assert rule(set_out("A A A 4", options=options, scores=[95, 0]), "meld A A A") == "opening"


def test_opening_count_is_all_or_nothing():
    table = played(set_out("A A 2 K K joker 4"), "meld A A 2")
    assert rule(table, "discard 4") == "opening-count"
    assert played(table, "take back").view(0)["hand"] == ["4", "K", "K", "A", "A", "2", "joker"]
    assert rule(played(table, "meld A A 2", "meld K K joker"), "take back") == "opening-count"


def test_opening_count_refuses_a_wild_that_a_pair_needs():
    table = played(set_out("A A A K K Q Q 2 2 4", options={"opening": 200}), "meld A A A")
    assert rule(table, "add 2 to open A") == "opening" and rule(table, "meld K K 2") is None


def most_that_can_be_laid(game, hand):
    """By trying every order of melds at a table that has opened already."""
    values = {"3": 500, "A": 20, "K": 10, "4": 5, "2": 50, "joker": 50}
    start = game.position(hands=[[*hand, "8"], "5", "6", "7"], sets=[["3 3 3 3 3 3"], []], drawn=True)
    seen, waiting = {}, [start]
    while waiting:
        view = (table := waiting.pop()).view(0)
        if (key := str(sorted(view["sets"][0]))) not in seen:
            seen[key] = sum(values[card] for cards in view["sets"][0][1:] for card in cards)
            waiting += [played(copy.copy(table), move) for move in table.legal_moves if move[:3] in ("mel", "add")]
    return max(seen.values())


@pytest.mark.parametrize("seed", range(12))
def test_opening_count_agrees_with_trying_everything_and_strands_nobody(seed):
    chance = random.Random(seed)
    game = cardlab.load("hand-and-foot", book_size=chance.choice([4, 5, 7]))
    hand = chance.choices(["A", "K", "4", "2"], k=9)
    most = most_that_can_be_laid(game, hand)
    short = set_out([*hand, "8"], options={"book_size": game.options["book_size"], "opening": most + 1})
    assert all(move.startswith("discard") for move in short.legal_moves)
    for _ in range(10 * bool(most)):
        table = set_out([*hand, "8"], options={"book_size": game.options["book_size"], "opening": most})
        while table.view(0)["needed"][0] is not None:
            table.play(chance.choice([move for move in table.legal_moves if move[:3] in ("mel", "add")]))


def test_partners_need_no_minimum_and_share_their_sets():
    table = set_out("5", *OPENED, partner="4 4 4 J 8 9", theirs=["8 8 8"], to_move=2)
    assert rule(table, "add 8 to open 8") == "partners"
    assert played(table, "meld 4 4 4", "add J to open J").view(0)["sets"][0] == [["J"] * 4, ["4"] * 3]


@pytest.mark.parametrize(("laid", "room"), [("K K 2", 0), ("K K K", 2), ("K K K 2", 1), ("K K K K 2 2", 1)])
def test_wilds_two_naturals_take_one_and_three_take_two(laid, room):
    table = played(set_out("2 2 2 2 4", laid), *["add 2 to open K"] * room)
    assert rule(table, "add 2 to open K") == ("partners" if kinds(table) == ["dirty"] else "wilds")


def test_wilds_one_natural_takes_no_two():
    assert rule(set_out("K 2 2 4", *OPENED), "meld K 2 2") == "wilds"


def test_wilds_never_go_with_threes():
    assert rule(set_out("3 3 2 4", *OPENED), "meld 3 3 2") == "wilds"
    assert rule(set_out("2 4", "3 3 3 3 3 3 3"), "add 2 to clean 3") == "wilds"


def test_threes_make_a_set_and_wilds_do_not():
    table = set_out("3 3 3 2 2 2", *OPENED)
    assert (rule(table, "meld 3 3 3"), rule(table, "meld 2 2 2")) == (None, "threes")
    assert rule(set_out("3 3 3 4", *OPENED, options={"preset": "family"}), "meld 3 3 3") == "threes"


@pytest.mark.parametrize(
    ("options", "kind"),
    [({"players": 4}, "clean"), ({"players": 6}, "clean"), ({"players": 8}, "open"), ({"book_size": 8}, "open")],
)
def test_book_seven_kings_close_unless_eight_play(options, kind):
    assert kinds(played(set_out("K 4", "K K K K K K", options=options), "add K to open K")) == [kind]


def test_book_takes_ten_when_eight_play_and_is_dirty_with_a_wild():
    assert kinds(played(set_out("2 4", ["K"] * 9, options={"players": 8}), "add 2 to open K")) == ["dirty"]


def test_closed_sets_the_closing_card_keeps_the_wild_limit():
    table = set_out("2 K 4", "K K K K K 2 2 2 2", options={"players": 8})
    assert (rule(table, "add 2 to open K"), rule(table, "add K to open K")) == ("wilds", None)


def test_closed_sets_take_any_number_of_wilds_and_get_dirty():
    table = played(set_out(["9", "4", *["2"] * 9], BOOKS[0]), "add 9 to clean 9", "add 2 to clean 9")
    assert last_events(table) == ["added", "dirtied"]
    assert len(played(table, *["add 2 to dirty 9"] * 8).view(0)["sets"][0][0]) == 17


def test_closed_sets_a_second_set_waits_for_the_first():
    assert rule(set_out("J J J 4", *OPENED), "meld J J J") == "closed-sets"
    assert kinds(played(set_out("9 9 9 4", BOOKS[0]), "meld 9 9 9")) == ["clean", "open"]


@pytest.mark.parametrize("books", [BOOKS[:1], BOOKS[1:], [BOOKS[0], "K K K K K K K"]])
def test_two_books_are_needed_to_go_out(books):
    assert rule(in_foot("J 4", *OPENED, *books, permission="yes"), "add J to open J") == "two-books"


def test_two_books_the_last_card_may_close_the_second():
    table = in_foot("J 2", *OPENED, BOOKS[0], "K K K K K K", permission="yes")
    assert played(table, "add J to open J").legal_moves == ["add 2 to open K"]


def test_two_books_a_wild_on_the_only_clean_book_takes_away_going_out():
    table = in_foot("2 Q Q", *BOOKS, permission="yes")
    assert "went-out" in last_events(played(copy.copy(table), "add 2 to dirty Q", *["add Q to dirty Q"] * 2))
    played(table, "add 2 to clean 9")
    assert rule(table, "add Q to dirty Q") == "two-books" and table.legal_moves == ["discard Q"]


def test_two_books_for_going_out_not_for_scoring():
    assert played(last_turn("4 8", BOOKS[0]), "discard 8").scores[0] == 35 - 5 - 5


@pytest.mark.parametrize(("card", "why"), [("4", None), ("J", None), ("9", "going-out"), ("2", "going-out")])
def test_going_out_discards_a_last_card_only_if_it_fits_no_book(card, why):
    table = in_foot(card, *BOOKS, *OPENED, permission="yes")
    assert rule(table, f"discard {card}") == why
    assert why or "went-out" in last_events(played(table, f"discard {card}"))


def test_permission_comes_before_fewer_than_two_foot_cards():
    table = played(in_foot("9 9 Q", *BOOKS), "add Q to dirty Q")
    assert rule(table, "add 9 to clean 9") == "permission"
    assert (played(table, "ask").to_move, table.legal_moves) == (2, ["yes", "no"])
    assert "went-out" in last_events(played(table, "yes", "add 9 to clean 9", "add 9 to clean 9"))


def test_permission_binds_a_refused_player_still_has_a_legal_move():
    table = played(in_foot("9 9", *BOOKS), "ask", "no")
    assert (rule(table, "add 9 to clean 9"), rule(table, "ask")) == ("permission-binds",) * 2
    assert table.legal_moves == ["discard 9"]


def test_permission_binds_a_yes_does_not_oblige_and_lasts_one_turn():
    table = played(in_foot("9 9", *BOOKS), "ask", "yes", "discard 9")
    played(table, "draw", "discard 5", "draw", "discard 6", "draw", "discard 7", "draw")
    assert table.view(0)["permission"] is None and "ask" in table.legal_moves


def test_permission_binds_every_partner_must_agree():
    table = played(in_foot("9 9", *BOOKS, options={"players": 6}), "ask", "yes")
    assert table.to_move == 4
    assert played(copy.copy(table), "yes").view(0)["permission"] == "yes"
    assert played(table, "no").view(0)["permission"] == "no"


def test_round_end_when_two_cannot_be_drawn():
    assert played(last_turn("4 8", *OPENED, stock_size=2), "discard 8").view(0)["round"] == 1
    assert "ran-out" in last_events(played(last_turn("4 8", *OPENED, stock_size=1), "discard 8"))


def gone_out(**keys):
    """The worked example: two books, three Aces, and a 3 in the partner's hand."""
    return played(last_turn("4", *BOOKS, "A A A", partner="3", permission="yes", **keys), "discard 4")


def test_scoring_the_example_comes_to_minus_375():
    table = gone_out()
    lines = [event["points"] for event in table.history[-1].events[2:6]]
    assert lines == [35, 150, -60, -500] and table.scores == [-375, -25, -375, -25]


def test_scoring_an_unplayed_foot_counts_minus():
    assert gone_out(in_foot=[0, 1, 3], feet=[[], [], ["K"] * 11, []]).scores[0] == -375 - 110


def test_bonuses_of_the_family_preset():
    assert gone_out(options={"preset": "family"}).scores[:2] == [-375 + 500 + 300 + 100, -25]


@pytest.mark.parametrize(
    ("before", "winners"),
    [([10_375, 0], [0, 2]), ([10_370, 0], None), ([10_400, 10_100], [1, 3]), ([10_375, 10_025], None)],
)
def test_game_is_to_10000_the_higher_wins_and_a_tie_plays_on(before, winners):
    table = gone_out(scores=before)
    assert (table.is_over, table.winners) == (bool(winners), winners or [])


def test_game_end_is_capped_after_max_rounds():
    assert (gone_out(round=39).outcome, gone_out(round=40).outcome) == (None, "capped")


def test_game_of_a_single_round():
    assert gone_out(options={"rounds": 1}).winners == [1, 3]
    assert gone_out(options={"rounds": 1}, scores=[350, 0]).outcome == "drawn"


def test_greedy_bots_finish_their_games():
    for players in (4, 6, 8):
        games = cardlab.simulate(cardlab.load("hand-and-foot", players=players), 200, seed=1).games
        assert (games["outcome"] == "won").mean() >= 0.99 and games["rounds"].median() <= 10

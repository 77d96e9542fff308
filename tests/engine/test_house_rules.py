"""House rules. Each new set of them costs a compile, so most of this is at a table, or in the toy game."""

import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context

import polars as pl
import pytest

import cardlab
from cardlab import authoring
from cardlab.authoring import HouseRule, gridgrind, grimy, hand_and_foot, run_the_gamut, verbs
from tests.clicking import click, controls, send, text, wait
from tests.examples import EXAMPLES
from tests.lab.toy import GOOD, Toy, toy
from tests.support import play_out


def variant(name, **options):
    return cardlab.load(name, **options).with_rules(*EXAMPLES[name])


def played(game, seed=1, bots="greedy"):
    """In plain Python, with every card accounted for at the end."""
    table, census = game.deal(seed), game.definition.census
    cards = census(table.state)
    play_out(table, bots, seed)
    assert census(table.state) == cards
    return table


def events(table):
    return [event for step in table.history for event in step.events]


def test_a_last_card_is_safe_and_the_refusal_is_the_rules_sentence():
    keys = {"attack": [[1, 5, 5, 5], [4, 4, 4, 4]], "support": [[5, 5, 5, 5], [None, 6, 6, 6]]}
    assert cardlab.load("gridgrind").position(**keys).why_not("mighty a1 a1") is None
    table = variant("gridgrind").position(**keys)
    assert "mighty a1 b1" in table.legal_moves and "mighty a1 a1" not in table.legal_moves
    with pytest.raises(cardlab.IllegalMove, match="cannot destroy the last card") as refused:
        table.play("mighty a1 a1")
    assert refused.value.rule == "last-card-is-safe"
    assert table.why_not("flip a").rule == cardlab.load("gridgrind").position(**keys).why_not("flip a").rule


def test_the_second_player_starts_a_card_short_and_the_table_says_so():
    game = variant("gridgrind")
    first, second = game.deal(1).view(0)["library_sizes"]
    assert second == first - 1
    sentence = game.rules["second-player-is-short"].text
    assert f"House rule: {sentence}" in text(cardlab.play(game, seed=1))
    assert sentence in str(cardlab.rule_sheet(game))


def test_a_seven_swaps_hands():
    table = variant("grimy", players=2).position(hands=[["red 7", "red 1", "red 2"], ["blue 3"]], top="red 5")
    happened = table.play("red 7")
    assert table.snapshot()["hands"] == [["blue 3"], ["red 1", "red 2"]]
    assert [(event.kind, event.rule) for event in happened[1:]] == [
        ("swapped", "seven-swaps-hands"),
        ("house-rule", "seven-swaps-hands"),
    ]
    table.undo()
    assert table.view(0)["hand"] == ["red 1", "red 2", "red 7"]


def test_a_book_earns_a_card():
    keys = {"hands": ["K 4 4 5", "6", "7", "8"], "sets": [["K K K K K K"], []], "drawn": True}
    table = variant("hand-and-foot").position(**keys)
    last = table.play("add K to open K")[-1]
    assert (last.kind, last.rule) == ("house-rule", "book-earns-a-card")
    assert len(table.view(0)["hand"]) == 4


def test_two_pictures_a_turn():
    def most_laid(game):
        counts, last = [0], None
        for event in events(played(game, bots="expert")):
            counts.append(counts[-1] + 1 if event.kind == "laid" and last == event.seat else int(event.kind == "laid"))
            last = event.seat
        return max(counts)

    assert (most_laid(cardlab.load("run-the-gamut")), most_laid(variant("run-the-gamut"))) == (3, 2)


class EveryGrimyVerb(HouseRule):
    """A Skip costs two cards, paying a chain skips the next player, and a G swaps with the smallest hand."""

    def forbids(state, move):
        return grimy.plays(move, grimy.PLUS_TEN) and grimy.owed(state) > 0

    def after(state, event):
        seat = grimy.who(event)
        if grimy.played(event, grimy.SKIP):
            grimy.draw(state, grimy.next_player(state, seat), 2)
        elif grimy.paid_a_chain(event) and not grimy.owed(state):
            grimy.skip(state)
        elif grimy.played(event, grimy.G):
            grimy.swap_hands(state, seat, grimy.smallest_hand(state, seat))


class EveryGridVerb(HouseRule):
    """A high attacker is spent by winning, and a lost fight costs a card from the library."""

    def after(state, event):
        seat = gridgrind.who(event)
        if gridgrind.won_a_fight(event) and gridgrind.front_value(state, seat, gridgrind.fought_in(event)) > 6:
            gridgrind.destroy_front(state, seat, gridgrind.fought_in(event))
        elif gridgrind.lost_a_fight(event):
            gridgrind.discard_from_library(state, seat)


class EveryMeldVerb(HouseRule):
    """Picking up the foot costs two cards, and no King is discarded from a large hand."""

    def forbids(state, move):
        large = hand_and_foot.cards_held(state, hand_and_foot.mover(state)) > 12
        return large and hand_and_foot.is_discard(move) and hand_and_foot.card_of(move) == hand_and_foot.KING

    def after(state, event):
        if hand_and_foot.took_foot(event):
            hand_and_foot.draw(state, hand_and_foot.who(event), 2)


class EveryGamutVerb(HouseRule):
    """A lost challenge costs a picture, and a sweep earns a Challenge card."""

    def after(state, event):
        if run_the_gamut.lost_a_challenge(event):
            run_the_gamut.draw(state, run_the_gamut.who(event), 1)
        elif run_the_gamut.swept(event):
            run_the_gamut.give_challenge_card(state, run_the_gamut.who(event))


@pytest.mark.parametrize(
    ("name", "rule", "options"),
    [
        ("grimy", EveryGrimyVerb, {}),
        ("gridgrind", EveryGridVerb, {"width": 5}),
        ("hand-and-foot", EveryMeldVerb, {"rounds": 1}),
        ("run-the-gamut", EveryGamutVerb, {"hand_size": 6, "disagreement": 30}),
    ],
)
def test_the_verbs_keep_a_game_whole_and_it_can_be_watched_and_saved(name, rule, options, tmp_path):
    table = played(
        cardlab.load(name, **options).with_rules(rule), 2, bots="random" if name == "run-the-gamut" else "greedy"
    )
    assert table.is_over and any(event.kind == "house-rule" for event in events(table))
    replay = cardlab.step_through(table)
    for step in range(0, replay.steps, 1 + replay.steps // 25):
        replay.step = step
        assert text(replay)
    table.save(tmp_path / "game.json")
    assert cardlab.restore(tmp_path / "game.json").history == table.history


def test_the_cure_ends_first_turn_losses_when_compiled_too():
    game, cured = cardlab.load("gridgrind"), variant("gridgrind")
    early = cardlab.compare(game, cured, games=2_000).frame.filter(metric="early_losses").row(0, named=True)
    assert early["a"] > 0.05 and early["b"] < 0.005 and early["finding"]
    assert cardlab.train(cured, effort=0.001).weights != cardlab.expert(cured).weights
    assert "kept the contract" in cardlab.check(cured, games=2, search=False)


def test_a_variant_never_changes_and_keeps_its_rules():
    game = cardlab.load("grimy")
    swapping = game.with_rules(*EXAMPLES["grimy"])
    assert "seven-swaps-hands" not in game.rules and swapping != game
    assert (
        swapping.replace(players=3)
        == variant("grimy", players=3)
        == pickle.loads(pickle.dumps(swapping)).replace(players=3)
    )
    assert repr(swapping) == "cardlab.load('grimy').with_rules(SevenSwapsHands)"
    assert swapping.rules["seven-swaps-hands"].changed


def test_a_save_names_its_house_rules_and_says_what_to_register(tmp_path):
    variant("grimy").deal(1).save(tmp_path / "game.json")
    code = "import cardlab; cardlab.restore('game.json')"
    failed = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert "The house rule 'SevenSwapsHands' is not registered" in failed.stderr


class NoGoodCoin(HouseRule):
    """Seat 1 may not take the good coin."""

    def forbids(state, move):
        return move == GOOD and state.core.to_move == 1


class Broken(HouseRule):
    """It goes wrong as the option `lead` says."""

    def forbids(state, move):
        return state.options.lead == 1 and state.core.moves == 2

    def after(state, event):
        if state.options.lead == 2:
            state.charms[10 + state.core.moves] = 0


def test_a_variant_sweeps_in_another_process():
    grid = {"house_rules": [[], [NoGoodCoin]]}
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        swept = cardlab.sweep(toy(heads=100), grid, games=50, bots="greedy", executor=pool)
    assert swept.frame.filter(metric="seat_0_wins")["house_rules"].to_list() == ["none", "NoGoodCoin"]
    assert swept.frame.equals(cardlab.sweep(toy(heads=100), grid, games=50).frame)


@pytest.mark.parametrize(("lead", "cause"), [(1, "leaves no legal move"), (2, "out of range")])
def test_a_rule_that_breaks_a_game_is_named_with_the_position(lead, cause):
    game = toy(lead=lead).with_rules(Broken)
    named = f"The house rule Broken .* {cause}.* seed \\d+, at move {3 - lead}"
    with pytest.raises(cardlab.CardlabError, match=named):
        cardlab.simulate(game, 5)
    table = game.deal(1)
    with pytest.raises(cardlab.CardlabError, match=named):
        for _ in range(4):
            before = len(table.history), table.scores, table.legal_moves
            table.play("good")
    assert (len(table.history), table.scores, table.legal_moves) == before


def test_a_lost_card_and_a_missing_seat_are_named():
    class Careless(HouseRule):
        """A card falls off the table."""

        def set_up(state):
            state.n_stock -= 1

    class Ghost(HouseRule):
        """Seat 5 draws."""

        def set_up(state):
            grimy.draw(state, 5, 1)

    for rule, cause in (Careless, "loses a card"), (Ghost, "out of range"):
        with pytest.raises(cardlab.CardlabError, match=f"{rule.__name__} .*{cause}.*The position: .*top"):
            cardlab.load("grimy").with_rules(rule).deal(1)


def test_a_rule_that_cannot_be_compiled_is_named():
    class Wordy(HouseRule):
        """It keeps a list."""

        def forbids(state, move):
            return move in [each + 5 for each in range(move)]

    game = toy().with_rules(NoGoodCoin, Wordy)
    assert game.deal(1).legal_moves == ["good"]
    with pytest.raises(cardlab.CardlabError, match=r"The house rule Wordy .* line \d+ cannot be compiled"):
        cardlab.simulate(game, 1)


KNOCK = {"moves": "knock", "offers": lambda state, seat, choice: True, "does": lambda state, seat, choice: None}


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"__doc__": "A rule.", "forbid": lambda state, move: False}, "Did you mean 'forbids'"),
        ({"__doc__": "A rule.", "forbids": lambda self, state, move: False}, "with no self"),
        ({"forbids": lambda state, move: False}, "needs its sentence"),
        ({"__doc__": "A rule."}, "does nothing"),
        ({"__doc__": "A rule.", "set_up": lambda state: grimy.remember(state, 0, 1)}, "remembers = "),
        ({"__doc__": "A rule.", "set_up": lambda state: grimy.ask(state, 0)}, "needs moves"),
        ({"__doc__": "A rule.", "moves": ["knock"], "offers": lambda state, seat, choice: True}, "all of moves"),
        ({"__doc__": "A rule.", **KNOCK, "moves": ["knock {seat}", "wave"]}, "a list of up to 32 names"),
        ({"__doc__": "A rule.", **KNOCK, "moves": "Draw"}, "already a move 'Draw'"),
    ],
)
def test_a_badly_formed_rule_is_refused(body, message):
    with pytest.raises(cardlab.BadValue, match=message):
        cardlab.load("grimy").with_rules(type("Mine", (HouseRule,), body))


# Allowing, asking and winning, at a table


def rule_of(**parts):
    return type("Mine", (HouseRule,), {"__doc__": "Our own way.", **parts})


ANYTHING_GOES = rule_of(allows=lambda state, move: True)


def test_a_rule_allows_only_what_can_be_made_and_a_ban_prevails():
    keys = {"hands": [["red 1", "blue 2", "blue 3"], ["green 4"]], "top": "red 5"}
    table = cardlab.load("grimy", players=2).with_rules(ANYTHING_GOES).position(**keys)
    assert table.legal_moves == ["red 1", "blue 2", "blue 3", "draw"] and table.why_not("green 4")
    assert str(table.play("blue 2")[0]) == "House rule: Our own way."

    class NoThrees(HouseRule):
        """Nobody plays a 3."""

        def forbids(state, move):
            return grimy.plays(move, 3)

    assert table.game.with_rules(NoThrees).position(**keys).legal_moves == ["red 1", "blue 2", "draw"]


def test_an_attack_may_be_allowed_and_must_attack_lapses():
    game, keys = cardlab.load("gridgrind"), {"attack": [[5] * 4, [4] * 4], "support": [[None] * 4] * 2}
    assert len(game.with_rules(ANYTHING_GOES).position(**keys).legal_moves) == 4 * 4 + 1
    peace = game.with_rules(rule_of(forbids=lambda state, move: gridgrind.is_attack(move))).position(**keys)
    assert peace.legal_moves == ["done"] and game.position(**keys).why_not("done").rule == "must-attack"
    with pytest.raises(cardlab.BadValue, match="round_ends, for which GridGrind has no place"):
        game.with_rules(rule_of(round_ends=lambda state: None))


def test_wild_names_every_wild_card():
    deck = [*cardlab.load("grimy").deck, {"colour": None, "card": "G +4", "copies": 2}]
    game = cardlab.load("grimy", players=2, deck=deck).with_rules(
        rule_of(forbids=lambda state, move: grimy.plays(move, grimy.WILD))
    )
    assert game.position(hands=[["G", "G +4", "red 1"], ["blue 1"]], top="red 5").legal_moves == ["red 1"]


def test_a_question_shows_buttons_and_does_not_give_away_a_drawn_card():
    asks = rule_of(
        moves="point at {seat}",
        after=lambda state, event: grimy.who(event) == 1 and grimy.ask(state, 0),
        offers=lambda state, seat, choice: grimy.is_asked(state) and choice != seat,
        does=lambda state, seat, choice: None,
    )
    game = cardlab.load("grimy", players=2).with_rules(asks)
    table = game.position(hands=[["blue 1"], ["blue 2"]], top="red 5", stock=["red 9"], to_move=1)
    table.play("draw")
    assert (table.to_move, table.view(0)["drawn"], table.view(1)["drawn"]) == (0, None, "red 9")
    assert table.why_not("blue 1").rule == "mine"
    click(widget := cardlab.play(table), "Point at Pip")
    assert (widget.table.to_move, widget.table.legal_moves) == (1, ["red 9", "keep"])


def test_a_game_that_a_hook_finishes_is_told_as_the_rules_win():
    game = cardlab.load("gridgrind").with_rules(rule_of(after=lambda state, event: authoring.finish(state.core, 2)))
    table = game.deal(1)
    *_, sentence, ending = table.play(table.legal_moves[0])
    assert (str(sentence), ending.rule, ending["winners"]) == ("House rule: Our own way.", "mine", [1])
    assert "House rule: Our own way." in text(cardlab.play(table))


def test_a_ban_on_discards_lapses_where_a_turn_could_not_end():
    no_wilds = rule_of(
        forbids=lambda state, move: (
            hand_and_foot.is_discard(move) and hand_and_foot.is_wild(hand_and_foot.card_of(move))
        )
    )
    game = cardlab.load("hand-and-foot").with_rules(no_wilds)
    mixed, wild = (game.position(hands=[hand, "5", "6", "7"], drawn=True) for hand in ("2 joker 9", "2 joker"))
    assert mixed.legal_moves == ["discard 9"] and mixed.why_not("discard 2").rule == "mine"
    assert wild.legal_moves == ["discard 2", "discard joker"] and wild.play("discard 2")


def test_a_broken_rule_shows_a_player_no_hidden_card():
    game = cardlab.load("grimy", players=2).with_rules(rule_of(after=lambda state, event: grimy.draw(state, 5, 1)))
    table = game.position(hands=[["red 1", "red 2"], ["green 9"]], top="red 5")
    with pytest.raises(cardlab.CardlabError, match="green 9"):
        table.play("red 1")
    widget = cardlab.play(table)
    send(widget, next(each for each in controls(widget) if "red 1" in each["data-do"]))
    assert "house rule Mine" in text(widget) and "green 9" not in text(widget)


def test_a_question_as_a_round_ends_is_refused():
    late = rule_of(**KNOCK, round_ends=lambda state: grimy.ask(state, 1))
    table = cardlab.load("grimy", players=2).with_rules(late).position(hands=[["red 1"], ["blue 1"]], top="red 5")
    with pytest.raises(cardlab.CardlabError, match=r"house rule Mine .* as a round ends"):
        table.play("red 1")


@pytest.mark.parametrize(
    "hook",
    [{"after": lambda state, event: grimy.plays(event, 7)}, {"forbids": lambda state, move: grimy.played(move, 7)}],
)
def test_a_verb_about_moves_is_not_mistaken_for_one_about_events(hook):
    with pytest.raises(cardlab.BadValue, match=r"the verb play(s|ed) takes the"):
        cardlab.load("grimy").with_rules(rule_of(**hook))


def test_points_are_shown_at_a_table_that_has_no_scores():
    game = cardlab.load("gridgrind").with_rules(rule_of(set_up=lambda state: gridgrind.add_points(state, 1, 41)))
    assert game.deal(1).view(0)["house_points"] == [0, 41] and "Points: 41" in text(cardlab.play(game))


# The move that ends a round


class Everything(HouseRule):
    """A 7 is counted, scores 30, costs its player two cards, and asks for a knock."""

    remembers, moves, offers, does = "Sevens", *KNOCK.values()

    def after(state, event):
        if grimy.played(event, 7):
            seat = grimy.who(event)
            grimy.remember(state, seat, grimy.recall(state, seat) + 1)
            grimy.add_points(state, seat, 30)
            grimy.draw(state, seat, 2)
            grimy.ask(state, seat)


@pytest.mark.parametrize("rounds", [1, 2])
def test_a_rounds_last_move_is_remembered_and_scored_once_and_moves_no_card(rounds):
    plain = cardlab.load("grimy", players=2, mode="extended", rounds=rounds)
    without, table = (
        game.position(hands=[["red 7"], ["blue 1"]], top="red 5") for game in (plain, plain.with_rules(Everything))
    )
    for each in (without, table):
        each.play("red 7")
    first, second = without.view(0)["scores"]
    assert table.view(0) == without.view(0) | {"scores": [first + 30, second], "remembered": {"everything": [1, 0]}}


@pytest.mark.parametrize("options", [{}, {"mode": "tournament", "rounds": 1}])
def test_points_are_not_shown_as_rounds_won(options):
    game = cardlab.load("grimy", players=2, **options).with_rules(Everything)
    table = game.position(hands=[["red 7"], ["blue 1"]], top="red 5")
    table.play("red 7")
    (replay := cardlab.step_through(table)).step = 1
    assert "highest score after 1 round: 31" in text(replay) and "Wins" not in text(replay)


def test_a_rounds_last_move_can_win_the_game_by_a_rule():
    def after(state, event):
        if grimy.played(event, 7):
            grimy.win(state, 1)

    game = cardlab.load("grimy", players=2, mode="extended", rounds=2).with_rules(rule_of(after=after))
    table = game.position(hands=[["red 7"], ["blue 1"]], top="red 5")
    table.play("red 7")
    assert table.winners == [1]


def test_the_last_moves_points_count_before_the_winner_is_named():
    games = cardlab.simulate(toy(luck=2).with_rules(Alms), 100).games  # so every flip scores a point
    assert set(games["score_0"]) == set(games["score_1"]) == {2, 4}
    assert (games["winners"].list.contains(0) == (games["score_0"] > games["score_1"])).all()


def test_points_are_refused_in_a_game_that_cannot_wait_for_the_last_of_them():
    hasty = type("Hasty", (Toy,), {"rules": replace(Toy.rules, settle_round=None)})
    with pytest.raises(cardlab.BadValue, match="settle_round"):
        cardlab.Game(hasty, {}).with_rules(Alms)


# What bots and answers make of a rule


class Alms(HouseRule):
    """A flip that scores nothing scores as many points as the option `luck` says, less one."""

    def after(state, event):
        if event[3] == 0:
            verbs.add_points(state, verbs.who(event), state.options.luck - 1)


def test_a_rule_that_never_fires_is_the_headline_of_a_comparison_and_is_named_by_check():
    cardlab.register(Toy)
    never, sometimes = toy(luck=1).with_rules(Alms), toy(luck=2).with_rules(Alms)
    note = "The house rule “alms” never fired"
    assert cardlab.compare(toy(luck=1), never, games=100).headline == note
    assert note in cardlab.check(never, search=False) and note not in cardlab.check(sometimes, search=False)
    run = cardlab.simulate(sometimes, 100)
    assert run.games["alms_fired"].sum() == run.events("house-points").height > 0


QUESTIONS = {
    **{name: getattr(cardlab, name) for name in ("fairness", "length", "comebacks", "decisions", "warning_signs")},
    "ladder": lambda game, games: cardlab.ladder(game, bots=["random"], games=games),
    "card_values": cardlab.card_values,
    "sweep": lambda game, games: cardlab.sweep(game, {"flips": [1, 2]}, games=games),
    "one metric": lambda game, games: cardlab.sweep(game, {"flips": [1, 2]}, games=games).answer("moves"),
    "by_level": lambda game, games: cardlab.by_level(cardlab.fairness, game, games=games),
    "tune": lambda game, games: cardlab.tune(game, {"turns": (0, 1)}, vary=[], games=games),
    "tune, adding it": lambda game, games: cardlab.tune(
        toy(luck=game.options["luck"]), {"turns": (0, 1)}, vary=[], house_rules=[Alms], games=games
    ),
}


@pytest.mark.parametrize("question", QUESTIONS)
def test_every_answer_opens_with_a_rule_that_never_fired(question):
    never, sometimes = (QUESTIONS[question](toy(luck=luck).with_rules(Alms), games=100) for luck in (1, 2))
    assert never.sentence.startswith("The house rule “alms” never fired. ") and never.sentence.count("fired") == 1
    assert len(never.sentence.split()) <= 60 and "never fired" not in sometimes.sentence


def test_an_own_metric_is_not_taken_for_a_house_rule():
    assert (
        "never"
        not in cardlab.sweep(toy(), {"flips": [1, 2]}, metrics={"shots_fired": pl.col("turns") < 0}, games=50).sentence
    )


def test_a_rule_that_writes_into_the_state_is_not_said_never_to_fire():
    assert "broken_fired" not in cardlab.simulate(toy().with_rules(Broken), 5).games.columns


def test_bots_that_see_a_seven_swap_hands_play_longer_games_and_a_stored_run_remembers_that(tmp_path):
    game = cardlab.load("grimy")
    compared = cardlab.compare(game, variant("grimy"))
    turns = compared.frame.filter(metric="turns").row(0, named=True)
    assert turns["finding"] and 0.04 < turns["difference"] / turns["a"] < 0.12
    before, run = compared.runs
    assert (before.looks_ahead, run.looks_ahead) == ([False] * 4, [True] * 4)
    assert cardlab.simulate(run.game, 5, ["random", "expert"] * 2).looks_ahead == [False, True] * 2
    run.save(tmp_path / "run.parquet")
    assert cardlab.restore(tmp_path / "run.parquet").replay(7).history == run.replay(7).history


def test_a_bot_beside_a_python_bot_looks_ahead_as_it_does_alone():
    def copycat(view, moves, generator, adviser):
        return adviser.suggest("greedy")

    alone, mixed = (cardlab.simulate(variant("grimy"), 10, bots) for bots in ("greedy", [copycat, "greedy"] * 2))
    assert mixed.games.equals(alone.games)


def test_bots_do_not_look_ahead_where_that_makes_them_play_worse():
    class ThreeDrawsSix(HouseRule):
        """Whoever plays a 3 draws six."""

        def after(state, event):
            if grimy.played(event, 3):
                grimy.draw(state, grimy.who(event), 6)

    game = cardlab.load("grimy").with_rules(ThreeDrawsSix)
    assert not any(cardlab.simulate(game, 5).looks_ahead)
    assert bots_moves(game, 3) == bots_moves(cardlab.load("grimy"), 3) == {"red 3", "red 2"}


def bots_turn(game, number, seed=0):
    """A casual bot with a short hand can play this red card, or a red 2."""
    others = [[f"{colour} {each}" for each in range(1, 10)] for colour in ("green", "black")]
    hands = [["red 1", "blue 1"], [f"red {number}", "red 2", "blue 9"], *others]
    return cardlab.play(game.position(hands=hands, top="red 5", to_move=1, seed=seed))


def bots_moves(game, number):
    tables = [bots_turn(game, number, seed) for seed in range(8)]
    for table in tables:
        wait(table)
    return {table.table.history[0].move for table in tables}


def test_at_a_table_bots_look_ahead_where_they_do_in_a_run():
    assert bots_moves(cardlab.load("grimy"), 7) == {"red 7", "red 2"}
    assert bots_moves(variant("grimy"), 7) == {"red 2"}


def test_a_table_tells_of_the_duel_before_the_wait_and_holds_it_only_if_it_matters():
    def after_one_tick(number):
        for seed in range(8):
            table = bots_turn(variant("grimy"), number, seed)
            send(table, next(each for each in controls(table) if "data-after" in each))
            yield len(table.table.history), "trying out the house rule" in text(table)

    assert set(after_one_tick(7)) == {(0, True), (1, False)}
    assert set(after_one_tick(4)) == {(1, False)}


def test_a_rule_that_only_a_table_can_play_leaves_its_bots_as_they_were():
    def after(state, event):
        if event[3] and "a" in {"a": event}:
            verbs.add_points(state, verbs.who(event), -5)

    game = toy(heads=100).with_rules(rule_of(after=after))
    with pytest.raises(cardlab.CardlabError, match="cannot be compiled"):
        cardlab.simulate(game, 1)
    wait(widget := cardlab.play(game, seats=["greedy"] * 2))
    assert [step.move for step in widget.table.history] == ["good"] * 4


@pytest.mark.parametrize(("lookers", "moves"), [({"greedy"}, {"red 2"}), ({"expert"}, {"red 7", "red 2"})])
def test_without_a_compiler_bots_look_ahead_if_the_course_file_says_so(monkeypatch, lookers, moves):
    monkeypatch.setattr("cardlab.bots.duels.can_compile", lambda: False)
    monkeypatch.setattr("cardlab.bots.duels.lookers_in_browser", lookers)
    assert bots_moves(variant("grimy"), 7) == moves


def test_a_bot_gives_up_its_turn_for_a_rules_move_only_if_it_has_nothing_better():
    may_pass = rule_of(**KNOCK | {"moves": "pass", "does": lambda state, seat, choice: grimy.skip(state)})
    game = cardlab.load("grimy", players=2).with_rules(may_pass)

    def first_moves(hand):
        for seed in range(8):
            wait(table := cardlab.play(game.position(hands=[["blue 1"], hand], top="red 5", to_move=1, seed=seed)))
            yield table.table.history[0].move

    assert set(first_moves(["red 1"])) == set(first_moves(["red 1", "green 2"])) == {"red 1"}
    assert "pass" in first_moves(["green 2"])
    made = cardlab.simulate(game, 50).events("house-move", "drew")["kind"].value_counts()["count"]
    assert made.len() == 2 and made.min() > made.max() / 4  # with no card to play, it passes or draws by chance

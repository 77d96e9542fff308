"""Run the Gamut's picture, charts and coach, and what each of them may know."""

import copy

import numpy as np
import polars as pl
import pytest

import cardlab
from cardlab.games.run_the_gamut.rules.state import opinion
from tests.clicking import click, controls, html, text, wait
from tests.games.run_the_gamut import test_decks as decks
from tests.games.run_the_gamut.test_rules import load, played, set_out, voted
from tests.games.screens import make, pages
from tests.support import choice, offline, redeal

ALIKE = {"disagreement": 0}
PEOPLE = ["Ana", "Ben", "Cleo", "Dev"]


# The screen


def test_a_card_is_laid_with_two_clicks_and_a_used_slot_is_refused():
    widget = cardlab.play(set_out())
    click(widget, "cat")
    assert not widget.table.history and "slot for cat" in text(widget)
    click(widget, "Lay cat just left of whale")
    assert "You laid cat just left of whale." in text(widget)
    assert widget.table.view(0)["row"] == ["mouse", "horse", "cat", "whale"]
    click(widget, "dog")
    click(widget, "cat, new")
    assert len(widget.table.history) == 1 and str(widget.table.why_not("inside dog")) in text(widget)


def test_secret_count_the_screen_is_the_same_whatever_another_hand_holds():
    """Even when that hand is empty, since the win may not be declared yet."""
    screens = [
        html(cardlab.play(played(set_out("cat", "key", "egg", hand, to_move=3), moves)))
        for hand, moves in (
            ("drum", "left drum"),
            ("drum, bus", "left drum, done"),
            ("drum, sun, kite", "left drum, done"),
        )
    ]
    assert screens[0] == screens[1] == screens[2]


def test_only_the_player_who_went_out_is_shown_waiting():
    table = played(set_out("cow"), "inside cow")
    assert "waiting to win" in text(cardlab.play(table))
    assert "wait" not in text(cardlab.play(table, seats="person"))
    assert "You had no pictures left" in text(cardlab.play(played(table, "allow, allow, allow, left key")))


@pytest.mark.parametrize("seats", [None, "person"])
def test_vote_secret_the_screen_is_the_same_whatever_was_voted(seats):
    def screen(votes):
        return html(cardlab.play(played(set_out(), f"left cat, done, challenge cat, {votes}"), seats=seats))

    assert screen("vote misfit, vote misfit, vote fits") == screen("vote fits, vote fits, vote misfit")


def test_people_at_one_screen_see_a_hand_only_after_asking():
    widget = cardlab.play(set_out(), seats="person", names=PEOPLE)
    assert "card-cat" not in html(widget)
    click(widget, "I am Ana")
    assert "card-cat" in html(widget) and "card-key" not in html(widget)
    click(widget, "Pass")
    wait(widget)
    assert "card-cat" not in html(widget) and "card-key" not in html(widget)
    click(widget, "I am Ben")
    assert "card-cat" not in html(widget) and "card-key" in html(widget)


def test_a_party_challenges_and_votes_without_passing_the_screen():
    table = played(set_out(), "left cow, done")
    widget = cardlab.play(table, seats=["greedy", "person", "person", "greedy"], names=PEOPLE)
    click(widget, "No challenge from Ben or Cleo")
    assert [(step.seat, step.move) for step in table.history[2:]] == [(1, "allow"), (2, "allow")]
    for name in ("↶ Undo", "↶ Undo", "Leave it to Cleo", "⚑ Challenge cow", "✗ Misfit"):
        click(widget, name)
    wait(widget)
    assert "Ben, does cow fit?" in text(widget) and "cl-hand" not in html(widget)
    click(widget, "✓ Fits")
    assert [step.seat for step in table.history[2:]] == [1, 2, 2, 3, 0, 1]


def test_two_people_pass_the_screen_only_to_see_a_hand():
    widget = cardlab.play(load(hand_size=4), seed=1, seats=["person", "greedy"] * 2)
    table, phases = widget.table, set()
    while wait(widget) or not table.is_over:
        if "cl-hand-over" in html(widget):
            phases.add(table.view(None)["phase"])
            click(widget, "I am")
        make(widget, choice(table, "greedy"))
    assert "lay" in phases and not phases & {"ask", "vote"}
    assert any(step.move == "allow" and step.seat in (0, 2) for step in table.history)


def test_a_bot_states_its_own_opinion_and_no_words_are_put_in_a_persons_mouth():
    table = played(set_out(options=ALIKE), "left cow, done, challenge cow")
    said = text(cardlab.play(table, seats=["person", "greedy", "person", "greedy"], names=PEOPLE))
    assert "Ben (challenger) “Out of order! To me, cow is nearer the Biggest end than mouse.”" in said
    assert "Ana (defendant) Say aloud why cow fits." in said


def test_the_votes_are_shown_together():
    table = played(set_out(), "left cow, done, challenge cow")
    voted(table, {1, 3})
    shown = "You ✓ Fits Pip ✗ Misfit Juno ✓ Fits Milo ✗ Misfit A tie, 2 to 2, goes to the defendant: cow stays."
    assert shown in text(cardlab.play(table))


@pytest.mark.parametrize("deck", [decks.HISTORY, decks.UNRATED], ids=["rated", "unrated"])
def test_a_teachers_deck_can_be_played_to_the_end_and_practised(tmp_path, deck):
    game, chance = decks.load(tmp_path, deck), np.random.default_rng(1)
    widget = cardlab.play(game, seed=1)
    for _ in range(500):
        wait(widget)
        if widget.table.is_over:
            break
        if any(each["text"].startswith("I am") for each in controls(widget)):
            click(widget, "I am")
        make(widget, str(chance.choice(widget.table.legal_moves)))
    assert widget.table.is_over and "cl-won" in html(widget)
    assert "Who wins this vote?" in str(cardlab.worksheet(game, questions=4))


def test_markup_in_a_deck_stays_text():
    deck = [{"name": f'<u>"{n}', "emoji": "<s>", "<q> to <em>": 5 * n} for n in range(20)]
    game = load(players=3, hand_size=3, deck=deck)
    run = cardlab.simulate(game, 20, seed=1)
    table = run.replay(run.games.filter(pl.col("challenges_won") > 0).sort("turns", "game")["game"][0])
    replay = list(pages(table))
    assert "&lt;u&gt;&quot;" in replay[-1] and "rg-argument" in "".join(replay)
    shown = "".join([*replay, cardlab.worksheet(game, questions=4)._repr_html_(), str(offline(table))])
    assert not [tag for tag in ("<u>", "<s>", "<q>", "<em>") if tag in shown]


# Search and the coach


def mid_vote():
    """Seats 2 and 3 have voted on seat 1's card, and seat 0 is next."""
    table = load().deal(3)
    for at in (0, 0, 0, -1, 0):
        table.play(table.legal_moves[at])
    return played(table, "vote misfit, vote fits")


def test_search_and_the_coach_see_no_other_opinion_and_no_secret_vote():
    table = mid_vote()
    other = copy.copy(table)
    other.state.tastes[1:] += 1
    other.state.against ^= 0b1100
    assert other.view(2)["opinions"] != table.view(2)["opinions"] and other.snapshot() != table.snapshot()
    advice = cardlab.coach(table, worlds=60).frame
    assert cardlab.coach(other, worlds=60).frame.equals(advice)

    other.state.tastes[0] += 1  # its own opinions do count
    assert not cardlab.coach(other, worlds=60).frame.equals(advice)


def test_imagined_opinions_rest_on_ones_own_and_not_on_the_ratings():
    table = mid_vote()
    other, scale, cards = copy.copy(table), table.state.scale, range(table.state.n_pictures)

    def opinions(of, seat):
        return np.array([opinion(of.state, seat, scale, card) for card in cards])

    # Other ratings, with another personal error that leaves seat 0 thinking just the same.
    other.state.tastes[0] += 1
    other.state.ratings[scale, : len(cards)] += opinions(table, 0) - opinions(other, 0)
    assert np.abs(opinions(other, 1) - opinions(table, 1)).mean() > 5
    for each in (table, other):
        redeal(each, 0, 9)
    for seat in range(4):
        assert opinions(other, seat) == pytest.approx(opinions(table, seat), abs=0.001)


def test_the_coach_stops_a_player_who_went_out_on_a_misfit():
    table = played(set_out("cat", "key, owl", "egg, pig", "sun", to_move=3, challenge_cards=[1, 0, 0, 0]), "left sun")
    assert cardlab.coach(table, worlds=200).frame.filter("close")["move"].to_list() == ["challenge sun"]


# Columns, frames and charts


def test_columns_and_frames_agree_with_a_replay():
    run = cardlab.simulate(load(voting="tactical"), 8, seed=1)
    runs, challenges = run.frame("runs"), run.frame("challenges")
    for row in run.games.iter_rows(named=True):
        table = run.replay(row["game"])
        moves, own = [step.move.split()[0] for step in table.history], pl.col("game") == row["game"]
        assert row["runs"] == moves.count("scale") == runs.filter(own).height
        assert row["challenges"] == moves.count("challenge") == challenges.filter(own).height
        assert row["challenges_won"] == challenges.filter(own)["won"].sum()
        laid = sum(move in ("open", "left", "inside", "right") for move in moves)
        assert row["run_cards"] == laid - row["challenges_won"] == runs.filter(own)["cards"].sum()
        last = next(step.move for step in table.history[::-1] if step.seat in row["winners"])
        assert row["wins_by_opening"] == last.startswith("open")
    assert run.games["wins_by_opening"].sum()


def test_charts_agree_with_a_run_of_their_setting():
    run, setting = cardlab.simulate(load(), 200, seed=2), {"disagreement": 20, "voting": "tactical"}
    games = cardlab.simulate(load(**setting), 200, seed=2).games

    def found(question, column, **more):
        return run.answer(question).frame.filter(**setting, **more)[column].item()

    assert found("run-lengths", "pictures") == pytest.approx(games["run_cards"].sum() / games["runs"].sum())
    assert found("challenges", "per_game", challenges="won") == pytest.approx(games["challenges_won"].mean())
    ran_out = (games["ending"] == "no-challenges").mean()
    assert found("endings", "share", ending="Challenge cards ran out") == pytest.approx(ran_out)
    first = sum(1 / len(winners) for winners in games["winners"] if 0 in winners) / 200
    assert found("seat-advantage", "win_share", seat=0) == pytest.approx(first)


@pytest.mark.parametrize(
    ("games", "bots", "options"),
    [
        (1, "greedy", {}),
        (20, "random", {"players": 8, "voting": "tactical"}),
        (20, "greedy", {"challenge_cards": 0, "disagreement": 100}),
        (20, "greedy", {"max_moves": 1}),
        (20, "greedy", {"hand_size": 1}),
        (20, "greedy", {"hand_size": 2, "deck": [{"name": f"p{n}", "Old to New": 100 * n} for n in range(9)]}),
    ],
)
def test_every_question_has_an_answer_in_any_run(games, bots, options):
    run = cardlab.simulate(load(**options), games, bots)
    for question in run.questions:
        answer = run.answer(question)
        assert answer.sentence.endswith(".") and "nan" not in answer.sentence
        assert answer.plot is None or answer.chart.data
    assert run.frame("runs").height == run.games["runs"].sum()
    assert run.frame("challenges").height == run.games["challenges"].sum()

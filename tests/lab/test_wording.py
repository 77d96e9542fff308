"""Headlines are in a reader's words, and teach nothing false."""

import re

import polars as pl
import pytest

import cardlab
from cardlab import Run
from cardlab.lab.wording import duration, how_many
from tests.lab.kuhn import kuhn
from tests.lab.toy import toy
from tests.support import levels

TOYS = {
    "toy": lambda: toy(players=3, lead=1, luck=3, encores=True, shared=True, max_moves=8),
    "unfinished toy": lambda: toy(max_moves=1),
    "kuhn": kuhn,
}


def test_nothing_is_rounded_to_never_or_always():
    said = ["no games", "under 1 game in 1,000", "6 games in 1,000", "1 game in 100", "nearly all games", "all games"]
    assert [how_many(share) for share in (0, 0.0001, 0.006, 0.012, 0.998, 1)] == said
    assert [duration(each) for each in (0.5, 11.2, 120, 150)] == ["30 seconds", "11 minutes", "2 hours", "2.5 hours"]


def test_a_headline_names_players_by_when_they_go():
    answer = cardlab.fairness(toy(lead=1))
    first, second, drawn = (round(100 * share) for share in answer.frame["share"][:3])
    wins = f"the player who goes first wins {first} games in 100, and the other {second}"
    assert answer.plot.title == f"Unfair: {wins}, with {drawn} drawn"


@pytest.mark.parametrize(
    ("first", "games", "word"),
    [
        (0.52, 400, "Fair"),
        (0.52, 10_000, "Fair"),
        (0.53, 10_000, "Somewhat unfair"),
        (0.53, 400, "Too few games to tell"),
        (0.50, 100, "Too few games to tell"),
        (0.58, 400, "Unfair"),
        (0.58, 10_000, "Unfair"),
    ],
)
def test_the_word_for_fairness_goes_by_the_estimate(first, games, word):
    run = cardlab.simulate(toy(), games)
    winners = pl.Series([[int(at >= round(first * games))] for at in range(games)])
    answer = cardlab.fairness(Run(run.plan, run.games.with_columns(winners=winners, outcome=pl.lit("won"))))
    assert answer.headline.partition(":")[0] == word and (answer.status == "too-few") == word.startswith("Too few")


def test_a_median_may_be_fractional_and_an_interval_has_two_ends():
    run = cardlab.simulate(toy(), 100)
    halves = cardlab.length(Run(run.plan, run.games.with_columns(turns=12 + pl.col("game") % 2)))
    assert halves.headline.endswith("12.5 turns") and "12.5 turns (12 to 13)" in halves.sentence
    assert "took 4 turns, or" in cardlab.length(run).sentence and "(" not in cardlab.length(run).sentence


def test_a_win_from_no_chance_is_from_a_hopeless_position():
    run = cardlab.simulate(toy(flips=12), 500)
    answer = cardlab.win_chances(cardlab.comebacks(run).example.table(), worlds=2, seed=1)
    assert answer.frame.filter(pl.col("step") < 24)["chance"].min() == 0
    assert re.fullmatch(r"Player [12] won from a hopeless position", answer.headline) and "0.0%" not in answer.sentence


def careless(view, moves, chance):
    return moves[-1]


@pytest.mark.parametrize("games", [1, 19, 300])
@pytest.mark.parametrize("name", ["grimy", "gridgrind", "hand-and-foot", "run-the-gamut", *TOYS])
def test_every_answer_is_short(name, games):
    game = TOYS[name]() if name in TOYS else cardlab.load(name)
    run = cardlab.simulate(game, games)
    answers = [ask(run) for ask in (cardlab.fairness, cardlab.length, cardlab.decisions, cardlab.comebacks)]
    assert games >= 20 or all(answer.status == "too-few" for answer in answers)
    answers += [
        cardlab.fairness(run, players="all"),
        cardlab.fairness(game, games=games, bots=["random", *["greedy"] * (game.players - 1)]),
        cardlab.ladder(game, bots=levels(game), games=games),
        cardlab.card_values(game, cards=list(game.definition.cards.values())[:3] or None, games=games),
        cardlab.win_chances(run.replay(0), points=2, worlds=4, names=["a name of very many words " * 5] * game.players),
        cardlab.coach(game.deal(games), worlds=4),
    ]
    if name in TOYS:
        answers += [cardlab.ladder(game, bots=careless, games=games), cardlab.card_values(game, games=games)]
    for answer in answers:
        for words, most in ((answer.headline, 25), (answer.sentence, 60)):
            assert 0 < len(words.split()) <= most and not words.endswith("…"), words
            assert not re.search(r"\b(nan|inf|[Ss]eat 0|[Tt]eam 0|greedy bots)\b|\((\S+) to \2\)", words), words


def test_wins_that_do_not_add_up_come_with_the_draws():
    run = cardlab.simulate(cardlab.load("gridgrind", must_attack=False), 4000, "random")
    assert cardlab.fairness(run).headline.endswith(f", with {100 * (run.games['outcome'] == 'drawn').mean():.0f} drawn")


def test_a_lead_is_at_most_whole_and_is_no_win_in_a_stopped_game():
    game = cardlab.load("hand-and-foot", max_rounds=1)
    answers = [cardlab.simulate(game, 20, "random", seed).answer("what-decides") for seed in range(6)]
    assert all(answer.headline.startswith("Nobody won a game") for answer in answers)
    over = [answer for answer in answers if answer.frame["share"][0] > 1]
    assert over and all("the whole" in answer.headline for answer in over)


def test_a_ladders_sentence_agrees_with_its_interval():
    """Only the bot that was asked about counts, so the rungs that are there for scale widen nothing."""
    verdicts = set()
    for seed in range(12):
        answer = cardlab.ladder(toy(flips=1), bots="random", games=60, seed=seed)
        [row] = answer.frame.filter(bot="random").to_dicts()
        assert row["finding"] == (row["high"] < 0.5) == ("could be chance" not in answer.sentence)
        verdicts.add(row["finding"])
    assert verdicts == {True, False}


@pytest.mark.parametrize("games", [80, 200])
def test_a_small_ladder_sees_that_skill_pays(games):
    """Here a beginner wins far less than an even share, which a few deals are enough to show."""
    answer = cardlab.ladder("run-the-gamut", bots=["random", "greedy", "expert"], games=games, seed=4)
    assert answer.frame["high"][0] < 0.2 and answer.frame["finding"][0]
    assert answer.status == "ok" and answer.headline.startswith("Skill pays") and "a beginner" in answer.headline


@pytest.mark.parametrize("bots", [careless, ["random", careless]], ids=["alone", "listed"])
def test_a_ladder_for_ones_own_bot_is_about_that_bot(bots):
    answer = cardlab.ladder(toy(), bots=bots, games=200)
    assert answer.headline.startswith("The bot careless does worse than casual players")
    assert "skill" not in f"{answer.headline} {answer.sentence} {answer.meaning}".lower()
    assert "careless" in next(iter(answer.claims)) and "careless" in answer.example.title


def test_cards_that_are_alike_are_judged_together():
    answer = cardlab.card_values("grimy", games=200)
    kinds = answer.plot.data
    assert answer.frame.height == 55 and kinds.height == 7 and "red" not in answer.sentence
    numbers = answer.frame.filter(pl.col("card").str.contains(r" \d+$"))["difference"].mean()
    assert abs(kinds.filter(card="a number card")["difference"].item() - numbers) < 1e-9


def test_the_map_of_fights_leaves_out_a_1_only_if_it_can_dodge_them():
    for mighty in (True, False):
        run = cardlab.simulate(cardlab.load("gridgrind", ones_are_mighty=mighty), 200)
        assert (1 in run.answer("fight-outcomes").plot.data["attacker_value"]) != mighty


def test_the_chains_that_were_paid_are_those_of_the_runs_column():
    run = cardlab.simulate("grimy", 300)
    assert f"somebody paid {run.games['chains'].sum():,} of them" in run.answer("chain-growth").sentence

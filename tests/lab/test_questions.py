"""Each metric against the toy game's known answer. Checks use twice an interval's width, so luck cannot fail them."""

import numpy as np
import pytest

import cardlab
from tests.lab.toy import toy
from tests.support import nearest


def holds(row, truth, name="value", within=0.02):
    """The estimate is near the truth, and its interval is narrow enough for that to mean something."""
    assert row["low"] <= row[name] <= row["high"]
    assert abs(row[name] - truth) <= row["high"] - row["low"] + 1e-9 <= 2 * within + 1e-9


def rows(answer, key):
    return {row[key]: row for row in answer.frame.to_dicts()}


def test_a_fair_game_shows_its_draws_and_no_edge():
    answer = cardlab.fairness(toy())
    found = rows(answer, "side")
    for side, truth in {"Seat 0": 5 / 16, "Seat 1": 5 / 16, "Drawn": 6 / 16, "Capped": 0}.items():
        holds(found[side], truth, "share")
    assert not answer.frame["finding"].any()
    assert answer.headline.startswith("Fair:") and "drawn" in answer.sentence


def test_a_head_start_is_found_and_each_bar_has_a_game_behind_it():
    run = cardlab.simulate(toy(lead=1))
    answer = cardlab.fairness(run)
    found = rows(answer, "side")
    for side, truth, winners in [("Seat 0", 11 / 16, [0]), ("Seat 1", 1 / 16, [1]), ("Drawn", 4 / 16, [])]:
        holds(found[side], truth, "share")
        assert list(run.replay(found[side]["example"]).winners) == winners
    assert found["Seat 0"]["finding"] and "first player" in answer.sentence
    shown = answer.example.table()
    assert list(shown.winners) == [0] and answer.example.step(shown) == len(shown.steps)


def test_a_shared_win_is_split_and_told():
    answer = cardlab.fairness(toy(shared=True, lead=1))
    found = rows(answer, "side")["Seat 0"]
    holds(found, 13 / 16, "share")
    assert found["shared"] == pytest.approx(4 / 16, abs=0.02) and "shared" in answer.sentence


def test_capped_games_are_shown_and_warned_of():
    run = cardlab.simulate(toy(encores=True, max_moves=5))
    holds(rows(cardlab.fairness(run), "side")["Capped"], 1 / 4, "share")
    assert "may be too low" in cardlab.length(run).sentence
    assert cardlab.fairness(toy(max_moves=1), games=50).status == "nothing"


def test_fairness_at_each_table_size():
    frame = cardlab.fairness(toy(flips=1), players="all").frame
    for players, truth in [(2, 1 / 4), (3, 1 / 8)]:
        seats = frame.filter(players=players).drop_nulls("edge")
        assert seats.height == players
        for row in seats.to_dicts():
            holds(row, truth, "share")


def test_length_and_minutes():
    answer = cardlab.length(toy(encores=True), seconds_per_turn=30)
    found = {(row["unit"], row["statistic"]): row for row in answer.frame.to_dicts()}
    holds(found["turns", "mean"], 5, within=0.04)
    holds(found["minutes", "mean"], 2.5)
    assert found["turns", "p95"]["value"] == 8  # 93.75% end by turn 7, and 96.9% by turn 8
    assert (found["turns", "median"]["low"], found["turns", "median"]["high"]) == (4, 5)  # exactly half end at 4
    for at, bar in enumerate(answer.distribution.head(4).to_dicts(), 1):
        holds(bar, 2**-at, "share")
    assert answer.distribution["share"].sum() == pytest.approx(1)


def test_forced_moves_are_a_share_of_all_moves_not_a_mean_of_each_games_share():
    found = rows(cardlab.decisions(toy(encores=True)), "metric")
    holds(found["forced_share"], 2 / 5, within=0.005)
    assert (found["choices"]["value"], found["choices_per_seat"]["value"]) == (3, 1.5)


def test_comebacks():
    found = rows(cardlab.comebacks(toy()), "metric")
    holds(found["halfway_level"], 1 / 2)
    holds(found["halfway_leader_wins"], 3 / 4)
    # Seat 0 leads, and then seat 1: HH TH. Seat 1 leads, and seat 0 cannot pass it with one flip.
    holds(found["lead_changes"], 1 / 16)


def test_the_example_of_comebacks_is_the_greatest():
    table = cardlab.comebacks(toy(flips=3, encores=True), games=2_000).example.table()
    scores = [table.at(step).scores for step in range(len(table.steps))]
    assert max(max(each) - each[table.winners[0]] for each in scores) == 1  # two behind cannot be made up
    assert cardlab.comebacks(toy(lead=3), games=100).example is None


def test_win_chances_start_at_the_truth_and_end_at_the_result():
    table = cardlab.simulate(toy(lead=1), 1).replay(0)
    frame = cardlab.win_chances(table, worlds=5_000).frame
    for seat, truth in enumerate((13 / 16, 3 / 16)):
        own = frame.filter(seat=seat).to_dicts()
        holds(own[0], truth, "chance")
        assert own[-1]["chance"] == ((seat in table.winners) if table.winners else 0.5)


def test_the_ladder_rotates_seats_so_that_a_head_start_is_no_skill():
    def careful(view, moves, chance):
        return "good"

    answer = cardlab.ladder(toy(flips=1, lead=1), bots=["random", "greedy", careful], games=200)
    found = rows(answer, "bot")
    assert found["greedy"]["score"] == found["careful"]["score"] == 0.5
    assert not found["careful"]["finding"]


def test_the_ladder_finds_the_known_cost_of_random_play():
    answer = cardlab.ladder(toy(flips=1), bots=["random", "greedy"], games=10_000)
    found = rows(answer, "bot")
    holds(found["random"], (1 / 2 + 3 / 8) / 2, "score")  # in seat 0 it has no choice
    assert found["greedy"]["beats_previous"] and answer.headline.startswith("Skill pays")


def test_the_usual_ladder_doubles_the_budget_and_repeats():
    first, second = (cardlab.ladder(toy(), games=40, workers=workers) for workers in (1, 2))
    assert first.frame["bot"].to_list() == ["random", "greedy", "search:4", "search:8", "search:16", "search:32"]
    assert first.frame.equals(second.frame)
    assert cardlab.ladder(toy(), bots=["random"], games=10).status == "too-few"


def test_card_values_measure_the_planted_card():
    answer = cardlab.card_values(toy(luck=10, shared=True), games=10_000)
    found = rows(answer, "card")
    # One of ten charms is lucky and wins outright. It replaces another; a dull one is swapped with what was held.
    holds(found["lucky"], 1 / 2, "difference")
    assert found["lucky"]["finding"] and found["dull"]["difference"] < 0
    assert "lucky" in answer.headline and "dull" not in answer.headline
    assert answer.example.table().scores[0] >= 10


def test_cards_that_do_nothing_are_not_found():
    answer = cardlab.card_values(toy(), games=2_000)
    assert not answer.frame["finding"].any() and "any effect is at most" in answer.sentence


def test_compare_gives_paired_differences():
    result = cardlab.compare(toy(encores=True), toy(encores=True, lead=1))
    found = rows(result, "metric")
    assert result.frame.columns == ["metric", "a", "b", "difference", "low", "high", "finding", "noticeable"]
    holds(found["seat_0_wins"], 6 / 16, "difference")
    holds(found["drawn"], -2 / 16, "difference")
    assert set(result.frame.filter("finding")["metric"]) == {
        "seat_0_wins",
        "seat_1_wins",
        "drawn",
        "first_seat_edge",
        "unfairness",
    }
    assert found["moves"]["low"] == found["moves"]["high"] == 0  # the same deals, so no noise at all
    assert "Turns: unchanged" in result.sentence


def test_compare_says_how_large_a_difference_could_be():
    result = cardlab.compare(toy(), toy(max_moves=50), games=1_000)
    assert not result.frame["finding"].any()
    assert result.headline == "No difference found" and "to within" in result.sentence


def test_compare_across_table_sizes_uses_the_first_seats_edge():
    found = rows(cardlab.compare(toy(), toy(players=3)), "metric")
    assert "seat_0_wins" not in found and not found["first_seat_edge"]["finding"]
    assert found["turns"]["difference"] == 2


def test_unfairness_is_the_largest_edge():
    found = cardlab.compare(toy(), toy(lead=1)).figures.filter(metric="unfairness")
    holds(found.row(1, named=True), 5 / 16)


def test_the_questions_give_the_figures_that_compare_does():
    runs = [cardlab.simulate(toy(encores=True, lead=lead), 300) for lead in (0, 1)]
    compared = {row["metric"]: row for row in cardlab.compare(*runs).figures.to_dicts()}
    asked = {
        "seat_0_wins": cardlab.fairness(runs[1]).frame.filter(side="Seat 0").rename({"share": "value"}),
        "turns": cardlab.length(runs[1]).frame.filter(unit="turns", statistic="mean"),
        "forced_share": cardlab.decisions(runs[1]).frame.filter(metric="forced_share"),
    }
    for metric, row in asked.items():
        assert row.select("value", "low", "high").row(0) == tuple(
            compared[metric][at] for at in ("value", "low", "high")
        )


def test_a_claims_deals_average_to_its_figure():
    game = toy(encores=True, luck=1)
    run = cardlab.simulate(game, 200)
    answers = [ask(run) for ask in (cardlab.fairness, cardlab.length, cardlab.decisions, cardlab.comebacks)]
    answers += [cardlab.ladder(game, bots=["random"], games=400), cardlab.card_values(game, games=200)]
    for answer in answers:
        assert answer.claims
        for claim in answer.claims.values():
            assert len(claim.deals()) == 200 and np.mean(claim.deals()) == pytest.approx(claim.estimate.value)


def test_examples_show_what_their_titles_say():
    run = cardlab.simulate(toy(flips=3, encores=True), 201)
    assert len(cardlab.length(run).example.table().steps) == run.games["turns"].median()
    choice = cardlab.decisions(run).example
    assert choice.table().at(choice.step(choice.table())).legal_moves == ["good", "poor"]
    comeback = cardlab.comebacks(run).example
    table = comeback.table()
    scores = table.at(comeback.step(table)).scores
    assert scores[table.winners[0]] < max(scores)
    assert cardlab.length(toy(max_moves=1), games=30).example is None


def test_mixed_bots_get_no_verdict_on_the_order_of_play():
    for bots in (["random", "expert"], ["expert", "random"]):
        answer = cardlab.fairness("gridgrind", bots=bots, games=100)
        assert answer.status == "nothing" and not answer.frame["finding"].any()
        assert "fair" not in answer.headline.lower() and "ladder" in answer.sentence


@pytest.mark.parametrize("games", [1, 2, 19])
@pytest.mark.parametrize("options", [{}, {"max_moves": 1}, {"heads": 0}], ids=str)
def test_a_few_games_or_dull_ones_give_an_answer_and_no_finding(games, options):
    game = toy(**options)
    run = cardlab.simulate(game, games)
    answers = [ask(run) for ask in (cardlab.fairness, cardlab.length, cardlab.decisions, cardlab.comebacks)]
    answers += [
        cardlab.compare(game, game.replace(lead=3), games),
        cardlab.card_values(game, games=min(games, 18)),
        cardlab.ladder(game, bots=["random"], games=games),
        cardlab.sweep(game, {"lead": [0, 3]}, games=games),
    ]
    for answer in answers:
        assert not {"nan", "inf"} & set(answer.sentence.replace("%", " ").replace(")", " ").split()), answer.sentence
        assert "finding" not in answer.frame.columns or not answer.frame["finding"].any()


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: cardlab.fairness(toy(), players="every", games=5), "'all'"),
        (lambda: cardlab.fairness(toy(), players=[7], games=5), nearest(3)),
        (lambda: cardlab.fairness(cardlab.simulate(toy(), 5), games=50), "A run has its own games"),
        (lambda: cardlab.fairness(cardlab.simulate(toy(), 5, "random"), bots="greedy"), "A run has its own games"),
        (lambda: cardlab.length(toy(), seconds_per_turn=0), "above 0"),
        (lambda: cardlab.ladder(toy(), bots=[]), "at least one bot"),
        (lambda: cardlab.card_values(toy(), cards="luky"), "lucky"),
        (lambda: cardlab.card_values(toy(), seat=2), nearest(1)),
        (lambda: cardlab.win_chances(toy()), "Expected a table"),
        (lambda: cardlab.compare(cardlab.simulate(toy(), 5), cardlab.simulate(toy(), 5, seed=1)), "the same deals"),
    ],
)
def test_mistakes_are_named(ask, message):
    with pytest.raises(cardlab.BadValue, match=message):
        ask()


def test_no_bound_is_claimed_from_too_few_games_or_from_none_won():
    assert cardlab.fairness(toy(), players="All", games=5).status == "too-few"
    assert cardlab.fairness(toy(max_moves=1), players="all", games=30).status == "nothing"
    assert cardlab.card_values(toy(), games=4).status == "too-few"
    assert cardlab.fairness(toy(), games=40).status == "too-few"  # these cannot rule out a large edge


def test_a_run_may_be_given_its_own_bots_again():
    bots = ["random", "greedy"]
    run = cardlab.simulate(toy(), 30, bots)
    assert cardlab.length(run, bots=bots).sentence == cardlab.length(run).sentence
    with pytest.raises(cardlab.BadValue, match="A run has its own"):
        cardlab.length(run, bots="random")

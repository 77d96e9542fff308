"""What a page says, held against the data that comes with it."""

import base64
import io
import json
import re
from html import unescape

import nbformat
import numpy as np
import polars as pl
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

import cardlab
from cardlab.basics.errors import CardlabWarning
from cardlab.lab.wording import how_many
from cardlab.reports.export import export
from cardlab.reports.notebooks import shipped

QUESTIONS = cardlab.fairness, cardlab.length, cardlab.ladder, cardlab.comebacks, cardlab.decisions, cardlab.card_values


def words(section):
    """Without the tables of cards, and their styles."""
    html = " ".join(part for part in section._parts if isinstance(part, str))
    html = re.sub(r"<(style|script)\b.*?</\1>", "", html, flags=re.DOTALL)
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def page_of(*sections):
    outputs = [new_output("display_data", each) for section in sections for each in section._outputs()]
    return export(new_notebook(cells=[new_code_cell(outputs=outputs)]), title="")


def charts_in(html):
    """Each chart's traces, and the data that it offers."""
    found = re.findall(r'"application/json">(.*?)</script><a class="data"[^>]*base64,([^"]*)"', html)
    assert len(found) == html.count("<figure>")
    return [(json.loads(chart)["data"], pl.read_csv(io.BytesIO(base64.b64decode(rows)))) for chart, rows in found]


def compared(options, games=2000, **more):
    variants = [{"name": "a"}, {"name": "b", "options": options}]
    return cardlab.investigate(game="grimy", games=games, variants=variants, **more)


@pytest.fixture(scope="module")
def gridgrind():
    return cardlab.investigate(game="gridgrind", games=1000)


def test_the_first_screen_has_the_figures_of_the_saved_run(gridgrind, tmp_path):
    gridgrind.save(tmp_path / "data.parquet")
    games, said = cardlab.restore(tmp_path / "data.parquet").games, words(gridgrind.findings())
    turns = games["turns"].quantile(0.5, "lower")
    assert f"A typical game takes about {turns * 40 / 60:.0f} minutes, or {turns:.0f} turns" in said
    for level, run in gridgrind.runs.items():
        assert f"{how_many((run.games['turns'] == 1).mean())} between {level}" in said
    assert "What was changed? Nothing" in said
    run = gridgrind.runs["casual players"]
    assert run.answer(run.questions[0]).plot.title in said
    assert list(gridgrind.runs) == ["beginners", "casual players", "experts"]
    assert "which way each card's arrows point is our own choice" in said
    assert not re.search(r"[Ss]eat \d|1LFR|search:|greedy|\(\d+\.\d% to", said)


def test_every_chart_offers_the_very_figures_that_it_draws(gridgrind):
    charts = charts_in(
        page_of(gridgrind.warning_signs(), *(gridgrind.ask("", each) for each in QUESTIONS), gridgrind.own_questions())
    )
    assert len(charts) == 11
    for traces, rows in charts:
        offered = rows.select(pl.selectors.numeric()).to_numpy().astype(float).ravel()
        drawn = [each for trace in traces for key in "xyz" for each in trace.get(key, ()) if isinstance(each, float)]
        assert drawn and all(np.isclose(offered, each).any() for each in drawn)


def test_each_sections_figures_are_those_of_the_games(gridgrind):
    games = gridgrind.runs["casual players"].games
    [(_, wins)] = charts_in(page_of(gridgrind.ask("", cardlab.fairness)))
    assert wins["share"][1] == pytest.approx(games["winners"].list.contains(1).mean())
    [(_, lengths)] = charts_in(page_of(gridgrind.ask("", cardlab.length)))
    assert lengths["share"][0] == pytest.approx((games["turns"] == 1).mean())
    choice = 1 - games["forced"].sum() / games["moves"].sum()
    assert f"a choice in {100 * choice:.0f} moves in 100" in words(gridgrind.ask("", cardlab.decisions))
    fights = words(gridgrind.ask("", "fight-outcomes"))
    assert f"Attackers win {100 * games['fights_won'].sum() / games['fights'].sum():.0f} fights in 100" in fights
    assert f"of {games['fights'].sum():,} fights" in fights


def test_a_comebacks_replay_opens_at_the_step_that_its_chart_marks(gridgrind):
    html = page_of(gridgrind.ask("", cardlab.comebacks))
    [marked] = re.findall(r"lowest: step (\d+)", html)
    assert re.search(r"Step (\d+) of", html[html.index("from its low point") :])[1] == marked


def test_a_question_of_ones_own_is_asked_at_every_level(gridgrind):
    def longest(run, unit):
        return cardlab.Answer(run.games, f"The longest took {run.games['turns'].max()} {unit}.")

    said = words(gridgrind.ask("The longest?", longest, unit="goes"))
    for level, run in gridgrind.runs.items():
        assert f"{level.capitalize()} The longest took {run.games['turns'].max()} goes." in said
    with pytest.raises(cardlab.BadValue, match="gives an Answer"):
        gridgrind.ask("", lambda run: 3)


def test_a_comparison_starts_with_the_change_and_judges_every_variant():
    study = compared({"hand_size": 3})
    said, runs = words(study.findings()), [at["casual players"] for at in study.runs.values()]
    before, after = (run.games["turns"].mean() for run in runs)
    assert said.index("Cards dealt to each: 3 (was 7).") < said.index(f"shrinks from {before:.0f} turns")
    assert f"to {after:.0f} turns" in said
    assert all(cardlab.fairness(run).plot.title in said for run in runs)
    assert "Cards dealt to each: 7 (varied here)" in words(study.basis())


def test_an_edited_deck_is_shown_card_by_card():
    deck = [row | {"copies": 1} if row["card"] == "G" else row for row in cardlab.load("grimy").deck]
    html = page_of(compared({"deck": deck}, games=40).findings())
    assert "The deck has 107 cards, where it had 110." in html and "Put in" not in html
    assert re.search(r'Taken out.*aria-label="G".*× 3', html, re.DOTALL)


def test_cards_that_differ_only_in_their_arrows_are_named():
    deck = cardlab.load("gridgrind").deck
    deck = [row | {"arrows": deck[-1]["arrows"]} for row in deck]
    variants = [{"name": "a"}, {"name": "b", "options": {"deck": deck}}]
    said = words(cardlab.investigate(game="gridgrind", games=40, variants=variants).findings())
    assert re.search(r"Taken out.* 4 pointing left and right \(× 5\).*Put in.* 4 pointing forward \(× 5\)", said)
    assert "too few games were played to tell which version is fairer" in said


def test_the_limit_is_stated_and_a_stopped_game_is_at_least_so_long():
    study = compared({"max_moves": 30}, games=600)
    said = words(study.findings())
    assert "do not end within the limit of 30 moves" in said and "to at least" in said
    assert "too few games finished with “b” to tell which version is fairer" in said
    assert "Our limit is 100,000 moves in the first version" in words(study.ask("", "capped"))


def test_a_warning_sign_that_a_version_nearly_removes_says_so():
    seldom = int(cardlab.simulate("grimy", 3000, "random").games["moves"].quantile(0.988))
    limits = {"a": 40, "b": seldom, "c": 50}
    variants = [{"name": name, "options": {"max_moves": most}} for name, most in limits.items()]
    study = cardlab.investigate(game="grimy", games=3000, bots="random", variants=variants)
    said = words(study.findings())
    assert "With “b” it is nearly gone" in said and said.count("nearly gone") == 1
    assert re.findall(r"(\w)\. Nearly gone", words(study.warning_signs())) == ["B"]


def test_a_bound_is_the_one_that_compare_gives():
    study = compared({"stacking": False, "hand_size": 7}, games=60)
    effect = cardlab.compare(*(at["casual players"] for at in study.runs.values())).result.effects["reshuffles"]
    assert not effect.change.finding
    assert f"at most {effect.change.at_most}." in words(study.ask("", "reshuffles"))


def test_no_difference_and_too_few_games_are_answers():
    assert "No change was found in turns" in words(compared({"win_points": 60}, games=100).ask("", "turns"))
    assert "Too few games to tell what changes" in words(compared({"hand_size": 3}, games=3).findings())


def test_a_table_of_levels_says_when_its_figures_rest_on_few_games():
    few, enough = (words(compared({"hand_size": 3}, games=games).ask("", "turns")) for games in (40, 2000))
    assert "rough: they rest on at most" in few and "40 games for casual players" in few and "rough" not in enough


def test_variants_may_all_have_another_table_size_and_bots_to_fit_it():
    variants = [{"name": f"{n} cards", "options": {"players": 2, "hand_size": n}} for n in (1, 2, 3, 4)]
    shown = words(
        cardlab.investigate(game="grimy", games=20, bots=["random", "greedy"], variants=variants).ask(
            "", cardlab.fairness
        )
    )
    assert "first player's wins" in shown and "third player" not in shown


def test_a_game_that_never_ends_still_gets_a_whole_report():
    study = cardlab.investigate(game="grimy", options={"max_moves": 3}, games=40)
    assert "Nobody won a game" in words(study.findings()) and "do not end" in words(study.warning_signs())
    assert "cardlab report grimy --games 40 --bots greedy --seed 0 --set max_moves=3" in words(study.basis())


def test_a_studys_playtests_are_shown():
    rows = [{"winner (from 1)": 1, "turns": 90}] * 30
    study = cardlab.investigate(game="gridgrind", games=40, playtests=rows)
    assert cardlab.playtests("gridgrind", rows).sentence in words(study.playtests())


@pytest.mark.parametrize(("kind", "key"), [("compare", "variants"), ("sweep", "grid")])
def test_a_template_runs_on_a_game_that_its_example_does_not_fit(kind, key):
    cells = [each for each in nbformat.read(shipped() / f"templates/{kind}.ipynb", 4).cells if each.cell_type == "code"]
    names = {}
    exec(f"{cells[0].source}\ngame, games = 'gridgrind', 30", names)
    with pytest.warns(CardlabWarning, match=f"so must_attack is varied. Set the parameter {key}"):
        for cell in cells[1:]:
            exec(cell.source, names)
    assert "You must attack if you can" in words(names["study"].findings())

"""What a page says, held against the data that comes with it."""

import io
import re
from functools import cache
from pathlib import Path

import nbformat
import numpy as np
import polars as pl
import pytest
from bs4 import BeautifulSoup

import cardlab
from cardlab.bots.batches import setup_of
from cardlab.reports.played import usual_games
from tests.support import SHIPPED, read_study

QUESTIONS = cardlab.fairness, cardlab.length, cardlab.ladder, cardlab.comebacks, cardlab.decisions, cardlab.card_values
PLOTLY = "application/vnd.plotly.v1+json"
STUDIES = Path(__file__).parents[2] / "reports"


def soup(*sections):
    html = " ".join(output.get("text/html", "") for section in sections for output in section.outputs())
    found = BeautifulSoup(html, "html.parser")
    for hidden in [*found(["style", "script"]), *found(class_="still")]:
        hidden.decompose()
    return found


def text(*tags):
    return " ".join(" ".join(tag.get_text(" ") for tag in tags).split())


def words(*sections, only=":root"):
    page = soup(*sections)
    return text(page) if only == ":root" else text(*page.select(only))


def charts_in(*sections):
    """Each chart's traces, and the data that it offers."""
    charts = [output for section in sections for output in section.outputs() if "text/csv" in output]
    return [(each[PLOTLY]["data"], pl.read_csv(io.StringIO(each["text/csv"]))) for each in charts]


def figures_in(said):
    """Each number, with half of its last place. A percentage is a share."""
    for digits, percent in re.findall(r"(?<![\w.])(\d[\d,]*(?:\.\d+)?)(%?)", said):
        places, scale = len(digits.partition(".")[2]), 100 if percent else 1
        yield float(digits.replace(",", "")) / scale, 0.5001 * 10**-places / scale


def whole_page(study):
    asked = study.ask("Is it fair?", cardlab.fairness), study.ask("How long?", "turns")
    return study.findings(), study.warning_signs(), *asked, study.own_questions(), study.playtests(), study.basis()


def compared(options, games=2000, **more):
    variants = [{"name": "a"}, {"name": "b", "options": options}]
    return cardlab.investigate(game="grimy", games=games, variants=variants, **more)


def shipped_study(name, **changes):
    study = read_study(STUDIES / f"{name}.yaml").model_dump(exclude_defaults=True)
    return cardlab.investigate(**study | changes)


def drawn_once(study):
    """Several tests read the same sections, whose replays are slow to draw."""
    for name in ("findings", "ask", "warning_signs", "own_questions"):
        setattr(study, name, cache(getattr(study, name)))
    return study


@pytest.fixture(scope="module")
def gridgrind():
    return drawn_once(cardlab.investigate(game="gridgrind", games=1000))


@pytest.fixture(scope="module")
def fix():
    return drawn_once(shipped_study("gridgrind-fix"))


# A study of versions


def test_the_frame_is_what_the_saved_rows_give_at_every_level(fix, tmp_path):
    fix.save(tmp_path / "data.parquet")
    rows = pl.read_parquet(tmp_path / "data.parquet")
    right = rows.group_by(version="variant", level="level").agg(
        turns=pl.col("turns").mean(),
        early_losses=(pl.col("turns") == 1).mean(),
        seat_0_wins=pl.col("winners").list.contains(0).mean(),
    )
    both = right.unpivot(index=["version", "level"], variable_name="metric").join(
        fix.frame, ["version", "level", "metric"]
    )
    assert both.height == 3 * 3 * 3 and np.allclose(both["value"], both["value_right"])


def test_every_cell_of_the_scorecard_is_its_row_of_the_frame(fix):
    page = soup(fix.findings())
    levels = [option.text.lower() for option in page.select(".cl-scorecard option")]
    values = {(row["version"], row["level"], row["label"]): row["value"] for row in fix.frame.to_dicts()}
    checked = 0
    for level, card in zip(levels, page.select(".cl-card-page"), strict=True):
        versions = [head.text.lower() for head in card.table.select("thead th")]
        for line in card.select("tbody tr"):
            for version, cell in zip(versions, line.select("td"), strict=True):
                for shown in cell.select(".cl-figure"):
                    [(value, within)] = figures_in(text(shown))
                    assert abs(value - abs(values[version, level, line.th.contents[0]])) <= within
                    checked += 1
    assert checked > 100


def test_every_section_draws_and_states_the_frames_figures(fix):
    for metric in ("early_losses", "seat_0_wins", "turns"):
        section, rows = fix.ask("", metric), fix.frame.filter(metric=metric)
        [(traces, offered)] = charts_in(section)
        assert np.allclose(offered.select("value", "low", "high"), rows.select("value", "low", "high"))
        for trace in traces:
            assert np.allclose(trace["x"], rows.filter(level=trace["name"])["value"])
        exact = soup(section).select("details:not(.watch) > p:not(.caveat)")
        for sentence, row in zip(exact, rows.select("games", "value", "low", "high").rows(), strict=True):
            stated = list(figures_in(text(sentence)))[:4]
            assert all(abs(value - right) <= within for (value, within), right in zip(stated, row, strict=False))
            assert len(stated) == 4


def test_the_answer_names_the_closest_version_and_what_it_misses(fix):
    said = words(fix.findings(), only=".answer")
    wins = fix.frame.filter(version="both rules", level="experts", metric="seat_0_wins")["value"].item()
    assert wins > 0.52 and "“Both rules” comes closest" in said and f"{wins:.1%}" in said and "experts" in said
    assert "Add two rules" in words(fix.findings(), only=".conclusion")


def test_a_warning_sign_comes_with_its_cause(fix):
    assert "Mighty 1" in words(fix.warning_signs(), only=".meaning")


def test_a_studys_page_is_short_and_leads_with_its_answer(fix):
    page = soup(*whole_page(fix))
    for folded in page.select("details > :not(summary), .cl-card-page ~ .cl-card-page"):
        folded.extract()
    assert len(text(page).split()) < 900
    order = [tag["class"][0] for tag in page.select(".answer, .cl-scorecard, .changes, .intro")]
    assert order == ["answer", "cl-scorecard", "changes", "intro"]


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        ([10, 100], "Every version meets the goal (10 to 100 turns)."),
        ([10, 45], "“B” meets the goal (10 to 45 turns)."),
        ([48, 100], "“A” meets the goal (48 to 100 turns)."),
        ([1, 5], "“B” comes closest to the goal (1 to 5 turns)."),
        ([1, 5], "miss too."),  # or it would seem that only one level misses
    ],
)
def test_targets_decide_the_answer(turns, expected):
    study = compared({"hand_size": 3}, games=600, targets={"turns": turns})
    assert expected in words(study.findings(), only=".answer")


def test_a_report_has_the_figures_and_findings_of_compare():
    game, study = cardlab.load("grimy"), compared({"stacking": False}, games=300)
    right = cardlab.compare(game, game.replace(stacking=False), games=300, names=["a", "b"]).figures
    ours = study.frame.filter(pl.col("metric").is_in(right["metric"].implode()), level="casual players")
    assert ours.equals(right) and right["finding"].any()


def test_without_targets_the_answer_is_the_largest_change():
    study = compared({"hand_size": 3})
    before, after = (at["casual players"].games["turns"].mean() for at in study.runs.values())
    assert f"{after:.0f} turns, down from {before:.0f}" in words(study.findings(), only=".answer")
    assert words(study.findings(), only=".changes") == "B Cards dealt to each: 3 (was 7)."
    assert "Cards dealt to each: 7 (varied here)" in words(study.basis())


def test_no_version_seems_to_lack_a_change_that_it_shares_with_the_first():
    variants = [{"name": "a"}, {"name": "b", "options": {"hand_size": 3}}, {"name": "c"}]
    study = cardlab.investigate(game="grimy", games=20, options={"stacking": False}, variants=variants)
    first, second, third = map(text, soup(study.findings()).select(".changes dd"))
    assert "stacked: no" in first and second.endswith("(was 7). Otherwise as in “A”.") and third.endswith("as in “A”.")


def test_what_did_not_move_is_folded():
    section = compared({"win_points": 60}, games=100).ask("How long?", "turns")
    assert words(section, only="summary") == "How long? No noticeable change was found" and not charts_in(section)


def test_an_estimate_that_is_outside_its_goal_by_chance_misses_nothing():
    study = cardlab.investigate(game="grimy", options={"players": 2}, games=40, targets={"seat_0_wins": [0.501, 0.52]})
    wins = study.frame.filter(metric="seat_0_wins", level="casual players").row(0, named=True)
    assert not 0.501 <= wins["value"] <= 0.52 and wins["low"] < 0.51 < wins["high"]
    assert words(study.findings(), only=".answer strong").startswith("The game may not meet")


def test_a_version_with_no_such_figure_does_not_meet_its_goal():
    study = cardlab.investigate(game="grimy", games=300, grid={"players": [2, 4]}, targets={"seat_3_wins": [0, 0.5]})
    said = words(study.findings(), only=".answer")
    assert said.startswith("4 players meets") and "no game has a value" in said


@pytest.mark.parametrize("targets", [{}, {"turns": [1, 5]}])
def test_too_few_games_make_no_bold_claim(targets):
    page = compared({"hand_size": 3}, games=3, targets=targets).findings()
    assert words(page, only=".answer").startswith("Too few games") and not soup(page).select(".answer strong")


def test_a_handful_of_games_with_a_value_makes_no_claim_either():
    variants = [{"name": "a", "options": {"max_moves": 20}}, {"name": "b", "options": {"max_moves": 22}}]
    section = cardlab.investigate(game="grimy", games=300, variants=variants).ask("Comebacks?", cardlab.comebacks)
    assert not soup(section).select("h2")


def test_a_study_of_table_sizes_speaks_of_table_sizes():
    study = cardlab.investigate(game="grimy", games=300, grid={"players": [2, 4]}, targets={"unfairness": [0, 0.2]})
    said = words(*whole_page(study)[:-1])
    assert "Every table size meets the goal" in said and "ersion" not in said
    assert charts_in(study.ask("", cardlab.fairness))[0][1].height == 2 * 3


def test_a_grid_is_explained_in_the_words_that_name_its_rows():
    findings = cardlab.investigate(game="grimy", games=40, grid={"stacking": [True, False]}).findings()
    assert "Stacking off" in words(findings, only=".cl-scorecard")
    assert words(findings, only=".changes") == "Stacking Draw cards can be stacked: on and off."
    findings = cardlab.investigate(game="grimy", games=40, grid={"bots": ["greedy", "random"]}).findings()
    assert "Random bots" in words(findings, only=".cl-scorecard")
    said = words(findings, only=".changes")
    assert said == "Greedy bots They play as casual players. Random bots They play as beginners."


def test_a_grids_data_has_every_level(tmp_path):
    cardlab.investigate(game="grimy", games=40, grid={"hand_size": [3, 5]}).save(tmp_path / "data.csv")
    turns = pl.read_csv(tmp_path / "data.csv").filter(metric="turns")
    assert turns["level"].to_list() == ["casual players"] * 2 + ["beginners"] * 2 + ["experts"] * 2


def test_an_edited_deck_is_shown_card_by_card():
    deck = [row | {"copies": 1} if row["card"] == "G" else row for row in cardlab.load("grimy").deck]
    [changes] = soup(compared({"deck": deck}, games=40).findings()).select(".changes")
    assert re.search(r"107 cards\D*110", text(changes)) and "Put in" not in text(changes)
    assert re.search(r'Taken out.*aria-label="G".*× 3', str(changes), re.DOTALL)


def test_cards_that_differ_only_in_their_arrows_are_named():
    deck = cardlab.load("gridgrind").deck
    deck = [row | {"arrows": deck[-1]["arrows"]} for row in deck]
    variants = [{"name": "a"}, {"name": "b", "options": {"deck": deck}}]
    said = words(cardlab.investigate(game="gridgrind", games=40, variants=variants).findings())
    assert re.search(r"Taken out.* 4 pointing left and right \(× 5\).*Put in.* 4 pointing forward \(× 5\)", said)


def test_variants_may_all_have_another_table_size_and_bots_to_fit_it():
    variants = [{"name": f"{n} cards", "options": {"players": 2, "hand_size": n}} for n in (1, 2, 3, 4)]
    study = cardlab.investigate(game="grimy", games=20, bots=["random", "greedy"], variants=variants)
    assert "seat_1_wins" in study.frame["metric"] and "Third player" not in words(*whole_page(study))


def test_a_slow_variant_lowers_the_usual_number_of_games():
    quick, slow = (setup_of(cardlab.load("grimy"), bots, 0) for bots in ("greedy", "search"))
    assert usual_games([quick, quick]) == 20_000 and usual_games([quick, slow]) < 1_000


def test_variants_that_differ_in_their_bots_say_who_played():
    study = cardlab.investigate(game="grimy", games=40, variants=[{"name": "a"}, {"name": "b", "bots": "random"}])
    assert words(study.findings(), only=".changes") == "A Played by casual players. B Played by beginners."


def test_a_side_that_wins_less_only_as_games_go_unfinished_is_no_change_of_fairness():
    study = compared({"max_moves": 60}, games=600)
    assert study.frame.filter("noticeable", metric="seat_0_wins").height
    assert "player wins" not in words(study.findings(), only=".answer, .cl-card-page > .cl-scroll")
    assert "100,000 moves; in another version, after 60 moves" in words(study.warning_signs())


# One game


def test_the_first_screen_has_the_figures_of_the_saved_run(gridgrind, tmp_path):
    gridgrind.save(tmp_path / "data.parquet")
    games, said = cardlab.restore(tmp_path / "data.parquet").games, words(gridgrind.findings())
    assert games.equals(gridgrind.runs["casual players"].games)
    assert f"{games['turns'].median() * 40 / 60:.0f} minutes" in words(gridgrind.findings(), only=".answer")
    early = pl.read_parquet(tmp_path / "data.parquet").group_by("level").agg((pl.col("turns") == 1).mean())
    shown = soup(gridgrind.findings()).select(".cl-scorecard tbody tr")[0].select(".cl-figure")
    for level, cell in zip(["beginners", "casual players", "experts"], shown, strict=True):
        [(value, within)] = figures_in(text(cell))
        assert abs(value - early.filter(level=level)["turns"].item()) <= within
    assert "which way each card's arrows point is our own choice" in said
    assert not re.search(r"[Ss]eat \d|1LFR|search:|greedy|\(\d+\.\d% to", said)


def test_every_chart_offers_the_very_figures_that_it_draws(gridgrind):
    sections = gridgrind.warning_signs(), *(gridgrind.ask("", each) for each in QUESTIONS), gridgrind.own_questions()
    charts = charts_in(*sections)
    assert len(charts) == 10
    for traces, rows in charts:
        offered = rows.select(pl.selectors.numeric()).to_numpy().astype(float).ravel()
        drawn = [each for trace in traces for key in "xyz" for each in trace.get(key, ()) if isinstance(each, float)]
        assert drawn and all(np.isclose(offered, each).any() for each in drawn)


def test_each_sections_figures_are_those_of_its_question(gridgrind):
    for question in (cardlab.fairness, cardlab.length, cardlab.decisions):
        said = words(gridgrind.ask("", question))
        assert all(question(run).sentence in said for run in gridgrind.runs.values())
    [(_, wins)] = charts_in(gridgrind.ask("", cardlab.fairness))
    for level, run in gridgrind.runs.items():
        assert wins.filter(level=level)["share"][1] == pytest.approx(run.games["winners"].list.contains(1).mean())


def test_a_question_of_ones_own_is_asked_at_every_level(gridgrind):
    def longest(run, unit):
        return cardlab.Answer(run.games, f"Between {run.bots[0]}, the longest took {run.games['turns'].max()} {unit}.")

    said = words(gridgrind.ask("The longest?", longest, unit="goes"))
    assert all(longest(run, "goes").sentence in said for run in gridgrind.runs.values())
    with pytest.raises(cardlab.BadValue, match="Answer"):
        gridgrind.ask("", lambda run: 3)


def test_the_replay_of_a_long_games_win_shows_the_win():
    study = cardlab.investigate(game="hand-and-foot", games=20)
    [replay] = soup(study.ask("", cardlab.fairness)).select(".watch")
    now, last = re.search(r"Step ([\d,]+) of ([\d,]+)", text(replay)).groups()
    assert now == last and replay.select(".cl-victory")


def test_a_game_that_never_ends_still_gets_a_whole_report():
    study = cardlab.investigate(game="grimy", options={"max_moves": 3}, games=40)
    assert "Unfinished games" in words(study.findings()) and "100.0%" in words(study.findings())
    assert len(charts_in(*whole_page(study))) >= 2
    assert "cardlab report grimy --games 40 --bots greedy --seed 0 --set max_moves=3" in words(study.basis())


def test_a_measured_pace_replaces_the_guess_everywhere():
    rows = [{"winner (from 1)": 1, "turns": 15, "minutes": 25}] * 8
    study = cardlab.investigate(game="gridgrind", games=200, playtests=rows)
    said, turns = words(study.findings()), study.runs["casual players"].games["turns"]
    assert "25 minutes" in words(study.findings(), only=".people") and "guess" not in said
    assert "not people" not in said and ("unlike the bots" in said) == cardlab.playtests("gridgrind", rows).different
    assert f"{turns.median() * 25 / 15:.0f} minutes" in words(study.findings(), only=".answer")
    minutes = study.frame.filter(metric="minutes", level="casual players")["value"].item()
    assert minutes == pytest.approx(turns.mean() * 25 / 15)
    assert cardlab.playtests("gridgrind", rows).sentence in words(study.playtests())


@pytest.mark.parametrize(("kind", "key"), [("compare", "variants"), ("sweep", "grid")])
def test_a_template_runs_on_a_game_that_its_example_does_not_fit(kind, key):
    cells = [each for each in nbformat.read(SHIPPED / f"templates/{kind}.ipynb", 4).cells if each.cell_type == "code"]
    names = {}
    exec(f"{cells[0].source}\ngame, games = 'gridgrind', 30", names)
    with pytest.warns(cardlab.CardlabWarning, match=f"must_attack .*parameter {key}"):
        for cell in cells[1:]:
            exec(cell.source, names)
    assert "You must attack if you can" in words(names["study"].findings())


@pytest.mark.parametrize(("most", "praise"), [(40, "meets"), (20, "comes closest")])
def test_a_version_that_nears_its_goal_by_a_harm_is_not_praised_without_it(most, praise):
    study = compared({"max_moves": 40}, games=300, targets={"turns": [0, most]})
    assert re.search(rf"“B” {praise} [^.]*, but .* unfinished", words(study.findings(), only=".answer"))


def test_a_study_whose_games_never_end_judges_neither_length_nor_fairness():
    study = cardlab.investigate(game="grimy", games=40, grid={"max_moves": [5, 7]})
    assert words(study.findings(), only=".answer strong").startswith("Play drags on")
    for question in (cardlab.fairness, cardlab.length):
        assert (
            words(study.ask("Well?", question), only="summary, .heading") == "Well? Too few games were won to compare"
        )


def test_a_goal_that_is_met_only_up_to_the_limit_says_so():
    study = cardlab.investigate(game="grimy", games=40, options={"max_moves": 30}, targets={"turns": [1, 50]})
    assert re.match("The game meets .*, but .* unfinished", words(study.findings(), only=".answer strong"))


def test_a_version_that_drags_on_is_named_at_once_and_hides_no_other_versions_change_of_fairness():
    grid = {"max_moves": [10_000, 30], "ones_are_mighty": [True, False]}
    study = cardlab.investigate(game="gridgrind", games=1_000, grid=grid)
    assert "unfinished" in words(study.findings(), only=".answer") and not words(study.findings(), only=".signs")
    heading = words(study.ask("Fair?", cardlab.fairness), only=".heading")
    assert "wins less with “Max moves 10000, ones are mighty off”" in heading and "Max moves 30" not in heading


def test_a_seat_that_always_wins_in_every_version_is_on_the_first_screen():
    study = cardlab.investigate(
        game="run-the-gamut", games=40, options={"challenge_cards": 0}, grid={"hand_size": [6, 9]}
    )
    assert re.search(
        "6 between experts.* wins 100 games.* also unfair with hand size 9", words(study.findings(), only=".signs")
    )


def test_a_cause_is_that_of_the_version_in_its_heading():
    variants = [{"name": "a"}, {"name": "b", "options": {"max_rounds": 3}}]
    study = cardlab.investigate(game="hand-and-foot", games=40, options={"max_rounds": 8}, variants=variants)
    assert "That is with “B”" in words(study.ask("End?", "capped"), only=".meaning")


def test_a_heading_counts_the_versions_whose_names_would_not_fit():
    grid = {"hand_size": [7, 4], "stacking": [True, False], "actions_match": [True, False]}
    study = cardlab.investigate(game="grimy", games=300, grid=grid)
    shorter = study.frame.filter("noticeable", pl.col("difference") < 0, metric="turns", level="casual players")
    heading = text(soup(study.ask("How long?", "turns")).select_one(".heading"))
    assert len(heading.split()) < 25 and f"shorter in {shorter.height} combinations" in heading


def test_an_option_that_has_no_effect_in_a_version_is_not_listed_as_its_change():
    variants = [{"name": "A", "options": {"mode": "tournament", "rounds": 3}}, {"name": "B"}]
    changes = words(cardlab.investigate(game="grimy", games=20, variants=variants).findings(), only=".changes")
    assert "3 (was 7)" in changes and "(was 3)" not in changes

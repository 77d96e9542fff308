"""What users stored with a release opens whole. Each release's `stored.json` has what it saw in its own files."""

import base64
import json
import shutil
from pathlib import Path

import polars as pl
import pytest

import cardlab
from tests import clicking
from tests.release import facts

FIRST, SECOND = (Path(__file__).with_name(commit) for commit in ("833da23", "e8e9b8e"))
STORED = {release: json.loads((release / "stored.json").read_bytes()) for release in (FIRST, SECOND)}


def each(folder):
    """Run a test on every file that a release keeps in a folder of this name."""
    cases = [
        pytest.param(release / folder / name, old, id=f"{release.name}-{name}")
        for release, stored in STORED.items()
        for name, old in stored.get(folder, {}).items()
    ]
    return pytest.mark.parametrize(("file", "old"), cases)


def events_of(file):
    return STORED[file.parents[1]]["events"]


def losses(old, new, place=""):
    """A line for each thing in `old` that `new` lacks or has changed. A mapping may have gained keys."""
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return [] if old == new else [f"{place} was {old!r}, and is {new!r}"]
    gone = [f"{place}/{key} is gone" for key in old if key not in new]
    return gone + [line for key in old if key in new for line in losses(old[key], new[key], f"{place}/{key}")]


def copied(folder, tmp_path):
    """Whatever cardlab writes beside a file must not land among the records."""
    return shutil.copytree(folder, tmp_path / folder.name)


def upload(widget, file, act):
    facts.enter(widget, {"name": file.name, "base64": base64.b64encode(file.read_bytes()).decode()}, act=act)


def solved_lessons(course):
    clicking.click(course, "Lessons")
    return [control["label"] for control in clicking.controls(course) if control["label"].endswith(", solved")]


@pytest.fixture
def own_code(tmp_path):
    for release in STORED:
        facts.register_own_code(release, tmp_path)


# Saved games


@each("saves")
def test_a_save_opens_whole_and_survives_being_saved_again(file, old, own_code, tmp_path):
    table = cardlab.restore(file)
    assert not losses(old, facts.of_table(table, events_of(file)))
    table.save(tmp_path / file.name)
    assert not losses(old, facts.of_table(cardlab.restore(tmp_path / file.name), events_of(file)))


def test_a_save_keeps_its_seats_names_and_strictness(tmp_path):
    cardlab.play(cardlab.restore(SECOND / "saves/seating.json")).table.save(tmp_path / "again.json")
    seating = {"seats": ["person", "expert", "random"], "names": ["Zoë", "North", "East"], "strict": True}
    assert not losses(seating, json.loads((tmp_path / "again.json").read_bytes())["seating"])


def restored_draw(name):
    table = cardlab.restore(FIRST / "draws" / f"{name}.json")
    assert [step.move for step in table.history] == STORED[FIRST]["draws"][name]["moves"]
    return table


def test_a_gridgrind_game_that_was_drawn_by_mistake_opens_live():
    table = restored_draw("mistaken")
    assert (table.outcome, table.to_move) == (None, 0)
    assert "attack a a" in table.legal_moves


@pytest.mark.parametrize("name", ["no-cards", "no-attacks"])
def test_a_true_stalemate_stays_a_draw(name):
    table = restored_draw(name)
    assert (table.outcome, table.winners) == ("drawn", [])


# Runs, bots and results


@each("runs")
def test_a_run_has_its_rows_and_replays_every_game(file, old, own_code):
    bots = [facts.dice_bot, "greedy", facts.dice_bot] if file.stem == "python-bot" else None
    run = cardlab.restore(file, bots=bots)
    assert not losses(old, facts.of_run(run, events_of(file)))
    told = [event for game in range(3) for step in run.replay(game).history for event in step.events]
    kind = {"grimy": "played", "gridgrind": "fought"}[old["game"]]
    assert run.events(kind)["seat"].to_list() == [event.seat for event in told if event.kind == kind] != []


def test_a_bots_file_has_its_weights_and_stands_for_the_bot():
    file = SECOND / "studies/bot.json"
    bot = cardlab.restore(file)
    assert not losses(STORED[SECOND]["bot"], {"name": bot.name, "weights": dict(bot.weights)})
    game = cardlab.load("grimy", players=3)
    by_file, by_bot = (cardlab.simulate(game, 3, [each, "random", each]) for each in (str(file), bot))
    assert by_file.games.equals(by_bot.games)


@each("results")
def test_bare_results_open_in_polars_and_a_run_still_has_their_columns(file, old):
    rows = (pl.read_csv if file.suffix == ".csv" else pl.read_parquet)(file)
    assert rows["game"].to_list() == list(range(old["games"]))
    assert set(rows.columns) <= set(cardlab.simulate(cardlab.load(old["game"], **old["options"]), 1).games.columns)


def test_a_sweep_in_an_old_folder_has_the_same_rows_and_leaves_the_old_files(tmp_path):
    folder = copied(FIRST / "sweep", tmp_path)
    before = {file: file.read_bytes() for file in folder.iterdir()}
    swept = cardlab.sweep(**STORED[FIRST]["sweep"], folder=folder)
    keys = "players", "bots", "games", "metric"
    assert set(pl.read_parquet(FIRST / "sweep.parquet").select(keys).rows()) <= set(swept.frame.select(keys).rows())
    assert before and {file: file.read_bytes() for file in before} == before


# Decks and studies


@each("decks")
def test_a_deck_has_the_same_cards(file, old):
    assert facts.digest(cardlab.load(old["game"], deck=file).deck) == old["rows"]


@each("studies")
def test_a_study_asks_what_it_asked(file, old, own_code):
    assert not losses(old, facts.of_study(file))


# Lessons, progress, hand-ins and score sheets


def test_a_lesson_file_opens_with_all_its_lessons_and_its_example():
    course = cardlab.learn("grimy", lessons=FIRST / "lessons/week-one.yaml")  # this tries every lesson
    clicking.click(course, "Lessons")
    for title in ("Pass it on", "Follow the Named Color", "Knock first"):
        assert title in clicking.html(course)
    assert "Make Bot 1 take four cards." in clicking.text(course)
    clicking.click(course, "Watch")
    assert "Which card follows a red 3?" in clicking.text(course)


def test_a_lesson_file_in_format_2_fills_its_blanks():
    game = cardlab.load("grimy", hand_size=5, win_points=30)
    course = cardlab.learn(game, lessons=SECOND / "lessons/week-two.yaml")
    for label, shown in [
        ("Lessons", "Everyone starts with five cards, and draw cards stack."),
        ("red 4", "You scored 30."),
        ("Lesson 2", "Make Bot 1 take four cards."),
        ("blue +2", "Bot 1 took 4 cards."),
    ]:
        clicking.click(course, label)
        clicking.wait(course)
        assert shown in clicking.text(course)


@pytest.mark.parametrize(("game", "solved"), STORED[FIRST]["solved"].items())
def test_solved_lessons_stay_solved(game, solved, tmp_path, monkeypatch):
    monkeypatch.setenv("CARDLAB_DATA", str(copied(FIRST / "lessons", tmp_path)))
    assert len(solved_lessons(cardlab.learn(game))) == solved > 0


def test_solved_lessons_of_a_teachers_file_stay_solved(tmp_path, monkeypatch):
    folder = copied(FIRST / "lessons", tmp_path)
    monkeypatch.setenv("CARDLAB_DATA", str(folder))
    first, second = solved_lessons(cardlab.learn("grimy", lessons=folder / "week-one.yaml"))
    assert "Pass it on" in first and "Follow the Named Color" in second


def test_a_hand_in_is_counted_and_its_learner_can_carry_on_from_it(in_browser):
    counted = cardlab.class_results(SECOND / "handed-in").frame
    assert not losses(STORED[SECOND]["hand-in"], counted.to_dict(as_series=False))
    in_browser()
    course = cardlab.learn("grimy", lessons=SECOND / "lessons/week-two.yaml")
    upload(course, SECOND / "handed-in/cardlab-Zoe.json", "bring")
    (solved,) = solved_lessons(course)
    assert "Win a round" in solved


def test_a_score_sheet_has_its_rules_names_and_rounds():
    scorer, (first, second) = cardlab.sandbox("hand-and-foot"), STORED[SECOND]["score sheet"]
    upload(scorer, SECOND / "scores.json", "open")
    assert scorer.scores == second and "Zoë" in clicking.text(scorer)
    clicking.click(scorer, "← Back a round")
    assert scorer.scores == first


# Games of one's own


def test_a_game_of_ones_own_still_keeps_the_contract(own_code):
    assert "Don't Bust" in cardlab.check("dont-bust")
    assert cardlab.card_values("dont-bust", games=20).frame.height == 9
    assert "total" in clicking.text(cardlab.play("dont-bust", seed=1)).lower()


def test_a_game_of_ones_own_keeps_its_teams_secrets_and_refusals(own_code):
    assert "High Card" in cardlab.check("high-card")
    game = cardlab.load("high-card", wins="low")
    assert game.teams == [[0, 2], [1, 3]]
    sources = {name: (rule.source, rule.changed) for name, rule in game.rules.items()}
    assert sources == {"deal": ("stand-in", False), "swap": ("ruling", False), "show": ("printed", True)}
    table = game.deal(1)
    (swapped,) = table.play("swap")
    assert table.view(0)["cards"] == [swapped["card"], None, None, None]
    assert str(table.why_not("swap")) == "Seat 1 cannot swap just now."

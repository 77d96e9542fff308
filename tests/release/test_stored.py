"""What users stored with a release opens whole, and a seed gives what it gave."""

import shutil

import polars as pl
import pytest

import cardlab
from tests import clicking
from tests.release import observe
from tests.release.compare import assert_same_figures, each, each_release, losses
from tests.release.observe import recorded


def stored(release, section):
    return recorded(release, "stored")[section]


def copied(folder, tmp_path):
    """Whatever cardlab writes beside a file must not land among the records."""
    return shutil.copytree(folder, tmp_path / folder.name)


@each("stored", "saves")
def test_a_save_opens_whole_and_survives_being_saved_again(release, name, tmp_path):
    old = stored(release, "saves")[name]
    observe.register_own_games(release, tmp_path)
    events = recorded(release, "seeded")[old["game"]]["events"]
    table = cardlab.restore(release / "saves" / name)
    assert not losses(old, observe.table_facts(table, events))
    table.save(tmp_path / name)
    assert not losses(old, observe.table_facts(cardlab.restore(tmp_path / name), events))


def restored_draw(release, name):
    table = cardlab.restore(release / "draws" / f"{name}.json")
    assert [step.move for step in table.history] == stored(release, "draws")[name]["moves"]
    return table


@each_release
def test_a_gridgrind_game_that_was_drawn_by_mistake_opens_live(release):
    table = restored_draw(release, "mistaken")
    assert (table.outcome, table.to_move) == (None, 0)
    assert "attack a a" in table.legal_moves


@pytest.mark.parametrize("name", ["no-cards", "no-attacks"])
@each_release
def test_a_true_stalemate_stays_a_draw(release, name):
    table = restored_draw(release, name)
    assert (table.outcome, table.winners) == ("drawn", [])


@each("stored", "decks")
def test_a_deck_has_the_same_cards(release, name):
    old = stored(release, "decks")[name]
    assert observe.digest(cardlab.load(old["game"], deck=release / "decks" / name).deck) == old["rows"]


@each("stored", "studies")
def test_a_study_gives_the_same_data(release, name, tmp_path):
    study = copied(release / "studies", tmp_path) / name
    page = cardlab.report(study, out=tmp_path / "page.html")
    old, new = (pl.read_parquet(file.with_suffix(".parquet")) for file in (study, page))
    labels = pl.selectors.string().str.to_lowercase()  # 833da23 lower-cased a grid's labels, which was a fault
    assert_same_figures(old.with_columns(labels), new.with_columns(labels))


@each_release
def test_a_lesson_file_opens_with_all_its_lessons_and_its_example(release):
    course = cardlab.learn("grimy", lessons=release / "lessons/week-one.yaml")  # this tries every lesson
    clicking.click(course, "Lessons")
    for title in ("Pass it on", "Follow the Named Color", "Knock first"):
        assert title in clicking.html(course)
    assert "Make Bot 1 take four cards." in clicking.text(course)
    clicking.click(course, "Watch")
    assert "Which card follows a red 3?" in clicking.text(course)


@each("stored", "solved")
def test_solved_lessons_stay_solved(release, name, tmp_path, monkeypatch):
    monkeypatch.setenv("CARDLAB_DATA", str(copied(release / "lessons", tmp_path)))
    assert len(observe.solved_lessons(name)) == stored(release, "solved")[name] > 0


@each_release
def test_solved_lessons_of_a_teachers_file_stay_solved(release, tmp_path, monkeypatch):
    folder = copied(release / "lessons", tmp_path)
    monkeypatch.setenv("CARDLAB_DATA", str(folder))
    first, second = observe.solved_lessons("grimy", folder / "week-one.yaml")
    assert "Pass it on" in first and "Follow the Named Color" in second


@each("stored", "results")
def test_a_results_file_is_written_with_the_same_values(release, name, tmp_path):
    observe.simulate(stored(release, "results")[name]).save(tmp_path / name)
    read = pl.read_csv if name.endswith(".csv") else pl.read_parquet
    assert_same_figures(read(release / "results" / name), read(tmp_path / name))


@each_release
def test_a_sweep_in_an_old_folder_gives_the_same_frame_and_leaves_the_old_files(release, tmp_path):
    folder = copied(release / "sweep", tmp_path)
    before = {file: file.read_bytes() for file in folder.iterdir()}
    swept = cardlab.sweep(**stored(release, "sweep"), folder=folder)
    assert_same_figures(pl.read_parquet(release / "sweep.parquet"), swept.frame)
    assert before and {file: file.read_bytes() for file in before} == before
    assert all(pl.read_parquet(file).height for file in before)


@each_release
def test_a_game_of_ones_own_still_keeps_the_contract(release, tmp_path):
    observe.register_own_games(release, tmp_path)
    assert "Don't Bust" in cardlab.check("dont-bust")
    assert cardlab.card_values("dont-bust", games=20).frame.height == 9
    assert "total" in clicking.text(cardlab.play("dont-bust", seed=1)).lower()


@each_release
def test_a_game_of_ones_own_keeps_its_teams_secrets_and_refusals(release, tmp_path):
    observe.register_own_games(release, tmp_path)
    assert "High Card" in cardlab.check("high-card")
    game = cardlab.load("high-card", wins="low")
    assert game.teams == [[0, 2], [1, 3]]
    sources = {name: (rule.source, rule.changed) for name, rule in game.rules.items()}
    assert sources == {"deal": ("stand-in", False), "swap": ("ruling", False), "show": ("printed", True)}
    table = game.deal(1)
    (swapped,) = table.play("swap")
    assert table.view(0)["cards"] == [swapped["card"], None, None, None]
    assert str(table.why_not("swap")) == "Seat 1 cannot swap just now."


@each("seeded")
def test_a_seed_gives_the_same_games(release, name, tmp_path, monkeypatch):
    # Search may grow stronger. It is held still here by having it imagine the bots that the release's did.
    monkeypatch.setattr("cardlab.bots.search.imagined_weights", lambda now: ())
    observe.register_own_games(release, tmp_path)
    old = recorded(release, "seeded")[name]
    for label, plan in old["runs"].items():
        assert not losses(plan["facts"], observe.run_facts(observe.simulate(plan), plan, old["events"]), place=label)

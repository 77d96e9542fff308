import json

import pytest

import cardlab
from cardlab import CardlabWarning
from cardlab.reports import investigation
from tests.support import make_study, meant, nearest, read_study, study_text

DECK = "colour,card,copies\nred,1,20\nblue,2,20\n"
ROWS = [{"colour": "red", "card": "1", "copies": 20}, {"colour": "blue", "card": "2", "copies": 20}]


@pytest.fixture
def read(tmp_path):
    (tmp_path / "Two-Colours.csv").write_text(DECK)

    def read(text):
        (tmp_path / "study.yaml").write_text(text, encoding="utf-8")
        return read_study(tmp_path / "study.yaml")

    return read


def test_values_get_their_proper_names_and_types(read):
    study = read("Game: Grimy\ngames: 500\nquestion:\noptions:\n  Hand Size: 5\n  stacking: no\n")
    assert (study.kind, study.game, study.games, study.bots, study.seed) == ("balance", "grimy", 500, "greedy", 0)
    assert study.options == {"hand_size": 5, "stacking": False}
    assert study.load() == cardlab.load("grimy", hand_size=5, stacking=False)


@pytest.mark.parametrize(
    "deck",
    [
        "Two-Colours.csv",
        "[{colour: red, card: 1, copies: 20}, {colour: blue, card: 2, copies: 20}]",
        "[[colour, card, copies], [red, 1, 20], [blue, 2, 20]]",
    ],
)
def test_a_deck_is_a_file_beside_the_study_or_rows(read, deck):
    assert read(f"game: grimy\noptions:\n  deck: {deck}\n").options == {"deck": ROWS}


def test_a_deck_outside_the_folder_gets_a_warning_and_what_is_no_deck_is_not_quoted(tmp_path):
    (tmp_path / "sent").mkdir()
    (tmp_path / "notes.txt").write_text("secret plan, part one\nsecret, more\n")
    (study := tmp_path / "sent/study.yaml").write_text("game: grimy\noptions: {deck: ../notes.txt}")
    with pytest.warns(CardlabWarning, match="outside the folder"), pytest.raises(cardlab.BadFile) as refusal:
        read_study(study)
    assert "no column 'colour'" in str(refusal.value) and "secret" not in str(refusal.value)


def test_thousands_may_be_grouped_by_a_comma_or_a_point(read):
    assert read("game: grimy\ngames: 50,000").games == 50_000
    with pytest.warns(CardlabWarning, match="'50.000'.* 50000"):
        assert read("game: grimy\ngames: 50.000").games == 50_000


def test_a_first_line_without_a_colon_is_refused_as_a_setting_or_a_title(read):
    with pytest.raises(cardlab.BadFile, match=r"line 1: .*colon.* each setting"):
        read("Games 500\ngame: grimy")
    with pytest.raises(cardlab.BadFile, match=r"line 1: .* title.* #"):
        read("Our night\ngame: grimy")


def test_labels_stay_as_typed(read):
    study = read("game: grimy\ngrid:\n  Hand Size: {Short Hand (US color): 5, my_long-one: 9}")
    assert study.grid == {"hand_size": {"Short Hand (US color)": 5, "my_long-one": 9}}


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("options", {"forget_rate": 0.5, "stacking": False}),
        ("variants", [{"name": "A"}, {"name": "B", "options": {"stacking": False}}]),
        ("grid", {"hand_size": [5, 7]}),
    ],
)
def test_a_template_takes_its_parameters_as_papermill_passes_them(monkeypatch, key, value):
    monkeypatch.setattr(investigation, "Investigation", lambda study: study)
    typed = cardlab.investigate(game="grimy", bots="greedy,random, random,random", **{key: json.dumps(value)})
    assert typed == make_study({"game": "grimy", "bots": ["greedy", "random", "random", "random"], key: value})


def test_targets_are_read_as_people_type_them(read):
    study = read("game: grimy\ntargets:\n  seat_0_wins: [24%, 26 %]\n  capped: never\n  turns: [40, 60.5]\n")
    assert study.targets == {"seat_0_wins": [0.24, 0.26], "capped": [0, 0], "turns": [40, 60.5]}
    assert read(study_text(study)) == study


@pytest.mark.parametrize(
    ("target", "message"),
    [("trns: [1, 2]", meant("turns")), ("turns: [9, 2]", "the lower first"), ("capped: [0, 5]", "write 0.05")],
)
def test_a_mistaken_target_is_refused_before_any_game_is_played(read, target, message):
    with pytest.raises(cardlab.CardlabError, match=message):
        read(f"game: grimy\ntargets:\n  {target}\n")


def test_variants_build_on_the_study(read):
    study = read("game: grimy\noptions: {players: 3}\nvariants:\n- name: A\n- {name: B, options: {stacking: off}}\n")
    assert study.kind == "compare"
    assert [study.load(each) for each in study.variants] == [
        cardlab.load("grimy", players=3),
        cardlab.load("grimy", players=3, stacking=False),
    ]


def test_a_grid_names_its_decks(read):
    study = read("game: grimy\ngrid:\n  hand size: [5, 7]\n  deck: [~, Two-Colours.csv]\n  bots: [random, greedy]\n")
    assert study.kind == "sweep"
    assert study.grid == {
        "hand_size": [5, 7],
        "deck": {"built in": None, "two colours": ROWS},
        "bots": ["random", "greedy"],
    }


@pytest.mark.parametrize(
    "more",
    [
        {"options": {"deck": ROWS, "forget_rate": 0.25}, "bots": ["random", "greedy", "search:8", "greedy"]},
        {"variants": [{"name": "no: #1"}, {"name": "null", "options": {"deck": ROWS}, "bots": "random"}]},
        {"grid": {"stacking": [True, False], "deck": [None, ROWS]}},
    ],
)
def test_a_study_survives_being_written(read, more):
    study = make_study({"title": "Ünï </script>: *", "question": "Two\nlines?", "game": "grimy", "games": 7, **more})
    assert read(study_text(study)) == study
    assert make_study(json.loads(study.model_dump_json())) == study


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("- a\n- b", "A study is a set of lines"),
        ("title: x", "'game' is required"),
        ("game: grimey", meant("grimy")),
        ("game: os:system", "There is no game"),
        ("game: grimy\nbots: os.system", "There is no bot"),
        ("game: grimy\ngmaes: 5", meant("games")),
        ("game: grimy\ntitle: {a: b}", "Title must be text, not a set of names with values"),
        ("game: grimy\ntitle: " + "x" * 201, "Title is longer than the limit of 200 characters"),
        ("game: grimy\nbots: {a: b}", "Bots must be text or a list"),
        ("game: grimy\noptions: none", "Options must be a set of names with values, not 'none'"),
        ("game: grimy\nvariants: [{name: ''}]", "Name needs at least 1 character"),
        ("game: grimy\ngames: 0", nearest(1)),
        ("game: grimy\noptions: {stackng: no}", meant("stacking")),
        ("game: grimy\noptions: {deck: gone.csv}", "There is no file"),
        ("game: grimy\noptions: {deck: [[colour, card], [red]]}", "row 1"),
        ("game: grimy\nvariants: [{name: A}]", "2 to 12 variants"),
        ("game: grimy\nvariants: [{name: A}, {name: A}]", "named 'A'"),
        ("game: grimy\nvariants: [{name: A}, {name: B, option: {}}]", meant("options")),
        ("game: grimy\nvariants: [{name: A}, {name: B, options: {players: 9}}]", "variant 'B'.*is 6"),
        ("game: grimy\nvariants: [{name: A}, {name: B}]\ngrid: {players: [2]}", "not both"),
        ("game: grimy\ngrid: {players: 3}", "a list of values for players"),
        ("game: grimy\ngrid: {players: []}", "no values"),
        ("game: grimy\ngrid: {players: [3, 3]}", "twice"),
        ("game: grimy\ngrid: {players: [2, 6], hand_size: [25]}", "With 6 players, hand size 25"),
        ("game: grimy\nbots: [greedy, random]\ngrid: {players: [2, 3]}", "each of the 3 seats"),
    ],
)
def test_a_fault_is_named_before_anything_runs(read, text, said):
    with pytest.raises(cardlab.BadFile, match=f"study.yaml: .*{said}"):
        read(text)

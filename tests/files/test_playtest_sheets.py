"""The sheet that a group keeps. Every game in these tests is made up."""

import pytest

import cardlab
from cardlab.analysis.study import make_study, read_study
from cardlab.basics.errors import CardlabWarning
from cardlab.files.playtests import as_rows, form_columns, read_playtests
from cardlab.files.studies import study_text
from tests.files.workbook import write_workbook

pytestmark = pytest.mark.filterwarnings("error::cardlab.basics.errors.CardlabWarning")
THREE = cardlab.load("grimy", players=3)


@pytest.fixture
def read(tmp_path):
    def read(text, game=THREE, **how):
        (tmp_path / "nights.csv").write_text(text, encoding="utf-8")
        return read_playtests(game, tmp_path / "nights.csv", **how)

    return read


def winners(games):
    return [each.winners for each in games]


@pytest.mark.parametrize(
    ("text", "how"),
    [
        ("winner\n1\n2\ndraw", {"seats_from": 1}),
        ("winner\n0\n1\ntie", {"seats_from": 0}),
        ("Winner (1 = first)\n1\n2\nDraw", {}),
        ("winner (from 0)\nSeat 0\nseat 1\nnobody", {}),
        ("Who won?\n1st\nSecond player\ndraw", {}),
        ("Seat 1,Seat 2,Seat 3,Winner\nAnn,Bo,Cy,ann\nCy,Ann,Bo,Ann\nBo,Cy,Ann,draw", {}),
    ],
)
def test_winners_that_leave_nothing_to_guess(read, text, how):
    assert winners(read(text, **how)) == [(0,), (1,), ()]


@pytest.mark.parametrize(
    ("text", "said", "expected"),
    [
        ("winner\n1\n3", "counted from 1", [(0,), (2,)]),
        ("winner\n1\n0", "counted from 0", [(1,), (0,)]),
        ('players,winner\n"Ann, Bo and Cy",Cy', "in order of play", [(2,)]),
        ("winner,turns\nAnn,30", "not who sat where", [()]),
        ("game,winner,turns\n1,1st,30\nTotal,,30", "row 3 looks like a total", [(0,)]),
        ("winner,turns\n1st,30\nabandoned,4", "unfinished", [(0,)]),
        ("player 1,player 2,winner (from 1)\n7,1,1", "'player 2' were left out", [(0,)]),
        ("winner,time\n1st,30", "'time' was left out", [(0,)]),
    ],
)
def test_whatever_is_assumed_is_said(read, text, said, expected):
    with pytest.warns(CardlabWarning, match=said):
        assert winners(read(text)) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("winner\n1\n2", "from 0 or from 1"),
        ("winner\n0\n3", "fit neither"),
        ("winner (from 1)\n1\n0", "row 3: the winner must be from 1 to 3, not 0"),
        ("winner\n4th", "not one of the players"),
        ("seat 1,seat 2,winner\nAnna,Bo,Ana", "Did you mean 'Anna'"),
        ("seat 1,seat 2,winner\nBo,Bo,Bo", "two players are named"),
        ("players,seat 1,seat 2,turns\n3,Ann,Bo,9", "3 players, but 2 names"),
        ("minutes\n1:10", "hours or minutes"),
        ("turns\nmany", "row 2: 'turns' must be a whole number"),
        ("players,turns\n1,30", "row 2: "),
        ("score 1,score 2,score 3\n4,5,", "needs a score for each"),
        ("colour,face\nred,4", "nothing to compare"),
        ("game,turns\n1,\n2,", "no finished games"),
        ("winner,who won\n1st,2nd", "could each be the winner"),
    ],
)
def test_a_fault_is_named(read, text, cause):
    with pytest.raises(cardlab.BadFile, match=cause):
        read(text)


def test_a_heading_and_an_argument_must_agree(read):
    with pytest.raises(cardlab.BadFile, match="does not agree"):
        read("winner (from 1)\n1", seats_from=0)


def test_a_sheet_as_people_type_it(read):
    games = read("Friday night\n\nNo. of players;Turns;Time (mins);Scores;Notes\n2;31;7,5 min;3-1;fun\n4;?;12;-;\n")
    assert as_rows(games) == [
        {"players": 2, "turns": 31, "minutes": 7.5, "scores": "3 1"},
        {"players": 4, "turns": None, "minutes": 12, "scores": None},
    ]


def test_a_workbook_is_read_from_the_sheet_that_has_the_games(tmp_path):
    games = [["Friday"], ["Winner (1 = first)", "Turns", "Minutes"], [2, 31, 7.5], ["draw", 40, 9]]
    write_workbook(tmp_path / "nights.xlsx", "ABC", {"Snacks": [["what", "who"], ["tea", "all"]], "Games": games})
    found = read_playtests(THREE, tmp_path / "nights.xlsx")
    assert [(one.winners, one.turns, one.minutes) for one in found] == [((1,), 31, 7.5), ((), 40, 9)]


def test_partners_win_together(read):
    game = cardlab.load("hand-and-foot", players=4)
    assert winners(read("winner (from 1)\nTeam 2\n3\n2 & 4", game)) == [(1,), (0,), (1,)]


def test_the_printed_form_is_read_with_no_guess(read):
    columns = form_columns(THREE, rounds=True, scores=True)
    assert as_rows(read(",".join(columns) + "\n1,3,2,40,2,9,10,50,-5,close\n2")) == [
        {"players": 3, "winner": "2nd", "turns": 40, "rounds": 2, "minutes": 9, "scores": "10 50 -5"}
    ]


def test_a_saved_run_is_a_sheet_too(tmp_path):
    run = cardlab.simulate("hand-and-foot", 3)
    run.save(tmp_path / "run.csv")
    with pytest.warns(CardlabWarning, match="left out"):
        games = read_playtests(run.game, tmp_path / "run.csv", seats_from=0)
    expected = run.games.select("winners", "turns", "score_0", "score_1").rows()
    assert [(run.game.teams[one.winners[0]], one.turns, *one.scores) for one in games] == expected


def test_a_study_carries_its_playtests(tmp_path):
    (tmp_path / "nights.csv").write_text("winner (from 1),turns,scores\n1 & 2,30,1 1 0\n2,,\n")
    (tmp_path / "study.yaml").write_text("game: grimy\noptions: {players: 3}\nplaytests: nights.csv\n")
    study = read_study(tmp_path / "study.yaml")
    assert read_playtests(THREE, study.playtests) == read_playtests(THREE, tmp_path / "nights.csv")
    (tmp_path / "nights.csv").unlink()
    (tmp_path / "study.yaml").write_text(study_text(study))
    assert read_study(tmp_path / "study.yaml") == study == make_study(study.model_dump())

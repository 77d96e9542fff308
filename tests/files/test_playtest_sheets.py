"""The sheet that a group keeps. Every game in these tests is made up."""

import ast
import re

import pytest

import cardlab
from cardlab import CardlabWarning
from cardlab.files.playtests import as_rows, form_columns, read_playtests
from tests.files.workbook import write_workbook
from tests.support import make_study, read_study, study_text

pytestmark = pytest.mark.filterwarnings("error::cardlab.CardlabWarning")
THREE = cardlab.load("grimy", players=3)


@pytest.fixture
def read(tmp_path):
    def read(text, game=THREE, **how):
        (tmp_path / "nights.csv").write_text(text, encoding="utf-8")
        return read_playtests(game, tmp_path / "nights.csv", **how)

    return read


def suggested(reading):
    """The `columns=` that a refusal shows."""
    with pytest.raises(cardlab.BadFile) as refusal:
        reading()
    return ast.literal_eval(re.search(r"columns=(\{.*\})", str(refusal.value))[1])


def winners(games):
    return [each.winners for each in games]


@pytest.mark.parametrize(
    ("text", "how"),
    [
        ("winner\n1\n2\ndraw", {"seats_from": 1}),
        ("winner\n0\n1\ntie", {"seats_from": 0}),
        ("winner\n0\n1\ntie", {}),
        ("players,winner,minutes\n2,1,7 min\n2,2,8\n2,tie,9", {}),
        ("Winner (1 = first)\n1\n2\nDraw", {}),
        ("winner (from 0)\nSeat 0\nseat 1\nnobody", {}),
        ("Who won?\n1st\nSecond player\ndraw", {}),
        ("Seat 1,Seat 2,Seat 3,Winner\nAnn,Bo,Cy,ann\nCy,Ann,Bo,Ann\nBo,Cy,Ann,draw", {}),
    ],
)
def test_winners_that_leave_nothing_to_guess(read, text, how):
    assert winners(read(text, **how)) == [(0,), (1,), ()]


@pytest.mark.parametrize(
    ("text", "warning", "expected"),
    [
        ('players,winner\n"Ann, Bo and Cy",Cy', "in order of play", [(2,)]),
        ("game,winner,turns\n1,1st,30\nTotal,,30", "row 3 looks like a total", [(0,)]),
    ],
)
def test_whatever_is_assumed_is_warning(read, text, warning, expected):
    with pytest.warns(CardlabWarning, match=warning):
        assert winners(read(text)) == expected


@pytest.mark.parametrize(
    ("text", "row", "cause"),
    [
        ("winner\n1\n2", 2, "from 0 or from 1"),
        ("winner (from 1)\n1\n0", 3, "from 1 to 3"),
        ("winner\n4th", 2, "'4th'"),
        ("winner,turns\nAnn,30", 2, "'seat 1'"),
        ("winner\n1st\ntimeout", 3, "'timeout'"),
        ("seat 1,seat 2,winner\nAnna,Bo,Ana", 2, "'Anna'"),
        ("seat 1,seat 2,winner\nBo,Bo,Bo", 2, "'Bo'"),
        ("players,seat 1,seat 2,turns\n3,Ann,Bo,9", 2, "2 names"),
        ("seat 1,seat 2,seat 3,winner\nAnn,,Cy,Cy", 2, "gap"),
        ("seat 1,seat 3,winner\nAnn,Cy,Cy", 2, "gap"),
        ("player 1,player 2,turns\n7,1,9", 2, "names"),
        ("minutes\n1:10", 2, "'1:10'"),
        ("turns\nmany", 2, "'many'"),
        ("players,turns\n1,30", 2, "from 2 to 6"),
        ("score 1,score 2,score 3\n4,5,", 2, "3 scores"),
        ('scores\n"10,250,400"', 2, "3 scores"),
        ("game,turns\nGrimy 1,30\nGrimy 1,30", 3, "same number"),
        ("turns,notes\n30,Bo nearly gave up", 2, "notes"),
        ("game,turns\nGrimy,30\nGrimey,40", 3, "game of Grimy"),
        ("game,turns\nGrimy,30\n,35\nChess,40", 3, "game of Grimy"),
        ("game,turns\n1,30\nrematch,40", 2, "columns="),
        ("winner,who won\n1st,2nd", 2, "'who won'"),
        ("seat 1,player 1 name,turns\nAnn,Ann,9", 2, "'player 1 name'"),
        ("game,winner,turns\n1,1st,30\n2,2nd,41\n,,71\n,,36", 5, "'Total'"),
        ("game,winner (from 1),turns\n1,1,30\n2,2,41\n,3,71", 4, "'Total'"),
        ("players,winner,turns\n3,1st,30\n3,2nd,41\n,,36", 4, "'Total'"),
        ("turns,minutes\n30,4\n41,5\n71,9", 4, "'Total'"),
    ],
)
def test_a_doubtful_row_is_named(read, text, row, cause):
    with pytest.raises(cardlab.BadFile, match=f"row {row}: .*{cause}"):
        read(text)


@pytest.mark.parametrize("text", ["players,date\n3,Monday", "game,turns\n1,\n2,", "winner\ngave up"])
def test_a_finished_game_is_needed(read, text):
    with pytest.raises(cardlab.BadFile, match="no finished games"):
        read(text)


def test_a_heading_and_an_argument_must_agree(read):
    with pytest.raises(cardlab.BadValue, match="seats_from"):
        read("winner (from 1)\n1", seats_from=0)


def test_only_a_date_notes_or_a_column_left_out_may_be_merged(tmp_path):
    def turns(heading, **how):
        rows = [[heading, "Turns"], [2, 30], [None, 31], [None, 33]]
        write_workbook(tmp_path / "nights.xlsx", "AB", {"Games": rows}, merged=["A2:A4"])
        return [one.turns for one in read_playtests(THREE, tmp_path / "nights.xlsx", **how)]

    assert turns("Date") == turns("Notes") == turns("Table", columns={"Table": None}) == [30, 31, 33]
    with pytest.raises(cardlab.BadFile, match=r"row 3: 'Number of players' .* A2:A4"):
        turns("Number of players")


def test_a_sheet_as_people_type_it(read):
    games = read("Friday night\n\nNo. of players;Turns;Time (mins);Scores;Notes\n2;31;7,5;3-1;fun\n4;?;12;-;\n")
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
    columns = suggested(lambda: read_playtests(run.game, tmp_path / "run.csv"))
    games = read_playtests(run.game, tmp_path / "run.csv", seats_from=0, columns=columns)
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


@pytest.mark.parametrize(
    ("text", "columns", "rows"),
    [
        (
            "Timestamp,Players at the table,Who won?,How many turns?,Roughly how long (minutes)?\n9:00,2,2nd,41,7",
            {"Players at the table": "players", "Roughly how long (minutes)?": "minutes"},
            [{"players": 2, "winner": "2nd", "turns": 41, "minutes": 7}],
        ),
        (
            "play ID,game name,length,player 1 name,player 1 win,player 2 name,player 2 win\n8,Grimy,6,Ann,1,Bo,",
            {"play ID": None, "length": "minutes", "player 1 win": None},
            [{"players": 2, "minutes": 6}],
        ),
        (
            "Turns,Winning score,Target score\n90,520,500",
            {"Winning score": None, "Target score": None},
            [{"players": 3, "turns": 90}],
        ),
        ("Winner\n2", {"Winner": "winner (from 1)"}, [{"players": 3, "winner": "2nd"}]),
    ],
)
def test_a_doubtful_heading_is_refused_with_the_columns_that_settle_it(read, text, columns, rows):
    assert suggested(lambda: read(text)) == columns
    assert as_rows(read(text, columns=columns)) == rows


def test_columns_find_the_header_and_put_the_seats_in_order(read):
    columns = {"süd": "seat 2", "Nord": "seat 1", "Sieger": "winner", "Turns": None}
    games = read("Freitag;Runde 1\nSüd;Nord;Sieger;Turns\nAnn;Bo;Ann;many", columns=columns)
    assert as_rows(games) == [{"players": 2, "winner": "2nd"}]


@pytest.mark.parametrize(
    ("columns", "cause"),
    [({"Tims": "minutes"}, "Did you mean 'Time'"), ({"Time": "hours"}, "one of players"), (["Time"], "as in")],
)
def test_columns_that_cannot_be_used_are_refused(read, columns, cause):
    with pytest.raises(cardlab.BadValue, match=cause):
        read("Time,Turns\n5,30", columns=columns)


@pytest.mark.parametrize("columns", [None, {"player": None, "score": None}])
def test_a_row_for_each_player_is_refused(read, columns):
    with pytest.raises(cardlab.BadFile, match="A row for each game is needed"):
        read("game,player,score,winner\n1,Ann,0,0\n1,Bo,9,1\n2,Ann,0,0\n2,Bo,9,1", columns=columns)


def test_games_may_be_numbered_afresh_each_night(read):
    assert len(read("date,game,turns\nMon,Game 1,30\nTue,Game 1,31\nTue,#2,32")) == 3


def test_other_games_are_left_out_whatever_they_hold(read):
    with pytest.warns(CardlabWarning, match="2 games left out, of 7 Wonders and Chess"):
        games = read("game,players,turns\nGrimy,3,30\nChess,1,lots\nｇｒｉｍｙ,3,31\nGrimy 3,2,32\n7 Wonders,7,18")
    assert [one.turns for one in games] == [30, 31, 32]


@pytest.mark.parametrize("name", ["Nan", "nan", "NAN", "Na", "Sum Yee"])
def test_a_name_is_a_name(read, name):
    games = read(f"seat 1,seat 2,seat 3,winner\n{name},Bo,Cy,Cy\nBo,Cy,{name},{name}\nBo,Cy,NA,Cy")
    assert [(one.game.players, one.winners) for one in games] == [(3, (2,)), (3, (2,)), (2, (1,))]


def test_a_missing_value_from_a_frame_is_no_name():
    row = {"seat 1": "Ann", "seat 2": "Bo", "seat 3": float("nan"), "winner": "Bo", "turns": float("nan")}
    assert as_rows(read_playtests(THREE, [row])) == [{"players": 2, "winner": "2nd"}]


@pytest.mark.parametrize("cell", ["10,250-8,400", "10,250, 8,400", "10,250 8,400", "10 250 - 8 400", "10250,8400"])
def test_scores_in_thousands(read, cell):
    assert read(f'scores\n"{cell}"', cardlab.load("hand-and-foot", players=4))[0].scores == (10_250, 8_400)


@pytest.mark.parametrize(
    "text",
    [
        "game,winner,turns\n1,1st,30\n2,2nd,41\nTotal (2 games),,71",
        "game,winner,turns\n1,1st,30\n2,2nd,41\n,Average turns,35.5",
    ],
)
def test_totals_and_averages_are_not_games(read, text):
    with pytest.warns(CardlabWarning, match="looks like a total"):
        assert [one.turns for one in read(text)] == [30, 41]


@pytest.mark.parametrize(
    "text",
    ["turns\n30\n40\n35", "winner,turns\n1st,30\n2nd,40\ndraw,70", "game,winner,turns\n1,1st,30\n2,1st,40\n3,,70"],
)
def test_a_last_game_is_not_taken_for_a_total(read, text):
    assert len(read(text)) == 3


def test_a_study_keeps_a_last_draw_of_average_length():
    rows = [{"players": 3, "winner": won, "turns": turns} for won, turns in [("1st", 30), ("2nd", 40), (None, 35)]]
    assert make_study({"game": "grimy", "playtests": rows}).playtests == rows


@pytest.mark.parametrize(
    ("row", "finished"),
    [
        ("gave up,9,", False),
        ("Abandoned,,", False),
        (",9,unfinished", False),
        (",,Did not finish", False),
        ('2nd,9,"Unfinished, but Bo led"', False),
        ("2nd,9,stopped for tea", True),
        ("2nd,9,average game", True),
    ],
)
def test_unfinished_games(read, row, finished):
    assert [one.finished for one in read(f"winner,turns,notes\n1st,30,\n{row}")] == [True, finished]


def test_a_study_gives_columns_and_keeps_its_unfinished_games(tmp_path):
    (tmp_path / "nights.csv").write_text("Sieger,Ort,Wetter,turns\n2,Bar,gut,30\ngave up,Bar,gut,4\n")
    columns = "columns: {Sieger: winner (from 1), Ort: None, Wetter: null}\n"
    (tmp_path / "study.yaml").write_text(f"game: grimy\nplaytests: nights.csv\n{columns}")
    study = read_study(tmp_path / "study.yaml")
    assert [(row["winner"], row["turns"]) for row in study.playtests] == [("2nd", 30), ("unfinished", None)]
    (tmp_path / "study.yaml").write_text(study_text(study))
    assert read_study(tmp_path / "study.yaml") == study
    with pytest.raises(cardlab.BadValue, match="has no playtests"):
        make_study({"game": "grimy", "columns": {"Ort": None}})

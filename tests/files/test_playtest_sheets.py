"""The sheet that a group keeps. Every game in these tests is made up."""

import ast
import re

import pytest

import cardlab
from cardlab import CardlabWarning
from tests.downloads import page
from tests.files.workbook import write_workbook
from tests.support import make_study, meant, read_study, study_text

pytestmark = pytest.mark.filterwarnings("error::cardlab.CardlabWarning")
THREE = cardlab.load("grimy", players=3)


def games_in(sheet, game=THREE, columns=None):
    """A row for each game, as a study keeps it."""
    options = {"players": game.players}
    return make_study({"game": game.name, "options": options, "playtests": sheet, "columns": columns}).playtests


@pytest.fixture
def sheet(tmp_path):
    def sheet(text):
        (tmp_path / "nights.csv").write_text(text, encoding="utf-8")
        return tmp_path / "nights.csv"

    return sheet


@pytest.fixture
def read(sheet):
    return lambda text, game=THREE, columns=None: games_in(sheet(text), game, columns)


def suggested(reading):
    """The `columns=` that a refusal shows."""
    with pytest.raises(cardlab.BadFile) as refusal:
        reading()
    return ast.literal_eval(re.search(r"columns=(\{.*\})", str(refusal.value))[1])


def column(name, games):
    return [each[name] for each in games]


@pytest.mark.parametrize(
    "text",
    [
        "winner\n0\n1\ntie",
        "players,winner,minutes\n2,1,7 min\n2,2,8\n2,tie,9",
        "Winner (1 = first)\n1\n2\nDraw",
        "winner (from 0)\nSeat 0\nseat 1\nnobody",
        "Who won?\n1st\nSecond player\ndraw",
        "Seat 1,Seat 2,Seat 3,Winner\nAnn,Bo,Cy,ann\nCy,Ann,Bo,Ann\nBo,Cy,Ann,draw",
    ],
)
def test_winners_that_leave_nothing_to_guess(read, text):
    assert column("winner", read(text)) == ["1st", "2nd", "draw"]


@pytest.mark.parametrize(("seats_from", "shares"), [(1, [0.25, 0.75, 0]), (0, [0, 0.25, 0.75])])
def test_seats_from_says_how_winners_are_counted(sheet, seats_from, shares):
    answer = cardlab.playtests(THREE, sheet("winner\n1\n2\n2\n2\ndraw"), seats_from=seats_from, bots="random", games=30)
    own = dict(answer.frame.filter(who="your games").select("measure", "value").rows())
    assert [own[f"{place} player wins"] for place in ("1st", "2nd", "3rd")] == shares


@pytest.mark.parametrize(
    ("text", "warning", "expected"),
    [
        ('players,winner\n"Ann, Bo and Cy",Cy', "order", ["3rd"]),
        ("game,winner,turns\n1,1st,30\nTotal,,30", "row 3 .*total", ["1st"]),
    ],
)
def test_whatever_is_assumed_is_warning(read, text, warning, expected):
    with pytest.warns(CardlabWarning, match=warning):
        assert column("winner", read(text)) == expected


@pytest.mark.parametrize(
    ("text", "row", "cause"),
    [
        ("winner\n1\n2", 2, "from 0 or from 1"),
        ("winner (from 1)\n1\n0", 3, "from 1 to 3"),
        ("winner\n4th", 2, "'4th'"),
        ("winner,turns\nAnn,30", 2, "'seat 1'"),
        ("winner\n1st\ntimeout", 3, "'timeout'"),
        ("seat 1,seat 2,winner\nAnna,Bo,Ana", 2, "'Anna'"),
        ("seat 1,seat 2,seat 3,winner,turns\nJB,KL,NA,NA,30", 2, "is NA a player"),
        ("players,winner,turns\nJB & NA,NA,30", 2, "is NA a player"),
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
def test_a_doubtful_row_is_named(sheet, text, row, cause):
    with pytest.raises(cardlab.BadFile, match=f"row {row}: .*{cause}"):
        cardlab.playtests(THREE, sheet(text))


@pytest.mark.parametrize("text", ["players,date\n3,Monday", "game,turns\n1,\n2,", "winner\ngave up"])
def test_a_finished_game_is_needed(sheet, text):
    with pytest.raises(cardlab.BadFile, match=r"nights.csv .*finished"):
        cardlab.playtests(THREE, sheet(text))


def test_a_heading_and_an_argument_must_agree(sheet):
    with pytest.raises(cardlab.BadValue, match="seats_from"):
        cardlab.playtests(THREE, sheet("winner (from 1)\n1"), seats_from=0)


def test_only_a_date_notes_or_a_column_left_out_may_be_merged(tmp_path):
    def turns(heading, **how):
        rows = [[heading, "Turns"], [2, 30], [None, 31], [None, 33]]
        write_workbook(tmp_path / "nights.xlsx", "AB", {"Games": rows}, merged=["A2:A4"])
        return column("turns", games_in(tmp_path / "nights.xlsx", **how))

    assert turns("Date") == turns("Notes") == turns("Table", columns={"Table": None}) == [30, 31, 33]
    with pytest.raises(cardlab.BadFile, match=r"row 3: 'Number of players' .* A2:A4"):
        turns("Number of players")


def test_a_sheet_as_people_type_it(read):
    games = read("Friday night\n\nNo. of players;Turns;Time (mins);Scores;Notes\n2;31;7,5;3-1;fun\n4;?;12;-;\n")
    assert games == [
        {"players": 2, "turns": 31, "minutes": 7.5, "scores": "3 1"},
        {"players": 4, "turns": None, "minutes": 12, "scores": None},
    ]


def test_a_workbook_is_read_from_the_sheet_that_has_the_games(tmp_path):
    games = [["Friday"], ["Winner (1 = first)", "Turns", "Minutes"], [2, 31, 7.5], ["draw", 40, 9]]
    write_workbook(tmp_path / "nights.xlsx", "ABC", {"Snacks": [["what", "who"], ["tea", "all"]], "Games": games})
    found = games_in(tmp_path / "nights.xlsx")
    assert [(one["winner"], one["turns"], one["minutes"]) for one in found] == [("2nd", 31, 7.5), ("draw", 40, 9)]


def test_partners_win_together(read):
    game = cardlab.load("hand-and-foot", players=4)
    assert column("winner", read("winner (from 1)\nTeam 2\n3\n2 & 4", game)) == ["2nd", "1st", "2nd"]


def test_the_printed_form_is_read_with_no_guess(read):
    form = page(cardlab.print_and_play(THREE.replace(mode="extended"))).rpartition("playtest form")[2]
    columns = re.findall("<th>(.*?)</th>", form)
    assert read(",".join(columns) + "\n1,3,2,40,2,9,10,50,-5,,,,close\n2") == [
        {"players": 3, "winner": "2nd", "turns": 40, "rounds": 2, "minutes": 9, "scores": "10 50 -5"}
    ]


def test_a_saved_run_is_a_sheet_too(tmp_path):
    run = cardlab.simulate("hand-and-foot", 3)
    run.save(tmp_path / "run.csv")
    columns = suggested(lambda: cardlab.playtests(run.game, tmp_path / "run.csv"))
    games = games_in(tmp_path / "run.csv", run.game, columns | {"winners": "winner (from 0)"})
    teams = {"1st": [0, 2], "2nd": [1, 3]}
    found = [(teams[one["winner"]], one["turns"], *map(int, one["scores"].split())) for one in games]
    assert found == run.games.select("winners", "turns", "score_0", "score_1").rows()


def test_a_study_carries_its_playtests(tmp_path):
    (tmp_path / "nights.csv").write_text("winner (from 1),turns,scores\n1 & 2,30,1 1 0\n2,,\n")
    (tmp_path / "study.yaml").write_text("game: grimy\noptions: {players: 3}\nplaytests: nights.csv\n")
    study = read_study(tmp_path / "study.yaml")
    assert study.playtests == games_in(study.playtests)
    assert study.playtests == [
        {"players": 3, "winner": "1st and 2nd", "turns": 30, "scores": "1 1 0"},
        {"players": 3, "winner": "2nd", "turns": None, "scores": None},
    ]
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
    assert read(text, columns=columns) == rows


def test_columns_find_the_header_and_put_the_seats_in_order(read):
    columns = {"süd": "seat 2", "Nord": "seat 1", "Sieger": "winner", "Turns": None}
    games = read("Freitag;Runde 1\nSüd;Nord;Sieger;Turns\nAnn;Bo;Ann;many", columns=columns)
    assert games == [{"players": 2, "winner": "2nd"}]


@pytest.mark.parametrize(
    ("columns", "cause"),
    [({"Tims": "minutes"}, meant("Time")), ({"Time": "hours"}, "one of players"), (["Time"], "as in")],
)
def test_columns_that_cannot_be_used_are_refused(sheet, columns, cause):
    with pytest.raises(cardlab.BadValue, match=cause):
        cardlab.playtests(THREE, sheet("Time,Turns\n5,30"), columns=columns)


@pytest.mark.parametrize("columns", [None, {"player": None, "score": None}])
def test_a_row_for_each_player_is_refused(read, columns):
    with pytest.raises(cardlab.BadFile, match="each player"):
        read("game,player,score,winner\n1,Ann,0,0\n1,Bo,9,1\n2,Ann,0,0\n2,Bo,9,1", columns=columns)


def test_games_may_be_numbered_afresh_each_night(read):
    assert len(read("date,game,turns\nMon,Game 1,30\nTue,Game 1,31\nTue,#2,32")) == 3


def test_other_games_are_left_out_whatever_they_hold(read):
    with pytest.warns(CardlabWarning, match="2 games .*7 Wonders.*Chess"):
        games = read("game,players,turns\nGrimy,3,30\nChess,1,lots\nｇｒｉｍｙ,3,31\nGrimy 3,2,32\n7 Wonders,7,18")
    assert column("turns", games) == [30, 31, 32]


@pytest.mark.parametrize("name", ["Nan", "nan", "NAN", "Na", "Sum Yee"])
def test_a_name_is_a_name(read, name):
    games = read(f"seat 1,seat 2,seat 3,winner\n{name},Bo,Cy,Cy\nBo,Cy,{name},{name}\nBo,Cy,NA,Cy")
    assert [(one["players"], one["winner"]) for one in games] == [(3, "3rd"), (3, "3rd"), (2, "2nd")]


def test_a_missing_value_from_a_frame_is_no_name():
    row = {"seat 1": "Ann", "seat 2": "Bo", "seat 3": float("nan"), "winner": "Bo", "turns": float("nan")}
    assert games_in([row]) == [{"players": 2, "winner": "2nd"}]


@pytest.mark.parametrize("cell", ["10,250-8,400", "10,250, 8,400", "10,250 8,400", "10 250 - 8 400", "10250,8400"])
def test_scores_in_thousands(read, cell):
    assert read(f'scores\n"{cell}"', cardlab.load("hand-and-foot", players=4))[0]["scores"] == "10250 8400"


@pytest.mark.parametrize(
    "text",
    [
        "game,winner,turns\n1,1st,30\n2,2nd,41\nTotal (2 games),,71",
        "game,winner,turns\n1,1st,30\n2,2nd,41\n,Average turns,35.5",
    ],
)
def test_totals_and_averages_are_not_games(read, text):
    with pytest.warns(CardlabWarning, match="row 4 .*total"):
        assert column("turns", read(text)) == [30, 41]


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
    assert [one["winner"] != "unfinished" for one in read(f"winner,turns,notes\n1st,30,\n{row}")] == [True, finished]


def test_a_study_gives_columns_and_keeps_its_unfinished_games(tmp_path):
    (tmp_path / "nights.csv").write_text("Sieger,Ort,Wetter,turns\n2,Bar,gut,30\ngave up,Bar,gut,4\n")
    columns = "columns: {Sieger: winner (from 1), Ort: None, Wetter: null}\n"
    (tmp_path / "study.yaml").write_text(f"game: grimy\nplaytests: nights.csv\n{columns}")
    study = read_study(tmp_path / "study.yaml")
    assert [(row["winner"], row["turns"]) for row in study.playtests] == [("2nd", 30), ("unfinished", None)]
    (tmp_path / "study.yaml").write_text(study_text(study))
    assert read_study(tmp_path / "study.yaml") == study
    with pytest.raises(cardlab.BadValue, match=r"columns .*playtests"):
        make_study({"game": "grimy", "columns": {"Ort": None}})


def test_teams_may_be_named_and_partners_are_never_taken_for_opponents(read):
    game, teams = cardlab.load("hand-and-foot"), "Ann & Bob vs Cy & Di"
    with pytest.warns(CardlabWarning, match="order of play"):
        games = read(f"Players,Winner\n{teams},Bob\n{teams},Cy\n{teams},Ann & Bob", game)
        assert column("winner", games) == ["1st", "2nd", "1st"]
        with pytest.raises(cardlab.BadFile, match="not partners"):
            read("Players,Winner\nAnn; Bob; Cy; Di,Ann & Bob", game)
        assert column("winner", read(f"Players,Winner\n{teams},1st and 2nd", game)) == ["1st and 2nd"]
    with pytest.raises(cardlab.BadFile, match="not teams that Hand and Foot could have"):
        read("Players,Winner\nAnn vs Bob & Cy & Di,Ann", game)


def test_a_blank_among_other_table_sizes_is_a_guess_and_says_so(read):
    with pytest.warns(CardlabWarning, match="taken to have 3"):
        assert column("players", read("Game,Players,Turns\n1,2,30\n2,,40")) == [2, 3]

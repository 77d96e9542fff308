"""The sheet that a group keeps of its games: a row for each, with whichever columns it has."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any
from unicodedata import normalize

from cardlab.basics.english import ORDINALS, SHORT_ORDINALS, amount, listed
from cardlab.basics.errors import BadFile, BadValue, advice, close_match, errors_in, look_up, plain, warn
from cardlab.engine.core import MAX_SEATS
from cardlab.engine.game import Game
from cardlab.files.reading import AnyPath, File
from cardlab.files.sheets import SheetRow, headings, read_rows

Source = AnyPath | File | Iterable[Mapping[str, object]]
Columns = Mapping[str, str | None]

WINNER = "Winner (1 = first)"  # the printed form's heading, which says how seats are counted
MOST = 1_000_000  # turns, rounds or minutes
MAX_SCORE = 1_000_000_000

_HOW_MANY = r"((no\.?|number|#)of|howmany|total|#)?"
_HEADINGS = {  # each column's name, and the headings that mean it, in their `plain` form
    "players": rf"{_HOW_MANY}players|playercount",
    "winner": r"(winners?|whowon|wonby|winning(seat|player|team|side))(\((from[01]|[01]=(first|1st)|seat|team)\))?",
    "turns": rf"{_HOW_MANY}turns(played|taken)?",
    "rounds": rf"{_HOW_MANY}rounds(played)?",
    "minutes": r"(time|duration|length|total)?\(?(in)?min(ute)?s?\.?\)?",
    "scores": r"(final)?scores",
    "score 1": r"(score|points)\d|(seat|player|team|p)\d(score|points)",
    "seat 1": r"(seat|player)\d(name)?",
    "game": r"game(name|no\.?|number|#)?|#|no\.?",
    "date": r"date|timestamp",
    "notes": r"notes?|comments?|remarks?",
}
_RESULTS = ("winner", "turns", "rounds", "minutes", "scores")
_BLANK = re.compile(r"[-–—]*|(?i:n/a|null)|NA|NaN")  # Nan and Na are names
_STOPPED = (
    r"unfinished|(did ?n.?t|not|never) finish(ed)?|incomplete|abandoned|aborted|gave up|quit|stopped|capped|dnf"
    r"|(ran )?out of time|time ran out|called it a (day|night)|cut short"
)
_SUMMARY = re.compile(r"(?i)((grand |sub-?)?totals?|sum|averages?|avg|mean|median|overall|count)\b")
_A_ROW_EACH = " A row for each game is needed, not one for each player."


@dataclass(frozen=True)
class PlaytestGame:
    """One game between people. Whatever was not noted is None or empty."""

    game: Game  # with as many players as sat down
    winners: tuple[int, ...] = ()  # sides
    turns: int | None = None
    rounds: int | None = None
    minutes: float | None = None
    scores: tuple[int, ...] = ()
    finished: bool = True
    drawn: bool = False  # as against a winner that was not noted


def form_columns(game: Game, *, rounds: bool, scores: bool) -> list[str]:
    """The headings of the printed form."""
    scored = [f"Score {side + 1}" for side in range(len(game.teams))] if scores else []
    return ["Game", "Players", WINNER, "Turns", *(["Rounds"] if rounds else []), "Minutes", *scored, "Notes"]


def _column(heading: object) -> str | None:
    """The column that a heading means: "seat 2" for "Player 2 name"."""
    typed = plain(heading).rstrip("?:")
    name = next((name for name, pattern in _HEADINGS.items() if re.fullmatch(pattern, typed)), None)
    return name and name.replace("1", re.sub(r"\D", "", typed))


def _guess(heading: str) -> str | None:
    words = re.split(r"\W+", re.sub(r"^(time|length|duration)$", "minutes", heading.lower()))
    return next((name for name in map(_column, words) if name in ("players", *_RESULTS)), None)


def _meanings(rows: Sequence[SheetRow], columns: Columns) -> dict[str, str]:
    """The known heading that each one stands for. An unknown one is refused, as it may change what a row means."""
    source, meanings = rows[0].source, {heading: heading for heading in headings(rows)}
    given = {look_up(f"column of {source} headed", heading, meanings): meant for heading, meant in columns.items()}
    choices = f"A column is one of {', '.join(_HEADINGS)}, or None to leave it out."
    if wrong := [meant for meant in given.values() if not _column(meant) and plain(meant) != "none"]:
        raise BadValue(f"columns has {wrong[0]!r:.60}. {choices}")
    filled = [heading for heading in meanings if any(row.cells.get(heading) for row in rows)]
    if unknown := [heading for heading in filled if heading not in given and not _column(heading)]:
        hint = _A_ROW_EACH if {"player", "name", "playername"} & set(map(plain, unknown)) else ""
        how = f"Correct this guess, and pass it or put it in a study: columns={given | {x: _guess(x) for x in unknown}}"
        raise BadFile(f"{source}: it is not clear what is under {listed(map(repr, unknown))}.{hint} {choices} {how}")
    return {heading: plain(meant) for heading, meant in (meanings | given).items() if _column(meant)}


def _renamed(row: SheetRow, meanings: Mapping[str, str]) -> SheetRow:
    """The cells in which something was noted, under their columns' own names."""
    cells: dict[str, str] = {}
    for heading, meant in meanings.items():
        name = str(_column(meant))
        cell = row.cells.get(heading, "") if name in ("date", "notes") else row.get(heading)
        if _BLANK.fullmatch(cell) or (cell.lower() in ("?", "unknown") and not name.startswith("seat")):
            continue
        if name in cells and name not in ("game", "date", "notes"):
            raise row.error(f"{heading!r} is a second column for {name!r}. Keep just one.")
        cells[name] = f"{cells[name]}; {cell}" if name in cells else cell
    return replace(row, cells=dict(sorted(cells.items())), faults={})


def _refuse_blank_name(row: SheetRow, meanings: Mapping[str, str]) -> None:
    """R writes NA for a missing value, and people write it for their initials."""
    holding = {
        str(_column(meant)).split()[0] for at, meant in meanings.items() if "NA" in _parts(row.cells.get(at, ""))
    }
    if "winner" in holding and holding & {"seat", "players"}:
        raise row.error("is NA a player, or a missing value? Write the name another way, or leave the cells empty.")


def _cells(row: SheetRow, *names: str) -> dict[str, str]:
    """The cells of every column that starts with one of these, such as "seat"."""
    return {name: cell for name, cell in row.cells.items() if name.startswith(names)}


def _games(rows: Sequence[SheetRow], meanings: Mapping[str, str]) -> list[SheetRow]:
    """The rows that are games, renamed."""
    games: list[SheetRow] = []
    for typed in rows:
        row = _renamed(typed, meanings)
        _refuse_blank_name(typed, meanings)
        label = next((cell for cell in typed.cells.values() if cell and cell != row.get("notes")), "")
        if _SUMMARY.match(label) and not (row.get("winner") and label in _cells(row, "seat").values()):
            warn(f"{row.where} looks like a total or an average, and was left out.")
        elif _cells(row, *_RESULTS, "score") or not _is_finished(row):
            games.append(row)
    return games


def _may_be_total(last: SheetRow, above: Sequence[SheetRow]) -> bool:
    """It lacks what marks the first row as a game or, if nothing does, it adds up the rows above."""
    if marks := [name for name in ("game", "winner", "date") if above[0].get(name)]:
        return not last.get(marks[0])
    counts = _cells(last, "turns", "rounds", "minutes")
    sums = {name: sum(row.number(name, 0, MOST) for row in above if row.get(name)) for name in counts}
    return len(above) > 1 and {round(last.number(name, 0, MOST) - sums[name]) for name in counts} == {0}


def _title(cell: str) -> str:
    """The letters that name a game, or none if the cell only numbers it."""
    return re.sub(r"\b(game|play|no|the|and|.)(?![a-z])|\d(st|nd|rd|th)|[\W\d_]", "", normalize("NFKD", cell).lower())


def _of_this_game(rows: list[SheetRow], game: Game) -> list[SheetRow]:
    ours = {_title(game.title), _title(game.name)}
    others = [row for row in rows if _title(row.get("game")) not in ours]
    if not any(_title(row.get("game")) for row in others):
        return rows
    for row in others:
        title = _title(row.get("game"))
        if len(others) == len(rows) or close_match(title, ours) or any(title in each or each in title for each in ours):
            raise row.error(f"is this a game of {game.title}? Write its name, or leave that column out with columns=.")
    names = listed(sorted({row.get("game") for row in others}))
    warn(f"{rows[0].source}: {amount(len(others), 'game')} left out, of {names:.200}.")
    return [row for row in rows if _title(row.get("game")) in ours]


def _is_finished(row: SheetRow) -> bool:
    winner, notes, anywhere = row.get("winner").lower(), row.get("notes").lower(), rf"\b({_STOPPED})\b"
    if re.search(anywhere, winner) or re.search(rf"(^|[,;:.(-])\s*((we|game) )?({_STOPPED})\s*($|[,;:.!()-])", notes):
        return False
    if re.search(anywhere, notes) and not winner:  # such as "stopped for tea"
        raise row.error("the notes leave it open whether this game ended. Write its winner, or 'unfinished'.")
    return True


def _parts(cell: str) -> list[str]:
    """The names or numbers that one cell lists."""
    between = " " if re.fullmatch(r"\d( \d)+", cell) else r"(?i)\s*(?:[,;/&+]|\b(?:and|vs?\.?)\s)\s*"
    return [part for part in re.split(between, cell) if part]


def _in_order_of_play(cell: str, game: Game) -> list[str]:
    """The names under `players`. In a game with partners, "Ann & Bob vs Cy & Di" names the teams."""
    teams = [_parts(team) for team in re.split(r"(?i)\s(?:vs?\.?|versus)\s", cell)]
    names = [name for team in teams for name in team]
    if len(teams) in (1, len(names)) or (table := game.replace(players=len(names))).side_noun != "team":
        return names
    if list(map(len, teams)) != list(map(len, table.teams)):
        raise BadValue(f"these are not teams that {game.title} could have. List the names in order of play.")
    return [teams[side].pop(0) for side in table.definition.sides]


def _table(row: SheetRow, games: dict[int, Game], usual: Game) -> tuple[Game, list[str]]:
    """The game for as many as played, which `games` keeps, and their names in order of play if the row has them."""
    seats, counted = _cells(row, "seat"), re.match(r"[-+\d]", row.get("players"))
    if any(name != f"seat {at}" or cell.strip("-").isdigit() for at, (name, cell) in enumerate(seats.items(), 1)):
        raise row.error("the seats need names in order of play, from 'seat 1' and with no gap.")
    with errors_in(row.where, BadFile):
        names = list(seats.values()) or ([] if counted else _in_order_of_play(row.get("players"), usual))
    count = row.whole("players", 1, MAX_SEATS) if counted else len(names) or usual.players
    if names and not seats and row.get("winner"):
        warn(f"{row.source}: the players' names were taken to be in order of play.")
    if names and len(names) != count:
        raise row.error(f"there are {amount(count, 'player')}, but {amount(len(names), 'name')}.")
    with errors_in(row.where, BadFile):
        return games.get(count) or games.setdefault(count, usual.replace(players=count)), names


def _winners(row: SheetRow, game: Game, names: list[str], meaning: Mapping[str, str]) -> tuple[int, ...]:
    """The sides that won. The `meaning` of their column's heading says how seats are counted."""
    cell, seated, sides = row.get("winner"), list(map(plain, names)), game.definition.sides[: game.players]
    if re.fullmatch(r"drawn?|tied?|nobody|noone|none|nowinner", plain(cell)):
        return ()
    places = dict(zip(SHORT_ORDINALS, sides, strict=False)) | dict(zip(ORDINALS, sides, strict=False))
    winners = set()
    for part in [cell] if plain(cell) in seated else _parts(cell):
        if seated.count(plain(part)) == 1:
            winners.add(sides[seated.index(plain(part))])
        elif (place := re.sub(r"(player|seat|team)$", "", plain(part))) in places:
            winners.add(places[place])
        elif number := re.fullmatch(r"(seat|player|team|side|p)?(\d{1,3}(\.0+)?)", plain(part)):
            if not (stated := re.search("[01]", meant := "".join(meaning.values()))):
                columns = dict.fromkeys(meaning, "winner (from 1)")
                raise row.error(f"seats could count from 0 or from 1. Pass columns={columns}, or 'winner (from 0)'.")
            by_team, first = number[1] in ("team", "side") or "team" in meant, int(stated[0])
            numbered = range(len(game.teams)) if by_team else sides
            seat = replace(row, cells={"winner": number[2]}).whole("winner", first, first + len(numbered) - 1)
            winners.add(numbered[seat - first])
        else:
            how = advice(part, names) or "Write a place such as '2nd', or give the names under 'seat 1' and so on."
            raise row.error(f"the winner {part[:60]!r} is not the name of exactly one player. {how}")
    if game.side_noun == "team" and 1 < len(winners) == sum(plain(part) in seated for part in _parts(cell)):
        raise row.error(f"the winners {cell[:60]!r} are not partners in that order of play. Name the teams with 'vs'.")
    return tuple(sorted(winners))


def _scores(row: SheetRow, game: Game) -> tuple[int, ...]:
    cells = list(_cells(row, "score").values())
    for between in (r"[;/]", r"\s[-–:]\s|(?<=\d)[-–:]", r",\s|,(?!\d{3}\b)", r"\s+"):  # "10,250" is one score
        cells = re.split(between, cells[0]) if len(cells) == 1 else cells
    if len(cells) not in (0, game.players, len(game.teams)):
        raise row.error(f"this game needs {len(game.teams)} scores, as in '10; 250', but has {len(cells)}.")
    return tuple(replace(row, cells={"score": cell}).whole("score", -MAX_SCORE, MAX_SCORE) for cell in cells)


def _played(row: SheetRow, game: Game, names: list[str], winner: Mapping[str, str]) -> PlaytestGame:
    if not _is_finished(row):
        return PlaytestGame(game, finished=False)
    turns, rounds = (row.whole(name, 1, MOST) if row.get(name) else None for name in ("turns", "rounds"))
    time = re.sub(r"(?i)(?<=\d)\s*(m|mins?\.?|minutes?)$", "", row.get("minutes"))
    minutes = replace(row, cells={"minutes": time}).number("minutes", 0.01, MOST) if time else None
    winners = _winners(row, game, names, winner)
    drawn, scores = bool(row.get("winner")) and not winners, _scores(row, game)
    if winner and row.get("notes") and not row.get("winner") and not scores:
        raise row.error("did this game end? It has a note and no winner. Write one or 'unfinished', or clear the note.")
    if game.built_in and len(scores) == len(game.teams) and any(scores[side] < max(scores) for side in winners):
        warn(f"{row.where} has a winner whose score is not the highest. Check that the scores are in order of play.")
    return PlaytestGame(game, winners, turns, rounds, minutes, scores, drawn=drawn)


def read_playtests(
    game: Game, source: Source, seats_from: int | None = None, columns: Any = None
) -> list[PlaytestGame]:
    """The games in a CSV or .xlsx file, or in a list of rows. At least one is finished."""
    if not isinstance(columns := {} if columns is None else columns, Mapping):
        raise BadValue(f"columns says what headings mean, as in {{'Length': 'minutes'}}, not {columns!r:.60}.")
    usual = [*_HEADINGS, WINNER, "winners", "who won?", "winner (from 0)", "winner (from 1)", *columns]
    typed = read_rows(source, (), usual=usual, what="playtest sheet")
    meanings = _meanings(typed, columns)
    winner = {heading: meant for heading, meant in meanings.items() if _column(meant) == "winner"}
    allowed = re.findall("[01]", "".join(winner.values()))[:1] or ["0", "1"]
    if seats_from is not None and str(seats_from) not in allowed:
        raise BadValue(f"seats_from must be {listed(allowed, 'or')} for this sheet, not {seats_from!r:.60}.")
    rows = _of_this_game(_games(typed, meanings), game)
    if not any(map(_is_finished, rows)):
        raise BadFile(f"{typed[0].source} has no finished games, with {listed(_RESULTS, 'or')} to compare.")
    *above, last = rows
    if above and isinstance(source, str | os.PathLike | File) and _is_finished(last) and _may_be_total(last, above):
        raise last.error("is this a game? If so, number every game under 'game'. If not, start this row with 'Total'.")
    for before, row in pairwise(rows):
        if re.search(r"\d|^.$", row.get("game")) and _cells(row, "game", "date") == _cells(before, "game", "date"):
            raise row.error(f"this game has the same number as the one above.{_A_ROW_EACH}")
    games = {game.players: game}
    tables = [(row, *_table(row, games, game)) for row in rows]
    if len(games) > 1 and (blank := [row for row in rows if not _cells(row, "players", "seat")]):
        warn(f"{blank[0].where} does not say how many played, so it and any like it were taken to have {game.players}.")
    # A seat 0 rules out counting from 1, and a seat 4 of 4 rules out counting from 0.
    proven = {
        int(row.get("winner") != "0") for row, table, _ in tables if row.get("winner") in ("0", str(table.players))
    }
    if len(firsts := proven if seats_from is None else {seats_from}) == 1:
        winner = {heading: f"{meant}(from{max(firsts)})" for heading, meant in winner.items()}
    return [_played(*table, winner) for table in tables]


def as_rows(games: Sequence[PlaytestGame]) -> list[dict[str, Any]]:
    """Games as a study carries them: with no guess left, no column that is empty, and nobody's name."""
    rows, names = [], ("players", *_RESULTS)
    for one in games:
        won = (
            " and ".join(SHORT_ORDINALS[one.game.teams[side][0]] for side in one.winners)
            if one.finished
            else "unfinished"
        )
        won = "draw" if one.drawn else won
        rows.append([one.game.players, won, one.turns, one.rounds, one.minutes, " ".join(map(str, one.scores))])
    filled = [at for at in range(len(names)) if any(row[at] for row in rows)]
    return [{names[at]: row[at] or None for at in filled} for row in rows]

"""The sheet that a group keeps of its games: a row for each, with whichever columns it has."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from typing import Any
from unicodedata import normalize

from cardlab.basics.english import amount, listed
from cardlab.basics.errors import BadFile, BadValue, advice, close_match, look_up, plain, warn
from cardlab.basics.validation import readings
from cardlab.engine.core import MAX_SEATS
from cardlab.engine.game import Game
from cardlab.files.reading import AnyPath, File
from cardlab.files.sheets import Row, read_rows

Source = AnyPath | File | Iterable[Mapping[str, object]]
Columns = Mapping[str, str | None]

ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")
_IN_FULL = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_PLACES = {word: seat for words in (ORDINALS, _IN_FULL) for seat, word in enumerate(words)}
WINNER = "Winner (1 = first)"  # the printed form's heading, which says how seats are counted
MOST = 1_000_000  # turns, rounds or minutes
MAX_SCORE = 1_000_000_000

_HOW_MANY = r"((no\.?|number|#)of|howmany|total|#)?"
_HEADINGS = {  # in their `plain` form
    "players": rf"{_HOW_MANY}players|playercount",
    "winner": r"(winners?|whowon|wonby|winning(seat|player|team|side))(\((from[01]|[01]=(first|1st)|seat|team)\))?",
    "turns": rf"{_HOW_MANY}turns(played|taken)?",
    "rounds": rf"{_HOW_MANY}rounds(played)?",
    "minutes": r"(time|duration|length|total)?\(?(in)?min(ute)?s?\.?\)?",
    "scores": r"(final)?scores|(score|points)\d|(seat|player|team|p)\d(score|points)",
    "seat 1": r"(seat|player)\d(name)?",
    "game": r"game(name|no\.?|number|#)?|#|no\.?",
    "date": r"date|timestamp",
    "notes": r"notes?|comments?|remarks?",
}
_RESULTS = ("winner", "turns", "rounds", "minutes", "scores")
_NUMBERED = re.compile(r"(seat|player|team|side|p)?(\d{1,3})(?:\.0+)?")
_NO_WINNER = re.compile(r"drawn?|tied?|nobody|noone|none|nowinner")
_EMPTY = re.compile(r"[-–—]*|(?i:n/a|null)|NA|NaN")  # Nan and Na are names
_NOT_NOTED = re.compile(rf"{_EMPTY.pattern}|\?+|(?i:unknown)|nan")
_STOPPED = r"unfinished|(not|never|didn.?t) finish(ed)?|incomplete|abandoned|aborted|gave up|quit|stopped|capped|dnf"
_UNFINISHED = re.compile(rf"(?i)(^|[,;:.(-])\s*((we|game|left|did) )?({_STOPPED})( early| game)?\s*($|[,;:.!()-])")
_SUMMARY = re.compile(r"(?i)((grand |sub-?)?totals?|sum|averages?|avg|mean|median|overall|count)\b")
_A_ROW_EACH = " A row for each game is needed, not one for each player."


@dataclass(frozen=True)
class Played:
    """One game between people. Whatever was not noted is None or empty."""

    game: Game  # with as many players as sat down
    winners: tuple[int, ...] = ()  # sides
    turns: int | None = None
    rounds: int | None = None
    minutes: float | None = None
    scores: tuple[int, ...] = ()
    finished: bool = True


def form_columns(game: Game, *, rounds: bool, scores: bool) -> list[str]:
    """The headings of the printed form."""
    scored = [f"Score {side + 1}" for side in range(len(game.teams))] if scores else []
    return ["Game", "Players", WINNER, "Turns", *(["Rounds"] if rounds else []), "Minutes", *scored, "Notes"]


def _parts(cell: str) -> list[str]:
    """The names or numbers that one cell lists."""
    between = " " if re.fullmatch(r"\d( \d)+", cell) else r"(?i)\s*(?:[,;/&+]|\b(?:and|vs?\.?)\s)\s*"
    return [part for part in re.split(between, cell) if part]


def _kind(heading: object) -> str | None:
    return next((kind for kind, form in _HEADINGS.items() if re.fullmatch(form, plain(heading).rstrip("?:"))), None)


def _title(cell: str) -> str:
    """The letters that name a game, or none if the cell only numbers it."""
    typed = normalize("NFKD", cell).lower().replace("&", "and")
    letters = re.sub(r"^(game|play|no)(?![a-z])|\d(st|nd|rd|th)|\bthe\b|[\W\d_]", "", typed)
    return letters if len(letters) > 1 else ""


def _meanings(rows: Sequence[Row], columns: Columns) -> dict[str, str]:
    """The known heading that each column stands for. An unknown one is refused, as it may change what a row means."""
    name, headings = rows[0].source, {heading: heading for row in rows for heading in row.cells}
    given = {look_up(f"column of {name} headed", heading, headings): meant for heading, meant in columns.items()}
    choices, unsure = f"A column is one of {', '.join(_HEADINGS)}, or None to leave it out.", {}
    if wrong := [meant for meant in given.values() if not _kind(meant) and plain(meant) != "none"]:
        raise BadValue(f"columns has {wrong[0]!r:.60}. {choices}")
    for heading in (each for each in headings if each not in given):
        cells, words = "".join(row.cells.get(heading, "") for row in rows), re.split(r"\W+", heading.lower())
        if cells and (not _kind(heading) or (_kind(heading) == "seat 1" and not any(map(str.isalpha, cells)))):
            likely = (kind for kind in map(_kind, words) if kind in ("players", *_RESULTS))
            unsure[heading] = "minutes" if words in (["time"], ["length"], ["duration"]) else next(likely, None)
    if unsure:
        hint = _A_ROW_EACH * any(plain(heading) in ("player", "name", "playername") for heading in unsure)
        how = f"{choices} Correct this guess, and pass it or put it in the study: columns={given | unsure}"
        raise BadFile(f"{name}: it is not clear what is under {listed(map(repr, unsure))}.{hint} {how}")
    return {heading: plain(meant) for heading, meant in (headings | given).items() if _kind(meant)}


class _Sheet:
    """The rows that are games, and which of their headings holds what."""

    def __init__(self, game: Game, rows: Sequence[Row], columns: Columns, *, is_file: bool) -> None:
        self.game, self.name, self.is_file, self.meant = game, rows[0].source, is_file, _meanings(rows, columns)
        self._sized = cache(lambda players: game if players == game.players else game.replace(players=players))
        self.number = {heading: re.sub(r"\(.*|\D", "", meant) for heading, meant in self.meant.items()}
        in_order = sorted(self.number, key=self.number.__getitem__)
        self.of = {kind: [each for each in in_order if _kind(self.meant[each]) == kind] for kind in _HEADINGS}
        for pair in (pair for kind in ("players", "seat 1", *_RESULTS) for pair in pairwise(self.of[kind])):
            if self.number[pair[0]] == self.number[pair[1]]:
                raise BadFile(f"{self.name}: {listed(map(repr, pair))} could each be the same thing. Keep just one.")
        filled = [row for row in rows if self.cells(row, *_RESULTS) or _UNFINISHED.search(self.cell(row, "notes"))]
        self.rows = self._of_this_game(self._without_totals(filled))
        if not any(map(self.finished, self.rows)):
            raise BadFile(f"{self.name} has no finished games, with {listed(_RESULTS, 'or')} to compare.")
        self.won = "".join(self.meant[heading] for heading in self.of["winner"])  # which may say how seats count
        self.by_seat = any(re.search(r"\d", self.cell(row, "winner")) for row in self.rows)  # then a word is no name
        for above, row in pairwise(self.rows):
            same = self.cells(above, "game", "date") == self.cells(row, "game", "date")
            if same and any(re.search(r"\d|^.$", cell) for cell in self.cells(row, "game").values()):
                raise row.error(f"this game has the same number as the one above.{_A_ROW_EACH}")

    def cells(self, row: Row, *kinds: str) -> dict[str, str]:
        """The cells of these kinds in which something was noted, by heading."""
        cells = ((heading, row.cells.get(heading, "")) for kind in kinds for heading in self.of[kind])
        seats = (row.cells.get(heading, "") for heading in self.of["seat 1"])
        names = [cell for cell in seats if not _EMPTY.fullmatch(cell) and (self.is_file or cell != "nan")]
        return {heading: cell for heading, cell in cells if cell in names or not _NOT_NOTED.fullmatch(cell)}

    def cell(self, row: Row, *kinds: str) -> str:
        return "; ".join(self.cells(row, *kinds).values())

    def _without_totals(self, rows: Sequence[Row]) -> list[Row]:
        def is_labelled(row: Row) -> bool:
            label = next((cell for heading, cell in row.cells.items() if cell and heading not in self.of["notes"]), "")
            return bool(_SUMMARY.match(label)) and not (self.cell(row, "winner") and label in self.cell(row, "seat 1"))

        def adds_up(heading: str, cell: str) -> bool:
            values = [float(each[-1]) for row in above if (each := readings(row.cells.get(heading, "")))]
            figures = [sum(values), *[sum(values) / len(values)] * marked] if len(values) > 1 else []
            return any(abs(float(value) - figure) <= 0.5 for value in readings(cell) for figure in figures)

        games = [row for row in rows if not is_labelled(row)]
        # Totals with no label come last, and lack the number, date or winner that marks a row as a game.
        mark = next((kind for kind in ("game", "date", "winner") if games and self.cell(games[0], kind)), "")
        above = games[: max((at for at, row in enumerate(games, 1) if mark and self.cell(row, mark)), default=-1)]
        marked = bool(mark) and all(self.cell(row, mark) for row in above)
        for row in (row for row in games[len(above) :] if self.is_file and self.finished(row)):
            if all(adds_up(*each) for each in self.cells(row, "players", *_RESULTS).items()):
                games.remove(row)
            elif marked and mark != "winner" and not self.cell(row, "winner"):
                raise row.error(f"is this a game? Fill in its {self.of[mark][0]!r}, or write 'Total' there.")
        for place in sorted({row.where for row in rows} - {row.where for row in games}):
            warn(f"{place} looks like a total or an average, and was left out.")
        return games

    def _of_this_game(self, rows: list[Row]) -> list[Row]:
        titles = [next(filter(_title, self.cells(row, "game").values()), "") for row in rows]
        ours, keys = {_title(self.game.title), _title(self.game.name)}, list(map(_title, titles))
        if not (others := [title for title, key in zip(titles, keys, strict=True) if key and key not in ours]):
            return rows
        for row, title, key in zip(rows, titles, keys, strict=True):
            alike = close_match(key, ours) or any(key in each or each in key for each in ours)
            if key not in ours and (alike or ours.isdisjoint(keys)):
                how = f"Give each row its game's name, or count them all with columns={dict.fromkeys(self.of['game'])}"
                raise row.error(f"is {repr(title[:60]) if title else 'this'} a game of {self.game.title}? {how}")
        warn(f"{self.name}: {amount(len(others), 'game')} left out, of {listed(sorted(set(others))):.200}.")
        return [row for row, key in zip(rows, keys, strict=True) if key in ours]

    def finished(self, row: Row) -> bool:
        winner, notes, stopped = self.cell(row, "winner"), self.cell(row, "notes"), rf"(?i)\b({_STOPPED})\b"
        if re.search(stopped, winner) or _UNFINISHED.search(notes):
            return False
        if re.search(stopped, notes) and not winner:
            raise row.error("the notes leave it open whether this game ended. Write its winner, or 'unfinished'.")
        return True

    def table(self, row: Row) -> tuple[Game, list[str]]:
        """The game for as many as played, and who sat where, if the row says."""
        seats, players = self.cells(row, "seat 1"), self.cell(row, "players")
        start = 0 if "0" in map(self.number.get, self.of["seat 1"]) else 1
        if any(int(self.number[heading]) != seat for seat, heading in enumerate(seats, start)):
            raise row.error("a seat is empty, but a later one is not. Give the names in order of play, with no gap.")
        counted = re.match(r"[-+\d]", players)
        names = list(seats.values()) or ([] if counted else _parts(players))
        count = row.whole(self.of["players"][0], 1, MAX_SEATS) if counted else len(names) or self.game.players
        if len(names) not in (0, count):
            raise row.error(f"there are {amount(count, 'player')}, but {amount(len(names), 'name')}.")
        try:
            return self._sized(count), names
        except BadValue as error:
            raise row.error(f"{self.game.title} cannot have {amount(count, 'player')}. {error}") from None

    def winners(self, row: Row, first: int) -> Iterator[int]:
        """The sides that won, if the seat that plays first has the number `first`."""
        (game, names), cell = self.table(row), self.cell(row, "winner")
        seated, sides = list(map(plain, names)), game.definition.sides
        for part in [] if _NO_WINNER.fullmatch(plain(cell)) else [cell] if plain(cell) in seated else _parts(cell):
            place = _PLACES.get(re.sub(r"(player|seat|team)$", "", plain(part)))
            if seated.count(plain(part)) > 1:
                raise row.error(f"two players are named {part[:60]!r}.")
            if plain(part) in seated:
                if not self.cell(row, "seat 1"):
                    warn(f"{self.name}: the names under {self.of['players'][0]!r} were taken to be in order of play.")
                yield sides[seated.index(plain(part))]
            elif number := _NUMBERED.fullmatch(plain(part)):
                teams = number[1] in ("team", "side") or "team" in self.won
                among = range(len(game.teams)) if teams else sides[: game.players]
                if not first <= int(number[2]) < first + len(among):
                    raise row.error(f"the winner must be from {first} to {first + len(among) - 1}, not {number[2]}.")
                yield among[int(number[2]) - first]
            elif place is not None and place < game.players:
                yield sides[place]
            elif names or place is not None or self.by_seat or not re.fullmatch(r"[^\W\d][\w.'’-]*( \S+)?", part):
                choices = advice(part, names or [*ORDINALS[: game.players], "draw", "unfinished"])
                raise row.error(f"the winner {part[:60]!r} is not one of the players. {choices}")
            else:
                warn(f"{self.name}: winners are named, but not who sat where, so wins were left out. Add 'seat 1'.")

    def scores(self, row: Row, game: Game) -> tuple[int, ...]:
        cells = self.cells(row, "scores")
        if len(cells) == 1:  # A comma before three digits may mark thousands, so it never parts two scores.
            cell, marks = self.cell(row, "scores"), (r"[;/]", r"\s[-–:]\s|(?<=\d)[-–:]", r",\s|,(?!\d{3}\b)", r"\s+")
            parts = max((re.split(mark, cell) for mark in marks), key=lambda parts: len(parts) > 1)
            cells = {f"score {at}": part.strip() for at, part in enumerate(parts, 1)}
        if len(cells) not in (0, game.players, len(game.teams)):
            sides = amount(len(game.teams), "player" if game.players == len(game.teams) else "team")
            raise row.error(f"a game of {sides} needs a score for each, as in '10; 250', but this has {len(cells)}.")
        return tuple(replace(row, cells=cells).whole(heading, -MAX_SCORE, MAX_SCORE) for heading in cells)

    def played(self, row: Row, first: int) -> Played:
        game, _ = self.table(row)
        if not self.finished(row):
            return Played(game, finished=False)
        turns, rounds = (row.whole(self.of[n][0], 1, MOST) if self.cell(row, n) else None for n in ("turns", "rounds"))
        if ":" in (time := re.sub(r"(?i)(?<=\d)\s*(m|mins?\.?|minutes?)$", "", self.cell(row, "minutes"))):
            raise row.error(f"{time[:60]!r} could be hours or minutes. Write the minutes as a number, such as 25.")
        minutes = replace(row, cells={"minutes": time}).number("minutes", 0.01, MOST) if time else None
        return Played(game, tuple(sorted({*self.winners(row, first)})), turns, rounds, minutes, self.scores(row, game))


def read_playtests(game: Game, source: Source, seats_from: int | None = None, columns: Any = None) -> list[Played]:
    """The games in a CSV or .xlsx file, or in a list of rows. At least one is finished."""
    if not isinstance(columns := {} if columns is None else columns, Mapping):
        raise BadValue(f"columns says what headings mean, as in {{'Length': 'minutes'}}, not {columns!r:.60}.")
    usual = [*_HEADINGS, WINNER, "winners", "who won?", "winner (from 0)", "winner (from 1)", "score 1", *columns]
    rows = read_rows(source, (), usual=usual, what="playtest sheet")
    sheet = _Sheet(game, rows, columns, is_file=isinstance(source, str) or not isinstance(source, Iterable))
    headed = [int(digit) for digit in re.findall(r"[01]", sheet.won)[:1]] or [0, 1]
    if isinstance(seats_from, bool) or seats_from not in (None, *headed):
        raise BadValue(f"seats_from must be {listed(headed, 'or')} to agree with this sheet, not {seats_from!r:.60}.")
    firsts, fits = headed if seats_from is None else [seats_from], {}
    for first in firsts:
        with suppress(BadFile):
            fits[first] = [sheet.played(row, first) for row in sheet.rows]
    how = f"Pass columns={dict.fromkeys(sheet.of['winner'], 'winner (from 1)')}, or 'winner (from 0)'."
    if len(fits) > 1 and fits[0] != fits[1]:
        raise BadFile(f"{sheet.name}: the winners' seats could count from 0 or from 1. {how}")
    if 0 < len(fits) < len(firsts):
        warn(f"{sheet.name}: only seats counted from {max(fits)} fit the winners, so they were read so. {how}")
    return fits[max(fits)] if fits else [sheet.played(row, firsts[-1]) for row in sheet.rows]  # which names the fault


def as_rows(games: Sequence[Played]) -> list[dict[str, Any]]:
    """Games as a study carries them: with no guess left, no column that is empty, and nobody's name."""
    rows, headings = [], ("players", *_RESULTS)
    for one in games:
        won = " and ".join(ORDINALS[one.game.teams[side][0]] for side in one.winners) if one.finished else "unfinished"
        rows.append([one.game.players, won, one.turns, one.rounds, one.minutes, " ".join(map(str, one.scores))])
    filled = [at for at in range(len(headings)) if any(row[at] for row in rows)]
    return [{headings[at]: row[at] or None for at in filled} for row in rows]

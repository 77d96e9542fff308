"""The sheet that a group keeps of its games: a row for each, with whichever columns it has."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cardlab.basics.english import amount, listed
from cardlab.basics.errors import BadFile, BadValue, advice, plain, warn
from cardlab.engine.core import MAX_SEATS
from cardlab.engine.game import Game, definition_of, ruleset_of
from cardlab.files.decks import headings, warn_of_columns_left_out
from cardlab.files.reading import AnyPath, File
from cardlab.files.sheets import Row, read_rows

Source = AnyPath | File | Iterable[Mapping[str, object]]

ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")
_IN_FULL = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_PLACES = {word: seat for words in (ORDINALS, _IN_FULL) for seat, word in enumerate(words)}
WINNER = "Winner (1 = first)"  # the printed form's heading, which says how seats are counted
MOST = 1_000_000  # turns, rounds or minutes
MAX_SCORE = 1_000_000_000

# Each is matched with a heading in its `plain` form.
_HOW_MANY = r"(?:(?:no\.?|number|#)of|total|#)?"
_HEADINGS = {
    "players": rf"{_HOW_MANY}players|playercount",
    "winner": r"(winners?|whowon\??|wonby|winning(seat|player|team|side))(\(.*\))?",
    "turns": rf"{_HOW_MANY}turns(played|taken)?",
    "rounds": rf"{_HOW_MANY}rounds(played)?",
    "minutes": r"(time|duration|length|total)?\(?(in)?min(ute)?s?\.?\)?",
    "scores": r"(final)?scores",
    "outcome": r"outcome",
}
_SEAT = re.compile(r"(seat|player)\d")
_LETTER = re.compile(r"[^\W\d_]")
_ASIDE = re.compile(r"game(no\.?|number|#)?|#|no\.?|date|notes?|comments?")  # left out with no warning
_NUMBERED = re.compile(r"(seat|player|team|side|p)?(\d{1,3})(?:\.0+)?")
_NOT_NOTED = re.compile(r"[-–—?]*|n/?a|nan|null|unknown")
_NO_WINNER = re.compile(r"drawn?|tied?|nobody|noone|none")
_UNFINISHED = re.compile(r"unfinished|abandoned|stopped|capped|dnf")
_SUMMARY = re.compile(r"((grand|sub)?totals?|sum|averages?|avg\.?|mean|median):?")
_USUAL = [
    *_HEADINGS, WINNER, "winners", "who won", "winner (from 0)", "winner (from 1)",
    *(f"score {number}" for number in range(MAX_SEATS + 1)),
]  # fmt: skip


@dataclass(frozen=True)
class Played:
    """One game between people. Whatever was not noted is None or empty."""

    game: Game  # with as many players as sat down
    winners: tuple[int, ...] = ()  # sides
    turns: int | None = None
    rounds: int | None = None
    minutes: float | None = None
    scores: tuple[int, ...] = ()

    def row(self) -> dict[str, Any]:
        """As a row that reads back the same, with nothing left to be guessed."""
        winner = " and ".join(ORDINALS[self.game.teams[side][0]] for side in self.winners)
        cells = {"winner": winner or None, "turns": self.turns, "rounds": self.rounds, "minutes": self.minutes}
        return {"players": self.game.players, **cells, "scores": " ".join(map(str, self.scores)) or None}


def form_columns(game: Game, *, rounds: bool, scores: bool) -> list[str]:
    """The headings of the printed form."""
    scored = [f"Score {side + 1}" for side in range(len(game.teams))] if scores else []
    return ["Game", "Players", WINNER, "Turns", *(["Rounds"] if rounds else []), "Minutes", *scored, "Notes"]


def _parts(cell: str) -> list[str]:
    """The names or numbers that one cell lists."""
    if re.fullmatch(r"\d( \d)+", cell):
        return cell.split()
    return [part for part in re.split(r"(?i)\s*(?:[,;/&+]|\b(?:and|vs?\.?)\s)\s*", cell) if part]


def _with_word(word: str, known: Sequence[str]) -> list[str]:
    return [heading for heading in known if word in plain(heading)]


class _Sheet:
    """The rows, and which of their headings holds what."""

    def __init__(self, game: Game, rows: Sequence[Row]) -> None:
        self.game, self.name, self._sizes = game, rows[0].source, {game.players: game}
        known, self.heading = headings(rows), dict[str, str]()
        for column, pattern in _HEADINGS.items():
            found = [each for each in known if re.fullmatch(pattern, plain(each))]
            if len(found) > 1:
                raise BadFile(f"{self.name}: {listed(map(repr, found))} could each be the {column}. Keep just one.")
            if found:
                self.heading[column] = found[0]
        # Numbers under "Player 1" might be anything, so only names are taken.
        named = (each for each in known if any(_LETTER.search(row.cells.get(each, "")) for row in rows))
        self.seats = sorted((each for each in named if _SEAT.fullmatch(plain(each))), key=lambda each: each[-1])
        self.scores = sorted(_with_word("score", known) or _with_word("points", known), key=plain)
        if len(self.scores) == 1 or "scores" in self.heading:
            self.scores = []
        if not self.scores and not set(self.heading) - {"players", "outcome"}:
            raise BadFile(
                f"{self.name} has nothing to compare. Head at least one column 'winner', 'turns', 'rounds' or "
                "'minutes', or give a score column for each player: 'score 1', 'score 2' and so on."
            )
        aside = [each for each in known if _ASIDE.fullmatch(plain(each))]
        warn_of_columns_left_out(rows, [*self.heading.values(), *self.seats, *self.scores, *aside])
        self.rows = [row for row in map(self._noted, rows) if self._is_a_finished_game(row)]

    @staticmethod
    def _noted(row: Row) -> Row:
        return replace(
            row, cells={key: cell for key, cell in row.cells.items() if not _NOT_NOTED.fullmatch(plain(cell))}
        )

    def _is_a_finished_game(self, row: Row) -> bool:
        if any(_SUMMARY.fullmatch(plain(cell)) for key, cell in row.cells.items() if "note" not in plain(key)):
            warn(f"{row.where} looks like a total or an average, and was left out.")
            return False
        if any(_UNFINISHED.fullmatch(plain(self.cell(row, column))) for column in ("winner", "outcome")):
            warn(f"{self.name}: unfinished games were left out.")
            return False
        told = [heading for column, heading in self.heading.items() if column != "players"]
        return any(heading in row.cells for heading in (*told, *self.scores))

    def cell(self, row: Row, column: str) -> str:
        return row.cells.get(self.heading.get(column, ""), "")

    def _listed_players(self, row: Row) -> list[str]:
        cell = self.cell(row, "players")
        return [] if re.match(r"[-+\d]", cell) else _parts(cell)

    def names(self, row: Row) -> list[str]:
        """Who sat where, if the row says."""
        if seated := [row.cells[heading] for heading in self.seats if heading in row.cells]:
            return seated
        return self._listed_players(row)

    def game_of(self, row: Row) -> Game:
        count = len(self.names(row)) or self.game.players
        if self.cell(row, "players") and not self._listed_players(row):
            count = row.whole(self.heading["players"], 1, MAX_SEATS)
        if len(self.names(row)) not in (0, count):
            raise row.error(f"there are {amount(count, 'player')}, but {amount(len(self.names(row)), 'name')}.")
        if count not in self._sizes:
            if "players" not in ruleset_of(self.game).settings:
                raise row.error(f"{self.game.title} is for {self.game.players} players, not {count}.")
            try:
                self._sizes[count] = self.game.replace(players=count)
            except BadValue as error:
                raise row.error(str(error)) from None
        return self._sizes[count]

    def count(self, row: Row, column: str) -> int | None:
        return row.whole(self.heading[column], 1, MOST) if self.cell(row, column) else None

    def minutes(self, row: Row) -> float | None:
        if not (cell := self.cell(row, "minutes")):
            return None
        if ":" in cell:
            raise row.error(f"{cell[:60]!r} could be hours or minutes. Write the minutes as a number, such as 25.")
        bare = re.sub(r"(?i)(?<=\d)\s*(m|mins?\.?|minutes?)$", "", cell)
        return replace(row, cells={"minutes": bare}).number("minutes", 0.01, MOST)

    def scores_of(self, row: Row) -> tuple[int, ...]:
        cells = {heading: row.cells[heading] for heading in self.scores if heading in row.cells}
        if cell := self.cell(row, "scores"):
            between = r",?\s+|\s*[;/]\s*" if re.search(r"[\s;/]", cell) else r",|(?<=\d)[-–:]"
            cells = {f"score {at}": part for at, part in enumerate(re.split(between, cell), 1)}
        game = self.game_of(row)
        if len(cells) not in (0, game.players, len(game.teams)):
            sides = amount(len(game.teams), "player" if game.players == len(game.teams) else "team")
            raise row.error(f"a game of {sides} needs a score for each, or none, but this has {len(cells)}.")
        return tuple(replace(row, cells=cells).whole(heading, -MAX_SCORE, MAX_SCORE) for heading in cells)

    def _numbers(self, row: Row) -> list[tuple[int, int]]:
        """Each winner that is given by number, and how many seats or teams there are to be numbered."""
        game, teams = self.game_of(row), "team" in plain(self.heading.get("winner", ""))
        names = set(map(plain, self.names(row)))
        found = (
            _NUMBERED.fullmatch(part) for part in map(plain, _parts(self.cell(row, "winner"))) if part not in names
        )
        return [
            (int(each[2]), len(game.teams) if teams or each[1] in ("team", "side") else game.players)
            for each in found
            if each
        ]

    def first_seat(self, given: int | None) -> int:
        """The number of the seat that plays first: as given, as the heading says, or the only one that fits."""
        heading = self.heading.get("winner", "")
        said = re.search(r"from([01])|([01])(?:=|is|goes|plays)?(?:first|1st)", plain(heading))
        headed = int(said[1] or said[2]) if said else given
        if given not in (None, headed):
            raise BadFile(f"{self.name}: the heading {heading!r} does not agree with seats_from={given}.")
        if headed is not None:
            return int(headed)
        numbers = [each for row in self.rows for each in self._numbers(row)]
        from_0, from_1 = any(number == 0 for number, _ in numbers), any(number == last for number, last in numbers)
        how = "Head the column 'winner (from 1)' or 'winner (from 0)', or pass seats_from=1 or seats_from=0."
        if from_0 and from_1:
            raise BadFile(
                f"{self.name}: the winners fit neither seats from 0 nor seats from 1. For a draw, write 'draw'."
            )
        if numbers and not (from_0 or from_1):
            raise BadFile(f"{self.name}: the winners' seats could count from 0 or from 1. {how}")
        if numbers:
            warn(f"{self.name}: only seats counted from {int(from_1)} fit the winners, so they were read so. {how}")
        return int(from_1)

    def winners(self, row: Row, first: int) -> tuple[int, ...]:
        cell, game, names = self.cell(row, "winner"), self.game_of(row), [plain(name) for name in self.names(row)]
        if not cell or _NO_WINNER.fullmatch(plain(cell)):
            return ()
        sides, seats = definition_of(game).sides, []
        for number, among in self._numbers(row):
            if not first <= number < first + among:
                raise row.error(f"the winner must be from {first} to {first + among - 1}, not {number}.")
            seats.append(number - first if among == game.players else game.teams[number - first][0])
        for part in [cell] if plain(cell) in names else _parts(cell):
            place = _PLACES.get(re.sub(r"(player|seat|team)$", "", plain(part)))
            if plain(part) in names:
                seats.append(self._seat_named(row, part))
            elif place is not None and place < game.players:
                seats.append(place)
            elif _NUMBERED.fullmatch(plain(part)):
                continue
            elif names or place is not None or not _LETTER.search(part):
                choices = advice(part, self.names(row) or ORDINALS[: game.players])
                raise row.error(f"the winner {part[:60]!r} is not one of the players. {choices}")
            else:
                warn(
                    f"{self.name}: winners are named, but not who sat where, so those wins were left out. "
                    "Add the columns 'seat 1', 'seat 2' and so on, with the names in order of play."
                )
                return ()
        return tuple(sorted({sides[seat] for seat in seats}))

    def _seat_named(self, row: Row, name: str) -> int:
        names = [plain(each) for each in self.names(row)]
        if names.count(plain(name)) > 1:
            raise row.error(f"two players are named {name[:60]!r}.")
        if not any(heading in row.cells for heading in self.seats):
            warn(f"{self.name}: the names under {self.heading['players']!r} were taken to be in order of play.")
        return names.index(plain(name))


def read_playtests(game: Game, source: Source, seats_from: int | None = None) -> list[Played]:
    """The finished games in a CSV or .xlsx file, or in a list of rows."""
    if isinstance(seats_from, bool) or seats_from not in (None, 0, 1):
        raise BadValue(f"seats_from is the number of the seat that plays first, 0 or 1, not {seats_from!r:.60}.")
    sheet = _Sheet(game, read_rows(source, (), usual=_USUAL, what="playtest sheet"))
    if not sheet.rows:
        raise BadFile(f"{sheet.name} has no finished games.")
    first = sheet.first_seat(seats_from)
    return [
        Played(
            sheet.game_of(row),
            sheet.winners(row, first),
            sheet.count(row, "turns"),
            sheet.count(row, "rounds"),
            sheet.minutes(row),
            sheet.scores_of(row),
        )
        for row in sheet.rows
    ]


def as_rows(games: Sequence[Played]) -> list[dict[str, Any]]:
    """Games as a study carries them, without the columns that are empty, and without anybody's name."""
    rows = [each.row() for each in games]
    filled = [column for column in rows[0] if any(row[column] is not None for row in rows)]
    return [{column: row[column] for column in filled} for row in rows]

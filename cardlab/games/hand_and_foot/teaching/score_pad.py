"""What is entered in the scorer: kept as it was typed, so that a slip loses nothing, and saved as JSON."""

import json
import re
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field

from cardlab.basics.english import amount
from cardlab.basics.errors import BadFile, BadValue, CardlabError
from cardlab.basics.models import Model, validate, whole
from cardlab.engine.core import MAX_SEATS
from cardlab.engine.events import Event
from cardlab.engine.game import Game
from cardlab.files.documents import parse_json
from cardlab.games.hand_and_foot.definition import options_of
from cardlab.games.hand_and_foot.picture.counting import count
from cardlab.games.hand_and_foot.rules.cards import JOKER, NAMES, RANKS, THREE, TWO
from cardlab.games.hand_and_foot.rules.options import MAX_ROUNDS, card_words
from cardlab.games.hand_and_foot.rules.position import MAX_SCORE, card_named
from cardlab.games.hand_and_foot.rules.state import MAX_CARDS, MAX_SETS, TEAMS
from cardlab.games.hand_and_foot.rules.wording import plural

KIND, FORMAT = "hand-and-foot score sheet", 1
SET_RANKS = NAMES[THREE : RANKS + 1]  # the last, the 2, stands for a set of wilds
WHOLE_NUMBER = r"[+-]?\d{1,18}"
EachTeam = Field(min_length=TEAMS, max_length=TEAMS)
EachSeat = Field(min_length=MAX_SEATS, max_length=MAX_SEATS)


class _Entry(Model):
    model_config = ConfigDict(frozen=False, coerce_numbers_to_str=True)


class SetEntry(_Entry):
    rank: Literal[SET_RANKS]  # type: ignore[valid-type]
    naturals: str = "0"
    wilds: str = "0"  # those that are not entered as Jokers
    jokers: str = "0"


class SeatEntry(_Entry):
    held: str = ""
    foot: str = ""
    cut: bool = False


class RoundEntry(_Entry):
    number: str = "1"
    scores: Annotated[list[str], EachTeam] = Field(default=["0", "0"])  # before the round
    sets: Annotated[list[Annotated[list[SetEntry], Field(max_length=MAX_SETS)]], EachTeam] = Field(default=[[], []])
    seats: Annotated[list[SeatEntry], EachSeat] = Field(default_factory=lambda: [SeatEntry() for _ in range(MAX_SEATS)])
    out: str = ""  # a seat's number


class Pad(_Entry):
    """A game's rounds so far. The last is the one being entered."""

    names: Annotated[list[str], EachSeat] = Field(default=[""] * MAX_SEATS)
    rounds: list[RoundEntry] = Field(min_length=1, max_length=MAX_ROUNDS)

    def named(self, game: Game) -> list[str]:
        return [self.names[seat].strip() or f"Player {seat + 1}" for seat in range(game.players)]

    def out(self, game: Game) -> int | None:
        return next((seat for seat in range(game.players) if str(seat) == self.rounds[-1].out), None)


# Counting


def _number(what: str, typed: str, low: int, high: int) -> int:
    typed = typed.strip() or "0"
    return whole(what, int(typed) if re.fullmatch(WHOLE_NUMBER, typed) else typed, low, high)


def _cards(game: Game, what: str, typed: str) -> list[str]:
    try:
        return [NAMES[card_named(word, options_of(game).has_red_threes)] for word in card_words(typed)]
    except BadValue as error:
        raise BadValue(f"{what}: {error}") from None


def wilds_differ(game: Game) -> bool:
    return options_of(game).two_points != options_of(game).joker_points


def _laid(game: Game, entered: RoundEntry, held: list[str]) -> list[list[list[str]]]:
    """Each team's sets as cards. Where 2s and Jokers count the same, any that nobody holds will do."""
    options = options_of(game)
    spare = [NAMES[wild] for wild in (TWO, JOKER) for _ in range(options.copies[wild] - held.count(NAMES[wild]))]
    teams: list[list[list[str]]] = [[], []]
    for sets, entries in zip(teams, entered.sets, strict=True):
        for entry in entries:
            ranks = plural(entry.rank)
            naturals = 0 if ranks == "wilds" else _number(f"The number of {ranks}", entry.naturals, 0, MAX_CARDS)
            twos = _number(f"The number of wilds with the {ranks}", entry.wilds, 0, MAX_CARDS)
            jokers = _number(f"The number of Jokers with the {ranks}", entry.jokers, 0, MAX_CARDS)
            if wilds_differ(game):
                wilds = ["2"] * twos + ["joker"] * jokers
            elif twos + jokers <= len(spare):
                wilds = [spare.pop(0) for _ in range(twos + jokers)]
            else:
                most = options.copies[TWO] + options.copies[JOKER]
                raise BadValue(f"There are too many wilds: {options.decks} decks have only {most}.")
            sets.append([entry.rank] * naturals + wilds)
    return teams


def counted(game: Game, pad: Pad) -> list[Event]:
    """The count of the round being entered, and the end of the game if that is what it comes to."""
    entered, names, out, size = pad.rounds[-1], pad.named(game), pad.out(game), options_of(game).foot
    seats = entered.seats[: game.players]
    hands = [_cards(game, f"Cards held by {name}", seat.held) for name, seat in zip(names, seats, strict=True)]
    feet = [_cards(game, f"The foot of {name}", seat.foot) for name, seat in zip(names, seats, strict=True)]
    for name, foot in zip(names, feet, strict=True):
        if len(foot) not in (0, size):
            raise BadValue(
                f"An unplayed foot has {size} cards, but that of {name} has {len(foot)}. "
                "If it was picked up, enter what is left of it as cards held."
            )
    if out is not None and (left := len(hands[out] + feet[out])):
        raise BadValue(f"{names[out]} cannot have gone out with {amount(left, 'card')} left.")
    return count(
        game.adjusted({"max_rounds": MAX_ROUNDS}),  # people are not stopped as bots are
        out,
        hands=hands,
        feet=feet,
        in_foot=[seat for seat, foot in enumerate(feet) if not foot],
        sets=_laid(game, entered, [card for pile in hands + feet for card in pile]),
        exact_cuts=[at for at, seat in enumerate(seats) if seat.cut],
        round=_number("The round", entered.number, 1, options_of(game).rounds or MAX_ROUNDS),
        scores=[_number("A score", score, -MAX_SCORE, MAX_SCORE) for score in entered.scores],
    )


# Saving


class _Saved(Model):
    kind: str
    format: int
    options: dict[str, Any]
    pad: Pad


def to_text(game: Game, pad: Pad) -> str:
    content = {"kind": KIND, "format": FORMAT, "options": game.options, "pad": pad.model_dump()}
    return json.dumps(content, indent=1, ensure_ascii=False) + "\n"


def from_text(game: Game, text: str, name: str) -> tuple[Game, Pad]:
    """A saved sheet, and `game` under the rules that it was kept by."""
    content = parse_json(text, name)
    if not isinstance(content, dict) or content.get("kind") != KIND:
        raise BadFile(f"{name} is not a Hand and Foot score sheet. Open a file that “Save this sheet” made.")
    if content.get("format") != FORMAT:
        raise BadFile(f"{name} has format {content.get('format')!r:.20}, and this cardlab reads format {FORMAT}.")
    try:
        saved = validate(_Saved, content, "key")
        return game.printed().adjusted(saved.options), saved.pad
    except CardlabError as error:
        raise BadFile(f"{name}: {error}") from None

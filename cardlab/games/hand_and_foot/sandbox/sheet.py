"""A score sheet for a real table: what is entered, how it is counted, and its file."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field

from cardlab.basics.english import amount, usual_names
from cardlab.basics.errors import BadFile, BadValue, errors_in
from cardlab.basics.validation import Model, validate, whole
from cardlab.engine.core import MAX_SEATS, NOTHING, next_round
from cardlab.engine.events import ALL_UP, Event
from cardlab.engine.game import HOUSE_RULES, Game
from cardlab.engine.state import opened
from cardlab.files.reading import parse_json
from cardlab.games.hand_and_foot.definition import options_of
from cardlab.games.hand_and_foot.position import MAX_SCORE, card_named, lay_out
from cardlab.games.hand_and_foot.rules.cards import JOKER, NAMES, RANKS, THREE, TWO, plural
from cardlab.games.hand_and_foot.rules.options import MAX_ROUNDS, HandAndFootPosition, card_words
from cardlab.games.hand_and_foot.rules.play import end_game, game_is_over, score_round
from cardlab.games.hand_and_foot.rules.state import MAX_CARDS, MAX_SETS, TEAMS

# What is entered is kept as it was typed, so that a slip loses nothing, and saved as JSON.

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
    """A game's rounds so far. The last is the one that is counted."""

    names: Annotated[list[str], EachSeat] = Field(default=[""] * MAX_SEATS)
    rounds: list[RoundEntry] = Field(min_length=1, max_length=MAX_ROUNDS)

    def named(self, game: Game) -> list[str]:
        return [self.names[seat].strip() or usual for seat, usual in enumerate(usual_names(game.players))]

    def out(self, game: Game) -> int | None:
        return next((seat for seat in range(game.players) if str(seat) == self.rounds[-1].out), None)


# Counting


def count_position(game: Game, out: int | None = None, **keys: object) -> list[Event]:
    """Score the cards of a position as if the round had just ended, with the game's own scoring."""
    state = opened(game.blank.copy())
    core = state.core
    core.logging = True
    next_round(core)
    lay_out(state, validate(HandAndFootPosition, keys, "position key"))
    core.went_out = NOTHING if out is None else out
    core.to_move = out or 0
    for hook in game.definition.round_end_hooks:
        hook(state)
    score_round(state, core.went_out)
    if game_is_over(state):
        end_game(state)
    return game.read_events(core.events[: core.n_events], ALL_UP)


def _number(what: str, typed: str, low: int, high: int) -> int:
    typed = typed.strip() or "0"
    return whole(what, int(typed) if re.fullmatch(WHOLE_NUMBER, typed) else typed, low, high)


def _cards(game: Game, what: str, typed: str) -> list[str]:
    with errors_in(what):
        return [NAMES[card_named(word, options_of(game).has_red_threes)] for word in card_words(typed)]


def wilds_differ(game: Game) -> bool:
    """Whether 2s and Jokers count differently, and so must be entered apart."""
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
    return count_position(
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


def totals_in(events: Sequence[Event]) -> list[int]:
    return [event["total"] for event in events if event.kind == "scored"]


@dataclass
class OpenSheet:
    """A pad under its rules, open at one of its rounds."""

    game: Game
    pad: Pad
    at: int
    carried: dict[int, list[int]] = field(default_factory=dict)  # each earlier round's totals, as last counted

    def up_to(self, at: int) -> Pad:
        return self.pad.model_copy(update={"rounds": self.pad.rounds[: at + 1]})

    def carry(self) -> None:
        """Pass a change in a round's totals on to the rounds after it, and keep what was added to those by hand."""
        for at, following in enumerate(self.pad.rounds[1:]):
            with suppress(ValueError):  # it is passed on once the entry is right again
                totals = totals_in(counted(self.game, self.up_to(at)))
                moves = zip(following.scores, totals, self.carried.get(at, totals), strict=True)
                following.scores = [
                    typed if new == old else str(int(typed or 0) + new - old) for typed, new, old in moves
                ]
                self.carried[at] = totals


def at_its_end(game: Game, pad: Pad) -> OpenSheet:
    sheet = OpenSheet(game, pad, len(pad.rounds) - 1)
    sheet.carry()
    return sheet


# Saving


class _Saved(Model):
    kind: str
    format: int
    options: dict[str, Any]
    pad: Pad


def to_text(game: Game, pad: Pad) -> str:
    """A sheet and its rules as JSON."""
    content = {"kind": KIND, "format": FORMAT, "options": game.options, "pad": pad.model_dump()}
    return json.dumps(content, indent=1, ensure_ascii=False) + "\n"


def from_text(game: Game, text: str, name: str) -> tuple[Game, Pad]:
    """A saved sheet, and `game` under the rules that it was kept by."""
    content = parse_json(text, name)
    if not isinstance(content, dict) or content.get("kind") != KIND:
        raise BadFile(f"{name} is not a Hand and Foot score sheet. Open a file that “Save this sheet” made.")
    if content.get("format") != FORMAT:
        raise BadFile(f"{name} has format {content.get('format')!r:.20}, and this cardlab reads format {FORMAT}.")
    with errors_in(name, BadFile):
        saved = validate(_Saved, content, "key")
        return game.printed().adjusted({**saved.options, HOUSE_RULES: game.house_rules}), saved.pad

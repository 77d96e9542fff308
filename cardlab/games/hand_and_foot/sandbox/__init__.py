"""A scorer for a real table: enter the end of a round, and get the sheet that the game would give."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import pairwise
from typing import Annotated, Any, Literal

from markupsafe import Markup
from pydantic import ConfigDict, Field

from cardlab.basics.english import amount, usual_names, winners_named
from cardlab.basics.errors import BadFile, BadValue, errors_in
from cardlab.basics.validation import Model, validate, whole
from cardlab.drawing.controls import Download, box, fold, menu, option_controls, tick_box, upload, with_option
from cardlab.drawing.markup import act, button, grid, h, join
from cardlab.engine.core import MAX_SEATS, NOTHING, next_round
from cardlab.engine.events import ALL_UP, Event
from cardlab.engine.game import HOUSE_RULES, Game
from cardlab.engine.house_rules import hooks_of, sentence_of, uses
from cardlab.engine.state import opened
from cardlab.engine.verbs import add_points
from cardlab.files.reading import parse_json, uploaded
from cardlab.games.hand_and_foot.definition import options_of
from cardlab.games.hand_and_foot.picture import kind_counted, score_sheet, signed, unsigned
from cardlab.games.hand_and_foot.position import MAX_SCORE, card_named, lay_out
from cardlab.games.hand_and_foot.rules.cards import JOKER, NAMES, RANKS, THREE, TWO, WILDS, plural
from cardlab.games.hand_and_foot.rules.options import MAX_ROUNDS, PRESETS, HandAndFootPosition, card_words
from cardlab.games.hand_and_foot.rules.play import end_game, game_is_over, score_round
from cardlab.games.hand_and_foot.rules.state import MAX_CARDS, MAX_SETS, TEAMS, team_name, team_of
from cardlab.games.hand_and_foot.words import books_needed, needs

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
    """A game's rounds so far. The last is the one being entered."""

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


# The screen

SCORING_RULES = {"table", "hand-and-foot", "values", "threes", "book", "two-books", "scoring", "bonuses", "game"}


def _set(rank: str, naturals: int, wilds: int = 0) -> SetEntry:
    return SetEntry(rank=rank, naturals=str(naturals), wilds=str(wilds))


def _example(game: Game) -> RoundEntry:
    options = options_of(game)
    book, wilds = options.book, min(2, options.book // 3)
    entered = RoundEntry(
        sets=[[_set("9", book), _set("Q", book - wilds, wilds), _set("A", 3)], [_set("K", book), _set("5", 2, 1)]],
        out="0" if max(needs(options).values(), default=0) <= 1 else "",
    )
    foot = "3 4 4 6 8 10 J J A 2 joker 5 6 7 7 8 10 J A 4".split()[: options.foot]  # noqa: SIM905
    entered.seats[1:4] = SeatEntry(held="4 8 J"), SeatEntry(held="3"), SeatEntry(held="7 7", foot=" ".join(foot))
    return entered


def _scores(events: Sequence[Event]) -> list[int]:
    return [event["total"] for event in events if event.kind == "scored"]


def _as_shown(typed: str) -> str:
    return unsigned(int(typed)) if re.fullmatch(WHOLE_NUMBER, typed) else typed


class Sandbox:
    """The form for a round's end, and its count."""

    def __init__(self, game: Game) -> None:
        self._game, self._pad = game, Pad(rounds=[_example(game)])
        self._example = to_text(game, self._pad)
        self._later: list[RoundEntry] = []  # the rounds that were gone back from, the next one last
        self._undo_stack: list[tuple[Game, Pad, list[RoundEntry]]] = []

    @property
    def scores(self) -> list[int]:
        """Each team's score once the round that is entered has been added; none while an entry is wrong."""
        try:
            return _scores(counted(self._game, self._pad))
        except BadValue:
            return []

    @property
    def _round(self) -> RoundEntry:
        return self._pad.rounds[-1]

    @property
    def _names(self) -> list[str]:
        return self._pad.named(self._game)

    @property
    def work(self) -> str | None:
        """The sheet, once somebody has changed it."""
        return text if (text := to_text(self._game, self._pad)) != self._example else None

    def resume(self, work: str) -> None:
        self._game, self._pad = from_text(self._game, work, "The score sheet")

    def _edit(self) -> RoundEntry:
        """Begin a change that Undo can take back, and return the round that is being entered."""
        self._undo_stack.append((self._game, *deepcopy((self._pad, self._later))))
        return self._round

    def _start(self, game: Game, pad: Pad) -> None:
        self._edit()
        self._game, self._pad, self._later = game, pad, []

    def _play_by(self, game: Game) -> None:
        self._edit()
        self._game = game

    def on_option(self, name: str, value: Any) -> None:
        self._play_by(with_option(self._game, name, value))

    def on_preset(self, name: str | None) -> None:
        self._play_by(self._game.printed("players").replace(preset=name))

    def on_name(self, seat: int, value: str) -> None:
        self._edit()
        self._pad.names[seat] = value

    def on_seat(self, seat: int, what: str, value: Any) -> None:
        setattr(self._edit().seats[seat], what, value)

    def on_set(self, team: int, at: int, what: str, value: str) -> None:
        setattr(self._edit().sets[team][at], what, value)

    def on_add(self, team: int) -> None:
        used = {entry.rank for entry in self._round.sets[team]}
        rank = next((rank for rank in SET_RANKS[1:-1] if rank not in used), "A")
        self._edit().sets[team].append(_set(rank, options_of(self._game).book))

    def on_remove(self, team: int, at: int) -> None:
        del self._edit().sets[team][at : at + 1]

    def on_score(self, team: int, value: str) -> None:
        self._edit().scores[team] = value

    def on_round(self, value: str) -> None:
        self._edit().number = value

    def on_out(self, value: str) -> None:
        self._edit().out = value

    def on_onward(self) -> None:
        scores = list(map(str, _scores(counted(self._game, self._pad))))
        number = str(int(self._edit().number) + 1)
        following = self._later.pop() if self._later else RoundEntry()
        self._pad.rounds.append(following.model_copy(update={"scores": scores, "number": number}))

    def on_fresh(self) -> None:
        self._start(self._game, Pad(names=list(self._pad.names), rounds=[RoundEntry()]))

    def on_back(self) -> None:
        if len(self._pad.rounds) > 1:
            self._edit()
            self._later.append(self._pad.rounds.pop())

    def on_undo(self) -> None:
        if self._undo_stack:
            self._game, self._pad, self._later = self._undo_stack.pop()

    def on_save(self) -> Download:
        return Download("hand-and-foot-scores.json", to_text(self._game, self._pad))

    def on_open(self, value: dict[str, str]) -> None:
        self._start(*from_text(self._game, uploaded(value).text(), value["name"]))

    def _set_entry(self, team: int, at: int, entry: SetEntry) -> Markup:
        of_wilds = entry.rank in WILDS
        ranks = {
            rank: plural(rank) for rank in SET_RANKS[: None if of_wilds or options_of(self._game).wild_books else -1]
        }
        labels = {} if of_wilds else {"naturals": "naturals"}
        apart = wilds_differ(self._game) or entry.jokers.strip("0 ")
        labels |= {"wilds": "2s", "jokers": "Jokers"} if apart else {"wilds": "wilds"}
        numbers = (
            box(label, getattr(entry, what), act("set", team=team, at=at, what=what), type="number", min=0)
            for what, label in labels.items()
        )
        return h(
            "div.cl-row.hf-laid",
            menu("Rank", entry.rank, ranks, act("set", team=team, at=at, what="rank")),
            numbers,
            button("✕", act("remove", team=team, at=at), aria_label=f"Remove the {ranks[entry.rank]}"),
        )

    def _seat_entry(self, seat: int) -> Markup:
        entry, options = self._round.seats[seat], options_of(self._game)
        return h(
            "div.hf-player",
            box("Name", self._pad.names[seat], act("name", seat=seat), placeholder=self._names[seat]),
            box("Cards held", entry.held, act("seat", seat=seat, what="held"), placeholder="none"),
            box("Unplayed foot", entry.foot, act("seat", seat=seat, what="foot"), placeholder="it was picked up"),
            tick_box(
                f"Cut exactly {options.hand_size + options.foot} cards", entry.cut, act("seat", seat=seat, what="cut")
            ),
            role="group",
            aria_label=self._names[seat],
        )

    def _team_entry(self, team: int) -> Markup:
        return h(
            "div.hf-entry",
            h("h3", team_name(team, self._names)),
            box("Score before this round", self._round.scores[team], act("score", team=team), type="number"),
            h("h4", "Books and sets on the table"),
            h("div.cl-stack", (self._set_entry(team, at, entry) for at, entry in enumerate(self._round.sets[team]))),
            h("div", button("+ Add a set", act("add", team=team))),
            h("h4", "Cards not played"),
            map(self._seat_entry, self._game.teams[team]),
        )

    def _missing_books(self, events: Sequence[Event]) -> Markup | None:
        """A word on going out without the books. The round is counted all the same."""
        if (out := self._pad.out(self._game)) is None:
            return None
        options, books = options_of(self._game), [event for event in events if event.kind == "counted-book"]
        made = Counter(kind_counted(book) for book in books if book["team"] == team_of(out))
        if made >= Counter(needs(options)):
            return None
        return h("p.cl-note", f"By the rules, {self._names[out]} needed {books_needed(options)} to go out.")

    def _house_points(self, events: Sequence[Event]) -> Iterator[Markup]:
        for event in (each for each in events if each.kind == "house-points"):
            points = f"{signed(event['points'])} for {team_name(team_of(event.seat or 0), self._names)}"
            yield h("p.cl-note", f"“Score before” includes {points}. House rule: {self._game.rules[event.rule]}")
        for each in self._game.house_rules:
            if uses(each, add_points) and hooks_of(each).keys() & {"after", "does", "set_up"}:
                yield h(
                    "p.cl-note", f"Add to “Score before this round” what this gave during play: {sentence_of(each)}"
                )

    def _totals(self, scores: Sequence[int]) -> Markup | None:
        """The scores after each round. Those of an earlier round are what the next one started from."""
        rows = [[done.number, *map(_as_shown, later.scores)] for done, later in pairwise(self._pad.rounds)]
        header = ["After round", *(team_name(team, self._names) for team in range(TEAMS))]
        return grid(header, [*rows, [self._round.number, *map(unsigned, scores)]], total=True) if rows else None

    def _outcome(self, events: Sequence[Event], scores: Sequence[int]) -> Markup:
        ended = next((event for event in events if event.kind in ("house-ending", "ended")), None)
        if ended and not any(self._round.sets) and self._pad.rounds[1:]:
            return h("p.cl-note", "This is the last round. Enter it to see who has won.")
        if ended is None:
            return h("div", button("Next round: carry these scores over", act("onward"), "cl-main"))
        final = " to ".join(map(unsigned, sorted(scores, reverse=True)))
        result = winners_named(ended["winners"], self._names).removesuffix(".")
        return join(
            h("p.cl-note.cl-right.hf-result", h("strong", f"{result}, {final}."), role="status"),
            h("div", button("New game", act("fresh"), "cl-main")),
        )

    def _result(self) -> Markup:
        try:
            events = counted(self._game, self._pad)
        except BadValue as error:
            return h("p.cl-note.cl-wrong", h("strong", "Not counted yet. "), str(error), role="alert")
        scores = _scores(events)
        return join(
            self._missing_books(events),
            h("div.cl-felt", score_sheet(self._game, events, self._names), role="group", aria_label="The score sheet"),
            self._house_points(events),
            self._totals(scores),
            self._outcome(events, scores),
        )

    def _house_rules(self) -> Markup:
        settings = self._game.settings
        names = [name for name, each in settings.items() if SCORING_RULES & {*each.rules} and name != "players"]
        presets = (button(f"Use the {name} preset", act("preset", name=name)) for name in PRESETS)
        return fold(
            "House rules for scoring",
            h("div.cl-row", button("Use the printed rules", act("preset", name=None)), presets),
            option_controls(self._game, names),
        )

    def draw(self) -> Markup:
        players = {"": "nobody: the stock ran out"} | {str(seat): name for seat, name in enumerate(self._names)}
        tables = {count: str(count) for count in self._game.settings["players"].choices}
        red = options_of(self._game).has_red_threes
        return h(
            "div.cl-stack",
            h(
                "p",
                "Enter the end of a round. Type cards with spaces between them, like this: 3 10 K K 2 joker.",
                red and " A plain 3 is a black one; for a red one, type “red 3”.",
            ),
            h(
                "div.cl-row",
                button("Clear everything", act("fresh")),
                button("← Back a round", act("back") if len(self._pad.rounds) > 1 else None),
                button("↶ Undo", act("undo") if self._undo_stack else None),
                button("Save this sheet", act("save")),
                upload("Open a sheet…", act("open"), ".json"),
            ),
            h(
                "div.cl-row.hf-about",
                menu("Players", self._game.players, tables, act("option", name="players")),
                box("Round", self._round.number, act("round"), type="number", min=1),
                menu("Who went out?", self._round.out, players, act("out")),
            ),
            h("div.hf-entries", map(self._team_entry, range(TEAMS))),
            h("div.cl-stack", self._result(), key="result"),
            self._house_rules(),
        )

"""A scorer for a real table: enter the end of a round, and get the sheet that the game would give."""

import re
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from cardlab.basics.english import amount
from cardlab.basics.errors import BadValue, look_up
from cardlab.basics.models import whole
from cardlab.drawing.controls import box, fold, menu, option_controls, tick_box, with_option
from cardlab.drawing.markup import act, button, h, join
from cardlab.engine.events import Event
from cardlab.engine.game import Game
from cardlab.games.hand_and_foot.definition import options_of
from cardlab.games.hand_and_foot.picture.counting import count, score_sheet
from cardlab.games.hand_and_foot.rules.cards import JOKER, NAMES, PILE_SIZE, RANKS, TWO, copies
from cardlab.games.hand_and_foot.rules.position import MAX_SCORE, SPELLINGS
from cardlab.games.hand_and_foot.rules.state import MAX_CARDS, TEAMS, team_of
from cardlab.games.hand_and_foot.rules.wording import spoken, team_name

SCORING_OPTIONS = ("three_points", "meld_threes", "book_size", "clean_bonus", "dirty_bonus", "out_bonus")
MOST_PLAYERS = 8


@dataclass
class _Round:
    """What has been entered, just as it was typed, so that a slip loses nothing."""

    sets: list[list[dict[str, str]]] = field(default_factory=lambda: [[], []])
    seats: list[dict[str, Any]] = field(
        default_factory=lambda: [{"held": "", "foot": "", "cut": False} for _ in range(MOST_PLAYERS)]
    )
    scores: list[str] = field(default_factory=lambda: ["0", "0"])
    out: str = ""


def _set(rank: str, naturals: int, wilds: int = 0) -> dict[str, str]:
    return {"rank": rank, "naturals": str(naturals), "wilds": str(wilds)}


def _example(book: int) -> _Round:
    wilds = min(2, book // 3)
    entered = _Round(
        sets=[[_set("9", book), _set("Q", book - wilds, wilds), _set("A", 3)], [_set("K", book), _set("5", 2, 1)]]
    )
    entered.seats[1]["held"], entered.seats[2]["held"] = "4 8 J", "3"
    entered.seats[3] |= {"held": "7 7", "foot": "3 4 4 6 8 10 J J A 2 joker"}
    entered.out = "0"
    return entered


def _number(what: str, typed: str, low: int, high: int) -> int:
    typed = typed.strip() or "0"
    return whole(what, int(typed) if re.fullmatch(r"[+-]?\d{1,18}", typed) else typed, low, high)


def _cards(what: str, typed: str) -> list[str]:
    try:
        return [NAMES[look_up("card", word, SPELLINGS)] for word in re.findall(r"[^\s,;]+", typed)]
    except BadValue as error:
        raise BadValue(f"{what}: {error}") from None


class Sandbox:
    def __init__(self, game: Game) -> None:
        self._game, self._round = game, _example(options_of(game).book)
        self._typed_names = [""] * MOST_PLAYERS
        self._earlier: list[_Round] = []

    @property
    def scores(self) -> list[int]:
        """Each team's score once the round that is entered has been added."""
        return [event["total"] for event in self._count() if event.kind == "scored"]

    @property
    def _names(self) -> list[str]:
        return [self._typed_names[seat].strip() or f"Player {seat + 1}" for seat in range(self._game.players)]

    @property
    def _out(self) -> int | None:
        return next((seat for seat in range(self._game.players) if str(seat) == self._round.out), None)

    def _laid(self, held: list[str]) -> list[list[list[str]]]:
        """Each team's sets as cards. 2s and Jokers count the same, so any that nobody holds will do."""
        spare = [NAMES[wild] for wild in (TWO, JOKER) for _ in range(copies(wild, self._game.players))]
        most = len(spare)
        for card in held:
            if card in spare:
                spare.remove(card)
        teams: list[list[list[str]]] = [[], []]
        for sets, entries in zip(teams, self._round.sets, strict=True):
            for entry in entries:
                ranks = f"{spoken(entry['rank'])}s"
                naturals = _number(f"The number of {ranks}", entry["naturals"], 0, MAX_CARDS)
                wilds = _number(f"The number of wilds with the {ranks}", entry["wilds"], 0, MAX_CARDS)
                if wilds > len(spare):
                    raise BadValue(f"There are too many wilds: {self._game.players} decks have only {most}.")
                sets.append([entry["rank"]] * naturals + [spare.pop(0) for _ in range(wilds)])
        return teams

    def _count(self) -> list[Event]:
        seats, names, out = self._round.seats[: self._game.players], self._names, self._out
        hands = [_cards(f"Cards held by {name}", seat["held"]) for name, seat in zip(names, seats, strict=True)]
        feet = [_cards(f"The foot of {name}", seat["foot"]) for name, seat in zip(names, seats, strict=True)]
        for name, foot in zip(names, feet, strict=True):
            if len(foot) not in (0, PILE_SIZE):
                raise BadValue(
                    f"An unplayed foot has {PILE_SIZE} cards, but that of {name} has {len(foot)}. "
                    "If it was picked up, enter what is left of it as cards held."
                )
        if out is not None and (left := len(hands[out] + feet[out])):
            raise BadValue(f"{names[out]} cannot have gone out with {amount(left, 'card')} left.")
        return count(
            self._game,
            out,
            hands=hands,
            feet=feet,
            in_foot=[seat for seat, foot in enumerate(feet) if not foot],
            sets=self._laid([card for pile in hands + feet for card in pile]),
            exact_cuts=[at for at, seat in enumerate(seats) if seat["cut"]],
            scores=[_number("A score", score, -MAX_SCORE, MAX_SCORE) for score in self._round.scores],
        )

    def on_option(self, name: str, value: Any) -> None:
        self._game = with_option(self._game, name, value)

    def on_family(self) -> None:
        self._game = self._game.replace(preset="family")

    def on_name(self, seat: int, value: str) -> None:
        self._typed_names[seat] = value

    def on_seat(self, seat: int, what: str, value: Any) -> None:
        self._round.seats[seat][what] = value

    def on_set(self, team: int, at: int, what: str, value: str) -> None:
        self._round.sets[team][at][what] = value

    def on_add(self, team: int) -> None:
        used = {entry["rank"] for entry in self._round.sets[team]}
        rank = next((rank for rank in NAMES[1:RANKS] if rank not in used), "A")
        self._round.sets[team].append(_set(rank, options_of(self._game).book))

    def on_remove(self, team: int, at: int) -> None:
        del self._round.sets[team][at : at + 1]

    def on_score(self, team: int, value: str) -> None:
        self._round.scores[team] = value

    def on_out(self, value: str) -> None:
        self._round.out = value

    def on_fresh(self, carry: bool) -> None:
        scores = list(map(str, self.scores)) if carry else ["0", "0"]
        self._earlier.append(self._round)
        self._round = _Round(scores=scores)

    def on_back(self) -> None:
        if self._earlier:
            self._round = self._earlier.pop()

    def _set_entry(self, team: int, at: int, entry: dict[str, str]) -> Markup:
        ranks = {rank: f"{spoken(rank)}s" for rank in NAMES[:RANKS]}
        numbers = (
            box(label, entry[what], act("set", team=team, at=at, what=what), type="number", min=0)
            for what, label in (("naturals", "naturals"), ("wilds", "wilds"))
        )
        return h(
            "div.cl-row.hf-laid",
            menu("Rank", entry["rank"], ranks, act("set", team=team, at=at, what="rank")),
            numbers,
            button("✕", act("remove", team=team, at=at), aria_label=f"Remove the {ranks[entry['rank']]}"),
        )

    def _seat_entry(self, seat: int) -> Markup:
        entry = self._round.seats[seat]
        return h(
            "div.hf-player",
            box("Name", self._typed_names[seat], act("name", seat=seat), placeholder=f"Player {seat + 1}"),
            box("Cards held", entry["held"], act("seat", seat=seat, what="held"), placeholder="none"),
            box("Unplayed foot", entry["foot"], act("seat", seat=seat, what="foot"), placeholder="it was picked up"),
            tick_box("Cut exactly 22 cards", entry["cut"], act("seat", seat=seat, what="cut")),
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

    def _result(self) -> Markup:
        try:
            events = self._count()
        except BadValue as error:
            return h("p.cl-note.cl-wrong", h("strong", "Not counted yet. "), str(error), role="alert")
        out, doubt = self._out, None
        books = [event for event in events if event.kind == "counted-book"]
        if out is not None and len({book["wilds"] > 0 for book in books if book["team"] == team_of(out)}) < 2:
            doubt = h("p.cl-note", f"By the rules, {self._names[out]} needed a clean book and a dirty book to go out.")
        return join(
            doubt,
            h("div.cl-felt", score_sheet(self._game, events, self._names), role="group", aria_label="The score sheet"),
            h("div", button("Next round: carry these scores over", act("fresh", carry=True), "cl-main")),
        )

    def draw(self) -> Markup:
        players = {"": "nobody: the stock ran out"} | {str(seat): name for seat, name in enumerate(self._names)}
        return h(
            "div.cl-stack",
            h("p", "Enter the end of a round. Type cards with spaces between them, like this: 3 10 K K 2 joker."),
            h(
                "div.cl-row",
                button("Clear everything", act("fresh", carry=False)),
                button("↶ Back to the last sheet", act("back") if self._earlier else None),
                menu("Players", self._game.players, {n: str(n) for n in (4, 6, 8)}, act("option", name="players")),
                menu("Who went out?", self._round.out, players, act("out")),
            ),
            h("div.hf-entries", map(self._team_entry, range(TEAMS))),
            h("div.cl-stack", self._result(), key="result"),
            fold(
                "House rules for scoring",
                option_controls(self._game, SCORING_OPTIONS),
                button("Use the common family rules", act("family")),
            ),
        )

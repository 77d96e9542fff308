"""A scorer for a real table: enter the end of a round, and get the sheet that the game would give."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from itertools import pairwise
from typing import Any

from markupsafe import Markup

from cardlab.basics.english import winners_named
from cardlab.basics.errors import BadValue
from cardlab.drawing.controls import Download, box, fold, menu, option_controls, tick_box, upload, with_option
from cardlab.drawing.markup import act, button, grid, h, join
from cardlab.engine.events import Event
from cardlab.engine.game import Game
from cardlab.engine.house_rules import hooks_of, sentence_of, uses
from cardlab.engine.verbs import add_points
from cardlab.files.reading import uploaded
from cardlab.games.hand_and_foot.definition import options_of
from cardlab.games.hand_and_foot.picture import kind_counted, score_sheet, signed, unsigned
from cardlab.games.hand_and_foot.rules.cards import WILDS, plural
from cardlab.games.hand_and_foot.rules.options import PRESETS
from cardlab.games.hand_and_foot.rules.state import TEAMS, team_name, team_of
from cardlab.games.hand_and_foot.sandbox.sheet import (
    SET_RANKS,
    WHOLE_NUMBER,
    OpenSheet,
    Pad,
    RoundEntry,
    SeatEntry,
    SetEntry,
    at_its_end,
    counted,
    from_text,
    to_text,
    totals_in,
    wilds_differ,
)
from cardlab.games.hand_and_foot.words import books_needed, needs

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


def _as_shown(typed: str) -> str:
    return unsigned(int(typed)) if re.fullmatch(WHOLE_NUMBER, typed) else typed


class Sandbox:
    """The form for a round's end, and its count."""

    def __init__(self, game: Game) -> None:
        self._sheet = at_its_end(game, Pad(rounds=[_example(game)]))
        self._example = to_text(game, self._sheet.pad)
        self._undo_stack: list[OpenSheet] = []

    @property
    def scores(self) -> list[int]:
        """Each team's score once the round that is entered has been added; none while an entry is wrong."""
        try:
            return totals_in(counted(self._game, self._pad))
        except BadValue:
            return []

    @property
    def work(self) -> str | None:
        """The sheet, once somebody has changed it."""
        return text if (text := to_text(self._game, self._sheet.pad)) != self._example else None

    def resume(self, work: str) -> None:
        self._sheet = at_its_end(*from_text(self._game, work, "The score sheet"))

    @property
    def _game(self) -> Game:
        return self._sheet.game

    @property
    def _pad(self) -> Pad:
        """As far as the round that is open."""
        return self._sheet.up_to(self._sheet.at)

    @property
    def _round(self) -> RoundEntry:
        return self._sheet.pad.rounds[self._sheet.at]

    @property
    def _names(self) -> list[str]:
        return self._pad.named(self._game)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """One step for Undo."""
        before = replace(self._sheet, pad=deepcopy(self._sheet.pad), carried=dict(self._sheet.carried))
        yield
        self._sheet.carry()
        self._undo_stack.append(before)

    def on_option(self, name: str | None, value: Any) -> None:
        with self._changing():
            self._sheet.game = with_option(self._game, name, value)

    def on_preset(self, name: str | None) -> None:
        with self._changing():
            self._sheet.game = with_option(self._game, None, None).replace(preset=name)

    def on_name(self, seat: int, value: str) -> None:
        with self._changing():
            self._sheet.pad.names[seat] = value

    def on_seat(self, seat: int, what: str, value: Any) -> None:
        with self._changing():
            setattr(self._round.seats[seat], what, value)

    def on_set(self, team: int, at: int, what: str, value: str) -> None:
        with self._changing():
            setattr(self._round.sets[team][at], what, value)

    def on_add(self, team: int) -> None:
        used = {entry.rank for entry in self._round.sets[team]}
        rank = next((rank for rank in SET_RANKS[1:-1] if rank not in used), "A")
        with self._changing():
            self._round.sets[team].append(_set(rank, options_of(self._game).book))

    def on_remove(self, team: int, at: int) -> None:
        with self._changing():
            del self._round.sets[team][at : at + 1]

    def on_score(self, team: int, value: str) -> None:
        with self._changing():
            self._round.scores[team] = value

    def on_round(self, value: str) -> None:
        with self._changing():
            self._round.number = value

    def on_out(self, value: str) -> None:
        with self._changing():
            self._round.out = value

    def on_onward(self) -> None:
        scores, rounds = list(map(str, totals_in(counted(self._game, self._pad)))), self._sheet.pad.rounds
        with self._changing():
            if self._round is rounds[-1]:
                rounds.append(RoundEntry(scores=scores, number=str(int(self._round.number) + 1)))
            self._sheet.at += 1

    def on_back(self) -> None:
        with self._changing():
            self._sheet.at = max(self._sheet.at - 1, 0)

    def on_fresh(self) -> None:
        with self._changing():
            self._sheet = at_its_end(self._game, Pad(names=list(self._pad.names), rounds=[RoundEntry()]))

    def on_undo(self) -> None:
        if self._undo_stack:
            self._sheet = self._undo_stack.pop()

    def on_save(self) -> Download:
        return Download("hand-and-foot-scores.json", to_text(self._game, self._sheet.pad))

    def on_open(self, value: dict[str, str]) -> None:
        with self._changing():
            self._sheet = at_its_end(*from_text(self._game, uploaded(value).text(), value["name"]))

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
        scores = totals_in(events)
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

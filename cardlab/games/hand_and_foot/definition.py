"""Hand and Foot as the engine knows it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from cardlab.basics.english import SEAT_SETS
from cardlab.engine.core import NOTHING
from cardlab.engine.definition import Column, Definition, View
from cardlab.engine.events import ALL_UP, Event, Viewer, sees, word
from cardlab.engine.game import Game
from cardlab.engine.rules import Rules
from cardlab.engine.state import Ints
from cardlab.games.hand_and_foot import bots, words
from cardlab.games.hand_and_foot.position import place
from cardlab.games.hand_and_foot.rules import legality, play
from cardlab.games.hand_and_foot.rules.cards import MOVES, NAMES, SET_KINDS
from cardlab.games.hand_and_foot.rules.options import PRESETS, HandAndFootOptions, HandAndFootPosition
from cardlab.games.hand_and_foot.rules.state import (
    SET_FIELDS,
    STATE,
    TEAMS,
    Did,
    Permission,
    Phase,
    Rule,
    State,
    count_cards,
    kind_of_set,
    points_laid,
    points_needed,
    team_of,
)

DECIDERS = ("other points", "threes")
_MELDING = {"melded", "added", "closed", "dirtied", "opened"}


def _named(cards: Ints) -> list[str]:
    return [NAMES[card] for card in cards.tolist()]


def _hand(state: State, seat: int) -> list[str]:
    return [name for name, count in zip(NAMES, state.hands[seat].tolist(), strict=True) for _ in range(count)]


def _sets(state: State, team: int) -> list[list[str]]:
    rows = ([state.sets[team, slot, part] for part in range(SET_FIELDS)] for slot in range(state.n_sets[team]))
    return [[NAMES[rank]] * naturals + ["2"] * twos + ["joker"] * jokers for rank, naturals, twos, jokers in rows]


class HandAndFoot(Definition, package=__package__):
    name = "hand-and-foot"
    title = "Hand and Foot"
    aim = (
        "Lay down matching cards, such as three Kings, and build them into full sets, called books, which score for "
        "your team. The cards that you still hold count against you, so play out your hand and then your foot, a "
        "second hand, before the round ends."
    )
    rules = Rules(
        state=STATE,
        deal=play.deal,
        legal=legality.legal,
        forbids=legality.forbids,
        apply=play.apply,
        redeal=play.redeal,
        random=bots.any_move,
        count_cards=count_cards,
        banned=legality.banned,
        is_needed=legality.is_needed,
        settle_round=play.settle_round,
        greedy=bots.greedy,
        features=bots.features,
        card_played=bots.card_in,
        standing=bots.standing,
        round_is_horizon=True,
        value=bots.value,
    )
    Rule = Rule
    Feature = bots.Feature
    events = Did.as_mapping()
    options: HandAndFootOptions
    Options = HandAndFootOptions
    Position = HandAndFootPosition
    presets = PRESETS
    search_budget = 200
    seconds_per_turn = 20
    rulebook = words.rulebook
    refusal = words.refusal

    @property
    def sides(self) -> list[int]:
        return [team_of(seat) for seat in range(self.players)]

    @property
    def cards(self) -> Mapping[int, str]:
        return {card: NAMES[card] for card, copies in enumerate(self.options.copies) if copies}

    @property
    def moves(self) -> Mapping[int, str]:
        return MOVES

    @property
    def labels(self) -> Mapping[str, Mapping[int, object]]:
        return {
            **dict.fromkeys(("card", "rank", "first", "second"), self.cards),
            "kind_of_set": dict(enumerate(SET_KINDS)),
            "answer": {0: "no", 1: "yes"},
            "winners": SEAT_SETS,
            "decided_by": dict(enumerate(DECIDERS)),
        }

    @property
    def columns(self) -> Mapping[str, Column]:
        return {
            "score_0": Column.score(0, "The first team's final score"),
            "score_1": Column.score(1, "The second team's final score"),
            "decided_by": Column.last(Did.DECIDED, "Games decided by", DECIDERS),
            "book_points": Column.total(Did.COUNTED_BOOK, "Points for cards in books"),
            "open_set_points": Column.total(Did.COUNTED_SET, "Points for cards in open sets"),
            "hand_points": Column.total(Did.COUNTED_HAND, "Points for cards still held"),
            "foot_points": Column.total(Did.COUNTED_FOOT, "Points for unplayed feet"),
            "cut_points": Column.total(Did.COUNTED_CUT, "Points for exact cuts"),
            "bonus_points": Column.total(Did.COUNTED_BONUS, "Points from bonuses"),
            "points_from_threes": Column.total(Did.COUNTED_THREES, "Net points from 3s, wherever they lay"),
            "points_from_wilds": Column.total(Did.COUNTED_WILDS, "Net points from wilds, wherever they lay"),
            "books": Column.count(Did.CLOSED, "Sets closed"),
            "openings": Column.count(Did.OPENED, "Opening melds"),
            "opening_turns": Column.total(Did.OPENED, "Turns that teams took to open"),
            "went_out": Column.count(Did.WENT_OUT, "Rounds that ended with a player going out"),
            "ran_out": Column.count(Did.RAN_OUT, "Rounds that ended with the stock"),
        }

    def set_up(self, state: State) -> None:
        options = self.options
        state.book_size, state.foot_cards = options.book, options.foot
        state.values[:], state.copies[:] = options.values, options.copies
        state.round_openings[:] = [NOTHING if points is None else points for points in options.round_openings]

    def place(self, state: State, position: HandAndFootPosition) -> None:
        place(state, position)

    def _feet(self, state: State) -> list[list[str]]:
        return [
            [] if state.in_foot[seat] else _named(state.feet[seat, : state.foot_cards]) for seat in range(self.players)
        ]

    def _public(self, state: State) -> dict[str, Any]:
        seats = range(self.players)
        return {
            "in_foot": [seat for seat in seats if state.in_foot[seat]],
            "sets": [_sets(state, team) for team in range(TEAMS)],
            "drawn": state.phase != Phase.DRAW,
            "opening": legality.is_opening(state, team_of(state.player)),
            "take_backs": state.take_backs,
            "asker": state.player if state.phase == Phase.ANSWER else None,
            "permission": word(Permission(state.permission)) if state.permission else None,
            "exact_cuts": SEAT_SETS[state.exact_cuts].copy(),
            "pile": _named(state.pile[: state.n_pile][::-1]),
        }

    def snapshot(self, state: State) -> dict[str, Any]:
        return {
            "hands": [_hand(state, seat) for seat in range(self.players)],
            "feet": self._feet(state),
            **self._public(state),
            "to_move": state.core.to_move,
            "stock": _named(state.stock[: state.n_stock][::-1]),
            "round": state.core.round,
            "scores": state.core.scores[:TEAMS].tolist(),
        }

    def view(self, state: State, viewer: Viewer) -> View:
        teams, player = range(TEAMS), state.player
        view = {
            "hand": _hand(state, viewer) if isinstance(viewer, int) else None,
            **self._public(state),
            "kinds": [[SET_KINDS[kind_of_set(state, team, at)] for at in range(state.n_sets[team])] for team in teams],
            "needed": [None if state.opened[team] else points_needed(state, team) for team in teams],
            "laid": [None if state.opened[team] else points_laid(state, team) for team in teams],
            "best_opening": None,
            "hand_sizes": state.sizes[: self.players].tolist(),
            "stock_size": state.n_stock,
        }
        if sees(viewer, player) and not state.opened[team_of(player)]:
            view["best_opening"] = legality.best_opening(state, player, legality.lowest_to_meld(state))
        if viewer == ALL_UP:
            view |= {"hands": [_hand(state, seat) for seat in range(self.players)], "feet": self._feet(state)}
        return view

    def census(self, state: State) -> Counter[str]:
        keys = self.snapshot(state)
        heaps = [keys["stock"], keys["pile"], *keys["hands"], *keys["feet"], *keys["sets"][0], *keys["sets"][1]]
        return Counter(card for heap in heaps for card in heap)

    def retell(self, earlier: Sequence[Event], later: Sequence[Event]) -> Sequence[Event] | None:
        """A run of melds is one scene. A draw that the viewer cannot see joins what follows it."""
        if not earlier or not later or any(event.kind == "scored" for event in later):
            return super().retell(earlier, later)
        unseen_draw = earlier[-1].kind == "drew" and earlier[-1]["first"] is None
        melding = earlier[-1].kind in _MELDING and later[0].kind in _MELDING
        return [*earlier, *later] if unseen_draw or melding else None


def options_of(game: Game) -> HandAndFootOptions:
    definition = game.definition
    assert isinstance(definition, HandAndFoot)
    return definition.options

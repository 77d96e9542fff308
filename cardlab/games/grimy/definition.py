"""Grimy as the engine knows it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from cardlab.basics.english import SEAT_SETS
from cardlab.engine.bits import add_to, blocks_for
from cardlab.engine.definition import Column, Definition, View
from cardlab.engine.events import Event, Viewer, sees
from cardlab.engine.rules import Rules
from cardlab.engine.state import Array, Ints
from cardlab.games.grimy import bots, words
from cardlab.games.grimy.position import place
from cardlab.games.grimy.rules import legality, play
from cardlab.games.grimy.rules.cards import (
    DRAW,
    KEEP,
    NAME,
    SWAP_WITH,
    Face,
    card_of,
    colour_of,
    face_of,
    is_swap,
    is_wild,
)
from cardlab.games.grimy.rules.options import BUILT_IN, Deck, GrimyOptions, GrimyPosition, Rows
from cardlab.games.grimy.rules.state import STATE, Did, Phase, Rule, Slip, State, count_cards


class Grimy(Definition, package=__package__):
    name = "grimy"
    title = "Grimy"
    rules = Rules(
        state=STATE,
        deal=play.deal,
        legal=legality.legal,
        forbids=legality.forbids,
        apply=play.apply,
        redeal=play.redeal,
        count_cards=count_cards,
        banned=legality.banned,
        last_resort=legality.last_resort,
        settle_round=play.settle_round,
        greedy=bots.greedy,
        card_played=bots.card_in,
        features=bots.features,
        slip=bots.slip,
        standing=bots.standing,
    )
    Feature = bots.Feature
    Rule = Rule
    events = Did.as_mapping()
    Options = GrimyOptions
    options: GrimyOptions
    Position = GrimyPosition
    mistakes = tuple(kind.name.lower() for kind in Slip)
    seconds_per_turn = 5
    aim = property(words.aim)
    rulebook = words.rulebook
    refusal = words.refusal

    @property
    def deck(self) -> Rows:
        return list(self.options.deck or BUILT_IN)

    @cached_property
    def parsed_deck(self) -> Deck:
        return Deck(self.deck)

    @property
    def _has_swaps(self) -> bool:
        return any(map(is_swap, self.parsed_deck.faces))

    @property
    def cards(self) -> Mapping[int, str]:
        return self.parsed_deck.names

    @property
    def moves(self) -> Mapping[int, str]:
        colours = list(enumerate(self.parsed_deck.colours))
        wilds = [card for card in self.cards if is_wild(face_of(card))]
        return {
            **{card: name for card, name in self.cards.items() if card not in wilds},
            **{card_of(at, face_of(card)): f"{self.cards[card]} {colour}" for card in wilds for at, colour in colours},
            **{NAME + card_of(at, Face.G): f"name {colour}" for at, colour in colours},
            DRAW: "draw",
            KEEP: "keep",
            **{SWAP_WITH + seat: f"swap with {seat}" for seat in range(self.players) if self._has_swaps},
        }

    @property
    def labels(self) -> Mapping[str, Mapping[int, Any]]:
        return {
            "card": self.cards,
            "answer": self.cards,
            "colour": dict(enumerate(self.parsed_deck.colours)),
            "mistake": dict(enumerate(self.mistakes)),
            "winners": SEAT_SETS,
        }

    @property
    def columns(self) -> Mapping[str, Column]:
        return {
            "cards_drawn": Column.total(Did.DREW, "Cards drawn by choice or for want of a play"),
            "chains": Column.count(Did.PAID, "Draw chains that somebody paid"),
            "chain_cards": Column.total(Did.PAID, "Cards drawn to pay chains"),
            "biggest_chain": Column.most(Did.CHAINED, "The most cards owed at one time"),
            "reshuffles": Column.count(Did.RESHUFFLED, "Times the deck ran out"),
            "dummy_cards": Column.total(Did.ERRED, "Dummy cards dealt"),
        }

    def set_up(self, state: State) -> None:
        cards = sorted(self.parsed_deck.copies.elements())
        state.n_deck, state.cards[: len(cards)] = len(cards), cards
        state.colours = len(self.parsed_deck.colours)
        state.blocks = blocks_for(cards[-1] + 1)
        for card in self.cards:
            add_to(state.kinds, card)
            if not is_wild(face_of(card)):
                add_to(state.of_colour[colour_of(card)], card)

    def place(self, state: State, position: GrimyPosition) -> None:
        place(state, position, self.parsed_deck, house_rules=bool(self.house_rules))

    @cached_property
    def _names(self) -> Array:
        """By card, to name many at once: a Python bot is given a view at every move."""
        return np.array([self.cards.get(card) for card in range(max(self.cards) + 1)], object)

    def _named(self, cards: Ints) -> list[str]:
        return list(self._names.take(np.asarray(cards)).tolist())

    def _hand(self, state: State, seat: int) -> list[str]:
        return list(self._names.repeat(np.asarray(state.hands)[seat, : len(self._names)]).tolist())

    def _public(self, state: State) -> dict[str, Any]:
        return {
            "top": self.cards[state.top],
            "colour": None if state.phase == Phase.NAMING else self.parsed_deck.colours[state.colour],
            "owed": state.owed,
            "direction": state.direction,
            "swapping": state.phase == Phase.SWAPPING,
            "pile": self._named(state.pile[: state.n_pile])[::-1],
        }

    def _drawn(self, state: State) -> str | None:
        return self.cards[state.drawn] if state.phase == Phase.DRAWN else None

    def snapshot(self, state: State) -> dict[str, Any]:
        return {
            "hands": [self._hand(state, seat) for seat in range(self.players)],
            **self._public(state),
            "to_move": state.core.to_move,
            "stock": self._named(state.stock[: state.n_stock])[::-1],
            "drawn": self._drawn(state),
            "round": state.core.round,
            "scores": state.core.scores[: self.players].tolist(),
        }

    def view(self, state: State, viewer: Viewer) -> View:
        seats = range(self.players)
        view = {
            "hand": self._hand(state, viewer) if isinstance(viewer, int) else None,
            "drawn": self._drawn(state) if sees(viewer, state.core.to_move) else None,
            **self._public(state),
            "hand_sizes": state.sizes[: self.players].tolist(),
            "stock_size": state.n_stock,
        }
        if viewer == "all":
            view["hands"] = [self._hand(state, seat) for seat in seats]
            view["answers"] = [self._answers(state, seat) if state.owed else [] for seat in seats]
        return view

    def _answers(self, state: State, seat: int) -> list[str]:
        """The cards with which a seat could answer the chain."""
        held = [card for card in self.cards if state.hands[seat, card]]
        return [self.cards[card] for card in held if not legality.forbids_answer(state, card, state.top_face)]

    def census(self, state: State) -> Counter[Any]:
        keys = self.snapshot(state)
        return Counter([keys["top"], *keys["pile"], *keys["stock"], *(card for hand in keys["hands"] for card in hand)])

    def retell(self, earlier: Sequence[Event], later: Sequence[Event]) -> Sequence[Event] | None:
        """The engine knocks for every player, so a forgotten call is told in the knock's place."""
        forgot = {event.seat for event in later if event.details.get("mistake") == "forgot_call"}
        told = [event for event in earlier if not (event.kind == "called" and event.seat in forgot)]
        return [*told, *later] if len(told) < len(earlier) else super().retell(earlier, later)

    def penalty(self, move: str, in_turn: bool, events: Sequence[Event] | None, picked: Sequence[str]) -> str | None:
        if events is None:
            if move == "draw" or move.startswith("swap with"):
                return None
            return "wrong_card" if in_turn else "out_of_turn"
        return "forgot_call" if "knock" not in picked and any(event.kind == "called" for event in events) else None

"""GridGrind as the engine knows it."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from cardlab.basics.english import SEAT_SETS
from cardlab.engine.bits import has, members
from cardlab.engine.core import Outcome
from cardlab.engine.definition import Column, Definition, View
from cardlab.engine.events import Viewer, sees, word
from cardlab.engine.rules import Rules
from cardlab.games.gridgrind import bots, words
from cardlab.games.gridgrind.position import place
from cardlab.games.gridgrind.rules import legality, play
from cardlab.games.gridgrind.rules.cards import COLUMNS, EMPTY, NAMES, move_names, slot_names
from cardlab.games.gridgrind.rules.options import BUILT_IN, GridGrindOptions, GridGrindPosition, Rows, copies_of
from cardlab.games.gridgrind.rules.state import STATE, Did, Ending, Phase, Rule, State, card_at, count_cards, support_at


class GridGrind(Definition, package=__package__):
    name = "gridgrind"
    title = "GridGrind"
    rules = Rules(
        state=STATE,
        deal=play.deal,
        legal=legality.legal,
        forbids=legality.forbids,
        apply=play.apply,
        redeal=play.redeal,
        count_cards=count_cards,
        resume=play.resume,
        banned=legality.banned,
        last_resort=legality.last_resort,
        greedy=bots.greedy,
        card_played=bots.card_in,
        features=bots.features,
        standing=bots.standing,
        horizon=600,
        value=bots.value,
    )
    Feature = bots.Feature
    example_rules = f"{__package__}.rules.verbs:EXAMPLES"
    search_as_expert = True
    Rule = Rule
    events = Did.as_mapping()
    Options = GridGrindOptions
    options: GridGrindOptions
    Position = GridGrindPosition
    search_budget = 200
    seconds_per_turn = 40
    aim = property(words.aim)
    rulebook = words.rulebook
    refusal = words.refusal

    @property
    def deck(self) -> Rows:
        return list(self.options.deck or BUILT_IN)

    @cached_property
    def copies(self) -> Counter[int]:
        return copies_of(self.deck)

    @property
    def cards(self) -> Mapping[int, str]:
        return {card: NAMES[card] for card in self.copies}

    @property
    def moves(self) -> Mapping[int, str]:
        return move_names(self.options.width)

    @property
    def labels(self) -> Mapping[str, Mapping[int, Any]]:
        columns, slots = dict(enumerate(COLUMNS[: self.options.width])), slot_names(self.options.width)
        truth = {0: False, 1: True}
        return {
            **dict.fromkeys(("card", "defender", "victim"), NAMES),
            **dict.fromkeys(("column", "target"), columns),
            **dict.fromkeys(("slot", "victim_slot"), slots),
            **dict.fromkeys(("won", "turned", "fresh"), truth),
            "ending": dict(enumerate(map(word, Ending))),
            "winners": SEAT_SETS,
        }

    @property
    def columns(self) -> Mapping[str, Column]:
        return {
            "fights": Column.count(Did.FOUGHT, "Fights that were settled"),
            "fights_won": Column.total(Did.FOUGHT, "Fights that the attacker won"),
            "mighty_ones": Column.count(Did.STRUCK, "Mighty 1s sacrificed"),
            "wipe_outs": Column.count(Did.WIPED_OUT, "Restocks that began with an empty Attack Line"),
            "ending": Column.last(Did.ENDED, "How the game ended", map(word, Ending)),
        }

    def set_up(self, state: State) -> None:
        cards = sorted(self.copies.elements())
        state.n_deck, state.cards[: len(cards)] = len(cards), cards

    def place(self, state: State, position: GridGrindPosition) -> None:
        place(state, position, self.copies, house_rules=bool(self.house_rules))

    def _support(self, state: State, seat: int, column: int, viewer: Viewer) -> str | None:
        card = support_at(state, seat, column)
        if card == EMPTY:
            return None
        if has(state.turned_up[seat], column):
            return f"{NAMES[card]}*"
        return NAMES[card] if sees(viewer, seat) else "?"

    def _piles(self, cards: Any, sizes: Any) -> list[list[str]]:
        return [[NAMES[card] for card in reversed(cards[seat, : sizes[seat]].tolist())] for seat in range(2)]

    def _seen(self, state: State, viewer: Viewer) -> dict[str, Any]:
        columns = range(self.options.width)
        return {
            "attack": [[NAMES.get(card_at(state, seat, column)) for column in columns] for seat in range(2)],
            "support": [[self._support(state, seat, column, viewer) for column in columns] for seat in range(2)],
            "discards": self._piles(state.discards, state.n_discards),
            "quiet_turns": min(state.quiet_turns, 1),
            "phase": word(Phase(state.phase)),
            "active": state.active,
            "attacks": {COLUMNS[column]: COLUMNS[state.target_of[column]] for column in members(state.attackers)},
            "flipped": [COLUMNS[column] for column in members(state.flipped)],
        }

    def snapshot(self, state: State) -> dict[str, Any]:
        return {
            **self._seen(state, "all"),
            "libraries": self._piles(state.library, state.n_library),
            "to_move": state.core.to_move,
            "declined": bool(state.passes),
            "wiped_out": bool(state.wiped_out),
        }

    def view(self, state: State, viewer: Viewer) -> View:
        core = state.core
        placing = state.phase == Phase.RESTOCK and sees(viewer, core.to_move)
        return {
            "turn": core.turns + 1 if core.outcome in (Outcome.LIVE, Outcome.CAPPED) else core.turns,
            **self._seen(state, viewer),
            "library_sizes": state.n_library.tolist(),
            "last_card": NAMES[state.library[core.to_move, 0]] if placing else None,
        }

    def census(self, state: State) -> Counter[Any]:
        keys = self.snapshot(state)
        piles = [pile for key in ("attack", "support", "libraries", "discards") for pile in keys[key]]
        aside = [NAMES[card] for card in state.aside[: state.n_aside].tolist()]
        if state.mirrored:  # each seat has its own copy of the deck
            piles.append(aside)
        return Counter(name.rstrip("*") for pile in (*piles, aside) for name in pile if name)

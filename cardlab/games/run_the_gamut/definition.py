"""Run the Gamut as the engine knows it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from cardlab.basics.english import SEAT_SETS
from cardlab.engine.bits import bit_count, blocks_for, has, member_at, members
from cardlab.engine.core import NOTHING
from cardlab.engine.definition import Column, Definition, View
from cardlab.engine.events import ALL_UP, Viewer, sees, word
from cardlab.engine.rules import Rules
from cardlab.engine.state import Ints
from cardlab.games.run_the_gamut import bots, words
from cardlab.games.run_the_gamut.position import place
from cardlab.games.run_the_gamut.rules import legality, play
from cardlab.games.run_the_gamut.rules.cards import (
    ALLOW,
    DONE,
    FITS,
    MISFIT,
    PASS,
    SCALE,
    SCALES_ON_A_CARD,
    SLOTS,
    move_of,
)
from cardlab.games.run_the_gamut.rules.options import Deck, GamutOptions, GamutPosition, Rows, built_in
from cardlab.games.run_the_gamut.rules.state import (
    STANCES,
    STATE,
    Did,
    Ending,
    Phase,
    Rule,
    State,
    count_cards,
    listed_scale,
    opinion,
)

ENDINGS = [word(ending) for ending in Ending]
VOTES = ("fits", "misfit")
TRUTH = {0: False, 1: True}


class RunTheGamut(Definition, package=__package__):
    name = "run-the-gamut"
    title = "Run the Gamut"
    rules = Rules(
        state=STATE,
        deal=play.deal,
        legal=legality.legal,
        forbids=legality.forbids,
        apply=play.apply,
        redeal=play.redeal,
        count_cards=count_cards,
        banned=legality.banned,
        greedy=bots.greedy,
        card_played=bots.card_in,
        features=bots.features,
        standing=bots.standing,
    )
    Feature = bots.Feature
    search_as_expert = True
    Rule = Rule
    events = Did.as_mapping()
    options: GamutOptions
    Options = GamutOptions
    Position = GamutPosition
    seconds_per_turn = 20
    aim = property(words.aim)
    rulebook = words.rulebook
    refusal = words.refusal

    @property
    def deck(self) -> Rows:
        """The built-in deck says on each row where its ratings come from. The reader ignores that column."""
        return list(self.options.deck or ({**row, "ratings": "model-labelled"} for row in built_in()))

    @cached_property
    def pictures(self) -> Deck:
        return Deck(self.options.deck or built_in())

    @property
    def no_bots(self) -> str | None:
        if self.pictures.rated:
            return None
        return "This deck has no ratings, so bots have no opinions and only people can play. Rate it to use bots."

    @property
    def cards(self) -> Mapping[int, str]:
        return dict(enumerate(self.pictures.names))

    @property
    def moves(self) -> Mapping[int, str]:
        verbs = list(enumerate((*SLOTS, "open", "challenge")))
        return {
            **{move_of(at, card): f"{verb} {name}" for at, verb in verbs for card, name in self.cards.items()},
            **{move_of(SCALE, number): f"scale {name}" for number, name in enumerate(self.pictures.scales)},
            PASS: "pass",
            DONE: "done",
            ALLOW: "allow",
            FITS: "vote fits",
            MISFIT: "vote misfit",
        }

    @property
    def labels(self) -> Mapping[str, Mapping[int, Any]]:
        rated = self.pictures.rated
        return {
            **dict.fromkeys(("card", "left", "right", "drawn"), self.cards),
            **dict.fromkeys(("attack", "defence"), dict(enumerate(STANCES)) if rated else {}),
            **dict.fromkeys(("against", "winners"), SEAT_SETS),
            "bluff": TRUTH if rated else {},
            **dict.fromkeys(("won", "opening"), TRUTH),
            "scale": dict(enumerate(self.pictures.scales)),
            "slot": dict(enumerate(SLOTS)),
            "vote": dict(enumerate(VOTES)),
            "ending": dict(enumerate(ENDINGS)),
        }

    @property
    def columns(self) -> Mapping[str, Column]:
        return {
            "runs": Column.count(Did.CLOSED, "Runs played"),
            "run_cards": Column.total(Did.CLOSED, "Cards in all the rows as their runs ended"),
            "longest_run": Column.most(Did.CLOSED, "Cards in the longest run"),
            "passes": Column.count(Did.PASSED, "Turns passed"),
            "bluffs": Column.total(Did.LAID, "Cards laid that their own player thought did not fit"),
            "challenges": Column.count(Did.JUDGED, "Challenges put to the vote"),
            "challenges_won": Column.total(Did.JUDGED, "Challenges that sent a card back"),
            "went_out": Column.count(Did.WENT_OUT, "Times that a player laid a last card"),
            "wins_by_opening": Column.total(
                Did.WENT_OUT, "The last card opened a run, safe from challenge", share=True
            ),
            "ending": Column.last(Did.ENDED, "How the game ended", ENDINGS),
        }

    def set_up(self, state: State) -> None:
        deck = self.pictures
        state.hand_size, state.challenge_cards = self.options.pictures_each, self.options.challenges_each
        state.n_pictures, state.n_blocks = len(deck.names), blocks_for(len(deck.names))
        state.n_scales, state.n_listed = len(deck.scales), min(len(deck.scales), SCALES_ON_A_CARD)
        state.ratings[: state.n_scales, : state.n_pictures] = deck.ratings

    def place(self, state: State, position: GamutPosition) -> None:
        place(state, position, self.pictures, house_rules=bool(self.house_rules))

    def _named(self, cards: Iterable[int]) -> list[str]:
        return [self.pictures.names[card] for card in cards]

    def _scales(self, scales: Iterable[int]) -> list[str]:
        return [self.pictures.scales[scale] for scale in scales]

    def _hands(self, state: State) -> list[list[str]]:
        return [self._named(_pictures_in(state.held[seat])) for seat in range(self.players)]

    def _voters(self, state: State) -> list[int]:
        return [(state.challenger + turn) % self.players for turn in range(bit_count(state.voted))]

    def _public(self, state: State) -> dict[str, Any]:
        names = self.pictures.names
        laid = {slot: names[card] for slot, card in enumerate(state.laid) if card != NOTHING}
        return {
            "scale": None if state.scale == NOTHING else self.pictures.scales[state.scale],
            "row": self._named(state.row[: state.n_row].tolist()),
            "gamut": self._scales(_gamut(state)),
            "laid": {SLOTS[slot]: card for slot, card in laid.items()},
            "defendant": state.player if state.phase in (Phase.ASK, Phase.VOTE) else None,
            "upheld": [card for slot, card in laid.items() if has(state.upheld, slot)],
            "challenged": laid[state.disputed] if state.phase == Phase.VOTE else None,
            "challenge_cards": state.challenges[: self.players].tolist(),
            "passes": state.passes,
            "last_player": state.last_player,
            "swept": self._named(state.swept[: state.n_swept].tolist()),
        }

    def snapshot(self, state: State) -> dict[str, Any]:
        return {
            "hands": self._hands(state),
            **self._public(state),
            "to_move": state.core.to_move,
            "votes": [_vote(state, seat) for seat in self._voters(state)],
            "stock": self._named(state.stock[: state.n_stock].tolist()[::-1]),
            "taken_back": self._named(_pictures_in(state.taken_back)),
            "gamut_stock": self._scales(state.scales[: state.n_undrawn][::-1]),
            "gamut_used": self._scales(state.scales[state.n_undrawn + state.n_listed : state.n_scales]),
        }

    def view(self, state: State, viewer: Viewer) -> View:
        votes = [_vote(state, seat) if sees(viewer, seat) else None for seat in self._voters(state)]
        view = {
            "phase": word(Phase(state.phase)),
            "hand": self._named(_pictures_in(state.held[viewer])) if isinstance(viewer, int) else None,
            **self._public(state),
            "challenger": state.challenger if state.phase == Phase.VOTE else None,
            "votes": votes,
            "out": None if state.out == NOTHING else state.out,
            "hand_sizes": state.sizes[: self.players].tolist(),
            "taken_back": self._named(_pictures_in(state.taken_back)),
            "stock_size": state.n_stock,
            "opinions": self._opinions(state, viewer) if isinstance(viewer, int) and self.pictures.rated else None,
        }
        return view | {"hands": self._hands(state)} if viewer == ALL_UP else view

    def _opinions(self, state: State, seat: int) -> dict[str, dict[str, float]]:
        """What a bot in this seat thinks of its hand and the row, on the scale or those that it may choose."""
        names, cards = self.pictures.names, _pictures_in(state.held[seat]) + state.row[: state.n_row].tolist()
        return {
            self.pictures.scales[scale]: {names[card]: round(opinion(state, seat, scale, card), 2) for card in cards}
            for scale in (_gamut(state) if state.scale == NOTHING else [state.scale])
        }

    def census(self, state: State) -> Counter[str]:
        keys = self.snapshot(state)
        piles = [keys[key] for key in ("row", "stock", "swept", "gamut", "gamut_stock", "gamut_used")]
        return Counter(card for pile in keys["hands"] + piles for card in pile)


def _vote(state: State, seat: int) -> str:
    return "misfit" if has(state.against, seat) else "fits"


def _pictures_in(blocks: Ints) -> list[int]:
    return [member_at(block, member) for block, bits in enumerate(blocks.tolist()) for member in members(bits)]


def _gamut(state: State) -> list[int]:
    return [listed_scale(state, line) for line in range(state.n_listed)]

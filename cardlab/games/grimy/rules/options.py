"""Grimy's options and position keys."""

from typing import Any, ClassVar, Literal, Self

from pydantic import Field, field_validator, model_validator

from cardlab.basics.models import Model, NamedValue
from cardlab.engine.options import Options, option
from cardlab.games.grimy.rules.cards import MAX_CARDS, MAX_DRAW
from cardlab.games.grimy.rules.deck import BUILT_IN, Rows, read_deck


class Mode(NamedValue):
    SINGLE, TOURNAMENT, EXTENDED = range(3)


class DrawWhen(NamedValue):
    NO_COLOUR, NO_PLAY, ANY = range(3)

    @property
    def label(self) -> str:
        return ("if you lack the colour", "if you cannot play", "on any turn")[self]


class GrimyOptions(Options):
    TOPICS: ClassVar = {
        "The deal": "players hand_size first_card_binds",
        "Draw cards": "stacking mixed_stacks wild_escapes_draw big_draws_need_black",
        "A turn": "actions_match reverse_skips draw_when draw_until_playable forget_rate",
        "Scoring": "mode rounds target_score win_points plus_two_points",
    }

    players: int = option(4, "Players", "deal", ge=2, le=6)
    hand_size: int = option(7, "Cards dealt to each", "deal", ge=1, le=30)
    mode: Mode = option(Mode.SINGLE, "Kind of game", "single")
    stacking: bool = option(True, "Draw cards can be stacked", "stack-twos stack-big")
    mixed_stacks: bool = option(False, "Any draw card answers any other", "stack-apart")
    wild_escapes_draw: bool = option(False, "A G cancels what is owed", "wild-limits")
    big_draws_need_black: bool = option(True, "+5 and +10 need black", "big-draws")
    actions_match: bool = option(False, "Skip on Skip, Reverse on Reverse, +2 on +2", "skip reverse stack-colour")
    reverse_skips: bool = option(False, "With two players a Reverse skips", "reverse-two")
    first_card_binds: bool = option(
        True, "A special card turned up at the start takes effect", "first-card first-card-effect"
    )
    draw_when: DrawWhen = option(DrawWhen.NO_COLOUR, "When you may draw", "draw-choice")
    draw_until_playable: bool = option(False, "Draw until a card can be played", "draw-choice")
    forget_rate: float = option(0.0, "Chance that a bot forgets to knock (0 to 1)", "call", ge=0, le=1)
    rounds: int = option(7, "Rounds in a match", "tournament extended", ge=1, le=50)
    target_score: int = option(150, "Points that win extended play", "extended", ge=1, le=2_000)
    win_points: int = option(50, "Points for winning a round", "scoring", ge=0, le=500)
    plus_two_points: int = option(15, "Cost of holding a +2", "scoring-two", ge=0, le=100)
    deck: Rows | None = option(None, "Deck", "deck")

    def overridden(self) -> dict[str, str]:
        causes = {}
        if self.mode == Mode.SINGLE:
            causes["rounds"] = "mode is single"
        if self.mode != Mode.EXTENDED:
            causes["target_score"] = "mode is not extended"  # the points for cards still count in lessons and practice
        if not self.stacking:
            causes["mixed_stacks"] = "stacking is off"
        return causes

    @field_validator("deck", mode="before")
    @classmethod
    def _read(cls, source: Any) -> Rows | None:
        return None if source is None or (rows := read_deck(source)) == BUILT_IN else rows

    @model_validator(mode="after")
    def _enough_cards(self) -> Self:
        cards = sum(row["copies"] for row in self.deck or BUILT_IN)
        if self.hand_size > (most := (cards - 1) // self.players):
            advice = f"The nearest valid hand_size is {most}." if most else "Add cards to the deck."
            raise ValueError(f"{cards} cards are too few for {self.players} hands of {self.hand_size}. {advice}")
        return self


class GrimyPosition(Model):
    hands: list[list[str]]
    top: str
    colour: str | None = None  # the top card's if left out; on a wild card, still to be named
    owed: int = Field(0, ge=0, le=MAX_DRAW * MAX_CARDS)
    direction: Literal[1, -1] = 1
    to_move: int = 0
    stock: list[str] = Field(default_factory=list)  # top first
    pile: list[str] = Field(default_factory=list)  # beneath the top card, latest first
    drawn: str | None = None  # a card in the mover's hand, just drawn, to play or keep
    swapping: bool = False  # the mover has just played the Swap on top, and is to choose a hand
    round: int = Field(1, ge=1)
    scores: list[int] | None = None

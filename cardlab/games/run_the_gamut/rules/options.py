"""Run the Gamut's options and position keys."""

from typing import Any, ClassVar, Self

from pydantic import Field, field_validator, model_validator

from cardlab.basics.models import Model, NamedValue
from cardlab.engine.options import Options, option
from cardlab.games.run_the_gamut.rules.deck import Rows, built_in, read_deck

MAX_CHALLENGES = 20
PICTURES_EACH = {3: 13, 4: 13, 5: 11, 6: 11, 7: 9, 8: 9}  # by the number of players


class Voting(NamedValue):
    HONEST, TACTICAL = range(2)


class GamutOptions(Options):
    TOPICS: ClassVar = {
        "The deal": "players hand_size",
        "Challenges": "challenge_cards end_without_challenges",
        "The bots' opinions": "disagreement voting",
    }

    players: int = option(4, "Players", "deal", ge=3, le=8)
    hand_size: int | None = option(None, "Pictures dealt to each", "deal", ge=1, le=40)
    challenge_cards: int | None = option(None, "Challenge cards dealt to each", "deal", ge=0, le=MAX_CHALLENGES)
    end_without_challenges: bool = option(
        True, "The game ends with the last Challenge card", "no-challenges-left no-challenges-when"
    )
    disagreement: float = option(10.0, "How far bots' opinions stray, out of 100", "fit-is-opinion", ge=0, le=100)
    voting: Voting = option(Voting.HONEST, "How bots vote", "vote")
    deck: Rows | None = option(None, "Deck", "pictures")

    @property
    def pictures_each(self) -> int:
        return self.hand_size or PICTURES_EACH[self.players]

    @property
    def challenges_each(self) -> int:
        if self.challenge_cards is not None:
            return self.challenge_cards
        return 2 if self.players <= 4 else 1

    @field_validator("deck", mode="before")
    @classmethod
    def _read(cls, source: Any) -> Rows | None:
        if source is None:
            return None
        rows = read_deck(source)
        return None if rows == built_in() and list(rows[0]) == list(built_in()[0]) else rows

    @model_validator(mode="after")
    def _enough_cards(self) -> Self:
        cards = len(self.deck or built_in())
        if self.pictures_each > (most := cards // self.players):
            advice = f"The nearest valid hand_size is {most}." if most else "Add pictures to the deck."
            raise ValueError(f"{cards} pictures are too few for {self.players} hands of {self.pictures_each}. {advice}")
        return self


class GamutPosition(Model):
    hands: list[list[str]]
    scale: str | None = None  # if left out, the mover is about to choose one
    row: list[str] = Field(default_factory=list)  # from the left; if empty, the mover opens
    to_move: int = 0
    challenge_cards: list[int] | None = None
    passes: int = 0
    last_player: int | None = None  # who laid the last card before this turn
    stock: list[str] = Field(default_factory=list)  # top first
    swept: list[str] = Field(default_factory=list)
    taken_back: list[str] = Field(default_factory=list)  # cards in hands that were voted out of this run
    gamut: list[str] = Field(default_factory=list)  # the scales on the Gamut card
    gamut_stock: list[str] = Field(default_factory=list)  # scales to come, top first
    gamut_used: list[str] = Field(default_factory=list)
    # Within a turn
    laid: dict[str, str] = Field(default_factory=dict)  # this turn's cards in the row, by slot
    defendant: int | None = None  # who laid them, once the turn is over
    upheld: list[str] = Field(default_factory=list)  # those that have survived a challenge
    challenged: str | None = None  # the one that is being voted on
    votes: list[str] = Field(default_factory=list)  # those cast so far, clockwise from the challenger's

"""GridGrind's options and position keys."""

from typing import Any, ClassVar, Literal

from pydantic import Field, StrictInt, ValidationInfo, field_validator

from cardlab.basics.models import Model
from cardlab.engine.options import Options, option
from cardlab.games.gridgrind.rules.deck import BUILT_IN, Rows, read_deck
from cardlab.games.gridgrind.rules.grid import MAX_WIDTH, MIN_WIDTH

Card = str | StrictInt


class GridGrindOptions(Options):
    TOPICS: ClassVar = {
        "Fights": "must_attack flips_per_turn attackers_get_support attacker_wins_ties attacker_can_die",
        "Mighty 1s": "ones_are_mighty mighty_hits_face_down",
        "Setting up and restocking": "width mirrored_decks both_restock",
    }

    # Where attackers cannot die, a game can be deadlocked. Any other is over long before this.
    max_moves: int = option(10_000, "Moves after which a game is stopped, as capped", ge=1, le=1_000_000)
    must_attack: bool = option(True, "You must attack if you can", "must-attack")
    flips_per_turn: int = option(1, "Supports that the defender turns up", "defend defend-limits", ge=0, le=MAX_WIDTH)
    attackers_get_support: bool = option(True, "Attackers get support too", "support-face-up")
    attacker_wins_ties: bool = option(True, "The attacker wins a tie", "compare")
    attacker_can_die: bool = option(True, "A failed attacker is discarded", "failed-attack")
    both_restock: bool = option(False, "Both players restock every turn", "restock-who")
    ones_are_mighty: bool = option(True, "A face-up 1 can strike", "mighty mighty-when mighty-effect")
    mighty_hits_face_down: bool = option(True, "A Mighty 1 can hit a face-down card", "mighty-effect")
    mirrored_decks: bool = option(False, "Both players get the same cards", "setup")
    width: int = option(4, "Columns in a grid", "setup", ge=MIN_WIDTH, le=MAX_WIDTH)
    deck: Rows | None = option(None, "Deck", "deck arrows")

    @field_validator("deck", mode="before")
    @classmethod
    def _read(cls, source: Any, info: ValidationInfo) -> Rows | None:
        width = info.data.get("width", MIN_WIDTH)  # a width that is missing here has been refused already
        return None if source is None or (rows := read_deck(source, width)) == BUILT_IN else rows


class GridGrindPosition(Model):
    attack: list[list[Card | None]]
    support: list[list[Card | None]] | None = None
    libraries: list[list[Card]] | None = None  # top first
    to_move: int = 0
    discards: list[list[Card]] | None = None  # latest first
    quiet_turns: int = Field(0, ge=0, le=1)  # just played, with no attack and nothing to restock
    # The rest is for the middle of a turn.
    phase: Literal["before-attack", "attack", "defend", "after-defend", "after-compare", "restock", "wipe-out"] = (
        "before-attack"
    )
    active: int | None = None  # whose turn it is, if not the one that the phase and to_move imply
    attacks: dict[str, str] = Field(default_factory=dict)  # each attacker's column, and its target's
    flipped: list[str] = Field(default_factory=list)  # the columns that the defender has turned up in this turn
    declined: bool = False  # the other player has just passed in this window
    wiped_out: bool = False  # the Attack Line was empty when this Restock began

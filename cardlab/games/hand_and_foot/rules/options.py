"""Hand and Foot's options and position keys."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field

from cardlab.basics.models import Model
from cardlab.engine.options import Options, option
from cardlab.games.hand_and_foot.rules.cards import SMALLEST_BOOK

MAX_ROUNDS = 200
PRESETS = {"family": {"meld_threes": False, "clean_bonus": 500, "dirty_bonus": 300, "out_bonus": 100}}


class HandAndFootOptions(Options):
    TOPICS: ClassVar = {
        "The table": "players exact_cut_rate pile_pickup",
        "Melding": "opening high_opening high_opening_from book_size meld_threes",
        "Scoring": "three_points clean_bonus dirty_bonus out_bonus",
        "The end of the game": "target_score rounds max_rounds",
    }

    players: Literal[4, 6, 8] = option(4, "Players", "table")
    three_points: int = option(500, "What a 3 counts", "values", ge=0, le=5_000)
    meld_threes: bool = option(True, "3s may form a set", "threes")
    pile_pickup: bool = option(False, "The discard pile may be taken", "discard")
    opening: int = option(150, "Points needed to open", "opening", ge=0, le=2_000)
    high_opening: int = option(250, "Points needed to open later on", "opening", ge=0, le=2_000)
    high_opening_from: int = option(5_000, "Score from which the later opening applies", "opening", ge=0, le=100_000)
    book_size: int | None = option(None, "Cards in a book", "book", ge=SMALLEST_BOOK, le=20)
    clean_bonus: int = option(0, "Bonus for a clean book", "bonuses", ge=0, le=5_000)
    dirty_bonus: int = option(0, "Bonus for a dirty book", "bonuses", ge=0, le=5_000)
    out_bonus: int = option(0, "Bonus for going out", "bonuses", ge=0, le=5_000)
    exact_cut_rate: float = option(0.1, "How often a cut is exact", "cut-chance", ge=0, le=1)
    target_score: int = option(10_000, "Points that win the game", "game", ge=1, le=100_000)
    max_rounds: int = option(40, "Rounds after which a game is stopped, as capped", "game-end", ge=1, le=MAX_ROUNDS)
    rounds: int | None = option(None, "Play just this many rounds", "game game-end", ge=1, le=MAX_ROUNDS)

    @property
    def book(self) -> int:
        return self.book_size or (10 if self.players == 8 else 7)


def _cards(given: Any) -> Any:
    """Cards are a list or one string, "K K 2", and a rank may be a number."""
    if isinstance(given, str | int):
        return str(given).replace(",", " ").split()
    return [str(card) for card in given] if isinstance(given, list | tuple) else given


Cards = Annotated[list[str], BeforeValidator(_cards)]


class HandAndFootPosition(Model):
    hands: list[Cards]  # what each seat holds; for a seat in its foot, what is left of that
    feet: list[Cards] | None = None  # each is made up to 11 from the other cards
    in_foot: list[int] = Field(default_factory=list)
    sets: list[list[Cards]] = Field([[], []])  # each team's
    to_move: int = 0
    drawn: bool = False  # whether the turn's cards have been drawn
    opening: bool = False  # whether the mover's sets are an opening that is still short
    take_backs: int = Field(0, ge=0, le=1_000)
    asker: int | None = None  # the seat that waits for `to_move` to answer
    permission: Literal["yes", "no"] | None = None
    stock: Cards = Field(default_factory=list)  # top first
    stock_size: int | None = None  # the cards left over go to the bottom of the pile
    pile: Cards = Field(default_factory=list)  # top first
    exact_cuts: list[int] = Field(default_factory=list)
    round: int = 1
    scores: list[int] | None = None  # each team's, or each seat's

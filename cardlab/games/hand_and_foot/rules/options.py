"""Hand and Foot's options and position keys."""

import re
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field

from cardlab.basics.english import listed
from cardlab.engine.options import Options, Position, option
from cardlab.games.hand_and_foot.rules.cards import ACE, CARDS, FOUR, JOKER, NAMES, RED_THREE, SMALLEST_BOOK, THREE, TWO

MAX_ROUNDS = 200
MOST_EXTRA_DECKS, FEWEST_DEALT, MOST_DEALT = 4, 5, 20
OPENINGS_BY_ROUND = 4  # later rounds are like the last of these
LOW_CARD, HIGH_CARD = 5, 10  # their points
_FAMILY = {"meld_threes": False, "clean_bonus": 500, "dirty_bonus": 300, "out_bonus": 100}
PRESETS = {
    "family": _FAMILY,
    "four-rounds": {
        **_FAMILY,
        "rounds": 4,
        "round_1_opening": 50,
        "round_2_opening": 90,
        "round_3_opening": 120,
        "round_4_opening": 150,
        "three_points": 5,
        "red_three_points": 500,
        "tens_from": 8,
        "two_points": 20,
        "open_sets_count_for": True,
        "clean_books_needed": 2,
        "dirty_books_needed": 2,
        "pile_pickup": True,
        "extra_decks": 1,
    },
}


class HandAndFootOptions(Options):
    TOPICS: ClassVar = {
        "The table": "players extra_decks hand_size foot_size exact_cut_rate pile_pickup",
        "The opening": "opening high_opening high_opening_from",
        "Sets and books": "book_size meld_threes wild_books clean_books_needed dirty_books_needed",
        "What cards count": "three_points",
        "Scoring": "open_sets_count_for clean_bonus dirty_bonus wild_bonus out_bonus",
        "The end of the game": "target_score rounds max_rounds",
    }

    players: Literal[2, 4, 6, 8] = option(4, "Players", "table")
    extra_decks: int = option(0, "Decks beyond one for each player", "table", ge=0, le=MOST_EXTRA_DECKS)
    hand_size: int = option(11, "Cards in a hand", "cut hand-and-foot", ge=FEWEST_DEALT, le=MOST_DEALT)
    foot_size: int | None = option(
        None, "Cards in a foot, if not as in a hand", "cut hand-and-foot", ge=FEWEST_DEALT, le=MOST_DEALT
    )
    three_points: int = option(500, "What a 3 counts", "values", ge=0, le=5_000)
    red_three_points: int | None = option(None, "What a red 3 counts, if it differs", "values", ge=0, le=5_000)
    tens_from: int = option(10, "Lowest rank that counts 10, not 5", "values", ge=4, le=10)
    # `best_opening` relies on no natural card counting more than one of a higher rank, 3s aside.
    ace_points: int = option(20, "What an Ace counts", "values", ge=HIGH_CARD, le=500)
    two_points: int = option(50, "What a 2 counts", "values", ge=0, le=500)
    joker_points: int = option(50, "What a Joker counts", "values", ge=0, le=500)
    meld_threes: bool = option(True, "3s may form a set", "threes")
    wild_books: bool = option(False, "Wilds may form a set", "threes")
    pile_pickup: bool = option(False, "The discard pile may be taken", "discard")
    opening: int = option(150, "Points needed to open", "opening", ge=0, le=2_000)
    high_opening: int = option(250, "Points needed to open later on", "opening", ge=0, le=2_000)
    high_opening_from: int = option(5_000, "Score from which the later opening applies", "opening", ge=0, le=100_000)
    round_1_opening: int | None = option(None, "Points needed to open in round 1", "opening", ge=0, le=2_000)
    round_2_opening: int | None = option(None, "Points needed to open in round 2", "opening", ge=0, le=2_000)
    round_3_opening: int | None = option(None, "Points needed to open in round 3", "opening", ge=0, le=2_000)
    round_4_opening: int | None = option(None, "Points needed to open from round 4", "opening", ge=0, le=2_000)
    book_size: int | None = option(None, "Cards in a book", "book", ge=SMALLEST_BOOK, le=20)
    clean_books_needed: int = option(1, "Clean books needed to go out", "two-books", ge=0, le=10)
    dirty_books_needed: int = option(1, "Dirty books needed to go out", "two-books", ge=0, le=10)
    open_sets_count_for: bool = option(False, "Open sets count for the team", "scoring")
    clean_bonus: int = option(0, "Bonus for a clean book", "bonuses", ge=0, le=5_000)
    dirty_bonus: int = option(0, "Bonus for a dirty book", "bonuses", ge=0, le=5_000)
    wild_bonus: int = option(0, "Bonus for a book of wilds", "bonuses", ge=0, le=5_000)
    out_bonus: int = option(0, "Bonus for going out", "bonuses", ge=0, le=5_000)
    exact_cut_rate: float = option(0.1, "Chance that a cut is exact (0 to 1)", "cut-chance", ge=0, le=1)
    target_score: int = option(10_000, "Points that win the game", "game", ge=1, le=100_000)
    max_rounds: int = option(40, "Rounds after which a game is stopped, as capped", "game-end", ge=1, le=MAX_ROUNDS)
    rounds: int | None = option(None, "Play just this many rounds", "game game-end", ge=1, le=MAX_ROUNDS)

    def overridden(self) -> dict[str, str]:
        names = [f"round_{number + 1}_opening" for number in range(OPENINGS_BY_ROUND)]
        played = self.rounds or self.max_rounds
        causes = dict.fromkeys(names[played:], f"the game stops after round {played}")
        if None not in self.round_openings[:played]:
            by_round = f"the opening goes by the round. Set {listed(names[:played], 'or')}"
            causes |= dict.fromkeys(("opening", "high_opening", "high_opening_from"), by_round)
        if self.rounds:
            causes |= dict.fromkeys(("target_score", "max_rounds"), f"rounds is {self.rounds}")
        if not self.wild_books:
            causes["wild_bonus"] = "wild_books is off"
        return causes

    @property
    def book(self) -> int:
        return self.book_size or (10 if self.players == 8 else 7)

    @property
    def decks(self) -> int:
        return self.players + self.extra_decks

    @property
    def foot(self) -> int:
        return self.foot_size or self.hand_size

    @property
    def has_red_threes(self) -> bool:
        return self.red_three_points is not None

    @property
    def round_openings(self) -> list[int | None]:
        """For each of the first rounds, the opening that takes the place of the one by score."""
        return [self.round_1_opening, self.round_2_opening, self.round_3_opening, self.round_4_opening]

    @property
    def copies(self) -> list[int]:
        """How many there are of each card."""
        red = 2 if self.has_red_threes else 0
        in_a_deck = {RED_THREE: red, THREE: 4 - red, JOKER: 2}
        return [self.decks * in_a_deck.get(card, 4) for card in range(CARDS)]

    @property
    def values(self) -> list[int]:
        """What each card counts."""
        tens = NAMES.index(str(self.tens_from))
        points = {card: HIGH_CARD if card >= tens else LOW_CARD for card in range(FOUR, ACE)}
        points |= {RED_THREE: self.red_three_points or 0, THREE: self.three_points, ACE: self.ace_points}
        points |= {TWO: self.two_points, JOKER: self.joker_points}
        return [points[card] for card in range(CARDS)]


def card_words(typed: str) -> list[str]:
    """The cards in a line of text. "red 3" and "black 3" are one card each."""
    return re.findall(r"(?i)(?:red|black)\s+3(?![^\s,;])|[^\s,;]+", typed)


def _cards(given: Any) -> Any:
    """Cards are a list or one string, "K K 2", and a rank may be a number."""
    if isinstance(given, str | int):
        return card_words(str(given))
    return [str(card) for card in given] if isinstance(given, list | tuple) else given


Cards = Annotated[list[str], BeforeValidator(_cards)]


class HandAndFootPosition(Position):
    hands: list[Cards]  # what each seat holds; for a seat in its foot, what is left of that
    feet: list[Cards] | None = None  # each is made up to its size from the other cards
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

"""What the lessons' blanks may name: sets and sums that suit the house rules. Commas separate sets."""

from collections.abc import Sequence
from typing import Any

from cardlab.engine.compiling.plain import opened
from cardlab.engine.game import Game
from cardlab.games.hand_and_foot.definition import options_of
from cardlab.games.hand_and_foot.picture import faces
from cardlab.games.hand_and_foot.rules.options import OPENINGS_BY_ROUND, card_words
from cardlab.games.hand_and_foot.rules.scoring import points_needed
from cardlab.games.hand_and_foot.rules.wording import books_needed

_OPENING_SETS = ("A A 2", "K K joker", "Q Q 2", "J J joker", "10 10 2", "8 8 joker")
_CLEAN_RANKS, _DIRTY_RANKS = ("A", "J", "8", "6"), ("Q", "7", "5", "4")


def facts(game: Game) -> dict[str, Any]:
    options = options_of(game)
    late_round = min(options.rounds or options.max_rounds, OPENINGS_BY_ROUND)

    def worth(cards: str) -> int:
        return faces.worth(game, card_words(cards))

    def to_open(round: int, score: int) -> int:
        state = opened(game.blank.copy())
        state.core.round, state.core.scores[0] = round, score
        return int(points_needed(state, 0))

    def clean(rank: str, short: int = 0) -> str:
        return " ".join([rank] * (options.book - short))

    def dirty(rank: str) -> str:
        return f"{clean(rank, 1)} 2"

    def books() -> str:
        """All that a team needs to go out, and at least clean Aces and dirty Queens."""
        cleans = map(clean, _CLEAN_RANKS[: max(options.clean_books_needed, 1)])
        return ", ".join([*cleans, *map(dirty, _DIRTY_RANKS[: max(options.dirty_books_needed, 1)])])

    def reaching(points: int, before: str = "") -> str:
        """Just enough sets to open, each with a word `before` it."""
        sets: Sequence[str] = ()
        while len(sets) < len(_OPENING_SETS) and worth(" ".join(sets)) < max(points, 1):
            sets = _OPENING_SETS[: len(sets) + 1]
        return ", ".join(f"{before} {cards}" for cards in sets) if before else " ".join(sets)

    def dearest(cards: str, most: int | None = None) -> str:
        """The card that counts most, and any that tie with it."""
        names = card_words(cards)
        return ", ".join([name for name in names if worth(name) == max(map(worth, names))][:most])

    return {
        "three": "red3" if options.has_red_threes else "3",
        "books_needed": books_needed(options),
        "late_round": late_round,
        "first_opening": to_open(1, 0),
        "late_opening": to_open(late_round, options.high_opening_from),
        "of_four": lambda text: text if game.players > 2 else "",
        **{each.__name__: each for each in (worth, clean, dirty, books, reaching, dearest)},
    }

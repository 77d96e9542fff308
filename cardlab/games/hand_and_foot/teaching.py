"""How Hand and Foot is taught: what its lessons' blanks may name, and its practice questions."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from markupsafe import Markup

from cardlab.basics.english import amount, listed
from cardlab.drawing.markup import h, join
from cardlab.drawing.seats import titled_frame
from cardlab.engine.game import Game
from cardlab.engine.state import opened
from cardlab.engine.table import Table
from cardlab.games.hand_and_foot import faces
from cardlab.games.hand_and_foot.bots import Feature
from cardlab.games.hand_and_foot.definition import options_of
from cardlab.games.hand_and_foot.picture import lines, signed
from cardlab.games.hand_and_foot.rules.cards import WILDS, several
from cardlab.games.hand_and_foot.rules.options import OPENINGS_BY_ROUND, card_words
from cardlab.games.hand_and_foot.rules.state import points_needed, team_of
from cardlab.games.hand_and_foot.sandbox import Sandbox
from cardlab.games.hand_and_foot.sandbox.sheet import count_position
from cardlab.games.hand_and_foot.words import books_needed
from cardlab.teaching.extension import Choice, Question, Teaching, number_choices

# What the lessons' blanks may name: sets and sums that suit the house rules. Commas separate sets.

_OPENING_SETS = ("A A 2", "K K joker", "Q Q 2", "J J joker", "10 10 2", "8 8 joker")
_CLEAN_RANKS, _DIRTY_RANKS = ("A", "J", "8", "6"), ("Q", "7", "5", "4")


def _facts(game: Game) -> dict[str, Any]:
    options = options_of(game)
    late_round = min(options.rounds or options.max_rounds, OPENINGS_BY_ROUND)
    rounds, state = range(1, late_round + 1), opened(game.blank.copy())

    def worth(cards: str) -> int:
        return faces.worth(game, card_words(cards))

    def to_open(round: int, score: int) -> int:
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
        "openings_differ": len({to_open(*when) for when in product(rounds, (0, options.high_opening_from))}) > 1,
        "openings_by_round": len({to_open(round, 0) for round in rounds}) > 1,
        "of_four": lambda text: text if game.players > 2 else "",
        **{each.__name__: each for each in (worth, clean, dirty, books, reaching, dearest)},
    }


# Practice questions. Every answer comes from playing or scoring the position.

MOST_CARDS = 18
MOST_HELD = 3  # in a hand to be scored, so that the sum can be done in the head
SPARE_WILDS = 7


def _shown(game: Game, groups: Sequence[tuple[str, Sequence[str]]]) -> Markup:
    seats = (titled_frame(".cl-seat", label, faces.fan(game, cards)) for label, cards in groups)
    return h("div.hf-shown", seats)


def _holding(game: Game, hand: list[str], sets: list[list[str]]) -> Table:
    """Seat 0 with these cards and sets, having drawn. Nobody else's cards matter."""
    others = [[str(4 + seat)] for seat in range(game.players - 1)]
    return game.position(hands=[hand, *others], sets=[sets, []], drawn=True)


def _opening(game: Game, hand: list[str], points: int) -> str:
    """Sets from a hand that reach these points, found by laying them."""
    table = _holding(game.replace(round_1_opening=points), hand, [])
    while table.view(0)["needed"][0] is not None:
        table.play(next(move for move in table.legal_moves if move.startswith(("meld", "add"))))
    sets = table.view(0)["sets"][0]
    shown = listed(f"{' '.join(cards)} ({faces.worth(game, cards):,})" for cards in sets)
    return f"{shown}, which is {sum(faces.worth(game, cards) for cards in sets):,}"


def can_open(table: Table, chance: np.random.Generator) -> Question | None:
    """Ask whether a hand has the points to open."""
    view = table.view(table.to_move)
    needed, best, hand = view["needed"][team_of(view["seat"])], view["best_opening"], view["hand"]
    if table.game.added_rules:  # the best opening is worked out without them
        return None
    if not needed or not view["drawn"] or view["opening"] or len(hand) > MOST_CARDS or best < needed / 2:
        return None
    can = any(move.startswith("meld") for move in table.legal_moves)
    why = f"{'One way' if can else 'The best that it can do'} is {_opening(table.game, hand, min(best, needed))}."
    choices = [Choice("Yes", can, "opening", why), Choice("No", not can, "opening", why)]
    text = f"Your team needs {needed} points to open. Can this hand do it?"
    return Question(text, _shown(table.game, [("Your hand", hand)]), choices)


def room_for_wilds(table: Table, chance: np.random.Generator) -> Question | None:
    """Ask how many more wilds an open set can take."""
    view = table.view(None)
    sets = [cards for cards, kind in zip(view["sets"][0], view["kinds"][0], strict=True) if kind == "open"]
    if not sets:
        return None
    cards = sets[chance.integers(len(sets))]
    trial, move, added = _holding(table.game, ["2"] * SPARE_WILDS, [cards]), f"add 2 to open {cards[0]}", 0
    while not (refusal := trial.why_not(move)):
        trial.play(move)
        added += 1
    if refusal.rule != "wilds":  # it has closed, and takes any number
        return None
    wilds = sum(card in WILDS for card in cards)
    why = (
        str(refusal)
        if cards[0] == "3"
        else f"An open set needs more natural cards than wilds. So {several(len(cards) - wilds, cards[0])} take "
        f"{amount(wilds + added, 'wild')} in all, and this set has {wilds or 'none'}."
    )
    choices = number_choices(added, [0, 1, 2, 3], "wilds", why, chance)
    text = "With no further natural card, how many more wilds can this set take?"
    return Question(text, _shown(table.game, [("An open set", cards)]), choices)


def round_score(table: Table, chance: np.random.Generator) -> Question | None:
    """Ask what some sets and a few unplayed cards score."""
    game, view = table.game, table.view(0)
    laid = dict(zip(view["kinds"][0], view["sets"][0], strict=True))  # one set of each kind
    hand = [str(card) for card in chance.permutation(view["hand"])[:MOST_HELD]]
    if "open" not in laid or len(laid) < 2 or not hand or game.definition.gives_points:
        return None
    seats = range(game.players)
    hands = [hand if seat == 0 else [] for seat in seats]
    events = count_position(game, hands=hands, in_foot=list(seats), sets=[list(laid.values()), []])
    counted = [line for _, section in lines(game, events, 0) for line in section]
    score = next(event["points"] for event in events if event.kind == "scored")
    why = " ".join(f"{line.what}: {line.working}, so {signed(line.points)}." for line in counted)
    slips = [score - times * line.points for line in counted for times in (1, 2)]
    choices = number_choices(score, [*slips, -score, score + 50], "scoring", why, chance)
    groups = [(f"{amount(len(cards), 'card')} on the table", cards) for cards in laid.values()]
    book = options_of(game).book
    bonuses = f" {game.rules['bonuses']}" if game.rules["bonuses"].changed else ""
    text = f"The round is over, and these are all your team's cards. A book takes {book}.{bonuses} What do you score?"
    return Question(text, _shown(game, [*groups, ("Still in your hand", hand)]), choices)


def _cover(game: Game) -> Markup:
    return join(faces.card(game, card, copy=at) for at, card in enumerate(("K", "K", "K", "joker")))


TEACHING = Teaching(
    lessons=Path(__file__).with_name("lessons.yaml"),
    facts=_facts,
    cover=_cover,
    practice=[can_open, room_for_wilds, round_score],
    sandbox=Sandbox,
    strong_preference=8,
    # These put a bot's turn in order, or keep it out of dead ends. Playouts do not bear out their large weights.
    discounted=(
        Feature.LAYS_A_NATURAL,
        Feature.ADDS_A_THREE,
        Feature.ENDS_THE_TURN,
        Feature.DISCARDS_A_DEAR_THREE,
        Feature.ASKS,
        Feature.ASKS_IN_VAIN,
        Feature.TAKES_BACK,
        Feature.FORCES_THE_THREES,
        Feature.DIRTIES_A_NEEDED_BOOK,
    ),
    lead="The leaders would have the most points if the round ended there.",
    headings={
        "two-books": "Books needed",
        "two-books-for": "What the books are for",
        "permission-binds": "Before going out",
    },
)

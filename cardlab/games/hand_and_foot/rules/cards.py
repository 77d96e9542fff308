"""Cards and moves as numbers, and their names. Suits never matter, so a card is its rank.

The one exception is a red 3, where that has a value of its own. A plain "3" is then a black one.
"""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum

from cardlab.basics.english import listed
from cardlab.engine.bits import all_below
from cardlab.engine.compiling.marks import hot

NAMES = ("red3", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2", "joker")
RED_THREE, THREE, FOUR, ACE, TWO, JOKER = (NAMES.index(name) for name in ("red3", "3", "4", "A", "2", "joker"))
CARDS, RANKS = len(NAMES), ACE + 1  # the natural ranks come first
THREES, WILDS = NAMES[:FOUR], NAMES[TWO:]
WILD_RANK = TWO  # the rank of a set of wilds
DECK_SIZE = 54
CUT_POINTS = 100
PAIR, SMALLEST_SET, SMALLEST_BOOK = 2, 3, 4
DRAWN, PICKUP = 2, 7  # cards that a turn takes from the stock, or from the discard pile

# The kinds of set that a meld goes to: a new set, the open set of a rank, or a clean, a dirty or a wild book.
NEW, OPEN, CLEAN, DIRTY, WILD = range(5)
SET_KINDS = ("new", "open", "clean", "dirty", "wild")
# These are never legal. They have names so that whoever tries them can be told why.
TOO_FEW, TOO_WILD, MIXED = 5, 6, 7
FIELD = 4  # the bits that each of a meld's kind, rank and card takes in its number
FIELD_MASK = all_below(FIELD)
FIRST_DISCARD = (MIXED + 1) << 2 * FIELD  # the melds are numbered below the discards, and the other moves above
Move = IntEnum("Move", "DRAW TAKE_PILE TAKE_BACK ASK YES NO TAKE_PILE_FOR_A_NEW_SET", start=FIRST_DISCARD + CARDS)


@hot
def meld(kind: int, rank: int, card: int) -> int:
    """The move that adds a card to a set. A new set is that card and a pair of `rank`."""
    return kind << 2 * FIELD | rank << FIELD | card


@hot
def parts_of(move: int) -> tuple[int, int, int]:
    """A meld's kind, rank and card."""
    return move >> 2 * FIELD, move >> FIELD & FIELD_MASK, move & FIELD_MASK


@hot
def discard(card: int) -> int:
    """The move that discards a card."""
    return FIRST_DISCARD + card


@hot
def discarded(move: int) -> int:
    return move - FIRST_DISCARD


@hot
def is_meld(move: int) -> bool:
    """Whether a move starts a set or adds to one."""
    return move < FIRST_DISCARD


@hot
def is_discard(move: int) -> bool:
    """Whether a move discards a card."""
    return discard(0) <= move < discard(CARDS)


@hot
def is_answer(move: int) -> bool:
    return move == Move.YES or move == Move.NO


@hot
def is_pickup(move: int) -> bool:
    return move == Move.TAKE_PILE or move == Move.TAKE_PILE_FOR_A_NEW_SET


@hot
def homes(kind: int, ranks: int) -> int:
    """A home for a card is a kind of set and a natural rank. This is the bit set of one kind, with these ranks."""
    return ranks << (kind << FIELD)


@hot
def kind_and_rank(home: int) -> tuple[int, int]:
    return home >> FIELD, home & FIELD_MASK


@hot
def is_wild(card: int) -> bool:
    return card >= TWO


@hot
def is_three(card: int) -> bool:
    return card <= THREE


@hot
def rank_of_set(pair: int) -> int:
    """The rank of the set that starts with a pair of this card. 2s and Jokers make one set between them."""
    return min(pair, WILD_RANK)


def _move_names() -> dict[int, str]:
    names = {discard(card): f"discard {name}" for card, name in enumerate(NAMES)}
    for rank, natural in enumerate(NAMES[:RANKS]):
        for card in (rank, TWO, JOKER):
            names[meld(NEW, rank, card)] = f"meld {natural} {natural} {NAMES[card]}"
            for kind in (OPEN, CLEAN, DIRTY):
                names[meld(kind, rank, card)] = f"add {NAMES[card]} to {SET_KINDS[kind]} {natural}"
        for jokers in range(3):
            names[meld(TOO_WILD, rank, jokers)] = f"meld {natural}" + " 2" * (2 - jokers) + " joker" * jokers
    for wild in (TWO, JOKER):
        for pair in (TWO, JOKER):
            names[meld(NEW, pair, wild)] = "meld " + " ".join(NAMES[card] for card in sorted([pair, pair, wild]))
        names[meld(OPEN, WILD_RANK, wild)] = f"add {NAMES[wild]} to open wilds"
        names[meld(WILD, WILD_RANK, wild)] = f"add {NAMES[wild]} to closed wilds"
    for rank, name in enumerate(NAMES[:JOKER]):
        for size in range(1, SMALLEST_SET):
            names[meld(TOO_FEW, rank, size)] = "meld" + f" {name}" * size
    names[meld(MIXED, 0, 0)] = "mix ranks"
    return names | {int(move): move.name.lower().replace("_", " ") for move in Move}


MOVES = _move_names()
NUMBERS = {name: card for card, name in enumerate(NAMES)}

# Cards in words

_SPOKEN = {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace", "joker": "Joker", "red3": "red 3"}
COUNTS = dict(enumerate(["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 2))


def spoken(card: str) -> str:
    """A card as people say it: "King" for "K"."""
    return _SPOKEN.get(card, card)


def one(card: str) -> str:
    """Such as "an Ace"."""
    return f"{'an' if card in ('8', 'A') else 'a'} {spoken(card)}"


def drawn_in_words(first: str | None, second: str | None) -> str:
    """The two cards of a draw, which others do not see."""
    return f"{one(first)} and {one(second)}" if first and second else "two cards"


def several(count: int, card: str) -> str:
    """Such as "three Kings"."""
    return one(card) if count == 1 else f"{COUNTS.get(count, count)} {spoken(card)}s"


def plural(rank: str) -> str:
    """What a set is a set of. One that starts with a wild is all wilds."""
    return "wilds" if rank in (*WILDS, "wilds") else f"{spoken(rank)}s"


def set_in_words(kind: str, rank: str) -> str:
    """Such as "clean book of Kings"."""
    if kind == "open":
        return f"open set of {plural(rank)}"
    return f"{kind} book of {plural(rank)}" if kind in ("clean", "dirty") else "book of wilds"


def cards_in_words(cards: Sequence[str]) -> str:
    """Such as "two Kings and a Joker"."""
    return listed(several(count, card) for card, count in Counter(cards).items())

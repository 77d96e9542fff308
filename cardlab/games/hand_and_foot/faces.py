"""How Hand and Foot's cards look, on a screen and on paper."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from cardlab.basics.english import amount
from cardlab.drawing.markup import h, piece
from cardlab.drawing.picture import Pack, Pile, dealt
from cardlab.engine.game import Game
from cardlab.games.hand_and_foot.definition import HandAndFoot, options_of
from cardlab.games.hand_and_foot.rules.cards import NUMBERS, THREES, WILDS, spoken
from cardlab.games.hand_and_foot.words import rulebook, set_name

# The pips and figures in the middle of each card. They go in the style sheet once, so that a scene stays small.
#
# All are drawn 60 wide and 100 high.

INK, RED, BLUE, GOLD, PURPLE, SKIN = "#1c2430", "#b8261c", "#2b5aa8", "#f2b632", "#7a3fb0", "#ffe3c6"
# About 20 across, around the origin.
SPADE = "M0-11C3-6 10-3 10 3A4.6 4.6 0 0 1 1.4 5Q1.6 9 4 11H-4Q-1.6 9-1.4 5A4.6 4.6 0 0 1-10 3C-10-3-3-6 0-11"
HEART = "M0 11C-3 5-10 1-10-5A5.1 5.1 0 0 1 0-6 5.1 5.1 0 0 1 10-5C10 1 3 5 0 11"
CLUB = "M-2.5-1.5A5.1 5.1 0 1 1 2.5-1.5 5.1 5.1 0 1 1 1.2 5Q1.6 9 4 11H-4Q-1.6 9-1.2 5A5.1 5.1 0 1 1-2.5-1.5"
DIAMOND = "M0-11.5 9 0 0 11.5-9 0Z"
STAR = "M0-11 3-3.5 11-3 4.8 2.2 6.8 10 0 5.6-6.8 10-4.8 2.2-11-3-3-3.5Z"
SUITS = {"♠": (SPADE, INK), "♥": (HEART, RED), "♣": (CLUB, INK), "♦": (DIAMOND, RED)}


def suits_of(game: Game, name: str) -> str:
    """The suits that the copies of a card take in turn. The rules know no suits, so these are only for the eye."""
    if name in WILDS:
        return "★"
    if name in THREES and options_of(game).has_red_threes:
        return "♥♦" if name == "red3" else "♠♣"
    suits, first = "".join(SUITS), NUMBERS[name] % len(SUITS)
    return suits[first:] + suits[:first]


def _pairs(*heights: int) -> list[tuple[int, int]]:
    return [(x, y) for y in heights for x in (14, 46)]


def _middle(*heights: int) -> list[tuple[int, int]]:
    return [(30, y) for y in heights]


PIPS = {
    "3": _middle(16, 50, 84),
    "4": _pairs(16, 84),
    "5": _pairs(16, 84) + _middle(50),
    "6": _pairs(16, 50, 84),
    "7": _pairs(16, 50, 84) + _middle(33),
    "8": _pairs(16, 50, 84) + _middle(33, 67),
    "9": _pairs(12, 37, 63, 88) + _middle(50),
    "10": _pairs(12, 37, 63, 88) + _middle(25, 75),
    "A": _middle(50),
}


def _shape(path: str, fill: str) -> str:
    return f"<path d='{path}' fill='{fill}'/>"


def _pips(path: str, fill: str, places: list[tuple[int, int]], size: float = 0.88) -> str:
    """Those in the lower half stand on their heads, as on any playing card."""
    uses = (f"<use href='#p' transform='translate({x} {y})scale({-size if y > 50 else size})'/>" for x, y in places)
    return f"<defs><path id='p' d='{path}' fill='{fill}'/></defs>{''.join(uses)}"


def _face(y: int) -> str:
    head = f"<ellipse cx='30' cy='{y}' rx='9.5' ry='10.5' fill='{SKIN}'/>"
    return head + f"<path d='M26 {y - 2}v1.5M34 {y - 2}v1.5M27 {y + 4}q3 2.5 6 0' fill='none' stroke-width='1.4'/>"


def _court(robe: str, hair: str, hat: str) -> str:
    """A figure with two heads, in a frame."""
    body = _shape("M2 50Q5 37 22 35H38Q55 37 58 50Z", robe) + _shape("M20 35 30 50 40 35Z", GOLD)
    half = f"<g id='h' stroke='{INK}' stroke-width='.9' stroke-linecap='round'>{body}{hair}{_face(26)}{hat}</g>"
    frame = f"<rect x='1' y='1' width='58' height='98' rx='4' fill='#fff8e3' stroke='{BLUE}' stroke-width='1.2'/>"
    return f"{frame}{half}<use href='#h' transform='rotate(180 30 50)'/>"


def _joker() -> str:
    bells = "".join(f"<circle cx='{x}' cy='{y}' r='3.5' fill='{GOLD}'/>" for x, y in ((5, 38), (30, 9), (55, 38)))
    hat = _shape("M21 44Q15 30 5 36 8 17 26 32 24 18 30 11 36 18 34 32 52 17 55 36 45 30 39 44Z", PURPLE)
    body = _shape("M10 92Q10 68 24 62H36Q50 68 50 92Z", PURPLE)
    collar = _shape("M22 60 8 70 21 70 20 81 30 72 40 81 39 70 52 70 38 60Z", GOLD)
    return f"<g stroke='{INK}' stroke-width='.9' stroke-linecap='round'>{body}{collar}{_face(52)}{hat}{bells}</g>"


def _drawings() -> dict[str, str]:
    beard = _shape("M21 28Q22 42 30 43 38 42 39 28 36 34 30 34 24 34 21 28", "#e6e6e6")
    cap = _shape("M17 21Q17 8 31 9 45 10 43 19Z", RED) + _shape("M35 13Q42 2 53 4 49 14 35 13", GOLD)
    pips = {
        rank + suit: _pips(*SUITS[suit], places, 2.8 if rank == "A" else 0.88)
        for rank, places in PIPS.items()
        for suit in SUITS
    }
    return pips | {
        "J": _court("#2e7d5b", _shape("M18 19V33H42V19Z", GOLD), cap),
        "Q": _court(
            BLUE,
            _shape("M21 17Q13 28 15 42H45Q47 28 39 17Z", "#b5651d"),
            _shape("M21 18 20 10 26 13 30 6 34 13 40 10 39 18Z", GOLD),
        ),
        "K": _court(
            RED, _shape("M18 18V33H42V18Z", "#e6e6e6"), beard + _shape("M19 19 16 5 24 11 30 3 36 11 44 5 41 19Z", GOLD)
        ),
        "2": _pips(STAR, PURPLE, _middle(26, 74), 1.7),
        "joker": _joker(),
    }


def style() -> str:
    """A rule for each card, which sets `--art`."""
    start = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 60 100'>"
    addresses = {name: quote(f"{start}{drawing}</svg>", safe=" '=/:()") for name, drawing in _drawings().items()}
    return "".join(f'.hf-art-{name} {{ --art: url("data:image/svg+xml,{svg}"); }}\n' for name, svg in addresses.items())


# Cards and sets. Whatever a colour says, a word or a shape says too.


def worth(game: Game, cards: Iterable[str]) -> int:
    """The points that these cards count."""
    values = options_of(game).values
    return sum(values[NUMBERS[name]] for name in cards)


def by_rank(cards: Sequence[str]) -> list[list[str]]:
    """Cards in groups of one rank, in order."""
    return [list(alike) for _, alike in groupby(sorted(cards, key=NUMBERS.__getitem__))]


def _sign(name: str) -> str:
    return {"joker": "★", "red3": "3♥"}.get(name, name)


def _tint(name: str) -> str:
    return "hf-wild" if name in WILDS else "hf-three" if name in THREES else ""


def _index(name: str, suit: str) -> Markup:
    """The rank over its suit, for a corner. The selector keeps a suit from turning into an emoji."""
    if name in WILDS:
        return h("b", _sign(name), h("i", "wild"))
    return h("b", name.removeprefix("red"), h("i", f"{suit}\ufe0e"))


def _looks(name: str, suit: str) -> list[str | bool]:
    rank = name.removeprefix("red")
    return [f"hf-art-{rank + suit if rank in PIPS else rank}", _tint(name), suit in "♥♦" and "hf-red"]


def card(
    game: Game, name: str, do: dict[str, Any] | None = None, note: str = "", *classes: str | bool, copy: int = 0,
    **attributes: Any,
) -> Markup:  # fmt: skip
    """A card, with its rank and its points down the left edge. Which `copy` of its rank it is decides its suit."""
    points, suits = worth(game, [name]), suits_of(game, name)
    suit = suits[copy % len(suits)]
    label = ", ".join(filter(None, [spoken(name), "wild" if name in WILDS else "", f"{points} points", note]))
    face = _index(name, suit), _index(name, suit), h("small", points)
    return piece(".cl-card.hf-card", label, do, face, cls=[*_looks(name, suit), *classes], **attributes)


def fan(game: Game, cards: Sequence[str]) -> Markup:
    """Cards that are only looked at, grouped by rank."""
    groups = ([card(game, name, copy=copy) for copy, name in enumerate(alike)] for alike in by_rank(cards))
    return h("div.cl-hand.hf-hand", (h("div.hf-fan", group) for group in groups))


def strip(label: str, cards: Sequence[str], *classes: str) -> Markup:
    """Cards in little room, for seeing all the hands at once."""
    groups = (
        h("span", " ".join(map(_sign, alike)), cls=[_tint(alike[0]), alike[0] == "red3" and "hf-red"])
        for alike in by_rank(cards)
    )
    spoken_label = f"{label}: {', '.join(map(spoken, cards))}"
    return h("div.hf-strip", h("i", label), groups, cls=classes, role="img", aria_label=spoken_label)


def _spread(game: Game, cards: Sequence[str], book: int) -> Markup:
    """An open set runs down the table with every card's edge showing, and a natural on top."""
    *under, top = sorted(cards, key=lambda name: name not in WILDS)
    edges = (h("i", cls=[name in WILDS and "hf-wild"]) for name in under)
    suit = suits_of(game, top)[0]
    shown = h("span.cl-card.hf-top", _index(top, suit), cls=_looks(top, suit))
    return h("span.hf-spread", edges, shown, style=f"--book:{book}")


def _book(rank: str, kind: str) -> Markup:
    """A book is squared up, as at a real table: a red card on top if it is clean, and a black one if it is dirty."""
    sign, suit = ("", "★") if kind == "wild" else (rank, "♥" if kind == "clean" else "♠")
    return h("span.cl-card.hf-book", h("b", sign), h("span", suit), h("em", kind), cls=[f"hf-{kind}"])


def laid_set(
    game: Game, cards: Sequence[str], kind: str, do: dict[str, Any] | None, *classes: str | bool, **attributes: Any
) -> Markup:
    """A set on the table, over the count of its cards. A badge counts its wilds."""
    book, wilds = options_of(game).book, sum(name in WILDS for name in cards)
    size = f"{len(cards)} of {book}" if kind == "open" else amount(len(cards), "card")
    badge = 0 < wilds < len(cards) and h("span.hf-wilds", amount(wilds, "wild"))
    heap = h("span.hf-heap", _spread(game, cards, book) if kind == "open" else _book(cards[0], kind), badge)
    label = f"{set_name(kind, cards[0])}, {size}"
    if badge:
        label += f", with {amount(wilds, 'wild')}"
    return piece(".hf-set", label, do, heap, h("small", size), cls=classes, title=label, **attributes)


# On paper

# On paper there is room for smaller corners and a larger picture.
STYLE = """
.cl .cl-cut-out .cl-card.hf-card { --corner-suit: block; background-size: 62%; }
.cl-cut-out .hf-card > b { margin: 1.5mm 1mm; font-size: 9mm; }
.cl .cl-cut-out .hf-card small { margin: 1mm; font-size: 4.5mm; }
"""


def pack(game: Game) -> Pack:
    """The cards to print."""
    copies, definition = dealt(game), game.definition
    assert isinstance(definition, HandAndFoot)
    counts, faces = {}, {}
    for name, count in copies.items():
        suits = suits_of(game, name)
        for copy, suit in enumerate(suits):
            label = name if name in WILDS else name.removeprefix("red") + suit
            counts[label], faces[label] = count // len(suits), card(game, name, copy=copy)
    return Pack(
        [Pile(counts, faces.__getitem__)],
        note="Ordinary playing cards with their Jokers do as well. These show their points under your rules.",
        turn="one player's go, from the draw to the discard",
        style=STYLE,
        rulebook=rulebook(definition, paper=True),
        unprinted=["exact_cut_rate", "max_rounds"],
    )

"""How Hand and Foot's cards and sets look. Whatever a colour says, a word or a shape says too."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from markupsafe import Markup

from cardlab.basics.english import amount
from cardlab.drawing.markup import h, piece
from cardlab.engine.game import Game
from cardlab.games.hand_and_foot.definition import options_of
from cardlab.games.hand_and_foot.rules.cards import NUMBERS, THREES, WILDS
from cardlab.games.hand_and_foot.rules.wording import set_name, spoken


def worth(game: Game, cards: Iterable[str]) -> int:
    values = options_of(game).values
    return sum(values[NUMBERS[name]] for name in cards)


def by_rank(cards: Sequence[str]) -> list[list[str]]:
    return [list(alike) for _, alike in groupby(sorted(cards, key=NUMBERS.__getitem__))]


def _sign(name: str) -> str:
    return {"joker": "★", "red3": "3♥"}.get(name, name)


def _tint(name: str) -> str:
    return "hf-wild" if name in WILDS else "hf-three" if name in THREES else ""


def _index(name: str) -> Markup:
    """The rank over its suit, for a corner."""
    if name in WILDS:
        return h("b", _sign(name), h("i", "wild"))
    return h("b", "3", h("i", "♥")) if name == "red3" else h("b", name, h("i", "♠"))


def _looks(name: str) -> list[str]:
    return [f"hf-art-{name}", _tint(name)]


def card(
    game: Game, name: str, do: dict[str, Any] | None = None, note: str = "", *classes: str | bool, **attributes: Any
) -> Markup:
    """A card, with its rank and its points down the left edge."""
    points = worth(game, [name])
    label = ", ".join(filter(None, [spoken(name), "wild" if name in WILDS else "", f"{points} points", note]))
    face = _index(name), _index(name), h("small", points)
    return piece(".cl-card.hf-card", label, do, face, cls=[*_looks(name), *classes], **attributes)


def fan(game: Game, cards: Sequence[str]) -> Markup:
    """Cards that are only looked at, grouped by rank."""
    return h("div.cl-hand.hf-hand", (h("div.hf-fan", (card(game, each) for each in alike)) for alike in by_rank(cards)))


def strip(label: str, cards: Sequence[str], *classes: str) -> Markup:
    """Cards in little room, for seeing all the hands at once."""
    groups = (h("span", " ".join(map(_sign, alike)), cls=[_tint(alike[0])]) for alike in by_rank(cards))
    said = f"{label}: {', '.join(map(spoken, cards))}"
    return h("div.hf-strip", h("i", label), groups, cls=classes, role="img", aria_label=said)


def _spread(cards: Sequence[str], book: int) -> Markup:
    """An open set runs down the table with every card's edge showing, and a natural on top."""
    *under, top = sorted(cards, key=lambda name: name not in WILDS)
    edges = (h("i", cls=[name in WILDS and "hf-wild"]) for name in under)
    return h("span.hf-spread", edges, h("span.cl-card.hf-top", _index(top), cls=_looks(top)), style=f"--book:{book}")


def _book(rank: str, kind: str) -> Markup:
    """A book is squared up, as at a real table: a red card on top if it is clean, and a black one if it is dirty."""
    sign, suit = ("", "★") if kind == "wild" else (rank, "♥" if kind == "clean" else "♠")
    return h("span.cl-card.hf-book", h("b", sign), h("span", suit), h("em", kind), cls=[f"hf-{kind}"])


def laid_set(
    game: Game,
    cards: Sequence[str],
    kind: str,
    do: dict[str, Any] | None = None,
    *classes: str | bool,
    **attributes: Any,
) -> Markup:
    """A set on the table, over the count of its cards. A badge counts its wilds."""
    book, wilds = options_of(game).book, sum(name in WILDS for name in cards)
    size = f"{len(cards)} of {book}" if kind == "open" else amount(len(cards), "card")
    badge = 0 < wilds < len(cards) and h("span.hf-wilds", amount(wilds, "wild"))
    heap = h("span.hf-heap", _spread(cards, book) if kind == "open" else _book(cards[0], kind), badge)
    label = f"{set_name(kind, cards[0])}, {size}"
    if badge:
        label += f", with {amount(wilds, 'wild')}"
    return piece(".hf-set", label, do, heap, h("small", size), cls=classes, title=label, **attributes)

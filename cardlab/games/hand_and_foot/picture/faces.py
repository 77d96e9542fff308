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


def card(
    game: Game, name: str, do: dict[str, Any] | None = None, note: str = "", *classes: str | bool, **attributes: Any
) -> Markup:
    """A card, with its rank in the corner so that it can be read in a fan, and its points at the foot."""
    points = worth(game, [name])
    label = ", ".join(filter(None, [spoken(name), "wild" if name in WILDS else "", f"{points} points", note]))
    middle = h("em", "joker" if name == "joker" else "wild") if name in WILDS else None
    face = h("b", _sign(name)), middle, h("small", points)
    return piece(".cl-card.hf-card", label, do, face, cls=[_tint(name), *classes], **attributes)


def fan(game: Game, cards: Sequence[str]) -> Markup:
    """Cards that are only looked at, grouped by rank."""
    return h("div.cl-hand.hf-hand", (h("div.hf-fan", (card(game, each) for each in alike)) for alike in by_rank(cards)))


def strip(label: str, cards: Sequence[str], *classes: str) -> Markup:
    """Cards in little room, for seeing all the hands at once."""
    groups = (h("span", " ".join(map(_sign, alike)), cls=[_tint(alike[0])]) for alike in by_rank(cards))
    said = f"{label}: {', '.join(map(spoken, cards))}"
    return h("div.hf-strip", h("i", label), groups, cls=classes, role="img", aria_label=said)


def laid_set(
    game: Game,
    cards: Sequence[str],
    kind: str,
    do: dict[str, Any] | None = None,
    *classes: str | bool,
    **attributes: Any,
) -> Markup:
    """A set as a squared-up heap. An open one has a pip for each card of its book, and a book is red or black."""
    book, wilds = options_of(game).book, sum(name in WILDS for name in cards)
    size = f"{len(cards)} of {book}" if kind == "open" else amount(len(cards), "card")
    pips = (h("i", cls=["hf-gap" if at >= len(cards) else cards[at] in WILDS and "hf-wild"]) for at in range(book))
    heap = h(
        "span.cl-card.hf-heap",
        h("b", cards[0]),
        h("span.hf-pips", pips) if kind == "open" else h("em", kind),
        wilds > 0 and h("span.hf-wilds", f"★{wilds}"),
        cls=[f"hf-{kind}"],
    )
    label = f"{set_name(kind, cards[0])}, {size}"
    if wilds:
        label += f", with {amount(wilds, 'wild')}"
    return piece(".hf-set", label, do, heap, h("small", size), cls=classes, title=label, **attributes)

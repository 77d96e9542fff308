"""From the cards that a person has selected to the small moves that lay them. The table judges those moves."""

from collections.abc import Sequence

from cardlab.games.hand_and_foot.rules.cards import NUMBERS, SMALLEST_SET, WILDS

MIXED = ["mix ranks"]


def tokens(alike: Sequence[str]) -> list[str]:
    """A name for each copy of a card in a hand, as it stands in `scene.picked`."""
    return [f"{card}/{copy}" for copy, card in enumerate(alike)]


def selected(hand: Sequence[str], picked: Sequence[str]) -> list[str]:
    """The picked cards, naturals first: in that order a set has the most room for wilds."""
    ranks = sorted(set(hand), key=NUMBERS.__getitem__)
    return [card for card in ranks for token in tokens([card] * hand.count(card)) if token in picked]


def adding(cards: Sequence[str], laid: Sequence[str], book: int) -> list[str]:
    """The moves that put cards on a set, whose name changes on the way if it closes or gets dirty."""
    moves, laid = [], list(laid)
    rank = "wilds" if laid[0] in WILDS else laid[0]
    if any(card not in (rank, *WILDS) for card in cards):
        return MIXED
    for card in cards:
        closed = "closed" if rank == "wilds" else "dirty" if set(laid) & set(WILDS) else "clean"
        moves.append(f"add {card} to {'open' if len(laid) < book else closed} {rank}")
        laid.append(card)
    return moves


def starting(cards: Sequence[str], book: int) -> list[str]:
    """The moves that lay cards as a new set. If they are no set, a move whose refusal says why."""
    naturals = [card for card in cards if card not in WILDS]
    if len(set(naturals)) > 1:
        return MIXED
    if len(cards) < SMALLEST_SET:
        return [f"meld {' '.join(naturals or ['2'])}"]
    return [f"meld {' '.join(cards[:SMALLEST_SET])}", *adding(cards[SMALLEST_SET:], cards[:SMALLEST_SET], book)]

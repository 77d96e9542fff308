"""The cards that a position has not used yet."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from cardlab.basics.errors import BadValue, look_up
from cardlab.engine.chance import Stream, shuffle


class Supply:
    """A deck from which a position takes cards by name, and then shuffles the rest.

    `what` is the word for one of its cards, `numbers` gives each name's card, and `copies` how many there are of each.
    `too_many(card)` is the message for a position that takes more.
    """

    def __init__(
        self, what: str, numbers: Mapping[str, int], copies: Mapping[int, int], too_many: Callable[[int], str]
    ) -> None:
        self._what, self._numbers, self._too_many = what, numbers, too_many
        self._left = Counter(copies)

    def number(self, name: str) -> int:
        """The card of this name, without taking it."""
        return look_up(self._what, name, self._numbers)

    def take(self, names: Iterable[str]) -> list[int]:
        """Take a copy of each of these cards."""
        cards = []
        for card in map(self.number, names):
            if not self._left[card]:
                raise BadValue(self._too_many(card))
            self._left[card] -= 1
            cards.append(card)
        return cards

    def shuffled_rest(self, stream: Stream) -> list[int]:
        """The cards that have not been taken, in an order that depends only on them and the stream."""
        rest = sorted(self._left.elements())
        shuffle(stream, rest, len(rest))
        return rest

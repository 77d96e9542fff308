"""The exact chance that each declared attack wins, over the supports that the attacker cannot see."""

import copy
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, count

from cardlab.basics.english import amount, listed
from cardlab.basics.errors import BadValue
from cardlab.engine.bits import only
from cardlab.engine.table import Table
from cardlab.games.gridgrind.rules.cards import NAMES, NUMBERS
from cardlab.games.gridgrind.rules.deck import copies_of
from cardlab.games.gridgrind.rules.fights import prevails, strength
from cardlab.games.gridgrind.rules.grid import COLUMNS, behind
from cardlab.games.gridgrind.rules.state import put

MOST_CASES = 30_000

Help = tuple[int, ...]  # what one support would add to each fight's defence, as far as it matters


def _seen(table: Table) -> Counter[int]:
    view = table.view(table.state.active)
    seen = (card for key in ("attack", "support", "discards") for line in view[key] for card in line)
    return Counter(NUMBERS[card.rstrip("*")] for card in seen if card not in (None, "?"))


def unseen(table: Table) -> Counter[int]:
    """The deck, less every card that the attacker can see."""
    return copies_of(table.game.deck) - _seen(table)


def assumption(table: Table) -> str:
    flips = table.game.options["flips_per_turn"]
    choice = (
        f"The defender turns up the {'one' if flips == 1 else amount(flips, 'support')} that will save the most "
        "fights, and chooses at random between equals."
        if flips
        else "None of them is turned up."
    )
    extra = [NAMES[card] for card in _seen(table) - copies_of(table.game.deck)]
    beyond = f" The table shows more of {listed(extra)} than the deck has." if extra else ""
    return (
        f"Each face-down support of the defender is taken to be any of the {unseen(table).total()} cards of the deck "
        f"that the attacker cannot see.{beyond} {choice} Nobody uses a Mighty 1."
    )


def _worth_flipping(helps: Sequence[Help], flips: int) -> tuple[Help, ...]:
    """With one flip, a support that saves fewer fights than another is never chosen, so it can be forgotten."""
    if flips > 1:
        return tuple(sorted(helps))
    saves = [sum(map(bool, each)) for each in helps]
    return tuple(sorted(each for each, saved in zip(helps, saves, strict=True) if saved == max(saves)))


def _deals(kinds: Counter[tuple[Help, ...]], slots: int, flips: int) -> Iterator[tuple[Sequence[Help], int]]:
    """Each way in which the slots could help, and how many deals give it. A kind has a `Help` for each slot."""
    ways: Counter[tuple[frozenset[int], tuple[Help, ...]]] = Counter({(frozenset(range(slots)), ()): 1})
    for helps, copies in kinds.items():
        for (free, dealt), number in list(ways.items()):
            for size in range(1, min(copies, len(free)) + 1):
                for chosen in combinations(free, size):
                    more = _worth_flipping([*dealt, *(helps[slot] for slot in chosen)], flips)
                    ways[free.difference(chosen), more] += number * math.perm(copies, size)
    return ((dealt, number) for (free, dealt), number in ways.items() if not free)


def _best_flips(helps: Sequence[Help], needs: Sequence[int], flips: int) -> list[list[bool]]:
    """For each of the defender's best choices, which fights the attacker still wins."""
    results = [
        [sum(each[fight] for each in chosen) < need for fight, need in enumerate(needs)]
        for chosen in combinations(helps, flips)
    ]
    fewest = min(map(sum, results))
    return [won for won in results if sum(won) == fewest]


def chances(table: Table) -> dict[str, Fraction]:
    """For each attacking column of a table on which attacks are declared, and no support is turned up yet."""
    state = copy.copy(table).state
    seat, defender = state.active, 1 - state.active
    view, up = table.view(seat), int(state.turned_up[defender])
    fights = {
        column: COLUMNS.index(target)
        for column, target in view["attacks"].items()
        if view["attack"][defender][COLUMNS.index(target)]
    }
    sure = dict.fromkeys(view["attacks"], Fraction(1))  # as an attack on an empty column is
    if not fights:
        return sure
    hidden = [column for column, card in enumerate(view["support"][defender]) if card == "?"]
    flips = min(state.options.flips_per_turn, len(hidden))
    attacks = [strength(state, seat, COLUMNS.index(column), state.turned_up[seat]) for column in fights]
    defences = [strength(state, defender, target, up) for target in fights.values()]
    needs = [
        next(more for more in count() if not prevails(state, attack, defence + more))
        for attack, defence in zip(attacks, defences, strict=True)
    ]

    def help_of(card: int, column: int) -> Help:
        put(state, defender, behind(column), card)
        totals = (strength(state, defender, target, up | only(column)) for target in fights.values())
        added = zip((total - defence for total, defence in zip(totals, defences, strict=True)), needs, strict=True)
        if flips > 1:
            return tuple(min(more, need) for more, need in added)
        return tuple(need if more >= need else 0 for more, need in added)  # alone, too little is no help

    kinds: Counter[tuple[Help, ...]] = Counter()
    for card, copies in unseen(table).items():
        kinds[tuple(help_of(card, column) for column in hidden)] += copies
    if flips > 1 and math.prod(len(set(helps)) + 1 for helps in zip(*kinds, strict=True)) > MOST_CASES:
        raise BadValue("These cards can fall in too many ways to count every case. Turn some supports face up.")
    wins, deals = [Fraction(0)] * len(fights), 0
    for helps, number in _deals(kinds, len(hidden), flips):
        best = _best_flips(helps, needs, flips)
        wins = [total + Fraction(number * sum(won), len(best)) for total, *won in zip(wins, *best, strict=True)]
        deals += number
    return sure | {column: total / deals for column, total in zip(fights, wins, strict=True)}

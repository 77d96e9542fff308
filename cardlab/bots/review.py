"""What is worth a second look in a finished game: a seat's best and worst decisions, and the turning point."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from cardlab.basics.intervals import Estimate, average
from cardlab.bots.advice import Reasons, weigh_for
from cardlab.engine.core import is_mistake
from cardlab.engine.rules import has_standing
from cardlab.engine.table import Table

MOST_OF_A_KIND = 2  # good decisions, and poor ones
MOST_MEASURED, MOST_JUDGED = 40, 200  # choices; of a longer game, an even sample


@dataclass(frozen=True)
class Decision:
    """A move that was made, against one that was given up for it."""

    step: int
    move: str
    other: str
    lead: float  # of the move over the other: in the expert's weighted sums, or in playouts
    gain: Estimate | None = None  # the lead with its interval, if it was measured

    @property
    def good(self) -> bool:
        return self.lead > 0

    @property
    def ranked(self) -> tuple[str, str]:
        """The preferred move first."""
        return (self.move, self.other) if self.good else (self.other, self.move)

    def why(self, reasons: Reasons, named: Callable[[str], str]) -> str:
        better, worse = self.ranked
        return reasons.why([better], [worse], named)


class MoveMade(NamedTuple):
    step: int
    move: str
    given_up: list[str]  # the other moves, but for those that could still be made straight afterwards


def moves_made(table: Table, seat: int) -> list[MoveMade]:
    """Where a seat chose one move and so lost another. The order of the moves within a turn is thus no choice."""
    found, walker = [], table.at(0)
    for step, taken in enumerate(table.taken):
        before = walker.legal_moves if taken.seat == seat and not is_mistake(taken.step) else []
        walker.take(taken.step)
        if before:
            move, after = table.game.step_names[taken.step], walker.legal_moves if walker.to_move == seat else []
            if given_up := [each for each in before if each != move and each not in after]:
                found.append(MoveMade(step, move, given_up))
    return found


def _sample(choices: Sequence[MoveMade], most: int) -> Sequence[MoveMade]:
    """All of them, or so many from all through the game."""
    return choices if len(choices) <= most else [choices[at * len(choices) // most] for at in range(most)]


def _first_of_each_kind(ranked: Iterable[Decision]) -> list[Decision]:
    """The good ones come first, and each kind is in the order of play."""
    kinds: dict[bool, list[Decision]] = {True: [], False: []}
    for decision in ranked:
        kinds[decision.good].append(decision)
    return [each for kind in kinds.values() for each in sorted(kind[:MOST_OF_A_KIND], key=lambda each: each.step)]


def experts_opinions(
    table: Table, choices: Sequence[MoveMade], strength: float, discounted: Collection[int]
) -> list[Decision]:
    """The decisions that the expert prefers one way or the other by at least `strength`, each for another reason.

    Nothing is played out. The preference must be that strong with the `discounted` features, and without them.
    A good move is the expert's own pick, and counts for more the more there were to pick from.
    """
    found = []
    for step, move, given_up in _sample(choices, MOST_JUDGED):
        reasons = Reasons(table.at(step))
        ranked = sorted(given_up, key=reasons.appeal, reverse=True)
        sign = 1 if reasons.appeal(move) >= reasons.appeal(ranked[0]) else -1
        # Praise is against the best move that is clearly worse. Advice is only ever the expert's first choice.
        for other in ranked if sign > 0 else ranked[:1]:
            gap = min(sign * (reasons.appeal(move, out) - reasons.appeal(other, out)) for out in ((), discounted))
            decision = Decision(step, move, other, sign * gap)
            if gap >= strength and (why := decision.why(reasons, lambda _: "it")):
                found.append((len(given_up) if decision.good else gap, why, decision))
                break
    by_reason: dict[tuple[bool, str], Decision] = {}
    for _, why, decision in sorted(found, key=lambda each: -each[0]):
        by_reason.setdefault((decision.good, why), decision)
    return _first_of_each_kind(by_reason.values())


def times_agreed(table: Table, choices: Sequence[MoveMade]) -> int:
    """In how many of the choices that it judges the expert likes the move that was made best."""
    return sum(
        max([move, *given_up], key=Reasons(table.at(step)).appeal) == move
        for step, move, given_up in _sample(choices, MOST_JUDGED)
    )


def measured_decisions(table: Table, choices: Sequence[MoveMade]) -> list[Decision]:
    """The decisions that gained or lost most in playouts, without any that are too close to call.

    They are picked by a quick look and then measured afresh, so that luck in the picking does not swell them.
    """
    choices, looks, found = _sample(choices, MOST_MEASURED), [], []
    for step, move, given_up in choices:
        made, *others = weigh_for(table.at(step), 1.5 / len(choices), 1, [move, *given_up]).mean(0).tolist()
        looks.append(Decision(step, move, given_up[others.index(max(others))], made - max(others)))
    for look in _first_of_each_kind(sorted(looks, key=lambda each: -abs(each.lead))):
        then = table.at(look.step)
        made, other = weigh_for(then, 0.25, 2, [look.move, look.other]).T
        gain = average(made - other)
        if gain.low > 0 if look.good else gain.high < 0:
            found.append(replace(look, lead=gain.value, gain=gain))
    return found


def turning_point(table: Table) -> int | None:
    """After how many steps the winners led by the game's `standing`, never to be behind again.

    It is the last step if they did not lead just before it, and None if no side beat another or nobody ever leads.
    """
    game = table.game
    sides, standing = game.definition.sides, game.functions.standing
    won = {sides[seat] for seat in table.winners}
    if len(won) != 1 or won == set(sides) or not (has_standing(game.base.rules) or game.for_points):
        return None
    rivals, walker = [sides.index(side) for side in set(sides) - won], table.at(0)
    turned = last = len(table.taken)
    for step, taken in enumerate(table.taken):
        if lead := standing(walker.state, table.winners[0]) - max(standing(walker.state, seat) for seat in rivals):
            turned = min(turned, step) if lead > 0 else last
        walker.take(taken.step)
    return turned

"""Where things lie between and on the two grids, and the lines, flows and sums that are drawn there."""

import math
from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from cardlab.drawing.markup import h
from cardlab.drawing.scene import Scene
from cardlab.engine.bits import members
from cardlab.engine.events import Event
from cardlab.games.gridgrind.picture.unfolding import Beat, sums, written
from cardlab.games.gridgrind.rules.cards import NUMBERS, points_at
from cardlab.games.gridgrind.rules.grid import COLUMNS
from cardlab.games.gridgrind.rules.wording import card_in

# In the units of the drawing. The styles use the same ones, as --u.
HIGH = 600
PITCHES = {3: 170, 4: 140, 5: 122, 6: 108}  # from one column to the next: closer on a wide grid, to keep cards large
MARGIN = 20  # at each side
EDGE = 40  # from a card's centre to its front or back edge
ROWS = {"1": 116, "2": 240}  # from the middle of the table to a row's centre
PLAQUE = 28  # from the middle of the table to a fight's plaque, towards the defender
WIDEST_PLAQUE = 134
DIGIT, TICK = 11.5, 35  # across one of a sum's digits; and across its tick and margins
HEAD = 17

# Nothing else lies between the grids during Restock, so there is room to say what happens.
CAPTIONS = {
    "wiped-out": "The whole Attack Line is gone",
    "advanced": "Supports slide up into the gaps",
    "refilled": "The library refills, from its owner’s right",
}

Point = tuple[float, float]


def _at(*points: Point) -> str:
    return " ".join(f"{x:.0f},{y:.0f}" for x, y in points)


def _arrow(selector: str, start: Point, end: Point, head: int = HEAD, **attributes: Any) -> Markup:
    """A straight line with a head."""
    length = math.dist(start, end)
    dx, dy = ((to - at) / length * head for at, to in zip(start, end, strict=True))
    x, y = end[0] - dx, end[1] - dy
    line = h("path", d=f"M{_at(start, (x, y))}", pathLength=1)
    tip = h("polygon", points=_at(end, (x - dy * 0.6, y + dx * 0.6), (x + dy * 0.6, y - dx * 0.6)))
    return h(f"g.{selector}", line, tip, **attributes)


class Field:
    """A scene's geometry. The viewer's grid is the near one, so its left and right are the screen's."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.view = scene, scene.view
        self.near = scene.viewer if isinstance(scene.viewer, int) else 0
        self.width = len(self.view["attack"][0])
        self.columns = COLUMNS[: self.width][:: -1 if self.near else 1]
        self.pitch = PITCHES[self.width]
        self.wide = self.width * self.pitch + 2 * MARGIN
        self.plaque_width = min(self.pitch - 4, WIDEST_PLAQUE)
        self.beat: Beat = scene.beat or Beat("")
        self.attacker: int = self.view["active"]

    def x(self, column: str) -> float:
        return self.wide / 2 + (self.columns.index(column) - (self.width - 1) / 2) * self.pitch

    def y(self, seat: int, depth: float) -> float:
        """So far from the middle of the table, on a seat's side."""
        return HIGH / 2 + (depth if seat == self.near else -depth)

    def centre(self, seat: int, slot: str) -> Point:
        return self.x(slot[0]), self.y(seat, ROWS[slot[1]])

    @staticmethod
    def style(point: Point) -> str:
        return f"--x:{point[0]:.0f};--y:{point[1]:.0f}"

    def told(self, kind: str) -> list[Event]:
        return [event for event in self.scene.events if event.kind == kind]

    def _ends(self, seat: int, column: str, target: str, start: float, end: float) -> tuple[Point, Point]:
        """A line between two depths. A slanting one leaves from the corner where its arrow is printed."""
        slant = (self.x(target) - self.x(column)) / self.pitch
        return (self.x(column) + 27 * slant, self.y(seat, start)), (self.x(target) - 29 * slant, self.y(seat, end))

    def attack(self, column: str, target: str, selector: str, end: float = EDGE - ROWS["1"], **more: Any) -> Markup:
        ends = self._ends(self.attacker, column, target, ROWS["1"] - EDGE, end)
        return _arrow(selector, *ends, key=f"{selector}-{column}{target}-{end}-{self.attacker}", **more)

    def _support(self, seat: int, column: str, target: str) -> tuple[Point, Point]:
        return self._ends(seat, column, target, ROWS["2"] - EDGE, ROWS["1"] + EDGE)

    def influences(self) -> Iterator[Markup]:
        """Each face-up support's arrows, drawn out to where they point."""
        flowing = {(event.seat, event["column"], event["target"]) for event in self.beat.of_kind("supported")}
        fresh = {(event.seat, event["column"]) for event in self.told("flipped")}
        for seat, line in enumerate(self.view["support"]):
            for at, (column, card) in enumerate(zip(COLUMNS, line, strict=False)):
                reach = points_at(NUMBERS[card[:-1]], seat, at, self.width) if card and card.endswith("*") else 0
                for target in (COLUMNS[reached] for reached in members(reach)):
                    if (seat, column, target) not in flowing:
                        new = ["gg-fresh" if (seat, column) in fresh else None]
                        ends = self._support(seat, column, target)
                        yield _arrow("gg-influence", *ends, 10, cls=new, key=f"influence-{seat}{column}{target}")

    def flows(self) -> Iterator[Markup]:
        """Each support's value, on its way to the card that it helps."""
        for event in self.beat.of_kind("supported"):
            seat, name = event.seat or 0, f"{event.seat}{event['column']}{event['target']}"
            start, end = self._support(seat, event["column"], event["target"])
            x, y = end[0], end[1] + math.copysign(7, start[1] - end[1])
            source = self.centre(seat, f"{event['column']}2")
            chip = h("g.gg-chip", h("circle", r=15), h("text", f"+{event['value']}"))
            yield h(
                "g.gg-flow",
                h("path", d=f"M{_at(start, (x, y))}"),
                h("g", chip, transform=f"translate({_at((x, y))})"),
                style=f"--from:{source[0] - x:.0f}px {source[1] - y:.0f}px",
                cls=["gg-attacking" if seat == self.attacker else "gg-defending"],
                key=f"flow-{name}",
            )

    def attacks(self) -> Iterator[Markup]:
        """A line from each attacker: to its target, to the plaque of its fight, or right through a column."""
        fights = self.beat.of_kind("fought", "called-off", "broke-through")
        new = {event["column"] for event in self.told("attacked")}
        for column, target in () if fights else self.view["attacks"].items():
            alive = card_in(self.view, self.attacker, f"{column}1")
            yield self.attack(column, target, "gg-attack" if alive else "gg-off", cls=[column in new and "gg-fresh"])
        for event in fights:
            column, target = event["column"], event["target"]
            if event.kind == "fought":
                yield self.attack(column, target, "gg-attack", 44 - PLAQUE)
            elif self.beat.stage == "supported":
                yield self.attack(column, target, "gg-attack")
            elif event.kind == "called-off":
                yield self.attack(column, target, "gg-off")
            else:
                start, _ = self._ends(self.attacker, column, target, ROWS["1"] - EDGE, 0)
                bend, end = ((self.x(target), self.y(1 - self.attacker, depth)) for depth in (40, ROWS["2"] + EDGE))
                yield h("g.gg-attack", h("path", d=f"M{_at(start, bend)}"), key=f"run-up-{column}")
                yield _arrow("gg-attack.gg-fresh.gg-through", bend, end, 30, key=f"through-{column}")

    def slides(self) -> Iterator[Markup]:
        """The way that each support has just gone to fill a gap."""
        for event in self.told("advanced"):
            ends = self._ends(event.seat or 0, event["column"], event["column"], ROWS["2"], ROWS["1"] + EDGE + 4)
            yield _arrow("gg-slide.gg-fresh", *ends, 22, key=f"slide-{event['column']}")

    def bolts(self) -> Iterator[Markup]:
        """Lightning, from a Mighty 1 to its victim."""
        for event in self.told("struck"):
            seat = event.seat or 0
            start, end = self.centre(seat, event["slot"]), self.centre(1 - seat, event["victim_slot"])
            length = math.dist(start, end)
            dx, dy = ((to - at) / length for at, to in zip(start, end, strict=True))
            kinks = ((0, 0), (0.32, 16), (0.38, -12), (0.66, 14), (0.72, -12), (1, 0))
            spans = [(EDGE - 8 + (length - 2 * EDGE + 16) * part, aside) for part, aside in kinks]
            points = [
                (start[0] + dx * along - dy * aside, start[1] + dy * along + dx * aside) for along, aside in spans
            ]
            yield h("path.gg-lightning", d=f"M{_at(*points)}", pathLength=1, key=f"bolt-{seat}{event['slot']}")

    def _plaque(self, fight: Event) -> Markup:
        """Both sums, each on its owner's side, and once they are compared, who won."""
        judged, tie = self.beat.stage != "supported", fight["attack"] == fight["defence"]

        def side(seat: int) -> Markup:
            attacking = seat == self.attacker
            card, column, total = ("card", "column", "attack") if attacking else ("defender", "target", "defence")
            terms = self.beat.terms(seat, fight[card], fight[column])
            won = judged and fight["won"] == attacking
            result = "gg-won" if won else "gg-lost"
            working = written(terms, fight[total]).removesuffix(str(fight[total]))
            if len(working) > 8 or self.plaque_width < WIDEST_PLAQUE:
                working = working.replace(" ", "")
            digits = (self.plaque_width - TICK) / DIGIT - 1.4 * len(str(fight[total]))
            room = digits / max(len(working) - 0.65 * working.count(" "), 1)
            return h(
                "span.gg-sum",
                h("span", working, style=f"font-size:{room:.2f}em" if room < 1 else None),
                h("b", fight[total]),
                h("i", "✓" if won else "✗") if judged else None,
                cls=["gg-attacking" if attacking else "gg-defending", result if judged else None],
            )

        verdict = "against"
        if judged and tie:
            wins = " wins" if self.plaque_width == WIDEST_PLAQUE else ""
            verdict = f"tie: {'attacker' if fight['won'] else 'defender'}{wins}"
        return h(
            "div.gg-plaque",
            side(1 - self.near),
            h("small", verdict, cls=[judged and tie and "gg-tie"]),
            side(self.near),
            style=self.style((self.x(fight["target"]), self.y(1 - self.attacker, PLAQUE))),
            cls=[self.attacker != self.near and "gg-downwards"],
            role="img",
            aria_label=f"Column {fight['column']} attacks {fight['target']}: {sums(self.beat, fight)}",
            key=f"plaque-{fight['target']}",
        )

    def plaques(self) -> Iterator[Markup]:
        yield from map(self._plaque, self.beat.of_kind("fought"))
        for event in () if self.beat.stage == "supported" else self.beat.of_kind("called-off", "broke-through"):
            off = event.kind == "called-off"
            words = "called off" if off else "★ wins the game"
            where = self.style((self.x(event["target"]), self.y(1 - self.attacker, 44)))
            yield h("span.cl-tag.gg-label", words, cls=[not off and "cl-gold"], style=where)
        for column, chance in self.beat.chances.items():
            slant = (self.x(self.view["attacks"][column]) - self.x(column)) / self.pitch
            where = self.style((self.x(column) + 30 * slant, self.y(self.attacker, 48)))
            yield h("span.gg-label.gg-likely", h("b", chance), "to win", style=where)
        for kind, words in CAPTIONS.items():
            if (told := self.told(kind)) and not self.scene.picked:
                last = told[0].rule == "last-card"
                where = self.style((self.wide / 2, self.y(told[0].seat or 0, 34)))
                yield h("span.gg-label.gg-caption", "The last card goes into any gap" if last else words, style=where)

"""GridGrind's table, drawn from a scene."""

import copy
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from pathlib import Path
from typing import Any

from markupsafe import Markup

from cardlab.basics.english import SHORT_ORDINALS, amount
from cardlab.drawing.markup import act, button, h, make, pick
from cardlab.drawing.picture import Picture
from cardlab.drawing.scene import Scene
from cardlab.drawing.seats import WINNER_TAG, seat_frame, tag
from cardlab.engine.bits import members
from cardlab.engine.definition import View
from cardlab.engine.events import Event
from cardlab.games.gridgrind.faces import card_label, draw_card, pack
from cardlab.games.gridgrind.rules.cards import COLUMNS, NUMBERS, face, points_at
from cardlab.games.gridgrind.words import card_in, move_in_words

# One step as several scenes


# Events that follow one another and have the same stage are shown together.
_STAGES = {"dealt": "began", "fought": "compared", "called-off": "compared", "broke-through": "compared"}
_PHASES = {
    **dict.fromkeys(("began", "attacked", "declared", "before-attack", "attack"), "Attack"),
    **dict.fromkeys(("flipped", "defend", "after-defend"), "Defend"),
    **dict.fromkeys(("supported", "compared", "defeated", "after-compare"), "Compare"),
    **dict.fromkeys(("wiped-out", "advanced", "refilled", "restock", "wipe-out"), "Restock"),
}


@dataclass(frozen=True)
class Beat:
    """What a scene is about. During Compare it has all of that phase's events, even those still to be told."""

    stage: str
    comparing: Sequence[Event] = ()
    chances: Mapping[str, str] = field(default_factory=dict)  # to write on each attacking column's line
    editing: tuple[int, str] | None = None  # in the sandbox, the chosen seat and slot. A click chooses another

    def of_kind(self, *kinds: str) -> list[Event]:
        return [event for event in self.comparing if event.kind in kinds]

    def working(self, fight: Event, attacking: bool) -> str:
        """How one side came to its total: "4 + 5 = ", or nothing for a card with no support."""
        attacker = fight.seat or 0
        seat, card, column = (attacker, "card", "column") if attacking else (1 - attacker, "defender", "target")
        helping = [each for each in self.of_kind("supported") if (each.seat, each["target"]) == (seat, fight[column])]
        terms = [face(fight[card]), *(each["value"] for each in helping)]
        return f"{' + '.join(map(str, terms))} = " if helping else ""

    def sums(self, fight: Event) -> str:
        """A fight as a sentence has it, the attacker first: "7 against 4 + 5 = 9"."""
        attack, defence = self.working(fight, attacking=True), self.working(fight, attacking=False)
        return f"{attack}{fight['attack']} against {defence}{fight['defence']}"


def beats(scene: Scene) -> list[Scene]:
    """A step as a scene for each stage. The grids in between are found by doing what the events say."""
    stages = _stages(scene.events)
    comparing = [event for stage, events in stages if _is_compare(stage) for event in events]
    if not stages:
        return [scene]
    if scene.before == scene.view:  # a table's opening: there is no earlier view to start from
        return [scene.but(beat=Beat(stages[-1][0], comparing if _is_compare(stages[-1][0]) else ()))]
    scenes, before = [], scene.before
    for stage, events in stages:
        view = copy.deepcopy(before) | {"to_move": before["active"] if _is_compare(stage) else events[-1].seat}
        for event in events:
            _apply(view, event)
        beat = Beat(stage, comparing if _is_compare(stage) else ())
        scenes.append(scene.but(view=view, before=before, events=events, beat=beat))
        before = view
    return [*scenes[:-1], scenes[-1].but(view=scene.view)]


def _stages(events: Sequence[Event]) -> list[tuple[str, list[Event]]]:
    """A pass has no scene to itself if anything follows it, and the ending and what follows it share the last."""
    stages: list[tuple[str, list[Event]]] = []
    for stage, run in groupby(events, _stage):
        if stages and "ended" in (stage, stages[-1][1][-1].kind):
            stages[-1][1].extend(run)
        elif stages and stages[-1][0] == "passed":
            stages[-1] = (stage, [*stages[-1][1], *run])
        else:
            stages.append((stage, list(run)))
    return stages


def _stage(event: Event) -> str:
    return "house-rule" if event.kind.startswith("house-") else _STAGES.get(event.kind, event.kind)


def _is_compare(stage: str) -> bool:
    return _PHASES.get(stage) == "Compare"


def _apply(view: View, event: Event) -> None:
    """Change a view as an event says."""
    seat, column = event.seat or 0, event.details.get("column")
    for owner, slot, card in _losses([event]):
        _put(view, owner, slot, None)
        view["discards"][owner].insert(0, card)
    match event.kind:
        case "flipped":
            _put(view, seat, f"{column}2", f"{event['card']}*")
        case "advanced":
            _put(view, seat, f"{column}1", event["card"])
            _put(view, seat, f"{column}2", None)
        case "refilled":
            _put(view, seat, f"{column}2", event["card"] or "?")
            view["library_sizes"][seat] -= 1
            view["last_card"] = None
        case "fought" | "called-off" | "broke-through":
            view["attacks"] = {}


def _put(view: View, seat: int, slot: str, card: str | None) -> None:
    view["attack" if slot[1] == "1" else "support"][seat][COLUMNS.index(slot[0])] = card


def _losses(events: Sequence[Event]) -> Iterator[tuple[int, str, str]]:
    """The seat, slot and card of each card that these events take off the grids."""
    for event in events:
        seat = event.seat or 0
        if event.kind == "defeated":
            yield seat, f"{event['column']}1", event["card"]
        elif event.kind == "struck":
            yield seat, event["slot"], event["card"]
            yield 1 - seat, event["victim_slot"], event["victim"]


# What a scene is about


def _phase_of(scene: Scene) -> str:
    """The phase to light up: the one in which the viewer is to move, or else the one being shown."""
    stage = scene.beat.stage if scene.beat and not scene.legal else None
    if stage is None or stage not in _PHASES or scene.events[-1].rule == "wipe-out":
        stage = scene.view["phase"]
    return _PHASES[stage]


def _mover(scene: Scene) -> int | None:
    """The seat that is to click, if any."""
    return scene.view["to_move"] if scene.legal else None


def _picked(scene: Scene) -> str | None:
    """The slot of the card that has been chosen to attack or to strike."""
    return next((slot for slot in scene.picked if len(slot) == 2 and slot[0] in COLUMNS and slot[1] in LINES), None)


def _this_turn(scene: Scene) -> list[Event]:
    return list(takewhile(lambda event: event.kind != "began", reversed(scene.past)))[::-1]


def _breakthroughs(scene: Scene) -> list[Event]:
    """The attacks that won the game, once it is over."""
    return [event for event in _this_turn(scene) if event.kind == "broke-through"] if scene.view["winners"] else []


def _latest_fights(past: Sequence[Event]) -> Beat:
    """The last Compare in which there was a fight."""
    for comparing, run in groupby(reversed(past), lambda event: _is_compare(_stage(event))):
        if comparing and (beat := Beat("compared", list(run)[::-1])).of_kind("fought"):
            return beat
    return Beat("compared")


# Where things lie, and the arrows and sums that are drawn between the grids


# In the units of the drawing. The styles use the same ones, as --u.
HEIGHT = 600
PITCHES = {3: 170, 4: 140, 5: 122, 6: 108}  # from one column to the next: closer on a wide grid, to keep cards large
MARGIN = 20  # at each side
EDGE = 40  # from a card's centre to its front or back edge
ROWS = {"1": 116, "2": 240}  # from the middle of the table to a row's centre
PLAQUE = 28  # from the middle of the table to a fight's plaque, towards the defender
WIDEST_PLAQUE = 134
DIGIT, TICK = 11.5, 35  # across one of a sum's digits; and across its tick and margins
HEAD = 17
SHORT_NAME = 8  # letters that fit beside the grids

# Nothing else lies between the grids during Restock, so there is room to say what happens.
CAPTIONS = {
    "wiped-out": "The whole Attack Line is gone",
    "advanced": "Supports slide up into the gaps",
    "refilled": "The library refills, from its owner’s right",
}
Point = tuple[float, float]


class Field:
    """A scene's geometry. The viewer's grid is the near one, so its left and right are the screen's."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.view = scene, scene.view
        self.near = scene.seat or 0
        self.far = 1 - self.near
        self.column_count = len(self.view["attack"][0])
        self.columns = COLUMNS[: self.column_count][:: -1 if self.near else 1]
        self.pitch = PITCHES[self.column_count]
        self.width = self.column_count * self.pitch + 2 * MARGIN
        self.plaque_width = min(self.pitch - 4, WIDEST_PLAQUE)
        self.beat: Beat = scene.beat or Beat("")
        self.attacker: int = self.view["active"]

    def x(self, column: str) -> float:
        return self.width / 2 + (self.columns.index(column) - (self.column_count - 1) / 2) * self.pitch

    def y(self, seat: int, depth: float) -> float:
        """So far from the middle of the table, on a seat's side."""
        return HEIGHT / 2 + (depth if seat == self.near else -depth)

    def centre(self, seat: int, slot: str) -> Point:
        return self.x(slot[0]), self.y(seat, ROWS[slot[1]])

    @staticmethod
    def style(point: Point) -> str:
        return f"--x:{point[0]:.0f};--y:{point[1]:.0f}"

    def slant(self, column: str, target: str) -> float:
        """How many columns to the right on the screen a target lies."""
        return (self.x(target) - self.x(column)) / self.pitch

    def _ends(self, seat: int, column: str, target: str, start: float, end: float) -> tuple[Point, Point]:
        """A line between two depths. A slanting one leaves from the corner where its arrow is printed."""
        slant = self.slant(column, target)
        return (self.x(column) + 27 * slant, self.y(seat, start)), (self.x(target) - 29 * slant, self.y(seat, end))

    def attack(self, column: str, target: str, selector: str, end: float = EDGE - ROWS["1"], **more: Any) -> Markup:
        """An arrow from an attacker towards its target."""
        ends = self._ends(self.attacker, column, target, ROWS["1"] - EDGE, end)
        return _arrow(selector, *ends, key=f"{selector}-{column}{target}-{end}-{self.attacker}", **more)

    def _support(self, seat: int, column: str, target: str) -> tuple[Point, Point]:
        return self._ends(seat, column, target, ROWS["2"] - EDGE, ROWS["1"] + EDGE)

    def influences(self) -> Iterator[Markup]:
        """Each face-up support's arrows, drawn out to where they point."""
        flowing = {(event.seat, event["column"], event["target"]) for event in self.beat.of_kind("supported")}
        fresh = {(event.seat, event["column"]) for event in self.scene.of_kind("flipped")}
        for seat, line in enumerate(self.view["support"]):
            for at, (column, card) in enumerate(zip(COLUMNS, line, strict=False)):
                reach = points_at(NUMBERS[card[:-1]], seat, at, self.column_count) if card and card.endswith("*") else 0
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
                h("path", d=f"M{_points(start, (x, y))}"),
                h("g", chip, transform=f"translate({_points((x, y))})"),
                style=f"--from:{source[0] - x:.0f}px {source[1] - y:.0f}px",
                cls=["gg-attacking" if seat == self.attacker else "gg-defending"],
                key=f"flow-{name}",
            )

    def attacks(self) -> Iterator[Markup]:
        """A line from each attacker: to its target, to the plaque of its fight, or right through a column."""
        fights = self.beat.of_kind("fought", "called-off", "broke-through")
        new = {event["column"] for event in self.scene.of_kind("attacked")}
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
                yield h("g.gg-attack", h("path", d=f"M{_points(start, bend)}"), key=f"run-up-{column}")
                yield _arrow("gg-attack.gg-fresh.gg-through", bend, end, 30, key=f"through-{column}")

    def slides(self) -> Iterator[Markup]:
        """The way that each support has just gone to fill a gap."""
        for event in self.scene.of_kind("advanced"):
            ends = self._ends(event.seat or 0, event["column"], event["column"], ROWS["2"], ROWS["1"] + EDGE + 4)
            yield _arrow("gg-slide.gg-fresh", *ends, 22, key=f"slide-{event['column']}")

    def bolts(self) -> Iterator[Markup]:
        """Lightning, from a Mighty 1 to its victim."""
        for event in self.scene.of_kind("struck"):
            seat = event.seat or 0
            start, end = self.centre(seat, event["slot"]), self.centre(1 - seat, event["victim_slot"])
            length = math.dist(start, end)
            dx, dy = ((to - at) / length for at, to in zip(start, end, strict=True))
            kinks = ((0, 0), (0.32, 16), (0.38, -12), (0.66, 14), (0.72, -12), (1, 0))
            spans = [(EDGE - 8 + (length - 2 * EDGE + 16) * part, aside) for part, aside in kinks]
            points = [
                (start[0] + dx * along - dy * aside, start[1] + dy * along + dx * aside) for along, aside in spans
            ]
            yield h("path.gg-lightning", d=f"M{_points(*points)}", pathLength=1, key=f"bolt-{seat}{event['slot']}")

    def _plaque(self, fight: Event) -> Markup:
        """Both sums, each on its owner's side, and once they are compared, who won."""
        judged, tie = self.beat.stage != "supported", fight["attack"] == fight["defence"]

        def side(seat: int) -> Markup:
            attacking = seat == self.attacker
            working, total = self.beat.working(fight, attacking), fight["attack" if attacking else "defence"]
            won = judged and fight["won"] == attacking
            result = "gg-won" if won else "gg-lost"
            if len(working) > 8 or self.plaque_width < WIDEST_PLAQUE:
                working = working.replace(" ", "")
            digits = (self.plaque_width - TICK) / DIGIT - 1.4 * len(str(total))
            scale = digits / max(len(working) - 0.65 * working.count(" "), 1)
            return h(
                "span.gg-sum",
                h("span", working, style=f"font-size:{scale:.2f}em" if scale < 1 else None),
                h("b", total),
                h("i", "✓" if won else "✗") if judged else None,
                cls=["gg-attacking" if attacking else "gg-defending", result if judged else None],
            )

        verdict = "against"
        if judged and tie:
            wins = " wins" if self.plaque_width == WIDEST_PLAQUE else ""
            verdict = f"tie: {'attacker' if fight['won'] else 'defender'}{wins}"
        return h(
            "div.gg-plaque",
            side(self.far),
            h("small", verdict, cls=[judged and tie and "gg-tie"]),
            side(self.near),
            style=self.style((self.x(fight["target"]), self.y(1 - self.attacker, PLAQUE))),
            cls=[self.attacker != self.near and "gg-downwards"],
            role="img",
            aria_label=f"Column {fight['column']} attacks {fight['target']}: {self.beat.sums(fight)}",
            key=f"plaque-{fight['target']}",
        )

    def plaques(self) -> Iterator[Markup]:
        """What is written between the grids: sums, chances and captions."""
        yield from map(self._plaque, self.beat.of_kind("fought"))
        for event in () if self.beat.stage == "supported" else self.beat.of_kind("called-off", "broke-through"):
            off = event.kind == "called-off"
            words = "called off" if off else "★ wins the game"
            where = self.style((self.x(event["target"]), self.y(1 - self.attacker, 44)))
            yield h("span.cl-tag.gg-label", words, cls=[not off and "cl-gold"], style=where)
        for column, chance in self.beat.chances.items():
            slant = self.slant(column, self.view["attacks"][column])
            where = self.style((self.x(column) + 30 * slant, self.y(self.attacker, 48)))
            yield h("span.gg-label.gg-likely", h("b", chance), "to win", style=where)
        for kind, words in CAPTIONS.items():
            if (events := self.scene.of_kind(kind)) and not self.scene.picked:
                last = events[0].rule == "last-card"
                where = self.style((self.width / 2, self.y(events[0].seat or 0, 34)))
                yield h("span.gg-label.gg-caption", "The last card goes into any gap" if last else words, style=where)


def _arrow(selector: str, start: Point, end: Point, head: int = HEAD, **attributes: Any) -> Markup:
    """A straight line with a head."""
    length = math.dist(start, end)
    dx, dy = ((to - at) / length * head for at, to in zip(start, end, strict=True))
    x, y = end[0] - dx, end[1] - dy
    line = h("path", d=f"M{_points(start, (x, y))}", pathLength=1)
    tip = h("polygon", points=_points(end, (x - dy * 0.6, y + dx * 0.6), (x + dy * 0.6, y - dx * 0.6)))
    return h(f"g.{selector}", line, tip, **attributes)


def _points(*points: Point) -> str:
    return " ".join(f"{x:.0f},{y:.0f}" for x, y in points)


# The table, and what lies round the grids


def draw(scene: Scene) -> Markup:
    """The whole table."""
    field = Field(scene)
    return h(
        "div.gg-table",
        _phases(scene),
        _library(field, field.far),
        _corner(field, field.far),
        _field(field),
        _corner(field, field.near),
        _library(field, field.near),
        _buttons(scene),
        cls=[None if scene.game.options["ones_are_mighty"] else "gg-meek"],
        style=f"--wide:{field.width};--plaque:{field.plaque_width}",
    )


def _phases(scene: Scene) -> Markup:
    """The phase in play is marked, and says who attacks or defends if the name fits."""
    now, attacker = _phase_of(scene), scene.view["active"]
    label = now
    who = {"Attack": scene.names[attacker], "Defend": scene.names[1 - attacker]}.get(now)
    if who and len(who) <= SHORT_NAME:
        label = f"{who} {now.lower()}{'' if who == 'You' else 's'}"
    steps = (
        h("span", label, aria_current="step") if name == now else h("span", name)
        for name in ("Attack", "Defend", "Compare", "Restock")
    )
    return h("div.gg-phases", h("b", f"Turn {scene.view['turn']}"), steps)


def _corner(field: Field, seat: int) -> Markup:
    """A seat's name and its discards, to which lost cards fly."""
    scene, view, far = field.scene, field.view, seat == field.far
    lost, fresh = view["discards"][seat], [slot for owner, slot, _ in _losses(scene.events) if owner == seat][::-1]
    pile = [
        draw_card(
            card,
            f"Discarded: {card_label(card)}",
            far=far,
            key=f"lost-{seat}-{len(lost) - depth}",
            origin=f"{seat}-{fresh[depth]}" if depth < len(fresh) else None,
        )
        for depth, card in enumerate(lost[: len(fresh) + 1])
    ]
    wiped_out = any(event.seat == seat for event in field.scene.of_kind("wiped-out"))
    role = "attacking" if seat == view["active"] else "defending"
    tags = [
        seat in view["winners"] and WINNER_TAG,
        not view["outcome"] and h(f"span.cl-tag.gg-{role}", role),
        wiped_out and tag("wiped out", "red"),
    ]
    heap = h("div.gg-heap", pile[::-1] or draw_card(None, "No discards"))
    discards = h("div.gg-pile", heap, h("span", "discards ", h("b", len(lost))))
    return seat_frame(scene, seat, f".gg-corner.gg-{'far' if far else 'near'}-corner", tags, discards)


def _library(field: Field, seat: int) -> Markup:
    """It lies at its owner's right, where refilling starts."""
    size = field.view["library_sizes"][seat]
    last = field.view["last_card"] if field.view["to_move"] == seat else None
    label = f"{field.scene.names[seat]}, library: {card_label(last) if last else amount(size, 'card')}"
    card = draw_card(last or ("?" if size else None), label, far=seat == field.far, key=f"library-{seat}")
    caption = h("span", "last card" if last else ["library ", h("b", size)])
    return h("div.gg-pile", card, caption, cls=["gg-near-library" if seat == field.near else "gg-far-library"])


def _buttons(scene: Scene) -> Markup:
    phase = scene.view["phase"]
    move = "done" if phase == "attack" else "pass" if phase in (*WINDOWS, "wipe-out") else None
    if not scene.legal or not move:
        return h("div.gg-buttons", _legend())
    ready = "cl-main" if move in scene.legal else ""
    return h("div.gg-buttons", button(move.title(), make(move), ready, key=move, data_focus=len(scene.legal) == 1))


def _legend() -> Markup:
    """Why some supports count and others do not."""
    return h(
        "div.gg-key",
        h("span", h("i.cl-card.gg-card"), h("b", "face up"), "lends support"),
        h("span", h("i.cl-card.gg-card.cl-back"), h("b", "face down"), "lends none"),
        aria_hidden="true",
    )


# The grids

LINES = {"1": "Attack Line", "2": "Support Line"}


def _field(field: Field) -> Markup:
    scene, marks, source = field.scene, _marks(field), _picked(field.scene)
    reach = [
        field.attack(source[0], target, "gg-reach")
        for target in field.columns
        if source and source[1] == "1" and scene.hinted(f"attack {source[0]} {target}")
    ]
    lines = (
        h("g", field.influences()),
        h("g", field.attacks()),
        h("g", reach),
        h("g", field.flows(), field.slides(), field.bolts()),
    )
    rows = (field.far, "2"), (field.far, "1"), (field.near, "1"), (field.near, "2")
    return h(
        "div.gg-field",
        h("div", _ground(field), aria_hidden="true"),
        (_line(field, seat, row, marks) for seat, row in rows),
        h("div", _ghosts(field)),
        h("svg", lines, viewBox=f"0 0 {field.width} {HEIGHT}", aria_hidden="true"),
        h("div", field.plaques()),
        cls=[f"gg-{field.beat.stage or 'still'}-stage", "gg-decided" if _breakthroughs(scene) else None],
    )


def _ground(field: Field) -> Iterator[Markup]:
    """The four lines with their names, the column letters, and a warning on each empty column."""
    busy = {(event.seat, event["target"]) for event in field.beat.of_kind("broke-through", "fought")}
    busy |= {(1 - field.attacker, event["column"]) for event in field.beat.of_kind("fought")}
    breached = {(1 - field.attacker, event["target"]) for event in _breakthroughs(field.scene)}
    for seat in range(2):
        for row, name in LINES.items():
            yield h("div.gg-band", h("span", name.split()[0]), style=f"--y:{field.y(seat, ROWS[row]):.0f}")
        for column in field.columns:
            yield h("span.gg-letter", column, style=field.style((field.x(column), field.y(seat, HEIGHT / 2 - 4))))
            if not any(card_in(field.view, seat, column + row) for row in LINES):
                middle = field.x(column), field.y(seat, sum(ROWS.values()) / 2)
                warning = None if (1 - seat, column) in busy else tag("empty column", "red")
                breach = "gg-breach" if (seat, column) in breached else None
                yield h("div.gg-open", warning, cls=[breach], style=field.style(middle))


def _line(field: Field, seat: int, row: str, marks: dict[tuple[int, str], tuple[str, Any]]) -> Markup:
    scene, name = field.scene, field.scene.names[seat]

    def slot_card(slot: str) -> Markup:
        card = card_in(scene.view, seat, slot)
        down = row == "2" and bool(card) and not str(card).endswith("*")
        (do, legal), (mark, badge) = _click(scene, seat, slot), marks.get((seat, slot), ("", None))
        hinted, picked = legal and scene.hints, seat == _mover(scene) and slot == _picked(scene)
        if field.beat.editing:
            do, picked = act("slot", seat=seat, slot=slot), (seat, slot) == field.beat.editing
        note = ", chosen" if picked else ", can be chosen" if hinted else ""
        source = f"{seat}-{slot[0]}2" if row == "1" else f"library-{seat}"
        return draw_card(
            card,
            f"{name} {slot}: {card_label(card, down)}{note}",
            do,
            badge,
            far=seat == field.far,
            down=down,
            cls=[mark if card else None, "cl-legal" if hinted else None, "cl-picked" if picked else None],
            style=field.style(field.centre(seat, slot)),
            key=f"{seat}-{slot}" if card else f"gap-{seat}-{slot}",
            origin=source if card else None,
            data_focus=hinted,
        )

    cards = (slot_card(f"{column}{row}") for column in field.columns)
    return h("div.cl-hand", cards, role="group", aria_label=f"{name}, {LINES[row]}")


def _marks(field: Field) -> dict[tuple[int, str], tuple[str, Any]]:
    """What is happening to each card just now: a class, and perhaps a badge."""
    marks: dict[tuple[int, str], tuple[str, Any]] = {}
    fighting = (event["column"] for event in field.beat.of_kind("fought", "broke-through"))
    for column in (*field.view["attacks"], *fighting):
        marks[field.attacker, f"{column}1"] = "gg-attacker", None
    for event in _breakthroughs(field.scene):
        marks[field.attacker, f"{event['column']}1"] = "gg-victor", h("i.gg-star", "★")
    for event in field.beat.of_kind("defeated") if field.beat.stage == "compared" else ():
        marks[event.seat or 0, f"{event['column']}1"] = "gg-beaten", h("i.gg-cross", "✗")
    for event in field.scene.of_kind("flipped"):
        marks[event.seat or 0, f"{event['column']}2"] = "gg-turning", h("span.gg-badge", "turned up")
    for order, event in enumerate(refills := field.scene.of_kind("refilled")):
        ordinal = SHORT_ORDINALS[order % field.column_count] if len(refills) > 1 else "new"
        badge = h("span.gg-badge", ordinal, cls=["gg-from-right" if event.seat == field.near else "gg-from-left"])
        marks[event.seat or 0, f"{event['column']}2"] = "", badge
    return marks


def _ghosts(field: Field) -> Iterator[Markup]:
    """A faint copy stays for a moment where a card was lost."""
    striker = {(event.seat, event["slot"]) for event in field.scene.of_kind("struck")}
    for seat, slot, card in _losses(field.scene.events):
        sign = h("span.gg-badge", "Mighty 1") if (seat, slot) in striker else h("i.gg-cross", "✗")
        where = field.style(field.centre(seat, slot))
        label = f"The {face(card)} at {slot} is gone"
        yield draw_card(card, label, None, sign, far=seat == field.far, cls=["gg-ghost"], style=where)


def _click(scene: Scene, seat: int, slot: str) -> tuple[dict[str, Any] | None, bool]:
    """What a click on a slot does, and whether that is a step towards a legal move."""
    player, source, legal = _mover(scene), _picked(scene), scene.legal or ()
    if player is None or (seat != player and not source):
        return None, False
    card, phase = card_in(scene.view, seat, slot), scene.view["phase"]
    if source and seat != player:
        move = _aimed(scene, source, slot)
        return make(move), move in legal and (slot[1] == "1" or move.startswith("mighty"))
    if slot[1] == "2" and (phase == "restock" or (card and (phase not in WINDOWS or not card.endswith("*")))):
        move = f"{'place' if phase == 'restock' else 'flip'} {slot[0]}"
        return make(move), move in legal
    if card is None:
        return None, False
    starts = (f"mighty {slot}", f"attack {slot[0]}") if slot[1] == "1" else (f"mighty {slot}",)
    return pick() if slot == source else pick(slot), not source and any(move.startswith(starts) for move in legal)


def _aimed(scene: Scene, source: str, slot: str) -> str:
    """The move by which the player's card in `source` goes for an opposing slot."""
    card = card_in(scene.view, scene.view["to_move"], source)
    strikes = card is not None and face(card) == 1 and scene.view["phase"] != "attack"
    return f"mighty {source} {slot}" if strikes or source[1] == "2" else f"attack {source[0]} {slot[0]}"


# Words

WINDOWS = {
    "before-attack": "Before the attacks",
    "after-defend": "Before the fights",
    "after-compare": "After the fights",
}


def prompt(scene: Scene) -> str:
    """What the viewer should do now."""
    view, legal = scene.view, scene.legal or ()
    match view["phase"]:
        case "attack" if legal == ["done"]:
            return f"{'No more of your cards' if view['attacks'] else 'None of your cards'} can attack. Press Done."
        case "attack" if scene.picked:
            return "Now click its target: a card, or an empty column, that one of its arrows points at."
        case "attack" if view["attacks"]:
            return "Attack with another card, or press Done."
        case "attack":
            return "Your turn to attack. Click one of your front cards, then its target."
        case "defend":
            return "You are under attack. Click one of your face-down supports to turn it up."
        case "restock":
            return f"Your last card is a {face(view['last_card'])}. Click the gap in your Support Line where it goes."
        case "wipe-out":
            return "Your whole Attack Line was destroyed, so you may click one support to turn it up. Or press Pass."
    if scene.picked:
        return "Now click the opposing card to destroy. Your 1 is discarded with it."
    return f"{WINDOWS[view['phase']]}, you may click your Mighty 1, then an opposing card, to destroy both. Or Pass."


def why_won(scene: Scene) -> str:
    """What decided the game, from its last scene."""
    attack = _breakthroughs(scene)[0]
    cause = _why_empty(scene, 1 - scene.view["winners"][0], attack["target"])
    return f"The {face(attack['card'])} broke through the empty column {attack['target']}.{cause}"


def _why_empty(scene: Scene, loser: int, column: str) -> str:
    struck = [event for event in _this_turn(scene) if event.kind == "struck"]
    if any(event.seat == loser and event["slot"][0] == column for event in struck):
        return f" {scene.names[loser]} had just given up the Mighty 1 that stood there."
    if ones := sum(event.seat != loser and event["victim_slot"][0] == column for event in struck):
        return f" {'A Mighty 1' if ones == 1 else 'Two Mighty 1s'} had just cleared it."
    if not scene.view["library_sizes"][loser]:
        return f" {scene.names[loser]} had no library left to refill it from."
    return ""


# Beside the table, and below a replay


def sheet(scene: Scene) -> Markup:
    """The latest fights, the cards that each seat has left, and those that it has lost."""
    view, latest, counts = scene.view, _latest_fights(scene.past), []
    fights = [
        h("p", f"{each['column']} → {each['target']}: {latest.sums(each)} ", h("b", "won" if each["won"] else "failed"))
        for each in latest.of_kind("fought")
    ]
    for seat, name in enumerate(scene.names):
        laid = sum(map(bool, view["attack"][seat] + view["support"][seat]))
        lost = ", ".join(map(str, sorted(map(face, view["discards"][seat]))))
        left = f"{laid} in the grid, {view['library_sizes'][seat]} in the library"
        counts.append(h("p", h("b", name), h("br"), left, h("br"), lost and h("span.cl-quiet", f"Discarded: {lost}")))
    return h(
        "div.cl-stack",
        h("div.gg-latest", h("h4", "The latest attacks"), fights) if fights else None,
        h("div.gg-counts", h("h4", "Cards"), counts),
        h("div.cl-quiet", "A library is the face-down pile that refills a grid."),
    )


def timeline(scenes: Sequence[Scene]) -> Markup | None:
    """A button for the fights of each turn."""
    jumps = [
        button(scene.view["turn"], act("go", to=at), aria_label=f"Go to the fights of turn {scene.view['turn']}")
        for at, scene in enumerate(scenes)
        if scene.beat and scene.beat.stage == "compared"
    ]
    return h("div.cl-row.gg-jumps", h("span.cl-quiet", "Jump to the fights of turn"), jumps) if jumps else None


def highlights(scenes: Sequence[Scene]) -> list[Scene]:
    """The fights."""
    return [each for each in scenes if each.beat and each.beat.stage == "compared" and each.beat.of_kind("fought")]


PICTURE = Picture(
    draw=draw,
    prompt=prompt,
    why_won=why_won,
    sheet=sheet,
    move_in_words=move_in_words,
    beats=beats,
    timeline=timeline,
    highlights=highlights,
    pack=pack,
    style=Path(__file__).with_name("style.css").read_text(encoding="utf-8"),
)

"""One step as several scenes. The grids in between are found by doing what the events say."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from cardlab.drawing.scene import Scene, Showpiece
from cardlab.engine.definition import View
from cardlab.engine.events import Event
from cardlab.games.gridgrind.rules.cards import face
from cardlab.games.gridgrind.rules.grid import COLUMNS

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

    def of_kind(self, *kinds: str) -> list[Event]:
        return [event for event in self.comparing if event.kind in kinds]

    def terms(self, seat: int, card: str, column: str) -> list[int]:
        """A fighter's own value, and then each support's."""
        helping = (each for each in self.of_kind("supported") if (each.seat, each["target"]) == (seat, column))
        return [face(card), *(each["value"] for each in helping)]


def phase_of(scene: Scene) -> str:
    """The phase to light up: the one in which the viewer is to move, or else the one being shown."""
    stage = scene.beat.stage if scene.beat and not scene.legal else None
    if stage is None or stage not in _PHASES or scene.events[-1].rule == "wipe-out":
        stage = scene.view["phase"]
    return _PHASES[stage]


def written(terms: Sequence[int], total: int) -> str:
    return f"{' + '.join(map(str, terms))} = {total}" if len(terms) > 1 else str(total)


def sums(beat: Beat, fight: Event) -> str:
    """A fight as a sentence has it, the attacker first: "7 against 4 + 5 = 9"."""
    seat = fight.seat or 0
    attack = written(beat.terms(seat, fight["card"], fight["column"]), fight["attack"])
    return f"{attack} against {written(beat.terms(1 - seat, fight['defender'], fight['target']), fight['defence'])}"


def latest_fights(past: Sequence[Event]) -> Beat:
    """The last Compare in which there was a fight."""
    for comparing, run in groupby(reversed(past), lambda event: _is_compare(_stage(event))):
        if comparing and (beat := Beat("compared", list(run)[::-1])).of_kind("fought"):
            return beat
    return Beat("compared")


def _stage(event: Event) -> str:
    return _STAGES.get(event.kind, event.kind)


def _is_compare(stage: str) -> bool:
    return _PHASES.get(stage) == "Compare"


def _put(view: View, seat: int, slot: str, card: str | None) -> None:
    view["attack" if slot[1] == "1" else "support"][seat][COLUMNS.index(slot[0])] = card


def _lose(view: View, seat: int, slot: str, card: str) -> None:
    _put(view, seat, slot, None)
    view["discards"][seat].insert(0, card)


def _show(view: View, event: Event) -> None:
    """Change a view as an event says."""
    seat, column = event.seat or 0, event.details.get("column")
    match event.kind:
        case "flipped":
            _put(view, seat, f"{column}2", f"{event['card']}*")
        case "struck":
            _lose(view, seat, event["slot"], event["card"])
            _lose(view, 1 - seat, event["victim_slot"], event["victim"])
        case "defeated":
            _lose(view, seat, f"{column}1", event["card"])
        case "advanced":
            _put(view, seat, f"{column}1", event["card"])
            _put(view, seat, f"{column}2", None)
        case "refilled":
            _put(view, seat, f"{column}2", event["card"] or "?")
            view["library_sizes"][seat] -= 1
            view["last_card"] = None
        case "fought" | "called-off" | "broke-through":
            view["attacks"] = {}


def _stages(events: Sequence[Event]) -> list[tuple[str, list[Event]]]:
    """A pass has no scene to itself if anything follows it, and the ending shares the last."""
    stages: list[tuple[str, list[Event]]] = []
    for stage, run in groupby(events, _stage):
        if stage == "ended" and stages:
            stages[-1][1].extend(run)
        elif stages and stages[-1][0] == "passed":
            stages[-1] = (stage, [*stages[-1][1], *run])
        else:
            stages.append((stage, list(run)))
    return stages


def beats(scene: Scene) -> list[Scene]:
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
            _show(view, event)
        beat = Beat(stage, comparing if _is_compare(stage) else ())
        scenes.append(scene.but(view=view, before=before, events=events, beat=beat))
        before = view
    return [*scenes[:-1], scenes[-1].but(view=scene.view)]


def showpieces(scenes: Sequence[Scene]) -> Iterator[Showpiece]:
    """Each turn with a fight. The more fights and supports it has, the more it shows."""
    for _, run in groupby(scenes, lambda scene: scene.view["turn"]):
        turn = list(run)
        for at, scene in enumerate(turn):
            if scene.beat and scene.beat.stage == "compared" and (fights := scene.beat.of_kind("fought")):
                worth = len(fights) + len({(each.seat, each["target"]) for each in scene.beat.of_kind("supported")})
                yield Showpiece("Attack resolution: one turn", turn, at, worth)

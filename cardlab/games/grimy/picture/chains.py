"""Draw chains, read from events."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardlab.drawing.scene import Scene
from cardlab.engine.events import Event

ENDINGS = ("paid", "escaped", "went-out")


@dataclass(frozen=True)
class Chain:
    links: Sequence[Event]  # the "chained" events, in order
    ending: Event | None


def chain_in(scene: Scene) -> Chain | None:
    """The chain that is under way in a scene, or that ends in it."""
    ending = next((event for event in scene.events if event.kind in ENDINGS and event["owed"]), None)
    if not ending and not scene.view["owed"]:
        return None
    links: list[Event] = []
    for event in reversed(scene.past):
        if event.kind == "chained":
            links.insert(0, event)
            if event["links"] == 1:
                break
    return Chain(links, ending)

"""Step through a game, in a widget or in a page with no kernel."""

import base64
import copy
import gzip
import json
import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from cardlab.drawing.controls import menu
from cardlab.drawing.markup import act, button, h, join
from cardlab.drawing.page import STATIC, board, read, state_of_play, victory, with_outline
from cardlab.drawing.picture import picture_of
from cardlab.drawing.scene import Scene, Story
from cardlab.engine.events import ALL_UP, Viewer
from cardlab.engine.table import Table, seat_in

MAX_PACKED = 1_200  # scenes in a page; of a longer game, a stretch is kept


class Slideshow:
    """Scenes to step through. With `timeline` they are a whole game, and are counted in its steps."""

    def __init__(self, scenes: Sequence[Scene], *, timeline: bool = True) -> None:
        self.scenes, self.last = scenes, len(scenes) - 1
        self._whole_game = timeline
        self._timeline = picture_of(scenes[0].game).timeline(scenes) if timeline else None

    def within(self, to: int | None, value: str) -> int:
        """The scene that a `go` action asks for: a button sends `to`, and the slider `value`."""
        return min(max(int(value) if to is None else to, 0), self.last)

    def draw(self, at: int, *below: Any, asking: Scene | None = None, partway: Scene | None = None) -> Markup:
        """Either of those scenes is shown in this one's place. With `asking`, the replay waits for an answer."""
        scene = asking or partway or self.scenes[at]

        def go(sign: str, label: str, to: int, hotkey: str) -> Markup:
            do = act("go", to=to) if (to != at or partway) and 0 <= to <= self.last else None
            return button(sign, do, aria_label=label, title=label, data_hotkey=hotkey, key=hotkey)

        where = f"Step {scene.step} of {self.scenes[-1].step}" if self._whole_game else f"Step {at} of {self.last}"
        slider = h("input.cl-slider", type="range", min=0, max=self.last, value=at, do=act("go"), aria_label="Step")
        transport = h(
            "div.cl-row.cl-transport",
            go("⇤", "Rewind to the start", 0, "Home"),
            go("← Back", "Back", at - 1, "ArrowLeft"),
            h("button.cl-button.cl-autoplay", h("span", "▶ Play"), h("span", "❙❙ Pause"), type="button"),
            go("Next →", "Next", at if asking or partway else at + 1, "ArrowRight"),
            go("⇥", "Go to the end", self.last, "End"),
            slider,
            h("span.cl-quiet.cl-where", where),
            key="transport",
        )
        status = h("p.cl-status.cl-said", scene.sentence or state_of_play(scene), role="status", key="said")
        timeline = self._timeline and h("div.cl-timeline", self._timeline, style=f"--at:{at / max(self.last, 1):.4f}")
        won = victory(scene) if self._whole_game and scene is self.scenes[-1] and scene.view["outcome"] else None
        so_far = [*self.scenes[:at], partway or self.scenes[at]]
        return join(transport, board(scene, so_far, status, *below, prompt=won), timeline)


class Replay:
    """A replay with a kernel behind it, which can change whose view is shown."""

    def __init__(
        self, table: Table, viewer: Viewer, names: Sequence[str] | None, people: Sequence[int] | None = None
    ) -> None:
        self._people = people
        self._table, self._names, self.at = copy.copy(table), names, 0
        self.steps = len(table.taken)
        self._partway: Scene | None = None  # a step that has no scene of its own
        self._load(viewer)

    @property
    def scene(self) -> Scene:
        """The scene shown."""
        return self._partway or self.slides.scenes[self.at]

    @property
    def table(self) -> Table:
        """A copy of the table at the step shown."""
        return self._table.at(self.scene.step)

    def _load(self, viewer: Viewer) -> None:
        self.viewer, self._story = viewer, Story(self._table, viewer, self._names, self._people)
        self.slides = Slideshow(self._story.scenes)

    def seek(self, step: int) -> None:
        """Show the table as it was after this many steps."""
        steps = [scene.step for scene in self.slides.scenes]
        self.at = bisect_right(steps, step) - 1 if step in steps else bisect_right(steps, step)
        self._partway = None if step in steps else self._story.after(step)

    def look_as(self, viewer: Viewer) -> None:
        """Show the same step as another viewer saw it."""
        step = self.scene.step
        self._load(viewer)
        self.seek(step)

    def on_go(self, to: int | None = None, value: str = "0") -> None:
        self.at, self._partway = self.slides.within(to, value), None

    def point_at(self, step: int) -> None:
        """Show what this step did."""
        self.seek(step)
        self.at = key_scenes(self.slides.scenes).get(step, self.at)

    def on_viewer(self, value: str) -> None:
        self.look_as(ALL_UP if value == ALL_UP else None if value == "None" else seat_in(self._table.game, int(value)))

    def offline(self, chart: str | None = None) -> Markup:
        """As HTML that plays without a kernel, and opens where this is. Of a very long game, a stretch is kept."""
        scenes = self.slides.scenes
        first = max(min(self.at - MAX_PACKED // 2, len(scenes) - MAX_PACKED), 0)
        kept = scenes[first : first + MAX_PACKED]
        note = f"This game has {self.steps:,} steps. These are {kept[0].step:,} to {kept[-1].step:,}."
        return join(len(kept) < len(scenes) and h("p", note), packed(kept, self.at - first, chart=chart))

    def draw(self, *tools: Any) -> Markup:
        views: Mapping[Any, str] = {ALL_UP: "all cards up", None: "what an onlooker saw"} | {
            seat: f"what {name} saw" for seat, name in enumerate(self.scene.names)
        }
        below = h("div.cl-row", menu("Show", self.viewer, views, act("viewer")), tools)
        return self.slides.draw(self.at, below, partway=self._partway)


def key_scenes(scenes: Sequence[Scene]) -> dict[int, int]:
    """For each step, which scene tells most: one of the game's highlights, or else the last."""
    highlights = set(map(id, picture_of(scenes[0].game).highlights(scenes)))
    last = {scene.step: at for at, scene in enumerate(scenes)}
    return last | {scene.step: at for at, scene in enumerate(scenes) if id(scene) in highlights}


def tied_to(chart: str | None, step: int | None = None) -> Markup:
    """The mark by which charts.js ties a picture to the chart of that name, and shows the `step` on it."""
    return join(chart and h("span", hidden=True, data_chart=chart, data_step=step))


def packed(scenes: Sequence[Scene], opening: int = 0, *, chart: str | None = None) -> Markup:
    """Scenes as HTML that plays without a kernel."""
    slides = Slideshow(scenes)
    frames = [join(slides.draw(at), tied_to(chart, scene.step)) for at, scene in enumerate(scenes)]
    # Most of a frame is like the one before, so each distinct stretch of HTML is stored once.
    stretches: dict[str, int] = {}
    numbered = [
        [stretches.setdefault(part, len(stretches)) for part in re.split(r"(?=<(?:div|li|svg|tr)\b)", str(frame))]
        for frame in frames
    ]
    stops = list(key_scenes(scenes).items()) if chart else []
    data = gzip.compress(
        json.dumps({"stretches": list(stretches), "frames": numbered, "stops": stops}).encode(), mtime=0
    )
    host = h("div", frames[opening], data_opening=opening, data_frames=base64.b64encode(data).decode())
    module = base64.b64encode((read(STATIC / "cardlab.js") + read(STATIC / "charts.js")).encode()).decode()
    start = f'import {{ replayAll }} from "data:text/javascript;base64,{module}"; replayAll(document);'
    return join(with_outline(scenes[0].game, host), h("script", Markup(start), type="module"))

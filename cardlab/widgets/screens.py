"""The teaching screens as widgets: `play`, `step_through`, `learn` and `sandbox`."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import traitlets
from IPython.display import display
from markupsafe import Markup

from cardlab.basics.errors import BadValue
from cardlab.basics.validation import as_list, whole
from cardlab.bots.players import Bot, per_seat
from cardlab.drawing.markup import join
from cardlab.drawing.page import styles
from cardlab.drawing.replay import tied_to
from cardlab.engine.events import ALL_UP, Viewer
from cardlab.engine.game import Game
from cardlab.engine.options import seed_of
from cardlab.engine.registry import as_game
from cardlab.engine.table import PERSON, Table, seat_in
from cardlab.files.reading import as_path
from cardlab.files.saves import to_text
from cardlab.teaching.course_screen import CourseScreen
from cardlab.teaching.extension import Screen, teaching_of
from cardlab.teaching.lesson_file import read_course
from cardlab.teaching.table_screen import TableScreen
from cardlab.widgets.panel import Panel, StillPanel
from cardlab.widgets.stills import in_report, new_chart_name

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


class TableWidget(StillPanel):
    """The widget that `play` and `step_through` return. Its traits can be observed, linked and set."""

    table = traitlets.Instance(Table, help="The game as it stands; in a replay, a copy of it at the step shown.")
    step = traitlets.Int(help="How many steps `table` has taken. Setting it replays the game there.").tag(sync=True)
    steps = traitlets.Int(read_only=True, help="The game's last step so far.").tag(sync=True)
    viewer = traitlets.Any(help='Whose cards are shown: a seat, "all", or None for what an onlooker sees.')
    _saved = traitlets.Dict(None, allow_none=True).tag(sync=True)  # the browser keeps it, in case the kernel stops

    def __init__(self, screen: TableScreen, chart: Figure | None = None) -> None:
        self._screen = screen
        self._chart, self._charted = chart, screen.replay  # The chart is of this replay, and of no later game.
        self._published: dict[str, Any] = {}
        self._position: object = None  # tells when `table` is due to change
        super().__init__(screen.game)

    def _show(self, error: str | None = None) -> None:
        screen, self._game = self._screen, self._screen.game
        if not screen.only_watching:
            text = to_text(screen.live.table) if screen.live.can_undo else None
            self._saved = {"download": screen.file_name, "text": text, "over": screen.live.table.is_over}
        super()._show(error)

    @property
    def _chart_name(self) -> str | None:
        """If what is shown has a chart."""
        return self._chart.layout.meta if self._chart and self._screen.replay is self._charted else None

    def _on_point(self, x: float, **_: int) -> None:
        if self._chart_name and (replay := self._screen.replay):
            replay.point_at(min(max(round(x), 0), replay.steps))

    def _leave_still(self) -> None:
        """The chart stays when the widget is drawn. In a report, a replay is packed to play by itself."""
        if self._chart_name:
            display(self._chart)
        if in_report() and (replay := self._screen.replay):
            display({"text/html": str(replay.offline(self._chart_name)), "text/plain": "A replay."}, raw=True)
        else:
            super()._leave_still()

    def _publish(self) -> None:
        live, replay = self._screen.live, self._screen.replay
        taken = live.table.taken
        step = replay.scene.step if replay else len(taken)
        position = (replay, step) if replay else (live.table, step, [id(last) for last in taken[-1:]])
        moved, self._position = position != self._position, position
        before = self._published.get("table")
        self._published = {
            "table": live.table if replay is None else replay.table if moved else before,
            "steps": replay.steps if replay else step,
            "step": step,
            "viewer": (replay or live).viewer,
        }
        with self.hold_trait_notifications():
            for name, value in self._published.items():
                self.set_trait(name, value)
        if moved and self.table is before:  # A game in play changes in place, which traitlets cannot see.
            self.notify_change(traitlets.Bunch(name="table", old=before, new=before, owner=self, type="change"))

    @traitlets.validate("step")
    def _within_the_game(self, proposal: traitlets.Bunch) -> int:
        return int(min(max(proposal.value, 0), self.steps))

    @traitlets.validate("viewer")
    def _a_viewer(self, proposal: traitlets.Bunch) -> Viewer:
        if proposal.value is None or proposal.value == ALL_UP:
            return None if proposal.value is None else ALL_UP
        if isinstance(proposal.value, str):
            raise BadValue(f'The viewer is a seat\'s number, "all" or None, not {proposal.value!r}.')
        return seat_in(self._screen.game, proposal.value)

    @traitlets.observe("table", "step", "viewer")
    def _obey(self, change: traitlets.Bunch) -> None:
        screen = self._screen
        if change.new == self._published[change.name]:
            return
        if change.name == "table":
            screen.show(change.new)
            self._styles = styles(screen.game)
        elif change.name == "viewer":
            (screen.replay or screen.live).look_as(change.new)
        else:
            screen.replaying().seek(change.new)
        self._show()

    def _helpers(self) -> list[Any]:
        return [self._screen]

    def _draw(self) -> Markup:
        replay = self._screen.replay
        return join(self._screen.draw(), replay and tied_to(self._chart_name, replay.scene.step))


def _seat_names(game: Game, names: Sequence[str | None] | None) -> list[str | None] | None:
    if names is None:
        return None
    if (each := as_list(names)) is None or len(each) != game.players:
        raise BadValue(f"names needs one name for each of the {game.players} seats.")
    return [None if name is None else str(name) for name in each]


def play(
    game: Game | Table | str,
    *,
    seats: Bot | Sequence[Bot] | None = None,
    names: Sequence[str] | None = None,
    seed: int | None = None,
    strict: bool | None = None,
) -> TableWidget:
    """A table to play at: a new deal of a game, or a table to carry on with.

    `seats` has "person" or a bot for each seat. By default you have seat 0, against greedy bots,
    and a restored game has its own seats, names and strictness again, unless you give others.
    At a `strict` table there are no hints, and mistakes are punished.
    """
    if isinstance(game, Table) and seed is not None:
        raise BadValue("This table is already dealt, so it takes no seed. For a new deal, pass its .game.")
    if strict not in (None, True, False):
        raise BadValue(f"strict is True or False, not {strict!r}.")
    table = game if isinstance(game, Table) else as_game(game).deal(seed)
    who = None if seats is None else per_seat(table.game, seats, "player")
    return TableWidget(
        TableScreen(table, who, _seat_names(table.game, names), None if strict is None else bool(strict))
    )


def step_through(
    table: Table,
    *,
    seat: int | None = None,
    names: Sequence[str] | None = None,
    step: int = 0,
    chart: Figure | None = None,
) -> TableWidget:
    """Step through a game: as one `seat` saw it, or by default with all cards up. It opens after `step` steps.

    A Plotly `chart` with the step along its x axis, such as the column `move` of `run.events`, is shown above.
    A line on it follows the replay, and a click on it goes to that step.
    """
    if not isinstance(table, Table):
        raise BadValue(f"Expected a table, such as run.replay(0), not {repr(table)[:60]}.")
    screen = TableScreen(table.at(0), [PERSON], _seat_names(table.game, names))
    replay = screen.watch(table, ALL_UP if seat is None else seat_in(table.game, seat))
    if step := whole("The step", step, 0, replay.steps):
        replay.seek(step)
    if chart is None:
        return TableWidget(screen)
    from cardlab.lab.charts import along_steps  # Plotly is slow to import

    return TableWidget(screen, along_steps(chart, replay.steps).update_layout(meta=new_chart_name()))


class CourseWidget(CourseScreen, Panel):
    """The widget that `learn` returns. Without a game it opens on a front page."""


def learn(
    game: Game | str | None = None, *, lessons: str | os.PathLike[str] | None = None, seed: int = 0
) -> CourseWidget:
    """Learn a game by playing: its aim, lessons, an example game, a coached game, practice and the rules.

    `lessons` is a teacher's own lesson file. The `seed` chooses the practice questions.
    """
    if game is None and lessons is not None:
        raise BadValue("Name the game that the lessons are for.")
    game, seed = None if game is None else as_game(game), seed_of(seed)
    if seed and game and not teaching_of(game).practice:
        raise BadValue(f"The seed chooses the practice questions, and {game.title} has none.")
    return CourseWidget(game, partial(read_course, path=None if lessons is None else as_path(lessons)), seed)


class SandboxWidget(StillPanel):
    """The widget that `sandbox` returns."""

    table = traitlets.Instance(
        Table, allow_none=True, read_only=True, help="In Grimy and GridGrind, the table once the chain or turn is over."
    )
    scores = traitlets.List(
        traitlets.Int(), read_only=True, help="In Hand and Foot, each team's score with the round that is entered."
    )

    def __init__(self, game: Game, screen: Screen) -> None:
        self._game = game
        self._screen: Any = screen
        super().__init__(game)

    def _publish(self) -> None:
        self.set_trait("table", getattr(self._screen, "table", None))
        self.set_trait("scores", [int(score) for score in getattr(self._screen, "scores", ())])

    def _helpers(self) -> list[Any]:
        return [self._screen]

    def _draw(self) -> Markup:
        return Markup(self._screen.draw())


def sandbox(game: Game | str) -> SandboxWidget:
    """Grimy's draw chains, GridGrind's attacks, or Hand and Foot's scorer, with any cards you choose."""
    game = as_game(game)
    if (make := teaching_of(game).sandbox) is None:
        raise BadValue(f"{game.title} has no sandbox. Set out cards with game.position, and pass that to play.")
    return SandboxWidget(game, make(game))

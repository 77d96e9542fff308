"""`play` and `step_through`: a card table for people and bots, and the replay of its game."""

import base64
from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from cardlab.engine.bots import BUILT_IN, Player, per_seat, player
from cardlab.engine.definition import Bot
from cardlab.engine.errors import BadFile, BadValue, look_up, plain
from cardlab.engine.events import ALL_UP, Viewer
from cardlab.engine.files import decode
from cardlab.engine.game import Game
from cardlab.engine.markup import act, button, h, join
from cardlab.engine.registry import as_game
from cardlab.engine.saves import from_text, to_text
from cardlab.engine.table import Table
from cardlab.ui.coach import Coach
from cardlab.ui.controls import fold, house_rules, menu, tick_box, upload, with_option
from cardlab.ui.panel import Download, Panel
from cardlab.ui.replay import Walk, viewer_of
from cardlab.ui.sitting import PAUSE, Sitting

PERSON = "person"
PACES = {1800: "slow", PAUSE: "normal", 350: "quick", 0: "at once"}


def _seat(game: Game, who: Bot) -> Player | None:
    if isinstance(who, str) and not plain(who).startswith("search"):
        who = look_up("player", who, {name: name for name in (PERSON, *BUILT_IN)} | {"human": PERSON})
    return None if who == PERSON else player(game, who)


class Host:
    """Runs a table: its seats, its house rules, its coach, and the replay of its game."""

    def __init__(
        self, table: Table, seats: Sequence[Bot], names: Sequence[str] | None = None, strict: bool = False
    ) -> None:
        self._seats, self._names, self._strict, self._pause = list(seats), names, strict, PAUSE
        self._original: Walk | None = None  # the replay that was taken over
        self._sit(table)

    def _sit(self, table: Table) -> None:
        game = table.game
        seats = [*self._seats, *[_usual_bot(game)] * game.players][: game.players]
        names = self._names if self._names and len(self._names) == game.players else None
        bots = [_seat(game, who) for who in seats]
        self.sitting = Sitting(table, bots, names, strict=self._strict, pause=self._pause)
        self._seats, self._coach = seats, Coach(self.sitting)
        self.walk: Walk | None = None

    @property
    def game(self) -> Game:
        return self.sitting.table.game

    def parts(self) -> list[Any]:
        return [self.walk] if self.walk else [self.sitting, self._coach]

    def on_deal(self) -> None:
        self._sit(self.game.deal())

    def on_option(self, name: str | None = None, value: Any = None) -> None:
        self._sit(with_option(self.game, name, value).deal(self.sitting.table._seed))

    def on_seat(self, seat: int, value: str) -> None:
        _seat(self.game, value)
        self._seats[seat] = value
        self._sit(self.sitting.table)

    def on_strict(self, value: bool) -> None:
        self._strict = self.sitting.strict = bool(value)

    def on_pace(self, value: str) -> None:
        self._pause = self.sitting.pause = int(value)

    def on_save(self) -> Download:
        return Download(f"{self.game.name}.json", to_text(self.sitting.table))

    def on_resume(self, value: dict[str, str]) -> None:
        table = from_text(decode(base64.b64decode(value["base64"]), value["name"]), value["name"])
        if table.game.name != self.game.name:
            raise BadFile(f"{value['name']} is a game of {table.game.title}, not {self.game.title}.")
        self._sit(table)

    def on_replay(self) -> None:
        sitting = self.sitting
        self.walk = Walk(sitting.table, ALL_UP if sitting.viewer is None else sitting.viewer, sitting.names)

    def on_original(self) -> None:
        self.walk = self._original

    def on_resit(self, step: int) -> None:
        self.on_replay()
        self._original = self.walk
        self._sit(self.sitting.table._at(step))

    def on_take_over(self) -> None:
        """Play on from the step shown: in the seat that was being watched, or else the seat to move."""
        if (walk := self.walk) and not (table := walk.table).is_over:
            seat = walk.viewer if isinstance(walk.viewer, int) else table.to_move
            self._seats = [PERSON if other == seat else _usual_bot(table.game) for other in range(table.game.players)]
            self._original = walk
            self._sit(table)

    def draw(self, rules: bool = True) -> Markup:
        if self.walk:
            over = self.walk.scene.view["outcome"]
            return self.walk.draw(button("Take over from here", None if over else act("take_over"), key="take"))
        sitting = self.sitting
        tools = h(
            "div.cl-row",
            button("↶ Undo", act("undo") if sitting.can_undo else None, key="undo"),
            self._coach.button(),
            sitting.finished and button("Replay", act("replay"), key="replay"),
            self._original and button("Back to the replay", act("original"), key="original"),
            button("New deal", act("deal"), sitting.finished and "cl-main", key="deal"),
            key="tools",
        )
        files = h("div.cl-row", button("Save this game", act("save")), upload("Resume a game…", act("resume"), ".json"))
        return join(
            sitting.draw(tools, self._coach.draw()),
            fold("Players, pace and saving", self._seat_controls(), files),
            rules and house_rules(self.game, "A change starts this deal again under the new rules."),
        )

    def _seat_controls(self) -> Markup:
        usual = {PERSON: "a person"} | {name: f"the {name} bot" for name in BUILT_IN}
        names = [bot.name if bot else PERSON for bot in self.sitting.seats]
        strict = tick_box("Strict table: no hints, and mistakes cost", self._strict, act("strict"))
        return h(
            "div.cl-fields",
            (
                menu(f"Seat {seat}", name, usual | {name: usual.get(name, name)}, act("seat", seat=seat))
                for seat, name in enumerate(names)
            ),
            menu("Bots' pace", self._pause, PACES, act("pace")),
            bool(self.game._definition.mistakes) and strict,
        )


class TableWidget(Panel):
    """The widget that `play` and `step_through` return."""

    def __init__(self, host: Host) -> None:
        self._host = host
        super().__init__(host.game)

    @property
    def table(self) -> Table:
        """The game as it stands; in a replay, a copy of it at the step shown."""
        return self._host.walk.table if self._host.walk else self._host.sitting.table

    def _helpers(self) -> list[Any]:
        return [self._host]

    def _draw(self) -> Markup:
        return self._host.draw()


def _usual_bot(game: Game) -> str:
    return PERSON if game._definition.no_bots else "greedy"


def _seat_names(game: Game, names: Sequence[str] | None) -> list[str] | None:
    if names is not None and (isinstance(names, str) or len(names) != game.players):
        raise BadValue(f"names needs one name for each of the {game.players} seats.")
    return None if names is None else [str(name) for name in names]


def play(
    game: Game | Table | str,
    *,
    seats: Bot | Sequence[Bot] | None = None,
    names: Sequence[str] | None = None,
    seed: int | None = None,
    strict: bool = False,
) -> TableWidget:
    """A table to play at: a new deal of a game, or a table to carry on with.

    `seats` has "person" or a bot for each seat. By default you have seat 0, against greedy bots.
    At a `strict` table there are no hints, and mistakes are punished.
    """
    table = game if isinstance(game, Table) else as_game(game).deal(seed)
    who = [PERSON] if seats is None else per_seat(table.game, seats, "player")
    return TableWidget(Host(table, who, _seat_names(table.game, names), strict))


def step_through(table: Table, *, seat: int | None = None, names: Sequence[str] | None = None) -> TableWidget:
    """Walk through a game: as one `seat` saw it, or by default with all cards up."""
    viewer: Viewer = viewer_of(table, seat)
    host = Host(table._at(0), [PERSON], _seat_names(table.game, names))
    host.walk = Walk(table, viewer, _seat_names(table.game, names))
    return TableWidget(host)

"""A table with all that surrounds it: seats, house rules, the coach, saving and the replay."""

import base64
from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from cardlab.basics.errors import BadFile, look_up, plain
from cardlab.bots.players import BUILT_IN, Bot, Player, player
from cardlab.drawing.controls import Download, fold, house_rules, menu, tick_box, upload, with_option
from cardlab.drawing.markup import act, button, h, join
from cardlab.drawing.replay import Replay
from cardlab.engine.events import ALL_UP
from cardlab.engine.game import Game, definition_of
from cardlab.engine.table import Table, playthrough_of, table_at
from cardlab.files.bots import is_bot_file
from cardlab.files.reading import decode
from cardlab.files.saves import from_text, to_text
from cardlab.teaching.coach import Coach
from cardlab.teaching.live_table import PAUSE, LiveTable

PERSON = "person"
PACES = {1800: "slow", PAUSE: "normal", 350: "quick", 0: "at once"}


def bot_for(game: Game, who: Bot) -> Player | None:
    if isinstance(who, str) and not plain(who).startswith("search") and not is_bot_file(who):
        who = look_up("player", who, {name: name for name in (PERSON, *BUILT_IN)} | {"human": PERSON})
    return None if who == PERSON else player(game, who)


class Host:
    """Runs a table: its seats, its house rules, its coach, and the replay of its game."""

    def __init__(
        self, table: Table, seats: Sequence[Bot], names: Sequence[str] | None = None, strict: bool = False
    ) -> None:
        self._seats, self._names, self._strict, self._pause = list(seats), names, strict, PAUSE
        self._original: Replay | None = None  # the replay that was taken over
        self._sit(table)

    def _sit(self, table: Table) -> None:
        game = table.game
        seats = [*self._seats, *[usual_bot(game)] * game.players][: game.players]
        names = self._names if self._names and len(self._names) == game.players else None
        bots = [bot_for(game, who) for who in seats]
        self.live = LiveTable(table, bots, names, strict=self._strict, pause=self._pause)
        self._seats, self._coach = seats, Coach(self.live)
        self.replay: Replay | None = None

    @property
    def game(self) -> Game:
        return self.live.table.game

    def show(self, table: Table) -> None:
        """Put another game here: to replay if a replay is showing, and otherwise to play."""
        viewer = self.replay.viewer if self.replay else None
        replaying = self.replay is not None
        self._sit(table_at(table, 0) if replaying else table)
        if replaying:
            gone = isinstance(viewer, int) and viewer >= table.game.players
            names = self._names if self._names and len(self._names) == table.game.players else None
            self.replay = Replay(table, ALL_UP if gone else viewer, names)

    def parts(self) -> list[Any]:
        return [self.replay] if self.replay else [self.live, self._coach]

    def on_deal(self) -> None:
        self._sit(self.game.deal())

    def on_option(self, name: str | None = None, value: Any = None) -> None:
        self._sit(with_option(self.game, name, value).deal(playthrough_of(self.live.table).seed))

    def on_seat(self, seat: int, value: str) -> None:
        bot_for(self.game, value)
        self._seats[seat] = value
        self._sit(self.live.table)

    def on_strict(self, value: bool) -> None:
        self._strict = self.live.strict = bool(value)

    def on_pace(self, value: str) -> None:
        self._pause = self.live.pause = int(value)

    def on_save(self) -> Download:
        return Download(f"{self.game.name}.json", to_text(self.live.table))

    def on_resume(self, value: dict[str, str]) -> None:
        table = from_text(decode(base64.b64decode(value["base64"]), value["name"]), value["name"])
        if table.game.name != self.game.name:
            raise BadFile(f"{value['name']} is a game of {table.game.title}, not {self.game.title}.")
        self._sit(table)

    def replaying(self) -> Replay:
        """The replay, opened if need be. It shows nobody's cards to the others before the game is over."""
        if self.replay is None:
            live = self.live
            self.replay = Replay(
                live.table, ALL_UP if live.viewer is None and live.finished else live.viewer, live.names
            )
        return self.replay

    def on_replay(self) -> None:
        self.replaying()

    def on_original(self) -> None:
        self.replay = self._original

    def on_resit(self, step: int) -> None:
        self._original = self.replaying()
        self._sit(table_at(self.live.table, step))

    def on_take_over(self) -> None:
        """Play on from the step shown: in the seat that was being watched, or else the seat to move."""
        if (replay := self.replay) and not (table := replay.table).is_over:
            seat = replay.viewer if isinstance(replay.viewer, int) else table.to_move
            self._seats = [PERSON if other == seat else usual_bot(table.game) for other in range(table.game.players)]
            self._original = replay
            self._sit(table)

    def draw(self, rules: bool = True) -> Markup:
        if self.replay:
            over = self.replay.scene.view["outcome"]
            return self.replay.draw(button("Take over from here", None if over else act("take_over"), key="take"))
        live = self.live
        tools = h(
            "div.cl-row",
            button("↶ Undo", act("undo") if live.can_undo else None, key="undo"),
            self._coach.button(),
            live.finished and button("Replay", act("replay"), key="replay"),
            self._original and button("Back to the replay", act("original"), key="original"),
            button("New deal", act("deal"), live.finished and "cl-main", key="deal"),
            key="tools",
        )
        files = h("div.cl-row", button("Save this game", act("save")), upload("Resume a game…", act("resume"), ".json"))
        return join(
            live.draw(tools, self._coach.draw()),
            fold("Players, pace and saving", self._seat_controls(), files),
            rules and house_rules(self.game, "A change starts this deal again under the new rules."),
        )

    def _seat_controls(self) -> Markup:
        usual = {PERSON: "a person"} | {name: f"the {name} bot" for name in BUILT_IN}
        names = [bot.name if bot else PERSON for bot in self.live.seats]
        strict = tick_box("Strict table: no hints, and mistakes cost", self._strict, act("strict"))
        return h(
            "div.cl-fields",
            (
                menu(f"Seat {seat}", name, usual | {name: usual.get(name, name)}, act("seat", seat=seat))
                for seat, name in enumerate(names)
            ),
            menu("Bots' pace", self._pause, PACES, act("pace")),
            bool(definition_of(self.game).mistakes) and strict,
        )


def usual_bot(game: Game) -> str:
    return PERSON if definition_of(game).no_bots else "greedy"

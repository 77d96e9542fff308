"""`play`: a card table for people and bots."""

import base64
from collections.abc import Iterable, Sequence
from typing import Any

from markupsafe import Markup

from cardlab.engine.bots import BUILT_IN, Player, per_seat, player
from cardlab.engine.definition import Bot
from cardlab.engine.errors import BadFile, BadValue, look_up, plain
from cardlab.engine.files import decode
from cardlab.engine.game import Game
from cardlab.engine.markup import act, button, h, join
from cardlab.engine.registry import as_game
from cardlab.engine.saves import from_text, to_text
from cardlab.engine.table import Table
from cardlab.ui.controls import fold, menu, option_controls, tick_box, upload
from cardlab.ui.panel import Panel
from cardlab.ui.sitting import PAUSE, Sitting

PERSON = "person"
PACES = {1800: "slow", PAUSE: "normal", 350: "quick", 0: "at once"}


def _seat(game: Game, who: Bot) -> Player | None:
    if isinstance(who, str) and not plain(who).startswith("search"):
        who = look_up("player", who, {name: name for name in (PERSON, *BUILT_IN)} | {"human": PERSON})
    return None if who == PERSON else player(game, who)


class Play(Panel):
    """The widget that `cardlab.play` returns."""

    def __init__(self, table: Table, seats: Sequence[Bot], names: Sequence[str] | None, strict: bool) -> None:
        self._seats, self._names, self._strict, self._pause = list(seats), names, strict, PAUSE
        self._sit(table)
        super().__init__(table.game)

    @property
    def table(self) -> Table:
        """The game as it stands."""
        return self._sitting.table

    def _sit(self, table: Table) -> None:
        game = table.game
        seats = [*self._seats, *[_usual_bot(game)] * game.players][: game.players]
        names = self._names if self._names and len(self._names) == game.players else None
        bots = [_seat(game, who) for who in seats]
        self._sitting = Sitting(table, bots, names, strict=self._strict, pause=self._pause)
        self._seats = seats

    def _helpers(self) -> Iterable[Any]:
        return [self._sitting]

    def _on_deal(self) -> None:
        self._sit(self.table.game.deal())

    def _on_option(self, name: str, value: Any) -> None:
        self._sit(self.table.game.replace(**{name: value}).deal(self.table._seed))

    def _on_printed(self) -> None:
        game = self.table.game
        kept = {name: value for name, value in game._changes.items() if name in ("players", "deck")}
        self._sit(Game(type(game._definition), kept).deal(self.table._seed))

    def _on_seat(self, seat: int, value: str) -> None:
        _seat(self.table.game, value)
        self._seats[seat] = value
        self._sit(self.table)

    def _on_strict(self, value: bool) -> None:
        self._strict = self._sitting.strict = bool(value)

    def _on_pace(self, value: str) -> None:
        self._pause = self._sitting.pause = int(value)

    def _on_save(self) -> None:
        self._download(f"{self.table.game.name}.json", to_text(self.table))

    def _on_resume(self, value: dict[str, str]) -> None:
        table = from_text(decode(base64.b64decode(value["base64"]), value["name"]), value["name"])
        if table.game.name != self.table.game.name:
            raise BadFile(f"{value['name']} is a game of {table.game.title}, not {self.table.game.title}.")
        self._sit(table)

    def _draw(self) -> Markup:
        sitting, game = self._sitting, self.table.game
        tools = h(
            "div.cl-row",
            button("↶ Undo", act("undo") if sitting.can_undo else None, key="undo"),
            button("New deal", act("deal"), sitting.finished and "cl-main", key="deal"),
            button("Save", act("save")),
            upload("Resume…", act("resume"), ".json"),
            menu("Bots' pace", self._pause, PACES, act("pace")),
            key="tools",
        )
        changed = len(game._changes.keys() - {"players"})
        return join(
            sitting.draw(tools),
            fold("Players", self._seat_controls()),
            fold(
                f"House rules ({changed} changed)" if changed else "House rules",
                h("p.cl-quiet", "A change starts this deal again under the new rules."),
                option_controls(game),
                button("Back to the printed rules", act("printed") if changed else None),
            ),
        )

    def _seat_controls(self) -> Markup:
        usual = {PERSON: "a person"} | {name: f"the {name} bot" for name in BUILT_IN}
        seats = []
        for seat, bot in enumerate(self._sitting.seats):
            name = bot.name if bot else PERSON
            seats.append(menu(f"Seat {seat}", name, {name: name} | usual, act("seat", seat=seat)))
        strict = tick_box("Strict table: no hints, and mistakes are punished", self._strict, act("strict"))
        return h("div.cl-fields", seats, bool(self.table.game._definition.mistakes) and strict)


def _usual_bot(game: Game) -> str:
    return PERSON if game._definition.no_bots else "greedy"


def seat_names(game: Game, names: Sequence[str] | None) -> list[str] | None:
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
) -> Play:
    """A table to play at: a new deal of a game, or a table to carry on with.

    `seats` has "person" or a bot for each seat. By default you have seat 0, against greedy bots.
    At a `strict` table there are no hints, and mistakes are punished.
    """
    table = game if isinstance(game, Table) else as_game(game).deal(seed)
    who = [PERSON] if seats is None else per_seat(table.game, seats, "player")
    return Play(table, who, seat_names(table.game, names), strict)

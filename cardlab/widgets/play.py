"""`play` and `step_through`: a card table for people and bots, and the replay of its game."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from cardlab.basics.errors import BadValue
from cardlab.bots.players import per_seat
from cardlab.drawing.replay import Replay, viewer_of
from cardlab.engine.definition import Bot
from cardlab.engine.events import Viewer
from cardlab.engine.game import Game
from cardlab.engine.registry import as_game
from cardlab.engine.table import Table, table_at
from cardlab.teaching.host import PERSON, Host
from cardlab.widgets.panel import Panel


class TableWidget(Panel):
    """The widget that `play` and `step_through` return."""

    def __init__(self, host: Host) -> None:
        self._host = host
        super().__init__(host.game)

    @property
    def table(self) -> Table:
        """The game as it stands; in a replay, a copy of it at the step shown."""
        return self._host.replay.table if self._host.replay else self._host.live.table

    def _helpers(self) -> list[Any]:
        return [self._host]

    def _draw(self) -> Markup:
        return self._host.draw()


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
    """Step through a game: as one `seat` saw it, or by default with all cards up."""
    viewer: Viewer = viewer_of(table, seat)
    host = Host(table_at(table, 0), [PERSON], _seat_names(table.game, names))
    host.replay = Replay(table, viewer, _seat_names(table.game, names))
    return TableWidget(host)

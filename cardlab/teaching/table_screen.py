"""A table with all that surrounds it: seats, house rules, the coach, saving and the replay."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from cardlab.basics.english import usual_names
from cardlab.basics.errors import BadFile, BadValue, look_up, plain, warn
from cardlab.bots.players import BUILT_IN, Bot, Player, levels_of, player
from cardlab.bots.trained import is_bot_file
from cardlab.drawing.controls import Download, box, fold, house_rules, menu, tick_box, upload, with_option
from cardlab.drawing.markup import act, button, h, join
from cardlab.drawing.replay import Replay
from cardlab.engine.compiling.marks import can_compile
from cardlab.engine.events import ALL_UP, Viewer
from cardlab.engine.game import NEEDS_COMPILING, Game
from cardlab.engine.table import PERSON, Seating, Table, seat_in
from cardlab.files.reading import uploaded
from cardlab.files.saves import from_text, to_text
from cardlab.teaching.coach import Coach
from cardlab.teaching.live_table import PAUSE, LiveTable

BOT_NAMES = ("Nova", "Pip", "Juno", "Milo", "Otto", "Wren", "Bix", "Tess")  # by seat
SHOWN_AS = {PERSON: "person", "random": "beginner bot", "greedy": "casual bot", "expert": "expert bot"}
PACES = {1800: "slow", PAUSE: "normal", 350: "quick", 0: "at once"}
GAMES_KEPT = 10
LONGEST_NAME = 20


def bot_for(game: Game, who: Bot) -> Player | None:
    """The bot that a name or a function stands for; None for a person."""
    if isinstance(who, str) and not plain(who).startswith("search") and not is_bot_file(who):
        who = look_up("player", who, {name: name for name in (PERSON, *BUILT_IN)} | {"human": PERSON})
    bot = None if who == PERSON else player(game, who)
    if bot and bot.budget and not can_compile():
        raise BadValue(NEEDS_COMPILING)
    return bot


def usual_bot(game: Game) -> str:
    """Who takes a seat that nobody was chosen for."""
    return PERSON if game.definition.no_bots else "greedy"


def players_on_offer(game: Game) -> dict[str, str]:
    """Who can take a seat, as a person would say it, from the weakest bot up."""
    offered = {who: SHOWN_AS[who] for who in (PERSON, *levels_of(game))}
    return offered if game.definition.no_bots or not can_compile() else offered | {"search": "thinking bot"}


@dataclass(frozen=True)
class Lineup:
    """The people and bots round a table, and what they are called."""

    seats: Sequence[Bot]
    names: Sequence[str | None] = ()  # None for the usual name
    strict: bool = False

    def fitted(self, game: Game) -> "Lineup":
        """With as many seats as the game has. The usual bot takes a new one."""
        seats = [*self.seats, *[usual_bot(game)] * game.players][: game.players]
        return replace(self, seats=seats, names=[*self.names, *[None] * game.players][: game.players])

    def seated(self, seat: int, who: Bot) -> "Lineup":
        return replace(self, seats=[who if at == seat else each for at, each in enumerate(self.seats)])

    def named(self, seat: int, name: str | None) -> "Lineup":
        return replace(self, names=[name if at == seat else each for at, each in enumerate(self.names)])

    def display_names(self, bots: Sequence[Player | None]) -> list[str]:
        people = [seat for seat, bot in enumerate(bots) if bot is None]
        free = {seat: name for seat, name in enumerate(BOT_NAMES) if seat not in people and name not in self.names}
        usual = usual_names(len(bots), people)
        return [name or free.get(seat, usual[seat]) for seat, name in enumerate(self.names)]

    def seating(self, bots: Sequence[Player | None]) -> Seating:
        return Seating(seats=[bot.name if bot else PERSON for bot in bots], names=list(self.names), strict=self.strict)


def lineup_from(seating: Seating, game: Game, own: dict[str, Bot] | None = None) -> Lineup:
    """A saved game only names its bots. One that is neither built in nor in `own` gives way to the usual bot."""

    def who(name: str) -> Bot:
        if own and name in own:
            return own[name]
        try:
            if not is_bot_file(name):  # A saved game must not be able to name a file.
                bot_for(game, name)
                return name
        except BadValue:
            pass
        warn(f"The bot {name[:60]!r} is not at this table, so a {SHOWN_AS[usual_bot(game)]} has its seat.")
        return usual_bot(game)

    return Lineup([who(name) for name in seating.seats], seating.names, seating.strict)


class TableScreen:
    """Runs a table: its seats, its house rules, its coach, and the replay of its game.

    Without `seats`, a restored game gets its own again, and any other has one person against the usual bots.
    """

    def __init__(
        self, table: Table, seats: Sequence[Bot] | None = None, names: Sequence[str | None] | None = None,
        strict: bool | None = None,
    ) -> None:  # fmt: skip
        self._pause = PAUSE
        self._earlier_games: deque[tuple[Table, Lineup]] = deque(maxlen=GAMES_KEPT)  # the latest last
        self._original: Replay | None = None  # the replay that was taken over
        saved = lineup_from(table.seating, table.game) if seats is None and table.restored and table.seating else None
        lineup = saved or Lineup(seats or [PERSON])
        strict = lineup.strict if strict is None else strict
        self._sit(table, Lineup(lineup.seats, names or lineup.names, strict), ALL_UP)

    def _sit(self, table: Table, lineup: Lineup, seen: Viewer) -> None:
        """`seen` says whose cards the person at the screen may see. Any other hand waits until its owner asks."""
        lineup = lineup.fitted(table.game)
        bots = [bot_for(table.game, who) for who in lineup.seats]
        self.live = LiveTable(table, bots, lineup.display_names(bots), strict=lineup.strict, pause=self._pause)
        if self.live.people and seen not in (ALL_UP, self.live.viewer):
            self.live.look_as(None)
        self._lineup, self._coach = lineup, Coach(self.live)
        table.seating = lineup.seating(bots)
        self.replay: Replay | None = None
        self.only_watching = False  # there is then no table behind the replay
        self._left_at: int | None = None  # this game's step, when another was left for it

    @property
    def _sole_viewer(self) -> Viewer:
        """Whose cards may be seen in another game. Where people share the screen, nobody's."""
        return self.live.viewer if len(self.live.people) == 1 else None

    def _move_to(self, table: Table, lineup: Lineup | None = None, seen: Viewer = None) -> None:
        """Sit at another game, and keep a way back to this one."""
        leaving, worth_keeping = (self.live.table, self._lineup), self.begun
        just_left = worth_keeping or self._just_left
        lineup = lineup or (replace(self._lineup, seats=()) if table.game.definition.no_bots else self._lineup)
        self._sit(table, lineup, self._sole_viewer if seen is None else seen)
        if worth_keeping:
            self._earlier_games.append(leaving)
        self._left_at = self._steps_by_people if just_left else None

    @property
    def game(self) -> Game:
        return self.live.table.game

    @property
    def file_name(self) -> str:
        return f"{self.game.name}.json"

    @property
    def begun(self) -> bool:
        """Whether leaving this game would lose something."""
        table = self.live.table
        played = self.live.can_undo if self.live.people else bool(table.taken)
        return not self.only_watching and (played or table.position is not None)

    @property
    def _steps_by_people(self) -> int:
        return sum(taken.seat in self.live.people for taken in self.live.table.taken)

    @property
    def _just_left(self) -> bool:
        return self._left_at is not None and self._left_at == self._steps_by_people

    def watch(self, table: Table, viewer: Viewer) -> Replay:
        """Replay a game that was not played here."""
        given = self._lineup.fitted(table.game).names
        names = [name or usual for name, usual in zip(given, usual_names(table.game.players), strict=True)]
        self._sit(table.at(0), self._lineup, ALL_UP)
        gone = isinstance(viewer, int) and viewer >= table.game.players
        self.replay, self.only_watching = Replay(table, ALL_UP if gone else viewer, names), True
        return self.replay

    def show(self, table: Table) -> None:
        """Put another game here: to replay if this is only a replay, and otherwise to play."""
        if self.replay and self.only_watching:
            self.watch(table, self.replay.viewer)
        else:
            self._move_to(table)

    def replaying(self) -> Replay:
        """The replay, opened if need be. It shows nobody's cards to the others before the game is over."""
        if self.replay is None:
            live = self.live
            viewer = ALL_UP if len(live.people) > 1 and live.finished else live.viewer
            self.replay = Replay(live.table, viewer, live.names, live.people)
        return self.replay

    def parts(self) -> list[Any]:
        return [self.replay] if self.replay else [self.live, self._coach, self._coach.review]

    # Another game

    def on_deal(self, game: Game | None = None) -> None:
        self._move_to((game or self.game).deal())

    def on_option(self, name: str | None = None, value: Any = None) -> None:
        self.deal_again(with_option(self.game, name, value))

    def deal_again(self, game: Game) -> None:
        """The same people and the same shuffle, under these rules."""
        self._move_to(game.deal(self.live.table.seed))

    def take_over(self, table: Table, seats: Sequence[Bot]) -> None:
        self._move_to(table, Lineup(seats), ALL_UP)

    def on_go_back(self) -> None:
        """This game goes to the far end of those that were left, so that going back again reaches each in turn."""
        if self._earlier_games:
            leaving, worth_keeping = (self.live.table, self._lineup), self.begun
            self._sit(*self._earlier_games.pop(), self._sole_viewer)
            if worth_keeping:
                self._earlier_games.appendleft(leaving)

    def on_save(self) -> Download:
        return Download(self.file_name, to_text(self.live.table))

    def on_resume(self, value: dict[str, str]) -> None:
        file = uploaded(value)
        self.on_carry_on(file.text(), file.name)

    def on_carry_on(self, text: str, name: str = "The earlier game") -> None:
        table = from_text(text, name)
        if table.game.name != self.game.name:
            raise BadFile(f"{name} is a game of {table.game.title}, not {self.game.title}.")
        own = {bot.name: who for bot, who in zip(self.live.seats, self._lineup.seats, strict=True) if bot}
        seating = table.seating
        self._move_to(table, lineup_from(seating, table.game, own) if seating else None)

    # Who plays

    def on_seat(self, seat: int, value: str) -> None:
        who = look_up("player", value, {each: each for each in players_on_offer(self.game)})
        self._sit(self.live.table, self._lineup.seated(seat_in(self.game, seat), who), self.live.viewer)

    def on_name(self, seat: int, value: str) -> None:
        name = " ".join(value.split())[:LONGEST_NAME] or None
        self._sit(self.live.table, self._lineup.named(seat_in(self.game, seat), name), self.live.viewer)

    def on_strict(self, value: bool) -> None:
        self._lineup, self.live.strict = replace(self._lineup, strict=bool(value)), bool(value)
        self.live.table.seating = self._lineup.seating(self.live.seats)

    def on_pace(self, value: str) -> None:
        self._pause = self.live.pause = int(value)

    # The replay

    def on_replay(self) -> None:
        self.replaying()

    def on_leave_replay(self) -> None:
        if not self.only_watching:
            self.replay = None

    def on_original(self) -> None:
        self.replay = replay = self._original
        if replay and replay.viewer in self.live.people and replay.viewer != self.live.viewer:
            replay.look_as(None)  # The screen has changed hands since.

    def on_resit(self, step: int) -> None:
        self._original = self.replaying()
        self._move_to(self.live.table.at(step))

    def on_take_over(self) -> None:
        """Play on from the step shown: in the seat that was being watched, or else the seat to move."""
        if (replay := self.replay) and not (table := replay.table).is_over:
            seat = replay.viewer if isinstance(replay.viewer, int) else table.to_move
            lineup = self._lineup
            if self.only_watching or seat not in self.live.people:
                seats = [PERSON if other == seat else usual_bot(table.game) for other in range(table.game.players)]
                lineup = replace(lineup, seats=seats)
            self._original = replay
            self._move_to(table, lineup, replay.viewer)

    # Drawing

    def draw(self, rules: bool = True) -> Markup:
        if self.replay:
            over = self.replay.scene.view["outcome"]
            return self.replay.draw(
                button("Take over from here", None if over else act("take_over"), key="take"),
                not self.only_watching and button("Back to the table", act("leave_replay"), "cl-main", key="replay"),
            )
        if review := self._coach.review:
            return review.draw()
        live = self.live
        back = bool(self._earlier_games) and button("↩ Back to the earlier game", act("go_back"), key="go-back")
        tools = h(
            "div.cl-row",
            button("↶ Undo", act("undo") if live.can_undo else None, key="undo"),
            self._coach.button(),
            live.finished and button("Watch the replay", act("replay"), key="replay"),
            self._original and button("Back to the replay", act("original"), key="original"),
            button("New deal", act("deal"), live.finished and "cl-main", key="deal"),
            not self._just_left and back,
            key="tools",
        )
        kept = self._just_left and h("p.cl-note.cl-row", "The game that you left is kept. ", back, key="kept")
        files = h("div.cl-row", button("Save this game", act("save")), upload("Resume a game…", act("resume"), ".json"))
        menus = () if live.finished else [self._seat_menu(seat) for seat in range(self.game.players)]
        return join(
            live.draw(tools, kept, self._coach.draw(), seat_menus=menus, name_box=self._first_name_box()),
            fold("Players, pace and saving", self._settings(), files),
            rules and house_rules(self.game, "A change starts this deal again. The game so far is kept."),
        )

    def _seat_menu(self, seat: int) -> Markup:
        offered, current = players_on_offer(self.game), bot.name if (bot := self.live.seats[seat]) else PERSON
        choices = offered | {current: offered.get(current, current)}
        options = (
            h("option", text, value=who, selected=who == current, disabled=who not in offered)
            for who, text in choices.items()
        )
        label = f"Who plays seat {seat + 1}"
        return h(
            "select.cl-seat-menu", options, do=act("seat", seat=seat), aria_label=label, title="Choose who plays here"
        )

    def _name_box(self, label: str, seat: int) -> Markup:
        usual = self.live.names[seat]
        return box(label, self._lineup.names[seat], act("name", seat=seat), placeholder=usual, maxlength=LONGEST_NAME)

    def _first_name_box(self) -> Markup | None:
        """Whoever is handed the screen for the first time can give a name."""
        seat, taken = self.live.awaited, self.live.table.taken
        return None if seat is None or any(each.seat == seat for each in taken) else self._name_box("Your name", seat)

    def _settings(self) -> Markup:
        setting = self.game.settings.get("players")
        sizes = setting and (setting.choices or range(int(setting.low or 2), int(setting.high or 8) + 1))
        strict = tick_box("Strict table: no hints, and mistakes cost", self._lineup.strict, act("strict"))
        return h(
            "div.cl-fields",
            (self._name_box(f"Name for seat {seat + 1}", seat) for seat in range(self.game.players)),
            sizes
            and menu(
                "Seats at the table", self.game.players, {n: str(n) for n in sizes}, act("option", name="players")
            ),
            menu("Bots' pace", self._pause, PACES, act("pace")),
            bool(self.game.definition.mistakes) and strict,
        )

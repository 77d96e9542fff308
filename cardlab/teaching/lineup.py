"""`Party`: the people and bots round a table, and what they are called."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardlab.basics.errors import BadValue, look_up, plain, warn
from cardlab.bots.players import BUILT_IN, Bot, Player, levels_of, player
from cardlab.bots.trained import is_bot_file
from cardlab.engine.compiling.marks import can_compile
from cardlab.engine.game import NEEDS_COMPILING, Game
from cardlab.engine.table import PERSON, Seating

BOT_NAMES = ("Nova", "Pip", "Juno", "Milo", "Otto", "Wren", "Bix", "Tess")  # by seat
SHOWN_AS = {PERSON: "person", "random": "beginner bot", "greedy": "casual bot", "expert": "expert bot"}


def bot_for(game: Game, who: Bot) -> Player | None:
    if isinstance(who, str) and not plain(who).startswith("search") and not is_bot_file(who):
        who = look_up("player", who, {name: name for name in (PERSON, *BUILT_IN)} | {"human": PERSON})
    bot = None if who == PERSON else player(game, who)
    if bot and bot.budget and not can_compile():
        raise BadValue(NEEDS_COMPILING)
    return bot


def usual_bot(game: Game) -> str:
    return PERSON if game.definition.no_bots else "greedy"


def on_offer(game: Game) -> dict[str, str]:
    """Who can take a seat, as a person would say it, from the weakest bot up."""
    offered = {who: SHOWN_AS[who] for who in (PERSON, *levels_of(game))}
    return offered if game.definition.no_bots or not can_compile() else offered | {"search": "thinking bot"}


@dataclass(frozen=True)
class Lineup:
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

    def called(self, bots: Sequence[Player | None]) -> list[str]:
        people = [seat for seat, bot in enumerate(bots) if bot is None]

        def usual(seat: int) -> str:
            if seat in people:
                return "You" if len(people) == 1 else f"Player {people.index(seat) + 1}"
            free = seat < len(BOT_NAMES) and BOT_NAMES[seat] not in self.names
            return BOT_NAMES[seat] if free else f"Bot {seat}"

        return [name or usual(seat) for seat, name in enumerate(self.names)]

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

"""The private parts of cardlab that many tests need, so that a change inside the package touches only this file.

Import any other private module only to test its own workings.
"""

from pathlib import Path

from cardlab.bots import players
from cardlab.cli import main
from cardlab.drawing.replay import Replay
from cardlab.drawing.scene import Story
from cardlab.engine import chance, registry, steps
from cardlab.engine.core import MAX_EVENTS
from cardlab.files.saves import from_text, to_text
from cardlab.lab.charts import COLOURS
from cardlab.lab.study import make_study, read_study, study_text
from cardlab.teaching.lesson_file import read_course

__all__ = [
    "COLOURS",
    "MAX_EVENTS",
    "from_text",
    "main",
    "make_study",
    "read_course",
    "read_study",
    "study_text",
    "to_text",
]

GAMES = [name for name, home in registry.GAMES.items() if isinstance(home, str)]  # the built-in ones
SHIPPED = Path(__file__).parents[1] / "notebooks"


def meant(name):
    """How an error suggests a name in place of a misspelt one."""
    return f"Did you mean '{name}'"


def nearest(number):
    """How an error suggests a number in place of one that is out of range."""
    return f"nearest valid value is {number:,}"


def levels(game):
    """The bots that stand in for people in this game, from the weakest up."""
    return list(players.levels_of(game))


def choice(table, bot, key=1):
    """The move that a bot would make. `key` seeds its chance."""
    return table.game.step_names[players.player(table.game, bot).choose(table, key)]


def play_out(table, bots="greedy", key=1):
    """Let bots finish a game in plain Python. They do not look ahead at house rules."""
    seats = [bot.blind for bot in players.seat_players(table.game, bots)]
    while not table.is_over:
        seats[table.to_move].move(table, key)
    return table


def as_simulated(game, bots, seed, number):
    """One game of a simulation, played in plain Python."""
    own = chance.derive(seed, number)
    return play_out(game.deal(own), bots, players.bot_key(own))


def redeal(table, seat, seed):
    """Deal anew all that a seat cannot see."""
    table.call(steps.hide, seat, seed)


def offline(table):
    """A game as HTML that plays without a kernel."""
    return Replay(table, "all", None).offline()


def scenes(table, viewer):
    """All that a viewer is shown of a game."""
    return Story(table, viewer).scenes

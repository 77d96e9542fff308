"""Levels of play: the people that each built-in bot stands in for."""

from collections.abc import Sequence

from cardlab.basics.english import listed
from cardlab.engine.game import Game
from cardlab.engine.rules import has_greedy_bot

LEVELS = {"random": "beginners", "greedy": "casual players", "expert": "experts"}
RETRAINED = "retrained"  # the name of the bot that `compare` trains for a variant


def levels_of(game: Game) -> dict[str, str]:
    """The levels for which this game has a bot, by the bot's name, from the weakest up."""
    definition = game.definition
    has = {"random": True, "greedy": has_greedy_bot(definition.rules), "expert": definition.expert is not None}
    return {} if definition.no_bots else {bot: level for bot, level in LEVELS.items() if has[bot]}


def imagined_players(game: Game) -> str:
    """Who plays the games out, for search and the coach."""
    return bots_named(
        ["expert" if game.definition.search_as_expert else "greedy" if "greedy" in levels_of(game) else "random"]
    )


def bots_named(names: Sequence[str]) -> str:
    """Who played, as a verdict says it: "casual players (greedy bots)"."""
    if len(set(names)) > 1:
        return f"the bots {listed(names)}"
    level = (LEVELS | {RETRAINED: "experts who have adapted to the rules"}).get(names[0])
    return f"{level} ({names[0]} bots)" if level else f"{names[0]} bots"

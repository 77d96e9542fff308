"""An example game for house rules that the recorded one does not follow: bots play, and the rulebook comments."""

from cardlab.basics.errors import CardlabError
from cardlab.bots.players import bot_key, player
from cardlab.engine.game import Game
from cardlab.engine.table import Table
from cardlab.teaching.lesson_file import Example, Note

MOST_MOVES = 250
MOST_NOTES = 12
DEALS = 3  # the shortest of these is shown


def still_true(example: Example, house: Game) -> bool:
    """Whether the very same things happen in a recorded game under the house rules."""
    try:
        return house == house.printed() or example.finished(house).history == example.finished(house.printed()).history
    except CardlabError:
        return False


def _first_round(game: Game, seed: int) -> Table:
    table, bot = game.deal(seed), player(game, "greedy")
    for _ in range(MOST_MOVES):
        if table.is_over or table.view(None)["round"] > 1:
            break
        bot.move(table, bot_key(seed))
    return table


def commented(game: Game) -> tuple[Table, list[Note]] | None:
    """A round seen from seat 0, with a note where each rule first comes into play. None if bots cannot play."""
    if game.definition.no_bots:
        return None
    table = min((_first_round(game, seed) for seed in range(DEALS)), key=lambda table: len(table.history))
    rules, told = game.rules, set()
    notes = [
        Note(after=0, say=f"You watch bots play by your house rules, from one player's chair. {game.definition.aim}")
    ]
    for at, step in enumerate(table.history[:-1], 1):
        new = [event.rule for event in step.events if event.rule in rules and event.rule not in told]
        if new and len(notes) < MOST_NOTES:
            told.add(new[0])
            notes.append(Note(after=at, say=f"A rule to notice: {rules[new[0]]}"))
    ending = "That is the end of the game." if table.is_over else "The game goes on from here in the same way."
    return table, [*notes, Note(after=len(table.history), say=ending)]

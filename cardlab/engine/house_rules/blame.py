"""When a house rule breaks a game: an error that names the rule and the position."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from cardlab.basics.english import continued, in_words, listed
from cardlab.basics.errors import CannotCompile, CardlabError
from cardlab.engine.compiling.plain import opened
from cardlab.engine.events import ALL_UP
from cardlab.engine.house_rules.variants import name_of, owner_of, sentence_of
from cardlab.engine.state import Array

if TYPE_CHECKING:
    from cardlab.engine.game import Game


class BrokenRule(CardlabError):
    """A house rule has broken a game."""


def _position(game: "Game", state: Array) -> str:
    record = opened(state)
    core = record.core
    where = f"This was in the deal with seed {core.seed}, at move {core.moves}, with seat {core.to_move} to move."
    with suppress(Exception):  # the rule may have left a state that cannot be read
        facts = game.definition.view(record, ALL_UP).items()
        return (
            f"{where} The position: {in_words({key: each for key, each in facts if each not in (None, [], {})}):.900}."
        )
    return where


def _cause(error: Exception) -> str:
    if isinstance(error, IndexError):
        return "it asks for a seat, a place or a card that is out of range"
    if isinstance(error, RuntimeError | CardlabError):
        return continued(str(error).rstrip("."))
    return f"it raised {type(error).__name__}: {error}"


def _broken(game: "Game", states: Array, error: Exception) -> BrokenRule:
    house_rules = game.definition.house_rules
    if isinstance(error, CannotCompile):
        owners = filter(None, (owner_of(game.definition, function) for function in error.functions))
        culprit, where = next(owners, None), ""
    else:
        running = states["core"]["house_rule"]
        at = int(running.argmax()) if running.any() else len(states) - 1
        culprit, where = house_rules.get(int(running[at])), _position(game, states[at : at + 1])
        running[:] = 0
    if culprit:
        who = f"The house rule {name_of(culprit)} (“{sentence_of(culprit)}”)"
    else:
        who = f"The house rule {listed(map(name_of, house_rules.values()), 'or')}"
    return BrokenRule(f"{who} breaks the game: {_cause(error)}. {where}".strip())


@contextmanager
def blaming(game: "Game", states: Array) -> Iterator[None]:
    """Put any failure of the rules in these states down to the house rules, if there are any."""
    try:
        yield
    except Exception as error:
        if game.definition.house_rules:
            raise _broken(game, states, error) from error
        raise

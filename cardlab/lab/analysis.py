"""`Analysis`: what a game adds to the questions that any game can be asked."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from cardlab.basics.english import amount
from cardlab.engine.definition import Extension
from cardlab.engine.game import Game

if TYPE_CHECKING:
    import polars as pl

    from cardlab.lab.answer import Answer
    from cardlab.lab.run import Run


@dataclass(frozen=True, kw_only=True)
class Analysis(Extension):
    """A game's own frames and questions, by name."""

    frames: Mapping[str, Callable[[Run, int | None], pl.DataFrame]] = field(default_factory=dict)
    """For `run.frame`. Each takes a run, and how many of its games to use, or None for all."""
    questions: Mapping[str, Callable[[Run], Answer]] = field(default_factory=dict)
    """For `run.answer` and the balance report."""
    headings: Mapping[str, str] = field(default_factory=dict)
    """How a report puts each of those questions, if not by its name."""
    card_kind: Callable[[str], str] = str
    """What a reader calls a card, from its name: "a Skip". Cards that are called the same are judged together."""
    limit: Callable[[Game], str] | None = None
    """Where the game stops itself unfinished, if it does so before `max_moves`: "40 rounds"."""
    causes: Mapping[str, Callable[[Run], str]] = field(default_factory=dict)
    """By a warning sign's name, such as "endless": a line on why it happens in a run, or "" if that is not known."""


def analysis_of(game: Game) -> Analysis:
    return game.definition.analysis or Analysis()


def limit_of(game: Game) -> str:
    """Where an unfinished game is stopped: "40 rounds or 100,000 moves"."""
    own, moves = analysis_of(game).limit, amount(game.options["max_moves"], "move")
    return f"{sooner} or {moves}" if own and (sooner := own(game)) else moves

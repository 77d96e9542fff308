"""`check`: what must be true of every game, tried over seeded play."""

import copy
from typing import Any

import numpy as np

from cardlab.analysis.simulation import simulate
from cardlab.basics.english import amount
from cardlab.bots.players import Player, player
from cardlab.drawing.scene import Story
from cardlab.engine.core import MAX_EVENTS
from cardlab.engine.errors import CardlabError, IllegalMove
from cardlab.engine.events import ALL_UP
from cardlab.engine.game import Game
from cardlab.engine.options import seed_of, whole
from cardlab.engine.registry import as_game
from cardlab.engine.table import Table
from cardlab.files.saves import from_text, to_text

CLOSE_LOOKS = 12  # positions in each game that get the slower checks


class BrokenGame(CardlabError):
    """A game's code does not keep the contract."""


def _require(true: object, promise: str, table: Table | None = None) -> None:
    if not true:
        where = "" if table is None else f" See the deal with seed {table._seed}, after {len(table._taken)} steps."
        raise BrokenGame(f"This is not so: {promise}.{where}")


def _all_of(table: Table) -> tuple[Any, ...]:
    return table.snapshot(), table._view(ALL_UP), table.legal_moves, table._core.deck.at


def _hidden_anew(table: Table, seat: int, seed: int) -> Table:
    twin = copy.copy(table)
    table.game._kernel.hide(twin._record, seat, seed)
    table.game._kernel.list_moves(twin._record)
    return twin


def _check_moves(table: Table) -> None:
    game, legal = table.game, table._legal
    _require(legal, "a live game has a legal move", table)
    _require(len(set(legal)) == len(legal), "no move is listed twice", table)
    moves = [move for move in game._step_names if move >= 0]
    allowed = {move for move, rule in zip(moves, table._forbidding(moves), strict=True) if not rule}
    _require(allowed == set(legal), "the legal moves are exactly those that no rule forbids", table)


def _check_play(table: Table, chance: np.random.Generator) -> None:
    before, legal, rules = _all_of(table), table.legal_moves, table.game.rules
    others = [move for move in table.game._definition.moves.values() if move not in legal]
    for move in chance.permutation(others)[:40].tolist():
        try:
            table.play(move)
        except IllegalMove as error:
            _require(error.rule in rules and str(error), f"the refusal of {move!r} names a rule", table)
        else:
            _require(False, f"play refuses {move!r}, which is not a legal move", table)
    _require(_all_of(table) == before, "a refused move changes nothing", table)
    for move in chance.permutation(legal)[:3].tolist():
        table.play(move)
        table.undo()
        _require(_all_of(table) == before, "undo is exact", table)


def _check_secrets(table: Table, bots: list[Player]) -> bool:
    """Return whether any re-deal changed anything."""
    census, changed = table.game._definition.census, False
    for seat in range(table.game.players):
        twin = _hidden_anew(table, seat, 1)
        changed |= twin._view(ALL_UP) != table._view(ALL_UP) or twin.snapshot() != table.snapshot()
        _require(twin.view(seat) == table.view(seat), f"seat {seat}'s view survives a re-deal", table)
        _require(twin.view(None) == table.view(None), "an onlooker's view survives a re-deal", table)
        _require(census(twin._state) == census(table._state), "a re-deal conserves the cards", table)
        same = _all_of(_hidden_anew(twin, seat, 2)) == _all_of(_hidden_anew(table, seat, 2))
        _require(same, "a re-deal does not depend on where the hidden cards lay", table)
        if seat == table.to_move:
            _require(twin.legal_moves == table.legal_moves, "the legal moves survive a re-deal", table)
            for bot in bots:
                _require(
                    bot.choose(twin, 5) == bot.choose(table, 5),
                    f"the {bot.name} bot sees no hidden card",
                    table,
                )
    return changed


def _check_position(table: Table) -> None:
    if table.game._definition.Position is not None:
        twin = table.game.position(**table.snapshot())
        same = (twin.snapshot(), twin.legal_moves) == (table.snapshot(), table.legal_moves)
        _require(same, "a snapshot sets out the same position again", table)


def _check_record(table: Table) -> None:
    twin = from_text(to_text(table), "the saved game")
    _require((_all_of(twin), twin.history) == (_all_of(table), table.history), "a saved game opens exactly", table)
    rules = table.game.rules
    for step in table.history:
        _require(all(event.rule in rules for event in step.events), "every event names a rule", table)
    draw = getattr(table.game._part("picture"), "draw", str)
    for viewer in (ALL_UP, None, 0):
        scenes = Story(table, viewer).scenes
        _require(scenes[-1].view == table._view(viewer), "a story ends with the table as it is", table)
        for scene in [*scenes[:: 1 + len(scenes) // CLOSE_LOOKS], scenes[-1]]:
            _require(draw(scene), "every scene can be drawn", table)


def _check_simulation(game: Game, seed: int) -> None:
    for bots in ("random", "greedy"):
        run = simulate(game, 12, bots, seed, workers=1)
        _require(run.games.equals(simulate(game, 12, bots, seed, workers=3).games), "workers change no result")
        for row in run.games[5::6].iter_rows(named=True):
            table = run.replay(row["game"])
            replayed = (
                table.outcome,
                table.winners,
                sum(step >= 0 for step in table._steps),
                table._core.turns,
            )
            _require(
                replayed == (row["outcome"], row["winners"], row["moves"], row["turns"]),
                "a replay matches its row",
            )


def check(game: Game | str, *, games: int = 4, seed: int = 0, moves: int = 400, search: bool = True) -> str:
    """Play seeded games of up to so many `moves`, and check the contract at every step.

    Returns a sentence on what was checked, or raises a `CardlabError` that says what is not so.
    """
    game, chance = as_game(game), np.random.default_rng(seed_of(seed))
    names = [] if game._definition.no_bots else ["random", "greedy", *["search:16"] * search]
    bots, census = [player(game, name) for name in names], game._definition.census
    steps, secrets, redealt = 0, False, False
    for number in range(whole("games", games, 1, 10_000)):
        table = game.deal(int(chance.integers(2**31)))
        cards = census(table._state)
        while not table.is_over and len(table._taken) < whole("moves", moves, 1, 1_000_000):
            _check_moves(table)
            if chance.random() < CLOSE_LOOKS / (40 + 2 * len(table._taken)) / 2 or not table._taken:
                _check_play(table, chance)
                _check_position(table)
                redealt |= _check_secrets(table, bots)
                secrets |= {**table.view(0), "seat": None} != table._view(ALL_UP)
            if bots:
                bots[number % 2].move(table, number)
            else:
                table.play(str(chance.choice(table.legal_moves)))
            _require(census(table._state) == cards, "the cards are conserved", table)
            _require(table._core.n_events < MAX_EVENTS, f"a step has under {MAX_EVENTS} events", table)
        _check_record(table)
        steps += len(table._taken)
    _require(redealt or not secrets, "a re-deal changes the hidden cards")
    if bots:
        _check_simulation(game, seed)
    return f"{game.title} kept the contract through {steps:,} steps of {amount(games, 'game')}."

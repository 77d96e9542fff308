"""`check`: what must be true of every game, tried over seeded play."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from typing import Any

import numpy as np

from cardlab.basics.english import amount, listed
from cardlab.basics.errors import CardlabError, IllegalMove
from cardlab.basics.validation import whole
from cardlab.bots.advice import amounts
from cardlab.bots.players import Player, player
from cardlab.drawing.picture import picture_of
from cardlab.drawing.scene import Story
from cardlab.engine import steps
from cardlab.engine.core import MAX_EVENTS, is_mistake
from cardlab.engine.events import ALL_UP
from cardlab.engine.game import Game
from cardlab.engine.house_rules import name_of
from cardlab.engine.options import seed_of
from cardlab.engine.registry import as_game
from cardlab.engine.table import Table
from cardlab.files.saves import from_text, to_text
from cardlab.lab.run import simulate, unfired
from cardlab.lab.unfired import never_fired

TRIES = 200  # games for each bot, in which a house rule should fire
MOVES_JUDGED = 60  # at a position, for their features
CLOSE_LOOKS = 12  # positions in each game that get the slower checks
WITNESSES = 1_000  # deals that must agree on a size before a re-deal is held to it


class BrokenGame(CardlabError):
    """A game's code does not keep the contract."""


def _require(true: object, promise: str, table: Table | None = None) -> None:
    if not true:
        where = f" See the deal with seed {table.seed}, after {len(table.taken)} steps." if table else ""
        names = [name_of(each) for each in table.game.house_rules] if table else []
        under = f", under the house rule {listed(names)}" if names else ""
        raise BrokenGame(f"This is not so{under}: {promise}.{where}")


def _all_of(table: Table) -> tuple[Any, ...]:
    return table.snapshot(), table.seen_by(ALL_UP), table.legal_moves, table.core.deck.at


def _hidden_anew(table: Table, seat: int, seed: int) -> Table:
    twin = copy.copy(table)
    twin.call(steps.hide, seat, seed)
    twin.call(steps.list_moves)
    return twin


def _check_moves(table: Table) -> None:
    legal, moves = table.legal, table.game.definition.moves
    _require(legal, "a live game has a legal move", table)
    _require(len(set(legal)) == len(legal), "no move is listed twice", table)
    allowed = table.call(lambda rules, state: {move for move in moves if not steps.forbidding(rules, state, move)})
    for move in sorted(allowed ^ set(legal))[:1]:
        name = moves.get(move, f"number {move}, which is not among the game's moves")
        fault = "is listed but forbidden" if move in legal else "is not listed, and no rule forbids it"
        _require(False, f"the legal moves are exactly those that no rule forbids. The move {name} {fault}", table)


def _check_play(table: Table, chance: np.random.Generator) -> None:
    before, legal, rules = _all_of(table), table.legal_moves, table.game.rules
    others = [move for move in table.game.definition.moves.values() if move not in legal]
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
    census, changed = table.game.definition.census, False
    for seat in range(table.game.players):
        twin = _hidden_anew(table, seat, 1)
        changed = changed or twin.seen_by(ALL_UP) != table.seen_by(ALL_UP) or twin.snapshot() != table.snapshot()
        _require(twin.view(seat) == table.view(seat), f"seat {seat}'s view survives a re-deal", table)
        _require(twin.view(None) == table.view(None), "an onlooker's view survives a re-deal", table)
        _require(census(twin.state) == census(table.state), "a re-deal conserves the cards", table)
        same = _all_of(_hidden_anew(twin, seat, 2)) == _all_of(_hidden_anew(table, seat, 2))
        _require(same, "a re-deal does not depend on where the hidden cards lay", table)
        if seat == table.to_move:
            _require(twin.legal_moves == table.legal_moves, "the legal moves survive a re-deal", table)
            for move in table.legal[:MOVES_JUDGED]:
                ours, theirs = (amounts(each, move) for each in (table, twin))
                for feature in table.game.definition.Feature:
                    _require(ours[feature] == theirs[feature], f"the feature {feature.name} sees no hidden card", table)
            for bot in bots:
                _require(bot.choose(twin, 5) == bot.choose(table, 5), f"the {bot.name} bot sees no hidden card", table)
    return changed


def _cards_may_be_alike(game: Game) -> bool:
    """If so, a right re-deal may have nothing to change."""
    first, *others = map(game.deal, range(CLOSE_LOOKS))
    one_kind = len(game.definition.census(first.state)) == 1
    return one_kind or all(each.seen_by(ALL_UP) == first.seen_by(ALL_UP) for each in others)


def _sizes(shown: object, place: str = "view") -> Iterator[tuple[str, int]]:
    """The length of every list in a view, with where it is."""
    if isinstance(shown, list | tuple):
        yield place, len(shown)
        shown = dict(enumerate(shown))
    if isinstance(shown, dict):
        for key, part in shown.items():
            yield from _sizes(part, f"{place}[{key!r}]")


def _check_sizes(dealt: Table, seat: int, seed: int) -> None:
    """Everyone knows a size that is the same in every deal, even if their view leaves it out."""
    game, after = dealt.game, dict(_sizes(dealt.redealt(seat, seed).seen_by(ALL_UP)))
    for place, size in _sizes(dealt.seen_by(ALL_UP)):
        if size and after.get(place, size) != size:
            varies = any((place, size) not in _sizes(game.deal(each).seen_by(ALL_UP)) for each in range(WITNESSES))
            fault = f"{place} has {size} in every deal, but {after[place]} after `redeal` for seat {seat}"
            _require(varies, f"a re-deal keeps the size of each hand. With all cards shown, {fault}", dealt)


def _check_playing_on(start: Table, seat: int, moves: int, chance: np.random.Generator) -> None:
    """The search bot plays on from re-deals, so one must not leave a player stuck."""
    twin = start.redealt(seat, int(chance.integers(2**31)))
    while not twin.is_over and len(twin.taken) < moves:
        fault = f"After `redeal` for seat {seat}, seat {twin.to_move} was in time left with no legal move"
        _require(twin.legal, f"a re-dealt game can be played to its end. {fault}", start)
        twin.take(int(chance.choice(twin.legal)))


def _check_worlds(table: Table, moves: int, chance: np.random.Generator) -> None:
    """What comparing views cannot show of `redeal`."""
    for seat in range(table.game.players):
        _check_sizes(table.at(0), seat, int(chance.integers(2**31)))
        _check_playing_on(table.at(int(chance.integers(len(table.taken) + 1))), seat, moves, chance)


def _check_position(table: Table) -> None:
    # A house rule may depend on what no position holds, such as the number of turns so far.
    if table.game.definition.Position is not None and not table.game.house_rules:
        twin = table.game.position(**table.snapshot())
        same = (twin.snapshot(), twin.legal_moves) == (table.snapshot(), table.legal_moves)
        _require(same, "a snapshot sets out the same position again", table)


def _check_record(table: Table) -> None:
    twin = from_text(to_text(table), "the saved game")
    _require((_all_of(twin), twin.history) == (_all_of(table), table.history), "a saved game opens exactly", table)
    rules = table.game.rules
    for step in table.history:
        _require(all(event.rule in rules for event in step.events), "every event names a rule", table)
    draw = picture_of(table.game).draw
    for viewer in (ALL_UP, None, 0):
        scenes = Story(table, viewer).scenes
        _require(scenes[-1].view == table.seen_by(viewer), "a story ends with the table as it is", table)
        for scene in [*scenes[:: 1 + len(scenes) // CLOSE_LOOKS], scenes[-1]]:
            _require(draw(scene), "every scene can be drawn", table)


def _check_simulation(game: Game, seed: int) -> None:
    for bots in ("random", "greedy"):
        run = simulate(game, 12, bots, seed, workers=1)
        _require(run.games.equals(simulate(game, 12, bots, seed, workers=3).games), "workers change no result")
        for row in run.games[5::6].iter_rows(named=True):
            table = run.replay(row["game"])  # the compiled game's steps, taken by the plain rules
            replayed = table.outcome, table.winners, sum(not is_mistake(step) for step in table.steps), table.core.turns
            compiled = row["outcome"], row["winners"], row["moves"], row["turns"]
            _require(replayed == compiled, "the rules give the same game as plain Python as they do compiled")


def check(game: Game | str, *, games: int = 4, seed: int = 0, moves: int = 400, search: bool = True) -> str:
    """Play seeded games of up to so many `moves`, and check the contract at every step.

    Returns what was checked and what could not be, or raises a `CardlabError` that says what is not so.
    """
    game, chance = as_game(game), np.random.default_rng(seed_of(seed))
    names = [] if game.definition.no_bots else ["random", "greedy", *(["search:16"] if search else [])]
    bots, census = [player(game, name) for name in names], game.definition.census
    games, moves = whole("games", games, 1, 10_000), whole("moves", moves, 1, 1_000_000)
    taken, secrets, redealt, ended = 0, False, False, False
    for number in range(games):
        table = game.deal(int(chance.integers(2**31)))
        cards = census(table.state)
        while not table.is_over and len(table.taken) < moves:
            _check_moves(table)
            if chance.random() < CLOSE_LOOKS / (40 + 2 * len(table.taken)) / 2 or not table.taken:
                _check_play(table, chance)
                _check_position(table)
                redealt |= _check_secrets(table, bots)
                secrets |= {**table.view(0), "seat": None} != table.seen_by(ALL_UP)
            if bots:
                bots[number % 2].move(table, number)
            else:
                table.play(str(chance.choice(table.legal_moves)))
            _require(census(table.state) == cards, "the cards are conserved", table)
            _require(table.core.n_events < MAX_EVENTS, f"a step has under {MAX_EVENTS} events", table)
        _check_record(table)
        if not game.built_in:
            _check_worlds(table, moves, chance)
        taken += len(table.taken)
        ended |= table.outcome in ("won", "drawn")
    notes = []
    if secrets and not redealt:
        _require(_cards_may_be_alike(game), "a re-deal changes the hidden cards")
        notes.append("No re-deal changed a hidden card, which is right only if they are all alike.")
    if not ended:
        most = game.options["max_moves"]
        limit, name = (most, "max_moves") if most < moves else (moves, "moves")
        notes.append(f"No game ended within {amount(limit, 'move')}: raise `{name}`, or make sure that a game can end.")
    if bots:
        _check_simulation(game, seed)
        tried = [simulate(game, TRIES, bot, seed) for bot in ("random", "greedy") if game.house_rules]
        if idle := never_fired(unfired(*tried)):
            notes.append(f"{idle} in {2 * TRIES} further games.")
    return " ".join([f"{game.title} kept the contract through {taken:,} steps of {amount(games, 'game')}.", *notes])

"""Questions about one table, judged from what a seat knew: who was winning, and which move is best?"""

from __future__ import annotations

import math
from collections.abc import Sequence

import polars as pl

from cardlab.basics.english import amount, usual_names, winners_named
from cardlab.basics.errors import BadValue
from cardlab.basics.validation import whole
from cardlab.bots.advice import Chance, advise, chances, stops_in, usual_worlds
from cardlab.bots.players import per_seat, player
from cardlab.drawing.plot import Plot
from cardlab.engine.options import seed_of
from cardlab.engine.table import Table, seat_in
from cardlab.lab import wording
from cardlab.lab.answer import Answer, Claim, Example, at_the_end

HOPELESS = 0.005  # a chance that would be rounded to none


def _turning_point(table: Table, found: Sequence[Chance]) -> tuple[Chance, str]:
    """While the game was open: a winner's lowest chance, or else the first seat's highest or latest."""
    seat = next((each.seat for each in found if each.seat in table.winners), found[0].seat)
    own = [each for each in found if each.seat == seat]
    if not table.is_over:
        return own[-1], "latest"
    ranked = sorted([each for each in own if each.step < len(table.taken)] or own, key=lambda each: each.chance.value)
    return (ranked[0], "lowest") if seat in table.winners else (ranked[-1], "highest")


def _headline(name: str, at: Chance, word: str) -> str:
    hopeless, chance = at.chance.value < HOPELESS, f"{at.chance.value:.0%}"
    if word == "lowest":
        return f"{name} won from a hopeless position" if hopeless else f"{name} won, with a chance of {chance} at worst"
    if word == "latest":
        return f"{name} is in a hopeless position" if hopeless else f"{name} has a chance of {chance}"
    return f"{name} was never in with a chance" if hopeless else f"{name} had a chance of {chance} at best"


def win_chances(
    table: Table,
    *,
    seat: int | None = None,
    points: int = 30,
    worlds: int | None = None,
    seed: int = 0,
    names: Sequence[str] | None = None,
) -> Answer:
    """Each seat's chance of winning through a game, or one `seat`'s, judged from what that seat knew.

    At up to `points` evenly spaced steps, the game is played out in `worlds` re-deals of the unseen
    cards: by default, as many as take about a second.
    """
    if not isinstance(table, Table):
        raise BadValue(f"Expected a table, such as run.replay(0), not {table!r:.60}.")
    game, seed = table.game, seed_of(seed)
    player(game, "greedy")  # refuses a game that bots cannot play
    seats = list(range(game.players)) if seat is None else [seat_in(game, seat)]
    names = usual_names(game.players) if names is None else per_seat(game, names, "name")
    called = [wording.shortened(str(name)) for name in names]
    stops = stops_in(table, whole("points", points, 2, 10_000))
    worlds = usual_worlds(table, len(stops) * len(seats)) if worlds is None else whole("worlds", worlds, 2, 1_000_000)
    found, several = chances(table, seats, stops, worlds, seed), len(seats) > 1
    frame = pl.DataFrame({"step": each.step, "seat": each.seat, **each.chance.columns("chance")} for each in found)
    at, word = _turning_point(table, found)
    name = called[at.seat]
    chance = str(at.chance) if at.chance.value else f"under {math.ceil(100 * at.chance.high) or 1}%"
    unfinished = {None: "The game goes on.", "capped": "The limit stopped the game."}
    sentence = wording.sentence(
        f"Of {amount(len(stops), 'position')} looked at, "
        f"the {word} chance for {name} was {chance}, at step {at.step:,}.",
        f"Bots played on from each in {worlds:,} re-deals of the cards that the player could not see.",
        unfinished.get(table.outcome) or winners_named(table.winners, called),
        "A game that nobody wins counts as an even share of a win.",
    )
    headline = wording.headline(_headline(name, at, word))
    plot = Plot(
        "lines", headline, "step", "chance", "Step of the replay", "Chance of winning",
        series="who" if several else None,
        percent=True,
        subtitle=f"From {'each' if several else 'that'} player's own view, with 95% intervals.",
        data=frame.with_columns(who=pl.Series([called[each.seat] for each in found])),
        callout=None if several else (at.step, f"{word}: step {at.step:,}"),
        span=(-0.02, 1.02),
    )  # fmt: skip
    return Answer(
        frame, sentence, plot,
        meaning="Each chance is judged from what that player knew, so the players' chances need not add up.",
        claims={f"the {word} chance for {name}": Claim(at.chance)},
        example=Example(f"the moment of the {word} chance for {name}", lambda: table, lambda _: at.step),
    )  # fmt: skip


def coach(table: Table, *, worlds: int | None = None, seed: int = 0) -> Answer:
    """The legal moves, ranked by the mover's estimated chance of winning after each.

    Each move is played out by bots in the same re-dealt `worlds`: by default, half a second's worth.
    """
    if not isinstance(table, Table) or table.is_over:
        raise BadValue("The coach needs a table at which somebody has a move to make.")
    player(table.game, "search")  # refuses a game that bots cannot play
    advice = advise(table, None if worlds is None else whole("worlds", worlds, 2, 20_000), seed_of(seed))
    frame = pl.DataFrame(
        {"move": each.move, "n": advice.worlds, **each.chance.columns("chance"), "close": each.close}
        for each in advice.moves
    )
    verdict, share, step = advice.verdict(), not table.game.for_points, len(table.taken)
    headline = wording.headline(verdict.removesuffix("."), "It is too close to call")
    return Answer(
        frame,
        wording.sentence(verdict, advice.reason(), advice.figures()),
        Plot("dots", headline, "move", "chance", "", "Chance of winning" if share else "Points", percent=share),
        meaning="Bots played each move out in the same re-deals of the cards that the mover cannot see.",
        claims={f"the worth of {each.move}": Claim(each.chance) for each in advice.moves},
        example=Example("the moment of this choice", lambda: table.at(step), at_the_end),
    )

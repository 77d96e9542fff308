"""Which card wins games? An experiment: the same deals, with and without the card planted."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from cardlab.analysis.answer import VERDICT, Answer, Plot
from cardlab.analysis.batches import progress
from cardlab.analysis.measures import affordable, bots_named, effort, wins
from cardlab.analysis.simulation import Run, setup_of
from cardlab.analysis.stats import FEWEST, change, contrast, points
from cardlab.basics.english import amount
from cardlab.engine.core import NOTHING
from cardlab.engine.definition import Bot
from cardlab.engine.errors import BadValue, look_up
from cardlab.engine.game import Game, definition_of
from cardlab.engine.options import MAX_GAMES, as_list, whole

WORK = 60_000_000  # in compiled moves, when the number of games is left open
SHOWN = 10  # cards at each end of the chart
_SCHEMA = {"card": pl.String, **dict.fromkeys(("difference", "low", "high"), pl.Float64), "finding": pl.Boolean}


def _told(rows: list[dict[str, Any]], games: int) -> tuple[str, str]:
    if games < FEWEST:
        return "Too few games to tell", f"That is too few to tell: a finding needs at least {FEWEST}."
    found = [row for row in rows if row["finding"]]
    if not found:
        most = points(max(row["bound"] for row in rows))
        return (
            "No card was found to matter",
            f"No card was found to change its win share: any effect is at most {most}.",
        )
    ends = [(found[0], "best")] * (found[0]["difference"] > 0) + [(found[-1], "worst")] * (found[-1]["difference"] < 0)
    said = [f"Of {amount(len(rows), 'card')} tried, {len(found)} changed its win share by more than chance explains."]
    said += [f"The {word} of those was {row['card']}, at {change(row, share=True)}." for row, word in ends]
    card, moved = ends[0][0]["card"], points(ends[0][0]["difference"], signed=True)
    return f"Being dealt {card} changes a win share by {moved}", " ".join(said)


def card_values(
    game: Game | str,
    *,
    cards: str | Sequence[str] | None = None,
    seat: int | None = None,
    games: int | None = None,
    bots: Bot | Sequence[Bot] = "greedy",
    seed: int = 0,
    workers: int | None = None,
) -> Answer:
    """The change in a seat's win share when a card replaces a random one of its starting cards.

    It tries every card unless given `cards`, and each seat in turn unless given one. Each card gets
    `games` games, or by default as many as take a few seconds in all.
    """
    setup = setup_of(game, bots, seed)
    game = setup.game
    known = {name: number for number, name in definition_of(game).cards.items()}
    if not known:
        return Answer(pl.DataFrame(schema=_SCHEMA), f"{game.title} has no starting cards to experiment with.", None)
    asked = list(known) if cards is None else as_list(cards)
    chosen = list(dict.fromkeys(look_up("card", str(name), known) for name in ([cards] if asked is None else asked)))
    if not chosen:
        raise BadValue(f"Name at least one card, such as {next(iter(known))!r}.")
    seats = range(game.players) if seat is None else [whole("The seat", seat, 0, game.players - 1)]
    if games is None:
        games = affordable(WORK / (len(chosen) + 1), effort(setup), 100_000)
    each = -(-whole("games", games, 1, MAX_GAMES) // len(seats))

    def won(card: int) -> Any:
        """Each seat has deals of its own, so every deal is one observation."""
        parts = []
        for turn, seat in enumerate(seats):
            run = Run(replace(setup, planted=(card, seat), scripts={}), range(turn * each, (turn + 1) * each), workers)
            parts.append(wins(run)[definition_of(game).sides[seat]])
        return np.concatenate(parts)

    rows = []
    with progress(len(chosen), f"{game.title} cards", " cards") as advance:
        usual = won(NOTHING)
        for card in chosen:
            found = contrast(won(card) - usual, share=True, among=len(chosen))
            rows.append({"card": definition_of(game).cards[card], **found})
            advance(1)
    rows.sort(key=lambda row: -row["difference"])
    frame, (title, verdict) = pl.DataFrame(rows, _SCHEMA), _told(rows, len(usual))
    sentence = (
        f"Each card replaced a random starting card of {'one seat' if seat is None else f'seat {seat}'}, in "
        f"{amount(len(usual), 'game')} between {bots_named([bot.name for bot in setup.seats])}. {verdict}"
    )
    cut = frame.height > 2 * SHOWN + 4
    plot = Plot(
        "dots",
        title,
        "card",
        "difference",
        y_title="Change in win share (percentage points)",
        series="verdict",
        percent=True,
        reference=(0, "a random card"),
        subtitle=f"The best and worst {SHOWN} of {frame.height} cards. " * cut + "Lines show 95% intervals.",
        data=(pl.concat([frame.head(SHOWN), frame.tail(SHOWN)]) if cut else frame).with_columns(VERDICT),
    )
    return Answer(frame, sentence, plot)

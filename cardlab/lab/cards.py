"""Which card wins games? An experiment: the same deals, with and without the card planted."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl

from cardlab.basics.english import capital, figure, listed
from cardlab.basics.errors import BadValue, look_up
from cardlab.basics.intervals import FEWEST, VAGUE, Difference, apart, contrast, widest
from cardlab.basics.notices import progress
from cardlab.basics.validation import as_list, whole
from cardlab.bots.batches import Plan, Setup, setup_of
from cardlab.bots.duels import Duel, duel, joined
from cardlab.bots.effort import affordable, effort
from cardlab.bots.players import Bots
from cardlab.drawing.plot import Plot
from cardlab.engine.core import NOTHING, Outcome
from cardlab.engine.game import Game
from cardlab.engine.options import MAX_GAMES
from cardlab.engine.state import Array
from cardlab.engine.table import seat_in
from cardlab.lab import wording
from cardlab.lab.analysis import analysis_of
from cardlab.lab.answer import VERDICT, Answer, Claim, Example, nothing
from cardlab.lab.wording import TOO_FEW, how_many, who

WORK = 60_000_000  # in compiled moves, when the number of games is left open
SHOWN = 10  # cards at each end of the chart
_SCHEMA = {"card": pl.String, **dict.fromkeys(("difference", "low", "high"), pl.Float64), "finding": pl.Boolean}


def _gains(setup: Setup, cards: Sequence[int], seats: Sequence[int], each: int, workers: int | None) -> Iterator[Duel]:
    """For each card, its games: with what it adds to its holder's result as their `scores`.

    Each seat has `each` deals of its own, so none counts twice.
    """

    def results(card: int) -> Duel:
        duels = []
        for turn, seat in enumerate(seats):
            deals = range(turn * each, (turn + 1) * each)
            plan = Plan(replace(setup, planted=(card, seat), scripts={}), deals, workers)
            duels.append(duel(plan, setup.game.definition.sides[seat]))
        # Wins, so an unwon game is nobody's. The seats take turns, so that any first part has them all.
        scores = [found.scores * (setup.game.for_points | (found.outcomes == Outcome.WON)) for found in duels]
        return joined(duels, np.column_stack(scores).ravel())

    with progress(len(cards), f"{setup.game.title} cards", " cards") as advance:
        usual = results(NOTHING)
        for card in cards:
            planted = results(card)
            yield joined([usual, planted], planted.scores - usual.scores)
            advance(1)


def _rows(values: Mapping[str, Difference]) -> pl.DataFrame:
    rows = [{"card": card, **value.columns("difference"), "finding": value.finding} for card, value in values.items()]
    return pl.DataFrame(rows, _SCHEMA).sort("difference", descending=True, maintain_order=True)


def _gain(value: Difference) -> str:
    """Such as "wins 8 more games in 100"."""
    more = "more" if value.value > 0 else "fewer"
    if value.share:
        return "wins " + how_many(abs(value.value), f"{more} game")
    return f"scores {figure(abs(value.value))} {more} points a game"


def _marked(kinds: Mapping[str, Difference]) -> list[str]:
    """The best kind that was found to help, and the worst that was found to hurt."""
    ranked = sorted((kind for kind in kinds if kinds[kind].finding), key=lambda kind: -kinds[kind].value)
    helping = [kind for kind in ranked if kinds[kind].value > 0]
    hurting = [kind for kind in ranked if kinds[kind].value < 0]
    return helping[:1] + hurting[-1:]


def _verdicts(kinds: Mapping[str, Difference]) -> Iterator[str]:
    """The most important first."""
    marked = _marked(kinds)
    if not marked:
        yield f"No card was found to matter: any effect is at most {widest(kinds.values()).at_most}."
    for kind in marked:
        yield f"The {'best' if kinds[kind].value > 0 else 'worst'} was {kind}, at {kinds[kind]}."
    for kind in marked[:1]:
        rivals = {other: value for other, value in kinds.items() if other != kind and value.finding}
        if alike := [other for other, value in rivals.items() if not apart(kinds[kind], value).finding]:
            yield f"{capital(listed(alike[:3]))} could not be told apart from {kind}."


def _plot(headline: str, kinds: Mapping[str, Difference], share: bool, pooled: bool) -> Plot:
    data, note = _rows(kinds).with_columns(VERDICT), "Cards that are alike are pooled. " * pooled
    if data.height > 2 * SHOWN + 4:
        note = f"The best and worst {SHOWN} of {data.height} cards. {note}"
        data = pl.concat([data.head(SHOWN), data.tail(SHOWN)])
    return Plot(
        "dots", headline, "card", "difference",
        y_title="Change in the share of games won" if share else "Change in the points scored",
        series="verdict",
        percent=share,
        reference=(0, "a random card"),
        subtitle=f"{note}Lines show 95% intervals.",
        data=data,
    )  # fmt: skip


def _answer(setup: Setup, cards: Sequence[int], seats: Sequence[int], gains: Iterable[Duel], pool: bool) -> Answer:
    """With `pool`, the words and the chart take cards that are alike together."""
    game, share = setup.game, not setup.game.for_points
    values: dict[str, Difference] = {}
    members: dict[str, list[int]] = {}
    totals: dict[str, Array] = {}
    unfired, endings = [], np.zeros(len(Outcome))
    for card, played in zip(cards, gains, strict=True):
        gain, endings = played.scores, endings + np.bincount(played.outcomes, minlength=len(Outcome))
        unfired.append(played.unfired)
        name = game.definition.cards[card]
        kind = analysis_of(game).card_kind(name) if pool else name
        values[name] = contrast(gain, share=share, comparisons=len(cards))
        members.setdefault(kind, []).append(card)
        totals[kind] = totals.get(kind, 0) + gain
    means = {kind: total / len(members[kind]) for kind, total in totals.items()}
    kinds = {kind: contrast(mean, share=share, comparisons=len(means)) for kind, mean in means.items()}
    games = len(next(iter(means.values())))
    marked, basis = _marked(kinds)[:1], wording.played(games, setup.bots_named)
    won, drawn, capped = endings[[Outcome.WON, Outcome.DRAWN, Outcome.CAPPED]] / endings.sum()
    is_vague = share and not marked and (widest(kinds.values()).bound > VAGUE or won * games < FEWEST)
    too_few = games < FEWEST or is_vague
    headline, example = TOO_FEW if too_few else "No starting card was found to matter", None
    for kind in marked:
        headline = wording.headline(f"Starting with {wording.shortened(kind)} {_gain(kinds[kind])}")
        planted = replace(setup, planted=(members[kind][0], seats[0]), scripts={})
        example = Example(f"a game in which {who(seats[0])} starts with {kind}", partial(planted.table, 0))
    holder = "a player" if len(seats) > 1 else who(seats[0])
    sentence = wording.sentence(
        f"Each card replaced a random starting card of {holder}, in {basis}.",
        wording.full_stop(wording.unwon(capped, drawn)) if share else "",
        *_verdicts(kinds),
    )
    ranked = dict.fromkeys([*marked, *sorted(kinds, key=lambda kind: -abs(kinds[kind].value))])
    return Answer(
        _rows(values),
        wording.too_few(basis) if games < FEWEST else sentence,
        _plot(headline, kinds, share, len(kinds) < len(values)),
        status="too-few" if too_few else "ok",
        meaning="We played the same deals again, with one of a player's starting cards swapped for the card shown.",
        claims={f"the worth of being dealt {kind}": Claim(kinds[kind], 0, means[kind].copy) for kind in ranked},
        example=example,
        unfired=frozenset.intersection(*unfired),
    )


def card_values(
    game: Game | str,
    *,
    cards: str | Sequence[str] | None = None,
    seat: int | None = None,
    games: int | None = None,
    bots: Bots = "greedy",
    seed: int = 0,
    workers: int | None = None,
) -> Answer:
    """The change in a seat's wins, or its points, when a card replaces a random one of its starting cards.

    It tries every card unless given `cards`, and each seat in turn unless given one. Each card gets
    `games` games, or by default as many as take a few seconds in all. The frame has every card. Unless `cards`
    names them, the sentence and the chart pool those that are alike.
    """
    return values_under(setup_of(game, bots, seed), cards=cards, seat=seat, games=games, workers=workers)


def values_under(
    setup: Setup,
    *,
    cards: str | Sequence[str] | None = None,
    seat: int | None = None,
    games: int | None = None,
    workers: int | None = None,
) -> Answer:
    game = setup.game
    known = {name: number for number, name in game.definition.cards.items()}
    if not known:
        return nothing(pl.DataFrame(schema=_SCHEMA), f"{game.title} has no starting cards to experiment with.")
    asked = list(known) if cards is None else as_list(cards)
    chosen = list(dict.fromkeys(look_up("card", str(name), known) for name in ([cards] if asked is None else asked)))
    if not chosen:
        raise BadValue(f"Name at least one card, such as {next(iter(known))!r}.")
    seats = range(game.players) if seat is None else [seat_in(game, seat)]
    if games is None:
        games = affordable(WORK / (len(chosen) + 1), effort(setup), 100_000)
    each = math.ceil(whole("games", games, 1, MAX_GAMES) / len(seats))
    return _answer(setup, chosen, seats, _gains(setup, chosen, seats, each, workers), pool=cards is None)

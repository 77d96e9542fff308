"""What a simulation of Run the Gamut can be asked: its frames for `run.frame`, and its questions for `run.answer`."""

from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

import polars as pl

from cardlab.basics.english import ORDINALS, amount
from cardlab.basics.intervals import FEWEST, Estimate
from cardlab.bots.batches import Plan
from cardlab.bots.effort import affordable, effort
from cardlab.drawing.plot import Plot
from cardlab.games.run_the_gamut.rules.state import NERVES
from cardlab.lab.analysis import Analysis
from cardlab.lab.answer import Answer, Claim, nothing
from cardlab.lab.run import Run, varied
from cardlab.lab.stats import by_key, means, shares
from cardlab.lab.wording import headline, how_many, sentence

# Frames


def runs(run: Run, games: int | None = None) -> pl.DataFrame:
    """A row for each run that ended. `swept` is false for the one that the game's end cut short."""
    events = run.events("chose", "closed", games=games)
    led = events.with_columns(pl.col("seat", "scale").forward_fill()).filter(pl.col("kind") == "closed")
    number = pl.int_range(pl.len()).over("game")
    return led.select(
        "game", number.alias("run"), "move", "scale", "cards", leader="seat", swept=pl.col("rule") == "sweep"
    )


def challenges(run: Run, games: int | None = None) -> pl.DataFrame:
    """A row for each vote. `bluff` says that the defendant, too, thought the card out of order."""
    events = run.events("chose", "challenged", "judged", games=games)
    judged = events.with_columns(pl.col("scale", "defence").forward_fill()).filter(pl.col("kind") == "judged")
    return judged.select(
        "game", "move", "scale", "card", "defendant",
        challenger="seat", bluff=pl.col("defence") != "fits", against=pl.col("against").list.len(), won="won",
    )  # fmt: skip


# Questions: what happens to the game as tastes differ. Every setting starts from the same deals.

MOST_GAMES = 2_000  # in each setting
WORK = 10_000_000  # in simple compiled moves, for each setting
DISAGREEMENTS = (0.0, 5.0, 10.0, 20.0, 40.0)
BY = ["disagreement", "voting"]
NONE_FINISHED = "No game was finished."
TASTES = (
    "We played again with tastes that differ less and more. Honest players vote as they believe; tactical ones vote "
    "against anyone who is about to win."
)
ENDINGS = {
    "next-card": "went out, next card laid",
    "all-passed": "went out, all passed",
    "no-challenges": "Challenge cards ran out",
}

Trend = dict[float, Estimate]  # a measure at each disagreement, under the run's own way of voting

_played: WeakKeyDictionary[Run, list[Run]] = WeakKeyDictionary()


def _plan(run: Run) -> Plan:
    """Runs that differ only in their voting have the same settings."""
    return run.plan.first(MOST_GAMES).under(run.game.replace(voting="honest"))


def _setting(run: Run, **options: Any) -> Run:
    """In some settings a game lasts far longer, so fewer are played."""
    setup = run.plan.under(run.game.replace(**options)).setup
    rationed = setup.compiled and run.games.height > FEWEST
    return varied(run, affordable(WORK, effort(setup), MOST_GAMES) if rationed else MOST_GAMES, **options)


def _settings(run: Run) -> list[Run]:
    """A run for each disagreement and way of voting. They are played once for all the questions."""
    if run not in _played:
        alike = (found for other, found in _played.items() if run.plan.setup.compiled and _plan(other) == _plan(run))
        _played[run] = next(alike, []) or [
            _setting(run, disagreement=level, voting=voting)
            for level in sorted({*DISAGREEMENTS, run.game.options["disagreement"]})
            for voting in ("honest", "tactical")
        ]
    return _played[run]


def _gathered(run: Run, rows: Callable[[Run], pl.DataFrame] = lambda each: each.games) -> pl.DataFrame:
    """Rows from each setting, with its `disagreement` and `voting`."""
    return pl.concat(
        rows(each).with_columns(**{name: pl.lit(each.game.options[name]) for name in BY}) for each in _settings(run)
    )


def _trend(run: Run, frame: pl.DataFrame, name: str = "value", *, share: bool = False) -> Trend:
    own = frame.filter(voting=run.game.options["voting"]).sort("disagreement")
    return by_key(own, "disagreement", name, share=share)


def _ends(trend: Trend) -> list[tuple[float, Estimate]]:
    return [(level, trend[level]) for level in (min(trend), max(trend))]


def _voting(run: Run) -> str:
    return f"With {run.game.options['voting']} voting"


def _span(trend: Trend, written: Callable[[Estimate], str] = str) -> str:
    return ", and ".join(f"{written(each)} at a disagreement of {level:g}" for level, each in _ends(trend))


def _claims(trend: Trend, what: str, neutral: float | None = None) -> dict[str, Claim]:
    return {f"{what} at a disagreement of {level:g}": Claim(each, neutral) for level, each in _ends(trend)}


def _title(trend: Trend, what: str, written: Callable[[float], str]) -> str:
    alike, apart = (written(each.value) for _, each in _ends(trend))
    return headline(
        f"{what} {alike} when players think alike, and {apart} when their tastes differ most",
        f"{what} {alike} when tastes agree, and {apart} when they differ",
    )


def _lines(title: str, y: str, y_title: str, series: str = "voting", **more: Any) -> Plot:
    across = "How far tastes differ (0: all think alike)"
    return Plot("lines", title, BY[0], y, across, y_title, series, subtitle="Bars show 95% intervals.", **more)


def _named(frame: pl.DataFrame, what: pl.Expr) -> pl.DataFrame:
    return frame.with_columns(line=pl.format("{}, {}", what, "voting")).sort("line", "disagreement")


def _wins(run: Run) -> pl.DataFrame:
    """A row for each seat of each finished game, with its share of the win."""
    seats = pl.DataFrame({"seat": range(run.game.players)}, {"seat": pl.Int32})
    won = pl.col("winners").list.contains(pl.col("seat").cast(pl.Int8)) / pl.col("winners").list.len()
    return run.games.filter(outcome="won").join(seats, how="cross").select("game", "seat", win_share=won)


def run_lengths(run: Run) -> Answer:
    """Pictures in the row when a run ends, by a sweep or with the game."""
    found = means(_gathered(run), "run_cards", BY, name="pictures", weight=pl.col("runs"))
    if not (pictures := _trend(run, found, "pictures")):
        return nothing(found, "No run ended in these games.")
    return Answer(
        found,
        f"{_voting(run)}, the pictures in an average run number {_span(pictures)}.",
        _lines(_title(pictures, "A row reaches", "{:.1f} pictures".format), "pictures", "Pictures in a run"),
        meaning=f"A run is one row of pictures, laid in order along one scale. {TASTES}",
        claims=_claims(pictures, "the length of a run"),
    )


def challenge_results(run: Run) -> Answer:
    """Challenges made and won in a game."""
    games = _gathered(run)
    made, won = (
        means(games, column, BY, name="per_game").with_columns(challenges=pl.lit(label))
        for column, label in (("challenges", "made"), ("challenges_won", "won"))
    )
    found = pl.concat([made, won])
    share = means(games, "challenges_won", BY, weight=pl.col("challenges"), share=True)
    if not (success := _trend(run, share, share=True)):
        return nothing(found, "Nobody challenged in these games.")
    title = _title(success, "The challenger wins", lambda share: how_many(share, "vote"))
    return Answer(
        found,
        sentence(
            f"{_voting(run)}, the share of challenges won is {_span(success)}.",
            f"Those made in a game number {_span(_trend(run, made, 'per_game'))}.",
        ),
        _lines(title, "per_game", "Challenges in a game", "line", data=_named(found, pl.col("challenges"))),
        meaning="A challenge says that a picture is out of order. "
        f"If the vote agrees, its owner takes it back. {TASTES}",
        claims=_claims(success, "the share of challenges won"),
    )


def endings(run: Run) -> Answer:
    """Whether a game ends with an empty hand, or with the last Challenge card."""
    games = _gathered(run).with_columns(pl.col("ending").cast(pl.String).replace(ENDINGS).fill_null("capped"))
    found = shares(games, "ending", BY)
    out = _trend(run, means(games, pl.col("ending").str.starts_with("went out"), BY, share=True), share=True)
    setting = pl.format("{} {}", "voting", pl.col("disagreement").cast(pl.String).str.strip_suffix(".0"))
    plot = Plot(
        "stack", _title(out, "The winner empties their hand in", how_many),
        "setting", "share", "Voting, and disagreement (points in 100)", "Share of games", "ending",
        percent=True,
        subtitle="Point at a bar for its 95% interval.",
        data=found.sort("voting", "disagreement", "ending").with_columns(setting=setting),
    )  # fmt: skip
    return Answer(
        found,
        f"{_voting(run)}, the share of games that somebody wins by laying every picture is {_span(out)}.",
        plot,
        meaning=f"To empty your hand is called going out. The chart shows how the other games end. {TASTES}",
        claims=_claims(out, "the share of games won by going out"),
    )


def bluffing(run: Run) -> Answer:
    """The boldest bots' win share, less that of bots that never bluff. Nerve is dealt by chance, so this is a cause."""
    if set(run.bots) != {"greedy"}:
        return nothing(pl.DataFrame(), "Only casual players bluff by design, so this needs one in every seat.")
    seats = _gathered(run, lambda each: _wins(each).join(each.events("dealt"), ["game", "seat"]))
    sign = (pl.col("nerve") == NERVES[-1]).cast(int) - (pl.col("nerve") == NERVES[0]).cast(int)
    gained = (pl.col("win_share") - 1 / run.game.players) * sign * len(NERVES)  # each nerve is as likely
    found = means(seats.sort(*BY, "game", "seat"), gained, BY, name="gain")
    if not (gain := _trend(run, found, "gain", share=True)):
        return nothing(found, NONE_FINISHED)
    alike, apart = (
        "pays" if each.low > 0 else "costs wins" if each.high < 0 else "has no clear effect" for _, each in _ends(gain)
    )
    title = f"Bluffing {alike} when tastes agree, and {apart} when they differ most"
    return Answer(
        found,
        sentence(
            f"{_voting(run)}, being ready to bluff in {NERVES[-1]}% of turns, rather than never, changes a bot's win "
            f"share by {_span(gain, Estimate.as_change)}.",
            "Chance decides which bots are bold, so bluffing is the cause.",
        ),
        _lines(title, "gain", "Win share gained by bluffing (points)", percent=True, reference=(0, "no gain")),
        meaning="To bluff is to lay a picture that you think is out of order, "
        f"and hope that nobody challenges. {TASTES}",
        claims=_claims(gain, "the gain from bluffing", 0),
    )


def seat_advantage(run: Run) -> Answer:
    """Every seat's win share. The chart has the first leader's and the last seat's."""
    found = means(_gathered(run, _wins), "win_share", [*BY, "seat"], share=True, name="win_share")
    ends, even = {0: "first player", run.game.players - 1: "last player"}, 1 / run.game.players
    first, last = (_trend(run, found.filter(seat=seat), "win_share", share=True) for seat in ends)
    if not first:
        return nothing(found, NONE_FINISHED)
    least, most = (round(100 * pick(each.value for each in first.values())) for pick in (min, max))
    span = f"{least} to {most}" if least < most else most
    seat = found.filter(voting=run.game.options["voting"]).sort("win_share")["seat"][-1]
    best = _trend(run, found.filter(seat=seat), "win_share", share=True)
    leads = seat and all(each.low > even for each in best.values())
    plot = _lines(
        f"As tastes vary, the player who goes first wins {span} games in 100, where {round(100 * even)} is even"
        + (f"; the {ORDINALS[seat]} wins most" if leads else ""),
        "win_share", "Share of wins", "line",
        percent=True,
        reference=(even, "an even share"),
        data=_named(found, pl.col("seat").replace_strict(ends, default=None)).drop_nulls("line"),
    )  # fmt: skip
    text = sentence(
        f"{_voting(run)}, the first player wins {_span(first)}.",
        f"The {ORDINALS[seat]} does best, with {_span(best, lambda each: each.brief)}." if seat not in ends else "",
        f"The last wins {_span(last)}.",
    )
    return Answer(found, text, plot, claims=_claims(first, "the first player's share", even))


def why_endless(run: Run) -> str:
    """A player who goes out and does not win has had the last card voted back."""
    games = run.games.filter(outcome="capped")
    # The last time may still have been waiting for its vote when the game was stopped.
    undone = games.filter(pl.col("went_out") > 1).height
    if run.game.options["voting"] != "tactical" or not undone:
        return ""
    count = f"{'at least ' * (undone < games.height)}{undone:,} of {amount(games.height, 'such game')}"
    return f"Tactical players vote against anyone who is about to win. A last card was voted back in {count}."


ANALYSIS = Analysis(
    frames={"runs": runs, "challenges": challenges},
    questions={
        "endings": endings,
        "run-lengths": run_lengths,
        "challenges": challenge_results,
        "bluffing": bluffing,
        "seat-advantage": seat_advantage,
    },
    headings={
        "endings": "How do games end?",
        "run-lengths": "How long is a row?",
        "challenges": "Do challenges succeed?",
        "bluffing": "Does bluffing pay?",
        "seat-advantage": "Do tastes change who wins?",
    },
    causes={"endless": why_endless},
)

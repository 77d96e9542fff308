"""What happens to the game as tastes differ, for `run.answer`. Each chart plays the same deals in every setting."""

from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

import polars as pl

from cardlab.analysis.answer import Answer, Plot
from cardlab.analysis.simulation import Run
from cardlab.analysis.stats import FEWEST, change, estimate, figure, shares, with_interval
from cardlab.games.run_the_gamut.rules.opinions import NERVES

MOST_GAMES = 2_000  # in each setting
LEVELS = (0.0, 5.0, 10.0, 20.0, 40.0)
BY = ["disagreement", "voting"]
ENDINGS = {
    "next-card": "went out, next card laid",
    "all-passed": "went out, all passed",
    "no-challenges": "Challenge cards ran out",
}

_settings: WeakKeyDictionary[Run, list[Run]] = WeakKeyDictionary()


def _gathered(run: Run, rows: Callable[[Run], pl.DataFrame] = lambda each: each.games) -> pl.DataFrame:
    """Rows from each setting, with its `disagreement` and `voting`. The games are played once for all charts."""
    if run not in _settings:
        _settings[run] = [
            run._varied(MOST_GAMES, disagreement=level, voting=voting)
            for level in sorted({*LEVELS, run.game.options["disagreement"]})
            for voting in ("honest", "tactical")
        ]
    return pl.concat(
        rows(each).with_columns(**{name: pl.lit(each.game.options[name]) for name in BY}) for each in _settings[run]
    )


def _ends(run: Run, frame: pl.DataFrame) -> tuple[dict[str, Any], dict[str, Any]]:
    """The rows with the least and the most disagreement, under the run's own way of voting."""
    own = frame.filter(voting=run.game.options["voting"]).sort("disagreement")
    return own.row(0, named=True), own.row(-1, named=True)


def _span(run: Run, frame: pl.DataFrame, name: str, told: Callable[..., str] = with_interval, **style: bool) -> str:
    least, most = (
        f"{told(row, name, **style)} at a disagreement of {row['disagreement']:g}" for row in _ends(run, frame)
    )
    return f"{least}, and {most}"


def _trend(run: Run, what: str, frame: pl.DataFrame, name: str, *, percent: bool = False) -> str:
    least, most = (figure(row[name], percent=percent) for row in _ends(run, frame))
    return f"{_with_voting(run)}, {what} from {least} to {most} as tastes diverge"


def _with_voting(run: Run) -> str:
    return f"With {run.game.options['voting']} voting"


def _lines(title: str, y: str, y_title: str, series: str = "voting", **more: Any) -> Plot:
    across = "Disagreement between bots (points in 100)"
    return Plot("lines", title, BY[0], y, across, y_title, series, subtitle="Bars show 95% intervals.", **more)


def _named(frame: pl.DataFrame, what: pl.Expr) -> pl.DataFrame:
    return frame.with_columns(line=pl.format("{}, {}", what, "voting")).sort("line", "disagreement")


def _wins(run: Run) -> pl.DataFrame:
    """A row for each seat of each finished game, with its share of the win."""
    seats = pl.DataFrame({"seat": range(run.game.players)}, {"seat": pl.Int32})
    won = pl.col("winners").list.contains(pl.col("seat").cast(pl.Int8)) / pl.col("winners").list.len()
    return run.games.filter(outcome="won").join(seats, how="cross").select("game", "seat", win_share=won)


def _settled(frame: pl.DataFrame, run: Run) -> bool:
    return not frame.filter(voting=run.game.options["voting"]).is_empty()


def run_lengths(run: Run) -> Answer:
    """Pictures in the row when a run ends, by a sweep or with the game."""
    found = estimate(_gathered(run), "run_cards", BY, name="pictures", weight=pl.col("runs"))
    if not _settled(found, run):
        return Answer(found, "No run ended in these games.", None)
    title = _trend(run, "the pictures in a run go", found, "pictures")
    sentence = f"{_with_voting(run)}, the pictures in an average run number {_span(run, found, 'pictures')}."
    return Answer(found, sentence, _lines(title, "pictures", "Pictures in a run"))


def challenges(run: Run) -> Answer:
    """Challenges made and won in a game."""
    games = _gathered(run)
    made, won = (
        estimate(games, column, BY, name="per_game").with_columns(challenges=pl.lit(label))
        for column, label in (("challenges", "made"), ("challenges_won", "won"))
    )
    found = pl.concat([made, won])
    success = estimate(games, "challenges_won", BY, name="share", weight=pl.col("challenges"), share=True)
    if not _settled(success, run):
        return Answer(found, "Nobody challenged in these games.", None)
    title = _trend(run, "the share of challenges won goes", success, "share", percent=True)
    sentence = (
        f"{_with_voting(run)}, the challenges in a game number {_span(run, made, 'per_game')}. "
        f"The share won is {_span(run, success, 'share', percent=True)}."
    )
    plot = _lines(title, "per_game", "Challenges in a game", "line", data=_named(found, pl.col("challenges")))
    return Answer(found, sentence, plot)


def endings(run: Run) -> Answer:
    """Whether a game ends with an empty hand, or with the last Challenge card."""
    label = pl.col("ending").cast(pl.String).replace(ENDINGS).fill_null("capped")
    games = _gathered(run).with_columns(ending=label)
    found = shares(games, "ending", BY)
    out = estimate(games, pl.col("ending").str.starts_with("went out"), BY, name="share", share=True)
    title = _trend(run, "games won with an empty hand go", out, "share", percent=True)
    sentence = (
        f"{_with_voting(run)}, the share of games that somebody wins by laying every picture is "
        f"{_span(run, out, 'share', percent=True)}."
    )
    setting = pl.format("{} {}", "voting", pl.col("disagreement").cast(pl.String).str.strip_suffix(".0"))
    plot = Plot(
        "stack", title, "setting", "share", "Voting, and disagreement (points in 100)", "Share of games", "ending",
        percent=True, subtitle="Point at a bar for its 95% interval.",
        data=found.sort("voting", "disagreement", "ending").with_columns(setting=setting),
    )  # fmt: skip
    return Answer(found, sentence, plot)


def bluffing(run: Run) -> Answer:
    """The boldest bots' win share, less that of bots that never bluff. Nerve is dealt by chance, so this is a cause."""
    if set(run.bots) != {"greedy"}:
        return Answer(pl.DataFrame(), "Only greedy bots bluff by design, so this needs one in every seat.", None)
    seats = _gathered(run, lambda each: _wins(each).join(each.events("dealt"), ["game", "seat"]))
    sign = (pl.col("nerve") == NERVES[-1]).cast(int) - (pl.col("nerve") == NERVES[0]).cast(int)
    gain = (pl.col("win_share") - 1 / run.game.players) * sign * len(NERVES)  # each nerve is as likely
    found = estimate(seats.sort(*BY, "game", "seat"), gain, BY, name="gain")
    if not _settled(found, run):
        return Answer(found, "No game was finished.", None)

    def verdict(row: dict[str, Any]) -> str:
        if run.games.height < FEWEST or row["low"] <= 0 <= row["high"]:
            return "has no clear effect"
        return "pays" if row["low"] > 0 else "costs wins"

    alike, apart = map(verdict, _ends(run, found))
    title = f"{_with_voting(run)}, bluffing {alike} when tastes agree, and {apart} when they differ most"
    sentence = (
        f"{_with_voting(run)}, a bot that will bluff in {NERVES[-1]}% of its turns has a win share that differs from "
        f"that of one that never does by {_span(run, found, 'gain', change, share=True)}. "
        "Chance decides which bots are bold, so the difference is what their bluffing causes."
    )
    plot = _lines(title, "gain", "Win share gained by bluffing (points)", percent=True, reference=(0, "no gain"))
    return Answer(found, sentence, plot)


def seat_advantage(run: Run) -> Answer:
    """Every seat's win share. The chart has the first leader's and the last seat's."""
    found = estimate(_gathered(run, _wins), "win_share", [*BY, "seat"], share=True, name="win_share")
    if not _settled(found, run):
        return Answer(found, "No game was finished.", None)
    first, final = found.filter(seat=0), found.filter(seat=run.game.players - 1)
    own = first.filter(voting=run.game.options["voting"])["win_share"]
    least, most, even = (figure(share, percent=True) for share in (min(own), max(own), 1 / run.game.players))
    title = f"{_with_voting(run)}, the first leader wins {least} to {most} of games, where {even} is even"
    sentence = (
        f"{_with_voting(run)}, the first leader wins {_span(run, first, 'win_share', percent=True)}. "
        f"The last seat wins {_span(run, final, 'win_share', percent=True)}."
    )
    seat = pl.when(pl.col("seat") == 0).then(pl.lit("first leader")).otherwise(pl.lit("last seat"))
    plot = _lines(
        title, "win_share", "Share of wins", "line",
        percent=True, reference=(1 / run.game.players, "an even share"), data=_named(pl.concat([first, final]), seat),
    )  # fmt: skip
    return Answer(found, sentence, plot)


QUESTIONS = {
    "endings": endings,
    "run-lengths": run_lengths,
    "challenges": challenges,
    "bluffing": bluffing,
    "seat-advantage": seat_advantage,
}

"""What a simulation of Run the Gamut can be asked: its frames for `run.frame`, and its questions for `run.answer`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self
from weakref import WeakKeyDictionary

import polars as pl

from cardlab.basics.intervals import FEWEST, Estimate
from cardlab.bots.batches import Plan, affordable, effort
from cardlab.drawing.plot import Plot
from cardlab.games.run_the_gamut.rules.state import NERVES
from cardlab.lab.analysis import Analysis
from cardlab.lab.answer import Claim, Nothing, Result, Tabled, Words
from cardlab.lab.run import Run, varied
from cardlab.lab.stats import by_key, estimate, shares
from cardlab.lab.wording import how_many

# Run the Gamut's own frames, for `run.frame`.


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


FRAMES = {"runs": runs, "challenges": challenges}


# What happens to the game as tastes differ, for `run.answer`. Every setting starts from the same deals.

MOST_GAMES = 2_000  # in each setting
WORK = 10_000_000  # in simple compiled moves, for each setting
LEVELS = (0.0, 5.0, 10.0, 20.0, 40.0)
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

_settings: WeakKeyDictionary[Run, list[Run]] = WeakKeyDictionary()


def _plan(run: Run) -> Plan:
    """Runs that differ only in their voting have the same settings."""
    return run.plan.first(MOST_GAMES).under(run.game.replace(voting="honest"))


def _setting(run: Run, **options: Any) -> Run:
    """In some settings a game lasts far longer, so fewer are played."""
    setup = run.plan.under(run.game.replace(**options)).setup
    return varied(run, affordable(WORK, effort(setup), MOST_GAMES) if setup.compiled else MOST_GAMES, **options)


def _gathered(run: Run, rows: Callable[[Run], pl.DataFrame] = lambda each: each.games) -> pl.DataFrame:
    """Rows from each setting, with its `disagreement` and `voting`. The games are played once for all charts."""
    if run not in _settings:
        alike = (its for other, its in _settings.items() if run.plan.setup.compiled and _plan(other) == _plan(run))
        _settings[run] = next(alike, []) or [
            _setting(run, disagreement=level, voting=voting)
            for level in sorted({*LEVELS, run.game.options["disagreement"]})
            for voting in ("honest", "tactical")
        ]
    return pl.concat(
        rows(each).with_columns(**{name: pl.lit(each.game.options[name]) for name in BY}) for each in _settings[run]
    )


@dataclass(frozen=True)
class Trend:
    """A measure at each disagreement, least first, under the run's own way of voting."""

    voting: str
    at: dict[float, Estimate]

    @classmethod
    def of(cls, run: Run, frame: pl.DataFrame, name: str, *, share: bool = False) -> Self:
        voting = run.game.options["voting"]
        return cls(voting, by_key(frame.filter(voting=voting).sort("disagreement"), "disagreement", name, share=share))

    @property
    def ends(self) -> list[tuple[float, Estimate]]:
        return [(level, self.at[level]) for level in (min(self.at), max(self.at))]

    @property
    def with_voting(self) -> str:
        return f"With {self.voting} voting"

    def span(self, written: Callable[[Estimate], str] = str) -> str:
        return ", and ".join(f"{written(each)} at a disagreement of {level:g}" for level, each in self.ends)

    def claims(self, what: str, neutral: float | None = None) -> dict[str, Claim]:
        return {f"{what} at a disagreement of {level:g}": Claim(each, neutral) for level, each in self.ends}

    def headline(self, what: str, written: Callable[[float], str]) -> str:
        alike, apart = (written(each.value) for _, each in self.ends)
        return f"{what} {alike} when players think alike, and {apart} when their tastes differ most"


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


@dataclass(frozen=True)
class RunLengths(Tabled):
    """Pictures in the row when a run ends, by a sweep or with the game."""

    pictures: Trend

    @classmethod
    def measure(cls, run: Run) -> Result:
        found = estimate(_gathered(run), "run_cards", BY, name="pictures", weight=pl.col("runs"))
        pictures = Trend.of(run, found, "pictures")
        return cls(found, pictures) if pictures.at else Nothing(found, "No run ended in these games.")

    def describe(self) -> Words:
        return Words(
            self.pictures.headline("A row reaches", "{:.1f} pictures".format),
            f"{self.pictures.with_voting}, the pictures in an average run number {self.pictures.span()}.",
        )

    def meaning(self) -> str:
        return f"A run is one row of pictures, laid in order along one scale. {TASTES}"

    def claims(self) -> dict[str, Claim]:
        return self.pictures.claims("the length of a run")

    def plot(self, headline: str) -> Plot:
        return _lines(headline, "pictures", "Pictures in a run")


@dataclass(frozen=True)
class Challenges(Tabled):
    """Challenges made and won in a game."""

    made: Trend
    success: Trend

    @classmethod
    def measure(cls, run: Run) -> Result:
        games = _gathered(run)
        made, won = (
            estimate(games, column, BY, name="per_game").with_columns(challenges=pl.lit(label))
            for column, label in (("challenges", "made"), ("challenges_won", "won"))
        )
        found = pl.concat([made, won])
        share = estimate(games, "challenges_won", BY, weight=pl.col("challenges"), share=True)
        if not (success := Trend.of(run, share, "value", share=True)).at:
            return Nothing(found, "Nobody challenged in these games.")
        return cls(found, Trend.of(run, made, "per_game"), success)

    def describe(self) -> Words:
        return Words(
            self.success.headline("The challenger wins", lambda share: how_many(share, "vote")),
            f"{self.made.with_voting}, the challenges in a game number {self.made.span()}. "
            f"The share won is {self.success.span()}.",
        )

    def meaning(self) -> str:
        return f"A challenge says that a picture is out of order. If the vote agrees, its owner takes it back. {TASTES}"

    def claims(self) -> dict[str, Claim]:
        return self.success.claims("the share of challenges won")

    def plot(self, headline: str) -> Plot:
        return _lines(
            headline, "per_game", "Challenges in a game", "line", data=_named(self.rows, pl.col("challenges"))
        )


@dataclass(frozen=True)
class Endings(Tabled):
    """Whether a game ends with an empty hand, or with the last Challenge card."""

    went_out: Trend

    @classmethod
    def measure(cls, run: Run) -> Result:
        games = _gathered(run).with_columns(pl.col("ending").cast(pl.String).replace(ENDINGS).fill_null("capped"))
        out = estimate(games, pl.col("ending").str.starts_with("went out"), BY, share=True)
        return cls(shares(games, "ending", BY), Trend.of(run, out, "value", share=True))

    def describe(self) -> Words:
        out = self.went_out
        return Words(
            out.headline("The winner empties their hand in", how_many),
            f"{out.with_voting}, the share of games that somebody wins by laying every picture is {out.span()}.",
        )

    def meaning(self) -> str:
        return f"To empty your hand is called going out. Other games end when the Challenge cards run out. {TASTES}"

    def claims(self) -> dict[str, Claim]:
        return self.went_out.claims("the share of games won by going out")

    def plot(self, headline: str) -> Plot:
        setting = pl.format("{} {}", "voting", pl.col("disagreement").cast(pl.String).str.strip_suffix(".0"))
        return Plot(
            "stack", headline, "setting", "share", "Voting, and disagreement (points in 100)", "Share of games",
            "ending", percent=True, subtitle="Point at a bar for its 95% interval.",
            data=self.rows.sort("voting", "disagreement", "ending").with_columns(setting=setting),
        )  # fmt: skip


@dataclass(frozen=True)
class Bluffing(Tabled):
    """The boldest bots' win share, less that of bots that never bluff. Nerve is dealt by chance, so this is a cause."""

    gain: Trend
    games: int

    @classmethod
    def measure(cls, run: Run) -> Result:
        if set(run.bots) != {"greedy"}:
            return Nothing(pl.DataFrame(), "Only greedy bots bluff by design, so this needs one in every seat.")
        seats = _gathered(run, lambda each: _wins(each).join(each.events("dealt"), ["game", "seat"]))
        sign = (pl.col("nerve") == NERVES[-1]).cast(int) - (pl.col("nerve") == NERVES[0]).cast(int)
        gained = (pl.col("win_share") - 1 / run.game.players) * sign * len(NERVES)  # each nerve is as likely
        found = estimate(seats.sort(*BY, "game", "seat"), gained, BY, name="gain")
        gain = Trend.of(run, found, "gain", share=True)
        return cls(found, gain, run.games.height) if gain.at else Nothing(found, NONE_FINISHED)

    def _verdict(self, gain: Estimate) -> str:
        if self.games < FEWEST or gain.low <= 0 <= gain.high:
            return "has no clear effect"
        return "pays" if gain.low > 0 else "costs wins"

    def describe(self) -> Words:
        alike, apart = (self._verdict(gain) for _, gain in self.gain.ends)
        return Words(
            f"Bluffing {alike} when tastes agree, and {apart} when they differ most",
            f"{self.gain.with_voting}, a bot that will bluff in {NERVES[-1]}% of its turns has a win share that "
            f"differs "
            f"from that of one that never does by {self.gain.span(Estimate.as_change)}. "
            "Chance decides which bots are bold, so the difference is what their bluffing causes.",
        )

    def meaning(self) -> str:
        return f"To bluff is to lay a picture that you think is out of order, and hope that nobody challenges. {TASTES}"

    def claims(self) -> dict[str, Claim]:
        return self.gain.claims("the gain from bluffing", 0)

    def plot(self, headline: str) -> Plot:
        return _lines(headline, "gain", "Win share gained by bluffing (points)", percent=True, reference=(0, "no gain"))


@dataclass(frozen=True)
class SeatAdvantage(Tabled):
    """Every seat's win share. The chart has the first leader's and the last seat's."""

    first: Trend
    last: Trend
    players: int

    @classmethod
    def measure(cls, run: Run) -> Result:
        found = estimate(_gathered(run, _wins), "win_share", [*BY, "seat"], share=True, name="win_share")
        players = run.game.players
        first, last = (Trend.of(run, found.filter(seat=seat), "win_share", share=True) for seat in (0, players - 1))
        return cls(found, first, last, players) if first.at else Nothing(found, NONE_FINISHED)

    def describe(self) -> Words:
        own = [each.value for each in self.first.at.values()]
        least, most, even = (round(100 * share) for share in (min(own), max(own), 1 / self.players))
        span = f"{least} to {most}" if least < most else most
        return Words(
            f"As tastes vary, the player who goes first wins {span} games in 100, where {even} is even",
            f"{self.first.with_voting}, the first player wins {self.first.span()}. The last wins {self.last.span()}.",
        )

    def claims(self) -> dict[str, Claim]:
        return self.first.claims("the first player's share", 1 / self.players)

    def plot(self, headline: str) -> Plot:
        seat = pl.col("seat").replace_strict({0: "first player", self.players - 1: "last player"}, default=None)
        return _lines(
            headline, "win_share", "Share of wins", "line",
            percent=True, reference=(1 / self.players, "an even share"),
            data=_named(self.rows, seat).drop_nulls("line"),
        )  # fmt: skip


QUESTIONS = {
    "endings": Endings.measure,
    "run-lengths": RunLengths.measure,
    "challenges": Challenges.measure,
    "bluffing": Bluffing.measure,
    "seat-advantage": SeatAdvantage.measure,
}
HEADINGS = {
    "endings": "How do games end?",
    "run-lengths": "How long is a row?",
    "challenges": "Do challenges succeed?",
    "bluffing": "Does bluffing pay?",
    "seat-advantage": "Do tastes change who wins?",
}


# What a simulation of Run the Gamut can be asked.

ANALYSIS = Analysis(frames=FRAMES, questions=QUESTIONS, headings=HEADINGS)

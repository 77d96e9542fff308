"""What a simulation of GridGrind can be asked: its frames for `run.frame`, and its questions for `run.answer`."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import polars as pl

from cardlab.basics.english import amount
from cardlab.basics.intervals import Estimate
from cardlab.drawing.plot import Plot
from cardlab.lab.analysis import Analysis
from cardlab.lab.answer import Claim, Nothing, Result, Tabled, Words
from cardlab.lab.run import Run
from cardlab.lab.stats import by_key, estimate, overall, shares
from cardlab.lab.wording import how_many

# GridGrind's own frames, for `run.frame`.


def _value(card: str) -> pl.Expr:
    return pl.col(card).str.extract(r"(\d+)").cast(pl.Int32)


def fights(run: Run, games: int | None = None) -> pl.DataFrame:
    """A row for each fight that reached Compare. `flip` is the part of `defence` that was turned up in that turn."""
    events, kind = run.events("began", "supported", "fought", games=games), pl.col("kind")
    events = events.with_columns(pl.col("turn").forward_fill())
    fight = ["game", "turn", "target"]
    flips = events.filter(kind == "supported", "fresh").group_by(fight).agg(flip=pl.col("value").sum())
    return (
        events.filter(kind == "fought")
        .join(flips, fight, "left", maintain_order="left")
        .select(
            *("game", "turn", "move", "seat", "column", "target"),
            attacker="card",
            defender="defender",
            attacker_value=_value("card"),
            defender_value=_value("defender"),
            attack="attack",
            defence="defence",
            flip=pl.col("flip").fill_null(0),
            won="won",
            turned="turned",
        )
    )


FRAMES = {"fights": fights}


# What a simulation says about fights and endings, for `run.answer`.

MOST_GAMES = 30_000  # enough for narrow intervals, and a frame that stays small
FEWEST_CASES = 30
WIDEST_LEAD = 9  # bigger leads are counted with this one
ENDINGS = pl.Enum(["first-turn win", "later, a Mighty 1 opens a column", "a column is ground empty", "draw", "capped"])
HIGHER = "the higher card"
_replayed = WeakKeyDictionary[Run, pl.DataFrame]()


def _fights(run: Run) -> pl.DataFrame:
    if run not in _replayed:
        _replayed[run] = fights(run, MOST_GAMES)
    return _replayed[run]


def card_kind(name: str) -> str:
    """Such as "a 5 (↖↗)", for 5LR. The selector keeps an arrow from turning into an emoji."""
    value = name.rstrip("LFR-")
    arrows = "".join(f"{sign}\ufe0e" for letter, sign in zip("LFR", "↖↑↗", strict=True) if letter in name)
    return f"{'an' if value[0] == '8' or value in ('11', '18') else 'a'} {value} ({arrows or 'no arrows'})"


@dataclass(frozen=True)
class FightOutcomes(Tabled):
    """How often the attacker wins, by the values of the two front cards."""

    fights: int
    won: Estimate
    won_with: dict[str, Estimate]
    caveat: str

    @classmethod
    def measure(cls, run: Run) -> Result:
        if (found := _fights(run)).is_empty():
            return Nothing(found, "No fight reached Compare in these games.")
        cells = estimate(found, "won", ["attacker_value", "defender_value"], name="win_share", share=True)
        lead = pl.col("attacker_value") - pl.col("defender_value")
        cases = {
            HIGHER: found.filter(lead > 0),
            "an equal one": found.filter(lead == 0),
            "the lower one": found.filter(lead < 0),
        }
        won_with = {name: overall(case, "won", share=True) for name, case in cases.items() if case.height}
        ones = run.game.options["ones_are_mighty"] and 1 in (*cells["attacker_value"], *cells["defender_value"])
        caveat = " A 1 that is about to lose can strike instead, and then its fight is not counted." if ones else ""
        return cls(cells, found.height, overall(found, "won", share=True), won_with, caveat)

    def describe(self) -> Words:
        higher = (
            f", and {how_many(self.won_with[HIGHER].value, 'fight')} with {HIGHER}" if HIGHER in self.won_with else ""
        )
        parts = "; ".join(f"{share} with {name}" for name, share in self.won_with.items())
        return Words(
            f"Attackers win {how_many(self.won.value, 'fight')}{higher}",
            f"Attackers won {self.won} of {amount(self.fights, 'fight')}: {parts}. "
            f"Supports make the difference, and these are only the fights that the bots chose.{self.caveat}",
        )

    def meaning(self) -> str:
        return (
            "A fight sets one front card against another. The lower card can win, since face-up cards in the back "
            "row add their values. These are only the fights that the players chose."
        )

    def claims(self) -> dict[str, Claim]:
        return {"the share of fights that attackers win": Claim(self.won)}

    def plot(self, headline: str) -> Plot:
        # The fights that a Mighty 1 stays in are mostly those that it wins, so its share would teach a falsehood.
        fair = self.rows.filter(pl.col("attacker_value") != 1, pl.col("defender_value") != 1)
        rows = fair if self.caveat else self.rows
        left_out = " The 1s are left out: one that is about to lose strikes instead." if self.caveat else ""
        # Every pair has a row, so that both axes run in order whichever cells are blank.
        values = [rows.select(pl.col(name).unique().sort()) for name in ("attacker_value", "defender_value")]
        pairs = values[0].join(values[1], how="cross", maintain_order="left_right")
        shown = pairs.join(rows.filter(pl.col("n") >= FEWEST_CASES), pairs.columns, "left", maintain_order="left")
        return Plot(
            "heat", headline, "defender_value", "attacker_value", "Defending card's value", "Attacking card's value",
            value="win_share",
            percent=True,
            subtitle="Share won by the attacker; hover for its 95% interval. "
            f"Blank: under {FEWEST_CASES} fights.{left_out}",
            data=shown.with_columns(pl.col("low").fill_null(0), pl.col("high").fill_null(1)),
        )  # fmt: skip


@dataclass(frozen=True)
class Flips(Tabled):
    """Of the fights that the attacker was winning, the share that the flip turned, by the size of the lead."""

    fights: int
    turned: Estimate

    @classmethod
    def measure(cls, run: Run) -> Result:
        if (found := _fights(run).filter(pl.col("won") | pl.col("turned"))).is_empty():
            return Nothing(found, "No attacker was winning a fight in these games, so no flip could turn one.")
        lead = (pl.col("attack") - pl.col("defence") + pl.col("flip")).clip(upper_bound=WIDEST_LEAD)
        by_lead = estimate(found.with_columns(lead=lead), "turned", ["lead"], name="turned_share", share=True)
        return cls(by_lead, found.height, overall(found, "turned", share=True))

    def describe(self) -> Words:
        by_lead = by_key(self.rows, "lead", "turned_share", share=True)
        return Words(
            f"Turning up a hidden card saves the defender in {how_many(self.turned.value, 'losing fight')}",
            f"Of {amount(self.fights, 'fight')} that the attacker was winning, the defender's flip turned "
            f"{self.turned}. "
            f"With a lead of {min(by_lead)} it turned {by_lead[min(by_lead)]}.",
        )

    def meaning(self) -> str:
        return (
            "Once the attacks are declared, the defender turns up a card in their back row, and its value may join "
            "a fight. That is the flip. It is why an attack that looks safe can fail."
        )

    def claims(self) -> dict[str, Claim]:
        return {"the share of fights that the flip turns": Claim(self.turned)}

    def plot(self, headline: str) -> Plot:
        data = self.rows.with_columns(
            pl.col("lead").cast(pl.String).replace(str(WIDEST_LEAD), f"{WIDEST_LEAD} or more")
        )
        across = "Lead before the flip, in points"
        return Plot("bars", headline, "lead", "turned_share", across, "Fights turned", percent=True, data=data)


@dataclass(frozen=True)
class Endings(Tabled):
    """How games end. A Mighty 1 opens a column if the winner struck into it in the last turn."""

    @classmethod
    def measure(cls, run: Run) -> Result:
        events, kind = run.events("began", "struck", "broke-through", games=MOST_GAMES), pl.col("kind")
        events = events.with_columns(pl.col("turn").forward_fill())
        column = pl.col("victim_slot").str.head(1)
        strikes = events.filter(kind == "struck").select("game", "turn", "seat", target=column)
        opened = events.filter(kind == "broke-through").join(strikes, strikes.columns, "semi")["game"]
        first, mighty, ground, draw, capped = map(pl.lit, ENDINGS.categories)
        games = run.games.head(MOST_GAMES).select(
            "game",
            ending=pl.when(pl.col("outcome") == "capped")
            .then(capped)
            .when(pl.col("outcome") == "drawn")
            .then(draw)
            .when(pl.col("turns") == 1)
            .then(first)
            .when(pl.col("game").is_in(opened.implode()))
            .then(mighty)
            .otherwise(ground)
            .cast(ENDINGS),
        )
        return cls(shares(games, "ending", unit=None))

    def describe(self) -> Words:
        at_once, by_ones, by_grinding, drawn, stopped = by_key(self.rows, "ending", "share", share=True).values()
        return Words(
            f"The very first turn decides {how_many(at_once.value)}",
            f"Of {amount(self.rows['n'][0], 'game')}, {at_once} were won in the first turn, by Mighty 1s. "
            f"In {by_ones} a Mighty 1 opened the column in a later turn, "
            f"in {by_grinding} it was already empty, and {drawn} were drawn."
            + (f" The move limit stopped {stopped}." if stopped.value else ""),
        )

    def meaning(self) -> str:
        at_once, by_ones, *_ = self.rows["share"]
        said = "A game is won by attacking a column that has no card left."
        if at_once or by_ones:
            said += (
                " A Mighty 1 is a face-up 1, which can be given up to destroy any of the opponent's cards. "
                f"It clears the winning column in {how_many(at_once + by_ones)}."
            )
        return said + " In a first-turn win, the loser never gets to attack." * bool(at_once)

    def claims(self) -> dict[str, Claim]:
        endings = by_key(self.rows, "ending", "share", share=True)
        return {f"the share of games with the ending “{ending}”": Claim(share) for ending, share in endings.items()}

    def plot(self, headline: str) -> Plot:
        data = self.rows.filter((pl.col("ending") != "capped") | (pl.col("share") > 0)).cast({"ending": pl.String})
        mark = data["ending"][0], how_many(data["share"][0])
        return Plot("dots", headline, "ending", "share", "", "Share of games", percent=True, data=data, callout=mark)


QUESTIONS = {"endings": Endings.measure, "fight-outcomes": FightOutcomes.measure, "flips": Flips.measure}
HEADINGS = {
    "endings": "How do games end?",
    "fight-outcomes": "Who wins a fight?",
    "flips": "Do hidden cards matter?",
}


# What a simulation of GridGrind can be asked.

ANALYSIS = Analysis(frames=FRAMES, questions=QUESTIONS, headings=HEADINGS, card_kind=card_kind)

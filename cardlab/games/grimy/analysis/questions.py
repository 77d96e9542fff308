"""What a simulation says about draw chains, for `run.answer`."""

from dataclasses import dataclass

import polars as pl

from cardlab.analysis.answer import Nothing, Result, Tabled, Words
from cardlab.analysis.fairness import table_sizes
from cardlab.analysis.simulation import Run, varied
from cardlab.analysis.stats import by_key, estimate, overall
from cardlab.basics.english import amount
from cardlab.basics.figures import figure, points
from cardlab.basics.intervals import Estimate
from cardlab.drawing.plot import Plot
from cardlab.games.grimy.analysis.frames import chains

MOST_GAMES = 50_000  # enough for narrow intervals, and a frame that stays small
FEWEST_CASES = 30
THINNEST_BAND = 0.003
NO_CHAINS = "No draw chain was played in these games."


def _flows(found: pl.DataFrame) -> pl.DataFrame:
    # Five +2s owe as much as a +10, so a chain's first stop is named by its card.
    first = pl.col("cards").list.first().str.extract(r"(\+\d+)$")
    links = found.select("game", "chain", "ending", owed="totals", first=first).explode("owed")
    count = pl.int_range(1, pl.len() + 1).over("game", "chain")
    stop = pl.when(count == 1).then(pl.format("a {}", "first")).otherwise(pl.format("{} owed", "owed"))
    ending = pl.col("ending").replace_strict(
        {"escaped": "cancelled by a G", "went-out": "round ends", "capped": "game capped"},
        default=pl.when(count == 1).then(pl.format("takes {}", "owed")).otherwise(pl.format("takes all {}", "owed")),
    )
    keys = ["link", "owed", "source", "target"]
    counts = (
        links.with_columns(link=count, source=stop, ending=ending)
        .with_columns(target=pl.col("source").shift(-1).over("game", "chain").fill_null(pl.col("ending")))
        .group_by("game", *keys)
        .len("chains")
    )
    # A game's chains are not independent, so every flow has a row for every game.
    every = found.group_by("game").len("all").join(counts.select(keys).unique(), how="cross").sort("game")
    by_game = every.join(counts, ["game", *keys], "left", maintain_order="left").fill_null(0)
    return (
        estimate(by_game, "chains", keys, name="share", weight=pl.col("all"), share=True, unit=None)
        .with_columns(chains=(pl.col("share") * pl.col("n")).round().cast(int))
        .drop("n")
    )


@dataclass(frozen=True)
class ChainGrowth(Tabled):
    """From each running total, the share of all chains that go on to each next total or ending."""

    chains: int
    answered: Estimate
    biggest: int

    @classmethod
    def measure(cls, run: Run) -> Result:
        if (found := chains(run, MOST_GAMES)).is_empty():
            return Nothing(found, NO_CHAINS)
        answered = overall(found, pl.col("totals").list.len() > 1, share=True)
        return cls(_flows(found), found.height, answered, max(found["owed"]))

    def describe(self) -> Words:
        return Words(
            f"{self.answered.brief} of draw chains grow beyond their first card",
            f"Of {amount(self.chains, 'draw chain')}, {self.answered} were answered at least once. "
            f"The biggest reached {self.biggest} cards.",
        )

    def plot(self, headline: str) -> Plot:
        flows, target = self.rows, pl.col("target")
        total = pl.col("share").sum().over("target").map_elements(lambda share: figure(share, percent=True), pl.String)
        end = pl.format("{} ({})", target.str.replace(" all", ""), total)
        error = max(*(flows["high"] - flows["share"]), *(flows["share"] - flows["low"]))
        shown = flows.filter(pl.col("share") >= THINNEST_BAND)
        return Plot(
            "flow", headline, "source", "target",
            value="share",
            percent=True,
            subtitle=f"A band's width is its share of all chains, to within {points(error)} (95%). "
            f"Those under {THINNEST_BAND:.1%} are left out.",
            data=shown.with_columns(target=pl.when(target.str.ends_with("owed")).then(target).otherwise(end)),
        )  # fmt: skip


@dataclass(frozen=True)
class ChainCost(Tabled):
    """Cards drawn for each chain that is paid, at every table size that the deck allows."""

    @classmethod
    def measure(cls, run: Run) -> Result:
        games = pl.concat(
            varied(run, MOST_GAMES, players=size).games.select("chain_cards", "chains", players=pl.lit(size))
            for size in table_sizes(run.game)
        )
        sizes = estimate(games, "chain_cards", ["players"], name="cards", weight=pl.col("chains"), unit=None)
        return Nothing(sizes, NO_CHAINS) if sizes.is_empty() else cls(sizes)

    def describe(self) -> Words:
        costs = by_key(self.rows, "players", "cards")
        fewest, most = min(costs), max(costs)
        headline = f"A chain costs {costs[fewest].brief} cards with {fewest} players"
        sentence = f"Whoever pays a chain draws {costs[fewest]} cards on average with {fewest} players"
        if most == fewest:  # a small deck may allow only one table size
            return Words(headline, f"{sentence}.")
        return Words(f"{headline}, and {costs[most].brief} with {most}", f"{sentence}, and {costs[most]} with {most}.")

    def plot(self, headline: str) -> Plot:
        note = "Whiskers show 95% intervals."
        return Plot("lines", headline, "players", "cards", "Players", "Cards drawn per chain", subtitle=note)


@dataclass(frozen=True)
class AfterAChain(Tabled):
    """How often the seat that paid a chain of each size went on to win the round."""

    common: pl.DataFrame  # the sizes that were paid often enough to tell
    players: int

    @classmethod
    def measure(cls, run: Run) -> Result:
        paid = chains(run, MOST_GAMES).drop_nulls(["payer", "round_winner"])
        won = estimate(paid, pl.col("payer") == pl.col("round_winner"), ["owed"], name="win_share", share=True)
        if (common := won.filter(pl.col("n") >= FEWEST_CASES)).is_empty():
            return Nothing(won, "Too few chains were paid in these games to tell.")
        return cls(won, common, run.game.players)

    def describe(self) -> Words:
        won = by_key(self.common, "owed", "win_share", share=True)
        least, most = min(won), max(won)
        return Words(
            f"After taking {least} cards a seat wins {won[least].brief} of rounds; after {most}, {won[most].brief}",
            f"A seat that had taken {least} cards won the round {won[least]} of the time, and one that had taken "
            f"{most}, {won[most]}. "
            "This is an association, not a cause: a seat that has to pay also differs in the cards it holds.",
        )

    def plot(self, headline: str) -> Plot:
        return Plot(
            "bars", headline, "owed", "win_share", "Cards taken", "Rounds won afterwards",
            percent=True,
            reference=(1 / self.players, "an even share"),
            subtitle="An association, not a cause. Lines show 95% intervals.",
            data=self.common.cast({"owed": pl.String}),
        )  # fmt: skip


QUESTIONS = {"chain-growth": ChainGrowth.measure, "chain-cost": ChainCost.measure, "after-a-chain": AfterAChain.measure}

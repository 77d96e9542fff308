"""What a simulation of Grimy can be asked: its frames for `run.frame`, and its questions for `run.answer`."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import polars as pl

from cardlab.basics.english import amount, figure, points
from cardlab.basics.intervals import Estimate
from cardlab.drawing.plot import Plot
from cardlab.games.grimy.picture import ENDINGS
from cardlab.games.grimy.rules.cards import is_wild_card
from cardlab.lab.analysis import Analysis
from cardlab.lab.answer import Claim, Nothing, Result, Tabled, Words
from cardlab.lab.fairness import table_sizes
from cardlab.lab.run import Run, varied
from cardlab.lab.stats import by_key, estimate, overall
from cardlab.lab.wording import how_many

# Grimy's own frames, for `run.frame`.


def chains(run: Run, games: int | None = None) -> pl.DataFrame:
    """A row for each draw chain. `payer` is null unless `ending` is "paid"."""
    events = run.events("dealt", "chained", *ENDINGS, games=games)
    kind, link = pl.col("kind"), pl.col("kind") == "chained"
    numbered = (
        events.with_columns(
            round=pl.when(kind == "dealt").then("round").forward_fill(),
            chain=(link & (pl.col("links") == 1)).cum_sum().over("game") - 1,
        )
        .filter(kind != "dealt", pl.col("owed") > 0)
        .with_columns(paid=kind == "paid")
    )
    found = numbered.group_by("game", "chain", maintain_order=True).agg(
        pl.col("round", "move").first(),
        starter=pl.col("seat").first(),
        cards=pl.col("card").filter(link),
        totals=pl.col("owed").filter(link),
        owed=pl.col("owed").last(),
        ending=kind.last().replace("chained", "capped"),
        payer=pl.col("seat").filter("paid").first(),
        drawn=pl.col("cards").filter("paid").sum(),
        could_answer=pl.col("answer").is_not_null().filter("paid").first(),
    )
    winners = events.filter(kind == "went-out").select("game", "round", round_winner="seat")
    return found.join(winners, ["game", "round"], "left", maintain_order="left")


FRAMES = {"chains": chains}


# What a simulation says about draw chains, for `run.answer`.

MOST_GAMES = 50_000  # enough for narrow intervals, and a frame that stays small
FEWEST_CASES = 30
THINNEST_BAND = 0.003
NO_CHAINS = "No draw chain was played in these games."
_replayed = WeakKeyDictionary[Run, pl.DataFrame]()


def _chains(run: Run) -> pl.DataFrame:
    if run not in _replayed:
        _replayed[run] = chains(run, MOST_GAMES)
    return _replayed[run]


def card_kind(name: str) -> str:
    """A card's colour and number make no difference to what it does."""
    face = name.rpartition(" ")[2]
    if is_wild_card(name):
        return f"a wild {name}"
    return "a number card" if face.isdigit() else f"a {face.capitalize()}"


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

    games: int
    chains: int
    paid: int  # as the column `chains` counts them
    answered: Estimate
    biggest: int

    @classmethod
    def measure(cls, run: Run) -> Result:
        if (found := _chains(run)).is_empty():
            return Nothing(found, NO_CHAINS)
        answered = overall(found, pl.col("totals").list.len() > 1, share=True)
        games, paid = min(run.games.height, MOST_GAMES), found["payer"].count()
        return cls(_flows(found), games, found.height, paid, answered, max(found["owed"]))

    def describe(self) -> Words:
        return Words(
            f"A penalty of extra cards is passed on to the next player in {how_many(self.answered.value, 'case')}",
            f"In {amount(self.games, 'game')}, {amount(self.chains, 'draw chain')} began, and somebody paid "
            f"{self.paid:,} of them. Of all that began, {self.answered} were answered at least once. "
            f"The biggest reached {self.biggest} cards.",
        )

    def meaning(self) -> str:
        return (
            "A draw card, such as a +2, starts a chain: the next player owes that many cards, unless the rules let "
            f"them add a draw card and pass the total on. The biggest chain here reached {self.biggest} cards."
        )

    def claims(self) -> dict[str, Claim]:
        return {"the share of chains that are passed on": Claim(self.answered)}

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
        headline = f"Whoever pays a draw chain picks up about {costs[fewest].value:.1f} cards with {fewest} players"
        sentence = f"Whoever pays a chain draws {costs[fewest]} cards on average with {fewest} players"
        if most == fewest:  # a small deck may allow only one table size
            return Words(headline, f"{sentence}.")
        return Words(
            f"{headline}, and {costs[most].value:.1f} with {most}", f"{sentence}, and {costs[most]} with {most}."
        )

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
        paid = _chains(run).drop_nulls(["payer", "round_winner"])
        won = estimate(paid, pl.col("payer") == pl.col("round_winner"), ["owed"], name="win_share", share=True)
        if (common := won.filter(pl.col("n") >= FEWEST_CASES)).is_empty():
            return Nothing(won, "Too few chains were paid in these games to tell.")
        return cls(won, common, run.game.players)

    def describe(self) -> Words:
        won = by_key(self.common, "owed", "win_share", share=True)
        least, most = min(won), max(won)
        return Words(
            f"A player who picks up {least} cards still wins {how_many(won[least].value, 'round')}; "
            f"after {most}, {how_many(won[most].value, 'round')}",
            f"A player who had taken {least} cards won the round {won[least]} of the time, and one that had taken "
            f"{most}, {won[most]}. "
            "This is an association, not a cause: a player who has to pay also holds different cards.",
        )

    def meaning(self) -> str:
        return (
            f"An even share is {how_many(1 / self.players, 'round')}. The penalty is not the only cause: "
            "a player who has to pay also holds different cards."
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
HEADINGS = {
    "chain-growth": "Are penalties passed on?",
    "chain-cost": "What does a penalty cost?",
    "after-a-chain": "Can you win after one?",
}


# What a simulation of Grimy can be asked.

ANALYSIS = Analysis(frames=FRAMES, questions=QUESTIONS, headings=HEADINGS, card_kind=card_kind)

"""What a simulation of Grimy can be asked: its frames for `run.frame`, and its questions for `run.answer`."""

import polars as pl

from cardlab.basics.english import amount, figure, points
from cardlab.drawing.plot import Plot
from cardlab.games.grimy.picture import ENDINGS
from cardlab.games.grimy.rules.cards import is_wild_card
from cardlab.lab.analysis import Analysis
from cardlab.lab.answer import Answer, Claim, nothing
from cardlab.lab.run import Run, once_per_run, varied
from cardlab.lab.stats import by_key, means, overall
from cardlab.lab.wording import headline, how_many

# Frames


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


# Questions

MOST_GAMES = 50_000  # enough for narrow intervals, and a frame that stays small
FEWEST_CASES = 30
THINNEST_BAND = 0.003
NO_CHAINS = "No draw chain was played in these games."


@once_per_run
def _chains(run: Run) -> pl.DataFrame:
    return chains(run, MOST_GAMES)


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
        means(by_game, "chains", keys, name="share", weight=pl.col("all"), share=True, unit=None)
        .with_columns(chains=(pl.col("share") * pl.col("n")).round().cast(int))
        .drop("n")
    )


def _flow_chart(title: str, flows: pl.DataFrame) -> Plot:
    target = pl.col("target")
    total = pl.col("share").sum().over("target").map_elements(lambda share: figure(share, percent=True), pl.String)
    end = pl.format("{} ({})", target.str.replace(" all", ""), total)
    error = max(*(flows["high"] - flows["share"]), *(flows["share"] - flows["low"]))
    shown = flows.filter(pl.col("share") >= THINNEST_BAND)
    return Plot(
        "flow", title, "source", "target",
        value="share",
        percent=True,
        subtitle=f"A band's width is its share of all chains, to within {points(error)} (95%). "
        f"Those under {THINNEST_BAND:.1%} are left out.",
        data=shown.with_columns(target=pl.when(target.str.ends_with("owed")).then(target).otherwise(end)),
    )  # fmt: skip


def chain_growth(run: Run) -> Answer:
    """From each running total, the share of all chains that go on to each next total or ending."""
    if (found := _chains(run)).is_empty():
        return nothing(found, NO_CHAINS)
    flows, biggest = _flows(found), max(found["owed"])
    answered = overall(found, pl.col("totals").list.len() > 1, share=True)
    title = f"A penalty of extra cards is passed on to the next player in {how_many(answered.value, 'case')}"
    return Answer(
        flows,
        f"In {amount(min(run.games.height, MOST_GAMES), 'game')}, {amount(found.height, 'draw chain')} began, and "
        f"somebody paid {found['payer'].count():,} of them. Of all that began, {answered} were answered at least once. "
        f"The biggest reached {biggest} cards.",
        _flow_chart(title, flows),
        meaning="A draw card, such as a +2, starts a chain: the next player owes that many cards, unless the rules let "
        f"them add a draw card and pass the total on. The biggest chain here reached {biggest} cards.",
        claims={"the share of chains that are passed on": Claim(answered)},
    )


def chain_cost(run: Run) -> Answer:
    """Cards drawn for each chain that is paid, at every table size that the deck allows."""
    games = pl.concat(
        varied(run, MOST_GAMES, players=size).games.select("chain_cards", "chains", players=pl.lit(size))
        for size in run.game.at_each_size()
    )
    sizes = means(games, "chain_cards", ["players"], name="cards", weight=pl.col("chains"), unit=None)
    if not (costs := by_key(sizes, "players", "cards")):
        return nothing(sizes, NO_CHAINS)
    fewest, most = min(costs), max(costs)
    title = f"Whoever pays a draw chain picks up about {costs[fewest].value:.1f} cards with {fewest} players"
    text = f"Whoever pays a chain draws {costs[fewest]} cards on average with {fewest} players"
    if most > fewest:  # a small deck may allow only one table size
        title += f", and {costs[most].value:.1f} with {most}"
        text += f", and {costs[most]} with {most}"
    note = "Whiskers show 95% intervals."
    plot = Plot("lines", title, "players", "cards", "Players", "Cards drawn per chain", subtitle=note)
    return Answer(sizes, f"{text}.", plot)


def after_a_chain(run: Run) -> Answer:
    """How often the seat that paid a chain of each size went on to win the round."""
    paid = _chains(run).drop_nulls(["payer", "round_winner"])
    sizes = means(paid, pl.col("payer") == pl.col("round_winner"), ["owed"], name="win_share", share=True)
    if _chains(run).is_empty():
        return nothing(sizes, NO_CHAINS)
    if (common := sizes.filter(pl.col("n") >= FEWEST_CASES)).is_empty():
        return Answer(sizes, "Too few chains were paid in these games to tell.", status="too-few")
    won, even = by_key(common, "owed", "win_share", share=True), 1 / run.game.players
    least, most = min(won), max(won)
    title = f"A player who picks up {least} cards still wins {how_many(won[least].value, 'round')}"
    text = f"A player who had taken {least} cards won the round {won[least]} of the time"
    if most > least:
        title += f"; after {most}, {how_many(won[most].value, 'round')}"
        text += f", and one that had taken {most}, {won[most]}"
    plot = Plot(
        "bars", headline(title), "owed", "win_share", "Cards taken", "Rounds won afterwards",
        percent=True,
        reference=(even, "an even share"),
        subtitle="An association, not a cause. Lines show 95% intervals.",
        data=common.cast({"owed": pl.String}),
    )  # fmt: skip
    other_cause = "a player who has to pay also holds different cards"
    return Answer(
        sizes,
        f"{text}. This is an association, not a cause: {other_cause}.",
        plot,
        meaning=f"An even share is {how_many(even, 'round')}. The penalty is not the only cause: {other_cause}.",
    )


ANALYSIS = Analysis(
    frames={"chains": chains},
    questions={"chain-growth": chain_growth, "chain-cost": chain_cost, "after-a-chain": after_a_chain},
    headings={
        "chain-growth": "Are penalties passed on?",
        "chain-cost": "What does a penalty cost?",
        "after-a-chain": "Can you win after one?",
    },
    card_kind=card_kind,
)

"""What a simulation says about draw chains, for `run.answer`."""

import polars as pl

from cardlab.analysis.answer import Answer, Plot
from cardlab.analysis.simulation import Run
from cardlab.analysis.stats import estimate, figure, points, with_interval
from cardlab.basics.english import amount
from cardlab.engine.errors import BadValue
from cardlab.games.grimy.analysis.frames import chains

MOST_GAMES = 50_000  # enough for narrow intervals, and a frame that stays small
FEWEST_CASES = 30
NO_CHAINS = "No draw chain was played in these games."


def chain_growth(run: Run) -> Answer:
    """From each running total, the share of all chains that go on to each next total or ending."""
    found = chains(run, MOST_GAMES)
    if found.is_empty():
        return Answer(found, NO_CHAINS, None)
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
    flows = (
        estimate(by_game, "chains", keys, name="share", weight=pl.col("all"), share=True, unit=None)
        .with_columns(chains=(pl.col("share") * pl.col("n")).round().cast(int))
        .drop("n")
    )
    stacked = estimate(found, pl.col("totals").list.len() > 1, share=True).row(0, named=True)
    sentence = (
        f"Of {amount(found.height, 'draw chain')}, {with_interval(stacked, percent=True)} were answered at least "
        f"once. The biggest reached {found['owed'].max()!s} cards."
    )
    shown, target = flows.filter(pl.col("share") >= 0.003), pl.col("target")
    total = pl.col("share").sum().over("target").map_elements(lambda share: figure(share, percent=True), pl.String)
    end = pl.format("{} ({})", target.str.replace(" all", ""), total)
    error = max(*(flows["high"] - flows["share"]), *(flows["share"] - flows["low"]))
    plot = Plot(
        "flow",
        f"{figure(stacked['value'], percent=True)} of draw chains grow beyond their first card",
        "source",
        "target",
        value="share",
        percent=True,
        subtitle=f"A band's width is its share of all chains, to within {points(error)} (95%). "
        "Those under 0.3% are left out.",
        data=shown.with_columns(target=pl.when(target.str.ends_with("owed")).then(target).otherwise(end)),
    )
    return Answer(flows, sentence, plot)


def chain_cost(run: Run) -> Answer:
    """Cards drawn for each chain that is paid, at every table size that the deck allows."""
    parts = []
    for players in range(2, 7):
        try:
            games = run._varied(MOST_GAMES, players=players).games
        except BadValue:
            continue
        parts.append(games.select("chain_cards", "chains", players=pl.lit(players)))
    sizes = estimate(pl.concat(parts), "chain_cards", ["players"], name="cards", weight=pl.col("chains"), unit=None)
    if sizes.is_empty():
        return Answer(sizes, NO_CHAINS, None)
    fewest, most = sizes.row(0, named=True), sizes.row(-1, named=True)
    several = sizes.height > 1  # a small deck may allow only one table size
    sentence = (
        f"Whoever pays a chain draws {with_interval(fewest, 'cards')} cards on average with {fewest['players']} players"
        + f", and {with_interval(most, 'cards')} with {most['players']}" * several
        + "."
    )
    title = f"A chain costs {figure(fewest['cards'])} cards with {fewest['players']} players"
    title += f", and {figure(most['cards'])} with {most['players']}" * several
    return Answer(
        sizes,
        sentence,
        Plot(
            "lines",
            title,
            "players",
            "cards",
            "Players",
            "Cards drawn per chain",
            subtitle="Whiskers show 95% intervals.",
        ),
    )


def after_a_chain(run: Run) -> Answer:
    """How often the seat that paid a chain of each size went on to win the round."""
    paid = chains(run, MOST_GAMES).drop_nulls(["payer", "round_winner"])
    won = estimate(paid, pl.col("payer") == pl.col("round_winner"), ["owed"], name="win_share", share=True)
    common = won.filter(pl.col("n") >= FEWEST_CASES)
    if common.is_empty():
        return Answer(won, "Too few chains were paid in these games to tell.", None)
    least, most = common.row(0, named=True), common.row(-1, named=True)
    sentence = (
        f"A seat that had taken {least['owed']} cards won the round {with_interval(least, 'win_share', percent=True)} "
        f"of the time, and one that had taken {most['owed']}, {with_interval(most, 'win_share', percent=True)}. "
        "This is an association, not a cause: a seat that has to pay also differs in the cards it holds."
    )
    plot = Plot(
        "bars",
        f"After taking {least['owed']} cards a seat wins {figure(least['win_share'], percent=True)} of rounds; "
        f"after {most['owed']}, {figure(most['win_share'], percent=True)}",
        "owed",
        "win_share",
        "Cards taken",
        "Rounds won afterwards",
        percent=True,
        reference=(1 / run.game.players, "an even share"),
        subtitle="An association, not a cause. Lines show 95% intervals.",
        data=common.cast({"owed": pl.String}),
    )
    return Answer(won, sentence, plot)


QUESTIONS = {"chain-growth": chain_growth, "chain-cost": chain_cost, "after-a-chain": after_a_chain}

"""What a simulation says about fights and endings, for `run.answer`."""

import polars as pl

from cardlab.analysis.answer import Answer, Plot
from cardlab.analysis.simulation import Run
from cardlab.analysis.stats import estimate, figure, shares, with_interval
from cardlab.basics.english import amount
from cardlab.games.gridgrind.analysis.frames import fights

MOST_GAMES = 30_000  # enough for narrow intervals, and a frame that stays small
FEWEST_CASES = 30
WIDEST_LEAD = 9  # bigger leads are counted with this one
NO_FIGHTS = "No fight reached Compare in these games."
ENDINGS = pl.Enum(["first-turn win", "later, a Mighty 1 opens a column", "a column is ground empty", "draw", "capped"])


def _share(rows: pl.DataFrame, value: str) -> tuple[str, str] | None:
    """How often something is so: in brief, and with its interval."""
    if rows.is_empty():
        return None
    row = estimate(rows, value, share=True).row(0, named=True)
    return figure(row["value"], percent=True), with_interval(row, percent=True)


def fight_outcomes(run: Run) -> Answer:
    """How often the attacker wins, by the values of the two front cards."""
    found = fights(run, MOST_GAMES)
    if not (overall := _share(found, "won")):
        return Answer(found, NO_FIGHTS, None)
    cells = estimate(found, "won", ["attacker_value", "defender_value"], name="win_share", share=True)
    lead = pl.col("attacker_value") - pl.col("defender_value")
    cases = {"the higher card": lead > 0, "an equal one": lead == 0, "the lower one": lead < 0}
    parts = [f"{share[1]} with {name}" for name, case in cases.items() if (share := _share(found.filter(case), "won"))]
    sentence = (
        f"Attackers won {overall[1]} of {amount(found.height, 'fight')}: {'; '.join(parts)}. "
        "Supports make the difference, and these are only the fights that the bots chose."
    )
    ones = run.game.options["ones_are_mighty"] and 1 in (*cells["attacker_value"], *cells["defender_value"])
    caveat = " A 1 that is about to lose can strike instead, and then its fight is not counted." * ones
    # Every pair has a row, so that both axes run in order whichever cells are blank.
    values = [cells.select(pl.col(name).unique().sort()) for name in ("attacker_value", "defender_value")]
    pairs = values[0].join(values[1], how="cross", maintain_order="left_right")
    shown = pairs.join(cells.filter(pl.col("n") >= FEWEST_CASES), pairs.columns, "left", maintain_order="left")
    higher = _share(found.filter(lead > 0), "won")
    plot = Plot(
        "heat",
        f"Attackers win {overall[0]} of fights" + (f", {higher[0]} with the higher card" if higher else ""),
        "defender_value",
        "attacker_value",
        "Defending card's value",
        "Attacking card's value",
        value="win_share",
        percent=True,
        subtitle=f"Share won by the attacker; hover for its 95% interval. Blank: under {FEWEST_CASES} fights.{caveat}",
        data=shown.with_columns(pl.col("low").fill_null(0), pl.col("high").fill_null(1)),
    )
    return Answer(cells, sentence + caveat, plot)


def flips(run: Run) -> Answer:
    """Of the fights that the attacker was winning, the share that the flip turned, by the size of the lead."""
    found = fights(run, MOST_GAMES).filter(pl.col("won") | pl.col("turned"))
    if not (overall := _share(found, "turned")):
        return Answer(found, "No attacker was winning a fight in these games, so no flip could turn one.", None)
    lead = (pl.col("attack") - pl.col("defence") + pl.col("flip")).clip(upper_bound=WIDEST_LEAD)
    turned = estimate(found.with_columns(lead=lead), "turned", ["lead"], name="turned_share", share=True)
    least = turned.row(0, named=True)
    sentence = (
        f"Of {amount(found.height, 'fight')} that the attacker was winning, the defender's flip turned {overall[1]}. "
        f"With a lead of {least['lead']} it turned {with_interval(least, 'turned_share', percent=True)}."
    )
    plot = Plot(
        "bars",
        f"The flip turns {overall[0]} of the fights that the attacker was winning",
        "lead",
        "turned_share",
        "Lead before the flip, in points",
        "Fights turned",
        percent=True,
        data=turned.with_columns(pl.col("lead").cast(pl.String).replace(str(WIDEST_LEAD), f"{WIDEST_LEAD} or more")),
    )
    return Answer(turned, sentence, plot)


def endings(run: Run) -> Answer:
    """How games end. A Mighty 1 opens a column if the winner struck into it in the last turn."""
    events, kind = run.events("began", "struck", "broke-through", games=MOST_GAMES), pl.col("kind")
    events = events.with_columns(pl.col("turn").forward_fill())
    strikes = events.filter(kind == "struck").select("game", "turn", "seat", target=pl.col("victim_slot").str.head(1))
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
    found = shares(games, "ending", unit=None)
    at_once, by_ones, by_grinding, drawn, stopped = found.iter_rows(named=True)

    def said(row: dict[str, float]) -> str:
        return with_interval(row, "share", percent=True)

    sentence = (
        f"Of {amount(games.height, 'game')}, {said(at_once)} were won in the first turn, by Mighty 1s. "
        f"In {said(by_ones)} a Mighty 1 opened the column in a later turn, "
        f"in {said(by_grinding)} it was already empty, and {said(drawn)} were drawn."
        + (f" The move limit stopped {said(stopped)}." if stopped["share"] else "")
    )
    plot = Plot(
        "dots",
        f"{figure(at_once['share'], percent=True)} of games are won in the very first turn",
        "ending",
        "share",
        y_title="Share of games",
        percent=True,
        data=found.filter((pl.col("ending") != "capped") | (pl.col("share") > 0)).cast({"ending": pl.String}),
    )
    return Answer(found, sentence, plot)


QUESTIONS = {"endings": endings, "fight-outcomes": fight_outcomes, "flips": flips}

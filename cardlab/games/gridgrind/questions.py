"""What a simulation of GridGrind can be asked: its frames for `run.frame`, and its questions for `run.answer`."""

import polars as pl

from cardlab.basics.english import amount
from cardlab.drawing.plot import Plot
from cardlab.engine.events import word
from cardlab.games.gridgrind.rules.state import Ending
from cardlab.lab.analysis import Analysis
from cardlab.lab.answer import Answer, Claim, nothing
from cardlab.lab.run import Run, once_per_run
from cardlab.lab.stats import by_key, means, overall, shares
from cardlab.lab.wording import how_many, sentence

# Frames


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


# Questions

MOST_GAMES = 30_000  # enough for narrow intervals, and a frame that stays small
FEWEST_CASES = 30
WIDEST_LEAD = 9  # bigger leads are counted with this one
ENDINGS = ("first-turn win", "later, a Mighty 1 opens a column", "a column is ground empty", "draw", "capped")
BY_A_RULE = "house rule"
HIGHER = "the higher card"
MIGHTY = "A Mighty 1 is a face-up 1, which can be given up to destroy any of the opponent's cards."


@once_per_run
def _fights(run: Run) -> pl.DataFrame:
    return fights(run, MOST_GAMES)


def card_kind(name: str) -> str:
    """Such as "a 5 (↖↗)", for 5LR. The selector keeps an arrow from turning into an emoji."""
    value = name.rstrip("LFR-")
    arrows = "".join(f"{sign}\ufe0e" for letter, sign in zip("LFR", "↖↑↗", strict=True) if letter in name)
    return f"{'an' if value[0] == '8' or value in ('11', '18') else 'a'} {value} ({arrows or 'no arrows'})"


def _heat_map(title: str, cells: pl.DataFrame, *, mighty: bool) -> Plot:
    # The fights that a Mighty 1 stays in are mostly those that it wins, so its share would teach a falsehood.
    rows = cells.filter(pl.col("attacker_value") != 1, pl.col("defender_value") != 1) if mighty else cells
    left_out = " The 1s are left out: one that is about to lose strikes instead." if mighty else ""
    # Every pair has a row, so that both axes run in order whichever cells are blank.
    values = [rows.select(pl.col(name).unique().sort()) for name in ("attacker_value", "defender_value")]
    pairs = values[0].join(values[1], how="cross", maintain_order="left_right")
    shown = pairs.join(rows.filter(pl.col("n") >= FEWEST_CASES), pairs.columns, "left", maintain_order="left")
    return Plot(
        "heat", title, "defender_value", "attacker_value", "Defending card's value", "Attacking card's value",
        value="win_share",
        percent=True,
        subtitle="Share won by the attacker; hover for its 95% interval. "
        f"Blank: under {FEWEST_CASES} fights.{left_out}",
        data=shown.with_columns(pl.col("low").fill_null(0), pl.col("high").fill_null(1)),
    )  # fmt: skip


def fight_outcomes(run: Run) -> Answer:
    """How often the attacker wins, by the values of the two front cards."""
    if (found := _fights(run)).is_empty():
        return nothing(found, "No fight reached Compare in these games.")
    cells = means(found, "won", ["attacker_value", "defender_value"], name="win_share", share=True)
    lead = pl.col("attacker_value") - pl.col("defender_value")
    cases = {HIGHER: lead > 0, "an equal one": lead == 0, "the lower one": lead < 0}
    won = overall(found, "won", share=True)
    won_with = {
        name: overall(rows, "won", share=True) for name, case in cases.items() if (rows := found.filter(case)).height
    }
    mighty = run.game.options["ones_are_mighty"] and 1 in (*cells["attacker_value"], *cells["defender_value"])
    higher = f", and {how_many(won_with[HIGHER].value, 'fight')} with {HIGHER}" if HIGHER in won_with else ""
    parts = "; ".join(f"{share} with {name}" for name, share in won_with.items())
    return Answer(
        cells,
        sentence(
            f"Attackers won {won} of {amount(found.height, 'fight')}: {parts}.",
            "These are only the fights that the bots chose.",
            "One that a Mighty 1 leaves, to strike instead, is not counted." if mighty else "",
        ),
        _heat_map(f"Attackers win {how_many(won.value, 'fight')}{higher}", cells, mighty=mighty),
        meaning="A fight sets one front card against another. The lower card can win, since face-up cards in the back "
        "row add their values. These are only the fights that the players chose.",
        claims={"the share of fights that attackers win": Claim(won)},
    )


def flips(run: Run) -> Answer:
    """Of the fights that the attacker was winning, the share that the flip turned, by the size of the lead."""
    if (found := _fights(run).filter(pl.col("won") | pl.col("turned"))).is_empty():
        return nothing(found, "No attacker was winning a fight in these games, so no flip could turn one.")
    if not run.game.options["flips_per_turn"]:
        return nothing(found.clear(), "Under these rules the defender turns up no card.")
    lead = (pl.col("attack") - pl.col("defence") + pl.col("flip")).clip(upper_bound=WIDEST_LEAD)
    leads = means(found.with_columns(lead=lead), "turned", ["lead"], name="turned_share", share=True)
    turned, by_lead = overall(found, "turned", share=True), by_key(leads, "lead", "turned_share", share=True)
    title = f"Turning up a hidden card saves the defender in {how_many(turned.value, 'losing fight')}"
    data = leads.with_columns(pl.col("lead").cast(pl.String).replace(str(WIDEST_LEAD), f"{WIDEST_LEAD} or more"))
    across = "Lead before the flip, in points"
    return Answer(
        leads,
        f"Of {amount(found.height, 'fight')} that the attacker was winning, the defender's flip turned {turned}. "
        f"With a lead of {min(by_lead)} it turned {by_lead[min(by_lead)]}.",
        Plot("bars", title, "lead", "turned_share", across, "Fights turned", percent=True, data=data),
        meaning="Once the attacks are declared, the defender turns up a card in their back row, and its value may join "
        "a fight. That is the flip. It is why an attack that looks safe can fail.",
        claims={"the share of fights that the flip turns": Claim(turned)},
    )


def _opened_by_a_one(run: Run) -> pl.Expr:
    """Whether the winner struck into the winning column in the last turn, for the run's first games."""
    events, kind = run.events("began", "struck", "broke-through", games=MOST_GAMES), pl.col("kind")
    events = events.with_columns(pl.col("turn").forward_fill())
    strikes = events.filter(kind == "struck").select("game", "turn", "seat", target=pl.col("victim_slot").str.head(1))
    opened = events.filter(kind == "broke-through").join(strikes, strikes.columns, "semi")
    return pl.col("game").is_in(opened["game"].implode())


def endings(run: Run) -> Answer:
    """How games end."""
    first, mighty, ground, draw, capped = map(pl.lit, ENDINGS)
    rules = [name for name in run.game.definition.columns["ending"].labels if name not in map(word, Ending)]
    games = run.games.head(MOST_GAMES).select(
        "game",
        ending=pl.when(pl.col("outcome") == "capped")
        .then(capped)
        .when(pl.col("ending").cast(pl.String).is_in(rules))
        .then(pl.lit(BY_A_RULE))
        .when(pl.col("outcome") == "drawn")
        .then(draw)
        .when(pl.col("turns") == 1)
        .then(first)
        .when(_opened_by_a_one(run))
        .then(mighty)
        .otherwise(ground)
        .cast(pl.Enum([*ENDINGS, BY_A_RULE] if rules else ENDINGS)),
    )
    frame = shares(games, "ending", unit=None)
    found = by_key(frame, "ending", "share", share=True)
    at_once, by_ones, by_grinding, drawn, stopped, *by_rules = found.values()
    meaning = "A game is won by attacking a column that has no card left."
    if at_once.value or by_ones.value:
        meaning += f" {MIGHTY} It clears the winning column in {how_many(at_once.value + by_ones.value)}."
    if at_once.value:
        meaning += " In a first-turn win, the loser never gets to attack."
    plot = Plot(
        "dots", f"The very first turn decides {how_many(at_once.value)}", "ending", "share", "", "Share of games",
        percent=True,
        data=frame.filter((pl.col("ending") != "capped") | (pl.col("share") > 0)).cast({"ending": pl.String}),
        callout=(frame["ending"][0], how_many(at_once.value)),
    )  # fmt: skip
    return Answer(
        frame,
        f"Of {amount(games.height, 'game')}, {at_once} were won in the first turn, by Mighty 1s. "
        f"In {by_ones} a Mighty 1 opened the column in a later turn, "
        f"in {by_grinding} it was already empty, and {drawn} were drawn."
        + "".join(f" A house rule ended {share}." for share in by_rules)
        + (f" The move limit stopped {stopped}." if stopped.value else ""),
        plot,
        meaning=meaning,
        claims={f"the share of games with the ending “{ending}”": Claim(share) for ending, share in found.items()},
    )


def why_early_losses(run: Run) -> str:
    early = run.games.head(MOST_GAMES).filter(outcome="won", turns=1)
    if not early["mighty_ones"].sum() or not (struck := early.filter(_opened_by_a_one(run)).height):
        return ""
    return f"{MIGHTY} One struck the winning column in {struck:,} of {amount(early.height, 'such game')}."


ANALYSIS = Analysis(
    frames={"fights": fights},
    questions={"endings": endings, "fight-outcomes": fight_outcomes, "flips": flips},
    headings={
        "endings": "How do games end?",
        "fight-outcomes": "Who wins a fight?",
        "flips": "Do hidden cards matter?",
    },
    card_kind=card_kind,
    causes={"early-losses": why_early_losses},
)

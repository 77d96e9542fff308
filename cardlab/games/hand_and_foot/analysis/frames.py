"""Hand and Foot's own frames, for `run.frame`. A round that a move cap cut short is in neither."""

import polars as pl

from cardlab.analysis.simulation import Run
from cardlab.games.hand_and_foot.definition import options_of
from cardlab.games.hand_and_foot.rules.cards import JOKER, RED_THREE, THREE, TWO

# The lines of a score sheet, by the events that count them.
PLACES = {
    "counted-book": "books",
    "counted-set": "open_sets",
    "counted-hand": "hands",
    "counted-foot": "feet",
    "counted-cut": "cuts",
    "counted-bonus": "bonuses",
}
_KEYS = ["game", "round", "team"]


def counted(run: Run, games: int | None = None) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Both frames, from one replay of the games."""
    events, kind = run.events(*PLACES, "went-out", "ran-out", "scored", games=games), pl.col("kind")
    values = options_of(run.game).values

    def points_from(cards: str, usual: int, special_cards: str, special: int) -> pl.Expr:
        """A line's points from its 3s, some of which are red; or from its wilds, some of which are Jokers."""
        count, specials = pl.col(cards).fill_null(0), pl.col(special_cards).fill_null(0)
        return pl.col("points").sign() * ((count - specials) * values[usual] + specials * values[special])

    lines = (
        events.with_columns(round=pl.col("round").forward_fill())
        .filter(kind.is_in(list(PLACES)))
        .select(
            *_KEYS,
            "seat",
            place=kind.replace_strict(PLACES, return_dtype=pl.Enum(list(PLACES.values()))),
            rank="rank",
            cards="cards",
            points="points",
            from_threes=points_from("threes", THREE, "red_threes", RED_THREE),
            from_wilds=points_from("wilds", TWO, "jokers", JOKER),
        )
    )
    sums = lines.group_by(_KEYS).agg(
        *(pl.col("points").filter(pl.col("place") == place).sum().alias(place) for place in PLACES.values()),
        pl.col("from_threes", "from_wilds").sum(),
    )
    endings = events.filter(kind.is_in(["went-out", "ran-out"])).select(
        "game", "round", ending="kind", out=pl.when(kind == "went-out").then("seat")
    )
    rounds = (
        events.filter(kind == "scored")
        .select(*_KEYS, "points", "total", "needed", opened_in=pl.when(pl.col("turn") > 0).then("turn"))
        .join(endings, ["game", "round"], maintain_order="left")
        .join(sums, _KEYS, maintain_order="left")
    )
    return lines, rounds


def lines(run: Run, games: int | None = None) -> pl.DataFrame:
    """A row for each line of each score sheet."""
    return counted(run, games)[0]


def rounds(run: Run, games: int | None = None) -> pl.DataFrame:
    """A row for each team in each round. `opened_in` is null if the team never opened."""
    return counted(run, games)[1]


FRAMES = {"rounds": rounds, "lines": lines}

"""What a simulation says about Hand and Foot's points, openings and rounds, for `run.answer`."""

from collections.abc import Callable
from functools import wraps
from weakref import WeakKeyDictionary

import polars as pl

from cardlab.analysis.answer import Answer, Plot
from cardlab.analysis.simulation import Run
from cardlab.analysis.stats import estimate, figure, shares, with_interval
from cardlab.basics.english import amount, listed
from cardlab.games.hand_and_foot.analysis.frames import counted

MOST_MOVES = 10_000_000  # replayed, once for all the questions
LAST_TURN = 12  # that the chart of openings shows
_OTHER = pl.col("points") - pl.col("from_threes") - pl.col("from_wilds")
_replayed = WeakKeyDictionary[Run, tuple[pl.DataFrame, pl.DataFrame]]()


def _about_rounds(answer: Callable[[pl.DataFrame, pl.DataFrame], Answer]) -> Callable[[Run], Answer]:
    """Give a question the score sheets' lines and the rounds, of the run's first games."""

    @wraps(answer)
    def question(run: Run) -> Answer:
        if run not in _replayed:
            _replayed[run] = counted(run, max(int((run.games["moves"].cum_sum() <= MOST_MOVES).sum()), 1))
        lines, rounds = _replayed[run]
        if rounds.is_empty():
            return Answer(rounds, "No round was finished in these games.", None)
        return answer(lines, rounds)

    return question


def _with_result(rounds: pl.DataFrame) -> pl.DataFrame:
    """The rounds of games that did not end level, with `ahead` for the team that finished ahead."""
    final = pl.col("total").last().over("game", "team")
    ranked = rounds.with_columns(final=final).with_columns(ahead=pl.col("final") > pl.col("final").min().over("game"))
    return ranked.filter(pl.col("ahead").any().over("game"))


@_about_rounds
def what_decides(lines: pl.DataFrame, rounds: pl.DataFrame) -> Answer:
    """The gap between the final scores, split by where its points came from."""
    sources = {
        "3s": pl.col("from_threes"),
        "wilds": pl.col("from_wilds"),
        "other cards": _OTHER - pl.col("cuts") - pl.col("bonuses"),
        "bonuses": pl.col("bonuses"),
        "exact cuts": pl.col("cuts"),
    }
    side = pl.when("ahead").then(1).otherwise(-1)
    leads = _with_result(rounds).group_by("game", maintain_order=True)
    gaps = leads.agg((side * points).sum().alias(name) for name, points in {"all": pl.col("points"), **sources}.items())
    if gaps.is_empty():
        return Answer(gaps, "Every game ended level.", None)
    found = pl.concat(
        estimate(gaps, name, name="share", weight=pl.col("all")).select(
            pl.lit(name).alias("source"), "share", "low", "high"
        )
        for name in sources
    )
    threes, rival = found.row(0, named=True), found[1:].sort("share", maintain_order=True).row(-1, named=True)
    alone, needed = (
        with_interval(estimate(gaps, test, share=True).row(0, named=True), percent=True)
        for test in (pl.col("3s") > 0, pl.col("3s") >= pl.col("all"))
    )
    sentence = (
        f"Over {amount(gaps.height, 'game')}, the 3s make up {with_interval(threes, 'share', percent=True)} of the "
        f"final margin, and {rival['source']} {with_interval(rival, 'share', percent=True)}. The team that finished "
        f"ahead did better on 3s in {alone} of games, and in {needed} it would not have been ahead without them. "
        "This recounts the games as they were played: with other values, play would differ too."
    )
    title = (
        f"The 3s make up {figure(threes['share'], percent=True)} of the final margin; "
        f"{rival['source']}, {figure(rival['share'], percent=True)}"
    )
    plot = Plot("bars", title, "source", "share", "Source of points", "Share of the final margin", percent=True)
    return Answer(found, sentence, plot)


@_about_rounds
def points(lines: pl.DataFrame, rounds: pl.DataFrame) -> Answer:
    """A team's points in an average round, by where the cards lay and what they were."""
    games = rounds.group_by("game", maintain_order=True).agg(sheets=pl.len())
    kinds = {"3s": pl.col("from_threes"), "wilds": pl.col("from_wilds"), "other": _OTHER}
    places = {
        "books": "books", "open sets": "open_sets", "hands": "hands", "unplayed feet": "feet",
        "exact cuts": "cuts", "bonuses": "bonuses",
    }  # fmt: skip

    def mean(value: pl.Expr, place: str | None = None) -> pl.DataFrame:
        chosen = lines if place is None else lines.filter(pl.col("place") == place)
        sums = games.join(chosen.group_by("game").agg(sum=value.sum()), "game", "left", maintain_order="left")
        return estimate(sums.fill_null(0), "sum", name="points", weight=pl.col("sheets"))

    found = pl.concat(
        mean(value, place).select(pl.lit(name).alias("place"), pl.lit(kind).alias("cards"), pl.all())
        for name, place in places.items()
        for kind, value in kinds.items()
        if kind == "other" or place not in ("cuts", "bonuses")
    )
    total, threes, wilds, feet = (
        with_interval(each.row(0, named=True), "points", signed=True)
        for each in (mean(pl.col("points")), mean(kinds["3s"]), mean(kinds["wilds"]), mean(pl.col("points"), "feet"))
    )
    sentence = (
        f"A team scores {total} in an average round. Gains and losses together, 3s give {threes} and wilds {wilds}. "
        f"Unplayed feet, with the 3s and wilds in them, give {feet}."
    )
    top = found.sort(pl.col("points").abs(), maintain_order=True).row(-1, named=True)
    cards = top["cards"].replace("other", "other cards")
    what = top["place"] if top["place"] in ("exact cuts", "bonuses") else f"{cards} in {top['place']}"
    title = f"The biggest item is {what}: {figure(top['points'], signed=True)} points a round"
    return Answer(found, sentence, Plot("bars", title, "place", "points", "", "Points per team and round", "cards"))


@_about_rounds
def openings(lines: pl.DataFrame, rounds: pl.DataFrame) -> Answer:
    """The share of teams that have opened by each of their turns, for each total that was needed."""
    turns = pl.DataFrame({"turn": range(1, LAST_TURN + 1)})
    by_turn = rounds.select("game", "needed", "opened_in").join(turns, how="cross")
    opened = (pl.col("opened_in") <= pl.col("turn")).fill_null(False)
    found = estimate(by_turn, opened, ["needed", "turn"], name="opened", share=True)
    means = estimate(rounds, "opened_in", ["needed"], name="turns").rows(named=True)
    if not means:
        return Answer(found, "No team ever opened in these games.", None)
    never = estimate(rounds, pl.col("opened_in").is_null(), share=True).row(0, named=True)
    waits = listed(f"{with_interval(row, 'turns')} turns at {row['needed']} points" for row in means)
    sentence = (
        f"A team that opens takes on average {waits}, counting every partner's turns. "
        f"A team never opened in {with_interval(never, percent=True)} of its rounds."
    )
    title = "Opening takes " + listed(f"{figure(row['turns'])} turns at {row['needed']} points" for row in means)
    data = found.with_columns(needed=pl.format("{} needed", "needed"))
    plot = Plot(
        "lines", title, "turn", "opened", "The team's turns in the round", "Teams that have opened", "needed",
        percent=True, subtitle="Bars show 95% intervals.", data=data,
    )  # fmt: skip
    return Answer(found, sentence, plot)


@_about_rounds
def round_endings(lines: pl.DataFrame, rounds: pl.DataFrame) -> Answer:
    """Whether somebody went out, and if so whether that team scored more than the other."""
    kinds = ["went out, and scored more", "went out, but did not score more", "the stock ran out"]
    side = pl.when(pl.col("out") % 2 == pl.col("team")).then(1).otherwise(-1)
    ended = rounds.group_by("game", "round", maintain_order=True).agg(
        pl.col("out").first(), lead=(side * pl.col("points")).sum()
    )
    kind = pl.when(pl.col("out").is_null()).then(2).when(pl.col("lead") > 0).then(0).otherwise(1)
    found = shares(
        ended.with_columns(ending=kind.replace_strict(range(3), kinds, return_dtype=pl.Enum(kinds))), "ending"
    )
    out = estimate(ended, pl.col("out").is_not_null(), share=True).row(0, named=True)
    sentence = (
        f"Somebody went out in {with_interval(out, percent=True)} of {amount(ended.height, 'round')}; in the rest the "
        f"stock ran out. In {with_interval(found.row(1, named=True), 'share', percent=True)} of rounds a team went "
        "out, yet scored no more than the other."
    )
    title = f"{figure(out['value'], percent=True)} of rounds end with a player going out"
    return Answer(found, sentence, Plot("bars", title, "ending", "share", "", "Share of rounds", percent=True))


@_about_rounds
def score_race(lines: pl.DataFrame, rounds: pl.DataFrame) -> Answer:
    """The two teams' scores round by round, in games of the median length."""
    ranked = _with_result(rounds).with_columns(length=pl.col("round").max().over("game"))
    if ranked.is_empty():
        return Answer(ranked, "Every game ended level.", None)
    firsts = ranked.filter(pl.col("round") == 1)
    length = int(firsts["length"].quantile(0.5, "lower") or 1)
    usual = ranked.filter(pl.col("length") == length).with_columns(
        team=pl.when("ahead").then(pl.lit("finished ahead")).otherwise(pl.lit("finished behind"))
    )
    found = estimate(usual, "total", ["team", "round"], name="score")
    ahead, behind = found.filter(pl.col("round") == length).rows(named=True)
    sentence = (
        f"The median game lasted {amount(length, 'round')}. Such games ended, on average, "
        f"{with_interval(ahead, 'score')} to {with_interval(behind, 'score')}."
    )
    title = f"A game of {amount(length, 'round')} ends {figure(ahead['score'])} to {figure(behind['score'])}"
    leaders = firsts.filter(pl.col("total") > pl.col("total").min().over("game"))
    if length > 1 and leaders.height:
        held = estimate(leaders, "ahead", share=True).row(0, named=True)
        sentence += f" Over all games, the leaders after round 1 finished ahead in {with_interval(held, percent=True)}."
        title = f"The leaders after round 1 finish ahead in {figure(held['value'], percent=True)} of games"
    note = f"Average scores in games of {amount(length, 'round')}, the median length, with 95% intervals."
    return Answer(
        found, sentence, Plot("lines", title, "round", "score", "Round", "Score, in points", "team", subtitle=note)
    )


QUESTIONS = {
    "what-decides": what_decides,
    "points": points,
    "openings": openings,
    "round-endings": round_endings,
    "score-race": score_race,
}

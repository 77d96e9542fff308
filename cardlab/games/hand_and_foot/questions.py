"""What a simulation of Hand and Foot can be asked: its frames for `run.frame`, and its questions for `run.answer`."""

from collections.abc import Callable
from dataclasses import replace

import polars as pl

from cardlab.basics.english import amount, figure, listed
from cardlab.drawing.plot import Plot
from cardlab.engine.game import Game
from cardlab.games.hand_and_foot.definition import options_of
from cardlab.games.hand_and_foot.rules.cards import JOKER, RED_THREE, THREE, TWO
from cardlab.games.hand_and_foot.rules.state import TEAMS
from cardlab.lab.analysis import Analysis
from cardlab.lab.answer import Answer, Claim, nothing
from cardlab.lab.run import Run, games_within, once_per_run
from cardlab.lab.stats import by_key, in_row, means, overall, shares
from cardlab.lab.wording import headline, how_many, sentence

# Frames. A round that a move cap cut short is in neither.

# The lines of a score sheet, by the events that count them.
PLACES = {
    "counted-book": "books",
    "counted-set": "open_sets",
    "counted-hand": "hands",
    "counted-foot": "feet",
    "counted-cut": "cuts",
    "counted-bonus": "bonuses",
}
HOUSE_RULES = "house_rules"  # a further line, under a house rule that gives points
_KEYS = ["game", "round", "team"]


def _places(game: Game) -> dict[str, str]:
    return PLACES | ({"house-points": HOUSE_RULES} if "house_points" in game.definition.columns else {})


def counted(run: Run, games: int | None = None) -> tuple[pl.DataFrame, pl.DataFrame]:
    """A row for each line of each score sheet; and one for each team in each round, with any turn it `opened_in`."""
    places, kind, values = _places(run.game), pl.col("kind"), options_of(run.game).values
    events = run.events(*places, "went-out", "ran-out", "scored", games=games)
    scored = events.filter(kind == "scored")
    round_ = (kind == "scored").cum_sum().over("game").cast(pl.Int64) // TEAMS + 1

    def points_from(cards: str, usual: int, special_cards: str, special: int) -> pl.Expr:
        """A line's points from its 3s, some of which are red; or from its wilds, some of which are Jokers."""
        count, specials = pl.col(cards).fill_null(0), pl.col(special_cards).fill_null(0)
        return pl.col("points").sign() * ((count - specials) * values[usual] + specials * values[special])

    lines = (
        events.with_columns(round=round_, team=pl.col("team").fill_null(pl.col("seat") % TEAMS))
        .filter(kind.is_in(list(places)))
        .join(scored, _KEYS, "semi", maintain_order="left")
        .select(
            *_KEYS,
            "seat",
            place=kind.replace_strict(places, return_dtype=pl.Enum(list(places.values()))),
            rank="rank",
            cards="cards",
            points="points",
            from_threes=points_from("threes", THREE, "red_threes", RED_THREE),
            from_wilds=points_from("wilds", TWO, "jokers", JOKER),
        )
    )
    sums = lines.group_by(_KEYS).agg(
        *(pl.col("points").filter(pl.col("place") == place).sum().alias(place) for place in places.values()),
        pl.col("from_threes", "from_wilds").sum(),
    )
    endings = events.filter(kind.is_in(["went-out", "ran-out"])).select(
        "game", "round", ending="kind", out=pl.when(kind == "went-out").then("seat")
    )
    rounds = (
        scored.select(*_KEYS, "points", "total", "needed", opened_in=pl.when(pl.col("turn") > 0).then("turn"))
        .join(endings, ["game", "round"], maintain_order="left")
        .join(sums, _KEYS, maintain_order="left")
        .with_columns(points=pl.sum_horizontal(*places.values()))
    )
    return lines, rounds


# Questions

MOST_MOVES = 10_000_000  # replayed, once for all the questions
LAST_TURN = 12  # that the chart of openings shows
ALL_LEVEL = "Every game ended level."
_OTHER = pl.col("points") - pl.col("from_threes") - pl.col("from_wilds")


@once_per_run
def _counted(run: Run) -> tuple[pl.DataFrame, pl.DataFrame]:
    return counted(run, games_within(run, MOST_MOVES))


def _about_rounds(ask: Callable[[Run, pl.DataFrame, pl.DataFrame], Answer]) -> Callable[[Run], Answer]:
    """Give a question the score sheets' lines and the rounds, of the run's first games."""

    def question(run: Run) -> Answer:
        lines, rounds = _counted(run)
        return ask(run, lines, rounds) if rounds.height else nothing(rounds, "No round was finished in these games.")

    return question


def _with_result(rounds: pl.DataFrame) -> pl.DataFrame:
    """The rounds of games that did not end level, with `ahead` for the team that finished ahead."""
    final = pl.col("total").last().over("game", "team")
    ranked = rounds.with_columns(final=final).with_columns(ahead=pl.col("final") > pl.col("final").min().over("game"))
    return ranked.filter(pl.col("ahead").any().over("game"))


def _part(share: float, of: str) -> str:
    """A part of a lead may be over the whole or under nothing, which reads as a mistake in figures."""
    return f"all of {of}" if share >= 0.995 else f"none of {of}" if share <= 0 else f"{share:.0%} of {of}"


@_about_rounds
def what_decides(run: Run, lines: pl.DataFrame, rounds: pl.DataFrame) -> Answer:
    """The gap between the final scores, split by where its points came from."""
    sources = {
        "3s": pl.col("from_threes"),
        "wilds": pl.col("from_wilds"),
        "other cards": _OTHER - pl.col("cuts") - pl.col("bonuses"),
        "bonuses": pl.col("bonuses"),
        "exact cuts": pl.col("cuts"),
    }
    if HOUSE_RULES in rounds.columns:
        sources |= {"other cards": sources["other cards"] - pl.col(HOUSE_RULES), "house rules": pl.col(HOUSE_RULES)}
    side, parts = pl.when("ahead").then(1).otherwise(-1), {"all": pl.col("points"), **sources}
    games = _with_result(rounds).group_by("game", maintain_order=True)
    if (gaps := games.agg((side * part).sum().alias(name) for name, part in parts.items())).is_empty():
        return nothing(gaps, ALL_LEVEL)
    # A part of the margin may be negative, so it is written as a share but does not get a share's interval.
    found = {name: replace(overall(gaps, name, weight=pl.col("all")), share=True) for name in sources}
    needed = overall(gaps, pl.col("3s") >= pl.col("all"), share=True)
    (_, threes), *others = found.items()
    name, rival = max(reversed(others), key=lambda source: source[1].value)

    all_stopped = (run.games["outcome"] == "capped").all()  # so that a lead is no win
    lead = "lead when play was stopped" if all_stopped else "final lead"
    title = f"the 3s make up the whole {lead}"
    if threes.value < 0.995:
        title = f"the 3s make up {_part(threes.value, f'the {lead}')}, and {name} {_part(rival.value, 'it')}"
    plot = Plot(
        "bars", headline(f"nobody won a game; {title}" if all_stopped else title),
        "source", "share", "Source of points", "Share of the final lead",
        percent=True, callout=("3s", f"{threes.value:.0%}"),
    )  # fmt: skip
    passes = any(each.value > 1 for each in found.values())
    return Answer(
        pl.DataFrame({"source": name, **each.columns("share")} for name, each in found.items()),
        sentence(
            f"Over {amount(gaps.height, 'game')}, the 3s make up {threes} of the final margin, and {name} {rival}.",
            f"In {needed} of games, the team that finished ahead would not have been ahead without the 3s.",
            "This only recounts the games: with other values, play would differ too.",
        ),
        plot,
        meaning="We split the gap between the final scores by the cards that earned it. Without the points for 3s, the "
        f"other team would have been level or ahead in {how_many(needed.value)}. Wilds are the 2s and Jokers."
        + (" A part can pass 100%, since other cards can count the other way." if passes else ""),
        claims={f"the share of the lead from {name}": Claim(share) for name, share in found.items()},
    )


@_about_rounds
def points(run: Run, lines: pl.DataFrame, rounds: pl.DataFrame) -> Answer:
    """A team's points in an average round, by where the cards lay and what they were."""
    games = rounds.group_by("game", maintain_order=True).agg(sheets=pl.len())
    kinds = {"3s": pl.col("from_threes"), "wilds": pl.col("from_wilds"), "other": _OTHER}
    names = {"open_sets": "open sets", "feet": "unplayed feet", "cuts": "exact cuts", HOUSE_RULES: "house rules"}

    def mean(value: pl.Expr, place: str | None = None) -> pl.DataFrame:
        chosen = lines if place is None else lines.filter(pl.col("place") == place)
        sums = games.join(chosen.group_by("game").agg(sum=value.sum()), "game", "left", maintain_order="left")
        return means(sums.fill_null(0), "sum", name="points", weight=pl.col("sheets"))

    found = pl.concat(
        mean(value, place).select(pl.lit(names.get(place, place)).alias("place"), pl.lit(kind).alias("cards"), pl.all())
        for place in _places(run.game).values()
        for kind, value in kinds.items()
        if kind == "other" or place not in ("cuts", "bonuses", HOUSE_RULES)
    )
    totals = mean(pl.col("points")), mean(kinds["3s"]), mean(kinds["wilds"]), mean(pl.col("points"), "feet")
    total, threes, wilds, feet = (in_row(each.row(0, named=True), "points") for each in totals)
    top = found.sort(pl.col("points").abs(), maintain_order=True).row(-1, named=True)
    cards = top["cards"].replace("other", "other cards")
    what = top["place"] if top["place"] in ("exact cuts", "bonuses", "house rules") else f"{cards} in {top['place']}"
    title = f"The biggest item on the score sheet is {what}: {figure(top['points'], signed=True)} points a round"
    return Answer(
        found,
        f"A team scores {total.as_change()} in an average round. Gains and losses together, 3s give "
        f"{threes.as_change()} and wilds {wilds.as_change()}. "
        f"Unplayed feet, with the 3s and wilds in them, give {feet.as_change()}.",
        Plot("bars", title, "place", "points", "", "Points per team and round", "cards"),
        meaning="A book is a finished set of one rank, and an open set an unfinished one. The foot is a player's "
        f"second hand, played after the first. In all, a team scores {total.value:,.0f} points in an average round.",
        claims={"a round's points from 3s": Claim(threes), "a team's points in a round": Claim(total)},
    )


@_about_rounds
def openings(run: Run, lines: pl.DataFrame, rounds: pl.DataFrame) -> Answer:
    """The share of teams that have opened by each of their turns, for each total that was needed."""
    by_turn = rounds.select("game", "needed", "opened_in").join(
        pl.DataFrame({"turn": range(1, LAST_TURN + 1)}), how="cross"
    )
    opened = (pl.col("opened_in") <= pl.col("turn")).fill_null(False)
    found = means(by_turn, opened, ["needed", "turn"], name="opened", share=True)
    if not (waits := by_key(means(rounds, "opened_in", ["needed"]), "needed")):
        return nothing(found, "No team ever opened in these games.")
    never, ends = overall(rounds, pl.col("opened_in").is_null(), share=True), sorted({min(waits), max(waits)})
    about = listed(f"{waits[needed].value:.1f} turns to reach {needed} points" for needed in ends)
    plot = Plot(
        "lines", f"Before it can lay anything down, a team takes about {about}",
        "turn", "opened", "The team's turns in the round", "Teams that have opened", "needed",
        percent=True,
        subtitle="Bars show 95% intervals.",
        data=found.with_columns(needed=pl.format("{} needed", "needed")),
    )  # fmt: skip
    return Answer(
        found,
        f"A team that opens takes on average {listed(f'{waits[needed]} turns at {needed} points' for needed in ends)}, "
        f"counting every partner's turns. A team never opened in {never} of its rounds.",
        plot,
        meaning="A team opens by laying down sets worth a minimum of points, and until then can only draw and discard. "
        f"It never manages to in {how_many(never.value, 'round')}.",
        claims={f"the turns taken to open at {needed}": Claim(turns) for needed, turns in waits.items()},
    )


@_about_rounds
def round_endings(run: Run, lines: pl.DataFrame, rounds: pl.DataFrame) -> Answer:
    """Whether somebody went out, and if so whether that team scored more than the other."""
    kinds = ["went out, and scored more", "went out, but did not score more", "the stock ran out"]
    side = pl.when(pl.col("out") % 2 == pl.col("team")).then(1).otherwise(-1)
    each_round = rounds.group_by("game", "round", maintain_order=True)
    ended = each_round.agg(pl.col("out").first(), lead=(side * pl.col("points")).sum())
    kind = pl.when(pl.col("out").is_null()).then(2).when(pl.col("lead") > 0).then(0).otherwise(1)
    named = ended.with_columns(ending=kind.replace_strict(range(3), kinds, return_dtype=pl.Enum(kinds)))
    found, went_out = shares(named, "ending"), overall(ended, pl.col("out").is_not_null(), share=True)
    _, in_vain, _ = by_key(found, "ending", "share", share=True).values()
    title = f"Somebody plays their last card in {how_many(went_out.value, 'round')}"
    return Answer(
        found,
        f"Somebody went out in {went_out} of {amount(ended.height, 'round')}; in the rest the stock ran out. "
        f"In {in_vain} of rounds a team went out, yet scored no more than the other.",
        Plot("bars", title, "ending", "share", "", "Share of rounds", percent=True),
        meaning="That is called going out, and it ends the round. Otherwise a round ends when the stock, the pile that "
        "players draw from, runs out.",
        claims={"the share of rounds in which somebody goes out": Claim(went_out)},
    )


@_about_rounds
def score_race(run: Run, lines: pl.DataFrame, rounds: pl.DataFrame) -> Answer:
    """The two teams' scores round by round, in games of the median length."""
    if (ranked := _with_result(rounds).with_columns(length=pl.col("round").max().over("game"))).is_empty():
        return nothing(ranked, ALL_LEVEL)
    firsts = ranked.filter(pl.col("round") == 1)
    length = int(firsts["length"].quantile(0.5, "lower") or 1)
    team = pl.when("ahead").then(pl.lit("finished ahead")).otherwise(pl.lit("finished behind"))
    found = means(ranked.filter(length=length).with_columns(team=team), "total", ["team", "round"], name="score")
    ahead, behind = by_key(found.filter(round=length), "team", "score").values()
    lasted, claims = amount(length, "round"), {}
    title = f"A game of {lasted} ends {ahead.brief} to {behind.brief}"
    text = f"The median game lasted {lasted}. Such games ended, on average, {ahead} to {behind}."
    if length > 1 and (leaders := firsts.filter(pl.col("total") > pl.col("total").min().over("game"))).height:
        held = overall(leaders, "ahead", share=True)
        title = f"The leaders after round 1 finish ahead in {how_many(held.value)}"
        text += f" Over all games, the leaders after round 1 finished ahead in {held}."
        claims["the first round's leaders' share of games"] = Claim(held, 0.5)
    note = f"Average scores in games of {lasted}, the median length, with 95% intervals."
    plot = Plot("lines", title, "round", "score", "Round", "Score, in points", "team", subtitle=note)
    return Answer(found, text, plot, claims=claims)


def why_endless(run: Run) -> str:
    """From the games that reached the limit of rounds. One that ran out of moves says nothing of the scoring."""
    options = options_of(run.game)
    games = run.games.filter(
        pl.col("moves") < run.game.options["max_moves"], outcome="capped", rounds=options.max_rounds
    )
    if options.rounds or games.is_empty():
        return ""
    played = games.height * options.max_rounds
    first, second, threes, open_sets, went_out = (
        float(games[name].sum()) / played
        for name in ("score_0", "score_1", "points_from_threes", "open_set_points", "went_out")
    )
    each = (first + second) / 2
    text = f"In those games a team averages {each:,.0f} points a round, and needs {options.target_score:,} to win."
    if threes < 0:
        text += f" The 3s cost it {-threes / 2:,.0f}."
    if open_sets < 0 and went_out > 0.5:
        text += f" In {how_many(went_out, 'round')} somebody goes out, leaving unfinished sets to count against a team."
    return text


def card_kind(name: str) -> str:
    name = {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"}.get(name, name.replace("red3", "red 3"))
    return f"{'an' if name in ('8', 'Ace') else 'a'} {name}"


def limit(game: Game) -> str:
    options = options_of(game)
    return "" if options.rounds else amount(options.max_rounds, "round")


ANALYSIS = Analysis(
    frames={"rounds": lambda run, games: counted(run, games)[1], "lines": lambda run, games: counted(run, games)[0]},
    questions={
        "what-decides": what_decides,
        "points": points,
        "openings": openings,
        "round-endings": round_endings,
        "score-race": score_race,
    },
    headings={
        "what-decides": "What decides a game?",
        "points": "Where do points come from?",
        "openings": "How soon do teams get going?",
        "round-endings": "How do rounds end?",
        "score-race": "Does the first round settle it?",
    },
    card_kind=card_kind,
    limit=limit,
    causes={"endless": why_endless},
)

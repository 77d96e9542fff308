"""The count at the end of a round, as a sheet that explains each line. All its numbers come from events."""

from collections import Counter
from collections.abc import Iterator, Sequence

from markupsafe import Markup

from cardlab.basics.english import amount
from cardlab.basics.models import validate
from cardlab.drawing.markup import h
from cardlab.engine.compiling.plain import opened
from cardlab.engine.core import NOTHING, next_round
from cardlab.engine.events import ALL_UP, Event
from cardlab.engine.game import Game, ruleset_of
from cardlab.games.hand_and_foot.picture.faces import worth
from cardlab.games.hand_and_foot.rules.options import HandAndFootPosition
from cardlab.games.hand_and_foot.rules.position import lay_out
from cardlab.games.hand_and_foot.rules.scoring import score_round
from cardlab.games.hand_and_foot.rules.wording import set_name, several, team_name

Line = tuple[str, str, int]  # what is counted, the working, and the points
SECTIONS = {
    "Books count plus": ("counted-book",),
    "Open sets count minus": ("counted-set",),
    "Cards not played count minus": ("counted-hand", "counted-foot"),
    "Extras": ("counted-cut", "counted-bonus"),
}


def count(game: Game, out: int | None = None, **keys: object) -> list[Event]:
    """Score the cards of a position as if the round had just ended, with the game's own scoring."""
    ruleset = ruleset_of(game)
    state = opened(ruleset.blank.copy())
    core = state.core
    core.logging = True
    next_round(core)
    lay_out(state, validate(HandAndFootPosition, keys, "position key"))
    score_round(state, NOTHING if out is None else out)
    return ruleset.read_events(core.events[: core.n_events], ALL_UP)


def signed(points: int) -> str:
    return f"{points:+,}".replace("-", "−") if points else "0"


def _line(game: Game, event: Event, names: Sequence[str], times: int) -> Line:
    points, who = event["points"], "" if event.seat is None else names[event.seat]
    if event.kind == "counted-cut":
        return f"Exact cut: {who}", "", points
    if event.kind == "counted-bonus" and who:
        return f"Going out: {who}", "", points
    if event.kind == "counted-bonus":
        return f"Bonus for {amount(times, event['kind_of_set'] + ' book')}", f"{times} × {points:,}", times * points
    cards, threes, wilds = event["cards"], event["threes"], event["wilds"]
    if event.seat is None:
        kind = "open" if event.kind == "counted-set" else "dirty" if wilds else "clean"
        parts = [(cards - wilds, event["rank"]), (wilds, "2")]
        return set_name(kind, event["rank"]), " + ".join(f"{n} × {worth(game, [c]):,}" for n, c in parts if n), points
    for_threes, for_wilds = worth(game, ["3"] * threes), worth(game, ["2"] * wilds)
    working = []
    if threes:
        working.append(f"{for_threes:,} for {several(threes, '3')}")
    if wilds:
        working.append(f"{for_wilds:,} for {amount(wilds, 'wild')}")
    if others := cards - threes - wilds:
        working.append(f"{-points - for_threes - for_wilds:,} for {amount(others, 'other' if working else 'card')}")
    what = "Unplayed foot" if event.kind == "counted-foot" else "Still held"
    return f"{what}: {who}", " + ".join(working), points


def lines(game: Game, events: Sequence[Event], team: int, names: Sequence[str]) -> Iterator[tuple[str, list[Line]]]:
    """A team's lines under each heading. Book bonuses of one kind share a line."""
    for heading, kinds in SECTIONS.items():
        own = [event for event in events if event.kind in kinds and event["team"] == team]
        bonuses = Counter(event.details.get("kind_of_set") for event in own)
        merged = {event.details.get("kind_of_set") or at: event for at, event in enumerate(own)}
        if own:
            yield heading, [_line(game, event, names, bonuses[key]) for key, event in merged.items()]


def _row(what: str, working: str, points: str, *classes: str) -> Markup:
    return h("tr", h("th", what, working and h("small", working), scope="row"), h("td", points), cls=classes)


def _team_sheet(game: Game, events: Sequence[Event], scored: Event, names: Sequence[str]) -> Markup:
    rows = [
        [
            h("tr.hf-heading", h("th", heading, colspan=2)),
            (_row(what, working, signed(points)) for what, working, points in section),
        ]
        for heading, section in lines(game, events, scored["team"], names)
    ]
    before, total = (f"{each:,}".replace("-", "−") for each in (scored["total"] - scored["points"], scored["total"]))
    sums = [
        _row("This round", "", signed(scored["points"]), "hf-sum"),
        before != "0" and [_row("Score before", "", before), _row("Score now", "", total, "hf-sum")],
    ]
    return h("div.hf-paper", h("table", h("caption", team_name(scored["team"], names)), h("tbody", rows, sums)))


def score_sheet(game: Game, events: Sequence[Event], names: Sequence[str]) -> Markup:
    """Both teams' counts, from the events of one round's end."""
    sheets = (_team_sheet(game, events, event, names) for event in events if event.kind == "scored")
    return h("div.hf-papers", sheets)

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
from cardlab.engine.game import Game
from cardlab.games.hand_and_foot.definition import options_of
from cardlab.games.hand_and_foot.picture.faces import worth
from cardlab.games.hand_and_foot.rules.options import HandAndFootPosition
from cardlab.games.hand_and_foot.rules.play import end_game, game_is_over
from cardlab.games.hand_and_foot.rules.position import lay_out
from cardlab.games.hand_and_foot.rules.scoring import score_round
from cardlab.games.hand_and_foot.rules.wording import set_name, several, team_name

Line = tuple[str, str, int]  # what is counted, the working, and the points


def count(game: Game, out: int | None = None, **keys: object) -> list[Event]:
    """Score the cards of a position as if the round had just ended, with the game's own scoring."""
    state = opened(game.blank.copy())
    core = state.core
    core.logging = True
    next_round(core)
    lay_out(state, validate(HandAndFootPosition, keys, "position key"))
    score_round(state, NOTHING if out is None else out)
    if game_is_over(state):
        end_game(state)
    return game.read_events(core.events[: core.n_events], ALL_UP)


def signed(points: int) -> str:
    return f"{points:+,}".replace("-", "−") if points else "0"


def unsigned(score: int) -> str:
    return signed(score).lstrip("+")


def kind_counted(line: Event) -> str:
    """The kind of set on a line of the count."""
    if line.kind == "counted-set":
        return "open"
    return "wild" if line["wilds"] == line["cards"] else "dirty" if line["wilds"] else "clean"


def _set_line(game: Game, event: Event) -> Line:
    cards, wilds, jokers = event["cards"], event["wilds"], event["jokers"]
    by_value = Counter({worth(game, ["2"]): wilds - jokers}) + Counter({worth(game, ["joker"]): jokers})
    parts = [(worth(game, [event["rank"]]), cards - wilds), *by_value.items()]
    working = " + ".join(f"{count} × {value:,}" for value, count in parts if count)
    return set_name(kind_counted(event), event["rank"]), working, event["points"]


def _unplayed_line(game: Game, event: Event, who: str) -> Line:
    red, black, wilds = event["red_threes"], event["threes"] - event["red_threes"], event["wilds"]
    groups = {
        several(red, "red3"): ["red3"] * red,
        several(black, "black 3" if options_of(game).has_red_threes else "3"): ["3"] * black,
        amount(wilds, "wild"): ["2"] * (wilds - event["jokers"]) + ["joker"] * event["jokers"],
    }
    working = [f"{worth(game, cards):,} for {name}" for name, cards in groups.items() if cards]
    if others := event["cards"] - event["threes"] - wilds:
        rest = -event["points"] - sum(worth(game, cards) for cards in groups.values())
        working.append(f"{rest:,} for {amount(others, 'other' if working else 'card')}")
    what = "Unplayed foot" if event.kind == "counted-foot" else "Still held"
    return f"{what}: {who}", " + ".join(working), event["points"]


def _line(game: Game, event: Event, names: Sequence[str], times: int) -> Line:
    points, who = event["points"], "" if event.seat is None else names[event.seat]
    if event.kind == "counted-cut":
        return f"Exact cut: {who}", "", points
    if event.kind == "counted-bonus" and who:
        return f"Going out: {who}", "", points
    if event.kind == "counted-bonus":
        return f"Bonus for {amount(times, event['kind_of_set'] + ' book')}", f"{times} × {points:,}", times * points
    return _set_line(game, event) if event.seat is None else _unplayed_line(game, event, who)


def lines(game: Game, events: Sequence[Event], team: int, names: Sequence[str]) -> Iterator[tuple[str, list[Line]]]:
    """A team's lines under each heading. Book bonuses of one kind share a line."""
    sections = {
        "Books count plus": ("counted-book",),
        f"Open sets count {'plus' if options_of(game).open_sets_count_for else 'minus'}": ("counted-set",),
        "Cards not played count minus": ("counted-hand", "counted-foot"),
        "Extras": ("counted-cut", "counted-bonus"),
    }
    for heading, kinds in sections.items():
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
    before, total = unsigned(scored["total"] - scored["points"]), unsigned(scored["total"])
    sums = [
        _row("This round", "", signed(scored["points"]), "hf-sum"),
        before != "0" and [_row("Score before", "", before), _row("Score now", "", total, "hf-sum")],
    ]
    return h("div.hf-paper", h("table", h("caption", team_name(scored["team"], names)), h("tbody", rows, sums)))


def score_sheet(game: Game, events: Sequence[Event], names: Sequence[str]) -> Markup:
    """Both teams' counts, from the events of one round's end."""
    sheets = (_team_sheet(game, events, event, names) for event in events if event.kind == "scored")
    return h("div.hf-papers", sheets)

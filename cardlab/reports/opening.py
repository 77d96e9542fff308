"""What follows a report's answer: who played, what was changed, and the game itself."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from cardlab.basics.english import amount, capital, listed
from cardlab.drawing.markup import h, join
from cardlab.drawing.page import picture, pictured
from cardlab.drawing.scene import Story
from cardlab.engine.definition import PRINTED
from cardlab.engine.game import Game
from cardlab.lab.grid import Cell
from cardlab.reports.changes import changed, changes, stand_ins, values_tried
from cardlab.reports.sections import fold, player_names

MOST_UNFOLDED = 4  # versions
PLAYERS = {
    "beginners": "play any legal move",
    "casual players": "follow rules of thumb",
    "experts": "learnt by practice under the printed rules",
}


def who_played(levels: Sequence[str], pace: float, is_measured: bool) -> Markup:
    known = listed(f"{level} {PLAYERS[level]}" for level in levels if level in PLAYERS)
    seconds = f"{pace:.3g} seconds a turn, {'as in the playtests' if is_measured else 'which is a guess'}"
    return h("p.caveat", f"Bots played these games, not people{': ' * bool(known)}{known}. Times assume {seconds}.")


def rules_in_brief(game: Game) -> Markup:
    printed = (h("li", rule.text) for rule in game.rules.values() if rule.source == PRINTED)
    return fold("The rules in brief", h("ul", printed))


def introduction(games: Sequence[Game], question: str) -> Markup:
    """The first of the games is pictured."""
    game, (*fewer, most) = games[0], sorted({each.players for each in games})
    players = listed([*fewer, amount(most, "player")], "or") + (" in teams" if len(game.teams) < game.players else "")
    scene = Story(game.deal(7), 0, player_names(game)).scenes[-1]
    words = h(
        "div",
        h("p", h("b", f"{game.title}, for {players}. "), game.definition.aim),
        question and h("p", question),
        h("p.caveat", stand_ins(games)),
        rules_in_brief(game),
    )
    return h("div.intro", words, h("div.still", pictured(game, h("div.cl-still", picture(scene)))))


def what_changed(game: Game, variants: Mapping[str, tuple[Game, str]], grid: Sequence[Cell]) -> Markup | None:
    """From the printed rules to the study's, and from those to each variant or deck. A variant comes with its bots."""
    first = next(iter(variants.values()))[0] if variants else game
    rows = {next(iter(variants), "This game"): changes(game.printed(), first)}
    for name, (variant, bots) in variants.items():
        edits = rows.get(name) or (changes(first, variant) if variant != first else [])
        rows[name] = [*edits, *([join(f"Played by {bots}.")] if bots else [])]
    for axis in grid[0].labels if grid else ():
        label = game.settings[axis].label if axis in game.settings else capital(axis.replace("_", " "))
        if axis in ("deck", "house_rules", "preset"):  # their names say nothing of what they are
            alike = [cell for cell in grid if {**cell.labels, axis: None} == {**grid[0].labels, axis: None}]
            others = {
                name: value
                for name, value in alike[0].setup.game.options.items()
                if name in grid[0].labels and name != axis
            }
            base = game.adjusted(others)
            rows |= {f"{label}: {cell.labels[axis]}": changes(base, cell.setup.game) for cell in alike}
        elif axis != "players":
            rows[label] = [join(values_tried(cell.labels[axis] for cell in grid))]
    shown = [h("div", h("dt", capital(name)), h("dd", changed(edits))) for name, edits in rows.items() if edits]
    if len(shown) > MOST_UNFOLDED:
        return fold("What was changed", h("dl.changes", shown))
    return h("dl.changes", shown) if shown else None

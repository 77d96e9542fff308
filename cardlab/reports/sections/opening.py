"""The first screen: the game, the answer, the warning signs and the stand-ins."""

from collections.abc import Iterable, Sequence
from typing import Any

from markupsafe import Markup

from cardlab.basics.english import amount, capital, continued, listed
from cardlab.drawing.markup import h, join
from cardlab.drawing.page import picture, pictured
from cardlab.drawing.picture import picture_of
from cardlab.drawing.scene import Story
from cardlab.engine.definition import PRINTED, RULING, STAND_IN
from cardlab.engine.game import Game
from cardlab.lab.answer import Answer
from cardlab.lab.fairness import Seating
from cardlab.lab.wording import how_many, place, told_apart
from cardlab.reports.sections.layout import fold, headline_of
from cardlab.reports.sections.replays import names

PLAYERS = {
    "beginners": "play any legal move",
    "casual players": "follow a few rules of thumb",
    "experts": "learnt by practice under the printed rules",
}


def fair_in_brief(answer: Answer) -> str:
    """Such as "close to fair (second player wins 52 games in 100)"."""
    if not isinstance(seating := answer.result, Seating):
        return continued(headline_of(answer))
    if not seating.is_uneven:
        return continued(seating.grade)
    marked = seating.marked
    if len(seating.sides) == 2 and seating.even > 0.49:
        return f"{continued(seating.grade)} ({place(marked.name)} wins {how_many(marked.share.value)})"
    (its, even), unwon = told_apart(marked.share.value, seating.even), seating.without_winner
    return f"{continued(seating.grade)} ({place(marked.name)} wins {its}, where {even} is even{unwon})"


def elsewhere(said: dict[str, str], main: str) -> Markup | None:
    """What the other levels of play found, after a sentence about the main one."""
    others = " ".join(f"{capital(level)}: {words}." for level, words in said.items() if level != main)
    return h("span.elsewhere", " ", others) if others else None


def still(game: Game) -> Markup:
    scene = Story(game.deal(7), 0, names(game)).scenes[-1]
    return h(
        "div.still",
        pictured(game, h("div.cl-still", picture(scene))),
        h("p.note", "A new deal, as the first player sees it."),
    )


def rules_in_brief(game: Game) -> Markup:
    return fold(
        "The rules in brief", h("ul", (h("li", its.text) for its in game.rules.values() if its.source == PRINTED))
    )


def _stand_ins(game: Game) -> str:
    said = [capital(pile.stand_in) for pile in picture_of(game).pack(game).piles if pile.stand_in]
    said += [rule.text for rule in game.rules.values() if rule.source == STAND_IN]
    if rulings := sum(rule.source == RULING for rule in game.rules.values()):
        said.append(f"Where the printed rules are unclear we made {amount(rulings, 'ruling')}, listed at the end.")
    return " ".join([*said, f"Times are a guess, at {game.definition.seconds_per_turn:g} seconds a turn."])


def _who_played(levels: Sequence[str], main: str) -> str:
    known = [f"{level} {PLAYERS[level]}" for level in (levels if len(levels) > 1 else PLAYERS) if level in PLAYERS]
    usual = (
        f" Figures are for {main} unless another level is named." if len(levels) > 1 else f" Figures are for {main}."
    )
    return f"Computer players played these games, not people{': ' * bool(known)}{listed(known)}.{usual}"


def opening(
    games: Sequence[Game], question: str, answer: Any, signs: Iterable[Any], none: str, levels: Sequence[str], main: str
) -> Markup:
    """The first of the `games` is pictured. `none` is said if there are no warning signs."""
    game, (*fewer, most) = games[0], sorted({each.players for each in games})
    players = listed([*fewer, amount(most, "player")], "or") + (" in teams" if len(game.teams) < game.players else "")
    aim = h("p", h("b", f"{game.title}, for {players}. "), game.definition.aim)
    warnings = [h("li", sign) for sign in signs]
    return join(
        h("div.intro", h("div", aim, question and h("p.question", question)), still(game)),
        h("div.answer", answer),
        h(
            "div.signs",
            h("h3", "Warning signs"),
            h("ul", warnings) if warnings else h("p", none),
            cls=[not warnings and "clear"],
        ),
        h("p.caveat", h("b", "Who played. "), _who_played(levels, main)),
        h("p.caveat", h("b", "What we had to make up. "), _stand_ins(game)),
    )


def answers(rows: Iterable[tuple[Any, Any]]) -> Markup:
    return h("dl", (h("div.finding", h("dt", asked), h("dd", said)) for asked, said in rows))

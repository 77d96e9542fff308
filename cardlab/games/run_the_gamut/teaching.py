"""How Run the Gamut is taught: what its lessons' blanks may name, and its practice questions."""

import copy
from pathlib import Path

import numpy as np
from markupsafe import Markup

from cardlab.basics.english import amount, usual_names
from cardlab.drawing.markup import h, join
from cardlab.engine.events import Event
from cardlab.engine.game import Game
from cardlab.engine.table import Table
from cardlab.games.run_the_gamut.bots import Feature
from cardlab.games.run_the_gamut.faces import Faces, ballots, scale_bar
from cardlab.games.run_the_gamut.rules.cards import SLOTS
from cardlab.teaching.extension import Choice, Question, Teaching, number_choices

# Practice questions. They ask about rules, never about taste, and every answer comes from playing.

MOST_CARDS = 6


def _row(table: Table, *notes: object, marked: bool = False) -> Markup:
    view, faces = table.view(None), Faces(table.game)
    new = list(view["laid"].values()) if marked else []
    cards = [
        faces.card(card, note="new", cls=["rg-new"], data_note="new") if card in new else faces.card(card)
        for card in view["row"]
    ]
    return h("div.rg-table", scale_bar(view["scale"]), h("div.rg-row.rg-wraps", cards), notes)


def _voted_on(table: Table, chance: np.random.Generator) -> list[Event]:
    """Challenge a card, and let the bystanders vote by chance. Returns the events of the verdict."""
    if table.view(None)["phase"] != "ask":
        return []
    challenger, defendant = table.to_move, table.view(None)["defendant"]
    table.play(table.legal_moves[0])
    for _ in range(table.game.players):
        against = table.to_move == challenger or (table.to_move != defendant and chance.random() < 0.6)
        events = table.play("vote misfit" if against else "vote fits")
    return events[1:]


def _counted(table: Table, verdict: Event) -> str:
    against, players = len(verdict["against"]), table.game.players
    return f"{against} of {players} voted “misfit”, and a challenge needs more than half."


def _votes(table: Table, verdict: Event) -> Markup:
    roles = {verdict.seat: ", challenger", verdict["defendant"]: ", defendant"}
    return ballots(
        (name + roles.get(seat, "") for seat, name in enumerate(usual_names(table.game.players))), verdict["against"]
    )


def who_wins_the_vote(table: Table, chance: np.random.Generator) -> Question | None:
    """Show the votes on a challenge, and ask who wins."""
    if not (events := _voted_on(table, chance)):
        return None
    verdict = events[0]
    answers = {"The challenger": verdict["won"], "The defendant": not verdict["won"], "Nobody: they vote again": False}
    choices = [Choice(label, right, verdict.rule, _counted(table, verdict)) for label, right in answers.items()]
    return Question(f"Somebody challenged {verdict['card']}. Who wins this vote?", _votes(table, verdict), choices)


def after_the_vote(table: Table, chance: np.random.Generator) -> Question | None:
    """Ask how many pictures or Challenge cards a player has after a vote."""
    before = table.view(None)
    if not (events := _voted_on(table, chance)) or before["stock_size"] == 0:
        return None
    verdict, after = events[0], table.view(None)
    rule = events[1].rule
    why = f"{_counted(table, verdict)} {table.game.rules[rule]}"
    key, seat, text = (
        ("hand_sizes", verdict["defendant"], "The defendant had {} left in hand before this vote. How many now?")
        if chance.random() < 0.5
        else ("challenge_cards", verdict.seat, "The challenger had {} before challenging. How many now?")
    )
    had, has = before[key][seat], after[key][seat]
    choices = number_choices(has, range(max(had - 1, 0), had + 3), rule, why, chance)
    noun = "picture" if key == "hand_sizes" else "Challenge card"
    return Question(text.format(amount(had, noun)), _votes(table, verdict), choices)


def where_can_it_go(table: Table, chance: np.random.Generator) -> Question | None:
    """Ask where in a row a picture may be laid."""
    view = table.view(table.to_move)
    if view["phase"] != "lay" or view["laid"] or not 3 <= len(view["row"]) <= MOST_CARDS:
        return None
    row, card, places = view["row"], view["hand"][chance.integers(len(view["hand"]))], set()
    for slot in SLOTS:
        twin = copy.copy(table)
        twin.play(f"{slot} {card}")
        places.add(twin.view(None)["row"].index(card))
    labels = [*(f"just before {each}" for each in row), f"after {row[-1]}"]
    why = table.game.rules["three-slots"].text
    choices = [Choice(label, at in places, "three-slots", why) for at, label in enumerate(labels)]
    text = "It is your turn. Where are the slots in which you may lay a picture? Tick them all."
    return Question(text, _row(table), choices, many=True)


def what_can_be_challenged(table: Table, chance: np.random.Generator) -> Question | None:
    """Ask which pictures in a row may be challenged."""
    view = table.view(None)
    if view["phase"] != "ask" or len(view["row"]) > MOST_CARDS + 2:
        return None
    choices = []
    for card in view["row"]:
        refusal = table.why_not(f"challenge {card}")
        allowed = Choice(card, True, "challenge", f"You may challenge {card}: it was laid in the turn just played.")
        choices.append(Choice(card, False, refusal.rule, str(refusal)) if refusal else allowed)
    upheld = [h("p.rg-result", f"A vote has already let {card} stay.") for card in view["upheld"]]
    text = "Another player has just laid what is marked “new”. Which pictures may you challenge? Tick them all."
    return Question(text, _row(table, upheld, marked=True), choices, many=True)


def _cover(game: Game) -> Markup:
    return join(map(Faces(game.printed()).card, ["ant", "cat", "elephant", "whale"]))


TEACHING = Teaching(
    lessons=Path(__file__).with_name("lessons.yaml"),
    deciding=["judged"],
    cover=_cover,
    practice=[who_wins_the_vote, where_can_it_go, after_the_vote, what_can_be_challenged],
    strong_preference=6,
    # A vote is a person's own opinion, and playouts do not bear out the weight of a bad bluff.
    discounted=(Feature.VOTES_AS_YOU_THINK, Feature.BLUFFS_BADLY),
    lead="The leader holds the fewest pictures.",
    headings={
        "sweep-who": "Who sweeps",
        "challenge-when": "When to challenge",
        "vote-secret": "Secret votes",
        "win-when": "When a win stands",
        "no-challenges-when": "The last Challenge card",
    },
)

"""How Grimy is taught: what its lessons' blanks may name, and its practice questions."""

import copy
from pathlib import Path
from typing import Any

import numpy as np
from markupsafe import Markup

from cardlab.basics.english import listed
from cardlab.drawing.markup import h, join
from cardlab.drawing.seats import tag, titled_frame
from cardlab.engine.game import Game
from cardlab.engine.state import opened
from cardlab.engine.table import Table
from cardlab.games.grimy.faces import Faces
from cardlab.games.grimy.rules.cards import FACE_NAMES, a_move_for, face_of
from cardlab.games.grimy.rules.play import points
from cardlab.games.grimy.sandbox import Sandbox
from cardlab.games.grimy.words import running_total
from cardlab.teaching.extension import Choice, Question, Teaching, number_choices

# Practice questions. Every answer comes from playing the position.

MOST_CARDS = 8


def _group(label: str, faces: Faces, cards: list[str], *more: object) -> Markup:
    return titled_frame(".cl-seat.gr-mine", label, h("div.cl-hand", map(faces.card, cards)), *more)


def playable_cards(table: Table, chance: np.random.Generator) -> Question | None:
    """Ask which cards of a hand can be played."""
    view, faces = table.view(table.to_move), Faces(table.game)
    if view["drawn"] or view["swapping"] or not view["colour"] or not 3 <= len(view["hand"]) <= MOST_CARDS:
        return None
    choices = []
    for card in dict.fromkeys(view["hand"]):
        move = a_move_for(card, faces.colours)
        if refusal := table.why_not(move):
            choices.append(Choice(card, False, refusal.rule, str(refusal)))
        else:
            rule = copy.copy(table).play(move)[0].rule
            choices.append(Choice(card, True, rule, f"You can play {card}. {table.game.rules[rule]}"))
    owed = view["owed"] and tag(f"you owe {view['owed']}", "red")
    if not owed and "+" in view["top"]:
        owed = tag("you owe nothing")
    pile = _group("On the pile", faces, [view["top"]], faces.chip(view["colour"]), owed or None)
    picture = h("div.cl-row.cl-centred", pile, _group("Your hand", faces, view["hand"]))
    return Question("Which cards can you play? Tick them all; there may be none.", picture, choices, many=True)


def chain_total(table: Table, chance: np.random.Generator) -> Question | None:
    """Ask how many cards a draw chain costs."""
    links = [event for step in table.history[-8:] for event in step.events if event.kind == "chained"]
    owed = table.view(None)["owed"]
    if not owed or not links or len(links) < links[-1]["links"] or (links[-1]["links"] < 2 and chance.random() < 0.8):
        return None
    chain = links[-links[-1]["links"] :]
    cards, rule = [link["card"] for link in chain], chain[-1].rule
    total = f"{'runs' if len(chain) > 1 else 'is'} {running_total(link['owed'] for link in chain)}"
    why = f"The total {total}, and whoever draws it loses the turn too."
    picture = _group("Just played, and nobody has drawn yet", Faces(table.game), cards)
    choices = number_choices(owed, [1, 2, owed - 2, owed + 1, owed + 2, 2 * owed], rule, why, chance)
    return Question("It is your turn, and you cannot answer. How many cards do you draw?", picture, choices)


def hand_score(table: Table, chance: np.random.Generator) -> Question | None:
    """Ask what a hand scores at the end of a round."""
    hand = table.view(table.to_move)["hand"]
    if not 2 <= len(hand) <= 5 or table.game.definition.gives_points:
        return None
    numbers = {name: card for card, name in table.game.definition.cards.items()}
    costs = [points(table.state, face_of(numbers[card])) for card in hand]
    why = f"They cost {listed(f'{cost} for {card}' for cost, card in zip(costs, hand, strict=True))}."
    score = -sum(costs)
    choices = number_choices(score, [score - 10, score - 5, score + 5, score + 10, -score], "scoring", why, chance)
    text = "In extended play, for points, somebody else has just won the round. What do you score?"
    # The basic lessons do not give the costs, so the question does.
    costing = ("scoring", "scoring-two", "zero", "other-draws", "wild-draw", "swap", "wild-swap")
    rules = h("p.gr-costs", *(f"{table.game.rules[rule]} " for rule in costing if rule in table.game.rules))
    return Question(text, join(_group("Your hand", Faces(table.game), hand), rules), choices)


# For the lessons and the front page

_FACES = {name: face for face, name in FACE_NAMES.items()}


def _facts(game: Game) -> dict[str, Any]:
    faces = {name.rpartition(" ")[2] for name in game.definition.cards.values()}
    return {
        "first_hand": min(max(game.options["hand_size"], 3), 10),  # what the first lesson can set out
        "first": lambda number, cards: ",".join(cards.split(",")[:number]),
        "has": lambda face: face in faces,
        "cost": lambda face: int(points(opened(game.blank), _FACES[face])),
    }


def _cover(game: Game) -> Markup:
    return join(map(Faces(game.printed()).card, ["red 7", "green skip", "G", "blue +2"]))


TEACHING = Teaching(
    lessons=Path(__file__).with_name("lessons.yaml"),
    facts=_facts,
    cover=_cover,
    practice=[playable_cards, chain_total, playable_cards, hand_score],
    sandbox=Sandbox,
    strong_preference=5,
    lead="The leader has the fewest cards. In a match, points count first.",
    headings={
        "reverse-two": "Reverse with two players",
        "stack-twos": "Stacking +2s",
        "stack-colour": "The colour of a +2",
        "stack-big": "Stacking +5 and +10",
        "stack-apart": "Mixing draw cards",
        "scoring-two": "The cost of a +2",
    },
)

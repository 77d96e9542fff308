"""How GridGrind is taught: what its lessons' blanks may name, and its practice questions."""

from pathlib import Path
from typing import Any

import numpy as np
from markupsafe import Markup

from cardlab.drawing.markup import join
from cardlab.drawing.scene import Scene
from cardlab.engine.events import Event
from cardlab.engine.game import Game
from cardlab.engine.table import Table
from cardlab.games.gridgrind.faces import card_label, draw_card
from cardlab.games.gridgrind.picture import Beat
from cardlab.games.gridgrind.rules.cards import COLUMNS, face
from cardlab.games.gridgrind.sandbox import Sandbox
from cardlab.games.gridgrind.words import card_in
from cardlab.teaching.extension import Choice, Question, Teaching

# Practice questions. Every answer comes from playing the position.


def _still(table: Table, seat: int, **changes: object) -> Scene:
    """The table as it stands, without the story of how it came about."""
    view, names = table.view(seat) | changes, ["You" if other == seat else "Opponent" for other in range(2)]
    return Scene(table.game, seat, names, view, view, ())


def _compared(table: Table, move: str) -> Beat:
    """The Compare that follows a move, if nobody strikes."""
    twin = table.game.replace(max_moves=100).position(**table.snapshot())
    events = twin.play(move)
    while not twin.is_over and twin.view(None)["phase"] == "after-defend":
        events += twin.play("pass")
    return Beat("compared", events)


def _needs_a_sum(fight: Event) -> bool:
    return bool(fight["attack"] == fight["defence"] or fight["won"] != (face(fight["card"]) > face(fight["defender"])))


def who_wins(table: Table, chance: np.random.Generator) -> Question | None:
    """Ask who wins a fight."""
    view = table.view(table.to_move)
    no_flip_to_come = view["attacks"] and not table.state.options.flips_per_turn
    if view["phase"] not in ("defend", "after-defend") and not no_flip_to_come:
        return None
    move = str(chance.choice([move for move in table.legal_moves if move.startswith(("flip", "pass", "done"))]))
    beat = _compared(table, move)
    # A fight that the bigger card wins is too easy to ask about often.
    fights = [each for each in beat.of_kind("fought") if _needs_a_sum(each)]
    if not (fights := fights or (beat.of_kind("fought") if chance.random() < 0.2 else [])):
        return None
    fight, seat = fights[chance.integers(len(fights))], view["active"]
    support = table.view(seat)["support"]
    for event in beat.of_kind("flipped"):
        if event.rule == "defend":
            support[1 - seat][COLUMNS.index(event["column"])] = f"{event['card']}*"
    supported = (fight["attack"], fight["defence"]) != (face(fight["card"]), face(fight["defender"]))
    rule = "support" if supported and fight["attack"] != fight["defence"] else "compare"
    why = f"It is {beat.sums(fight)}. {table.game.rules[rule]}"
    strikes = ", and no 1 strikes" if table.game.options["ones_are_mighty"] else ""
    return Question(
        f"You attack along the thick arrow. No more cards turn up{strikes}. Who wins this fight?",
        _still(table, seat, attacks={fight["column"]: fight["target"]}, support=support, phase="after-compare"),
        [
            Choice(f"Your {face(fight['card'])}, the attacker", fight["won"], rule, why),
            Choice(f"Their {face(fight['defender'])}, the defender", not fight["won"], rule, why),
        ],
    )


def targets(table: Table, chance: np.random.Generator) -> Question | None:
    """Ask which columns a card can attack."""
    columns = COLUMNS[: table.game.options["width"]]
    view, column = table.view(table.to_move), str(chance.choice(list(columns)))
    seat = view["to_move"]
    if view["phase"] != "attack" or column in view["attacks"] or not (card := card_in(view, seat, f"{column}1")):
        return None
    choices = []
    for target in columns[::-1] if seat else columns:
        refusal = table.why_not(f"attack {column} {target}")
        rule, why = (refusal.rule, str(refusal)) if refusal else ("attack", f"An arrow points at column {target}.")
        choices.append(Choice(f"column {target}", not refusal, rule, why))
    text = (
        f"Which columns can your {face(card)} at the front of column {column} attack? Tick them all; there may be none."
    )
    return Question(text, _still(table, seat), choices, many=True)


def saving_flips(table: Table, chance: np.random.Generator) -> Question | None:
    """Ask which supports would save an attacked card."""
    view = table.view(table.to_move)
    if view["phase"] != "defend" or len(table.legal_moves) < 2:
        return None
    seat, column = view["to_move"], str(chance.choice(list(view["attacks"])))
    choices, matters = [], False
    for move in table.legal_moves[:: -1 if seat else 1]:
        beat, flipped = _compared(table, move), move[-1]
        if not (fight := next((each for each in beat.of_kind("fought") if each["column"] == column), None)):
            return None
        label = f"the {face(card_in(view, seat, f'{flipped}2') or '')} in column {flipped}"
        why = f"With {label} it is {beat.sums(fight)}, and the attack {'wins' if fight['won'] else 'fails'}."
        choices.append(Choice(label, not fight["won"], "support", why))
        matters |= fight["turned"]
    if not matters or not fight:
        return None
    text = (
        f"Your {face(fight['defender'])} is attacked. Which support would save it, if you turned it up? Tick them all."
    )
    return Question(text, _still(table, seat, attacks={column: fight["target"]}), choices, many=True)


# For the lessons and the front page


def _facts(game: Game) -> dict[str, Any]:
    values = [row["value"] for row in game.deck if row["copies"]]
    return {"has": lambda value: value in values}


def _cover(game: Game) -> Markup:
    return join(draw_card(card, card_label(card)) for card in ("5LR", "9F", "1LFR", "3LFR"))


TEACHING = Teaching(
    lessons=Path(__file__).with_name("lessons.yaml"),
    facts=_facts,
    deciding=["fought", "broke-through"],
    cover=_cover,
    practice=[who_wins, targets, who_wins, saving_flips],
    sandbox=Sandbox,
    strong_preference=5,
    lead="The leader has the most cards left.",
    headings={
        "empty-column-when": "When a column is empty",
        "restock-who": "Who restocks",
        "last-card-which": "Which card is last",
        "wipe-out-when": "When you are wiped out",
        "mighty-when": "When a 1 strikes",
    },
)

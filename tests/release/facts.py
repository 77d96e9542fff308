"""What a user sees of a stored thing, as plain data. `record.py` keeps it, and the tests look again."""

import hashlib
import json
import re

import cardlab
from cardlab.lab.study import read_study  # the only public way to open a study is to run its whole report
from tests import clicking


def digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def upgraded(code):
    """The changelog's step for a game that lists options among its fixed fields."""
    if fixed := re.search(r"a\.layout\((\{.+?\}), ", code):
        names = "|".join(re.findall(r'"(\w+)"', fixed[1]))
        return re.sub(rf"state\.({names})\b", r"state.options.\1", code.replace(fixed[1], "{}"))
    return code


def register_own_code(release, folder):
    """A user's games and rules are stored as text, so that no formatter brings them up to date."""
    for text in release.glob("*.py.txt"):
        file = folder / text.stem
        file.write_text(upgraded(text.read_text(encoding="utf-8")), encoding="utf-8")
        cardlab.register(file)


def enter(widget, value, **action):
    """Type into the box, or choose a file with the button, that has this action."""
    (field,) = (each for each in clicking.controls(widget) if json.loads(each["data-do"]) == action)
    clicking.send(widget, field, value=value)


def dice_bot(view, legal_moves, generator):
    """Its games replay only if it gets the same NumPy generator, and the moves in the same order."""
    return legal_moves[generator.integers(len(legal_moves))] if generator.random() < 0.8 else legal_moves[0]


def story(table, events):
    """Every step and what it caused. `events` has each game's kinds and details: a later version may have more."""
    told = events[table.game.name]
    return [
        [step.seat, step.move]
        + [
            [event.kind, event.rule, event.seat, [event[detail] for detail in told[event.kind]]]
            for event in step.events
            if event.kind in told
        ]
        for step in table.history
    ]


def of_game(game):
    options = {name: value for name, value in game.options.items() if name not in ("deck", "house_rules")}
    house_rules = [rule.text for rule in game.rules.values() if rule.source == "house rule"]
    return {"game": game.name, "options": options, "deck": digest(game.deck), "house rules": house_rules}


def of_table(table, events):
    return of_game(table.game) | {
        "snapshot": table.snapshot(),
        "steps": len(table.history),
        "story": digest(story(table, events)),
        "to_move": table.to_move,
        "legal_moves": table.legal_moves,
        "outcome": table.outcome,
        "winners": table.winners,
        "scores": table.scores,
    }


def of_run(run, events):
    return of_game(run.game) | {
        "seed": run.seed,
        "rows": run.games.to_dict(as_series=False),
        "stories": [digest(story(run.replay(game), events)) for game in run.games["game"]],
    }


def of_study(file):
    """Its keys as they are understood, with a digest in place of each deck."""

    def short(value, is_deck=False):
        if isinstance(value, dict):
            return {key: short(each, is_deck or key == "deck") for key, each in value.items()}
        if isinstance(value, list):
            return digest(value) if is_deck else [short(each) for each in value]
        return re.sub(r"@py3\.\d+-\w{8}$", "", value) if isinstance(value, str) else value  # a house rule's digest

    keys = {"playtests": []} | read_study(file).model_dump(mode="json")
    return short({key: value for key, value in keys.items() if value or key not in ("targets", "conclusion")})

"""What a user can see of cardlab, as plain data. The recorder stores it, and the tests look again and compare.

Only public names are used here, so that it runs on every release and on every later version.
"""

import hashlib
import inspect
import json
from functools import cache
from pathlib import Path

import click
import nbformat
import polars as pl

import cardlab
from cardlab import authoring
from cardlab.cli import main
from tests import clicking

HERE = Path(__file__).parent
RELEASES = sorted(file.parent for file in HERE.glob("*/surface.json"))


@cache
def recorded(release, part):
    return json.loads((release / f"{part}.json").read_text(encoding="utf-8"))


def digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


# Names and signatures


def public(thing):
    return sorted(name for name in dir(thing) if not name.startswith("_"))


def parameters(function):
    """Each parameter's kind, its position if it can be passed by one, and its default if it has one."""
    found = {}
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        found[parameter.name] = facts = {"kind": parameter.kind.name}
        if parameter.kind <= parameter.VAR_POSITIONAL:
            facts["position"] = position
        if parameter.default is not parameter.empty:
            facts["default"] = repr(parameter.default)
    return found


def required(described):
    """Those of `parameters` that a caller must give."""
    return {name for name, facts in described.items() if "default" not in facts and "VAR_" not in facts["kind"]}


@cache
def answers():
    """A small answer to each of the questions that all games share."""
    game = cardlab.load("grimy", players=2)
    run = cardlab.simulate(game, 40)
    swept = cardlab.sweep(game, {"hand_size": [5, 7], "bots": ["random", "greedy"]}, games=20)
    return {
        "fairness": cardlab.fairness(run),
        "length": cardlab.length(run),
        "ladder": cardlab.ladder(game, bots=["random", "greedy"], games=20),
        "decisions": cardlab.decisions(run),
        "comebacks": cardlab.comebacks(run),
        "win_chances": cardlab.win_chances(run.replay(0), points=3, worlds=4),
        "card_values": cardlab.card_values(game, cards=["G"], games=20),
        "compare": cardlab.compare(game, game.replace(stacking=False), games=20),
        "sweep": swept,
        "sweep.answer": swept.answer("unfairness"),
        "tune": cardlab.tune(game, {"turns": (1, 1000)}, vary=["stacking"], trials=2, games=100),
        "coach": cardlab.coach(game.deal(1), worlds=4),
    }


@cache
def objects():
    """One of each kind of thing that cardlab hands out, except widgets."""
    game = cardlab.load("grimy")
    run = cardlab.simulate(game, 2)
    step = run.replay(0).history[0]
    return {
        "Game": game,
        "Table": game.deal(1),
        "Run": run,
        "step": step,
        "event": step.events[0],
        "refusal": game.deal(1).why_not("keep"),
        "rule text": game.rules["deal"],
        "rule_sheet": cardlab.rule_sheet(game),
        "worksheet": cardlab.worksheet(game, questions=1),
        "investigate": cardlab.investigate(game="grimy", games=2, grid={"players": [2, 3]}),
        **answers(),
    }


def attributes():
    found = {name: public(thing) for name, thing in objects().items()}
    return {"cardlab": sorted(cardlab.__all__), "cardlab.authoring": sorted(authoring.__all__), **found}


def signatures():
    """Functions and methods. Users get tables, runs and the like from these, and never construct them."""
    found = {}
    for module in (cardlab, authoring):
        for name in module.__all__:
            if callable(function := getattr(module, name)) and not inspect.isclass(function):
                found[f"{module.__name__}.{name}"] = parameters(function)
    for owner, thing in objects().items():
        for name in public(thing):
            if inspect.isfunction(inspect.getattr_static(thing, name)):
                found[f"{owner}.{name}"] = parameters(getattr(thing, name))
    return found


def errors():
    """For each exception, the public and the built-in ones that catch it."""
    named = {name: getattr(cardlab, name) for name in cardlab.__all__}
    own = {name: kind for name, kind in named.items() if inspect.isclass(kind) and issubclass(kind, Exception)}
    catchers = {**own, "ValueError": ValueError, "Exception": Exception}
    return {name: [each for each in catchers if issubclass(kind, catchers[each])] for name, kind in own.items()}


def commands():
    """For each command, its flags by name and its arguments by position."""
    found = {}
    for name, command in {"cardlab": main, **main.commands}.items():
        found[name] = inputs = {}
        arguments = [each for each in command.params if isinstance(each, click.Argument)]
        for parameter in command.params:
            info = parameter.to_info_dict()
            facts = {key: info[key] for key in ("required", "nargs", "multiple")}
            if parameter in arguments:
                inputs[f"argument {arguments.index(parameter)}"] = facts
                continue
            facts["is_flag"] = info["is_flag"]
            if info["default"] is not None:
                facts["default"] = info["default"]
            inputs |= dict.fromkeys([*info["opts"], *info["secondary_opts"]], facts)
    return found


def templates(root):
    """Each template's parameters, with their defaults as Python writes them."""
    found = {}
    for file in sorted((root / "notebooks/templates").glob("*.ipynb")):
        cell = next(cell for cell in nbformat.read(file, 4).cells if "parameters" in cell.metadata.get("tags", ()))
        values = {}
        exec(cell.source, {}, values)
        found[file.stem] = {name: repr(value) for name, value in values.items()}
    return found


# Frames


def columns(frame):
    """Each column's kind. A number may get a wider type, and text may become an enum or stop being one."""

    def kind(dtype):
        if dtype.is_numeric():
            return "number"
        return "text" if dtype in (pl.String, pl.Enum, pl.Categorical) else dtype.base_type().__name__

    return {name: kind(dtype) for name, dtype in frame.schema.items()}


def answer_frames():
    """The columns of the shared answers' frames, and the names by which a program picks their rows."""
    frames = {name: answer.frame for name, answer in answers().items()}
    frames["length.distribution"] = answers()["length"].distribution
    frames["compare.effects"] = answers()["compare"].effects
    frames["tune.trials"] = answers()["tune"].trials
    return {
        name: {
            "columns": columns(frame),
            **{key: sorted(set(frame[key])) for key in ("metric", "unit", "statistic") if key in frame.columns},
        }
        for name, frame in frames.items()
    }


def game_words(name, frames, events):
    """The names that a program uses with one game. No public call lists its `frames` and `events`."""
    game = cardlab.load(name)
    run, table = cardlab.simulate(game, 30), game.deal(1)
    return {
        "title": game.title,
        "defaults": {option: repr(value) for option, value in game.options.items()},
        "rules": sorted(game.rules),
        "deck columns": sorted({column for row in game.deck for column in row}),
        "view keys": sorted(table.view(0)),
        "onlooker's view keys": sorted(table.view(None)),
        "snapshot keys": sorted(table.snapshot()),
        "columns": columns(run.games),
        "frames": {frame: columns(run.frame(frame)) for frame in frames},
        "events": {kind: columns(run.events(kind)) for kind in events},
        "questions": {question: columns(run.answer(question).frame) for question in run.questions},
        "sweep metrics": sorted(cardlab.sweep(game, {"bots": ["greedy"]}, games=30).metrics),
        "compare metrics": sorted(cardlab.compare(run, run).frame["metric"]),
    }


# Play


def story(table, events):
    """Every step and what it caused. `events` has the kinds and details to tell: a later version may have more."""
    return [
        [step.seat, step.move]
        + [
            [event.kind, event.rule, event.seat, [event[detail] for detail in events[event.kind]]]
            for event in step.events
            if event.kind in events
        ]
        for step in table.history
    ]


def table_facts(table, events):
    return {
        "game": table.game.name,
        "options": {name: value for name, value in table.game.options.items() if name != "deck"},
        "deck": digest(table.game.deck),
        "snapshot": table.snapshot(),
        "steps": len(table.history),
        "story": digest(story(table, events)),
        "to_move": table.to_move,
        "legal_moves": table.legal_moves,
        "outcome": table.outcome,
        "winners": table.winners,
        "scores": table.scores,
    }


def simulate(plan):
    return cardlab.simulate(cardlab.load(plan["game"], **plan["options"]), plan["games"], plan["bots"], plan["seed"])


def run_facts(run, plan, events):
    kept = run.games.filter(~pl.col("game").is_in(plan["left out"]))
    return {
        "columns": {name: digest(kept[name].to_list()) for name in kept.columns},
        "replays": digest([story(run.replay(game), events) for game in kept["game"][:2]]),
    }


def solved_lessons(game, lessons=None):
    """The labels of the lessons that the course shows as solved."""
    course = cardlab.learn(game, lessons=lessons)
    clicking.click(course, "Lessons")
    return [control["label"] for control in clicking.controls(course) if control["label"].endswith(", solved")]


def register_own_games(release, folder):
    """They are stored as text, so that no formatter brings them up to date."""
    for text in release.glob("*.py.txt"):
        file = folder / text.stem
        file.write_bytes(text.read_bytes())
        cardlab.register(file)

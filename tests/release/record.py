"""Record what a release offers and what it writes, for the tests beside this file.

To add a release, check its commit out somewhere else, and run from the root of this repository:

    PYTHONPATH=CHECKOUT:. python tests/release/record.py

Commit the folder that this writes, which is named after the commit: the tests find it by themselves. Never edit or
record an older folder again. First add cases, here and in `typed/`, for whatever is new in the release, and empty
`ADDITIONS` in test_surface.py.

Unlike the tests, this script uses the release's private parts, to list what no public call lists. Point those
imports and `declared` at wherever the new release keeps them.
"""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import nbformat
import polars as pl

import cardlab
from cardlab.analysis.study import make_study
from cardlab.engine.events import word
from cardlab.files.studies import study_text
from cardlab.teaching.lessons import read_course
from cardlab.teaching.progress import Progress
from tests.release import observe

CHECKOUT = Path(cardlab.__file__).parents[1]
TYPED = Path(__file__).with_name("typed")

VARIED = {
    "grimy": [
        {"players": 2, "hand_size": 12, "reverse_skips": True, "stacking": False, "draw_when": "any"},
        {"players": 6, "mixed_stacks": True, "wild_escapes_draw": True, "big_draws_need_black": False},
        {"mode": "tournament", "rounds": 3, "actions_match": True, "first_card_binds": False, "forget_rate": 0.3},
        {"mode": "extended", "target_score": 90, "win_points": 40, "plus_two_points": 5, "draw_until_playable": True},
        {"players": 3, "draw_when": "no_play", "max_moves": 40},
    ],
    "gridgrind": [
        {"flips_per_turn": 2, "attacker_wins_ties": False},
        {"must_attack": False, "both_restock": True},
        {"attackers_get_support": False, "mighty_hits_face_down": False, "mirrored_decks": True},
        {"attacker_can_die": False, "ones_are_mighty": False, "flips_per_turn": 0, "max_moves": 60},
    ],
    "hand-and-foot": [
        {"preset": "family", "rounds": 1},
        {"players": 6, "pile_pickup": True, "rounds": 2, "exact_cut_rate": 0.5},
        {"players": 8, "three_points": 100, "opening": 50, "target_score": 3000, "max_rounds": 3},
        {"book_size": 5, "high_opening": 90, "high_opening_from": 500, "max_rounds": 2},
    ],
    "run-the-gamut": [
        {"players": 3, "hand_size": 5, "voting": "tactical"},
        {"players": 8, "disagreement": 30.0},
        {"players": 5, "challenge_cards": 4, "end_without_challenges": False},
        {"challenge_cards": 0, "disagreement": 0.0, "end_without_challenges": False},
    ],
}
OWN_GAMES = {
    "dont-bust": [{"players": 2, "limit": 15}, {"players": 4, "limit": 60}],
    "high-card": [{"rounds": 1, "wins": "low", "nerve": 0.3}],
}
SHORT = {"hand-and-foot": {"rounds": 1}, "run-the-gamut": {"hand_size": 4}}  # for the slow search bot
POSITIONS = {
    "grimy": {"hands": [["red 1", "G", "blue +2"], ["red 2", "green 4"], ["black 7"], ["blue 9"]], "top": "red 3"},
    "gridgrind": {
        "attack": [[7, 3, None, 5], [4, 8, 5, 2]],
        "support": [[8, "2*", 9, 4], [7, "5LR", 3, 6]],
        "libraries": [[1, 6, 2], [9, 3]],
    },
    "hand-and-foot": {"hands": ["A A 2 K K joker 4", "5", "6", "7"], "sets": [["9 9 9"], []], "drawn": True},
    "run-the-gamut": {
        "hands": [["cat", "whale"], ["rose"], ["key"], ["dog"]],
        "scale": "Smallest to Biggest",
        "row": ["ant", "horse"],
    },
}
SWEEP = {"game": "grimy", "grid": {"players": [2, 4], "bots": ["random", "greedy"]}, "games": 50, "seed": 3}


# The surface


def declared(game):
    """What only the game's private parts list."""
    definition = game._definition
    return {
        "settings": game._settings,
        "presets": dict(definition.presets),
        "moves": list(definition.moves.values()),
        "mistakes": list(definition.mistakes),
        "events": {word(kind): list(carries.fields) for kind, carries in definition.events.items()},
        "frames": list(getattr(game._part("frames"), "FRAMES", {})),
        "position": definition.Position,
    }


def accepted_options(game, settings):
    """Each choice, and both ends of each range. The largest hands only fit the smallest table."""
    found = []
    for name, setting in settings.items():
        values = [*setting.choices, *(end for end in (setting.low, setting.high) if end is not None)]
        if setting.optional:
            values.append(None)
        table = {"players": settings["players"].low} if name == "hand_size" else {}
        found += [{name: value, **table} for value in values]
    for options in found:
        game.replace(**options)
    return found


def game_surface(name):
    game = cardlab.load(name)
    lists = declared(game)
    settings, position = lists.pop("settings"), lists.pop("position")
    every_key = position(**POSITIONS[name]).model_dump(mode="json")
    return {
        **lists,
        "accepted options": accepted_options(game, settings),
        "position": {"keys": every_key, "snapshot": game.position(**every_key).snapshot()},
        "words": observe.game_words(name, lists["frames"], lists["events"]),
    }


def surface():
    return {
        "attributes": observe.attributes(),
        "signatures": observe.signatures(),
        "errors": observe.errors(),
        "commands": observe.commands(),
        "templates": observe.templates(CHECKOUT),
        "answers": observe.answer_frames(),
        "games": {name: game_surface(name) for name in VARIED},
    }


# Stored files


def write_decks(folder):
    """Each built-in deck as written, and that file after an edit in a spreadsheet."""
    edits = {
        "grimy": lambda lines: [line.replace("green", "purple") for line in lines if ",7," not in line],
        "gridgrind": lambda lines: [*lines[:-1], "9,LFR,2", "12,none,3"],
        "run-the-gamut": lambda lines: [",".join(line.split(",")[:6]) for line in lines[:61]],
    }
    found = {}
    for name, edit in edits.items():
        written, edited = folder / f"{name}.csv", folder / f"{name}-edited.csv"
        cardlab.load(name).save_deck(written)
        lines = edit(written.read_text(encoding="utf-8").splitlines())
        edited.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\r\n")
        for file in (written, edited):
            found[file.name] = {"game": name, "rows": observe.digest(cardlab.load(name, deck=file).deck)}
    return found


def is_settled(table):
    """833da23 counted GridGrind's quiet turns wrongly, so nothing is pinned that depends on them."""
    return table.outcome != "drawn" and not table.snapshot().get("quiet_turns")


def finished(game):
    run = cardlab.simulate(game, 20, seed=1)
    return next(table for table in map(run.replay, range(20)) if is_settled(table) and len(table.history) > 15)


def halfway(game):
    table = finished(game)
    for _ in range(len(table.history) // 2):
        table.undo()
    while not is_settled(table):
        table.undo()
    return table


def played(table, *moves):
    for move in moves:
        table.play(move)
    return table


def tables(decks):
    for name, varied in VARIED.items():
        game = cardlab.load(name)
        yield f"{name}-finished", finished(game)
        yield f"{name}-halfway", halfway(game)
        yield f"{name}-options", halfway(game.replace(**varied[0]))
        table = game.position(seed=5, **POSITIONS[name])
        for _ in range(2):
            table.play(table.legal_moves[0])
        yield f"{name}-position", table
        if game.deck:
            yield f"{name}-own-deck", halfway(game.replace(deck=decks / f"{name}-edited.csv"))
    table = halfway(cardlab.load("grimy"))
    for seat, kind in enumerate(declared(table.game)["mistakes"]):
        table.mistake(seat, kind)
    yield "grimy-mistakes", played(table, table.legal_moves[0])
    table = cardlab.load("dont-bust", limit=40).deal(2)
    yield "dont-bust-halfway", played(table, table.legal_moves[0])


def write_saves(folder, decks):
    found = {}
    for name, table in tables(decks):
        assert is_settled(table), name
        table.save(folder / f"{name}.json")
        found[f"{name}.json"] = observe.table_facts(table, declared(table.game)["events"])
    return found


def write_draws(folder):
    """GridGrind games with two turns in a row that had no attack. In the first, a card could still move up."""
    game, rest = cardlab.load("gridgrind"), [None] * 3
    fronts, strike = [[9, *rest], [1, *rest]], ("mighty a1 a1", "done", "done")
    draws = {
        "mistaken": played(game.position(attack=fronts, support=[[9, *rest], [None, *rest]]), *strike),
        "no-cards": played(game.position(attack=fronts), *strike),
        "no-attacks": played(
            game.replace(must_attack=False).position(attack=[[5] * 4] * 2, support=[[6] * 4] * 2), "done", "done"
        ),
    }
    for name, table in draws.items():
        table.save(folder / f"{name}.json")
    return {
        name: {"outcome": table.outcome, "moves": [step.move for step in table.history]}
        for name, table in draws.items()
    }


def write_studies(folder, decks):
    """Studies as the workbench and reports write them, and as typed. Beside each are the data of its report."""
    own_pictures = {"name": "Own Pictures", "options": {"deck": str(decks / "run-the-gamut-edited.csv")}}
    own_cards = str(decks / "grimy-edited.csv")
    written = {
        "balance": {"game": "grimy", "title": "Purple: is it fair?", "options": {"players": 2, "deck": own_cards}},
        "compare": {"game": "run-the-gamut", "variants": [{"name": "printed rules"}, own_pictures]},
        "sweep": {"game": "grimy", "grid": {"hand_size": {"Short Hand": 4, "long": 9}, "deck": [None, own_cards]}},
    }
    for kind, keys in written.items():
        text = study_text(make_study({**keys, "games": 6, "seed": 2}))
        (folder / f"written-{kind}.yaml").write_text(text, encoding="utf-8")
        shutil.copy(TYPED / f"{kind}.yaml", folder / f"typed-{kind}.yaml")
    shutil.copy(own_cards, folder / "purple.csv")
    studies = sorted(folder.glob("*.yaml"))
    with tempfile.TemporaryDirectory() as scratch:
        for study in studies:
            page = cardlab.report(study, out=Path(scratch, f"{study.stem}.html"))
            shutil.copy(page.with_suffix(".parquet"), folder)
    return [study.name for study in studies]


def write_lessons(folder):
    """A teacher's file, and the progress of a learner who has one lesson left in each course."""
    own = Path(shutil.copy(TYPED / "week-one.yaml", folder))
    courses = [read_course(cardlab.load(name)) for name in VARIED] + [read_course(cardlab.load("grimy"), own)]
    os.environ["CARDLAB_DATA"] = str(folder)
    for course in courses:
        Progress(course.name).keep({lesson.key for lesson in course.lessons[:-1]})
    return {name: len(observe.solved_lessons(name)) for name in VARIED}


def write_results(folder):
    found = {}
    for name in ("grimy", "hand-and-foot", "run-the-gamut"):
        plan = {"game": name, "options": VARIED[name][1], "games": 25, "bots": "greedy", "seed": 4}
        for kind in ("parquet", "csv"):
            observe.simulate(plan).save(folder / f"{name}.{kind}")
            found[f"{name}.{kind}"] = plan
    return found


def write_sweep(folder):
    cardlab.sweep(**SWEEP, folder=folder).frame.write_parquet(folder.with_suffix(".parquet"))
    return SWEEP


def write_own_games(release):
    cells = nbformat.read(CHECKOUT / "notebooks/explore/your-own-game.ipynb", 4).cells
    source = next(cell.source for cell in cells if cell.source.startswith("%%writefile")).split("\n", 1)[1]
    (release / "dont_bust.py.txt").write_text(source + "\n", encoding="utf-8")
    shutil.copy(TYPED / "high_card.py.txt", release)


def stored(release):
    def folder(name):
        (release / name).mkdir(exist_ok=True)
        return release / name

    return {
        "decks": write_decks(folder("decks")),
        "saves": write_saves(folder("saves"), folder("decks")),
        "draws": write_draws(folder("draws")),
        "studies": write_studies(folder("studies"), folder("decks")),
        "solved": write_lessons(folder("lessons")),
        "results": write_results(folder("results")),
        "sweep": write_sweep(folder("sweep")),
    }


# Seeded results


def seeded(name, varied):
    plans = {
        f"{bots}-{number}": {"options": options, "bots": bots, "games": 12 if name == "hand-and-foot" else 100}
        for number, options in enumerate([{}, *varied])
        for bots in ("random", "greedy")
    }
    if name != "gridgrind":  # its search imagines games that 833da23 drew by mistake
        plans["search"] = {"options": SHORT.get(name, {}), "bots": "search:8", "games": 2}
    events = declared(cardlab.load(name))["events"]
    for seed, plan in enumerate(plans.values()):
        plan |= {"game": name, "seed": seed}
        run = observe.simulate(plan)
        drawn = run.games.filter(pl.col("outcome") == "drawn")["game"].to_list()
        plan["left out"] = drawn if name == "gridgrind" else []
        plan["facts"] = observe.run_facts(run, plan, events)
    return {"events": events, "runs": plans}


def as_json(value, depth=0):
    """JSON with a line for each thing, but not for each card and number."""
    text = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, dict) or len(text) < 100:
        return text
    lines = [f"{' ' * (depth + 1)}{json.dumps(key)}: {as_json(each, depth + 1)}" for key, each in value.items()]
    return "{\n" + ",\n".join(lines) + "\n" + " " * depth + "}"


def record():
    commit = subprocess.check_output(["git", "rev-parse", "--short=7", "HEAD"], cwd=CHECKOUT, text=True).strip()
    release = Path(__file__).with_name(commit)
    release.mkdir()
    write_own_games(release)
    with tempfile.TemporaryDirectory() as scratch:
        observe.register_own_games(release, Path(scratch))
        parts = {
            "surface": surface(),
            "seeded": {name: seeded(name, varied) for name, varied in (VARIED | OWN_GAMES).items()},
            "stored": stored(release),
        }
    for name, part in parts.items():
        (release / f"{name}.json").write_text(as_json(part) + "\n", encoding="utf-8")
    print(f"Wrote {release}")


if __name__ == "__main__":
    record()

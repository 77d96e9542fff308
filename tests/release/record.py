"""How e8e9b8e/ was written, with that commit checked out somewhere else. From the root of this repository:

    PYTHONPATH=CHECKOUT:. python tests/release/record.py

The rule, the lesson file, the playtest sheet and the studies named typed-* are typed, as a user's would be. Never write
a release's files again: for a new release, change this script to store what is new in it.
"""

import json
import os
import tempfile
from pathlib import Path

import cardlab
from cardlab.lab.study import make_study, read_study, study_text
from cardlab.teaching.course_screen import CourseScreen
from tests.clicking import click, wait
from tests.release import facts

HERE = Path(__file__).with_name("e8e9b8e")


def write(name, content):
    (HERE / name).parent.mkdir(exist_ok=True)
    if isinstance(content, str):
        (HERE / name).write_text(content, encoding="utf-8")
    else:
        content.save(HERE / name)


def saved_by(widget, label):
    offered = []
    widget.send = offered.append
    click(widget, label)
    return offered[0]["text"]


def games_and_runs():
    grimy = cardlab.load("grimy", players=3)
    own = grimy.replace(house_rules=["ThreesTradeHands"])
    shipped = cardlab.load("gridgrind", house_rules=["example.LastCardIsSafe", "example.SecondPlayerIsShort"])
    bot = cardlab.train(grimy, seed=1, effort=0.05, name="Ours")
    write("studies/bot.json", bot)
    runs = {
        "own-rule": cardlab.simulate(own, 3, seed=1),
        "shipped-rules": cardlab.simulate(shipped, 3, seed=2),
        "trained": cardlab.simulate(grimy, 3, [bot, "random", bot], seed=3),
        "experts": cardlab.simulate("gridgrind", 3, "expert", seed=4),
        "python-bot": cardlab.simulate(grimy, 3, [facts.dice_bot, "greedy", facts.dice_bot], seed=5),
    }
    seated = cardlab.simulate(grimy, 1, seed=6).replay(0)
    while len(seated.history) > 20 or seated.to_move != 0:
        seated.undo()
    widget = cardlab.play(seated, seats=["person", "expert", "random"], names=["Zoë", "North", "East"], strict=True)
    write("saves/seating.json", saved_by(widget, "Save this game"))
    tables = {"seating": widget.table, **{name: runs[name].replay(0) for name in ("own-rule", "shipped-rules")}}
    for name in ("own-rule", "shipped-rules"):
        write(f"saves/{name}.json", tables[name])
    events = {}
    for name, run in runs.items():
        write(f"runs/{name}.parquet", run)
        seen = (event for game in range(3) for step in run.replay(game).history for event in step.events)
        events.setdefault(run.game.name, {}).update({event.kind: list(event.details) for event in seen})
    return {
        "events": events,
        "bot": {"name": bot.name, "weights": dict(bot.weights)},
        "saves": {f"{name}.json": facts.of_table(table, events) for name, table in tables.items()},
        "runs": {f"{name}.parquet": facts.of_run(run, events) for name, run in runs.items()},
    }


def studies():
    write("studies/written-playtests.yaml", study_text(read_study(HERE / "studies/typed-playtests.yaml")))
    variants = [{"name": "printed"}, {"name": "safe", "options": {"house_rules": ["example.LastCardIsSafe"]}}]
    write("studies/written-house-rules.yaml", study_text(make_study({"game": "gridgrind", "variants": variants})))
    return {file.name: facts.of_study(file) for file in sorted(HERE.glob("studies/*.yaml"))}


def hand_in():
    """One lesson is solved, and the other is failed."""
    CourseScreen._in_browser = True  # only the course file offers to hand in
    course = cardlab.learn("grimy", lessons=HERE / "lessons/week-two.yaml")
    for label in ("Lessons", "red 4", "Lesson 2", "Take 2"):
        click(course, label)
        wait(course)
    facts.enter(course, "Zoë", act="learner")
    write("handed-in/cardlab-Zoe.json", saved_by(course, "Save my results"))
    return cardlab.class_results(HERE / "handed-in").frame.to_dict(as_series=False)


def score_sheet():
    scorer = cardlab.sandbox(cardlab.load("hand-and-foot", preset="four-rounds"))
    facts.enter(scorer, "Zoë", act="name", seat=0)
    first = scorer.scores
    click(scorer, "Next round")
    click(scorer, "+ Add a set")
    facts.enter(scorer, "K 4 joker", act="seat", seat=1, what="held")
    write("scores.json", saved_by(scorer, "Save this sheet"))
    return [first, scorer.scores]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CARDLAB_DATA"] = scratch
        facts.register_own_code(HERE, Path(scratch))
        stored = {"hand-in": hand_in(), "score sheet": score_sheet(), **games_and_runs(), "studies": studies()}
    lines = (f" {json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in stored.items())
    write("stored.json", "{\n" + ",\n".join(lines) + "\n}\n")

"""A program written against a release keeps working."""

import inspect

import pytest

import cardlab
from cardlab import authoring
from tests.release import observe
from tests.release.compare import each, each_release, losses
from tests.release.observe import RELEASES, recorded

# Public names that no release has yet, such as "Table.redo". Each will have to be kept for good.
ADDITIONS = [
    "cardlab.class_results",
    "cardlab.course",
    "cardlab.playtests",
    "cardlab.print_and_play",
    "cardlab.authoring.Pack",
    "cardlab.authoring.Pile",
    "cardlab.TrainedBot",
    "cardlab.by_level",
    "cardlab.warning_signs",
    "Game.with_rules",
    "cardlab.authoring.HouseRule",
    "cardlab.expert",
    "cardlab.train",
    "cardlab.authoring.Features",
    "cardlab.authoring.note",
    "cardlab.authoring.Analysis",
    "cardlab.authoring.Choice",
    "cardlab.authoring.Picture",
    "cardlab.authoring.Plot",
    "cardlab.authoring.Question",
    "cardlab.authoring.Scene",
    "cardlab.authoring.Teaching",
    "cardlab.authoring.act",
    "cardlab.authoring.button",
    "cardlab.authoring.h",
    "cardlab.authoring.make",
    "cardlab.controls",
    "investigate.ask",
    "investigate.figures",
    "investigate.own_questions",
    "investigate.playtests",
    "investigate.warning_signs",
]


def surface(release, section):
    return recorded(release, "surface")[section]


@each_release
def test_every_name_and_attribute_is_still_there(release):
    assert not losses(surface(release, "attributes"), observe.attributes(), lists_may_grow=True)
    for module in (cardlab, authoring):
        assert all(hasattr(module, name) for name in module.__all__)


def test_nothing_becomes_public_by_accident():
    def dotted(attributes):
        return {f"{owner}.{name}" for owner, names in attributes.items() for name in names}

    released = {name for release in RELEASES for name in dotted(surface(release, "attributes"))}
    assert dotted(observe.attributes()) - released == set(ADDITIONS)


@each_release
def test_parameters_stay_and_new_ones_are_optional(release):
    old, new = surface(release, "signatures"), observe.signatures()
    assert not losses(old, new)
    assert not [name for name in old if observe.required(new[name]) - observe.required(old[name])]


def test_results_are_of_the_public_classes():
    objects = observe.objects()
    assert all(isinstance(objects[name], getattr(cardlab, name)) for name in ("Game", "Table", "Run"))
    for answer in observe.answers().values():
        assert isinstance(answer, cardlab.Answer) and str(answer) == answer.sentence
    assert objects["fairness"].chart.to_plotly_json()["data"]
    assert str(objects["refusal"]) == objects["refusal"].sentence
    assert all(objects["event"][name] == value for name, value in objects["event"].details.items())


def test_widgets_keep_their_documented_attributes():
    game = cardlab.load("grimy", players=3)
    table = cardlab.simulate(game, 1).replay(0)
    assert cardlab.play(game, seed=1).table.game == game
    assert cardlab.step_through(table).table.game == game
    assert cardlab.workbench(game, games=2).game == game
    assert isinstance(cardlab.sandbox("grimy").table, cardlab.Table)
    assert isinstance(cardlab.sandbox("gridgrind").table, cardlab.Table)
    assert len(cardlab.sandbox("hand-and-foot").scores) == 2


@each_release
def test_errors_are_caught_by_the_same_clauses(release):
    assert not losses(surface(release, "errors"), observe.errors(), lists_may_grow=True)


def test_errors_keep_their_rule_and_a_missing_key_is_a_key_error():
    table = cardlab.load("grimy").deal(1)
    with pytest.raises(cardlab.IllegalMove) as refused:
        table.play("keep")
    assert refused.value.rule == table.why_not("keep").rule
    for holder in (table.game.rules, observe.objects()["event"]):
        with pytest.raises(KeyError) as missing:
            holder["no such name"]
        assert isinstance(missing.value, cardlab.BadValue)


def test_the_documented_parts_of_a_definition():
    methods = {
        "view": ["self", "state", "viewer"],
        "rulebook": ["self"],
        "census": ["self", "state"],
        "narrate": ["self", "event", "names"],
        "refusal": ["self", "view", "move", "rule"],
    }
    assert {name: list(observe.parameters(getattr(authoring.Definition, name))) for name in methods} == methods
    assert {"Options", "cards", "sides"} <= set(dir(authoring.Definition))
    assert authoring.Definition.__abstractmethods__ <= {"moves", "view", "rulebook"}
    assert (authoring.PRINTED, authoring.RULING, authoring.STAND_IN) == ("printed", "ruling", "stand-in")


def test_the_documented_parts_of_rules_events_and_the_core():
    needed = dict.fromkeys(["state", "deal", "forbids", "apply", "redeal"])
    optional = dict.fromkeys(["greedy", "playout", "standing", "horizon", "value"])
    inspect.signature(authoring.Rules).bind(**needed)
    inspect.signature(authoring.Rules).bind(**needed, **optional)
    assert list(observe.parameters(authoring.Rules))[:5] == list(needed)
    assert authoring.Carries(("card",), ("card",)) == authoring.Carries(fields=("card",), secret=("card",))
    core = {"players", "to_move", "turns", "round", "scores", "planted_seat", "deck", "dice"}
    assert core <= set(authoring.layout({}, {})["core"].names)


@each_release
def test_commands_keep_their_arguments_and_flags(release):
    old, new = surface(release, "commands"), observe.commands()
    assert not losses(old, new)
    for command, inputs in old.items():
        assert not [name for name, facts in new[command].items() if facts["required"] and name not in inputs]


@each_release
def test_templates_keep_their_parameters_and_defaults(release):
    assert not losses(surface(release, "templates"), observe.templates(observe.HERE.parents[1]))


@each_release
def test_answers_keep_their_columns_and_metrics(release):
    assert not losses(surface(release, "answers"), observe.answer_frames(), lists_may_grow=True)


@each("surface", "games")
def test_a_game_keeps_its_defaults_rules_keys_events_columns_and_questions(release, name):
    old = surface(release, "games")[name]
    assert not losses(old["words"], observe.game_words(name, old["frames"], old["events"]), lists_may_grow=True)


@each("surface", "games")
def test_every_choice_and_both_ends_of_every_range_still_load(release, name):
    for options in surface(release, "games")[name]["accepted options"]:
        assert not losses(options, cardlab.load(name, **options).options)


@each("surface", "games")
def test_presets_moves_and_mistakes_keep_their_names(release, name):
    old, game = surface(release, "games")[name], cardlab.load(name)
    for preset, options in old["presets"].items():
        assert cardlab.load(name, preset=preset) == game.replace(**options)
    table = game.deal(1)
    assert table.why_not("no such move").rule == "notation"
    assert not [move for move in old["moves"] if (refusal := table.why_not(move)) and refusal.rule == "notation"]
    for kind in old["mistakes"]:
        assert table.mistake(0, kind)


@each("surface", "games")
def test_every_position_key_is_still_taken(release, name):
    old = surface(release, "games")[name]["position"]
    assert not losses(old["snapshot"], cardlab.load(name).position(**old["keys"]).snapshot())

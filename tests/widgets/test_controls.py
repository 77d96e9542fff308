"""`controls`, used as ipywidgets are."""

import ipywidgets
import pytest
import traitlets

import cardlab
from tests.clicking import actions_in, click, html
from tests.support import GAMES, meant


def inside(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from inside(child)


def named(widget, description):
    return next(each for each in inside(widget) if getattr(each, "description", None) == description)


def words(widget):
    return " ".join(
        each.value for each in inside(widget) if isinstance(each, ipywidgets.HTML) and "<style" not in each.value
    )


@pytest.mark.parametrize("name", GAMES)
def test_both_sets_of_controls_have_the_same_options_in_the_same_order(name):
    controls = cardlab.controls(name)
    click(course := cardlab.learn(name), "Rules")
    drawn = [each for each in actions_in(html(course)) if each["act"] == "option" and "value" not in each]
    assert drawn == [{"act": "option", "name": option} for option in controls.fields]
    assert controls.value == cardlab.load(name)


def test_it_is_observed_and_linked():
    controls, other, seen = cardlab.controls("grimy"), cardlab.controls("gridgrind"), []
    controls.observe(lambda change: seen.append(change.new), "value")
    traitlets.link((controls, "value"), (other, "value"))
    named(controls, "Draw cards can be stacked").value = False
    other.fields["draw_when"].value = "any"
    assert seen == [cardlab.load("grimy", stacking=False), cardlab.load("grimy", stacking=False, draw_when="any")]
    assert controls.fields["draw_when"].value == "any" and not other.fields["stacking"].value


def test_it_is_an_argument_of_interactive():
    controls = cardlab.controls("grimy", only=["players"])
    shown = ipywidgets.interactive(lambda game: game.players, game=controls)
    controls.fields["players"].value = 3
    assert shown.result == 3 and list(controls.fields) == ["players"]


def test_a_bad_combination_shows_its_cause_until_either_part_is_mended():
    controls = cardlab.controls("grimy")
    controls.fields["hand_size"].value = 30
    assert "4 hands of 30" in words(controls) and controls.value == cardlab.load("grimy")
    controls.fields["players"].value = 2
    assert "hands of 30" not in words(controls) and controls.value == cardlab.load("grimy", players=2, hand_size=30)


def test_an_option_may_be_left_as_printed_and_text_stays_text():
    controls = cardlab.controls(cardlab.load("hand-and-foot", book_size=8))
    controls.fields["book_size"].value = "<b>"
    assert "&lt;b&gt;" in words(controls) and controls.value.options["book_size"] == 8
    controls.fields["book_size"].value = ""
    named(controls, "Family rules").click()
    assert controls.value == cardlab.load("hand-and-foot", preset="family")


def test_going_back_to_the_printed_rules_keeps_the_table_and_the_deck():
    kept = cardlab.load("grimy", players=3, deck=cardlab.load("grimy").deck[1:])
    controls = cardlab.controls(kept.replace(stacking=False))
    named(controls, "Back to the printed rules").click()
    assert controls.value == kept and controls.fields["stacking"].value


def test_an_observers_mistake_is_shown():
    controls = cardlab.controls("grimy")
    controls.observe(lambda change: 1 / 0, "value")
    controls.fields["players"].value = 3
    assert "ZeroDivisionError" in words(controls)


def test_mistakes_are_named():
    with pytest.raises(cardlab.BadValue, match=meant("stacking")):
        cardlab.controls("grimy", only=["stackng"])
    with pytest.raises(cardlab.BadValue):
        cardlab.controls("grimy").value = 3

"""GridGrind's sandbox and its odds, without a browser."""

import itertools
import math
import random
from collections import Counter
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup

import cardlab
from cardlab.games.gridgrind import sandbox
from tests.clicking import click, controls, html, send, text
from tests.games.gridgrind.test_picture import GAME, GRIDS, OWN
from tests.games.screens import enter, events

ATTACKS = {"a": "a", "c": "d", "d": "c"}


# The odds


def unseen_names(table):
    view = table.view(0)
    seen = Counter(card.rstrip("*") for key in ("attack", "support") for line in view[key] for card in line if card)
    deck = Counter({f"{row['value']}{row['arrows'].replace('none', '-')}": row["copies"] for row in table.game.deck})
    return list((deck - seen).elements())


def best_results(game, keys, hidden):
    """Play every flip out with these cards face down: the attacks that win, for each of the defender's best."""
    down = [at for at, card in enumerate(keys["support"][1]) if card and not card.endswith("*")]
    line = [dict(zip(down, hidden, strict=True)).get(at, card) for at, card in enumerate(keys["support"][1])]
    table, results = game.position(**keys | {"support": [keys["support"][0], line]}), []
    for flips in itertools.combinations(down, min(game.options["flips_per_turn"], len(down))):
        events = [event for move in ("done", *(f"flip {'abcdef'[at]}" for at in flips)) for event in table.play(move)]
        results.append([event["column"] for event in events if event.kind == "fought" and event["won"]])
        table.rewind(0)
    return [won for won in results if len(won) == min(map(len, results))]


def test_the_odds_of_one_fight_match_a_count_by_hand():
    # Only the 6's neighbour can save it, with a card that points sideways and is worth 3 or more.
    keys = {"attack": [[8, None, None, None], [6, None, None, None]], "support": [[None] * 4, [None, 9, None, None]]}
    table = GAME.position(**keys, phase="attack", attacks={"a": "a"})
    assert sandbox.chances(table) == {"a": 1 - Fraction(5 + 5 + 5 + 4, 42)}


@pytest.mark.parametrize(
    "options",
    [{}, {"flips_per_turn": 0}, {"flips_per_turn": 2}, {"attacker_wins_ties": False, "attackers_get_support": False}],
)
def test_the_odds_equal_the_engines_results_over_every_deal(options):
    game = GAME.replace(ones_are_mighty=False, **options)
    supports = [GRIDS["support"][0], [None, 5, 3, "2*"]]
    table = game.position(attack=GRIDS["attack"], support=supports, phase="attack", attacks=ATTACKS)
    deals, wins = Counter(itertools.permutations(unseen_names(table), 2)), Counter()
    for hidden, count in deals.items():
        best = best_results(game, table.snapshot(), hidden)
        for column in itertools.chain(*best):
            wins[column] += Fraction(count, len(best) * deals.total())
    assert sandbox.chances(table) == {column: wins[column] for column in ATTACKS}


def test_so_do_the_odds_on_the_widest_grid():
    deck = [{"value": value, "arrows": arrows, "copies": 12} for value, arrows in ((3, "LFR"), (5, "LR"), (8, "F"))]
    game, attacks = GAME.replace(deck=deck, width=6), {"a": "a", "c": "d", "e": "f", "f": "e"}
    attack, support = [[8, 3, 5, 3, 5, 5], [5, 3, 3, 3, 3, 5]], [[None] * 6, [None, 3, 3, 3, 3, 3]]
    table = game.position(attack=attack, support=support, phase="attack", attacks=attacks)
    left, wins = Counter(unseen_names(table)), Counter()
    for hidden in itertools.product(left, repeat=5):
        share = Fraction(
            math.prod(math.perm(left[card], hidden.count(card)) for card in left), math.perm(left.total(), 5)
        )
        best = best_results(game, table.snapshot(), hidden)
        for column in itertools.chain(*best):
            wins[column] += share / len(best)
    assert sandbox.chances(table) == wins and 0 < wins["e"] < 1


def test_the_odds_agree_with_simulation():
    game, chance, deals = GAME.replace(ones_are_mighty=False), random.Random(1), 1000
    table = game.position(**GRIDS, phase="attack", attacks=ATTACKS)
    cards, keys, wins = unseen_names(table), table.snapshot(), Counter()
    for _ in range(deals):
        wins.update(chance.choice(best_results(game, keys, chance.sample(cards, 4))))
    for column, exact in sandbox.chances(table).items():
        assert 0 < exact < 1
        assert abs(wins[column] / deals - exact) < 3 * math.sqrt(exact * (1 - exact) / deals)


def test_the_odds_do_not_depend_on_the_hidden_cards():
    other = GRIDS | {"support": [GRIDS["support"][0], [1, 9, 9, 2]]}
    first, second = (sandbox.chances(GAME.position(**keys, phase="attack", attacks=ATTACKS)) for keys in (GRIDS, other))
    assert first == second


def test_a_deck_with_too_many_cases_gets_a_reason_instead_of_odds():
    deck = [{"value": value, "arrows": "LFR", "copies": 1} for value in range(2, 100)]
    keys = {"attack": [[99, 98, 97, 96], [2, 3, 4, 5]], "support": [[None] * 4, [6, 7, 8, 9]]}
    table = GAME.replace(deck=deck, flips_per_turn=2).position(**keys, phase="attack", attacks={"b": "b", "c": "c"})
    with pytest.raises(cardlab.BadValue, match="too many"):
        sandbox.chances(table)


# The sandbox


def first_fight(widget):
    """The attack, the defence and the result in column a; None if there is no fight there."""
    fights = [each for each in events(widget.table, "fought") if each["column"] == "a"]
    return (fights[0]["attack"], fights[0]["defence"], fights[0]["won"]) if fights else None


def three_fights():
    widget = cardlab.sandbox(GAME)
    click(widget, "Three fights")
    return widget


def test_it_opens_on_one_fight_and_steps_through_the_turn_when_asked():
    widget = cardlab.sandbox(GAME)
    assert len(events(widget.table, "fought")) == html(widget).count("gg-plaque") == 1
    assert text(widget).startswith(sandbox.INTRODUCTION) and "cl-transport" not in html(widget)
    click(widget, "Defender b2: 3")
    click(widget, "Step through the turn")
    assert "Step 0 of" in text(widget) and "gg-plaque" not in html(widget)
    click(widget, "Back to the cards")
    enter(widget, "6", part="value")
    assert first_fight(widget) == (9, 10, False)


def test_with_no_attack_the_cards_can_still_be_changed():
    widget = cardlab.sandbox(GAME)
    enter(widget, "", question="Column a")
    click(widget, "Defender d1: 2")
    click(widget, "Empty")
    assert "Defender d1: empty, chosen" in html(widget) and "Nobody attacks" in text(widget)


@pytest.mark.parametrize("name", sandbox.EXAMPLES)
def test_each_example_plays_the_moves_that_it_names(name):
    widget = cardlab.sandbox(GAME)
    click(widget, name)
    assert set(sandbox.EXAMPLES[name][1].values()) <= {step.move for step in widget.table.history}


def test_the_sandbox_shows_the_odds_of_its_cards():
    exact = sandbox.chances(GAME.position(**GRIDS, phase="attack", attacks=ATTACKS))
    shown = BeautifulSoup(html(three_fights()), "html.parser").select(".gg-chance")
    assert [each.text for each in shown] == [f"{float(chance):.1%}" for chance in exact.values()]


def test_the_sandbox_follows_each_change():
    widget = three_fights()
    assert first_fight(widget) == (9, 9, True) and "7 + 2 = 9 against 4 + 5 = 9: wins" in text(widget)
    enter(widget, False, name="attacker_wins_ties")
    assert first_fight(widget) == (9, 9, False) and ": fails" in text(widget)
    enter(widget, "flip a", question="Defender turns up")
    enter(widget, "99", part="value")
    assert first_fight(widget) == (101, 11, True) and "a → a 100%" in text(widget)
    enter(widget, "100", part="value")
    assert "cl-wrong" in html(widget) and first_fight(widget) == (101, 11, True)
    enter(widget, False, part="F")
    assert first_fight(widget) is None


def test_a_new_value_gives_the_decks_own_card():
    widget = cardlab.sandbox(GAME)
    click(widget, "Attacker a2: 8 pointing forward")
    enter(widget, "5", part="value")
    assert "Attacker a2: 5 pointing left and right" in html(widget) and " 32 cards" in text(widget)
    enter(widget, True, part="F")
    assert " 33 cards" in text(widget) and "more of 5LFR than the deck has" in text(widget)


def test_the_sandbox_changes_its_width_and_keeps_the_cards_that_fit():
    widget = three_fights()
    enter(widget, "6", name="width")
    assert first_fight(widget) == (9, 9, True) and " 26 cards" in text(widget)
    click(widget, "Defender f2")
    enter(widget, "3", name="width")
    assert widget.table.game.options["width"] == 3 and first_fight(widget) == (9, 9, True)


@pytest.mark.parametrize("deck", [None, OWN])
def test_no_sequence_of_sandbox_edits_fails(deck):
    widget, chance = cardlab.sandbox(GAME.replace(deck=deck)), random.Random(3)
    for _ in range(60):
        control = chance.choice(controls(widget))
        values = {"checkbox": [True, False], "number": ["1", "3"], "range": ["0", "4"]}.get(control.get("type"))
        if '"width"' in control["data-do"]:
            values = ["3", "4"] if deck else ["3", "6"]
        if "question" in control["data-do"]:
            menu = BeautifulSoup(html(widget), "html.parser").find("select", {"aria-label": control["label"]})
            values = [option["value"] for option in menu("option")]
        send(widget, control, **({"value": chance.choice(values)} if values else {}))
        assert not widget._frame["failed"], text(widget)[:200]

"""Any verb, at any moment and with any argument, leaves a sound state or an error that names the rule."""

import inspect
import random
from functools import cache

import pytest

import cardlab
from cardlab import authoring
from cardlab.authoring import HouseRule, gridgrind, grimy, hand_and_foot, rule, run_the_gamut
from cardlab.bots.players import player
from cardlab.engine import steps
from tests.support import play_out, scenes

VERBS = {"grimy": grimy, "gridgrind": gridgrind, "hand-and-foot": hand_and_foot, "run-the-gamut": run_the_gamut}
SMALL_GRID_DECK = [{**row, "copies": 2} for row in cardlab.load("gridgrind").deck]
SWAP_DECK = [*cardlab.load("grimy").deck, {"colour": "red", "card": "swap", "copies": 12}]


def verbs_of(name):
    members = (getattr(VERBS[name], each) for each in VERBS[name].__all__)
    return {each: list(inspect.signature(each).parameters) for each in members if callable(each)}


def is_action(verb):
    return inspect.signature(verb).return_annotation in (None, "None")


EVERY_VERB = [pytest.param(name, verb, id=f"{name}.{verb.__name__}") for name in VERBS for verb in verbs_of(name)]
ACTIONS = [each for each in EVERY_VERB if is_action(each.values[1])]
assert {each.values[0] for each in ACTIONS} == set(VERBS)


def house_rule(name="Mine", **hooks):
    return type(name, (HouseRule,), {"__doc__": "Anything may happen.", **hooks})


IDLE = {"remembers": "Luck", "moves": "wave"}
IDLE |= {"offers": lambda state, seat, choice: False, "does": lambda state, seat, choice: None}


def any_arguments(chance, state):
    seats = range(state.core.players)
    return {
        "state": state,
        "seat": chance.choice([*seats, state.core.to_move]),
        "other": chance.choice(seats),
        "column": chance.randrange(3),
        "other_column": chance.randrange(3),
        "number": chance.randint(-30, 30),
        "count": chance.choice([0, 1, 1, 1, 1, 2, 3] * 6 + [500]),
        "face": chance.randint(grimy.G, grimy.ACTION),
        "card": chance.randint(2, hand_and_foot.JOKER),
    }


def chaos(name, called, rate, salt):
    """A rule that calls verbs at random. Its chance depends on the position, so that undo and a save repeat it."""
    verbs = verbs_of(name)
    actions = set(filter(is_action, verbs))

    def call_some(state, may_act, **given):
        chance = random.Random(f"{salt} {state.core.seed} {state.core.moves} {list(given.values())}")
        for verb, wanted in verbs.items():
            seldom = 0.05 if verb is grimy.win else not state.core.asking if verb is grimy.ask else 1
            if chance.random() < rate * seldom and (may_act or verb not in actions):
                arguments = any_arguments(chance, state) | given
                if arguments.keys() >= set(wanted):
                    verb(*(arguments[each] for each in wanted))
                    called.add(verb)

    return house_rule(
        f"Chaos{salt}",
        set_up=lambda state: call_some(state, True),
        after=lambda state, event: call_some(state, True, event=event),
        forbids=lambda state, move: move == state.core.legal[0] and call_some(state, False, move=move),
        allows=lambda state, move: (move + state.core.moves) % 3 == 0,
        remembers="Luck",
        moves=f"surprise {salt} for {{seat}}",
        offers=lambda state, seat, choice: (state.core.moves + choice) % 5 == salt,
        does=lambda state, seat, choice: call_some(state, True),
        **{"round_ends": lambda state: call_some(state, True)} if name in ("grimy", "hand-and-foot") else {},
    )


def assert_sound(table, cards):
    assert table.game.definition.census(table.state) == cards
    for field in table.array.dtype.names:
        if field.startswith("n_") or field in ("sizes", "hands", "challenges"):
            assert table.array[field].min() >= 0, field
    assert table.view(table.to_move) and table.view(None)
    assert table.is_over or (table.legal_moves and table.game.position(**table.snapshot()).legal_moves)
    assert not any(table.call(steps.forbidding, move) for move in table.legal[:: 1 + len(table.legal) // 3])


@pytest.mark.parametrize(
    ("name", "options", "games", "rate"),
    [
        ("grimy", {"hand_size": 2, "players": 3, "mode": "tournament", "forget_rate": 0.5}, 3, 0.06),
        ("grimy", {"hand_size": 4, "deck": SWAP_DECK}, 1, 0.3),
        ("gridgrind", {}, 4, 0.15),
        ("gridgrind", {"width": 3, "both_restock": True, "deck": SMALL_GRID_DECK}, 16, 0.04),
        ("hand-and-foot", {"hand_size": 5, "foot_size": 5, "opening": 30, "pile_pickup": True}, 2, 0.1),
        ("run-the-gamut", {"hand_size": 2, "players": 3}, 3, 0.08),
    ],
)
def test_verbs_at_random_moments_leave_a_sound_game(name, options, games, rate, tmp_path):
    called, plain = set(), cardlab.load(name, **options)
    game = plain.with_rules(chaos(name, called, rate, 1), chaos(name, called, rate, 2))
    blind = [player(game, each).blind for each in ("random", "greedy", "expert")]
    bots, draw = [*blind * 5, player(game, "greedy")], game.definition.picture.draw
    for seed in range(games):
        table, chance = game.deal(seed), random.Random(seed)
        cards = plain.definition.census(plain.deal(seed).state)
        assert_sound(table, cards)
        positions = {0: (table.snapshot(), table.legal_moves)}
        while not table.is_over and len(positions) < 100:
            chance.choice(bots).move(table, seed)
            assert_sound(table, cards)
            positions[len(table.history)] = table.snapshot(), table.legal_moves
        assert all(draw(scene) for scene in scenes(table, chance.choice([0, 1, "all"])))
        table.save(tmp_path / "game.json")
        restored = cardlab.restore(tmp_path / "game.json")
        assert (restored.snapshot(), restored.history) == (table.snapshot(), table.history)
        for taken in sorted(positions)[:-6:-1]:
            while len(table.history) > taken:
                table.undo()
            assert (table.snapshot(), table.legal_moves) == positions[taken]
    assert called >= set(verbs_of(name)) - {grimy.win}


@pytest.mark.parametrize(("name", "verb"), EVERY_VERB)
def test_a_verb_is_explained_and_refuses_a_bad_argument(name, verb):
    assert len(verb.__doc__.splitlines()) == 1
    wanted = verbs_of(name)[verb]
    for bad in set(wanted) - {"state", "move", "event"}:
        for value in (1.5, 10**7) if bad == "number" else ("skip", "1", -2, 1.5, 10**6, None):

            def set_up(state, wrong={bad: value}):  # noqa: B006
                given = any_arguments(random.Random(0), state) | {"count": 0, "move": 0, "event": state.core.events[0]}
                verb(*((given | wrong)[each] for each in wanted))

            game = cardlab.load(name).with_rules(house_rule(set_up=lambda state: set_up(state), **IDLE))
            kind = {"other": "seat", "other_column": "column"}.get(bad, bad)
            with pytest.raises(cardlab.CardlabError, match=f"Mine .* range.* A {kind} "):
                game.deal(1)


@pytest.mark.parametrize(("name", "verb"), ACTIONS)
def test_a_verb_that_acts_leaves_an_event_of_its_own(name, verb):
    def after(state, event):
        given = {"state": state, "seat": 1, "other": 0, "column": 0, "other_column": 1, "count": 1, "number": 1}
        verb(*(given[each] for each in verbs_of(name)[verb]))

    table = cardlab.load(name).with_rules(house_rule(after=after, **IDLE)).deal(1)
    events = table.play(table.legal_moves[-1])
    assert any(str(event) for event in events if event.rule == "mine" and event.kind != "house-rule")


SHORT = {"hand-and-foot": {"rounds": 1, "hand_size": 5, "foot_size": 5, "opening": 30}}
COUNTING = (grimy.remember, grimy.add_points, grimy.win)


@cache
def last_move(name):
    """The position before a game's last move, that move, and the table after it."""
    table = play_out(cardlab.load(name, **SHORT.get(name, {})).deal(1), "greedy", 1)
    move = table.history[-1].move
    table.undo()
    ended = table.game.position(**table.snapshot())
    ended.play(move)
    return table.snapshot(), move, ended


@pytest.mark.parametrize(("name", "verb"), [each for each in ACTIONS if each.values[1] not in COUNTING])
def test_a_games_last_move_is_counted_but_no_verb_then_moves_a_card(name, verb):
    def after(state, event):
        grimy.remember(state, 0, 1)
        for seat in (0, 1):
            given = {"state": state, "seat": seat, "other": 0, "column": 0, "other_column": 1, "count": 1}
            verb(*(given[each] for each in verbs_of(name)[verb]))

    before, move, ended = last_move(name)
    table = ended.game.with_rules(house_rule(after=after, **IDLE)).position(**before)
    assert [event.kind for event in table.play(move) if event.rule == "mine"] == ["house-memory"]
    assert table.winners == ended.winners and table.view(None).items() >= ended.view(None).items()
    assert all(table.game.definition.picture.draw(scene) for scene in scenes(table, 0))


@pytest.mark.parametrize("name", ["gridgrind", "run-the-gamut"])
def test_a_move_that_wins_the_game_keeps_its_winner(name):
    before, move, ended = last_move(name)
    loser = min({0, 1} - set(ended.winners))
    table = ended.game.with_rules(house_rule(after=lambda state, event: grimy.win(state, loser))).position(**before)
    assert not [event for event in table.play(move) if event.rule == "mine"] and table.winners == ended.winners


@pytest.mark.parametrize(("name", "verb"), ACTIONS)
def test_forbids_may_not_act(name, verb):
    def forbids(state, move):
        given = {"state": state, "seat": 0, "other": 1, "column": 0, "other_column": 1, "count": 1, "number": 1}
        verb(*(given[each] for each in verbs_of(name)[verb]))

    with pytest.raises(cardlab.CardlabError, match=r"Mine .* only look"):
        cardlab.load(name).with_rules(house_rule(forbids=forbids, **IDLE)).deal(1)


class LossCostsACard(HouseRule):
    """A lost fight costs a card from the library."""

    def after(state, event):
        if gridgrind.lost_a_fight(event):
            gridgrind.discard_from_library(state, gridgrind.who(event))


def test_a_last_card_that_is_discarded_is_not_placed_and_every_rule_hears_what_follows():
    heard = []
    listener = house_rule(after=lambda state, event: heard.append(event[0]))
    keys = {"attack": [[2, 5, 5, 5], [9, 9, 9, 9]], "support": [[None, None, 6, 6], [None] * 4], "libraries": [[7], []]}
    tables = [
        cardlab.load("gridgrind").with_rules(*rules).position(**keys) for rules in ([], [listener, LossCostsACard])
    ]
    for table in tables:
        table.play(next(move for move in table.legal_moves if move.startswith("attack a")))
        heard.clear()
        happened = table.play("done")
    assert tables[0].legal_moves == ["place a", "place b"]
    assert (table.to_move, table.view(0)["library_sizes"], table.view(0)["phase"]) == (1, [0, 0], "attack")
    assert [(event.kind, event.rule) for event in happened[-2:]] == [
        ("house-rule", "loss-costs-a-card"),
        ("began", "phases"),
    ]
    assert len(heard) == len(happened) - 2  # all but the other rule's discard and its sentence


@pytest.mark.parametrize(("other", "moves"), [(2, ["red 9", "keep"]), (0, ["draw"])])
def test_a_drawn_card_waits_unless_it_is_swapped_away(other, moves):
    game = cardlab.load("grimy", players=3).with_rules(
        house_rule(after=lambda state, event: grimy.swap_hands(state, 1, other))
    )
    table = game.position(hands=[["blue 1"], ["blue 2"], ["blue 3"]], top="red 5", stock=["red 9"])
    table.play("draw")
    assert table.legal_moves == moves


def test_a_full_hand_keeps_room_for_a_picture_that_is_voted_out():
    deck = [{"name": f"p{number}", "Small to Big": number / 5} for number in range(450)]
    game = cardlab.load("run-the-gamut", players=3, deck=deck).with_rules(
        house_rule(after=lambda state, event: run_the_gamut.draw(state, 0, 1_000))
    )
    table = game.position(hands=[["p1", "p2"], ["p3"], ["p4"]], scale="Small to Big", row=["p5"])
    for move in ("right p1", "done", "challenge p1", *["vote misfit"] * 3):
        table.play(move)
    assert table.view(0)["hand_sizes"][0] == 300


def test_more_events_than_a_log_holds_are_refused():
    game = cardlab.load("grimy").with_rules(house_rule(set_up=lambda state: [grimy.skip(state) for _ in range(600)]))
    with pytest.raises(cardlab.CardlabError, match=r"Mine .* 512 events"):
        game.deal(1)


@rule
def is_strike(move):
    return authoring.gridgrind.is_strike(move)


@pytest.mark.parametrize(
    ("written", "game", "message"),
    [
        (LossCostsACard, "grimy", "LossCostsACard was written for GridGrind, not for Grimy"),
        (house_rule(forbids=lambda state, move: is_strike(move)), "run-the-gamut", "for GridGrind"),
        (house_rule(set_up=lambda state: hand_and_foot.draw(state, 0, 1)), "grimy", "written for Hand and Foot"),
        (house_rule(forbids=lambda state, move: hand_and_foot.card_of(move) == "K"), "hand-and-foot", "text 'K'"),
        (house_rule(forbids=lambda state, move: hand_and_foot.card_of(move) in (2, "K")), "hand-and-foot", "text 'K'"),
    ],
)
def test_a_rule_that_would_misread_the_game_is_refused_at_once(written, game, message):
    with pytest.raises(cardlab.BadValue, match=message):
        cardlab.load(game).with_rules(written)


def test_a_games_example_is_refused_elsewhere_and_shared_verbs_suit_any_game():
    [example] = cardlab.load("gridgrind").with_rules("example.LastCardIsSafe").definition.house_rules.values()
    with pytest.raises(cardlab.BadValue, match="for GridGrind"):
        cardlab.load("grimy").with_rules(example)
    neutral = house_rule(forbids=lambda state, move: gridgrind.turns(state) < 0)
    assert cardlab.load("grimy").with_rules(neutral).deal(1).legal_moves == cardlab.load("grimy").deal(1).legal_moves


class Wrecker(HouseRule):
    """A lost fight costs a card from the library, and now and then an event costs a front card."""

    def after(state, event):
        if gridgrind.lost_a_fight(event):
            gridgrind.discard_from_library(state, gridgrind.who(event))
        elif state.core.moves % 7 == 0:
            gridgrind.destroy_front(state, gridgrind.mover(state), gridgrind.turns(state) % 3)

    def allows(state, move):
        return gridgrind.turns(state) == 0

    def forbids(state, move):
        if state.options.flips_per_turn == 2:
            gridgrind.discard_from_library(state, 0)
        return state.options.flips_per_turn == 3 and gridgrind.front_value(state, 0, "a") == 1


def test_compiled_rules_agree():
    game = cardlab.load("gridgrind", width=3, deck=SMALL_GRID_DECK).with_rules(Wrecker)
    run = cardlab.simulate(game, 40, "greedy", workers=1)
    tables = [run.replay(number) for number in range(40)]
    endings = [[event.kind for event in step.events[-2:]] for table in tables for step in table.history]
    assert ["house-rule", "began"] in endings  # a last card was taken as it waited to be placed
    assert any(table.history[0].events[0].rule == "wrecker" for table in tables)  # an attack that it allowed
    for table, row in zip(tables, run.games.iter_rows(named=True), strict=True):
        assert (table.outcome, table.winners, len(table.history)) == (row["outcome"], row["winners"], row["moves"])
        assert min(table.view(0)["library_sizes"]) >= 0
    for flips, cause in (2, "may only look"), (3, "A column counts from 0"):
        with pytest.raises(cardlab.CardlabError, match=f"Wrecker .*{cause}"):
            cardlab.simulate(game.replace(flips_per_turn=flips), 1, workers=1)

"""Decisions per second: against the peers, bot against bot, and as workers and games are added."""

import os
import random
import subprocess
import sys
import tempfile
from functools import partial

import numpy as np

import cardlab
from cardlab.authoring import HouseRule, grimy
from cardlab.bots.players import levels_of, player
from cardlab.bots.search import PLAYOUT, Trial, imagined_weights, try_moves
from cardlab.bots.trained import seat_weights
from cardlab.engine.compiling.loops import scratch
from cardlab.engine.core import NOTHING
from cardlab.engine.registry import GAMES
from tests.benchmarks.timing import in_turn, peak, ratio, spread, timed
from tests.examples import EXAMPLES

DECISIONS = 4_000_000  # in one of cardlab's turns
TURNS = 5  # in a round against a peer. They are short, so that both sides meet the same state of the machine
TARGETS = [
    ("grimy", "OpenSpiel crazy_eights", 15),
    ("grimy", "RLCard Uno", 250),
    ("hand-and-foot", "OpenSpiel gin_rummy", 100),
    ("gridgrind", "OpenSpiel crazy_eights", 3),
    ("run-the-gamut", "OpenSpiel crazy_eights", 3),
]


def ours(name, bots, *house_rules):
    """Through `simulate` on one worker, frame included."""
    game = cardlab.load(name).with_rules(*house_rules)
    games = int(DECISIONS / cardlab.simulate(game, 50, bots).games["moves"].mean())

    def measure():
        seconds, run = timed(cardlab.simulate, game, games, bots, 1, 1)
        return run.games["moves"].sum() / seconds

    return measure


def open_spiel(name, games, **parameters):
    """Its own C++ loop and random bots. Chance moves are no decisions, and counting is not timed."""
    import pyspiel

    game = pyspiel.load_game(name, parameters)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def play():
        states = [game.new_initial_state() for _ in range(games)]
        for seed, state in enumerate(states):
            pyspiel.evaluate_bots(state, bots, seed)
        return states

    def measure():
        seconds, states = timed(play)
        return sum(step.player >= 0 for state in states for step in state.full_history()) / seconds

    return measure


def rlcard_uno(games):
    """The bare game class, without RLCard's environment and its encoded observations."""
    from rlcard.games.uno.game import UnoGame

    game, chance = UnoGame(num_players=4), random.Random(0)
    game.np_random.seed(0)

    def play():
        decisions = 0
        for _ in range(games):
            state, _ = game.init_game()
            while not game.is_over():
                state, _ = game.step(chance.choice(state["legal_actions"]))
                decisions += 1
        return decisions

    def measure():
        seconds, decisions = timed(play)
        return decisions / seconds

    return measure


def peers(rounds):
    theirs = {
        "OpenSpiel crazy_eights": open_spiel("crazy_eights", 1500, players=4, use_special_cards=True, reshuffle=True),
        "OpenSpiel gin_rummy": open_spiel("gin_rummy", 60),
        "RLCard Uno": rlcard_uno(300),
    }
    for name, peer, target in TARGETS:
        us, them = in_turn(TURNS * rounds, {name: ours(name, "random"), peer: theirs[peer]}).values()
        rates = (spread([rate / 1e6 for rate in each], " M") for each in (us, them))
        yield f"{name} against {peer}: {ratio(us, them)}; target {target}x. A second: {' and '.join(rates)}"


def python_bots(rounds):
    """A user's function against RLCard's environment with its own random agents, which are Python too."""
    import rlcard
    from rlcard.agents import RandomAgent

    def at_random(view, moves, chance):
        return moves[chance.integers(len(moves))]

    def through_simulate(bots):
        cardlab.simulate("grimy", 1, bots)
        seconds, run = timed(cardlab.simulate, "grimy", 40, bots)
        return run.games["moves"].sum() / seconds

    def through_rlcard():
        table = rlcard.make("uno", config={"seed": 0})
        table.set_agents([RandomAgent(table.num_actions) for _ in range(table.num_players)])
        seconds, _ = timed(lambda: [table.run() for _ in range(100)])
        return table.timestep / seconds

    four, one, theirs = in_turn(
        TURNS * rounds,
        {
            "four": partial(through_simulate, at_random),
            "one": partial(through_simulate, [at_random, "random", "random", "random"]),
            "RLCard": through_rlcard,
        },
    ).values()
    yield f"four Python bots in Grimy against RLCard's Uno (env.run): {ratio(four, theirs)}; target 1x"
    yield f"one Python bot and three compiled ones against four Python bots: {ratio(one, four)}"


def playout_length(place, seed):
    """The moves in one of the search bot's playouts from a position."""
    work, values = scratch(place.array, 3), np.zeros((3, 1), np.float32)
    seat_weights(work.states, slice(None), weights := imagined_weights(place))
    trial = Trial(
        place.to_move, np.array([NOTHING]), 1, bool(weights), False, False, seed, np.zeros(1, np.int16), values
    )
    place.game.compile(try_moves, place.revision)(work, trial)
    return work.states["core"]["moves"][PLAYOUT] - place.core.moves


def searching(name):
    """Imagined moves a second: the budget times a playout's mean length, over the whole time of a decision."""
    run, bot = cardlab.simulate(name, 8), player(cardlab.load(name), "search")
    tables = [run.replay(number) for number in range(8)]
    places = [table.at(step) for table in tables for step in range(0, len(table.history), 1 + len(table.history) // 16)]
    places = [place for place in places if len(place.legal_moves) > 1]
    moves = bot.budget * sum(np.mean([playout_length(place, seed) for seed in range(50)]) for place in places)
    return lambda: moves / timed(lambda: [bot.choose(place, 1) for place in places])[0]


def bots(rounds):
    for name in GAMES:
        rates = in_turn(
            rounds, {bot: ours(name, bot) for bot in levels_of(cardlab.load(name))} | {"search": searching(name)}
        )
        yield f"{name}: greedy costs {ratio(rates['random'], rates['greedy'])} random for a decision"
        yield f"{name}: expert costs {ratio(rates['greedy'], rates['expert'])} greedy for a decision; target 3x at most"
        imagined = "expert" if cardlab.load(name).definition.search_as_expert else "greedy"
        yield f"{name}: search imagines moves at {ratio(rates['search'], rates[imagined])} the speed of such games"


EDITS = """
import cardlab, time
from cardlab.authoring import HouseRule, grimy

for face in (7, 3):
    class Swaps(HouseRule):
        "Whoever plays this card swaps hands with the next player."
        def after(state, event):
            if grimy.played(event, face):
                grimy.swap_hands(state, grimy.who(event), grimy.next_player(state, grimy.who(event)))

    began = time.process_time()
    cardlab.simulate(cardlab.load("grimy").with_rules(Swaps), 1)
    print(time.process_time() - began)
"""


class TenOnAnything(HouseRule):
    """A 10 may be played on anything."""

    def allows(state, move):
        return grimy.plays(move, 10)


def house_rules(rounds):
    for name, rules in [*EXAMPLES.items(), ("grimy", [TenOnAnything])]:
        for bot in ("random", "greedy"):
            base, variant = in_turn(rounds, {"base": ours(name, bot), "variant": ours(name, bot, *rules)}).values()
            looks = any(cardlab.simulate(cardlab.load(name).with_rules(*rules), 1, bot).looks_ahead)
            target = "they look ahead" if looks else "target 0.5x"
            yield f"{name} with {rules[0].__name__}, {bot} bots: {ratio(variant, base)} the speed; {target}"
    with tempfile.TemporaryDirectory() as cache:
        how = {"env": os.environ | {"CARDLAB_CACHE": cache}, "stderr": subprocess.DEVNULL}
        first, second = map(float, subprocess.check_output([sys.executable, "-c", EDITS], **how).split())
    yield f"compiling a house rule: {first:.1f} s, and after an edit {second / first:.2f}x that; target 0.5x"


WAITING = """
import cardlab, time
cardlab.simulate("grimy", 1000, "random", workers=1)
print(flush=True)
while input():
    cardlab.simulate("grimy", {games}, "random", workers=1)
    print(flush=True)
"""


def scaling(rounds, games=200_000):
    command = [sys.executable, "-c", WAITING.format(games=games // 2)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen(command, **pipes) as one, subprocess.Popen(command, **pipes) as other:

        def tell(line):
            for process in (one, other):
                print(line, file=process.stdin, flush=True)
            return one.stdout.readline(), other.stdout.readline()

        one.stdout.readline(), other.stdout.readline()
        works = {
            "one": partial(cardlab.simulate, "grimy", games, "random", workers=1),
            "two": partial(cardlab.simulate, "grimy", games, "random", workers=2),
            "tenth": partial(cardlab.simulate, "grimy", games // 10, "random", workers=1),
            "processes": partial(tell, "go"),
        }
        took = in_turn(rounds, {name: lambda work=work: timed(work)[0] for name, work in works.items()})
        tell("")
    yield f"two workers gain {ratio(took['one'], took['two'])}; two processes {ratio(took['one'], took['processes'])}"
    yield f"the workers' gain is {ratio(took['processes'], took['two'])} the processes'; target 0.9x"
    yield f"ten times the games take {ratio(took['one'], took['tenth'])} as long; target 11x at most"
    megabytes = peak("import cardlab; cardlab.simulate('grimy', 10_000_000)")
    yield f"ten million Grimy rounds peak at {megabytes} MB, in one run; target 1,000"

"""How strong are the bots? Greedy against random, and search against greedy, with seats rotated.

python -m tests.benchmarks.strength [GAME]... [--scale N]

It prints a Markdown table, and fails if a bar is not met. The figures depend only on the seed.
"""

import argparse
import sys
import time

import cardlab
from cardlab.analysis.stats import in_row
from cardlab.engine.game import definition_of

GREEDY_GAMES = 4_000
# Each game's options, and its number of games with a search bot.
GAMES = {
    "grimy": ({}, 2_400),
    "gridgrind": ({}, 200),
    "hand-and-foot": ({"rounds": 1}, 400),
    "run-the-gamut": ({}, 40),
}


def score(game, bot, against, games):
    return cardlab.ladder(game, bots=[bot], against=against, games=games, seed=1).frame.row(0, named=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", default=list(GAMES))
    parser.add_argument("--scale", type=float, default=1, help="play this many times as many games")
    args, failed = parser.parse_args(), False
    if unknown := set(args.games) - set(GAMES):
        parser.error(f"{', '.join(unknown)}: choose from {', '.join(GAMES)}")
    print("| Game | Bot | Against | Games | Score (95% interval) | Even | CPU seconds |")
    print("|---|---|---|---|---|---|---|")
    for name in args.games:
        options, searched = GAMES[name]
        game = cardlab.load(name, **options)
        even, search = 1 / len(game.teams), f"search:{definition_of(game).search_budget}"
        bar = ("score", 0.6) if name == "gridgrind" else ("low", even - 0.02)
        trials = [("greedy", "random", GREEDY_GAMES, ("low", even)), (search, "greedy", searched, bar)]
        for bot, against, games, (figure, least) in trials:
            began = time.process_time()
            row = score(game, bot, against, max(1, round(games * args.scale)))
            if row[figure] < least:
                failed = True
                print(f"{game.title}: {bot}'s {figure} is under {least:.0%}.", file=sys.stderr)
            cells = [
                game.title + ", one round" * ("rounds" in options),
                bot,
                against,
                f"{row['games']:,}",
                str(in_row(row, "score", share=True)),
                f"{even:.0%}",
                f"{time.process_time() - began:.0f}",
            ]
            print(f"| {' | '.join(cells)} |", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())

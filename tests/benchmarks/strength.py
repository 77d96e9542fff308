"""How strong are the bots? Each against the level below it, and a fresh training run against the expert.

python -m tests.benchmarks.strength [GAME]... [--scale N] [--only BOT]

It prints a Markdown table, and fails if an expert or a search falls short. The figures depend only on the seed.
"""

import argparse
import sys

import cardlab
from cardlab.lab.stats import in_row

# Each bot and its opponent, the number of games, and the least that the interval's low end may be.
TRIALS = {
    "grimy": [
        ("greedy", "random", 4_000, 0.25),
        ("expert", "greedy", 200_000, 0.245),
        ("search", "expert", 1_200, 0),
        ("retrained", "expert", 200_000, 0),
    ],
    "gridgrind": [
        ("greedy", "random", 4_000, 0.5),
        ("expert", "greedy", 40_000, 0.65),
        ("search", "expert", 600, 0.5),
        ("retrained", "expert", 40_000, 0),
    ],
    "hand-and-foot": [
        ("greedy", "random", 400, 0.5),
        ("expert", "greedy", 2_000, 0.65),
        ("retrained", "expert", 1_000, 0),
    ],
    "run-the-gamut": [
        ("greedy", "random", 4_000, 0.25),
        ("expert", "greedy", 4_000, 0.3),
        ("search", "expert", 160, 0.25),
        ("retrained", "expert", 8_000, 0),
    ],
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", default=list(TRIALS))
    parser.add_argument("--scale", type=float, default=1, help="play this many times as many games")
    parser.add_argument("--only", help="measure just this bot")
    args, failed = parser.parse_args(), False
    if unknown := set(args.games) - set(TRIALS):
        parser.error(f"{', '.join(unknown)}: choose from {', '.join(TRIALS)}")
    print("| Game | Bot | Against | Games | Score (95% interval) | Even |\n|---|---|---|---|---|---|")
    for game in map(cardlab.load, args.games):
        for name, against, games, least in TRIALS[game.name]:
            if args.only not in (None, name):
                continue
            bot = cardlab.train(game, seed=2, against=against) if name == "retrained" else name
            found = cardlab.ladder(game, bots=[bot], against=against, games=max(1, round(games * args.scale)), seed=1)
            score = in_row(row := found.frame.row(0, named=True), "score", share=True)
            if score.low < least:
                failed = True
                print(f"{game.title}: {name} is not shown to reach {least:.1%}.", file=sys.stderr)
            print(
                f"| {game.title} | {name} | {against} | {row['games']:,} | {score} | {1 / len(game.teams):.0%} |",
                flush=True,
            )
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())

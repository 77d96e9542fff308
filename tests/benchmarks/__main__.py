"""The benchmarks. Those of speed need a machine that is doing nothing else, and `peers` needs the `peers` group.

python -m tests.benchmarks [peers] [bots] [python] [house-rules] [scaling] [waits] [course] [--rounds N]
python -m tests.benchmarks [review] [review-strengths]
"""

import argparse
import os
import platform
from importlib.metadata import version

from tests.benchmarks import course, review, speed, waits

PARTS = {
    "peers": speed.peers,
    "bots": speed.bots,
    "python": speed.python_bots,
    "house-rules": speed.house_rules,
    "scaling": speed.scaling,
    "waits": waits.waits,
    "course": course.course,
}
UNTIMED = {"review": review.review, "review-strengths": review.strengths}  # run only when named

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", choices=[[], *PARTS, *UNTIMED])
parser.add_argument("--rounds", type=int, default=5)
args = parser.parse_args()

parts = args.parts or list(PARTS)
if PARTS.keys() & parts:
    used = ["numba", "open-spiel", "rlcard"] if {"peers", "python"} & set(parts) else ["numba"]
    packages = ", ".join(f"{name} {version(name)}" for name in used)
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, {packages}")
    print(f"Medians of {args.rounds} rounds, with the range in brackets.")
for part in parts:
    print(f"\n{part}")
    for line in UNTIMED[part]() if part in UNTIMED else PARTS[part](args.rounds):
        print(f"  {line}", flush=True)

"""The speed benchmarks. They need the `peers` group, and a machine that is doing nothing else.

python -m tests.benchmarks [peers] [bots] [python] [house-rules] [scaling] [waits] [course] [--rounds N]
"""

import argparse
import os
import platform
from importlib.metadata import version

from tests.benchmarks import course, speed, waits

PARTS = {
    "peers": speed.peers,
    "bots": speed.bots,
    "python": speed.python_bots,
    "house-rules": speed.house_rules,
    "scaling": speed.scaling,
    "waits": waits.waits,
    "course": course.course,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", choices=[[], *PARTS])
parser.add_argument("--rounds", type=int, default=5)
args = parser.parse_args()

peers = ("open-spiel", "rlcard") if {"peers", "python"} & set(args.parts or PARTS) else ()
packages = ", ".join(f"{name} {version(name)}" for name in ("numba", *peers))
print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, {packages}")
print(f"Medians of {args.rounds} rounds, with the range in brackets.")
for part in args.parts or PARTS:
    print(f"\n{part}")
    for line in PARTS[part](args.rounds):
        print(f"  {line}", flush=True)

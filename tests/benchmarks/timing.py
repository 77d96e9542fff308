"""What the benchmarks share."""

import subprocess
import sys
import time
from statistics import median


def timed(work, *arguments):
    """Seconds, and what `work` returned."""
    began = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - began, result


def in_turn(rounds, contestants):
    """Each contestant's results. They take turns, so that a slow spell hits all alike; the first turn is a warm-up."""
    results = [{name: measure() for name, measure in contestants.items()} for _ in range(rounds + 1)]
    return {name: [each[name] for each in results[1:]] for name in contestants}


def spread(values, unit=""):
    def short(value):
        return f"{float(f'{value:.3g}'):g}"

    return f"{short(median(values))}{unit} ({short(min(values))} to {short(max(values))})"


def ratio(ours, theirs):
    return spread([one / other for one, other in zip(ours, theirs, strict=True)], "x")


def python(code, **how):
    """What some code prints in a fresh process."""
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True, **how).stdout


def peak(code):
    """The most memory that some code holds in a fresh process, in MB, on Linux. `ru_maxrss` would count ours too."""
    status = python(f"{code}\nprint(open('/proc/self/status').read())")
    return round(int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6)

"""Run first by every worker, kernel and command that the tests start, since `conftest` puts it on their path."""

import atexit
import gc

# With Numba, Polars and Jupyter in memory, looking for garbage as often as usual takes a tenth of such a process.
gc.set_threshold(50_000, 50, 100)
atexit.register(gc.freeze)

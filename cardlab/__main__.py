"""`python -m cardlab` is the `cardlab` command."""

import sys
from pathlib import Path

# Python has put the working folder first, where a user's tqdm.py would be run in place of the library.
if not sys.flags.safe_path and Path(sys.path[0]) == Path.cwd():
    del sys.path[0]

from cardlab.cli import main

main(prog_name="cardlab")

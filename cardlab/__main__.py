"""`python -m cardlab` is the `cardlab` command."""

from cardlab.cli import main

main(prog_name="cardlab")

"""The `cardlab` command, and the servers that it starts."""

from cardlab.cli.commands import main

__all__ = ["main"]

"""Start JupyterLab on the notebooks, or Voila on the lessons. Both listen on loopback and ask for a token."""

import importlib.util
import os
import secrets
import sys
import tempfile
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path

from cardlab.basics.errors import CardlabError
from cardlab.engine.registry import GAMES, load


def _in_this_python() -> None:
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # or a python3 kernel from elsewhere, without cardlab, can win


def lab(folder: Path, more: Sequence[str]) -> None:
    from jupyterlab.labapp import LabApp

    _in_this_python()
    root = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    home = [f"--ServerApp.root_dir={folder.resolve()}", "--LabApp.default_url=/lab/tree/start-here.ipynb"]
    LabApp.launch_instance([*home, *root, *more])  # type: ignore[no-untyped-call]


def _compile(name: str) -> None:
    """Now, once, instead of in every learner's first page."""
    from cardlab.bots.players import player
    from cardlab.lab.win_chances import coach

    table = load(name).deal(0)
    if not table.is_over:
        table.why_not(next(move for move in table.game.definition.moves.values() if move not in table.legal_moves))
        coach(table, worlds=2)
        player(table.game, "greedy").move(table, 0)


def teach(code: str, game: str | None, learners: int, ip: str, port: int, token: bool, browser: bool) -> None:
    """Serve a notebook of this one cell of `code`, to at most so many `learners` at once."""
    if importlib.util.find_spec("voila") is None:
        raise CardlabError("This needs Voila, which comes with cardlab's `teach` extra: see the README.")
    import nbformat

    from cardlab.cli.class_server import ClassServer

    for name in [game] if game else GAMES:
        _compile(name)
    _in_this_python()
    address = f"http://{ip}:{port}/"
    flags = [
        f"--Voila.ip={ip}",
        f"--port={port}",
        "--Voila.port_retries=0",
        f"--Voila.open_browser={browser}",
        "--VoilaConfiguration.multi_kernel_manager_class=cardlab.cli.class_server.Kernels",
        # For a page that never connects. On a busy machine an honest one may take minutes.
        "--MappingKernelManager.cull_idle_timeout=300",
        "--MappingKernelManager.cull_interval=10",
    ]
    if token:
        secret = os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(12)
        address += f"?token={secret}"
        flags.append(f"--token={secret}")
    # Voila would run a voila.py or jupyter_config.py that it found in the user's working folder.
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
        notebook.metadata |= {
            "title": "cardlab",
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        }
        nbformat.write(notebook, Path(folder, "cardlab.ipynb"))
        print(f"The lessons are at {address}", file=sys.stderr, flush=True)
        ClassServer.places = learners
        ClassServer.launch_instance([str(Path(folder, "cardlab.ipynb")), *flags])

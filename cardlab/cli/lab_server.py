"""Start JupyterLab on the notebooks. It listens on loopback and asks for a token."""

import os
from collections.abc import Sequence
from pathlib import Path


def lab(folder: Path, more: Sequence[str]) -> None:
    from jupyterlab.labapp import LabApp

    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # or a python3 kernel from elsewhere, without cardlab, can win
    root = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    home = [f"--ServerApp.root_dir={folder.resolve()}", "--LabApp.default_url=/lab/tree/start-here.ipynb"]
    LabApp.launch_instance([*home, *root, *more])  # type: ignore[no-untyped-call]

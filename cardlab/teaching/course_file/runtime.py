"""Python for a browser: Pyodide, and the libraries that must be built for it. Each file is fetched once, by hash."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import platformdirs
import pooch

from cardlab.basics.errors import CardlabError
from cardlab.basics.notices import progress

VERSION = "314.0.7"
CDN = f"https://cdn.jsdelivr.net/npm/pyodide@{VERSION}/"
PYODIDE = {
    "pyodide.mjs": "6f1d60f7bf529beb300f0f47983c921d3982363640ba20af0e38efdddbc66109",
    "pyodide.asm.mjs": "f7cdc8ece80678ceb712f8e65ebe6d3a83203a180c399865f49612a051693635",
    "pyodide.asm.wasm": "cc36e3cab04fdfc9a63ff13eb52eae2b911bf46c025cc7b281f394bd3de1d5e6",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "python_stdlib.zip": "fa1957e5777068fc4f7437f96d860ae2fbe9c19732ba06c84e004ec16dd7dd7a",
}
PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
WHEELS = {
    f"numpy-2.6.0rc1-cp314-cp314-{PLATFORM}.whl": "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8",
    f"pydantic_core-2.50.5-cp314-cp314-{PLATFORM}.whl": (
        "b2910ec0fa5aeb9bef70156f2b79f4783978fdcfaa7b2f1b5d1814458d2e79a1"
    ),
    # It works with just one version of its core, so the installed one will not do.
    "pydantic-2.14.4-py3-none-any.whl": "653a2ad9f6d8858529c77c72717d0ea991d6c6837fe683246b2f4b2bbfc3fadc",
}
PATIENCE = 30  # seconds without an answer


def folder() -> Path:
    cache = Path(os.environ.get("CARDLAB_CACHE") or platformdirs.user_cache_dir("cardlab"))
    return Path(os.environ.get("CARDLAB_RUNTIME") or cache / "course-runtime").expanduser()


def _with_pip(wheel: str, target: str, _: Any) -> None:
    """A downloader for pooch. pip knows which package index this computer uses."""
    name, version, *_ = wheel.split("-")
    with tempfile.TemporaryDirectory() as scratch:
        wanted = ["--no-deps", "--only-binary=:all:", f"--python-version={PYTHON}", f"--platform={PLATFORM}"]
        how = ["--retries=1", f"--timeout={PATIENCE}", "--no-input", f"--dest={scratch}"]
        command = [sys.executable, "-P", "-m", "pip", "download", *wanted, *how, f"{name}=={version}"]
        if subprocess.run(command, capture_output=True, check=False).returncode:
            raise ConnectionError
        shutil.copyfile(next(Path(scratch).iterdir()), target)


def _fetch(name: str, digest: str) -> Path:
    """pooch checks the hash on every use, and moves a download into place only once it has passed."""
    is_wheel, file = name in WHEELS, folder() / name
    source = "your package index" if is_wheel else CDN
    downloader = _with_pip if is_wheel else pooch.HTTPDownloader(timeout=PATIENCE)
    copy = f"copy the folder course-runtime from the cache of a computer where this has worked to {folder()}"
    try:
        return Path(pooch.retrieve(name if is_wheel else CDN + name, digest, name, folder(), downloader=downloader))
    except ValueError:
        raise CardlabError(
            f"{name} came from {source}, but it is not the file that cardlab expects: its hash differs. It was "
            f"thrown away. A proxy or a sign-in page may be in the way. Try another network, or {copy}."
        ) from None
    except OSError as error:
        if error.filename:  # the disk's fault, not the network's
            raise CardlabError(
                f"{name} cannot be kept in {folder()}: {error.strerror}. Set CARDLAB_RUNTIME to another folder."
            ) from None
        state = f"Its file {name} is damaged, and" if file.exists() else f"Its file {name}"
        raise CardlabError(
            f"The course needs Python for browsers, which is fetched once (21 MB). {state} could not be fetched "
            f"from {source}. Connect to the internet and try again, or {copy}."
        ) from None


def files() -> dict[str, Path]:
    """Every file of the runtime, checked, and fetched if it is missing or damaged."""
    pooch.get_logger().setLevel("WARNING")
    wanted, found = PYODIDE | WHEELS, {}
    with progress(len(wanted), "Fetching Python for browsers", " files") as done:
        for name, digest in wanted.items():
            found[name] = _fetch(name, digest)
            done(1)
    return found

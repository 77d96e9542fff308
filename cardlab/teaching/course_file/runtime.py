"""Python for a browser: Pyodide, and the libraries that must be built for it. Each file is fetched once, by hash."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import pooch

from cardlab.basics.errors import CardlabError
from cardlab.basics.notices import progress
from cardlab.engine.compiling import cache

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
    f"numpy-2.6.0-cp314-cp314-{PLATFORM}.whl": "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    f"pydantic_core-2.50.5-cp314-cp314-{PLATFORM}.whl": (
        "b2910ec0fa5aeb9bef70156f2b79f4783978fdcfaa7b2f1b5d1814458d2e79a1"
    ),
    # It works with just one version of its core, so the installed one will not do.
    "pydantic-2.14.4-py3-none-any.whl": "653a2ad9f6d8858529c77c72717d0ea991d6c6837fe683246b2f4b2bbfc3fadc",
}
PATIENCE = 30  # seconds without an answer
PAUSES = (2, 6)  # seconds before each further try

# What a failure means: by the first pattern that its report matches, the cause and whether another try may help.
CAUSES = (
    (
        r"ProxyError|ProxyURL|SOCKS|connect to proxy",
        "this computer's proxy did not let it through. Check HTTPS_PROXY",
        True,
    ),
    (r"SSLError", "the server's certificate was not accepted. A proxy may be in the way. Try another network", False),
    (r"\b(5\d\d|429) (?:error responses|\w+ Error)", "the server answered with error {}. Try again later", True),
    (r"\b(40[137]) Client Error", "the server refused, with error {}. Try another network", False),
    (r"Connection\w*Error|Timeout|Chunked|ProtocolError", "there was no answer. Connect to the internet", True),
    (r"(?:404|410) Client Error|No matching distribution", "it is no longer there. Upgrade cardlab", False),
    (
        r"does not match the known hash",
        "what came has another hash, and was thrown away. A sign-in page may be in the way. Try another network",
        True,
    ),
)


def folder() -> Path:
    return Path(os.environ.get("CARDLAB_RUNTIME") or cache.folder() / "course-runtime").expanduser()


def _with_pip(wheel: str, target: str, _: Any) -> None:
    """A downloader for pooch. pip knows which package index this computer uses."""
    name, version, *_ = wheel.split("-")
    with tempfile.TemporaryDirectory() as scratch:
        wanted = ["--no-deps", "--only-binary=:all:", f"--python-version={PYTHON}", f"--platform={PLATFORM}"]
        how = [
            "-vv",
            "--retries=0",
            "--disable-pip-version-check",
            f"--timeout={PATIENCE}",
            "--no-input",
            f"--dest={scratch}",
        ]
        command = [sys.executable, "-P", "-m", "pip", "download", *wanted, *how, f"{name}=={version}"]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if done.returncode:
            raise OSError(done.stdout + done.stderr)  # Only with -vv does it tell a busy index from a missing file.
        shutil.copyfile(next(Path(scratch).iterdir()), target)


def _cause(error: Exception) -> tuple[str, bool]:
    report = f"{type(error).__name__}: {error}".strip()
    for pattern, cause, may_pass in CAUSES:
        if found := re.search(pattern, report):
            return cause.format(*found.groups()), may_pass
    return f"{report.splitlines()[-1]:.200}. Try again", True


def _fetch(name: str, digest: str) -> Path:
    """pooch checks the hash on every use, and moves a download into place only once it has passed."""
    is_wheel, pauses = name in WHEELS, list(PAUSES)
    downloader = _with_pip if is_wheel else pooch.HTTPDownloader(timeout=PATIENCE)
    while True:
        try:
            return Path(pooch.retrieve(name if is_wheel else CDN + name, digest, name, folder(), downloader=downloader))
        except (OSError, ValueError) as error:
            if isinstance(error, OSError) and isinstance(error.errno, int):  # the disk's fault, not the network's
                raise CardlabError(
                    f"{name} cannot be kept in {folder()}: {error.strerror}. Set CARDLAB_RUNTIME to another folder."
                ) from None
            cause, may_pass = _cause(error)
        if not (may_pass and pauses):
            break
        time.sleep(pauses.pop(0))
    state = " is damaged, and" if (folder() / name).exists() else ""
    raise CardlabError(
        f"The course needs Python for browsers, which is fetched once (21 MB). Its file {name}{state} could not be "
        f"fetched from {'your package index' if is_wheel else CDN}: {cause}, or copy the folder course-runtime from "
        f"the cache of a computer where this has worked to {folder()}."
    )


def files() -> dict[str, Path]:
    """Every file of the runtime, checked, and fetched if it is missing or damaged."""
    pooch.get_logger().setLevel("WARNING")
    wanted, found = PYODIDE | WHEELS, {}
    with progress(len(wanted), "Fetching Python for browsers", " files") as done:
        for name, digest in wanted.items():
            found[name] = _fetch(name, digest)
            done(1)
    return found

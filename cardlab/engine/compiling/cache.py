"""Compiled code, kept on disk. It only ever saves time: whatever is wrong with it, the code is compiled again."""

import hashlib
import os
import re
import time
from contextlib import suppress
from pathlib import Path

import platformdirs

UNUSED_DAYS = 30  # after which a file is cleared away
_DIGEST_SIZE = hashlib.sha256().digest_size
_FILE = re.compile(r"[0-9a-f]{24}\.compiled")


def folder() -> Path:
    named = os.environ.get("CARDLAB_CACHE") or platformdirs.user_cache_dir("cardlab")
    return Path(os.path.expanduser(named))  # noqa: PTH111 (Path's own raises where there is no home)


def _seal(key: str, code: bytes) -> bytes:
    return hashlib.sha256(key.encode() + code).digest()


def load(key: str) -> bytes | None:
    """What was saved under a key, if it is there and whole. Damaged machine code would crash Python."""
    file = folder() / f"{key}.compiled"
    saved = b""
    with suppress(OSError):
        saved = file.read_bytes()
        file.touch()
    code = saved[_DIGEST_SIZE:]
    return code if saved[:_DIGEST_SIZE] == _seal(key, code) else None


def save(key: str, code: bytes) -> None:
    with suppress(OSError):
        folder().mkdir(parents=True, exist_ok=True)
        _clear_unused()
        (folder() / f"{key}.compiled").write_bytes(_seal(key, code) + code)


def _clear_unused() -> None:
    """The folder may be one that the user chose, so only what is plainly ours goes."""
    for path in folder().iterdir():
        with suppress(OSError):
            if _FILE.fullmatch(path.name) and time.time() - path.stat().st_mtime >= UNUSED_DAYS * 24 * 3600:
                path.unlink()

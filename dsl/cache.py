"""A folder of compiled code and tables. Whatever goes wrong costs making them again, no more."""

import contextlib
import functools
import hashlib
import os
import sys
import time
from pathlib import Path

MAX_BYTES = 128 << 20
MAX_ENTRIES = 10_000
# A folder inside the other, so that a large table does not push out all the code.
TABLES = "tables"
MAX_TABLE_BYTES = 2 << 30

_MAGIC = b"solworld cache 1\n"
_SUFFIX = ".solc"
_UNFINISHED_SUFFIX = ".solc-part"
_ABANDONED_AFTER_SECONDS = 3600
_TRIMS_WHILE_FILLING = 50


def folder() -> Path:
    """Raises `RuntimeError` if it needs the home folder and there is none."""
    if chosen := os.environ.get("SOLWORLD_CACHE"):
        return Path(chosen)
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home()) / "solworld" / "cache"
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Caches" / "solworld"
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "solworld"


@functools.cache
def stamp(source: str) -> str:
    """For a key: it changes with the source file, or with any source file under the folder."""
    if os.path.isdir(source):
        names = sorted(name for name in os.listdir(source) if not name.startswith(("__py", ".")))
        return "".join([stamp(os.path.join(source, name)) for name in names])
    status = os.stat(source)
    return f"{source} {status.st_size} {status.st_mtime_ns}\n"


def read(key: str, shelf: str = "") -> bytes | None:
    """What was last written under `key`, if it is still there and whole."""
    try:
        path = _path(key, shelf)
        with path.open("rb", buffering=0) as file:
            seal, data = file.read(len(_MAGIC) + hashlib.sha256().digest_size), file.readall()
    except (OSError, RuntimeError):  # RuntimeError: there is no home folder.
        return None
    if seal != _seal(key, data):
        return None
    with contextlib.suppress(OSError):
        os.utime(path)  # The least recently used go first.
    return data


def write(key: str, data: bytes, shelf: str = "") -> None:
    with contextlib.suppress(OSError, RuntimeError):
        path = _path(key, shelf)
        for directory in (folder(), path.parent):
            directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        unfinished = path.with_name(os.urandom(8).hex() + _UNFINISHED_SUFFIX)
        try:
            unfinished.write_bytes(_seal(key, data) + data)
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
        max_bytes = MAX_TABLE_BYTES if shelf == TABLES else MAX_BYTES
        share = max(len(data) / max_bytes, 1 / MAX_ENTRIES)
        # Listing the folder takes longer than compiling a function. The name is a fair draw.
        if int(path.name[:8], 16) / 16**8 < share * _TRIMS_WHILE_FILLING:
            _trim(path.parent, max_bytes)


def _path(key: str, shelf: str = "") -> Path:
    return folder() / shelf / (hashlib.sha256(key.encode()).hexdigest()[:40] + _SUFFIX)


def _seal(key: str, data: bytes) -> bytes:
    digest = hashlib.sha256(key.encode() + b"\0")
    digest.update(data)
    return _MAGIC + digest.digest()


def _trim(directory: Path, max_bytes: int) -> None:
    """Removes only the cache's own files: the folder may be one that holds others."""
    entries = []
    for entry in list(os.scandir(directory)):
        with contextlib.suppress(OSError):  # Another process may be trimming too.
            if entry.name.endswith(_SUFFIX):
                entries.append((entry.stat().st_mtime_ns, entry.stat().st_size, entry.path))
            elif entry.name.endswith(_UNFINISHED_SUFFIX) and _is_abandoned(entry):
                os.unlink(entry.path)
    total = 0
    for count, (_, size, path) in enumerate(sorted(entries, reverse=True), start=1):
        total += size
        if total > max_bytes or count > MAX_ENTRIES:
            with contextlib.suppress(OSError):
                os.unlink(path)


def _is_abandoned(entry: os.DirEntry[str]) -> bool:
    return time.time() - entry.stat().st_mtime > _ABANDONED_AFTER_SECONDS

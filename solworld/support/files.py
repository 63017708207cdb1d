"""Writing a user's file so that a crash leaves the old one or the new, never half of either."""

import errno
import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NoReturn

from solworld.dsl.hints import fail


def write_by_rename(path: Path, text: str) -> None:
    try:
        data = text.encode("utf-8", "surrogateescape")
        if path.exists() and not path.is_file():  # a device or pipe must stay what it is
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except (OSError, ValueError) as error:
        _refuse(path, error)


def set_aside(path: Path) -> Path | None:
    """Copies `game.txt`, if it holds anything, to the first free name such as `game.1.txt`."""
    if not os.path.isfile(path) or os.path.getsize(path) == 0:
        return None
    names = (path.with_name(f"{path.stem}.{number}{path.suffix}") for number in count(1))
    spare = next(name for name in names if not os.path.lexists(name))
    try:
        shutil.copy2(path, spare)
    except OSError as error:
        _refuse(spare, error)
    return spare


def _refuse(path: Path, error: Exception) -> NoReturn:
    reason = getattr(error, "strerror", None) or str(error)
    hint = "name a file in a folder that exists, and that you may write to"
    fail(f"cannot write {path}: {reason.lower()}", None, hint)


def _replace(path: Path, data: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):  # renaming would get round that
        raise PermissionError(errno.EACCES, "it is read-only")
    draft = path.with_name(f".solworld-{os.getpid()}-{os.urandom(4).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        os.replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()

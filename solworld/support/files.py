"""The one way to write a user's file: whole or not at all, and losing nothing that was there."""

import errno
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from solworld.dsl.hints import fail
from solworld.support.text import printable

_HINT = "name a file in a folder that exists, has room, and that you may write to"


class Destination:
    """A file that a flag names. Make it before the work starts: it refuses an unwritable place.

    What the file holds is kept under another name before it is replaced, unless this object
    wrote it, or `is_own` knows those bytes for the same flag's earlier output. A `.sol` file is
    kept whatever `is_own` says.
    """

    def __init__(
        self, path: str | os.PathLike[str], is_own: Callable[[bytes], bool] | None = None
    ) -> None:
        self.path = Path(path)
        self._is_own = is_own
        self._written: bytes | None = None
        require_writable(self.path)

    def write(self, content: str | bytes) -> None:
        with refusing(self.path):
            data = content.encode(errors="surrogateescape") if isinstance(content, str) else content
            if _is_device(self.path):
                self.path.write_bytes(data)
                return
            real = _real(self.path)
            with _draft_for(real) as draft:
                _fill(draft, data, like=real)
                if real.exists():
                    self._keep(real, data)
                os.replace(draft, real)
        self._written = data

    def _keep(self, real: Path, new: bytes) -> None:
        old = real.read_bytes()
        is_world = ".sol" in (self.path.suffix.lower(), real.suffix.lower())
        if old in (b"", new, self._written) or (
            not is_world and self._is_own and self._is_own(old)
        ):
            return
        stem, suffix = self.path.stem, self.path.suffix
        names = (self.path.with_name(f"{stem}.{number}{suffix}") for number in count(1))
        spare = next(name for name in names if not os.path.lexists(name))
        with _draft_for(spare) as draft:
            _fill(draft, old, like=real)
            os.replace(draft, spare)
        print(printable(f"What {self.path} held is now in {spare}."), file=sys.stderr, flush=True)


def require_writable(path: Path) -> None:
    """Finds out by trying, and leaves nothing behind."""
    with refusing(path):
        if path.is_dir():
            raise IsADirectoryError(errno.EISDIR, "it is a folder")
        with suppress(FileNotFoundError):
            # Renaming would get round both of these.
            if not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
                raise PermissionError(errno.EACCES, "it is read-only")
        if not _is_device(path):
            with _draft_for(_real(path)) as draft:
                draft.write_bytes(b"\n")


@contextmanager
def locked(path: str | os.PathLike[str]) -> Iterator[None]:
    """Keeps other runs from the file until the block ends, or refuses if one has it."""
    from filelock import FileLock, Timeout

    if _is_device(Path(path)):
        yield
        return
    with refusing(path):
        real = _real(path)
        # A lock on the file itself would stay with the old one when a new one takes its name.
        marker = real.with_name(f".{real.name[-60:]}.lock")
        real.parent.stat()  # or the lock would make the folder
        lock = FileLock(marker, timeout=0)
        try:
            lock.acquire()
        except Timeout:
            message = f"another run is writing {os.fspath(path)}"
            fail(message, None, "wait for it, or name another file")
        except NotImplementedError:
            pass  # a file system without locks
    try:
        yield
    finally:
        with suppress(OSError):
            marker.unlink()
        lock.release()


@contextmanager
def refusing(path: str | os.PathLike[str]) -> Iterator[None]:
    """Turns the system's reason for not writing into an error that names the file."""
    try:
        yield
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        fail(f"cannot write {os.fspath(path)}: {reason.lower()}", None, _HINT)


def _is_device(path: Path) -> bool:
    """Or a pipe. Either must stay what it is."""
    return os.path.exists(path) and not (path.is_file() or path.is_dir())


def _real(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.realpath(path))


@contextmanager
def _draft_for(path: Path) -> Iterator[Path]:
    draft = path.with_name(f".solworld-{os.getpid()}-{os.urandom(4).hex()}.tmp")
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _fill(draft: Path, data: bytes, like: Path) -> None:
    with open(draft, "xb") as file:
        with suppress(OSError):  # there is no such file yet, or the file system has no modes
            shutil.copymode(like, draft)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())

"""How much memory a search may take without the system killing it."""

import contextlib
import functools
import os
import sys
from collections.abc import Iterator
from pathlib import Path

MEGABYTE = 1 << 20
DEFAULT_MB = 2048

_GROUP_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
_PROGRAM_BYTES = 512 * MEGABYTE  # address space for Python, LLVM and the threads' stacks


def memory_allowance(memory_mb: int | None) -> int:
    """In bytes: what was asked for, or else the default, but never more than is safe here."""
    free = _free_bytes()
    if memory_mb is None:
        return min(DEFAULT_MB * MEGABYTE, free // 2)
    return min(memory_mb * MEGABYTE, free * 3 // 4)


@functools.cache
def _free_bytes() -> int:
    return max(64 * MEGABYTE, min(_ceilings(), default=2 * DEFAULT_MB * MEGABYTE))


def _ceilings() -> Iterator[int]:
    if sys.platform == "win32":
        import psutil

        yield psutil.virtual_memory().available
        return
    import resource

    unreadable = contextlib.suppress(OSError, ValueError)
    with unreadable:
        yield os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    with unreadable:
        for line in Path("/proc/meminfo").read_text(encoding="ascii").splitlines():
            if line.startswith("MemAvailable:"):
                yield int(line.split()[1]) * 1024
    for path in _GROUP_LIMITS:
        with unreadable:
            yield int(Path(path).read_text(encoding="ascii"))
    for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA):
        limit = resource.getrlimit(kind)[0]
        if limit != resource.RLIM_INFINITY:
            yield limit - _PROGRAM_BYTES

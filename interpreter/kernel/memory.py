"""Arrays for kernels to work in. Python owns them; kernels allocate nothing."""

import contextlib
import mmap
import sys

from solworld.interpreter.kernel.intrinsics import Floats, Words

WORD_BYTES = 8
_MAPPED_FROM = 1 << 16
_HUGE_PAGES_FROM = 1 << 22


def allocate_words(count: int) -> Words:
    """Zeroed. A big array takes real memory only as it is touched. May raise `MemoryError`."""
    return _allocate(count * WORD_BYTES).cast("q")


def allocate_floats(count: int) -> Floats:
    return _allocate(count * WORD_BYTES).cast("d")


def words_of(packed: bytes) -> Words:
    """A writable copy."""
    return memoryview(bytearray(packed)).cast("q")


def _allocate(size: int) -> Words:
    if size < _MAPPED_FROM:
        return memoryview(bytearray(size))
    try:
        return memoryview(_map_pages(size))
    except (OSError, OverflowError) as error:
        raise MemoryError(f"cannot allocate {size >> 20} MB") from error


def _map_pages(size: int) -> mmap.mmap:
    if sys.platform == "win32":
        return mmap.mmap(-1, size)
    pages = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
    if sys.platform == "linux" and size >= _HUGE_PAGES_FROM:
        # Hash tables are read at random, and small pages would miss the TLB at each probe.
        with contextlib.suppress(OSError):
            pages.madvise(mmap.MADV_HUGEPAGE)
    return pages
